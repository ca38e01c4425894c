package guide

import (
	"context"
	"errors"
	"os/user"
	"slices"
	"strings"

	"walkthrough/harness/internal/engine"
)

// cycles is how often a failed step is tried again before the person is asked.
const cycles = 3

// Check is one thing that was looked at.
type Check struct {
	Text     string
	Held     bool
	Observed string
	ByPerson bool // a person confirmed it; otherwise the program verified it
}

// Attempt is what came of one try at a step.
type Attempt struct {
	Passed      bool
	Checks      []Check
	Evidence    string   // output, or the reason for a miss
	Screenshots []string // paths of files, which are copied beside the documents
	// Final marks a miss that must not be tried again: a gap, or a write that may have arrived.
	Final bool
}

// Work is the program's part of a step. It is called for each try, after the
// person has done their instructions and before they confirm anything.
type Work func(ctx context.Context) (Attempt, error)

// Outcome is what became of a step.
type Outcome struct {
	// Status is Completed, Blocked (a check missed) or WaitingForUser (nobody did or confirmed their part).
	Status  Status
	Attempt // the last one, with the person's checks added
	Tries   int
	// ConfirmedBy names the person, if one did or judged a part.
	ConfirmedBy string
	// Skipped is set, with Blocked, when the person chose to skip the step.
	Skipped bool
}

// Run leads through the step with this id and writes its document. Work is nil if the program has no part.
func (g *Guide) Run(ctx context.Context, id string, work Work) (Outcome, error) {
	i := g.index[id]
	g.say("")
	g.announce(i, InProgress)
	g.explain(g.Steps[i])
	outcome, err := g.troubleshoot(ctx, i, work)
	if errors.Is(err, engine.ErrNoAnswer) {
		g.say("This step needs a person. Run it again in a terminal when you can do your part.")
		outcome.Status, outcome.Passed, err = WaitingForUser, false, nil
	}
	if err != nil {
		return outcome, err
	}
	g.showChecks(outcome.Checks)
	if outcome.Status != g.Steps[i].Status {
		g.announce(i, outcome.Status)
	}
	return outcome, g.document(i, outcome)
}

// Block notes that the step with this id cannot start, and why.
func (g *Guide) Block(id, reason string) error {
	i := g.index[id]
	g.say("")
	g.announce(i, Blocked)
	g.say("%s", strings.TrimSuffix(engine.Field("Reason", reason), "\n"))
	return g.document(i, Outcome{Status: Blocked, Attempt: Attempt{Evidence: reason}})
}

// troubleshoot tries step i until it passes, or the cycles and the person's patience end.
func (g *Guide) troubleshoot(ctx context.Context, i int, work Work) (Outcome, error) {
	outcome := Outcome{Status: Blocked}
	for {
		if err := g.try(ctx, i, work, &outcome); err != nil {
			return outcome, err
		}
		if outcome.Passed {
			outcome.Status = Completed
			return outcome, nil
		}
		g.say("\nTroubleshooting: the check failed.\n%s", strings.TrimSuffix(engine.Field("Evidence", outcome.Evidence), "\n"))
		if outcome.Final {
			return outcome, nil
		}
		if again, err := g.retry(ctx, &outcome); err != nil || !again {
			return outcome, err
		}
	}
}

// retry decides whether a failed step is tried again. A person who took part
// may say no in any cycle; after the last cycle only a person can say yes.
func (g *Guide) retry(ctx context.Context, outcome *Outcome) (bool, error) {
	if outcome.Tries <= cycles {
		if outcome.ConfirmedBy != "" {
			if again, err := g.Prompter.Confirm(ctx, "Try this step again?"); !again {
				return false, unlessUnanswered(err)
			}
		}
		g.say("Trying the same step again (cycle %d of %d).", outcome.Tries, cycles)
		return true, nil
	}
	g.say("The step still fails after %d cycles.", cycles)
	const stop, again, skip = 0, 1, 2
	choice, err := g.Prompter.Choose(ctx, "What now?", []string{stop: "Record the failure", again: "Try once more", skip: "Skip this step"})
	outcome.Skipped = err == nil && choice == skip
	return err == nil && choice == again, unlessUnanswered(err)
}

func unlessUnanswered(err error) error {
	if errors.Is(err, engine.ErrNoAnswer) {
		return nil
	}
	return err
}

// try does the person's instructions, the program's part, then the person's checks.
func (g *Guide) try(ctx context.Context, i int, work Work, outcome *Outcome) (err error) {
	step := g.Steps[i]
	outcome.Tries++
	g.miss = outcome.Evidence
	outcome.Attempt = Attempt{Passed: true}
	done, err := g.awaitPerson(ctx, i)
	if err != nil {
		return err
	}
	if work != nil {
		if outcome.Attempt, err = work(ctx); err != nil {
			return err
		}
	}
	outcome.Checks = slices.Concat(done, outcome.Checks)
	if len(done) > 0 {
		outcome.ConfirmedBy = Person()
	}
	if !outcome.Passed || len(step.Confirm) == 0 {
		return nil
	}
	if len(done) == 0 {
		g.callPerson(i)
	}
	return g.confirm(ctx, step.Confirm, outcome)
}

func (g *Guide) callPerson(i int) {
	g.say("")
	g.announce(i, WaitingForUser)
	g.say("User Action Required")
}

// awaitPerson shows the person's instructions, if there are any, and waits until they are done.
func (g *Guide) awaitPerson(ctx context.Context, i int) ([]Check, error) {
	var done []Check
	for _, instruction := range g.Steps[i].Instructions {
		if instruction.ByPerson {
			done = append(done, Check{Text: "Done: " + instruction.Do, Held: true, ByPerson: true})
		}
	}
	if len(done) == 0 {
		return nil, nil
	}
	g.callPerson(i)
	g.list(g.Steps[i].Instructions, true)
	yes, err := g.Prompter.Confirm(ctx, "Have you done this? (No leaves the step for later.)")
	if err == nil && !yes {
		err = engine.ErrNoAnswer
	}
	return done, err
}

// confirm puts each claim to the person, up to the first that they deny.
func (g *Guide) confirm(ctx context.Context, claims []string, outcome *Outcome) error {
	for _, claim := range claims {
		g.say("  Check: %s", claim)
		held, err := g.Prompter.Confirm(ctx, "Is that what you see?")
		if err != nil {
			return err
		}
		outcome.ConfirmedBy = Person()
		if held {
			outcome.Checks = append(outcome.Checks, Check{Text: claim, Held: true, ByPerson: true})
			continue
		}
		seen, err := g.Prompter.Ask(ctx, "What do you see instead?")
		seen = g.Mask(seen)
		outcome.Checks = append(outcome.Checks, Check{Text: claim, Observed: seen, ByPerson: true})
		outcome.Passed, outcome.Evidence = false, strings.TrimSpace(Person()+" did not confirm: "+claim+"\n"+seen)
		return unlessUnanswered(err)
	}
	return nil
}

func (g *Guide) showChecks(checks []Check) {
	for _, check := range checks {
		g.say("  %s: %s", check.standing(), check.Text)
	}
}

// standing says who looked, and what they found.
func (c Check) standing() string {
	switch {
	case c.ByPerson && c.Held:
		return "Confirmed by a person (" + Person() + ")"
	case c.ByPerson:
		return "Denied by a person (" + Person() + ")"
	case c.Held:
		return "Verified by the program"
	default:
		return "Failed the program's check"
	}
}

// Person names whoever is at the terminal, by their account on this machine.
func Person() string {
	account, err := user.Current()
	if err != nil {
		return "the user"
	}
	return account.Username
}
