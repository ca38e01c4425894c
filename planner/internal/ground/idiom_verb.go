package ground

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// This file holds the idioms by which a verb names a control.

// object finds the record that a verb acts on. It is nil for an object that is no record, as in "exports the report".
func (d *draft) object(f sentence.Frame) *record {
	n := f.Object
	if n.Empty() {
		if len(f.Phrases) > 0 && f.Phrases[0].Prep == "on" {
			n = f.Phrases[0].Noun
		} else {
			return d.it
		}
	}
	if r, ok := d.refer(n); ok {
		return r
	}
	return nil
}

// does scores a control as the one that does a verb to a kind of thing.
func does(verb string, kind []string) scout.Score {
	return func(c outline.Control) int {
		name := nameStems(c)
		if c.Input != nil || c.Disabled && c.Submit {
			return 0
		}
		if len(name) == 0 {
			if covers(hintStems(c), []string{verb}) {
				return 2
			}
			return 0
		}
		rest := slices.DeleteFunc(slices.Clone(name[1:]), func(s string) bool { return covers(kind, []string{s}) || s == "selected" || s == "now" })
		switch {
		case !alike(name[0], verb) || len(rest) > 0 || strings.HasSuffix(words.Split(c.Name)[0], "ed"):
			return 0
		case name[0] == verb:
			return 5 + len(name) + rank(c.Role == action.Button)
		}
		return 2 + len(name)
	}
}

// byControl grounds `archives the order`, `deletes it` and `exports the report` by a control that the verb names.
func byControl(d *draft, f sentence.Frame) bool {
	r := d.object(f)
	verb, kind := f.Verb.Stem, words.Stems(f.Object.Kind())
	if label, ok := d.lore.label(f.Verb.Text); ok && len(words.Stems(label)) > 0 {
		verb, kind = words.Stems(label)[0], append(kind, words.Stems(label)...)
	}
	phrases := f.Phrases
	if len(phrases) > 0 && phrases[0].Prep == "as" && !phrases[0].Named { // "marks it as done"
		kind, phrases = append(kind, words.Stems(phrases[0].Kind())...), phrases[1:]
	}
	needed := kind[min(len(words.Stems(f.Object.Kind())), len(kind)):]
	if r != nil {
		kind = append(kind, r.kindStems()...)
	} else {
		needed = kind
	}
	score := func(c outline.Control) int {
		if len(needed) > 0 && !covers(append(nameStems(c), words.Stems(c.Section)...), needed) {
			return 0
		}
		return does(verb, append(kind, d.kindOnPage(r)...))(c)
	}
	onPage := func() bool {
		tab, found := d.tab().Seek(0, func(c outline.Control) int {
			if c.List == 1 && d.at == nil {
				return 0
			}
			return score(c)
		})
		if len(found) > 1 {
			found = d.narrow(found)
		}
		if len(found) > 1 {
			return d.ambiguous("“"+f.Verb.Text+"”", found)
		}
		return len(found) == 1 && d.goTo(tab) && d.click(found[0]) && d.surveyed("“"+f.Verb.Text+"” is "+found[0].Target.String())
	}
	ways := []func() bool{onPage}
	if r != nil && (d.at == nil || d.at.name != r.name) {
		ways = []func() bool{
			func() bool { return d.linkTo(r) == nil && d.useInRow(r, score) },
			func() bool { return d.preparing(func() bool { return d.open(r) }) && onPage() },
		}
	}
	if r != nil {
		ways = append(ways, func() bool {
			return d.edit(r, func(page *outline.Page) bool { return len(scout.Best(page, score)) > 0 }) && onPage()
		})
	}
	for _, way := range ways {
		if d.attempt(func() bool { return way() && d.followThrough(verb, phrases, r) }) {
			return true
		}
	}
	// The values may have to be in the page's fields before the control is used: "closes it with a comment".
	if r != nil && len(phrases) > 0 && d.attempt(func() bool {
		if !d.preparing(func() bool { return d.open(r) }) || slices.ContainsFunc(phrases, func(p sentence.Phrase) bool { return p.Prep != "with" || !d.apply(p) }) {
			return false
		}
		for _, p := range phrases {
			kind = append(kind, words.Stems(p.Kind())...)
		}
		return onPage() && len(d.tab().View().Writes) > 0
	}) {
		return true
	}
	if r != nil {
		return d.miss("neither the row nor the page of %s has a control or field for “%s”", r, f.Verb.Text)
	}
	return false
}

// kindOnPage gives the words by which a page may call a record whose kind the spec does not say.
func (d *draft) kindOnPage(r *record) []string {
	if r == nil || r.kind != "" {
		return nil
	}
	return words.Stems(d.page().Path + " " + d.page().Title)
}

// followThrough deals with what a verb's control brought up: a form for the phrases, or a question.
func (d *draft) followThrough(verb string, phrases []sentence.Phrase, r *record) bool {
	view, before := d.tab().View(), d.tab().Parent().Page()
	if view.Blind {
		if view.Unknown && view.Trouble == "" && len(view.Writes) == 0 {
			d.pending = &pending{unseen: true}
		}
		return len(phrases) == 0 && view.Trouble == ""
	}
	if len(view.Writes) > 0 {
		return len(phrases) == 0
	}
	page := d.page()
	opened := page.Dialog != nil || page.Path != before.Path || len(fields(page)) > len(fields(before))
	all := fields(page)
	switch {
	case !opened:
		return len(phrases) == 0 && page.Text != before.Text
	case len(all) == 0 || len(phrases) == 0 && page.Dialog != nil && !slices.ContainsFunc(all, func(c outline.Control) bool { return c.Input.Required }):
		d.pending = &pending{confirm: true}
		return len(phrases) == 0
	}
	for _, p := range phrases {
		if p.Prep != "instead of" && !d.attempt(func() bool { return d.apply(p) }) && !d.onlyField(p) {
			return false
		}
	}
	if len(phrases) == 0 && deleting[verb] && r != nil && len(all) == 1 && takesText(all[0]) {
		typed := fill(&all[0].Target, action.Literal(cmp.Or(d.atName, r.name.Plain())))
		d.move(scout.Move{Do: fill(&all[0].Target, r.name), StandIn: &typed}) // "type the name to confirm"
	}
	d.pending = &pending{form: all[0].Form, verb: []string{verb}}
	return true
}

// onlyField gives a bare value to the first field of a dialog, if that plainly takes its kind of value.
func (d *draft) onlyField(p sentence.Phrase) bool {
	all := slices.DeleteFunc(fields(d.page()), func(c outline.Control) bool { return !takesText(c) && c.Role != action.Dropdown })
	if len(all) == 0 || !p.Named || len(p.Words) > 0 {
		return false
	}
	first := all[0]
	addressed := strings.Contains(p.Name.Text, "@") && anyIn(words.StemSet("email address recipient"), append(nameStems(first), hintStems(first)...))
	if !addressed && len(all) > 1 {
		return false
	}
	if takesText(first) || addressed {
		first.Role = action.Field
	}
	return d.put(first, literal(p.Name))
}
