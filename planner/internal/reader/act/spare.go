package act

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/seam"
)

var excepting = regexp.MustCompile(`\b(?:except|excluding|apart from|other than|besides|(?:all|any|every)\w* (?:\w+ )?but|` +
	`different (?:\w+ )?(?:than|from)|(?:row|record|entry|item|line|card|one) (?:following|preceding)|` +
	`(?:next|previous) (?:row|record)|(?:second|third|fourth|\d\w\w) (?:\w+ )?from the (?:bottom|end)|row (?:of|on) page)\b`)

// excepts reports whether a clause picks a record by what it is not, or by counting from another: "all but Kale". A reading by
// its names would act on just that.
func excepts(w *walk.Walk, c clause.Clause) bool {
	said := slices.Concat(c.Tail, c.Aside)
	if len(w.Ahead) > 1 && w.Ahead[0].Is("but") && (w.Ahead[1].IsNaming() || w.Ahead[1].Is("the", "one")) {
		said = slices.Concat(c.Tail, w.Ahead[:1])
	}
	said = slices.DeleteFunc(said, func(t token) bool { return t.Proper || clause.IsQuoted(t) })
	return c.Verb != clause.Fill && excepting.MatchString(said.Text()) ||
		(c.Word.Has(scene.Deleting) || c.Tail.Has(scene.Deleting)) && said.Has(words.NewSet("different another"))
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

// missesItsRecord reports whether a reading has left the record that its clause names, or those that are ticked, for another thing.
func missesItsRecord(w *walk.Walk, c clause.Clause, before *walk.Walk) bool {
	var lines string
	inPicked, onlyFilters := false, len(w.Lines) > 0
	for _, l := range w.Lines {
		lines += l.Do.String() + "\n"
		inPicked = inPicked || l.Do.Verb == action.Click && l.Do.Target.In != nil &&
			slices.Contains(before.Picked, l.Do.Target.In.Name.Plain())
		onlyFilters = onlyFilters && l.Do.Verb == action.Select && l.Do.Target != nil && l.Do.Target.In == nil
	}
	if !onlyFilters && !inPicked && c.Verb != clause.Click {
		return false
	}
	on, namesPicked := before.Scene(), false
	for _, p := range c.Phrases() {
		if p.Owner != nil {
			_, isColumn := on.Column(p.Words)
			if isColumn && c.Verb == clause.Click && p.Prep != clause.Direct && on.IsRecord(clause.Spelled(p.Owner.Words)) {
				return !w.Missed("no line picks a record by what another says of it") // "for Ann's manager"
			}
			p = *p.Owner
		}
		name, _ := p.Name()
		if record := clause.Spelled(name); record != "" && on.IsRecord(record) {
			namesPicked = namesPicked || slices.Contains(before.Picked, record)
			if (onlyFilters || on.Dialog != nil) && !strings.Contains(lines, record) {
				return !w.Missed("nothing in the reading is done to “%s”", record)
			}
		}
	}
	switch {
	case inPicked && !namesPicked && len(before.Picked) > 1:
		return !w.Missed("several records are ticked, and the control is one record's")
	case onlyFilters && on.HasList() && len(before.Picked) == 0 && c.Verb != clause.Filter &&
		(c.Word.Has(scene.Deleting) || len(c.Tail) == 2 && c.Tail[0].Is("all") && !strings.Contains(lines, `"All`)):
		return !w.Missed("it would only filter the list")
	}
	return false
}
