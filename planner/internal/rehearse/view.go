package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/internal/words"
	"walkthrough/surfaces"
)

// View is what came of a move.
type View struct {
	Page outline.Page
	// Blind means that the run will see something else than Page, which is the page
	// as it last was: a navigation was held back, or a move could not be made.
	Blind bool
	// Behind means that Page is a live page, but that a write was held back on the
	// way to it, or that it shows another record than the run's. Its controls are
	// those that the run will meet; its texts and records may differ.
	Behind bool
	// Writes are the requests that the move would have sent, other than reads.
	Writes []result.Stopped
	// Sent are its writes that did leave: in a rehearsal, or by a link that turned out to make a record.
	Sent []route.Route
	// Unknown means that the move may write in a way that was not seen.
	Unknown bool
	// SignsOut means that the move ends the session. That was not sent; Page is the start page as a visitor sees it.
	SignsOut bool
	// byScript means that a script sent the sign-out, and may go on once it has its answer.
	byScript bool
	// Recalled means that Page is what the last run saw after the same lines, where the stage would be
	// Blind or Behind. Later moves are as unseen as they would have been.
	Recalled bool
	// Trouble says why a move could not be made.
	Trouble string
	// Obstructed means that the trouble is not the line's: its control is covered or read-only, or the target is busy. The run may fare
	// better.
	Obstructed bool
}

// View makes the tab's moves, if that has not been done before.
func (t *Tab) View() *View {
	if t.IsBlank() {
		return t.stage.Start(t.account).View()
	}
	if t.view == nil {
		t.see()
		t.view = t.recall()
	}
	return t.view
}

func (t *Tab) see() {
	s, line := t.stage, t.line()
	before := &View{}
	from := s.blankState(t.account)
	if !t.parent.IsBlank() {
		before, from, t.diverged = t.parent.View(), t.parent.pageState, t.parent.diverged
	}
	blind := !t.parent.IsBlank() && t.parent.live.Blind
	switch {
	case t.move.On != nil && blind:
		before = t.move.On.View()
		t.diverged = true
		t.arrive(t.past(t.move.On.pageState, line), before)
		t.live.Unknown = line.MayWrite() // the run's page may send something else
		return
	case line.Verb == action.Open:
		from, blind = from.forOpen(s), false
	case line.Verb == action.GoBack && !blind && t.parent.pageState.isFirstPage() && t.parent.move.Do.Verb == action.Open &&
		!t.parent.parent.IsBlank():
		// The way to the page before an `open` is not among this page's.
		t.pageState, t.live = t.parent.parent.pageState, &View{Page: t.parent.parent.live.Page, Blind: t.parent.parent.live.Blind}
		t.live.Behind = !t.live.Blind && t.diverged
		return
	}
	if !s.browser || t.move.Unseen || blind {
		t.pageState, t.live = from, &View{Page: before.Page, Blind: true, Unknown: line.MayWrite()}
		if t.diverged = t.diverged || line.MayWrite(); blind {
			t.live.Trouble, t.live.Obstructed = t.parent.live.Trouble, t.parent.live.Obstructed
		}
		return
	}
	t.arrive(t.past(from, line), before)
}

// forOpen gives the state from which a page is opened: a blank tab, unless a visitor has done something that the session keeps.
func (p *pageState) forOpen(s *Stage) *pageState {
	for p.parent != nil && (p.step.Stopped || p.step.Outcome != result.Done) {
		p = p.parent
	}
	keeps := func(step *pageState) bool {
		stays := step.step.Page != nil && step.parent.step.Page != nil && step.step.Page.Path == step.parent.step.Page.Path
		return step.step.signedIn || step.line.Verb == action.TrySignIn || step.line.Verb == action.Click && stays && !step.step.Hindered()
	}
	if p.account == "" && slices.ContainsFunc(p.way(), keeps) {
		return p
	}
	return s.blankState(p.account)
}

