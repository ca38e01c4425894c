package browser

import (
	"context"
)

// ErrCodeRefused is the cause of an error from SignIn when the page did not take a one-time code.
var ErrCodeRefused = unclear("the one-time code was refused")

// NeedsCode is the error of a user who is asked for a one-time code, and has no source of them.
func NeedsCode(user string) error {
	return unclear("signing in as %q needs a second factor; "+
		"give its TOTP secret in the intake, or save a session with `walkthrough login`", user)
}

// fillCode types a one-time code if the page has a field for one and the user has a source, and reports whether it did.
func (a *act) fillCode(ctx context.Context, login Login) (bool, error) {
	if login.Codes == nil {
		return false, nil
	}
	if asked, err := ask[bool](ctx, a.top(), "matchCode", "code"); err != nil || !asked {
		return false, err
	}
	code, err := login.Codes(ctx)
	if err != nil {
		return false, err
	}
	a.coded = true
	return a.fillMatch(ctx, "matchCode", "code", code)
}

// sendCode answers a page that asks for a one-time code alone. Some send it themselves, at its last digit.
func (a *act) sendCode(ctx context.Context, login Login) error {
	if _, err := a.fillCode(ctx, login); err != nil {
		return err
	}
	var waits bool
	err := a.steadily(ctx, func() (err error) {
		if err = a.settle(ctx, rendered, a.patience); err == nil {
			waits, err = ask[bool](ctx, a.top(), "codeWaits")
		}
		return err
	})
	if err != nil || !waits {
		return err
	}
	return a.submit(ctx, "matchCode")
}
