package claim

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// ends reads "the list starts with A" and "ends with B" as its first and its last record.
func (c claim) ends() bool {
	things := c.Phrases()
	if c.Verb != clause.Show || len(c.Subjects) != 1 || c.Subjects[0].Noun != clause.List || len(things) != 1 ||
		c.valueTest() != action.StartsWith &&
			c.valueTest() != action.EndsWith {
		return false
	}
	things[0].Nth = map[bool]int{true: 1, false: action.Last}[c.valueTest() == action.StartsWith]
	name, ok := c.literal(things[0])
	return ok && c.record(name, things[0], place{listed: true}, c.Negated) || c.refuse("“%s” does not say which record is meant", things[0])
}

// followsOn reads the "followed by B" after a claim about A's place.
func (c claim) followsOn() bool {
	if !c.Follows || c.Mood != clause.Mentions || c.Subject == nil {
		return false
	}
	for i, p := range c.Phrases() {
		name, ok := c.literal(p)
		before, next := *c.Subject, scene.Named(action.Words, name)
		switch {
		case !ok || p.Prep != clause.Direct || i > 0 && !p.Joined:
			return c.refuse("no check covers “%s”", p)
		case before.Nth > 0:
			next.In = &action.Target{Role: action.Row, Nth: before.Nth + 1, In: before.In}
			c.shown(next, false)
		default:
			next.Role, next.In = before.Role, before.In
			c.add(action.Line{Subject: on(&before), Test: action.IsBefore, Other: next})
			c.Subject = next
		}
	}
	return true
}

// ofTheRest reads "the other three orders are still listed" as the number of records that are left.
func (c claim) ofTheRest() bool {
	what := clause.FirstOf(c.Subjects)
	stays := c.Verb == clause.Be && (c.State == clause.Listed || c.State == clause.Shown || c.State == clause.Stateless && c.Still)
	if !stays || c.Negated || len(c.Subjects) != 1 || !what.Definite || len(what.Words) < 2 || len(what.Words) > 3 ||
		!what.Words[0].Is("other", "remaining") || slices.ContainsFunc(c.Phrases(), func(p clause.Phrase) bool {
		return p.Noun != clause.List || !p.Bare()
	}) {
		return false
	}
	n, counted := what.Words[1].Count()
	return counted && c.rows(place{}, action.Is, n) && c.Doubt("it is checked by the number of rows that are left")
}

// onlyOnce reads "Basil is listed only once" and "a single Basil row".
func (c claim) onlyOnce() bool {
	if len(c.Tail) == 3 && c.Tail[0].In(bounding) && c.Tail[1].Is("one") && c.Tail[2].IsNaming() {
		c.Tail = slices.Concat(sentence.Tokenize(" single", nil), c.Tail[2:])
	}
	if !c.Tail.Has(words.NewSet("once single")) || c.Negated {
		return false
	}
	from := len(c.Lines)
	if c.Tail = c.Tail.Without(words.NewSet("only just exactly once single")); c.Verb != clause.Show {
		c.Verb, c.State = clause.Be, clause.Listed
	}
	if !c.general() || !c.accountsFor(c.phrases()) || len(c.Lines) == from || len(c.Rows) == 0 {
		return false
	}
	return c.check(action.Subject{Kind: action.CountOf, Target: &c.Rows[len(c.Rows)-1]}, action.Is, number(1), false)
}

var bounding = words.NewSet("only just exactly")

// spelledOutList reads "only the overdue loans come up: A and B", where the names after the colon say what the words before it describe.
func (c claim) spelledOutList() bool {
	colon := slices.IndexFunc(c.Source, func(t sentence.Token) bool { return t.Is(":") })
	if colon < 0 && counts(clause.FirstOf(c.Subjects)) { // "one loan is left, A"
		colon = slices.IndexFunc(c.Source, func(t sentence.Token) bool { return t.Is(",") })
	}
	if colon < 2 || c.Negated || !c.Orders || c.Verb == clause.Vanish || c.State == clause.Hidden || c.State == clause.Sorted ||
		c.Source[:colon].Has(ordering) || c.Source[:colon].Has(nothing) || c.Source[:colon].Has(words.NewSet("no not without")) {
		return false
	}
	told, things := c.Source[:colon], clause.Phrases(c.Source[colon+1:])
	count := slices.IndexFunc(told, func(t sentence.Token) bool { n, ok := t.Count(); return ok && n == len(things) })
	if count < 0 && (!told.Has(bounding) || c.Source[colon].Is(",")) || len(things) == 0 || c.Seen() && !c.Scene().HasList() {
		return false
	}
	for i, p := range things {
		name, ok := c.literal(p)
		if !ok || p.Prep != clause.Direct || i > 0 && !p.Joined || !c.record(name, p, place{listed: true}, false) {
			return false
		}
	}
	return c.rows(place{}, action.Is, len(things)) &&
		c.accountsFor(clause.Phrases(slices.DeleteFunc(slices.Clone(told), sentence.Token.IsNaming))) &&
		c.Doubt("“%s” is taken to say only what these are", told)
}
