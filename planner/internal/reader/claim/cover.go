package claim

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var (
	placing   = words.NewSet("first last second third")
	notValues = words.NewSet("the a an empty blank on off checked unchecked ticked enabled disabled")
	// settings are the nouns for where a claim is made, which the When may have seen to.
	settings = []clause.Noun{clause.Page, clause.List, clause.Form, clause.Window, clause.Bar, clause.Menu, clause.Sidebar, clause.Footer,
		clause.Tab, clause.Section, clause.Frame, clause.Dialog, clause.Address}
)

// isOneMore recognises "a second comment", which may stand anywhere.
func isOneMore(p clause.Phrase) bool {
	return p.Nth == 2 && p.Source[0].Is("a") && p.Noun == clause.Thing && !p.Words.Has(units)
}

// isRelative recognises the end of "A first and B under it".
func isRelative(p clause.Phrase) bool {
	return p.Pronoun && p.Bare() && p.Noun == clause.Thing && (p.Prep == clause.Under || p.Prep == clause.Below || p.Prep == clause.Above)
}

// account is what the lines of a clause speak of.
type account struct {
	claim
	text                          string // the lines, in lower case
	ranks, orders, bounds, denies bool
}

// accountsFor reports whether the clause's checks can all hold at once, and leave out no word by which it could be false.
func (c claim) accountsFor(phrases []clause.Phrase) bool {
	a := account{claim: c}
	fixed := map[string]action.Operand{}
	for _, l := range c.Lines {
		do := l.Do
		a.text += strings.ToLower(do.String()+" "+do.Want.Text.Plain()) + "\n"
		a.orders = a.orders || do.Other != nil || do.Test == action.IsAscending || do.Test == action.IsDescending
		a.bounds = a.bounds || do.Subject.Kind == action.CountOf || do.Test.TakesValue() || do.Test.Negative()
		a.denies = a.denies || do.Subject.Kind == action.CountOf || do.Test.Negative() ||
			do.Test == action.IsDisabled || do.Test == action.IsNotChecked || do.Test == action.IsNotSelected || do.Test == action.Says
		for _, target := range do.Targets() {
			a.text += strings.ToLower(target.Name.Plain()) + "\n"
			a.ranks = a.ranks || target.Nth != 0
		}
		if subject := do.Subject.String(); do.Test == action.Is {
			if other, has := fixed[subject]; has && other != do.Want {
				return c.Missed("%s cannot have two values", subject)
			}
			fixed[subject] = do.Want
		}
	}
	for i, p := range phrases {
		if isRelative(p) && !a.orders && !c.Source.Has(messages) && !c.Source.Has(failures) && len(c.Lines) > 1 {
			return c.uncovered(p)
		}
		for at, t := range p.Source {
			if !words.Holds(a.text, strings.ToLower(t.Text)) && a.needs(p, at, clause.FirstOf(phrases[i+1:])) {
				return c.uncovered(t.Text)
			}
		}
	}
	return true
}

// needs reports whether a word that no line has is more than a way to speak of what they do have.
func (a account) needs(p clause.Phrase, at int, next clause.Phrase) bool {
	t, isSetting := p.Source[at], slices.Contains(settings, p.Noun)
	isLast := at == len(p.Source)-1
	switch n, isCount := t.Count(); {
	case isCount && !t.Proper:
		return n != 1 && !words.Holds(a.text, strconv.Itoa(n)) && p.Noun != clause.Page &&
			(!p.Definite || t.Kind == sentence.Number || len(a.Lines) < n) &&
			(!a.ranks || p.Nth != n)
	case t.IsNaming():
		_, rest := clause.Direction(a.Source)
		return len(words.Split(t.Text)) > 0 && slices.Contains(rest, t) && !isSetting && !a.ledThrough(t.Text) &&
			(!p.Definite || !walk.SceneOf(a.LastSeen()).IsAbout(p.Words)) &&
			!a.SpecFacts.IsPerson(t) &&
			!slices.Contains(p.Said, t) &&
			!words.Covers(words.Stems(a.text), words.Stems(t.Text))
	case t.Kind != sentence.Word:
		return false
	case t.Is("second") && isOneMore(p):
		return false
	case p.Prep == clause.As && !p.Definite && p.Noun == clause.Thing && slices.Contains(p.Words, t) && !t.In(being) && !t.In(entered) &&
		!t.In(idle) && !a.isLabel(p.Words) && !words.Covers(words.Stems(a.text), []string{t.Stem}):
		return true
	case t.In(placing), t.Is("top") && a.Source.Has(words.NewSet("bottom")):
		return !a.ranks && !a.orders && !isSetting && (p.Noun != clause.Column || !strings.Contains(a.text, "cell "))
	case t.Is("both"):
		return len(a.Lines) < 2 && !strings.Contains(a.text, "count of")
	case t.Is("neither", "nor", "none", "nowhere", "never") && !t.Proper:
		return !a.denies
	case t.Is("only"), t.Is("just") && at == 0 && !isLast && p.Source[1].IsNaming():
		return !a.bounds
	case at > 0 && p.Source[at-1].Is("="):
		return !t.In(notValues)
	case sentence.IsParticiple(t):
		return isLast && at > 0 && !t.In(being) && !t.In(idle) && !t.In(entered) && !clause.Knows(p.Source[at:]) &&
			(next.Prep == clause.Direct || next.Joined)
	}
	// "a rush order", where Rush was chosen
	return !isLast && !isSetting && !p.Definite && a.Entered(t.Text)
}

// hasDone reports whether the step has done a line of some kind since it last opened an address.
func (c claim) hasDone(is func(action.Line) bool) bool {
	return slices.ContainsFunc(c.Tab().Since(nil), func(step *tab) bool { return is(step.Last().Do) })
}

// ledThrough reports whether the step has come by way of a name, or acted on the record that bears it.
func (c claim) ledThrough(name string) bool {
	return c.hasDone(func(do action.Line) bool {
		return slices.ContainsFunc(do.Targets(), func(t *action.Target) bool {
			return t.Role != action.Field && words.Holds(t.Name.Plain(), name)
		})
	})
}

// wasThere reports whether the step has met a text, so that its going can be told from its never coming.
func (c claim) wasThere(name string) bool { return c.Saw(name) || c.Typed(name) || c.ledThrough(name) }
