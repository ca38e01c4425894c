package claim

import (
	"regexp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// ofRecord reads what is said of the record whose page is open, without a label: "it is urgent", "it is assigned to
// Diego". The value is the clause's; the page says under which label it stands.
func (c claim) ofRecord() bool {
	if c.Verb != clause.Be || len(c.Subjects) != 1 || !act.Means(c.Focus, c.Subjects[0]) || len(c.Tail) == 0 || c.Negated {
		return false
	}
	s := c.Scene()
	said := c.Tail
	if c.State == clause.Done && sentence.IsPreposition(said[0]) && len(said) > 1 {
		for _, detail := range s.Details {
			if stems := sentence.Tokenize(detail[0], nil); len(stems) == 1 && scene.Akin(stems[0].Stem, c.Word[0].Stem) {
				return c.cell(clause.Phrases(said[1:])[0], place{label: detail[0]}, false) &&
					c.Doubt("“%s” is read under “%s”", c.Word, detail[0])
			}
		}
	}
	under := slices.DeleteFunc(slices.Clone(s.Details), func(detail [2]string) bool {
		return scene.Plain(detail[1]) != scene.Plain(clause.Spelled(said))
	})
	if len(under) != 1 || c.State != clause.Stateless || !c.Seen() {
		return false
	}
	return c.check(on(scene.Named(action.Cell, under[0][0])), action.Is, text(under[0][1]), false) &&
		c.Doubt("“%s” is read under “%s”", said, under[0][0])
}

// readable reads "can read his email address": the value under that label is there.
func (c claim) readable(p clause.Phrase, denied bool) bool {
	label, ok := c.Scene().Detail(slices.Concat(p.Words, p.Said))
	return ok && !denied && c.check(on(scene.Named(action.Cell, label)), action.IsNotEmpty, action.Operand{}, false) &&
		c.Doubt("any value under “%s” will do", label)
}

var pager = regexp.MustCompile(`(?i)^\W*(?:(?:go to )?(?:next|prev|previous|last|first|older|newer)(?: page)?|page \d+|[»›‹«<>]+)\W*$`)

// hasTurnedPage reports whether the last action went to another page of a list. What is then missing may well be on the one before.
func (c claim) hasTurnedPage() bool {
	last := c.Tab().Last().Do
	if last.Verb != action.Click {
		return last.Verb == action.NextPage
	}
	name := last.Target.Name.Plain()
	return last.Target.In == nil && walk.SceneOf(c.Tab().Parent()).HasList() &&
		(pager.MatchString(name) || smallNumber.MatchString(name) && !c.WasRecord(name))
}

// turnPage reads "on page 2" and "on the next page".
func (c claim) turnPage(p clause.Phrase) bool {
	if p.Noun != clause.Page || len(p.Words) != 1 {
		return false
	}
	n, counted := p.Words[0].Count()
	if last := c.Tab().Last().Do; counted && c.Orders &&
		(last.Verb == action.NextPage || last.Verb == action.Click && words.Holds(last.Target.Name.Plain(), p.Words[0].Text)) {
		return true // the When has turned to it
	}
	if p.Words[0].Text == "next" {
		n, counted = 2, true
	}
	for ; counted && n > 1 && n <= 10; n-- {
		counted = c.Do(action.Line{Verb: action.NextPage})
	}
	return counted && n == 1
}
