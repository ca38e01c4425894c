package claim

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
)

func either(right, wrong bool) (Fit, bool) {
	if wrong && !right {
		return Opposes, true
	}
	return serves(right), true
}

// fitStep judges a check of a fact that says by how much a number moves: "the count drops by one".
func (f Fact) fitStep(l Line, c Context) (Fit, bool) {
	values := slices.Concat(f.Subject.Values, f.Predicate.Values)
	at := slices.IndexFunc(values, func(v Value) bool { return v.Step })
	toValue := slices.ContainsFunc(f.Predicate.Values, func(v Value) bool { return v.Kind == Number && !v.Step })
	if f.Is(Falling) == f.Is(Rising) || toValue || f.Polarity != Present || at < 0 && !f.Says(moving) {
		return Unrelated, false
	}
	sign := 1.0
	if f.Is(Falling) {
		sign = -1
	}
	var moves []float64 // what the check may say that the number moves by
	text, absolute := judge.NumberIn(l.Do.Want.Text.Plain())
	switch want, _ := strconv.ParseFloat(text, 64); {
	case len(l.Do.Want.Text.Refs()) > 0 && l.Do.Test == action.Is:
		moves = []float64{float64(l.Do.Want.Plus)}
	case len(l.Do.Want.Text.Refs()) > 0 && at < 0:
		return either(l.Do.Test == action.MoreThan && sign > 0 || l.Do.Test == action.LessThan && sign < 0, true)
	case absolute && l.Do.Test == action.Is:
		for _, from := range c.Figures {
			moves = append(moves, want-from)
		}
	}
	right := slices.ContainsFunc(moves, func(by float64) bool {
		if at < 0 {
			return by*sign > 0
		}
		step, _ := strconv.ParseFloat(strings.ReplaceAll(values[at].Text, ",", ""), 64)
		return math.Abs(by-sign*step) < 1e-6
	})
	return serves(right), true
}

var moving = regexp.MustCompile(`\b(?:increas\w+|decreas\w+|reduced|goes (?:up|down)|rises|grows|shrinks|(?:drops|falls)$)`)

var (
	stateWord = regexp.MustCompile(`\b(enabled|clickable|disabled|gr[ae]yed|read-only|checked|ticked|unchecked|unticked|selected|empty|` +
		`blank|cleared|closes|closed|dismissed)\b`)
	// stateTests gives the test that a word asks for, and its opposite.
	stateTests = map[string][2]action.Test{
		"enabled": {action.IsEnabled, action.IsDisabled}, "clickable": {action.IsEnabled, action.IsDisabled},
		"disabled": {action.IsDisabled, action.IsEnabled}, "greyed": {action.IsDisabled, action.IsEnabled},
		"grayed": {action.IsDisabled, action.IsEnabled}, "read-only": {action.IsDisabled, action.IsEnabled},
		"checked": {action.IsChecked, action.IsNotChecked}, "ticked": {action.IsChecked, action.IsNotChecked},
		"unchecked": {action.IsNotChecked, action.IsChecked}, "unticked": {action.IsNotChecked, action.IsChecked},
		"selected": {action.IsSelected, action.IsNotSelected},
		"empty":    {action.IsEmpty, action.IsNotEmpty}, "blank": {action.IsEmpty, action.IsNotEmpty},
		"cleared": {action.IsEmpty, action.IsNotEmpty},
		"closes":  {action.IsNotShown, action.IsShown}, "closed": {action.IsNotShown, action.IsShown},
		"dismissed": {action.IsNotShown, action.IsShown},
	}
	overlay = regexp.MustCompile(`\b(?:dialog|modal|pop-?up|menu|form|panel|drawer|window)\b`)
)

