package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// general reads a claim as some things and a place. "The dialog shows X", "X is in
// the dialog" and "they see X in the dialog" all come to the same.
func (c claim) general() bool {
	if c.Verb == clause.Appear && len(c.Tail) > 1 && c.Tail[0].Is("only") && len(c.Subjects) == 1 && !c.Negated { // there, and not here
		c.Tail = c.Tail[1:]
		return c.Tail.Has(words.NewSet("page")) && c.one(c.Subjects[0], place{onePage: true}, true) && c.general()
	}
	var objects, places []clause.Phrase
	c.Subjects = clause.Rejoined(c.Subjects)
	for _, p := range clause.Rejoined(c.Phrases()) {
		if p.Source.Text() == "there" {
			continue
		} else if n := len(places) - 1; p.Prep == clause.Direct && !p.Joined && n >= 0 && places[n].Prep == clause.For &&
			sentence.IsGerund(places[n].Source[0]) {
			continue // the object of "for adding"
		} else if c.Verb == clause.Vanish && p.Prep == clause.Direct && !p.Joined {
			p.Prep = clause.In // "it leaves the inbox"
		}
		// "shows A under To, and no longer B"
		if p.Shares && p.Negated && len(objects) > 0 && (c.Verb == clause.Show || c.Source[0].Is("there")) {
			p.Prep = clause.Direct
		}
		if p.Prep == clause.Direct || p.Prep == clause.With && c.Verb == clause.Show && len(objects) == 0 ||
			p.Joined && p.Prep == clause.Direct {
			objects = append(objects, p)
		} else {
			places = append(places, p)
		}
	}
	subjects := slices.DeleteFunc(slices.Clone(c.Subjects), func(p clause.Phrase) bool {
		return p.Prep != clause.Direct || p.Source.Text() == "there" || p.Source.Text() == "There"
	})
	for _, p := range c.Subjects {
		if p.Side != 0 && p.Bare() && p.Noun == clause.Thing && p.Prep != clause.Direct && c.Orders && len(subjects) == 1 &&
			subjects[0].Noun.IsControl() {
			c.Doubt("“%s” is taken to say only where to look", p)
		} else if p.Prep != clause.Direct {
			places = append(places, p)
		}
	}
	// "a page with the heading A lists B" does not say that B has the heading
	if n := len(c.Subjects); n == 2 && c.Verb == clause.Show && c.Subjects[0].Noun == clause.Page && c.Subjects[1].Prep == clause.With {
		if places = places[:len(places)-1]; !c.Negated && !c.one(direct(c.Subjects[1:])[0], place{}, false) {
			return false
		}
	}
	if slices.ContainsFunc(slices.Concat(subjects, objects), func(p clause.Phrase) bool {
		return p.Or && !c.Negated && !p.Negated
	}) || c.Negated && c.Source.Has(words.NewSet("both")) {
		return c.Missed("no check can say “one or the other”")
	}
	if slices.ContainsFunc(slices.Concat(objects, places), func(p clause.Phrase) bool { return p.Follows }) ||
		c.Source.Has(words.NewSet("none")) &&
			slices.ContainsFunc(places, func(p clause.Phrase) bool { return p.Prep == clause.Of && !p.Pronoun }) {
		return false
	}
	if c.Able && c.Verb != clause.See && c.State != clause.Shown && c.Word.Text() != "clicked" {
		return false
	}
	switch {
	case c.Mood == clause.Mentions:
		if len(objects) == 1 && objects[0].Source.Text() == "back" || len(objects) == 1 && objects[0].Source.Text() == "Back" {
			return len(places) > 0 && c.arrives(places[0], places[1:])
		}
		return !slices.ContainsFunc(objects, func(p clause.Phrase) bool {
			return p.Noun == clause.Thing && (len(p.Words) != 1 || !p.Words[0].IsValue() && (!p.Words[0].Proper || len(places) == 0))
		}) && c.present(objects, places, nil)
	case c.Verb == clause.Land:
		places = slices.Concat(objects, places) // "return to" takes its preposition with it
		return len(places) > 0 && c.arrives(places[0], places[1:])
	case c.Verb == clause.Replace && len(objects) == 1 && len(subjects) == 1:
		objects[0].Negated = true
		return c.present(slices.Concat(subjects, objects), places, nil)
	case c.Verb == clause.Become:
		return c.becomes(subjects, objects, places)
	case c.State == clause.Refused:
		return c.refused(places)
	case c.State == clause.Sorted:
		return c.sorted(subjects)
	case len(subjects) == 0 && len(objects) == 1 && objects[0].Source.Text() == "back" && len(places) > 0:
		return c.arrives(places[0], places[1:])
	case c.Verb == clause.See, len(subjects) == 0 && len(objects) > 0:
		if c.Verb != clause.See && c.Tab() == c.Search {
			c.State = clause.Listed
		}
		return c.told(objects, places)
	case len(subjects) == 0:
		return c.Verb == clause.Be && len(places) > 0 && places[0].Prep == clause.On && c.arrives(places[0], places[1:])
	case c.Verb == clause.Show, c.State == clause.Filled, c.State == clause.Titled:
		return len(subjects) == 1 && c.holds(subjects[0], objects, places)
	case c.Verb == clause.Be && c.State == clause.Stateless && len(objects) > 0 && !objects[0].Joined:
		return len(subjects) == 1 && c.is(subjects[0], objects, places)
	case c.Verb == clause.Be || c.Verb == clause.Appear || c.Verb == clause.Vanish:
		return c.inState(slices.Concat(subjects, objects), places)
	}
	return false
}

