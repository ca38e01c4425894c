package trail

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// statements runs a block, and gives the value of its last statement.
func (m *machine) statements(s *scope, nodes []*syntax.Node) value {
	nodes = flatten(nodes)
	for _, n := range nodes {
		m.hoist(s, n)
	}
	var last value
	for _, n := range nodes {
		if s.frame.returned {
			break
		}
		last = m.eval(s, n)
		if n.Kind == syntax.Func && len(n.Tags) > 0 && m.trace == nil {
			m.decorated(s, last[0])
		} else if n.Kind == syntax.Class && s.file.in(syntax.Python) && m.trace == nil {
			m.decorated(s, last[0])
		}
	}
	return last
}

func (m *machine) hoist(s *scope, n *syntax.Node) {
	switch {
	case n.Kind == syntax.Import:
		m.declare(s, n)
	case n.Kind == syntax.Func && n.Text != "" || n.Kind == syntax.Class:
		if s.file.in(syntax.Python, syntax.PHP) {
			s = s.frame.scope
		}
		if n.Kind == syntax.Func || !s.file.in(syntax.Ruby) { // Ruby's classes are open: another file may add to one
			s.vars[n.Text] = &slot{value: m.eval(s, n)}
		}
		if n.Key == "default" {
			s.vars[n.Key] = s.vars[n.Text]
		}
	}
}

func (m *machine) eval(s *scope, n *syntax.Node) value {
	if m.steps++; n == nil || m.steps > maxSteps {
		return nil
	}
	switch n.Kind {
	case syntax.Block:
		return m.statements(s, n.Kids)
	case syntax.Name, syntax.Member:
		return m.property(s, n, m.reference(s, n))
	case syntax.String:
		return one(&thing{kind: text, text: n.Text, pos: s.pos(n)})
	case syntax.Regex:
		return one(&thing{kind: pattern, text: n.Text})
	case syntax.Binary:
		return m.binary(s, n)
	case syntax.Not:
		return negated(m.eval(s, n.X))
	case syntax.Index:
		return m.index(s, n)
	case syntax.Call, syntax.New:
		return m.call(s, n)
	case syntax.List:
		return m.collection(m.arguments(s, n.Kids))
	case syntax.Func:
		return one(&thing{kind: function, node: n, scope: s, fields: table{}})
	case syntax.Class:
		return one(m.classAt(s, n).thing)
	case syntax.Assign:
		return m.assignment(s, n)
	case syntax.Return:
		s.frame.returns = union(s.frame.returns, m.eval(s, n.X))
		s.frame.returned = true
	case syntax.If:
		return m.branch(s, n)
	case syntax.Maybe:
		if n.Text == syntax.Always {
			return m.statements(s.block(), n.Kids)
		}
		return m.loop(s, n.Kids)
	case syntax.Each, syntax.Spread, syntax.Receives:
		return m.contents(m.eval(s, n.X))
	}
	return nil
}

// reference gives what a name or a member stands for, without calling it.
func (m *machine) reference(s *scope, n *syntax.Node) value {
	switch {
	case n == nil:
		return nil
	case n.Kind == syntax.Member:
		return m.member(m.eval(s, n.X), n.Text)
	case n.Kind != syntax.Name:
		return m.eval(s, n)
	case n.Text == "":
		return nil
	}
	return m.lookUp(s, n.Text)
}

// property calls what is called without brackets: any method in Ruby, and a property in Python.
func (m *machine) property(s *scope, n *syntax.Node, v value) value {
	if !s.file.in(syntax.Ruby, syntax.Python) {
		return v
	}
	return v.each(func(t *thing) value {
		isCall := t.kind == function && slices.ContainsFunc(t.node.Tags, func(tag *syntax.Node) bool { return strings.HasSuffix(tag.Dotted(), "property") })
		if s.file.in(syntax.Ruby) && !isCapital(n.Text) {
			isVariable := n.Kind == syntax.Name && (n.Text[0] == '@' || s.holder(n.Text) != nil)
			isCall = t.kind == function && (t.node.Text != "" || n.Text == "call") || t.kind == foreign && !isVariable
		}
		if !isCall {
			return one(t)
		}
		return m.invoke(site{pos: s.pos(n), written: n.Dotted(), node: n, scope: s}, one(t))
	})
}

