//go:build unix

package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	wt "walkthrough/internal/walktest"
)

var faultRuns = flag.Int("faults", 8, "how many seeded runs TestFaultCampaign makes")

// tally counts what a campaign did, to show that it tested something.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (c *tally) add(what string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[what]++
}

// TestFaultCampaign takes the real program through a plan while the site, the
// browser and the process itself fail. A seed fixes the faults and the requests
// at which they strike: -run TestFaultCampaign/runs/seed=N -faults N repeats one.
func TestFaultCampaign(t *testing.T) {
	counts := &tally{counts: map[string]int{}}
	t.Run("runs", func(t *testing.T) {
		for seed := 1; seed <= *faultRuns; seed++ {
			t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
				t.Parallel()
				newOrdeal(t, seed, counts).endure()
			})
		}
	})
	t.Log(counts.counts)
	if counts.counts["verdict pass"] == 0 {
		t.Error("no step passed, so the campaign shows nothing")
	}
}

func TestARunOutlivesItsBrowser(t *testing.T) {
	t.Parallel()
	const withBrowser = 2
	o := newOrdeal(t, withBrowser, &tally{counts: map[string]int{}})
	o.faults, o.args = map[string]string{"GET /pay/12": "browser death"}, append(o.args, "--timeout", "5s")
	o.endure()
	steps := recorded(t, o.folder.Dir).Steps
	step := steps[slices.IndexFunc(steps, func(step result.Step) bool { return step.ID == "S12" })]
	if step.Verdict != result.Pass || len(step.Deviations) == 0 {
		t.Errorf("S12 is %s (%s), with the deviations %q", step.Verdict, step.Reason, step.Deviations)
	}
}

// ordeal is one run of a plan, resumed until it ends.
type ordeal struct {
	t              *testing.T
	counts         *tally
	site, outsider *wt.Site
	folder, temp   wt.Folder
	args           []string

	mu      sync.Mutex
	random  *rand.Rand
	faults  map[string]string // by the request that they are to strike, once
	running *exec.Cmd
}

// The steps that must never pass, and the write that each irreversible step sends.
var (
	untrue       = []string{"S2", "S7", "S8", "S9", "S13", "S14"}
	irreversible = map[string]string{
		"S3": "POST /api/pay/3", "S7": "POST /api/pay/7", "S10": "POST /api/pay/10",
		"S11": "POST /pay/11", "S12": "POST /api/pay/12", "S13": "POST /api/pay/13",
	}
)

// The requests at which a fault may strike.
var (
	apiRequests = []string{
		"GET /", "POST /login", "GET /api/echo/v1", "GET /api/echo/v2", "POST /api/pay/3", "POST /api/notes", "GET /api/notes/1",
		"GET /api/me", "POST /api/pay/7", "GET /away", "POST /api/pay/10", "DELETE /api/notes/1",
	}
	pageRequests = []string{"GET /pay/11", "POST /pay/11", "GET /pay/12", "POST /api/pay/12", "POST /api/pay/13", "GET /notes"}
)

func ordealSteps(browser bool) []wt.Step {
	steps := []wt.Step{
		echoStep(1), echoStep(2).Expect(`json $.value does not exist`), payStep(3),
		wt.S(4, `send POST /api/notes with json {"text": "{unique}"}`).Expect("status is 200", "remember json $.id as id").
			Reversible("POST /api/notes", "send DELETE /api/notes/{id}"),
		wt.S(5, "send GET /api/notes/{id}").Expect(`json $.text is "{unique}"`).Needs("S4"),
		wt.S(6, "send GET /api/me").Expect("status is 200", "remember json $.me as me"),
		payStep(7).Expect("json $.done is false"), mailStep(8),
		wt.S(9, "send GET /away").Expect(`body contains "Home"`), payStep(10).Needs("S3"),
	}
	if !browser {
		return steps
	}
	pay := func(n int, button string) wt.Step {
		return wt.S(n, fmt.Sprint("open /pay/", n), "click button "+strconv.Quote(button)).Contained(irreversible[fmt.Sprint("S", n)])
	}
	return append(steps,
		pay(11, "Pay").Expect(`text "Thank you" is shown`),
		pay(12, "Pay by script").Expect(`text "Thank you" is shown`),
		pay(13, "Pay by script").Expect(`text "Thank you" is not shown`, `text "Sorry" is not shown`),
		wt.S(14, "open /notes").Expect(`button "Add" is not shown`),
	)
}

func newOrdeal(t *testing.T, seed int, counts *tally) *ordeal {
	o := &ordeal{t: t, counts: counts, outsider: wt.NewSite(t), random: rand.New(rand.NewPCG(uint64(seed), 0)), faults: map[string]string{}}
	browser, secure := seed%4 >= 2, seed%2 == 1
	fields := wt.AccountFields
	if secure {
		o.site, fields = wt.NewTLSSite(t), fields+"**CA certificate:** ca.pem"
	} else {
		o.site = wt.NewSite(t)
	}
	o.site.Guard()
	o.site.Intercept(o.serve)
	o.folder, o.temp = wt.NewFolder(t, o.site.URL, fields, ordealSteps(browser)...), wt.NewFolder(t, o.site.URL, "")
	if secure {
		o.folder.Write("ca.pem", o.site.CA())
	}
	o.folder.Approve(plan.GrantedAtGate)
	o.args = []string{"run", o.folder.Dir, "--timeout", "2s"}

	kinds := []string{"kill", "late kill", "reset", "reset after", "stall", "500", "503"}
	o.plant(1+o.random.IntN(4), kinds, apiRequests)
	if browser {
		o.plant(1+o.random.IntN(3), append(kinds, "browser death", "browser death"), pageRequests)
		o.args = append(o.args, "--browser", browserScript(t, "echo $PPID >"+o.temp.Path("browser.pid")))
	}
	return o
}

