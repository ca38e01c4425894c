// Package leftover keeps account of test data: what a step wrote, which of it a drafted Undo may remove, and
// whether what an earlier run left, and not the application, is why a step came out as it did.
package leftover

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
)

// Try is one attempt at a step.
type Try struct {
	Step     *plan.Step
	Lines    []Line // those that were reached
	Evidence result.Evidence
	Page     *outline.Page // where a line last missed, if in the browser
	Base     *url.URL
	Unique   string
	// Halted lists the run's earlier steps that their own leftovers kept from writing again.
	Halted []string
	// HeldBefore means that all of the Then held before the When.
	HeldBefore bool
}

// Line is a line with its values filled in, and what came of it.
type Line struct {
	result.Line
	Do action.Line
	// Relative means that it expects something that this run captured, and not a fixed value.
	Relative bool
}

func (l Line) missed() bool { return l.Outcome != result.Done }

func (l Line) want() string { return l.Do.Want.Text.Plain() }

// texts lists the names and values that the line spells out.
func (l Line) texts() []string {
	texts := []string{l.want(), l.Do.Subject.Name.Plain()}
	if l.Do.Verb == action.Select {
		texts = append(texts, l.Do.Value.Plain())
	}
	for _, t := range l.Do.Targets() {
		texts = append(texts, t.Name.Plain())
		for _, piece := range t.With {
			texts = append(texts, piece.Plain())
		}
	}
	return texts
}

// picksAny reports whether the line takes whichever record fits, so that its words are no record's name.
func (l Line) picksAny() bool {
	return l.Do.Verb == action.Find || slices.ContainsFunc(l.Do.Targets(), func(t *action.Target) bool {
		return t.Role == action.Row && t.Nth != 0
	})
}

// saw gives the values that a check found.
func (l Line) saw() (values []string) {
	if l.Saw == nil {
		return nil
	}
	for _, value := range l.Saw.Values {
		if l.Saw.JSON {
			values = append(values, scalars(decode(value))...)
		} else {
			values = append(values, value)
		}
	}
	return values
}

// path is the address that the line opens or calls, if it does.
func (l Line) path() string {
	if l.Do.Request != nil {
		return l.Do.Request.Path.Plain()
	}
	if l.Do.Verb == action.Open {
		return l.Do.Value.Plain()
	}
	return ""
}

// onMessage reports whether the line is about what the application said to the action, which no leftover shows.
func (l Line) onMessage() bool {
	return slices.ContainsFunc(l.Do.Targets(), func(t *action.Target) bool {
		return t.Role == action.Message || t.Role == action.Error || t.Role == action.Dialog
	})
}

// expectsRefusal reports whether the step's checks ask for its write to be turned down.
func (t Try) expectsRefusal() bool {
	return slices.ContainsFunc(t.Lines, func(l Line) bool {
		subject := l.Do.Subject
		return l.Check && !l.Do.Test.Negative() && (subject.Kind == action.Response ||
			subject.Kind == action.Status && l.Do.Test == action.Is && strings.HasPrefix(l.want(), "4") ||
			subject.Target != nil && (subject.Target.Role == action.Error || taken.MatchString(subject.Target.Name.Plain()+" "+l.want()) ||
				already.MatchString(subject.Target.Name.Plain()+" "+l.want())))
	})
}

// said gives what the application answered to a write, in its body or on the page.
func (t Try) said(e result.Exchange) []string {
	said := scalars(decode(e.ResponseBody))
	if len(said) == 0 && e.ResponseBody != "" {
		said = parse(e.ResponseBody).pieces
	}
	if t.Page != nil {
		said = slices.Concat(t.Page.Errors, t.Page.Messages, said, t.pagePieces())
	}
	return said
}

// pagePieces gives the page's texts, less those of its controls.
func (t Try) pagePieces() (pieces []string) {
	for _, piece := range t.Page.Pieces {
		if !slices.ContainsFunc(t.Page.Controls, func(c outline.Control) bool {
			return c.Name == piece.Text && c.Row == piece.Row &&
				c.Href == ""
		}) {
			pieces = append(pieces, piece.Text)
		}
	}
	return pieces
}

var (
	taken = regexp.MustCompile(`(?i)already.{0,12}\b(exist|taken|in use|used|registered|present)|\b(is|been) (taken|in use)|` +
		`exists already|must be unique|not unique|unique constraint|duplicate[ _](key|entry|name|value|e-?mail)|^duplicate\b.`)
	already = regexp.MustCompile(`(?i)\balready\b`)
	tooLate = regexp.MustCompile(`(?i)already|no longer|transition|\b(state|status)\b`)
)

func matching(texts []string, pattern *regexp.Regexp) string {
	if at := slices.IndexFunc(texts, pattern.MatchString); at >= 0 {
		return texts[at]
	}
	return ""
}
