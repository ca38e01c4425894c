package scene

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// The scores of a Hit that answers to all of the words, and to enough of them.
const (
	Whole  = 85
	Partly = 45
)

// Field is a text field of which only the name is known.
func Field(name string) outline.Control {
	return outline.Control{Role: action.Field, Name: name, Input: &outline.Input{Type: "text"}}
}

// AnyEditor is the target for a page's editor, whatever its label.
func AnyEditor() *action.Target { return Named(action.Field, "Editor") }

func takesInput(c outline.Control) bool {
	return c.Input != nil && c.Usable() && (c.Area == outline.InMain || c.Area == outline.InDialog)
}

// HasFields reports whether the page, or its dialog, takes any input.
func (s *Scene) HasFields() bool { return slices.ContainsFunc(s.Controls, takesInput) }

// Editable reports whether the page shows a form that would write.
func (s *Scene) Editable() bool {
	return slices.ContainsFunc(s.Controls, func(c outline.Control) bool {
		return takesInput(c) && c.Row == 0 && c.Role == action.Field &&
			(c.Area == outline.InDialog || c.Form > 0 && s.Forms[c.Form-1].Method != "GET")
	})
}

var fileName = regexp.MustCompile(`(?:^| )[\w-]+\.[a-z]\w{1,3}(?: |$)`)

var question = regexp.MustCompile(`(?i)\bare you sure\b|\bplease confirm\b|\bdo you (?:really )?want to\b`)

// Asks reports whether the page does nothing but ask whether to go on.
func (s *Scene) Asks() bool { return !s.HasFields() && question.MatchString(s.Text) }

// Maker finds the control that starts a new record of a kind: "New order", "Add user", "+ Dashboard", or a bare "New" on their list.
func (s *Scene) Maker(verb, kind sentence.Tokens) (Hit, bool) {
	var best Hit
	for _, c := range s.Controls {
		name := stems(c.Name)
		makes := func(stem string) bool { return Creating[stem] || stem == verb[0].Stem }
		rest := slices.DeleteFunc(slices.Clone(name), makes)
		starts := len(rest) < len(name) || strings.HasPrefix(c.Name, "+") || slices.ContainsFunc(stems(strings.Join(c.Icons, " ")), makes)
		score := 0
		switch {
		case !starts || c.Input != nil || c.Covered || c.Submit || c.OpensMenu || c.Hidden && !strings.HasPrefix(c.Href, "/"):
		case slices.Equal(rest, wordingOf(kind).stems):
			score = 3
		case len(rest) == 0 && c.Row > 0 && words.Covers(stems(c.Href), wordingOf(kind).stems):
			score = 2
		case len(rest) == 0 && c.Row == 0 &&
			(s.IsAbout(kind) || slices.Equal(name, []string{verb[0].Stem}) && !words.StemSet("create add")[name[0]]):
			score = 1
		}
		if score > 0 && c.Usable() {
			score++
		}
		if score > best.Score {
			best = Hit{Control: c, Aim: c.Target, Score: score}
		}
	}
	return best, best.Score > 0
}

// Described finds the one control of whose name some words have two thirds, in any order and form.
func (s *Scene) Described(tokens sentence.Tokens, serves func(outline.Control) bool) (Hit, bool) {
	content := func(tokens sentence.Tokens) []string {
		return wordingOf(slices.DeleteFunc(slices.Clone(tokens), sentence.IsGrammar)).stems
	}
	said := content(tokens)
	var best []Hit
	for _, c := range s.Controls {
		name := content(sentence.Tokenize(strings.ToLower(c.Name), nil))
		shared := words.Shared(name, said)
		if !c.Usable() || !serves(c) || shared < 2 || 3*shared < 2*len(name) ||
			slices.ContainsFunc(stems(c.Name), func(s string) bool {
				return Reversing[s] && !slices.Contains(wordingOf(tokens).stems, s)
			}) {
			continue
		}
		if len(best) > 0 && shared > best[0].Score {
			best = nil
		}
		if len(best) == 0 || shared == best[0].Score {
			best = append(best, Hit{Control: c, Aim: c.Target, Score: shared})
		}
	}
	if len(best) != 1 {
		return Hit{}, false
	}
	return best[0], true
}

// OnlyField finds the one field that takes text.
func (s *Scene) OnlyField() (outline.Control, bool) {
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c outline.Control) bool {
		return !takesInput(c) || c.Input.ReadOnly || c.Role == action.Checkbox || c.Role == action.Radio
	})
	if len(fields) != 1 {
		return outline.Control{}, false
	}
	return fields[0], true
}

// Likeliest finds the field that a value is meant for where none is named: for a long text the one editor, else the one
// that has the focus, or the only one. One that holds what the step has typed is spoken for.
func (s *Scene) Likeliest(sheet, focused bool, typed func(string) bool) (outline.Control, bool) {
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c outline.Control) bool {
		return !takesInput(c) || c.Role != action.Field || c.Input.ReadOnly || c.Input.Value != "" && typed(c.Input.Value)
	})
	for _, is := range []func(outline.Control) bool{
		func(c outline.Control) bool { return c.Input.Focused && (focused || sheet && c.IsSheet()) },
		func(c outline.Control) bool { return (sheet || focused) && c.IsEditor() },
		func(c outline.Control) bool { return (sheet || focused) && c.IsSheet() },
		s.Fresh,
	} {
		if some := slices.DeleteFunc(slices.Clone(fields), func(c outline.Control) bool { return !is(c) }); len(some) == 1 {
			return some[0], true
		}
	}
	only, ok := s.OnlyField()
	return only, ok && (only.Input.Value == "" || !typed(only.Input.Value))
}

