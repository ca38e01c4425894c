package claim

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

var placing = words.NewSet("first last second third")

// isRelative recognises the end of "A first and B under it".
func isRelative(p clause.Phrase) bool {
	return p.Pronoun && p.Bare() && p.Noun == clause.Thing && (p.Prep == clause.Under || p.Prep == clause.Below || p.Prep == clause.Above)
}

// keepsNumbers is covers for a reading by grammar, which may drop only a rank, or a number that a thing is said to be "with".
func (c claim) keepsNumbers() bool {
	var said sentence.Tokens
	for _, p := range c.phrases() {
		if isRelative(p) && !slices.ContainsFunc(c.Lines, func(l line) bool { return l.Do.Other != nil }) &&
			!c.Source.Has(messages) && !c.Source.Has(failures) && len(c.Lines) > 1 {
			return c.uncovered(p)
		}
		if p.Prep == clause.With || p.Nth != 0 && p.Words.Has(words.NewSet("position place")) ||
			len(p.Source) > 1 && p.Source[len(p.Source)-1].In(placing) {
			said = append(said, p.Source...)
		}
	}
	return c.covers(slices.DeleteFunc(said, func(t sentence.Token) bool { return t.Kind != sentence.Number && !t.In(placing) }))
}

// keepsPairs reports whether the checks have the value of each "label = value".
func (c claim) keepsPairs() bool {
	for i, t := range c.Source[:max(len(c.Source)-1, 0)] {
		value := strings.ToLower(c.Source[i+1].Text)
		if t.Is("=") && c.Source[i+1].Kind == sentence.Word && !c.Source[i+1].In(notValues) &&
			!slices.ContainsFunc(c.Lines, func(l line) bool { return strings.Contains(strings.ToLower(l.Do.String()), value) }) {
			return c.uncovered(value)
		}
	}
	return true
}

var notValues = words.NewSet("the a an empty blank on off checked unchecked ticked enabled disabled")

// covers reports whether the clause's checks leave out none of its numbers, and no word for a place in a list or for "only".
func (c claim) covers(said sentence.Tokens) bool {
	var written []string
	var ranks, counts bool
	for _, l := range c.Lines {
		written = append(written, l.Do.String())
		counts = counts || l.Do.Subject.Kind == action.CountOf
		ranks = ranks || l.Do.Other != nil
		for target := l.Do.Subject.Target; target != nil; target = target.In {
			ranks = ranks || target.Nth != 0
		}
	}
	text := strings.ToLower(strings.Join(written, "\n"))
	at := slices.IndexFunc(said, func(t sentence.Token) bool {
		n, isCount := t.Count()
		switch {
		case t.Proper, words.Holds(text, strings.ToLower(t.Text)):
			return false
		case isCount:
			return n != 1 && !words.Holds(text, strconv.Itoa(n))
		}
		isEnd := t.Is("top") && said.Has(words.NewSet("bottom"))
		return t.Kind == sentence.Number || (t.In(placing) || isEnd) && !ranks || t.Is("only") && !counts
	})
	return at < 0 || c.uncovered(said[at].Text)
}
