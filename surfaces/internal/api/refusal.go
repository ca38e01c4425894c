package api

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/surfaces/internal/miss"
)

var (
	refusing = regexp.MustCompile(`(?i)\b(errors?|failed|invalid|incorrect|required|must|cannot|can['’]?t|could ` +
		`?n[o'’]t|not|unable|denied|forbidden|unauthori[sz]ed|too (long|short|small|large|low|high|many|few)|already|missing|please ` +
		`(enter|give|fill|provide|choose|select|correct))\b`)
	agreeing = regexp.MustCompile(`(?i)\b(success\w*|saved|created|added|updated|changed|deleted|removed|sent|placed|cancell?ed|thanks?)\b`)
	negated  = regexp.MustCompile(`(?i)(\b(not|cannot|never|no|nothing|already|must|only|unable|failed|from)|n['’]t)\b[^.,;:!]*`)
	// messageParam names a query parameter by which a redirect hands a message to its page.
	messageParam = regexp.MustCompile(`(?i)err|msg|message|flash|notice|alert|invalid|fail|success|saved`)
	recordNumber = regexp.MustCompile(`[/=](\d+|[\da-fA-F-]{16,})(?:$|[/?&])`)
)

// Plainly gives the address at which the page that a redirect led to shows no message about the call, or nil if there is no such page.
func (r *Response) Plainly() *url.URL {
	if !r.Redirected() || r.Status != http.StatusOK || !r.isHTML() {
		return nil
	}
	plain, query := *r.URL, r.URL.Query()
	maps.DeleteFunc(query, func(name string, _ []string) bool { return messageParam.MatchString(name) })
	plain.RawQuery = query.Encode()
	return &plain
}

// said gives the page's lines about the call: those that it no longer has when it is read again.
func (r *Response) said() []string {
	if r.Again == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Page().Lines), func(line string) bool { return slices.Contains(r.Again.Page().Lines, line) })
}

// saying gives the line in which the page refuses the call, and the one in which it agrees.
func (r *Response) saying() (refusal, consent string) {
	for _, line := range r.said() {
		marked := slices.ContainsFunc(r.Page().Complaints, func(complaint string) bool { return strings.Contains(complaint, line) })
		if marked || refusing.MatchString(line) {
			refusal = cmp.Or(refusal, line)
		}
		if agreeing.MatchString(negated.ReplaceAllString(line, "")) {
			consent = cmp.Or(consent, line)
		}
	}
	return refusal, consent
}

// observeRefusal finds one if the application itself turned the request down. A form does that with
// its page again, status 200, and the error text on it: at once, or by way of a redirect.
func (r *Response) observeRefusal(check action.Line) (action.Observation, error) {
	want := check.Want.Text.Plain()
	saysSo := check.Test.TakesValue() && judge.HasWords(r.Words(), want)
	if why := r.Misdirected(); why != "" && !saysSo {
		return action.Observation{}, miss.Unclear("%s, which says nothing about what was sent: %s", why, r.Summary())
	}
	saw := action.Observation{Values: []string{r.Gist()}}
	if saysSo {
		saw.Values[0] = r.Words()
	}
	refusal, consent := r.saying()
	switch {
	case r.Status/100 == 4, saysSo && r.Status == http.StatusOK:
		saw.Found = 1
	case csrfRefusal.MatchString(refusal):
		return action.Observation{}, miss.Unclear("the target refused its CSRF token, which says nothing about what was sent: %s",
			r.Summary())
	case refusal != "" && consent == "" && !r.leadsToNewRecord():
		saw.Found = 1
	case r.Status != http.StatusOK, check.Test == action.IsRefusedWith:
	case !r.Redirected() && len(r.Page().Complaints) > 0:
		return action.Observation{},
			miss.Unclear("%s, with a page that holds the error %q; if that is its refusal, expect `request is refused with` that text",
				r.Summary(), r.Gist())
	case (r.Redirected() || r.showsFormAgain()) && r.isHTML() && (refusal != "" || consent == "" && !r.leadsToNewRecord()):
		return action.Observation{}, miss.Unclear("%s, and that page does not tell whether the request was taken", r.Summary())
	}
	return saw, nil
}

// showsFormAgain reports whether the page has a form that posts to where the call went.
func (r *Response) showsFormAgain() bool {
	return slices.ContainsFunc(r.Page().Forms, func(f Form) bool { return f.Method == http.MethodPost && f.Action.Path == r.Call.URL.Path })
}

// leadsToNewRecord reports whether a redirect names an id that the call did not.
func (r *Response) leadsToNewRecord() bool {
	plain := r.Plainly()
	if plain == nil || r.showsFormAgain() {
		return false
	}
	return slices.ContainsFunc(recordNumber.FindAllStringSubmatch(plain.RequestURI(), -1), func(id []string) bool {
		return !strings.Contains(r.Call.URL.RequestURI()+string(r.Call.Body), id[1])
	})
}

// Gist is the little of the answer that says how the call went: a page's message or heading, or the start of another body.
func (r *Response) Gist() string {
	const most = 40
	text := r.Words()
	if page := r.Page(); r.isHTML() {
		refusal, consent := r.saying()
		telling := []string{refusal, consent}
		if r.Again == nil {
			telling = page.Complaints
		}
		text = cmp.Or(slices.Concat(telling, []string{page.Heading}, page.Lines)...)
	}
	if words := strings.Fields(text); len(words) > most {
		return strings.Join(words[:most], " ") + " …"
	}
	return text
}
