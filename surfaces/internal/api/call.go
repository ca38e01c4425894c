package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"walkthrough/internal/action"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

// The media types of the bodies that a line can send.
const (
	JSONType = "application/json"
	FormType = "application/x-www-form-urlencoded"
)

// Call is a request, ready to send.
type Call struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   []byte
}

func (c Call) String() string { return c.Method + " " + cmp.Or(c.URL.EscapedPath(), "/") }

// NewCall builds the call of a resolved `send` line, to the URL that its path stands for.
func NewCall(request *action.Request, to *url.URL) (Call, error) {
	u := *to
	u.RawQuery = escapeStrays(u.RawQuery)
	call := Call{Method: request.Method, URL: &u, Header: http.Header{}}
	for _, pair := range request.Headers {
		name, value := pair.Name.Plain(), pair.Value.Plain()
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return Call{}, miss.Unclear("the header %q holds a line break or another character that a header cannot", name)
		}
		call.Header.Add(name, value)
	}
	accept := "application/json, */*;q=0.8"
	switch {
	case request.JSON != "":
		body, err := request.JSON.Expand(func(string) (string, bool) { return "", false })
		if err != nil {
			return Call{}, miss.Unclear("%v", err)
		}
		call.Body = []byte(body)
		call.Default("Content-Type", JSONType)
	case request.Form != nil && call.Header.Get("Content-Type") == multipartType:
		call.setParts(request.Form)
		accept = "*/*"
	case request.Form != nil:
		for _, pair := range request.Form {
			call.AddField(pair.Name.Plain(), pair.Value.Plain())
		}
		call.Default("Content-Type", FormType)
		accept = "*/*"
	case request.Body != "":
		call.Body = []byte(request.Body.Plain())
		if json.Valid(call.Body) && strings.ContainsAny(string(call.Body[:1]), "{[") {
			call.Default("Content-Type", JSONType)
		}
		call.Default("Content-Type", "text/plain; charset=utf-8")
	}
	call.Default("Accept", accept)
	return call, nil
}

const multipartType = "multipart/form-data"

// setParts makes the body a multipart form.
func (c *Call) setParts(fields []action.Pair) {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for _, pair := range fields {
		_ = parts.WriteField(pair.Name.Plain(), pair.Value.Plain()) // a buffer takes any write
	}
	_ = parts.Close()
	c.Body = body.Bytes()
	c.Header.Set("Content-Type", parts.FormDataContentType())
}

// Default sets a header unless the call has it, even empty.
func (c Call) Default(name, value string) {
	if c.Header.Values(name) == nil {
		c.Header.Set(name, value)
	}
}

// AddField appends to a form's body.
func (c *Call) AddField(name, value string) {
	if len(c.Body) > 0 {
		c.Body = append(slices.Clip(c.Body), '&')
	}
	c.Body = append(c.Body, url.QueryEscape(name)+"="+url.QueryEscape(value)...)
}

// escapeStrays escapes what a person may type in a query and a request line cannot hold.
func escapeStrays(query string) string {
	var b strings.Builder
	for i := range len(query) {
		if c := query[i]; c <= ' ' || c >= 0x7f || strings.IndexByte(`"<>`, c) >= 0 {
			b.WriteString(url.PathEscape(query[i : i+1]))
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// redirected gives the call that an answer asks for, if it is one to follow.
func (c Call) redirected(answer Answer) (Call, bool) {
	keepsMethod := answer.Status == http.StatusTemporaryRedirect || answer.Status == http.StatusPermanentRedirect
	location := answer.Header.Get("Location")
	to, err := c.URL.Parse(location)
	if !keepsMethod && (answer.Status < 301 || answer.Status > 303) || location == "" || err != nil {
		return Call{}, false
	}
	to.RawQuery = escapeStrays(to.RawQuery)
	next := Call{Method: c.Method, URL: to, Header: c.Header.Clone(), Body: c.Body}
	if !keepsMethod && c.Method != http.MethodHead {
		next.Method, next.Body = http.MethodGet, nil
		for _, name := range []string{"Content-Type", "Origin", "X-HTTP-Method-Override", "X-HTTP-Method", "X-Method-Override"} {
			next.Header.Del(name)
		}
	}
	if fence.Origin(to) == fence.Origin(c.URL) {
		return next, true
	}
	return Get(to, c.Header.Get("Accept")), next.Method == http.MethodGet
}
