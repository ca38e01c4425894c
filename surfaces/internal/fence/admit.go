package fence

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"walkthrough/internal/result"
	"walkthrough/internal/route"
)

// Refusal is the error of a request that the fence stopped.
type Refusal struct {
	Request    string // "POST /orders"
	URL        string
	Why        string // the cause, and what would allow it
	Held       bool   // by a Hold, rather than for breaking a rule
	ByGateway  bool   // it left, and the gateway kept it from the application
	navigation bool
	quiet      http.Header // if set, a page is answered with these and no content, rather than with an error
}

func (r *Refusal) Error() string {
	if r.ByGateway {
		return "the gateway turned away " + r.Request + ": " + r.Why
	}
	return "the fence stopped " + r.Request + ": " + r.Why
}

// passage is a request with the fence's reading of it.
type passage struct {
	*request
	guard  *Guard
	write  bool
	signIn bool // it belongs to signing in, and is exempt from Writes and Hold
	// guess is a sign-in with a password that may be wrong, which a Hold keeps back.
	guess      bool
	background bool // it is one of the Permit's Background writes
}

// counts reports whether the request is a write of the step's.
func (p passage) counts() bool {
	return p.write && !p.signIn && !p.background && (!p.byPage || !p.onlySignsOut())
}

func (l *Lane) classify(r *request, guard *Guard, signingIn bool) passage {
	p := passage{request: r, guard: guard, write: guard.isWrite(l.fence, r)}
	switch {
	case signingIn && (!p.write || l.fence.servesSignIn(r)):
		p.signIn = true
		l.fence.learnSignIn(r)
	case p.write:
		p.signIn = r.refreshesToken() || r.zone != Identity && l.fence.signsIn(r)
		p.guess = p.signIn && !r.refreshesToken() && !l.fence.knowsPassword(r)
		p.background = !p.signIn && guard.isBackground(r)
	case guard.Hold() != HoldNothing:
		p.write = guard.ushersAside(r)
	}
	return p
}

// admit gives nil if the request may go. A write that may go has been announced.
func (l *Lane) admit(p passage) *Refusal {
	refusal := &Refusal{Request: p.String(), URL: p.url.String(), navigation: p.isNavigation()}
	if l.fence.hosts.own(p.url) {
		refusal.Why = "that is the port of the review page, which the target may never reach"
	} else if refusal.Why = p.hostFault(); refusal.Why == "" {
		refusal.Why = l.redirectFault(p)
	}
	if refusal.Why == "" {
		if why, held := l.permitFault(p); why != "" && !p.vouchedFor() {
			refusal.Why, refusal.Held = why, held
		}
	}
	if refusal.Why == "" && p.counts() {
		refusal.Why = p.guard.depart(p)
	}
	if refusal.Why == "" {
		return nil
	}
	if refusal.Held && p.write {
		refusal.quiet = p.quietAnswer()
	}
	p.guard.refused(p, refusal)
	return refusal
}

func (p passage) hostFault() string {
	switch {
	case p.zone == Outside:
		return fmt.Sprintf("%s is not an allowed host; to allow it, add it to Allowed hosts in the intake", p.url.Host)
	case p.zone == Identity && !p.signIn:
		return fmt.Sprintf("only sign-in may reach %s; to let steps reach it, add it to Allowed hosts in the intake", p.url.Host)
	case p.zone == SidePort && (p.write || p.method != http.MethodGet && p.method != http.MethodHead || p.header.Get("Upgrade") != ""):
		return fmt.Sprintf("another port of the target's host gets only GETs; to allow more, add %s to Allowed hosts in the intake",
			p.url.Host)
	}
	return ""
}

