package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

var (
	quantifiers = words.NewSet("every each all both")
	ofAList     = words.NewSet("the of them one listed shown displayed remaining visible returned these those in list table results")
)

// ofEach reads what is said of every record, or of both that were ticked: "all of them have the status Open".
func (c claim) ofEach() bool {
	var subject sentence.Tokens
	for _, p := range c.Subjects {
		subject = append(subject, p.Source...)
	}
	says := c.Verb == clause.Show || c.Verb == clause.Be && (c.State == clause.Stateless || c.State == clause.Done && c.Word.Has(being))
	kind := subject.Without(quantifiers).Without(ofAList)
	if len(subject) == 0 || !subject.Has(quantifiers) || len(kind) > 1 || slices.ContainsFunc(kind, sentence.Token.IsNaming) || !says ||
		c.Negated || len(c.Aside) > 0 {
		return false
	}
	terms, ok := c.terms(clause.Rejoined(c.Phrases()), false)
	value, label, ok := c.oneValue(terms, ok)
	if !ok {
		return false
	}
	if subject.Has(words.NewSet("both")) && len(c.Picked) == 2 {
		return !slices.ContainsFunc(c.Picked, func(name string) bool {
			target := &action.Target{Role: action.Words, Name: action.Literal(value), In: scene.Named(action.Row, name)}
			if label != "" {
				target.In = &action.Target{Role: action.Detail, Name: action.Literal(label), In: target.In}
			}
			return !c.shown(target, false)
		}) && c.Doubt("“both” is taken for the records that were ticked")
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
