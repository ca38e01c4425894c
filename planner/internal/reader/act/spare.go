package act

import (
	"regexp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/seam"
)

var excepting = regexp.MustCompile(`\b(?:except|excluding|apart from|other than|besides|(?:all|any|every)\w* (?:\w+ )?but|` +
	`different (?:\w+ )?(?:than|from)|(?:row|record|entry|item|line|card|one) (?:following|preceding))\b`)

// excepts reports whether a clause names what it is not to act on: "all but Kale". A reading by its names would act on just that.
func excepts(w *walk.Walk, c clause.Clause) bool {
	said := slices.Concat(c.Tail, c.Aside)
	if len(w.Ahead) > 1 && w.Ahead[0].Is("but") && w.Ahead[1].IsNaming() {
		said = slices.Concat(c.Tail, w.Ahead[:1])
	}
	said = slices.DeleteFunc(said, func(t token) bool { return t.Proper || clause.IsQuoted(t) })
	return c.Verb != clause.Fill && excepting.MatchString(said.Text())
}

// tookTheNeighbour reports whether a reading acts on the record that only says where another is: "the row below Kale".
func tookTheNeighbour(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	for i := 1; i < len(phrases); i++ {
		what, by := phrases[i-1], phrases[i].Prep
		isNext := by == clause.Above || by == clause.Below || by == clause.Under && what.Noun == clause.Row
		if !isNext || slices.ContainsFunc(what.Words, token.IsNaming) || what.Noun != clause.Row && what.Noun != clause.Thing {
			continue
		}
		isNeighbour := func(t *action.Target) bool {
			return t != nil && (t.Role == action.Row || w.WasRecord(t.Name.Plain())) &&
				slices.ContainsFunc(phrases[i:], func(p clause.Phrase) bool { return words.Holds(p.String(), t.Name.Plain()) })
		}
		mayBeItsControl := what.Noun == clause.Thing && what.Prep == clause.Direct && c.Verb == clause.Click // "the pencil after Kale"
		if slices.ContainsFunc(w.Lines, func(l seam.Line) bool {
			t := l.Do.Target
			return t != nil && (isNeighbour(t) || !mayBeItsControl && isNeighbour(t.In) || isListOf(what, t.Name.Plain()))
		}) {
			return !w.Missed("no line picks a record by its neighbour")
		}
	}
	return false
}

// isListOf reports whether a name is the plural of a phrase's one word, as Orders is of "the order".
func isListOf(p clause.Phrase, name string) bool {
	return len(p.Words) == 1 && !words.IsPlural(p.Words[0].Text) && words.IsPlural(name) && words.Stem(name) == p.Words[0].Stem
}
