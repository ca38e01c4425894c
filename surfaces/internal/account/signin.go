package account

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"

	"walkthrough/internal/intake"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

// Signer works out how the target signs its users in, which the intake does not say, and does it.
type Signer struct {
	Intake *intake.Intake
	Start  *url.URL
	Fence  *fence.Fence
	Client *api.Client
}

// Attempt is one request for a session.
type Attempt struct {
	Ctx     context.Context
	Account *Account
	Need    Need
	// Hint is a page at which the step was asked to sign in, and which may be read again. It may be nil.
	Hint *url.URL
	// Challenge is the 401 with which a write was answered. Its URL is never visited. It may be nil.
	Challenge *api.Response
	// Browser signs in through the page at a URL, or one that it leads to. It is nil if there is no browser.
	Browser func(from *url.URL) (*Session, error)
	// InBrowser asks for the browser even where a form could be sent without one.
	InBrowser bool
	// Earlier is the session that the account has for calls, when one for pages is needed.
	Earlier *Session
}

// ErrNoForm is what Attempt.Browser returns if it finds nowhere to sign in.
var ErrNoForm = errors.New("no sign-in form was found")

var (
	signInLink   = regexp.MustCompile(`(?i)^\W*(log|sign)[ -]?(in|on)\W*$`)
	signInPages  = []string{"/login", "/signin", "/sign-in", "/accounts/login/", "/users/sign_in", "/auth/login", "/admin/"}
	acceptsPages = "text/html, */*;q=0.8"
)

// entry is one attempt under way, with its own cookies and a lane that is exempt from any step's permit.
type entry struct {
	*Signer
	Attempt
	lane *fence.Lane
	jar  Jar
}

func (s *Signer) newEntry(attempt Attempt) *entry {
	e := &entry{Signer: s, Attempt: attempt, lane: s.Fence.NewLane()}
	e.lane.Assign(fence.NewGuard(fence.Permit{}))
	e.lane.SignIn()
	return e
}

func (s *Signer) signIn(attempt Attempt) (*Session, error) {
	switch a := attempt.Account; {
	case a.Secret != "":
		session, err := s.newEntry(attempt).discover()
		if errors.Is(err, browser.ErrCodeRefused) { // the command before this one may have spent it
			session, err = s.newEntry(attempt).discover()
		}
		if errors.Is(err, browser.ErrCodeRefused) {
			err = miss.Unclear("%s cannot sign in: %v; check its TOTP secret, and this machine's clock", a.User, err)
		}
		return session, err
	case a.expired.Load():
		return nil, miss.Unclear("the saved session of %s has ended; save a new one with `walkthrough login`", a.User)
	case a.Unusable != nil:
		return nil, miss.Unclear("%s cannot sign in: %v", a.User, a.Unusable)
	}
	return Visitor(), nil
}

// discover visits the start page, and then the hint, as a visitor, and answers whatever asks for a sign-in.
func (e *entry) discover() (*Session, error) {
	start, err := e.get(e.Start)
	if err == nil && !asks(start) && start.Page().Forward != nil && e.Fence.Zone(start.Page().Forward) == fence.Home {
		start, err = e.get(start.Page().Forward)
	}
	if err != nil {
		return nil, err
	}
	door := start
	if !asks(door) && e.Hint != nil && e.Fence.Zone(e.Hint) == fence.Home && e.Hint.Path != e.Start.Path {
		if door, err = e.get(e.Hint); err != nil {
			return nil, err
		}
	}
	if !asks(door) && e.Challenge != nil {
		door = e.Challenge
	}
	switch {
	case door.Challenges("Basic"):
		return e.byHeader(ByBasic, Basic(e.Account.User, e.Account.Secret), door)
	case e.Account.surelyToken():
		return e.byHeader(ByBearer, e.Account.bearer(), door)
	case door.Unfollowed != nil && door.AsksSignIn():
		return nil, miss.Unclear("%s cannot sign in: %v, or to Identity hosts", e.Account.User, door.Unfollowed)
	case door.Status == http.StatusUnauthorized && door.Page().SignInForm() == nil:
		return e.answer401(door, start)
	case asks(door):
		return e.byForm(door)
	}
	if page := e.seekForm(start); page != nil {
		return e.byForm(page)
	}
	guess := e.withGrant(Guess, e.Account.bearer())
	if e.Fence.GatewayAuthorizes() { // a guess must not push the gateway's header out
		guess.facts.Grants = nil
	}
	return e.orInBrowser(guess, start)
}

func asks(r *api.Response) bool { return r.AsksSignIn() || r.Page().OffersSignIn() }

func (e *entry) get(u *url.URL) (*api.Response, error) { return e.send(api.Get(u, acceptsPages)) }

func (e *entry) send(call api.Call) (*api.Response, error) {
	response, err := e.Client.Send(e.Ctx, api.Via{Lane: e.lane, Jar: &e.jar}, call)
	if refusal, ok := errors.AsType[*fence.Refusal](err); ok {
		return nil, miss.Unclear("%s cannot sign in: %w", e.Account.User, refusal)
	}
	if err == nil && broken(response) {
		return nil, miss.Environment("%s cannot sign in: %s", e.Account.User, response.Summary())
	}
	return response, err
}

