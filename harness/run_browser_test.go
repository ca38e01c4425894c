package harness_test

import (
	"os"
	"testing"
	"time"

	"walkthrough/harness"
	"walkthrough/internal/plan"
	wt "walkthrough/internal/walktest"
)

func TestBrowserVerdicts(t *testing.T) {
	t.Setenv(wt.PasswordVariable, wt.Password)
	site := wt.NewSite(t)
	site.Guard()
	site.Add("old")
	add := func(n int, text string) wt.Step {
		return wt.S(n, "open /notes", `fill field "Text" with "`+text+`"`, `click button "Add"`).Contained("POST /notes").Changes()
	}
	missing := func(n int, when string) wt.Step {
		return wt.S(n, "open /notes", `click button "Archive"`).Expect(`text "Archived" is shown`).
			With(func(s *plan.Step) { s.When, s.Routes = when, []plan.Route{plan.BySurvey} })
	}
	folder := wt.NewFolder(t, site.URL, wt.AccountFields,
		add(1, "first").Expect(`text "first" is shown`),
		add(2, "old").Expect(`text "old" is shown`),
		add(3, "old").Expect("reload", `text "old" is shown`),
		add(4, "second").Expect("open /notes", `text "second" is shown`),
		missing(5, `she clicks "archive"`),
		missing(6, "she puts the note away"),
		wt.S(7, "open /notes", `click button "Twin"`).Expect(`text "old" is shown`),
		wt.S(8, "open /pay/8", `click button "Pay by script"`).Expect(`heading "Payment" is shown`),
	).Approve(plan.GrantedAtGate)

	run := walking{timeout: 4 * time.Second}.in(t, folder).
		gives("S1 pass, S2 observed, S3 observed, S4 pass, S5 fail, S6 blocked, S7 blocked, S8 blocked").
		because("S6", "differs from the survey").because("S8", "POST /api/pay/8")
	arrived(t, site, "POST /api")
	arrived(t, site, "POST /login", "POST /login")
	for _, secret := range []string{"Tr0ub4dor", wt.Cookie} {
		if files := folder.Holding(secret); files != nil {
			t.Errorf("%s is in %q", secret, files)
		}
	}

	// The results that a later run keeps, keep their screenshots.
	run = walk(t, folder, harness.RunOptions{Step: "S7"})
	for _, step := range run.Results.Steps {
		if len(step.Evidence.Screenshots) == 0 {
			t.Fatalf("%s has no screenshot", step.ID)
		}
		if _, err := os.Stat(folder.Path(step.Evidence.Screenshots[0].File)); err != nil {
			t.Error(err)
		}
	}
}
