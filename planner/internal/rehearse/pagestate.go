package rehearse

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/surfaces"
)

// pageState is a state of the browser, and the lines that bring it about. Tabs whose
// moves differ share a state if they come to the same, as after an `open`.
type pageState struct {
	account  string
	parent   *pageState // nil for a blank tab
	line     action.Line
	step     Step
	children map[string]*pageState
	// lost means that only a write leads here, so that there is no way back once the browser has moved on.
	lost bool
}

// seat is an account's walk, and where it stands; at is nil if that is not known.
type seat struct {
	*Walk
	at *pageState
	// renewed means that the seat took the place of one whose session had ended, and has yet to get past a sign-in page.
	renewed bool
	// replayed means that reach had to do lines again, and has not waited for the page to come to rest.
	replayed bool
	// before is what the browser held when each first page was loaded in this seat, so that lines come out the same when done again.
	before map[*pageState]surfaces.Kept
}

// begin is called before the line of a first page.
func (st *seat) begin(first *pageState) {
	if kept, again := st.before[first]; again {
		_ = st.session.Rewind(st.stage.ctx, kept) // a tab that is broken shows at the line
	} else {
		st.before[first] = st.session.Kept(st.stage.ctx)
	}
}

// lostSession reports whether a line came upon the end of the seat's session.
func (st *seat) lostSession(line action.Line, step Step) bool {
	return step.Outcome == result.Environment && line.Verb != action.Open || step.Page != nil && st.session.Expired(st.stage.ctx)
}

func (s *Stage) blankState(account string) *pageState {
	if s.roots[account] == nil {
		s.roots[account] = &pageState{account: account}
	}
	return s.roots[account]
}

// next does a line at a state, unless it has been done there since the last write.
func (s *Stage) next(from *pageState, line action.Line) *pageState {
	key := s.keyOf(line)
	if from.children[key] == nil {
		if from.children == nil {
			from.children = map[string]*pageState{}
		}
		if from.children[key] = s.arrived(from, line); from.children[key] == nil {
			from.children[key] = s.try(from, line, nil)
		}
	}
	return from.children[key]
}

func (s *Stage) keyOf(line action.Line) string { return fmt.Sprint(s.epoch, " ", line.String()) }

// try does a line at a state, with those of its writes that lets allows.
func (s *Stage) try(from *pageState, line action.Line, lets func(route.Route) bool) *pageState {
	to := &pageState{account: from.account, parent: from, line: line}
	st, done := s.reach(from)
	if done.Outcome != result.Done {
		to.step.Line = done
		return to
	}
	if from.parent == nil {
		st.begin(to)
	}
	to.step = st.do(line, lets)
	if step := to.step; from.account != "" && !st.renewed && !step.Hindered() && len(step.Sent) == 0 && st.lostSession(line, step) {
		s.unseat(from.account)
		if st, done = s.reach(from); done.Outcome != result.Done {
			to.step = Step{Line: done}
			return to
		}
		st.renewed, to.step = true, st.do(line, lets)
	}
	to.step.landing = st.session.Landing()
	st.renewed = st.renewed && (to.step.Page == nil || to.step.Page.SignIn)
	switch step := to.step; {
	case step.SignsOut:
		s.unseat(from.account)
	case len(step.Sent) > 0:
		st.at = to
		s.wrote(to)
	case step.Stopped:
		st.at = nil
	case step.Outcome == result.Done || step.Hindered():
		st.at = to
	case !sameLook(step.Page, from.step.Page):
		st.at = nil
	}
	return to
}

// way lists the states from the first page to this one.
func (p *pageState) way() []*pageState {
	var way []*pageState
	for ; p.parent != nil; p = p.parent {
		way = append(way, p)
	}
	slices.Reverse(way)
	return way
}

// isFirstPage reports whether no other page was opened on the way.
func (p *pageState) isFirstPage() bool {
	return len(slices.DeleteFunc(p.way(), func(step *pageState) bool { return step.line.Verb == action.Dismiss })) == 1
}

