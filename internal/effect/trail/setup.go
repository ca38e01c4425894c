package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// wiring is what the program's set-up leaves behind.
type wiring struct {
	registered    []*registration
	subscriptions []subscription
	order         int                   // counts routes, mounts and middleware as they are added
	called        map[*syntax.Node]bool // functions that the set-up calls
	ambient       *router               // the group that Laravel's Route adds to
	prefix        string                // before every annotated route
	decorations   table                 // what the set-up leaves on the application for its handlers
	addresses     map[string]value      // of HTTP clients, by the class that they are or are given to
}

// setUpWords are those of a file that may add routes, mount them, or listen for events. No other file is parsed until a call leads there.
var setUpWords = map[syntax.Language][]string{
	syntax.Go: {"net/http", "chi.", "gin.", "echo.", "mux.", "fiber.", "func main(", ".POST(", ".Post("},
	syntax.JavaScript: {
		"router", "Router", "express(", "astify", "Koa", "Hono", "app.", "server.", "createServer", ".serve(", "@Controller", ".post(", "POST", "DELETE",
		".on(", "Worker(", ".process(", ".subscribe(", ".consume(", "@OnEvent", "@Processor",
	},
	syntax.Python: {
		".route(", ".post(", ".put(", ".patch(", ".delete(\"", ".delete('", "Flask(", "FastAPI(", "Router(", "lueprint", "urlpatterns", "add_url_rule", "add_resource", "include_router",
		"def do_", "make_server", "@app.", "@receiver", ".connect(", "listens_for",
	},
	syntax.Ruby:   {"routes.draw", "sinatra", "Sinatra", "Grape", "post '", "post \""},
	syntax.Java:   {"Mapping", "@Path", "@ApplicationPath", "@WebServlet", "@Bean", "Listener(", "createContext", ".post(\""},
	syntax.CSharp: {"[Http", "[Route", ".Map", "AddHttpClient"},
	syntax.PHP:    {"Route::", "Route(", "$app->", "$router->", "$group->", "REQUEST_METHOD", "::observe(", "::listen(", "$listen"},
}

// setUp runs what the program runs before it serves: top levels, then main
// functions, then whatever else adds routes and has no caller.
func (m *machine) setUp() {
	files := where(m.files, func(f *file) bool { return f.mayServe() })
	for _, f := range files {
		m.aside(func() { m.beans(f) })
	}
	for _, f := range files {
		m.aside(func() { m.laravelFile(f) })
		m.aside(func() { m.load(f) })
	}
	for _, entry := range []bool{true, false} {
		for _, f := range files {
			var functions value
			m.aside(func() { functions = m.functionsIn(f) })
			for _, fn := range functions {
				isMain := strings.EqualFold(fn.node.Text, "main")
				if isMain == entry && !m.called[fn.node] && (isMain || setsUp(fn.node)) {
					m.aside(func() { m.start(fn, isMain) })
				}
			}
		}
	}
	for _, f := range files {
		for _, style := range []func(*file){m.annotatedRoutes, m.annotatedListeners, m.railsRoutes, m.sinatraRoutes, m.fileRoutes, m.classRoutes} {
			m.aside(func() { style(f) })
		}
	}
}

func (f *file) mayServe() bool {
	return nextRoute.MatchString(f.path) || f.in(syntax.Ruby) && strings.Contains(f.path, "routes") ||
		slices.ContainsFunc(setUpWords[f.lang], func(word string) bool { return strings.Contains(f.text, word) })
}

// start runs a function whose caller is not known. If a caller turns up, the routes of this run are dropped.
func (m *machine) start(fn *thing, isMain bool) {
	if fn.self != nil {
		fn.self = m.instanceOf(fn.self.class)
	}
	if !isMain {
		m.root = fn.node
	}
	if !m.called[fn.node] {
		m.apply(site{}, fn)
	}
}

