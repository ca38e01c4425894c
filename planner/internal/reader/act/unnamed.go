package act

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

// sheets are the words for a field that holds a long text.
var sheets = words.StemSet(
	"body content text query code sql source message editor area cell statement script note comment reply description")

// enterLoosely gives a value to a field that the clause only describes, that is out of sight, or that is no field but a choice of buttons.
func enterLoosely(w *walk.Walk, c clause.Clause) bool {
	all := splits(c)
	slices.SortStableFunc(all, func(a, b split) int { return b.weight - a.weight })
	all = slices.DeleteFunc(all, func(s split) bool {
		return s.weight < all[0].weight-1 || clause.FirstOf(s.field).Both ||
			s.weight <= 0 && !slices.ContainsFunc(s.value, token.IsNaming) &&
				(len(s.value) > 1 || len(c.Tail) > 1 || c.Verb != clause.Fill || !w.Orders || clause.Knows(s.value) ||
					w.Typed(s.value.Text()))
	})
	for _, way := range []func(*walk.Walk, clause.Clause, split) bool{inPlainerField, amongChoices, inLikeliestField} {
		if slices.ContainsFunc(all, func(s split) bool { return w.Try(func() bool { return way(w, c, s) }) }) {
			return true
		}
	}
	return false
}

// besideLast matches the end of a clause that puts a value into the field after the last one: "next to it", "as its value".
var besideLast = regexp.MustCompile(` (?:(?:in(?:to)? the (?:\w+ )?(?:field|box) )?(?:next to|beside|after|below|under) it|` +
	`(?:as|for) (?:its value|the value(?: of [a-z ]+)?))$`)

// enterBeside types into the empty field that follows the one which was last used, or which the last click has filled.
func enterBeside(w *walk.Walk, c clause.Clause) bool {
	where := besideLast.FindString(c.Tail.String())
	value := c.Tail[:len(c.Tail)-len(sentence.Tokenize(where, nil))]
	if where == "" || len(value) == 0 || !w.Orders || !w.Seen() {
		return false
	}
	last := w.Field
	if w.Tab().Last().Do.Verb == action.Click {
		last = cmp.Or(w.Scene().FilledSince(walk.SceneOf(w.Tab().Parent())), last)
	}
	field, ok := w.Scene().FieldAfter(last)
	return ok && put(w, c, scene.Hit{Control: field, Aim: field.Target}, value, nil) && w.Doubt("it is taken to go into %s", &field.Target)
}

func inPlainerField(w *walk.Walk, c clause.Clause, s split) bool {
	if len(s.field) == 0 || w.Blind() || s.field[0].Noun == clause.Editor && slices.ContainsFunc(w.Scene().Controls, control.IsSheet) {
		return false
	}
	return slices.ContainsFunc(append(s.field[:1:1], plainer(s.field[0])...), func(p clause.Phrase) bool {
		want, ok := wantOf(w, scene.ToEnter, append([]clause.Phrase{p}, s.field[1:]...))
		want.Value = plainValue(s.value)
		return ok && !p.Bare() && w.Try(func() bool {
			hit, ok := find(w, want, false)
			return ok && hit.Score >= scene.Partly && put(w, c, hit, s.value, nil) &&
				w.Doubt("“%s” is taken to mean %s", s.field[0], &hit.Target)
		})
	})
}

// amongChoices reads the value as a radio or a box of that name, or as an item behind the button that the field's words name.
func amongChoices(w *walk.Walk, c clause.Clause, s split) bool {
	if len(s.field) == 0 || c.Verb != clause.Set && c.Verb != clause.Select || w.Blind() {
		return false
	}
	choice, field := route.Phrase(plainValue(s.value), clause.Thing), s.field[0]
	field.Prep, field.Noun = clause.Under, clause.Thing
	chosen := func(use scene.Use, scopes ...clause.Phrase) (scene.Hit, bool) {
		hit, ok := find(w, scene.Want{Use: use, Object: choice, Scopes: scopes}, false)
		return hit, ok && hit.Score >= scene.Whole
	}
	w.Dirty = true
	return w.Any(func() bool {
		hit, ok := chosen(scene.ToTick, field)
		return ok && use(w, hit, action.Line{Verb: action.Tick})
	}, func() bool {
		opener, ok := find(w, scene.Want{Object: field}, false)
		if !ok || opener.Score < scene.Partly || route.Leads(opener.Control) || !press(w, opener) || !w.Seen() {
			return false
		}
		hit, ok := chosen(scene.ToClick)
		return ok && w.Scene().Fresh(hit.Control) && press(w, hit) && w.Doubt("“%s” is taken to mean %s", field, &opener.Target)
	}, func() bool {
		hit, ok := chosen(scene.ToClick)
		return ok && w.Orders && s.field[0].Noun == clause.Checkbox && hit.Row == 0 && !hit.Submit && press(w, hit) &&
			w.Doubt("“%s” is taken to be a switch between buttons", s.field[0])
	})
}

