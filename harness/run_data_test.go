package harness_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"walkthrough/harness"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	wt "walkthrough/internal/walktest"
)

func writing(n int, lines ...string) wt.Step {
	return wt.S(n, lines...).Contained("POST /**").Changes()
}

func adding(n int, name string) wt.Step {
	return writing(n, `send POST /api/jars with json {"name": "`+name+`"}`).Expect("status is 201")
}

func calling(n int, method, rest string) wt.Step {
	return wt.S(n, "send "+method+" "+rest).Contained(method + " /**").Changes()
}

// rerun is a plan that passes on fresh data.
type rerun struct {
	name  string
	steps []wt.Step
	twins bool
	again string // the verdicts of the second run, and of the third
	names string // what the first reason says
	// After each fault the last step fails: on restocked data, or with the leftovers there.
	restocked, beside []string
	forgetting        bool // the second run is no worse without the first one's results
}

func (c rerun) check(t *testing.T) {
	t.Parallel()
	p := newPantry(t)
	p.twins = c.twins
	folder := wt.NewFolder(t, p.URL, "", c.steps...).Approve(plan.GrantedAtGate)
	run := func() walked { return walk(t, folder, harness.RunOptions{}) }
	run().exits(0)
	first := folder.Read(result.FileName)
	again := func() {
		t.Helper()
		w := run().gives(c.again)
		for _, step := range w.Results.Steps {
			if step.Verdict != result.Pass {
				w.because(step.ID, "a leftover is in the way", c.names)
				break
			}
		}
	}
	fails := func(fault string) {
		t.Helper()
		if w := run(); w.ExitCode != 1 {
			t.Errorf("the regression %q is hidden:\n%s", fault, w.printed)
		}
	}
	again()
	again()
	if c.forgetting {
		if err := os.Remove(folder.Path(result.FileName)); err != nil {
			t.Fatal(err)
		}
		again()
	}
	for _, p.fault = range c.beside {
		fails(p.fault)
	}
	for _, fault := range c.restocked {
		p.restock(fault)
		folder.Write(result.FileName, first)
		fails(fault)
		p.restock(fault)
		folder.Write(result.FileName, "{") // as on a first run
		fails(fault)
	}
	p.restock("")
	folder.Write(result.FileName, first)
	run().exits(0)
}

func TestALeftoverIsMetWithUniqueAndNotWithOverruling(t *testing.T) {
	t.Parallel()
	folder := wt.NewFolder(t, newPantry(t).URL, "", adding(1, "Lime"))
	folder.Replace(plan.FileName, "- **Status:**", "- **Critic finds:** "+plan.RuleForeignValue+" — S1 checks another value\n- **Status:**")
	folder.Approve(plan.GrantedAtGate)
	walk(t, folder, harness.RunOptions{}).because("S1", "--overrule")
	step := walk(t, folder, harness.RunOptions{}).because("S1", "a leftover is in the way", "{unique} into its name").step("S1")
	if strings.Contains(step.Reason, "--overrule") || step.Awaits != "" {
		t.Errorf("it awaits %q, because %s", step.Awaits, step.Reason)
	}
}

