package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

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
	said := named.role
	named.role = action.Field
	c, ok := d.pick(named, action.Field)
	if said == action.Dropdown && c.Input == nil {
		c.Role = said
	}
	return c, ok
}

func typeInto(d *draft, m sentence.Match) bool {
	c, ok := d.field(m["any"])
	return ok && d.put(c, action.Literal(m.Text("val")))
}

// setLiteral leaves `changes the price to 5` to the idiom that also saves.
func setLiteral(d *draft, m sentence.Match) bool {
	named, ok := d.readMention(m["any"])
	if ok && m.Has("val1") { // the old value is a precondition
		c, found := d.field(m["any"])
		ok = found && d.add(action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.ValueOf, Target: &c.Target}, Test: action.Is, Want: text(literal(m["val1"][0]))})
	}
	return ok && (named.exact && m["any"].Without(sentence.Articles)[0].Kind == sentence.Quote || named.role == action.Field) && typeInto(d, m)
}

func bothPasswords(d *draft, m sentence.Match) bool {
	return d.putPassword(literal(m["val"][0])) && d.surveyed("")
}

const ownPasswordIn = "(their|his|her|my|the) [own|correct|valid|current|right] password [$into (<text> [field]|password field)]"

var ownPassword = grammar.Compile(ownPasswordIn)

// typeOwnPassword fills in the password of the account whose name was just typed, or else the actor's.
func (d *draft) typeOwnPassword() bool {
	account := d.actor
	if last := d.tab().Last().Do; last.Verb == action.Fill && d.page().SignIn {
		var known bool
		if account, known = d.cast.user(last.Value.Plain()); !known {
			return d.miss("the intake has no account %q, so its password is not known", last.Value.Plain())
		}
	}
	found := fieldFor(d.page(), "password")
	return len(found) == 1 && d.put(found[0], d.passwordOf(account))
}

// fillForm grounds `enters the name "x" and the price 5`.
func fillForm(d *draft, m sentence.Match) bool {
	if ownPassword.Match(m["any"]) != nil {
		return d.typeOwnPassword()
	}
	sends := words.Holds(d.words, "submits") || words.Holds(d.words, "submit") || words.Holds(d.words, "submitted")
	if d.attempt(func() bool { return d.setEach(m["any"]) }) {
		return !sends || submitForm(d, m)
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
	return !sends || submitForm(d, m)
}

var setting = grammar.Compile("<text> [field] [set to|=|:|as|of] <val>")

// setEach grounds `"Name" set to "Ada" and "Age" = 3`.
func (d *draft) setEach(tokens sentence.Tokens) bool {
	for _, item := range listItems(tokens) {
		m := setting.Match(item)
		if m == nil || item[1].Is("as") || !typeInto(d, sentence.Match{"any": m["text"], "val": m["val"]}) {
			return false
		}
	}
	return true
}

func submitForm(d *draft, _ sentence.Match) bool {
	if last := d.tab().Last().Do; !d.scout.Sees() && last.Verb == action.Fill {
		d.pending = nil
		return d.move(scout.Move{Do: press("Enter", last.Target), Probe: true})
	}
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

func whenTyping() []shape {
	return []shape{
		plain("[<who>] $type <val> $into both password (field|box)", bothPasswords),
		plain("[<who>] (set|change|update) <any> [from <val1>] to <val>", setLiteral),
		plain("[<who>] $type [text|value|word|number|date] <val> $into [field with placeholder] <any>", typeInto),
		plain("[<who>] (pick|choose|select) date <val> $into <any>", typeInto),
		plain("[<who>] (fill|complete|populate) [in|out] <any> with [text|value] <val>", typeInto),
		plain("[<who>] fill <any> in with <val> | [<who>] (replace|overwrite) [(text|value|content) (in|of)] <any> with <val>", typeInto),
		plain("[<who>] append <val> to <any>", func(d *draft, m sentence.Match) bool {
			c, ok := d.field(m["any"])
			return ok && d.do(action.Line{Verb: action.Type, Target: &c.Target, Value: literal(m["val"][0])})
		}),
		plain("[<who>] (leave <any> (empty|blank|unfilled)|(clear|empty) <any>|$type nothing $into <any>)", leaveEmpty),
		plain("[<who>] (fill [in|out]|complete|submit) form with <any>", fillForm),
		plain("[<who>] $type <any>", fillForm),
		plain(ownPasswordIn, func(d *draft, _ sentence.Match) bool {
			return d.tab().Last().Do.Verb == action.Fill && d.typeOwnPassword()
		}),
	}
}

// leaveEmpty empties each of a list of fields.
func leaveEmpty(d *draft, m sentence.Match) bool {
	for _, item := range listItems(m["any"]) {
		if c, ok := d.field(item); !ok || c.Role == action.Dropdown && c.Input != nil && c.Input.Value != "" && !c.Input.Required {
			return false
		} else if c.Role != action.Dropdown && !d.put(c, "") {
			return false
		}
	}
	return true
}
