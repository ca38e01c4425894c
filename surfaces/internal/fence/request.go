package fence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"walkthrough/internal/route"
)

// MaxRequest is the largest request body or WebSocket message that the fence will examine and pass on.
const MaxRequest = 128 << 20

// request is an HTTP request, or a WebSocket message, read so that it can be judged.
type request struct {
	method string
	url    *url.URL
	header http.Header
	body   []byte
	zone   Zone
	// fields are the body's form fields or JSON strings, by name; those of a nested object too.
	fields url.Values
	// override is the method that a header or a _method field asks for instead.
	override string
	byPage   bool
	typed    *Typed // the sign-in form that it sends, if the page was seen to show one
	prompted bool   // it is a message on a socket that was open when the user acted
}

func (f *Fence) read(r *http.Request, byPage bool) (*request, error) {
	req := &request{method: strings.ToUpper(r.Method), url: r.URL, header: r.Header.Clone(), zone: f.Zone(r.URL), byPage: byPage}
	if r.Body != nil && r.Body != http.NoBody {
		defer r.Body.Close()
		var err error
		if req.body, err = io.ReadAll(io.LimitReader(r.Body, MaxRequest+1)); err != nil {
			return nil, err
		}
		if len(req.body) > MaxRequest {
			return nil, fmt.Errorf("the request is larger than %d MB", MaxRequest>>20)
		}
		req.fields = fieldsOf(req.header.Get("Content-Type"), req.body)
	}
	req.override = req.overridingMethod()
	return req, nil
}

func (r *request) String() string {
	if r.zone == Home {
		return r.method + " " + r.url.EscapedPath()
	}
	return r.method + " " + r.url.Scheme + "://" + r.url.Host + r.url.EscapedPath()
}

func (r *request) overridingMethod() string {
	asked := slices.Concat(r.fields["_method"], route.Query(r.url)["_method"],
		r.header.Values("X-HTTP-Method-Override"), r.header.Values("X-HTTP-Method"), r.header.Values("X-Method-Override"))
	for _, method := range asked {
		if method = strings.ToUpper(strings.TrimSpace(method)); method != "" && method != r.method && !route.Reads(method) {
			return method
		}
	}
	return ""
}

// under reports whether a route covers the request, sent with the given method.
func (r *request) under(routes []route.Route, method string) bool {
	if len(routes) == 0 || method == "" {
		return false
	}
	clean := path.Clean("/" + r.url.Path)
	paths := []string{clean}
	if !strings.Contains(r.url.Path, "..") {
		paths = append(paths, r.url.EscapedPath())
	}
	return slices.ContainsFunc(routes, func(pattern route.Route) bool {
		if scheme, rest, ok := strings.Cut(pattern.Path, "://"); ok && !strings.Contains(scheme, "/") {
			host, rest, _ := strings.Cut(rest, "/")
			if !patterns([]string{host})[0].covers(hostname(r.url), port(r.url)) {
				return false
			}
			pattern.Path = "/" + rest
		}
		return r.asks(pattern) && slices.ContainsFunc(paths, func(p string) bool { return pattern.Matches(method, p) })
	})
}

// asks reports whether the request has the query that a GET route names, by which a link that acts is told from its page.
func (r *request) asks(pattern route.Route) bool {
	_, query, _ := strings.Cut(pattern.Path, "?")
	wanted, asked := route.Query(&url.URL{RawQuery: query}), route.Query(r.url)
	for name := range wanted {
		values, has := asked[name]
		if value := wanted.Get(name); pattern.Method == http.MethodGet &&
			(!has || value != "" && value != "*" && !slices.Contains(values, value)) {
			return false
		}
	}
	return true
}

// named is under for the method as sent or as overridden. A route for any
// method names a handler's writes, and leaves its reads alone.
func (r *request) named(routes []route.Route) bool {
	if route.Reads(r.method) && r.override == "" {
		routes = slices.DeleteFunc(slices.Clone(routes), func(p route.Route) bool { return p.Method == "*" })
	}
	return r.under(routes, r.method) || r.under(routes, r.override)
}

// isExactly reports whether the request is one of the routes, spelled so that no router could take it for another.
func (r *request) isExactly(routes []route.Route) bool {
	return r.override == "" && slices.Contains(routes, route.Route{Method: r.method, Path: r.url.EscapedPath()})
}

// onlyReads reports whether the request changes nothing, by its method, its GraphQL operations or the intake's word.
func (f *Fence) onlyReads(r *request) bool {
	switch {
	case r.override != "":
		return r.under(f.readOnly, r.override)
	case route.Reads(r.method):
		return !isMutation(r.url.Query().Get("query"))
	case r.method == http.MethodPost && r.header.Get("Content-Type") == "application/graphql":
		return isQuery(string(r.body))
	case r.method == http.MethodPost && !isMutation(r.url.Query().Get("query")) && onlyQueries(r.body):
		return true
	}
	return r.under(f.readOnly, r.method) && !slices.ContainsFunc(r.fields["query"], isMutation)
}

// Reads reports whether a request that is yet to be sent would only read.
func (g *Guard) Reads(f *Fence, method string, u *url.URL, header http.Header, body []byte) bool {
	r, err := f.read(&http.Request{Method: method, URL: u, Header: header, Body: io.NopCloser(bytes.NewReader(body))}, false)
	return err == nil && !g.isWrite(f, r)
}

// isWrite also counts a GET that the step declares among its Writes.
func (g *Guard) isWrite(f *Fence, r *request) bool {
	return !f.onlyReads(r) || route.Reads(r.method) && r.named(g.permit.Writes.Routes)
}

func fieldsOf(contentType string, body []byte) url.Values {
	fields := url.Values{}
	kind, params, _ := mime.ParseMediaType(contentType)
	switch kind {
	case "application/x-www-form-urlencoded":
		fields, _ = url.ParseQuery(string(body)) // what parses is kept
	case "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			if part.FileName() == "" {
				value, _ := io.ReadAll(part)
				fields.Add(part.FormName(), string(value))
			}
		}
	default:
		var node any
		if json.Unmarshal(body, &node) == nil {
			addStrings(fields, "", node)
		}
	}
	return fields
}

func addStrings(fields url.Values, name string, node any) {
	switch node := node.(type) {
	case string:
		fields.Add(name, node)
	case []any:
		for _, item := range node {
			addStrings(fields, name, item)
		}
	case map[string]any:
		for key, item := range node {
			addStrings(fields, key, item)
		}
	}
}
