package surfaces_test

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func loginForm(message string) string {
	return `<h1>Please sign in</h1><p>` + message + `</p><form method="post" action="/login"><input type="hidden" name="nonce" value="n1">
		<label>User <input name="who"></label><label>Password <input type="password" name="password"></label><button>Log in</button></form>`
}

// formSite has a sign-in form, sessions in a cookie, and a CSRF token in a meta tag.
type formSite struct {
	*site
	sessions sync.Map // user by cookie
}

func newFormSite(t *testing.T, scheme string) *formSite {
	s := &formSite{site: newSite(t, scheme)}
	s.answers("GET /login", 200, loginForm(""))
	s.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("password") != password || r.FormValue("nonce") != "n1" {
			reply(w, 200, loginForm("That is the wrong password."))
			return
		}
		id := rand.Text()
		s.sessions.Store(id, r.FormValue("who"))
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: id, Path: "/", HttpOnly: true})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	s.private("/{$}", func(w http.ResponseWriter, _ *http.Request, user string) {
		reply(w, 200, `<meta name="csrf-token" content="token-of-`+user+`"><h1>Hello `+user+
			`</h1><label>Note <input></label><form method="post" action="/logout"><button>Log out</button></form>`)
	})
	s.private("GET /me", func(w http.ResponseWriter, _ *http.Request, user string) {
		reply(w, 200, asJSON(map[string]string{"user": user}))
	})
	s.private("POST /notes", func(w http.ResponseWriter, r *http.Request, user string) {
		if token := r.Header.Get("X-CSRF-Token") + r.FormValue("_csrf"); token != "token-of-"+user || r.Header.Get("Origin") != s.URL {
			reply(w, 403, `{"error": "invalid CSRF token"}`)
			return
		}
		reply(w, 201, `{}`)
	})
	s.private("POST /logout", func(w http.ResponseWriter, r *http.Request, _ string) {
		cookie, _ := r.Cookie("sid")
		s.sessions.Delete(cookie.Value)
		reply(w, 200, `<p>Goodbye</p>`)
	})
	return s
}

func (s *formSite) private(pattern string, handle func(w http.ResponseWriter, r *http.Request, user string)) {
	s.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("sid"); err == nil {
			if user, ok := s.sessions.Load(cookie.Value); ok {
				handle(w, r, user.(string))
				return
			}
		}
		http.Redirect(w, r, "/login", http.StatusFound)
	})
}

// basicSite lets ann in everywhere, and bob only to /send.
func basicSite(t *testing.T, scheme string) *site {
	s := newSite(t, scheme)
	s.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if user, given, _ := r.BasicAuth(); given != password || user != "ann" && r.URL.Path != "/send" {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			reply(w, 401, `Unauthorized`)
			return
		}
		reply(w, 200, `<h1>Inbox</h1>`)
	})
	return s
}

func TestAPlainFormNeedsNoBrowserAndIsSentOnce(t *testing.T) {
	s := newFormSite(t, "http")
	r := openCalls(t, s.site, asAnn)
	var steps sync.WaitGroup
	for range 8 {
		steps.Go(func() { r.step(readOnly, `send GET /me`, `json $.user is "ann"`) })
	}
	steps.Wait()
	s.wants(t, 1, "POST /login")
	r.step(readOnly,
		`sign in as "viewer"`, `send GET /me`, `json $.user is "bob"`,
		`act as a visitor`, `send GET /me`, `status is 302`,
		`sign in as "ann"`, `send GET /me`, `json $.user is "ann"`,
		`sign in as "nobody" => unclear: Other accounts`,
	)
	s.wants(t, 2, "POST /login")
}

func TestAnAPIThatIgnoresTheSessionGetsThePassword(t *testing.T) {
	for _, refusal := range []int{401, 404} {
		s := newFormSite(t, "http")
		s.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
			if user, given, _ := r.BasicAuth(); given == password {
				reply(w, 200, asJSON(map[string]string{"user": user}))
				return
			}
			reply(w, refusal, `{}`)
		})
		r := openCalls(t, s.site, asAnn)
		r.step(anyWrite, `send GET /me`, `send GET /api/me`, `json $.user is "ann"`, `send POST /api/notes`, `status is 200`)
		s.wants(t, 1, "POST /api/notes")
		r.step(readOnly, `act as a visitor`, `send GET /api/me`, `status is 4xx`)
		r.step(readOnly, `sign in afresh as "ann"`, `send GET /api/me`, `json $.user is "ann"`)
	}
}

