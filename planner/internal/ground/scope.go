package ground

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// This file reads where on a page something is.

var (
	dialogs   = words.StemSet("dialog modal popup pop-up prompt confirmation")
	frames    = words.StemSet("frame iframe preview")
	sidebars  = words.StemSet("sidebar")
	regions   = words.StemSet("section panel area region fieldset widget")
	timeUnits = words.StemSet("second sec ms millisecond minute hour day time")
	wholePage = words.StemSet("page screen form window browser app application site ui view system website")

	namedRow   = grammar.Compile("(row|line|card|entry) [of|for|with|containing|that contain|showing] <any> | <name> ['s] row | (that|this|its|same) row")
	countedRow = grammar.Compile("<token> [table] (row|result|item|entry) [(of|in) (table|list)] | row [number] <n>")
	rowWhere   = grammar.Compile("row (where|whose|with) <name> [column] [be|of|=|equal] <val>")
)

// readScope reads a place on the page. The page itself is a nil scope.
func (d *draft) readScope(tokens sentence.Tokens) (*action.Target, bool) {
	if row := d.readRow(tokens); row != nil {
		return row, true
	}
	n, ok := sentence.ReadNoun(tokens)
	switch {
	case !ok || n.Owner != nil || n.Named && n.Name.IsPath():
		return nil, false
	case len(n.Words) == 0:
		scope := d.labelledPlace(n)
		return scope, scope != nil
	}
	head, name := n.Words[len(n.Words)-1], literal(n.Name)
	switch role := roleNouns[head.Stem]; {
	case head.In(dialogs) && (!head.Is("confirmation") || d.page().Dialog != nil) || head.Is("box", "window") && len(n.Words) > 1 && n.Words[len(n.Words)-2].Is("dialog", "modal"):
		return named(action.Dialog, name), true
	case head.In(frames) && (d.blind() || len(d.page().Frames) > 0):
		if seen := d.lastSeen().Frames; len(seen) == 1 && seen[0] == "" || n.Name.Kind != sentence.Quote { // "the HTML preview" is no frame's title
			name = ""
		}
		return named(action.Frame, name), true
	case head.In(sidebars):
		return named(action.Sidebar, ""), true
	case head.In(wholePage) && len(n.Words) == 1 && !n.Named:
		return nil, true
	case head.Is("navigation", "nav", "navbar", "menu") && !n.Named && len(n.Words.Without(qualifying)) <= 1:
		return named(action.Menu, ""), true
	case head.Is("footer") && !n.Named && len(n.Words.Without(qualifying)) == 1:
		return named(action.Element, "footer, [role=contentinfo]"), true
	case role == action.Field || role == action.Dropdown || role == action.Checkbox:
		m, ok := d.bareMention(tokens)
		m.role = action.Field
		if !ok {
			return nil, false
		}
		return d.seen(m, action.Field)
	case !n.Named || len(n.Words) > 1:
		return nil, false
	}
	return d.namedScope(head, n.Name)
}

// namedScope reads `the "Billing" section` and `the order "1042"`.
func (d *draft) namedScope(kind, name sentence.Token) (*action.Target, bool) {
	page, quoted := d.lastSeen(), name.Kind == sentence.Quote
	switch {
	case kind.Is("card") && rowOf(page, name.Text) > 0:
	case quoted && (kind.In(regions) || kind.Is("card")):
		return named(action.Region, literal(name)), true
	case quoted && kind.Is("table", "form"):
		return named(action.Role(strings.ToLower(kind.Text)), literal(name)), true
	case quoted && kind.Is("list") && slices.ContainsFunc(page.Lists, func(l outline.List) bool { return l.Name == name.Text }):
		return named(action.List, literal(name)), true
	case kind.In(pageNouns) || kind.In(furniture) || roleNouns[kind.Stem] != "" || !quoted && kind.In(timeUnits) || !d.blind() && rowOf(page, name.Text) == 0:
		return nil, false
	}
	return named(action.Row, literal(name)), true
}

// labelledPlace reads a bare label by what the page makes of it: a field, a row or a section.
func (d *draft) labelledPlace(n sentence.Noun) *action.Target {
	if !n.Named || n.Name.Kind == sentence.Number {
		return nil
	}
	page, label := d.lastSeen(), n.Name.Text
	field := mention{label: label, exact: true, role: action.Field}
	found := scout.Best(page, field.score)
	switch {
	case len(found) == 1 && found[0].Row == 0:
		return &found[0].Target
	case rowOf(page, label) > 0 || d.made[label] != nil:
	case slices.Contains(page.Headings, label) || slices.ContainsFunc(page.Controls, func(c outline.Control) bool { return c.Section == label }):
		return named(action.Region, literal(n.Name))
	case d.filled(label):
		return named(action.Field, literal(n.Name))
	case words.Holds(page.Text, label) || d.scout.Sees() && !hasRows(page) && !d.blind():
		return nil
	}
	return named(action.Row, literal(n.Name))
}

// readRow reads `the row "Widget"`, `the second row` and `the row where "Name" is "Widget"`.
func (d *draft) readRow(tokens sentence.Tokens) *action.Target {
	if m := rowWhere.Match(tokens); m != nil {
		return &action.Target{Role: action.Row, Column: literal(m["name"][0]), Name: literal(m["val"][0])}
	}
	if m := countedRow.Match(tokens); m.Has("n") && count(m, "n") > 0 {
		// A number that a row shows is its name, and a place only if that is the same row.
		n, at := count(m, "n"), rowOf(d.lastSeen(), m.Text("n"))
		if n <= mostPlaces && (at == n || !slices.Contains(firstCells(d.lastSeen()), m.Text("n"))) {
			return &action.Target{Role: action.Row, Nth: n}
		}
	} else if m.Has("token") && ordinal(m["token"][0]) != 0 {
		return &action.Target{Role: action.Row, Nth: ordinal(m["token"][0])}
	}
	m := namedRow.Match(tokens)
	if m == nil {
		return nil
	}
	r := d.it
	if said := slices.Concat(m["any"], m["name"]); len(said) > 0 {
		n, ok := sentence.ReadNoun(said)
		if !ok {
			return nil
		}
		r = d.resolve(n)
	} else if row := d.lastRow(); row != nil {
		return row
	}
	if r == nil || r.name == "" {
		return nil
	}
	return named(action.Row, r.name)
}

// mostPlaces is the highest number in "row 3" that is taken for a place and not for a name.
const mostPlaces = 25

func firstCells(page *outline.Page) []string {
	var cells []string
	for _, row := range mainList(page).Rows {
		cells = append(cells, row[:min(len(row), 1)]...)
	}
	return cells
}

// lastRow is the row in which the step last acted or looked, if any.
func (d *draft) lastRow() *action.Target {
	for _, e := range slices.Backward(d.entries) {
		for t := cmp.Or(e.Do.Target, e.Do.Subject.Target); t != nil; t = t.In {
			if t.Role == action.Row && (t.Name != "" || t.Nth != 0) {
				return t
			}
		}
	}
	return nil
}

// rowAt is the place of a row in the page's main list, from 1, or 0 if it is not there.
func rowAt(page *outline.Page, row *action.Target) int {
	switch n := len(mainList(page).Rows); {
	case row.Name != "":
		return rowOf(page, row.Name.Plain())
	case row.Nth == action.Last:
		return n
	case row.Nth <= n:
		return row.Nth
	}
	return 0
}
