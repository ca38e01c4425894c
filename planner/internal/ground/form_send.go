package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
)

// pending is what a business verb leaves open, in case the next clause says how it ends.
type pending struct {
	verb    []string       // the stems of the verb, which may name the button
	form    int            // the form that was filled
	confirm bool           // a dialog or page asks whether to go on
	unseen  bool           // a link that acts was followed, and the survey did not go after it
	asIs    bool           // the spec fills the form by itself, so no required field is made up
	enter   *action.Target // the field in which Enter sends the form, if no button does
}

// settle ends what is pending: it sends the form, or confirms.
func (d *draft) settle() bool {
	p := d.pending
	d.pending = nil
	switch {
	case p == nil:
		return true
	case p.unseen:
		return d.miss("the survey does not follow a link that acts, so it cannot tell whether a confirmation follows; add “and confirms” if one does")
	case p.confirm:
		return d.confirm()
	}
	return d.submit(p)
}

// submit sends the form that the step has filled.
func (d *draft) submit(p *pending) bool {
	if d.blind() {
		if len(d.tab().View().Writes) > 0 {
			return true // the field saves by itself
		}
		return d.miss("%s has no button that is known to send the form", d.whereabouts())
	}
	if p.form == 0 && d.tab().Last().Do.Verb == action.Select && d.closeMenu() {
		return true
	}
	if !p.asIs && (p.form > 0 || d.page().Dialog != nil) {
		d.fillRequired(p.form)
	}
	buttons := scout.Best(d.page(), func(c outline.Control) int { return submits(c, p) })
	if len(buttons) > 1 && !slices.ContainsFunc(buttons, func(c outline.Control) bool { return c.Name != buttons[0].Name || c.Form == 0 }) {
		buttons = buttons[:1]
	}
	if len(buttons) > 1 {
		return d.ambiguous("the button that sends the form", buttons)
	}
	byButton := func() bool { return len(buttons) == 1 && d.click(buttons[0]) && (p.asIs || d.tookEffect()) }
	byEnter := func() bool {
		return p.enter != nil && d.move(scout.Move{Do: press("Enter", p.enter), Probe: true}) && d.tookEffect()
	}
	byDialog := func() bool { return d.page().Dialog != nil && d.confirm() && d.tookEffect() }
	if !d.attempt(byButton) && !d.attempt(byEnter) && !d.attempt(byDialog) {
		return d.miss("nothing on %s was seen to send the form", d.whereabouts())
	}
	d.surveyed("the form at " + d.tab().Parent().Page().Path)
	if d.page().Dialog != nil && d.tab().Parent().Page().Dialog == nil && len(fields(d.page())) == 0 {
		return d.confirm()
	}
	return true
}

// submits scores a control as the one that sends a form.
func submits(c outline.Control, p *pending) int {
	name := nameStems(c)
	inForm := p.form > 0 && c.Form == p.form
	if c.Input != nil || scout.Navigates(c) || c.OpensMenu || c.Row > 0 && !inForm || c.Form > 0 && !inForm && (p.form > 0 || !p.asIs) || c.Area == outline.InNavigation {
		return 0
	}
	verb := len(name) > 0 && covers(p.verb, name[:1])
	if !verb && (anyIn(declining, name) || anyIn(deleting, name)) {
		return 0
	}
	foreign := func(s string) bool { return !saving[s] && !covers(p.verb, []string{s}) && !editing[s] }
	if !inForm && c.Area != outline.InDialog && !p.asIs && slices.ContainsFunc(name, foreign) {
		return 0 // "Add time" does not send the field beside it
	}
	score := 0
	if verb {
		score += 8
	}
	if len(name) > 0 && saving[name[0]] {
		score += 6
	}
	if inForm && c.Submit {
		score += 12
	}
	if score > 0 {
		score += max(4-len(name), 0)
	}
	return score
}

// confirm says yes to the dialog or the page that asks.
func (d *draft) confirm() bool {
	d.pending = nil
	if d.blind() || d.page().Dialog != nil {
		return d.move(scout.Move{Do: action.Line{Verb: action.ConfirmDialog}, Probe: true})
	}
	buttons := scout.Best(d.page(), func(c outline.Control) int {
		if c.Input == nil && c.Area != outline.InNavigation && anyIn(agreeing, nameStems(c)) {
			return 1
		}
		return 0
	})
	if len(buttons) != 1 {
		return d.miss("nothing on %s asks for a confirmation", d.whereabouts())
	}
	return d.click(buttons[0])
}

// closeMenu closes a menu that saves its choice when it closes, by Escape or a click beside it.
func (d *draft) closeMenu() bool {
	beside := action.Line{Verb: action.Click, Target: &action.Target{Role: action.Heading, Nth: 1}}
	return slices.ContainsFunc([]action.Line{press("Escape", nil), beside}, func(line action.Line) bool {
		return d.attempt(func() bool { return d.move(scout.Move{Do: line, Probe: true}) && len(d.tab().View().Writes) > 0 })
	})
}

// tookEffect reports whether the probe saw the last move send something, or be answered by the page.
func (d *draft) tookEffect() bool {
	view, before := d.tab().View(), d.tab().Parent().Page()
	if view.Blind {
		return view.Trouble == ""
	}
	page := d.page()
	if len(page.Errors) > len(before.Errors) { // right only if the Then expects it
		return d.expectsRefusal() || slices.ContainsFunc(page.Errors, func(e string) bool { return strings.Contains(joined(d.behavior.Then), e) })
	}
	return len(view.Writes) > 0 || page.Path != before.Path || page.Dialog != nil && before.Dialog == nil ||
		page.Text != before.Text && (page.Dialog == nil) == (before.Dialog == nil)
}
