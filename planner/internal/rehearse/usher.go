package rehearse

import (
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/route"
	"walkthrough/internal/secret"
	"walkthrough/internal/signout"
	"walkthrough/internal/words"
	"walkthrough/surfaces"
)

// usher rules on what one line may send, as the requests reach the fence.
type usher struct {
	mu sync.Mutex
	errand
	went    []string        // the pages that the line asked for, redirects included
	let     []route.Route   // its writes that left
	wrote   bool            // it has tried to write, so that the GETs after that only fetch the result
	fetched map[string]bool // the paths that pages have read by themselves, with no query
}

// errand is a line, and the terms on which it is done.
type errand struct {
	line   action.Line
	page   *outline.Page          // the last that was seen before it
	acting []route.Route          // the GETs that are known to write
	lets   func(route.Route) bool // which of its writes may leave; nil for none
}

func (u *usher) begin(e errand) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.errand, u.went, u.let, u.wrote = e, nil, nil, false
}

// end tells what the line sent. Its rule stays in force for what the page sends late, but no more writes leave.
func (u *usher) end() (went []string, let []route.Route) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.lets = nil
	return u.went, u.let
}

func (u *usher) Lets(r surfaces.Request) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	sent := route.Route{Method: r.Method, Path: r.URL.EscapedPath()}
	u.wrote = u.wrote || r.Method != http.MethodGet
	if u.lets == nil || !u.lets(sent) {
		return false
	}
	u.let = append(u.let, sent)
	return true
}

func (u *usher) Acts(r surfaces.Request) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	acts := u.acts(r)
	if r.Navigation && !acts {
		u.went = append(u.went, r.URL.RequestURI())
	}
	if !r.Caused && !acts && len(r.URL.RawQuery) == 0 {
		u.fetched[addressOf(r.URL.EscapedPath()).path()] = true
	}
	return acts
}

func (u *usher) acts(r surfaces.Request) bool {
	to := addressOf(r.URL.RequestURI())
	if slices.ContainsFunc(u.acting, func(known route.Route) bool { return known.Matches(http.MethodGet, r.URL.EscapedPath()) }) {
		return true
	}
	if !r.Navigation && (pagePart.MatchString(to.path()) && !slices.ContainsFunc(to.segments, isID) || u.loadsRecord(to)) {
		return false
	}
	// What a page loads by itself, where a redirect leads and an address that is spelled out are held only if they act on something.
	surely := to.acts() && (to.namesRecord() || len(to.query) > 0 || len(to.segments) > 2)
	byLink := u.line.Verb != action.Open && u.line.Verb != action.Send && u.line.Verb != action.Reload && u.line.Verb != action.GoBack
	if r.Navigation && len(u.went) > 0 || !r.Caused {
		return surely && to.namesRecord()
	}
	if links := u.linksTo(to); len(links) > 0 {
		return (byLink || to.namesRecord() || len(to.segments) > 1) && !slices.ContainsFunc(links, func(link outline.Control) bool {
			return reads(u.page, link)
		})
	}
	switch {
	case !byLink:
		return surely
	case r.Navigation && u.line.Target != nil && u.line.Target.Role == action.Link && !u.isScripted():
		return !reads(u.page, outline.Control{Name: u.name(), Href: r.URL.RequestURI()})
	case u.name() != "" && signout.Named(u.name()):
		return true
	}
	return to.acts() || to.echoes(u.name()) && (to.namesRecord() || len(to.segments) > 2) && !to.endsInID() && !u.sendsForm(to) ||
		u.presses(to, r.Navigation)
}

// pagePart matches the templates and icons that a page is built from, whatever they are called.
var pagePart = regexp.MustCompile(`\.(?:ejs|hbs|mustache|tmpl|tpl|svg)$`)

// loadsRecord reports whether the address ends in the name of the record whose own link, to a route of the page's script, was clicked.
func (u *usher) loadsRecord(to address) bool {
	name := u.name()
	said := words.Split(name)
	if len(said) == 0 || isVerb(said[0]) || len(to.segments) == 0 || to.segments[len(to.segments)-1] != name {
		return false
	}
	links := slices.DeleteFunc(slices.Clone(u.page.Controls), func(c outline.Control) bool { return c.Name != name || c.Row == 0 })
	return len(links) == 1 && u.page.Lists[links[0].List-1].Count > 1 && strings.HasSuffix(links[0].Href, "/"+url.PathEscape(name))
}

func (u *usher) name() string {
	if u.line.Target == nil {
		return ""
	}
	return u.line.Target.Name.Plain()
}

// linksTo gives the page's links to an address or, if there is none, those that the line may have clicked and whose script added to the
// query.
func (u *usher) linksTo(to address) (links []outline.Control) {
	var clicked []outline.Control
	for _, c := range u.page.Controls {
		written := addressOf(c.Href)
		switch {
		case c.Href == "" || !slices.EqualFunc(written.segments, to.segments, standsFor):
		case maps.EqualFunc(written.query, to.query, func(a, b []string) bool { return slices.EqualFunc(a, b, standsFor) }):
			links = append(links, c)
		case c.Name == u.name() && !to.acts():
			clicked = append(clicked, c)
		}
	}
	if len(links) == 0 {
		return clicked
	}
	return links
}

// standsFor reports whether a part of a link is the part that was sent. A token in it is masked.
func standsFor(written, sent string) bool {
	return written == sent || strings.Contains(written, secret.Placeholder)
}

// isScripted reports whether the line's link was seen on the page. It then leads elsewhere than it says, like a button.
func (u *usher) isScripted() bool {
	return slices.ContainsFunc(u.page.Controls, func(c outline.Control) bool {
		return c.Name == u.name() || c.Target.String() == u.line.Target.String()
	})
}

// sendsForm reports whether the address is that of a form with fields to fill, such as a search.
func (u *usher) sendsForm(to address) bool {
	return slices.ContainsFunc(u.page.Controls, func(c outline.Control) bool {
		return c.Input != nil && c.Form > 0 && addressOf(u.page.Forms[c.Form-1].Action).path() == to.path()
	})
}
