package trail

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
	"walkthrough/internal/route"
)

// This file reads routes that are added by calls on a router: net/http, chi, gin,
// echo, gorilla, Express, Fastify, Koa, Flask, FastAPI, minimal APIs, Slim and their like.

// verbOf gives the HTTP method for which a router's method is named: post, POST, MapPost.
func verbOf(name string) string {
	verb := strings.TrimPrefix(strings.ToUpper(name), "MAP")
	switch {
	case verb == "DEL":
		return "DELETE"
	case verb == "ALL" || verb == "ANY":
		return "*"
	case route.IsMethod(verb):
		return verb
	}
	return ""
}

func (m *machine) routerCall(at site, callee *thing) value {
	name, owner := syntax.Last(callee.text), callee.from
	if oneOf(callee.text, "net/http.handle net/http.handlefunc") {
		owner = m.once("default mux", func() value { return routerValue(&router{}) })[0]
	}
	if owner == nil || owner.kind != foreign && owner.kind != instance {
		return nil
	}
	first := at.args.at(0)
	switch {
	case verbOf(name) != "":
		return m.addRoute(at, owner, []string{verbOf(name)})
	case oneOf(name, "route group mapgroup pathprefix path with basepath") && !m.hasHandler(at, name):
		return m.addGroup(at, owner, name)
	case oneOf(name, "handle handlefunc handler handlerfunc method methodfunc route api_route add_api_route add_url_rule add_route add_resource map mapmethods match add createcontext") && m.hasHandler(at, name):
		return m.addRoute(at, owner, nil)
	case oneOf(name, "use mount register register_blueprint include_router add_namespace"):
		return m.addMount(at, owner, name)
	case oneOf(name, "before_request after_request before_app_request middleware addhook add_middleware usemiddleware addendpointfilter add") && (owner.router != nil || name != "add"):
		m.addMiddleware(routerOf(owner), union(at.args.values().only(function, classOf, instance), m.typed(at.scope, nil, "", at.node.Type).only(instance)))
	case name == "decorate" && first.text() != "":
		m.decorations[first.text()] = &slot{value: at.args.at(1)}
	case name == "Methods" && owner.router != nil && owner.router.last != nil:
		for _, added := range owner.router.last {
			added.methods = methodsIn(at.args.values())
		}
	case name == "Methods":
		child := m.group(routerOf(owner), "")
		child.methods = methodsIn(at.args.values())
		return routerValue(child)
	case name == "prefix" && first.text() != "":
		routerOf(owner).prefix = first.text()
	case name == "setGlobalPrefix":
		m.prefix = first.text()
	case owner.router == nil || oneOf(name, "routes allowedmethods listen"):
		return nil
	}
	return one(owner)
}

func methodsIn(v value) []string {
	var methods []string
	for _, word := range v.texts() {
		if word = strings.ToUpper(word); route.IsMethod(word) {
			methods = append(methods, word)
		}
	}
	return methods
}

// hasHandler tells route("/a", handler) from route("/a"), and from chi's Route("/a", func(r chi.Router)).
func (m *machine) hasHandler(at site, name string) bool {
	switch {
	case oneOf(name, "group mapgroup with"), name == "Route" && at.scope.file.in(syntax.Go):
		return false
	case at.args.option("handler", "view_func", "endpoint") != nil:
		return true
	}
	return len(at.args.unnamed()) > 1 || oneOf(name, "handler handlerfunc")
}

var routerLike = sink.Pattern(`(^|[./@])(express|koa|fastify|hono|restify|chi|gin|echo|mux|fiber|flask|fastapi|slim|app|\w*router|\w*routes?|group|server|WebApplication)\b`)

