package ground

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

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
		list = d.listNarrowed(sentence.Tokenize(what, nil))
	}
	if list != nil && len(stems) == 2 && usual[stems[0]] {
		var g gauge
		if d.attempt(func() (ok bool) { g, ok = d.gaugeOn(list, stems[0]); return ok }) {
			return g, true
		}
		what = stems[1]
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