func (m *machine) binary(s *scope, n *syntax.Node) value {
	left := m.eval(s, n.Kids[0])
	if n.Text == "&&" || n.Text == "||" {
		return m.logical(s, n, left)
	}
	right := m.eval(s, n.Kids[1])
	at := site{pos: s.pos(n), written: n.Kids[0].Dotted(), node: n, scope: s, args: positional(right)}
	switch n.Text {
	case "+":
		if len(left.only(list)) > 0 {
			return listOf(m.contents(left), m.contents(right))
		}
		return concat(left, right)
	case "%":
		return format(left, positional(spread(right)...))
	case "<<":
		m.queued(at, at.written+".push")
		m.store(left, "", right)
		return left
	case "<-":
		m.channel(at)
		return nil
	}
	return m.compare(n.Text, left, right)
}

func (m *machine) logical(s *scope, n *syntax.Node, left value) value {
	decides := n.Text == "||"
	holds, known := truthOf(left)
	if known && holds == decides {
		return left
	} else if known {
		return m.eval(s, n.Kids[1])
	}
	right, _ := m.perhaps(s, n.Kids[1])
	if holds, known := truthOf(right); known && holds == decides {
		return right
	}
	if len(left) == 0 {
		left = named("", data)
	}
	return union(left, right)
}

// spread gives the items of a value that is one array, and otherwise the value alone.
func spread(v value) []value {
	if len(v) == 1 && v[0].kind == list {
		return v[0].items
	}
	return []value{v}
}

func (m *machine) arguments(s *scope, nodes []*syntax.Node) args {
	var all args
	for _, n := range nodes {
		switch {
		case n == nil:
		case n.Kind == syntax.Spread:
			all = append(all, m.spreadOut(m.eval(s, n.X))...)
		default:
			all = append(all, arg{n.Key, m.eval(s, n), n})
		}
	}
	return all
}

func (m *machine) spreadOut(v value) args {
	if len(v) != 1 || v[0].kind != list {
		return positional(v)
	}
	all := positional(v[0].items...)
	for _, name := range v[0].fields.names() {
		all = append(all, arg{key: name, value: m.read(v[0].fields[name])})
	}
	return all
}

func (m *machine) collection(entries args) value {
	made := listOf()
	for _, entry := range entries {
		if entry.key == "" {
			made[0].items = append(made[0].items, entry.value)
		} else {
			made[0].fields[entry.key] = &slot{value: entry.value}
		}
	}
	if m.trace == nil {
		m.tabled(entries)
	}
	return made
}

func (m *machine) index(s *scope, n *syntax.Node) value {
	of, keys := m.eval(s, n.X), m.arguments(s, n.Kids)
	if n.Text == ":" {
		return of.each(func(t *thing) value { return slice(t, m.eval(s, n.Kids[0]), m.eval(s, n.Kids[1])) })
	}
	return of.each(func(t *thing) value { return m.element(t, keys.at(0)) })
}

// element gives t[key]. With a key that is not known, it is any of them.
func (m *machine) element(t *thing, key value) value {
	known := len(key) == 1 && key[0].kind == text && !strings.Contains(key[0].text, "‹")
	i, err := strconv.Atoi(key.text())
	switch {
	case t.kind == list && known && err == nil && t.exact:
		return segment(t, i)
	case t.kind == list && known && err == nil && i >= 0 && i < len(t.items):
		return t.items[i]
	case t.kind == list && known && t.fields[key.text()] != nil:
		m.looksUp(t, key)
		return m.read(t.fields[key.text()])
	case t.kind == list && known && len(t.items) == 0 && len(t.fields) > 0 && key[0].exact:
		m.looksUp(t, key)
		return settled(false)
	case t.kind == list && known && len(t.items) == 0:
		return named(key.text(), data)
	case t.kind == list:
		if all := m.contents(one(t)); all != nil {
			return inexact(all)
		}
		return named("", unknown)
	case t.kind == text:
		return named("", data)
	case known && err != nil:
		return m.memberOf(t, key.text())
	case t.kind == module || t.kind == instance && t.class.file().in(syntax.JavaScript, syntax.PHP) && err != nil:
		return named("a member chosen at run time", missing)
	}
	return one(t)
}
