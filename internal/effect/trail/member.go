package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
)

// member gives v.name.
func (m *machine) member(v value, name string) value {
	if real := where(v, func(t *thing) bool { return t.kind != truth }); len(real) > 0 {
		v = real
	} else {
		v = named("", unknown)
	}
	if having := where(v, func(t *thing) bool { return t.kind != instance || m.declared(t, name) != nil }); len(having) > 0 {
		v = having
	}
	return v.each(func(t *thing) value { return m.memberOf(t, name) })
}

// ownMembers are those of a function through which the function itself is run.
var ownMembers = []string{"call", "apply", "bind", "delay", "apply_async", "s", "si", "send", "enqueue", "queue", "ServeHTTP", "Invoke", "run", "accept", "get", "handle", "execute"}

func (m *machine) memberOf(t *thing, name string) value {
	if v := m.declared(t, name); v != nil {
		return v
	}
	switch t.kind {
	case module:
		if v := m.exported(t, name); v != nil {
			return v
		} else if name == "default" {
			return m.required(t)
		}
		return named(name, missing)
	case classOf:
		if nested := m.classesNamed(t.class.file().lang, t.class.name()+"."+name); isCapital(name) && nested != nil {
			return nested
		} else if name == "class" {
			return one(t)
		}
		return m.inherited(t, name, unknown)
	case instance:
		if name == "class" {
			return one(t.class.thing)
		}
		return m.inherited(t, name, unknown)
	case function:
		if slices.Contains(ownMembers, name) && name != "bind" {
			return one(t)
		}
	case foreign:
		return m.foreignMember(t, name)
	}
	if v := exactMember(t, name); v != nil {
		return v
	}
	return one(&thing{text: name, origin: data, from: t, address: value{t}.only(text)})
}

// declared gives a field or a method that the code gives to a thing, or nil.
func (m *machine) declared(t *thing, name string) value {
	field := t.fields[name]
	if t.kind != instance && t.kind != classOf {
		if field == nil {
			return nil
		}
		return m.read(field)
	}
	lineage, _ := m.lineage(t.class)
	for _, c := range lineage {
		members := c.members[name]
		switch {
		case len(members) == 0:
		case field != nil:
			return m.typed(members[0].scope, m.read(field), name, members[0].node.Type)
		case !members[0].node.Abstract || members[0].node.Kind == syntax.Class || len(lineage) == 1:
			return m.bind(t, c, name)
		}
	}
	for _, field := range []*slot{field, t.fields["@"+name], t.class.thing.fields[name]} {
		if field != nil {
			return m.read(field)
		}
	}
	for _, c := range lineage {
		if len(c.members[name]) > 0 {
			return m.bind(t, c, name)
		}
		if embedded := t.fields[c.name()]; embedded != nil && c.file().in(syntax.Go) {
			return embedded.value.each(func(inner *thing) value { return m.field(inner, name) })
		}
	}
	return nil
}

func (m *machine) field(t *thing, name string) value {
	if s := t.fields[name]; s != nil {
		return m.read(s)
	}
	return nil
}

// bind gives a class's member as self has it.
func (m *machine) bind(self *thing, c *class, name string) value {
	members := c.members[name]
	if c.file().in(syntax.Ruby) {
		members = preferred(members, func(d member) bool { return (d.node.Key == syntax.OnClass) == (self.kind == classOf) })
	}
	if embedded := self.fields[c.name()]; embedded != nil && c.file().in(syntax.Go) && len(embedded.value.only(instance)) > 0 {
		self = embedded.value.only(instance)[0]
	}
	var found value
	for _, d := range members {
		switch d.node.Kind {
		case syntax.Func:
			found = append(found, &thing{kind: function, node: d.node, scope: d.scope, self: self, class: c})
		case syntax.Class:
			found = append(found, m.classAt(c.inside(d.scope, c.thing), d.node).thing)
		default:
			if self.fields[name] == nil {
				self.fields[name] = &slot{lazy: func() value { return m.initial(c.inside(d.scope, self), d.node) }}
			}
			found = union(found, m.read(self.fields[name]))
		}
	}
	return found
}

// initial gives the value with which a field or a package's variable starts.
func (m *machine) initial(s *scope, n *syntax.Node) value {
	v := m.configured(s, n)
	if len(n.Kids) > 0 {
		v = union(v, m.eval(s, n.Kids[0]))
	}
	if v = m.typed(s, v, n.X.Text, n.Type); v == nil {
		return named(n.X.Text, unknown)
	}
	return v
}

// inherited gives a member that the code does not define: it comes from a base in a library, if there is one.
func (m *machine) inherited(t *thing, name string, otherwise origin) value {
	_, outside := m.lineage(t.class)
	if len(outside) == 0 {
		return one(&thing{text: name, origin: otherwise, from: t})
	}
	return outside.each(func(base *thing) value {
		if asked := m.asked(base.text + "." + name); asked != nil {
			return asked
		}
		from := base.origin
		if from == missing {
			from = unknown
		}
		return one(&thing{text: base.text + "." + name, origin: from, from: t, class: t.class, address: t.address})
	})
}

// super gives self as its class's bases see it.
func (m *machine) super(s *scope) value {
	bases := &class{node: &syntax.Node{Text: "super"}, scope: s.class.scope, thing: s.class.thing, bases: slot{value: m.read(&s.class.bases)}}
	view := &thing{kind: instance, class: bases, fields: s.self.fields, self: s.self}
	if s.file.in(syntax.Ruby) && s.frame.function != nil {
		return m.memberOf(view, s.frame.function.Text)
	}
	return one(view)
}

func (m *machine) foreignMember(t *thing, name string) value {
	dotted := strings.TrimPrefix(t.text+"."+name, ".")
	if asked := m.asked(dotted); asked != nil {
		return asked
	}
	if method, ok := strings.CutPrefix(dotted, "net/http.Method"); ok {
		return textOf(strings.ToUpper(method))
	}
	if added := m.decorations[name]; added != nil && (t.origin != library || isShelf(t.text)) {
		return m.read(added)
	}
	if t.text == "django.conf.settings" {
		if v := m.setting(name); v != nil {
			return v
		}
	}
	if t.class != nil && !sink.Ordinary(name) || t.class != nil && name == "save" {
		if v := m.declared(m.instanceOf(t.class), name).only(function); v != nil {
			return v
		}
	}
	if len(dotted) > 200 {
		dotted = name
	}
	return one(&thing{text: dotted, origin: t.origin, from: t, class: t.class, address: t.address, writes: t.writes})
}

// contents gives all that a collection holds.
func (m *machine) contents(v value) value {
	return v.each(func(t *thing) value {
		if t.kind != list {
			return one(t)
		}
		all := slices.Clone(t.items)
		for _, name := range t.fields.names() {
			all = append(all, m.read(t.fields[name]))
		}
		return union(all...)
	})
}
