package reader

import (
	"slices"
	"strconv"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var amountWords = words.NewSet("there more than at least about some its their several one")

// hasRecords reads a Given about how full a list is: "there are more than 100 users", "the inbox has messages".
func (s *step) hasRecords(c clause.Clause) bool {
	if c.Negated || len(c.Subjects) != 1 || c.Verb != clause.Show && c.Verb != clause.Be || c.State != clause.Stateless ||
		len(c.Tail) == 0 || !s.Stage.Sees() {
		return false
	}
	n, test := 1, action.AtLeast
	var kind sentence.Tokens
	for _, t := range c.Tail.Without(amountWords) {
		if count, isCount := t.Count(); isCount {
			n, test = count, action.Is
		} else if kind = append(kind, t); t.Kind != sentence.Word || t.Proper || sentence.IsGrammar(t) || len(kind) > 2 {
			return false
		}
	}
	if c.Tail.Has(words.NewSet("more")) {
		n++
	}
	if c.Tail.Has(words.NewSet("more least about")) {
		test = action.AtLeast
	}
	place := c.Subjects[0]
	if len(kind) > 0 && place.Source[0].Is("there") {
		place = clause.Phrase{Source: kind, Words: kind[len(kind)-1:]}
	}
	list, ok := route.Page(s.Walk, []clause.Phrase{place})
	if !ok || !walk.SceneOf(list).HasList() || len(kind) == 0 {
		return false
	}
	if s.Orders && len(list.Page().Lists) > 1 && list.Page().Lists[0].Count != n && s.WasRecord(place.Words.String()) {
		return false // a record's own page has tables of other things
	}
	if shown := list.Page().Lists[0].Count; list.Page().Paged && n > shown {
		n, test = shown, action.AtLeast
		s.Doubt("only that the first page is full is checked")
	} else if len(kind) > 1 || !slices.Contains(words.Stems(list.Page().Text), kind[0].Stem) {
		s.Doubt("“%s” are taken to be the rows at %s", kind, list.Page().Path)
	}
	if !s.Revisit(list) {
		return false
	}
	s.Focus = walk.Record{List: s.Tab()}
	rows := action.Subject{Kind: action.CountOf, Target: &action.Target{Role: action.Row}}
	s.Add(action.Line{Verb: action.Check, Subject: rows, Test: test, Want: action.Operand{Text: action.Text(strconv.Itoa(n)), Bare: true}})
	return !s.Orders || s.Revisit(s.Stage.Start(s.Account))
}
