package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

var (
	// unchecked are ways to relate things that no line can say.
	unchecked = regexp.MustCompile(`(?i)\brespectively\b|\b(?:is|are) to the (?:left|right) of\b|\b(?:shows?|lists?|has|have) up to \d|` +
		`\b(?:first|last|top) (?:two|three|four|five|\d+) \pL+s (?:are|show)\b|` +
		`\bis the \w+ column\b|\ba duplicate\b|\bis (?:before|after) \d+[-/.]\d`)
	adjacent  = regexp.MustCompile(`(?i)\b(?:directly|immediately|right|just) (?:after|before|below|above|under)\b`)
	changesBy = regexp.MustCompile(`(?i)\b(?:(?:in|de)creas|reduc|drop|ris|grow|fall|up|down)\w* by (?:\p{Sc}?\d|one\b|two\b)`)
	elsewhere = regexp.MustCompile(`(?i)\bin a new (?:browser )?(?:tab|window)\b`)
	// noRecords are the things that a count of rows does not count.
	noRecords = []clause.Noun{clause.Button, clause.Link, clause.Icon, clause.Tab, clause.Field, clause.Dropdown, clause.Checkbox,
		clause.Radio, clause.Column, clause.Error, clause.Page}
)

// makesSense holds a finished reading against its clause, whichever way it was found. One that says something else goes to a person.
func (c claim) makesSense() bool {
	said := slices.DeleteFunc(slices.Clone(c.Source), clause.IsQuoted).String()
	switch {
	case unchecked.MatchString(said):
		return c.refuse("no check covers “%s”", unchecked.FindString(said))
	case adjacent.MatchString(said) && c.checks(func(l action.Line) bool { return l.Other != nil && c.WasRecord(l.Other.Name.Plain()) }):
		return c.refuse("no check says that no record stands between")
	case changesBy.MatchString(said) && !c.checks(func(l action.Line) bool { return l.Want.Plus != 0 }):
		return c.refuse("the number that changes was not found before the When")
	case elsewhere.MatchString(said) && !c.hasDone(func(do action.Line) bool { return do.Verb == action.SwitchTab }):
		return c.refuse("no check covers where it opens")
	case c.checks(c.countsOtherThings):
		return c.refuse("what it counts are no rows")
	case c.checks(c.takesCountForName):
		return c.refuse("no check counts those")
	case c.checks(c.isContradicted), c.losesDenial():
		return c.refuse("its checks would say the opposite")
	case c.checks(c.seeksDescription):
		return c.refuse("it describes a text, and does not spell it out")
	case c.namesClosedTab():
		return c.refuse("it speaks of a tab that the step does not open")
	}
	return true
}

// checks reports whether one of the clause's checks is of some kind.
func (c claim) checks(is func(action.Line) bool) bool {
	return slices.ContainsFunc(c.Lines, func(l line) bool { return l.Do.Verb == action.Check && is(l.Do) })
}

// things are the phrases whose being there is claimed, without what holds them.
func (c claim) things() []clause.Phrase {
	all := c.phrases()
	if c.Verb == clause.Show {
		all = c.Phrases()
	}
	return slices.DeleteFunc(all, func(p clause.Phrase) bool { return p.Prep != clause.Direct })
}

// countsOtherThings recognises a count of rows that stands for "5 columns" or "only a Cancel button".
func (c claim) countsOtherThings(l action.Line) bool {
	rows, things := l.Subject.Target, c.things()
	if l.Subject.Kind != action.CountOf || rows == nil || rows.Role != action.Row {
		return false
	}
	only := slices.ContainsFunc(things, func(p clause.Phrase) bool { return p.Only })
	// "Two are assigned to Ann" and "only open orders" do not say how many the list has.
	if rows.Name == "" && (c.State == clause.Done && c.Word.Has(words.StemSet("create add assign mark own")) ||
		only && !slices.ContainsFunc(things, counts) && slices.ContainsFunc(things, isKindOfRecords)) {
		return true
	}
	return slices.ContainsFunc(things, func(p clause.Phrase) bool {
		isNotice := p.Noun == clause.Message && !slices.ContainsFunc(append(c.Scenes(), c.Scene()), (*scene.Scene).HasList)
		return (only || counts(p)) && (slices.Contains(noRecords, p.Noun) || isNotice)
	})
}

