package ground

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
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

// gauge is a way to read a number: the lines that lead to it, and where it then is.
type gauge struct {
	read    []action.Line // requests, as the Test account
	tab     *scout.Tab
	subject action.Subject
}

var counting = words.StemSet("total count")

// gaugeFor finds where the target tells how many there are of something.
func (d *draft) gaugeFor(what string, place sentence.Noun) (gauge, bool) {
	stems := words.Stems(what)
	if d.counted != nil {
		return *d.counted, true
	}
	for _, l := range d.listings(nil) {
		kind := words.Stems(kindOfPath(l.path.Plain()))
		wanted := slices.DeleteFunc(slices.Clone(stems), func(s string) bool { return covers(kind, []string{s}) })
		for _, key := range slices.Backward(l.body.keys()) { // "total" before "count", which may be one page's
			isNumber := strings.Trim(string(l.body.members[key]), "0123456789") == ""
			if isNumber && (len(wanted) == 0 && len(stems) > 0 && key == "total" || len(wanted) > 0 && fitness(without(counting, words.Stems(key)), wanted) == 10 && len(words.Stems(key)) <= len(wanted)+1) {
				return gauge{read: []action.Line{get(l.path)}, subject: jsonAt(member("$", key))}, d.surveyed("“" + key + "” of GET " + l.path.Plain())
			}
		}
	}
	var list *scout.Tab
	switch {
	case !place.Empty() && !isJustList(place):
		list = d.pageOf(place)
	case what != "":
		list = d.listOf(&record{kind: what})
	}
	if start := d.whenBegan(); what == "" || list == nil && labelsNumber(start.Page().Text, stems) != "" {
		list = start
	}
	if list == nil {
		return gauge{}, d.miss("nothing on the target counts “%s”", what)
	}
	return d.gaugeOn(list, what)
}

// gaugeOn finds the count on a list's page: in a badge, beside its label, or by the rows.
func (d *draft) gaugeOn(list *scout.Tab, what string) (gauge, bool) {
	stems := words.Stems(what)
	badges := scout.Best(list.Page(), func(c outline.Control) int {
		switch {
		case c.List == 1 || !numbered.MatchString(c.Name):
			return 0
		case isNumeral(c.Name) && scout.Navigates(c) && endsWith(c.Href, stems): // a bare number that leads to what it counts
			return 2
		}
		return fitness(nameStems(c), stems) / 8
	})
	if len(badges) == 1 && isNumeral(badges[0].Name) {
		badge := named(action.Element, action.Literal("a[href='"+badges[0].Href+"']"))
		return gauge{tab: list, subject: action.Subject{Kind: action.NumberIn, Target: badge}}, d.surveyed("the number that links to " + badges[0].Href)
	}
	if len(badges) == 1 {
		badge := &action.Target{Role: badges[0].Role, Name: action.Literal(strings.Trim(badges[0].Name, "0123456789() ")), Partial: true}
		alike := scout.Best(list.Page(), func(c outline.Control) int {
			return strings.Count(c.Name, badge.Name.Plain()) * rank(c.Role == badge.Role)
		})
		if len(alike) == 1 {
			return gauge{tab: list, subject: action.Subject{Kind: action.NumberIn, Target: badge}}, d.surveyed("the number in " + badge.String())
		}
	}
	if label := labelsNumber(list.Page().Text, stems); label != "" {
		return gauge{tab: list, subject: action.Subject{Kind: action.NumberIn, Target: named(action.Words, action.Literal(label))}}, d.surveyed("the number beside “" + label + "”")
	}
	if nextPage(list) != nil || !hasRows(list.Page()) && what == "" || what != "" && !titled(list.Page(), stems) && !endsWith(list.Page().Path, stems) && d.listOf(&record{kind: what}) != list {
		return gauge{}, d.miss("the list at %s gives no total of them", list.Page().Path)
	}
	return gauge{tab: list, subject: rowCount()}, d.surveyed("the rows at " + list.Page().Path)
}

var numbered = regexp.MustCompile(`^\D*\d+\D*$`)

// labelsNumber finds the words of the one line that holds the stems and a single number.
func labelsNumber(pageText string, stems []string) string {
	var found []string
	for line := range strings.SplitSeq(pageText, "\n") {
		label := strings.Trim(line, "0123456789():· ")
		if numbered.MatchString(line) && fitness(without(counting, words.Stems(label)), stems) >= 7 && !strings.ContainsAny(label, "0123456789") {
			found = append(found, label)
		}
	}
	if len(found) != 1 || bendsWithNumber(found[0], pageText) {
		return ""
	}
	return found[0]
}

// bendsWithNumber reports whether a label follows its number, as in "2 items", and so may change with it.
func bendsWithNumber(label, pageText string) bool {
	return regexp.MustCompile(`\b[012] ` + regexp.QuoteMeta(label)).MatchString(pageText)
}

// whenBegan is the acting account's tab at the end of the Setup.
func (d *draft) whenBegan() *scout.Tab {
	tab := d.scout.Start(d.account)
	for _, e := range d.entries {
		if e.part == given && e.tab != nil && e.account == d.account {
			tab = e.tab
		}
	}
	return tab
}

// beforeWhen adds the lines that f adds to the end of the Setup, and then leads back to where the Setup had left off.
func (d *draft) beforeWhen(f func(*draft) bool) bool {
	at := slices.IndexFunc(d.entries, func(e entry) bool { return e.part != given })
	if at < 0 {
		return false
	}
	early := *d
	early.part, early.entries, early.account = given, d.entries[:at:at], d.entries[at].account
	early.tabs = map[string]*scout.Tab{}
	for _, e := range early.entries {
		if e.tab != nil {
			early.tabs[e.account] = e.tab
		}
	}
	began, account := early.tab(), early.account
	if !f(&early) {
		return false
	}
	early.become(account)
	if early.tab() != began && !began.IsBlank() {
		if slices.ContainsFunc(began.Since(nil), func(t *scout.Tab) bool { return t.View().Blind }) {
			return d.miss("the Given's page could not be reached again after counting")
		}
		early.revisit(began)
	}
	d.entries = slices.Concat(early.entries, d.entries[at:])
	return true
}

// read brings a gauge into sight, and runs f there.
func (d *draft) read(g gauge, f func() bool) bool {
	if g.tab == nil {
		return d.asTester(func() bool { return d.add(g.read...) && f() })
	}
	if tab := g.tab.As(d.account); tab != d.tab() && (d.part == given || d.lastSeen().Path != tab.Page().Path || !d.is.Live) {
		d.revisit(tab)
	}
	return f()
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
