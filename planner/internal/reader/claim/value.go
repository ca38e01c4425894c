package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var (
	containing = words.StemSet("contain include mention")
	stating    = words.StemSet("say read state change become")
)

func (c claim) valueTest() action.Test {
	switch {
	case c.Word.Has(containing):
		return action.Contains
	case c.Verb == clause.Show && c.Word.Has(words.StemSet("start begin")):
		return action.StartsWith
	case c.Verb == clause.Show && c.Word.Has(words.StemSet("end")):
		return action.EndsWith
	}
	return action.Is
}

// literal is value for a label's or a field's, where words in lower case can only be meant as the text itself.
func (c claim) literal(p clause.Phrase) (string, bool) {
	if name, _ := p.Name(); len(name) == 0 && !p.Definite && p.Owner == nil && len(p.Words) > 0 && len(p.Source) == len(p.Words) {
		if met, known := c.Spelling(p.Words.String()); known {
			return met, met == p.Words.String() || c.Doubt("“%s” is checked as the page spells it, “%s”", p, met)
		}
	}
	if _, quoted := p.Quoted(); !quoted && !p.Definite && p.Owner == nil && len(p.Words) > 1 && p.Words[0].IsValue() &&
		p.Words[0].Kind != sentence.Name {
		p.Words = sentence.Tokens{{Kind: sentence.Name, Text: p.Source.String(), Raw: p.Source.String()}} // "1:30 h"
	}
	return c.value(p)
}

func (c claim) cell(p clause.Phrase, pl place, denied bool) bool {
	value, ok := c.literal(p)
	cell := scene.Named(action.Cell, pl.label)
	cell.In = pl.within()
	if _, isColumn := c.Scene().Column(sentence.Tokenize(pl.label, nil)); isColumn && pl.row == nil {
		if _, isDetail := c.Scene().Detail(sentence.Tokenize(pl.label, nil)); !isDetail && c.Focus.Name != "" &&
			c.Scene().IsRecord(c.Focus.Name) {
			cell.In = scene.Named(action.Row, c.Focus.Name)
			c.Doubt("it is taken to be said of the row “%s”", c.Focus.Name)
		} else if c.Focus.Nth != 0 && c.Focus.List == c.Tab() {
			cell.In = &action.Target{Role: action.Row, Nth: c.Focus.Nth}
			c.Doubt("it is taken to be said of the %s", cell.In)
		} else if c.ofOneAmongMany(pl.label) {
			return c.refuse("“%s” is a column of several records, and the clause names none of them", pl.label)
		} else if !isDetail {
			return ok && c.shown(&action.Target{Role: action.Row, Column: cell.Name, Name: action.Literal(value), In: pl.scope}, denied)
		}
	}
	test := c.valueTest()
	if _, isAccount := c.SpecFacts.User(value); pl.partly && isAccount {
		test = action.Contains
	}
	if test == action.Is && !denied && !slices.ContainsFunc(p.Words, clause.IsQuoted) && c.Seen() &&
		slices.ContainsFunc(c.Scene().Details, func(d [2]string) bool {
			return d[0] == pl.label && (strings.HasPrefix(d[1], value+" (") || strings.HasPrefix(d[1], value+" <"))
		}) {
		test = action.StartsWith
		c.Doubt("what the page adds in brackets is taken for a gloss")
	}
	// What a record only "has" or "shows" may stand beside a unit or a mark, which no look has ruled out.
	if c.Orders && c.Blind() && c.Stage.Sees() && test == action.Is && cell.In != nil && !c.equates() && !c.Word.Has(stating) && !p.Only {
		return ok && len(pl.with) == 0 && c.shown(&action.Target{Role: action.Words, Name: action.Literal(value), In: cell}, denied)
	}
	return ok && len(pl.with) == 0 && c.check(on(cell), test, text(value), denied)
}

var stages = words.NewSet("open closed available hidden deleted")

// ofStage reads "Basil is open", where that is a record of a list that says how each one stands.
func (c claim) ofStage() bool {
	what := clause.FirstOf(c.Subjects)
	if c.Verb != clause.Be || len(c.Subjects) != 1 || len(c.Tail) > 0 || len(c.Word) == 0 || !c.Word[len(c.Word)-1].In(stages) ||
		!c.Seen() || !c.Scene().IsRecord(what.Words.String()) {
		return false
	}
	at := slices.IndexFunc(c.Scene().Lists[0].Columns, func(name string) bool {
		return sentence.Tokenize(name, nil).Has(words.StemSet("status state"))
	})
	if at < 0 {
		return false
	}
	stage := &action.Target{Role: action.Words, Name: action.Literal(c.Word[len(c.Word)-1].Text),
		In: scene.Named(action.Row, what.Words.String())}
	c.Subject, c.Focus.Name, c.Focus.List = stage.In, what.Words.String(), c.Tab()
	return c.Add(action.Line{Verb: action.Check, Subject: on(stage), AnyCase: !c.Negated,
		Test: map[bool]action.Test{false: action.IsShown, true: action.IsNotShown}[c.Negated]}) &&
		c.Doubt("it is taken for the record's status")
}

