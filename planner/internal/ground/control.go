package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

// pick finds the control that a When names, and adds the lines that bring it into sight. A quoted
// label that the page lacks is left as it is, for the run to find missing or to find after an earlier step.
func (d *draft) pick(m mention, fallback action.Role) (outline.Control, bool) {
	if len(m.context) > 0 {
		return outline.Control{}, false
	}
	if m.role == "" || m.role == action.Words {
		m.role = fallback
	}
	if m.scope != nil && m.scope.Role == action.Row {
		return d.pickInRow(m, fallback)
	}
	if m.scope != nil && m.scope.Role == action.Field {
		return outline.Control{}, false
	}
	tab, found := d.tab().Seek(0, m.score)
	asWritten := outline.Control{Name: m.label, Role: m.role, Target: *m.target(fallback)}
	switch {
	case len(found) > 1 && m.nth == 0 && m.scope == nil:
		if found = d.narrow(found); len(found) > 1 {
			return asWritten, d.ambiguous("“"+m.source.String()+"”", found)
		}
	case len(found) == 0 && !m.exact && (m.label == "" || !d.blind() || m.role != action.Field && d.scout.Sees()):
		return asWritten, d.miss("%s has no control like “%s”", d.whereabouts(), m.source)
	case len(found) != 1 || m.nth != 0 && m.nth != 1 && m.nth != action.Last:
		if len(found) == 0 && (m.role == action.Button || m.role == action.Link) {
			asWritten.Target.Role = action.Control
		}
		return asWritten, true
	}
	if !m.exact {
		d.surveyed("“" + m.source.String() + "” is " + found[0].Target.String())
	}
	if m.scope != nil {
		found[0].Target.In = m.scope
	}
	if tab != d.tab() {
		d.goTo(tab)
	}
	return found[0], true
}

// narrow keeps, of controls with one name, those that belong to what the step is doing:
// the form that it has been filling, or the row of the record that it is about.
func (d *draft) narrow(found []outline.Control) []outline.Control {
	keep := func(test func(outline.Control) bool) {
		if kept := slices.DeleteFunc(slices.Clone(found), func(c outline.Control) bool { return !test(c) }); len(kept) > 0 {
			found = kept
		}
	}
	if form := d.formInUse(); form > 0 {
		keep(func(c outline.Control) bool { return c.Form == form })
		if !slices.ContainsFunc(found, func(c outline.Control) bool { return !c.Submit || c.Form != form }) {
			return found[:1] // one form's submit button, above and below it
		}
	}
	if d.it != nil && d.at == nil {
		row := rowOf(d.page(), d.it.name.Plain())
		keep(func(c outline.Control) bool { return c.List == 1 && c.Row == row })
	}
	return found
}

func (d *draft) pickInRow(m mention, fallback action.Role) (outline.Control, bool) {
	row := rowAt(d.page(), m.scope)
	tab, found := d.tab().Seek(row, func(c outline.Control) int {
		if row == 0 || (c.Area != outline.InMenu || c.List == 1 && c.Row > 0) && (c.List != 1 || c.Row != row) {
			return 0
		}
		return m.score(c)
	})
	c := outline.Control{Name: m.label, Role: m.role, Target: *m.target(fallback)}
	if m.role == action.Button || m.role == action.Link {
		c.Target.Role = action.Control
	}
	if len(found) == 1 && m.nth == 0 {
		if c = found[0]; tab != d.tab() {
			d.goTo(tab)
		} else if c.Name != "" {
			c.Target = *within(named(c.Role, action.Literal(c.Name)), m.scope)
		}
	}
	return c, len(found) == 1 || m.exact || m.label == ""
}

func (d *draft) whereabouts() string {
	if d.blind() {
		return "the page that the step is on by then, which the survey cannot see,"
	}
	return "the page at " + d.page().Path
}

// click uses a control, and notes what that means for the step.
func (d *draft) click(c outline.Control) bool {
	if d.signInByHand(c) {
		return true
	}
	move := scout.Click(c)
	move.Unseen = d.spoils(move.Do)
	d.leaves = d.leaves || signsOut(c.Name)
	d.removes = d.removes || anyIn(deleting, words.Stems(c.Name)) || anyIn(declining, words.Stems(c.Name))
	d.pending, d.listing = nil, false
	if d.move(move); d.it == nil && len(d.values) > 0 && c.Submit && len(d.tab().View().Writes) > 0 {
		d.make("", d.values[0].value, nil)
	}
	return true
}
