package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// column finds the column of the main list that the words name.
func column(page *outline.Page, label string) (int, bool) {
	return bestLabel(mainList(page).Columns, label)
}

func bestLabel(labels []string, label string) (int, bool) {
	at, top, tied := 0, 6, true
	for i, candidate := range labels {
		if score := fitness(words.Stems(candidate), words.Stems(label)); score > top {
			at, top, tied = i, score, false
		} else if score == top {
			tied = true
		}
	}
	return at, !tied
}

// detail finds the label of a value on the last page that was seen.
func (d *draft) detail(label string) (string, bool) {
	var labels []string
	for _, pair := range d.lastSeen().Details {
		labels = append(labels, pair[0])
	}
	if at, ok := bestLabel(labels, label); ok {
		return labels[at], true
	}
	return "", false
}

// attribute reads what a record's row says of it now.
func (d *draft) attribute(r *record, label string) (string, bool) {
	probe := *d
	probe.at = nil
	probe.setTab(d.scout.Blank(d.account))
	s, ok := probe.locate(r)
	if !ok || s.seen == 0 || s.name != r.name.Plain() {
		return "", false
	}
	row := mainList(s.tab.Page()).Rows[s.seen-1]
	at, ok := column(s.tab.Page(), label)
	if !ok || at >= len(row) || row[at] == "" {
		return "", false
	}
	return row[at], true
}

// cellOf refers to a cell of the row that a `find` keeps.
func (d *draft) cellOf(r *record, label string) (action.Text, bool) {
	if at, ok := column(r.home.Page(), label); ok {
		return action.Ref(r.row + "." + mainList(r.home.Page()).Columns[at]), true
	}
	return r.name, slices.Contains([]string{"id", "number", "name"}, strings.ToLower(label))
}

// readsAttribute grounds "she can read his email address" by the value that the list gives for it.
func readsAttribute(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	if n.Owner == nil || n.Named {
		return false
	}
	r := d.resolve(*n.Owner)
	if r == nil {
		return false
	}
	value, ok := d.attribute(r, n.Kind())
	if !ok {
		return d.miss("the list gives no “%s” for %s", n.Kind(), r)
	}
	d.is.Still = true
	if found := fieldFor(d.page(), n.Kind()); len(found) == 1 && !d.is.Negated {
		return d.check(action.Subject{Kind: action.ValueOf, Target: &found[0].Target}, action.Is, text(action.Literal(value))) && d.surveyed("")
	}
	return d.check(onPage(named(action.Words, action.Literal(value))), action.IsShown, nothing) && d.surveyed("the list's “"+n.Kind()+"” for "+r.String())
}

func attributeIs(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	if n.Pronoun != "" || n.From != "" {
		return false
	}
	label := strings.TrimSpace(n.Name.Text + " " + n.Kind())
	r, ok := d.owner(n, m["noun1"])
	if r != nil && len(n.Words) > 1 && covers(r.kindStems(), []string{n.Words[0].Stem}) {
		label = n.Words[1:].Text() // "the order status"
	}
	return ok && d.valueOf(r, label, m["val"][0])
}

func hasAttribute(d *draft, m sentence.Match) bool {
	value := noun(m, "noun")
	r, ok := d.refer(noun(m, "noun1"))
	if !ok || !value.Named || len(value.Words) == 0 {
		return false
	}
	return d.attempt(func() bool { return d.valueOf(r, value.Kind(), value.Name) }) ||
		r.name != "" && value.Name.Kind != sentence.Number && d.rowHolds(r, literal(value.Name))
}

