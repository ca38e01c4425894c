// Package pending has the browser driver's signatures until that driver is joined.
package pending

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
)

var errPending = errors.New("the browser driver is not joined yet")
var ErrNoSignInForm = errors.New("no form")

type Options struct {
	Binary, URL      string
	Headed           bool
	SlowMo           time.Duration
	Proxy, TrustSPKI string
}
type Browser struct{}
type Tab struct{}
type Lane struct {
	Proxy     string
	Transport http.RoundTripper
	Base      *url.URL
}
type State struct {
	Cookies []Cookie
	Origins []Origin
}
type Cookie struct {
	Name, Value, Domain, Path string
	Expires                   float64
	HTTPOnly, Secure          bool
	SameSite                  string
}
type Origin struct {
	Origin                       string
	LocalStorage, SessionStorage []Item
}
type Item struct{ Name, Value string }
type Terms struct {
	Patience       time.Duration
	Values         action.Lookup
	ErrorPageMeant bool
}
type Done struct {
	Note     string
	Captured map[string]string
}
type Seen struct {
	action.Observation
	Held bool
	Note string
}
type Login struct{ User, Password, Start, Page string }
type Shot struct {
	PNG           []byte
	URL           string
	Width, Height int
	Marks         []result.Box
}

func Find(string, bool) (string, error)                           { return "", errPending }
func Launch(context.Context, Options) (*Browser, error)           { return nil, errPending }
func OutcomeOf(error) result.Outcome                              { return result.Environment }
func (*Browser) Alive() bool                                      { return false }
func (*Browser) Version() string                                  { return "" }
func (*Browser) Close()                                           {}
func (*Browser) NewTab(context.Context, Lane) (*Tab, error)       { return nil, errPending }
func (*Tab) Alive() bool                                          { return false }
func (*Tab) Close()                                               {}
func (*Tab) Cookies(context.Context) ([]Cookie, error)            { return nil, errPending }
func (*Tab) SetCookies(context.Context, []Cookie) error           { return errPending }
func (*Tab) Export(context.Context) (State, error)                { return State{}, errPending }
func (*Tab) Import(context.Context, State) error                  { return errPending }
func (*Tab) Reset(context.Context) error                          { return errPending }
func (*Tab) Blank() bool                                          { return true }
func (*Tab) URL() string                                          { return "" }
func (*Tab) Do(context.Context, action.Line, Terms) (Done, error) { return Done{}, errPending }
func (*Tab) Watch(context.Context, []action.Line, Terms) error    { return errPending }
func (*Tab) Check(context.Context, action.Line, func(action.Observation) bool, Terms) (Seen, error) {
	return Seen{}, errPending
}
func (*Tab) Peek(context.Context, action.Line, Terms) (Seen, error) { return Seen{}, errPending }
func (*Tab) Read(context.Context, action.Subject, Terms) (action.Observation, error) {
	return action.Observation{}, errPending
}
func (*Tab) Settle(context.Context, time.Duration) error          { return errPending }
func (*Tab) Outline(context.Context) (outline.Page, error)        { return outline.Page{}, errPending }
func (*Tab) CSRF(context.Context) (string, error)                 { return "", errPending }
func (*Tab) SignIn(context.Context, Login, Terms) (string, error) { return "", errPending }
func (*Tab) TrySignIn(context.Context, Login, Terms) error        { return errPending }
func (*Tab) Screenshot(context.Context, []string) (Shot, error)   { return Shot{}, errPending }
func (*Tab) Problems() (console, failed []string)                 { return nil, nil }
