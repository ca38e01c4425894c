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

// cannotDo grounds "they cannot cancel it" by the control of that verb: the page shows it disabled,
// or lacks it while another account or another record has it. The second step then asks the backend.
func cannotDo(d *draft, m sentence.Match) bool {
	if !d.is.Able || !d.is.Negated || d.part != then || d.blind() || d.lastSurface() != "browser" {
		return false
	}
	scope, kind, ok := d.inSight(noun(m, "noun"))
	if !ok {
		return false
	}
	verb := words.Stems(m.Text("word"))
	does := func(c outline.Control) bool {
		name := slices.DeleteFunc(nameStems(c), func(stem string) bool { return slices.Contains(kind, stem) })
		return c.Input == nil && (c.Area == outline.InMain || c.Area == outline.InMenu) && fitness(name, verb) >= 8
	}
	row, test := 0, action.IsNotShown
	if scope != nil {
		row = rowAt(d.page(), scope)
	}
	own := slices.DeleteFunc(slices.Clone(d.page().Controls), func(c outline.Control) bool { return !does(c) || row > 0 && c.Row != row })
	switch {
	case len(own) == 1 && own[0].Disabled && !own[0].Hidden:
		test = action.IsDisabled
	case len(own) > 0:
		return d.refuse("%s has the control %s; say what happens when it is used", d.whereabouts(), own[0].Target.String())
	default:
		if own = d.elsewhere(does); len(own) == 0 {
			return d.refuse("no account and no record was seen to have a control for “%s”, so its absence would prove nothing", m["word"])
		}
	}
	target := within(named(action.Control, action.Literal(own[0].Name)), scope)
	d.is.Still = true
	d.deny(target)
	return d.assert(onPage(target), test, nothing) && d.surveyed("“"+m.Text("word")+"” is "+quoted(own[0].Name))
}

// inSight reports whether the page is about what a noun names, or has a row for it, and gives the stems of its kind.
func (d *draft) inSight(n sentence.Noun) (row *action.Target, kind []string, ok bool) {
	page := d.page()
	if r := d.resolve(n); r != nil && r.name != "" {
		if d.at != nil && d.at.name == r.name {
			return nil, r.kindStems(), true
		}
		return named(action.Row, r.name), r.kindStems(), rowOf(page, r.name.Plain()) > 0
	}
	kind = words.Stems(page.Path)
	ofOneRecord := slices.ContainsFunc(strings.Split(page.Path, "/"), recordKey.MatchString)
	return nil, kind, ofOneRecord && !n.Named && (n.Pronoun == "it" || n.Definite && covers(kind, words.Stems(n.Kind())))
}

// elsewhere finds a control in another row, on another account's page or on another record's.
func (d *draft) elsewhere(wanted func(outline.Control) bool) []outline.Control {
	on := func(tab *scout.Tab) []outline.Control {
		return slices.DeleteFunc(slices.Clone(tab.Page().Controls), func(c outline.Control) bool { return !wanted(c) })
	}
	found := on(d.tab())
	for _, account := range d.cast.accounts {
		if len(found) == 0 {
			found = on(d.tab().As(account.User))
		}
	}
	for tab := range d.siblings(d.page(), d.account) {
		if len(found) > 0 {
			break
		}
		found = on(tab)
	}
	return found
}
