package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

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

// rowName is the text by which a row is known: that of its first link of its own, or else its first text.
func rowName(page *outline.Page, row int) string {
	rows := mainList(page).Rows
	cells := rows[row-1]
	shared := func(name string) bool { return len(rows) > 1 && slices.Contains(rows[row%len(rows)], name) } // such as the owner's
	for _, c := range page.Controls {
		if c.List == 1 && c.Row == row && c.Role == action.Link && slices.Contains(cells, c.Name) && c.Name != "" && !isVerb(c.Name) && !shared(c.Name) {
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
		case isVerb(c.Name) && anyIn(viewing, nameStems(c)):
			return 2
		case isVerb(c.Name) && anyIn(editing, nameStems(c)) && scout.Navigates(c):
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
	d.at, d.atName, d.listing = r, s.name, false
	return d.surveyed("")
}

// reachAnew goes to a tab, loading it again if the step has acted since it was there.
func (d *draft) reachAnew(tab *scout.Tab) bool {
	if d.part == then {
		return d.revisit(tab)
	}
	return d.goTo(tab)
}
