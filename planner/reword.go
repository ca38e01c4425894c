package planner

import (
	"context"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/glossary"
	"walkthrough/planner/internal/ground"
)

// reword grounds the gap's behavior with other words in place of its sentence,
// and returns the lines that those words became. It returns none if they are not understood either.
func (p *Planner) reword(ctx context.Context, at gapAt, s *spec.Spec, text string) ([]action.Line, error) {
	b, before, found := at.locate(s)
	if !found {
		return nil, nil
	}
	sentences := slices.Concat(b.Given, b.When, b.Then)
	sentences[len(before)].Text = strings.Replace(sentences[len(before)].Text, at.Sentence, text, 1)
	b.Given, b.When, b.Then = sentences[:len(b.Given)], sentences[len(b.Given):][:len(b.When)], sentences[len(b.Given)+len(b.When):]

	entries, err := glossary.Load(p.options.Dir)
	if err == nil {
		err = p.gather(ctx)
	}
	if err != nil {
		return nil, err
	}
	grounded, err := p.ground(ctx, ground.Config{Spec: s, Intake: p.intake, Glossary: entries, Contract: p.contract}, []spec.Behavior{b})
	if err != nil || len(grounded[0].Steps) == 0 {
		return nil, err
	}
	fromText := func(words string) bool {
		return words != "" && (strings.Contains(text, words) || strings.Contains(words, text))
	}
	if slices.ContainsFunc(grounded[0].Gaps, func(gap plan.Question) bool { return fromText(gap.Sentence) }) {
		return nil, nil
	}
	step := grounded[0].Steps[0]
	work := slices.Concat(step.Setup, step.Action, step.Expected)
	for len(work) > 0 && !fromText(work[len(work)-1].Clause) {
		work = work[:len(work)-1]
	}
	lead := at.lead()
	for len(work) > 0 && len(lead) > 0 && work[0].Do.String() == lead[0].String() {
		work, lead = work[1:], lead[1:]
	}
	var lines []action.Line
	for _, line := range work {
		lines = append(lines, line.Do)
	}
	return lines, nil
}
