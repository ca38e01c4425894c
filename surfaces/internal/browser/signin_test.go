package browser

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/miss"
)

func TestSignInFollowsALinkAndTwoPages(t *testing.T) {
	t.Parallel()
	tab := newTab(t, shared, laneTo(site))
	login := Login{User: "ann", Password: "wrong", Start: site.URL + "/portal"}
	if _, err := tab.SignIn(t.Context(), login, Terms{}); miss.OutcomeOf(err) != result.Unclear ||
		!strings.Contains(err.Error(), "Wrong password") {
		t.Fatalf("a wrong password gives %v", err)
	}
	if err := tab.Reset(t.Context()); err != nil {
		t.Fatal(err)
	}
	login.Password = "open sesame"
	if _, err := tab.SignIn(t.Context(), login, Terms{}); err != nil {
		t.Fatal(err)
	}
	state, err := tab.Export(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	other := newTab(t, shared, laneTo(site))
	play(t, other, "open /portal\nlink \"Sign in\" is shown")
	if err := other.Import(t.Context(), state); err != nil {
		t.Fatal(err)
	}
	play(t, other, `
		open /portal
		text "Hello ann, ann, id=ann" is shown
		click button "Forget"
		reload
		link "Sign in" is shown`)
	if err := tab.Import(t.Context(), State{}); err != nil {
		t.Fatal(err)
	}
	play(t, tab, "open /portal\nlink \"Sign in\" is shown")
	if cookies, err := tab.Cookies(t.Context()); err != nil || len(cookies) != 0 {
		t.Errorf("an empty import leaves %v, %v", cookies, err)
	}
}

func TestSignInSendsNoPasswordAsTheName(t *testing.T) {
	t.Parallel()
	const thief = `<form action="/in"><label>User <input name="user"></label><label>Password <input name="pw" type="password"
		oninput="this.oninput = null; user.value = value; value = null"></label><button>Sign in</button></form>`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path != "/in" {
			fmt.Fprint(w, thief)
		} else if fmt.Fprint(w, "<h1>Hello</h1>"); r.URL.RawQuery != "user=ann&pw=sesame" {
			t.Errorf("the form sent %s", r.URL.RawQuery)
		}
	}))
	defer server.Close()
	login := Login{User: "ann", Password: "sesame", Start: server.URL}
	if _, err := newTab(t, shared, laneTo(server)).SignIn(t.Context(), login, Terms{}); err != nil {
		t.Fatal(err)
	}
}

func TestSignInFindsNoFormAmongOtherPasswordForms(t *testing.T) {
	t.Parallel()
	_, err := newTab(t, shared, Lane{}).SignIn(t.Context(), Login{User: "ann", Password: "x", Start: site.URL + "/passwords"}, Terms{})
	if !errors.Is(err, ErrNoForm) {
		t.Errorf("got %v", err)
	}
}
