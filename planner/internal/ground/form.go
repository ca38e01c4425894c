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

// pending is what a business verb leaves open, in case the next clause says how it ends.
type pending struct {
	verb    []string       // the stems of the verb, which may name the button
	form    int            // the form that was filled
	confirm bool           // a dialog or page asks whether to go on
	unseen  bool           // a link that acts was followed, and the survey did not go after it
	asIs    bool           // the spec fills the form by itself, so no required field is made up
	enter   *action.Target // the field in which Enter sends the form, if no button does
}

// settle ends what is pending: it sends the form, or confirms.
func (d *draft) settle() bool {
	p := d.pending
	d.pending = nil
	switch {
	case p == nil:
		return true
	case p.unseen:
		return d.miss("the survey does not follow a link that acts, so it cannot tell whether a confirmation follows; add “and confirms” if one does")
	case p.confirm:
		return d.confirm()
	}
	return d.submit(p)
}

func takesText(c outline.Control) bool {
	return c.Input != nil && !c.Input.ReadOnly && !c.Disabled && c.Role == action.Field &&
		!slices.Contains([]string{"file", "range", "color", "select"}, c.Input.Type)
}

// fields lists the fields that a user could fill now: a dialog's if one is open, and never the site's search box.
func fields(page *outline.Page) []outline.Control {
	return slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
		return c.Input == nil || !scout.Usable(c) || c.Disabled || c.Area == outline.InNavigation || c.Area == outline.InFooter ||
			c.Input.Type == "search" || takesText(c) && len(nameStems(c)) > 0 && searching[nameStems(c)[0]]
	})
}

// formInUse is the form of the field that the step last filled, or 0.
func (d *draft) formInUse() int {
	for _, tab := range slices.Backward(d.tab().Since(nil)) {
		line := tab.Last().Do
		if line.Verb == action.Click || line.Target == nil {
			break
		}
		for _, c := range tab.Page().Controls {
			if c.Target.String() == line.Target.String() {
				return c.Form
			}
		}
	}
	return 0
}

var (
	naming     = words.StemSet("name title subject username login label summary")
	repeating  = words.StemSet("confirm confirmation repeat again retype verify")
	outgoing   = words.StemSet("current old existing")
	fieldNouns = words.StemSet("field box input value new own")
)

// fieldFor finds the field that the spec's words name.
func fieldFor(page *outline.Page, label string) []outline.Control {
	stems := without(fieldNouns, words.Stems(label))
	return scout.Best(&outline.Page{Controls: fields(page)}, func(c outline.Control) int {
		if anyIn(repeating, nameStems(c)) && !anyIn(repeating, stems) {
			return 0
		}
		score := max(3*fitness(without(fieldNouns, nameStems(c)), stems), 2*fitness(words.Stems(c.Input.Param), stems), min(fitness(hintStems(c), stems), 3))
		if score == 0 && c.Role == action.Dropdown { // a menu may show its caption as its value
			score = fitness(words.Stems(c.Input.Value), stems) / 8 * 5
		}
		if score == 0 && len(stems) > 1 && fitness(nameStems(c), stems[len(stems)-1:]) == 10 && covers(words.Stems(page.Title+" "+c.Section+" "+c.Name), stems) {
			return 4 // "project name" on the project's form
		}
		if score == 0 && len(stems) == 2 && stems[1] == words.Stem("address") { // "email address"
			return fitness(nameStems(c), stems[:1])
		}
		return score
	})
}

// nameField finds the field by which a form's record is named.
func nameField(page *outline.Page, kind []string) (outline.Control, bool) {
	found := scout.Best(&outline.Page{Controls: fields(page)}, func(c outline.Control) int {
		if !takesText(c) || c.Input.Type == "password" {
			return 0
		}
		score, name := 1, nameStems(c)
		rest := slices.DeleteFunc(without(naming, name), func(s string) bool { return covers(kind, []string{s}) })
		if len(name) > 0 && len(rest) == 0 {
			score += 4
		} else if anyIn(naming, words.Stems(c.Input.Param)) && len(words.Stems(c.Input.Param)) == 1 || covers(append(name, hintStems(c)...), kind) {
			score += 2
		}
		if c.Input.Required {
			score++
		}
		return score
	})
	if len(found) == 0 {
		return outline.Control{}, false
	}
	return found[0], true
}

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