// addRoute reads a call with methods, paths and handlers, in any order.
func (m *machine) addRoute(at site, owner *thing, methods []string) value {
	paths := pathsIn(at.args.option("url", "path", "rule"))
	methods = append(methods, methodsIn(at.args.option("method", "methods"))...)
	var handlers []value
	for _, given := range at.args.unnamed() {
		isText := len(given.value.flat().only(text, pattern)) == len(given.value.flat()) && given.value != nil
		switch {
		case isText && len(methodsIn(given.value)) > 0 && (len(methods) == 0 || methods[0] != "*") && !slices.Contains(given.value.texts(), "/"):
			methods = append(methods, methodsIn(given.value)...)
		case isText && paths == nil, paths == nil && len(given.value.only(text)) > 0:
			paths = pathsIn(given.value)
		case !isText || at.scope.file.in(syntax.PHP):
			handlers = append(handlers, given.value)
		}
	}
	if strings.Contains(owner.text, "echo") && len(handlers) > 1 { // its middleware comes after the handler
		handlers = append(handlers[1:], handlers[0])
	}
	handlers = where(slices.Concat([]value{at.args.option("dependencies")}, handlers, []value{at.args.option("handler", "view_func", "endpoint")}), func(v value) bool { return v != nil })
	if paths == nil && owner.router != nil && len(owner.router.mounts) > 0 {
		paths = []string{""}
	}
	if len(handlers) == 0 || paths == nil || !m.isRoute(at, owner, paths[0], handlers[len(handlers)-1]) {
		return nil
	}
	r := routerOf(owner)
	if len(methods) == 0 && at.scope.file.in(syntax.Python) && len(handlers[len(handlers)-1].only(function)) > 0 {
		methods = []string{"GET"}
	} else if len(methods) == 0 {
		methods = r.methods
	}
	chained := *r
	chained.last = nil
	for _, path := range paths {
		chained.last = append(chained.last, m.addPath(at, r, methods, path, handlers)...)
	}
	if at.scope.file.in(syntax.JavaScript) {
		return one(owner)
	}
	return routerValue(&router{last: chained.last})
}

// isRoute tells a route from a client's call or a cache's get.
func (m *machine) isRoute(at site, owner *thing, path string, handler value) bool {
	if _, sends := sink.Match(owner.text + ".post"); sends || strings.Contains(path, "://") {
		return false
	}
	known := owner.router != nil || routerLike(owner.text)
	isCode := len(handler.only(function, classOf)) > 0 || slices.ContainsFunc(handler, func(t *thing) bool { return len(t.args.functions()) > 0 })
	isPath := strings.Contains(path, "/") || path == "" || path == "*"
	return known && (isPath || isCode || at.scope.file.in(syntax.PHP)) || isCode && (isPath || at.scope.file.in(syntax.CSharp))
}

// addPath adds one path. Go's patterns may start with a method, end in a slash to take a subtree, and lead to another router.
func (m *machine) addPath(at site, r *router, methods []string, path string, handlers []value) []*registration {
	if method, rest, ok := strings.Cut(path, " "); ok && route.IsMethod(method) {
		methods, path = []string{method}, strings.TrimSpace(rest)
	}
	handler := handlers[len(handlers)-1]
	if inner := m.routersIn(handler, 4); len(inner) > 0 && at.scope.file.in(syntax.Go) {
		for _, child := range inner {
			child.mounts = append(child.mounts, mount{parent: r, prefix: stripped(handler, 4), order: m.next(), through: []value{handler.only(function)}})
		}
		return nil
	}
	name := syntax.Last(at.written)
	subtree := oneOf(name, "handle handlefunc") && strings.HasSuffix(path, "/") && !strings.Contains(at.scope.file.text, "gorilla/mux")
	if subtree || name == "createContext" || strings.HasSuffix(path, "*") && !strings.Contains(path, "^") && len(at.args.values().only(pattern)) == 0 {
		path = strings.TrimSuffix(path, "*") + "/**"
	}
	added := []*registration{m.register(r, methods, path, at.pos, handlers...)}
	if shorter := optionalEnd.ReplaceAllString(path, ""); shorter != path {
		added = append(added, m.register(r, methods, shorter, at.pos, handlers...))
	}
	return added
}

var optionalEnd = regexp.MustCompile(`/(:\w+\?|\{[\w:]+\?\})$`)

