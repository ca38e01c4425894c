package account

import (
	"maps"
	"net/url"
	"reflect"
	"slices"
	"sync"

	"walkthrough/surfaces/internal/browser"
)

// Method is how a session was come by.
type Method string

// The methods, as they read after "signed in".
const (
	Nothing  Method = "with no credentials"
	Guess    Method = "with the secret as a bearer token, as the target has not yet asked for a sign-in"
	ByBasic  Method = "by HTTP Basic authentication"
	ByBearer Method = "with a bearer token"
	ByForm   Method = "through the sign-in form"
	ByJSON   Method = "through the sign-in endpoint"
	Saved    Method = "with a saved session"
)

// Need is what a session is wanted for.
type Need int

// The needs.
const (
	ForCalls Need = iota
	ForPages
)

// NoState is the state of a browser that has been nowhere. It is never changed.
var NoState = &browser.State{}

// Session is what lets requests pass as an account's. It is safe for concurrent use.
type Session struct {
	Method Method
	// Landing is the page that a sign-in form led to.
	Landing *url.URL
	// callsOnly marks a session for which the browser has yet to look for a sign-in form.
	callsOnly bool

	mu    sync.Mutex
	state *browser.State // replaced, never changed, so that a pointer tells whether a tab is up to date
	facts Facts
}

// Facts is what is known of a session besides its cookies and storage.
type Facts struct {
	// Grants are, by origin, the Authorization headers that the fence adds.
	Grants map[string]string
	// Bearers are those that the application's own pages send, which API calls then send too.
	Bearers map[string]string
	// Proven says that the target let the session in where it asks a visitor to sign in.
	Proven bool
	// Unbrowsed says that the form was sent over HTTP, and no page has yet taken the session.
	// One that is tied to its client, or needs what a script stores, will not do for pages.
	Unbrowsed bool
	// Read lists a few URLs that the session has read, and Wrote says that a write of it was let in.
	Read  []*url.URL
	Wrote bool
	CSRF  CSRF
}

// Visitor returns a session with nothing in it.
func Visitor() *Session { return &Session{Method: Nothing, state: NoState} }

// Serves reports whether the session is good for a need.
func (s *Session) Serves(need Need) bool { return need == ForCalls || !s.callsOnly }

// Facts gives what is known. Its maps must not be changed.
func (s *Session) Facts() Facts {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.facts
}

// Learn changes what is known.
func (s *Session) Learn(change func(*Facts)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.facts)
}

// With gives a copy of headers with more added.
func With(headers, more map[string]string) map[string]string {
	all := make(map[string]string, len(headers)+len(more))
	maps.Copy(all, headers)
	maps.Copy(all, more)
	return all
}

// State gives the cookies and storage, which must not be changed.
func (s *Session) State() *browser.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// Commit takes over what a step changed between two states, and leaves what steps beside it
// have changed meanwhile. It returns the state that after now stands for.
func (s *Session) Commit(before *browser.State, after browser.State) *browser.State {
	changes := Changes(before.Cookies, after.Cookies)
	sameStorage := len(before.Origins)+len(after.Origins) == 0 || reflect.DeepEqual(before.Origins, after.Origins)
	if len(changes) == 0 && sameStorage {
		return before
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state == before {
		s.state = &after
		return s.state
	}
	jar := Jar{All: slices.Clone(s.state.Cookies)}
	for _, cookie := range changes {
		jar.put(cookie)
	}
	merged := browser.State{Cookies: jar.All, Origins: after.Origins}
	if sameStorage {
		merged.Origins = s.state.Origins
	}
	s.state = &merged
	return &after
}
