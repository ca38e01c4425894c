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

// This file holds the idioms by which a verb names a field or a switch of a record.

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
		d.make(f.Verb.Text, literal(value.Name), nil).inline = true
		d.mention(r)
	}
	return true
}

// attach grounds `puts her in the Auditors group` and `adds the label "bug" to it`.
func attach(d *draft, f sentence.Frame) bool {
	if len(f.Phrases) != 1 || !f.Verb.In(attaching) || !slices.Contains([]string{"to", "in", "into", "on", "under", ""}, f.Phrases[0].Prep) || f.Verb.In(creating) && !f.Object.Definite && len(f.Object.Words) > 0 {
		return false
	}
	// One puts a record into a value, and gives a value to a record. "Add" goes both ways, unless a pronoun marks the record.
	pairs := [][2]sentence.Noun{{f.Object, f.Phrases[0].Noun}, {f.Phrases[0].Noun, f.Object}}
	switch {
	case f.Verb.In(placing) || f.Object.Pronoun != "":
		pairs = pairs[:1]
	case f.Phrases[0].Pronoun != "" || !f.Phrases[0].Named:
		pairs = pairs[1:]
	}
	for _, pair := range pairs {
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

var (
	attaching = words.StemSet("put add move assign give place apply attach")
	placing   = words.StemSet("put move place")
)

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
	if found := fieldFor(d.tab().Parent().Page(), value.Kind()); len(found) == 1 && found[0].Area == outline.InSidebar {
		d.note("sidebar "+value.Kind(), literal(value.Name))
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