// inColumn checks that a column is there, with the value that the clause gives it.
func (c claim) inColumn(pl place, denied bool) bool {
	if len(pl.with) == 0 {
		return c.shown(scene.Named(action.Column, pl.label), denied)
	}
	value, ok := c.value(pl.with[0])
	return ok && len(pl.with) == 1 &&
		c.shown(&action.Target{Role: action.Row, Column: action.Literal(pl.label), Name: action.Literal(value), In: pl.scope}, denied)
}

// kept reads "the note that she typed is still there" by the field that took it.
func (c claim) kept(p clause.Phrase, denied bool) bool {
	label := slices.Concat(p.Words, p.Said).Without(entered)
	value, typed := c.Recall(label.Text())
	if name, _ := p.Name(); !typed || len(name) > 0 || !c.Source.Has(words.NewSet("typed entered")) {
		return false
	}
	hit, ok := walk.SceneOf(c.LastSeen()).Find(scene.Want{Use: scene.ToEnter, Object: clause.Phrase{Source: label, Words: label}})
	return ok && c.check(action.Subject{Kind: action.ValueOf, Target: &hit.Aim}, action.Is, action.Operand{Text: value}, denied) &&
		c.Doubt("“%s” is sought in %s", p, &hit.Aim)
}

var (
	ofTheForm = words.StemSet(
		"the form field all my his her their what was were i you they she he that in it its are is still should be and text value full " +
			"whole")
	typing  = words.NewSet("typed entered filled")
	keeping = words.StemSet("keep kept hold retain preserve remain stay have contain show there")
	data    = words.StemSet("values data input")
)

// keepsTyped reads "the form still holds the values typed" by each field that the step filled.
func (c claim) keepsTyped() bool {
	said, fields := clause.WithoutLeadIn(c.Source), c.entries()
	named := slices.DeleteFunc(slices.Clone(fields), func(do action.Line) bool {
		return !words.Holds(strings.ToLower(said.Text()), strings.ToLower(do.Target.Name.Plain()))
	})
	for _, do := range named {
		said = slices.DeleteFunc(said.Without(words.StemSet(do.Target.Name.Plain())), func(t sentence.Token) bool {
			return t.Text == do.Target.Name.Plain()
		})
	}
	if len(named) > 0 {
		fields = named
	}
	if c.Negated && said.Has(words.NewSet("lost")) {
		said, c.Negated = slices.Concat(said.Without(words.NewSet("not been lost")), sentence.Tokenize(" kept", nil)), false
	}
	if c.Negated || !said.Has(keeping) || !said.Has(typing) && !said.Has(data) &&
		(len(named) == 0 || !said.Has(words.NewSet("text value"))) ||
		len(said.Without(ofTheForm).Without(typing).Without(keeping).Without(data)) > 0 {
		return false
	}
	c.Still = true
	for _, do := range fields {
		c.check(action.Subject{Kind: action.ValueOf, Target: do.Target}, action.Is, action.Operand{Text: do.Value}, false)
	}
	return len(fields) > 0 && c.Doubt("it is checked against what was entered")
}

// keepsEntry reads what is said of one entry by its field: "Phone has the new number", "the keeper Ann is still filled in".
func (c claim) keepsEntry() bool {
	what, rest := clause.FirstOf(c.Subjects), c.Phrases()
	if !c.Orders || c.Negated || len(c.Subjects) != 1 || len(c.Fronted) > 0 || len(c.Aside) > 0 {
		return false
	}
	name, kind := what.Name()
	filled := c.Word.Has(typing) && len(c.Tail.Without(words.NewSet("in"))) == 0
	isMeant := func(do action.Line) bool {
		return filled && len(name) > 0 && len(kind) <= 2 && do.Value.Plain() == clause.Spelled(name)
	}
	if len(rest) == 1 && rest[0].Prep == clause.Direct && rest[0].Definite && rest[0].Words.Has(fresh) &&
		len(slices.Concat(rest[0].Words, rest[0].Said)) == 2 && !slices.ContainsFunc(rest[0].Words, sentence.Token.IsNaming) &&
		(c.Verb == clause.Show || c.Verb == clause.Be) && (what.Noun == clause.Thing || what.Noun.IsField()) {
		isMeant = func(do action.Line) bool {
			return scene.Plain(do.Target.Name.Plain()) == scene.Plain(what.Words.Text())
		}
	}
	fields := slices.DeleteFunc(c.entries(), func(do action.Line) bool { return !isMeant(do) })
	if len(fields) != 1 {
		return false
	}
	holder := action.Subject{Kind: action.ValueOf, Target: fields[0].Target}
	if !filled && what.Noun == clause.Thing { // the page may show it as a value, where it has been stored
		holder = on(scene.Named(action.Cell, fields[0].Target.Name.Plain()))
	}
	return c.check(holder, action.Is, action.Operand{Text: fields[0].Value}, false) && c.Doubt("it is checked against what was entered")
}

