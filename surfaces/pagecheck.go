package surfaces

import (
	"context"
	"net/url"
	"regexp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

func (s *Session) checkPage(ctx context.Context, check action.Line, now bool) (seen, error) {
	if err := s.onPage(ctx); err != nil {
		return seen{}, err
	}
	st := s.acting
	holds := func(saw action.Observation) bool { return judge.Holds(check, saw) }
	if check.Subject.Kind == action.URL && (check.Test == action.Is || check.Test == action.IsNot || check.Test == action.StartsWith) {
		check.Want.Text = s.asPageURL(check.Want.Text)
	}
	var saw browser.Seen
	var err error
	if now {
		saw, err = st.tab.Peek(ctx, check, s.terms())
		saw.Held = holds(saw.Observation) && !saw.Near
	} else {
		terms := s.terms()
		terms.ErrorPageMeant = s.signInMeant() || claimsAbsence(check) && s.statusMeant(ctx)
		terms.FailureMeant, terms.HoldWrites = slices.ContainsFunc(s.checks, expectsFailure), s.holdWrites
		saw, err = st.tab.Check(ctx, check, holds, terms)
	}
	if err != nil {
		return seen{}, err
	}
	found := seen{note: saw.Note, saw: &saw.Observation}
	if found.note == "" {
		found.note = describePage(check, saw.Observation)
	}
	switch {
	case saw.Held && !now && st.turnedAway(ctx, check):
		return found, st.unproven("the page")
	case check.Subject.Kind == action.SignInPage && saw.Found == 0 && !now && (st.switched() || st.tried) && st.tab.OffersSignIn(ctx):
		return found, miss.Unclear("the page has only a link to sign in: nobody seems signed in, and nobody is asked to")
	case saw.Held:
		return found, nil
	}
	return found, miss.New(result.Mismatch, "%s", found.note)
}

// heldAlready reports whether a check holds before the When.
func (s *Session) heldAlready(ctx context.Context, check action.Line) bool {
	if target := check.Subject.Target; target == nil || target.Role != action.Row {
		_, err := s.checkPage(ctx, check, true)
		return err == nil
	}
	terms := s.terms()
	terms.HoldWrites = s.holdWrites
	saw, err := s.acting.tab.Already(ctx, check, terms)
	return err == nil && !saw.Near && judge.Holds(check, saw.Observation)
}

var failureWords = regexp.MustCompile(`(?i)\b(error|fail(ed|ure)?|unable|could ?n.?t|could ` +
	`not|cannot|can.t|wrong|unavailable|denied|forbidden|not (found|allowed|authori[sz]ed)|permission|try again)\b`)

// expectsFailure reports whether a check says that the page reports an error.
func expectsFailure(check action.Line) bool {
	target := check.Subject.Target
	return target != nil && !claimsAbsence(check) && !check.Test.Negative() &&
		(target.Role == action.Error || target.Role != action.Row &&
			failureWords.MatchString(target.Name.Plain()+" "+check.Want.Text.Plain()))
}

// holdWrites keeps writes from the target until release.
func (s *Session) holdWrites() (release func()) {
	was := s.guard.Hold()
	s.guard.SetHold(max(was, fence.HoldWrites))
	return func() { s.guard.SetHold(was) }
}

// describePage is describe for a page, where a state is observed as true or false.
func describePage(check action.Line, saw action.Observation) string {
	for _, states := range [][2]action.Test{{action.IsEnabled, action.IsDisabled}, {action.IsChecked, action.IsNotChecked}} {
		if saw.Found == 1 && slices.Contains(states[:], check.Test) {
			if check.Test = states[0]; !judge.Holds(check, saw) {
				check.Test = states[1]
			}
			return check.Subject.String() + " " + string(check.Test)
		}
	}
	return describe(check.Subject, quoted(check, saw))
}

// turnedAway reports whether a check finds the account asked to sign in, when its credentials may simply be wrong.
func (st *seat) turnedAway(ctx context.Context, check action.Line) bool {
	asks := check.Subject.Kind == action.SignInPage && check.Test == action.IsShown || check.Subject.Kind == action.PageStatus
	return asks && st.account != nil && !st.atSignIn && !st.session.Facts().Proven && !st.switched() && st.asksSignIn(ctx) &&
		!st.vouched(ctx)
}

// asPageURL spells an expected address as the browser reports it: with the Base URL's prefix, and without its origin.
func (s *Session) asPageURL(want action.Text) action.Text {
	u, err := s.target.config.Intake.Resolve(want.Plain())
	if err != nil || u.Host != s.target.config.Intake.BaseURL.Host {
		return want
	}
	u.Scheme, u.Host = "", ""
	return action.Literal(u.String())
}

// signInMeant reports whether the step went to the sign-in page, or expects to be sent there.
func (s *Session) signInMeant() bool {
	return s.acting.atSignIn || slices.ContainsFunc(s.checks, func(check action.Line) bool {
		kind := check.Subject.Kind
		to, err := url.Parse(check.Want.Text.Plain())
		return !check.Test.Negative() && (kind == action.SignInPage || kind == action.URL && err == nil && fence.IsSignInPage(to))
	})
}

// statusMeant reports whether one of the step's checks names the status that the page came with.
func (s *Session) statusMeant(ctx context.Context) bool {
	return slices.ContainsFunc(s.checks, func(check action.Line) bool {
		if check.Subject.Kind != action.PageStatus || check.Test.Negative() {
			return false
		}
		saw, err := s.acting.tab.Peek(ctx, check, s.terms())
		return err == nil && judge.Holds(check, saw.Observation)
	})
}

// asksSignIn reports whether the tab shows a sign-in page, or was on its way to an identity host.
func (st *seat) asksSignIn(ctx context.Context) bool {
	if st.tab.lane.Sighted().ToIdentity {
		return true
	}
	saw, err := st.tab.Peek(ctx, signInShown, st.step.terms())
	return err == nil && saw.Found > 0
}