func (l *Lane) permitFault(p passage) (why string, held bool) {
	permit, hold := p.guard.permit, p.guard.Hold()
	forbidden := p.named(permit.Forbidden) && !p.isExactly(permit.Spared)
	switch {
	case hold != HoldNothing && p.guess:
		return "held back, so that no account is locked by a wrong password", true
	case p.signIn && (!forbidden || p.passwords() == 1 || p.refreshesToken()):
		return "", false
	case hold == HoldWrites && p.write && !forbidden && p.ushered():
		return "", false
	case hold == HoldAll, hold == HoldWrites && (p.write || p.onlySignsOut()):
		return "held back, so that nothing changes on the target", true
	case p.background && (forbidden || !p.named(permit.Released)):
		return fmt.Sprintf("the page sends it by itself, and it leaves only if it is contained and the plan is pre-authorized; "+
			"if it only reads, add %s to Read-only requests in the intake", p), true
	case forbidden:
		return "it is known to escape the environment, and this step is not confirmed for it", false
	case !p.counts(), permit.Writes.Unknown, p.named(permit.Writes.Routes):
		return "", false
	}
	return fmt.Sprintf("it is not among the step's Writes; add %s there or, if it only reads, to Read-only requests in the intake", p),
		false
}

// depart lets a write out, or says why not. Once the answer to a write of an
// irreversible step is lost or overdue, a page's second try would be a second arrival.
func (g *Guard) depart(p passage) (why string) {
	if p.method != route.WebSocket {
		g.change(func() {
			if g.permit.Irreversible && p.byPage && (g.lost[p.String()] || g.inFlight[p.identity()] > 0) {
				why = "the page sent it again with no answer to the first, which may have arrived; " +
					"an irreversible action is sent at most once"
				return
			}
			put(&g.inFlight, p.identity(), g.inFlight[p.identity()]+1)
			if p.byPage && !p.harmless() && g.input.caused(p.request) {
				put(&g.awaited, p.identity(), p.String())
			}
		})
	}
	if why != "" {
		return why
	}
	if err := g.BeginWrite(p.String()); err != nil {
		return err.Error()
	}
	return ""
}

// landed ends what depart began.
func (g *Guard) landed(p passage, connected, answered bool) {
	g.change(func() {
		g.inFlight[p.identity()]--
		delete(g.awaited, p.identity())
		if at := slices.Index(g.writes, p.String()); !connected && at >= 0 {
			g.writes = slices.Delete(g.writes, at, at+1)
		} else if connected && !answered {
			put(&g.lost, p.String(), true)
		}
	})
}

func (r *request) identity() string {
	return fmt.Sprintf("%s %s %x", r.method, r.url, sha256.Sum256(r.body))
}

func (g *Guard) refused(p passage, refusal *Refusal) {
	harmless := p.harmless()
	stopped := result.Stopped{
		Method: p.method, URL: p.url.String(), ContentType: p.header.Get("Content-Type"),
		Body: strings.ToValidUTF8(string(p.body[:min(len(p.body), 1<<20)]), "\uFFFD"),
		Why:  refusal.Why, Navigation: refusal.navigation, Write: p.write, Outside: p.zone < Allowed, Harmless: harmless,
	}
	held := Withheld{Stopped: stopped, Role: p.role()}
	g.withhold(held)
	if p.background && !harmless && !p.isBeacon() {
		g.change(func() { put(&g.own, p.String(), held) })
	}
	if refusal.navigation && !p.isFrame() {
		g.change(func() { g.turned = refusal })
	}
	if harmless || refusal.Held || !p.byPage {
		return
	}
	g.change(func() {
		keepFirst(&g.trouble.Needed, refusal.Error())
		g.lacksCode = g.lacksCode || !p.isFrame()
		if g.input.caused(p.request) && (p.write && p.zone != Outside || refusal.navigation && !p.isFrame()) {
			keepFirst(&g.trouble.Undone, refusal.Error())
		}
	})
}

// broke notes that a page got no answer from the target, or only a gateway's.
func (g *Guard) broke(p passage, what string, answered bool) {
	if !p.byPage || p.harmless() || p.zone < Allowed {
		return
	}
	g.change(func() {
		keepFirst(&g.trouble.Broken, p.String()+": "+what)
		if p.write && !p.signIn && g.input.caused(p.request) && !answered {
			keepFirst(&g.trouble.Lost, p.String()+": "+what)
		}
	})
}
