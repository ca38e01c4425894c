package rules

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/critic/internal/review"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
)

// Words alone cannot tell whether `link "Log time"` is the right locator for "Log time", or whether the page's "Assignee"
// is the criterion's "owner". The page can, so the run is given the check that the criterion's own words make.
var crossCheck = review.Rule{
	Name: plan.RuleCrossCheck,
	Doc:  "In the run: a check held, but the page contradicts the same check with the criterion's own row, column, place or name.",
	Run: func(p *review.Pass) {
		p.Each(func(b *review.Behavior) {
			s := b.Proof().Step
			add := func(after action.Line, checks ...action.Line) {
				for _, check := range checks {
					cross := plan.CrossCheck{Check: check, After: after}
					if !slices.ContainsFunc(s.Lines(), func(l plan.Line) bool { return l.String() == check.String() }) &&
						!slices.ContainsFunc(s.Wanted.CrossChecks, func(c plan.CrossCheck) bool { return c.Dispute() == cross.Dispute() }) {
						s.Wanted.CrossChecks = append(s.Wanted.CrossChecks, cross)
					}
				}
			}
			for _, f := range b.Facts() {
				l, usable := soleCheck(s, f)
				switch {
				case !usable, b.Proof().Linked && slices.ContainsFunc(s.Readings, func(r plan.Reading) bool {
					return r.Clause == l.Clause && strings.Contains(r.Doubt, plan.InNoRow)
				}):
				case f.Polarity == claim.Absent && l.Polarity == claim.Absent:
					add(l.Do, wider(p.Words(b), b, f, l)...)
				case f.Polarity == claim.Present && l.Polarity == claim.Present:
					add(l.Do, narrower(b, f, l)...)
				}
			}
			d := doingOf(p, b)
			if before, verb, found := d.unspokenDeed(); found {
				add(before.Do, (&action.Target{Role: action.Button, Name: action.Literal(verb), Partial: true}).Check(action.IsNotShown))
			}
			if open, record, found := d.unnamedWay(); found {
				add(open.Do, (&action.Target{Role: action.Words, Name: action.Literal(record)}).Check(action.IsShown))
			}
		})
	},
}

// soleCheck gives the last page check of a fact. A line that the step has twice may stand for something else the other time.
func soleCheck(s *review.Step, f *review.Fact) (claim.Line, bool) {
	if len(f.Serving) == 0 {
		return claim.Line{}, false
	}
	l := f.Serving[len(f.Serving)-1]
	times := len(slices.DeleteFunc(s.Lines(), func(other plan.Line) bool { return other.String() != l.String() }))
	return l, times == 1 && l.Do.Subject.Target != nil && !f.Is(claim.Arrival, claim.Refusal) && !l.Captures() &&
		(!f.Is(claim.Telling) || f.Polarity == claim.Absent && len(f.Asserted()) == 1)
}

func within(t action.Target, scope *action.Target) *action.Target {
	t.In = scope
	return &t
}

var section = anyWord(`history|timeline|log|notes|comments`)

// placeOf is the scope that a fact's words describe, or nil.
func placeOf(f *review.Fact) *action.Target {
	if len(f.Place.Values) == 1 && len(f.Place.Names()) == len(claim.Content(f.Place.Values[0].Text)) {
		return &action.Target{Role: action.Place, Name: action.Literal(f.Place.Values[0].Text)}
	}
	// a capital makes it a name that the page must bear out
	if at := slices.IndexFunc(f.Place.Words, section.MatchString); at >= 0 && len(f.Place.Values) == 0 {
		return &action.Target{Role: action.Place, Name: action.Literal(strings.ToUpper(f.Place.Words[at][:1]) + f.Place.Words[at][1:])}
	}
	words := slices.DeleteFunc(slices.Clone(f.Place.Words), func(word string) bool {
		return !claim.Meets(claim.Words(word), f.Place.Names())
	})
	if len(words) == 0 || len(f.Place.Values) > 0 {
		return nil
	}
	return &action.Target{Role: action.Place, Name: action.Literal(strings.Join(words, " "))}
}