var fresh = words.NewSet("new updated changed edited corrected")

// inTheirFields reads "the form shows A and B" by the fields into which the step has put those values.
func (c claim) inTheirFields(things []clause.Phrase) bool {
	fields := c.entries()
	return !c.Negated && !slices.ContainsFunc(things, func(p clause.Phrase) bool {
		at := slices.IndexFunc(fields, func(do action.Line) bool { return do.Value.Plain() == clause.Spelled(p.Words) })
		return at < 0 || p.Noun != clause.Thing || !c.check(action.Subject{Kind: action.ValueOf, Target: fields[at].Target}, action.Is,
			action.Operand{Text: fields[at].Value}, p.Negated)
	}) && c.Doubt("each value is sought in the field that took it")
}

// entries gives the last line that filled each field, or chose in it, but for passwords.
func (c claim) entries() (all []action.Line) {
	for _, step := range c.Tab().Since(nil) {
		if do := step.Last().Do; (do.Verb == action.Fill || do.Verb == action.Select && c.State != clause.Empty) && do.Value != "" &&
			do.Former == "" &&
			!sentence.Tokenize(do.Target.Name.Plain(), nil).Has(words.NewSet("password")) {
			all = append(slices.DeleteFunc(all, func(was action.Line) bool { return was.Target.String() == do.Target.String() }), do)
		}
	}
	return all
}

// amongOptions reads "Gold is not offered", of the dropdown that the step has just opened or looked at.
func (c claim) amongOptions() bool {
	field := &action.Target{Role: action.Field, Name: action.Literal(c.Choosing), Like: true}
	if f := c.Field; f != nil && f.Role == action.Dropdown && c.Opened {
		field = &f.Target
	} else if c.Choosing == "" {
		return false
	}
	isThere := c.State == clause.Shown || c.State == clause.Listed || c.State == clause.Stateless && c.Still
	if c.Verb != clause.Be || !isThere || len(c.Tail) > 0 || len(c.Subjects) == 0 {
		return false
	}
	return !slices.ContainsFunc(c.Subjects, func(p clause.Phrase) bool {
		if p.Definite && len(p.Source) > 1 && p.Noun != clause.Item || p.Prep != clause.Direct || p.Only || p.Or {
			return true
		}
		return !c.offers(route.Phrase(clause.Spelled(p.Words), clause.Thing), field, c.denies(p))
	}) && c.Doubt("it is taken for an option of %s", field)
}

// offers checks an option of a select. One that has its options only while it is open leaves the check to a person in the run.
func (c claim) offers(p clause.Phrase, field *action.Target, denied bool) bool {
	isNative := slices.ContainsFunc(c.Scene().Controls, func(o outline.Control) bool {
		return o.Target.String() == field.String() && o.Input != nil && len(o.Input.Options) > 0 && o.Input.Param != ""
	})
	if c.Seen() && !isNative || !c.Stage.Sees() {
		return c.Missed("no check looks at the options of a dropdown that is closed")
	}
	option, ok := c.literal(p)
	return ok && c.shown(&action.Target{Role: action.Option, Name: action.Literal(option), In: field}, denied)
}

func (c claim) fieldValue(p clause.Phrase, pl place, denied bool) bool {
	if n := len(p.Words); n > 1 && p.Words[n-1].Is("selected") {
		p.Words = p.Words[:n-1]
	} else if c.Word.Has(words.StemSet("offer list")) || c.Word.Has(containing) && c.Source.Has(words.NewSet("dropdown drop-down")) ||
		p.Noun == clause.Item && c.State != clause.Selected ||
		c.Opened && c.Field != nil && c.Verb == clause.Show && c.Field.Name == pl.field.Name.Plain() {
		return c.offers(p, pl.field, denied)
	}
	if p.Has(words.StemSet("placeholder hint label")) {
		return c.refuse("“%s” is not the field's value", p)
	}
	value, ok := c.literal(p)
	isWord := isLoneWord(p) || c.State == clause.Filled && len(p.Source) == 1 && !clause.Knows(p.Source)
	if !ok && c.Orders && isWord && !p.Words.Has(looks) && (c.State == clause.Filled || c.Verb == clause.Show) {
		value, ok = p.Words.Text(), c.Doubt("“%s” is taken for the very text", p)
	}
	if typed, was := c.Recall(pl.field.Name.Plain()); !ok && was && p.Definite && p.Words.Has(entered) && len(typed.Refs()) == 0 {
		value, ok = typed.Plain(), c.Doubt("“%s” is taken to be “%s”", p, typed.Plain())
	}
	test := c.valueTest()
	if pl.editor && c.Verb == clause.Show && !c.Source.Has(words.NewSet("value")) {
		test = action.Contains
	}
	return ok && c.check(action.Subject{Kind: action.ValueOf, Target: pl.field}, test, text(value), denied)
}
