package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenControls holds the shapes that say what state a control is in.
func thenControls() []shape {
	const (
		is     = " (be|become|remain|stay) "
		dialog = "[<text>] [confirmation|confirm|modal] (dialog|modal|popup) [box] [[titled|named|called|headed] <text>] "
	)
	return []shape{
		polar("<any>"+is+"(disabled|greyed out|grayed out)", stateIs(action.Control, action.IsDisabled)),
		polar("<any>"+is+"(enabled|clickable)", stateIs(action.Control, action.IsEnabled)),
		polar("<any> be (clicked|pressed) | [<who>] (click|press) <any>", func(d *draft, m sentence.Match) bool {
			return d.is.Able && stateIs(action.Control, action.IsEnabled)(d, m)
		}),
		plain("disabled <any> $appear | [<who>] $see disabled <any> | <any> $appear [as] disabled", stateIs(action.Control, action.IsDisabled)),
		polar("<val>"+is+"(selected|chosen) (in|for|as) <any> | <any> (have|show) <val> selected", func(d *draft, m sentence.Match) bool {
			field, ok := d.namedField(m["any"], true)
			return ok && d.check(action.Subject{Kind: action.ValueOf, Target: field}, action.Is, text(literal(m["val"][0])))
		}),
		polar("value (of|in) <any> ($equal|contain) <val>", valueIs),
		polar("<any>"+is+"(checked|ticked|selected|switched on|turned on|on)", stateIs(action.Checkbox, action.IsChecked)),
		polar("<any>"+is+"(unchecked|unticked|switched off|turned off|off)", stateIs(action.Checkbox, action.IsNotChecked)),
		polar("<any>"+is+"(empty|blank|cleared)", valueIs),
		polar("<any> ($equal|contain|hold|keep|have [value]|be (filled|prefilled|pre-filled) with) [value] <val>", valueIs),
		polar("[<who>] [carry on|continue|go on] [to] edit <noun>", canEdit),
		polar(dialog+"(open|$appear|(be|stay|remain) (open|opened))", dialogIs(action.IsShown)),
		plain("no "+dialog+"(open|$appear)", dialogIs(action.IsNotShown)),
		polar(dialog+"(close|$vanish|be closed)", dialogIs(action.IsNotShown)),
		plain(dialog+"(open|$appear) (asking|showing|$about) <text1>", func(d *draft, m sentence.Match) bool {
			return d.shownText(within(named(action.Words, literal(m["text1"][0])), named(action.Dialog, action.Literal(m.Text("text")))))
		}),
		plain("[there be|[<who>] see|page (show|have)] [exactly] <n> <any> [$appear]", soManyControls),
	}
}

func dialogIs(test action.Test) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		d.is.Still = d.is.Still || d.is.Tokens.Has(keeping) || d.is.Tokens[0].Is("no")
		d.removes = d.removes || test == action.IsNotShown && !d.is.Still
		return d.check(onPage(named(action.Dialog, action.Literal(m.Text("text")))), test, nothing)
	}
}

// soManyControls grounds `2 "Remove" buttons are shown`.
func soManyControls(d *draft, m sentence.Match) bool {
	named, ok := d.readMention(m["any"])
	if !ok || !named.exact || named.role != action.Button && named.role != action.Link {
		return false
	}
	target, ok := d.seen(named, action.Control)
	return ok && d.assert(action.Subject{Kind: action.CountOf, Target: target}, action.Is, number(count(m, "n")))
}

// seen is the target for a control that a Then names: the page's own spelling of an unquoted label, or the label as written.
func (d *draft) seen(m mention, fallback action.Role) (*action.Target, bool) {
	if m.exact {
		target := m.target(fallback)
		if target.Role == action.Dropdown {
			target.Role = action.Field
		}
		found := scout.Best(d.lastSeen(), m.score)
		if len(found) > 0 && sameLabel(found[0].Name, m.label) && target.Role != action.Field && (m.role == "" || m.role == action.Button || m.role == action.Control || m.role == action.Option || m.role == action.Tab) {
			target.Role = found[0].Role
		}
		return target, len(m.context) == 0
	}
	for _, page := range []*outline.Page{d.lastSeen(), d.tab().As(d.cast.test).Page()} {
		if found := scout.Best(page, m.score); len(found) == 1 && m.label != "" && found[0].Name != "" {
			target := named(found[0].Role, action.Literal(found[0].Name))
			target.In = m.scope
			return target, d.surveyed("“" + m.source.String() + "” is " + target.String())
		}
	}
	return nil, d.miss("no control like “%s” was seen", m.source)
}

