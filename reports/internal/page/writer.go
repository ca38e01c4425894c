package page

import (
	"bufio"
	"strings"

	"walkthrough/reports/internal/view"
)

// markup is HTML. Only constants convert to it unasked, so text cannot become markup by accident.
type markup string

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#39;")

// writer fills patterns with escaped text, at a small part of html/template's
// cost for each value. Patterns put text only between tags and in quoted attributes.
type writer struct{ w *bufio.Writer }

// put writes the pattern with each %s replaced by the next text.
func (h writer) put(pattern markup, texts ...string) {
	rest := string(pattern)
	for _, text := range texts {
		var before string
		before, rest, _ = strings.Cut(rest, "%s")
		_, _ = h.w.WriteString(before) // the writer keeps its first error for Flush
		_, _ = escaper.WriteString(h.w, view.Visible(text))
	}
	_, _ = h.w.WriteString(rest)
}

// putIf writes the pattern only if there is a text for it.
func (h writer) putIf(pattern markup, text string) {
	if text != "" {
		h.put(pattern, text)
	}
}

// facts writes a description list, unless it would be empty.
func (h writer) facts(class string, facts []view.Fact) {
	if len(facts) == 0 {
		return
	}
	h.put(`<dl class="%s">`, class)
	for _, fact := range facts {
		h.put(`<div><dt>%s</dt><dd>%s</dd></div>`, fact.Label, fact.Value)
	}
	h.put("</dl>\n")
}
