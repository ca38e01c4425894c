package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
)

var constructors = []string{"constructor", "__init__", "initialize", "__construct"}

// construct makes an instance. Parameters that it is not given are filled by their types, as a container would.
func (m *machine) construct(at site, c *class) *thing {
	made := &thing{kind: instance, class: c, fields: table{}, args: at.args}
	if m.trace == nil && m.root == nil && c.wired == nil {
		c.wired = made
	}
	constructor := m.constructor(made)
	if constructor == nil || c.file().in(syntax.CSharp) {
		fields := where(flatten(c.node.Kids), func(n *syntax.Node) bool { return n.Kind == syntax.Assign && n.X != nil })
		for i, given := range at.args {
			if given.key != "" {
				made.fields[given.key] = &slot{value: given.value}
			} else if constructor == nil && i < len(fields) && c.file().in(syntax.Go, syntax.Python) {
				made.fields[fields[i].X.Text] = &slot{value: given.value}
			}
		}
	}
	m.invoke(at, constructor)
	return made
}

func (m *machine) constructor(of *thing) value {
	lineage, _ := m.lineage(of.class)
	for _, c := range lineage {
		for _, name := range constructors {
			if members := c.members[name]; len(members) > 0 && !c.file().in(syntax.Go) {
				return m.bind(of, c, name).only(function)
			}
		}
	}
	return nil
}

// provide gives the instances that a variable of a class's type may hold.
func (m *machine) provide(c *class) value {
	if c.node.Abstract || slices.ContainsFunc(c.node.Params, func(base *syntax.Node) bool {
		return slices.Contains([]string{"ABC", "Protocol"}, syntax.Last(base.Dotted()))
	}) {
		if heirs := m.heirs(c); heirs != nil {
			return heirs.each(func(heir *thing) value { return one(m.instanceOf(heir.class)) })
		}
	}
	return one(m.instanceOf(c))
}

// instanceOf gives the one instance of a class that stands for all whose making was not seen.
func (m *machine) instanceOf(c *class) *thing {
	if c.wired == nil && c.file().in(syntax.Go) {
		m.once("new "+c.file().path+" "+c.name(), func() value {
			for _, name := range []string{"New" + c.name(), "New", "new" + strings.ToUpper(c.name()[:1]) + c.name()[1:]} {
				m.invoke(site{}, m.lookUp(c.scope, name).only(function))
			}
			return nil
		})
	}
	if c.wired == nil {
		m.aside(func() { m.construct(site{}, c) })
	}
	if c.wired == nil {
		return &thing{kind: instance, class: c, fields: table{}}
	}
	return c.wired
}

// typed gives what a variable holds, knowing its type. The type counts only where the value says less.
func (m *machine) typed(s *scope, v value, name, typeName string) value {
	vague := func(t *thing) bool {
		return t.kind == truth && !t.exact || t.plain() && t.class == nil && (t.origin != library || sink.HarmlessLibrary(t.text) && t.from != nil)
	}
	if typeName == "" || len(where(v, vague)) < len(v) {
		return v
	}
	byType := m.resolve(s, typeName).each(func(t *thing) value {
		switch {
		case t.kind == classOf:
			return m.provide(t.class)
		case t.kind != foreign:
			return nil
		case t.origin == builtin && (!isCapital(t.text) || slices.Contains([]string{"String", "Object", "Any"}, t.text)):
			return nil
		}
		return one(&thing{text: t.text, origin: t.origin, address: m.wiredAddress(s, t.text)})
	})
	if byType == nil && v == nil {
		return named(name, unknown)
	} else if byType == nil {
		return v
	}
	return byType
}
