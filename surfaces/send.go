package surfaces

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"walkthrough/internal/action"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

// call is a `send` line that was done.
type call struct {
	seat     *seat
	request  api.Call
	reads    bool
	response *api.Response
	judged   bool // a check has looked at the response
}

// unheeded says why a write that no check has looked at did not do what it was sent for, or gives "".
func (c *call) unheeded() string {
	if why := c.response.Misdirected(); !c.reads && !c.judged && why != "" {
		return fmt.Sprintf("an absence proves nothing after an action that was not done: %s (%s)", why, c.response.Summary())
	}
	return ""
}

func (s *Session) send(ctx context.Context, line action.Line) (seen, error) {
	s.call = nil
	to, err := s.target.config.Intake.Resolve(line.Request.Path.Plain())
	if err != nil {
		return seen{}, miss.Unclear("%v", err)
	}
	request, err := api.NewCall(line.Request, to)
	if err != nil {
		return seen{}, err
	}
	c := &call{seat: s.acting, request: request, reads: s.guard.Reads(s.target.fence, request.Method, request.URL, request.Header, request.Body)}
	err = s.make(ctx, c)
	if refusal, ok := errors.AsType[*fence.Refusal](err); ok && refusal.Held {
		return seen{note: refusal.Error()}, nil
	}
	if err != nil {
		return seen{}, err
	}
	s.call = c
	if fence.Unavailable(c.response.Status) && !s.expects(c.response) {
		return seen{}, miss.Environment("%s", c.response.Summary())
	}
	return seen{note: c.response.Summary()}, nil
}

// make sends a call in its seat's session, signing in first, and again if that session proves to be over.
func (s *Session) make(ctx context.Context, c *call) (err error) {
	st := c.seat
	hint := c.request.URL
	if !c.reads && c.request.Method == http.MethodGet { // to look at it would be to do it
		hint = nil
	}
	if err := st.enter(ctx, account.ForCalls, hint); err != nil {
		return err
	}
	if !c.reads && hint != nil && st.mayRenew() && st.session.Method == account.Guess {
		if err := st.renew(ctx, account.ForCalls, hint); err != nil {
			return err
		}
	}
	if c.response, err = st.exchange(ctx, c); err != nil {
		return err
	}
	if c.response.AsksSignIn() && c.request.Header["Authorization"] == nil {
		return s.makeAgain(ctx, c)
	}
	if !st.met && c.request.Header["Authorization"] == nil {
		st.met = true
		st.session.Learn(func(facts *account.Facts) { facts.Accepted = facts.Accepted || c.response.Misdirected() == "" })
	}
	return nil
}

// makeAgain answers a call that was asked to sign in. The write of an irreversible step is not sent twice even then.
func (s *Session) makeAgain(ctx context.Context, c *call) (err error) {
	st, to := c.seat, c.request.URL
	switch {
	case st.extend(to, c.response):
	case st.mayRenew() && s.target.fence.Zone(to) == fence.Home:
		guessed := st.session.Method == account.Guess
		if err := st.renew(ctx, account.ForCalls, to); err != nil || guessed && st.session.Method == account.Guess {
			return err
		}
	default:
		return nil
	}
	if !c.reads && s.permit.Irreversible {
		return miss.Unclear("%s had to sign in again (%s), and an irreversible step is not sent twice; run the step again", st.account.User, c.response.Summary())
	}
	c.response, err = st.exchange(ctx, c)
	return err
}

// extend gives an allowed host that a line names, and that asks for them, the account's own credentials.
func (st *seat) extend(to *url.URL, response *api.Response) bool {
	t := st.step.target
	grants := st.session.Facts().Grants
	own := grants[fence.Origin(t.config.Intake.BaseURL)]
	if t.fence.Zone(to) != fence.Allowed || response.First.Status != http.StatusUnauthorized || st.account == nil || grants[fence.Origin(to)] != "" {
		return false
	}
	if response.Challenges("Basic") && st.account.Secret != "" {
		own = account.Basic(st.account.User, st.account.Secret)
	}
	if own != "" {
		st.session.Learn(func(facts *account.Facts) {
			facts.Grants = account.With(facts.Grants, map[string]string{fence.Origin(to): own})
		})
	}
	return own != ""
}

// exchange sends a call once, and keeps it as evidence.
func (st *seat) exchange(ctx context.Context, c *call) (*api.Response, error) {
	request := c.request
	request.Header = request.Header.Clone()
	if err := st.pull(ctx); err != nil {
		return nil, err
	}
	if request.Method != http.MethodGet && request.Method != http.MethodHead && len(st.jar.Cookies(request.URL)) > 0 && st.step.target.fence.Zone(request.URL) >= fence.Allowed {
		st.csrf(ctx, request.URL).Sign(&request, &st.jar, st.step.target.start)
	}
	response, err := st.transmit(ctx, request)
	st.step.keepExchanges(response.Exchanges)
	if err == nil && response.RefusesCSRF() {
		st.session.Learn(func(facts *account.Facts) { facts.CSRF = account.CSRF{Header: facts.CSRF.Header} })
	}
	return response, err
}

// pull takes over the cookies and headers of the seat's page.
func (st *seat) pull(ctx context.Context) (err error) {
	if st.tab != nil {
		st.learn()
		st.jar.All, err = st.tab.Cookies(ctx)
	}
	return err
}

// transmit sends a call with the seat's credentials and cookies, and hands any new cookies to its page.
func (st *seat) transmit(ctx context.Context, request api.Call) (*api.Response, error) {
	facts, before := st.session.Facts(), st.jar.All
	st.lane.Grant(account.With(facts.Grants, facts.Bearers))
	response, err := st.step.target.client.Send(ctx, api.Via{Lane: st.lane, Jar: &st.jar}, request)
	if err != nil {
		return response, err
	}
	if page := response.Page(); page.CSRF != "" {
		st.page = page
		st.step.target.fence.Collect(action.CSRF, page.CSRF)
	}
	if st.tab != nil {
		if changes := account.Changes(before, st.jar.All); len(changes) > 0 {
			err = st.tab.SetCookies(ctx, changes)
		}
	}
	return response, err
}

// read fetches something that the step needs and is not about. It acts as a
// visitor, and as the Test account only where the target turns a visitor away.
func (s *Session) read(ctx context.Context, u *url.URL) (*api.Response, error) {
	lane := s.target.fence.NewLane()
	lane.Assign(s.guard)
	c := &call{request: api.Get(u, "application/json, */*;q=0.8"), reads: true}
	response, err := s.target.client.Send(ctx, api.Via{Lane: lane}, c.request)
	if test := s.target.testAccount(); err == nil && test != nil && (response.AsksSignIn() || response.Status == http.StatusForbidden) && s.target.fence.Zone(u) >= fence.Allowed {
		kept := len(s.evidence.Exchanges)
		c.seat = s.seatOf(test)
		err = s.make(ctx, c)
		response, s.evidence.Exchanges = c.response, s.evidence.Exchanges[:kept]
	}
	switch {
	case err != nil:
		return nil, err
	case response.Unfollowed != nil:
		return nil, response.Unfollowed
	case fence.Unavailable(response.Status):
		return nil, miss.Environment("%s", response.Summary())
	case response.Status >= 300 || response.AsksSignIn():
		return nil, miss.Unclear("%s", response.Summary())
	}
	return response, nil
}
