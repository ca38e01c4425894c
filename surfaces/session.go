package surfaces

import (
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

// Session is one step on the target. Sessions may run side by side, but each is for one goroutine.
// All that it returns is masked, except by Captured.
type Session struct {
	target   *Target
	permit   Permit
	guard    *fence.Guard
	values   action.Lookup
	patience time.Duration

	seats  []*seat
	acting *seat

	checks  []action.Line    // the step's, as far as they are known
	call    *call            // the last `send`
	command *command         // the last `run`
	inboxes map[string]inbox // by address

	dismissal   *action.Line // the step's `dismiss any consent bar`, once it has been met
	satOutLimit bool         // a read was sent again after a 429

	captured map[string]string
	evidence result.Evidence

	// For the timeline:
	marks   []mark
	events  []browser.Event
	endings map[*tab]result.Screenshot
}

// seen is what a line found.
type seen struct {
	note string
	saw  *action.Observation
}

// Do does one action, or judges one check, waiting as long as it may take.
func (s *Session) Do(ctx context.Context, line action.Line) result.Line {
	return s.perform(ctx, line, false)
}

// Peek judges a check as things stand, without waiting.
func (s *Session) Peek(ctx context.Context, check action.Line) result.Line {
	return s.perform(ctx, check, true)
}

func (s *Session) perform(ctx context.Context, written action.Line, now bool) result.Line {
	actor := s.actor(written)
	line, err := s.resolve(ctx, written)
	var found seen
	if err == nil {
		do := func() (seen, error) { return s.dispatch(ctx, line, now) }
		if now || line.Surface() != "browser" {
			found, err = do()
		} else {
			found, err = s.sitOut(ctx, line, func() (seen, error) { return s.pastConsent(ctx, line, do) })
			err = s.acting.explain(ctx, err)
		}
		err = s.review(ctx, line, err)
	}
	record := s.record(ctx, written, line, found, err)
	record.As = actor
	if why, ok := errors.AsType[*miss.Error](err); ok {
		record.Near = why.Near && record.Outcome == result.Unclear
	}
	if sought := line.Subject.Target; !now && record.Outcome == result.Mismatch && line.Test == action.IsShown && sought != nil &&
		s.acting.tab != nil {
		record.Lookalike = s.cut(s.acting.tab.Lookalike(ctx, sought.Name.Plain()), longestNote)
	}
	return record
}

func (s *Session) dispatch(ctx context.Context, line action.Line, now bool) (seen, error) {
	switch line.Verb {
	case action.SignIn, action.SignInAfresh:
		return s.signIn(ctx, line)
	case action.TrySignIn:
		return s.trySignIn(ctx, line)
	case action.Visit:
		s.acting = s.lastSeatOf(nil)
		return seen{}, nil
	case action.Dismiss:
		return s.dismiss(ctx, line)
	case action.Send:
		return s.send(ctx, line)
	case action.Run:
		return s.run(ctx, line)
	case action.Remember:
		return s.remember(ctx, line)
	case action.Check:
		s.expect(line)
		return s.check(ctx, line, now)
	}
	return s.act(ctx, line)
}

func (s *Session) resolve(ctx context.Context, line action.Line) (action.Line, error) {
	var cause error
	resolved, err := line.Resolve(func(name string) (string, bool) {
		if value, ok := s.lookup(name); ok || name != action.CSRF && name != action.TOTP {
			return value, ok
		}
		var token string
		if name == action.TOTP {
			token, cause = s.oneTimeCode(ctx)
		} else {
			token, cause = s.csrfToken(ctx, line)
		}
		return token, cause == nil
	})
	if cause == nil && err != nil {
		cause = miss.Unclear("%v", err)
	}
	return resolved, cause
}

// lookup gives what this step captured, a password, or what the caller knows.
func (s *Session) lookup(name string) (string, bool) {
	if value, ok := s.captured[name]; ok {
		return value, true
	}
	if user, ok := strings.CutPrefix(name, action.Password+"."); ok || name == action.Password {
		a := s.acting.account
		if ok {
			a, _ = s.target.account(user) // nil if there is none
		} else if a == nil {
			a = s.target.testAccount()
		}
		if a != nil && a.Secret != "" {
			return a.Secret, true
		}
	}
	if s.values == nil || name == action.CSRF {
		return "", false
	}
	return s.values(name)
}

func outcomeOf(err error) result.Outcome {
	_, isKnown := errors.AsType[*miss.Error](err)
	if _, isRefusal := errors.AsType[*fence.Refusal](err); isRefusal && !isKnown {
		return result.Fenced
	}
	return miss.OutcomeOf(err)
}

// Watch is called just before the When with the step's checks and `remember`
// lines. It notes what the catchers hold, starts to watch for what must not
// show, and reports whether the page checks that lead the list all hold already.
func (s *Session) Watch(ctx context.Context, checks []action.Line) (allHeld bool) {
	var onPage []action.Line
	leading := 0
	for i, written := range checks {
		line, err := written.Resolve(s.lookup)
		switch {
		case written.Subject.Caught != nil:
			s.watchCatcher(ctx, written.Subject.Caught)
		case err != nil || line.Verb != action.Check:
			continue
		case line.Surface() == "browser":
			if onPage = append(onPage, line); leading == i {
				leading++
			}
		}
		s.expect(line)
	}
	st := s.acting
	st.watched = onPage
	if len(onPage) == 0 || st.tab == nil || st.tab.Blank() {
		return false
	}
	allHeld = leading > 0 && st.tab.Settle(ctx, s.patience) == nil
	for _, check := range onPage[:leading] {
		if allHeld {
			allHeld = s.heldAlready(ctx, check)
		}
	}
	_ = st.arm(ctx) // a tab that is broken shows at the next line
	return allHeld
}

// Captured gives the values that the step's lines have named, unmasked.
func (s *Session) Captured() map[string]string { return maps.Clone(s.captured) }

// Wrote reports whether a write may have arrived, or a command was started.
func (s *Session) Wrote() bool { return s.guard.Wrote() }

// Hold changes what is kept from the target from now on.
func (s *Session) Hold(hold Hold) { s.guard.SetHold(hold) }

// Patience sets how long later lines wait for a control or a result.
func (s *Session) Patience(limit time.Duration) { s.patience = limit }

// Close ends the session without taking evidence. It may follow Finish.
func (s *Session) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), defaultPatience)
	defer cancel()
	for _, st := range s.seats {
		st.leave(ctx)
	}
	if s.seats != nil && s.Wrote() {
		for _, a := range s.target.accounts {
			a.Pardon()
		}
	}
	s.seats = nil
}