// takesCountForName recognises `option "3"` for "3 options", and a text "2" for "has 2".
func (c claim) takesCountForName(l action.Line) bool {
	target := l.Subject.Target
	if target == nil || l.Subject.Kind == action.CountOf {
		return false
	}
	return slices.ContainsFunc(c.things(), func(p clause.Phrase) bool {
		if len(p.Words) != 1 || p.Words[0].Kind != sentence.Number {
			return false
		}
		n := p.Words[0].Text
		if len(p.Said) == 0 {
			return c.Word.Has(words.StemSet("have has")) && target.Name.Plain() == n && target.In != nil && target.In.Role == action.Region
		}
		return words.IsPlural(p.Said.Text()) && (target.Role != action.Words && target.Name.Plain() == n ||
			l.Subject.Kind == action.ValueOf && l.Want.Text.Plain() == n)
	})
}

// isContradicted reports whether another check of the same page says the opposite.
func (c claim) isContradicted(l action.Line) bool {
	if t := l.Subject.Target; l.Test == action.IsNotShown && t != nil && t.Role == action.Error && c.Subject != nil {
		return t.String() == c.Subject.String() // "a warning is shown, but no error"
	}
	l.Test = opposites[l.Test]
	return l.Test != "" && c.checks(func(other action.Line) bool { return other.String() == l.String() })
}

// isKindOfRecords reports whether a phrase ends in a common plural, as "Pending orders" does, and so names no record.
func isKindOfRecords(p clause.Phrase) bool {
	if len(p.Source) == 0 {
		return false
	}
	last := p.Source[len(p.Source)-1]
	return !last.IsNaming() && isPluralWord(last) && !p.Definite && !last.Is("results", "ones") && !p.Words.Has(found)
}

// losesDenial recognises checks for "no box is ticked" that deny nothing.
func (c claim) losesDenial() bool {
	return clause.FirstOf(c.Subjects).Negated && !c.Negated && c.State != clause.Done && c.checks(func(action.Line) bool { return true }) &&
		!c.checks(func(l action.Line) bool {
			return l.Test.Negative() || l.Subject.Kind == action.CountOf ||
				slices.Contains([]action.Test{action.IsNotChecked, action.IsNotSelected, action.IsDisabled, action.IsEmpty}, l.Test)
		})
}

var placeholder = regexp.MustCompile(`/(?:\{\w+\}|<\w+>|:[a-z]\w*|\[\w+\])`)

// seeksDescription recognises an address such as /orders/{id}, "from A to B" taken for one text, and the absence of the
// words "Closed orders", which no page has whatever it lists.
func (c claim) seeksDescription(l action.Line) bool {
	t := l.Subject.Target
	if t == nil {
		return l.Subject.Kind == action.URL && placeholder.MatchString(l.Want.Text.Plain())
	}
	takesBoth := t.In != nil && t.In.Name == "to" || strings.Contains(t.Name.Plain(), " to ") && !c.Saw(t.Name.Plain())
	return c.Verb == clause.Become && c.Word.Has(words.NewSet("from")) && takesBoth ||
		l.Test == action.IsNotShown && !c.Saw(t.Name.Plain()) && slices.ContainsFunc(c.things(), func(p clause.Phrase) bool {
			return len(p.Words) > 1 && isKindOfRecords(p) && p.Words.String() == t.Name.Plain() && c.Saw(p.Words[:len(p.Words)-1].String())
		})
}

// namesClosedTab reports whether a claim is about what a tab holds, which the page has and does not show.
func (c claim) namesClosedTab() bool {
	return slices.ContainsFunc(c.Phrases(), func(p clause.Phrase) bool {
		name := clause.Spelled(p.Words)
		isPlace := p.Prep == clause.In || p.Prep == clause.Under || c.Word.Has(words.StemSet("move"))
		if p.Noun != clause.Tab || !isPlace || name == "" || c.ledThrough(name) {
			return false
		}
		closed := action.Line{Verb: action.Check, Subject: on(scene.Named(action.Tab, name)), Test: action.IsNotSelected}
		saw, _ := c.LastSeen().Peek(closed)
		return saw.Found == 1 && judge.Holds(closed, saw)
	})
}
