package action

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxScopes = 8

var (
	ordinal   = regexp.MustCompile(`^([1-9]\d{0,5})(?:st|nd|rd|th)\b`)
	reference = regexp.MustCompile(`^\{([\pL_][\pL\pN_-]*)\}`)
)

func (s *scanner) target(into **Target, depth int) bool {
	t := &Target{}
	if groups := s.match(reference); groups != nil {
		*into = &Target{Ref: groups[1]}
		return true
	}
	if s.words("first") {
		t.Nth = 1
	} else if s.words("last") {
		t.Nth = Last
	} else if groups := s.match(ordinal); groups != nil {
		t.Nth, _ = strconv.Atoi(groups[1]) // the expression admits only digits
	}
	for _, role := range roles {
		if s.words(string(role)) || s.words(plural(role)) {
			t.Role = role
			break
		}
	}
	if t.Role == "" {
		return s.want(`a target, such as button "Save", field "Name", row "1042" or text "Saved"`)
	}
	*into = t
	if !s.name(t) {
		return false
	}
	if t.Role == Row {
		s.try(func() bool { return s.pieces(t) })
	}
	if depth < maxScopes && s.words("in") {
		return s.target(&t.In, depth+1)
	}
	return true
}

func (s *scanner) name(t *Target) bool {
	switch {
	case t.Role == Row && s.words("where"):
		return s.quoted(&t.Column) && (s.words("is") || s.want(`"is"`)) && s.quoted(&t.Name)
	case s.words("containing"):
		t.Partial = true
		return s.quoted(&t.Name)
	case t.Role.MayBeLike() && s.words("like"):
		t.Like = true
		return s.quoted(&t.Name)
	case t.Role == Words, t.Role == Element, quotedText.MatchString(s.rest()):
		return s.quoted(&t.Name)
	}
	return true
}

// MayBeLike reports whether a target of the role can be named with `like`.
func (r Role) MayBeLike() bool {
	return slices.Contains([]Role{Control, Field, Checkbox, Icon}, r)
}

// pieces reads `with "a", "b"`. The `with` that ends a fill is the fill's own.
func (s *scanner) pieces(t *Target) bool {
	if !s.words("with") {
		return false
	}
	var pieces []Text
	for more := true; more; more = s.words(",") {
		var piece Text
		if !s.quoted(&piece) {
			return false
		}
		pieces = append(pieces, piece)
	}
	if s.verb == Fill && s.rest() == "" {
		return false
	}
	t.With = pieces
	return true
}

func plural(role Role) string {
	if role == Checkbox {
		return "checkboxes"
	}
	return string(role) + "s"
}

// String writes the target as a line holds it.
func (t *Target) String() string {
	if t == nil {
		return ""
	}
	if t.Ref != "" {
		return string(Ref(t.Ref))
	}
	text := nth(t.Nth) + string(t.Role)
	switch {
	case t.Column != "":
		text += " where " + quote(t.Column) + " is " + quote(t.Name)
	case t.Partial:
		text += " containing " + quote(t.Name)
	case t.Like:
		text += " like " + quote(t.Name)
	case t.Name != "", t.Role == Words, t.Role == Element:
		text += " " + quote(t.Name)
	}
	lead := " with "
	for _, piece := range t.With {
		text += lead + quote(piece)
		lead = ", "
	}
	if t.In != nil {
		text += " in " + t.In.String()
	}
	return text
}

// MarshalText writes the target as a line holds it.
func (t Target) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (t *Target) UnmarshalText(text []byte) error {
	s := &scanner{src: string(text)}
	var read *Target
	if !s.target(&read, 0) || s.rest() != "" {
		return fmt.Errorf("%q is not a target", text)
	}
	*t = *read
	return nil
}

func nth(n int) string {
	switch {
	case n == 0:
		return ""
	case n == 1:
		return "first "
	case n == Last:
		return "last "
	case n%100/10 != 1 && n%10 >= 1 && n%10 <= 3:
		return strconv.Itoa(n) + strings.Fields("st nd rd")[n%10-1] + " "
	}
	return strconv.Itoa(n) + "th "
}

// Check is the line that puts the target to a test.
func (t *Target) Check(test Test) Line {
	return Line{Verb: Check, Subject: Subject{Kind: OnPage, Target: t}, Test: test}
}

// Rewrite copies the target, which may be nil, with its texts passed through text.
func (t *Target) Rewrite(text func(Text) Text) *Target {
	if t == nil {
		return nil
	}
	out := *t
	out.Name, out.Column, out.In = text(t.Name), text(t.Column), t.In.Rewrite(text)
	out.With = slices.Clone(t.With)
	for i, piece := range out.With {
		out.With[i] = text(piece)
	}
	return &out
}
