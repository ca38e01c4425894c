package claim

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// present checks that each thing is in a place, or is not.
func (c claim) present(things, places []clause.Phrase, holder *clause.Phrase) bool {
	pl := place{listed: c.State == clause.Listed || c.Word.Has(words.StemSet("list"))}
	if holder != nil {
		places = append(slices.Clone(places), *holder)
	}
	if len(things) == 1 && holder == nil && !c.denies(things[0]) && !things[0].Pronoun &&
		!slices.ContainsFunc(places, func(p clause.Phrase) bool { return p.Prep == clause.In && p.Noun == clause.List }) &&
		(things[0].Noun == clause.Page || things[0].Noun == clause.Form) && !slices.ContainsFunc(things[0].Words, isStatus) {
		return c.arrives(things[0], places)
	}
	if len(things) == 1 && len(places) == 1 && things[0].Noun == clause.List && places[0].Prep == clause.With &&
		(places[0].Noun == clause.Message || places[0].Noun == clause.Error) && c.Word.Has(words.StemSet("open load show display")) &&
		!c.Negated { // it stands over the list
		return c.one(direct(places)[0], place{}, places[0].Negated) && c.Doubt("“%s” is known by its message", things[0])
	}
	if len(things) == 1 && len(places) == 0 && things[0].Noun == clause.List && !things[0].Bare() &&
		c.Word.Has(words.StemSet("open load")) &&
		!c.denies(things[0]) && holder == nil { // "the list of loans opens"
		return c.identify(things[0])
	}
	if at := slices.IndexFunc(places, func(p clause.Phrase) bool { return p.Both }); at >= 0 { // "for both orders"
		places = slices.Clone(places)
		return len(c.Picked) == 2 && !slices.ContainsFunc(c.Picked, func(name string) bool {
			places[at] = route.Phrase(name, clause.Row)
			places[at].Prep = clause.In
			return !c.present(things, places, nil)
		}) || c.uncovered(c.Source)
	}
	places = slices.Clone(places)
	if n := len(places) - 1; n > 0 && places[n].Side == clause.Top && places[n].Bare() && places[n-1].Prep == clause.With {
		places[n-1].Nth, places = 1, places[:n] // `with "X" on top`
	}
	// A row is known before its column is, and a page before what is on it.
	slices.SortStableFunc(places, func(a, b clause.Phrase) int { return breadth(b) - breadth(a) })
	inOrder := false
	for _, p := range places {
		if p.Prep == clause.In && p.Pronoun && p.Words.Text() == "order" && len(things) > 1 {
			inOrder = true
		} else if p.Prep == clause.Without && p.Noun == clause.Error && p.Bare() || p.Prep == clause.With && p.Negated {
			p.Prep, p.Negated = clause.Direct, true
			things = append(slices.Clip(things), p)
		} else if p.Prep == clause.About && len(things) == 1 && things[0].Noun == clause.Error && things[0].Bare() {
			about, known := c.Spelling(p.Words.String())
			return known && c.shown(scene.Named(action.Error, about), c.denies(things[0])) &&
				c.Doubt("any error that mentions “%s” will do", about)
		} else if p.Prep == clause.For && len(things) == 1 && things[0].Bare() && things[0].Negated &&
			(things[0].Noun == clause.Row || things[0].Noun == clause.Item) && !p.Bare() {
			p.Prep, p.Noun, p.Negated, p.Definite = clause.Direct, clause.Thing, true, false // "no result for X"
			if len(p.Words) == 1 {
				p = route.Phrase(p.Words[0].Text, clause.Thing)
				p.Negated = true
			}
			things, pl.listed = []clause.Phrase{p}, true
		} else if p.Prep == clause.For && len(things) == 1 && things[0].Noun.IsControl() && things[0].Bare() {
			return c.purpose(p, places, c.denies(things[0]))
		} else if listEnds[p.Side] != 0 && p.Bare() && p.Noun == clause.Thing && len(things) == 1 &&
			(holder == nil || holder.Noun == clause.List) &&
			(pl.listed || p.Source[0].Is("top") || c.WasRecord(things[0].Words.String())) {
			things = []clause.Phrase{things[0]}
			things[0].Nth, pl.listed = listEnds[p.Side], true
		} else if !c.locate(&pl, p) {
			return false
		}
	}
	if len(things) == 1 && things[0].Only && !c.Negated && pl.row == nil && len(pl.with)+len(pl.vague) == 0 {
		name, kind := things[0].Name()
		if n := len(name) - 1; n == 1 && len(kind) == 0 && !name[n].IsNaming() && isPlural(things[0]) && !c.Saw(name.String()) {
			name, kind = name[:n], name[n:]
		}
		ofItems := (things[0].Noun == clause.Item || things[0].Noun == clause.Row) && strings.HasSuffix(things[0].Said.Text(), "s")
		if len(name) > 0 && (len(kind) > 0 && isPlural(things[0]) || ofItems || pl.label != "") {
			return c.onlyKind(clause.Spelled(name), pl)
		}
	}
	if n := len(things) - 1; n == 1 && things[1].Joined && !things[1].And && !things[1].Or && !things[1].Negated &&
		things[1].Source[0].IsNaming() && !slices.ContainsFunc(things[0].Words, sentence.Token.IsNaming) && !things[0].Pronoun &&
		(things[0].Definite || c.Source[len(c.Source)-2].Is(",") && clause.IsQuoted(things[1].Source[0])) && !isPlural(things[0]) {
		c.Doubt("“%s” is taken to say only what “%s” is", things[0], things[1].Words.Text())
		things = things[1:]
	}
	if pl.field != nil && slices.ContainsFunc(things, func(p clause.Phrase) bool { return p.Only }) {
		return c.uncovered(c.Source)
	}
	things = c.shareNoun(things)
	if _, _, counted := clause.FirstOf(things).Count(); counted && len(things) > 1 {
		pl.listed, things[0].Only = true, false
	}
	for i, p := range things {
		if i > 0 && p.Joined && p.Noun == clause.Thing && (things[0].Noun.IsControl() || things[0].Noun == clause.Column) {
			p.Noun = things[0].Noun
		}
		denied := c.denies(p) || i > 0 && things[0].Negated && p.Or
		if p.Negated && c.Negated {
			denied = true // "no longer the old one"
		}
		if inOrder && i+1 < len(things) {
			next, ok := c.value(things[i+1])
			if pl.order, pl.other = action.IsBefore, scene.Named(action.Words, next); !ok {
				return false
			}
		} else if inOrder {
			break
		}
		if !c.Spent && !c.one(p, pl, denied) {
			return false
		}
	}
	if slices.ContainsFunc(things, func(p clause.Phrase) bool { return p.Only }) {
		if _, _, counted := things[0].Count(); counted {
			return true
		}
		return !c.Negated && c.rows(pl, action.Is, len(slices.DeleteFunc(slices.Clone(things), isNobodyElse)))
	}
	return len(things) > 0
}

