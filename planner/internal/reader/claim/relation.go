package claim

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// relation works out how the terms of a claim belong together, and adds their checks.
type relation struct {
	claim
	goesOn  bool
	ordered bool // its values are said to stand in the order given

	scope          *action.Target // the dialog or the part of the page
	record         *action.Target // the row that the values are said of
	label          string         // what the next values stand under
	listed         bool
	whole          bool             // the things are said to be all that the list holds
	things         []*action.Target // those found so far that stand by themselves
	sameRow        bool             // the next value is a record's, and those after it stand in its row
	values, checks int
}

var (
	rowWords = words.StemSet("entry row record item line")
	listEnds = map[clause.Side]int{clause.Top: 1, clause.Bottom: action.Last}
	orders   = map[clause.Prep]action.Test{clause.Above: action.IsBefore, clause.Below: action.IsAfter, clause.Under: action.IsAfter}
)

func (r *relation) read(terms []term) bool {
	r.listed = r.State == clause.Listed || r.Word.Has(words.StemSet("list")) || slices.ContainsFunc(terms, func(t term) bool {
		return t.counts || t.Only
	})
	if r.goesOn && len(terms) > 0 && !terms[0].head && (terms[0].Prep != clause.Direct || r.Verb != clause.Other ||
		sentence.IsParticiple(r.Source[0])) && r.Subject != nil {
		if r.things = []*action.Target{r.Subject}; r.Subject.Role == action.Row {
			r.record = r.Subject
		} else if in := r.Subject.In; in != nil && in.Role == action.Region {
			r.scope = in
		}
	}
	if len(terms) > 1 && terms[0].Only && terms[0].isBare() && isPlural(terms[0].Phrase) && !terms[1].Joined && terms[1].head {
		// "only orders from Leeds" says something of each, and not how many they are
		return len(terms) == 2 && terms[1].value != "" && !r.Negated && r.onlyKind(terms[1].value, place{})
	}
	// "the comment appears …" says so of the text that the step wrote
	if len(terms) > 0 && terms[0].head && terms[0].isBare() && (r.Verb == clause.Appear || r.State == clause.Shown ||
		r.State == clause.Listed) {
		if value, ok := r.recalled(terms[0]); ok {
			terms[0].value, terms[0].about, terms[0].Noun = value, nil, clause.Thing
		}
	}
	terms = pairUp(terms)
	terms = withRanks(terms)
	for i, t := range terms {
		if t.value != "" {
			r.values++
		}
		if end := listEnds[t.Side]; end != 0 && t.isBare() && len(t.about) == 0 && t.Noun == clause.Thing && i > 0 { // "at the top"
			before, ofPage := terms[i-1], i+1 < len(terms) && terms[i+1].Prep == clause.Of && terms[i+1].Noun != clause.List
			if r.WasRecord(before.value) || before.value != "" && before.Noun == clause.Thing && !ofPage &&
				(r.listed || r.goesOn || r.Typed(before.value) || clause.FirstOf(r.Subjects).Noun == clause.List) {
				if terms[i].Side = 0; ofPage && terms[i+1].value != "" { // "at the top of Growing"
					terms[i+1].Prep = clause.In
				}
				for at := i - 1; at >= 0 && (at == i-1 || terms[at+1].Prep == clause.With && terms[at].value != ""); at-- {
					terms[at].Nth = end
				}
			}
		}
	}
	isSaidOf := slices.ContainsFunc(terms, func(t term) bool {
		if t.Only && t.isBare() { // "are the only ones"
			return false
		}
		return !t.head && !r.isPlace(t) && t.Prep != clause.Above && t.Prep != clause.Below && t.Prep != clause.Between
	})
	var rest []term
	for i, t := range terms {
		switch {
		case isRelative(t.Phrase) && r.values > 1 && r.listed:
			rest = append(rest, t)
		case r.isPlace(t) && (t.Noun == clause.Column || t.value == "" && (r.isLabel(t.about) || len(rest) > 1 &&
			rest[len(rest)-1].Prep == clause.With && t.Noun == clause.Thing)) && len(rest) > 0 && rest[len(rest)-1].value != "":
			rest[len(rest)-1].about = slices.Concat(t.about, sentence.Tokenize(t.value, nil))
			rest[len(rest)-1].labelled = t.Noun == clause.Column
		case r.isPlace(t), t.head && isSaidOf && t.isBare() && !r.namesValue(t) && !t.Source.Has(words.NewSet("there both they")), t.head &&
			isSaidOf && t.Noun != clause.Thing && t.Noun != clause.Text && !t.Noun.IsControl() && i == 0:
			if !r.enter(t) {
				return false
			}
		case t.isBare() && (t.Prep == clause.Above || t.Prep == clause.Below) && t.Noun != clause.Thing && t.Noun != clause.Row:
			r.Doubt("the run does not check that it is %s “%s”", t.Prep, t.Phrase)
		case t.Source.Text() != "there" && t.Source.Text() != "There":
			rest = append(rest, t)
		}
	}
	for i := 0; i < len(rest); i++ {
		n := r.take(rest[i:], isSaidOf)
		if n == 0 {
			return false
		}
		i += n - 1
	}
	return r.finish(rest)
}

