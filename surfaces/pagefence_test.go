package surfaces_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"walkthrough/internal/result"
	"walkthrough/surfaces"
)

// ways reaches for AWAY by every means that a page has.
const ways = `<h1>Ways</h1><img src="AWAY/image"><link rel="stylesheet" href="AWAY/style"><script src="AWAY/script"></script>
<iframe src="AWAY/frame"></iframe><a href="AWAY/navigation">Leave</a> <a href="/redirect">Redirect</a>
<button onclick="window.open('AWAY/popup')">Popup</button>
<script>
fetch('AWAY/fetch', {mode: 'no-cors'}).catch(() => {});
navigator.sendBeacon('AWAY/beacon', 'x');
new EventSource('AWAY/events');
new WebSocket('AWAY/socket'.replace('http', 'ws'));
new Worker('/worker.js?worker');
navigator.serviceWorker.register('/worker.js?service-worker');
</script>`

func TestPagesReachOnlyAllowedHosts(t *testing.T) {
	bothSchemes(t, func(t *testing.T, scheme string) {
		s, outside := newSite(t, scheme), newSite(t, scheme)
		away := outside.elsewhere()
		s.answers("/{$}", 200, strings.ReplaceAll(ways, "AWAY", away))
		s.redirects("/redirect", 302, away+"/redirect")
		s.HandleFunc("/worker.js", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprintf(w, `fetch('%s/%s').catch(() => {})`, away, r.URL.RawQuery)
		})
		r := open(t, s)
		session := r.Begin(anyWrite, nil)
		defer session.Close()
		var stopped []string
		await := func(paths ...string) {
			t.Helper()
			for _, path := range paths {
				eventually(t, path+" to be stopped", func() bool {
					for _, held := range session.Withheld(t.Context()) {
						stopped = append(stopped, held.URL)
					}
					return slices.Contains(stopped, away+"/"+path)
				})
			}
		}
		r.play(session, `open /`, `heading "Ways" is shown`)
		await("image", "style", "script", "frame", "fetch", "beacon", "events", "socket", "worker", "service-worker")
		r.play(session, `open `+away+`/typed => fenced: Allowed hosts`, `open /redirect => fenced: Allowed hosts`, `open /`)
		session.Do(t.Context(), r.parse(`click link "Leave"`))
		session.Do(t.Context(), r.parse(`click button "Popup"`))
		await("typed", "redirect", "navigation", "popup")
		r.play(session, `text "Sorry" is not shown => fenced: Allowed hosts`)
		outside.wants(t, 0, "")
	})
}