func TestASecondRunOverTheAPI(t *testing.T) {
	t.Parallel()
	look := func(n int, path string, checks ...string) wt.Step { return wt.S(n, "send GET "+path).Expect(checks...) }
	for _, c := range []rerun{
		{
			name: "a name that must be unique", steps: []wt.Step{adding(1, "Lime")}, again: "S1 blocked", names: "“Lime”",
			restocked: []string{"refuses"}, beside: []string{"breaks", "rejects"}, forgetting: true,
		},
		{name: "a name that is new each time", steps: []wt.Step{adding(1, "Lime {unique}")}, again: "S1 pass",
			beside: []string{"refuses"}},
		{
			name: "a count", again: "S1 pass, S2 blocked", names: "“Lime u", forgetting: true, restocked: []string{"twice"},
			beside: []string{"twice"},
			steps:  []wt.Step{adding(1, "Lime {unique}"), look(2, "/api/jars", "count of json $ is 4")},
		},
		{
			name: "a count behind a blocked step", again: "S1 blocked, S2 pass, S3 blocked", names: "“Lime”",
			steps: []wt.Step{adding(1, "Lime"), adding(2, "Kiwi {unique}"), look(3, "/api/jars", "count of json $ is 5")},
		},
		{
			name: "a count before the write", again: "S1 blocked, S2 pass", names: "created by S2",
			steps: []wt.Step{look(1, "/api/jars", "count of json $ is 3"), adding(2, "Lime {unique}")},
		},
		{
			name: "deleted", again: "S1 blocked, S2 blocked", names: "/api/jars/2, deleted", forgetting: true,
			restocked: []string{"no route", "refuses"},
			steps: []wt.Step{look(1, "/api/jars/2", "status is 200", `json $.name is "Fig"`),
				calling(2, "DELETE", "/api/jars/2").Expect("status is 200")},
		},
		{
			name: "renamed", again: "S1 blocked, S2 pass", names: "/api/jars/2, changed by S2", restocked: []string{"refuses"},
			beside: []string{"no route"},
			steps: []wt.Step{
				look(1, "/api/jars/2", `json $.name is "Fig"`),
				calling(2, "PATCH", `/api/jars/2 with json {"name": "Date"}`).Expect("status is 200"),
			},
		},
		{
			name: "moved on", again: "S1 blocked", names: "/api/jars/1, changed", restocked: []string{"refuses", "saves nothing"},
			forgetting: true,
			steps:      []wt.Step{calling(1, "POST", "/api/jars/1/seal").Expect("status is 200", `json $.status is "Sealed"`)},
		},
		{
			name: "used up", again: "S1 blocked", names: "/api/jars/1, changed", restocked: []string{"twice", "saves nothing"},
			steps: []wt.Step{calling(1, "POST", "/api/jars/1/take").Expect("json $.left is 8")},
		},
		{
			name: "a Then that holds already", again: "S1 observed", names: "/api/jars/2, changed", restocked: []string{"saves nothing"},
			steps: []wt.Step{
				calling(1, "PATCH", `/api/jars/2 with json {"name": "Date"}`).Expect("status is 200", "send GET /api/jars/2",
					`json $.name is "Date"`),
			},
		},
		{
			name: "created and deleted", again: "S1 pass, S2 pass, S3 pass", beside: []string{"twice"},
			steps: []wt.Step{
				adding(1, "Lime").Expect("remember json $.id as id", "status is 201"),
				calling(2, "DELETE", "/api/jars/{id}").Expect("status is 200"),
				look(3, "/api/jars", "count of json $ is 3"),
			},
		},
	} {
		t.Run(c.name, c.check)
	}
}

func TestASecondRunInTheBrowser(t *testing.T) {
	t.Parallel()
	save := func(n int, name string) wt.Step {
		return writing(n, "open /jars/new", `fill field "Name" with "`+name+`"`, `click button "Save"`)
	}
	press := func(n int, button, row string) wt.Step {
		return writing(n, "open /jars", `click button "`+button+`" in row "`+row+`"`)
	}
	p := newPantry(t)
	folder := wt.NewFolder(t, p.URL, "",
		save(1, "Kiwi {unique}").Expect(`text "4 jars" is shown`),
		save(2, "Lime").Expect(`row "Lime" is shown`),
		press(3, "Seal", "Plum").Expect(`cell "Status" in row "Plum" is "Sealed"`),
		press(4, "Delete", "Fig").Expect(`row "Fig" is not shown`),
	).Approve(plan.GrantedAtGate)
	walk(t, folder, harness.RunOptions{}).exits(0)
	first := folder.Read(result.FileName)
	impatient := walking{timeout: time.Second}
	impatient.in(t, folder).gives("S1 blocked, S2 blocked, S3 blocked, S4 blocked").
		because("S1", "“Kiwi u").because("S2", "“Lime” in /jars, created by S2", "already been taken").
		because("S3", "“Plum” (/jars/1), changed by S3").because("S4", "“Fig” (/jars/2), deleted by S4")

	p.restock("no buttons")
	folder.Write(result.FileName, first)
	impatient.in(t, folder).gives("S1 pass, S2 pass, S3 fail, S4 fail")
}

func TestANameThatIsTakenIsInTheWayUnlessTheStepExpectsToHearSo(t *testing.T) {
	t.Parallel()
	save := func(n int) wt.Step {
		return writing(n, "open /jars/new", `fill field "Name" with "Fig"`, `click button "Save"`)
	}
	folder := wt.NewFolder(t, newPantry(t).URL, "",
		save(1).Expect(`text "Stored" is shown`),
		save(2).Expect(`text "That jar is already on the shelf" is shown`),
	).Approve(plan.GrantedAtGate)
	walking{timeout: time.Second}.in(t, folder).gives("S1 blocked, S2 fail").because("S1", "“Fig” in /jars, created before this run")
}

