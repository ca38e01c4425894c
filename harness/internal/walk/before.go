package walk

import (
	"cmp"
	"context"
	"slices"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/action"
	"walkthrough/internal/effect"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/signout"
	"walkthrough/surfaces"
)

// watch tells the session what will be checked, just before line start of the
// Action, and looks at the clauses whose checks stand on a page or a call of their own.
// It reports whether a Then that claims a change holds already, all of it.
func (w *walker) watch(ctx context.Context, step *program.Step, a *attempt, start int) bool {
	session := a.session
	look := slices.IndexFunc(step.Expected, func(line plan.Line) bool {
		return line.Do.Verb != action.Check && line.Do.Verb != action.Remember
	})
	if look < 0 {
		look = len(step.Expected)
	}
	leading := slices.Concat(step.Action[start:], step.Expected[:look])
	onPage := slices.DeleteFunc(checksOf(leading), func(check action.Line) bool { return check.Surface() != string(plan.Browser) })
	all := slices.Concat(step.Action[start:], step.Expected)
	before := slices.Concat(step.Setup, step.Action[:start])
	// The checks up to here are judged on the page as it stands, and the lines from here on in a session of their own.
	apart, moved := len(leading), false
	if at := ownLook(before, leading, len(step.Action)-start); at >= 0 {
		apart, moved = at, true
	}
	here := checksOf(all[:apart])
	// A response, an output or a new message cannot have been there before.
	mayHold := step.Change && !slices.ContainsFunc(here, func(check action.Line) bool {
		return check.Surface() != string(plan.Browser) && check.Test != action.DoesNotArrive
	})
	here = slices.DeleteFunc(here, func(check action.Line) bool { return check.Surface() != string(plan.Browser) })
	if (mayHold || len(step.Review.Changes) > 0) && len(here) > 0 && start < len(step.Action) && step.Action[start].Do.Target != nil {
		session.Peek(ctx, here[0]) // opens the Start page, if the step is about to act on it
	}
	held := session.Watch(ctx, slices.Concat(onPage, offPage(all)))
	if moved && mayHold && !held {
		held = usesPage(before) && !slices.ContainsFunc(here, func(check action.Line) bool {
			return session.Peek(ctx, check).Outcome != result.Done
		})
	}
	behind := all[apart:]
	holds := func(look []plan.Line) bool {
		return w.holdsNow(ctx, step, slices.Concat(w.wayBack(ctx, session, before, look), look), session.Captured())
	}
	for _, claimed := range step.Review.Changes {
		c := &change{Change: claimed, heldAt: map[string]bool{}}
		if c.apart = c.within(behind); c.apart {
			c.held = holds(c.look(behind))
		}
		a.changes = append(a.changes, c)
	}
	if !mayHold || !held && len(here) > 0 || slices.ContainsFunc(a.changes, func(c *change) bool { return c.apart && !c.held }) {
		return false
	}
	return len(checksOf(behind)) == 0 || holds(behind)
}

// ownLook finds where, after the When's last write, the lines turn to a page that the step does not have
// before it: one that they open, or the Start page. It gives -1 if they do not. The first acts lines are the When's.
func ownLook(before, lines []plan.Line, acts int) int {
	last := acts - 1
	for last >= 0 && (!lines[last].Do.MayWrite() || looksByCommand(lines[last].Do) || signsOut(lines[:acts], last)) {
		last--
	}
	if last < 0 {
		return -1
	}
	blank := !usesPage(before) && !usesPage(lines[:last+1])
	for i, line := range lines[last+1:] {
		if verb := line.Do.Verb; verb == action.Open || verb == action.Reload || verb == action.Send || verb == action.Run ||
			isIdentity(line) || blank && usesPage([]plan.Line{line}) {
			return last + 1 + i
		}
	}
	return -1
}

// signsOut reports whether line i is a click that signs out, or opens the menu for one: in its clause, or as the When's first act.
func signsOut(lines []plan.Line, i int) bool {
	exit := i + slices.IndexFunc(lines[i:], func(l plan.Line) bool {
		return l.Do.Verb == action.Click && signout.Named(l.Do.Target.Name.Plain())
	})
	leads := exit > i && lines[i].Do.Verb == action.Click && !slices.ContainsFunc(lines[i+1:exit], func(l plan.Line) bool {
		return l.Do.Verb != action.Hover
	})
	return exit == i || leads && (lines[i].Clause != "" && lines[i].Clause == lines[exit].Clause ||
		i == 0 && lines[i].Do.Target.Role == action.Control)
}

