package act

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

// Means reports whether a phrase points back to a record: "it", "the order", "that account".
func Means(r walk.Record, p clause.Phrase) bool {
	name, _ := p.Name()
	kind := words.Stems(p.Words.Text() + " " + p.Said.Text())
	return (r.Name != "" || r.Ref != "") && len(name) == 0 && len(p.Words) <= 2 && p.Noun != clause.Section && p.Noun != clause.Column &&
		!slices.ContainsFunc(p.Words, sentence.IsGrammar) && !p.Source.Has(words.NewSet("they")) &&
		(p.Pronoun || p.Owner != nil && p.Owner.Pronoun && (p.Noun == clause.Row || p.Noun == clause.Page) ||
			p.Definite && words.Covers(words.Stems(r.Kind), kind))
}

// RecordOf reads which record some phrases name. It looks at no page.
func RecordOf(w *walk.Walk, phrases []clause.Phrase) (walk.Record, bool) {
	p := clause.FirstOf(phrases)
	if Means(w.Focus, p) {
		return w.Focus, true
	}
	name, around := p.Name()
	if len(name) == 0 && p.Owner != nil {
		name, _ = p.Owner.Name()
		around = nil
	}
	r := walk.Record{Name: clause.Spelled(name)}
	if r.Name == w.Focus.Name && r.Name != "" {
		return w.Focus, true
	}
	if kind := slices.DeleteFunc(slices.Concat(around, p.Said), func(t token) bool {
		return t.IsValue() || t.Proper || t.In(another) || p.Noun == clause.Row && t.In(words.NewSet("row record"))
	}); len(kind) > 0 {
		r.Kind = kind[max(len(kind)-2, 0):].Text()
	} else if _, isUser := w.SpecFacts.User(r.Name); isUser {
		r.Kind = "user"
	}
	r.New = w.SpecFacts.Made[r.Name] != ""
	return r, r.Name != ""
}

// Locate brings a record's row, or its link, into sight.
func Locate(w *walk.Walk, r walk.Record) (route.Found, bool) {
	if r.Ref != "" {
		return route.Found{Tab: r.List, List: r.List, Row: true, Link: action.Target{Ref: r.Ref}}, w.Return(r.List)
	}
	found, ok := route.Record(w, r.Name, r.Kind)
	if !ok {
		return found, false
	}
	if r.List = found.List; found.Tab != w.Tab() {
		w.Lead(func() bool { return w.Return(found.Tab) })
		w.RestsOn("“%s” is listed at %s", r.Name, found.Tab.Page().Path)
	}
	found.Tab, w.Focus = w.Tab(), r
	return found, true
}

// openRecord goes to a record's own page.
func openRecord(w *walk.Walk, phrases []clause.Phrase) bool {
	r, ok := RecordOf(w, phrases)
	return ok && unreadButHolders(w, phrases) && open(w, r)
}

// unreadButHolders is unread for the phrases beside a record's name, which may say where it is kept.
func unreadButHolders(w *walk.Walk, phrases []clause.Phrase) bool {
	_, around := phrases[0].Name()
	if slices.ContainsFunc(around, func(t token) bool { return t.IsValue() || t.Proper }) {
		w.Doubt("“%s” is left over", around)
	}
	return unread(w,
		slices.DeleteFunc(slices.Clone(phrases[1:]), func(p clause.Phrase) bool { return p.Noun == clause.List && p.Bare() })...)
}

func open(w *walk.Walk, r walk.Record) bool {
	if r.Own != nil && r.Own == w.Tab() {
		return true
	}
	if r.New {
		return openNew(w, r)
	}
	found, ok := Locate(w, r)
	if !ok {
		return false
	}
	next := found.Open().Last()
	if ok = w.Move(next); ok {
		w.Focus.Own = w.Tab()
	}
	return ok
}

// openNew opens a record that only the run will make. The stage opens another of the same list in its place.
func openNew(w *walk.Walk, r walk.Record) bool {
	list := r.List
	if list == nil {
		list = w.SpecFacts.About[w.SpecFacts.Made[r.Name]].List
	}
	if list == nil || len(list.Page().Lists) == 0 || list.Page().Lists[0].Count == 0 {
		return w.Missed("“%s” will be made only in the run, and no list is known to hold it", r.Name)
	}
	if !w.Lead(func() bool { return w.Revisit(list.As(w.Account)) }) {
		return false
	}
	if row := scene.Named(action.Row, r.Name); list.Page().Paged {
		w.Lead(func() bool {
			return w.Move(rehearse.Move{Do: action.Line{Verb: action.PageUntil, Target: row}, StandIn: &action.Line{Verb: action.Reload}})
		})
	}
	like := action.Line{Verb: action.Click, Target: &action.Target{Role: action.Row, Nth: 1}}
	ok := w.Move(rehearse.Move{Do: action.Line{Verb: action.Click, Target: scene.Named(action.Row, r.Name)}, StandIn: &like})
	r.Own, r.List = w.Tab(), list
	w.Focus = r
	return ok
}

// verbPhrase is the control that a verb would name.
func verbPhrase(tokens sentence.Tokens) clause.Phrase {
	return clause.Phrase{Source: tokens, Words: tokens}
}

