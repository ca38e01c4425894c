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

// whenLiteral holds the shapes that name a page's own controls.
func whenLiteral() []shape {
	return []shape{
		plain("[<who>] ($visit|request|follow) [url|address|path|page|link] [at] <path> [page] [in [their|his|her] browser] [as <who1>]", openPath),
		plain("[<who>] [a] (reload|refresh) [of] [page|it|browser] | page (reload|refresh)", doing(action.Reload)),
		plain("[<who>] (go|navigate) back | [<who>] use [browser 's] back button", doing(action.GoBack)),
		plain("[<who>] (switch|go|move) to (new|opened|other) (tab|window|popup) | [<who>] switch to popup", doing(action.SwitchTab)),
		plain("[<who>] close [new] (tab|window|popup)", doing(action.CloseTab)),
		plain("[<who>] (press|hit) <token> [key] [$into <any>]", pressKey),
		plain("[<who>] ($click|follow|activate) <any>", clickOn),
		plain("[<who>] (double-click|double click) [on] <any>", pointing(action.DoubleClick)),
		plain("[<who>] hover [over|on] <any>", pointing(action.Hover)),
		plain("[<who>] $type <val> $into both password (field|box)", bothPasswords),
		plain("[<who>] ($type|set) [text|value|word] <val> $into <any>", typeInto),
		plain("[<who>] (fill|complete|populate) [in|out] <any> with [text|value] <val>", typeInto),
		plain("[<who>] fill <any> in with <val>", typeInto),
		plain("[<who>] (set|change) <any> to <val>", setLiteral),
		plain("[<who>] (leave <any> (empty|blank|unfilled)|(clear|empty) <any>)", typeInto),
		plain("[<who>] (fill [in|out]|complete|submit) form with <any>", fillForm),
		plain("[<who>] $type <any>", fillForm),
		plain("[<who>] (select|choose|pick) [option] <name> [option] ($into|from) <any>", selectIn),
		plain("[<who>] (check|tick|turn on|switch on|enable|toggle on) <any>", ticking(true)),
		plain("[<who>] (uncheck|untick|deselect|turn off|switch off|disable|toggle off) <any>", ticking(false)),
		plain("[<who>] (upload|attach) [file] <val> [($into|via|through|using|with) <any>]", upload),
		plain("[<who>] download <any>", download),
		plain("[<who>] (select|choose|pick|open|expand|use|switch to|go to) <any>", chooseControl),
		plain("[<who>] (save|submit|send|apply) [form|it|change|their change|her change|his change|my change]", submitForm),
	}
}

func doing(verb action.Verb) func(*draft, sentence.Match) bool {
	return func(d *draft, _ sentence.Match) bool {
		return d.settle() && d.do(action.Line{Verb: verb})
	}
}

func openPath(d *draft, m sentence.Match) bool {
	path, ok := d.path(m["path"][0])
	return ok && d.settle() && d.takeActor(m["who1"]) && d.enter(d.tab().Open(path))
}

var keys = words.NewSet("enter return escape esc tab space backspace delete home end arrowup arrowdown arrowleft arrowright pageup pagedown")

func pressKey(d *draft, m sentence.Match) bool {
	key := m.Text("token")
	chord := strings.Contains(key, "+") && len(key) > 2
	saysKey := words.Holds(d.words, "key")
	if !keys[strings.ToLower(key)] && !chord && !saysKey {
		return false
	}
	button := mention{label: key, exact: true, role: action.Control}
	if !saysKey && (len(scout.Best(d.page(), button.score)) > 0 || slices.Contains([]string{"Delete", "Home", "End"}, key)) {
		return false
	}
	line := press(action.Literal(keyName(key)), nil)
	if m.Has("any") {
		field, ok := d.field(m["any"])
		if !ok {
			return false
		}
		line.Target = &field.Target
	} else if last := d.tab().Last().Do; last.Verb == action.Fill {
		line.Target = last.Target
	}
	if line.Value == "Enter" && d.signInByHand(outline.Control{Submit: true}) {
		return true
	}
	d.pending, d.removes = nil, d.removes || line.Value == "Escape"
	return d.move(scout.Move{Do: line, Probe: true})
}

func keyName(key string) string {
	key = strings.NewReplacer("Ctrl", "Control", "ctrl", "Control", "Cmd", "Meta").Replace(key)
	if full := map[string]string{"return": "Enter", "esc": "Escape"}[strings.ToLower(key)]; full != "" {
		return full
	}
	if len(key) == 1 {
		return key
	}
	return strings.ToUpper(key[:1]) + key[1:]
}

func clickOn(d *draft, m sentence.Match) bool {
	if m["any"][0].Is("it") && len(m["any"]) == 1 {
		return d.clickAgain()
	}
	named, ok := d.readMention(m["any"])
	if !ok {
		return false
	}
	if named.role == action.Row && named.exact {
		return d.click(outline.Control{Target: *named.target(action.Row)})
	}
	if d.pending != nil && !d.pending.confirm && !d.pending.unseen {
		d.fillRequired(d.pending.form)
	}
	c, ok := d.pick(named, action.Control)
	if !ok || !d.click(c) {
		return false
	}
	d.shown = &c.Target
	return true
}

