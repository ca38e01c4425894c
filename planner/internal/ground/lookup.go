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

// This file finds a record in its list, by search or paging, and opens it.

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
		list = d.nearPage(stems)
	}
	if holder := d.linkTo(d.container()); list != nil && holder != nil && d.linkTo(r) == nil && !strings.HasPrefix(list.Page().Path, holder.Page().Path) {
		list = cmp.Or(d.pageWithin(holder, stems), list)
	}
	switch {
	case list != nil && (!exists || d.reach(list, r) != nil):
	case len(stems) <= 1 && holds(start), list == nil && d.startLists(r), len(stems) == 0 && exists && d.container() == nil && d.reach(start, r) != nil:
		list = start
	default:
		if holder := d.linkTo(d.container()); list == nil && holder != nil && len(stems) > 0 {
			list = d.pageWithin(holder, stems)
		}
		if list == nil && len(stems) > 0 {
			list = d.findPage(stems)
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

// spot is where a record's row is, and what the scout uses for it.
type spot struct {
	tab  *scout.Tab
	row  *action.Target // in the run
	seen int            // the row that the scout sees, from 1; 0 if none
	name string         // that row's record
}

// locate finds a record's row without adding a line.
func (d *draft) locate(r *record) (spot, bool) {
	if r.name == "" {
		return spot{}, d.miss("it is not known by which name the page shows %s", r)
	}
	row, name := named(action.Row, r.name), r.name.Plain()
	if here := d.tab(); r.madeBy == "" && r.sample == "" && !here.IsBlank() && d.at == nil && isRowOf(here.Page(), name) && mayList(here, r) {
		return spot{here, row, rowOf(here.Page(), name), name}, true
	}
	list := d.listOf(r)
	if list == nil {
		return spot{}, d.miss("no list of the target holds %s%s", r, d.trouble())
	}
	if r.madeBy == "" && r.sample == "" {
		tab := d.reach(list, r)
		if tab == nil {
			return spot{}, d.miss("%s is not in the list at %s", r, list.Page().Path)
		}
		return spot{tab, row, rowOf(tab.Page(), name), name}, true
	}
	s := spot{tab: list, row: row, name: r.sample}
	if s.name == "" {
		s.name = d.standIn(list.Page())
	}
	if box, ok := searchBox(list.Page()); ok && nextPage(list) != nil && s.name != "" {
		typed := fill(&box.Target, action.Literal(s.name))
		s.tab = list.After(scout.Move{Do: fill(&box.Target, r.name), StandIn: &typed}).After(scout.Move{Do: press("Enter", &box.Target)})
	}
	if s.name != "" {
		s.seen = rowOf(s.tab.Page(), s.name)
	}
	return s, true
}

// standIn picks the record that the scout opens in place of one that only the
// run will make: one that is nobody's own account and whose state nothing relies on.
func (d *draft) standIn(page *outline.Page) string {
	var spare string
	for i := range mainList(page).Rows {
		name := rowName(page, i+1)
		for _, cell := range mainList(page).Rows[i] {
			if d.lore.anyFragile && d.lore.opens(cell) {
				return cell
			}
		}
		if _, own := d.cast.user(name); spare == "" && !own && !d.lore.anyFragile && rowOf(page, name) == i+1 {
			spare = name
		}
	}
	return spare
}

// rowName is the text by which a row is known: that of its first link, or else its first text.
func rowName(page *outline.Page, row int) string {
	cells := mainList(page).Rows[row-1]
	for _, c := range page.Controls {
		if c.List == 1 && c.Row == row && c.Role == action.Link && slices.Contains(cells, c.Name) && c.Name != "" && !isVerb(c.Name) {
			return c.Name
		}
	}
	if at := slices.IndexFunc(cells, func(cell string) bool { return cell != "" }); at >= 0 {
		return cells[at]
	}
	return ""
}

var viewing = words.StemSet("view open details show")

func isVerb(name string) bool {
	stems := words.Stems(name)
	return len(stems) == 1 && (viewing[stems[0]] || editing[stems[0]] || words.LooksLikeAction(name))
}

// inRow is the move that uses a control of the scout's row, written for the run's row.
func (s spot) inRow(c outline.Control, name action.Text) scout.Move {
	move := scout.Click(c)
	target := within(named(c.Role, action.Literal(c.Name)), s.row)
	switch {
	case c.Name == s.name:
		target.Name = name
	case words.Holds(c.Name, s.name) && c.Role == action.Link:
		target = s.row
	case words.Holds(c.Name, s.name):
		target.Name, target.Partial = action.Literal(strings.TrimSpace(strings.ReplaceAll(c.Name, s.name, ""))), true
	case c.Name == "" && c.Target.In != nil:
		target = within(&c.Target, s.row)
	}
	seen := move.Do
	if move.Do.Target = target; name.Plain() != s.name {
		move.StandIn = &seen
	}
	return move
}

// open goes to a record's own page.
func (d *draft) open(r *record) bool {
	if d.at != nil && d.at.name == r.name && !d.blind() {
		return true
	}
	if tab := d.linkTo(r); tab != nil {
		d.reachAnew(tab)
		d.at = r
		return d.surveyed(r.String() + " is at " + tab.Last().Do.Value.Plain())
	}
	s, ok := d.locate(r)
	if !ok {
		return false
	}
	move := scout.Move{Do: action.Line{Verb: action.Click, Target: s.row}, Unseen: s.seen == 0}
	ways := scout.Best(s.tab.Page(), func(c outline.Control) int {
		switch {
		case c.List != 1 || c.Row != s.seen || c.Input != nil:
		case c.Name == s.name:
			return 4
		case words.Holds(c.Name, s.name) && c.Role == action.Link:
			return 3
		case anyIn(viewing, nameStems(c)):
			return 2
		case anyIn(editing, nameStems(c)) && scout.Navigates(c):
			return 1
		}
		return 0
	})
	if len(ways) > 0 {
		move = s.inRow(ways[0], r.name)
		move.Probe = move.Probe && !words.Holds(ways[0].Name, s.name)
	} else if s.name != r.name.Plain() {
		move.StandIn = &action.Line{Verb: action.Click, Target: named(action.Row, action.Literal(s.name))}
	}
	move.Unseen = move.Unseen || d.spoils(move.Do)
	d.preparing(func() bool { return d.reachAnew(s.tab) })
	d.move(move)
	d.entries[len(d.entries)-1].opens = true
	d.at, d.listing = r, false
	return d.surveyed("")
}

// reachAnew goes to a tab, loading it again if the step has acted since it was there.
func (d *draft) reachAnew(tab *scout.Tab) bool {
	if d.part == then {
		return d.revisit(tab)
	}
	return d.goTo(tab)
}
