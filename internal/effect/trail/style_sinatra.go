package trail

import (
	"strings"

	"walkthrough/internal/effect/syntax"
)

// sinatraRoutes reads post "/a" do ... end, at the top of a file or in a class.
func (m *machine) sinatraRoutes(f *file) {
	if !f.in(syntax.Ruby) || strings.Contains(f.text, "routes.draw") {
		return
	}
	m.sinatraLines(m.load(f), f.parsed().Body, &router{})
	for _, c := range m.classesIn(f) {
		m.sinatraLines(c.inside(c.scope, m.instanceOf(c)), c.node.Kids, &router{})
	}
}

func (m *machine) sinatraLines(s *scope, nodes []*syntax.Node, r *router) {
	m.rubyCalls(s, nodes, func(n *syntax.Node, given args, block *syntax.Node) {
		if block.Kind != syntax.Func {
			return
		}
		switch name := n.X.Dotted(); {
		case verbOf(name) != "":
			for _, path := range append(pathsIn(given.at(0)), "")[:max(1, len(pathsIn(given.at(0))))] {
				m.register(r, []string{verbOf(name)}, path, s.pos(n), m.eval(s, block))
			}
		case oneOf(name, "namespace resource resources"):
			m.sinatraLines(s, block.Kids, m.group(r, given.at(0).text()))
		case oneOf(name, "before after"):
			r.middleware = append(r.middleware, layer{handler: m.eval(s, block), prefix: strings.TrimSuffix(given.at(0).text(), "*")})
		case name == "helpers":
			for _, helper := range where(block.Kids, func(n *syntax.Node) bool { return n.Kind == syntax.Func }) {
				s.vars[helper.Text] = &slot{value: m.eval(s, helper)}
			}
		}
	})
}
