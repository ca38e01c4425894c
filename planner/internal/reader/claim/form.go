package claim

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var formParts = words.StemSet("picker window panel pane composer editor form")

// isTheForm reports whether a phrase can mean no more than what the step has filled in.
func isTheForm(p clause.Phrase) bool {
	all := slices.Concat(p.Words, p.Said)
	return len(all) > 0 && len(all) <= 4 && all[len(all)-1].In(formParts) && !p.Negated && !all.Has(looks) &&
		!slices.ContainsFunc(all, clause.IsQuoted)
}

// ofTheFormItself reads that the form closes, stays or is blank again, by the fields that the step has filled.
func (c claim) ofTheFormItself() bool {
	all, field := c.phrases(), c.LastEntry()
	at := slices.IndexFunc(all, isTheForm)
	if at != 0 || !c.Orders || c.Mood != clause.Says || slices.ContainsFunc(all[1:], func(p clause.Phrase) bool {
		return p.Prep != clause.With
	}) {
		return false
	}
	if field == nil {
		field = firstField(walk.SceneOf(c.LastSeen()).Page)
	}
	closes := c.Verb == clause.Vanish || c.State == clause.Hidden
	switch {
	case closes && !c.Negated && len(all) == 1:
		target := field
		hadDialog := slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool { return s.Dialog != nil })
		if c.LastSeen().Page().Dialog != nil || field == nil && (c.Blind() || hadDialog) {
			target = &action.Target{Role: action.Dialog}
		}
		return target != nil && c.shown(target, true) && c.Doubt("“%s” is known by %s", all[0], target)
	case field == nil || c.Negated && !closes:
		return false
	case c.State == clause.Empty && len(all) == 1:
		for _, do := range c.entries() {
			c.check(action.Subject{Kind: action.ValueOf, Target: do.Target}, action.IsEmpty, action.Operand{}, false)
		}
		return len(c.Lines) > 0 && c.Doubt("it is checked in each field that was filled")
	case closes, c.Still && (c.State == clause.Stateless || c.State == clause.Shown) && c.Verb == clause.Be,
		c.Source.Has(words.NewSet("back again redisplayed")) && (c.Verb == clause.Appear || c.State == clause.Shown):
		c.Still, c.Negated, c.Verb, c.State = true, false, clause.Be, clause.Shown
		return c.shown(field, false) && c.Doubt("“%s” is known by %s", all[0], field) &&
			(len(all) == 1 || c.present(direct(all[1:]), nil, nil))
	}
	return false
}

func direct(phrases []clause.Phrase) []clause.Phrase {
	phrases = slices.Clone(phrases)
	for i := range phrases {
		phrases[i].Prep = clause.Direct
	}
	return phrases
}

// firstField is that of a form that writes.
func firstField(page *outline.Page) *action.Target {
	for _, o := range page.Controls {
		if o.Role == action.Field && o.Usable() && o.Row == 0 &&
			(o.Area == outline.InDialog || o.Area == outline.InMain && o.Form > 0 && page.Forms[o.Form-1].Method != "GET") {
			return &o.Target
		}
	}
	return nil
}

var unmaking = words.StemSet("create add save submit publish send post update insert apply store make modify change register")

// nothingMade reads "no order is created". After a form was sent, an error shows that. After it was left, what was typed is nowhere.
func (c claim) nothingMade() bool {
	if c.Word.Has(scene.Deleting) && len(c.Subjects) == 1 && c.Subjects[0].Words.Has(nothing) && len(c.Tail) == 0 &&
		c.WasRecord(c.Focus.Name) {
		c.Still = true
		return c.shown(scene.Named(action.Row, c.Focus.Name), false) && c.Doubt("it is known by “%s”, which was to go", c.Focus.Name)
	}
	if c.Verb != clause.Be || c.State != clause.Done || len(c.Subjects) != 1 || len(c.Tail) > 0 || !c.Word.Has(unmaking) || !c.Orders {
		return false
	}
	what := c.Subjects[0]
	if c.Negated == (what.Negated || isNobodyElse(what)) || slices.ContainsFunc(what.Words, sentence.Token.IsNaming) ||
		c.Typed(what.Words.String()) {
		return false
	}
	if !c.Declined && !c.ledThrough("Cancel") && !slices.Contains(c.Acts, words.Stem("cancel")) {
		return c.shown(&action.Target{Role: action.Error}, false) && c.Doubt("an error is taken to show that nothing was %s", c.Word)
	}
	if len(c.Values) == 0 || len(c.Values[0].Text.Refs()) > 0 || c.Values[0].Text == "" {
		return c.Doubt(plan.Restates)
	}
	c.Still = true
	return c.shown(&action.Target{Role: action.Words, Name: c.Values[0].Text}, true) && c.Doubt("it is known by what was typed")
}