// arrive makes the tab's view from the state that its move led to.
func (t *Tab) arrive(at *pageState, before *View) {
	step := at.step
	if at.line.Verb == action.Dismiss {
		step.Writes = nil // they are the Consent's
	}
	view := &View{Page: before.Page, Writes: step.Writes, Sent: step.Sent, SignsOut: step.SignsOut}
	t.pageState, t.live, t.diverged = at, view, t.diverged || step.Hindered()
	if step.SignsOut {
		view.byScript = !step.Stopped && len(step.Held) > 0
		t.pageState = t.stage.next(t.stage.blankState(""), action.Line{Verb: action.Open, Value: t.stage.start})
		step = t.pageState.step
	}
	if bare := t.withoutFlag(at); bare != nil {
		t.pageState, step = bare, bare.step
	}
	switch {
	case step.Stopped, step.starved && len(step.Writes) > 0 && step.Page != nil && step.Page.Text == before.Page.Text &&
		fetchesForm(t.line()):
		view.Blind = true
	case step.Page == nil, step.Outcome != result.Done && !step.Hindered():
		view.Blind, view.Unknown, view.Trouble = true, t.line().MayWrite(), step.Observed
		view.Obstructed = step.Outcome == result.Obstructed
		t.diverged = t.diverged || view.Unknown
	case surfaces.Busy(step.Page.Status):
		view.Blind, view.Obstructed, view.Trouble = true, true, fmt.Sprintf("%s answers %d", step.Page.Path, step.Page.Status)
	default:
		view.Page = *step.Page
		view.Behind = t.diverged || t.standsIn()
	}
}

// withoutFlag opens an address that was held for a bare flag, such as /desk?reset, without it. Its page is the same one.
func (t *Tab) withoutFlag(held *pageState) *pageState {
	path, flag, _ := strings.Cut(held.line.Value.Plain(), "?")
	if !held.step.Stopped || held.line.Verb != action.Open || flag == "" || strings.Contains(flag, "=") {
		return nil
	}
	return t.stage.next(held.parent, action.Line{Verb: action.Open, Value: action.Literal(path)})
}

// fetchesForm reports whether a line is a click that asks for a form or a record, which a script that is kept waiting cannot show.
func fetchesForm(line action.Line) bool {
	if line.Verb != action.Click {
		return false
	}
	name := words.Split(line.Target.Name.Plain())
	return len(name) > 0 && (formWords[name[0]] && (len(name) > 1 || name[0] == "edit") || name[0] == "select" || name[0] == "choose" ||
		line.Target.Role == action.Link && !isVerb(name[0]) && len(line.Target.Name) > 8 &&
			(line.Target.In == nil || line.Target.In.Role == action.Main))
}

// Unfinished reports whether a request was held on the way here, so that the run's page may show more.
func (t *Tab) Unfinished() bool {
	return slices.ContainsFunc(t.Since(nil), func(step *Tab) bool { return step.View() != nil && len(step.pageState.step.Held) > 0 })
}

// Starved reports whether the page has asked for something by a POST of its own, which was held, so that its records may be missing.
func (t *Tab) Starved() bool {
	for step := t; !step.IsBlank() && step.View() != nil; step = step.parent {
		if step.pageState.step.starved {
			return true
		}
		if step.move.Do.Verb == action.Open {
			break
		}
	}
	return false
}

func (t *Tab) standsIn() bool {
	return slices.ContainsFunc(t.Since(nil), func(step *Tab) bool { return step.move.StandIn != nil })
}

func (t *Tab) line() action.Line {
	if t.move.StandIn != nil {
		return *t.move.StandIn
	}
	return t.move.Do
}

// Peek says what a check's subject is on the tab as things stand. It reports false where the page is not a live one.
func (t *Tab) Peek(check action.Line) (action.Observation, bool) {
	if t.IsBlank() {
		return t.stage.Start(t.account).Peek(check)
	}
	if view := t.View(); view.Blind || view.Recalled {
		return action.Observation{}, false
	}
	st, done := t.stage.reach(t.pageState)
	if done.Outcome != result.Done {
		return action.Observation{}, false
	}
	if st.replayed {
		_, _ = st.Look() // a page that cannot be read shows nothing to the check either
	}
	if saw := st.session.Peek(t.stage.ctx, check).Saw; saw != nil {
		return *saw, true
	}
	return action.Observation{}, true
}
