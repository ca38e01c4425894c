package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

var tally = regexp.MustCompile(`^(?:\d+ \p{Ll}+s|1 \p{Ll}{4,})$`)

var nothing = words.NewSet("nothing nobody none")

func isNobodyElse(p clause.Phrase) bool { return p.Words.Has(nothing) || isNoOther(p) }

// isNoOther recognises the end of "A and B, and no other order".
func isNoOther(p clause.Phrase) bool {
	return p.Negated && p.Joined && len(p.Words) > 0 && len(p.Words) <= 2 && p.Words[0].Is("other", "others")
}

var searchedFor = words.NewSet("found returned")

// isNoneOfAKind recognises "no orders are found", where that is said of a list.
func (c claim) isNoneOfAKind(p clause.Phrase, pl place) bool {
	said := slices.Concat(p.Words, p.Said).Without(found)
	return c.Orders && p.Negated && !c.Negated && pl.row == nil && pl.label == "" && len(said) > 0 && len(said) <= 2 &&
		isPluralWord(said[len(said)-1]) && !slices.ContainsFunc(said, sentence.Token.IsNaming) &&
		(p.Noun == clause.Thing || p.Noun == clause.Row || p.Noun == clause.Item) &&
		(pl.listed || c.Word.Has(searchedFor) || c.Tab() == c.Search)
}

var complains = regexp.MustCompile(`(?i)\b(?:required|invalid|must|cannot|can't|please|too (?:long|short)|not valid)\b`)

// isHint reports whether what a field is said to show is a sentence about what the step typed into it.
func (c claim) isHint(p clause.Phrase) bool {
	quote, quoted := p.Quoted()
	_, filled := c.Recall(clause.FirstOf(c.Subjects).Words.Text())
	isAbout := filled && strings.HasSuffix(quote.Text, ".") || (c.Dirty || !c.Seen()) && complains.MatchString(quote.Text)
	return quoted && isAbout && !c.Typed(quote.Text) &&
		c.Word.Has(words.StemSet("show say display")) &&
		c.Written == ""
}

// asTally takes the page's own "3 items" for a number of records, and not for the name of one.
func asTally(p clause.Phrase) clause.Phrase {
	if len(p.Words) == 1 && !clause.IsQuoted(p.Words[0]) && tally.MatchString(p.Words[0].Text) {
		p.Words = sentence.Tokenize(p.Words[0].Text, nil)
		p.Source = p.Words
	}
	return p
}

