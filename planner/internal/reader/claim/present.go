package claim

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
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
	if c.Mood == clause.Mentions && pl.row != nil && pl.label == "" && c.Subject != nil && c.Found != nil && c.Found.Role == action.Cell {
		pl.label = c.Found.Name.Plain() // "Stock is 4 for A and 0 for B"
	}
	if len(things) == 1 && things[0].Only && !c.Negated && pl.row == nil && len(pl.with)+len(pl.vague) == 0 {
		name, kind := things[0].Name()
		if n := len(name) - 1; n == 1 && len(kind) == 0 && !name[n].IsNaming() && isPlural(things[0]) && !c.Saw(name.String()) {
			name, kind = name[:n], name[n:]
		}
		ofItems := (things[0].Noun == clause.Item || things[0].Noun == clause.Row) && strings.HasSuffix(things[0].Said.Text(), "s")
		if len(name) > 0 && (len(kind) > 0 && isPlural(things[0]) || ofItems || pl.label != "" || c.isShared(clause.Spelled(name))) {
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
	if n := len(things) - 1; n > 0 && pl.listed && pl.row == nil && c.isAttribute(things[n], things[0]) { // "lists Kale, size 3"
		attribute := things[n]
		attribute.Prep, attribute.Joined = clause.With, false
		return n == 1 && c.present(things[:1], append(places, attribute), nil)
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
		if c.denies(things[0]) {
			return c.Missed("no check says that nothing else has gone")
		}
		if pl.row != nil { // a cell that is the one value has no other
			return !c.Negated && len(things) == 1 && pl.label != "" && c.valueTest() == action.Is
		}
		return !c.Negated && c.rows(pl, action.Is, len(slices.DeleteFunc(slices.Clone(things), isNobodyElse)))
	}
	return len(things) > 0
}

// isAttribute reports whether what a comma joins to a bare name is a label and its value, and no second name.
func (c claim) isAttribute(p, of clause.Phrase) bool {
	label, _ := c.pair(p)
	own, _ := c.pair(of)
	return p.Joined && !p.And && !p.Or && !p.Negated && !p.Definite && len(label) > 0 && len(own) == 0 && !label[0].IsNaming()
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
		case last.Joined && last.Noun.IsControl() && p.Words[0].IsNaming() && c.Source.Has(words.NewSet("both")):
			things[i].Noun = last.Noun // "both an A and a B tab"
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

// placed checks a target's presence, and its order if the place gives one.
func (c claim) placed(target *action.Target, pl place, denied bool) bool {
	if pl.other == nil {
		return c.shown(target, denied)
	}
	if len(pl.others) < 2 {
		pl.others = []*action.Target{pl.other}
	}
	for _, one := range pl.others {
		other := *one
		if other.Role == action.Words && target.Role == action.Row {
			other.Role, other.In = action.Row, target.In
		}
		if denied || !c.add(action.Line{Subject: on(target), Test: pl.order, Other: &other}) {
			return false
		}
	}
	return true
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

func pathOf(address string) string {
	if path, query, _ := strings.Cut(address, "?"); len(query) > 40 {
		return path
	}
	return address
}

func number(n int) action.Operand {
	return action.Operand{Text: action.Text(strconv.Itoa(n)), Bare: true}
}
