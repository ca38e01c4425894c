package surfaces

import (
	"context"
	"reflect"
	"slices"

	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/browser"
)

// Kept is what pages had kept in the browser at one moment, such as which sections are open.
type Kept struct {
	signIn *browser.State // what the session began with
	state  *browser.State // nil if that was still all
}

// Kept notes what the acting account's pages have kept by now.
func (s *Session) Kept(ctx context.Context) Kept {
	kept := Kept{signIn: s.acting.from}
	if tab := s.acting.tab; tab != nil {
		if state, err := tab.Export(ctx); err == nil {
			kept.state = &state
		}
	}
	return kept
}

// Rewind has the next page that loads find what was kept earlier, or else at a later sign-in. Cookies that no script can set stay
// as they are, since the server may have renewed the session in them.
func (s *Session) Rewind(ctx context.Context, to Kept) error {
	st := s.acting
	if st.tab == nil || st.from == nil {
		return nil
	}
	if to.state == nil || to.signIn != st.from {
		to.state = st.from
	}
	now, err := st.tab.Export(ctx)
	if err != nil {
		return err
	}
	only := func(httpOnly bool, all []browser.Cookie) []browser.Cookie {
		return slices.DeleteFunc(slices.Clone(all), func(c browser.Cookie) bool { return c.HTTPOnly != httpOnly })
	}
	was := browser.State{Cookies: slices.Concat(only(true, now.Cookies), only(false, to.state.Cookies)), Origins: to.state.Origins}
	sameStorage := slices.EqualFunc(now.Origins, was.Origins, func(a, b browser.Origin) bool { return reflect.DeepEqual(a, b) })
	if sameStorage && len(account.Changes(now.Cookies, was.Cookies)) == 0 {
		return nil
	}
	return st.tab.Import(ctx, was)
}
