package ground

import (
	"maps"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenBusiness holds the shapes in the words of the business, which the survey must explain.
func whenBusiness() []shape {
	return []shape{
		plain("[<who>] $visit <noun> [(in|of|from|under|on|for) <noun1>]", visitPlace),
		plain("[<who>] (change|set|update|edit|correct) <noun> [(of|for|on) <noun1>] [from <val1>] to <token> [(in|on|under) <noun2>]", changeValue),
		plain("[<who>] rename <noun1> [from <val1>] (to|as) <name>", rename),
		plain("[<who>] <any>", business),
	}
}

func visitPlace(d *draft, m sentence.Match) bool {
	if !d.settle() {
		return false
	}
	n := noun(m, "noun")
	if !m.Has("noun1") {
		return d.visit(n)
	}
	if !d.preparing(func() bool { return d.visit(noun(m, "noun1")) }) {
		return false
	}
	if d.at != nil && !n.Named {
		return d.visitPart(n)
	}
	return d.visit(n)
}

// idioms are the readings of a business verb, in the order in which they are tried.
func idioms() []func(*draft, sentence.Frame) bool {
	return []func(*draft, sentence.Frame) bool{callOperation, attach, create, byControl, byField, byToggle}
}

func business(d *draft, m sentence.Match) bool {
	f, ok := sentence.ReadFrame(m["any"])
	if !ok || f.Verb.Proper || f.Verb.Stem == "be" || d.cast.knows(f.Verb) && !m.Has("who") || f.Verb.In(notBusiness) || !d.settle() {
		return false
	}
	d.removes = d.removes || f.Verb.In(deleting)
	for _, idiom := range idioms() {
		if d.attempt(func() bool { return idiom(d, f) }) {
			return true
		}
	}
	return false
}

// notBusiness holds the verbs that say how things are, or that only the literal shapes may ground.
var notBusiness = words.StemSet("have see show click press type tap wait exist belong contain hold carry appear")

// edit brings a record's form into sight: its page, and then its Edit control if the field is not there yet.
func (d *draft) edit(r *record, ready func(*outline.Page) bool) bool {
	return d.preparing(func() bool {
		if r == nil || d.at != nil && d.at.name == r.name {
			if !d.blind() && !d.tab().IsBlank() && ready(d.page()) {
				return true
			}
		}
		return r != nil && d.attempt(func() bool { return d.useInRow(r, editScore) && ready(d.page()) }) ||
			d.attempt(func() bool { return (r == nil || d.open(r)) && d.reveal(ready) })
	})
}

var setup = words.StemSet("settings edit")

func editScore(c outline.Control) int {
	name := nameStems(c)
	switch {
	case c.Input != nil || c.Submit || c.Area == outline.InNavigation && !scout.Navigates(c):
	case len(name) > 0 && editing[name[0]]:
		return 6 - min(len(name), 3)
	case len(name) == 0 && anyIn(editing, hintStems(c)):
		return 2
	case len(name) == 1 && setup[name[0]] && c.Area != outline.InMenu && c.Area != outline.InFooter:
		return 1
	}
	return 0
}

// reveal uses the page's Edit controls until the page is ready.
func (d *draft) reveal(ready func(*outline.Page) bool) bool {
	if ready(d.page()) {
		return true
	}
	tab, found := d.tab().Seek(0, editScore)
	for _, c := range found[:min(len(found), 3)] {
		if setup[append(nameStems(c), "")[0]] && scout.Navigates(c) && !strings.HasPrefix(c.Href, strings.SplitN(tab.Page().Path, "?", 2)[0]) {
			continue // the settings of something else
		}
		if next := tab.After(scout.Click(c)); ready(next.Page()) {
			return d.goTo(next)
		}
	}
	return false
}

// useInRow clicks the best control of a record's row, or of the menu in it.
func (d *draft) useInRow(r *record, score scout.Score) bool {
	s, ok := d.locate(r)
	if !ok || s.seen == 0 {
		return false
	}
	inRow := func(c outline.Control) bool { return c.List == 1 && c.Row == s.seen }
	tab, found := s.tab.Seek(s.seen, func(c outline.Control) int {
		if inRow(c) && c.Name != s.name || c.Area == outline.InMenu && c.Row == 0 {
			return score(c)
		}
		return 0
	})
	if len(found) != 1 || tab == s.tab && !inRow(found[0]) {
		return false
	}
	d.preparing(func() bool { return d.goTo(s.tab) })
	if tab != s.tab {
		at := slices.IndexFunc(s.tab.Page().Controls, func(c outline.Control) bool { return c.Target.String() == tab.Last().Do.Target.String() })
		d.move(s.inRow(s.tab.Page().Controls[at], r.name))
	}
	if !inRow(found[0]) {
		return d.click(found[0])
	}
	return d.move(s.inRow(found[0], r.name)) && d.surveyed("the row's "+named(found[0].Role, action.Literal(found[0].Name)).String())
}

// owner finds the record whose attribute a phrase names. It is nil, and true, for the form at hand.
func (d *draft) owner(attribute sentence.Noun, of sentence.Tokens) (*record, bool) {
	switch {
	case len(of) > 0:
		n, _ := sentence.ReadNoun(of)
		return d.refer(n)
	case attribute.Owner != nil && (attribute.Owner.Pronoun == "me" || attribute.Owner.Pronoun == "them" || attribute.Owner.Pronoun != "" && d.it == nil):
		return nil, true
	case attribute.Owner != nil:
		return d.refer(*attribute.Owner)
	}
	return d.it, true
}

func changeValue(d *draft, m sentence.Match) bool {
	attribute := noun(m, "noun")
	r, ok := d.owner(attribute, m["noun1"])
	label := strings.TrimSpace(attribute.Name.Text + " " + attribute.Kind())
	if !ok || label == "" {
		return false
	}
	if r != nil && len(words.Stems(label)) == 1 && anyIn(words.StemSet("name title"), words.Stems(label)) && m["token"][0].IsValue() && d.attempt(func() bool { return d.renameTo(r, m["token"][0]) }) {
		return true
	}
	if m.Has("noun2") && !d.preparing(func() bool { return d.visit(noun(m, "noun2")) }) {
		return false
	}
	if r != nil && r.name.Plain() == d.account && (m.Has("noun2") || d.account != d.cast.test) {
		r = nil // the user's own settings
	}
	has := func(page *outline.Page) bool { return len(fieldFor(page, label)) > 0 }
	here := !d.tab().IsBlank() && has(d.page()) && (d.pending != nil || d.at != nil || r == nil || r.name == "")
	if !here && !d.edit(r, has) && (r != nil && r.name.Plain() != d.account || !d.ownSettings(has)) {
		return d.miss("no form with a field for “%s” was found", label)
	}
	attribute.Words, attribute.Name, attribute.Named = sentence.Tokenize(label, nil), m["token"][0], true
	if !d.apply(sentence.Phrase{Noun: attribute}) {
		return false
	}
	d.pending = &pending{form: d.formInUse(), verb: words.Stems("update"), enter: d.tab().Last().Do.Target}
	return true
}

// ownSettings finds the page on which the acting user's own field is.
func (d *draft) ownSettings(has func(*outline.Page) bool) bool {
	return scout.Explore(d.origins(), d.quest(slices.Sorted(maps.Keys(ownPages))), func(tab *scout.Tab) bool {
		own := anyIn(ownPages, words.Stems(tab.Page().Path+" "+tab.Page().Title))
		return own && has(tab.Page()) && d.preparing(func() bool { return d.goTo(tab) })
	})
}

func rename(d *draft, m sentence.Match) bool {
	r, ok := d.refer(noun(m, "noun1"))
	return ok && d.settle() && d.renameTo(r, m["name"][0])
}

func (d *draft) renameTo(r *record, name sentence.Token) bool {
	var field outline.Control
	holdsName := func(page *outline.Page) (ok bool) {
		if at := slices.IndexFunc(fields(page), func(c outline.Control) bool { return takesText(c) && c.Input.Value == r.name.Plain() }); at >= 0 {
			field = fields(page)[at]
			return true
		}
		field, ok = nameField(page, r.kindStems())
		return ok && field.Input.Value != "" && (r.sample != "" || r.madeBy != "")
	}
	if !d.edit(r, holdsName) {
		return d.miss("no form was found that holds the name of %s", r)
	}
	d.put(field, literal(name))
	d.pending = &pending{form: field.Form, verb: words.Stems("rename update"), enter: &field.Target}
	d.renamed(r, literal(name))
	return true
}

// renamed notes that later sentences will know the record by another name.
func (d *draft) renamed(r *record, name action.Text) {
	anew := *r
	anew.name, anew.madeBy, anew.home = name, d.behavior.ID, d.listOf(r)
	if anew.sample == "" && r.madeBy == "" {
		anew.sample = r.name.Plain()
	}
	d.removes = true
	for _, label := range []string{"name", "title"} {
		d.note("old "+label, r.name)
		d.note(label, name)
	}
	if d.at != nil {
		d.at = &anew
	}
	d.records = slices.DeleteFunc(slices.Clone(d.records), func(old *record) bool { return old.name == r.name })
	d.mention(&anew)
}
