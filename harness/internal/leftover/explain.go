package leftover

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
)

// Before looks at what a step has left, ahead of its next write, where that write could be mistaken for the leftover.
func (s *Stock) Before(step *plan.Step, counts bool, get Get) {
	k := newLooker(get)
	for _, l := range s.all {
		if l.isOf(step.ID) && !l.presumed &&
			(counts || l.Deed != result.Created || slices.ContainsFunc(step.Lines(), l.spelledIn)) {
			s.look(k, l)
		}
	}
}

func (l *Leftover) spelledIn(line plan.Line) bool { return holds(line.String(), l.Name) }

// Obstacle is the leftovers in a step's way.
type Obstacle struct {
	Writes []result.Write
	Said   string // the application's own words for it, if any

	spelled bool // the step spells out the name of the first, so that it is the same in each run
}

// Note takes from the step's lines what the advice depends on.
func (o *Obstacle) Note(lines []plan.Line) {
	first := Leftover{Write: o.Writes[0]}
	o.spelled = first.Name != "" && slices.ContainsFunc(lines, first.spelledIn)
}

// inquiry asks why one try came out as it did.
type inquiry struct {
	Try
	*Stock
	*looker
	own []result.Write // the try's writes
	run []result.Write // those of the run's earlier steps
}

func (s *Stock) inquire(t Try, run []result.Write, get Get) *inquiry {
	return &inquiry{t, s, newLooker(get), t.Writes(), run}
}

// Explain names the leftovers that account for every line that missed. If one miss has no such cause, it names none.
func (s *Stock) Explain(t Try, run []result.Write, get Get) Obstacle {
	q := s.inquire(t, run, get)
	if slices.ContainsFunc(t.sent(), func(e result.Exchange) bool { return e.Status >= http.StatusInternalServerError }) {
		return Obstacle{}
	}
	if o := q.refusal(); len(o.Writes) > 0 {
		return o
	}
	q.strays()
	var o Obstacle
	for i, line := range t.Lines {
		if !line.missed() || line.Do.Verb == action.Remember {
			continue
		}
		found := q.causes(i)
		if len(found) == 0 {
			return Obstacle{}
		}
		for _, l := range found {
			if !slices.ContainsFunc(o.Writes, func(w result.Write) bool { return w.What() == l.What() && w.Run.Equal(l.Run) }) {
				o.Writes = append(o.Writes, l.Write)
			}
		}
	}
	return o
}

// standing picks the leftovers that fit and are seen to stand.
func (q *inquiry) standing(fits func(*Leftover) bool) (found []*Leftover) {
	for _, l := range q.all {
		if fits(l) && q.stands(l) {
			found = append(found, l)
		}
	}
	return found
}

// stands falls back on the page where the record's address tells nothing. What this run has written since is its own.
func (q *inquiry) stands(l *Leftover) bool {
	rewritten := func(w result.Write) bool {
		return same(w, l.Write) && (w.Deed != result.Created || l.Deed == result.Deleted || l.presumed)
	}
	if slices.ContainsFunc(q.run, rewritten) || (!l.looked || l.presumed) && slices.ContainsFunc(q.own, rewritten) {
		return false
	}
	// An API may spell a state in other words than the page does.
	found := q.look(q.looker, l)
	settled := found == stands || found == gone && l.Deed != result.Changed
	if settled || q.Page == nil || q.Page.Status >= 400 || l.Name == "" || slices.ContainsFunc(q.own, l.namesake) {
		return found == stands
	}
	page := document{pieces: q.pagePieces()}
	for _, list := range q.Page.Lists {
		for _, row := range list.Rows {
			page.items = append(page.items, item{pieces: row})
		}
	}
	if l.pieces = page.find(l.Write); l.pieces == nil && shows(page.pieces, l.Name) {
		l.pieces = page.pieces
	}
	l.list = &page
	l.settle(l.pieces == nil && len(page.items) > 0)
	seen := l.presence == stands
	if l.presence = found; seen {
		l.presence = unknown // it is kept, but another page may tell another story
	}
	return seen
}

// String says which leftovers are in the way, and what to do.
func (o Obstacle) String() string {
	const most = 3
	var parts []string
	for _, w := range o.Writes[max(len(o.Writes)-most, 0):] {
		by := "before this run"
		if !w.Run.IsZero() {
			by = fmt.Sprintf("by %s in the run of %s", strings.TrimSpace(w.Ticket+" "+w.Step), w.Run.Format(time.RFC3339))
		} else if w.Step != "" {
			by += ", perhaps by " + w.Step
		}
		parts = append(parts, fmt.Sprintf("%s, %s %s", w.What(), w.Deed, by))
	}
	if more := len(o.Writes) - most; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	text := "a leftover is in the way: " + strings.Join(parts, "; ")
	if o.Said != "" {
		text += fmt.Sprintf(" (the application says %.120q)", o.Said)
	}
	if o.Writes[0].Deed == result.Created && o.spelled {
		return text + "; remove it, put {unique} into its name in the criterion, or give the intake a Reset"
	}
	if o.Writes[0].Deed == result.Created {
		return text + "; remove it, or give the intake a Reset"
	}
	return text + "; put it back, or give the intake a Reset"
}