func TestWhatAStoppedRequestMeansForAVerdict(t *testing.T) {
	s, outside := newSite(t, "http"), newSite(t, "http")
	away := outside.elsewhere()
	s.answers("/decorated", 200, `<h1>Shop</h1><img src="`+away+`/logo.png"><script src="`+away+`/analytics.js"></script>
		<style>@font-face {font-family: x; src: url(`+away+`/x.woff2)} h1 {font-family: x}</style>`)
	s.answers("/scripted", 200, `<h1>Shop</h1><script src="`+away+`/app.js"></script><a href="/decorated">On</a><button>Keep</button>`)
	s.answers("/framed", 200, `<iframe src="`+away+`/news"></iframe><a href="/decorated">On</a><button>Keep</button>`)
	s.answers("/eager", 200, `<button onclick="fetch('/orders', {method: 'POST'}); this.after('Saved')">Save</button>`)
	s.answers("/linking",
		200, `<a href="/counted">On</a><button onclick="fetch('/orders', {method: 'POST', keepalive: true}); `+
			`location = '/decorated'">Buy</button>`)
	s.answers("/counted", 200, `<body><script>fetch('/views', {method: 'POST'}).catch(() => document.body.append('Read on'))</script>`)
	s.answers("/starved", 200, `<h1>Shop</h1><script>fetch('/data')</script>`)
	s.answers("/stalling", 200, `<button onclick="fetch('/stall', {method: 'PUT'})">Save</button>`)
	s.HandleFunc("/stall", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.answers("/data", 503, `{}`)
	r := open(t, s)
	evidence := r.step(readOnly, `open /decorated`, `text "Sale" is not shown`, `text "Sale" is shown => mismatch`)
	if len(evidence.Stopped) < 2 || slices.ContainsFunc(evidence.Stopped, func(s result.Stopped) bool { return !s.Harmless }) {
		t.Errorf("stopped: %+v", evidence.Stopped)
	}
	r.step(readOnly, `open /scripted`, `heading "Shop" is shown`, `text "Sale" is shown => fenced: `+hostOf(away))
	r.step(readOnly, `open /scripted`, `text "Sale" is not shown => fenced: incomplete`)
	r.step(readOnly, `open /scripted`, `click link "On"`, `text "Sale" is shown => mismatch`)
	r.step(readOnly, `open /scripted`, `click button "Keep"`, `click link "On"`, `text "Sale" is shown => fenced: `+hostOf(away))
	r.step(readOnly, `open /framed`, `click button "Keep"`, `click link "On"`, `text "Sale" is shown => mismatch`)
	r.step(readOnly, `open /starved`, `text "Sale" is shown => environment: 503`)

	stalled := r.Begin(anyWrite, nil)
	r.play(stalled, `open /stalling`)
	stalled.Patience(time.Second)
	stalled.Do(t.Context(), r.parse(`click button "Save"`))
	eventually(t, "the write", func() bool { return len(s.got("PUT")) > 0 })
	r.play(stalled, `text "Saved" is shown => environment: PUT /stall has not been answered`)
	stalled.Close()

	r.step(readOnly, `open /linking`, `click link "On"`, `text "Read on" is shown`)
	for page, lines := range map[string][2]string{
		"/eager":   {`click button "Save"`, `text "Saved" is shown`},
		"/linking": {`click button "Buy"`, `heading "Shop" is shown`},
	} {
		session := r.Begin(readOnly, nil)
		r.play(session, `open `+page)
		session.Do(t.Context(), r.parse(lines[0]))
		r.play(session, lines[1]+` => fenced: add POST /orders`)
		session.Close()
	}
	s.wants(t, 0, "POST")
}

func TestAPagesWriteArrivesOnce(t *testing.T) {
	bothSchemes(t, func(t *testing.T, scheme string) {
		s := newSite(t, scheme)
		s.answers("/{$}", 200, `<form method="post" action="/reset/form"><button>Form</button></form>
			<button onclick="post('/reset/fetch', 1)">Fetch</button><button onclick="post('/timeout', 1)">Timeout</button>
			<button onclick="post('/reset/retry', 3)">Retry</button><button onclick="post('/gateway', 3)">Gateway</button>
			<script>async function post(path, tries) {
				await Promise.all([1, 2, 3].map(n => fetch('/warm' + n)));
				while (tries-- && !await fetch(path, {method: 'POST', body: 'try ' + tries}).then(r => r.ok, () => false));
				document.body.append('Gave up');
			}</script>`)
		s.HandleFunc("/reset/", reset)
		s.answers("/timeout", 408, `{}`)
		s.answers("/gateway", 504, `{}`)
		r := open(t, s)
		for _, c := range []struct {
			button, path string
			irreversible bool
		}{{"Form", "/reset/form", false}, {"Fetch", "/reset/fetch", false}, {"Timeout", "/timeout", false}, {"Retry", "/reset/retry", true},
			{"Gateway", "/gateway", true}} {
			permit := anyWrite
			permit.Irreversible = c.irreversible
			session := r.Begin(permit, nil)
			r.play(session, `open /`)
			session.Do(t.Context(), r.parse(`click button "`+c.button+`"`))
			if c.button != "Form" {
				session.Do(t.Context(), r.parse(`text "Gave up" is shown`))
			}
			if got := session.Do(t.Context(), r.parse(`text "Error" is not shown`)); got.Outcome == result.Done || !session.Wrote() {
				t.Errorf("%s: an absence after a lost write is %s; wrote: %v", c.button, got.Outcome, session.Wrote())
			}
			session.Close()
			s.wants(t, 1, "POST "+c.path)
		}
	})
}

func TestAHeldFormLeavesThePageAsItIs(t *testing.T) {
	s := newFormSite(t, "http")
	r := open(t, s.site, asAnn)
	session := r.Begin(surfaces.Permit{Hold: surfaces.HoldWrites}, nil)
	defer session.Close()
	r.play(session, `fill field "Note" with "kept"`)
	session.Hold(surfaces.HoldAll)
	r.play(session, `click button "Log out"`, `value of field "Note" is "kept"`, `open /me`)
	if held := slices.DeleteFunc(session.Withheld(t.Context()), func(s surfaces.Withheld) bool { return s.Harmless }); len(held) != 2 ||
		!held[0].Write ||
		!held[0].Navigation {
		t.Errorf("held: %+v", held)
	}
	s.wants(t, 1, "POST")
	s.wants(t, 0, "GET /me")
}

func TestSocketsAndStreams(t *testing.T) {
	bothSchemes(t, func(t *testing.T, scheme string) {
		s := newSite(t, scheme)
		s.answers("/{$}", 200, `<button onclick="socket.send('delete ' + 'x'.repeat(200000)); socket.send('ping')">Delete</button><script>
			const show = e => document.body.append(Object.assign(document.createElement('p'), {textContent: e.data}));
			const socket = new WebSocket(location.origin.replace('http', 'ws') + '/live');
			socket.onopen = () => socket.send('hello');
			socket.onmessage = new EventSource('/events').onmessage = show;
			</script>`)
		s.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: streamed\n\n")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		})
		var mu sync.Mutex
		heard := map[string]int{}
		count := func(word string) int {
			mu.Lock()
			defer mu.Unlock()
			return heard[word]
		}
		s.Handle("/live", websocket.Handler(func(conn *websocket.Conn) {
			for data := make([]byte, 6); ; {
				var message string
				if websocket.Message.Receive(conn, &message) != nil {
					return
				}
				word := string(data[:copy(data, message)])
				mu.Lock()
				heard[word]++
				mu.Unlock()
				_ = websocket.Message.Send(conn, "heard "+word)
			}
		}))
		r := open(t, s)
		for i, permit := range []surfaces.Permit{readOnly, {Hold: surfaces.HoldWrites}, writes("WS /live")} {
			session := r.Begin(permit, nil)
			r.play(session, `open /`, `text "streamed" is shown`)
			if permit.Hold == surfaces.HoldNothing {
				r.play(session, `text "heard hello" is shown`)
			} else {
				eventually(t, "the greeting to be held", func() bool { return len(session.Withheld(t.Context())) == 1 })
			}
			session.Do(t.Context(), r.parse(`click button "Delete"`))
			eventually(t, "the ping that follows the message", func() bool { return count("ping") == i+1 })
			held, allowed := session.Withheld(t.Context()), permit.Writes.Any()
			if (count("delete") == 1) != allowed || (len(held) == 1 && held[0].Method == "WS") == allowed || session.Wrote() != allowed {
				t.Errorf("%+v: %d arrived, %d held", permit, count("delete"), len(held))
			}
			session.Close()
		}
	})
}

func TestAPagesCredentialsStayWithTheirOrigin(t *testing.T) {
	s, side, listed := basicSite(t, "http"), newSite(t, "http"), newSite(t, "http")
	s.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "1"})
		reply(w, 200, `<img src="`+side.URL+`/logo.png"><a href="/away">Away</a>`)
	})
	s.redirects("/away", 302, listed.URL+"/there")
	listed.answers("/there", 200, `<h1>There</h1>`)
	open(t, s, asAnn, "**Allowed hosts:** "+hostOf(listed.URL)).step(readOnly,
		`heading "Inbox" is shown`, `open /page`, `click link "Away"`, `heading "There" is shown`)
	side.wants(t, 1, "GET /logo.png")
	for _, r := range append(side.got(""), listed.got("GET /there")...) {
		if leaked := r.Header.Get("Authorization") + r.Header.Get("Cookie"); leaked != "" {
			t.Errorf("%s got %q", r.URL, leaked)
		}
	}
}
