package surfaces_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-resty/resty/v2"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/secret"
	"walkthrough/surfaces"
)

var readOnly = surfaces.Permit{}

func TestChecksOnAnAnswer(t *testing.T) {
	s := newSite(t, "http")
	s.answers("/order", 200,
		`{"id": 123456789012345678, "note": "caf\u00e9", "items": [{"sku": "a", "n": 1}, {"sku": "b", "n": 2}], "tags": []}`)
	s.answers("/twins", 200, `[{"id": 123456789012345678}, {"id": 123456789012345679}]`)
	s.answers("/page", 200, `<p>Tom &amp; Jerry</p>`)
	openCalls(t, s).step(readOnly,
		`status is 200 => unclear: no request`,
		`send GET /order`, `status is 2xx`, `status is 201 => mismatch: answered 200 OK`,
		`header "content-type" contains "json"`, `header "ETag" exists => mismatch`,
		`json $.id is 123456789012345678`, `json $.id is 123456789012345680 => mismatch: 123456789012345678`,
		`json $.items[?@.n>1].sku is "b"`, `count of json $.items is 2`, `count of json $.tags is 0`,
		`count of json $.itemz is 0 => mismatch`, `json $.itemz[*].sku does not exist => unclear: nothing for`,
		`body contains "café"`, `body does not contain "café" => mismatch`,
		`send GET /twins`, `json $[?@.id==123456789012345677] exists => unclear: long numbers`,
		`send GET /page`, `body contains "Tom & Jerry"`, `json $.id does not exist => mismatch: not JSON`,
	)
}

func TestCapturedValuesKeepTheirBytes(t *testing.T) {
	const value = `a/b c?&=#%41+"\{id}é`
	s := newSite(t, "http")
	s.answers("/source", 200, `{"id": 123456789012345678, "v": `+asJSON(value)+`}`)
	s.HandleFunc("/echo/{v}", func(w http.ResponseWriter, r *http.Request) {
		body := r.PostFormValue("f")
		if raw, _ := io.ReadAll(r.Body); body == "" {
			body = string(raw)
		}
		reply(w, 200, asJSON(map[string]string{"path": r.PathValue("v"), "query": r.URL.Query().Get("q"), "header": r.Header.Get("X-V"),
			"body": body}))
	})
	r := openCalls(t, s)
	session := r.Begin(anyWrite, nil)
	defer session.Close()
	r.play(session,
		`send GET /source`, `remember json $.v as v`, `remember json $.id as id`, `remember json $.none as none => missing`,
		`send POST /echo/{v}?q={v} with header "X-V" = "{v}" with form "f" = "{v}"`,
		`json $.path is "{v}"`, `json $.query is "{v}"`, `json $.header is "{v}"`, `json $.body is "{v}"`,
		`send GET /echo/x with json {"id": {id}}`, `json $.body contains "123456789012345678"`,
		`send GET /echo/{nothing} => unclear: {nothing}`,
	)
	if got := session.Captured()["v"]; got != value {
		t.Errorf("captured %q", got)
	}
}

func TestRedirects(t *testing.T) {
	s := newSite(t, "http")
	s.redirects("POST /orders", 303, "/orders/7")
	s.answers("GET /orders/7", 200, `{"id": 7}`)
	s.redirects("/private", 302, "/login?next=/private")
	s.answers("/login", 200, loginForm(""))
	s.redirects("/loop", 302, "/loop")
	openCalls(t, s).step(writes("POST /orders"),
		`send POST /orders`, `status is 303`, `header "Location" is "/orders/7"`, `status is 200`, `json $.id is 7`,
		`send GET /loop`, `status is 200 => mismatch`,
	)
	openCalls(t, s).step(readOnly,
		`send GET /private`, `status is 200 => mismatch: 302`, `status is less than 400 => unclear`,
		`body does not contain "salary" => unclear: sign-in page`,
	)
}

func TestAnAbsenceInAnErrorNeedsItsStatusChecked(t *testing.T) {
	s := newSite(t, "http")
	r := openCalls(t, s)
	r.step(readOnly, `send GET /typo`, `body does not contain "salary" => unclear: 404`, `status is not 200 => unclear`)
	r.step(readOnly, `watch`, `send GET /typo`, `body does not contain "salary"`, `status is 404`)
	s.answers("/mail", 200, `[]`)
	r.step(anyWrite, `watch`, `send POST /typo`, `mail to "ann@example.test" at /mail does not arrive => unclear: turned away`)
}

func TestRefusedMeansTheApplicationSaidNo(t *testing.T) {
	s := newSite(t, "http")
	for path, answer := range map[string]struct {
		status int
		body   string
	}{
		"/invalid": {422, `{"error": "qty is too small"}`}, "/forbidden": {403, `{"error": "admins only"}`},
		"/form": {200, `<p class="error">qty is too small</p>`}, "/created": {201, `{"note": "qty is too small"}`},
		"/accepted": {200, `<p>Saved</p>`}, "/again": {200, `<form method="post" action="/again"><input name="qty"></form>`},
		"/onward": {200, `<form method="post" action="/again"><input name="qty"></form>`},
		"/csrf":   {403, `<p>CSRF verification failed.</p>`}, "/anonymous": {401, `{}`}, "/method": {405, `{}`}, "/crash": {500, `{}`},
	} {
		s.answers(path, answer.status, answer.body)
	}
	openCalls(t, s).step(anyWrite,
		`send POST /invalid`, `request is refused`, `request is refused with "too small"`, `request is refused with "too big" => mismatch`,
		`send POST /forbidden`, `request is refused`,
		`send POST /accepted`, `request is refused => mismatch`,
		`send POST /again`, `request is refused => unclear: does not tell`,
		`send POST /onward`, `request is refused => mismatch`,
		`send POST /form`, `request is refused => unclear: holds the error`, `request is refused with "too small"`,
		`send POST /created`, `request is refused with "too small" => mismatch`,
		`send POST /crash`, `request is refused => mismatch`,
		`send POST /csrf`, `request is refused => unclear: CSRF`,
		`send POST /anonymous`, `request is refused => unclear: sign-in`,
		`send POST /method`, `request is refused => unclear: no such route`,
		`send POST /typo`, `request is refused => unclear: no such route`,
	)
}

