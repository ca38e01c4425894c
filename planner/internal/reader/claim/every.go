package claim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

var (
	quantifiers = words.NewSet("every each all both")
	ofAList     = words.NewSet("the of them one listed shown displayed remaining visible returned these those in list table results also")
)

// ofEach reads what is said of every record, or of both that were ticked: "all of them have the status Open".
func (c claim) ofEach() bool {
	var subject sentence.Tokens
	for _, p := range c.Subjects {
		subject = append(subject, p.Source...)
	}
	said := c.Phrases()
	says := c.Verb == clause.Show || c.Verb == clause.Be && (c.State == clause.Stateless || c.State == clause.Done && c.Word.Has(being))
	if len(c.Source) > 1 && c.Source[0].In(quantifiers) && (c.Mood == clause.Mentions || c.State == clause.Enabled ||
		c.State == clause.Disabled) &&
		len(c.Rows)+c.Counted > 0 { // "…, all marked Open"
		subject, said, says = c.Source[:1], clause.Phrases(c.Source[1:].Without(marking)), true
	}
	kind := subject.Without(quantifiers).Without(ofAList)
	if len(subject) == 0 || !subject.Has(quantifiers) || len(kind) > 1 || slices.ContainsFunc(kind, sentence.Token.IsNaming) || !says ||
		c.Negated || len(c.Aside) > 0 {
		return false
	}
	terms, ok := c.terms(clause.Rejoined(said), false)
	value, label, ok := c.oneValue(terms, ok)
	if !ok {
		return false
	}
	if rows := c.rowsMeant(subject); len(rows) > 0 && (rows[0].Nth == 0 || cmp.Or(label, c.columnWith(value)) == "") {
		return !slices.ContainsFunc(rows, func(row action.Target) bool {
			target := &action.Target{Role: action.Words, Name: action.Literal(value), In: &row}
			if label != "" {
				target.In = &action.Target{Role: action.Detail, Name: action.Literal(label), In: target.In}
			}
			return !c.shown(target, false)
		}) && c.Doubt("“%s” is taken for those %d records", subject, len(rows))
	}
	if label == "" {
		label = c.columnWith(value)
	}
	if label == "" {
		return c.refuse("no one column says which records are “%s”", value)
	}
	if subject.Has(words.NewSet("both")) {
		c.rows(place{}, action.Is, 2)
	}
	return c.check(on(scene.Named(action.Cell, label)), c.valueTest(), text(value), false) &&
		c.Doubt("it is checked in the whole column “%s”", label)
}

// eachTicked reads "every row is ticked" and "no rows are selected" by the box of each record in sight.
func (c claim) eachTicked() bool {
	what, s := clause.FirstOf(c.Subjects), c.Scene()
	if c.State != clause.Checked && c.State != clause.Selected && c.State != clause.Unchecked || c.Negated || len(c.Tail) > 0 ||
		!c.Seen() ||
		!what.Negated && !what.Source.Has(quantifiers) || len(what.Source.Without(quantifiers).Without(ofAList)) > 2 || !s.HasList() ||
		slices.ContainsFunc(c.Source, sentence.Token.IsNaming) || what.Noun != clause.Row && !s.IsAbout(what.Words.Without(quantifiers)) {
		return false
	}
	n := s.Lists[0].Count
	if n == 0 || n > mostRows || what.Both && n != 2 {
		return false
	}
	for nth := 1; nth <= n; nth++ {
		box := &action.Target{Role: action.Checkbox, In: &action.Target{Role: action.Row, Nth: nth}}
		c.check(on(box), action.IsChecked, action.Operand{}, what.Negated != (c.State == clause.Unchecked))
	}
	return c.Doubt("it is checked in the %d rows that planning saw", n)
}

var marking = words.NewSet("marked labelled labeled flagged showing having as being")

const mostRows = 12

// noteRows keeps the record that a check finds, or the number of them that it counts.
func (c claim) noteRows(line action.Line) {
	switch t := line.Subject.Target; {
	case t == nil || t.Role != action.Row:
	case line.Subject.Kind == action.CountOf && line.Test == action.Is:
		if c.Counted, _ = strconv.Atoi(line.Want.Text.Plain()); c.Counted == 1 && c.Subject == nil && t.Name == "" {
			c.Subject = &action.Target{Role: action.Row, Nth: 1, In: t.In}
		}
	case line.Test == action.IsShown && !slices.ContainsFunc(c.Rows, func(row action.Target) bool { return row.String() == t.String() }):
		c.Rows = append(slices.Clip(c.Rows), *t)
	}
}

// rowsMeant gives the records that "both" or "all" points back to: those that were ticked, named or counted.
func (c claim) rowsMeant(subject sentence.Tokens) (rows []action.Target) {
	both := subject.Has(words.NewSet("both"))
	switch {
	case both && len(c.Rows) == 2, !both && len(c.Rows) > 1 && len(c.Rows) == c.Counted:
		return c.Rows
	case both && len(c.Picked) == 2:
		return []action.Target{*scene.Named(action.Row, c.Picked[0]), *scene.Named(action.Row, c.Picked[1])}
	case !both && c.Counted == 0 && len(c.Rows) > 1 && (len(subject) == 1 || subject.Has(words.NewSet("them"))):
		return c.Rows
	}
	for n := 1; n <= c.Counted && c.Counted <= mostRows && (!both || c.Counted == 2); n++ {
		rows = append(rows, action.Target{Role: action.Row, Nth: n})
	}
	return rows
}

// oneValue gives the one value among some terms, and the label that the others give it, as the page spells that.
func (c claim) oneValue(terms []term, sure bool) (value, label string, ok bool) {
	var about sentence.Tokens
	for _, t := range terms {
		switch {
		case t.Noun.IsControl(), t.counts || t.Negated || t.Or || t.Nth != 0 || t.Joined:
			return "", "", false
		case t.Noun == clause.Column && t.value != "":
			about = sentence.Tokenize(t.value, nil)
		case t.value != "" && value != "":
			return "", "", false
		default:
			if value += t.value; t.Noun == clause.Title || t.Noun == clause.Address {
				about = append(about, t.Said...)
			}
			about = append(about, t.about...)
		}
	}
	if label, ok = c.labelFor(about); !ok && len(about) > 0 && c.Blind() && about[0].Text != strings.ToLower(about[0].Text) {
		label, ok = about.Text(), true
	}
	return value, label, sure && value != "" && (ok || len(about) <= 1)
}
