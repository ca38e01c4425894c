package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// onForm does f on the form that edits a record: where the step is, behind the Edit of its row, on its page, or behind the Edit there.
func onForm(w *walk.Walk, r walk.Record, f func() bool) bool {
	edit := func(scopes ...clause.Phrase) bool {
		hit, ok := find(w, scene.Want{Object: route.Phrase("Edit", clause.Thing), Scopes: scopes, Row: r.Name}, false)
		if len(hit.Rivals) > 0 && len(scopes) == 0 {
			ok = true // a long page repeats its buttons
		}
		return ok && press(w, hit)
	}
	lead := func(way func() bool) func() bool { return func() bool { return w.Lead(way) && f() } }
	ways := []func() bool{
		lead(func() bool { return open(w, r) }),
		lead(func() bool { return open(w, r) && edit() }),
	}
	if r.Own == nil && !r.New && r.Ref == "" {
		ways = slices.Insert(ways, 0, lead(func() bool {
			found, ok := Locate(w, r)
			return ok && found.Row && edit(route.Phrase(r.Name, clause.Row))
		}))
	}
	if w.Dirty && (r.Name == "" || r.Name == w.Focus.Name || isFormOf(w, r.Name)) {
		ways = slices.Insert(ways, 0, f)
	}
	return w.Stage.Sees() && w.Any(ways...) && w.Doubt("the way to the form is the planner's reading") && leavePending(w, "save")
}

// isFormOf reports whether the page in sight names a record, in its title or in one of its fields.
func isFormOf(w *walk.Walk, name string) bool {
	s := w.Scene()
	return s.IsAbout(sentence.Tokenize(name, nil)) || slices.ContainsFunc(s.Controls, func(c control) bool {
		return c.Input != nil && c.Input.Value == name
	})
}

// openEditor reads "edit the order 7" and "open it for editing", which give no value.
func openEditor(w *walk.Walk, c clause.Clause) bool {
	phrases := slices.DeleteFunc(c.Phrases(), isEditIcon)
	purpose := slices.IndexFunc(phrases, func(p clause.Phrase) bool { return p.Prep == clause.For && p.Words.Has(words.NewSet("editing")) })
	if purpose > 0 {
		phrases = slices.Delete(phrases, purpose, purpose+1)
	} else if len(phrases) == len(c.Phrases()) && (c.Word[0].Stem != "edit" || c.Tail.Has(words.NewSet("to with from"))) ||
		c.Tail.Has(words.NewSet("to")) {
		return false
	}
	r, named := RecordOf(w, phrases)
	if named && w.Orders && w.Stage.Sees() && (w.Blind() || !w.Seen() && Made(w, r.Name)) {
		return unreadButHolders(w, phrases) && toItsList(w, r) &&
			clickOn(w, []clause.Phrase{route.Phrase("Edit", clause.Thing), route.Phrase(r.Name, clause.Row)})
	}
	inSight := func() bool {
		hit, ok := find(w,
			scene.Want{Object: route.Phrase("Edit", clause.Thing), Scopes: []clause.Phrase{route.Phrase(r.Name, clause.Row)}}, false)
		return ok && press(w, hit)
	}
	ok := named && w.Orders && w.Seen() && w.Any(inSight, func() bool { return onForm(w, r, func() bool { return w.Scene().Editable() }) })
	w.Pending, w.Dirty = nil, true
	return ok
}

// isEditIcon recognises "with the pencil icon".
func isEditIcon(p clause.Phrase) bool {
	return p.Prep == clause.With && p.Words.Has(scene.Editing) && !slices.ContainsFunc(p.Words, token.IsNaming)
}

// toItsList goes to the list that holds a record, from a page that cannot be seen. With none known, the step stays where it is.
func toItsList(w *walk.Walk, r walk.Record) bool {
	if !w.Blind() {
		return true
	}
	goTo := func(list *tab) bool { return w.Revisit(list) && w.Doubt("it is sought at %s", list.Page().Path) }
	if r.List != nil {
		return goTo(r.List.As(w.Account))
	}
	list, known := w.ListOfForm()
	return !known || goTo(list)
}

// editRecord reads "changes its city to Ripon", "puts her in the Auditors group" and "is editing the order".
func editRecord(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) == 0 || w.Orders && len(phrases) > 1 {
		return false
	}
	p, r := phrases[0], w.Focus
	if len(phrases) == 1 || phrases[1].Prep != clause.To && phrases[1].Prep != clause.In && phrases[1].Prep != clause.Of {
		r, ok := RecordOf(w, phrases)
		ok = ok && c.Word[0].Stem == "edit" && unreadButHolders(w, phrases) && onForm(w, r, func() bool { return w.Scene().Editable() })
		w.Pending, w.Dirty = nil, true
		return ok
	}
	switch {
	case p.Owner != nil && !p.Owner.Pronoun:
		r, _ = RecordOf(w, []clause.Phrase{*p.Owner})
		c.Tail = c.Tail[len(p.Owner.Source)+1:]
	case phrases[1].Prep == clause.Of && len(phrases) > 2:
		r, _ = RecordOf(w, phrases[1:])
		c.Tail = slices.Concat(p.Source, c.Tail[len(p.Source)+len(phrases[1].Source)+1:])
	case Means(r, p) && phrases[1].Prep == clause.In:
		name, around := phrases[1].Name()
		c.Tail = slices.Concat(around, name)
	}
	c.Verb = clause.Set
	return (r.Name != "" || r.Ref != "") && onForm(w, r, func() bool { return enterInSight(w, c) })
}

