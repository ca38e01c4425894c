package criterion

import (
	"fmt"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"walkthrough/harness/internal/shell"
)

// Differences says how a result differs from what the check asks for. With none, the check holds.
func (c Check) Differences(result shell.Result) []string {
	var differences []string
	differ := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }
	switch {
	case c.File != "" && !result.Passed():
		return []string{fmt.Sprintf("expected `%s` to exist, but it does not", c.File)}
	case c.Code == AnyFailure && (result.Code <= 0 || result.NotFound()):
		differ("expected the command to run and fail, but it %s", result.Ending())
	case c.Code != AnyFailure && result.Code != c.Code:
		differ("expected exit code %d, but it %s", c.Code, result.Ending())
	}
	for _, text := range c.Has {
		if !holds(result.Output, text) {
			differ("expected `%s`, but it is not there", text)
		}
	}
	for _, text := range c.Lacks {
		if strings.Contains(shell.OneLine(result.Output), shell.OneLine(text)) {
			differ("expected no `%s`, but it is there", text)
		}
	}
	if c.Exactly != nil && strings.TrimSpace(result.Output) != *c.Exactly {
		differ("expected the whole output to be %q, but it is not", *c.Exactly)
	}
	return differences
}

var (
	wordStart, wordEnd = regexp.MustCompile(`^[\pL\d]`), regexp.MustCompile(`[\pL\d]$`)
	// What may not stand before or after a match: more of its word or number, or a denial.
	carriedIn  = regexp.MustCompile(`(?i)(?:[\pL\d]|\bnot )$`)
	carriedOut = regexp.MustCompile(`^(?:[\pL\d]|\.\d)`)
)

// holds finds text as whole words: "ok" is not in "broken" or "not ok", nor "3" in "13". Runs of space count as one.
func holds(output, text string) bool {
	const around = 8 // bytes, enough for the patterns
	output, text = shell.OneLine(output), shell.OneLine(text)
	for from := 0; from <= len(output); from++ {
		at := strings.Index(output[from:], text)
		if at < 0 {
			break
		}
		from += at
		before, after := output[max(from-around, 0):from], output[from+len(text):]
		part := wordStart.MatchString(text) && carriedIn.MatchString(before) || wordEnd.MatchString(text) && carriedOut.MatchString(after)
		if !part {
			return true
		}
	}
	return false
}

// Script is a POSIX shell string that exits 0 only if every check holds, or "" if one cannot be written plainly.
func Script(checks []Check) string {
	var parts []string
	for _, check := range checks {
		if check.Code != 0 || len(check.Lacks) > 0 || check.Exactly != nil {
			return ""
		}
		switch {
		case check.File != "":
			parts = append(parts, "test -e "+quoted(check.File))
			for _, text := range check.Has {
				parts = append(parts, "grep -Fw -- "+quoted(text)+" "+quoted(check.File))
			}
		case len(check.Has) > 0:
			parts = append(parts, "out=$( ("+check.Command+") 2>&1)")
			for _, text := range check.Has {
				parts = append(parts, `printf '%s\n' "$out" | grep -Fw -- `+quoted(text))
			}
		case len(checks) > 1:
			parts = append(parts, "("+check.Command+")")
		default:
			parts = append(parts, check.Command)
		}
	}
	return strings.Join(parts, " && ")
}

func quoted(text string) string {
	word, err := syntax.Quote(text, syntax.LangPOSIX)
	if err != nil { // it holds a control character
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return word
}
