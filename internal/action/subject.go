package action

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	valueRef  = regexp.MustCompile(`^\{` + namePattern + `\}`)
	bareValue = regexp.MustCompile(`^(?:(?:[1-5]xx|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null)\b|\{` + namePattern + `\})`)
	offset    = regexp.MustCompile(`^([-+])\s*(\d{1,9})\b`)
	// A query ends at the first space outside brackets.
	bareQuery = regexp.MustCompile(`^\$(?:\[(?:[^\]\['"\\]|'[^'\\]*'|"[^"\\]*")*\]|[^\s\pZ\["\\])*`)
)

// subject tries each form, and keeps the first for which what follows reads too.
func (s *scanner) subject(l *Line, follows func(subjectForm) bool) bool {
	var part Line
	for _, f := range subjectForms {
		part = Line{}
		if s.try(func() bool {
			if !s.pattern(f.pattern, &part) {
				return false
			}
			l.Subject = part.Subject
			l.Subject.Kind, l.Subject.Target = f.kind, part.Target
			return follows(f)
		}) {
			return true
		}
	}
	return false
}

func readSubject(s *scanner, l *Line) bool {
	return s.subject(l, func(f subjectForm) bool { return f.kind != Response && f.kind != SignInPage })
}

func readCheck(s *scanner, l *Line) bool {
	return s.subject(l, func(f subjectForm) bool {
		start := s.at
		for _, test := range tests {
			if s.words(string(test)) {
				if l.Test = test; slices.Contains(f.tests, test) {
					if test == Says && !slices.Contains([]Role{Message, Error, Dialog, Main}, l.Subject.Target.Role) {
						s.at = start
						return s.want("another test, since `says` is for a message, an error or a dialog")
					}
					if t := l.Subject.Target; t != nil && t.Like && (t.Role == Control || t.Role == Icon) {
						s.at = start
						return s.want("the control's own name, since `like` is for an action")
					}
					if test.TakesTarget() {
						return s.target(&l.Other, 0)
					}
					return !test.TakesValue() || s.operand(&l.Want)
				}
				break
			}
		}
		s.at = start
		return s.want("one of: " + join(f.tests))
	})
}

func (s *scanner) operand(o *Operand) bool {
	groups := s.match(bareValue)
	if groups == nil {
		s.want("a number, true, false, null, {name} or text in double quotes")
		return s.quoted(&o.Text)
	}
	o.Text, o.Bare = Text(groups[0]), true
	if groups = s.match(offset); groups != nil {
		o.Plus, _ = strconv.Atoi(groups[1] + groups[2]) // the expression admits only numbers
	}
	return true
}

func (o Operand) String() string {
	switch {
	case !o.Bare:
		return quote(o.Text)
	case o.Plus > 0:
		return fmt.Sprintf("%s + %d", o.Text, o.Plus)
	case o.Plus < 0:
		return fmt.Sprintf("%s - %d", o.Text, -o.Plus)
	}
	return string(o.Text)
}

func (s Subject) String() string {
	for _, f := range subjectForms {
		if f.kind != s.Kind {
			continue
		}
		text := fill(f.pattern, Line{Subject: s, Target: s.Target})
		if s.Kind == CountOf && s.Target.Nth == 0 && s.Target.Ref == "" {
			text = strings.Replace(text, "of "+string(s.Target.Role), "of "+plural(s.Target.Role), 1)
		}
		return text
	}
	return ""
}

const (
	inAnyCase  = "in any case"
	onThisPage = "on this page"
)

// readPlacedCheck reads a check, which may keep itself to one page of a list if it has a target.
func readPlacedCheck(s *scanner, l *Line) bool {
	if !readCheck(s, l) {
		return false
	}
	l.AnyCase = l.Subject.Target != nil && (l.Test == IsShown || l.Test == Is) && s.words(inAnyCase)
	l.InSight = l.Subject.Target != nil && s.words(onThisPage)
	return true
}

func writeCheck(l Line) string {
	text := l.Subject.String() + " " + string(l.Test)
	if l.Test.TakesValue() {
		text += " " + l.Want.String()
	}
	if l.Test.TakesTarget() {
		text += " " + l.Other.String()
	}
	if l.AnyCase {
		text += " " + inAnyCase
	}
	if l.InSight {
		text += " " + onThisPage
	}
	return text
}

func readQuery(s *scanner, l *Line) bool {
	if groups := s.match(bareQuery); groups != nil {
		l.Subject.Name = Text(groups[0])
		return true
	}
	s.want("a JSONPath, such as $.items[0].name")
	return s.quoted(&l.Subject.Name)
}

func writeQuery(l Line) string {
	query := string(l.Subject.Name)
	if query != "" && bareQuery.FindString(query) == query && !strings.ContainsAny(query, "\n\r") {
		return query
	}
	return quote(l.Subject.Name)
}

func readValue(s *scanner, l *Line) bool {
	groups := s.match(valueRef)
	if groups != nil {
		l.Subject.Name = Text(groups[0])
	}
	return groups != nil
}

type filter struct {
	words string
	value *Text
}

func (c *Caught) filters() []filter {
	return []filter{{"to", &c.To}, {"with subject", &c.Subject}, {"containing", &c.Containing}}
}

func readCaught(s *scanner, l *Line) bool {
	l.Subject.Caught = &Caught{}
	for _, f := range l.Subject.Caught.filters() {
		if s.words(f.words) && !s.quoted(f.value) {
			return false
		}
	}
	return (s.words("at") || s.want(`"at" and the catcher's URL`)) && s.path(&l.Subject.Caught.At)
}

func writeCaught(l Line) string {
	var text string
	for _, f := range l.Subject.Caught.filters() {
		if *f.value != "" {
			text += f.words + " " + quote(*f.value) + " "
		}
	}
	return text + "at " + quoteWord(l.Subject.Caught.At)
}
