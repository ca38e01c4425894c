package trail

import (
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
)

// scope holds the variables of a block, a function, a file or a Go package.
type scope struct {
	vars   table
	parent *scope
	file   *file
	frame  *frame
	self   *thing // the instance or class that the code belongs to
	class  *class // the class in which the code is written
	stars  []*slot
}

// frame is one call of a function, or a file's top level.
type frame struct {
	scope    *scope
	function *syntax.Node
	returns  value
	returned bool
	doubt    int // how many branches that may not be taken lie round the present statement
}

func (s *scope) block() *scope {
	return &scope{vars: table{}, parent: s, file: s.file, frame: s.frame, self: s.self, class: s.class}
}

func (s *scope) call(function *syntax.Node) *scope {
	inner := s.block()
	inner.frame = &frame{scope: inner, function: function}
	return inner
}

func (s *scope) pos(n *syntax.Node) diag.Pos {
	return diag.Pos{File: s.file.path, Line: max(n.Line, 1)}
}

func (s *scope) holder(name string) *scope {
	for ; s != nil; s = s.parent {
		if s.vars[name] != nil {
			return s
		}
	}
	return nil
}

// implicitSelf reports whether a bare name can be a member of the class round it.
func (s *scope) implicitSelf() bool {
	return s.self != nil && s.file.in(syntax.Java, syntax.CSharp, syntax.Ruby)
}

// lookUp gives what a name stands for.
func (m *machine) lookUp(s *scope, name string) value {
	holder := s.holder(name)
	if holder != nil && (holder.class != nil || !s.implicitSelf()) {
		return m.read(holder.vars[name])
	}
	if v := m.keyword(s, name); v != nil {
		return v
	}
	if s.implicitSelf() {
		if v := m.enclosing(s, name); v != nil {
			return v
		}
	}
	if holder != nil {
		return m.read(holder.vars[name])
	}
	if v := m.starred(s.file.scope, name); v != nil {
		return v
	}
	return m.global(s, name)
}

func (m *machine) keyword(s *scope, name string) value {
	switch name {
	case "true", "True":
		return one(&thing{kind: truth, text: "true"})
	case "false", "False", "nil", "null", "None", "undefined":
		return one(&thing{kind: truth, text: "false"})
	case "this", "$this", "self", "static":
		if s.self != nil {
			return one(s.self)
		}
	case "super", "base", "parent":
		if s.class != nil && (name == "super" || name == "base" && s.file.in(syntax.CSharp) || s.file.in(syntax.PHP)) {
			return m.super(s)
		}
	}
	return nil
}

// enclosing finds a member of the class round the code, or of one round that.
func (m *machine) enclosing(s *scope, name string) value {
	for at := s; at != nil && at.class != nil; at = at.class.scope {
		if v := m.declared(at.self, name); v != nil {
			return v
		}
	}
	return nil
}

// starred finds a name among what a file imports wholesale.
func (m *machine) starred(s *scope, name string) value {
	stars := s.stars
	s.stars = nil // modules may import each other
	defer func() { s.stars = stars }()
	for _, star := range stars {
		for _, t := range m.read(star) {
			if t.kind == classOf {
				if v := m.declared(t, name); v != nil {
					return v
				}
			} else if t.kind == module && t.scope != nil {
				if v := m.exported(t, name); v != nil {
					return v
				}
			}
		}
	}
	return nil
}

// global finds a name that needs no import, or else takes it for the language's own.
func (m *machine) global(s *scope, name string) value {
	if s.file.in(syntax.Java, syntax.CSharp, syntax.PHP, syntax.Ruby) && !strings.ContainsAny(name[:1], "$@") {
		if v := m.findClass(s, name); v != nil {
			return v
		}
		if v := m.topLevel(s.file, name); v != nil {
			return v
		}
	}
	switch {
	case name[0] == '@' || name[0] == '$' && !strings.HasPrefix(name, "$_"):
		return named(name[1:], unknown)
	case s.implicitSelf() && !isCapital(name):
		return m.inherited(s.self, name, builtin)
	}
	return named(name, builtin)
}

// topLevel finds a function or a constant that another file of Ruby or PHP defines for all.
func (m *machine) topLevel(from *file, name string) value {
	if !from.in(syntax.Ruby, syntax.PHP) {
		return nil
	}
	return m.once(string(from.lang)+" top "+name, func() (found value) {
		for _, f := range m.with(name, from.lang) {
			defines := strings.Contains(f.text, "\ndef "+name) || strings.Contains(f.text, "function "+name+"(") && !strings.Contains(f.text, "class ") ||
				isCapital(name) && (strings.Contains(f.text, "\n"+name+" ") || strings.HasPrefix(f.text, name+" ") || strings.Contains(f.text, "const "+name) || strings.Contains(f.text, "define("))
			if !defines {
				continue
			}
			if s := m.load(f).vars[name]; s != nil {
				found = union(found, m.read(s))
			}
		}
		return found
	})
}

func isCapital(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// resolve gives what a dotted name stands for.
func (m *machine) resolve(s *scope, dotted string) value {
	if dotted == "" || s.file.in(syntax.PHP) {
		return m.eval(s, &syntax.Node{Kind: syntax.Name, Text: dotted})
	}
	names := strings.Split(dotted, ".")
	v := m.eval(s, &syntax.Node{Kind: syntax.Name, Text: names[0]})
	for _, name := range names[1:] {
		v = m.member(v, name)
	}
	return v
}