// valueOf checks a labelled value: on the page at hand, in the record's row, or on the record's page.
func (d *draft) valueOf(r *record, label string, value sentence.Token) bool {
	want := text(literal(value))
	test := action.Is
	if value.Kind == sentence.Number {
		test = action.Contains // "12.50" may stand beside a currency sign
	}
	onThisPage := func() bool {
		if detail, ok := d.detail(label); ok {
			return d.cellHolds(named(action.Cell, action.Literal(detail)), value) && d.surveyed("the page's “"+detail+"”")
		}
		found := fieldFor(d.page(), label)
		return len(found) == 1 && d.check(action.Subject{Kind: action.ValueOf, Target: &found[0].Target}, action.Is, want) && d.surveyed("")
	}
	if d.lastSurface() == "browser" && (r == nil || r.name == "" || d.at != nil) && d.attempt(onThisPage) {
		return true
	}
	if r == nil || r.name == "" {
		return d.miss("%s shows no value labelled “%s”", d.whereabouts(), label)
	}
	return d.attempt(func() bool {
		list := d.listOf(r)
		if list == nil {
			return false
		}
		at, ok := column(list.Page(), label)
		cell := named(action.Cell, "")
		if ok {
			cell.Name = action.Literal(mainList(list.Page()).Columns[at])
		}
		return ok && d.lookIn(sentence.Noun{}, r) && d.check(onPage(within(cell, named(action.Row, r.name))), test, want)
	}) || d.reopen(r) && onThisPage() || d.miss("neither the list nor the page of %s shows a value labelled “%s”", r, label)
}

// reopen loads a record's page anew.
func (d *draft) reopen(r *record) bool {
	d.at = nil
	d.setTab(d.scout.Blank(d.account))
	return d.open(r)
}

func (d *draft) rowHolds(r *record, value action.Text) bool {
	negated := d.is.Negated
	d.is.Negated = false
	ok := d.lookIn(sentence.Noun{}, r)
	d.is.Negated = negated
	return ok && d.check(onPage(named(action.Row, r.name)), action.Contains, text(value))
}

// isInState grounds `the order is shown as "Cancelled"`. An unquoted state needs the page's own spelling, from the Vocabulary or the list.
func isInState(d *draft, m sentence.Match) bool {
	state := m["token"][0]
	r, ok := d.named(noun(m, "noun"))
	if !ok {
		return false
	}
	if d.attempt(func() bool { return d.part == given && d.flagged(r, state.Text) }) {
		return true
	}
	spelled, known := d.lore.label(state.Text)
	if state.Kind == sentence.Quote || state.Proper {
		spelled, known = state.Text, true
	}
	if list := d.listOf(r); !known && list != nil {
		for _, cell := range slices.Concat(mainList(list.Page()).Rows...) {
			if strings.EqualFold(cell, state.Text) {
				spelled, known = cell, true
			}
		}
	}
	if !known {
		return d.miss("it is not known how the page shows “%s”; quote the page's word", state.Text)
	}
	if d.at == nil || d.at.name != r.name {
		return d.rowHolds(r, action.Literal(spelled))
	}
	for _, label := range []string{"status", "state"} {
		if detail, ok := d.detail(label); ok {
			return d.check(onPage(named(action.Cell, action.Literal(detail))), action.Is, text(action.Literal(spelled)))
		}
	}
	return !words.Holds(d.lastSeen().Text, spelled) != d.is.Negated && d.check(onPage(named(action.Words, action.Literal(spelled))), action.IsShown, nothing)
}

// isShownAs grounds "he is shown as its assignee": a labelled value of the record that the When changed.
func isShownAs(d *draft, m sentence.Match) bool {
	holder, value := d.at, d.resolve(noun(m, "noun"))
	if holder == nil || value == nil || value.name == holder.name || !d.reopen(holder) {
		return false
	}
	if label, ok := d.detail(m.Text("word")); ok {
		return d.check(onPage(named(action.Cell, action.Literal(label))), action.Contains, text(value.name))
	}
	// A sidebar that has the field, and did not show the value before, shows it under that field.
	set, _ := d.recall("sidebar " + m.Text("word"))
	if set == "" {
		set, _ = d.recall("sidebar " + strings.TrimSuffix(m.Text("word"), "ee"))
	}
	before := scout.Best(d.page(), func(c outline.Control) int {
		return rank(c.Area == outline.InSidebar && words.Holds(c.Name, value.name.Plain()))
	})
	return set == value.name && len(before) == 0 && d.check(onPage(within(named(action.Words, value.name), named(action.Sidebar, ""))), action.IsShown, nothing)
}