// shareNoun gives each thing the noun that stands once for all: "the Due and Paid columns". What a page offers is a control.
func (c claim) shareNoun(things []clause.Phrase) []clause.Phrase {
	things = slices.Clone(things)
	for i, p := range things {
		switch last := things[len(things)-1]; {
		case p.Noun != clause.Thing || p.Bare():
		case last.Joined && len(last.Said) > 0 && strings.HasSuffix(last.Said.Text(), "s") &&
			(last.Noun.IsControl() || last.Noun.IsField() || last.Noun == clause.Section || last.Noun == clause.Column):
			things[i].Noun = last.Noun
		case c.Word.Has(words.StemSet("offer")) && p.Words[0].IsNaming() && c.Orders &&
			!slices.ContainsFunc(c.Subjects, func(s clause.Phrase) bool { return s.Noun.IsField() || s.Noun == clause.List }):
			things[i].Noun = clause.Button
		}
	}
	return things
}

func isStatus(t sentence.Token) bool { return t.Kind == sentence.Number }

func breadth(p clause.Phrase) int {
	switch {
	case p.Noun == clause.Page || p.Noun == clause.List:
		return 2
	case p.Noun == clause.Row || p.Prep == clause.For || p.Prep == clause.Of:
		return 1
	}
	return 0
}

var tally = regexp.MustCompile(`^\d+ \p{Ll}+s$`)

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

