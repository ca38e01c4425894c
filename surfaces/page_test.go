package surfaces_test

import (
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"walkthrough/internal/action"
	"walkthrough/surfaces"
)

func TestEachAccountHasItsOwnTabAndSession(t *testing.T) {
	s := newFormSite(t, "https")
	r := open(t, s.site, asAnn)
	evidence := r.step(surfaces.Permit{Step: "S1"},
		`fill field "Note" with "ann's"`,
		`sign in as "bob"`, `heading "Hello bob" is shown`, `value of field "Note" is empty`,
		`act as a visitor`, `open /`, `sign-in page is shown`,
		`sign in as "ann"`, `value of field "Note" is "ann's"`,
	)
	if len(evidence.Screenshots) != 3 || evidence.Screenshots[0].File != "evidence/S1.png" {
		t.Fatalf("screenshots: %+v", evidence.Screenshots)
	}
	if _, err := os.Stat(filepath.Join(r.dir, evidence.Screenshots[2].File)); err != nil {
		t.Error(err)
	}
	var steps sync.WaitGroup
	for _, user := range []string{"ann", "bob", "ann"} {
		steps.Go(func() { r.step(readOnly, `sign in as "`+user+`"`, `heading "Hello `+user+`" is shown`) })
	}
	steps.Wait()
	s.wants(t, 2, "POST /login")
}

func TestSessionsEndAndBeginInTheBrowser(t *testing.T) {
	s := newFormSite(t, "http")
	r := open(t, s.site, asAnn)
	hello := `heading "Hello ann" is shown`
	r.step(anyWrite, `click button "Log out"`, `text "Goodbye" is shown`, `open /`, `sign-in page is shown`)
	r.step(readOnly, hello)
	s.sessions.Clear()
	r.step(readOnly, `open /`, hello)
	r.step(readOnly, `try to sign in as "bob" with password "no"`, `text "That is the wrong password." is shown`)
	r.step(readOnly, `try to sign in as "bob"`, `heading "Hello bob" is shown`)
	r.step(readOnly, `open /login`, `fill field "User" with "bob"`, `fill field "Password" with "{password.bob}"`, `click button "Log in"`,
		`heading "Hello bob" is shown`)
	r.step(readOnly, hello, `act as a visitor`, `sign-in page is shown`)
	r.step(anyWrite, `sign in afresh as "ann"`, hello, `click button "Log out"`, `text "Goodbye" is shown`)
	before := len(s.got("POST /login"))
	r.step(readOnly, hello)
	s.wants(t, before, "POST /login")
}

func TestASessionThatIsTiedToItsClientIsMadeInTheBrowser(t *testing.T) {
	s, front := newFormSite(t, "http"), newSite(t, "http")
	front.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if logins := front.got("POST /login"); len(logins) > 0 && logins[len(logins)-1].UserAgent() != r.UserAgent() {
			r.Header.Del("Cookie")
		}
		s.ServeHTTP(w, r)
	})
	open(t, front, asAnn).step(readOnly, `heading "Hello ann" is shown`)
}

func TestPagesAndCallsShareCookies(t *testing.T) {
	s := newFormSite(t, "http")
	s.HandleFunc("/set/{value}", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "cart", Value: r.PathValue("value"), Path: "/"})
		reply(w, 200, `<p>Set</p><script>localStorage.kept = 'kept'</script>`)
	})
	s.HandleFunc("/cart", func(w http.ResponseWriter, r *http.Request) {
		value := "nothing"
		if cookie, err := r.Cookie("cart"); err == nil {
			value = cookie.Value
		}
		reply(w, 200, `<p>Cart: `+value+`</p><script>document.body.append('Storage: ' + localStorage.kept)</script>`)
	})
	r := open(t, s.site, asAnn)
	r.step(anyWrite,
		`open /set/lamp`, `send GET /cart`, `body contains "lamp"`,
		`send GET /set/desk`, `open /cart`, `text "Cart: desk" is shown`,
		`open /`, `send POST /notes`, `status is 201`,
	)
	r.step(readOnly, `send GET /cart`, `body contains "desk"`, `send GET /set/sofa`)
	r.step(readOnly, `open /cart`, `text "Cart: sofa" is shown`, `text "Storage: kept" is shown`)
	r.step(readOnly, `act as a visitor`, `open /set/rug`, `text "Set" is shown`)
	r.step(readOnly, `act as a visitor`, `open /cart`, `text "Cart: nothing" is shown`, `text "Storage: undefined" is shown`)
}