// FilledSince gives the one field whose value is not what it was on an earlier page, or nil.
func (s *Scene) FilledSince(before *Scene) *outline.Control {
	changed := slices.DeleteFunc(slices.Clone(s.Controls), func(c outline.Control) bool {
		return c.Role != action.Field || !takesInput(c) || c.Input.Value == "" || slices.ContainsFunc(before.Controls,
			func(was outline.Control) bool {
				return was.Input != nil && was.Input.Param == c.Input.Param && was.Input.Value == c.Input.Value
			})
	})
	if len(changed) != 1 {
		return nil
	}
	return &changed[0]
}

// FieldAfter gives the field that comes next after another, if that is an empty one of the same form.
func (s *Scene) FieldAfter(last *outline.Control) (outline.Control, bool) {
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c outline.Control) bool { return !takesInput(c) })
	at := slices.IndexFunc(fields, func(c outline.Control) bool { return last != nil && c.Target.String() == last.Target.String() })
	if at < 0 || at+1 == len(fields) {
		return outline.Control{}, false
	}
	next := fields[at+1]
	return next, next.Role == action.Field && next.Input.Value == "" && next.Form == fields[at].Form
}

// LinkOf finds, in a record's row, the link that follows a label and a colon or, for a key, the first that is one word with a digit.
func (s *Scene) LinkOf(record, label string, isKey bool) (outline.Control, bool) {
	anchors := s.focus(record).anchors
	if record == "" || len(anchors) == 0 {
		return outline.Control{}, false
	}
	inRow := func(p outline.Position) bool { return p.List == anchors[0].List && p.Row == anchors[0].Row }
	links := slices.DeleteFunc(slices.Clone(s.Controls), func(c outline.Control) bool {
		return c.Role != action.Link || !c.Usable() || !inRow(c.Position)
	})
	at := slices.IndexFunc(links, func(c outline.Control) bool {
		return slices.ContainsFunc(s.Pieces, func(p outline.Piece) bool {
			return inRow(p.Position) && words.Holds(strings.ToLower(p.Text), strings.ToLower(label+": "+c.Name))
		})
	})
	if at < 0 && isKey {
		at = slices.IndexFunc(links, func(c outline.Control) bool {
			return strings.ContainsAny(c.Name, "0123456789") && !strings.ContainsAny(c.Name, " :")
		})
	}
	if at < 0 {
		return outline.Control{}, false
	}
	return links[at], true
}

// PlainHeading gives the page's first heading, if no control has a part in it.
func (s *Scene) PlainHeading() (string, bool) {
	return cmp.Or(s.Headings...), len(s.Headings) > 0 && s.Dialog == nil && !slices.ContainsFunc(s.Controls, func(c outline.Control) bool {
		return c.Name != "" && c.Usable() && words.Holds(s.Headings[0], c.Name) && c.Area == outline.InMain &&
			2*len(c.Name) > len(s.Headings[0])
	})
}

// OnlyFile finds the page's one link that bears a file's name.
func (s *Scene) OnlyFile() (outline.Control, bool) {
	var files []outline.Control
	for _, c := range s.Controls {
		isFile := c.Download || strings.HasPrefix(c.Href, "/") && fileName.MatchString(c.Name)
		if isFile && c.Usable() && c.Area == outline.InMain && !slices.ContainsFunc(files, func(o outline.Control) bool {
			return o.Href == c.Href
		}) {
			files = append(files, c)
		}
	}
	if len(files) != 1 {
		return outline.Control{}, false
	}
	return files[0], true
}

var numbered = regexp.MustCompile(`^(\D*)\d+(\D*)$`)

// NumberHolder finds the one control or text that holds a number and the words for it.
func (s *Scene) NumberHolder(what sentence.Tokens) (*action.Target, bool) {
	var found []*action.Target
	said := wordingOf(what)
	consider := func(role action.Role, text string, hints ...string) {
		m := numbered.FindStringSubmatch(text)
		if m == nil {
			return
		}
		label := strings.Trim(m[1]+m[2], "():· ")
		if label != "" && said.best(100, append(hints, label)...).score >= wholeName &&
			!slices.ContainsFunc(found, func(t *action.Target) bool { return t.Name.Plain() == label }) {
			found = append(found, &action.Target{Role: role, Name: action.Literal(label), Partial: role != action.Words})
		}
	}
	for _, c := range s.Controls {
		if c.Usable() && c.List != 1 {
			consider(c.Role, c.Name, c.Hints...)
		}
	}
	for line := range strings.SplitSeq(s.Text, "\n") {
		consider(action.Words, line)
	}
	// A badge says no more than the name of what it stands on: "Inbox 12" counts the unread.
	for _, c := range s.Controls {
		if label := numbered.FindStringSubmatch(c.Name); len(found) == 0 && label != nil && c.Usable() && c.Area == outline.InSidebar &&
			slices.Contains(c.Aliases, strings.TrimSpace(label[1])) {
			found = append(found, Named(c.Role, strings.TrimSpace(label[1])))
		}
	}
	if len(found) != 1 {
		return nil, false
	}
	return found[0], true
}
