package surfaces

import (
	"context"
	"net/url"

	"walkthrough/internal/action"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
)

// seat is one account, or one visitor, within one step. It works on its own
// copy of the session's cookies and storage, and hands back its changes at the end.
type seat struct {
	step    *Session
	account *account.Account // nil for a visitor
	private bool             // the session is not the account's shared one

	session *account.Session // nil until it is needed
	fresh   bool             // the session was made in this step
	met     bool             // the target has been seen to take the session in this step
	from    *browser.State   // what the session held when the seat took it

	lane *fence.Lane // for API calls
	jar  account.Jar
	page *api.Page // the last HTML that a call was answered with

	tab       *tab
	atSignIn  bool          // the step went to the sign-in page on purpose
	tried     bool          // and tried to sign in there
	consented bool          // a consent bar was answered, which other steps must not inherit
	watched   []action.Line // checks that the tab is yet to be told of
}

func (s *Session) seatOf(a *account.Account) *seat {
	for _, known := range s.seats {
		if known.account == a && !known.private {
			return known
		}
	}
	return s.newSeat(a, false)
}

func (s *Session) newSeat(a *account.Account, private bool) *seat {
	st := &seat{step: s, account: a, private: private, lane: s.bareLane()}
	s.seats = append(s.seats, st)
	return st
}

// bareLane gives a lane of the step that has no credentials.
func (s *Session) bareLane() *fence.Lane {
	lane := s.target.fence.NewLane()
	lane.Assign(s.guard)
	return lane
}

// enter makes sure that the seat has a session that serves a need.
func (st *seat) enter(ctx context.Context, need account.Need) error {
	if st.session != nil && st.session.Serves(need) {
		return nil
	}
	return st.signIn(ctx, account.Attempt{Need: need})
}

func (st *seat) signIn(ctx context.Context, attempt account.Attempt) error {
	t := st.step.target
	attempt.Ctx, attempt.Account, attempt.InBrowser = ctx, st.account, attempt.InBrowser || st.private && t.tabs.wanted.Load()
	if !t.config.Intake.NoBrowser {
		attempt.Browser = func(from *url.URL) (*account.Session, error) { return st.signInByPage(ctx, from) }
	}
	session, fresh, err := account.Visitor(), true, error(nil)
	switch {
	case st.account == nil:
	case st.private:
		session, err = t.signer.Private(attempt)
	default:
		session, fresh, err = t.signer.Shared(attempt)
	}
	if err != nil {
		return err
	}
	st.session, st.fresh, st.from, st.page = session, fresh, session.State(), nil
	st.jar.All = st.from.Cookies
	return st.equip(ctx)
}

// mayRenew reports whether being asked to sign in could mean that the session
// was over, or wrongly guessed, before the step began.
func (st *seat) mayRenew() bool {
	if st.account == nil || st.switched() {
		return false
	}
	switch st.session.Method {
	case account.Guess:
		return true
	case account.ByForm, account.ByJSON, account.Saved:
		return !st.fresh && !st.met
	}
	return false
}

// renew signs in again.
func (st *seat) renew(ctx context.Context, attempt account.Attempt) error {
	ended := st.session
	st.account.End(ended, true)
	if err := st.signIn(ctx, attempt); err != nil {
		return err
	}
	st.fresh = true
	if known := ended.Facts(); ended.Method == account.Guess && st.session.Method == account.ByBearer {
		st.session.Learn(func(facts *account.Facts) { facts.Read, facts.Wrote = known.Read, known.Wrote })
	}
	return nil
}

// switched reports whether someone signed in or out in the seat, by the step's own lines.
func (st *seat) switched() bool {
	return st.lane.Sighted().Switched || st.tab != nil && st.tab.lane.Sighted().Switched
}

// openTab gives the seat its tab, if it has none.
func (st *seat) openTab(ctx context.Context) (err error) {
	if st.tab == nil {
		if st.tab, err = st.step.target.tabs.take(ctx, st.account, st.private); err == nil {
			st.tab.lane.Assign(st.step.guard)
		}
	}
	return err
}

// equip gives the tab, if there is one, the session's credentials, cookies and storage.
func (st *seat) equip(ctx context.Context) error {
	if st.tab == nil {
		return nil
	}
	if st.session.Method != account.Guess || st.account.MayBeToken() {
		st.tab.lane.Grant(st.session.Facts().Grants)
	}
	if st.tab.holds == st.from && len(account.Changes(st.from.Cookies, st.jar.All)) == 0 {
		return nil
	}
	st.tab.holds = st.from
	return st.tab.Import(ctx, browser.State{Cookies: st.jar.All, Origins: st.from.Origins})
}

// learn takes over what the page's own calls have shown of the session.
func (st *seat) learn() {
	sighted := st.tab.lane.Sighted()
	if len(sighted.Bearers) == 0 && sighted.CSRFHeader == "" {
		return
	}
	st.session.Learn(func(facts *account.Facts) {
		facts.Bearers = account.With(facts.Bearers, sighted.Bearers)
		if sighted.CSRFHeader != "" {
			facts.CSRF.Header, facts.CSRF.Token = sighted.CSRFHeader, sighted.CSRFToken
		}
	})
}

// leave hands the seat's changes to the shared session, and its tab to the next step.
func (st *seat) leave(ctx context.Context) {
	shared := st.account != nil && !st.private && st.session != nil
	switched := st.switched()
	if shared && switched {
		st.account.End(st.session, false)
	}
	if st.tab == nil {
		if shared && !switched {
			st.session.Commit(st.from, browser.State{Cookies: st.jar.All, Origins: st.from.Origins})
		}
		return
	}
	if st.private || switched || st.session == nil || !st.recycleTab(ctx, shared && !st.consented) {
		st.tab.discard()
	}
	st.tab = nil
}

func (st *seat) recycleTab(ctx context.Context, shared bool) bool {
	st.learn()
	st.tab.lane.Assign(nil)
	st.tab.holds = nil
	if shared {
		state, err := st.tab.Export(ctx)
		if err != nil {
			return false
		}
		st.tab.holds = st.session.Commit(st.from, state)
	}
	if st.tab.Reset(ctx) != nil {
		return false
	}
	st.step.target.tabs.keep(st.tab)
	return true
}
