package ground

import (
	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// visit goes to what a noun phrase names: a page, or a record's own page.
func (d *draft) visit(n sentence.Noun) bool {
	if n.Pronoun == "it" && d.it == nil && d.place != nil {
		return d.enter(d.place.As(d.account))
	}
	if tab := d.ownPage(n); tab != nil {
		return d.enter(tab)
	}
	namesRecord := n.Pronoun != "" || n.From != "" || n.Owner != nil || n.Named && !n.Name.IsPath() && !n.Words.Has(pageNouns) ||
		!n.Named && d.resolve(n) != nil && !n.Words.Has(pageNouns)
	if namesRecord && d.attempt(func() bool { return d.visitRecord(n) }) {
		return true
	}
	tab := d.pageOf(n)
	return tab != nil && d.enter(tab) || !namesRecord && d.attempt(func() bool { return d.visitRecord(n) })
}

// visitRecord opens a record, or a part of it: "its settings".
func (d *draft) visitRecord(n sentence.Noun) bool {
	if n.Owner == nil || kindOf(n) == "" || n.Named || d.lore.described(kindOf(n)) != nil {
		r, ok := d.refer(n)
		return ok && d.open(r)
	}
	owner, ok := d.refer(*n.Owner)
	return ok && d.preparing(func() bool { return d.open(owner) }) && d.visitPart(n)
}

// visitPart goes from a record's page to a page that belongs to it, and never to the site's page of the same name.
func (d *draft) visitPart(n sentence.Noun) bool {
	stems, holder := without(pageNouns, words.Stems(n.Kind())), d.tab()
	tab := d.pageWithin(holder, stems, false)
	if tab == nil && len(stems) == 2 {
		tab = d.narrowed(stems[0], d.pageWithin(holder, stems[1:], true))
	}
	if tab == nil {
		return d.miss("the page of %s leads to nothing like “%s”", d.at, n.Kind())
	}
	if last := len(d.entries) - 1; tab.Last().Do.Verb == action.Open && d.entries[last].tab == holder && holder.Last().Do.Verb == action.Open {
		d.entries = d.entries[:last:last] // the address leads there by itself
	}
	return d.enter(tab) && d.surveyed("“"+n.Source.String()+"” is "+tab.Page().Path)
}

// enter goes to a page that the spec names.
func (d *draft) enter(tab *scout.Tab) bool {
	if d.spoils(tab.Last().Do) {
		tab = tab.Parent().After(scout.Move{Do: tab.Last().Do, Unseen: true})
	}
	if tab == d.tab() && d.part == when {
		d.revisit(tab)
	}
	d.goTo(tab)
	if d.part == when && tab.Last().Do.Verb == action.Open {
		d.asked = tab.Last().Do.Value
	}
	d.place, d.listing = tab, true
	return true
}

// usual holds the states that a list shows until it is told otherwise.
var usual = words.StemSet("open active current")

// narrowed is a list that shows only the records in a state, as in "the closed issues".
func (d *draft) narrowed(state string, list *scout.Tab) *scout.Tab {
	if list == nil {
		return nil
	}
	ways := scout.Best(list.Page(), func(c outline.Control) int {
		if c.Input != nil || c.List == 1 || !scout.Navigates(c) && c.Role != action.Tab {
			return 0
		}
		return fitness(nameStems(c), []string{state}) / 10
	})
	switch {
	case len(ways) != 1:
		return nil
	case usual[state]:
		return list
	case scout.Navigates(ways[0]):
		return list.Open(action.Literal(ways[0].Href))
	}
	return list.Follow(ways[0])
}
