package ground

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// misses keeps how far the reading of a sentence got, and why it got no farther.
type misses struct {
	rest    sentence.Tokens // from the first clause that was not grounded
	reached draft           // the draft before it
	current int             // the length of the rest that is being tried
	why     string
	options []plan.Option
	barred  string // a clause that was understood and refused, so that no looser shape may take it
}

func (m *misses) reach(d *draft, rest sentence.Tokens) {
	if len(rest) < len(m.rest) {
		*m = misses{rest: rest, reached: *d}
	}
}

func (m *misses) trying(rest sentence.Tokens) { m.current = len(rest) }

// miss declines a reading and notes why, in case no other reading works.
func (d *draft) miss(format string, args ...any) bool {
	if m := d.misses; m.why == "" && (m.current == 0 || m.current == len(m.rest)) {
		m.why = fmt.Sprintf(format, args...)
	}
	return false
}

// ambiguous declines a reading because several controls fit, and offers each.
func (d *draft) ambiguous(what string, controls []outline.Control) bool {
	d.misses.why = ""
	if d.miss("%d controls on %s fit %s", len(controls), d.page().Path, what); d.misses.why != "" {
		d.misses.options = offer(controls)
	}
	return false
}

const mostOptions = 4

func offer(controls []outline.Control) []plan.Option {
	var options []plan.Option
	for _, c := range controls {
		option := plan.Option{Text: "Use " + c.Target.String(), Lines: []string{scout.Click(c).Do.String()}}
		if !slices.ContainsFunc(options, func(o plan.Option) bool { return o.Text == option.Text }) {
			options = append(options, option)
		}
	}
	return options[:min(len(options), mostOptions)]
}

// gap describes the part of the sentence that no reading accounted for.
func (d *draft) gap() *plan.Question {
	m := d.misses
	q := &plan.Question{
		Affects: []string{d.behavior.ID}, Part: d.part.String(), Source: d.said.Pos,
		Sentence: strings.TrimRight(m.rest.String(), "."), Options: m.options,
	}
	page := &outline.Page{}
	if d.usesBrowser() || m.why != "" && d.request == nil {
		page = &d.tab().View().Page
	}
	q.Page, q.Unknown = page.Path, d.unknownWords(m.rest, page)
	q.Text = fmt.Sprintf("In the %s, “%s” is not understood", d.part, q.Sentence)
	if m.why != "" {
		q.Text += ": " + m.why
	}
	q.Text += "."
	if q.Options == nil {
		q.Options = d.nearest(m.rest, page)
	}
	q.Recommendation = "Define the sentence once with `walkthrough teach`, or reword it with the page's own labels in quotes."
	if len(q.Options) > 0 {
		q.Recommendation = "Pick an option only if it does all that the sentence says. Otherwise define the sentence with `walkthrough teach`."
	}
	q.Options = append(q.Options, plan.Option{Text: "Hand the step to a person: `walkthrough gate --manual` and the step's id"})
	return q
}

func (d *draft) unknownWords(tokens sentence.Tokens, page *outline.Page) []string {
	seen := words.Stems(page.Text)
	var unknown []string
	for _, t := range sentence.Read(tokens).Tokens {
		_, isCount := t.Count()
		known := isCount || t.Proper || t.Is("then") || t.Kind != sentence.Word || shapes().vocabulary[t.Stem] || sentence.IsGrammar(t) || d.cast.knows(t) || slices.Contains(seen, t.Stem)
		if !known && !slices.Contains(unknown, t.Text) {
			unknown = append(unknown, t.Text)
		}
	}
	return unknown
}

// nearest offers the controls, or for a Then the texts, that are closest to the words.
func (d *draft) nearest(tokens sentence.Tokens, page *outline.Page) []plan.Option {
	stems := words.Stems(tokens.Text())
	closeness := func(name string) int {
		n := 0
		for _, stem := range words.Stems(name) {
			if slices.ContainsFunc(stems, func(s string) bool { return alike(s, stem) || len(s) > 4 && levenshtein.ComputeDistance(s, stem) <= 1 }) {
				n += 3
			} else {
				n--
			}
		}
		return n
	}
	if d.part == then {
		var options []plan.Option
		for _, shown := range slices.Concat(page.Messages, page.Errors, page.Headings) {
			if line := (action.Line{Verb: action.Check, Subject: onPage(named(action.Words, action.Literal(shown))), Test: action.IsShown}); closeness(shown) > 0 {
				options = append(options, plan.Option{Text: "Check for the text " + quoted(shown), Lines: []string{line.String()}})
			}
		}
		return options[:min(len(options), mostOptions)]
	}
	near := slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
		return c.Input != nil || !scout.Usable(c) || c.Row > 0 || closeness(c.Name) <= 0 // a record's text changes from day to day
	})
	if len(near) == 0 { // no name is close, so offer what the page lets one do
		near = slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
			return c.Role != action.Button || !scout.Usable(c) || c.Row > 0 || c.Area != outline.InMain && c.Area != outline.InDialog || c.Name == "" || d.part == given
		})
	}
	slices.SortStableFunc(near, func(a, b outline.Control) int { return closeness(b.Name) - closeness(a.Name) })
	return offer(near)
}