// pairUp gives the second half of "3 for A and 1 for B" the shape of the first.
func pairUp(terms []term) []term {
	terms = slices.Clone(terms)
	for i := 2; i+1 < len(terms); i++ {
		if terms[i].Joined && !terms[i+1].Joined && terms[i].Prep == terms[i+1].Prep && terms[i-1].Prep == terms[i+1].Prep {
			terms[i].Prep = terms[i-2].Prep
		}
	}
	return terms
}

// withRanks gives "is the first row" and "the last" to the value that they are said of, which then stands by itself.
func withRanks(terms []term) (ranked []term) {
	start := 0
	for _, t := range terms {
		if t.isBare() && t.Nth != 0 && t.Prep == clause.Direct && !t.head && !t.Joined && len(t.about) <= 1 && start < len(ranked) &&
			ranked[start].value != "" {
			for i := start; i < len(ranked); i++ {
				ranked[i].Nth, ranked[i].head, ranked[i].Prep = t.Nth, false, clause.Direct
			}
			start = len(ranked)
			continue
		}
		ranked = append(ranked, t)
	}
	return ranked
}

// take checks the first of some terms, and counts those that it has used. That is 0 if there is no reading.
func (r *relation) take(terms []term, isSaidOf bool) int {
	t, next := terms[0], term{}
	if len(terms) > 1 {
		next = terms[1]
	}
	denied := t.Negated || t.Prep == clause.Without || r.denies(clause.Phrase{}) && t.head != isSaidOf
	if r.Verb == clause.Vanish && !r.Negated {
		denied = t.head // what goes is the subject, whatever else is said
	}
	if t.Follows { // it is a record of its own, whatever was said of the one before
		r.record, r.label, t.Prep = nil, "", clause.Direct
	}
	switch {
	case denied && t.head && t.Prep == clause.Beside:
		return used(1, r.uncovered(t.Phrase)) // it only says where the thing was
	case t.counts:
		return used(1, !denied && r.count(t))
	case isRelative(t.Phrase) && len(r.things) > 1:
		n := len(r.things)
		return used(1, !denied && r.add(action.Line{Subject: on(r.things[n-1]), Test: orders[t.Prep], Other: r.things[n-2]}))
	case t.Prep == clause.Between:
		return used(2, next.Joined && !denied && r.order(t.value, action.IsAfter) && r.order(next.value, action.IsBefore))
	case t.Prep == clause.Above || t.Prep == clause.Below:
		if t.Noun == clause.Heading && len(r.things) > 0 && t.value != "" && !denied { // it may end the section in which the thing stands
			r.checks++
			return used(1, r.add(action.Line{Subject: on(r.things[len(r.things)-1]), Other: scene.Named(action.Heading, t.value),
				Test: orders[t.Prep]}))
		}
		return used(1, !denied && r.order(t.value, orders[t.Prep]))
	case t.Prep == clause.From && next.Prep == clause.To && t.value != "" && next.value != "":
		if r.Verb == clause.Become || r.Verb != clause.Show && r.label != "" {
			return used(2, !denied && r.value(next, false))
		}
		return used(2, !denied && r.value(t, false) && r.order(next.value, action.IsBefore))
	case t.isBare():
		return r.takeBare(t, next, denied)
	case next.isBare() && next.Prep == clause.As && (next.Noun == clause.Heading || next.Noun == clause.Title):
		t.Noun = clause.Heading
		return used(2, r.value(t, denied))
	case next.Prep == clause.As && next.Definite && next.value != "" && next.Words[0].IsNaming() && !t.head &&
		!slices.ContainsFunc(next.Source, clause.IsQuoted): // "Ann as the Author"
		t.about, t.labelled = sentence.Tokenize(next.Words.Text(), nil), true
		return used(2, r.value(t, denied))
	// "Ann as author"
	case next.isBare() && (next.Prep == clause.As || next.Prep == clause.For && r.isLabel(next.about)) && len(next.about) > 0 &&
		len(next.about) < 3 && (r.isLabel(next.about) || !t.head && !next.Source[0].Is("a", "an") || next.Definite || next.Owner != nil):
		t.about, t.labelled = next.about, true
		return used(2, r.value(t, denied))
	case next.value != "" && !next.Joined && (next.Prep == clause.For || next.Prep == clause.Beside || next.Prep == clause.Of && t.head) &&
		(r.label != "" || len(t.about) > 0 || t.Noun.IsControl() || !t.head):
		r.record = r.holder(next.value)
		return used(2, r.value(t, denied))
	case t.head && isSaidOf && !next.Joined && t.Prep != clause.With || t.head && isSaidOf && next.head && next.Prep == clause.With ||
		r.isOwner(t, next) || r.sameRow && len(terms) > 1:
		return used(1, r.owner(t, denied))
	}
	return used(1, r.value(t, denied))
}