func TestEnvironmentIsNotFailure(t *testing.T) {
	s := newSite(t, "http")
	s.answers("/down", 503, `{}`)
	s.answers("/bug", 500, `{}`)
	s.HandleFunc("/stall", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.HandleFunc("/huge", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 33<<20)) })
	r := openCalls(t, s)
	r.step(readOnly, `send GET /down => environment: 503`, `send GET /bug`, `status is 200 => mismatch: 500`,
		`send GET /huge => unclear: 32 MB`)
	r.step(readOnly, `watch`, `send GET /down`, `status is 503`)

	config := configFor(t, s)
	config.Timeout = 100 * time.Millisecond
	openWith(t, config).step(readOnly, `send GET /stall => environment: no answer came in time`)

	if err := r.Reach(t.Context()); err != nil {
		t.Errorf("a live target: %v", err)
	}
	s.Close()
	session := r.Begin(anyWrite, nil)
	r.play(session, `send POST /orders => environment: cannot connect`)
	if session.Wrote() {
		t.Error("a write that found no connection counts as arrived")
	}
	if err := r.Reach(t.Context()); err == nil || !strings.Contains(err.Error(), "intake.md:4: the target at") {
		t.Errorf("a dead target: %v", err)
	}
}

func TestWithinSendsOnlyAReadAgain(t *testing.T) {
	s := newSite(t, "http")
	var polls atomic.Int32
	s.HandleFunc("/job", func(w http.ResponseWriter, _ *http.Request) { reply(w, 200, fmt.Sprintf(`{"n": %d}`, polls.Add(1))) })
	evidence := openCalls(t, s).step(anyWrite,
		`send GET /job`, `json $.n is 3 within 30 seconds`,
		`send POST /job`, `json $.n is 5 within 30 seconds => mismatch`,
	)
	s.wants(t, 1, "POST /job")
	if len(evidence.Exchanges) != 2 {
		t.Errorf("the evidence has %d exchanges, want the last of each line", len(evidence.Exchanges))
	}
}

func TestSecretsSeenOnTheWayAreMasked(t *testing.T) {
	const token, cookie = "tok-9f8e7d6c5b4a", "c00kie-0123456789abcdef"
	s := newSite(t, "http")
	s.HandleFunc("/keys", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "visit", Value: cookie})
		reply(w, 200, `{"access_token": "`+token+`", "echo": "`+cookie+`", "pad": "`+strings.Repeat("x", 16<<10-95)+password+`"}`)
	})
	r := openCalls(t, s, asAnn)
	session := r.Begin(readOnly, nil)
	r.play(session, `send GET /keys?p={password}`, `remember json $.access_token as t`, `body is "x" => mismatch: `+secret.Placeholder)
	line := session.Do(t.Context(), r.parse(`json $.echo exists`))
	if session.Captured()["t"] != token {
		t.Error("a captured token is masked")
	}
	all := asJSON(line) + asJSON(session.Finish(t.Context()))
	for _, part := range []string{token, cookie, "Plum"} {
		if strings.Contains(all, part) {
			t.Errorf("%q is in the evidence", part)
		}
	}
}

func TestALongObservationCanStillBeJudged(t *testing.T) {
	s := newSite(t, "http")
	s.answers("/", 200, strings.Repeat("hay ", 50000)+"needle"+strings.Repeat(" hay", 50000))
	r := openCalls(t, s)
	session := r.Begin(readOnly, nil)
	r.play(session, `send GET /`)
	check := r.parse(`body contains "needle"`)
	if saw := session.Do(t.Context(), check).Saw; len(saw.Values[0]) > 3000 || !judge.Holds(check, *saw) {
		t.Errorf("%d bytes are recorded; the check holds of them: %v", len(saw.Values[0]), judge.Holds(check, *saw))
	}
}

// BenchmarkCall compares a whole step, with its evidence, to a bare resty request.
func BenchmarkCall(b *testing.B) {
	s := newSite(b, "http")
	s.answers("/order", 200, `{"id": 7, "items": [{"sku": "a", "n": 1}]}`)
	b.Run("resty", func(b *testing.B) {
		client := resty.New()
		for b.Loop() {
			if _, err := client.R().Get(s.URL + "/order"); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("step", func(b *testing.B) {
		r := openCalls(b, s, asAnn)
		lines := []action.Line{r.parse(`send GET /order`), r.parse(`status is 200`), r.parse(`json $.id is 7`)}
		for b.Loop() {
			session := r.Begin(readOnly, nil)
			session.Watch(b.Context(), lines[1:])
			for _, line := range lines {
				session.Do(b.Context(), line)
			}
			session.Finish(b.Context())
		}
	})
}
