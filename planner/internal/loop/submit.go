package loop

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/survey"
)

// maxRounds is how often findings go back to the drafter. What it hands in after that stands, with its findings open.
const maxRounds = 2

// Submit rehearses a step from its start and has the critic judge it. A check that does not hold is no objection.
func (s *Sitting) Submit(ctx context.Context, in Submit) Reply {
	clauses, faults := s.clausesOf(in)
	if len(faults) > 0 {
		return s.refuse("Nothing was handed in:\n- %s", strings.Join(faults, "\n- "))
	}
	s.stage.Under(ctx)
	r := replay{Task: s.task, stage: s.stage, intake: s.Intake, worked: s.worked}
	draft, err := r.draft(ctx, clauses)
	if err != nil {
		return s.refuse("Nothing was handed in: %v", err)
	}
	for _, id := range in.After {
		draft.Needs = append(draft.Needs, plan.Dependency{Step: strings.TrimSpace(id)})
	}
	if len(draft.Needs) > 0 {
		r.troubles = nil // what the lines lack may be what those steps make
	}
	doubts := slices.Concat(r.troubles, s.unseen(draft))
	objections := slices.Clone(doubts)
	for _, f := range s.Judge(draft) {
		objections = append(objections, strings.TrimPrefix(f.Text, f.Step+" ")+" ("+f.Fix+")")
	}
	if in.Stands != "" && s.rounds > 0 {
		doubts = append(doubts, "it answers the critic: "+survey.Excerpt(in.Stands, 2*itemLetters))
	}
	draft.Doubt = s.Hide(strings.Join(append([]string{drafted}, doubts...), "; "))
	s.draft, s.over = draft, len(objections) == 0 || s.rounds == maxRounds || in.Stands != "" && s.rounds > 0
	s.rounds++
	switch {
	case len(objections) == 0:
		return s.reply("The draft is finished, and goes to a person as a proposal.")
	case s.over:
		return s.reply("The draft goes to a person, with this still against it:\n- %s", strings.Join(objections, "\n- "))
	}
	return s.reply("The draft is not finished:\n- %s\nMend it and submit the whole step again, or say in `stands` why this is mistaken.",
		strings.Join(objections, "\n- "))
}

// drafted is the doubt of every step that a sitting gives.
const drafted = "a model drafted it"

// clausesOf reads what was handed in, or says what is wrong with its form.
func (s *Sitting) clausesOf(in Submit) (clauses []seam.Clause, faults []string) {
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if n := len(in.Setup) + len(in.Action) + len(in.Expected); n == 0 || n > mostLines {
		fault("a step has from 1 to %d lines", mostLines)
		return nil, faults
	}
	for i, lines := range [][]Line{in.Setup, in.Action, in.Expected} {
		part := []spec.Part{spec.Given, spec.When, spec.Then}[i]
		for _, given := range lines {
			line, err := s.parse(given.Line)
			words, found := s.quoted(given.Words, part)
			switch last := len(clauses) - 1; {
			case err != nil:
				fault("`%s`: %v", given.Line, err)
			case plan.MustBeDone(line, given.Words) && part != spec.Given:
				fault("`%s`: only a line of Setup may be passed over", given.Line)
			case !found && part != spec.Given:
				fault("`%s`: its words, %q, must be copied from the criterion", given.Line, given.Words)
			case last >= 0 && clauses[last].Part == part && clauses[last].Words == words:
				clauses[last].Lines = append(clauses[last].Lines, seam.Line{Do: line})
			default:
				clauses = append(clauses, seam.Clause{Part: part, Words: words, Lines: []seam.Line{{Do: line}}, By: plan.ByModel})
			}
		}
	}
	for _, given := range in.ByPerson {
		if words, found := s.quoted(given, spec.Then); found {
			clauses = append(clauses, seam.Clause{Part: spec.Then, Words: words, Grade: plan.ByPerson,
				Doubt: "the model found no check for it", By: plan.ByModel})
		} else {
			fault("by_person: %q must be copied from the Then", given)
		}
	}
	return clauses, faults
}

// A word takes the quotes and brackets that touch it along.
var quotedWord = regexp.MustCompile("[\"'`“‘({/$€£]*([\\pL\\pN]+)[\"'`”’)}%/]*")

// quoted finds the shortest stretch of a sentence that has the words in order, in the part named if it can.
func (s *Sitting) quoted(given string, part spec.Part) (stretch string, found bool) {
	wanted := quotedWord.FindAllStringSubmatch(given, -1)
	sentences := s.task.Behavior.InOrder()
	if len(wanted) > 1 && slices.ContainsFunc(sentences, func(p spec.Placed) bool {
		return strings.EqualFold(wanted[0][1], string(p.Part))
	}) {
		wanted = wanted[1:]
	}
	ownFirst := slices.DeleteFunc(slices.Clone(sentences), func(p spec.Placed) bool { return p.Part != part })
	for _, sentence := range append(ownFirst, sentences...) {
		spans := quotedWord.FindAllStringSubmatchIndex(sentence.Text, -1)
		for start := 0; start < len(spans) && len(wanted) > 0; start++ {
			next := 0
			for end := start; end < len(spans) && (next > 0 || end == start); end++ {
				if strings.EqualFold(sentence.Text[spans[end][2]:spans[end][3]], wanted[next][1]) {
					next++
				}
				if next == len(wanted) {
					if text := sentence.Text[spans[start][0]:spans[end][1]]; !found || len(text) < len(stretch) {
						stretch, found = text, true
					}
					break
				}
			}
		}
		if found {
			return stretch, true
		}
	}
	return "", false
}

// unseen names the absences whose locator is the drafter's own, and was never seen to match.
func (s *Sitting) unseen(draft seam.Draft) (doubts []string) {
	known := strings.ToLower(criterion(s.task.Behavior))
	for _, c := range draft.Clauses {
		for _, line := range c.Lines {
			do := line.Do
			if known += "\n" + strings.ToLower(do.Value.Plain()); do.Test != action.IsNotShown || do.Subject.Target == nil ||
				len(do.Refs()) > 0 {
				continue
			}
			present := do
			present.Test = action.IsShown
			_, matched := s.worked[present.String()]
			if name := do.Subject.Target.Name.Plain(); name != "" && !matched && !strings.Contains(known, strings.ToLower(name)) &&
				!s.eyes.hasSeen(name) {
				doubts = append(doubts,
					fmt.Sprintf("`%s` was not seen on any page, so its absence may show nothing; see it hold as `is shown` first",
						do.Subject.Target))
			}
		}
	}
	return doubts
}
