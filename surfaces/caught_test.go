package surfaces_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
)

const resetMail = "From: shop@example.test\r\nTo: Eli <eli@example.test>\r\nSubject: =?utf-8?q?R=C3=A9set?=\r\n" +
	"Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" +
	"Choose a new pass=\r\nword: http://shop.test/reset?token=3Dabc.\r\nhttp://shop.test/unsubscribe\r\n"

// catching serves a list at path, which gains entry for each POST /deliver on the target.
func catching(t *testing.T, path, wrapper string, entry func(n int) any) (r *rig, catcher *site) {
	s, catcher := newSite(t, "http"), newSite(t, "http")
	var mu sync.Mutex
	entries := []any{entry(0)}
	s.HandleFunc("POST /deliver", func(http.ResponseWriter, *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		entries = append(entries, entry(len(entries)))
	})
	s.answers("POST /nothing", 200, `{}`)
	catcher.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		reply(w, 200, strings.Replace(wrapper, "LIST", asJSON(entries), 1))
	})
	return openCalls(t, s), catcher
}

func TestMailInEveryKindOfCatcher(t *testing.T) {
	type object = map[string]any
	dana := []string{"dana@example.test"}
	for name, c := range map[string]struct {
		at, list, wrapper string
		entry             func(n int) any
	}{
		"raw": {"/mail", "/mail", "LIST", func(int) any { return object{"to": dana, "raw": resetMail} }},
		"fields": {"/mail", "/mail", `{"messages": LIST}`, func(int) any {
			return object{"to": "Dana <dana@example.test>", "subject": "Réset", "html": `<p>Choose a new <a href="http://shop.test/reset?token=abc">password</a></p>`}
		}},
		"Mailpit": {"/", "/api/v1/messages", `{"total": 1, "messages": LIST}`, func(n int) any {
			return object{"ID": asJSON(n), "To": []object{{"Address": dana[0]}}, "Snippet": "Choose…"}
		}},
		"MailHog": {"/api/v2/messages", "/api/v2/messages", `{"items": LIST}`, func(n int) any {
			return object{"ID": asJSON(n), "Raw": object{"To": dana, "Data": resetMail}}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r, catcher := catching(t, c.list, c.wrapper, c.entry)
			catcher.answers("/{$}", 200, `<h1>Inbox</h1>`)
			catcher.answers("/api/v1/message/{id}/raw", 200, resetMail)
			at := " at " + catcher.URL + c.at
			r.step(anyWrite, `watch`, `send POST /nothing`, `mail to "dana@example.test"`+at+` does not arrive`)
			r.step(anyWrite, `watch`, `send POST /deliver`,
				`mail to "DANA@example.test" with subject "Réset" containing "new password"`+at+` arrives`,
				`mail to "eli@example.test"`+at+` does not arrive`,
				`mail to "dana@example.test"`+at+` does not arrive => mismatch: Réset`,
				`remember mail to "dana@example.test"`+at+` as mail`, `{mail.link} is "http://shop.test/reset?token=abc"`,
				`send POST /deliver`, `remember mail to "dana@example.test"`+at+` as mail => unclear: 2 messages`,
			)
		})
	}
}

func TestWebhooks(t *testing.T) {
	r, catcher := catching(t, "/hooks", "LIST", func(int) any {
		return map[string]any{"method": "POST", "path": "/hook", "headers": map[string]string{"user-agent": "shop"}, "body": `{"event": "order \"7\" paid"}`}
	})
	at := " at " + catcher.URL + "/hooks"
	r.step(anyWrite, `watch`, `send POST /deliver`, `webhook containing "order \"7\" paid"`+at+` arrives`, `webhook containing "shop"`+at+` arrives => mismatch: only`)
	r.step(anyWrite, `send POST /deliver`, `webhook`+at+` arrives => unclear: cannot be told from old`)
	r.step(anyWrite, `watch`, `webhook at `+catcher.URL+`/typo does not arrive => unclear: 404`)
}