func enterInSight(w *walk.Walk, c clause.Clause) bool {
	found := entries(w, c)
	return len(found) > 0 && put(w, c, found[0].hit, found[0].value, nil)
}

// byField reads a verb as the field that it sets: "assigns it to Diego", `tags it "urgent"`.
func byField(w *walk.Walk, c clause.Clause) bool {
	from := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("to", "as", "with") }) + 1
	object := max(from-1, 1)
	if len(c.Tail) < 2 || from == len(c.Tail) {
		return false
	}
	if slices.ContainsFunc(clause.Phrases(c.Tail), func(p clause.Phrase) bool { return p.Nth != 0 && p.Noun != clause.Row }) {
		return false // it speaks of one of several, which the verb's field is not
	}
	r, _ := RecordOf(w, clause.Phrases(c.Tail[:object]))
	if from == 0 && len(c.Tail) > 2 {
		from = slices.IndexFunc(c.Tail, clause.IsQuoted)
	}
	set := clause.Clause{Verb: clause.Set, Tail: slices.Concat(c.Word, sentence.Tokenize(" to", nil), c.Tail[max(from, 1):])}
	if w.Try(func() bool { return (r.Own == nil || r.Own == w.Tab()) && enterInSight(w, set) }) {
		return w.Dirty && w.Pending != nil || w.Orders || leavePending(w, c.Word[0].Text)
	}
	return (r.Name != "" || r.Ref != "") && onForm(w, r, func() bool { return enterInSight(w, set) })
}

// Naming are the words for a record's name.
var Naming = words.StemSet("name title subject username label summary")

// nameField is the field that holds a record's name: one that is called so, or else the form's first.
func nameField(w *walk.Walk, was string) (scene.Hit, bool) {
	s := w.Scene()
	var best outline.Control
	top := 0
	for _, c := range s.Controls {
		if c.Role != action.Field || !c.Usable() || c.Area != outline.InMain && c.Area != outline.InDialog || c.Input.Type != "text" {
			continue
		}
		score := 1
		if says := sentence.Tokenize(c.Name, nil); says.Has(Naming) {
			if score += 2; says.Has(words.StemSet("name title")) {
				score++
			}
		} else if says.Has(scene.Searching) || c.Input.Value != was {
			continue
		}
		if was != "" && c.Input.Value == was {
			score += 4
		}
		if score > top {
			best, top = c, score
		}
	}
	return scene.Hit{Control: best, Aim: best.Target}, top > 0
}

// rename reads `renames it to "X"`, and `titles it "X"`.
func rename(w *walk.Walk, c clause.Clause) bool {
	if phrases := c.Phrases(); len(phrases) > 2 && isEditIcon(phrases[len(phrases)-1]) {
		c.Tail = upTo(c.Tail, phrases[len(phrases)-2])
	}
	if with := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is(",") }); with > 0 && with+2 < len(c.Tail) &&
		c.Tail[with+1].Is("with") {
		more := clause.Clause{Verb: clause.Fill, Tail: c.Tail[with+2:]}
		c.Tail = c.Tail[:with]
		return rename(w, c) && enter(w, more)
	}
	at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("to", "as") })
	if at < 0 && w.Orders && len(c.Tail) > 0 && c.Tail[0].IsNaming() && c.Word[0].In(Naming) { // "title Spring sowing"
		return enter(w, clause.Clause{Verb: clause.Set, Tail: slices.Concat(c.Word, sentence.Tokenize(" to", nil), c.Tail)})
	}
	if at < 0 {
		at = max(slices.IndexFunc(c.Tail, token.IsNaming), 1)
		c.Tail = slices.Insert(slices.Clone(c.Tail), min(at, len(c.Tail)), token{})
	}
	if at < 1 || at+1 >= len(c.Tail) {
		return false
	}
	if clause.FirstOf(clause.Phrases(c.Tail)).Nth != 0 {
		return false // one of several, which the form's name is not
	}
	r, named := RecordOf(w, clause.Phrases(c.Tail[:at]))
	fill := func() bool {
		hit, ok := nameField(w, r.Name)
		return ok && (r.Name == "" || hit.Input.Value == r.Name) && put(w, c, hit, c.Tail[at+1:], nil)
	}
	if w.Blind() && w.Orders && w.Stage.Sees() && c.Tail[0].Is("it") {
		label := map[bool]string{true: " title", false: " name"}[c.Word[0].Stem == words.Stem("title")]
		return putUnseen(w, c, split{value: c.Tail[at+1:], field: clause.Phrases(sentence.Tokenize(label, nil))}, nil)
	}
	if hit, ok := nameField(w, ""); ok && hit.Input.Value == "" && w.Scene().Editable() {
		r, named = walk.Record{}, false
	}
	if !named && !fill() || named && (!w.Orders || !w.Try(fill)) && !onForm(w, r, fill) {
		return false
	}
	w.Focus.Was, w.Focus.Name = r.Name, w.Values[len(w.Values)-1].Text.Plain()
	return true
}

// addValue reads `adds the note "X"` on a form that has such a field.
func addValue(w *walk.Walk, c clause.Clause) bool {
	if c.Verb = clause.Fill; c.Tail.Has(words.NewSet("to")) {
		c.Verb = clause.Append
	}
	found := entries(w, c)
	return len(found) > 0 && found[0].hit.Score >= scene.Whole && (w.Dirty || w.Orders) && put(w, c, found[0].hit, found[0].value, nil)
}