// broken reports whether an answer says nothing about the credentials, so that another attempt may fare better.
func broken(r *api.Response) bool {
	return r.Busy() ||
		r.Call.Method == http.MethodPost && r.First.Status == http.StatusInternalServerError ||
		r.Status == http.StatusInternalServerError && fence.IsSignInPage(r.URL)
}

func (e *entry) withGrant(method Method, authorization string) *Session {
	session := e.newSession(method, browser.State{})
	session.facts.Grants = map[string]string{fence.Origin(e.Intake.BaseURL): authorization}
	return session
}

// byHeader keeps credentials that the door turns down, for they may be good for another part of the target.
func (e *entry) byHeader(method Method, authorization string, door *api.Response) (*Session, error) {
	session := e.withGrant(method, authorization)
	if !asks(door) {
		return session, nil
	}
	return session, e.prove(session, door)
}

// prove tries a session's credentials on the page that asked for them.
func (e *entry) prove(session *Session, door *api.Response) error {
	if door == e.Challenge {
		return nil
	}
	e.lane.Grant(session.facts.Grants)
	defer e.lane.Grant(nil)
	again, err := e.get(door.Call.URL)
	if refusal, ok := errors.AsType[*fence.Refusal](err); ok && refusal.ByGateway { // the header is the gateway's; cookies may do
		e.lane.Grant(nil)
		if again, err = e.get(door.Call.URL); err == nil && !asks(again) {
			session.facts.Grants = nil
		}
	}
	session.facts.Proven = err == nil && !asks(again)
	return err
}

// answer401 tries the secret as a token, and then as a password at the usual endpoints.
func (e *entry) answer401(door, start *api.Response) (*Session, error) {
	authorization := e.Account.bearer()
	if door.Challenges("Token") && e.Account.scheme() == "" {
		authorization = "Token " + e.Account.token()
	}
	session, err := e.byHeader(ByBearer, authorization, door)
	if err != nil || session.facts.Proven {
		return session, err
	}
	if page := e.seekForm(start); page != nil {
		return e.byForm(page)
	}
	if e.Need == ForCalls || e.Browser == nil || !start.Page().Scripted {
		if other, err := e.byJSON(door); other != nil || err != nil {
			session = other
			if err != nil {
				return nil, err
			}
		}
	}
	return e.orInBrowser(session, start)
}

// orInBrowser looks for a form that only scripts show, if pages are wanted. Without one, session stands.
func (e *entry) orInBrowser(session *Session, start *api.Response) (*Session, error) {
	// A password is for some form, which a target may give only to what it takes for a browser.
	lacksForm := session.Method == Guess && !e.Account.MayBeToken()
	if e.Browser == nil || !start.Page().Scripted && !lacksForm {
		return session, nil
	}
	if e.Need == ForCalls && (session.facts.Proven || session.Method != ByBearer) {
		session.callsOnly = true
		return session, nil
	}
	other, err := e.Browser(e.Start)
	switch {
	case errors.Is(err, ErrNoForm) && e.Earlier != nil && e.Earlier.Facts().Proven:
		return &Session{Method: e.Earlier.Method, state: e.Earlier.State(), facts: e.Earlier.Facts()}, nil
	case errors.Is(err, ErrNoForm), err != nil && e.Account.MayBeToken() && e.Need == ForCalls:
		return session, nil
	}
	return other, err
}

// seekForm follows the start page's sign-in link, takes a form of that page which does not say what it is, or else tries the usual paths.
func (e *entry) seekForm(start *api.Response) *api.Response {
	links := slices.DeleteFunc(slices.Clone(start.Page().Links), func(l api.Link) bool { return !signInLink.MatchString(l.Text) })
	if len(links) > 0 {
		if page, err := e.get(links[0].URL); err == nil && page.Page().SignInForm() != nil {
			return page
		}
	}
	if start.Page().SignInForm() != nil {
		return start
	}
	for _, path := range signInPages {
		u, _ := e.Intake.Resolve(path) // a constant path resolves
		if page, err := e.get(u); err == nil && page.Page().SignInForm() != nil {
			return page
		}
	}
	return nil
}

// FromBrowser makes the session of a sign-in that was done in a tab.
func (s *Signer) FromBrowser(state browser.State, landing *url.URL) *Session {
	session := s.newSession(ByForm, state)
	session.Landing, session.facts.Proven = landing, true
	return session
}

func (s *Signer) newSession(method Method, state browser.State) *Session {
	s.collect(state)
	if len(state.Cookies)+len(state.Origins) == 0 {
		return &Session{Method: method, state: NoState}
	}
	session := &Session{Method: method, state: &state}
	if token := storedToken(state, s.Intake.BaseURL); token != "" {
		session.facts.Bearers = map[string]string{fence.Origin(s.Intake.BaseURL): "Bearer " + token}
	}
	return session
}

// collect puts the secrets of a state into the vault.
func (s *Signer) collect(state browser.State) {
	for _, cookie := range state.Cookies {
		s.Fence.CollectCookie(cookie.Name, cookie.Value)
	}
	for _, origin := range state.Origins {
		for _, item := range slices.Concat(origin.LocalStorage, origin.SessionStorage) {
			s.Fence.Collect(item.Name, item.Value)
			s.Fence.CollectJSON([]byte(item.Value))
		}
	}
}