// one checks one thing.
func (c claim) one(p clause.Phrase, pl place, denied bool) bool {
	p = c.byHue(p)
	if pl.listed {
		p = asTally(p)
	}
	if n, rest, counted := p.Count(); counted && pl.label == "" && pl.field == nil && !rest.Words.Has(units) &&
		!slices.ContainsFunc(rest.Words, func(t sentence.Token) bool { return t.Proper }) {
		return c.counted(n, rest, pl, denied)
	}
	switch {
	case len(pl.vague) > 0 && !c.borneOut(p, pl, denied):
		return false
	case isNobodyElse(p) && p.Words.Has(words.NewSet("else")), isNoOther(p):
		return len(c.Rows) > 0 && c.rows(place{scope: c.Rows[0].In}, action.Is, len(c.Rows)) || c.uncovered(p)
	case pl.row != nil && p.Bare() && p.Negated && p.Noun == clause.Row:
		return c.shown(pl.within(), true)
	case p.Bare() && p.Negated && p.Noun == clause.Row && len(pl.with) > 0: // "no row with that name"
		name, ok := c.value(pl.with[0])
		return ok && len(pl.with) == 1 && c.shown(&action.Target{Role: action.Row, Name: action.Literal(name), In: pl.scope}, true)
	case isNobodyElse(p) && (pl.listed || c.Word.Has(searchedFor)), c.isNoneOfAKind(p, pl),
		p.Bare() && p.Negated && (p.Noun == clause.List || p.Noun == clause.Row && p.Nth == 0 && !p.Pronoun):
		return c.rows(pl, action.Is, 0)
	case pl.field != nil && !pl.beside && !c.isHint(p) && p.Noun != clause.Error && p.Noun != clause.Message &&
		(c.Verb != clause.Appear && c.State != clause.Shown ||
			c.Source.Has(words.NewSet("in"))):
		return c.fieldValue(p, pl, denied)
	case pl.label != "" && c.namesUnseenRecord(p, pl):
		return c.ofUnseenRecord(p, pl, denied)
	case pl.label != "":
		return c.cell(p, pl, denied)
	}
	if label, value := c.pair(p); pl.row != nil && len(label) > 0 {
		if pl.label, _ = c.Scene().Column(label); pl.label == "" && clause.IsQuoted(label[0]) {
			pl.label = label[0].Text
		} else if pl.label == "" {
			if pl.label = c.captionOf(label); pl.label != "" && c.Orders && !c.Seen() {
				return false // a form's label need not be a list's
			}
		}
		if pl.label != "" {
			return c.cell(value, pl, denied)
		}
	}
	if p.Noun == clause.Message && p.Said.Text() == "message" && p.Bare() && p.Definite && c.WasRecord(c.Focus.Name) &&
		(pl.listed || c.Word.Has(words.NewSet("left leaves"))) {
		p = route.Phrase(c.Focus.Name, clause.Row) // the record, and no notice
		c.Doubt("“the message” is taken to be “%s”", c.Focus.Name)
	}
	if _, quoted := p.Quoted(); quoted && p.Said.Text() == "confirmation" {
		p.Noun = clause.Message
	}
	if quote, quoted := p.Quoted(); quoted && p.Noun == clause.Message && strings.HasSuffix(quote.Text, ".") && !c.Saw(quote.Text) &&
		!c.Typed(quote.Text) && len(c.Subjects) > 1 {
		pl = place{} // a notice is in no list, whatever is said of the subject after it
	}
	if p.Noun == clause.Title && (pl.row != nil || pl.listed) {
		p.Noun = clause.Thing // a record's, and not the page's
		if name, _ := p.Name(); len(name) == 0 {
			p.Words = slices.Concat(p.Words, p.Said)
			p.Said = nil
		}
	}
	if f := c.Field; denied && (p.Noun == clause.Form || p.Noun == clause.Editor && p.Bare()) && p.Definite && c.Dirty && f != nil &&
		f.Input != nil {
		return c.shown(&f.Target, true) && c.Doubt("“%s” is taken to be the form that was filled", p)
	}
	switch p.Noun {
	case clause.Dialog, clause.Menu, clause.Frame, clause.Sidebar:
		return c.part(p, pl, denied)
	case clause.Message, clause.Error:
		if p.Words.Without(kinds).Text() == "" && !p.Pronoun && !pl.listed {
			if denied && p.Definite && (c.Tail.Has(words.NewSet("from")) || p.Said.Text() == "messages") {
				return c.uncovered(c.Source) // it may be a record of a list
			}
			if p.Definite && p.Said.Text() == "message" && (c.Written != "" || pl.scope != nil) && c.Orders { // the one that was written
				return c.Written != "" && c.shown(&action.Target{Role: action.Words, Name: action.Literal(c.Written), In: pl.within()},
					denied) &&
					c.Doubt("“%s” is taken to be “%s”", p, c.Written)
			}
			if pl.field != nil && p.Noun == clause.Error {
				return c.shown(&action.Target{Role: action.Error, In: pl.field}, denied)
			}
			return c.anyMessage(p, denied)
		}
		if _, quoted := p.Quoted(); !quoted && !denied && c.Blind() && !p.Pronoun && !pl.listed &&
			p.Source[0].Text != strings.ToLower(p.Source[0].Text) && !p.Definite {
			return c.says(p.Noun == clause.Error, p.Words.String())
		}
		if c.Orders && !denied && !c.Seen() && p.Noun == clause.Error && !p.Definite && pl.field == nil && len(p.Words) == 2 &&
			!slices.ContainsFunc(p.Words, sentence.Token.IsNaming) && sentence.IsParticiple(p.Words[1]) { // "an access denied error"
			return c.says(true, p.Words.String())
		}
	case clause.Column:
		if name, around := p.Name(); len(name) > 0 && len(around) == 0 && c.Seen() && c.Scene().HasList() &&
			len(c.Scene().Lists[0].Columns) > 1 &&
			len(pl.with) == 0 && !c.isColumn(p.Words.Text()) && !slices.ContainsFunc(c.Scene().Lists[0].Columns, func(column string) bool {
			return words.Shared(words.Stems(column), words.Stems(name.Text())) > 0
		}) {
			return c.shown(scene.Named(action.Column, clause.Spelled(name)), denied) && c.Doubt("the table has had no column “%s”", name)
		}
		return c.column(&pl, p) && c.inColumn(pl, denied)
	case clause.Title:
		if c.Orders && c.Stage.Sees() && clause.FirstOf(c.Subjects).Noun == clause.Form && c.State == clause.Shown { // a field of it
			return c.fieldValue(p, place{field: &action.Target{Role: action.Field, Name: "title", Like: true}}, denied) &&
				c.Doubt("“%s” is taken to be a field of the form", p.Said)
		}
		return c.title(p, denied)
	case clause.Button, clause.Link, clause.Tab, clause.Icon, clause.Field, clause.Editor, clause.Dropdown, clause.Checkbox, clause.Radio:
		target, ok := c.control(p, pl, denied)
		if ok && p.Noun == clause.Tab && !denied && c.Word.Has(words.StemSet("open load")) {
			return c.check(on(target), action.IsSelected, action.Operand{}, false)
		}
		if ok && p.Words.Has(words.NewSet("disabled")) {
			return c.check(on(target), action.IsDisabled, action.Operand{}, denied)
		}
		return ok && len(pl.with) == 0 && c.placed(target, pl, denied)
	case clause.Row:
		if name, _ := p.Name(); !p.Definite && len(name) > 0 && slices.ContainsFunc(p.Source, func(t sentence.Token) bool {
			return t.Is("with")
		}) && len(c.Phrases()) > 1 {
			return c.rowWith(pl)
		}
		pl.listed = true
	}
	if c.Still && c.Try(func() bool { return c.kept(p, denied) }) {
		return true
	}
	if p.Owner != nil && c.Verb == clause.See && c.Try(func() bool { return c.readable(p, denied) }) {
		return true
	}
	if len(pl.with) > 0 && !pl.listed && pl.scope != nil && pl.scope.Role == action.Dialog { // the dialog has them, and not the text
		has := c.shareNoun(pl.with)
		pl.with = nil
		return c.one(p, pl, denied) && !denied && !slices.ContainsFunc(has, func(p clause.Phrase) bool { return !c.one(p, pl, p.Negated) })
	}
	if c.startsWithLabel(p) {
		return false
	}
	name, ok := c.value(p)
	if !ok {
		return false
	}
	if label, _ := c.pair(p); pl.within() != nil && !denied && (len(label) > 0 || c.equates()) && c.isOfAnother(pl.within(), label, name) {
		return c.refuse("the record has “%s”, but not plainly as what the clause says", name)
	}
	if len(pl.with) > 0 && !pl.listed && c.Orders && !c.WasRecord(name) {
		return false // nothing says that it is a list's record
	}

	gone := denied && p.Owner == nil && (c.Verb == clause.Vanish || c.State == clause.Hidden || p.Pronoun) &&
		(c.WasRecord(name) || name == c.Focus.Name)
	if !pl.onePage && (pl.listed || gone || c.Still && c.WasRecord(name) && !c.WasHeading(name) && !c.Word.Has(quoting) ||
		len(pl.with) > 0 || p.Only ||
		p.Nth != 0) && pl.row == nil &&
		(p.Noun == clause.Thing || p.Noun == clause.Row || p.Noun == clause.Item || p.Noun == clause.Page || p.Noun == clause.File ||
			p.Noun == clause.Message && pl.listed) {
		return c.record(name, p, pl, denied)
	}
	if denied && (c.Verb == clause.Vanish || c.Word.Text() == "gone") && !c.wasThere(name) {
		return c.Missed("“%s” was not seen before, so its going cannot be told from its never coming", name)
	}
	if pl.onePage {
		if c.Focus.Name = name; denied {
			return c.add(action.Line{Subject: on(&action.Target{Role: action.Words, Name: action.Literal(name), In: pl.within()}),
				Test: action.IsNotShown, InSight: true})
		}
	}
	if trail := strings.Split(name, " > "); len(trail) > 1 && !denied && !c.Saw(name) && !c.Typed(name) &&
		!words.Quotes(c.Source.String(), name) {
		return c.uncovered(p) // a page draws its own marks between the parts of a trail
	}
	target := scene.Named(action.Words, name)
	if p.Noun == clause.Heading || p.Noun == clause.Image {
		target.Role = action.Role(p.Noun)
		target.Partial = p.Noun == clause.Heading && c.Word.Has(words.StemSet("name mention contain include"))
	}
	if p.Noun == clause.Page && denied && pl.within() == nil { // its name may well stay, as a link to it
		target.Role = action.About
	}
	if target.In = pl.within(); pl.field != nil {
		target.In = pl.field
	}
	c.Fleeting = c.Fleeting || p.Noun == clause.Message || p.Noun == clause.Error
	return (len(pl.with) == 0 && p.Nth == 0 || c.uncovered(c.Source)) && c.placed(target, pl, denied)
}

