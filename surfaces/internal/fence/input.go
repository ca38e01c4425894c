package fence

import (
	"net/url"
	"time"

	"walkthrough/internal/route"
)

// input tells what a page sends because the user acted from what it sends while it loads.
type input struct {
	actions int       // so far in the step
	began   time.Time // the last of them
	acting  bool      // the last thing that the user did was an action, not an `open`
	arrived string    // the other page that this action has led to, if any
	// operated means that the user has done more than follow links on the page in sight, or on one that lacked something.
	operated bool
}

// SetActing says whether what pages send from now on follows from a user's
// action, such as a click, rather than from being opened.
func (g *Guard) SetActing(acting bool) {
	g.change(func() {
		if g.input.acting, g.input.arrived = acting, ""; acting {
			g.input.actions, g.input.began = g.input.actions+1, time.Now()
		}
	})
}

// Operate notes an action that may rest on the page's scripts, as following a link does not.
func (g *Guard) Operate() { g.change(func() { g.input.operated = true }) }

// navigated notes a page that is about to load. What the last one lacked bears on it only through what was done there.
func (g *Guard) navigated(r *request) {
	g.change(func() {
		if !g.input.operated || !g.lacksCode {
			g.trouble.Needed, g.input.operated, g.lacksCode = "", false, false
		}
		if g.input.arrived = address(r.url); g.input.arrived == r.referrer() {
			g.input.arrived = ""
		}
	})
}

// caused reports whether a request follows from the last action, rather than from the loading of the page that it led to.
func (in input) caused(r *request) bool {
	if r.method == route.WebSocket && !r.prompted {
		return false
	}
	return in.acting && (in.arrived == "" || r.referrer() != in.arrived || r.isNavigation())
}

// actedSince reports whether a socket that opened at an earlier moment may speak for the user.
func (in input) actedSince(opened input) bool {
	return in.actions > opened.actions || opened.acting && opened.arrived == ""
}

func (r *request) referrer() string {
	u, err := url.Parse(r.header.Get("Referer"))
	if err != nil {
		return ""
	}
	return address(u)
}
