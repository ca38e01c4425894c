package claim

import (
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
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/sentence"
)

type (
	tab  = rehearse.Tab
	line = seam.Line
)

// control gives the target for a button, link or field. For an absence it is as wide as the name allows.
func (c claim) control(p clause.Phrase, pl place, denied bool) (*action.Target, bool) {
	p.Words = p.Words.Without(words.NewSet("disabled"))
	if name, _ := p.Name(); len(name) == 0 && !p.Bare() {
		if label, known := c.Spelling(p.Words.String()); known {
			p.Words = slices.Clone(p.Words)
			p.Words[0].Proper = true
			if label != p.Words.String() {
				c.Doubt("“%s” is checked as the page spells it, “%s”", p.Words, label)
			}
		}
	}
	target := &action.Target{Role: action.Control, In: pl.within(), Nth: p.Nth}
	if p.Owner != nil && p.Owner.Pronoun && target.In == nil && c.Focus.Name != "" && c.Orders && p.Noun.IsControl() { // "its Lend button"
		if pl.row = scene.Named(action.Place, c.Focus.Name); c.Subject != nil && c.Subject.Role == action.Row {
			pl.row = c.Subject
		}
		target.In = pl.row
	}
	switch {
	case p.Noun == clause.Checkbox || p.Noun == clause.Radio:
		target.Role = action.Role(p.Noun)
	case p.Noun.IsField():
		target.Role = action.Field
	case p.Noun == clause.Button && !denied && c.Blind() && !c.Stage.Sees():
		target.Role = action.Button
	}
	name, ok := c.value(p)
	if !ok && c.Orders && c.Blind() && c.Stage.Sees() && len(p.Words) == 1 && p.Noun.IsControl() && !p.Words.Has(looks) {
		// The page's capital is not known, and an absence forgives it.
		word := p.Words[0].Text
		name, ok = strings.ToUpper(word[:1])+word[1:], denied && c.Doubt("“%s” is taken for the control's name", p.Words)
	}
	if ok && target.Role == action.Checkbox && pl.row == nil && c.WasRecord(name) && len(c.Picked) > 0 {
		target.In = scene.Named(action.Row, name)
		return target, true
	}
	target.Name = action.Literal(name)
	if ok && (denied || c.Blind() || pl.row != nil && !c.Seen()) {
		return target, true
	}
	want := scene.Want{Use: scene.ToClick, Object: p, Near: c.Field}
	if pl.row != nil || pl.scope != nil && ok {
		return target, ok
	}
	hit, alone := c.Scene().Find(want)
	if !hit.Usable() || hit.Score < scene.Whole-20 && !p.Bare() || ok && !slices.Contains(append(hit.Aliases, hit.Name), name) {
		return target, ok
	}
	if c.Take(hit); ok && !alone {
		return target, true
	}
	return &hit.Aim, alone && !denied
}

// purpose reads "no button for adding a dashboard" by the control that the Test account is offered for that on the same page.
func (c claim) purpose(p clause.Phrase, places []clause.Phrase, denied bool) bool {
	kind := c.Tail[len(c.Tail)-1:]
	if len(places) != 1 || !p.Words.Has(scene.Creating) || !c.Seen() {
		return c.uncovered(p)
	}
	hit, ok := walk.SceneOf(c.Tab().As(c.SpecFacts.Test)).Maker(p.Words, kind)
	return ok && c.shown(&hit.Target, denied) && c.Doubt("it is taken to be %s, which %s is offered there", &hit.Target, c.SpecFacts.Test)
}

var stateTests = map[clause.State]action.Test{
	clause.Enabled: action.IsEnabled, clause.Disabled: action.IsDisabled, clause.Checked: action.IsChecked,
	clause.Unchecked: action.IsNotChecked, clause.Selected: action.IsSelected,
}

var active = words.NewSet("active current highlighted")