// inState reads what is said of the subjects themselves: that they are there, or in some state.
func (c claim) inState(things, places []clause.Phrase) bool {
	if c.Word.Has(words.NewSet("available")) && len(things) == 1 && c.wasDisabled(things[0].Words.Text()) {
		c.State = clause.Enabled
	} else if c.Word.Has(words.NewSet("available")) && c.Negated && !c.Seen() && clause.FirstOf(things).Noun == clause.Button {
		c.Doubt("it is taken to be missing, and not only disabled")
	}
	if c.State == clause.Stateless && c.Still && counts(clause.FirstOf(things)) { // "one row remains"
		c.State = clause.Listed
	}
	switch c.State {
	case clause.Stateless, clause.Shown, clause.Listed, clause.Hidden:
		if c.Verb == clause.Be && c.State == clause.Stateless && len(places) == 0 {
			return false
		}
		return c.present(things, places, nil)
	case clause.Done:
		if c.Word[0].Text == "clicked" && c.Able {
			c.State, c.Able = clause.Enabled, false
			break
		}
		// by a search
		answered := c.Word.Has(words.StemSet("return retrieve")) && (c.Search != nil || c.Dirty && (c.Seen() || c.Orders) ||
			clause.FirstOf(things).Noun == clause.Row || clause.FirstOf(things).Noun == clause.List)
		if !answered && !c.Word.Has(words.StemSet("add create move")) || len(places) == 0 && c.Word[0].Stem == words.Stem("move") {
			return c.uncovered(c.Word)
		}
		c.State = clause.Listed
		return c.Doubt("“%s” is checked as being listed", c.Word) && c.present(things, places, nil)
	case clause.Selected:
		if len(places) > 0 && c.Try(func() bool { return len(things) == 1 && c.holds(places[0], things, places[1:]) }) {
			return true
		}
	}
	for _, p := range c.shareNoun(things) {
		if !c.stateOf(p, places) {
			return false
		}
	}
	return true
}

func (c claim) wasDisabled(name string) bool {
	return slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool {
		return slices.ContainsFunc(s.Controls, func(o outline.Control) bool { return o.Disabled && o.Name == name })
	})
}

// told reads what somebody sees, or is told. What they are told need not stand in quotes if the page says just that.
func (c claim) told(objects, places []clause.Phrase) bool {
	if c.Word.Has(words.StemSet("ask prompt")) && !slices.ContainsFunc(c.Tail, clause.IsQuoted) &&
		c.Tail.Has(words.StemSet("sure confirm confirmation")) {
		if c.Blind() && c.Orders && c.MoreToDo && !c.Negated {
			return c.Doubt(plan.Restates) // a dialog or a page may ask, and the next step answers either
		}
		asks := &action.Target{Role: action.Dialog}
		if c.asksByPage() {
			asks = scene.Named(action.Words, "sure")
		}
		return c.shown(asks, c.Negated) && c.Doubt("any question is taken for the one that is meant")
	}
	if c.Word.Has(words.StemSet("tell inform warn")) && !slices.ContainsFunc(c.Tail, clause.IsQuoted) {
		return c.reported()
	}
	if len(objects) > 0 && objects[0].Noun == clause.Page && len(objects) == 1 {
		return c.arrives(objects[0], places)
	}
	return len(objects) > 0 && c.present(objects, places, nil)
}