func TestCallsCarryTheSessionsCSRFToken(t *testing.T) {
	s := newFormSite(t, "http")
	evidence := openCalls(t, s.site, asAnn).step(anyWrite,
		`send POST /notes with json {}`, `status is 201`,
		`send POST /notes with form "_csrf" = "{csrf}"`, `status is 201`,
		`send POST /notes with header "X-CSRF-Token" = "wrong"`, `status is 403`,
	)
	if strings.Contains(asJSON(evidence), "token-of-ann") {
		t.Error("the token is in the evidence")
	}
}

func TestAnEndedSessionIsRenewed(t *testing.T) {
	s := newFormSite(t, "http")
	r := openCalls(t, s.site, asAnn)
	r.step(anyWrite, `send POST /logout`, `send GET /me`, `status is 302`)
	r.step(readOnly, `send GET /me`, `json $.user is "ann"`)
	s.sessions.Clear()
	r.step(readOnly, `send GET /me`, `json $.user is "ann"`)
	s.wants(t, 3, "POST /login")

	r.step(anyWrite, `sign in afresh as "ann"`, `send POST /logout`)
	r.step(readOnly, `send GET /me`, `json $.user is "ann"`)
	s.wants(t, 4, "POST /login")

	s.sessions.Clear()
	once := anyWrite
	once.Irreversible = true
	r.step(once, `send POST /notes`, `status is 201`)
	s.wants(t, 1, "POST /notes")
}

func TestAFailedSignInIsUnclearAndNotRepeated(t *testing.T) {
	s := newFormSite(t, "http")
	r := openCalls(t, s.site, "**Test account:** ann", "**Credentials:** env:SURFACES_WRONG")
	for range 3 {
		r.step(readOnly, `send GET /me => unclear: "That is the wrong password."`)
	}
	s.wants(t, 1, "POST /login")

	r = openCalls(t, s.site, "**Test account:** ann", "**Credentials:** env:SURFACES_UNSET")
	r.step(readOnly, `send GET /me => unclear: SURFACES_UNSET is not set`)
	if r.Credentials() == nil {
		t.Error("an unset variable is not reported")
	}
	openCalls(t, s.site, "**Test account:** ann").step(readOnly, `send GET /me`, `status is 200 => unclear: no Credentials`)
}

func TestASignInSurvivesAHiccupAtAnyOfItsRequests(t *testing.T) {
	for _, status := range []int{500, 503} {
		for nth := range int32(5) {
			s, front := newFormSite(t, "http"), newSite(t, "http")
			var seen atomic.Int32
			front.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
				if seen.Add(1) == nth+1 {
					w.WriteHeader(status)
					return
				}
				s.ServeHTTP(w, r)
			})
			r := openCalls(t, front, asAnn)
			session := r.Begin(readOnly, nil)
			session.Do(t.Context(), r.parse(`send GET /me`))
			session.Close()
			r.step(readOnly, `send GET /me`, `json $.user is "ann"`)
		}
	}
}

func TestASignInThatKeepsItsCookie(t *testing.T) {
	s := newSite(t, "http")
	var in atomic.Bool
	s.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "same"})
		reply(w, 200, map[bool]string{true: "Hello", false: loginForm("")}[in.Load()])
	})
	s.HandleFunc("POST /login", func(_ http.ResponseWriter, r *http.Request) { in.Store(r.FormValue("password") == password) })
	openCalls(t, s, "**Test account:** ann", "**Credentials:** env:SURFACES_WRONG").step(readOnly, `send GET / => unclear: refused`)
	openCalls(t, s, asAnn).step(readOnly, `send GET /`, `body is "Hello"`)
}

