package trail

import (
	"strconv"
	"strings"

	"walkthrough/internal/effect/syntax"
)

func (m *machine) assignment(s *scope, n *syntax.Node) value {
	if n.X == nil {
		return nil
	}
	var v value
	if len(n.Kids) > 0 {
		v = m.eval(s, n.Kids[0])
	}
	v = m.typed(s, v, n.X.Dotted(), n.Type)
	m.assign(s, n.X, v, n.Declares)
	return v
}

func (m *machine) assign(s *scope, target *syntax.Node, v value, declares bool) {
	switch target.Kind {
	case syntax.Name:
		m.setVariable(s, target.Text, v, declares)
	case syntax.Member:
		for _, t := range m.eval(s, target.X) {
			m.setField(t, target.Text, v, target.Text != "exports")
		}
	case syntax.Index:
		key := m.arguments(s, target.Kids).at(0)
		if len(key) != 1 || strings.Contains(key.text(), "‹") {
			key = nil
		}
		m.store(m.eval(s, target.X), key.text(), v)
	case syntax.List:
		m.takeApart(s, target.Kids, v, declares, target.Text == syntax.Several)
	case syntax.Assign: // a part with a default
		if len(target.Kids) > 0 && target.X != nil {
			m.assign(s, target.X, union(v, m.eval(s, target.Kids[0])), declares)
		}
	}
}

// takeApart assigns to {a, b}, [a, b] or a, b.
func (m *machine) takeApart(s *scope, targets []*syntax.Node, v value, declares, several bool) {
	for i, target := range targets {
		part := v.each(func(t *thing) value {
			switch {
			case target.Key != "":
				return m.memberOf(t, target.Key)
			case t.kind == list && (!s.file.in(syntax.Go) || len(t.items) == len(targets)):
				return m.element(t, textOf(strconv.Itoa(i)))
			case i == 0 || !several:
				return inexactUnless(i == 0, t)
			}
			return named(target.Text, data)
		})
		m.assign(s, target, part, declares)
	}
}

func inexactUnless(keep bool, t *thing) value {
	if keep {
		return one(t)
	}
	return inexact(one(t))
}

func (m *machine) setVariable(s *scope, name string, v value, declares bool) {
	holder := s.holder(name)
	isField := s.self != nil && (strings.HasPrefix(name, "@") || holder == nil && !declares && s.file.in(syntax.Java, syntax.CSharp))
	switch {
	case isField:
		m.setField(s.self, name, v, true)
	case declares:
		s.vars[name] = &slot{value: v}
	case holder == nil || holder.frame != s.frame && s.file.in(syntax.PHP):
		s.frame.scope.vars[name] = &slot{value: v}
	case holder.frame != s.frame && s.file.in(syntax.Python) && !strings.Contains(s.file.text, "global "+name):
		s.frame.scope.vars[name] = &slot{value: v}
	case holder.frame == s.frame && (s.frame.doubt == 0 || holder == s):
		m.write(holder.vars, name, v)
	default:
		m.write(holder.vars, name, union(v, m.read(holder.vars[name])))
	}
}

// setField assigns to a field. Since any code may read it at any time, it keeps its other values too.
func (m *machine) setField(t *thing, name string, v value, keep bool) {
	if t.kind == foreign && isShelf(t.text) && m.trace == nil {
		m.decorations[name] = &slot{value: v}
		return
	}
	if t.kind == foreign && isAddressKey(name) {
		change(m, &t.address, union(t.address, m.addressIn(v, true)))
		return
	}
	if t.kind == text || t.kind == truth || t.kind == foreign && len(v.only(text, truth)) == len(v) {
		return
	}
	if t.kind == module && t.scope != nil {
		t = &thing{fields: t.scope.vars}
	}
	if t.fields == nil {
		t.fields = table{}
	}
	if keep {
		v = union(v, m.field(t, name))
	}
	if len(v.only(truth)) > 0 {
		v = inexact(v)
	}
	m.write(t.fields, name, v)
}

// isShelf reports whether a framework's object holds things for the whole application, as app.locals does.
func isShelf(name string) bool {
	return oneOf(syntax.Last(name), "config locals state context extensions")
}

// store adds to a collection, under a key if that is known.
func (m *machine) store(in value, key string, v value) {
	for _, t := range in {
		switch {
		case key != "":
			m.setField(t, key, v, true)
		case t.kind == list && len(t.items) < maxChoices:
			change(m, &t.items, append(t.items[:len(t.items):len(t.items)], v))
		}
	}
}

// inexact gives a value of which no more is known than what it might be.
func inexact(v value) value {
	if _, sure := v.sure(); sure {
		return append(v[:1:1], &thing{origin: data})
	}
	return v
}