func isIdentity(line plan.Line) bool {
	_, is := program.Identity([]plan.Line{line})
	return is
}

func usesPage(lines []plan.Line) bool {
	return slices.ContainsFunc(lines, func(line plan.Line) bool { return line.Do.Surface() == string(plan.Browser) })
}

// offPage picks the lines that a session must know of in advance, wherever they
// stand: they say which statuses are expected, and which catchers are read.
func offPage(lines []plan.Line) []action.Line {
	var picked []action.Line
	for _, line := range lines {
		if line.Do.Subject.Caught != nil || line.Do.Verb == action.Check && line.Do.Surface() != string(plan.Browser) {
			picked = append(picked, line.Do)
		}
	}
	return picked
}

func checksOf(lines []plan.Line) []action.Line {
	var checks []action.Line
	for _, line := range lines {
		if line.Do.Verb == action.Check {
			checks = append(checks, line.Do)
		}
	}
	return checks
}

// wayBack gives the lines that bring another session to where this one stands, as far as the look needs that.
func (w *walker) wayBack(ctx context.Context, session *surfaces.Session, before, look []plan.Line) []plan.Line {
	lines := actingAs(before)
	first := slices.IndexFunc(look, func(line plan.Line) bool { return isIdentity(line) || usesPage([]plan.Line{line}) })
	if first < 0 || look[first].Do.Verb == action.Open || isIdentity(look[first]) {
		return lines
	}
	if !usesPage(before) { // asking this session would open the page too early for it to show the When
		return append(lines, plan.Line{Do: action.Line{Verb: action.Open, Value: action.Literal(cmp.Or(w.Target.StartPage, "/"))}})
	}
	where := session.Peek(ctx, action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.URL}, Test: action.Is,
		Want: action.Operand{Text: "/"}})
	if where.Saw == nil || len(where.Saw.Values) == 0 {
		return lines
	}
	return append(lines, plan.Line{Do: action.Line{Verb: action.Open, Value: action.Literal(where.Saw.Values[0])}})
}

// actingAs gives the line, if one is needed, that makes a new session act as lines leave theirs.
func actingAs(lines []plan.Line) []plan.Line {
	identity, ok := program.Identity(lines)
	if !ok {
		return nil
	}
	if identity.Verb == action.SignInAfresh {
		identity.Verb = action.SignIn
	}
	return []plan.Line{{Do: identity}}
}

// holdsNow does a look in a session of its own, which may not write, and
// reports whether every check in it holds. A command that may write is passed over,
// so a check of what it prints cannot hold.
func (w *walker) holdsNow(ctx context.Context, step *program.Step, look []plan.Line, captured map[string]string) bool {
	permit := w.reading(step.ID)
	permit.Forbidden = slices.Concat(permit.Forbidden, w.Writes(step).Routes) // a GET among them acts
	session := w.target.Begin(permit, w.values(step, among(captured)))
	defer session.Close()
	session.Watch(ctx, offPage(look))
	passedOver := false
	for i, line := range look {
		if line.Do.Verb == action.Run {
			if passedOver = (step.Writes.Any() || step.Effect != "") && !looksByCommand(line.Do); passedOver {
				continue
			}
		}
		var held bool
		switch do := line.Do; {
		case do.Verb == action.Remember && len(checksOf(look[i:])) == 0:
			return true
		case passedOver && do.Surface() == string(plan.CLI), do.Verb == action.TrySignIn: // a second try may lock the account
		case do.Verb != action.Check:
			held = session.Do(ctx, do).Outcome == result.Done
			session.Patience(afterMismatch)
		case do.Surface() == string(plan.Browser):
			held = session.Watch(ctx, []action.Line{do})
		default:
			held = session.Peek(ctx, do).Outcome == result.Done
		}
		if !held {
			return false
		}
	}
	return true
}

// looksByCommand reports whether a line is a command whose own words say that it changes nothing.
func looksByCommand(command action.Line) bool {
	args := make([]string, len(command.Args))
	for i, arg := range command.Args {
		args[i] = arg.Plain()
	}
	return command.Verb == action.Run && effect.OnlyLooks(args)
}
