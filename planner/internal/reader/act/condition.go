package act

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

var (
	// conditions make an action one that no line does, unless they only ask whether there is anything to do.
	conditions = words.NewSet("or if unless while until slowly offline holding")
	needing    = words.StemSet(
		"needed necessary required prompted asked already shown visible present appears collapsed closed hidden comes pops any off " +
			"requested not")
)

// isOneName reports whether words such as "Move or copy" can be taken for a name, on a page that cannot be seen.
func isOneName(w *walk.Walk, said sentence.Tokens) bool {
	return w.Blind() && w.Stage.Sees() && said[0].Proper && !slices.ContainsFunc(said[1:], token.IsNaming)
}

// withoutNeed takes "if needed" and "if it is not open already" off a clause.
func withoutNeed(c clause.Clause) (clause.Clause, bool) {
	if c.Conditional {
		c.Conditional = false
		return c, true
	}
	at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("if", "unless", "when") && !t.Proper })
	if at < 0 || !c.Tail[at:].Has(needing) || slices.ContainsFunc(c.Tail[at:], token.IsNaming) {
		return c, false
	}
	c.Tail = c.Tail[:at]
	return c, true
}

// asideStep reads the remark "(close the tour if there is one)" as a step.
func asideStep(w *walk.Walk, c clause.Clause) (clause.Clause, bool) {
	at := slices.IndexFunc(c.Aside, func(t token) bool { return t.Is("if") })
	if !w.Orders || at < 1 || !c.Aside[0].Is("close", "dismiss") {
		return c, false
	}
	return clause.Clause{Source: c.Aside, Verb: clause.Cancel, Word: c.Aside[:1], Tail: c.Aside[1:at]}, true
}

// ifNeeded does a clause if the page in sight calls for it: its control is there, and using it hides nothing that it is meant to show.
func ifNeeded(w *walk.Walk, c clause.Clause) bool {
	inSight := func() int {
		return len(slices.DeleteFunc(slices.Clone(w.Scene().Controls), func(o control) bool { return !o.Usable() }))
	}
	if c.Verb == clause.Click && strings.EqualFold(c.Tail.Text(), "ok") && w.Blind() {
		c.Verb, c.Tail = clause.Confirm, nil
	}
	asks := c.Verb == clause.Confirm || c.Verb == clause.Cancel
	if asks && w.Scene().Dialog != nil && clause.FirstOf(c.Phrases()).Pronoun {
		c.Tail = nil
	}
	before := inSight()
	if !w.Blind() && (!asks || w.Scene().Dialog != nil || w.Scene().Asks()) && w.Try(func() bool {
		return Read(w, c) && (!c.Word.Has(words.StemSet("expand open")) || inSight() >= before)
	}) {
		return w.Doubt("it is done, since planning found that it was needed")
	}
	if c.Verb == clause.Confirm && !w.Seen() && w.Stage.Sees() { // to leave a question open would fail a sound application
		return w.Move(rehearse.Move{Do: action.Line{Verb: action.ConfirmDialog, IfShown: true}, Unseen: true}) &&
			w.Doubt("any question that comes is answered, on a page that planning cannot see")
	}
	return w.Stage.Sees() && w.Doubt("nothing is done for it, since planning saw no need")
}
