package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
)

// moves reads "Leeks moves from To sow to Growing": it is in the one, and no longer in the other.
func (c claim) moves() bool {
	places := c.Phrases()
	if len(places) > 0 && len(c.Word) > 0 && c.Word[len(c.Word)-1].Is("from") {
		places[0].Prep = clause.From
	}
	if !c.Word.Has(words.StemSet("move")) || c.Negated || len(c.Subjects) != 1 || len(places) != 2 || places[0].Prep != clause.From ||
		places[1].Prep != clause.To || c.isLabel(c.Subjects[0].Words) || c.Subjects[0].Words.Has(clause.Grades) {
		return false
	}
	c.Verb, c.State = clause.Be, clause.Shown
	places[0].Prep, places[1].Prep = clause.In, clause.In
	gone := c.Subjects[0]
	gone.Negated = true
	return c.present(c.Subjects, places[1:], nil) && c.present([]clause.Phrase{gone}, places[:1], nil) ||
		c.refuse("the places that it moves between were not found")
}

// givesWay reads "the Lend button changes to Return" and "… is replaced by a Return button", where the step has clicked it.
func (c claim) givesWay() bool {
	old, others := clause.FirstOf(c.Subjects), c.Phrases()
	if old.Noun != clause.Button && old.Noun != clause.Link || c.Negated || c.Verb != clause.Become ||
		len(c.Subjects) != 1 || len(others) != 1 {
		return false
	}
	was, _ := old.Name()
	now, _ := others[0].Name()
	steps := c.Tab().Since(nil)
	at := slices.IndexFunc(steps, func(step *tab) bool {
		do := step.Last().Do
		return do.Verb == action.Click && len(was) > 0 && words.Same(do.Target.Name.Plain(), clause.Spelled(was))
	})
	if at < 0 || len(now) == 0 {
		return false
	}
	clicked := steps[at].Last().Do.Target
	name, ok := c.value(others[0])
	if strings.HasSuffix(name, "...") || strings.HasSuffix(name, "…") { // it lasts only a moment, for which a text is watched
		return ok && c.shown(&action.Target{Role: action.Words, Name: action.Literal(name), In: clicked.In}, false)
	}
	return ok && c.shown(&action.Target{Role: action.Control, Name: action.Literal(name), In: clicked.In}, false) &&
		c.shown(&action.Target{Role: action.Control, Name: clicked.Name, In: clicked.In}, true)
}
