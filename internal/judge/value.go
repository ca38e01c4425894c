package judge

import (
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
)

// value is one thing that was seen.
type value struct {
	text   string // a JSON string's content, or else the text as it was seen
	isJSON bool
	node   any // as encoding/json decodes it, with json.Number for numbers
}

func jsonValue(text string) value {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var node any
	if !json.Valid([]byte(text)) || decoder.Decode(&node) != nil {
		return value{text: text}
	}
	if s, ok := node.(string); ok {
		text = s
	}
	return value{text: text, isJSON: true, node: node}
}

func nodeValue(node any) value {
	text, _ := json.Marshal(node) // it was decoded from JSON
	return jsonValue(string(text))
}

// Wanted gives the value that a check expects, with any sum worked out.
func Wanted(want action.Operand) string {
	text := want.Text.Plain()
	if want.Plus == 0 {
		return text
	}
	if n := number(text); n != nil {
		return formatNumber(n.Add(n, big.NewRat(int64(want.Plus), 1)))
	}
	return text
}

func (v value) passes(check action.Line) bool {
	if check.Want.Plus != 0 && number(check.Want.Text.Plain()) == nil {
		return false
	}
	want, kind := Wanted(check.Want), check.Subject.Kind
	switch check.Test {
	case action.IsEnabled, action.IsChecked, action.IsSelected:
		return v.text == "true"
	case action.IsDisabled, action.IsNotChecked, action.IsNotSelected:
		return v.text == "false"
	case action.IsEmpty:
		return v.empty()
	case action.IsNotEmpty:
		return !v.empty()
	case action.Is:
		return v.equals(want, check.Want.Bare, kind)
	case action.IsNot:
		return !v.equals(want, check.Want.Bare, kind)
	case action.Contains:
		return v.contains(want, check.Want.Bare, kind)
	case action.Says:
		return Says(v.text, want)
	case action.Lacks:
		if kind == action.OnPage {
			return !HasWords(strings.ToLower(v.text), strings.ToLower(want))
		}
		return !v.contains(want, check.Want.Bare, kind) && (!v.isJSON || !v.mentions(want))
	case action.StartsWith:
		return strings.HasPrefix(Normalize(v.text), Normalize(want))
	case action.EndsWith:
		return strings.HasSuffix(Normalize(v.text), Normalize(want))
	}
	return compares(check.Test, number(v.text), number(want))
}

func compares(test action.Test, got, want *big.Rat) bool {
	if got == nil || want == nil {
		return false
	}
	order := got.Cmp(want)
	return order < 0 && (test == action.LessThan || test == action.AtMost) ||
		order == 0 && (test == action.AtLeast || test == action.AtMost) ||
		order > 0 && (test == action.MoreThan || test == action.AtLeast)
}

func (v value) empty() bool {
	switch node := v.node.(type) {
	case []any:
		return len(node) == 0
	case map[string]any:
		return len(node) == 0
	}
	return v.isJSON && v.node == nil || Normalize(v.text) == ""
}

var statusClass = regexp.MustCompile(`^[1-5]xx$`)

func (v value) equals(want string, bare bool, kind action.Kind) bool {
	switch {
	case (kind == action.Status || kind == action.PageStatus) && statusClass.MatchString(want):
		return len(v.text) == 3 && v.text[0] == want[0]
	case kind == action.URL:
		return sameURL(v.text, want)
	case v.isJSON:
		return v.equalsJSON(want, bare)
	}
	if got, wanted := number(v.text), number(want); (bare || kind == action.NumberIn) && got != nil && wanted != nil {
		return got.Cmp(wanted) == 0
	}
	return Normalize(v.text) == Normalize(want)
}

// equalsJSON compares strings exactly and numbers by value. Many APIs send
// decimals as strings, so a bare number equals a string that spells it; but
// "true" is not true, and "null" is not null.
func (v value) equalsJSON(want string, bare bool) bool {
	switch v.node.(type) {
	case string:
		if bare && (want == "true" || want == "false" || want == "null") {
			return false
		}
		if got, wanted := number(v.text), number(want); bare && got != nil && wanted != nil {
			return got.Cmp(wanted) == 0
		}
		return v.text == want || typography.Replace(v.text) == typography.Replace(want)
	case nil, bool:
		return bare && v.text == want
	}
	wanted := jsonValue(want)
	return wanted.isJSON && sameNode(v.node, wanted.node)
}

func sameNode(a, b any) bool {
	switch a := a.(type) {
	case json.Number:
		b, ok := b.(json.Number)
		x, y := number(a.String()), number(b.String())
		return ok && (a == b || x != nil && y != nil && x.Cmp(y) == 0)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, sameNode)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, sameNode)
	}
	return a == b
}

func (v value) contains(want string, bare bool, kind action.Kind) bool {
	switch node := v.node.(type) {
	case json.Number:
		return v.equalsJSON(want, bare)
	case []any:
		return slices.ContainsFunc(node, func(item any) bool { return nodeValue(item).equalsJSON(want, bare) }) || !bare && v.mentions(want)
	case map[string]any:
		_, isKey := node[want]
		return isKey || v.mentions(want)
	}
	if kind == action.OnPage {
		return hasValue(v.text, want)
	}
	if bare && number(want) != nil {
		return HasWords(v.text, want)
	}
	return hasPart(v.text, want) || kind == action.URL && hasPart(decoded(v.text), decoded(want))
}

// mentions reports whether any value inside a JSON node holds the words.
func (v value) mentions(words string) bool { return mentions(v.node, words) }

func mentions(node any, words string) bool {
	within := func(item any) bool { return mentions(item, words) }
	switch node := node.(type) {
	case []any:
		return slices.ContainsFunc(node, within)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(node)), within)
	case string:
		return HasWords(node, words)
	case json.Number:
		return node.String() == words
	}
	return false
}
