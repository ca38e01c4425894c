package ground

import (
	"context"
	"regexp"
	"slices"

	"walkthrough/internal/contract"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/glossary"
	"walkthrough/surfaces"
)

// Config is what grounding rests on.
type Config struct {
	Spec     *spec.Spec
	Intake   *intake.Intake
	Glossary *glossary.Glossary
	Contract *contract.Contract
	Target   *surfaces.Target
	Answers  map[string][]string
}

// Grounder reads sentences by the glossary alone.
type Grounder struct{ Config }

// New prepares to ground a spec.
func New(config Config) *Grounder { return &Grounder{config} }

// All grounds the behaviors.
func (g *Grounder) All(_ context.Context, behaviors []spec.Behavior, _ func(string)) ([]Grounded, error) {
	var all []Grounded
	for _, b := range behaviors {
		out, step := Grounded{Behavior: b.ID, Needs: Needs(g.Spec, b)}, plan.Step{Name: b.Name, Behaviors: []string{b.ID}}
		var earlier []string
		for i, part := range [][]spec.Sentence{b.Given, b.When, b.Then} {
			lines := []*[]plan.Line{&step.Setup, &step.Action, &step.Expected}[i]
			for _, s := range part {
				*[]*string{&step.Given, &step.When, &step.Then}[i] += s.Text
				match, found, _ := g.Glossary.Match(s.Text, earlier...)
				if earlier = append(earlier, s.Text); !found {
					out.Gaps = append(out.Gaps, plan.Question{Affects: step.Behaviors, Part: []string{"Given", "When", "Then"}[i], Sentence: s.Text, Text: "Not understood."})
				}
				for _, line := range match.Lines {
					if len(out.Gaps) == 0 {
						*lines, step.Surface = append(*lines, plan.Line{Do: line, Clause: s.Text}), plan.Surface(line.Surface())
						step.Writes.Unknown = step.Writes.Unknown || line.MayWrite()
					}
				}
			}
		}
		out.Steps = []plan.Step{step}
		all = append(all, out)
	}
	return all, nil
}

var behaviorID = regexp.MustCompile(`\b[AB]\d+\b`)

// Needs lists the behaviors that one refers to by id.
func Needs(_ *spec.Spec, b spec.Behavior) []plan.Dependency {
	var needs []plan.Dependency
	for _, s := range slices.Concat(b.Given, b.When, b.Then) {
		for _, id := range behaviorID.FindAllString(s.Text, -1) {
			needs = append(needs, plan.Dependency{Step: id})
		}
	}
	return needs
}