// used is n if a reading holds, and else 0.
func used(n int, ok bool) int {
	if ok {
		return n
	}
	return 0
}

// isOwner reports whether what follows a value is said of it: "Ann from Leeds".
func (r *relation) isOwner(t, next term) bool {
	belongs := slices.Contains([]clause.Prep{clause.With, clause.By, clause.From, clause.As}, next.Prep) &&
		(!next.isBare() || next.Prep == clause.With)
	inDialog := r.scope != nil && r.scope.Role == action.Dialog
	return belongs && !next.Joined && t.Prep == clause.Direct && len(r.label)+len(t.about) == 0 && !inDialog || belongs && !next.Joined &&
		t.Noun == clause.Row
}

// takeBare reads a term without a value: as the label of the next, as what the step entered, or as the record in focus.
func (r *relation) takeBare(t, next term, denied bool) int {
	said := slices.Concat(t.about, t.Said)
	isApposed := next.Joined && next.value != "" && !next.And
	if t.head && len(r.Picked) > 1 && t.Source.Has(words.NewSet("both they them")) {
		r.listed = true
		checked := !slices.ContainsFunc(r.Picked, func(name string) bool { return !r.value(term{value: name}, denied) })
		return used(1, checked && r.Doubt("“%s” is taken for the records that were ticked", t.Phrase))
	}
	switch {
	case t.head && next.head && next.Prep == clause.Of && r.values == 1: // "the note of Ann is shown" gives no value
		return used(1, r.uncovered(t.Phrase))
	case next.value != "" && (t.head && !next.head && (t.Prep == clause.Direct || t.Prep == clause.With) || r.isLabel(t.about) &&
		(next.Prep == clause.From || next.Prep == clause.For) || next.Prep == clause.Of && !next.Joined && t.Noun != clause.Row ||
		isApposed && t.Owner != nil):
		if r.label = t.about.Text(); r.label == "" || r.isLabel(said) {
			r.label = said.Text()
		}
		return 1
	case t.Only && len(r.things) > 0, isApposed, next.value != "" && !next.Joined && t.Prep != clause.With && !t.Noun.IsControl(),
		len(said) == 0 && !t.Pronoun && t.Nth == 0:
		r.sameRow = !t.Definite && (t.Noun == clause.Row || t.Noun == clause.Item) && !isApposed
		r.listed = r.listed || t.Noun == clause.Row || t.Noun == clause.Item
		return 1
	}
	if t.Source.Has(former) {
		return used(1, r.Missed("“%s” does not say which text to look for", t.Phrase))
	}
	if value, ok := r.recalled(t); ok {
		t.value, t.about, t.Noun = value, nil, clause.Thing
		return used(1, r.value(t, denied))
	}
	if name, ok := r.spokenOf(t.Phrase); ok && t.head {
		t.value, t.about, t.Noun = name, nil, clause.Thing
		return used(1, r.value(t, denied) && r.Doubt("“%s” is taken to be “%s”", t.Phrase, name))
	}
	if t.head && (t.Definite || t.Pronoun) && len(said) <= 1 && !t.Source.Has(words.NewSet("they them")) && r.Focus.Name != "" &&
		!words.IsPlural(said.Text()) &&
		(t.Noun == clause.Thing || t.Noun == clause.Row || t.Noun == clause.Item || t.Noun == clause.Message && r.scope != nil) {
		t.value, t.about, t.Noun = r.Focus.Name, nil, clause.Thing
		r.listed = r.listed || r.WasRecord(t.value) && (!r.Seen() || r.Scene().IsRecord(t.value) || denied)
		return used(1, r.value(t, denied) && r.Doubt("“%s” is taken to be “%s”", t.Phrase, t.value))
	}
	if t.Prep == clause.As && !t.Definite && len(t.about) > 0 && len(t.about) <= 2 && len(r.things) > 0 { // "as paid"
		r.record = r.holder(r.things[len(r.things)-1].Name.Plain())
		t.value, t.about = t.about.String(), nil
		return used(1, r.value(t, denied) && r.Doubt("“%s” is taken for the very text", t.value))
	}
	if t.Prep != clause.Direct && t.Prep != clause.With && t.Prep != clause.Without && (t.Prep != clause.As || t.Definite) && !t.Joined {
		return used(1, r.Doubt("“%s” is left over", t.Phrase))
	}
	return used(1, r.Missed("“%s” does not say which text to look for", t.Phrase))
}

// owner checks a value of which the following ones are said.
func (r *relation) owner(t term, denied bool) bool {
	label := r.label
	if t.Prep != clause.For && t.Prep != clause.Of { // "the total for Ann is 3"
		label = ""
	}
	if r.Verb == clause.Show && r.WasHeading(t.value) && !r.WasRecord(t.value) && r.Word.Has(words.StemSet("list")) && !denied {
		r.scope = &action.Target{Role: action.Region, Name: action.Literal(t.value), In: r.scope}
		return true
	}
	r.record, r.label, r.sameRow = nil, "", false
	r.listed = r.listed || t.Noun == clause.Row
	if t.about = nil; !r.value(t, denied) || denied {
		return false
	}
	r.record, r.label, r.Focus.Name = r.holder(t.value), label, t.value
	if r.State == clause.Done && !r.Word.Has(being) && !r.Tail.Has(words.NewSet("as by with")) {
		r.label = r.Word.Text() // "is assigned to Ann"
	}
	return true
}
