package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenReplaced holds the shapes in which one text takes the place of another.
func thenReplaced() []shape {
	const becomes = "((change|switch|turn|update|be (changed|updated)) (to|into)|be replaced (by|with)|give way to|become)"
	return []shape{
		plain("<any> "+becomes+" <text> | <text> replace <any>", replaced),
		plain("(<text> $appear|([<who>] $see|page $show) <text>) (instead of|rather than|in place of) <any>", replaced),
		plain("<any> (change|switch|go|update|be (changed|updated)) from <text1> to <text>", changesFrom),
	}
}

// replaced checks that the new text is shown, and that the old one, named by <any>, is not.
func replaced(d *draft, m sentence.Match) bool {
	old, ok := d.readMention(m["any"])
	if !ok || !old.exact || len(old.context) > 0 || !d.onAPage() || old.nth != 0 {
		return false
	}
	if _, isField := d.namedField(m["any"], false); isField || old.role != "" && !slices.Contains([]action.Role{action.Words, action.Button, action.Link, action.Heading}, old.role) {
		return false
	}
	_, isLabel := d.detail(old.label)
	if _, isColumn := column(d.lastSeen(), old.label); isLabel || isColumn || old.role == "" && words.Holds(d.words, "becomes") {
		return false // `"Status" changes to "Paid"` names a value by its label
	}
	was := old.target(action.Words)
	if old.role == action.Button || old.role == action.Link {
		was.Role = action.Control
	}
	now := *was
	now.Name = literal(m["text"][0])
	return d.shownText(&now) && d.madeWay(was, m.Text("text"))
}

// madeWay checks that a text has made way for another.
func (d *draft) madeWay(was *action.Target, successor string) bool {
	name := was.Name.Plain()
	if was.Role == action.Words && words.Holds(successor, name) {
		return d.refuse("“%s” holds “%s”, so the one cannot be shown without the other", successor, name)
	}
	if was.In == nil && strings.Count(d.whenBegan().Page().Text, name) > 1 {
		if was = within(was, d.lastRow()); was.In == nil {
			return d.refuse("the page shows “%s” more than once; say in which row or section it changes", name)
		}
		d.entries = slices.Clone(d.entries)
		shown := &d.entries[len(d.entries)-1].Do.Subject
		shown.Target = within(shown.Target, was.In)
	}
	d.is.Negated, d.removes = true, true
	return d.shownText(was)
}

// changesFrom grounds `the status changes from "A" to "B"` as `the status shows "B"`, and "A" is gone where that is a bare text.
func changesFrom(d *draft, m sentence.Match) bool {
	if !d.onAPage() || !d.checkOn(slices.Concat(m["any"], sentence.Tokenize(" reads", nil), m["text"])) {
		return false
	}
	last := d.entries[len(d.entries)-1].Do
	if last.Test != action.IsShown {
		return last.Test == action.Is
	}
	was := *last.Subject.Target
	was.Name = literal(m["text1"][0])
	return d.madeWay(&was, m.Text("text"))
}
