//go:build unix

package harness_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	wt "walkthrough/internal/walktest"
)

// tool keeps words in a file, and logs each start.
const tool = `echo "$1" >> started
case "$1" in
add) echo "$2" >> words ;;
list | flush) cat words ;;
esac
`

func commanding(s wt.Step) wt.Step {
	return s.Changes().With(func(s *plan.Step) {
		s.Writes.Unknown, s.Irreversible, s.Containment, s.Basis = true, true, plan.Contained, "the intake's Isolation claim"
	})
}

func TestWhatHeldBeforeTheWhenBehindACommand(t *testing.T) {
	const add, post = "run sh tool.sh add %s", `send POST /api/notes with json {"text": "%s"}`
	for name, c := range map[string]struct {
		action, expected []string
		started          string
	}{
		"a command that looks":   {[]string{add}, []string{"run sh tool.sh list", `output contains "%s"`}, "list add list"},
		"one that ends the When": {[]string{add, "run sh tool.sh list"}, []string{`output contains "%s"`}, "list add list"},
		"a file":                 {[]string{add}, []string{"run cat words", `output contains "%s"`}, "add"},
		"a request behind a command": {[]string{post},
			[]string{"run sh tool.sh flush", "send GET /api/notes", `json $.notes contains "%s"`}, "flush"},
		"a page that the When opens":   {[]string{post, "run sh tool.sh flush", "open /notes"}, []string{`text "%s" is shown`}, "flush"},
		"the Start page":               {[]string{post, "run sh tool.sh flush"}, []string{`text "%s" is shown`}, "flush"},
		"a page that the When reloads": {[]string{"open /notes", post, "reload"}, []string{`text "%s" is shown`}, ""},
	} {
		for word, verdict := range map[string]string{"old": "observed", "fresh": "pass"} {
			t.Run(name+"/"+word, func(t *testing.T) {
				site := wt.NewSite(t)
				site.Add("old")
				with := func(lines []string) []string {
					return strings.Split(strings.ReplaceAll(strings.Join(lines, "\n"), "%s", word), "\n")
				}
				folder := wt.NewFolder(t, site.URL, "**Allowed commands:** sh, cat\n**Start page:** /notes",
					commanding(wt.S(1, with(c.action)...).Expect(with(c.expected)...)))
				for file, text := range map[string]string{"tool.sh": tool, "words": "old\n", "started": ""} {
					folder.Write(file, text)
				}
				walk(t, folder.Approve(plan.GrantedAtGate), plainly).gives("S1 " + verdict)
				if got := strings.Join(strings.Fields(folder.Read("started")), " "); got != c.started {
					t.Errorf("the tool was started for %q, want %q", got, c.started)
				}
			})
		}
	}
}

func TestAChangeIsJudgedOnItsOwnPage(t *testing.T) {
	site := wt.NewSite(t)
	site.Intercept(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path != "/crew" {
			fmt.Fprint(w, `<title>Hall</title><h1>Hall</h1><a href="/crew">Crew</a>`)
			return
		}
		fmt.Fprint(w, `<title>Crew</title><h1>Crew</h1><table><tr><th>Name<tr><td>Ann<tr><td>Bo</table>
			<button onclick="document.querySelector('td').parentNode.remove()">Drop</button>`)
	})
	dropping := func(n int, name, where string) wt.Step {
		gone := wt.S(n, "open /hall", `click link "Crew"`, `click button "Drop"`).
			Expect(`row "` + name + `"` + where + ` is not shown`).Changes()
		return gone.With(func(s *plan.Step) {
			s.Review.Changes = []plan.Change{{Clause: name + " is gone", Checks: []action.Line{s.Expected[0].Do}}}
		})
	}
	folder := wt.NewFolder(t, site.URL, "", dropping(1, "Ann", ""), dropping(2, "Cy", ""), dropping(3, "Ann", ` in place "roster"`)).
		Approve(plan.NotGranted)
	walk(t, folder, plainly).gives("S1 pass, S2 observed, S3 pass")
}

func TestNothingThatMayWriteStartsBeforeTheWhen(t *testing.T) {
	site := wt.NewSite(t)
	folder := wt.NewFolder(t, site.URL, "**Allowed commands:** sh",
		commanding(wt.S(1, "run sh tool.sh add a").Expect("run sh tool.sh flush", `output contains "a"`)),
		commanding(wt.S(2, "run sh tool.sh add b").Expect("run sh tool.sh list --prune", `output contains "b"`)),
		wt.S(3, "send POST /api/pay/1", "send GET /api/echo/acts").Expect(`json $.value is "acts"`).Contained("POST /api/pay/1").
			Contained("GET /api/echo/acts").Changes(),
	)
	folder.Write("tool.sh", tool)
	walk(t, folder.Approve(plan.GrantedAtGate), plainly).gives("S1 pass, S2 pass, S3 pass")
	if got := fmt.Sprint(strings.Fields(folder.Read("started"))); got != "[add flush add list]" {
		t.Errorf("the tool was started for %s", got)
	}
	arrived(t, site, "GET /api/echo", "GET /api/echo/acts")
}
