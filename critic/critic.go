// Package critic judges a written plan against the spec and the evidence. It
// has none of the planner's working state, so it serves hand-written plans too.
package critic

import (
	"slices"

	"walkthrough/critic/internal/review"
	"walkthrough/critic/internal/rules"
	"walkthrough/internal/effect"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
)

// Input is a plan and what it is judged against.
type Input struct {
	Plan     *plan.Plan
	Spec     *spec.Spec
	Intake   *intake.Intake
	Evidence *effect.Evidence
}

// Review applies every rule, and returns the findings in the order of the plan's steps.
func Review(in Input) []plan.Finding { return review.Run(review.Input(in), rules.All) }

// Planner answers findings. It revises the plan in place or rejects a finding
// with a reason, and returns an entry for each.
type Planner interface {
	Revise(*plan.Plan, []plan.Finding) []plan.Entry
}

const maxRounds = 2

// Exchange holds the Critique Exchange on a draft and logs it in the plan's
// Rounds. It returns the material findings that are still disputed.
func Exchange(in Input, planner Planner) []plan.Finding {
	in.Plan.Rounds = nil
	for range maxRounds {
		findings := material(in)
		if len(findings) == 0 {
			in.Plan.Rounds = append(in.Plan.Rounds, plan.Round{})
			return nil
		}
		entries := planner.Revise(in.Plan, findings)
		for _, unanswered := range findings[min(len(entries), len(findings)):] {
			entries = append(entries, plan.Entry{Finding: unanswered.Text, Reply: "no reply"})
		}
		in.Plan.Rounds = append(in.Plan.Rounds, plan.Round{Entries: entries})
	}
	return material(in)
}

// material reviews a draft, whose table does not count: writing derives it from the steps.
func material(in Input) []plan.Finding {
	return slices.DeleteFunc(Review(in), func(f plan.Finding) bool { return f.Advisory || f.Rule == plan.RuleTable })
}
