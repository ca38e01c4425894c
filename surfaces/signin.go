package surfaces

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

// signIn does `sign in as` and `sign in afresh as`.
func (s *Session) signIn(ctx context.Context, line action.Line) (seen, error) {
	a, err := s.target.account(line.Value.Plain())
	if err != nil {
		return seen{}, miss.Unclear("%v", err)
	}
	if line.Verb == action.SignInAfresh {
		s.acting = s.newSeat(a, true)
	} else {
		s.acting = s.lastSeatOf(a)
	}
	need := account.ForCalls
	if s.target.tabs.wanted.Load() {
		need = account.ForPages
	}
	if err := s.acting.enter(ctx, need); err != nil {
		return seen{}, err
	}
	if session := s.acting.session; line.Verb == action.SignInAfresh && session.Method != account.Guess &&
		session.Method != account.Nothing && !session.Facts().Proven {
		return seen{}, s.acting.unproven("the start page")
	}
	return seen{note: s.acting.signedIn()}, nil
}

// lastSeatOf gives the seat in which an account last acted in this step, unless it has signed out there.
func (s *Session) lastSeatOf(a *account.Account) *seat {
	for _, st := range slices.Backward(s.seats) {
		if st.account != a {
			continue
		}
		if !st.switched() {
			return st
		}
		if a != nil && !st.private {
			a.End(st.session, false)
		}
		break
	}
	return s.newSeat(a, false)
}

// signInByPage fills in the sign-in form in the seat's own tab.
func (st *seat) signInByPage(ctx context.Context, from *url.URL) (*account.Session, error) {
	if err := st.openTab(ctx); err != nil {
		return nil, err
	}
	t := st.tab
	defer t.lane.SignIn()()
	t.lane.Grant(nil)
	if t.holds != account.NoState {
		if err := t.Import(ctx, browser.State{}); err != nil {
			return nil, err
		}
	}
	t.holds = nil
	login := browser.Login{User: st.account.User, Password: st.account.Secret, Start: from.String()}
	login.Codes = st.step.target.signer.Codes(st.account)
	if _, err := t.SignIn(ctx, login, st.step.signInTerms()); err != nil {
		return nil, st.signInFailed(ctx, err)
	}
	st.step.guard.Forgive()
	state, err := t.Export(ctx)
	if err != nil {
		return nil, err
	}
	landing, _ := url.Parse(t.URL()) // nil if it is none
	session := st.step.target.signer.FromBrowser(state, landing)
	sighted := t.lane.Sighted()
	session.Learn(func(facts *account.Facts) { facts.Bearers = account.With(facts.Bearers, sighted.Bearers) })
	t.holds = session.State()
	if st.private {
		return session, nil
	}
	if t.holds == account.NoState && len(sighted.Bearers) == 0 && st.isAskedAgain(ctx, from) {
		return nil, miss.Unclear("%s signs in, but is asked again on the next page: the target sets no cookie and stores nothing, "+
			"and a session that lives only in the address or in a page's memory cannot be kept", st.account.User)
	}
	return session, t.Reset(ctx)
}

// isAskedAgain reports whether the page that led to the sign-in does so once more.
func (st *seat) isAskedAgain(ctx context.Context, from *url.URL) bool {
	_, err := st.tab.Do(ctx, action.Line{Verb: action.Open, Value: action.Literal(from.String())}, st.step.signInTerms())
	return err == nil && st.asksSignIn(ctx) && !fence.IsSignInPage(from)
}

func (st *seat) signInFailed(ctx context.Context, err error) error {
	if noForm := errors.Is(err, browser.ErrNoForm); noForm || errors.Is(err, browser.ErrCodeRefused) {
		st.step.guard.Forgive()
		switch {
		case errors.Is(err, browser.ErrLeadsNowhere) && !st.account.MayBeToken(): // to go on would be to act as a visitor
			err = miss.Unclear("%s cannot sign in: %v; sign in by hand with `walkthrough login`", st.account.User, err)
		case noForm:
			err = account.ErrNoForm
		}
		return cmp.Or(st.tab.Reset(ctx), err)
	}
	outcome, text := outcomeOf(err), err.Error()
	if stopped := st.step.guard.Trouble().Needed; stopped != "" {
		text += "; " + stopped
	}
	if outcome != result.Environment {
		return miss.Unclear("%s", text)
	}
	return miss.Environment("%s", text)
}

// signInTerms do not shrink with the session's patience: a slow sign-in is no result of the step.
func (s *Session) signInTerms() browser.Terms {
	return browser.Terms{Patience: max(s.patience, defaultPatience)}
}

