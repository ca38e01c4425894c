package surfaces

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/diag"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/fence"
)

const acceptsPages = "text/html, */*;q=0.8"

// Reach asks for the start page as a visitor, and returns a *diag.Error if the target is dead, or the way to it is shut.
func (t *Target) Reach(ctx context.Context) error {
	lane := t.fence.NewLane()
	lane.Assign(fence.NewGuard(Permit{}))
	response, err := t.client.Send(ctx, api.Via{Lane: lane}, api.Get(t.start, acceptsPages))
	in, next := t.config.Intake, "start the application, or correct the Base URL"
	refusal, refused := errors.AsType[*fence.Refusal](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case refused && refusal.ByGateway:
		return diag.At(in.Pos("gateway credentials"), "%v", refusal).Then("check the user's name and its password")
	case response.First.Status == http.StatusProxyAuthRequired:
		next = "the proxy wants a password: give its URL with one in HTTP_PROXY and HTTPS_PROXY, in place of a Proxy field"
	case response.First.Status != 0 && !fence.Unavailable(response.First.Status):
		return nil
	}
	if err == nil {
		err = errors.New(response.Summary())
	}
	why := t.config.Vault.Mask(err.Error())
	if cause, advice, ok := strings.Cut(why, "; "); ok { // an error that knows its cure
		why, next = cause, advice
	}
	return diag.At(in.Pos("base url"), "the target at %s does not answer: %s", in.BaseURL.Redacted(), why).Then("%s", next)
}

// Enter signs in as an account, or for "" stays a visitor, and asks for the start page. It says how, or why that was turned away.
func (t *Target) Enter(ctx context.Context, user string) (string, error) {
	s := t.Begin(Permit{}, nil)
	defer s.Close()
	line := action.Line{Verb: action.SignIn, Value: action.Literal(user)}
	if user == "" {
		line = action.Line{Verb: action.Visit}
	}
	if _, err := s.dispatch(ctx, line, false); err != nil {
		return "", err
	}
	st := s.acting
	c := &call{seat: st, request: api.Get(t.start, acceptsPages), reads: true}
	if err := st.enter(ctx, account.ForCalls); err != nil {
		return "", err
	}
	if st.session.Facts().Proven {
		return st.signedIn(), nil
	}
	if err := s.make(ctx, c); err != nil {
		return "", err
	}
	const gateway = "if that is a gateway before the application, add Gateway credentials or Extra headers to the intake, or check them"
	switch r := c.response; {
	case st.session.Facts().Proven:
	case st.account != nil && (r.AsksSignIn() || st.session.Method == account.ByBasic && r.Page().OffersSignIn()):
		return "", fmt.Errorf("%w (%s)\n%s", st.unproven("the start page"), r.Summary(), gateway)
	case r.Status == http.StatusUnauthorized:
		return "", fmt.Errorf("the start page asks for a sign-in (%s); add a Test account and Credentials\n%s", r.Summary(), gateway)
	case r.Status == http.StatusForbidden && st.account == t.testAccount():
		return "", fmt.Errorf("the start page is forbidden (%s); name a Start page that opens\n%s", r.Summary(), gateway)
	case r.Unfollowed != nil:
		return "", fmt.Errorf("the start page leads elsewhere, and %w\n%s", r.Unfollowed, gateway)
	case st.session.Method == account.Guess && !st.account.MayBeToken(): // its form may be one that only a browser gets
		if err := st.enter(ctx, account.ForPages); err != nil {
			return "", err
		}
	}
	return st.signedIn(), nil
}

func (st *seat) signedIn() string {
	switch {
	case st.account == nil:
		return "steps act as a visitor"
	case st.session.Method == account.Guess && len(st.session.Facts().Grants) == 0:
		return fmt.Sprintf("acting as %s, whom the target has not yet asked to sign in", st.account.User)
	}
	return fmt.Sprintf("signed in as %s %s", st.account.User, st.session.Method)
}
