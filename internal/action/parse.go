package action

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Parse reads one line. The error says where reading stopped and what was wanted there.
func Parse(text string) (Line, error) {
	text = strings.TrimSpace(text)
	lead := ifShownLead.FindString(text)
	line, err := parse(text[len(lead):])
	if line.IfShown = lead != ""; err == nil && line.IfShown && line.Verb != Click && line.Verb != Tick && line.Verb != Untick &&
		line.Verb != ConfirmDialog {
		return Line{}, errors.New("after `if shown,` there must be a click, check, uncheck or `confirm dialog`")
	}
	return line, err
}

const ifShown = "if shown, "

var ifShownLead = regexp.MustCompile(`(?i)^if\s+shown(?:\s*,\s*|\s+)`)

func parse(text string) (Line, error) {
	s := &scanner{src: text}
	var line, with Line
	for _, f := range forms {
		line, s.verb, s.at = Line{Verb: f.verb}, f.verb, 0
		required, optional := split(f.pattern)
		if !s.pattern(required, &line) {
			continue
		}
		if with = line; optional != "" && s.try(func() bool { return s.pattern(optional, &with) }) {
			line = with
		}
		if s.rest() == "" {
			return line, nil
		}
		s.want("the end of the line")
	}
	if s.far == 0 {
		return Line{}, unknownVerb(s.src)
	}
	return Line{}, fmt.Errorf("after `%s` there must be %s", strings.TrimSpace(s.src[:s.far]), s.wanted)
}

// String writes the line so that Parse reads it back.
func (l Line) String() string {
	for _, f := range forms {
		if f.verb != l.Verb {
			continue
		}
		required, optional := split(f.pattern)
		text := fill(required, l)
		if optional != "" && fill(optional, l) != fill(optional, Line{}) {
			text += " " + fill(optional, l)
		}
		if l.IfShown {
			return ifShown + text
		}
		return text
	}
	return ""
}

func split(pattern string) (required, optional string) {
	required, optional, _ = strings.Cut(strings.TrimSuffix(pattern, "]"), " [")
	return required, optional
}

func (s *scanner) pattern(pattern string, line *Line) bool {
	for part := range strings.FieldsSeq(pattern) {
		if slot, ok := slots[part]; ok {
			if !slot.read(s, line) {
				return false
			}
		} else if !s.words(part) {
			return s.want(`"` + part + `"`)
		}
	}
	return true
}

func fill(pattern string, line Line) string {
	parts := strings.Fields(pattern)
	for i, part := range parts {
		if slot, ok := slots[part]; ok {
			parts[i] = slot.write(line)
		}
	}
	return strings.Join(parts, " ")
}

func unknownVerb(text string) error {
	if text == "" {
		return errors.New("the line is empty")
	}
	word := strings.ToLower(strings.Fields(text)[0])
	for _, f := range forms {
		if levenshtein.ComputeDistance(word, strings.Fields(f.pattern)[0]) <= min(2, len(word)/2) {
			return fmt.Errorf("no action or check starts with %q; did you mean one like `%s`?", word, f.example)
		}
	}
	return fmt.Errorf("no action or check starts with %q", word)
}
