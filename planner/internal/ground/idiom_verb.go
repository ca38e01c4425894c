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

// This file holds the idioms by which a verb names a control, a field or a switch.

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
		d.put(all[0], r.name) // "type the name to confirm"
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

// byField grounds `tags it "urgent"`, `comments "x" on it` and `assigns it to ann` by a field that the verb names.
func byField(d *draft, f sentence.Frame) bool {
	var value sentence.Noun
	var r *record
	switch {
	case len(f.Phrases) == 1 && f.Phrases[0].Prep == "on" && f.Object.Named:
		value = f.Object
		r, _ = d.refer(f.Phrases[0].Noun)
	case len(f.Phrases) == 1 && f.Phrases[0].Named:
		value, r = f.Phrases[0].Noun, d.object(f)
	case len(f.Phrases) == 0 && f.Object.Named && len(f.Object.Words) == 0:
		value, r = f.Object, d.it
	}
	if !value.Named || r == nil {
		return false
	}
	value.Words = sentence.Tokens{f.Verb}
	if !d.give(r, value) {
		return false
	}
	if d.tab().Last().Do.Verb == action.Fill { // what was written is a record too: "the comment"
		d.make(f.Verb.Text, literal(value.Name), nil)
		d.mention(r)
	}
	return true
}

// attach grounds `puts her in the Auditors group` and `adds the label "bug" to it`.
func attach(d *draft, f sentence.Frame) bool {
	if len(f.Phrases) != 1 || !f.Verb.In(attaching) || !slices.Contains([]string{"to", "in", "into", "on", "under", ""}, f.Phrases[0].Prep) || f.Verb.In(creating) && !f.Object.Definite && len(f.Object.Words) > 0 {
		return false
	}
	for _, pair := range [][2]sentence.Noun{{f.Object, f.Phrases[0].Noun}, {f.Phrases[0].Noun, f.Object}} {
		if d.attempt(func() bool {
			value := pair[1]
			if known := d.resolve(value); known != nil && known.kind != "" && known.name != "" && len(known.name.Refs()) == 0 && (!value.Named || len(value.Words) == 0) {
				d.refer(value)
				value = sentence.Noun{Words: sentence.Tokenize(known.kind, nil), Name: sentence.Token{Kind: sentence.Quote, Text: known.name.Plain()}, Named: true, Source: value.Source}
			}
			r, ok := d.refer(pair[0])
			return ok && value.Named && len(value.Words) > 0 && d.give(r, value)
		}) {
			return true
		}
	}
	return false
}

var attaching = words.StemSet("put add move assign give place apply attach")

// give sets an attribute of a record, on its page or its form.
func (d *draft) give(r *record, value sentence.Noun) bool {
	has := func(page *outline.Page) bool { return len(fieldFor(page, value.Kind())) > 0 }
	if !d.edit(r, has) {
		return d.pickFromMenu(r, value) || d.miss("no field for “%s” was found for %s", value.Kind(), r)
	}
	if !d.apply(sentence.Phrase{Noun: value}) {
		return false
	}
	d.pending = &pending{form: d.formInUse(), verb: words.Stems(value.Kind()), enter: d.tab().Last().Do.Target}
	if d.tab().Last().Do.Verb != action.Fill {
		d.pending.enter = nil
	}
	d.ties[[2]action.Text{r.name, literal(value.Name)}] = d.behavior.ID
	d.note(value.Kind(), literal(value.Name))
	d.mention(d.byName(value.Name.Text, value.Kind()))
	d.mention(r)
	return true
}

// pickFromMenu sets an attribute through a menu that is named for it and lists the values.
func (d *draft) pickFromMenu(r *record, value sentence.Noun) bool {
	return d.attempt(func() bool {
		if !d.preparing(func() bool { return d.open(r) }) {
			return false
		}
		menus := scout.Best(d.page(), func(c outline.Control) int {
			if c.Input != nil || scout.Navigates(c) || c.Area == outline.InNavigation {
				return 0
			}
			return fitness(nameStems(c), words.Stems(value.Kind()))
		})
		if len(menus) != 1 || !d.click(menus[0]) {
			return false
		}
		items := scout.Best(d.page(), (mention{label: value.Name.Text, exact: true, role: action.Control}).score)
		if len(items) != 1 || !d.click(items[0]) {
			return false
		}
		return (len(d.tab().View().Writes) > 0 || d.closeMenu()) && d.surveyed("the menu "+menus[0].Target.String())
	})
}

// states pairs a verb with the adjective of the switch that it turns on.
var states = map[string]string{
	words.Stem("activate"): "active", words.Stem("enable"): "enabled", words.Stem("complete"): "done", words.Stem("hide"): "hidden",
}

// byToggle grounds `deactivates him` and `makes it private` by a checkbox on the record's form.
func byToggle(d *draft, f sentence.Frame) bool {
	state, on := f.Verb.Text, true
	if len(f.Phrases) == 1 && f.Phrases[0].Prep == "as" && !f.Phrases[0].Named && f.Verb.Stem == "mark" {
		state = f.Phrases[0].Kind()
	} else if len(f.Phrases) > 0 {
		return false
	}
	r := d.object(f)
	if r == nil {
		return false
	}
	type reading struct {
		state string
		on    bool
	}
	all := []reading{{state, on}}
	for _, prefix := range [][2]string{{"de", ""}, {"un", ""}, {"re", ""}, {"dis", "en"}} {
		if rest, ok := strings.CutPrefix(state, prefix[0]); ok && len(rest) > 2 {
			all = append(all, reading{prefix[1] + rest, prefix[0] == "re"})
		}
	}
	for _, way := range all {
		var box outline.Control
		stems := words.Stems(way.state)
		has := func(page *outline.Page) bool {
			found := scout.Best(page, func(c outline.Control) int {
				name := slices.DeleteFunc(nameStems(c), func(s string) bool { return s == "be" || covers(r.kindStems(), []string{s}) })
				if c.Role != action.Checkbox {
					return 0
				}
				return max(fitness(name, stems), fitness(name, words.Stems(states[words.Stem(way.state)]))) / 8
			})
			if len(found) == 1 {
				box = found[0]
			}
			return len(found) == 1
		}
		if d.edit(r, has) {
			d.tick(box, way.on)
			d.pending = &pending{form: box.Form, verb: words.Stems("update")}
			return d.surveyed("“" + f.Verb.Text + "” is " + box.Target.String())
		}
	}
	return false
}