// trySignIn does `try to sign in`, as a visitor. A visitor who is acting already stays on the page.
func (s *Session) trySignIn(ctx context.Context, line action.Line) (seen, error) {
	login, err := s.loginOf(line)
	if err != nil {
		return seen{}, err
	}
	if a, _ := s.target.account(login.User); s.guard.Hold() != HoldNothing && (a == nil || a.Secret != login.Password) {
		s.guard.HoldSignIn(s.target.start)
		return seen{}, nil
	}
	if s.acting.account != nil || s.acting.switched() {
		s.acting = s.newSeat(nil, true)
	}
	st := s.acting
	if err := st.browse(ctx); err != nil {
		return seen{}, err
	}
	st.private, st.atSignIn, st.tried = true, true, true
	door, err := s.target.client.Send(ctx, api.Via{Lane: st.lane}, api.Get(s.target.start, "text/html"))
	if err == nil && door.Challenges("Basic") {
		grants := map[string]string{fence.Origin(door.URL): account.Basic(login.User, login.Password)}
		st.session.Learn(func(facts *account.Facts) { facts.Grants = grants })
		st.tab.lane.Grant(grants)
		return s.open(ctx, s.target.start)
	}
	defer st.tab.lane.SignIn()()
	return seen{}, st.tab.TrySignIn(ctx, login, s.signInTerms())
}

func (s *Session) loginOf(line action.Line) (browser.Login, error) {
	login := browser.Login{User: line.Value.Plain(), Password: line.Password.Plain(), Start: s.target.start.String()}
	if a, err := s.target.account(login.User); err == nil && (a.Role == login.User || login.Password == "") {
		if a.Role == login.User {
			login.User = a.User
		}
		if login.Password == "" {
			login.Password = a.Secret
		}
	}
	if login.Password == "" {
		return login, miss.Unclear(`no password is known for %s; add the account to the intake, or write: with password "…"`, login.User)
	}
	return login, nil
}

// oneTimeCode gives {totp}. Like {password}, a visitor's is the Test account's.
func (s *Session) oneTimeCode(ctx context.Context) (string, error) {
	a := cmp.Or(s.acting.account, s.target.testAccount())
	codes := s.target.signer.Codes(a)
	if codes == nil {
		return "", miss.Unclear("{totp} needs an account with a TOTP secret in the intake")
	}
	if s.guard.Hold() != HoldNothing { // it will not be sent, so it is not worth a wait
		return s.target.signer.CodeAt(a, time.Now())
	}
	if s.acting.account != nil { // or the sign-in would come after this code, with a later one
		if err := s.acting.enter(ctx, account.ForCalls); err != nil {
			return "", err
		}
	}
	return codes(ctx)
}

// unproven is the error of an account that the target has never been seen to let in.
func (st *seat) unproven(where string) error {
	if st.session.Method == account.Nothing {
		return miss.Unclear("%s asks for a sign-in, and the intake has no Credentials for %s", where, st.account.User)
	}
	return miss.Unclear("%s did not accept the sign-in of %s %s; check the account and its Credentials in the intake", where,
		st.account.User, st.session.Method)
}

// vouched reports whether a refusal of the seat's credentials can be taken as the target's
// rule rather than as a wrong secret: they have worked somewhere, or the same secret does for the Test account.
func (st *seat) vouched(ctx context.Context) bool {
	facts := st.session.Facts()
	if facts.Proven || facts.Wrote {
		return true
	}
	visitor := api.Via{Lane: st.step.bareLane()}
	for _, u := range facts.Read {
		if response, err := st.step.target.client.Send(ctx, visitor, api.Get(u, "*/*")); err == nil && response.AsksSignIn() {
			st.session.Learn(func(facts *account.Facts) { facts.Proven = true })
			return true
		}
	}
	test := st.step.target.testAccount()
	if test == nil || test == st.account || test.Secret != st.account.Secret {
		return false
	}
	witness := st.step.seatOf(test)
	return witness.enter(ctx, account.ForCalls) == nil && witness.session.Facts().Proven
}

// expectSignIn tells the fence of a sign-in form that the step's own lines have filled in, before a line that may send it.
func (st *seat) expectSignIn(ctx context.Context, line action.Line) {
	var typed *fence.Typed
	if line.Verb == action.Click || line.Verb == action.Press {
		// To one who is signed in, a form that only its heading gives away may be a setting.
		if form := st.tab.FilledSignIn(ctx); form.Password != "" && (form.SaysSo || st.account == nil || st.switched() || st.atSignIn) {
			typed = &fence.Typed{User: form.User, Password: form.Password, Param: form.Param}
		}
	}
	st.tab.lane.Expect(typed)
}