func stateIs(fallback action.Role, test action.Test) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		target := d.shown
		if !isIt(m["any"]) {
			named, ok := d.readMention(m["any"])
			if !ok || !hasState(named.role, test) || named.role == "" && named.exact && !d.blind() && len(scout.Best(d.page(), named.score)) == 0 {
				return false
			}
			if target, ok = d.seen(named, fallback); !ok {
				return false
			}
		}
		if target == nil || !hasState(target.Role, test) && target.Role != action.Words {
			return false
		}
		if target.Role == action.Words {
			target = within(named(fallback, target.Name), target.In)
		}
		if test == action.IsDisabled && !d.is.Negated || test == action.IsEnabled && d.is.Negated {
			d.deny(target)
			d.is.Still = d.is.Still || d.onlyGaveInput() && !d.is.Tokens.Has(words.StemSet("become"))
		}
		d.is.Still = d.is.Still || d.is.Tokens.Has(keeping)
		return d.check(onPage(target), test, nothing)
	}
}

var keeping = words.StemSet("keep remain stay")

// hasState reports whether things of a role can be in the state that a test asks about.
func hasState(role action.Role, test action.Test) bool {
	if test == action.IsChecked || test == action.IsNotChecked {
		return slices.Contains([]action.Role{"", action.Checkbox, action.Radio, action.Field, action.Option}, role)
	}
	return !slices.Contains([]action.Role{action.Row, action.Table, action.Heading, action.Image, action.Dialog, action.Words}, role)
}

// namedField is the field that a Then names. A bare label must be a field of the page, unless the clause can mean nothing else.
func (d *draft) namedField(tokens sentence.Tokens, certain bool) (*action.Target, bool) {
	named, ok := d.readMention(tokens)
	saysField := named.role == action.Field || named.role == action.Dropdown
	if !ok || !saysField && (named.role != "" || !named.exact) {
		return nil, false
	}
	named.role = action.Field
	found := scout.Best(d.lastSeen(), named.score)
	if len(found) > 0 && (found[0].Role == action.Checkbox || found[0].Role == action.Radio) {
		return nil, false
	}
	if !saysField && len(found) != 1 && (!certain || d.scout.Sees() && !d.blind()) && !d.filled(named.label) {
		return nil, false
	}
	return d.seen(named, action.Field)
}

// filled reports whether the step gave a value to a field of that name.
func (d *draft) filled(label string) bool {
	return slices.ContainsFunc(d.entries, func(e entry) bool {
		return e.Do.Target != nil && e.Do.Target.Role == action.Field && e.Do.Target.Name.Plain() == label
	})
}

func valueIs(d *draft, m sentence.Match) bool {
	target, ok := d.namedField(m["any"], d.is.Tokens.Has(words.NewSet("value")))
	if !ok {
		return false
	}
	subject := action.Subject{Kind: action.ValueOf, Target: target}
	d.is.Still = d.is.Still || d.is.Tokens.Has(keeping)
	switch {
	case !m.Has("val"):
		d.removes = d.removes || words.Holds(d.words, "cleared")
		return d.check(subject, action.IsEmpty, nothing)
	case !d.is.Tokens.Has(containing):
		return d.check(subject, action.Is, text(literal(m["val"][0])))
	case d.isDropdown(m["any"]):
		return d.refuse("a dropdown may contain an option that is not chosen; say “is selected” if it is")
	}
	return d.check(subject, action.Contains, text(literal(m["val"][0])))
}

func (d *draft) isDropdown(tokens sentence.Tokens) bool {
	named, _ := d.readMention(tokens)
	found := scout.Best(d.lastSeen(), named.score)
	return named.role == action.Dropdown || len(found) > 0 && found[0].Role == action.Dropdown
}

// canEdit grounds "can carry on editing her details": the record's own form is open, and is no longer the one that made it.
func canEdit(d *draft, m sentence.Match) bool {
	r, ok := d.refer(noun(m, "noun"))
	if !ok || !d.is.Able || d.is.Negated || d.form == nil || r.madeBy != d.behavior.ID {
		return false
	}
	probe := *d
	if !probe.open(r) {
		return false
	}
	field, ok := nameField(probe.page(), r.kindStems())
	if !ok {
		return false
	}
	d.assert(action.Subject{Kind: action.ValueOf, Target: &field.Target}, action.Is, text(r.name))
	d.assert(onPage(&field.Target), action.IsEnabled, nothing)
	return d.assert(about(action.URL), action.IsNot, text(action.Literal(d.form.Page().Path)))
}

// onlyGaveInput reports whether the When did no more than type or leave unticked. A button that such input does not enable has refused it.
func (d *draft) onlyGaveInput() bool {
	return !slices.ContainsFunc(d.entries, func(e entry) bool {
		leaves := e.Do.Verb == action.Fill || e.Do.Verb == action.Untick || e.Do.Verb == action.Press
		return e.part == when && !leaves
	})
}
