package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"walkthrough/internal/action"
)

// query is a target as the page's script takes and gives it.
type query struct {
	Nth     int         `json:"nth,omitempty"`
	Role    action.Role `json:"role"`
	Name    string      `json:"name,omitempty"`
	Partial bool        `json:"partial,omitempty"`
	Like    bool        `json:"like,omitempty"`
	Column  string      `json:"column,omitempty"`
	With    []string    `json:"with,omitempty"`
	In      *query      `json:"in,omitempty"`
}

// foundTarget is the field of a `find`'s name that holds the way to find it again.
const foundTarget = ".target"

func queryFor(target *action.Target, values action.Lookup) (*query, error) {
	if target == nil {
		return nil, nil
	}
	if target.Ref != "" {
		var text string
		if values != nil {
			text, _ = values(target.Ref + foundTarget)
		}
		line, err := action.Parse("click " + text)
		if err != nil || line.Target.Ref != "" {
			return nil, unclear("{%s} is not something that an earlier `find` found", target.Ref)
		}
		return queryFor(line.Target, nil)
	}
	in, err := queryFor(target.In, values)
	q := &query{Nth: target.Nth, Role: target.Role, Name: target.Name.Plain(), Partial: target.Partial, Like: target.Like,
		Column: target.Column.Plain(),
		In:     in}
	for _, piece := range target.With {
		q.With = append(q.With, piece.Plain())
	}
	return q, err
}

// target gives the query back, within an outer scope if that is not nil.
func (q *query) target(outer *action.Target) *action.Target {
	if q == nil {
		return outer
	}
	target := &action.Target{Nth: q.Nth, Role: q.Role, Name: action.Literal(q.Name), Partial: q.Partial, Like: q.Like,
		Column: action.Literal(q.Column),
		In:     q.In.target(outer)}
	for _, piece := range q.With {
		target.With = append(target.With, action.Literal(piece))
	}
	return target
}

func (q *query) String() string { return q.target(nil).String() }

// picksRecord reports whether what the query finds depends on which records are listed.
func (q *query) picksRecord() bool {
	return q != nil && (q.Nth != 0 || q.Role == action.Row || q.Role == action.Cell || q.In.picksRecord())
}

// listScope gives the part of a page whose records the query is about, or nil for the page's main list.
func (q *query) listScope() *query {
	for q = q.In; q != nil && (q.Role == action.Row || q.Role == action.Cell); {
		q = q.In
	}
	return q
}

// depth counts a query and its scopes.
func (q *query) depth() int {
	if q == nil {
		return 0
	}
	return 1 + q.In.depth()
}

// probe is a question to the script; see look in script/observe.js.
type probe struct {
	Before  bool    `json:"before,omitempty"` // an action is about to begin
	AnyCase bool    `json:"anyCase,omitempty"`
	Target  *query  `json:"target"`
	Read    reading `json:"read,omitempty"`
	Want    string  `json:"want,omitempty"`
	Acting  bool    `json:"acting,omitempty"`
	Hidden  bool    `json:"hidden,omitempty"`
	Dragged bool    `json:"dragged,omitempty"` // of several matches, one that can be dragged is meant
	Among   bool    `json:"among,omitempty"`
	Watch   int     `json:"watch"`
	Claim   *claim  `json:"claim,omitempty"`
}

// claim is how a check wants its matches weighed; see script/claims.js.
type claim struct {
	Absent   bool     `json:"absent"`
	Thorough bool     `json:"thorough"` // also look at fields, at what CSS draws, and at what hides a text
	Holds    bool     `json:"holds"`    // the text must contain what is wanted
	Known    bool     `json:"known"`
	Typed    []string `json:"typed"`
	Loose    []string `json:"loose"`
}

// reading is what a probe reads of each match.
type reading string

const (
	readPresence reading = "presence"
	readText     reading = "text"
	readSaid     reading = "said"
	readNumber   reading = "number"
	readValue    reading = "value"
	readEnabled  reading = "enabled"
	readChecked  reading = "checked"
	readSelected reading = "selected"
	readPlace    reading = "place"
)