// carriers are things that are no more than their text.
var carriers = []clause.Noun{clause.Message, clause.Error, clause.Text, clause.Heading, clause.Title, clause.Button, clause.Link}

// holds reads "the holder shows these".
func (c claim) holds(holder clause.Phrase, things, places []clause.Phrase) bool {
	holder = c.byHue(holder)
	if c.Word.Has(words.StemSet("tell")) || c.Word.Has(words.StemSet("ask")) && !slices.ContainsFunc(c.Tail, clause.IsQuoted) {
		return c.told(things, places)
	}
	if len(things) == 0 {
		return false
	}
	if holder.Noun == clause.Row && holder.Bare() && holder.Nth == 0 && len(things) == 1 && c.Word.Has(words.StemSet("read")) &&
		c.Source.Has(changing) {
		c.State = clause.Listed // "the row now reads X" gives the record its new name
		return c.present(things, places, nil) && c.Doubt("“%s” is taken for the record's new name", things[0])
	}
	if holder.Noun == clause.Form && len(places) == 0 && c.Try(func() bool { return c.inTheirFields(things) }) {
		return true
	}
	if holder.Noun == clause.Text && holder.Said.Has(badges) && !holder.Bare() {
		return false // its words say which badge, and that is where to look
	}
	isValueOf := holder.Noun == clause.Text && len(places) > 0 && places[0].Prep == clause.Of
	switch {
	case isValueOf:
		field := places[0]
		if field.Noun == clause.Thing {
			field.Noun = clause.Field
		}
		return c.present(things, append([]clause.Phrase{field}, places[1:]...), nil)
	case c.State == clause.Titled && (holder.Noun == clause.Page || holder.Noun == clause.Window):
		if holder = (clause.Phrase{Noun: clause.Title}); c.Word[0].Is("headed") {
			holder.Noun = clause.Heading
		}
		fallthrough
	case slices.Contains(carriers, holder.Noun) && (holder.Bare() || holder.Noun != clause.Button && holder.Noun != clause.Link):
		for i := range things {
			if things[i].Noun == clause.Thing || things[i].Noun == clause.Text {
				things[i].Noun, things[i].Said = holder.Noun, holder.Said
			}
		}
		if of := clause.FirstOf(places); holder.Noun == clause.Heading && of.Prep == clause.Of && of.Said.Text() == "box" &&
			!slices.ContainsFunc(of.Words, sentence.Token.IsNaming) {
			places = places[1:]
			c.Doubt("“%s” is taken to say only where to look", of)
		}
		return c.describes(holder.Words) && c.present(things, places, nil)
	case holder.Noun == clause.Field && c.Word.Has(words.StemSet("give return find")): // a filter gives its results
		return c.present(things, places, nil)
	case holder.Has(scene.Searching) && c.Search != nil && holder.Noun == clause.Thing:
		if c.Tab() != c.Search && !c.Lead(func() bool { return c.Revisit(c.Search) }) {
			return false
		}
		holder = clause.Phrase{Noun: clause.List}
	}
	if holder.Noun == clause.List && c.Word.Has(words.StemSet("say state read")) && things[0].Noun == clause.Thing &&
		clause.IsQuoted(things[0].Source[0]) {
		things[0].Noun = clause.Text // what a list says is none of its records
	}
	holder.Prep = clause.Direct
	if name, _ := holder.Name(); holder.Pronoun && holder.Bare() && len(name) == 0 && c.Tab() == c.Search {
		holder = clause.Phrase{Noun: clause.List}
	}
	return c.present(things, places, &holder)
}

var inSight = words.NewSet("current next new landing resulting opened first last second")

