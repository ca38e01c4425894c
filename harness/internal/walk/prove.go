package walk

import (
	"fmt"
	"strings"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/judge"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
)

const cannotFail = "a check still holds with its expected value changed, so it shows nothing: "

// prove judges a check that has just held again, on the same evidence, with its expected value changed.
func (w *walker) prove(step *program.Step, a *attempt, line plan.Line, done result.Line) {
	if !done.Check || done.Saw == nil || len(a.lines) < len(step.Setup) {
		return
	}
	check, err := line.Do.Resolve(w.values(step, among(a.session.Captured())))
	if err == nil && !judge.Prove(check, *done.Saw) {
		a.unproved = append(a.unproved, "`"+done.Text+"`")
	}
}

// proofNote sums up what --prove found.
func proofNote(run *result.Run) string {
	var weak []string
	for _, step := range run.Steps {
		if strings.HasPrefix(step.Reason, cannotFail) {
			weak = append(weak, step.ID)
		}
	}
	if len(weak) == 0 {
		return "--prove: every check of the steps that passed in this run fails when its expected value is changed."
	}
	return fmt.Sprintf("--prove: a check still holds with its expected value changed in %s.", program.List(weak))
}