// functionsIn lists a file's own functions and methods.
func (m *machine) functionsIn(f *file) value {
	s := m.load(f)
	var found value
	visit := func(n *syntax.Node) bool {
		if n.Kind == syntax.Func && n.X != nil {
			for _, owner := range m.lookUp(s, n.X.Type).only(classOf) {
				found = append(found, &thing{kind: function, node: n, scope: s, self: owner, class: owner.class})
			}
		} else if n.Kind == syntax.Func {
			found = append(found, &thing{kind: function, node: n, scope: s})
		}
		return n.Kind != syntax.Func && n.Kind != syntax.Class && n.Kind != syntax.Call
	}
	for _, n := range f.parsed().Body {
		n.Walk(visit)
	}
	for _, c := range m.classesIn(f) {
		for _, n := range where(flatten(c.node.Kids), func(n *syntax.Node) bool { return n.Kind == syntax.Func }) {
			found = append(found, &thing{kind: function, node: n, scope: c.scope, self: c.thing, class: c})
		}
	}
	return found
}

// setsUp reports whether a function looks as if it adds routes or listeners.
func setsUp(fn *syntax.Node) (found bool) {
	fn.Walk(func(n *syntax.Node) bool {
		if n.Kind != syntax.Call || found || slices.Contains(fn.Tags, n) {
			return !found && !slices.Contains(fn.Tags, n)
		}
		name := syntax.Last(n.X.Dotted())
		hasPath := slices.ContainsFunc(n.Kids, func(a *syntax.Node) bool { return a != nil && a.Kind == syntax.String && strings.Contains(a.Text, "/") })
		found = verbOf(name) != "" && (hasPath || strings.HasPrefix(n.X.Dotted(), "Route.") || strings.HasPrefix(name, "Map")) ||
			oneOf(name, "handle handlefunc route mount group mapgroup use register register_blueprint include_router add_url_rule add_resource createserver listenandserve setglobalprefix addhttpclient observe") ||
			subscribes(name) && len(n.Kids) > 0
		return !found
	})
	return found
}

// wire lets each route style, and the listeners, look at a foreign call of the set-up. It is nil if none knows the call.
func (m *machine) wire(at site, callee *thing) value {
	for _, style := range []func(site, *thing) value{m.djangoCall, m.laravelCall, m.serverCall, m.routerCall, m.clientCall} {
		if result := style(at, callee); result != nil {
			return result
		}
	}
	m.subscribe(at, callee)
	return nil
}

// decorated lets the decorators of a Python function or class see it, as in @app.post("/orders").
func (m *machine) decorated(s *scope, t *thing) {
	node := t.node
	if t.kind == classOf {
		node = t.class.node
	}
	for _, tag := range node.Tags {
		callee := tag
		if tag.Kind == syntax.Call {
			callee = tag.X
		}
		at := site{pos: s.pos(node), written: tag.Dotted(), node: tag, scope: s, args: append(m.arguments(s, tag.Kids), arg{value: one(t)})}
		for _, decorator := range m.reference(s, callee) {
			switch decorator.kind {
			case foreign:
				m.wire(at, decorator)
			case function:
				m.ownRouter(at)
			}
		}
	}
}

// beans notes the address of each client that a Spring @Bean method makes.
func (m *machine) beans(f *file) {
	if !f.in(syntax.Java) || !strings.Contains(f.text, "@Bean") {
		return
	}
	for _, fn := range m.functionsIn(f) {
		if tagged(fn.node, "bean") != nil && fn.class != nil {
			fn.self = m.instanceOf(fn.class)
			m.addresses[fn.node.Type] = union(m.addresses[fn.node.Type], m.addressIn(m.apply(site{}, fn).only(foreign), false))
		}
	}
}

// clientCall notes the address that .NET's AddHttpClient gives to a client, and hands it back by name.
func (m *machine) clientCall(at site, callee *thing) value {
	if syntax.Last(callee.text) != "AddHttpClient" {
		return nil
	}
	client := named("HttpClient", builtin)
	m.invoke(at.with(positional(client, client)), at.args.functions())
	for _, name := range append(strings.Fields(at.node.Type), at.args.at(0).texts()...) {
		m.addresses[name] = client[0].address
	}
	return client
}

// tagged gives a node's first annotation with one of the names, which are in lower case.
func tagged(n *syntax.Node, names string) *syntax.Node {
	for _, tag := range n.Tags {
		if oneOf(syntax.Last(tag.Dotted()), names) {
			return tag
		}
	}
	return nil
}
