package claim

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// record checks that a list has a row, where it stands, and what else it holds.
func (c claim) record(name string, p clause.Phrase, pl place, denied bool) bool {
	row := scene.Named(action.Row, name)
	row.In = pl.scope
	if cells := strings.Split(name, " / "); len(cells) > 1 && !c.Saw(name) && !c.Typed(name) {
		row.Name = ""
		for _, cell := range cells {
			row.With = append(row.With, action.Literal(cell))
		}
		return p.Nth == 0 && len(pl.with) == 0 && c.placed(row, pl, denied)
	}
	if !c.Orders && c.Stage.Sees() && (c.Blind() || !c.Scene().HasList()) &&
		(c.Focus.Name == name || c.State == clause.Listed && p.Pronoun) && !c.Led() && !p.Only {
		list := c.listOf(p)
		if list == nil && p.Pronoun && denied && !c.WasRecord(name) {
			return c.Missed("no list is known in which it would stand")
		} else if list != nil {
			if !c.Lead(func() bool { return c.Revisit(list) }) {
				return false
			}
			c.Doubt("it is sought in the list at %s", list.Page().Path)
		}
	}
	if s := c.Scene(); c.Led() && s.Paged && !s.IsRecord(name) && p.Nth == 0 && !p.Only {
		// The check would page through the list by itself, but a search is quicker.
		if searched, ok := route.Search(c.Tab(), name); ok {
			c.Lead(func() bool { return c.GoTo(searched) })
		}
	}
	if c.Seen() && slices.ContainsFunc(c.Scene().Controls, func(o outline.Control) bool {
		return o.Area == outline.InMain && strings.HasSuffix(o.Name, ": "+name)
	}) && !c.finds(row) {
		if p.Nth != 0 || p.Only || pl.other != nil || len(pl.with) > 0 {
			return c.refuse("the page names “%s” only at the end of a longer link, and in no row", name)
		}
		link := &action.Target{Role: action.Link, Partial: true, Name: action.Literal(": " + name), In: cmp.Or(pl.scope,
			&action.Target{Role: action.Main})}
		return c.shown(link, denied) && c.Doubt("it stands at the end of a longer link")
	}
	_, kind := p.Name()
	onlyThere := c.Orders && !denied && p.Nth == 0 && !p.Only && pl.other == nil && len(pl.with) == 0
	if onlyThere && c.Seen() && len(kind) > 0 && !c.Scene().IsAbout(kind) && !c.finds(row) && c.Scene().IsLink(name) {
		// It is listed beside the page's own records, as an attachment is.
		return c.shown(&action.Target{Role: action.Words, Name: row.Name, In: pl.scope}, false) &&
			c.Doubt(plan.InNoRow)
	}
	c.Focus.Name = name
	// A record that is known by another column than its first is sought under that.
	if column, isColumn := c.Scene().Column(slices.Concat(kind, p.Said)); onlyThere && isColumn &&
		slices.Index(c.Scene().Lists[0].Columns, column) > 1 && c.sawUnder(name, column) {
		cell := &action.Target{Role: action.Cell, Name: action.Literal(column), In: pl.scope}
		return c.shown(&action.Target{Role: action.Words, Name: row.Name, In: cell}, false)
	}
	if p.Nth != 0 {
		nth := &action.Target{Role: action.Row, Nth: p.Nth, In: pl.scope}
		if c.Focus.Nth = p.Nth; p.Guessed {
			c.Doubt("the list is taken to have its newest first")
		}
		return c.shown(&action.Target{Role: action.Words, Name: row.Name, In: nth}, denied) &&
			!slices.ContainsFunc(pl.with, func(has clause.Phrase) bool { return !c.attribute(nth, has) })
	}
	if !c.placed(row, pl, denied) || denied && len(pl.with) > 0 {
		return false
	}
	for _, has := range pl.with {
		if !c.attribute(row, has) {
			return false
		}
	}
	return true
}

// sawUnder reports whether a page has shown the text in a column.
func (c claim) sawUnder(text, column string) bool {
	return slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool {
		return slices.ContainsFunc(s.Pieces, func(p outline.Piece) bool { return p.Row > 0 && p.Column == column && p.Text == text })
	})
}

func (c claim) listOf(p clause.Phrase) *tab {
	if c.Focus.List != nil {
		return c.Focus.List.As(c.Account)
	}
	list, _ := route.List(c.Walk, cmp.Or(c.Focus.Kind, p.Words.Text()))
	return list
}

// attribute checks "with the role Developer" of a row.
func (c claim) attribute(row *action.Target, p clause.Phrase) bool {
	label, value := c.pair(p)
	pl := place{row: row, scope: row.In}
	for _, s := range append([]*scene.Scene{c.Scene()}, c.Scenes()...) {
		if column, ok := s.Column(label); ok && pl.label == "" {
			pl.label = column
		}
	}
	if pl.label != "" {
		return c.cell(value, pl, p.Negated)
	}
	if p.Colon > 0 {
		return false // the row may show the label, or only stand under it
	}
	p.Prep = clause.Direct
	return c.one(p, pl, p.Negated)
}

// captionOf gives the label under which a card shows a value, where a table would have a column.
func (c claim) captionOf(label sentence.Tokens) string {
	for _, s := range append([]*scene.Scene{c.Scene()}, c.Scenes()...) {
		if caption, ok := s.Detail(label); ok {
			return caption
		} else if caption, ok := s.Caption(label); ok {
			return caption
		}
	}
	return ""
}

// pair parts `the status Draft` and `"Status" "Paid"` into a label and a value.
func (c claim) pair(p clause.Phrase) (label sentence.Tokens, value clause.Phrase) {
	value = p
	if p.Colon > 0 && p.Colon < len(p.Words) {
		value.Words, value.Colon = p.Words[p.Colon:], 0
		return p.Words[:p.Colon], value
	}
	for at := 1; at < len(p.Words); at++ {
		if p.Words[at].IsNaming() && (clause.IsQuoted(p.Words[at]) || len(words.Split(p.Words[at].Text)) > 0) {
			label, value.Words = p.Words[:at], p.Words[at:]
			break
		}
	}
	return label, value
}

// rowWith checks "a row with South, returned and 74".
func (c claim) rowWith(pl place) bool {
	row := &action.Target{Role: action.Row, In: pl.scope}
	for _, p := range c.Phrases() {
		if p.Words.Has(words.NewSet("with")) {
			return c.uncovered(p)
		}
		if p.Prep == clause.Direct {
			row.With = append(row.With, action.Literal(clause.Spelled(p.Words)))
		}
	}
	c.Spent = true
	return c.shown(row, c.Negated)
}
