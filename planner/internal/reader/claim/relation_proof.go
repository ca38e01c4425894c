package claim

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// value checks one value, under its label if it has one.
func (r *relation) value(t term, denied bool) bool {
	if said := sentence.Tokenize(t.value, nil); len(said) == 1 && (sentence.IsPreposition(said[0]) || said[0].Is("the")) &&
		!slices.ContainsFunc(t.Source, clause.IsQuoted) {
		return r.uncovered(t.Phrase) // a capital alone makes no name of "In"
	}
	in, label := r.within(), r.label
	if in != nil && in.Role == action.Place && in.Name.Plain() == t.value { // "it" was the page, and not the record
		in = in.In
	}
	if said := slices.Concat(t.about, t.Said); r.isLabel(said) && len(t.Said) > 0 {
		label = said.Text()
	} else if t.labelled || r.isLabel(t.about) || len(t.about) > 0 && (t.Prep == clause.With || r.record != nil && t.Noun == clause.Thing &&
		t.Prep == clause.Direct) && !t.about.Has(words.NewSet("only")) && !isVerb(t.about, t.Source) {
		label = t.about.Text()
	} else if len(t.about) > 0 {
		r.Doubt("“%s” is taken to say only what kind of thing it is", t.about)
	}
	target := &action.Target{Role: action.Words, Name: action.Literal(t.value), In: in}
	switch of := clause.FirstOf(r.Subjects).Noun; {
	// the label is the message's word, and no column
	case (of == clause.Message || of == clause.Error) && label != "" && r.record == nil && !t.head:
		target = scene.Named(action.Message, t.value)
	case t.Nth != 0:
		if target.In = (&action.Target{Role: action.Row, Nth: t.Nth}); r.scope != nil && r.scope.Role == action.Region {
			target.In.In = r.scope
		}
		if r.isLabel(t.about) {
			return r.labelledValue(label, target, denied)
		}
	case label != "" && (t.Noun == clause.Thing || t.Noun == clause.Text || label != r.label):
		return r.labelledValue(label, target, denied)
	case t.Noun.IsControl() && t.Noun != clause.Item:
		target.Role = action.Control
	case t.Noun.IsField():
		target.Role = action.Field
	case t.Noun == clause.Heading, t.Noun == clause.Column:
		target.Role = action.Role(t.Noun)
	case (r.listed || t.Noun == clause.Row) && r.record == nil:
		target.Role = action.Row
	}
	if r.record != nil && !denied && target.Role == action.Words && r.isOfAnother(r.record, t.about, t.value) && r.equates() {
		return r.uncovered(t.Phrase)
	}
	if r.checks++; r.record == nil && !denied {
		r.things = append(r.things, target)
		if t.Nth != 0 {
			r.things[len(r.things)-1] = target.In
		}
	}
	r.Fleeting = r.Fleeting || t.Noun == clause.Message || t.Noun == clause.Error
	if denied && (r.Verb == clause.Vanish || r.Word.Text() == "gone") && !r.wasThere(t.value) {
		return r.Missed("“%s” was not seen before, so its going cannot be told from its never coming", t.value)
	}
	return r.shown(target, denied)
}

// isVerb tells the "costs" of "it costs 3" from a label.
func isVerb(about, phrase sentence.Tokens) bool {
	return len(about) == 1 && strings.HasSuffix(about[0].Text, "s") && phrase[0] != about[0] && !phrase[0].In(sentence.Articles)
}

var inField = words.StemSet("field prefilled filled selected box input dropdown")

func (r *relation) labelledValue(label string, target *action.Target, denied bool) bool {
	r.checks++
	if spelled, known := r.labelFor(sentence.Tokenize(label, nil)); known {
		label = spelled
	} else {
		r.Doubt("where the page has nothing called “%s”, a value without a label will do", label)
	}
	_, filled := r.Recall(label)
	if filled = filled && r.Still && r.Word.Has(words.StemSet("contain hold")); (filled || r.Source.Has(inField)) && r.record == nil {
		field := &action.Target{Role: action.Field, Name: action.Literal(label), In: r.scope}
		for _, tab := range r.Tab().Since(nil) {
			if do := tab.Last().Do; do.Verb == action.Fill && do.Target.Name == field.Name && r.scope == nil {
				field = do.Target
			}
		}
		if r.Source.Has(flagging) {
			return r.shown(&action.Target{Role: action.Words, Name: target.Name, In: field}, denied)
		}
		return r.check(action.Subject{Kind: action.ValueOf, Target: field}, r.valueTest(), action.Operand{Text: target.Name}, denied)
	}
	if target.In == nil && len(r.things) == 1 && r.things[0].Role == action.Row {
		target.In = r.things[0] // any other record's value would prove nothing
	} else if its := clause.FirstOf(r.Subjects).Owner; target.In == nil && (r.goesOn || its != nil && its.Pronoun || r.isColumn(label)) &&
		r.Subject != nil && r.Subject.Role == action.Row {
		target.In = r.Subject
	}
	if f := r.Focus; target.In == nil && f.List == r.Tab() && f.Nth != 0 { // the record that the step has looked at
		target.In = &action.Target{Role: action.Row, Nth: f.Nth}
	} else if target.In == nil && f.List == r.Tab() && r.Scene().IsRecord(f.Name) && r.Seen() {
		target.In = scene.Named(action.Row, f.Name)
	}
	if in := target.In; in != nil && in.Role == action.Row && r.isColumn(label) && r.equates() {
		cell := &action.Target{Role: action.Cell, Name: action.Literal(label), In: in}
		return r.check(on(cell), action.Is, action.Operand{Text: target.Name}, denied)
	}
	target.In = &action.Target{Role: action.Detail, Name: action.Literal(label), In: target.In}
	return r.shown(target, denied)
}