// reach brings an account's browser to a state that it has been at before.
func (s *Stage) reach(to *pageState) (*seat, result.Line) {
	done := result.Line{Outcome: result.Done}
	way, st := to.way(), s.seats[to.account]
	if st != nil && st.at != nil && to.parent != nil {
		st.backOut(way)
	}
	if st != nil && slices.Contains(way, st.at) {
		way = way[slices.Index(way, st.at)+1:]
	} else if len(way) > 0 && s.arrived(way[0].parent, way[0].line) != nil {
		st, way = s.seats[""], way[1:]
	} else if st == nil || to.account == "" || st.dismisses { // the session may have gathered cookies, which the run's will not have
		s.unseat(to.account)
		st = &seat{Walk: s.Walk(Unique), before: map[*pageState]surfaces.Kept{}}
		become := Become(to.account)
		if s.afresh && to.account != "" {
			become.Verb = action.SignInAfresh
		}
		if done = st.Do(become).Line; done.Outcome != result.Done {
			st.Close()
			return nil, done
		}
		s.seats[to.account] = st
	}
	st.at, st.replayed = nil, len(way) > 0
	for _, step := range way {
		if step.lost {
			return nil, result.Line{Outcome: result.Unclear, Observed: "the page cannot be shown again without repeating a write"}
		}
		if step.parent.parent == nil && len(s.kept) == 0 { // what a rehearsal's write left must stay
			st.begin(step)
		}
		if again := st.again(step.line, step.step.Page); again.Outcome != result.Done && !step.step.Hindered() {
			return nil, again
		}
	}
	if to.parent != nil {
		st.at = to
	}
	return st, done
}

// Afresh says whether the next behavior acts in sessions of its own. If so, those that the stage has used are left.
func (s *Stage) Afresh(afresh bool) {
	if afresh || s.afresh {
		for account := range s.seats {
			s.unseat(account)
		}
	}
	s.afresh = afresh
}

func (s *Stage) unseat(account string) {
	if st := s.seats[account]; st != nil {
		st.Close()
	}
	delete(s.seats, account)
}

// backOut closes a menu or dialog that was opened off the way, which is quicker than loading the page again.
func (st *seat) backOut(way []*pageState) {
	fork := st.at
	for ; !slices.Contains(way, fork); fork = fork.parent {
		if fork.parent == nil || !fork.onlyOpens() {
			return
		}
	}
	if fork == st.at {
		return
	}
	left := st.at
	closers := []action.Line{{Verb: action.Press, Value: "Escape"}}
	if dialog := left.step.Page.Dialog; dialog != nil && dialog.Native {
		closers = []action.Line{{Verb: action.CancelDialog}}
	} else if left.parent == fork && left.line.Verb == action.Click && dialog == nil {
		closers = append(closers, left.line)
	}
	back := sameLook(left.step.Page, fork.step.Page)
	for _, closer := range closers {
		if back || sameControls(left.step.Page, fork.step.Page) { // a new text alone is nothing to close
			break
		}
		step := st.Do(closer)
		if step.Hindered() || step.Outcome != result.Done {
			break
		}
		back = sameLook(step.Page, fork.step.Page)
	}
	if st.at = nil; back {
		st.at = fork
	}
}

// onlyOpens reports whether the state's line left the page as it was, but for something more that it shows.
func (p *pageState) onlyOpens() bool {
	now, before := p.step.Page, p.parent.step.Page
	if now == nil || before == nil || p.step.Hindered() || len(p.step.Sent) > 0 || now.Path != before.Path {
		return false
	}
	return p.line.Verb == action.Click || p.line.Verb == action.Hover || p.line.Verb == action.RightClick
}

// sameLook reports whether two pages show the same, in text and controls.
func sameLook(a, b *outline.Page) bool {
	return a != nil && b != nil && a.Text == b.Text && sameControls(a, b)
}

func sameControls(a, b *outline.Page) bool {
	if a == nil || b == nil || a.Path != b.Path || (a.Dialog == nil) != (b.Dialog == nil) {
		return false
	}
	shown := func(page *outline.Page) []outline.Control {
		return slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool { return c.Hidden })
	}
	return slices.EqualFunc(shown(a), shown(b), func(x, y outline.Control) bool {
		return x.Name == y.Name && x.Disabled == y.Disabled && x.Covered == y.Covered &&
			reflect.DeepEqual(unfocused(x.Input), unfocused(y.Input))
	})
}

func unfocused(in *outline.Input) (plain outline.Input) {
	if in != nil {
		plain = *in
		plain.Focused = false
	}
	return plain
}

// wrote makes all that was seen stale, and gives the state a way back that does not repeat its write.
func (s *Stage) wrote(at *pageState) {
	s.epoch++
	clear(s.answers)
	for account, st := range s.seats {
		if account != at.account {
			st.at = nil
		}
	}
	edits := at.line.Verb == action.Fill || at.line.Verb == action.Type || at.line.Verb == action.Select
	page := cmp.Or(at.step.Page, &outline.Page{})
	if edits && at.parent.step.Page != nil && page.Path == at.parent.step.Page.Path {
		return // the form is filled again, with the write held
	}
	at.parent, at.line = s.blankState(at.account), action.Line{Verb: action.Open, Value: action.Literal(page.Path)}
	at.lost = page.Path == "" || slices.ContainsFunc(at.step.Sent, func(r route.Route) bool {
		return r.Method == "GET" && r.Matches(r.Method, page.Path)
	})
}
