package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

// Use is what is to be done with the thing that is sought.
type Use int

// The uses.
const (
	ToClick Use = iota
	ToEnter     // a value: typed or chosen
	ToTick
	ToUpload
	ToPoint // hover, drag, right-click: any text will do
)

// Want is what a clause seeks on a page.
type Want struct {
	Use    Use
	Object clause.Phrase
	Scopes []clause.Phrase
	Value  string // to be entered; a select qualifies only if it has that option
	Row    string // the record that "it" and "that row" mean
	Near   *outline.Control
	Bulk   int // so many records have just been ticked, and a control for them all comes before one record's own
}

// Hit is something on the page that answers to a Want.
type Hit struct {
	outline.Control
	// Aim finds it by the clause's own words where it can. The Control's Target does in any case.
	Aim    action.Target
	Record string // the row that the clause named
	Option string // the page's spelling of the Want's Value
	Score  int
	Doubts []string
	Rivals []outline.Control // those that fit as well, where nothing tells them apart

	lean int // breaks a tie, and never makes a reading sure
	left sentence.Tokens
	text bool
}

// Weights beside a name's.
const (
	least       = 28
	nearTie     = 4
	roleAgrees  = 12
	justCame    = 8
	outOfSight  = 22
	behindModal = 70
	nameless    = 30
)

// Find gives the best answer to a Want. It reports false if nothing fits, or if several things fit alike.
func (s *Scene) Find(w Want) (Hit, bool) {
	hits := s.Rank(w)
	if len(hits) == 0 {
		return Hit{}, false
	}
	top := hits[0]
	peers := slices.DeleteFunc(slices.Clone(hits), func(h Hit) bool { return h.Score < top.Score-nearTie })
	if n := w.Object.Nth; n != 0 {
		slices.SortStableFunc(peers, func(a, b Hit) int { return cmp.Or(a.Y/2-b.Y/2, a.X-b.X) })
		if n == action.Last {
			n = len(peers)
		}
		if n > len(peers) {
			return Hit{}, false
		}
		return peers[n-1], true
	}
	if own := slices.DeleteFunc(slices.Clone(peers), func(h Hit) bool { return h.Row > 0 }); len(own) == 1 && len(peers) > 2 &&
		w.Use == ToClick && w.Row == "" && len(w.Scopes) == 0 { // each record has one too, and none of them is named
		own[0].doubt("each record has a control like %s too", &own[0].Target)
		return own[0], true
	}
	for _, other := range peers[1:] {
		switch {
		case s.sameEffect(top, other):
		case w.Use == ToEnter && top.Name != "" && top.Name == other.Name && top.Row > 0 && top.List != other.List && top.Node < other.Node,
			other.lean < top.lean-1 || other.Area != top.Area && other.lean < top.lean || other.Score < top.Score ||
				top.Submit && other.Submit && top.Form == other.Form && top.Name == other.Name, repeats(top, other):
			top.doubt("%s fits nearly as well", &other.Target)
		default:
			top.Rivals = append(top.Rivals, other.Control)
		}
	}
	if len(top.Rivals) > 0 {
		top.Rivals = append([]outline.Control{top.Control}, top.Rivals...)
	}
	return top, len(top.Rivals) == 0
}

// repeats reports whether two selects are one that stands both above and below a list.
func repeats(a, b Hit) bool {
	return a.Input != nil && b.Input != nil && a.Row+b.Row == 0 && a.Form == b.Form && len(a.Input.Options) > 1 &&
		slices.Equal(a.Input.Options, b.Input.Options) &&
		(a.Name == b.Name || a.Y < b.Y-10 && Plain(a.Input.Options[0]) != "" && a.Input.Param != "" &&
			strings.HasPrefix(b.Input.Param, a.Input.Param))
}

// sameEffect reports whether two candidates are one to a user: links to one place, a control and its wrapper, the parts of a header.
func (s *Scene) sameEffect(a, b Hit) bool {
	return a.Href != "" && a.Href == b.Href && (a.Row == b.Row || a.Name == b.Name) || s.holds(a.Node, b.Node) || s.holds(b.Node, a.Node) ||
		a.Row == 0 && b.Row == 0 && a.Column != "" && a.Column == b.Column
}

func (h *Hit) doubt(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(h.Doubts, text) && len(h.Doubts) < 3 {
		h.Doubts = append(slices.Clip(h.Doubts), text)
	}
}

// Rank lists all that answers to a Want, the best first.
func (s *Scene) Rank(w Want) []Hit {
	object := w.Object
	w.Near = s.now(w.Near)
	said, whole := wordingOf(object.Words), wordingOf(slices.Concat(object.Words, object.Said))
	scopes := s.scopesOf(w)
	var hits []Hit
	for _, h := range s.candidates(w) {
		if !s.name(&h, w, said, whole) || !s.account(&h, w) || !s.place(&h, w, scopes) {
			continue
		}
		if s.layer(&h, w); h.Score >= least {
			hits = append(hits, h)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Or(b.Score-a.Score, b.lean-a.lean) })
	return hits
}

// now finds a field of an earlier look on the page as it stands, where rows may have been added.
func (s *Scene) now(was *outline.Control) *outline.Control {
	if was == nil || was.Input == nil || was.Input.Param == "" {
		return was
	}
	same := slices.DeleteFunc(slices.Clone(s.Controls), func(c outline.Control) bool {
		return c.Input == nil || c.Input.Param != was.Input.Param || c.Form != was.Form
	})
	if len(same) != 1 {
		return was
	}
	return &same[0]
}

func (s *Scene) candidates(w Want) []Hit {
	var all []Hit
	spoken := map[string]bool{}
	for _, c := range s.Controls {
		if serves(c, w) {
			all = append(all, Hit{Control: c, Aim: c.Target})
			spoken[fmt.Sprint(c.Name, c.List, c.Row, c.Area)] = !c.Hidden
		}
	}
	if w.Use != ToClick && w.Use != ToPoint {
		return all
	}
	for _, p := range s.Pieces {
		if !spoken[fmt.Sprint(p.Text, p.List, p.Row, p.Area)] && (w.Use == ToPoint || p.Row > 0 || p.Column != "") {
			c := outline.Control{Target: s.pieceTarget(p, w), Role: action.Words, Name: p.Text, Position: p.Position}
			all = append(all, Hit{Control: c, Aim: c.Target, text: true})
		}
	}
	return all
}

func serves(c outline.Control, w Want) bool {
	ticks := c.Role == action.Checkbox || c.Role == action.Radio
	switch w.Use {
	case ToEnter:
		return c.Input != nil && !ticks && c.Input.Type != "file"
	case ToTick:
		return ticks
	case ToUpload:
		return c.Input != nil && c.Input.Type == "file"
	}
	return true
}

func (s *Scene) pieceTarget(p outline.Piece, w Want) action.Target {
	switch {
	case p.Row == 0 && p.Column != "":
		return *Named(action.Column, p.Column)
	case p.Row > 0 && w.Object.Noun == clause.Row:
		return *Named(action.Row, p.Text)
	}
	return *Named(action.Words, p.Text)
}