// asSelected reads "the Notes tab is active" and "Notes is the active tab" as claims that it is selected.
func asSelected(c clause.Clause) clause.Clause {
	tail := c.Tail.Without(sentence.Articles)
	if c.State == clause.Done {
		tail = slices.Concat(c.Word, tail)
	}
	if c.Verb != clause.Be || len(c.Subjects) != 1 || len(tail) == 0 || !tail[0].In(active) ||
		len(tail.Without(active).Without(words.NewSet("tab one"))) > 0 ||
		c.Subjects[0].Noun != clause.Tab && !tail.Has(words.NewSet("tab")) {
		return c
	}
	subject := c.Subjects[0]
	subject.Noun = clause.Tab
	c.Subjects, c.State, c.Tail = []clause.Phrase{subject}, clause.Selected, nil
	return c
}

// ofChoice reads "Delivery is set to Courier", where that is one of some radios.
func (c claim) ofChoice() bool {
	things := c.Phrases()
	if c.Verb != clause.Be || c.State != clause.Filled && c.State != clause.Stateless || len(c.Subjects) != 1 || len(things) != 1 ||
		things[0].Prep != clause.Direct || things[0].Negated || len(c.Subjects[0].Words) == 0 || c.Blind() {
		return false
	}
	group := c.Subjects[0]
	group.Prep, group.Noun = clause.Beside, clause.Thing
	name := clause.Spelled(things[0].Source)
	hit, ok := c.Scene().Find(scene.Want{Use: scene.ToTick, Object: route.Phrase(name, clause.Radio), Scopes: []clause.Phrase{group}})
	if !ok || hit.Role != action.Radio || scene.Plain(hit.Name) != scene.Plain(name) || len(hit.Doubts) > 0 || !hit.Usable() {
		return false
	}
	return c.check(on(&hit.Target), action.IsChecked, action.Operand{}, c.Negated) && c.Doubt("“%s” is taken for a choice", name)
}

// choices reads "the options are A, B and C" of the select that the step has opened, or of a group of radios.
func (c claim) choices() bool {
	what, things := clause.FirstOf(c.Subjects), c.Phrases()
	if c.Verb != clause.Be || c.State != clause.Stateless || c.Negated || len(c.Subjects) != 1 || len(what.Source) == 0 || !what.Bare() ||
		!what.Source[len(what.Source)-1].Is("choices", "options") || len(things) < 2 || !c.Seen() {
		return false
	}
	kind, found := action.Target{Role: action.Radio}, 0
	if c.Field != nil && c.Field.Role == action.Dropdown {
		kind = action.Target{Role: action.Option, In: &c.Field.Target}
	}
	for _, p := range things {
		name, ok := c.literal(p)
		one := kind
		if one.Name = action.Literal(name); c.finds(&one) {
			found++
		}
		if !ok || p.Prep != clause.Direct || !c.shown(&one, false) {
			return false
		}
	}
	return found > 0 && c.Doubt("it is not checked that there are no others")
}

// flagged reads "Name is marked as required", after a form was sent, as what the error at that field says.
func (c claim) flagged() bool {
	why := c.Tail.Without(words.NewSet("as"))
	var pl place
	if with := c.Tail.Without(words.NewSet("with")); len(with) == 1 && clause.IsQuoted(with[0]) &&
		c.Word.Has(words.NewSet("flagged marked")) && len(c.Acts) > 0 && len(c.Subjects) == 1 && c.isField(c.Subjects[0].Words) &&
		c.byLabel(&pl, c.Subjects[0]) {
		return c.shown(&action.Target{Role: action.Words, Name: action.Literal(with[0].Text), In: pl.field}, c.Negated)
	}
	if len(why) == 1 && why[0].Is("required") && c.Clicked == "" && !c.Dirty {
		return c.refuse("no check sees the mark of a required field")
	}
	return c.Word.Has(words.NewSet("marked flagged show")) && c.Source.Has(flagging) && len(why) == 1 &&
		why[0].Is("required", "invalid", "missing") &&
		len(c.Subjects) == 1 && !c.Negated && len(c.Acts) > 0 && c.isLabel(c.Subjects[0].Words) && c.byLabel(&pl, c.Subjects[0]) &&
		c.check(on(&action.Target{Role: action.Error, In: pl.field}), action.Says, text(why[0].Text), false) &&
		c.Doubt("any error there with that word will do")
}

// isField reports whether the last page that was seen has a field of that label.
func (c claim) isField(label sentence.Tokens) bool {
	return slices.ContainsFunc(c.LastSeen().Page().Controls, func(o outline.Control) bool {
		_, is := scene.Label(label, []string{o.Name})
		return is && o.Input != nil
	})
}

