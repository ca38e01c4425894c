package trail

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
)

// railsScope is where a line of routes.rb stands.
type railsScope struct {
	path, module, controller string
	collection, member       string // the paths of the resource round it, if any
}

func (m *machine) railsRoutes(f *file) {
	if !f.in(syntax.Ruby) || !strings.Contains(f.text, "routes.draw") && !strings.Contains(f.path, "config/routes/") {
		return
	}
	m.railsLines(m.load(f), f.parsed().Body, railsScope{})
}

// rubyCalls visits the calls among statements, with each one's arguments and the statements of its block.
func (m *machine) rubyCalls(s *scope, nodes []*syntax.Node, visit func(n *syntax.Node, given args, block *syntax.Node)) {
	for _, n := range flatten(nodes) {
		switch n.Kind {
		case syntax.If, syntax.Maybe:
			m.rubyCalls(s, n.Kids, visit)
		case syntax.Call:
			kids, block := n.Kids, &syntax.Node{}
			if last := len(kids) - 1; last >= 0 && kids[last].Kind == syntax.Func && kids[last].Key == "" {
				kids, block = kids[:last], kids[last]
			}
			visit(n, m.arguments(s, kids), block)
		}
	}
}

func (m *machine) railsLines(s *scope, nodes []*syntax.Node, in railsScope) {
	m.rubyCalls(s, nodes, func(n *syntax.Node, given args, block *syntax.Node) {
		inner, first := in, given.at(0).text()
		inner.module = path.Join(in.module, given.option("module").text())
		inner.controller = cmp.Or(given.option("controller").text(), in.controller)
		switch name := n.X.Dotted(); {
		case name == "namespace":
			inner.path += "/" + cmp.Or(given.option("path").text(), first)
			inner.module = path.Join(in.module, cmp.Or(given.option("module").text(), first))
		case name == "scope":
			inner.path += "/" + cmp.Or(given.option("path").text(), first)
		case name == "controller":
			inner.controller = first
		case name == "member":
			inner.path = in.member
		case name == "collection":
			inner.path = in.collection
		case name == "resources" || name == "resource":
			for _, resource := range given.unnamed().values().texts() {
				m.railsLines(s, block.Kids, m.railsResource(s.pos(n), given, inner, resource, name == "resource"))
			}
			return
		case verbOf(name) != "" || name == "match":
			m.railsRoute(s.pos(n), name, given, inner)
		}
		m.railsLines(s, block.Kids, inner)
	})
}

func (m *machine) railsResource(pos diag.Pos, given args, in railsScope, name string, single bool) railsScope {
	in.controller = name
	in.collection = in.path + "/" + cmp.Or(given.option("path").text(), name)
	if in.member = in.collection + "/*"; single {
		in.controller, in.member = strings.TrimSuffix(name, "s")+"s", in.collection
	}
	in.controller = cmp.Or(given.option("controller").text(), in.controller)
	only, except := given.option("only"), given.option("except").texts()
	for _, rest := range restful {
		if only != nil && !slices.Contains(only.texts(), rest.rails) || slices.Contains(except, rest.rails) || single && rest.rails == "index" {
			continue
		}
		path := in.member
		if rest.path == "" {
			path = in.collection
		}
		m.railsAction(pos, []string{rest.method}, path, in, rest.rails)
	}
	in.path = in.member
	return in
}

func (m *machine) railsRoute(pos diag.Pos, name string, given args, in railsScope) {
	own, to := given.at(0).text(), given.option("to").text()
	if own == "" && len(given) > 0 { // post "a" => "b#c"
		own, to = given[0].key, given[0].value.text()
	}
	action := cmp.Or(given.option("action").text(), to, strings.ReplaceAll(path.Base(own), "-", "_"))
	if controller, method, ok := strings.Cut(to, "#"); ok {
		in.controller, action = controller, method
	} else if in.controller == "" {
		in.controller = strings.Trim(path.Dir(own), "/")
	}
	if given.option("on").text() == "collection" {
		in.path = in.collection
	}
	methods := methodsIn(given.option("via"))
	if name != "match" {
		methods = []string{verbOf(name)}
	}
	m.railsAction(pos, methods, in.path+"/"+own, in, action)
}

func (m *machine) railsAction(pos diag.Pos, methods []string, route string, in railsScope, action string) {
	var names []string
	for part := range strings.SplitSeq(path.Join(in.module, in.controller), "/") {
		names = append(names, camelCase(part))
	}
	name := strings.TrimPrefix(strings.Join(names, "."), ".") + "Controller"
	at := site{pos: pos, written: name + "#" + action}
	m.register(nil, methods, route, pos, doing(func() {
		controllers := preferred(m.classesNamed(syntax.Ruby, name), func(t *thing) bool { return t.class.fullName() == name })
		m.serve(at, controllers.each(func(t *thing) value {
			m.rubyHooks(at, t.class, action, "before_action after_action around_action")
			return m.declared(m.instanceOf(t.class), action)
		}), true)
	})).framed = true
}

// classCalls lists the calls with one of the names in a Ruby class's body, or in its "included" block.
func classCalls(c *class, names string) []*syntax.Node {
	var found []*syntax.Node
	for _, n := range c.node.Kids {
		n.Walk(func(n *syntax.Node) bool {
			if n.Kind == syntax.Call && oneOf(n.X.Dotted(), names) {
				found = append(found, n)
			}
			return n.Kind != syntax.Class && (n.Kind != syntax.Func || n.Text == "")
		})
	}
	return found
}

// rubyHooks runs the filters or callbacks that a class and its ancestors declare for an action or an event.
func (m *machine) rubyHooks(at site, c *class, action, names string) {
	self := m.instanceOf(c)
	lineage, _ := m.lineage(c)
	for _, owner := range slices.Backward(lineage) {
		for _, n := range classCalls(owner, names) {
			given := m.arguments(owner.inside(owner.scope, self), n.Kids)
			only := given.option("only", "on")
			if only != nil && action != "" && !slices.Contains(only.texts(), action) || slices.Contains(given.option("except").texts(), action) {
				continue
			}
			for _, name := range given.unnamed().values().texts() {
				hook := m.declared(self, name).only(function)
				if len(hook) == 1 && hook[0].class.name() == "ApplicationController" {
					at := site{pos: hook[0].scope.pos(hook[0].node), written: name}
					m.shared("filter "+at.pos.String(), at, func() { m.callBack(at, m.declared(m.instanceOf(hook[0].class), name), nil) })
				} else {
					m.callBack(at, hook, nil)
				}
			}
			m.callBack(at, given.unnamed().functions(), nil)
		}
	}
}
