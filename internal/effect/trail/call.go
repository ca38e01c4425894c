package trail

import (
	"fmt"
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
)

func (m *machine) call(s *scope, n *syntax.Node) value {
	callee := m.reference(s, n.X)
	at := site{pos: s.pos(n), written: strings.ReplaceAll(n.X.Dotted(), "$", ""), node: n, scope: s, args: m.arguments(s, n.Kids)}
	if n.X == nil {
		return m.collection(at.args)
	}
	if matched := m.matcher(at); matched != nil {
		return matched
	}
	if callee == nil {
		callee = named(at.written, unknown)
	}
	if s.file.in(syntax.Java, syntax.CSharp) { // overloads
		callee = preferred(callee, func(t *thing) bool { return t.kind != function || len(t.node.Params) == len(at.args) })
	}
	m.unwrapped(at, callee)
	if m.trace != nil || len(callee.only(function)) == 0 {
		return m.invoke(at, callee)
	}
	before := len(m.registered)
	result := m.invoke(at, callee)
	if len(m.registered) == before {
		m.ownRouter(at)
	}
	return result
}

// callables are the methods by which an object is run.
var callables = []string{"ServeHTTP", "__invoke", "__call__", "call", "handle", "process", "use", "InvokeAsync", "Invoke"}

func (m *machine) invoke(at site, callee value) value {
	return callee.each(func(t *thing) value {
		switch t.kind {
		case function:
			return m.apply(at, t)
		case classOf:
			if t.class.file().in(syntax.Go) && at.node != nil && at.node.Kind == syntax.Call {
				return m.convert(at, t.class)
			}
			return one(m.construct(at, t.class))
		case instance:
			if t.self != nil { // super(...)
				m.invoke(at, m.constructor(t))
				return one(t)
			}
			if run := m.first(t, callables); run != nil {
				return m.invoke(at, run)
			}
			m.lose(at)
		case module:
			return m.invoke(at, where(m.defaultExport(t), func(export *thing) bool { return export.kind != module }))
		case foreign:
			return m.foreignCall(at, t)
		case native:
			t.run()
		}
		return nil
	})
}

// convert gives Go's T(x), which is still x if x is a function.
func (m *machine) convert(at site, to *class) value {
	if functions := at.args.functions(); functions != nil || len(to.members) == 0 {
		return at.args.at(0)
	}
	return one(m.instanceOf(to))
}

// first gives the first of the methods that a thing has.
func (m *machine) first(t *thing, names []string) value {
	for _, name := range names {
		if v := m.declared(t, name).only(function); v != nil {
			return v
		}
	}
	return nil
}

// apply runs a function of the code.
func (m *machine) apply(at site, f *thing) value {
	if f.node.Abstract {
		return m.abstract(at, f)
	}
	if len(where(m.calls, func(n *syntax.Node) bool { return n == f.node })) > 1 {
		return named("", data)
	}
	if len(m.calls) >= maxCalls {
		m.lose(at)
		return nil
	}
	if m.trace == nil {
		m.called[f.node] = m.called[f.node] || f.node != m.root
		return m.enter(at, f)
	}
	key := signature(f, at.args)
	result, done := m.trace.memo[key]
	if !done {
		result = m.enter(at, f)
		m.trace.memo[key] = result
		m.trace.kept = append(m.trace.kept, f, at.args)
	}
	return result
}

// signature is the same for calls that must have the same effects.
func signature(f *thing, given args) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%p%p%p", f.node, f.scope, f.self)
	for _, a := range given {
		b.WriteString("," + a.key)
		for _, t := range a.value {
			if t.kind == text || t.kind == truth || t.plain() {
				fmt.Fprintf(&b, "|%s%t%p", t.text, t.exact, t.class)
			} else {
				fmt.Fprintf(&b, "|%p", t)
			}
		}
	}
	return b.String()
}

func (m *machine) enter(at site, f *thing) value {
	m.calls = append(m.calls, f.node)
	defer func() { m.calls = m.calls[:len(m.calls)-1] }()
	s := f.scope.call(f.node)
	params := f.node.Params
	if f.self != nil {
		s.self, s.class = f.self, f.class
		if s.self.self != nil { // reached through super
			s.self = s.self.self
		}
		if f.node.X != nil {
			s.vars[f.node.X.Text] = &slot{value: one(s.self)}
		} else if s.file.in(syntax.Python) && len(params) > 0 && slices.Contains([]string{"self", "cls"}, params[0].Text) {
			s.vars[params[0].Text], params = &slot{value: one(s.self)}, params[1:]
		}
	} else if s.file.in(syntax.Python) && len(params) > 0 && params[0].Text == "self" && len(at.args) < len(params) { // a bound task
		s.vars["self"], params = &slot{value: named("self", data)}, params[1:]
	}
	m.pass(s, params, at)
	m.decorators(at, f)
	last := m.statements(s, f.node.Kids)
	if s.file.in(syntax.Ruby) {
		s.frame.returns = union(s.frame.returns, last)
	}
	return m.typed(f.scope, s.frame.returns, f.node.Text, f.node.Type)
}