// startsWithLabel reports whether a phrase is a value behind the label that a record's page gives it: "Family Mint".
func (c claim) startsWithLabel(p clause.Phrase) bool {
	_, quoted := p.Quoted()
	for n := 1; n < len(p.Words) && !quoted && p.Words[n].IsNaming(); n++ {
		if _, is := c.Scene().Detail(p.Words[:n]); is && !c.WasRecord(p.Words.String()) {
			return true
		}
	}
	return false
}

// part checks that a dialog, a menu or a frame is open, and what it shows.
func (c claim) part(p clause.Phrase, pl place, denied bool) bool {
	target := &action.Target{Role: partRoles[p.Noun]}
	if name, around := p.Name(); len(name) > 0 {
		title, ok := c.value(p)
		if target.Name = action.Literal(title); !ok {
			return false
		}
	} else if !c.describes(around.Without(words.NewSet("browser"))) {
		return false
	}
	if own := c.lastDialog(); p.Noun == clause.Dialog && c.Still && !denied && target.Name == "" && own != nil {
		c.shown(own, false) // another may have taken its place
	}
	if p.Noun == clause.Menu && !denied && c.Seen() && !c.finds(target) {
		return c.Missed("no menu is seen on the page")
	}
	if !c.shown(target, denied) || denied && len(pl.with) > 0 {
		return false
	}
	return !slices.ContainsFunc(pl.with, func(has clause.Phrase) bool {
		if has.Noun == clause.Title {
			has.Noun = clause.Text
		}
		return !c.one(has, place{scope: &action.Target{Role: target.Role}}, has.Negated)
	})
}

