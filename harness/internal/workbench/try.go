package workbench

import (
	"context"
	"strings"

	"walkthrough/harness/internal/engine"
	"walkthrough/harness/internal/engine/guide"
)

// Try is what came of one attempt at a step.
type Try struct {
	Passed   bool
	Evidence string        // what proves it, or why it failed
	Checks   []guide.Check // what was looked at
	Gap      *engine.Gap
	// Waiting marks a gap that a person will close by doing or confirming their part.
	Waiting bool
	// ConfirmedBy names the person who took part. Denied says that the miss is their verdict, and Skipped that they skipped the step.
	ConfirmedBy     string
	Denied, Skipped bool
}

// Guide starts a guided run over steps, and has it approved.
func (b *Bench) Guide(ctx context.Context, workflow, root string, steps []guide.Step) (*guide.Guide, error) {
	g := guide.New(guide.Config{Workflow: workflow, Root: root, Steps: steps, Out: b.Log, Prompter: b.Person})
	return g, g.Approve(ctx, b.Yes)
}

// Lead runs a step's attempts under a guide, whose troubleshooting takes the
// place of the runner's own budget. An attempt is told why the one before it missed.
func Lead(ctx context.Context, g *guide.Guide, id string, attempt func(miss string) (Try, error)) (Try, error) {
	var last Try
	outcome, err := g.Run(ctx, id, func(context.Context) (_ guide.Attempt, err error) {
		if last, err = attempt(g.LastMiss()); last.Gap != nil {
			last.Evidence = last.Gap.What
		}
		return guide.Attempt{Passed: last.Passed, Checks: last.Checks, Evidence: last.Evidence, Final: last.Gap != nil || last.Skipped}, err
	})
	if outcome.Status == guide.WaitingForUser {
		return Try{Evidence: last.Evidence, Waiting: true, Gap: AwaitsPersonGap("the step has a part that only a person can do or see")}, err
	}
	last.Denied = last.Passed && !outcome.Passed
	last.Passed, last.Evidence, last.Skipped = outcome.Passed, outcome.Evidence, last.Skipped || outcome.Skipped
	if outcome.ConfirmedBy != "" {
		last.ConfirmedBy = outcome.ConfirmedBy
	}
	return last, err
}

// Block is the result of a step that ended with this try.
func (j *Job) Block(step string, try Try) engine.Block {
	if left := j.undecided(); len(left) > 0 {
		j.Concern("changed between two calls, and left uncommitted: %s", strings.Join(left, ", "))
	}
	block := engine.Block{Result: engine.Success, Step: step, Artifacts: j.Touched(), Verification: try.Evidence}
	block.Observations = append(append(block.Observations, j.Concerns...), j.Discoveries...)
	switch {
	case try.Gap != nil:
		block.Result, block.Gap = engine.Gapped, *try.Gap
	case !try.Passed:
		block.Result = engine.Failed
	}
	return block
}

// Tell says what became of a step, outside --step.
func (b *Bench) Tell(block engine.Block) {
	if b.Step != "" {
		return
	}
	switch block.Result {
	case engine.Gapped:
		b.Say("Step %s needs a decision.\n%s", block.Step, block.Gap)
	case engine.Failed:
		b.Say("Step %s failed: %s\n%s", block.Step, block.Summary, engine.Field("Error", block.Error))
	default:
		b.Say("Step %s: %s", block.Step, block.Summary)
	}
}