// pass gives each parameter its argument, its default, or what its type says.
func (m *machine) pass(s *scope, params []*syntax.Node, at site) {
	unnamed := at.args.unnamed()
	for i, p := range params {
		var given arg
		if k := slices.IndexFunc(at.args, func(a arg) bool { return a.key != "" && a.key == strings.TrimPrefix(p.Text, "$") }); k >= 0 {
			given = at.args[k]
		} else if p.Key == "..." {
			given.value = m.collection(append(slices.Clone(unnamed[min(i, len(unnamed)):]), where(at.args, func(a arg) bool { return a.key != "" })...))
		} else if i < len(unnamed) {
			given = unnamed[i]
		} else if i == len(unnamed) && len(at.args) > i && s.file.in(syntax.Ruby) && !slices.ContainsFunc(params, func(p *syntax.Node) bool { return p.Text == at.args[i].key }) {
			given.value = m.collection(at.args[i:])
		}
		v := m.parameter(s, p, given, at.node != nil)
		s.vars[p.Text] = &slot{value: v}
		m.takeApart(s, p.Kids, v, true, false)
		if p.Declares && s.self != nil {
			s.self.fields[strings.TrimPrefix(p.Text, "$")] = &slot{value: inexact(v)}
		}
	}
	if block := at.args.functions(); s.file.in(syntax.Ruby) && block != nil {
		m.callBack(at, block, nil) // it may yield
	}
}

// parameter gives a parameter's value. A literal true or false settles the
// branches on it, if the call is one that is written in the code.
func (m *machine) parameter(s *scope, p *syntax.Node, given arg, written bool) value {
	v := union(given.value, m.configured(s, p))
	if p.X != nil && (given.value == nil || !written) {
		v, given.node = union(v, m.eval(s, p.X)), p.X
	}
	for _, tag := range p.Tags {
		if syntax.Last(tag.Dotted()) == "Depends" {
			v = union(v, m.eval(s, tag))
		}
	}
	if written && len(v) == 1 && v[0].kind == truth && given.node != nil && given.node.Kind == syntax.Name && s.holder(given.node.Text) == nil && isTruthWord(given.node.Text) {
		return settled(v[0].text == "true")
	}
	if v = m.typed(s, v, p.Text, p.Type); v == nil {
		return named(strings.TrimPrefix(p.Text, "$"), unknown)
	}
	return v.each(func(t *thing) value {
		if t.plain() && t.text == "" {
			return one(&thing{text: strings.TrimPrefix(p.Text, "$"), origin: t.origin, class: t.class})
		}
		return one(t)
	})
}

func isTruthWord(name string) bool {
	return strings.EqualFold(name, "true") || strings.EqualFold(name, "false")
}

// decorators runs the wrappers that the code's own decorators put round a function.
func (m *machine) decorators(at site, f *thing) {
	if m.trace == nil || !f.scope.file.in(syntax.Python) {
		return
	}
	for _, tag := range f.node.Tags {
		own := m.resolve(f.scope, tag.Dotted()).only(function)
		if own != nil && tag.Kind == syntax.Call {
			own = m.eval(f.scope, tag).only(function)
		}
		m.invoke(at, m.invoke(at.with(positional(named("", data))), own).only(function))
	}
}

// abstract follows a method with no body to the classes that give it one.
func (m *machine) abstract(at site, f *thing) value {
	if f.class == nil || m.remoteInterface(at, f) {
		return nil
	}
	bodies := m.heirs(f.class).each(func(heir *thing) value { return m.declared(m.instanceOf(heir.class), f.node.Text) })
	if bodies = where(bodies.only(function), func(t *thing) bool { return !t.node.Abstract }); bodies != nil {
		return m.invoke(at, bodies)
	}
	if _, outside := m.lineage(f.class); len(outside) == 0 && !isRepository(f.class.name()) { // otherwise a framework writes it
		m.unresolved(at, &thing{text: f.class.name() + "." + f.node.Text})
	}
	return m.typed(f.scope, named("", data), f.node.Text, f.node.Type)
}

func isRepository(name string) bool {
	return strings.HasSuffix(name, "Repository") || strings.HasSuffix(name, "Mapper") || strings.HasSuffix(name, "Dao")
}

// callBack runs functions that a library was handed. Parameters beyond those given get plain data.
func (m *machine) callBack(at site, functions value, given args) value {
	return functions.each(func(f *thing) value {
		if m.trace == nil && !setsUp(f.node) {
			return nil
		}
		filled := slices.Clone(given)
		for range f.node.Params {
			filled = append(filled, arg{value: named("", data)})
		}
		return m.apply(site{pos: at.pos, written: at.written, args: filled}, f)
	})
}