func TestAStartPageThatOnlyForwardsLeadsToTheForm(t *testing.T) {
	s := newFormSite(t, "http")
	s.answers("GET /index.html", 200, `<meta http-equiv="Refresh" content="0; URL='door/way'">`)
	s.answers("GET /door/way", 200, loginForm(""))
	openCalls(t, s.site, asAnn, "**Start page:** /index.html").step(readOnly, `send GET /me`, `json $.user is "ann"`)
	s.wants(t, 2, "GET /door/way")
}

func TestAFormBehindAButtonOrWithNoWordForItIsFound(t *testing.T) {
	for name, start := range map[string]string{
		"button": `<script></script><ul role="menubar"><li role="menuitem" style="padding: 20px">
			<form method="post" action="/door"><button>Login</button></form></ul>`,
		"only for a browser": strings.ReplaceAll(loginForm(""), "/login", "/way"),
		"wordless": `<form method="post" action="/way" name="change"><input type="hidden" name="nonce" value="n1">
			<input name="who"><input name="password" type="password"><button>Send</button></form>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := &formSite{site: newSite(t, "http")}
			s.answers("POST /door", 200, strings.ReplaceAll(loginForm(""), "/login", "/way"))
			s.HandleFunc("POST /way", func(w http.ResponseWriter, r *http.Request) {
				if r.FormValue("password") == password {
					http.SetCookie(w, &http.Cookie{Name: "sid", Value: rand.Text(), Path: "/"})
				}
				http.Redirect(w, r, "/", http.StatusSeeOther)
			})
			s.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
				if _, err := r.Cookie("sid"); err == nil {
					reply(w, 200, "<h1>Hello</h1>")
				} else if name == "only for a browser" && r.Header.Get("Sec-Fetch-Mode") == "" {
					reply(w, 200, "<p>Your browser is not supported")
				} else {
					reply(w, 200, start)
				}
			})
			open(t, s.site, asAnn).step(readOnly, `open /`, `heading "Hello" is shown`)
		})
	}
}

func TestASignInThatLeadsToNoFormLetsNoStepActAsAVisitor(t *testing.T) {
	s := newSite(t, "http")
	s.answers("GET /{$}", 200, `<script></script><h1>Welcome</h1><button>Log in</button>`)
	open(t, s, "**Test account:** ann", "**Credentials:** env:SURFACES_WRONG").step(readOnly, `open / => unclear: no sign-in form`)
}

func TestASessionThatLivesInTheAddressIsNamedAsTheCause(t *testing.T) {
	s := newSite(t, "http")
	s.answers("GET /{$}", 200, `<script></script><form method="post"><input name="u" aria-label="User">`+
		`<input type="password" name="p"><button>Log in</button></form>`)
	s.answers("POST /{$}", 200, `<h1>Welcome</h1><a href="/?key=0123456789abcdef">Rooms</a>`)
	open(t, s, asAnn).step(readOnly, `open / => unclear: sets no cookie`)
}

func TestBasic(t *testing.T) {
	s := basicSite(t, "http")
	r := openCalls(t, s, asAnn)
	r.step(readOnly, `sign in as "bob"`, `send GET /messages`, `status is 401`, `status is 200 => mismatch`)
	r.step(anyWrite, `sign in as "bob"`, `send POST /send`, `status is 200`, `act as a visitor`, `send GET /`, `status is 401`)
	s.wants(t, 1, "POST /send")

	wrong := openCalls(t, s, "**Test account:** ann", "**Credentials:** env:SURFACES_WRONG")
	wrong.step(readOnly, `send GET /messages`, `status is 200 => unclear: did not accept`, `status is 401 => unclear: did not accept`)
}

func guardedByToken(s *site, token string) {
	s.HandleFunc("/api/me", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			reply(w, 401, `{"error": "who are you?"}`)
			return
		}
		reply(w, 200, `{"user": "ann"}`)
	})
}

func TestBearerToken(t *testing.T) {
	s := newSite(t, "http")
	guardedByToken(s, password)
	openCalls(t, s, asAnn).step(anyWrite, `sign in as "bob"`, `send POST /api/me`, `status is 200`, `sign in as "ann"`, `send GET /api/me`,
		`status is 200`)
	s.wants(t, 1, "POST")
	openCalls(t, s, "**Credentials:** env:SURFACES_WRONG").step(readOnly, `send GET /api/me`, `status is 200 => unclear: did not accept`)
}

const issued = "issued-0123456789"

func issuesToken(s *site) {
	guardedByToken(s, issued)
	s.HandleFunc("POST /api/auth/login", func(w http.ResponseWriter, r *http.Request) {
		var login struct{ Username, Password string }
		if json.NewDecoder(r.Body).Decode(&login) != nil || login.Username != "ann" || login.Password != password {
			reply(w, 401, `{"error": "wrong password"}`)
			return
		}
		reply(w, 200, `{"data": {"accessToken": "`+issued+`"}}`)
	})
}

func TestAJSONSignInEndpointIsFound(t *testing.T) {
	s := newSite(t, "http")
	issuesToken(s)
	r := openCalls(t, s, asAnn)
	r.step(readOnly, `send GET /api/me`, `json $.user is "ann"`, `sign in as "bob"`, `send GET /api/me => unclear: refused`)
	if r.vault.Mask(issued) == issued {
		t.Error("the token is not in the vault")
	}
}

func TestAWriteFindsOutHowToSignInWithoutBeingVisited(t *testing.T) {
	s := newSite(t, "http")
	var paid atomic.Int32
	s.HandleFunc("/pay", func(w http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		paid.Add(1)
	})
	once := anyWrite
	once.Irreversible = true
	openCalls(t, s, asAnn).step(once, `send POST /pay`, `status is 200`)
	if s.wants(t, 0, "GET /pay"); paid.Load() != 1 {
		t.Errorf("paid %d times", paid.Load())
	}
}

func TestAnExpected401NeedsCredentialsThatWorkSomewhere(t *testing.T) {
	s := newSite(t, "http")
	guardedByToken(s, password)
	s.answers("/api/health", 200, `{}`)
	s.answers("/api/admin", 401, `{"error": "who are you?"}`)
	script := []string{`send GET /api/health`, `send GET /api/me`, `send GET /api/admin`}
	openCalls(t, s, asAnn).step(readOnly, append(script, `status is 401`)...)
	openCalls(t, s, "**Credentials:** env:SURFACES_WRONG").step(readOnly, append(script, `status is 401 => unclear`)...)
}

func TestAFormThatRegistersIsNotTakenForASignIn(t *testing.T) {
	s := newSite(t, "http")
	s.answers("/{$}", 200,
		`<form method="post" action="/users"><input name="u"><input type="password" name="p"><button>Create account</button></form>`)
	openCalls(t, s, asAnn).step(readOnly, `send GET /`, `status is 200`)
	s.wants(t, 0, "POST")
}

func TestASavedStorageState(t *testing.T) {
	s := newFormSite(t, "http")
	s.sessions.Store("made-by-hand", "ann")
	state := filepath.Join(t.TempDir(), "state.json")
	write(t, state,
		`{"cookies": [{"name": "sid", "value": "made-by-hand", "domain": "127.0.0.1", "path": "/", "expires": -1}], "origins": []}`)
	r := openCalls(t, s.site, "**Test account:** ann", "**Credentials:** file:"+state)
	r.step(readOnly, `send GET /me`, `json $.user is "ann"`, `sign in afresh as "ann" => unclear: only a saved session`)
	s.sessions.Clear()
	r.step(readOnly, `send GET /me => unclear: walkthrough login`)
	s.wants(t, 0, "POST")
}

func TestFetchSignsInOnlyIfItMust(t *testing.T) {
	s := newFormSite(t, "http")
	s.answers("/openapi.json", 200, `{"openapi": "3"}`)
	r := openCalls(t, s.site, asAnn)
	for i, path := range []string{"/openapi.json", "/me"} {
		if body, err := r.Fetch(t.Context(), path); err != nil || !json.Valid(body) {
			t.Errorf("%s: %q, %v", path, body, err)
		}
		s.wants(t, i, "POST /login")
	}
	if _, err := r.Fetch(t.Context(), "/typo"); err == nil {
		t.Error("a 404 is taken for a document")
	}
}
