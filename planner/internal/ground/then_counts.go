package ground

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

const howMany = "[exactly|only|just|at least|at most|more than|fewer than|less than|over|up to] [its] <n> "

// thenCounts holds the shapes that count, before and after too.
func thenCounts() []shape {
	const counter = "(number of <noun> [$in <noun1>]|[<noun>] (count|counter|total) [$in <noun1>]) "
	return []shape{
		plain(counter+"((go|be) up|increase|rise|grow) by <n>", countMoves(1)),
		plain(counter+"((go|be) down|decrease|drop|fall|shrink) by <n>", countMoves(-1)),
		plain(counter+"be <n> (higher|more|greater)", countMoves(1)),
		plain(counter+"be <n> (lower|less|fewer|smaller)", countMoves(-1)),
		plain("<any> first time", firstTime),
		polar(counter+"change", func(d *draft, m sentence.Match) bool { return d.is.Negated && countMoves(0)(d, m) }),
		plain(counter+"((be|stay|remain) (unchanged|same))", countMoves(0)),
		plain("<noun1> (have|hold|show|list) <n> (more <noun>|(fewer|less) <noun>)", func(d *draft, m sentence.Match) bool {
			if words.Holds(d.words, "more") {
				return countMoves(1)(d, m)
			}
			return countMoves(-1)(d, m)
		}),
		plain("second time <any>", func(d *draft, m sentence.Match) bool { return d.pause > 0 && d.outcome(m["any"]) }),
		plain("nothing be (removed|deleted|added|created)", func(d *draft, _ sentence.Match) bool { return d.countHolds("") }),
		plain(howMany+"<noun> $appear [$in <noun1>] [with <noun2> (on|at) top]", rowsAre),
		plain("([<who>] see|there be) "+howMany+"<noun> [$in <noun1>]", rowsAre),
		plain("[<noun1>] ($show|find|return) "+howMany+"<noun>", rowsAre),
		plain("[<who>] find nothing", rowsAre),
		plain("[<noun1>] ((find|return|show|list|yield|give|match) (nothing|no (result|match|row))|be empty|come up empty) | (nothing|no (result|row)) $appear | there be no (result|match)", rowsAre),
	}
}

func rowCount() action.Subject {
	return action.Subject{Kind: action.CountOf, Target: named(action.Row, "")}
}

var rowNouns = words.StemSet("row result item entry record line match starting initial")

// lists reports whether the list in sight is one of that kind of record.
func (d *draft) lists(kind sentence.Tokens) bool {
	stems := words.Stems(kind.Without(rowNouns).Text())
	page := d.lastSeen()
	if len(stems) == 0 || covers(words.Stems(page.Path+" "+page.Title+" "+strings.Join(page.Headings, " ")), stems) {
		return true
	}
	list := d.listOf(&record{kind: kind.Without(rowNouns).Text()})
	return list != nil && strings.HasPrefix(page.Path, strings.TrimRight(list.Page().Path, "/")) && (list.Page().Path != "/" || d.place == list)
}

func rowsAre(d *draft, m sentence.Match) bool {
	kind, n := noun(m, "noun"), 0
	if m.Has("n") {
		n = count(m, "n")
	}
	if kind.Named || kind.Pronoun != "" {
		return false
	}
	if table, ok := d.readScope(m["noun1"]); ok && table != nil && table.Role == action.Table && len(kind.Words.Without(rowNouns)) == 0 {
		return d.assert(action.Subject{Kind: action.CountOf, Target: within(named(action.Row, ""), table)}, d.comparison(), number(n))
	}
	place := noun(m, "noun1")
	if own := kind.Words.Without(rowNouns); place.Empty() && len(own) > 0 && d.part == then && !d.listing && d.surveyedSoFar() {
		place, kind.Words = sentence.Noun{Words: own, Source: own}, nil // the When left the list, so the Then goes back to it
	}
	if d.part == given || !d.inList(place) {
		return false
	}
	if role := roleNouns[words.Stem(kind.Kind())]; role == action.Button || role == action.Link || role == action.Checkbox || role == action.Tab {
		return false
	}
	if !d.lists(kind.Words) {
		return d.miss("it is not known that the list on %s holds “%s”", d.whereabouts(), kind.Source)
	}
	if n == 0 && d.searched != nil && d.it != nil && d.it.name == d.searched.query && !strings.Contains(d.it.name.Plain(), ":") {
		d.assert(onPage(named(action.Row, d.it.name)), action.IsNotShown, nothing)
	}
	d.listing = true
	d.assert(rowCount(), d.comparison(), number(n))
	return !m.Has("noun2") || onTop(d, sentence.Match{"noun": m["noun2"]})
}

func (d *draft) countChanges(what string, place sentence.Noun, by int) bool {
	g, ok := d.gaugeFor(what, place)
	name := d.capture(what + " before")
	if !ok || !d.beforeWhen(func(early *draft) bool {
		return early.read(g, func() bool { return early.add(remember(g.subject, name)) })
	}) {
		return false
	}
	d.is.Still = by == 0
	return d.read(g, func() bool {
		return d.assert(g.subject, action.Is, action.Operand{Text: action.Ref(name), Bare: true, Plus: by})
	})
}

// countHolds checks that as many records of a kind are there as before.
func (d *draft) countHolds(kind string) bool { return d.countChanges(kind, sentence.Noun{}, 0) }

func countMoves(sign int) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		by := 0
		if m.Has("n") {
			by = sign * count(m, "n")
		}
		n := noun(m, "noun")
		return n.Pronoun == "" && (!n.Empty() || d.counted != nil) && d.countChanges(strings.TrimSpace(n.Name.Text+" "+n.Kind()), noun(m, "noun1"), by)
	}
}

var nothingHappens = grammar.Compile("nothing (be (removed|deleted|changed|added|created|saved)|change|happen)")

// firstTime checks a clause at the point where the When cancelled a dialog, on the page loaded anew.
func firstTime(d *draft, m sentence.Match) bool {
	if d.pause == 0 {
		return false
	}
	later, tabs, at := d.entries[d.pause:], d.tabs, d.at
	d.entries = d.entries[:d.pause:d.pause]
	rows := d.capture("rows before")
	unchanged := nothingHappens.Match(m["any"]) != nil
	if unchanged && (!hasRows(d.whenBegan().Page()) || !d.beforeWhen(func(early *draft) bool { return early.add(remember(rowCount(), rows)) })) {
		return false
	}
	d.setTab(d.whenBegan())
	d.add(action.Line{Verb: action.Reload})
	d.listing = d.at == nil
	if d.is.Still = true; unchanged {
		d.assert(rowCount(), action.Is, action.Operand{Text: action.Ref(rows), Bare: true})
	} else if !d.outcome(m["any"]) || d.tab() != d.whenBegan() {
		return false
	}
	d.entries, d.tabs, d.at, d.listing = slices.Concat(d.entries, later), tabs, at, false
	return true
}

// noted grounds "has noted how many issues are open": it says which count the Then will mean.
func noted(d *draft, m sentence.Match) bool {
	if m.Has("noun1") {
		if _, ok := d.refer(noun(m, "noun1")); !ok {
			return false
		}
	}
	what, holder := cmp.Or(m.Text("word1"), m.Text("word")), d.it
	var g gauge
	found := func(list *scout.Tab) (ok bool) {
		if list != nil {
			g, ok = d.gaugeOn(list, what)
			d.counted, d.place, d.it = &g, list, holder
		}
		return ok
	}
	return !m.Has("word1") && d.attempt(func() bool { return found(d.linkTo(holder)) }) || found(d.listOf(&record{kind: m.Text("word")}))
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}