// clickAgain clicks the thing that was last clicked or last said to be shown.
func (d *draft) clickAgain() bool {
	if d.shown == nil {
		return false
	}
	target := *d.shown
	if target.Role == action.Words {
		target.Role, target.Partial = action.Control, true
	}
	d.click(outline.Control{Name: target.Name.Plain(), Target: target})
	d.listing = true
	return true
}

func pointing(verb action.Verb) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		named, ok := d.readMention(m["any"])
		if !ok || !named.exact || len(named.context) > 0 {
			return false
		}
		target := named.target(action.Words)
		if found := scout.Best(d.page(), named.score); len(found) == 1 {
			target = &found[0].Target
		}
		return d.move(scout.Move{Do: action.Line{Verb: verb, Target: target}, Probe: verb != action.Hover})
	}
}

// field finds the field that the tokens name.
func (d *draft) field(tokens sentence.Tokens) (outline.Control, bool) {
	named, ok := d.readMention(tokens)
	if !ok {
		return outline.Control{}, false
	}
	if !named.exact && named.role != action.Field && named.role != action.Dropdown { // "the status" and "the note" name fields here
		named.label, named.role = tokens.Without(sentence.Articles).Text(), ""
	}
	if box, ok := searchBox(d.page()); ok && !named.exact && words.Same(named.label, "search") {
		return box, d.surveyed("")
	}
	if found := fieldFor(d.page(), named.label); !named.exact && len(found) == 1 && named.scope == nil {
		return found[0], d.surveyed("“" + tokens.String() + "” is " + found[0].Target.String())
	}
	if named.role != "" && named.role != action.Field && named.role != action.Dropdown && named.role != action.Checkbox {
		return outline.Control{}, false
	}
	named.role = action.Field
	return d.pick(named, action.Field)
}

func typeInto(d *draft, m sentence.Match) bool {
	c, ok := d.field(m["any"])
	return ok && d.put(c, action.Literal(m.Text("val")))
}

// setLiteral leaves `changes the price to 5` to the idiom that also saves.
func setLiteral(d *draft, m sentence.Match) bool {
	named, ok := d.readMention(m["any"])
	return ok && (named.exact && m["any"].Without(sentence.Articles)[0].Kind == sentence.Quote || named.role == action.Field) && typeInto(d, m)
}

func bothPasswords(d *draft, m sentence.Match) bool {
	return d.putPassword(literal(m["val"][0])) && d.surveyed("")
}

var ownPassword = grammar.Compile("(their|his|her|my|the) [own|correct|valid|current|right] password [$into <any>]")

// fillForm grounds `enters the name "x" and the price 5`.
func fillForm(d *draft, m sentence.Match) bool {
	if ownPassword.Match(m["any"]) != nil {
		found := fieldFor(d.page(), "password")
		return len(found) == 1 && d.put(found[0], d.passwordOf(d.actor))
	}
	phrases, ok := sentence.ReadPhrases(slices.Concat(sentence.Tokenize("with", nil), m["any"]))
	if !ok {
		return false
	}
	for _, p := range phrases {
		if all := fields(d.page()); len(p.Words) == 0 && p.Named && len(all) == 1 && len(phrases) == 1 {
			return d.put(all[0], literal(p.Name))
		}
		if p.Prep != "with" || len(p.Words) == 0 || !d.apply(p) {
			return false
		}
	}
	return !words.Holds(d.words, "submits") && !words.Holds(d.words, "submit") || submitForm(d, m)
}

func selectIn(d *draft, m sentence.Match) bool {
	value := m["name"][0]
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
	return named.exact && d.put(outline.Control{Role: action.Dropdown, Name: named.label, Target: *named.target(action.Field)}, literal(value))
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
		if found := scout.Best(d.page(), radio.score); len(found) == 1 && on {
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

// chooseControl grounds `selects "Gold"` and `opens the "Account" menu`, where the page must say what kind of control that is.
func chooseControl(d *draft, m sentence.Match) bool {
	if m["any"][0].Is("it") && len(m["any"]) == 1 {
		return d.part == then && d.clickAgain()
	}
	named, ok := d.readMention(m["any"])
	if !ok || len(named.context) > 0 || named.role == action.Row || named.role == action.Words || !named.exact && named.role == "" {
		return false
	}
	if named.exact && d.attempt(func() bool { return d.choose(sentence.Phrase{}, named.label) }) {
		return true
	}
	if named.role == "" && (rowOf(d.page(), named.label) > 0 || len(scout.Best(d.page(), named.score)) == 0) {
		return false // it may name a record or a page
	}
	return clickOn(d, m)
}

func submitForm(d *draft, _ sentence.Match) bool {
	p := d.pending
	if p == nil || p.confirm || p.unseen {
		p = &pending{form: d.formInUse(), asIs: true}
		if all := fields(d.page()); p.form == 0 && len(all) > 0 && !slices.ContainsFunc(all, func(c outline.Control) bool { return c.Form != all[0].Form }) {
			p.form = all[0].Form
		}
	}
	d.pending = nil
	return d.submit(p)
}
