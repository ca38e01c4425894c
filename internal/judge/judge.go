// Package judge decides whether a check holds of what a driver saw. It does no
// input or output, so a recorded check can be judged again.
package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"

	"walkthrough/internal/action"
)

// Holds judges a check whose values are filled in.
//
// Where several things match, `contains` needs one of them, and a negative test
// needs all. Other tests need all JSON nodes, cells and field values, and one of anything else.
func Holds(check action.Line, saw action.Observation) bool {
	switch check.Test {
	case action.IsShown, action.Exists, action.Arrives, action.IsRefused, action.IsRefusedOrSays:
		return saw.Found > 0
	case action.IsNotShown, action.DoesNotExist, action.DoesNotArrive:
		return saw.Found == 0
	case action.IsAscending:
		return sorted(saw.Values, 1)
	case action.IsDescending:
		return sorted(saw.Values, -1)
	case action.IsBefore:
		return slices.Equal(saw.Values, []string{Before})
	case action.IsAfter:
		return slices.Equal(saw.Values, []string{After})
	case action.IsRefusedWith:
		return saw.Found > 0 && slices.ContainsFunc(saw.Values, func(text string) bool { return HasWords(text, check.Want.Text.Plain()) })
	}
	values := valuesOf(check, saw)
	if len(values) == 0 {
		return check.Test.Negative() && mayMatchNothing(check.Subject)
	}
	holds := func(v value) bool {
		return v.passes(check) ||
			check.AnyCase && check.Want.Plus == 0 && strings.EqualFold(Normalize(v.text), Normalize(check.Want.Text.Plain()))
	}
	if needsAll(check) {
		return !slices.ContainsFunc(values, func(v value) bool { return !holds(v) })
	}
	return slices.ContainsFunc(values, holds)
}

func valuesOf(check action.Line, saw action.Observation) []value {
	if kind := check.Subject.Kind; kind == action.CountOf || kind == action.JSONCount {
		return []value{{text: strconv.Itoa(saw.Found)}}
	}
	values := make([]value, len(saw.Values))
	for i, text := range saw.Values {
		values[i] = value{text: text}
		if saw.JSON {
			values[i] = jsonValue(text)
		}
	}
	return values
}

func needsAll(check action.Line) bool {
	switch check.Test {
	case action.Contains:
		return false
	case action.IsEnabled, action.IsDisabled, action.IsChecked, action.IsNotChecked, action.IsSelected, action.IsNotSelected, action.IsNot,
		action.Lacks, action.IsEmpty:
		return true
	}
	subject := check.Subject
	if subject.Kind == action.OnPage {
		return subject.Target != nil && subject.Target.Role == action.Cell
	}
	return subject.Kind != action.Header
}

// mayMatchNothing reports whether the subject is a collection, which can be
// empty. Of one thing that is not there, nothing can be said.
func mayMatchNothing(subject action.Subject) bool {
	switch subject.Kind {
	case action.JSONPath:
		path, err := jsonpath.Parse(subject.Name.Plain())
		return err == nil && path.Query().Singular() == nil
	case action.OnPage:
		t := subject.Target
		return t != nil && t.Role == action.Row && t.Nth == 0 && t.Name == "" && t.With == nil
	}
	return false
}
