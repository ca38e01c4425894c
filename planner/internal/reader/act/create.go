package act

import (
	"slices"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var another = words.NewSet("new another second further one")

// create makes a record through its form: "adds a user named X with the password Y". What it is made "in" is a
// value of that form or, failing that, the place where the form is.
func create(w *walk.Walk, c clause.Clause) bool {
	if via := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("via", "through") }); via > 0 && w.Orders {
		way := clause.Clause{Verb: clause.Go, Word: c.Word, Tail: c.Tail[via+1:]}
		if c.Tail = c.Tail[:via]; !Settle(w) || !Read(w, way) {
			return false
		}
	}
	phrases := c.Phrases()
	if len(phrases) == 0 || phrases[0].Prep != clause.Direct || !w.Stage.Sees() ||
		phrases[0].Definite && (!w.Orders || c.Word[0].Stem != words.Stem("create")) || !Settle(w) {
		return false
	}
	isPlace := func(p clause.Phrase) bool { return p.Prep == clause.In || p.Prep == clause.To || p.Noun == clause.Page }
	attributes := withValuesJoined(phrases[1:])
	at := slices.IndexFunc(attributes, isPlace)
	if at >= 0 && attributes[at].Prep == clause.In && w.Try(func() bool { return makeWith(w, c, phrases[0], attributes) }) {
		return true
	}
	if at >= 0 && !w.Lead(func() bool { return Visit(w, attributes[at:at+1]) }) {
		return false
	}
	return makeWith(w, c, phrases[0], slices.DeleteFunc(attributes, isPlace))
}

// withValuesJoined puts together "a stock of 100" and "Family set to Mint".
func withValuesJoined(phrases []clause.Phrase) (all []clause.Phrase) {
	for _, p := range phrases {
		n := len(all) - 1
		if n < 0 || all[n].Prep != clause.With || p.Joined || p.Prep != clause.Of &&
			(p.Prep != clause.To || !all[n].Source.Has(words.NewSet("set"))) {
			if p.Shares && n >= 0 {
				p.Prep = all[n].Prep
			}
			all = append(all, p)
			continue
		}
		all[n].Source = slices.Concat(all[n].Source.Without(words.NewSet("a an set")), sentence.Tokenize(" to", nil), p.Source)
		all[n].Words = p.Source
	}
	return all
}

func makeWith(w *walk.Walk, c clause.Clause, what clause.Phrase, attributes []clause.Phrase) bool {
	name, around := what.Name()
	kind := slices.Concat(around, what.Said).Without(another)
	before := w.Focus
	if len(kind) == 0 && len(around) > 0 { // "another one"
		kind = sentence.Tokenize(before.Kind, nil)
	}
	if len(kind) == 0 {
		return false
	}
	list, ok := toNewForm(w, c.Word, kind)
	if !ok {
		return false
	}
	w.Focus = walk.Record{Kind: kind[len(kind)-1].Text, List: list, New: true}
	w.Doubt("the way to the form is the planner's reading")
	if hit, found := nameField(w, ""); len(name) > 0 {
		if w.Focus.Name = clause.Spelled(name); !found || !put(w, c, hit, name, nil) {
			return w.Missed("no field on %s takes a name", w.Whereabouts())
		}
	} else if found {
		w.Field = &hit.Control
	}
	for _, p := range attributes {
		if !give(w, c, p, before.Name) {
			return w.Missed("no field on %s takes “%s”", w.Whereabouts(), p)
		}
	}
	w.Dirty = true
	return w.Orders && len(name)+len(attributes) == 0 || leavePending(w, c.Word[0].Text)
}

// give enters one thing that a new record is said to have. Former is the name of the record before it.
func give(w *walk.Walk, c clause.Clause, p clause.Phrase, former string) bool {
	value, label := p.Name()
	switch {
	case p.Pronoun && p.Has(Naming) && former != "":
		hit, found := nameField(w, "")
		w.Focus.Name = former
		return found && put(w, c, hit, route.Phrase(former, clause.Thing).Words, nil)
	case p.Prep == clause.In: // "in the Mint family"
		found := entries(w, clause.Clause{Verb: clause.Set, Tail: slices.Concat(label, sentence.Tokenize(" to", nil), value)})
		return len(found) > 0 && found[0].hit.Option != "" && found[0].hit.Score >= scene.Whole && put(w, c, found[0].hit, value, nil)
	case p.Prep != clause.With:
		return w.Missed("“%s” is not understood", p)
	case len(value) == 0 && len(p.Source) > 1 && !isLabel(w, p.Source[:len(p.Source)-1]):
		return enterInSight(w,
			clause.Clause{Verb: clause.Fill, Tail: slices.Concat(p.Source, sentence.Tokenize(" in", nil), p.Source[len(p.Source)-1:])})
	case !enterInSight(w, clause.Clause{Verb: clause.Set, Tail: p.Source}):
		return false
	case sentence.Tokenize(w.Field.Name, nil).Has(Naming):
		w.Focus.Name = w.Values[len(w.Values)-1].Text.Plain()
	}
	return true
}

// toNewForm goes to the form that makes a record of a kind, and gives the list that will hold it, if that is known.
func toNewForm(w *walk.Walk, verb, kind sentence.Tokens) (list *tab, ok bool) {
	noun := kind[len(kind)-1:]
	if whole := sentence.Tokenize(w.Focus.Kind, nil); words.Covers(words.Stems(w.Focus.Kind), words.Stems(kind.Text())) {
		noun = whole
	} else if _, known := w.Scene().Maker(verb, kind); known {
		noun = kind
	} else if !unread(w, verbPhrase(kind[:len(kind)-1])) {
		return nil, false
	}
	start := func() bool {
		s := w.Scene()
		if s.Editable() && (s.IsAbout(noun) && !s.HasList() || slices.ContainsFunc(s.Headings, func(heading string) bool {
			says := sentence.Tokenize(heading, nil)
			return says.Has(scene.Creating) && words.Same(says.Without(scene.Creating).Text(), noun.Text())
		})) {
			return true
		}
		hit, ok := s.Maker(verb, noun)
		if !ok {
			return false
		}
		if hit.Hidden && route.Leads(hit.Control) {
			return w.GoTo(route.Follow(w.Tab(), hit.Control))
		}
		return press(w, hit) && w.Scene().HasFields()
	}
	if s := w.Scene(); s.HasList() && s.IsAbout(noun) {
		list = w.Tab()
	} else {
		list, _ = route.List(w, noun.Text())
	}
	ok = w.Lead(func() bool {
		return w.Any(start, func() bool { return list != nil && w.Revisit(list) && start() })
	})
	return list, ok || w.Missed("no control that planning could reach makes a new %s", noun)
}

// saveNew reads "save a new order named X", and "is writing a new issue", which leaves its form open.
func saveNew(w *walk.Walk, c clause.Clause) bool {
	p := clause.FirstOf(c.Phrases())
	if c.Verb == clause.Submit {
		return len(p.Source) > 0 && p.Source[0].Is("a", "an") && slices.ContainsFunc(c.Tail, token.IsNaming) && create(w, c) && Settle(w)
	}
	ok := p.Words.Has(another) && create(w, c)
	w.Pending = nil
	return ok
}