// byLabel takes a phrase for the field that a page of the step has had under that label.
func (c claim) byLabel(pl *place, p clause.Phrase) bool {
	label, ok := c.labelFor(p.Words)
	pl.field = scene.Named(action.Field, label)
	return ok
}

// stateOf checks that a control is enabled, checked, selected or empty.
func (c claim) stateOf(p clause.Phrase, places []clause.Phrase) bool {
	var pl place
	for _, where := range places {
		if where.Prep == clause.For && where.Source[0].Is("another") && c.State == clause.Empty {
			c.Doubt("“%s” is taken to say only why", where)
		} else if !c.locate(&pl, where) || len(pl.with)+len(pl.vague) > 0 || pl.other != nil {
			return c.uncovered(where)
		}
	}
	if c.State == clause.Empty {
		switch {
		case p.Noun == clause.List:
			return c.locate(&pl, p) && c.rows(pl, map[bool]action.Test{false: action.Is, true: action.IsNot}[c.Negated], 0)
		case p.Noun != clause.Field && !c.isLabel(p.Words) && c.Try(func() bool { return c.headed(&pl, p) }):
			return c.rows(pl, map[bool]action.Test{false: action.Is, true: action.IsNot}[c.Negated], 0)
		case !c.inField(&pl, p) && (!c.Blind() || p.Noun != clause.Thing || !slices.ContainsFunc(p.Words, sentence.Token.IsNaming) ||
			!c.unseen(&pl, p)):
			return false
		}
		return c.check(action.Subject{Kind: action.ValueOf, Target: pl.field}, action.IsEmpty, action.Operand{}, c.Negated)
	}
	if f := c.Field; c.State == clause.Selected && len(places) == 0 && p.Noun == clause.Thing && f != nil && f.Role == action.Dropdown &&
		slices.Contains(f.Input.Options, clause.Spelled(p.Words)) {
		return c.fieldValue(p, place{field: &f.Target}, c.Negated) && c.Doubt("it is taken to be said of %s", &f.Target)
	}
	test := stateTests[c.State]
	if p.Noun == clause.Field && len(p.Said) == 1 && p.Said[0].Is("box") && (test == action.IsChecked || test == action.IsNotChecked) ||
		p.Noun == clause.Thing && (test == action.IsChecked || test == action.IsNotChecked) {
		p.Noun = clause.Checkbox
	}
	target, ok := c.control(p, pl, false)
	switch {
	case !ok || test == "":
		return false
	case (test == action.IsEnabled || test == action.IsDisabled) && c.meansOnOrOff(p, target):
		test = map[action.Test]action.Test{action.IsEnabled: action.IsChecked, action.IsDisabled: action.IsNotChecked}[test]
		c.Doubt("“%s” is taken to say whether it is on, and not whether it can be changed", c.Word)
	case test == action.IsSelected && (target.Role == action.Radio || target.Role == action.Checkbox):
		test = action.IsChecked
	case test == action.IsSelected && p.Noun != clause.Tab && !c.Seen():
		return c.Missed("what “selected” means here cannot be told without a look at the page")
	}
	if (test == action.IsChecked || test == action.IsNotChecked) && c.MoreToDo && c.Seen() && makesSure.MatchString(c.Source.String()) {
		c.Doubt("it is taken for a check; to have the box changed, say Tick or Untick")
	}
	return c.check(on(target), test, action.Operand{}, c.Negated)
}

// meansOnOrOff reports whether "enabled" or "disabled" is said of a setting: of a box that is not called one, or that the step has changed.
func (c claim) meansOnOrOff(p clause.Phrase, target *action.Target) bool {
	changed := c.hasDone(func(do action.Line) bool {
		return (do.Verb == action.Tick || do.Verb == action.Untick) && do.Target.Name == target.Name && target.Name != ""
	})
	return c.Word.Has(words.NewSet("enabled disabled")) &&
		(changed || target.Role == action.Checkbox && (p.Noun != clause.Checkbox || p.Said.Has(words.NewSet("switch toggle"))))
}

var makesSure = regexp.MustCompile(`(?i)^(?:make sure|ensure) `)