// sight is the answer to a probe, from a frame and the frames in it.
type sight struct {
	spoken
	Found    int
	Rank     int // how much of the name was forgiven
	Values   []string
	Among    string
	Lost     *query // the scope that is not there
	Places   []place
	Frames   []innerSearch
	Embedded []struct{ Index, Key int } // frames whose text belongs to a value

	Exact   bool     // a match is the very thing that is named, outside any message
	Doubt   string   // why a person must decide, where nothing was found
	Near    string   // what was there, and does not count
	Loose   []string // the names that picked a record with a longer one
	Message stamp    // zero unless every match is in a message

	where []*frame // the frames that hold the matches
}

// innerSearch is a frame in which a search goes on, and what to seek there.
type innerSearch struct {
	Key    int
	Target *query
	Origin point
}

const longestAmong = 4000

func (f *frame) look(ctx context.Context, p probe) (sight, error) {
	seen, err := ask[sight](ctx, f, "look", p)
	if err != nil {
		return seen, err
	}
	for _, name := range seen.Loose {
		if story := &f.page.tab.story; !slices.Contains(story.loose, name) {
			story.loose = append(story.loose, name)
		}
	}
	if seen.Found > 0 {
		seen.where = []*frame{f}
	}
	for _, inner := range seen.Embedded {
		err = f.within(ctx, inner.Key, func(child *frame) error {
			text, err := child.text(ctx)
			seen.Values[inner.Index] = strings.TrimSpace(seen.Values[inner.Index] + " " + text)
			return err
		})
		if err != nil {
			return seen, err
		}
	}
	for _, inner := range seen.Frames {
		p.Target = inner.Target
		err = f.within(ctx, inner.Key, func(child *frame) error {
			more, err := child.look(ctx, p)
			for i, at := range more.Places {
				more.Places[i] = at.movedBy(inner.Origin)
			}
			seen.add(more, p.Acting)
			return err
		})
		if err != nil {
			return seen, err
		}
	}
	return seen, nil
}

// add takes in a frame's sight. For an action, a better name beats a worse one in another frame.
func (s *sight) add(more sight, acting bool) {
	s.spoken = spoken{append(s.Errors, more.Errors...), append(s.LeftOver, more.LeftOver...), append(s.Unmarked, more.Unmarked...)}
	if more.Among != "" && (more.Found > 0 || len(s.Among) < longestAmong) {
		s.Among = strings.TrimSpace(s.Among + " " + more.Among)
	}
	s.Exact, s.Doubt, s.Near = s.Exact || more.Exact, cmp.Or(s.Doubt, more.Doubt), cmp.Or(s.Near, more.Near)
	if more.Found > 0 {
		s.Message = stamp{}
	}
	if more.Lost == nil {
		s.Lost = nil
	}
	if more.Found == 0 || acting && s.Found > 0 && more.Rank > s.Rank {
		return
	}
	if s.Found == 0 || acting && more.Rank < s.Rank {
		s.Found, s.Rank, s.Values, s.where = 0, more.Rank, nil, nil
	}
	s.Found += more.Found
	s.Values = append(s.Values, more.Values...)
	s.Places = append(s.Places, more.Places...)
	s.where = append(s.where, more.where...)
}

// absent says in plain words that a target is not there, and what is.
func (t *Tab) absent(ctx context.Context, q, lost *query) string {
	what := fmt.Sprintf("there is no %s", q)
	if lost != nil {
		what, q = fmt.Sprintf("there is no %s", lost), lost
	}
	shown := t.page().document()
	if what += " on " + t.relative(shown.url); shown.status >= 400 {
		what += fmt.Sprintf(" (status %d)", shown.status)
	}
	if instead, _ := ask[string](ctx, t.top(), "instead", q); instead != "" {
		what += "; " + instead
	}
	return what
}

// Lookalike gives the text on the page that differs from a name only in its letter case or its marks, or "".
func (t *Tab) Lookalike(ctx context.Context, name string) string {
	if t.page().pendingDialog() != nil {
		return ""
	}
	text, _ := ask[string](ctx, t.top(), "lookalike", name) // a page that cannot be read has none
	return text
}

// ambiguous is the error for a target that has several matches.
func ambiguous(ctx context.Context, q *query, seen sight) error {
	var rivals []string
	for _, f := range seen.where {
		some, _ := ask[[]string](ctx, f, "rivals")
		rivals = append(rivals, some...)
	}
	if seen.Found > len(rivals) {
		rivals = append(rivals, "…")
	}
	return unclear("%s matches %d things: %s; say which, with `first` or `in`", q, seen.Found, strings.Join(rivals, ", "))
}
