package ground

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

// This file finds the list that holds a record, and brings the record into sight by search or paging.

// search is a query in a list's search box.
type search struct {
	list  *scout.Tab
	query action.Text
}

const mostPages = 6

func mainList(page *outline.Page) outline.List {
	if len(page.Lists) == 0 {
		return outline.List{}
	}
	return page.Lists[0]
}

// rowOf finds the row of the main list, from 1, that holds a name: as a whole cell if any does.
func rowOf(page *outline.Page, name string) int {
	rows := mainList(page).Rows
	if at := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, name) }); at >= 0 {
		return at + 1
	}
	return 1 + slices.IndexFunc(rows, func(row []string) bool { return words.Holds(strings.Join(row, "\n"), name) })
}

// mayList reports whether a page can be the record's own list. A label's name in a list of tasks is not the label's row.
func mayList(tab *scout.Tab, r *record) bool {
	page, name := tab.Page(), r.name.Plain()
	return r.kind == "" || endsWith(page.Path, r.kindStems()) || titled(page, r.kindStems()) || rowOf(page, name) > 0 && rowName(page, rowOf(page, name)) == name
}

// isRowOf reports whether a row is a record's own, and does not just mention it, as a feed of events does.
func isRowOf(page *outline.Page, name string) bool {
	row := rowOf(page, name)
	if row == 0 {
		return false
	}
	var links []string
	for _, c := range page.Controls {
		if c.List == 1 && c.Row == row && scout.Navigates(c) && !isVerb(c.Name) {
			links = append(links, c.Name)
		}
	}
	return len(links) < 2 || len(mainList(page).Columns) > 0 || slices.ContainsFunc(links, func(link string) bool { return words.Holds(link, name) })
}

// searchBox finds the field that searches the page's list.
func searchBox(page *outline.Page) (outline.Control, bool) {
	boxes := scout.Best(page, func(c outline.Control) int {
		if !takesText(c) || c.Input.Type != "search" && !anyIn(searching, append(nameStems(c), hintStems(c)...)) {
			return 0
		}
		if c.Area == outline.InMain || c.Area == outline.InDialog {
			return 2
		}
		return 1
	})
	if len(boxes) != 1 {
		return outline.Control{}, false
	}
	return boxes[0], true
}

// searchedFor is the tab after a search, or nil if the page has no search box.
func searchedFor(tab *scout.Tab, query action.Text) *scout.Tab {
	box, ok := searchBox(tab.Page())
	if !ok {
		return nil
	}
	return tab.After(scout.Move{Do: fill(&box.Target, query)}).After(scout.Move{Do: press("Enter", &box.Target)})
}

// nextPage is the tab on the list's next page, or nil if it has none.
func nextPage(tab *scout.Tab) *scout.Tab {
	next := tab.After(scout.Move{Do: action.Line{Verb: action.NextPage}})
	if !slices.ContainsFunc(tab.Page().Controls, mayPage) || next.View().Blind {
		return nil
	}
	return next
}

var pagerWords = words.StemSet("next older more right forward")

func mayPage(c outline.Control) bool {
	return c.Input == nil && c.Row == 0 && !c.Disabled && scout.Usable(c) &&
		(c.Name == "2" || strings.ContainsAny(c.Name, "›»>→") || anyIn(pagerWords, append(nameStems(c), hintStems(c)...)))
}

// listOf finds the list that holds a record, or would.
func (d *draft) listOf(r *record) *scout.Tab {
	if r.home != nil {
		return r.home.As(d.account)
	}
	holds := func(tab *scout.Tab) bool {
		return r.madeBy == "" && r.name != "" && isRowOf(tab.Page(), r.name.Plain())
	}
	if d.place != nil && holds(d.place.As(d.account)) && mayList(d.place, r) {
		return d.place.As(d.account)
	}
	stems, start := r.kindStems(), d.scout.Start(d.account)
	exists := r.madeBy == "" && r.name != ""
	var list *scout.Tab
	if len(stems) > 0 {
		list = d.nearPage(stems, true)
	}
	holder := d.linkTo(d.container())
	if holder != nil && covers(d.container().kindStems(), stems) {
		holder = nil // one project is not inside another
	}
	if list != nil && holder != nil && !strings.HasPrefix(list.Page().Path, holder.Page().Path) {
		list = cmp.Or(d.pageWithin(holder, stems, true), list)
	}
	switch {
	case list != nil && (!exists || d.reach(list, r) != nil):
	case len(stems) <= 1 && holds(start), list == nil && d.startLists(r), len(stems) == 0 && exists && d.container() == nil && d.reach(start, r) != nil:
		list = start
	default:
		if list == nil && holder != nil && len(stems) > 0 {
			list = d.pageWithin(holder, stems, true)
		}
		if list == nil && len(stems) > 0 {
			list = d.findPage(stems, true)
		}
		if exists && !r.account && len(stems) <= 1 && (list == nil || d.reach(list, r) == nil) { // "a cancelled order" is not just any order
			scout.Explore(d.holders(), d.quest(append(stems, words.Stems(r.name.Plain())...)), func(tab *scout.Tab) bool {
				if holds(tab) {
					list = tab
				}
				return holds(tab)
			})
		}
	}
	if list != nil {
		d.surveyed("the list at " + list.Page().Path)
	}
	return list
}

// startLists reports whether the start page's list is one of the record's kind, by its links' addresses and hints.
func (d *draft) startLists(r *record) bool {
	page := d.scout.Start(d.account).Page()
	list := mainList(page)
	stems := words.Stems(list.Name + " " + list.Target.String() + " " + page.Title + " " + strings.Join(page.Headings, " "))
	for _, c := range page.Controls {
		if c.List == 1 && c.Row == 1 {
			stems = slices.Concat(stems, hintStems(c), words.Stems(c.Href))
		}
	}
	if box, ok := searchBox(page); ok {
		stems = slices.Concat(stems, nameStems(box), hintStems(box))
	}
	return list.Count > 0 && (covers(stems, r.kindStems()) || d.contractLists(r.kind, list))
}

// reach is the tab on which a record that exists now is in sight, or nil. A long
// list is searched, since the run may find the record on another page than the survey does.
func (d *draft) reach(list *scout.Tab, r *record) *scout.Tab {
	name := r.name.Plain()
	at := rowOf(list.Page(), name)
	if at > 0 && (at <= mainList(list.Page()).Count/2 || nextPage(list) == nil) {
		return list
	}
	if found := searchedFor(list, r.name); found != nil && rowOf(found.Page(), name) > 0 {
		return found
	}
	for tab, n := list, 0; tab != nil && n < mostPages; tab, n = nextPage(tab), n+1 {
		if rowOf(tab.Page(), name) > 0 {
			return list.After(scout.Move{Do: action.Line{Verb: action.PageUntil, Target: named(action.Row, r.name)}})
		}
	}
	return nil
}

// wouldShow is the tab on which the record is in sight if it exists at all, or nil if there is no such page.
func (d *draft) wouldShow(list *scout.Tab, r *record) *scout.Tab {
	if nextPage(list) == nil {
		return list
	}
	return searchedFor(list, r.name)
}
