package surfaces

import (
	"cmp"
	"context"
	"net/url"

	"walkthrough/internal/action"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/miss"
)

// csrf gives the token for a write to a URL. It reads the start page for one only once in a session.
func (st *seat) csrf(ctx context.Context, to *url.URL) account.CSRF {
	known := st.session.Facts().CSRF
	if token := st.tokenAtHand(ctx); token != "" {
		known.Token = token
	} else if cookie, _ := st.jar.CSRFCookie(to); cookie == "csrftoken" { // Django takes the cookie itself
		known.Token = ""
	} else if known.Token == "" && !known.Sought {
		known.Token, known.Sought = st.tokenAt(ctx, st.step.target.start, st.session.Landing), true
	}
	if st.page != nil {
		known.Field = cmp.Or(st.page.CSRFField, known.Field)
	}
	st.session.Learn(func(facts *account.Facts) { facts.CSRF = known })
	return known
}

// tokenAtHand gives the token on the seat's page, or on the last one that a call returned.
func (st *seat) tokenAtHand(ctx context.Context) string {
	if st.tab != nil && !st.tab.Blank() {
		if token, _ := st.tab.CSRF(ctx); token != "" { // a tab that is broken shows at the next line
			st.step.target.fence.Collect(action.CSRF, token)
			return token
		}
	}
	if st.page != nil {
		return st.page.CSRF
	}
	return ""
}

// tokenAt reads pages until one has a token. A nil URL is passed over.
func (st *seat) tokenAt(ctx context.Context, pages ...*url.URL) string {
	for _, u := range pages {
		if u == nil {
			continue
		}
		if response, err := st.transmit(ctx, api.Get(u, "text/html")); err == nil && response.Page().CSRF != "" {
			return response.Page().CSRF
		}
	}
	return ""
}

// csrfToken gives the value of {csrf} in a line.
func (s *Session) csrfToken(ctx context.Context, line action.Line) (string, error) {
	st, start := s.acting, s.target.start
	if err := st.enter(ctx, account.ForCalls); err != nil {
		return "", err
	}
	if err := st.pull(ctx); err != nil {
		return "", err
	}
	var form *url.URL // a form is often shown where it is sent
	if line.Request != nil && line.Request.Form != nil {
		if resolved, err := (action.Line{Verb: action.Open, Value: line.Request.Path}).Resolve(s.lookup); err == nil {
			form, _ = s.target.config.Intake.Resolve(resolved.Value.Plain()) // the line itself reports a bad path
		}
	}
	cookie := func() string {
		_, token := st.jar.CSRFCookie(cmp.Or(form, start))
		return token
	}
	for _, source := range []func() string{
		func() string { return st.tokenAtHand(ctx) },
		func() string { return st.tokenAt(ctx, start, st.session.Landing) },
		func() string { return st.session.Facts().CSRF.Token },
		cookie,
		func() string { return st.tokenAt(ctx, form) },
		cookie,
	} {
		if token := source(); token != "" {
			return token, nil
		}
	}
	return "", miss.Unclear("no CSRF token was found in a cookie or on the start page; open a page that has the form first")
}