// submit sends the form that the step has filled.
func (d *draft) submit(p *pending) bool {
	if d.blind() {
		if len(d.tab().View().Writes) > 0 {
			return true // the field saves by itself
		}
		return d.miss("%s has no button that is known to send the form", d.whereabouts())
	}
	if p.form == 0 && d.tab().Last().Do.Verb == action.Select && d.closeMenu() {
		return true
	}
	if !p.asIs && (p.form > 0 || d.page().Dialog != nil) {
		d.fillRequired(p.form)
	}
	buttons := scout.Best(d.page(), func(c outline.Control) int { return submits(c, p) })
	if len(buttons) > 1 && !slices.ContainsFunc(buttons, func(c outline.Control) bool { return c.Name != buttons[0].Name || c.Form == 0 }) {
		buttons = buttons[:1]
	}
	switch {
	case p.enter != nil && (len(buttons) == 0 || submits(buttons[0], p) < 10):
		return d.move(scout.Move{Do: press("Enter", p.enter), Probe: true})
	case len(buttons) == 0:
		return d.miss("%s has no button that sends the form", d.whereabouts())
	case len(buttons) > 1:
		return d.ambiguous("the button that sends the form", buttons)
	}
	d.click(buttons[0])
	d.surveyed("the form at " + d.tab().Parent().Page().Path)
	if d.page().Dialog != nil && d.tab().Parent().Page().Dialog == nil && len(fields(d.page())) == 0 {
		return d.confirm()
	}
	return true
}

// submits scores a control as the one that sends a form.
func submits(c outline.Control, p *pending) int {
	name := nameStems(c)
	inForm := p.form > 0 && c.Form == p.form
	if c.Input != nil || scout.Navigates(c) || c.OpensMenu || c.Row > 0 && !inForm || c.Form > 0 && !inForm && (p.form > 0 || !p.asIs) || c.Area == outline.InNavigation {
		return 0
	}
	verb := len(name) > 0 && covers(p.verb, name[:1])
	if !verb && (anyIn(declining, name) || anyIn(deleting, name)) {
		return 0
	}
	foreign := func(s string) bool { return !saving[s] && !covers(p.verb, []string{s}) && !editing[s] }
	if !inForm && c.Area != outline.InDialog && !p.asIs && slices.ContainsFunc(name, foreign) {
		return 0 // "Add time" does not send the field beside it
	}
	score := 0
	if verb {
		score += 8
	}
	if len(name) > 0 && saving[name[0]] {
		score += 6
	}
	if inForm && c.Submit {
		score += 12
	}
	if score > 0 {
		score += max(4-len(name), 0)
	}
	return score
}

// confirm says yes to the dialog or the page that asks.
func (d *draft) confirm() bool {
	d.pending = nil
	if d.blind() || d.page().Dialog != nil {
		return d.move(scout.Move{Do: action.Line{Verb: action.ConfirmDialog}, Probe: true})
	}
	buttons := scout.Best(d.page(), func(c outline.Control) int {
		if c.Input == nil && c.Area != outline.InNavigation && anyIn(agreeing, nameStems(c)) {
			return 1
		}
		return 0
	})
	if len(buttons) != 1 {
		return d.miss("nothing on %s asks for a confirmation", d.whereabouts())
	}
	return d.click(buttons[0])
}

// closeMenu closes a menu that saves its choice when it closes, by Escape or a click beside it.
func (d *draft) closeMenu() bool {
	beside := action.Line{Verb: action.Click, Target: &action.Target{Role: action.Heading, Nth: 1}}
	return slices.ContainsFunc([]action.Line{press("Escape", nil), beside}, func(line action.Line) bool {
		return d.attempt(func() bool { return d.move(scout.Move{Do: line, Probe: true}) && len(d.tab().View().Writes) > 0 })
	})
}
