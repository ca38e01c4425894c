package trail

import (
	"walkthrough/internal/effect/syntax"
)

func (m *machine) branch(s *scope, n *syntax.Node) value {
	s = s.block()
	if holds, known := truthOf(m.eval(s, n.X)); known && holds {
		return m.eval(s, n.Kids[0])
	} else if known {
		return m.eval(s, n.Kids[1])
	}
	yes, yesReturns := m.perhaps(s, n.Kids[0])
	no, noReturns := m.perhaps(s, n.Kids[1])
	s.frame.returned = yesReturns && noReturns
	return union(yes, no)
}

// loop runs a body once for each entry of a collection that the code spells out, and otherwise once.
func (m *machine) loop(s *scope, nodes []*syntax.Node) (last value) {
	if len(nodes) == 0 || nodes[0] == nil || nodes[0].Kind != syntax.Assign || nodes[0].X == nil || len(nodes[0].Kids) == 0 || nodes[0].Kids[0].Kind != syntax.Each {
		last, _ = m.perhaps(s, &syntax.Node{Kids: nodes})
		return last
	}
	head, each := nodes[0], nodes[0].Kids[0]
	for _, entry := range m.entries(m.eval(s, each.X)) {
		inner := s.block()
		if entry.key != "" && each.Text != "" {
			inner.vars[each.Text] = &slot{value: textOf(entry.key)}
		}
		m.assign(inner, head.X, m.typed(s, entry.value, head.X.Text, head.Type), true)
		last, _ = m.perhaps(inner, &syntax.Node{Kids: nodes[1:]})
	}
	return last
}

// entries gives what a loop goes through: at least one entry, since a collection may fill later.
func (m *machine) entries(v value) args {
	all := m.spreadOut(v)
	switch {
	case len(v) != 1 || len(all) > maxChoices:
		return positional(m.contents(v))
	case len(all) == 0:
		return positional(nil)
	}
	return all
}

// perhaps runs code that may not be reached, and reports whether it returned.
func (m *machine) perhaps(s *scope, n *syntax.Node) (value, bool) {
	s.frame.doubt++
	v := m.eval(s.block(), n)
	returned := s.frame.returned
	s.frame.doubt--
	s.frame.returned = false
	return v, returned
}
