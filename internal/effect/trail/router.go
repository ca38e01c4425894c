package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
	"walkthrough/internal/route"
)

// router is an application, a group or a blueprint.
type router struct {
	prefix     string
	methods    []string // of routes that name none
	mounts     []mount
	middleware []layer
	last       []*registration // what a chained call, such as .Methods("POST"), refines
	controller value           // of Laravel routes that name only a method
}

// mount is a router's place in another.
type mount struct {
	parent   *router
	prefix   string
	order    int
	replaces bool // the prefix stands in place of the router's own
	through  []value
}

// layer is middleware. It serves the paths under its prefix and, if it has an order, only routes added later.
type layer struct {
	handler value
	prefix  string
	order   int
}

// registration is a route as it was added to its router.
type registration struct {
	router   *router
	methods  []string
	path     string
	handlers []value
	pos      diag.Pos
	order    int
	root     *syntax.Node
	framed   bool   // a framework hands its handler data, not the request
	anyCase  bool   // its path is matched without regard to case
	action   string // of a resource
	dropped  bool
}

// endpoint is a route with all its prefixes and middleware.
type endpoint struct {
	route      route.Route
	pos        diag.Pos
	middleware []value
	handlers   []value
	anyCase    bool
	unsure     bool // a part of its path could not be worked out
	seesPath   bool // its handler sees the path as the client sent it
}

func (m *machine) next() int {
	m.order++
	return m.order
}

func (m *machine) register(r *router, methods []string, path string, pos diag.Pos, handlers ...value) *registration {
	added := &registration{router: r, methods: methods, path: path, handlers: handlers, pos: pos, order: m.next(), root: m.root}
	m.registered = append(m.registered, added)
	return added
}

func (m *machine) group(parent *router, prefix string, middleware ...value) *router {
	return &router{methods: parent.methods, controller: parent.controller, mounts: []mount{{parent: parent, prefix: prefix, order: m.next(), through: middleware}}}
}

func routerValue(r *router) value { return one(&thing{text: "router", origin: data, router: r}) }

// routerOf gives the router that a thing is, making it one if need be.
func routerOf(t *thing) *router {
	if t.router == nil {
		t.router = &router{prefix: t.args.option("prefix", "url_prefix").text()}
		if dependencies := t.args.option("dependencies"); dependencies != nil {
			t.router.middleware = []layer{{handler: dependencies}}
		}
	}
	return t.router
}

var routerMaker = sink.Pattern(`(router|servemux|blueprint|^express|^fastapi\.fastapi|hono|^koa|gin\.(new|default)|echo(/v\d)?\.new)$`)

// routersIn finds the routers in a value: itself, what a library wrapped, or what an object of the code's holds.
func (m *machine) routersIn(v value, depth int) []*router {
	var found []*router
	for _, t := range v {
		switch {
		case t.router != nil:
			found = append(found, t.router)
		case depth == 0:
		case t.kind == foreign && routerMaker(t.text) && t.origin == library:
			found = append(found, routerOf(t))
		case t.kind == foreign && t.from != nil && oneOf(syntax.Last(t.text), "routes urls middleware callback servehttp"):
			found = append(found, m.routersIn(one(t.from), depth-1)...)
		case t.kind == foreign:
			found = append(found, m.routersIn(t.args.values(), depth-1)...)
		case t.kind == list:
			found = append(found, m.routersIn(union(t.items...), depth-1)...)
		case t.kind == instance && t.class.file().in(syntax.Go):
			for _, name := range t.fields.names() {
				found = append(found, m.routersIn(t.fields[name].value, 0)...)
			}
		case t.kind == function && t.scope.frame.function != nil && t.scope.file.in(syntax.Go): // middleware round a router
			for _, p := range t.scope.frame.function.Params {
				if held := t.scope.frame.scope.vars[p.Text]; held != nil && strings.Contains(p.Type, "Handler") {
					found = append(found, m.routersIn(held.value, depth-1)...)
				}
			}
		}
	}
	return found
}

// endpoints gives each registration once for each way down to it.
func (m *machine) endpoints() []endpoint {
	var all []endpoint
	for _, r := range m.registered {
		if r.dropped || r.root != nil && m.called[r.root] {
			continue
		}
		path := r.path
		if r.framed && m.byPath[r.pos.File].in(syntax.JavaScript, syntax.Java) {
			path = m.prefix + "/" + path
		}
		methods := r.methods
		if len(methods) == 0 {
			methods = []string{"*"}
		}
		for _, way := range ways(r.router, way{path: path, order: r.order}, nil) {
			for _, method := range methods {
				all = append(all, endpoint{
					route: route.Route{Method: method, Path: cleanPath(way.path)}, pos: r.pos, handlers: r.handlers, anyCase: r.anyCase, unsure: strings.LastIndex(strings.TrimLeft(way.path, "/"), "‹") > 0,
					middleware: way.middleware, seesPath: !r.framed && cleanPath(way.path) == cleanPath(r.path),
				})
			}
		}
	}
	type place struct {
		route route.Route
		pos   diag.Pos
	}
	seen := map[place]bool{}
	return where(all, func(e endpoint) bool { // a set-up function may have run more than once
		isNew := !seen[place{e.route, e.pos}]
		seen[place{e.route, e.pos}] = true
		return isNew
	})
}

// way is a path and its middleware, as seen from a router.
type way struct {
	path       string
	order      int
	middleware []value
}

func ways(r *router, w way, seen []*router) []way {
	if r == nil {
		return []way{w}
	}
	for _, l := range r.middleware {
		if l.order < w.order && (route.Route{Method: "*", Path: cleanPath(l.prefix + "/**")}).Matches("", cleanPath(w.path)) {
			w.middleware = append(slices.Clone(w.middleware), l.handler)
		}
	}
	var all []way
	for _, in := range r.mounts {
		if slices.Contains(seen, in.parent) || in.parent == r || len(all) > maxChoices || len(seen) > 12 {
			continue
		}
		path := in.prefix + "/" + r.prefix + "/" + w.path
		if in.replaces {
			path = in.prefix + "/" + w.path
		}
		all = append(all, ways(in.parent, way{path, in.order, slices.Concat(in.through, w.middleware)}, append(seen, r))...)
	}
	if all == nil {
		w.path = r.prefix + "/" + w.path
		return []way{w}
	}
	return all
}

// spelledLike gives the endpoint's route in the case that a request has it, if case makes no difference to it.
func (e endpoint) spelledLike(r route.Route) route.Route {
	if !e.anyCase {
		return e.route
	}
	own, asked := strings.Split(e.route.Path, "/"), strings.Split(r.Path, "/")
	for i := range min(len(own), len(asked)) {
		if strings.EqualFold(own[i], asked[i]) {
			own[i] = asked[i]
		}
	}
	return route.Route{Method: e.route.Method, Path: strings.Join(own, "/")}
}
