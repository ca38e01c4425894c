package act

import (
	"slices"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

// split is one way to part a clause into a value and the field that takes it.
type split struct {
	value  sentence.Tokens
	field  []clause.Phrase // the field, then where it is; none if the clause leaves it to the context
	weight int             // how likely it is by the grammar alone
}

// unseenWeight is the weight where no page can choose. Testers quote values more often than labels, and put a label before "as".
func (s split) unseenWeight() int {
	field := clause.FirstOf(s.field)
	_, quotedField := field.Quoted()
	quotedValue := slices.ContainsFunc(s.value, clause.IsQuoted)
	switch {
	case s.weight == 0 && s.value[0].In(endsLabel): // "First Name Ann"
		return -1
	case s.weight < 9:
	case quotedField && !quotedValue && field.Noun == clause.Thing && !s.value[0].IsValue():
		return s.weight - 2
	case field.Definite || field.Noun.IsField():
		return s.weight + 2
	}
	return s.weight
}

// The words that stand between a value and its field, and between a field and its value.
var (
	whatIsThere = words.NewSet("whatever what is there everything the whole existing current default old text value content contents")
	endsLabel   = words.NewSet("name password address number date")
	beforeField = words.NewSet("in into as for under on from to inside")
	beforeValue = words.NewSet("with to as of by at = :")
)

// splits lists every way to part a clause. The page chooses among them.
func splits(c clause.Clause) []split {
	tail := withExample(c)
	if in := slices.IndexFunc(tail, func(t sentence.Token) bool { return t.Is("in", "of") }); c.Verb == clause.Set && in > 0 &&
		len(tail[:in].Without(whatIsThere)) == 0 {
		tail = tail[in+1:]
	}
	var all []split
	add := func(value sentence.Tokens, weight int, field ...sentence.Tokens) {
		s := split{value: value, weight: weight}
		for _, tokens := range field {
			s.field = append(s.field, clause.Phrases(tokens)...)
		}
		s.field = append(s.field, c.Fronted...)
		// "the text in Name", "the value of the filter"
		if held := clause.FirstOf(s.field); len(s.field) > 1 && (held.Noun == clause.Text && len(held.Words.Without(whatIsThere)) == 0 ||
			held.Definite && len(held.Source) == 2 && !held.Source[1].IsNaming() && s.field[1].Prep == clause.In &&
				(s.field[1].Noun.IsField() || c.Word.Has(words.StemSet("replace")) && !s.field[1].Definite)) {
			s.field = s.field[1:]
		}
		if len(value) > 0 && (!sentence.IsPreposition(value[0]) || value[0].Proper || len(value) == 1) {
			all = append(all, s)
		}
	}
	valueEnds := func(from int) (ends []int) {
		for i := from + 1; i < len(tail); i++ {
			if tail[i].Is("in", "on", "under", "for") && !tail[i].Proper {
				ends = append(ends, i)
			}
		}
		return append(ends, len(tail))
	}
	for i := 1; i < len(tail); i++ {
		if t := tail[i]; i+1 < len(tail) && !t.Proper {
			if t.In(beforeField) && c.Verb != clause.Set &&
				(!t.Is("to") || c.Verb == clause.Append || c.Verb == clause.Fill && tail[i-1].IsValue()) {
				add(tail[:i], 10, tail[i+1:])
			}
			for _, end := range valueEnds(i + 1) {
				if t.In(beforeValue) && (!t.Is("to") || c.Verb != clause.Append) && (!t.Is("by", "at") || tail[i+1].IsValue()) {
					add(tail[i+1:end], 9+end/len(tail), tail[:i], tail[end:])
				}
			}
		}
		if last := tail[i-1]; (tail[i].IsValue() || tail[i].Proper || i == len(tail)-1) && !last.In(sentence.Articles) &&
			!last.In(beforeValue) && !last.In(beforeField) && len(clause.Phrases(tail[:i])) == 1 && !tail[i].In(beforeValue) &&
			(tail[i].IsValue() || tail[i].Proper || !clause.Phrases(tail[i:])[0].Bare()) {
			for _, end := range valueEnds(i) {
				add(tail[i:end], 0, tail[:i], tail[end:])
			}
		}
	}
	if n := len(tail) - 1; n >= 0 && tail[n].Is("password") && !tail.Has(beforeField) {
		add(tail, 0, tail[n:]) // "enter the password" names its field too
	}
	if !slices.ContainsFunc(all, func(s split) bool {
		return s.weight >= 10 && (clause.FirstOf(s.field).Noun.IsField() || clause.FirstOf(s.field).Definite &&
			tail.Has(words.NewSet("as into")))
	}) {
		add(tail, map[bool]int{true: 5, false: -5}[len(all) == 0 && namesField(clause.FirstOf(c.Fronted))])
	}
	return slices.DeleteFunc(all, func(s split) bool { return !isValue(s.value) })
}

// namesField reports whether what stands in front of a clause can be the field itself: "In Colour, choose Red".
func namesField(p clause.Phrase) bool {
	return (p.Prep == clause.In || p.Prep == clause.From) && !p.Bare() &&
		(p.Noun.IsField() || (p.Noun == clause.Thing && !p.Definite || p.Noun == clause.List) &&
			slices.ContainsFunc(p.Words, token.IsNaming))
}

// withExample gives a clause's tail with the value that it only offers in passing: "a name, e.g. Oak", "the name (Oak)".
func withExample(c clause.Clause) sentence.Tokens {
	isExample := func(t sentence.Token) bool { return t.Text == "e.g." }
	field, value := c.Tail, slices.DeleteFunc(slices.Clone(c.Aside), isExample)
	if at := slices.IndexFunc(c.Tail, isExample); at > 1 {
		field, value = c.Tail[:at-1], c.Tail[at+1:]
	} else if at := slices.IndexFunc(c.Tail, func(t sentence.Token) bool { return t.Is(",") }); at > 1 &&
		clause.FirstOf(c.Phrases()).Definite {
		field, value = c.Tail[:at], c.Tail[at+1:]
	}
	if len(value) == 0 || !value[0].IsNaming() || slices.ContainsFunc(field, sentence.Token.IsValue) || len(clause.Phrases(field)) != 1 ||
		namesField(clause.FirstOf(c.Fronted)) || c.Verb == clause.Select && len(field) == 1 {
		return c.Tail
	}
	return slices.Concat(field.Without(sentence.Articles), sentence.Tokenize(" with", nil), value)
}

// isValue rules out the tokens that hold a quoted value and a preposition or a second one beside it.
func isValue(tokens sentence.Tokens) bool {
	phrases := clause.Phrases(tokens)
	if slices.ContainsFunc(phrases, func(p clause.Phrase) bool { return p.Prep == clause.In && p.Definite && p.Noun.IsField() }) {
		return false
	}
	return !slices.ContainsFunc(tokens, clause.IsQuoted) || !slices.ContainsFunc(phrases, func(p clause.Phrase) bool {
		_, around := p.Name()
		return p.Prep != clause.Direct || len(around) > 2 || slices.ContainsFunc(around, token.IsValue) || p.Noun.IsField() ||
			len(phrases) > 1 && !p.Joined && len(p.Words) != 1
	})
}
