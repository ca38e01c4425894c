package reader

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/claim"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// likeBefore reads a bare name after an order as one more thing to do that to: "Go to Stock, packets". The turn then has that verb too.
func (s *step) likeBefore(t *turn, previous *clause.Clause) bool {
	c := t.Clause
	if previous == nil || previous.Mood != clause.Does || c.Mood != clause.Does || c.Verb != clause.Other ||
		previous.Verb == clause.Other || !s.Orders {
		return false
	}
	if len(c.Tail) > 0 && (c.Tail[0].In(sentence.Articles) || clause.FirstOf(c.Phrases()).Pronoun) {
		return false // its first word has an object, and so is a verb
	}
	c.Verb, c.Word, c.Tail = previous.Lends(), previous.Word, c.Source
	if !s.Try(func() bool { return act.Read(s.Walk, c) }) {
		return false
	}
	t.Clause = c
	return true
}

// onlyDescribes reports whether an order leaves it to the name after it to say what is meant: "Open the first shelf, Herbs".
func (s *step) onlyDescribes(c clause.Clause, left string) bool {
	what := c.Phrases()
	name, apposed := strings.CutPrefix(strings.TrimSuffix(left, "."), ", ")
	if !apposed || c.Mood != clause.Does || c.Verb != clause.Go && c.Verb != clause.Click || len(what) != 1 || !what[0].Definite ||
		what[0].Noun != clause.Thing && what[0].Nth == 0 || slices.ContainsFunc(c.Tail, sentence.Token.IsNaming) {
		return false
	}
	return slices.ContainsFunc(s.Scene().Controls, func(o outline.Control) bool {
		return o.Usable() && o.Row > 0 && words.Same(o.Name, name)
	})
}

var theSame = regexp.MustCompile(`(?i)^(?:do the same(?: thing)?|repeat(?: this| that)?) (?:with|for) (.+?)\.?$`)

// asBefore reads "do the same for Kale" as the step before it, if that is one clause about one record. It reports whether the clause says
// so.
func (s *step) asBefore(c clause.Clause) (again clause.Clause, says bool) {
	m := theSame.FindStringSubmatch(c.Source.String())
	if m == nil {
		return c, false
	}
	again = clause.Clause{Source: c.Source}
	if len(s.before) == 0 || s.Focus.Name == "" || !words.Holds(s.before[len(s.before)-1], s.Focus.Name) {
		return again, true
	}
	said := strings.Replace(s.before[len(s.before)-1], s.Focus.Name, m[1], 1)
	if other, left := clause.Next(clause.Tokenize(said, s.SpecFacts.Directory.Names()),
		s.context(spec.When, nil)); clause.IsSpent(sentence.Tokenize(left, nil)) {
		again, again.Source = other, c.Source
	}
	return again, true
}

// inNextRecord reads the end of "click Lend on Radish and Basil" as that click once more, in the other record.
func (s *step) inNextRecord(c, previous clause.Clause) clause.Clause {
	before, done := previous.Phrases(), s.done()
	if c.Mood != clause.Does || c.Verb != clause.Click || c.Tail.String() != c.Source.String() || len(before) < 2 || len(done) == 0 {
		return c
	}
	last, record := done[len(done)-1].Target, before[len(before)-1].Source
	if last == nil || last.In == nil || !words.Holds(record.String(), last.In.Name.Plain()) || !s.WasRecord(clause.Spelled(c.Tail)) ||
		len(record) > len(previous.Tail) {
		return c
	}
	c.Tail = slices.Concat(previous.Tail[:len(previous.Tail)-len(record)], c.Tail)
	return c
}

// startsWithControl recognises an order by its first word: "Deactivate the user whose manager is Bob".
func (s *step) startsWithControl(tokens sentence.Tokens) bool {
	_, isControl := s.Lexicon(tokens[0].Text)
	return len(tokens) > 1 && (isControl || tokens[0].In(scene.Deleting)) && tokens[1].Is("the", "a", "an", "all", "every")
}

// saysMoreOfRow reports whether a fragment goes on about the record that the claim before it found: "…, with the total 3".
func (s *step) saysMoreOfRow(c clause.Clause, previous *clause.Clause) bool {
	return previous != nil && len(c.Word) == 1 && c.Word[0].Is("with") && s.Subject != nil && s.Subject.Role == action.Row &&
		!c.Source.Has(words.NewSet("row first top last"))
}

// loosely reads a claim by its values alone, with as many of the verbless fragments after it as will go. It gives the words that are left.
func (s *step) loosely(said spec.Placed, part spec.Part, c clause.Clause, left string, previous *clause.Clause) (string, bool) {
	describes := c.Mood == clause.Does && c.Describes() && said.Part == spec.Then
	if part != spec.Then || c.Mood == clause.Does && !describes || said.Table != nil || !s.onPage() {
		return "", false
	}
	var fragments []clause.Clause
	lefts := []string{left}
	for last := &c; ; {
		tokens := clause.Tokenize(lefts[len(lefts)-1], s.SpecFacts.Directory.Names())
		if clause.IsSpent(tokens) || tokens[0].Is(".", ";") {
			break
		}
		next, after := clause.Next(tokens, s.context(said.Part, last))
		if !next.IsFragment() || len(next.Source) == 0 {
			break
		}
		fragments, lefts, last = append(fragments, next), append(lefts, after), &next
	}
	goesOn := previous != nil && (previous.Mood != clause.Does || previous.Describes()) && c.IsFragment()
	if goesOn && previous.Negated {
		return "", false
	}
	for n, rest := range slices.Backward(lefts) {
		if s.Try(func() bool { return claim.Loosely(s.Walk, c, fragments[:n], goesOn) }) {
			return rest, true
		}
	}
	return "", false
}