// is reads "X is Y": a thing's place in a list, or the value under a label.
func (c claim) is(subject clause.Phrase, objects, places []clause.Phrase) bool {
	o := objects[0]
	if len(objects) == 1 && len(places) == 0 && len(o.Words) > 1 && o.Words[0].Is("selected", "chosen") { // "Gold is the selected plan"
		o.Words, o.Noun, o.Prep, c.State = o.Words[1:], clause.Dropdown, clause.In, clause.Selected
		return c.present([]clause.Phrase{subject}, []clause.Phrase{o}, nil)
	}
	if len(c.Tail) == 1 && strings.EqualFold(subject.Source.Text(), "the count") && !c.Negated && !c.isLabel(subject.Words) {
		if n, isCount := c.Tail[0].Count(); isCount && walk.SceneOf(c.LastSeen()).HasList() {
			return c.rows(place{}, action.Is, n) && c.Doubt("“%s” is checked by the list's rows", subject)
		}
	}
	if subject.Only && subject.Definite && isPlural(subject) && !slices.ContainsFunc(subject.Words, sentence.Token.IsNaming) &&
		len(subject.Words.Without(found).Without(words.NewSet("left listed shown"))) <= 1 && !c.Negated { // "the only orders are A and B"
		objects, c.State = slices.Clone(objects), clause.Listed
		objects[0].Only = true
		return c.present(objects, places, nil)
	}
	if subject.Nth != 0 && subject.Noun == clause.Thing && len(subject.Words) == 1 && !subject.Words[0].IsNaming() &&
		!c.isLabel(subject.Words) {
		subject.Words, subject.Noun = nil, clause.Row // "the last order"
	}
	if subject.Nth != 0 && subject.Bare() {
		subject, o = o, subject
	} else if subject.Noun == clause.Page && len(subject.Words.Without(inSight)) > 0 && c.Orders && o.Noun == clause.Thing &&
		!slices.ContainsFunc(subject.Words, sentence.Token.IsNaming) && len(places) == 0 && o.Nth == 0 { // "the parent page is A"
		label := &action.Target{Role: action.Detail, Name: action.Literal(slices.Concat(subject.Words, subject.Said).Text())}
		name, ok := c.literal(o)
		return ok && len(objects) == 1 && c.shown(&action.Target{Role: action.Words, Name: action.Literal(name), In: label}, c.Negated) &&
			c.Doubt("“%s” is taken for a label", subject)
	} else if o.Nth == 0 && !o.Only {
		return c.holds(subject, objects, places)
	}
	if n := len(o.Words) - 1; n > 0 && o.Words[n].Is("listed", "shown", "displayed", "found", "left") {
		o.Words = o.Words[:n]
	}
	if name, _ := o.Name(); len(name) > 0 || len(objects) > 1 || len(o.Words) > 1 || o.Words.Has(looks) {
		return c.uncovered(o)
	}
	subject.Nth, subject.Only, subject.Guessed = o.Nth, o.Only, o.Guessed
	c.State = clause.Listed
	return c.present([]clause.Phrase{subject}, places, nil)
}

// becomes reads "the total changes to 136", and `"Unpaid" changes to "Paid"`.
func (c claim) becomes(subjects, objects, places []clause.Phrase) bool {
	if len(subjects) != 1 {
		return false
	}
	subject := subjects[0]
	var old []clause.Phrase
	if c.Word[len(c.Word)-1].Is("from") && len(places) > 0 && places[0].Prep == clause.To {
		old, objects, places = objects, places[:1], places[1:]
		objects[0].Prep = clause.Direct
	}
	if len(objects) != 1 {
		return false
	}
	_, quoted := subject.Quoted()
	_, isLabel := c.Scene().Detail(subject.Words)
	if quoted && !isLabel && (subject.Noun == clause.Thing || slices.Contains(carriers, subject.Noun)) {
		old, objects[0].Noun = subjects, subject.Noun
	} else if subject.Noun != clause.Text || !subject.Bare() {
		return c.holds(subject, objects, places)
	}
	for i := range old {
		old[i].Negated = true
	}
	return c.present(slices.Concat(objects, old), places, nil)
}

// refused reads "the form is refused with …".
func (c claim) refused(places []clause.Phrase) bool {
	if c.Negated || len(c.Subjects) > 1 || len(c.Subjects) == 1 && slices.ContainsFunc(c.Subjects[0].Words, sentence.Token.IsNaming) {
		return false
	}
	if len(places) == 0 {
		return c.shown(&action.Target{Role: action.Error}, false) && c.Doubt("any error is taken for the refusal")
	}
	thing := places[0]
	thing.Prep = clause.Direct
	c.State = clause.Shown
	return places[0].Prep == clause.With && c.present([]clause.Phrase{thing}, places[1:], nil)
}
