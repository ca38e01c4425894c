package account

import (
	"net/http"
	"net/url"
	"strings"

	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/fence"
)

// CSRF is what is known of how a session guards against forged requests.
type CSRF struct {
	Token  string // from a page, or from a header of a page's own call
	Field  string // the form field that carries it
	Header string // the header in which the application's own calls carry it
	Sought bool   // a page has been searched for it
}

// CSRFCookie gives the name and value of the cookie, among those for u, that holds a CSRF token.
func (j *Jar) CSRFCookie(u *url.URL) (name, token string) {
	for _, cookie := range j.Cookies(u) {
		if fence.CSRFName.MatchString(cookie.Name) && (name == "" || strings.EqualFold(cookie.Name, "XSRF-TOKEN")) {
			name, token = cookie.Name, strings.Trim(cookie.Value, `"`)
		}
	}
	if decoded, err := url.PathUnescape(token); err == nil {
		token = decoded
	}
	return name, token
}

// Sign gives a write the token in the places where frameworks look for it, and
// the Origin and Referer that a page would send. A call that has a token of its own keeps just that.
func (c CSRF) Sign(call *api.Call, jar *Jar, page *url.URL) {
	call.Default("Origin", page.Scheme+"://"+page.Host)
	call.Default("Referer", page.String())
	if NamesToken(*call) {
		return
	}
	cookie, token := jar.CSRFCookie(call.URL)
	if strings.Contains(strings.ToLower(cookie), "xsrf") { // Angular's convention, which Laravel and Spring follow
		call.Default("X-XSRF-TOKEN", token)
		if strings.EqualFold(c.Header, "X-XSRF-TOKEN") || c.Token == "" {
			return
		}
	}
	if c.Token != "" {
		token = c.Token
	}
	if token == "" {
		return
	}
	for _, header := range c.headers() {
		call.Default(header, token)
	}
	if isForm(*call) && c.Field != "" {
		call.AddField(c.Field, token)
	}
}

func (c CSRF) headers() []string {
	switch {
	case c.Header != "":
		return []string{c.Header}
	case strings.Contains(c.Field, "RequestVerificationToken"):
		return []string{"RequestVerificationToken"}
	}
	return []string{"X-CSRF-Token", "X-CSRFToken"}
}

// NamesToken reports whether a call has a header or form field for a CSRF token.
func NamesToken(call api.Call) bool {
	form, _ := url.ParseQuery(string(call.Body)) // what parses is kept
	return isForm(call) && namesToken(form) || namesToken(call.Header)
}

func isForm(call api.Call) bool { return call.Header.Get("Content-Type") == api.FormType }

func namesToken[M url.Values | http.Header](fields M) bool {
	for name := range fields {
		if fence.CSRFName.MatchString(name) {
			return true
		}
	}
	return false
}
