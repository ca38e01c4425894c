package ground

import (
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

// This file makes up values that a form's own rules accept.

// validValue heeds a field's pattern and lengths. The place keeps it apart from the values of other fields.
func validValue(c outline.Control, place int) action.Text {
	in, value := c.Input, sample(c)
	if matching, ok := matching(in.Pattern); ok {
		return action.Literal(matching)
	}
	if value == "wt{unique}" {
		value += action.Text(rune('a' + place%26))
	}
	switch size := len(probed(value)); {
	case in.MaxLength > 0 && in.MaxLength < size+8: // a run's {unique} may be longer than the probe's
		return action.Text(strings.Repeat("w", max(in.MinLength, min(in.MaxLength, 3))))
	case in.MinLength > size:
		return action.Text(strings.Repeat("w", in.MinLength-size)) + value
	}
	return value
}

// probed is a value as the scout types it.
func probed(value action.Text) string {
	return strings.ReplaceAll(value.Plain(), "{unique}", scout.Unique)
}

var figure = regexp.MustCompile(`\d+`)

// otherValues guesses what a script's rule wants, from the field's placeholder and the numbers in the Then.
func otherValues(s swap, then string) []action.Text {
	var values []action.Text
	if hint := strings.TrimPrefix(s.field.Input.Placeholder, "e.g. "); hint != "" {
		values = append(values, action.Literal(hint))
	}
	isNumber := s.field.Input.Type == "number" || figure.FindString(s.refused) == strings.TrimPrefix(s.refused, "-") && s.refused != ""
	for _, digits := range figure.FindAllString(then, 2) {
		n, _ := strconv.Atoi(digits) // too long a number is 0 or out of range
		if isNumber && !words.Holds(then, "digits") {
			values = append(values, action.Text(digits))
		} else if n > 0 && n <= 200 {
			values = append(values, action.Text(strings.Repeat("1", n)))
		}
	}
	return values
}

// matching makes a short text that a pattern accepts.
func matching(pattern string) (string, bool) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil || pattern == "" {
		return "", false
	}
	return shortest(tree.Simplify()), true
}

func shortest(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "w"
	case syntax.OpCharClass:
		for _, r := range "wW1aA0" {
			for i := 0; i+1 < len(re.Rune); i += 2 {
				if re.Rune[i] <= r && r <= re.Rune[i+1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[:min(len(re.Rune), 1)])
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortest(re.Sub[0])
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(shortest(part))
		}
		return text.String()
	}
	return ""
}
