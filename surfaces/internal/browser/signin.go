package browser

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-rod/rod/lib/input"
)

// Login says who signs in, and where to look for the form.
type Login struct {
	User, Password string
	Start          string // the address to look from
	Page           string // the sign-in page's address, if it is known
	// Codes gives a one-time code. It is nil if the user has none.
	Codes func(context.Context) (string, error)
}

// ErrNoForm is the cause of an error from SignIn or TrySignIn when no page asks to sign in.
var ErrNoForm = unclear("no sign-in form was found")

// ErrLeadsNowhere is an ErrNoForm where the page does offer to sign in.
var ErrLeadsNowhere = fmt.Errorf("%w", ErrNoForm)

var usualSignInPaths = []string{"login", "signin", "sign-in", "users/sign_in", "accounts/login/", "auth/login", "user/login", "admin/"}

// SignIn signs in by form, and gives the address at which the form was found. A refusal is Unclear.
func (t *Tab) SignIn(ctx context.Context, login Login, terms Terms) (string, error) {
	a, page, err := t.submitSignIn(ctx, login, terms)
	if err != nil {
		return page, err
	}
	return page, a.confirmSignIn(ctx, login)
}

// TrySignIn sends the sign-in form, and leaves the outcome to a check. It uses the current page if that has the form.
func (t *Tab) TrySignIn(ctx context.Context, login Login, terms Terms) error {
	_, _, err := t.submitSignIn(ctx, login, terms)
	return err
}

// Filled is what the page's sign-in form holds.
type Filled struct {
	User, Password string
	Param          string // the name of the password's field
	SaysSo         bool   // its button says that it signs in
}

// FilledSignIn reads the form that the page announces as its sign-in. It is empty if there is none, or the page cannot be read.
func (t *Tab) FilledSignIn(ctx context.Context) Filled {
	form, _ := ask[Filled](ctx, t.top(), "filledSignIn")
	return form
}

func (t *Tab) submitSignIn(ctx context.Context, login Login, terms Terms) (*act, string, error) {
	t.patience = terms.patience()
	t.dismissUnplanned()
	t.dismissed = ""
	a := &act{Tab: t}
	page, err := a.findSignIn(ctx, login)
	if err != nil {
		return nil, "", err
	}
	return a, page, a.perform(ctx, func(ctx context.Context) error { return a.sendCredentials(ctx, login) })
}

func (a *act) state(ctx context.Context, want calm) (state pageState, err error) {
	err = a.steadily(ctx, func() (err error) {
		if err = a.settle(ctx, want, a.patience); err == nil {
			state, err = ask[pageState](ctx, a.top(), "state")
		}
		return err
	})
	return state, err
}

// showsForm gives a page that has no sign-in form yet the time to draw one, or to redirect.
func (a *act) showsForm(ctx context.Context) (bool, error) {
	state, err := a.state(ctx, calm{})
	if err == nil && !state.SignIn && a.page().document().status < http.StatusBadRequest {
		state, err = a.state(ctx, rendered)
	}
	if err == nil && state.Blank && a.page().document().status < http.StatusBadRequest {
		state, err = a.state(ctx, finished)
	}
	return state.SignIn, err
}

// findSignIn gets the form onto the page, and gives an address that leads to it.
func (a *act) findSignIn(ctx context.Context, login Login) (string, error) {
	if a.used {
		if found, err := a.showsForm(ctx); found || err != nil {
			return a.URL(), err
		}
	}
	lack := ErrNoForm
	for i, address := range signInPlaces(login, a.lane.Base) {
		a.used = true
		err := a.navigate(ctx, address)
		found := false
		if err == nil {
			found, err = a.showsForm(ctx)
		}
		if err == nil {
			err = a.arrival(ctx)
		}
		if err == nil && !found && (address == login.Start || address == login.Page) {
			var offered bool
			if found, offered, err = a.followSignInLink(ctx); offered {
				lack = ErrLeadsNowhere
			}
		}
		if found {
			return address, nil
		}
		if err != nil && (i == 0 || ctx.Err() != nil || !a.Alive()) {
			return "", err
		}
	}
	return "", fmt.Errorf("%w at %s, behind a link there, or at the usual paths", lack, a.relative(login.Start))
}

func signInPlaces(login Login, base *url.URL) []string {
	var places []string
	for _, address := range []string{login.Page, login.Start} {
		if address != "" {
			places = append(places, address)
		}
	}
	if base != nil {
		for _, path := range usualSignInPaths {
			places = append(places, base.JoinPath(path).String())
		}
	}
	return places
}

// OffersSignIn reports whether the page has a control that says no more than "Sign in".
func (t *Tab) OffersSignIn(ctx context.Context) bool {
	offers, err := ask[bool](ctx, t.top(), "offersSignIn")
	return err == nil && offers
}

// followSignInLink takes up to two clicks: one may only open a choice of ways to sign in.
func (a *act) followSignInLink(ctx context.Context) (found, offered bool, err error) {
	for range 2 {
		has, err := a.withMatch(ctx, "matchSignInLink", "", func(f *frame) (string, error) { return a.pressMatch(ctx, f, 1) })
		if offered = offered || has; err != nil || !has {
			return false, offered, err
		}
		if found, err := a.showsForm(ctx); found || err != nil {
			return found, true, err
		}
	}
	return false, true, nil
}

