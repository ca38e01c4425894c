package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
)

func selectIn(d *draft, m sentence.Match) bool {
	value := m["name"][0]
	if scope, ok := d.readScope(m["any"]); ok && scope != nil && scope.Role != action.Field && scope.Role != action.List && scope.Role != action.Menu && len(m["any"]) > 1 {
		return false // a control in that row or dialog
	}
	if n, _ := sentence.ReadNoun(m["any"]); n.Named && len(n.Words) == 1 && n.Words[0].Is("list") {
		m = sentence.Match{"name": m["name"], "any": sentence.Tokens{n.Name}}
	}
	if d.attempt(func() bool {
		c, ok := d.field(m["any"])
		if !ok || c.Input == nil && !d.blind() || c.Role == action.Radio {
			return false
		}
		c.Role = action.Dropdown
		return d.put(c, literal(value))
	}) {
		return true
	}
	named, ok := d.readMention(m["any"])
	if !ok {
		return false
	}
	option := mention{label: value.Text, exact: true, role: action.Control, source: m["name"]}
	if radios := scout.Best(d.page(), option.score); len(radios) == 1 && radios[0].Role == action.Radio {
		return d.tick(radios[0], true)
	}
	if menus := scout.Best(d.page(), (mention{label: named.label, exact: named.exact, role: action.Control}).score); len(menus) == 1 {
		d.click(menus[0])
		c, ok := d.pick(option, action.Control)
		return ok && d.click(c)
	}
	if named.role == action.Control { // a menu
		return named.exact && clickOn(d, sentence.Match{"any": m["any"]}) && clickOn(d, sentence.Match{"any": m["name"]})
	}
	return named.exact && len(named.context) == 0 && d.put(outline.Control{Role: action.Dropdown, Name: named.label, Target: *named.target(action.Field)}, literal(value))
}

func ticking(on bool) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		named, ok := d.readMention(m["any"])
		if !ok || named.role == action.Row {
			return false
		}
		if named.role != action.Radio {
			named.role = action.Checkbox
		}
		radio := mention{label: named.label, exact: named.exact, role: action.Radio}
		if found := scout.Best(d.page(), radio.score); len(found) == 1 && on && named.scope == nil && named.nth == 0 {
			return d.tick(found[0], true)
		}
		if !d.blind() && named.scope == nil && len(scout.Best(d.page(), named.score)) == 0 && (!named.exact || rowOf(d.page(), named.label) > 0) {
			return false
		}
		c, ok := d.pick(named, action.Checkbox)
		return ok && d.tick(c, on)
	}
}

func upload(d *draft, m sentence.Match) bool {
	files := slices.DeleteFunc(slices.Clone(d.page().Controls), func(c outline.Control) bool { return c.Input == nil || c.Input.Type != "file" })
	var c outline.Control
	switch {
	case m.Has("any"):
		var ok bool
		if c, ok = d.field(m["any"]); !ok {
			return false
		}
	case len(files) == 1:
		c = files[0]
	default:
		return d.miss("%s has %d fields for a file", d.whereabouts(), len(files))
	}
	return d.move(scout.Move{Do: action.Line{Verb: action.Upload, Target: &c.Target, Value: literal(m["val"][0])}, Probe: true})
}

func whenChoosing() []shape {
	return []shape{
		plain("[<who>] ((upload|attach) [file]|(choose|select|pick) file) <val> [($into|via|through|using|with) <any>]", upload),
		plain("[<who>] (select|choose|pick) [option] <name> [option] ($into|from) <any>", selectIn),
		plain("[<who>] (select|choose|pick) <word> <text>", func(d *draft, m sentence.Match) bool {
			found := fieldFor(d.page(), m.Text("word"))
			return len(found) == 1 && found[0].Role == action.Dropdown && d.put(found[0], literal(m["text"][0])) && d.surveyed("")
		}),
		plain("[<who>] (select|choose|pick) <name> and <name1> ($into|from) <any>", func(d *draft, m sentence.Match) bool {
			c, ok := d.field(m["any"])
			return ok && (c.Input == nil || c.Input.Multiple) && selectIn(d, m) && selectIn(d, sentence.Match{"name": m["name1"], "any": m["any"]})
		}),
		plain("[<who>] ((check|tick|(turn|switch|toggle) on|enable) <any>|(turn|switch|toggle) <any> on)", ticking(true)),
		plain("[<who>] ((uncheck|untick|deselect|(turn|switch|toggle) off|disable) <any>|(turn|switch|toggle) <any> off|leave <any> (unchecked|unticked))", ticking(false)),
		plain("[<who>] toggle <any>", func(d *draft, m sentence.Match) bool {
			named, ok := d.readMention(m["any"])
			return ok && named.exact && clickOn(d, m)
		}),
		plain("[<who>] (select|choose|pick|open|expand|collapse|use|switch to|go to) <any>", chooseControl),
		plain("[<who>] (save|submit|send|apply) [[empty|blank] form|it|change|their change|her change|his change|my change]", submitForm),
	}
}