const singlePageApp = `<main></main><script>
const main = document.querySelector('main');
async function show() {
	const me = await fetch('/api/me', {headers: {Authorization: 'Bearer ' + atob(localStorage.s || '')}});
	if (me.ok) await fetch('/api/visits', {method: 'POST'}).catch(() => {});
	if (me.ok) return main.innerHTML = '<h1>Hello ' + (await me.json()).user + '</h1>';
	main.innerHTML = '<label>User <input id="u"></label><label>Password <input id="p" type="password"></label><button>Sign in</button>';
	main.querySelector('button').onclick = async () => {
		const answer = await fetch('/api/auth/login', {method: 'POST', body: JSON.stringify({username: u.value, password: p.value})});
		if (answer.ok) { localStorage.s = btoa((await answer.json()).data.accessToken); show(); }
	};
}
show();
</script>`

func TestCallsTakeTheBearerTokenOfASinglePageApp(t *testing.T) {
	s := newSite(t, "http")
	issuesToken(s)
	s.answers("/{$}", 200, singlePageApp)
	r := open(t, s, asAnn)
	r.step(surfaces.Permit{Hold: surfaces.HoldWrites}, `heading "Hello ann" is shown`)
	evidence := r.step(readOnly, `send GET /api/me`, `json $.user is "ann"`, `heading "Hello ann" is shown`)
	s.wants(t, 1, "POST")
	if strings.Contains(asJSON(evidence), issued) {
		t.Error("the token is in the evidence")
	}
}

func TestOnlySignInReachesAnIdentityHost(t *testing.T) {
	s, identity := newFormSite(t, "http"), newSite(t, "http")
	s.redirects("/start", 302, identity.elsewhere()+"/authorize")
	identity.answers("GET /authorize", 200, loginForm(""))
	identity.answers("POST /login", 200,
		`<form method="post" action="`+s.URL+`/callback"></form><script>document.forms[0].submit()</script>`)
	s.HandleFunc("POST /callback", func(w http.ResponseWriter, r *http.Request) {
		s.sessions.Store("from-identity", "ann")
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "from-identity", Path: "/"})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	r := open(t, s.site, asAnn, "**Start page:** /start", "**Identity hosts:** "+hostOf(identity.elsewhere()))
	r.step(readOnly, `open /`, `heading "Hello ann" is shown`, `open /start => fenced: only sign-in`)
	openCalls(t, s.site, asAnn, "**Start page:** /start").step(readOnly, `send GET /me => unclear: Identity hosts`)
}

func TestWatchSaysWhetherTheChecksHeldAlready(t *testing.T) {
	s := newSite(t, "http")
	s.answers("/{$}",
		200, `<h1>Shop</h1><button onclick="const p = document.createElement('p'); p.append('Oops'); this.after(p); `+
			`setTimeout(() => p.remove(), 100)">Save</button>`)
	r := open(t, s)
	session := r.Begin(readOnly, nil)
	defer session.Close()
	shop, saved, oops := r.parse(`heading "Shop" is shown`), r.parse(`text "Saved" is shown`), r.parse(`text "Oops" is not shown`)
	if session.Watch(t.Context(), []action.Line{shop}) {
		t.Error("a check holds on a blank tab")
	}
	s.wants(t, 0, "")
	r.play(session, `open /`)
	if session.Watch(t.Context(), []action.Line{shop, saved}) || !session.Watch(t.Context(), []action.Line{shop, oops}) {
		t.Error("Watch is wrong about what holds")
	}
	r.play(session, `click button "Save"`, `text "Oops" is not shown => mismatch`)
}

func TestLoginSavesASessionForLaterRuns(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Setenv("HOME", t.TempDir())
	}
	s := newFormSite(t, "http")
	s.sessions.Store("made-by-hand", "ann")
	s.HandleFunc("/by-hand", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "made-by-hand", Path: "/"})
		http.Redirect(w, r, "/", http.StatusFound)
	})
	done := func() error { return nil }
	if _, err := open(t, s.site, "**Test account:** ann").Login(t.Context(), "", done); err == nil {
		t.Error("a session is saved from the sign-in page")
	}
	file, err := open(t, s.site, "**Test account:** ann", "**Start page:** /by-hand").Login(t.Context(), "", done)
	if err != nil {
		t.Fatal(err)
	}
	defer os.Remove(file)
	if info, err := os.Stat(file); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
	openCalls(t, s.site, "**Test account:** ann").step(readOnly, `send GET /me`, `json $.user is "ann"`)
}

func TestAPageThatOnlyLinksToTheSignInSaysNothingOfWhetherOneIsAskedTo(t *testing.T) {
	s := newFormSite(t, "http")
	s.HandleFunc("GET /public", func(w http.ResponseWriter, r *http.Request) {
		reply(w, 200, `<h1>News</h1><a href="/login">Log in</a> <a href="/">Login history</a>`)
	})
	r := open(t, s.site, asAnn)
	r.step(anyWrite, `click button "Log out"`, `open /public`, `sign-in page is shown => unclear: only a link`)
	r.step(readOnly, `try to sign in as "bob" with password "no"`, `open /public`, `sign-in page is not shown => unclear: only a link`)
	r.step(readOnly, `act as a visitor`, `open /public`, `sign-in page is not shown`, `sign-in page is shown => mismatch`)
}
