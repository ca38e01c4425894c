package scene

import (
	"math/bits"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

// scope is a phrase that says where, and the texts on the page that it names.
type scope struct {
	clause.Phrase
	anchors []anchor
	left    sentence.Tokens
}

type anchor struct {
	outline.Position
	text  string
	loose bool
	field bool
}

var ends = words.NewSet("start beginning end")

func (s *Scene) scopesOf(w Want) []scope {
	phrases := slices.DeleteFunc(slices.Clone(w.Scopes), func(p clause.Phrase) bool {
		besideField := p.Pronoun && p.Prep == clause.Beside && p.Bare() && w.Near != nil && w.Near.Input != nil &&
			w.Near.Role != action.Checkbox
		return besideField || p.Definite && p.Noun == clause.Thing && len(p.Words) == 1 && p.Words[0].In(ends) // "at the end of the row"
	})
	if owner := w.Object.Owner; owner != nil {
		phrases = append(phrases, *owner)
	}
	if w.Object.Side != 0 {
		phrases = append(phrases, clause.Phrase{Side: w.Object.Side, Source: w.Object.Source})
	}
	scopes := make([]scope, len(phrases))
	for i, p := range phrases {
		if p.Pronoun && w.Row != "" && (p.Noun == clause.Row || p.Noun == clause.Thing) {
			p.Words, p.Noun = sentence.Tokens{{Kind: sentence.Name, Text: w.Row}}, clause.Row
			// "Ann's order"
		} else if p.Owner != nil && !p.Owner.Pronoun && p.Noun == clause.Thing && len(p.Words) == 1 && !p.Words[0].IsNaming() {
			p.Words, p.Noun = p.Owner.Words, clause.Row
		} else if p.Owner != nil && p.Owner.Pronoun && w.Row != "" && len(p.Source) == 2 && p.Source[1].Is("name", "title") {
			p.Words, p.Noun = sentence.Tokens{{Kind: sentence.Name, Text: w.Row}}, clause.Thing
		} else if p.Owner != nil && p.Noun == clause.Row && p.Bare() {
			p.Words = p.Owner.Words
			if p.Owner.Pronoun && w.Row != "" {
				p.Words = sentence.Tokens{{Kind: sentence.Name, Text: w.Row}}
			}
		}
		if p.Nth != 0 && p.Noun == clause.Thing && len(p.Words) == 1 && !p.Words[0].IsNaming() && s.HasList() { // "of the first order"
			p.Words, p.Noun = nil, clause.Row
		}
		scopes[i] = scope{Phrase: p}
		scopes[i].anchors, scopes[i].left = s.anchors(p.Words)
	}
	return scopes
}

// anchors finds the texts and controls that best answer to some words, and the words that those leave over.
func (s *Scene) anchors(tokens sentence.Tokens) (found []anchor, left sentence.Tokens) {
	said, top := wordingOf(tokens), partName
	left = tokens
	consider := func(text string, position outline.Position, field bool) {
		f := said.fit(text)
		if f.score >= bent {
			f.score = spelled
		}
		if f.score < top || slices.ContainsFunc(f.left, clause.IsQuoted) {
			return
		}
		if f.score > top {
			found, top = nil, f.score
		}
		found, left = append(found, anchor{position, text, f.loose, field}), f.left
	}
	for _, p := range s.Pieces {
		consider(p.Text, p.Position, false)
	}
	for _, c := range s.Controls {
		if !c.Hidden {
			consider(c.Name, c.Position, c.Role == action.Field)
		}
	}
	return found, left
}

// Record gives the text of the row that a phrase names, and whether that is all that the phrase says.
func (s *Scene) Record(tokens sentence.Tokens) (text string, exact, ok bool) {
	found, left := s.anchors(tokens)
	at := slices.IndexFunc(found, func(a anchor) bool { return a.Row > 0 })
	if at < 0 || slices.ContainsFunc(left, sentence.Token.IsNaming) {
		return "", false, false
	}
	if found[at].loose {
		name := clause.Spelled(tokens)
		return name, false, words.Holds(found[at].text, name)
	}
	return found[at].text, len(left) == 0, true
}

// closeness is worth 30 for neighbours, and nothing for things that share only the page.
func closeness(apart int) int { return max(34-4*bits.Len(uint(apart)), 0) }

// idle words describe a control without telling it from any other.
var idle = words.StemSet("main current corresponding respective relevant appropriate little small whole entire existing all one")

// account settles the words of the object that the candidate's name left over: they may name a neighbour.
func (s *Scene) account(h *Hit, w Want) bool {
	left := h.left.Without(idle)
	if len(left) > 0 && left[0].Is("new") && s.Fresh(h.Control) {
		left = left[1:]
	}
	if len(left) == 0 {
		return true
	}
	if f := wordingOf(left).best(100, h.Hints...); f.score > 0 && len(f.left) == 0 || h.Input != nil && left.Text() == h.Input.Type {
		h.Score += justCame
		return true
	}
	if said := w.Object.Words; w.Use == ToClick && h.Input == nil && len(said) == 2 && len(left) == 1 && left[0] == said[1] &&
		!said[0].IsNaming() && !clause.Knows(left) && words.IsPlural(h.Name) && !words.IsPlural(said[0].Text) {
		return false // "the order urgent" is one record, and not Orders
	}
	near := scope{}
	near.anchors, near.left = s.anchors(left)
	if h.Input != nil && w.Use == ToEnter && slices.ContainsFunc(near.anchors, func(a anchor) bool { return a.field && a.Node != h.Node }) {
		return false // they name another field
	}
	if gain, fits := s.beside(h, near); fits && gain >= closeness(30) {
		if h.Score += gain; slices.ContainsFunc(left, sentence.Token.IsNaming) && w.Use == ToClick && w.Object.Definite &&
			!slices.ContainsFunc(w.Object.Words, func(t sentence.Token) bool { return t.IsNaming() && !slices.Contains(left, t) }) {
			h.Score -= roleAgrees // "the Herbs shelf" is rather Herbs than a Shelf beside it
		}
		left = near.left
	} else if h.Score < partName+roleAgrees && s.Dialog == nil && h.Option == "" {
		return false // a named field is never replaced by another
	}
	h.leftOver(left)
	return !slices.ContainsFunc(left, sentence.Token.IsNaming)
}

func (h *Hit) leftOver(tokens sentence.Tokens) {
	if tokens = tokens.Without(idle); len(tokens) > 0 {
		h.doubt("“%s” is left over", tokens)
	}
}

// place weighs a candidate against each scope. It reports false if the candidate is plainly elsewhere.
func (s *Scene) place(h *Hit, w Want, scopes []scope) bool {
	for _, sc := range scopes {
		if sc.Side != 0 {
			there := onSide(h.Position, sc.Side)
			if h.agree(there, sc.Phrase); !there && h.OpensMenu {
				h.Score -= roleAgrees // a page has several menus, and only their places tell them apart
			}
		}
		if sc.Noun == clause.Row && sc.Nth != 0 && sc.Bare() {
			if h.Row == 0 || h.Row != sc.Nth && (sc.Nth != action.Last || h.Row != s.Lists[h.List-1].Count) {
				return false
			}
			h.Score += closeness(0)
			h.Aim = inRow(h.Aim, &action.Target{Role: action.Row, Nth: sc.Nth})
		}
		if near := w.Near; sc.Noun == clause.Row && sc.Pronoun && len(sc.anchors) == 0 && near != nil && near.Row > 0 {
			if h.List != near.List || h.Row != near.Row { // "in that row" is where the last field was
				return false
			}
			continue
		}
		if sc.Noun == clause.List && (sc.Prep == clause.Above || sc.Prep == clause.Below) &&
			(h.Area != outline.InMain && h.Area != outline.InDialog && h.Option == "" || h.Row > 0 && len(s.Lists[h.List-1].Columns) > 0) {
			h.Score -= 3 * roleAgrees
		}
		if there, isArea := s.inArea(h, sc); isArea && !there && sc.Noun == clause.Dialog && s.Dialog != nil {
			return false
		} else if isArea {
			h.agree(there, sc.Phrase)
		}
		if _, named := Label(sc.Words, s.Frames); sc.Bare() || named && h.Framed {
			continue
		}
		if column, has := s.Column(sc.Words); has && sc.Noun == clause.Column && w.Use == ToEnter && h.Column != column {
			return false
		}
		if sc.Toward != 0 && len(sc.anchors) > 0 && !slices.ContainsFunc(sc.anchors, func(a anchor) bool {
			return max(a.Y-h.Y, h.Y-a.Y) > 6 || (h.X > a.X) == (sc.Toward == clause.Right)
		}) {
			return false
		}
		gain, fits := s.beside(h, sc)
		record := sc.Noun == clause.Row || sc.Prep == clause.Beside || sc.Prep == clause.For
		switch {
		// common words, which any text may have
		case len(sc.anchors) > 0 && !fits && (!record || !slices.ContainsFunc(sc.anchors, func(a anchor) bool { return a.Row > 0 })) &&
			!slices.ContainsFunc(sc.Words, sentence.Token.IsNaming):
			h.leftOver(sc.Words)
		case len(sc.anchors) > 0 && !fits, len(sc.anchors) == 0 && (record && slices.ContainsFunc(sc.Words, sentence.Token.IsNaming) ||
			sc.Noun == clause.Row && (w.Use == ToTick || h.Row == 0 && w.Use == ToClick && sc.Nth == 0 && sc.Side == 0 && s.HasList()) ||
			h.Row > 0 && slices.ContainsFunc(sc.Words, clause.IsQuoted)):
			return false
		case len(sc.anchors) == 0 && sc.Prep == clause.Of && sc.Noun == clause.Thing &&
			slices.ContainsFunc(sc.Words, sentence.Token.IsNaming) && !s.IsAbout(sc.Words):
			return false // it belongs to something that this page does not have
		case w.Use == ToTick && w.Object.Bare() && sc.Prep == clause.Beside && len(sc.left) > 0 && h.Record == "" && !sc.Definite:
			return false // a box is known only by what it stands beside, and a part of that name is not it
		case sc.Noun == clause.Page && s.IsAbout(sc.Words):
		case len(sc.anchors) > 0 && gain == 0 && sc.Noun != clause.Page && sc.Noun != clause.Form && sc.Noun != clause.List:
			h.doubt("%s is not close to “%s”", &h.Target, sc.Phrase)
		default:
			h.Score += gain
			h.leftOver(sc.left)
		}
	}
	if h.Record == "" && h.Row > 0 && w.Row != "" && (w.Near == nil || w.Near.Row > 0 || w.Near.Form == h.Form) &&
		(w.Near == nil || !w.Near.IsSheet()) {
		if gain, fits := s.beside(h, s.focus(w.Row)); fits {
			h.Score += gain / 2
		}
	}
	return true
}

func (s *Scene) focus(row string) scope {
	sc := scope{Phrase: clause.Phrase{Noun: clause.Row}}
	for _, p := range s.Pieces {
		if p.Row > 0 && words.Holds(p.Text, row) && (p.Text == row || !s.IsRecord(row)) {
			sc.anchors = append(sc.anchors, anchor{Position: p.Position, text: row})
		}
	}
	if slices.ContainsFunc(sc.anchors, func(a anchor) bool { return a.List == sc.anchors[0].List && a.Row != sc.anchors[0].Row }) {
		sc.anchors = nil // what several records have is none of them
	}
	return sc
}

func (h *Hit) agree(there bool, where clause.Phrase) {
	if there {
		h.Score += justCame
	} else {
		h.doubt("%s does not seem to be where “%s” says", &h.Target, where)
	}
}

// beside is the one rule for scope: the smaller the part of the page that a candidate shares
// with the scope's text, the better. That text in another row of its list rules it out.
func (s *Scene) beside(h *Hit, sc scope) (gain int, fits bool) {
	elsewhere := false
	for _, a := range sc.anchors {
		switch {
		case a.Node == h.Node && h.Input == nil:
		case a.Row > 0 && a.List == h.List && a.Row == h.Row:
			if h.Record = a.text; a.loose {
				h.Record = clause.Spelled(sc.Words)
			}
			h.Aim = inRow(h.Aim, Named(action.Row, h.Record))
			return closeness(0), true
		case a.Row == 0 && a.Column != "" && a.Column == h.Column:
			gain = max(gain, closeness(8))
		case a.Row == 0 && a.Column != "" && h.Column != "" && h.Input != nil: // it is under another header
		case a.Row > 0 && (a.List == h.List || sc.Noun == clause.Row):
			elsewhere = true
		case sc.Noun != clause.Row:
			gain = max(gain, closeness(s.apart(a.Node, h.Node)))
		}
	}
	if Plain(h.Section) != "" && wordingOf(sc.Words).fit(h.Section).score >= bent {
		gain = max(gain, closeness(8))
	}
	return gain, len(sc.anchors) > 0 && (!elsewhere || gain > closeness(30)) && (sc.Noun != clause.Row || gain > 0)
}

// inRow puts a target into a row, in place of whatever told it from its namesakes in other rows.
func inRow(t action.Target, row *action.Target) action.Target {
	if t.Role == action.Row {
		return *row
	}
	if t.Role != action.Element || t.In != nil {
		t.Nth, t.In = 0, row
	}
	return t
}

func (s *Scene) inArea(h *Hit, sc scope) (there, isArea bool) {
	if sc.Prep == clause.Beside || sc.Prep == clause.Above || sc.Prep == clause.Below {
		return false, false
	}
	switch sc.Noun {
	case clause.Dialog:
		return h.Area == outline.InDialog || h.Area == outline.InMenu && s.Dialog == nil, true
	case clause.Menu, clause.Dropdown:
		return h.Area == outline.InMenu || h.Area == outline.InNavigation || h.Area == outline.InSidebar ||
			sc.Side != 0 && onSide(h.Position, sc.Side) || h.Hidden || s.Fresh(h.Control), sc.Noun == clause.Menu || h.Input == nil
	case clause.Bar:
		if h.Submit && sc.Said.Has(words.NewSet("navigation nav navbar menu")) {
			return false, true // what it offers leads somewhere, and sends no form
		}
		return h.Area == outline.InNavigation || h.Row == 0 && h.Area != outline.InSidebar && h.Area != outline.InFooter, true
	case clause.Page:
		return true, sc.Pronoun && h.Area == outline.InMain // "on that page" is not in what every page has
	case clause.Sidebar:
		return h.Area == outline.InSidebar, true
	case clause.Footer:
		return h.Area == outline.InFooter, true
	case clause.Frame:
		return h.Framed, true
	case clause.List:
		return h.List > 0 || h.Column != "" || h.Area == outline.InMain, true
	}
	return false, false
}

func onSide(position outline.Position, side clause.Side) bool {
	return (side&clause.Top == 0 || position.Y < 35) && (side&clause.Bottom == 0 || position.Y > 35) &&
		(side&clause.Left == 0 || position.X < 45) && (side&clause.Right == 0 || position.X > 55)
}
