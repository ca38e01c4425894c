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

// makers are the verbs that can mean "create": one files an issue, posts a comment, places an order.
var makers = words.StemSet("create add make register open file post write raise submit start place leave invite report set log publish")

var fresh = words.StemSet("new another")

// create grounds `adds a user named "marta" with the password "x"`.
func create(d *draft, f sentence.Frame) bool {
	n := f.Object
	kind := n.Words.Without(fresh)
	if !f.Verb.In(makers) || len(kind) == 0 || n.Pronoun != "" || n.From != "" || n.Owner != nil || n.Definite && !n.Named {
		return false
	}
	if !f.Verb.In(creating) && n.Definite {
		return false
	}
	phrases, ok := d.inParent(f.Phrases)
	if !ok {
		return false
	}
	// In "a private repository" the last word is the kind, and the others are choices on its form.
	for split := range kind {
		if d.attempt(func() bool { return d.createRecord(kind[split:].Text(), kind[:split], n, phrases) }) {
			return true
		}
	}
	return false
}

// inParent opens the record that a phrase such as `in the "shop" project` names, and gives the other phrases.
func (d *draft) inParent(phrases []sentence.Phrase) ([]sentence.Phrase, bool) {
	for i, p := range phrases {
		if !slices.Contains([]string{"in", "on", "to", "under", "for", "into"}, p.Prep) || p.Name.Kind == sentence.Number && len(p.Words) == 0 {
			continue
		}
		if d.attempt(func() bool { return d.preparing(func() bool { return d.visit(p.Noun) }) }) {
			return slices.Delete(slices.Clone(phrases), i, i+1), true
		}
	}
	if d.it != nil && d.at == nil && d.tab().IsBlank() && !d.it.account {
		d.parent = d.it
	}
	return phrases, true
}

func (d *draft) createRecord(kind string, choices sentence.Tokens, n sentence.Noun, phrases []sentence.Phrase) bool {
	stems := words.Stems(kind)
	form, list := d.createForm(kind)
	if form == nil && d.parent != nil && d.preparing(func() bool { return d.open(d.parent) }) {
		form, list = d.createForm(kind)
	}
	if form == nil {
		return d.miss("no way to add a %s was found%s", kind, d.trouble())
	}
	d.preparing(func() bool { return d.goTo(form) })
	field, hasName := nameField(d.page(), stems)
	name := literal(n.Name)
	if n.Named && (!hasName || !d.put(field, name)) {
		return d.miss("the form at %s has no field for a name", d.page().Path)
	}
	for _, choice := range choices {
		if !d.choose(sentence.Phrase{}, choice.Text) {
			return d.miss("the form at %s has no choice like “%s”", d.page().Path, choice.Text)
		}
	}
	for _, p := range phrases {
		if !d.apply(p) {
			return false
		}
	}
	if typed, ok := d.typedInto(field); ok {
		name = typed
	} else if hasName {
		name = sample(field)
		d.put(field, name)
	}
	if password, ok := d.recall("new password"); ok {
		d.lore.passwords[name.Plain()] = password
	}
	d.note("name", name)
	d.note("title", name)
	d.pending = &pending{form: field.Form, verb: append(words.Stems("create"), stems...), enter: &field.Target}
	d.make(kind, name, list)
	d.form = form
	return d.surveyed("the form for a new " + kind + " at " + form.Page().Path)
}

func (d *draft) typedInto(field outline.Control) (action.Text, bool) {
	for _, tab := range slices.Backward(d.tab().Since(nil)) {
		if line := tab.Last().Do; line.Verb == action.Fill && line.Target.String() == field.Target.String() {
			return line.Value, true
		}
	}
	return "", false
}

// createForm finds the form that adds a record of a kind, and the list that it belongs to if that is plain.
func (d *draft) createForm(name string) (form, list *scout.Tab) {
	kind := words.Stems(name)
	visit := func(tab *scout.Tab) bool {
		page := tab.Page()
		ownPage := titled(page, kind) || endsWith(page.Path, kind)
		if tab == d.tab() && isFormFor(page, kind) {
			form = tab
			return true
		}
		menu, found := tab.Seek(0, adds(kind, ownPage))
		if len(found) != 1 {
			if inlineForm(page, kind) {
				form, list = tab, tab
			}
			return form != nil
		}
		next := menu.Follow(found[0])
		if found[0].Submit && found[0].Form > 0 || len(next.View().Writes) > 0 || len(fields(next.Page())) <= len(fields(page)) && next.Page().Path == page.Path && next.Page().Dialog == nil {
			next = tab // the button sends a form that is on this page
		}
		if len(fields(next.Page())) == 0 {
			return false
		}
		if form = next; ownPage || next == tab {
			list = tab
		}
		return true
	}
	if here := d.tab(); !here.IsBlank() && !strings.Contains(here.Page().Path, "?") && visit(here) {
		return form, list
	}
	if own := d.listOf(&record{kind: name, madeBy: d.behavior.ID}); own != nil && visit(own) {
		return form, own
	}
	scout.Explore(d.origins(), d.quest(append(words.Stems("new"), kind...)), visit)
	return form, list
}

func endsWith(path string, kind []string) bool {
	path, _, _ = strings.Cut(path, "?")
	stems := words.Stems(path)
	return covers(stems[max(len(stems)-len(kind), 0):], kind)
}

func isFormFor(page *outline.Page, kind []string) bool {
	heads := page.Headings
	if page.Dialog != nil {
		heads = []string{page.Dialog.Text}
	}
	return len(fields(page)) > 0 && slices.ContainsFunc(heads, func(heading string) bool {
		stems := words.Stems(heading)
		return len(stems) > 0 && creating[stems[0]] && covers(stems, kind)
	})
}

// inlineForm reports whether a field on the page itself takes a new record, as a comment box does.
func inlineForm(page *outline.Page, kind []string) bool {
	return slices.ContainsFunc(fields(page), func(c outline.Control) bool {
		said := append(nameStems(c), hintStems(c)...)
		return takesText(c) && c.Input.Value == "" && covers(said, kind) && (anyIn(makers, said) || anyIn(creating, said) || c.Input.Type == "textarea")
	})
}

// adds scores a control as the one that adds a record of a kind.
func adds(kind []string, ownPage bool) scout.Score {
	return func(c outline.Control) int {
		name := nameStems(c)
		if len(name) == 0 {
			name = slices.DeleteFunc(hintStems(c), func(s string) bool { return !creating[s] })
		}
		if c.Input != nil || !anyIn(creating, name) && c.Name != "+" {
			return 0
		}
		score, rest := 0, without(creating, name)
		switch {
		case fitness(rest, kind) >= 8:
			score = 6
		case len(rest) == 0 && (ownPage && c.Area == outline.InMain || covers(append(hintStems(c), words.Stems(c.Href)...), kind)):
			score = 4
		case fitness(rest, kind) > 5:
			score = 2
		}
		if score > 0 && c.Area == outline.InMain {
			score++
		}
		return score
	}
}
