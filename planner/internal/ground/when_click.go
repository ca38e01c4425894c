package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

func clickOn(d *draft, m sentence.Match) bool {
	if isIt(m["any"]) {
		return d.clickAgain()
	}
	named, ok := d.readMention(m["any"])
	if !ok {
		return false
	}
	if dialog := d.page().Dialog; dialog != nil && dialog.Native && d.answerNative(named) {
		return true
	}
	if named.role == action.Row && (named.exact || named.nth != 0 && named.label == "") && len(named.context) == 0 {
		return d.click(outline.Control{Target: *named.target(action.Row)})
	}
	if d.pending != nil && !d.pending.confirm && !d.pending.unseen {
		d.fillRequired(d.pending.form)
	}
	c, ok := d.pick(named, action.Control)
	if c.Target.Role == action.Control && named.exact && d.isMereText(named) {
		c.Target.Role = action.Words
	}
	if !ok || !d.click(c) {
		return false
	}
	d.shown = &c.Target
	return true
}

// clickAgain clicks the thing that was last clicked or last said to be shown.
func (d *draft) clickAgain() bool {
	if d.shown == nil {
		return false
	}
	target := *d.shown
	if target.Role == action.Words {
		target.Role, target.Partial = action.Control, true
	}
	d.click(outline.Control{Name: target.Name.Plain(), Target: target})
	d.listing = true
	return true
}

func pointing(verb action.Verb) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		named, ok := d.readMention(m["any"])
		if !ok || !named.exact || len(named.context) > 0 {
			return false
		}
		target := named.target(action.Words)
		if found := scout.Best(d.page(), named.score); len(found) == 1 && named.scope == nil && named.nth == 0 {
			target = &found[0].Target
		}
		return d.move(scout.Move{Do: action.Line{Verb: verb, Target: target}, Probe: verb != action.Hover})
	}
}

// chooseControl grounds `selects "Gold"` and `opens the "Account" menu`, where the page must say what kind of control that is.
func chooseControl(d *draft, m sentence.Match) bool {
	if isIt(m["any"]) {
		return d.part == then && d.clickAgain()
	}
	named, ok := d.readMention(m["any"])
	if !ok || len(named.context) > 0 || named.role == action.Row || named.role == action.Words || !named.exact && named.role == "" {
		return false
	}
	if named.exact && named.scope == nil && d.attempt(func() bool { return d.choose(sentence.Phrase{}, named.label) }) {
		return true
	}
	if named.role == "" && named.scope == nil && !d.is.Tokens.Has(unfolding) && (d.scout.Sees() || !d.is.Tokens.Has(choosing)) && (rowOf(d.page(), named.label) > 0 || len(scout.Best(d.page(), named.score)) == 0) {
		return false // it may name a record or a page
	}
	return clickOn(d, m)
}

func whenClicking() []shape {
	return []shape{
		plain("[<who>] ($click|follow|activate) <any>", clickOn),
		plain("[<who>] $click <any> to download (file|it)", download),
		plain("[<who>] (double-click|double click) [on] <any>", pointing(action.DoubleClick)),
		plain("[<who>] (hover [mouse|pointer|cursor] [over|on]|(move [their|my|his|her] (mouse|pointer|cursor)|mouse) (over|onto)|point at) <any>", pointing(action.Hover)),
		plain("[<who>] download <any>", download),
	}
}

// answerNative grounds a click on a button of the browser's own dialog, which is no control of the page.
func (d *draft) answerNative(button mention) bool {
	if sameLabel(button.label, "Cancel") {
		return cancelDialog(d, nil)
	}
	return sameLabel(button.label, "OK") && d.confirm()
}

// isMereText reports whether the page shows a label that is on none of its controls. A script may still heed a click there.
func (d *draft) isMereText(m mention) bool {
	return (m.role == "" || m.role == action.Words) && slices.Contains(strings.FieldsFunc(d.page().Text, func(r rune) bool { return r == '\n' || r == '\t' }), m.label) &&
		!slices.ContainsFunc(d.page().Controls, func(c outline.Control) bool { return c.Input == nil && m.score(c) > 0 })
}

var (
	unfolding = words.StemSet("expand collapse")
	choosing  = words.StemSet("choose chosen pick select")
)
