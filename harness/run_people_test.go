package harness_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"walkthrough/harness"
	"walkthrough/internal/plan"
	wt "walkthrough/internal/walktest"
)

func handedOver(t *testing.T, site *wt.Site, steps ...wt.Step) wt.Folder {
	t.Helper()
	return wt.NewFolder(t, site.URL, "", steps...).Edit(func(p *plan.Plan) {
		p.Cascade()
		p.Decisions.Manual = []string{"S1"}
	}).Approve(plan.NotGranted)
}

func TestAStepHandedToAPerson(t *testing.T) {
	site := wt.NewSite(t)
	label := wt.S(1).BlockedBy(plan.Gap, "G1").With(func(s *plan.Step) { s.When, s.Then = "the label is printed", "it shows the address" })
	folder := handedOver(t, site, label, echoing(2).Needs("S1"))

	walk(t, folder, plainly).gives("S1 blocked, S2 skipped").because("S1", "handed to a person")
	walking{person: answering("n")}.in(t, folder).gives("S1 blocked, S2 skipped")
	walking{person: answering("y", "n", "a blank label", "n")}.in(t, folder).gives("S1 fail, S2 skipped").because("S1", "a blank label")
	run := walking{person: answering("y", "y")}.in(t, folder).gives("S1 pass, S2 pass")
	mentions(t, run.printed, "User Action Required", "the label is printed", "it shows the address")
	if run.step("S1").ConfirmedBy == "" || run.step("S2").ConfirmedBy != "" {
		t.Errorf("confirmed by %q and %q", run.step("S1").ConfirmedBy, run.step("S2").ConfirmedBy)
	}
}

func TestAPersonsWordDoesNotReplaceACheckThatTheProgramCanMake(t *testing.T) {
	site := wt.NewSite(t)
	folder := handedOver(t, site, paying(1).Expect("send GET /api/notes", `json $.notes contains "paid"`).Changes())
	walking{person: answering("y", "n")}.in(t, folder).gives("S1 fail")
	diligent := &replies{answers: []string{"y"}, before: func(string) { site.Add("paid") }}
	walking{person: diligent}.in(t, folder).gives("S1 pass")
	walking{person: answering("y")}.in(t, folder).gives("S1 observed").because("S1", "held already")
	arrived(t, site, "POST")
}

func TestAPersonGivesTheValuesThatLaterStepsNeed(t *testing.T) {
	site := wt.NewSite(t)
	byHand := noting(1).With(func(s *plan.Step) { s.Then = "the note is saved" })
	folder := handedOver(t, site, byHand, wt.S(2, "send GET /api/notes/{id}").Expect(`json $.text is "by hand"`))
	walking{person: answering("y", "y", fmt.Sprint(site.Add("by hand")))}.in(t, folder).gives("S1 pass, S2 pass")
}

func TestGuided(t *testing.T) {
	site := wt.NewSite(t)
	site.On("POST /api/pay/3", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(http.StatusConflict) })
	folder := granted(t, site, echoing(1), failing(2), paying(3), echoing(4).Needs("S2"))
	guided := harness.RunOptions{Guided: true}

	walking{RunOptions: guided, person: answering("n")}.in(t, folder).refused("not approved")
	arrived(t, site, "")

	run := walking{RunOptions: guided, person: answering("y", "Record")}.in(t, folder).gives("S1 pass, S2 fail, S3 fail, S4 skipped")
	mentions(t, run.printed, "Step 1 of 4: step 1 | Phase: B1 | Status: in-progress", `Expected: json $.value is "v1"`, "Troubleshooting")
	if tries := len(site.Requests("GET /api/echo/v2")); tries != 4 {
		t.Errorf("%d tries, want the first and three cycles", tries)
	}
	arrived(t, site, "POST", "POST /api/pay/3")
	pages, _ := filepath.Glob(folder.Path("docs/executions/notes/step-0?-*.md"))
	if index := folder.Read("docs/executions/notes/README.md"); len(pages) != 4 || strings.Count(index, "(step-0") != 4 {
		t.Errorf("pages %q, linked by:\n%s", pages, index)
	}
}
