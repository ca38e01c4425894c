package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
)

// byPurpose reads a control that is told by what it does: "the box that makes it private", "the link for adding a note".
func byPurpose(w *walk.Walk, c clause.Clause) bool {
	first := clause.FirstOf(c.Phrases())
	if w.Blind() || len(w.Miss.Choices) > 0 || !first.Definite || slices.ContainsFunc(c.Tail, clause.IsQuoted) {
		return false
	}
	ticks := c.Verb == clause.Tick || c.Verb == clause.Untick
	hit, ok := w.Scene().Described(c.Tail, func(o control) bool {
		return o.Row == 0 && ticks == (o.Role == action.Checkbox || o.Role == action.Radio) && (ticks || o.Input == nil)
	})
	if !ok || !w.Doubt("“%s” is taken to mean %s", c.Tail, &hit.Target) {
		return false
	}
	if !ticks {
		return press(w, hit)
	}
	w.Field, w.Dirty = &hit.Control, true
	return use(w, hit, action.Line{Verb: map[bool]action.Verb{true: action.Tick, false: action.Untick}[c.Verb == clause.Tick]})
}

// byMeans reads any verb by the control that it is done with: "go back with the Orders link", "close it with the X".
func byMeans(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	at := slices.IndexFunc(phrases, func(p clause.Phrase) bool { return p.Prep == clause.With })
	if at < 0 || !w.Orders || slices.ContainsFunc(phrases[:at], func(p clause.Phrase) bool {
		return slices.ContainsFunc(p.Words, token.IsValue)
	}) {
		return false
	}
	means := phrases[at:]
	_, isLook := scene.Drawn(means[0].Words)
	isButton := len(means[0].Words) > 0 && means[0].Words[0].IsNaming() && (c.Verb == clause.Submit || c.Verb == clause.Confirm)
	means[0].Prep = clause.Direct
	return (means[0].Noun.IsControl() || isLook || isButton) && clickOn(w, means) && w.Doubt("it is done by a click on “%s”", means[0])
}

// byOwnControl reads any verb by the control with which it is done to something named: "open Basil with the pencil icon", "expand Save
// with its arrow".
func byOwnControl(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	at := slices.IndexFunc(phrases, func(p clause.Phrase) bool { return p.Prep == clause.With })
	if at < 1 || !slices.ContainsFunc(phrases[0].Words, token.IsNaming) {
		return false
	}
	thing, means := phrases[0], phrases[at]
	where := slices.DeleteFunc(slices.Concat(phrases[1:at], phrases[at+1:]), func(p clause.Phrase) bool {
		return p.Pronoun || p.Owner != nil && p.Owner.Pronoun
	})
	if means.Owner != nil && len(means.Source) == 2 && means.Source[1].Is("title", "name", "link") {
		return clickOn(w, append([]clause.Phrase{thing}, where...))
	}
	_, isLook := scene.Drawn(means.Words)
	if !isLook && !means.Noun.IsControl() || means.Owner == nil && (!means.Definite || w.Blind()) {
		return false
	}
	name, _ := thing.Name()
	thing = clause.Phrase{Prep: clause.Beside, Source: thing.Source, Words: name}
	means.Prep, means.Owner, means.Definite = clause.Direct, nil, true
	return clickOn(w, slices.Concat([]clause.Phrase{means, thing}, where)) && w.Doubt("it is done by a click on “%s”", means)
}

// markBox reads "mark the Urgent checkbox".
func markBox(w *walk.Walk, c clause.Clause) bool {
	if !c.Word[0].Is("mark", "unmark") || clause.FirstOf(c.Phrases()).Noun != clause.Checkbox {
		return false
	}
	c.Verb = map[bool]clause.Verb{true: clause.Tick, false: clause.Untick}[c.Word[0].Is("mark")]
	return tick(w, c)
}

// clickTitle reads "click the page's title", by which a tester closes what is open.
func clickTitle(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) != 1 || phrases[0].Noun != clause.Title && phrases[0].Noun != clause.Heading || !phrases[0].Definite ||
		slices.ContainsFunc(c.Tail, token.IsNaming) || !c.Aside.Has(words.StemSet("close dismiss leave")) {
		return false
	}
	pieces := w.Scene().Pieces
	at := slices.IndexFunc(pieces, func(p outline.Piece) bool { return p.Heading && p.Area == outline.InMain })
	return at >= 0 && w.Do(action.Line{Verb: action.Click, Target: scene.Named(action.Words, pieces[at].Text)}) &&
		w.Doubt("“%s” is taken to be “%s”", phrases[0], pieces[at].Text)
}