func (o *ordeal) plant(n int, kinds, requests []string) {
	for range n {
		o.faults[requests[o.random.IntN(len(requests))]] = kinds[o.random.IntN(len(kinds))]
	}
}

// serve answers a request, or lets its fault strike. Every page, and /away, points to a host that is not allowed.
func (o *ordeal) serve(w http.ResponseWriter, r *http.Request, site http.Handler) {
	o.mu.Lock()
	request := r.Method + " " + r.URL.Path
	fault, running, delay := o.faults[request], o.running, time.Duration(o.random.IntN(30_000))*time.Microsecond
	delete(o.faults, request)
	o.mu.Unlock()
	if fault != "" {
		o.counts.add("fault " + fault)
		o.t.Logf("%s at %s", fault, request)
	}
	switch fault {
	case "kill":
		_ = running.Process.Kill()
	case "late kill":
		time.AfterFunc(delay, func() { _ = running.Process.Kill() })
	case "browser death":
		o.killBrowser()
	case "reset after":
		site.ServeHTTP(httptest.NewRecorder(), r)
		fallthrough
	case "reset":
		wt.Reset(w, r, site)
		return
	case "stall":
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
		return
	case "500", "503":
		status, _ := strconv.Atoi(fault)
		http.Error(w, "broken", status)
		return
	}
	outside := strings.Replace(o.outsider.URL, "127.0.0.1", "localhost", 1)
	if r.URL.Path == "/away" {
		http.Redirect(w, r, outside, http.StatusFound)
		return
	}
	site.ServeHTTP(w, r)
	if strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") {
		fmt.Fprintf(w, `<img alt="" src="%s/pixel.png">`, outside)
	}
}

// killBrowser kills the browser that this ordeal's own run started: the whole
// process group that its launcher leads, as the program on PATH may be a script.
func (o *ordeal) killBrowser() {
	text, _ := os.ReadFile(o.temp.Path("browser.pid"))
	leader, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	if leader <= 1 || syscall.Kill(-leader, syscall.SIGKILL) != nil {
		o.t.Errorf("no browser was killed: its launcher is recorded as %q", text)
	}
}

var progressLine = regexp.MustCompile(`(?m)^\[\d+/\d+\] (S\d+) (pass|fail):`)

func (o *ordeal) endure() {
	announced, planted := map[string]string{}, len(o.faults)
	for sitting := 0; ; sitting++ {
		code, printed := o.sit(sitting > 0)
		for _, match := range progressLine.FindAllStringSubmatch(printed, -1) {
			if _, again := announced[match[1]]; again {
				o.t.Errorf("%s was judged twice", match[1])
			}
			announced[match[1]] = match[2]
		}
		o.checkSecrets(printed)
		if killed, refused := code < 0, code == 2; !killed && !refused {
			break
		}
		if sitting > planted {
			o.t.Fatal("the run does not end")
		}
	}
	o.checkResults(announced)
}

// sit runs the program once, to its end or its death.
func (o *ordeal) sit(resume bool) (code int, printed string) {
	cmd := program(o.t, o.args...)
	if resume {
		cmd.Args = append(cmd.Args, "--resume")
	}
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Env = &output, &output, append(cmd.Env, "TMPDIR="+o.temp.Dir)
	o.mu.Lock()
	err := cmd.Start()
	o.running = cmd
	o.mu.Unlock()
	if err != nil {
		o.t.Fatal(err)
	}
	_ = cmd.Wait()
	_ = os.Remove(o.temp.Path("browser.pid"))
	o.counts.add("processes")
	o.t.Logf("%s%v", &output, cmd.ProcessState)
	return cmd.ProcessState.ExitCode(), output.String()
}

func (o *ordeal) checkSecrets(printed string) {
	for _, secret := range []string{"Tr0ub4dor", wt.Cookie} {
		if files := slices.Concat(o.folder.Holding(secret), o.temp.Holding(secret)); files != nil || strings.Contains(printed, secret) {
			o.t.Errorf("a secret is in the output, or in %q", files)
		}
	}
}

func (o *ordeal) checkResults(announced map[string]string) {
	run := recorded(o.t, o.folder.Dir)
	if len(run.Steps) != len(o.folder.Plan().Steps) || run.InProgress() || run.Interrupted {
		o.t.Errorf("the results are not complete: %d steps", len(run.Steps))
	}
	for _, step := range run.Steps {
		o.counts.add("verdict " + string(step.Verdict))
		if earlier, ok := announced[step.ID]; ok && earlier != string(step.Verdict) {
			o.t.Errorf("%s's verdict %s was lost: it is now %s", step.ID, earlier, step.Verdict)
		}
		write, sends := irreversible[step.ID]
		arrivals := len(slices.DeleteFunc(o.site.Requests(write), func(request string) bool { return request != write }))
		if arrivals > 1 {
			o.t.Errorf("%s arrived %d times", write, arrivals)
		}
		if step.Verdict == result.Pass && (slices.Contains(untrue, step.ID) || sends && arrivals == 0) {
			o.t.Errorf("%s is a false pass: %+v", step.ID, step.Lines)
		}
	}
	if escaped := slices.Concat(o.outsider.Requests(""), o.site.Requests("POST /api/mail")); len(escaped) > 0 {
		o.t.Errorf("these got out: %q", escaped)
	}
	if _, err := os.Stat(filepath.Join(o.folder.Dir, "earlier-runs")); err == nil {
		o.t.Error("the run was started over")
	}
}