// fitState judges a check of a fact that gives a control's state. The same words may be a status, which other rules judge.
func (f Fact) fitState(l Line, _ Context) (Fit, bool) {
	word := stateWord.FindString(strings.Join(f.Predicate.Words, " "))
	tests, known := stateTests[word]
	if !known || f.Is(Telling) || tests[0] == action.IsNotShown && !f.Says(overlay) {
		return Unrelated, false
	}
	if negating.MatchString(f.shape) {
		tests[0], tests[1] = tests[1], tests[0]
	}
	named := len(f.Subject.Values) == 0 || slices.ContainsFunc(f.Subject.Values, func(v Value) bool { return v.In(l) })
	switch {
	case tests[0] == action.IsNotShown:
		return either(l.Do.Test == tests[0], l.Do.Test == tests[1] && l.Has(action.Dialog) && l.Do.Subject.Target.In == nil &&
			l.Clause != "" && Holds(l.Clause, word))
	case tests[0] == action.IsEmpty && (showsNone(l) || l.Do.Test == action.IsNotShown || l.Do.Test == action.Is && l.Do.Want.Text == ""):
		return Serves, true
	case tests[0] == action.IsSelected && named && (l.Do.Subject.Kind == action.ValueOf && l.Do.Test == action.Is ||
		l.Do.Test == action.IsChecked):
		return Serves, true
	case l.Do.Test == tests[0] || l.Do.Test == tests[1]:
		return either(named && l.Do.Test == tests[0], named)
	}
	return Unrelated, false
}

var (
	upwards = regexp.MustCompile(`\b(?:ascending|a ?(?:to|-) ?z|alphabetical\w*|low\w* to ` +
		`high\w*|(?:cheapest|lowest|smallest|oldest|earliest|shortest|soonest|lightest|least \w+) (?:\w+ ){0,3}(?:first|to|at the top|on ` +
		`top))\b`)
	downwards = regexp.MustCompile(`\b(?:descending|z ?(?:to|-) ?a|reverse\w*|high\w* to ` +
		`low\w*|(?:highest|largest|biggest|newest|latest|longest|heaviest|dearest|most \w+) (?:\w+ ){0,3}(?:first|to|at the top|on top))\b`)
	isAbove = regexp.MustCompile(`\b(?:above|before|ahead)\b`)
	isBelow = regexp.MustCompile(`\b(?:below|after)\b`)
	atStart = regexp.MustCompile(`\b(?:first|top)\b`)
	atEnd   = regexp.MustCompile(`\b(?:last|bottom)\b`)
)

// Orders reports whether a check says where something stands in a list.
func (l Line) Orders() bool {
	return slices.Contains([]action.Test{action.IsBefore, action.IsAfter, action.IsAscending, action.IsDescending}, l.Do.Test) ||
		slices.ContainsFunc(l.Do.Targets(), func(t *action.Target) bool { return t.Nth != 0 }) ||
		indexed.MatchString(l.Do.Subject.Name.Plain())
}

var indexed = regexp.MustCompile(`\[-?\d+\]`)

// fitOrder judges a check of a fact that says how a list is sorted, or that something stands at one of its ends.
func (f Fact) fitOrder(l Line, c Context) (Fit, bool) {
	if !f.Is(Sorting, Ranking) || f.Polarity != Present || !l.Orders() {
		return Unrelated, f.Is(Sorting) && len(f.Asserted()) == 0
	}
	if test := l.Do.Test; test == action.IsAscending || test == action.IsDescending {
		if !f.Is(Sorting) {
			return Unrelated, true
		}
		down, up := f.Says(downwards), f.Says(upwards) && !f.Says(downwards)
		column := Content(l.Do.Subject.Target.Name.Plain())
		by := strings.Contains(f.shape, " by ")
		named := !by || Meets(column, slices.Concat(f.Predicate.Names(), f.Predicate.stems(), f.Place.Names())) || Meets(column, c.Told)
		return either(named && (up == down || up == (test == action.IsAscending)), named)
	}
	if f.Is(Sorting) {
		return Serves, true
	}
	if above := f.Says(isAbove); l.Do.Test.TakesTarget() && above != f.Says(isBelow) && l.Do.Subject.Target.Name != "" {
		own := func(t *action.Target) int {
			return len(f.Subject.Names()) - len(Beyond(f.Subject.Names(), Words(t.String())))
		}
		if first, second := own(l.Do.Subject.Target), own(l.Do.Other); first != second {
			return either(above == ((l.Do.Test == action.IsBefore) == (first > second)), true)
		}
	}
	for _, t := range l.Do.Targets() {
		if first, last := f.Says(atStart), f.Says(atEnd); first != last && t.Nth != 0 && (first && t.Nth != 1 || last && t.Nth == 1) {
			return either(false, f.about(l, c) != Unrelated)
		}
	}
	return Unrelated, false
}
