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

// prose is putIf for a sentence of the spec or the plan, in which backticks enclose code.
func (h writer) prose(pattern markup, text string) {
	parts := strings.Split(text, "`")
	if len(parts) == 1 || len(parts)%2 == 0 || strings.Contains(text, "``") {
		h.putIf(pattern, text)
		return
	}
	opening, closing, _ := strings.Cut(string(pattern), "%s")
	h.put(markup(opening)+"%s", parts[0])
	for i := 1; i < len(parts); i += 2 {
		h.put("<code>%s</code>%s", parts[i], parts[i+1])
	}
	h.put(markup(closing))
}

// facts writes a description list, unless it would be empty.
func (h writer) facts(class string, facts []view.Fact) { h.list(class, facts, h.putIf) }

// sentences is facts whose values are prose.
func (h writer) sentences(class string, facts []view.Fact) { h.list(class, facts, h.prose) }

func (h writer) list(class string, facts []view.Fact, value func(markup, string)) {
	if len(facts) == 0 {
		return
	}
	h.put(`<dl class="%s">`, class)
	for _, fact := range facts {
		h.put(`<div><dt>%s</dt><dd>`, fact.Label)
		value("%s", fact.Value)
		h.put(`</dd></div>`)
	}
	h.put("</dl>\n")
}