// withMatch makes an attempt on what one of the script's matchers picks, and reports whether it picked anything.
func (a *act) withMatch(ctx context.Context, matcher, part string, try attempt) (has bool, err error) {
	var wait string
	done, err := a.until(ctx, a.patience, func() (_ bool, err error) {
		if has, err = ask[bool](ctx, a.top(), matcher, part); err != nil || !has {
			return true, err
		}
		if wait, err = try(a.top()); strings.HasPrefix(wait, "is covered") && err == nil {
			_, err = a.Dismiss(ctx, "", Terms{Patience: a.patience})
		}
		return wait == "", err
	})
	if err == nil && !done {
		err = unclear("cannot sign in: the %s %s", strings.TrimSpace(part+" control"), wait)
	}
	return has, err
}

func (a *act) fillMatch(ctx context.Context, matcher, part, value string) (bool, error) {
	return a.withMatch(ctx, matcher, part, func(f *frame) (string, error) {
		way, err := a.enter(ctx, f, value)
		return way.Wait, err
	})
}

// sendCredentials fills the form, which may ask for the password on a second page.
func (a *act) sendCredentials(ctx context.Context, login Login) error {
	fill := func(part, value string) (bool, error) { return a.fillMatch(ctx, "matchSignIn", part, value) }
	if err := a.settle(ctx, arrived, a.patience); err != nil {
		return err
	}
	if _, err := fill("user", login.User); err != nil {
		return err
	}
	filled, err := fill("password", login.Password)
	if err == nil && !filled {
		if err = a.submit(ctx, "matchSignIn"); err != nil {
			return err
		}
		filled, err = a.until(ctx, a.patience, func() (bool, error) {
			if err := a.settle(ctx, arrived, a.patience); err != nil {
				return false, err
			}
			return fill("password", login.Password)
		})
	}
	if err != nil || !filled {
		return err // a refusal of the name alone is for the caller to judge
	}
	// A page may move the focus to its first field a moment after it has loaded, and so catch the password there.
	if form := a.FilledSignIn(ctx); form.User != "" && (form.Password != login.Password || !strings.EqualFold(form.User, login.User)) {
		for _, part := range [][2]string{{"user", login.User}, {"password", login.Password}} {
			if _, err := fill(part[0], part[1]); err != nil {
				return err
			}
		}
	}
	if _, err := a.fillCode(ctx, login); err != nil {
		return err
	}
	return a.submit(ctx, "matchSignIn")
}

func (a *act) submit(ctx context.Context, matcher string) error {
	a.begun = false
	if err := a.beginNow(ctx); err != nil {
		return err
	}
	pressed, err := a.withMatch(ctx, matcher, "submit", func(f *frame) (string, error) { return a.pressMatch(ctx, f, 1) })
	if err == nil && !pressed {
		return a.input(ctx, stroke(input.Enter, 0)...)
	}
	return err
}

// complaints is what a page has to say against a sign-in.
type complaints struct {
	Errors   []string
	AsksCode bool
}

// confirmSignIn waits until the form has gone, or the page says why not.
func (a *act) confirmSignIn(ctx context.Context, login Login) error {
	user := login.User
	var state pageState
	var page complaints
	_, err := a.until(ctx, a.patience, func() (_ bool, err error) {
		if state, err = a.state(ctx, rendered); err == nil && state.SignIn {
			state, err = a.state(ctx, finished) // an error on the form may be an old one
		}
		if err != nil {
			return false, err
		}
		if page, err = ask[complaints](ctx, a.top(), "complaints"); err != nil {
			return false, err
		}
		page.Errors = append(page.Errors, a.alerted()...)
		return !state.SignIn && !state.Blank && (!a.coded || !page.AsksCode) || len(page.Errors) > 0, nil
	})
	shown := a.page().document()
	switch {
	case err != nil:
		return err
	case shown.status >= http.StatusInternalServerError:
		return fmt.Errorf("signing in as %q was answered with status %d", user, shown.status)
	case a.coded && (page.AsksCode || state.SignIn):
		return fmt.Errorf("%w (the page says %q)", ErrCodeRefused, strings.Join(page.Errors, " "))
	case page.AsksCode && login.Codes == nil:
		return NeedsCode(user)
	case page.AsksCode:
		if err := a.sendCode(ctx, login); err != nil || !a.coded {
			return cmp.Or(err, unclear("signing in as %q needs a one-time code, and its field has gone", user))
		}
		return a.confirmSignIn(ctx, login)
	case state.SignIn && len(page.Errors) > 0:
		return unclear("signing in as %q was refused: %s", user, strings.Join(page.Errors, " "))
	case state.SignIn:
		return unclear("signing in as %q was refused: the form is still shown", user)
	case shown.method == http.MethodPost && shown.status >= http.StatusBadRequest:
		return unclear("signing in as %q was refused with status %d", user, shown.status)
	}
	return nil
}
