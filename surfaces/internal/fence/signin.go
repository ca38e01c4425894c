package fence

import (
	"bytes"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/route"
	"walkthrough/internal/signout"
)

var (
	signInPath = regexp.MustCompile(`(?i)/((wp|api|user|admin|do|obtain|access|jwt)[_-])?(log[_-]?[io]n([_-]check)?|sign[_-]?in|` +
		`sessions?|auth|authenticate|token|token-auth|auth-with-password|j_security_check|callback/credentials|(log|sign)in/` +
		`(access-token|email|password|local)|auth/local)(\.\w+)?/?$`)
	signInPage = regexp.MustCompile(`(?i)/((wp|user|admin)[_-])?(log[_-]?[io]n|sign[_-]?in|sessions?/new|authorize|sso)(\.\w+)?(/|$)`)
	// A script that serves every page is told by one of these parameters what to do.
	operationParam = regexp.MustCompile(`(?i)^_?(action|act|do|task|op|cmd|page|route|view|mode)$`)
	refreshPath    = regexp.MustCompile(
		`(?i)(token|auth|session|jwt)s?[/_-]?(refresh|renew)/?$|/(refresh|renew)[_-]?(token|session)/?$|^(/api)?(/v\d+)?/refresh/?$`)
	signInField   = regexp.MustCompile(`(?i)^(user)?(log_?in|sign_?in|token_?auth|authenticate|refresh_?token)(user)?$`)
	aboutSignIn   = regexp.MustCompile(`(?i)auth|log[_-]?[io]n|sign[_-]?in|token|session|callback|sso|saml|oidc|[cx]srf|identi|credential`)
	userField     = regexp.MustCompile(`(?i)^(user_?name|e-?mail|login|identifier)$`)
	passwordField = regexp.MustCompile(`(?i)passw|pwd|^pass$|^pw$`)
)

// IsSignInPage reports whether an address is named like a sign-in page.
func IsSignInPage(u *url.URL) bool { return names(u, signInPage.MatchString) }

// names reports whether the path matches, or the operation that the query asks for.
func names(u *url.URL, matches func(path string) bool) bool {
	for name, values := range route.Query(u) {
		if operationParam.MatchString(name) && matches("/"+values[0]) {
			return true
		}
	}
	return matches(u.Path)
}

// Typed is a page's sign-in form, as a step's own lines have filled it in.
type Typed struct {
	User, Password string
	Param          string // the name of the password's field
}

// Expect says that the next action may send a sign-in form, or with nil that it will not.
func (l *Lane) Expect(form *Typed) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.typed = form
}

// typedInto gives the expected form if the request carries its password, which a script may have hashed.
func (l *Lane) typedInto(r *request) *Typed {
	l.mu.Lock()
	defer l.mu.Unlock()
	if form := l.typed; form != nil && r.byPage &&
		(form.Param != "" && r.fields.Has(form.Param) || slices.Contains(r.values(), form.Password)) {
		return form
	}
	return nil
}

func (r *request) values() []string { return slices.Concat(slices.Collect(maps.Values(r.fields))...) }

// signsIn recognises a request that only signs in: one password, sent from a page's sign-in
// form, to a route with one of the usual names, or in the shape that a sign-in was seen to have.
func (f *Fence) signsIn(r *request) bool {
	if r.method != http.MethodPost || r.override != "" {
		return false
	}
	if r.typed != nil {
		return true
	}
	if ops := operations(r.fields.Get("query")); len(ops) > 0 {
		return len(ops) == 1 && len(r.fields["query"]) == 1 && len(ops[0].fields) == 1 && signInField.MatchString(ops[0].fields[0])
	}
	if r.passwords() != 1 {
		return false
	}
	_, seen := f.signIns.Load(r.shape())
	return seen || signInPath.MatchString(r.url.Path)
}

// servesSignIn reports whether a write that is sent while an account signs in is part of
// that, rather than something that the page it lands on does by itself.
func (f *Fence) servesSignIn(r *request) bool {
	return !r.byPage || r.zone == Identity || r.isNavigation() || r.passwords() > 0 || f.carriesCode(r) ||
		aboutSignIn.MatchString(r.url.RequestURI()) || f.signsIn(r) ||
		slices.ContainsFunc(slices.Collect(maps.Keys(r.fields)), userField.MatchString)
}

// learnSignIn notes the shape of a request that was sent while an account signed in.
func (f *Fence) learnSignIn(r *request) {
	if r.passwords() == 1 {
		f.signIns.Store(r.shape(), true)
	}
}

func (r *request) refreshesToken() bool {
	grant := r.fields.Get("grant_type") + r.url.Query().Get("grant_type")
	return r.method == http.MethodPost && r.override == "" && (grant == "refresh_token" || refreshPath.MatchString(r.url.Path))
}

func (r *request) signsOut() bool {
	deletes := r.method == http.MethodDelete || r.override == http.MethodDelete
	return signout.Mentioned(r.url.RequestURI()) && !r.isAsset() || deletes && signInPath.MatchString(r.url.Path)
}

// onlySignsOut reports whether the request ends the session and does no more, which is no write.
func (p passage) onlySignsOut() bool {
	if p.method == route.WebSocket || p.isAsset() || p.destination() == "script" || p.named(p.guard.permit.Writes.Routes) {
		return false
	}
	deletes := p.method == http.MethodDelete || p.override == http.MethodDelete
	return signout.Only(p.url.Path, deletes) || names(p.url, func(path string) bool { return signout.Only(path, false) })
}

// Know notes an account's credentials, by which a Hold tells a right password from a wrong one.
func (f *Fence) Know(user, password string) { f.passwords.Store(user, password) }

// KnowCode notes a one-time code, by which a sign-in's request is told from others, and keeps it secret.
func (f *Fence) KnowCode(code string) {
	f.vault.Add(code)
	f.codes.Store(code, true)
}

func (f *Fence) carriesCode(r *request) bool {
	for code := range f.codes.Range {
		if bytes.Contains(r.body, []byte(code.(string))) {
			return true
		}
	}
	return false
}

func (f *Fence) knowsPassword(r *request) bool {
	values := r.values()
	if form := r.typed; form != nil {
		if values = []string{form.User, form.Password}; form.User == "" { // the name was given on an earlier page
			for user := range f.passwords.Range {
				values = append(values, user.(string))
			}
		}
	}
	return slices.ContainsFunc(values, func(user string) bool {
		password, known := f.passwords.Load(user)
		return known && password != "" && slices.Contains(values, password.(string))
	})
}

func (r *request) passwords() int {
	if r.typed != nil {
		return 1
	}
	n := 0
	for name, values := range r.fields {
		if passwordField.MatchString(name) {
			n += len(values)
		}
	}
	return n
}

func (r *request) shape() string {
	return Origin(r.url) + r.url.Path + " " + strings.Join(slices.Sorted(maps.Keys(r.fields)), " ")
}