// wider gives an absence as the criterion has it: by its name alone, in any role that would break it, and in no scope of the drafter's own.
func wider(words []string, b *review.Behavior, f *review.Fact, l claim.Line) []action.Line {
	t := l.Do.Subject.Target
	known := func(text action.Text) bool {
		return text != "" && len(claim.Beyond(claim.Words(text.Plain()), words)) == 0
	}
	sought := slices.Concat([]action.Text{t.Name}, t.With)
	if l.Do.Test.TakesValue() && !l.Counts() {
		sought = []action.Text{l.Do.Want.Text}
	}
	sought = slices.DeleteFunc(sought, func(text action.Text) bool { return text == "" || len(sought) > 1 && !known(text) })
	if values := f.Asserted(); len(values) == 1 && values[0].Kind == claim.Quoted &&
		(len(sought) != 1 || !strings.Contains(string(sought[0]), "{")) && !f.Describes() {
		sought = []action.Text{action.Literal(values[0].Text)}
	} else if records := recordsOf(b); len(sought) == 1 && !known(sought[0]) && len(records) == 1 &&
		claim.Holds(sought[0].Plain(), records[0]) && !strings.Contains(string(sought[0]), "{") {
		sought = []action.Text{action.Literal(records[0])}
	}
	if verb := claim.Offered(f.Text); verb != "" && f.Is(claim.Offering) && len(f.Asserted()) == 0 &&
		(t.In == nil || t.In.Role == action.Row) {
		offer := action.Target{Role: action.Control, Name: action.Literal(verb), Partial: true, In: t.In}
		return []action.Line{offer.Check(action.IsNotShown)}
	}
	if noun := f.Noun(); noun != "" && len(sought) == 1 && !known(sought[0]) && len(b.Context().Typed) == 0 {
		return []action.Line{(&action.Target{Role: action.Cell, Name: action.Literal(noun)}).Check(action.IsNotShown)}
	}
	if len(sought) != 1 || t.Role == action.Element || t.Column != "" && known(t.Column) || t.Role == action.Cell &&
		!l.Do.Test.TakesValue() && len(f.Asserted()) == 0 {
		return nil
	}
	wide := action.Target{Role: action.Words, Name: sought[0], Partial: t.Partial}
	switch {
	case f.Is(claim.Offering) && t.Role != action.Words && !f.Says(aField):
		wide.Role = action.Control
	case f.Is(claim.Offering), l.Do.Test.TakesValue() && !l.Counts() && (f.Describes() || !f.Is(claim.Listing)):
		return nil
	case t.Role == action.Row, f.Is(claim.Listing, claim.Changing) && !f.Describes():
		wide.Role = action.Row
	}
	for scope := t.In; scope != nil && wide.In == nil; scope = scope.In {
		if known(scope.Name) || scope.Role == action.Row || scope.Role == action.Place || namesRole(f, scope.Role) && scope.Name == "" {
			wide.In = scope
		}
	}
	switch plain := t.In == nil || slices.Contains([]action.Role{action.Main, action.Table, action.List}, t.In.Role) && t.In.Name == ""; {
	case wide.In != nil:
	case plain && wide.Role == action.Words:
		wide.In = t.In
	case !plain:
		wide.In = placeOf(f)
	}
	if wide.Role == action.Words {
		wide.Partial = false
	}
	if wide.Role == action.Row && t.Role == action.Words && wide.Name == t.Name && t.In == nil {
		return nil // the text is the wider of the two
	}
	line := wide.Check(action.IsNotShown)
	line.InSight = l.Do.InSight
	return []action.Line{line}
}

var aField = anyWord(`fields?|options?|checkbox\w*`)

// narrower gives a presence as the criterion has it: the whole value, under its label, in its record and its place.
func narrower(b *review.Behavior, f *review.Fact, l claim.Line) []action.Line {
	t, do := l.Do.Subject.Target, l.Do
	record, _ := recordOf(b, f)
	value := do.Want.Text
	switch {
	case l.Counts(), l.Orders(), l.Has(action.Element, action.Field, action.Dropdown, action.Checkbox), do.Test == action.Says:
		return nil
	case do.Test == action.IsShown && len(t.With) > 0:
		value = t.With[len(t.With)-1]
	case do.Test == action.IsShown:
		value = t.Name
	}
	if value == "" || !f.Describes() && f.Label == "" || strings.EqualFold(value.Plain(), record) {
		return amongRecords(f, l)
	}
	if !claim.Holds(f.Text, value.Plain()) && !slices.Contains(b.Context().Typed, strings.ToLower(value.Plain())) &&
		do.Subject.Kind != action.NumberIn && !figures.MatchString(value.Plain()) {
		return nil
	}
	var row *action.Target
	for _, scope := range l.Do.Targets() {
		if scope.Role == action.Row && (record == "" || claim.Holds(scope.String(), record)) {
			row = &action.Target{Role: action.Row, Name: scope.Name, Column: scope.Column, Nth: scope.Nth, In: scope.In}
			if scope.Name == "" && len(scope.With) > 1 {
				row.Name = scope.With[0]
			}
		}
	}
	if row != nil && (row.Name == value || row.Name == "" && row.Nth == 0) {
		row = nil
	}
	rows := []*action.Target{row}
	if row == nil && record != "" {
		rows = append(rows, &action.Target{Role: action.Row, Name: action.Literal(record)})
	}
	var checks []action.Line
	for _, row := range rows {
		if check, ok := placed(f, l, value, row); ok {
			checks = append(checks, check)
		}
	}
	return checks
}