// byVerb seeks a verb among the page's controls: with its object, or in the row, menu or page of the record that it acts on.
func byVerb(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	pressed := func(want scene.Want, least int, probe bool) bool {
		hit, ok := find(w, want, probe)
		if named := hit.Row > 0 || words.Shared(words.Stems(hit.Name), words.Stems(c.Word.Text())) > 0; !ok || hit.Score < least ||
			w.Orders && !named || hit.Input != nil || !press(w, hit) {
			return w.Missed("no control on %s does “%s”", w.Whereabouts(), c.Word)
		}
		if s := w.Scene(); !w.Orders && (s.Dialog != nil && !s.HasFields() || s.Asks()) {
			w.Pending = &walk.Pending{Confirm: true}
		}
		return true
	}
	whole := scene.Want{Object: verbPhrase(slices.Concat(c.Word, c.Tail)), Near: w.Field}
	if hit, ok := w.Scene().Find(whole); ok && len(hit.Doubts) == 0 && hit.Row == 0 && w.Try(func() bool {
		return pressed(whole, scene.Whole, false)
	}) {
		return true
	}
	verb := scene.Want{Object: verbPhrase(c.Word), Near: w.Field}
	if len(phrases) == 0 {
		return false
	}
	r, named := RecordOf(w, phrases)
	if !named || w.Blind() && w.Orders {
		return !slices.ContainsFunc(phrases[0].Words, token.IsValue) && unread(w, phrases...) && w.Any(func() bool {
			return pressOpened(w, c.Word[0])
		}, func() bool {
			return pressed(whole, scene.Partly, false)
		}, func() bool { return pressed(verb, scene.Whole-20, false) })
	}
	var given sentence.Tokens // what the verb's dialog takes: "releases it to ann@example.test"
	if last := len(phrases) - 1; last > 0 && (phrases[1].Prep == clause.To || phrases[1].Prep == clause.As) && len(phrases[1].Words) == 1 &&
		phrases[1].Words[0].IsValue() {
		given, phrases = phrases[1].Words, slices.Concat(phrases[:1], phrases[2:])
	}
	if !unreadButHolders(w, phrases) {
		return false
	}
	ways := []scene.Want{verb}
	if r.Kind != "" {
		ways = slices.Insert(ways, 0, scene.Want{Object: verbPhrase(slices.Concat(c.Word, sentence.Tokenize(" "+r.Kind, nil))),
			Near: w.Field})
	}
	does := func(scopes ...clause.Phrase) bool {
		return slices.ContainsFunc(ways, func(want scene.Want) bool {
			least := map[bool]int{true: scene.Partly, false: scene.Whole}[len(want.Object.Words) == len(c.Word)]
			want.Scopes, want.Row = scopes, r.Name
			return w.Try(func() bool {
				return pressed(want, least, least == scene.Partly) && (given == nil || takes(w, c, given))
			})
		})
	}
	w.Doubt("the way to “%s” is the planner's reading", c.Word)
	inRow := func() bool {
		found, ok := Locate(w, r)
		return ok && found.Row && r.Ref == "" && does(route.Phrase(r.Name, clause.Row))
	}
	onItsPage := func() bool {
		return w.Lead(func() bool { return open(w, r) }) && w.Any(func() bool { return does() }, func() bool {
			return switchState(w, c.Word[0])
		})
	}
	if r.Own != nil && r.Own == w.Tab() || r.New {
		return onItsPage()
	}
	return w.Any(inRow, onItsPage)
}

// pressOpened presses the one entry of a menu, just opened, whose name starts with a verb.
func pressOpened(w *walk.Walk, verb token) bool {
	s := w.Scene()
	entries := slices.DeleteFunc(slices.Clone(s.Controls), func(o control) bool {
		name := words.Stems(o.Name)
		return !o.Usable() || o.Input != nil || !s.Fresh(o) || len(name) == 0 || name[0] != verb.Stem
	})
	stays := !w.Blind() && !w.Tab().Parent().IsBlank() && w.Tab().Parent().Page().Path == s.Path
	return stays && len(entries) == 1 && press(w, scene.Hit{Control: entries[0], Aim: entries[0].Target}) &&
		w.Doubt("“%s” is taken to mean %s", verb.Text, &entries[0].Target)
}

// takes puts a value into the one field of the dialog that a verb has opened.
func takes(w *walk.Walk, c clause.Clause, value sentence.Tokens) bool {
	field, ok := w.Scene().OnlyField()
	c.Verb = clause.Fill
	field.Role = action.Field
	return ok && w.Scene().Dialog != nil && put(w, c, scene.Hit{Control: field, Aim: field.Target}, value, nil) &&
		leavePending(w, c.Word[0].Text)
}

// switchState reads a verb as the box that it turns on or off: "deactivates" as Active.
func switchState(w *walk.Walk, verb token) bool {
	for _, prefix := range []string{"", "de", "un", "dis"} {
		root, has := strings.CutPrefix(verb.Stem, prefix)
		on := prefix == ""
		for _, c := range w.Scene().Controls {
			stems := words.Stems(c.Name)
			if has && c.Role == action.Checkbox && c.Usable() && len(stems) == 1 && len(stems[0]) > 3 && c.Input.Checked != on &&
				sharesStart(root, stems[0]) {
				w.Field, w.Dirty = &c, true
				return w.Do(action.Line{Verb: map[bool]action.Verb{true: action.Tick, false: action.Untick}[on], Target: &c.Target}) &&
					leavePending(w, "save")
			}
		}
	}
	return false
}

func sharesStart(a, b string) bool {
	n := min(len(a), len(b))
	return n > 3 && a[:n] == b[:n]
}
