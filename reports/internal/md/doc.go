// Package md writes the Markdown reports, as GitHub renders them.
package md

import (
	"bufio"
	"strings"

	"walkthrough/internal/markdown"
	"walkthrough/reports/internal/view"
)

// safe is Markdown. A plain string is text, and is escaped before it becomes safe.
type safe string

func text(s string) safe { return safe(markdown.EscapeCell(view.OneLine(s))) }

// code keeps the spaces within a line, which can be the very thing that a check turns on.
func code(s string) safe {
	s = strings.TrimSpace(strings.ReplaceAll(view.Visible(s), "\n", " "))
	if s == "" {
		return ""
	}
	return safe(markdown.CodeSpan(s))
}

func list(items []string) safe { return text(strings.Join(items, ", ")) }

func join(parts []safe, separator safe) safe {
	var b strings.Builder
	for i, part := range parts {
		if i > 0 {
			b.WriteString(string(separator))
		}
		b.WriteString(string(part))
	}
	return safe(b.String())
}

// doc writes blocks with one blank line between them.
type doc struct {
	w      *bufio.Writer
	begun  bool
	inList bool
}

// block starts a heading or paragraph.
func (d *doc) block(pattern safe, args ...safe) {
	if d.begun {
		d.line("")
	}
	d.begun, d.inList = true, false
	d.line(pattern, args...)
}

// item adds a bullet, and starts a list if none is open.
func (d *doc) item(pattern safe, args ...safe) {
	if !d.inList {
		d.line("")
	}
	d.inList = true
	d.line("- "+pattern, args...)
}

// subitem adds a bullet under the last item.
func (d *doc) subitem(pattern safe, args ...safe) { d.line("  - "+pattern, args...) }

// line writes the pattern with each %s replaced by the next argument.
func (d *doc) line(pattern safe, args ...safe) {
	rest := string(pattern)
	for _, arg := range args {
		var before string
		before, rest, _ = strings.Cut(rest, "%s")
		_, _ = d.w.WriteString(before) // the writer keeps its first error for Flush
		_, _ = d.w.WriteString(string(arg))
	}
	_, _ = d.w.WriteString(rest)
	_ = d.w.WriteByte('\n')
}

func (d *doc) table(header ...safe) {
	d.block("| %s |", join(header, " | "))
	d.line(safe("|" + strings.Repeat("---|", len(header))))
}

func (d *doc) row(cells ...safe) { d.line("| %s |", join(cells, " | ")) }

// codeCell is code for a table, where a bar would end the cell even inside a code span.
func codeCell(s string) safe { return safe(strings.ReplaceAll(string(code(s)), "|", `\|`)) }

// fence sets content as a code block, between more backticks than any run of them in it.
func (d *doc) fence(language safe, content string) {
	ticks := "```"
	for strings.Contains(content, ticks) {
		ticks += ticks
	}
	d.block(safe(ticks) + language)
	d.line(safe(view.Visible(content)))
	d.line(safe(ticks))
}