func (r *relation) text(value string, in *action.Target, denied bool) bool {
	r.checks++
	return r.shown(&action.Target{Role: action.Words, Name: action.Literal(value), In: in}, denied)
}

// order checks where the last thing stands, against another of its kind.
func (r *relation) order(other string, test action.Test) bool {
	if other == "" || len(r.things) == 0 {
		return r.uncovered(r.Source)
	}
	r.checks++
	last := *r.things[len(r.things)-1]
	beside := action.Target{Role: action.Words, Name: action.Literal(other), In: last.In}
	if last.Role == action.Row {
		beside.Role = action.Row
	}
	return r.add(action.Line{Subject: on(&last), Test: test, Other: &beside})
}

// count checks a number of records, or the page's own words for it if the claim is about those.
func (r *relation) count(t term) bool {
	said := t.Source.Without(sentence.Articles).String()
	if r.record != nil && len(t.about) > 0 && r.isColumn(t.about[0].Text) { // "with 4 open orders"
		return r.value(term{value: strconv.Itoa(t.tally), about: t.about[:1], labelled: true}, false)
	}
	if r.Word.Has(quoting) || r.record != nil || r.Seen() && r.Scene().Shows(said) && !r.Scene().HasList() {
		r.listed = false
		return t.Source[0].Kind == sentence.Number && r.text(said, r.within(), false)
	}
	// then they count something else
	again := slices.ContainsFunc(r.Lines, func(l line) bool { return l.Do.Subject.Kind == action.CountOf })
	if again || r.Seen() && !r.Scene().HasList() || len(t.about) > 1 {
		return r.uncovered(t.Phrase)
	}
	if r.scope != nil && (r.scope.Role == action.Place || r.scope.Role == action.Detail) {
		r.scope = r.scope.In
	}
	r.checks++
	return r.rows(place{scope: r.scope}, action.Is, t.tally) && r.Doubt("“%s” is checked by the list's rows", said)
}

// finish checks what is said of all the things together: their order, and that there are no others.
func (r *relation) finish(terms []term) bool {
	if r.ordered || slices.ContainsFunc(terms, func(t term) bool { return t.Follows }) {
		if len(r.things) < 2 {
			return r.uncovered(r.Source)
		}
		for i, thing := range r.things[1:] {
			if before := r.things[i]; before.Role == action.Row && before.Nth > 0 && thing.Nth == 0 && thing.Name != "" && !r.ordered {
				r.things[i+1] = &action.Target{Role: action.Row, Nth: before.Nth + 1, In: before.In} // nothing may stand between
				r.shown(&action.Target{Role: action.Words, Name: thing.Name, In: r.things[i+1]}, false)
			} else {
				r.add(action.Line{Subject: on(before), Test: action.IsBefore, Other: thing})
			}
		}
	}
	if r.whole || slices.ContainsFunc(terms, func(t term) bool { return t.Only && !t.counts }) {
		terms = slices.DeleteFunc(slices.Clone(terms), term.isBare)
		ofOneRecord := slices.ContainsFunc(terms, func(t term) bool {
			return t.Only && !slices.ContainsFunc(r.things, func(thing *action.Target) bool { return thing.Name.Plain() == t.value })
		}) && r.record != nil
		if len(r.things) == 0 || ofOneRecord || slices.ContainsFunc(r.things, func(t *action.Target) bool {
			return t.Role != action.Row
		}) ||
			slices.ContainsFunc(terms, func(t term) bool { return words.IsPlural(t.about.Text()) }) {
			return r.uncovered(r.Source)
		}
		r.rows(place{scope: r.scope}, action.Is, len(r.things))
	}
	return r.checks > 0 && !slices.ContainsFunc(terms, func(t term) bool { return t.Or && !t.Negated && !r.denies(clause.Phrase{}) })
}
