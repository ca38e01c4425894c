package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenLists holds the shapes of searching, filtering, paging and picking rows.
func whenLists() []shape {
	return []shape{
		plain("[<who>] [a] search [[in|through|of] <noun>] (for|by|with) <noun1> [$in <noun2>]", searchFor),
		plain("[<who>] (search|look up|look for) <noun1> [$in <noun2>]", searchFor),
		plain("[<who>] [repeat|run] (same|that) search", func(d *draft, _ sentence.Match) bool {
			return d.searched != nil && d.settle() && d.search(d.searched.list, d.searched.query)
		}),
		plain("[<who>] (filter|narrow) [<noun>] (by|to|on|for) <noun1>", filterBy),
		plain("[<who>] (sort|order) [<noun>] by <noun1>", sortBy),
		plain("[<who>] (go to|open|move to|turn to|view|visit) ((next|second) page|page <n>)", func(d *draft, m sentence.Match) bool { return d.toPage(m) }),
		plain("[<who>] (tick|check|select|mark) ((that|this|its|his|her) (row|checkbox|box)|[row (of|for)] <noun> ['s] [row|checkbox])", tickRow),
		plain("[<who>] (run|apply|choose|select|use|perform|pick) [bulk] (<text> [bulk] action|action <text>)", bulkAction),
	}
}

// listNamed goes to the list that a noun phrase names; with none, the step stays where it is.
func (d *draft) listNamed(n sentence.Noun, r *record) (*scout.Tab, bool) {
	switch {
	case !n.Empty() && !isJustList(n):
		tab := d.pageOf(n)
		return tab, tab != nil
	case !d.tab().IsBlank() && d.at == nil && (d.place == nil || d.lastSurface() == "browser") && !d.blind():
		return d.tab(), true
	case d.place != nil && d.at == nil:
		return d.place.As(d.account), true
	}
	for _, known := range []*record{r, d.it} {
		if known != nil && (known.kind != "" || known.home != nil || known.account) {
			if list := d.listOf(known); list != nil {
				return list, true
			}
		}
	}
	return d.scout.Start(d.account), true
}

var listNouns = words.StemSet("list table result listing grid overview search")

// isJustList reports whether a noun phrase means the list at hand: "the list", "the results", "them".
func isJustList(n sentence.Noun) bool {
	return n.Pronoun == "them" || n.Pronoun == "it" || !n.Named && n.Owner == nil && len(n.Words) > 0 && len(n.Words.Without(listNouns)) == 0
}

func searchFor(d *draft, m sentence.Match) bool {
	what := noun(m, "noun1")
	r := d.resolve(what)
	if r == nil || r.name == "" || !d.settle() {
		return false
	}
	where := noun(m, "noun")
	if m.Has("noun2") {
		where = noun(m, "noun2")
	}
	list, ok := d.listNamed(where, r)
	if !ok {
		return false
	}
	if !m.Has("noun") && r.kind != "" && d.tab().IsBlank() {
		if own := d.listOf(r); own != nil {
			list = own
		}
	}
	sought := *r
	if sought.home == nil {
		sought.home = list
	}
	d.mention(&sought)
	return d.search(list, r.name)
}

func (d *draft) search(list *scout.Tab, query action.Text) bool {
	found := searchedFor(list, query)
	if found == nil {
		return d.miss("the page at %s has no one search box%s", list.Page().Path, d.trouble())
	}
	d.preparing(func() bool { return d.reachAnew(list) })
	d.goTo(found)
	d.searched, d.place, d.listing = &search{list, query}, list, true
	return d.surveyed("the search box at " + list.Page().Path)
}

func filterBy(d *draft, m sentence.Match) bool {
	by := noun(m, "noun1")
	value, label := by.Name.Text, by.Kind()
	if r := d.resolve(by); !by.Named && r != nil {
		value = r.name.Plain()
	} else if !by.Named {
		value, label = label, ""
	}
	list, ok := d.listNamed(noun(m, "noun"), nil)
	return ok && value != "" && d.settle() && d.filter(list, label, value)
}

// filter narrows a list by a link, tab, menu item or select that offers the value.
func (d *draft) filter(list *scout.Tab, label, value string) bool {
	tab, found := list.Seek(0, func(c outline.Control) int {
		score := 0
		if c.Role == action.Dropdown && offers(c, value) || c.Input == nil && (c.List != 1 || c.Area != outline.InMain) && fitness(nameStems(c), words.Stems(value)) == 10 {
			score = 1
			if covers(slices.Concat(words.Stems(c.Section+" "+c.Href), nameStems(c), hintStems(c)), words.Stems(label)) {
				score += 2
			}
			if c.Area == outline.InSidebar {
				score++
			}
		}
		return score
	})
	if len(found) != 1 {
		return d.miss("%d filters at %s offer %q", len(found), list.Page().Path, value)
	}
	d.preparing(func() bool { return d.reachAnew(list) })
	d.goTo(tab)
	if c := found[0]; c.Role != action.Dropdown {
		d.move(scout.Click(c))
	} else if d.put(c, action.Literal(value)); c.Form > 0 && d.page().Path == list.Page().Path {
		d.attempt(func() bool { return d.submit(&pending{form: c.Form, asIs: true, verb: words.Stems("filter")}) })
	}
	d.place, d.listing = list, true
	return d.surveyed("the filter " + found[0].Target.String())
}

func sortBy(d *draft, m sentence.Match) bool {
	list, ok := d.listNamed(noun(m, "noun"), nil)
	if !ok {
		return false
	}
	by := noun(m, "noun1")
	return d.filter(list, "sort", by.Name.Text+by.Kind())
}

// toPage goes on to a later page of the list.
func (d *draft) toPage(m sentence.Match) bool {
	turns := 1
	if m.Has("n") {
		turns = count(m, "n") - 1
	}
	if turns < 1 || turns > mostPages {
		return false
	}
	for range turns {
		d.do(action.Line{Verb: action.NextPage})
	}
	d.listing = true
	return true
}

func tickRow(d *draft, m sentence.Match) bool {
	r := d.it
	if m.Has("noun") {
		r, _ = d.refer(noun(m, "noun"))
	}
	return r != nil && d.selectRow(r)
}

func (d *draft) selectRow(r *record) bool {
	s, ok := d.locate(r)
	if !ok {
		return false
	}
	boxes := scout.Best(s.tab.Page(), func(c outline.Control) int {
		if c.Role == action.Checkbox && c.List == 1 && c.Row == s.seen {
			return 1
		}
		return 0
	})
	if len(boxes) != 1 {
		return d.miss("the row of %s has %d checkboxes", r, len(boxes))
	}
	move := scout.Move{Do: action.Line{Verb: action.Tick, Target: within(named(action.Checkbox, ""), s.row)}, Probe: true}
	if s.name != r.name.Plain() {
		move.StandIn = &action.Line{Verb: action.Tick, Target: &boxes[0].Target}
	}
	d.preparing(func() bool { return d.goTo(s.tab) })
	return d.move(move) && d.surveyed("")
}

func bulkAction(d *draft, m sentence.Match) bool {
	name := m.Text("text")
	d.removes = d.removes || anyIn(deleting, words.Stems(name))
	selects := slices.DeleteFunc(fields(d.page()), func(c outline.Control) bool { return !offers(c, name) })
	if len(selects) != 1 {
		c, ok := d.pick(mention{label: name, exact: true, source: m["text"]}, action.Control)
		return ok && d.click(c)
	}
	d.put(selects[0], action.Literal(name))
	return d.submit(&pending{form: selects[0].Form, asIs: true, verb: words.Stems("go run apply")})
}