// one checks one thing.
func (c claim) one(p clause.Phrase, pl place, denied bool) bool {
	p = c.byHue(p)
	// the page's own "3 items" is no record
	if len(p.Words) == 1 && pl.listed && !clause.IsQuoted(p.Words[0]) && tally.MatchString(p.Words[0].Text) {
		p = clause.Phrases(sentence.Tokenize(p.Words[0].Text, nil))[0]
	}
	if n, rest, counted := p.Count(); counted && pl.label == "" && pl.field == nil && !rest.Words.Has(units) &&
		!slices.ContainsFunc(rest.Words, func(t sentence.Token) bool { return t.Proper }) {
		return c.counted(n, rest, pl, denied)
	}
	switch {
	case len(pl.vague) > 0 && !c.borneOut(p, pl, denied):
		return false
	case isNobodyElse(p) && p.Words.Has(words.NewSet("else")), isNoOther(p):
		return c.rows(pl, action.Is,
			len(slices.DeleteFunc(slices.Clone(c.Lines), func(l line) bool { return l.Do.Test != action.IsShown })))
	case pl.row != nil && p.Bare() && p.Negated && p.Noun == clause.Row:
		return c.shown(pl.within(), true)
	case isNobodyElse(p) && (pl.listed || c.Word.Has(searchedFor)), c.isNoneOfAKind(p, pl),
		p.Bare() && p.Negated && (p.Noun == clause.List || p.Noun == clause.Row && p.Nth == 0 && !p.Pronoun):
		return c.rows(pl, action.Is, 0)
	case pl.field != nil && !pl.beside && p.Noun != clause.Error && p.Noun != clause.Message &&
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
	case clause.Column:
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
	if !pl.onePage && (pl.listed || gone || c.Still && c.WasRecord(name) && !c.WasHeading(name) || len(pl.with) > 0 || p.Only ||
		p.Nth != 0) && pl.row == nil &&
		(p.Noun == clause.Thing || p.Noun == clause.Row || p.Noun == clause.Item || p.Noun == clause.Page || p.Noun == clause.File ||
			p.Noun == clause.Message && pl.listed) {
		return c.record(name, p, pl, denied)
	}
	if denied && (c.Verb == clause.Vanish || c.Word.Text() == "gone") && !c.Saw(name) && !c.Typed(name) {
		return c.Missed("“%s” was not seen before, so its going cannot be told from its never coming", name)
	}
	if pl.onePage {
		if c.Focus.Name = name; denied {
			return c.add(action.Line{Subject: on(&action.Target{Role: action.Words, Name: action.Literal(name), In: pl.within()}),
				Test: action.IsNotShown, InSight: true})
		}
	}
	target := scene.Named(action.Words, name)
	if p.Noun == clause.Heading || p.Noun == clause.Image {
		target.Role = action.Role(p.Noun)
	}
	if target.In = pl.within(); pl.field != nil {
		target.In = pl.field
	}
	c.Fleeting = c.Fleeting || p.Noun == clause.Message || p.Noun == clause.Error
	return (len(pl.with) == 0 && p.Nth == 0 || c.uncovered(c.Source)) && c.placed(target, pl, denied)
}

// placed checks a target's presence, and its order if the place gives one.
func (c claim) placed(target *action.Target, pl place, denied bool) bool {
	if pl.other == nil {
		return c.shown(target, denied)
	}
	other := *pl.other
	if other.Role == action.Words && target.Role == action.Row {
		other.Role, other.In = action.Row, target.In
	}
	return !denied && c.add(action.Line{Subject: on(target), Test: pl.order, Other: &other})
}

// borneOut settles a place that no target names, such as "the top bar". The check then looks
// at the whole page, which is enough for an absence, and for a presence that the page bears out.
func (c claim) borneOut(p clause.Phrase, pl place, denied bool) bool {
	if slices.ContainsFunc(pl.vague, func(v clause.Phrase) bool { return v.Noun == clause.Tab && v.Side == 0 }) &&
		pl.label+p.Said.Text() != "" || len(pl.with) > 0 {
		return c.Doubt("the check does not look at whether it is in “%s”", pl.vague[0])
	}
	hits := c.Scene().Rank(scene.Want{Use: scene.ToPoint, Object: p, Scopes: pl.vague})
	switch there := len(hits) > 0 && hits[0].Usable() && hits[0].Score >= scene.Whole-20; {
	case !c.Seen() && (p.Noun == clause.Message || p.Noun == clause.Error) && pl.vague[0].Side == clause.Top && !denied:
		return c.Doubt("the run does not check where on the page the message stands")
	case c.Seen() && !there && !denied && len(words.Split(p.Words.Text())) <= 2 && c.Scene().Shows(clause.Spelled(p.Words)):
		return c.refuse("the page has “%s”, but not plainly in “%s”", p.Words, pl.vague[0])
	case !c.Seen() && !there, there && denied:
		return c.uncovered(pl.vague[0])
	case there && slices.ContainsFunc(hits[0].Doubts, func(d string) bool {
		return strings.Contains(d, "does not seem") || strings.Contains(d, "not close")
	}):
		return c.uncovered(pl.vague[0])
	}
	return c.Doubt("the run does not check that it is in “%s”, as planning saw it", pl.vague[0])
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

func pathOf(address string) string {
	if path, query, _ := strings.Cut(address, "?"); len(query) > 40 {
		return path
	}
	return address
}

func number(n int) action.Operand {
	return action.Operand{Text: action.Text(strconv.Itoa(n)), Bare: true}
}