// placed puts a check under the fact's label, in a row if one is given. It reports false if that would be no stricter.
func placed(f *review.Fact, l claim.Line, value action.Text, row *action.Target) (action.Line, bool) {
	t, check := l.Do.Subject.Target, l.Do
	check.Within = 0
	moves := row != nil && !claim.Holds(t.String(), row.Name.Plain())
	relabels := f.Label != "" && !hasLabel(l, f.Label)
	partial := check.Test != action.Is && check.Test != action.IsShown && !f.Says(inPart)
	scope := row
	if !moves && t.Role != action.Row && (row != nil || !relabels) {
		scope = t.In
	}
	if t.Role == action.Cell && !partial {
		cell := action.Target{Role: action.Cell, Name: t.Name}
		if relabels {
			cell.Name = action.Literal(f.Label)
		}
		check.Subject.Target = within(cell, scope)
		return check, moves || relabels
	}
	switch {
	case relabels:
		scope = within(action.Target{Role: action.Detail, Name: action.Literal(f.Label)}, row)
	case t.Role == action.Cell:
		scope = within(*t, scope)
	case partial && !moves:
		scope = t
	}
	return (&action.Target{Role: action.Words, Name: value, In: scope}).Check(action.IsShown), (moves || relabels || partial) &&
		check.Subject.Kind != action.NumberIn
}

// amongRecords gives the check that a record is among a list's, or in a named place, where the step's would be content with its name
// anywhere.
func amongRecords(f *review.Fact, l claim.Line) []action.Line {
	t := l.Do.Subject.Target
	name := t.Name
	if l.Do.Test.TakesValue() {
		name = l.Do.Want.Text
	}
	loose := t.Role == action.Words || t.Role == action.Link || t.Role == action.Heading || t.Role == action.Main ||
		t.Role == action.Message
	place := placeOf(f)
	if place != nil && claim.Meets(f.Place.Names(), l.Speaks()) {
		place = nil
	}
	switch {
	case name == "" || f.Is(claim.Offering) || l.Has(action.Row) && t.Role != action.Row:
	case f.Says(inAList) && (loose && (t.In == nil || t.In.Role == action.Main) || t.Role == action.Row && (place != nil || t.Partial)):
		return []action.Line{(&action.Target{Role: action.Row, Name: name, In: place}).Check(action.IsShown)}
	case place != nil && (loose || t.Role == action.Row) && !f.Says(aPage):
		return []action.Line{(&action.Target{Role: action.Words, Name: name, In: place}).Check(action.IsShown)}
	}
	return nil
}

// unspokenDeed finds the line before a last button whose name is none of the criterion's, where no line has the When's verb.
// If the page has a button with that verb too, the other one was pressed.
func (d doing) unspokenDeed() (before claim.Line, verb string, found bool) {
	verb, last := claim.Verb(d.when), len(d.all)-1
	if verb == "" || last < 1 || claim.Meets(claim.Words(verb), speech(d.all)) {
		return before, "", false
	}
	name, before := claim.Content(pressed(d.all[last])), d.all[last-1]
	stays := before.Entered() != "" || isOpen(before)
	return before, verb, stays && len(name) > 0 && !claim.Meets(name, d.words) && !plainButton.MatchString(pressed(d.all[last]))
}

var plainButton = anyWord(`save|submit|ok|apply|confirm|update|send|go|search|continue|next|done|yes|create|add|filter`)

// unnamedWay finds a record that the criterion names and no line does, with the last line that goes to a record's page: its name must be
// there.
func (d doing) unnamedWay() (way claim.Line, record string, found bool) {
	ways := slices.DeleteFunc(slices.Clone(d.all), func(l claim.Line) bool {
		byLink := l.Do.Verb == action.Click && l.Do.Target.Role == action.Link && len(claim.Words(l.Do.Target.Name.Plain())) > 1 &&
			!claim.Meets(claim.Content(l.Do.Target.Name.Plain()), d.words) && claim.Offered(l.String()) == ""
		return !byLink && (!isOpen(l) || !hasID.MatchString(l.Do.Value.Plain()))
	})
	records := slices.DeleteFunc(slices.Concat(d.mentions, d.GivenValues), func(m claim.Mention) bool {
		return m.Use != claim.Named || m.Names || m.Kind != claim.Quoted && (m.Kind != claim.Code || strings.Contains(m.Text, "/"))
	})
	if len(ways) != 1 || len(records) == 0 || slices.ContainsFunc(records, func(m claim.Mention) bool { return m.In(d.all...) }) {
		return way, "", false
	}
	return ways[0], records[0].Text, true
}

var hasID = regexp.MustCompile(`/\d+/?$`)
