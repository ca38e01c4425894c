package trail

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
)

// This file reads servers with no framework: one handler for all paths, a table of routes, or a router of the code's own.

// serverCall reads http.createServer(handler) and http.ListenAndServe(address, handler).
func (m *machine) serverCall(at site, callee *thing) value {
	var handler value
	switch {
	case oneOf(callee.text, "http.createserver https.createserver deno.serve bun.serve"):
		handler = union(at.args.functions(), at.args.option("fetch"))
	case strings.HasSuffix(callee.text, "createServer.on") && at.args.at(0).text() == "request":
		handler = at.args.at(1)
	case strings.HasPrefix(callee.text, "net/http.ListenAndServe") || callee.text == "net/http.Serve":
		handler = at.args.at(len(at.args) - 1)
	case callee.text == "net/http.Server":
		handler = at.args.option("handler")
	case strings.HasSuffix(callee.text, "simple_server.make_server"):
		handler = at.args.functions()
	}
	if handler = handler.only(function, instance); handler == nil {
		return nil
	}
	inner := m.routersIn(handler, 4)
	for _, r := range inner {
		r.middleware = append(r.middleware, layer{handler: handler.only(function)})
	}
	if inner == nil {
		m.register(nil, nil, "/**", at.pos, handler)
	}
	return named("server", data)
}

// ownRouter reads router.post("/a", handler) or route("POST", "/a", handler), where the function is the code's own.
func (m *machine) ownRouter(at site) {
	given := at.args.values()
	if len(at.args.functions()) == 0 || !slices.ContainsFunc(pathsIn(given), func(path string) bool { return strings.HasPrefix(path, "/") }) {
		return
	}
	if verb := verbOf(syntax.Last(at.written)); verb != "" {
		m.addRoute(at, routerValue(&router{})[0], []string{verb})
	} else if methodsIn(union(given, at.args.option("methods"))) != nil {
		m.addRoute(at, routerValue(&router{})[0], nil)
	}
}

var methodAndPath = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE)[ :]+(/.*)$`)

// tabled reads a row of a table of routes: {method, path, handler}, ["POST", /^\/a$/, handler] or {"POST /a": handler}.
func (m *machine) tabled(entries args) {
	for _, entry := range entries {
		if match := methodAndPath.FindStringSubmatch(entry.key); match != nil && len(entry.value.only(function)) > 0 {
			m.register(nil, match[1:2], match[2], definedAt(entry.value), entry.value)
		}
	}
	if handlers := entries.functions(); len(handlers) > 0 && len(entries) <= 6 {
		given := entries.values()
		for _, path := range pathsIn(given.only(text, pattern)) {
			if methods := methodsIn(given); methods != nil && strings.HasPrefix(strings.TrimPrefix(path, "^"), "/") {
				if strings.ContainsAny(path, `^$\(`) {
					path = append(pathsOfPattern(path), path)[0]
				}
				m.register(nil, methods, path, definedAt(handlers), handlers)
			}
		}
	}
}

func definedAt(handlers value) diag.Pos {
	f := handlers.only(function)[0]
	return f.scope.pos(f.node)
}

// classRoutes reads the handlers of Python's http.server, servlets, Go types that
// serve by themselves, and a PHP script that looks at the request's method.
func (m *machine) classRoutes(f *file) {
	for _, c := range m.classesIn(f) {
		pos := c.scope.pos(c.node)
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			if f.in(syntax.Python) && len(c.members["do_"+method]) > 0 {
				m.register(nil, []string{method}, "/**", pos, doing(func() { m.serveClass(site{pos: pos}, c, true) }))
			}
		}
		if f.in(syntax.Go) && c.wired == nil && len(c.members["ServeHTTP"]) > 0 { // its main is not in the folder
			m.register(nil, nil, "/**", pos, one(c.thing))
		}
		if tag := tagged(c.node, "webservlet"); tag != nil {
			given := m.arguments(c.scope, tag.Kids)
			for _, path := range union(given.at(0), given.option("value", "urlpatterns")).texts() {
				m.register(nil, nil, strings.Replace(path, "/*", "/**", 1), pos, doing(func() { m.serveClass(site{pos: pos}, c, true) }))
			}
		}
	}
	if f.in(syntax.PHP) && strings.Contains(f.text, "REQUEST_METHOD") && len(m.classesIn(f)) == 0 {
		path := "/" + strings.TrimPrefix(f.path, "public/")
		if strings.Contains(f.text, "REQUEST_URI") {
			path = "/**"
		}
		m.register(nil, nil, path, diag.Pos{File: f.path, Line: 1}, m.script(f))
	}
}
