package trail

import (
	"maps"
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// class is a class, interface, struct or Ruby module.
type class struct {
	node    *syntax.Node
	scope   *scope // in which it is written
	thing   *thing
	members map[string][]member
	bases   slot
	wired   *thing // the instance that the set-up made, or that a container would
}

type member struct {
	node  *syntax.Node
	scope *scope
}

func (c *class) name() string { return syntax.Last(c.node.Text) }
func (c *class) file() *file  { return c.scope.file }

func (c *class) fullName() string {
	if outer := c.scope.class; outer != nil {
		return outer.fullName() + "." + c.node.Text
	}
	if namespace := c.file().parsed().Namespace; namespace != "" {
		return namespace + "." + c.node.Text
	}
	return c.node.Text
}

func (c *class) add(name string, n *syntax.Node, s *scope) {
	name = strings.TrimPrefix(name, "$")
	c.members[name] = append(c.members[name], member{n, s})
}

// inside gives the scope of the class's own code.
func (c *class) inside(s *scope, self *thing) *scope {
	inner := s.call(nil)
	inner.class, inner.self = c, self
	return inner
}

func (m *machine) classAt(s *scope, n *syntax.Node) *class {
	if c := m.classes[n]; c != nil {
		return c
	}
	c := &class{node: n, scope: s, members: map[string][]member{}}
	c.thing = &thing{kind: classOf, class: c, fields: table{}}
	m.classes[n] = c
	for _, kid := range flatten(n.Kids) {
		switch {
		case kid.Kind == syntax.Func && kid.Text == n.Text:
			c.add(constructors[0], kid, s)
		case kid.Kind == syntax.Func || kid.Kind == syntax.Class:
			c.add(kid.Text, kid, s)
		case kid.Kind == syntax.Assign && kid.X != nil:
			c.add(kid.X.Text, kid, s)
		}
	}
	c.bases.lazy = func() (bases value) {
		for _, base := range slices.Concat(n.Params, traits(n)) {
			bases = union(bases, m.resolve(s, base.Dotted()).only(classOf, foreign))
		}
		return where(bases, func(t *thing) bool { return t != c.thing })
	}
	return c
}

// traits lists what a PHP class uses.
func traits(n *syntax.Node) []*syntax.Node {
	var names []*syntax.Node
	for _, kid := range flatten(n.Kids) {
		if kid.Kind == syntax.Import {
			names = append(names, &syntax.Node{Kind: syntax.Name, Text: kid.Type})
		}
	}
	return names
}

// lineage lists a class and its ancestors in the code, nearest first, and the bases from outside it.
func (m *machine) lineage(c *class) (classes []*class, outside value) {
	classes = []*class{c}
	for i := 0; i < len(classes); i++ {
		for _, base := range m.read(&classes[i].bases) {
			if base.kind == foreign {
				outside = append(outside, base)
			} else if !slices.Contains(classes, base.class) {
				classes = append(classes, base.class)
			}
		}
	}
	return classes, outside
}

// classesIn lists the classes of a file, nested ones included.
func (m *machine) classesIn(f *file) []*class {
	var found []*class
	var visit func(s *scope, nodes []*syntax.Node)
	visit = func(s *scope, nodes []*syntax.Node) {
		for _, n := range where(flatten(nodes), func(n *syntax.Node) bool { return n.Kind == syntax.Class }) {
			c := m.classAt(s, n)
			found = append(found, c)
			visit(c.inside(s, c.thing), n.Kids)
		}
	}
	visit(m.load(f), f.parsed().Body)
	return found
}

// classesNamed finds classes by the end of their full name.
func (m *machine) classesNamed(lang syntax.Language, name string) value {
	return m.once(string(lang)+" class "+name, func() (found value) {
		for _, f := range m.with("class "+syntax.Last(name), lang) {
			for _, c := range m.classesIn(f) {
				if strings.HasSuffix("."+c.fullName(), "."+name) {
					found = append(found, c.thing)
				}
			}
		}
		return found
	})
}

// findClass finds a class that needs no import: of several, the one in a namespace that the code is in or uses.
func (m *machine) findClass(s *scope, name string) value {
	found := m.classesNamed(s.file.lang, name)
	if len(found) < 2 {
		return found
	}
	within := s.file.parsed().Namespace
	if s.class != nil {
		within = s.class.fullName()
	}
	for names := strings.Split(within, "."); ; names = names[:len(names)-1] {
		full := strings.Join(append(slices.Clone(names), name), ".")
		if own := where(found, func(t *thing) bool { return t.class.fullName() == full }); len(own) > 0 {
			return own
		}
		if len(names) == 0 {
			break
		}
	}
	return preferred(found, func(t *thing) bool {
		namespace := t.class.file().parsed().Namespace
		return strings.Contains(s.file.text, " "+namespace+";") || strings.Contains(s.file.text, " "+namespace+".*")
	})
}

// qualified gives the class that an import names in full.
func (m *machine) qualified(s *scope, name string) value {
	if found := m.classesNamed(s.file.lang, name); found != nil {
		return found
	}
	own, theirs := strings.Split(s.file.parsed().Namespace+"..", "."), strings.Split(name+".", ".")
	if own[0] == theirs[0] && (!s.file.in(syntax.Java) || own[1] == theirs[1]) || theirs[0] == "App" {
		if found := m.classesNamed(s.file.lang, syntax.Last(name)); found != nil {
			return found
		}
		return named(syntax.Last(name), missing)
	}
	return named(name, library)
}

// heirs finds the classes that extend or implement one. In Go, they are those with its methods.
func (m *machine) heirs(c *class) value {
	return m.once("heirs "+c.file().path+" "+c.fullName(), func() (found value) {
		word, methods := c.name(), slices.Sorted(maps.Keys(c.members))
		if c.file().in(syntax.Go) && len(methods) > 0 {
			word = methods[0]
		}
		for _, other := range m.classesAround(word, c.file().lang) {
			lineage, _ := m.lineage(other)
			fits := slices.Contains(lineage[1:], c)
			if c.file().in(syntax.Go) {
				fits = len(methods) > 0 && !slices.ContainsFunc(methods, func(name string) bool {
					own := m.declared(other.thing, name).only(function)
					return len(own) == 0 || len(own[0].node.Params) != len(c.members[name][0].node.Params)
				})
			}
			if fits && other != c && !other.node.Abstract {
				found = append(found, other.thing)
			} else if fits && other != c && !c.file().in(syntax.Go) {
				found = union(found, m.heirs(other))
			}
		}
		return found
	})
}

// classesAround lists the classes of the files that have a word; in Go, of their packages.
func (m *machine) classesAround(word string, lang syntax.Language) []*class {
	var found []*class
	seen := map[*file]bool{}
	for _, f := range m.with(word, lang) {
		files := []*file{f}
		if lang == syntax.Go {
			files = where(m.byDir[f.dir()], func(f *file) bool { return f.in(lang) })
		}
		for _, f := range where(files, func(f *file) bool { return !seen[f] }) {
			seen[f] = true
			found = append(found, m.classesIn(f)...)
		}
	}
	return found
}
