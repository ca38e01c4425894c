package walk

import (
	"context"
	"slices"
	"time"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/surfaces"
)

const (
	// afterMismatch is how long a check may wait once another has waited in vain for the same page.
	afterMismatch = time.Second
	// lastLook bounds the gathering of evidence, which goes on after Ctrl-C.
	lastLook = 15 * time.Second
)

// attempt is one try at a list of lines, in one session.
type attempt struct {
	session *surfaces.Session
	// onDone, if set, hears of each line that was done.
	onDone func(plan.Line, result.Line)

	person *handover // nil if nobody can take over

	review  plan.Review
	changes []*change // set once the When begins
	raised  []raised

	pictures map[int]string // by a line's place: the clause before which the page is photographed

	length  int           // how many lines the step has; 0 where no timeline is kept
	planned []plan.Line   // the line behind each record
	lines   []result.Line // one for every line, reached or not
	missed  bool          // a check did not hold; only looking may go on
	stopped bool          // nothing more may be done

	interrupted bool
	heldBefore  bool     // the whole Then held before the When
	unproved    []string // checks that still hold with their expected value changed
	wrote       bool
	captured    map[string]string
	evidence    result.Evidence
	sightings   []sighting
}

// try does a step once.
func (w *walker) try(ctx context.Context, step *program.Step, permit surfaces.Permit) *attempt {
	a := &attempt{session: w.target.Begin(permit, w.values(step, among(nil))), pictures: picturesFor(step), review: step.Review}
	a.length = len(step.Setup) + len(step.Action) + len(step.Expected)
	a.person = w.handoverOf(step)
	defer a.finish(ctx)
	if w.Prove {
		a.onDone = func(line plan.Line, done result.Line) { w.prove(step, a, line, done) }
	}
	start := approach(step.Action)
	a.prepare(ctx, result.Setup, step.Setup)
	a.session.Watch(ctx, offPage(step.Action[:start]))
	a.do(ctx, result.Action, step.Action[:start])
	if !a.stopped && !a.missed {
		a.heldBefore = w.watch(ctx, step, a, start)
	}
	a.do(ctx, result.Action, step.Action[start:])
	a.do(ctx, result.Expected, step.Expected)
	a.heldBefore = a.heldBefore && !a.sawChange()
	a.person.closeGap(ctx, a)
	if len(step.Readings) > 0 && step.Uses(plan.Browser) && !a.stopped {
		a.sight(ctx)
	}
	return a
}

// approach counts the lines of an Action that only lead to the place where the When is done.
func approach(lines []plan.Line) int {
	last := 0
	for i, line := range lines {
		switch line.Do.Verb {
		case action.Check, action.Remember, action.Find:
		case action.SignIn, action.SignInAfresh, action.Visit, action.Open, action.PageUntil:
			last = i
		default:
			return i
		}
	}
	return last
}

// do goes through lines, and records each.
func (a *attempt) do(ctx context.Context, phase result.Phase, lines []plan.Line) {
	for _, line := range lines {
		// After a miss the page stays as it is, so that the screenshot shows it.
		a.stopped = a.stopped || a.missed && (phase == result.Setup || !onlyLooks(line.Do))
		record := result.Line{Text: line.String(), Check: line.Do.Verb == action.Check, Outcome: result.NotReached}
		if theirs, done := a.person.leftOut(len(a.lines), line); done {
			record = theirs
		} else if !a.stopped {
			a.photograph(ctx)
			if phase == result.Action {
				a.glance(ctx, line.Do)
			}
			began := time.Now()
			record = a.session.Do(ctx, line.Do)
			a.person.mend(ctx, a, line, &record)
			a.mark(ctx, line.Do, began)
			a.follow(ctx, phase, line, &record)
		}
		record.Phase, record.Clause, record.Pos = phase, line.Clause, line.Pos
		a.planned, a.lines = append(a.planned, line), append(a.lines, record)
		a.sightMiss(ctx, line.Do, record.Outcome)
	}
}

// follow works out what may still be done after a line.
func (a *attempt) follow(ctx context.Context, phase result.Phase, line plan.Line, record *result.Line) {
	judged := record.Outcome != result.Environment && record.Outcome != result.Fenced
	switch {
	case ctx.Err() != nil:
		a.interrupted, a.stopped = true, true
		record.Outcome, record.Observed = result.Environment, "the run was interrupted"
	case record.Outcome == result.Done:
		if a.onDone != nil {
			a.onDone(line, *record)
		}
		a.placeChanges(ctx, line.Do)
		a.crossCheck(ctx, line.Do)
	case judged && phase != result.Setup && line.Do.Verb == action.Check:
		a.missed = true
		a.session.Patience(afterMismatch)
	case judged && phase == result.Expected && line.Do.Verb == action.Remember:
	default:
		a.stopped = true
	}
}

// onlyLooks reports whether a line changes neither the target nor the page.
func onlyLooks(line action.Line) bool {
	return line.Verb == action.Check || line.Verb == action.Remember || line.Verb == action.Send && !line.MayWrite()
}

// prepare is do for lines that must work, though they are not on trial: a
// request or command that no line goes on to check has to succeed.
func (a *attempt) prepare(ctx context.Context, phase result.Phase, lines []plan.Line) {
	a.session.Watch(ctx, offPage(lines))
	for i, line := range lines {
		a.do(ctx, phase, lines[i:i+1])
		success, implied := successOf(line.Do)
		if a.stopped || !implied || checked(line.Do, lines[i+1:]) {
			continue
		}
		if outcome := a.session.Do(ctx, success); outcome.Outcome != result.Done {
			record := &a.lines[len(a.lines)-1]
			record.Outcome, record.Observed = outcome.Outcome, "it did not succeed: "+outcome.Observed
			a.stopped, a.interrupted = true, ctx.Err() != nil
		}
	}
}

func successOf(line action.Line) (check action.Line, ok bool) {
	check = action.Line{Verb: action.Check, Test: action.LessThan, Subject: action.Subject{Kind: action.Status},
		Want: action.Operand{Text: "400", Bare: true}}
	if line.Verb == action.Run {
		check.Subject.Kind, check.Test, check.Want.Text = action.ExitCode, action.Is, "0"
	}
	return check, line.Verb == action.Send || line.Verb == action.Run
}

// checked reports whether the lines that follow a request or command check its result.
func checked(line action.Line, rest []plan.Line) bool {
	for _, next := range rest {
		if next.Do.Verb == line.Verb {
			break
		}
		if next.Do.Verb == action.Check && next.Do.Surface() == line.Surface() {
			return true
		}
	}
	return false
}

func (a *attempt) finish(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLook)
	defer cancel()
	a.evidence = a.session.Finish(ctx)
	a.wrote, a.captured = a.session.Wrote(), a.session.Captured()
}

// firstMiss is the first line that was not done, or nil.
func (a *attempt) firstMiss() *result.Line {
	if i := slices.IndexFunc(a.lines, func(line result.Line) bool { return line.Outcome != result.Done }); i >= 0 {
		return &a.lines[i]
	}
	return nil
}

// environmentFault describes the failure of the environment that spoiled the attempt, if one did.
func (a *attempt) environmentFault() string {
	if miss := a.firstMiss(); miss != nil && miss.Outcome == result.Environment {
		return describe(*miss)
	}
	return ""
}