// inLikeliestField takes the field that has the focus, the one editor or the one field, unless the clause names another.
func inLikeliestField(w *walk.Walk, c clause.Clause, s split) bool {
	var said clause.Phrase
	if len(s.field) > 0 {
		said = s.field[0]
	}
	if slices.ContainsFunc(said.Words, token.IsNaming) && !slices.Contains(holders, said.Noun) || said.Nth != 0 ||
		c.Verb == clause.Select || c.Verb == clause.Set && len(s.field) == 0 || len(w.Miss.Choices) > 0 && len(s.field) > 0 {
		return false
	}
	if !slices.ContainsFunc(s.value, clause.IsQuoted) && (s.value.Has(words.NewSet("= :")) || isLabel(w, s.value)) {
		return false // it may name a field of its own
	}
	isSheet := said.Has(sheets) || said.Noun == clause.Editor
	if w.Blind() {
		line := action.Line{Verb: action.Fill, Target: &action.Target{Role: action.Element, Name: ":focus"}}
		if isSheet {
			line.Target = scene.AnyEditor()
		}
		var ok bool
		line.Value, ok = valueOf(w, s.value, scene.Field(""))
		w.Written, w.Dirty = line.Value.Plain(), true
		w.Note(said.Words.Text(), line.Value)
		return ok && w.Stage.Sees() && (isSheet || len(s.field) == 0) && w.Move(rehearse.Move{Do: line, Unseen: true}) &&
			w.Doubt("it goes into %s, on a page that planning cannot see", line.Target)
	}
	field, ok := w.Scene().Likeliest(isSheet, said.Bare(), w.Typed)
	if last := w.Tab().Last().Do; last.Verb == action.Fill && last.Value != "" && last.Target.String() == field.Target.String() &&
		field.Input.Type == "password" {
		return false // its value cannot be seen, but it has one
	}
	return ok && put(w, c, scene.Hit{Control: field, Aim: field.Target}, s.value, nil) &&
		w.Doubt("it is taken to go into %s", &field.Target)
}

// clickSheet reads "click into the body".
func clickSheet(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if w.Blind() && len(phrases) == 1 && phrases[0].Noun == clause.Editor && phrases[0].Bare() {
		return inEditor(w, action.Line{Verb: action.Click})
	}
	if len(phrases) != 1 || !phrases[0].Has(sheets) || slices.ContainsFunc(phrases[0].Words, token.IsNaming) ||
		phrases[0].Noun.IsControl() {
		return false
	}
	field, ok := w.Scene().Likeliest(true, false, w.Typed)
	if !ok || !field.IsSheet() {
		return clickPrompt(w, phrases[0])
	}
	return press(w, scene.Hit{Control: field, Aim: field.Target}) &&
		w.Doubt("“%s” is taken to mean %s", phrases[0], &field.Target)
}

var prompting = words.StemSet("type write start")

// clickPrompt clicks the words by which an editor that is still empty asks for its text.
func clickPrompt(w *walk.Walk, said clause.Phrase) bool {
	prompts := slices.DeleteFunc(slices.Clone(w.Scene().Pieces), func(p outline.Piece) bool {
		says := sentence.Tokenize(p.Text, nil)
		return p.Area != outline.InMain || p.Covered || len(says) < 2 || !says[0].In(prompting)
	})
	if len(prompts) != 1 {
		return false
	}
	w.Field = nil
	return w.Do(action.Line{Verb: action.Click, Target: scene.Named(action.Words, prompts[0].Text)}) &&
		w.Doubt("“%s” is taken to be where the page says “%s”", said, prompts[0].Text)
}

// editWithin reads `change "A" to "B"` where one field holds A among other text, or where the editor cannot be seen.
func editWithin(w *walk.Walk, c clause.Clause) bool {
	c, former := withoutFormer(c)
	at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("to", "with", "by", "for") })
	if at < 1 || at+1 == len(c.Tail) {
		return false
	}
	if len(former) == 0 {
		former = c.Tail[:at]
	}
	spelled := func(p clause.Phrase) string {
		if name, _ := p.Name(); len(name) > 0 {
			return clause.Spelled(name)
		}
		return p.Source.String()
	}
	after := clause.Phrases(c.Tail[at+1:])
	was, now := spelled(clause.FirstOf(clause.Phrases(former))), spelled(clause.FirstOf(after))
	line := action.Line{Verb: action.Fill, Value: action.Literal(now), Former: action.Literal(was)}
	if now == "" || !unread(w, slices.DeleteFunc(after[1:], func(p clause.Phrase) bool { return p.Prep == clause.In })...) {
		return false
	}
	if w.Blind() {
		// Only what an earlier page showed as part of a longer text is surely no field's name.
		return w.Stage.Sees() && w.SawWithin(was) && inEditor(w, line)
	}
	fields := slices.DeleteFunc(slices.Clone(w.Scene().Controls), func(o control) bool {
		return o.Role != action.Field || !o.Usable() ||
			!words.Holds(o.Input.Value, was) && (!strings.HasSuffix(o.Input.Value, "…") || !w.SawWithin(was))
	})
	if len(fields) != 1 {
		return false
	}
	w.Field, w.Dirty, w.Written, line.Target = &fields[0], true, now, &fields[0].Target
	w.Note(fields[0].Name, line.Value)
	return w.Do(line) && w.Doubt("“%s” is taken for a part of the text in %s", was, line.Target)
}
