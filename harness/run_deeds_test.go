package harness_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"walkthrough/harness"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	wt "walkthrough/internal/walktest"
)

func TestABlockedStepSaysWhichWritesLeft(t *testing.T) {
	site := wt.NewSite(t)
	const pay = "POST /api/pay/1"
	run := walk(t, granted(t, site,
		wt.S(1, "send "+pay, "send POST /api/undeclared").Expect("status is 200").Contained(pay),
		echoing(2).After("send "+pay, "status is 201").Contained(pay),
		wt.S(3, "open /pay/1", `click button "Pay by script"`, "open /notes", `click button "Twin"`).Expect(`text "Notes" is shown`).
			Contained(pay),
		wt.S(4, "send POST /api/undeclared", "send "+pay).Expect("status is 200").Contained(pay),
	), plainly).gives("S1 blocked, S2 blocked, S3 blocked, S4 blocked")
	for _, id := range []string{"S1", "S2", "S3"} {
		run.because(id, "the step had sent "+pay+" by then")
	}
	if last := run.step("S4"); strings.Contains(last.Reason, "had sent") || last.Evidence.Sent != nil {
		t.Errorf("S4 sent nothing, and says %q, %q", last.Reason, last.Evidence.Sent)
	}
	arrived(t, site, "POST", pay, pay, pay)
}

func TestEvidenceSaysWhoActed(t *testing.T) {
	t.Setenv(wt.PasswordVariable, wt.Password)
	site := wt.NewSite(t)
	const signIn, visit, look = `sign in as "` + wt.User + `"`, "act as a visitor", "send GET /api/echo/a"
	run := walk(t, wt.NewFolder(t, site.URL, wt.AccountFields,
		echoing(1),
		echoing(2).After(look, visit),
		wt.S(3, visit, "open /notes", signIn, "open /notes").Expect(`text "Notes" is shown`),
		wt.S(4, look+` with header "Authorization" = "Bearer wrong"`).Expect("status is 200"),
		wt.S(5, visit, look).Expect(signIn, look, "status is 200"),
	).Approve(plan.NotGranted), plainly).gives("S1 pass, S2 pass, S3 pass, S4 pass, S5 pass")
	var got []string
	for _, step := range run.Results.Steps {
		got = append(got, fmt.Sprint(result.Actors(step.Lines, result.Setup), step.Evidence.ActedAs,
			result.Actors(step.Lines, result.Expected)))
	}
	want := "[] [U] []; [U] [a visitor] []; [] [a visitor U] [U]; [] [the request's own Authorization header] []; [] [a visitor] [U]"
	if want = strings.ReplaceAll(want, "U", wt.User); strings.Join(got, "; ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, "; "), want)
	}
}

func TestANearMatchIsForAPersonToJudge(t *testing.T) {
	site := wt.NewSite(t)
	site.Intercept(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w,
			`<title>Shelves</title><button onclick="note.textContent = 'Oak has been stored'">Add</button><p id=note role=status>`)
	})
	adding := func(n int, more ...string) wt.Step {
		return wt.S(n, "open /shelves", `click button "Add"`).Expect(append([]string{`message says "Oak was created"`}, more...)...)
	}
	folder := wt.NewFolder(t, site.URL, "", adding(1), adding(2), adding(3, `title is "Boxes"`)).Approve(plan.NotGranted)
	walk(t, folder, plainly).gives("S1 observed, S2 observed, S3 fail").because("S1", "Oak has been stored", "judge S1 pass|fail")
	for i, want := range []result.Verdict{result.Pass, result.Fail} {
		run, err := harness.Judge(folder.Dir, harness.Judgment{Step: fmt.Sprint("S", i+1), Held: want == result.Pass, By: "Ann"},
			func(*result.Run) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		step := run.Steps[i]
		if check := step.Lines[len(step.Lines)-1]; step.Verdict != want || step.ConfirmedBy != "Ann" ||
			(check.Outcome == result.Done) != (want == result.Pass) || !strings.Contains(check.Observed, "Oak has been stored") {
			t.Errorf("%s is %s by %q, and its check %+v", step.ID, step.Verdict, step.ConfirmedBy, check)
		}
	}
}

func TestTheWayOnFromAStepThatAwaitsAJudgment(t *testing.T) {
	site := wt.NewSite(t)
	folder := granted(t, site, noting(1).Leaving("it reads well"), reading(2, 1), echoing(3).Leaving("it is tidy"), echoing(4).Needs("S3"))
	judge := func(step string, held bool) *result.Run {
		run, err := harness.Judge(folder.Dir, harness.Judgment{Step: step, Held: held}, func(run *result.Run) error {
			var text strings.Builder
			err := run.Encode(&text)
			folder.Write(result.FileName, text.String())
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		return run
	}
	walk(t, folder, plainly).gives("S1 observed, S2 skipped, S3 observed, S4 skipped").
		because("S2", "yet to judge", "--step S1", "judge S1 pass|fail", "--step S2").because("S4", "judge S3 pass|fail", "--step S4")
	mentions(t, judge("S3", false).Steps[3].Reason, "depends on S3, which did not pass (fail)")

	walk(t, folder, harness.RunOptions{Step: "S1"}).gives("S1 observed, S3 fail, S4 skipped")
	judge("S1", true)
	walk(t, folder, harness.RunOptions{Step: "S2"}).gives("S1 pass, S2 pass, S3 fail, S4 skipped")
	if left := site.Notes(); len(left) > 0 {
		t.Errorf("%q was not undone", left)
	}
}