func TestALeftoverIsNoProof(t *testing.T) {
	t.Parallel()
	p := newPantry(t)
	p.twins = true
	step := adding(1, "Lime").Expect("status is 201", "send GET /api/jars", `body contains "Lime"`)
	folder := wt.NewFolder(t, p.URL, "", step).Approve(plan.GrantedAtGate)
	walk(t, folder, harness.RunOptions{}).gives("S1 pass")
	walk(t, folder, harness.RunOptions{}).gives("S1 pass")
	p.fault = "saves nothing"
	walk(t, folder, harness.RunOptions{}).gives("S1 observed").because("S1", "“Lime”", "nothing was proved")
}

func TestASwitchGoesBack(t *testing.T) {
	t.Parallel()
	p := newPantry(t)
	folder := wt.NewFolder(t, p.URL, "", calling(1, "POST", "/api/jars/1/like").Expect("json $.liked is true")).Approve(plan.GrantedAtGate)
	for _, verdict := range []string{"pass", "blocked", "pass"} {
		walk(t, folder, harness.RunOptions{}).gives("S1 " + verdict)
	}
	p.restock("saves nothing")
	walk(t, folder, harness.RunOptions{}).gives("S1 fail")
}

func TestAnotherTicketsLeftover(t *testing.T) {
	t.Parallel()
	p := newPantry(t)
	counting := wt.NewFolder(t, p.URL, "", wt.S(1, "send GET /api/jars").Expect("count of json $ is 3")).Approve(plan.GrantedAtGate)
	making := wt.NewFolder(t, p.URL, "", adding(1, "Lime")).Approve(plan.GrantedAtGate)
	walk(t, making, harness.RunOptions{}).gives("S1 pass")
	walk(t, counting, harness.RunOptions{}).gives("S1 blocked").because("S1", "“Lime”", "by "+filepath.Base(making.Dir)+" S1")
}

func TestAnotherTicketsStepIsNotMistakenForOneOfTheSameID(t *testing.T) {
	t.Parallel()
	p := newPantry(t)
	sealing := writing(1, "open /jars", `click button "Seal" in row "Plum"`).Expect(`cell "Status" in row "Plum" is "Sealed"`)
	missing := writing(1, "open /jars/new", `fill field "Name" with "Lime"`, `click button "Save"`, `click button "Nowhere"`).
		Expect(`row "Lime" is shown`)
	one, other := wt.NewFolder(t, p.URL, "", sealing), wt.NewFolder(t, p.URL, "", missing)
	walk(t, one.Approve(plan.GrantedAtGate), harness.RunOptions{}).gives("S1 pass")
	step := walking{timeout: 2 * time.Second}.in(t, other.Approve(plan.GrantedAtGate)).Results.Steps[0]
	if strings.Contains(step.Reason, "leftover") {
		t.Errorf("S1 is %s: %s", step.Verdict, step.Reason)
	}
}

func TestADraftedUndoRemovesOnlyWhatTheRunCreated(t *testing.T) {
	t.Parallel()
	removing := adding(1, "Lime").Expect("status is 2xx", `json $.name is "Never"`, "remember json $.id as id").With(func(s *plan.Step) {
		s.Undo = wt.Lines("send DELETE /api/jars/{id} — " + plan.Removal)
	})
	for _, c := range []struct {
		name, fault, left, note string
		later                   []wt.Step
	}{
		{name: "after a failure", left: "Plum Fig Pear"},
		{name: "a record that was there", fault: "hands back", left: "Plum Fig Pear", note: "may have been there before"},
		{name: "a refusal", fault: "refuses", left: "Plum Fig Pear"},
		{
			name: "another record is tied to it", left: "Plum 4 Pear Lime", note: "S2 has tied /api/jars/2",
			later: []wt.Step{calling(2, "PATCH", `/api/jars/2 with json {"name": "4"}`)},
		},
		{name: "a step has deleted it", left: "Plum Fig Pear", later: []wt.Step{calling(2, "DELETE", "/api/jars/4")}},
	} {
		p := newPantry(t)
		p.fault = c.fault
		w := walk(t, wt.NewFolder(t, p.URL, "", append([]wt.Step{removing}, c.later...)...).Approve(plan.GrantedAtGate),
			harness.RunOptions{})
		notes := strings.Join(w.Results.Notes, "\n")
		if p.names() != c.left || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: the jars are %q, want %q; the notes are %q, want %q", c.name, p.names(), c.left, notes, c.note)
		}
	}
}