// stripped gives the prefix that http.StripPrefix takes off on the way to a router.
func stripped(v value, depth int) string {
	for _, t := range v {
		inner := t.args.values()
		if strings.HasSuffix(t.text, ".StripPrefix") {
			return t.args.at(0).text()
		} else if t.kind == function {
			for _, name := range t.scope.frame.scope.vars.names() {
				inner = union(inner, t.scope.frame.scope.vars[name].value)
			}
		}
		if depth > 0 {
			if prefix := stripped(inner, depth-1); prefix != "" {
				return prefix
			}
		}
	}
	return ""
}

// addGroup makes a router under a prefix, and runs the function that fills it, if there is one.
func (m *machine) addGroup(at site, owner *thing, name string) value {
	if owner.router == nil && name != "MapGroup" && !routerLike(owner.text) && !strings.HasPrefix(at.args.at(0).text(), "/") {
		return nil
	}
	code := at.args.values().only(function, foreign, instance)
	fills := where(code.only(function), func(f *thing) bool { return name != "With" && setsUp(f.node) })
	child := routerValue(m.group(routerOf(owner), at.args.at(0).text(), where(code, func(t *thing) bool { return !slices.Contains(fills, t) })))
	m.invoke(at.with(positional(child)), fills)
	return child
}

// addMount reads use, mount and register, which take routers, plugins and middleware.
func (m *machine) addMount(at site, owner *thing, name string) value {
	given := at.args.option("prefix", "url_prefix", "path")
	prefix := union(at.args.at(0).only(text), given).text()
	parent := routerOf(owner)
	through := []value{at.args.option("dependencies")}
	mounted := false
	for _, a := range at.args.unnamed() {
		children := m.routersIn(a.value.each(m.defaultExportOf), 3)
		for _, child := range children {
			replaces := name == "register_blueprint" && given != nil
			child.mounts = append(child.mounts, mount{parent, prefix, m.next(), replaces, slices.Clone(through)})
		}
		if plugins := a.value.each(m.defaultExportOf).only(function); name == "register" && plugins != nil {
			m.invoke(at.with(positional(routerValue(m.group(parent, prefix)), at.args.at(1), named("done", data))), plugins)
		} else if children == nil && len(a.value.only(text)) == 0 {
			through = append(through, a.value)
			continue
		}
		mounted = mounted || children != nil || name == "register"
	}
	for _, middleware := range through[1:] {
		if mounted || name == "register" {
			break
		}
		added := layer{handler: middleware, prefix: prefix}
		if at.scope.file.in(syntax.JavaScript) || strings.Contains(owner.text, "gin") {
			added.order = m.next()
		}
		if handlers := middleware.only(function); len(handlers) == 1 && len(handlers[0].node.Params) == 4 && at.scope.file.in(syntax.JavaScript) {
			added.order = 0 // Express's error handlers come last, and serve all
		} else if len(handlers) == 1 && (name == "Mount" || testsPath(handlers[0].node)) {
			m.register(parent, nil, prefix+"/**", at.pos, middleware)
		}
		parent.middleware = append(parent.middleware, added)
	}
	return one(owner)
}

func (m *machine) defaultExportOf(t *thing) value {
	if t.kind == module && t.scope != nil && t.scope.file.in(syntax.JavaScript) {
		return m.defaultExport(t)
	}
	return one(t)
}

// testsPath reports whether middleware compares the request's method with POST, and so serves routes by itself.
func testsPath(fn *syntax.Node) (found bool) {
	fn.Walk(func(n *syntax.Node) bool {
		found = found || n.Kind == syntax.Binary && n.Text == "==" && n.Kids[1].Text == "POST" && len(fn.Params) < 3
		return !found
	})
	return found
}

// addMiddleware adds to the routes that a chain of calls has just made, or else to the router.
func (m *machine) addMiddleware(r *router, handler value) {
	for _, added := range r.last {
		added.handlers = append([]value{handler}, added.handlers...)
	}
	r.middleware = append(r.middleware, layer{handler: handler})
}