// lastDialog gives what tells the dialog in which the step has acted from any other: a field that it filled there, or else its first line.
func (c claim) lastDialog() *action.Target {
	dialog, seen := &action.Target{Role: action.Dialog}, c.LastSeen()
	if field := c.LastEntry(); field != nil && field.In == nil && (c.Blind() || !c.Seen() && seen.Page().Dialog != nil ||
		c.finds(&action.Target{Role: field.Role, Name: field.Name, In: dialog})) {
		own := *field
		own.In = dialog
		return &own
	}
	if shown := seen.Page().Dialog; shown != nil && !shown.Native && !c.Seen() {
		title, _, _ := strings.Cut(shown.Text, "\n")
		return &action.Target{Role: action.Words, Name: action.Literal(title), In: dialog}
	}
	return nil
}

// title checks the document's title where the page's is that one, and otherwise a heading.
func (c claim) title(p clause.Phrase, denied bool) bool {
	name, ok := c.value(p)
	s := c.Scene()
	switch {
	case !ok:
		return false
	case slices.Contains(s.Headings, name) && s.Title != name, !c.Seen() && c.Stage.Sees() && (c.Orders || act.Made(c.Walk, name)):
		return c.shown(scene.Named(action.Heading, name), denied) && (c.Seen() || c.Doubt("the title is sought among the page's headings"))
	case s.Title != name && words.Holds(s.Title, name) && c.valueTest() == action.Is:
		return c.check(action.Subject{Kind: action.Title}, action.Contains, text(name), denied) &&
			c.Doubt("the title has further words: “%s”", s.Title)
	}
	return c.check(action.Subject{Kind: action.Title}, c.valueTest(), text(name), denied)
}

// withTitleAsLabel takes "the title" for a record's where a field or a value is labelled so, and the page does not bear it itself.
func (c claim) withTitleAsLabel() claim {
	what := clause.FirstOf(c.Subjects)
	isPage := func(p clause.Phrase) bool {
		return p.Noun == clause.Page || p.Noun == clause.Window || p.Noun == clause.Tab
	}
	if what.Said.Text() != "title" || !what.Bare() || slices.ContainsFunc(c.Subjects, isPage) || what.Owner != nil && isPage(*what.Owner) {
		return c
	}
	s := c.Scene()
	_, isColumn := s.Column(what.Said)
	value := clause.Spelled(clause.FirstOf(c.Phrases()).Words)
	if !c.Seen() || isColumn || !c.isLabel(what.Said) || slices.Contains(s.Headings, value) || words.Holds(s.Title, value) {
		return c
	}
	what.Noun, what.Words, what.Said = clause.Thing, what.Said, nil
	c.Subjects = slices.Concat([]clause.Phrase{what}, c.Subjects[1:])
	c.Doubt("“title” is taken to be what the page labels so")
	return c
}
