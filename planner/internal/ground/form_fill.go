package ground

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

var (
	yes = words.NewSet("yes true on enabled checked ticked")
	no  = words.NewSet("no false off disabled unchecked unticked")
)

// put gives a field a value, in the way that its kind takes one.
func (d *draft) put(c outline.Control, value action.Text) bool {
	line := fill(&c.Target, value)
	switch plain := strings.ToLower(value.Plain()); {
	case c.Role == action.Dropdown:
		line.Verb = action.Select
		if c.Input == nil {
			break
		}
		if at := slices.IndexFunc(c.Input.Options, func(o string) bool { return sameLabel(o, plain) }); at >= 0 {
			line.Value = action.Literal(c.Input.Options[at])
		}
	case c.Role == action.Checkbox && (yes[plain] || no[plain]):
		return d.tick(c, yes[plain])
	case c.Role == action.Checkbox || c.Role == action.Radio:
		return false
	case c.Input != nil && c.Input.Type == "file":
		line.Verb = action.Upload
	}
	d.note(c.Name, line.Value)
	move := scout.Move{Do: line, Probe: line.Verb != action.Fill}
	if made := d.made[value.Plain()]; made != nil && line.Verb == action.Select && c.Input != nil && len(c.Input.Options) > 0 && !offers(c, value.Plain()) {
		standIn := line
		standIn.Value = action.Literal(c.Input.Options[len(c.Input.Options)-1])
		move.StandIn, d.needs = &standIn, need(d.needs, made.madeBy, made.String())
	}
	if refs := value.Refs(); line.Verb == action.Fill && len(refs) > 0 && refs[0] != action.Unique {
		standIn := fill(&c.Target, sample(c))
		move.StandIn = &standIn
	}
	return d.move(move)
}

func (d *draft) tick(c outline.Control, on bool) bool {
	line := action.Line{Verb: action.Untick, Target: &c.Target}
	if on {
		line.Verb = action.Tick
	}
	return d.move(scout.Move{Do: line, Probe: true})
}

// putPassword fills a new password wherever the form asks for it.
func (d *draft) putPassword(value action.Text) bool {
	done := false
	for _, c := range fields(d.page()) {
		if c.Input.Type == "password" && !anyIn(outgoing, nameStems(c)) {
			done = d.put(c, value)
		}
	}
	if d.blind() && !done {
		for _, nth := range []int{1, action.Last} {
			d.do(fill(&action.Target{Role: action.Field, Name: "password", Partial: true, Nth: nth}, value))
		}
		done = true
	}
	d.note("new password", value)
	return done
}

var (
	madeUp = words.StemSet("valid strong good correct unique random fresh new proper")
	blank  = words.StemSet("empty blank")
)

// apply puts what a phrase says into the open form: `with the price 5`, `in the Gold plan`, `without a name`, `with a valid password`.
func (d *draft) apply(p sentence.Phrase) bool {
	label := p.Words.Without(madeUp).Without(blank).Text()
	empties := p.Prep == "without" || p.Words.Has(blank)
	if !p.Named && !empties && !p.Words.Has(madeUp) {
		return d.choose(p, p.Kind()) || d.miss("no field on %s takes “%s”", d.whereabouts(), p.Source)
	}
	value := literal(p.Name)
	if words.Same(label, "password") && !empties {
		if !p.Named {
			value = sample(outline.Control{Input: &outline.Input{Type: "password"}})
		}
		return d.putPassword(value)
	}
	if label == "" && p.Named {
		label = p.Prep
	}
	found := fieldFor(d.page(), label)
	if len(found) > 1 && p.Named {
		found = slices.DeleteFunc(found, func(c outline.Control) bool { return !offers(c, p.Name.Text) && !takesText(c) })
		if chosen := slices.DeleteFunc(slices.Clone(found), takesText); len(chosen) == 1 {
			found = chosen
		}
	}
	switch {
	case len(found) != 1:
		return p.Named && d.choose(p, p.Name.Text) || d.miss("%d fields on %s fit “%s”", len(found), d.whereabouts(), p.Source)
	case !p.Named && !empties:
		value = sample(found[0])
	}
	return d.put(found[0], value) && d.surveyed("")
}

func offers(c outline.Control, option string) bool {
	return slices.ContainsFunc(c.Input.Options, func(o string) bool { return sameLabel(o, option) })
}

// choose picks the one option, radio or checkbox that a value names.
func (d *draft) choose(p sentence.Phrase, value string) bool {
	found := slices.DeleteFunc(fields(d.page()), func(c outline.Control) bool {
		toggles := c.Role == action.Radio || c.Role == action.Checkbox
		if p.Named && len(p.Words) > 0 && !covers(slices.Concat(nameStems(c), hintStems(c), words.Stems(c.Section)), words.Stems(p.Kind())) {
			return true
		}
		return !offers(c, value) && (!toggles || fitness(nameStems(c), words.Stems(value)) < 8 && (p.Named || fitness(nameStems(c), words.Stems(value)) == 0))
	})
	switch {
	case len(found) != 1:
		return false
	case found[0].Role == action.Dropdown:
		return d.put(found[0], action.Literal(value)) && d.surveyed("")
	}
	return d.tick(found[0], true) && d.surveyed("")
}

// sample makes up a valid value for a field. Text takes {unique}, so that a plan can run twice.
func sample(c outline.Control) action.Text {
	in := c.Input
	if in == nil {
		return "1"
	}
	stems := append(nameStems(c), words.Stems(in.Param+" "+in.Type)...)
	switch {
	case in.Type == "password":
		return "Wt-{unique}-pass9"
	case in.Type == "number" || in.Type == "range":
		if low, err := strconv.ParseFloat(in.Min, 64); err == nil && low > 1 {
			return action.Literal(in.Min)
		}
		return "1"
	case in.Type == "date":
		return "2031-01-15"
	case in.Type == "datetime-local":
		return "2031-01-15T10:00"
	case in.Type == "time":
		return "10:00"
	case len(in.Options) > 0:
		return action.Literal(in.Options[min(1, len(in.Options)-1)])
	case slices.Contains(stems, "email"):
		return "wt{unique}@example.test"
	case slices.Contains(stems, "url"):
		return "https://example.test/{unique}"
	case covers(stems, words.Stems("phone")):
		return "5550100100"
	case anyIn(numeric, stems):
		return "1"
	}
	return "wt{unique}"
}

var numeric = words.StemSet("quantity qty amount price count age number")

// fillRequired gives valid data to the form's required fields that the step has left empty.
func (d *draft) fillRequired(form int) {
	touched := map[string]bool{}
	for _, tab := range d.tab().Since(nil) {
		touched[tab.Last().Do.Target.String()] = true
	}
	for _, c := range fields(d.page()) {
		if c.Form != form || !c.Input.Required || c.Input.Value != "" || c.Input.ReadOnly || touched[c.Target.String()] {
			continue
		}
		switch {
		case c.Input.Type == "password" && anyIn(outgoing, nameStems(c)):
			d.put(c, action.Ref(action.Password))
		case c.Role == action.Checkbox:
			d.tick(c, true)
		case takesText(c) || c.Role == action.Dropdown && len(c.Input.Options) > 0:
			d.put(c, sample(c))
		}
	}
}
