package planner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"walkthrough/internal/action"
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
	// The behavior is cut off after that sentence, so that what follows the known lines is its meaning.
	sentences := slices.Concat(b.Given, b.When, b.Then)[:len(before)+1]
	last := &sentences[len(before)]
	last.Text = strings.Replace(last.Text, at.Sentence, text, 1)
	when, then := min(len(b.Given), len(sentences)), min(len(b.Given)+len(b.When), len(sentences))
	b.Given, b.When, b.Then = sentences[:when], sentences[when:then], sentences[then:]

	entries, err := glossary.Load(p.options.Dir)
	if err == nil {
		err = p.gather(ctx)
	}
	if err != nil {
		return nil, err
	}
	config := ground.Config{Spec: s, Intake: p.intake, Glossary: entries, Contract: p.contract}
	grounded, err := p.ground(ctx, config, []spec.Behavior{b}, func(string) bool { return true })
	if err != nil || len(grounded[0].Gaps) > 0 {
		return nil, err
	}
	var lines []action.Line
	for _, line := range grounded[0].Steps[0].Lines() {
		lines = append(lines, line.Do)
	}
	lead := at.lead()
	if len(lines) < len(lead) || fmt.Sprint(lines[:len(lead)]) != fmt.Sprint(lead) {
		return nil, nil
	}
	return lines[len(lead):], nil
}
