package fence

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"walkthrough/internal/route"
)

// Tokens and cookies seen on the way go into the vault. Short values do not:
// masking "en" or "dark" everywhere would protect nothing and ruin the evidence.
const (
	shortestNamedSecret = 8  // under a name that says it is one
	shortestCookie      = 16 // under any name
	// mostInspected is how much of a body is searched for tokens, or kept as evidence.
	mostInspected = 256 << 10
)

var (
	secretName = regexp.MustCompile(`(?i)(token|secret|api[_-]?key|jwt|session[_-]?(id|key)?|sessid|^sid|[._-]sid|auth|authorization)$`)
	pagingName = regexp.MustCompile(`(?i)page|next|continuation|cursor|sync`)
	jsonMember = regexp.MustCompile(`"([\w-]+)"\s*:\s*"([^"\\\s]{8,})"`)
)

// SecretName reports whether a header, cookie, field or storage key is named like one that holds a secret.
func SecretName(name string) bool {
	return (secretName.MatchString(name) || CSRFName.MatchString(name)) && !pagingName.MatchString(name)
}

func secretHeader(name string) bool { return name != "Www-Authenticate" && SecretName(name) }

// Collect puts a value into the vault if its name says that it is a secret.
func (f *Fence) Collect(name, value string) {
	// as in {"token": "required"}
	word := len(value) < shortestCookie && strings.Trim(strings.ToLower(value), "abcdefghijklmnopqrstuvwxyz") == ""
	if len(value) >= shortestNamedSecret && !word && !strings.Contains(value, " ") && SecretName(name) {
		f.vault.Add(value)
	}
}

// CollectCookie puts a cookie's value into the vault, unless it is too short to be a secret.
func (f *Fence) CollectCookie(name, value string) {
	value = strings.Trim(value, `"`)
	decoded, _ := url.PathUnescape(value)
	readable := strings.ContainsAny(decoded, " @") || strings.Contains(decoded, "/") && !strings.ContainsAny(decoded, "0123456789")
	if len(value) >= shortestCookie && !readable || len(value) >= shortestNamedSecret && SecretName(name) {
		f.vault.Add(value, decoded)
	}
	if strings.Contains(decoded, "{") {
		f.CollectJSON([]byte(decoded))
	}
}

// CollectJSON puts the tokens that stand in a JSON text, or in the start of one, into the vault.
func (f *Fence) CollectJSON(text []byte) {
	if !mayNameSecret(text) {
		return
	}
	for _, member := range jsonMember.FindAllSubmatch(text, -1) {
		name, value := string(member[1]), string(member[2])
		if strings.HasPrefix(value, "eyJ") && strings.Count(value, ".") == 2 {
			name = "jwt"
		}
		f.Collect(name, value)
	}
}

// mayNameSecret spares most bodies the regular expression.
func mayNameSecret(text []byte) bool {
	lower := bytes.ToLower(text)
	for _, word := range []string{"token", "secret", `key"`, "jwt", "sess", `sid"`, "auth", "srf", `"eyj`} {
		if bytes.Contains(lower, []byte(word)) {
			return true
		}
	}
	return false
}

func (f *Fence) collectFromHeaders(header http.Header) {
	for name, values := range header {
		if strings.HasPrefix(name, "X-") || strings.Contains(name, "Auth") || strings.Contains(name, "Token") ||
			strings.Contains(name, "Key") {
			for _, value := range values {
				f.Collect(name, value[strings.LastIndexByte(value, ' ')+1:])
			}
		}
	}
}

func (f *Fence) collectFromRequest(r *request) {
	f.collectFromHeaders(r.header)
	for pair := range strings.SplitSeq(strings.Join(r.header.Values("Cookie"), ";"), ";") {
		f.CollectCookie(cookiePair(pair))
	}
	for _, fields := range []url.Values{r.fields, route.Query(r.url)} {
		for name := range fields {
			f.Collect(name, fields.Get(name))
		}
	}
}

func (f *Fence) collectFromResponse(p passage, response *http.Response) {
	f.collectFromHeaders(response.Header)
	for _, cookie := range SetCookies(response.Header) {
		f.CollectCookie(cookie.Name, cookie.Value)
	}
	if strings.Contains(response.Header.Get("Content-Type"), "json") && (!p.byPage || p.write) {
		tap(response, func(body []byte, _ error) { f.CollectJSON(body) })
	}
}

// tap calls done with the start of a body once it has been read or closed, and with the error that cut it short, if any.
func tap(response *http.Response, done func(start []byte, err error)) {
	response.Body = &tapped{ReadCloser: response.Body, done: done, zipped: response.Header.Get("Content-Encoding") == "gzip"}
}

type tapped struct {
	io.ReadCloser
	zipped bool
	done   func([]byte, error)

	mu    sync.Mutex
	start []byte
}

func (t *tapped) Read(p []byte) (int, error) {
	n, err := t.ReadCloser.Read(p)
	t.mu.Lock()
	t.start = append(t.start, p[:min(n, mostInspected-len(t.start))]...)
	t.mu.Unlock()
	if err == io.EOF {
		t.finish(nil)
	} else if err != nil {
		t.finish(err)
	}
	return n, err
}

func (t *tapped) Close() error {
	t.finish(nil)
	return t.ReadCloser.Close()
}

func (t *tapped) finish(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done == nil {
		return
	}
	start := t.start
	if t.zipped {
		start = nil
		if reader, err := gzip.NewReader(bytes.NewReader(t.start)); err == nil {
			start, _ = io.ReadAll(io.LimitReader(reader, mostInspected)) // a cut stream still gives its start
		}
	}
	t.done(start, err)
	t.done = nil
}
