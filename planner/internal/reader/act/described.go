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
