package trail

import (
	"path"
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
)

// load runs a file's top level, once, and gives its scope.
func (m *machine) load(f *file) *scope {
	switch {
	case f.scope != nil:
	case f.in(syntax.Go):
		m.loadPackage(f.dir())
	default:
		f.scope = (&scope{file: f}).call(nil)
		if f.in(syntax.JavaScript) {
			exports, holder := listOf(), listOf()
			holder[0].fields["exports"] = &slot{value: exports}
			f.scope.vars["exports"], f.scope.vars["module"] = &slot{value: exports}, &slot{value: holder}
		}
		m.aside(func() { m.statements(f.scope, f.parsed().Body) })
	}
	return f.scope
}

// loadPackage declares what the Go files of a folder hold, and runs their init functions.
func (m *machine) loadPackage(dir string) *scope {
	if shared := m.packages[dir]; shared != nil {
		return shared
	}
	files := where(m.byDir[dir], func(f *file) bool { return f.in(syntax.Go) })
	shared := (&scope{file: files[0]}).call(nil)
	m.packages[dir] = shared
	var inits value
	for _, f := range files {
		f.scope = shared.call(nil)
		f.scope.file = f
		for _, n := range flatten(f.parsed().Body) {
			switch {
			case n.Kind == syntax.Import:
				m.declare(f.scope, n)
			case n.Kind == syntax.Class:
				shared.vars[n.Text] = &slot{value: one(m.classAt(f.scope, n).thing)}
			case n.Kind == syntax.Func && n.Text == "init":
				inits = append(inits, m.eval(f.scope, n)...)
			case n.Kind == syntax.Func && n.X == nil:
				shared.vars[n.Text] = &slot{value: m.eval(f.scope, n)}
			case n.Kind == syntax.Assign && n.X != nil:
				shared.vars[n.X.Text] = &slot{lazy: func() value { return m.initial(f.scope, n) }}
			}
		}
	}
	for _, f := range files {
		for _, n := range where(f.tree.Body, func(n *syntax.Node) bool { return n.Kind == syntax.Func && n.X != nil }) {
			if owner := shared.vars[n.X.Type]; owner != nil && len(owner.value.only(classOf)) > 0 {
				owner.value[0].class.add(n.Text, n, f.scope)
			}
		}
	}
	m.aside(func() { m.invoke(site{}, inits) })
	return shared
}

// flatten puts the statements of plain blocks in their place.
func flatten(nodes []*syntax.Node) []*syntax.Node {
	var flat []*syntax.Node
	for _, n := range nodes {
		if n != nil && n.Kind == syntax.Block {
			flat = append(flat, flatten(n.Kids)...)
		} else if n != nil {
			flat = append(flat, n)
		}
	}
	return flat
}

// declare binds what an import names. The other file is not read until the name is used.
func (m *machine) declare(s *scope, n *syntax.Node) {
	imported := &slot{lazy: func() value { return m.imported(s, n) }}
	switch {
	case n.Type == "*" && (n.Declares || s.file.in(syntax.JavaScript, syntax.Python)):
		s.file.scope.stars = append(s.file.scope.stars, imported)
	case n.Type != "*" && (n.Text != "" || n.Key != n.Type):
		s.vars[n.Key] = imported
	}
}

func (m *machine) imported(s *scope, n *syntax.Node) value {
	var from value
	switch s.file.lang {
	case syntax.Go:
		from = m.goPackage(n.Text)
	case syntax.Python:
		from = m.pythonModule(s.file, n.Text)
	case syntax.JavaScript:
		if n.Text == "" {
			return m.lookUp(s, n.Type)
		}
		if from = m.jsModule(s.file, n.Text); n.Type == "default" {
			return from.each(m.defaultExport)
		}
	default:
		if !n.Declares || !s.file.in(syntax.Java, syntax.CSharp) {
			return m.qualified(s, strings.TrimPrefix(n.Text+"."+n.Type, "."))
		}
		from = m.qualified(s, n.Text)
	}
	if n.Type == "" || n.Type == "*" {
		return from
	}
	return m.member(from, n.Type)
}

func moduleOf(s *scope, dir string) value { return one(&thing{kind: module, scope: s, text: dir}) }

// goPackage finds the folder whose path ends an import's. The module's own name is not needed.
func (m *machine) goPackage(name string) value {
	return m.once("go package "+name, func() value {
		root, _, _ := strings.Cut(name, "/")
		standard := !strings.Contains(root, ".") && sink.HarmlessLibrary(root) && !m.isGoModule(name)
		for rest := name; !standard && (len(m.goModules) == 0 || m.isGoModule(name)); {
			for _, dir := range []string{m.goFolder(name), rest} {
				if slices.ContainsFunc(m.byDir[dir], func(f *file) bool { return f.in(syntax.Go) }) {
					return moduleOf(m.loadPackage(dir), "")
				}
			}
			var more bool
			if _, rest, more = strings.Cut(rest, "/"); !more {
				break
			}
		}
		if m.isGoModule(name) {
			return named(name, missing)
		}
		return named(name, library)
	})
}

func (m *machine) isGoModule(name string) bool { return m.goFolder(name) != "" }

// goFolder gives the folder of a package in one of the code's own modules.
func (m *machine) goFolder(name string) string {
	for prefix := name; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		if dir, ok := m.goModules[prefix]; ok {
			return path.Join(dir, name[len(prefix):])
		}
	}
	return ""
}

var jsEndings = []string{"", ".ts", ".js", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", "/index.ts", "/index.js", "/index.tsx", "/index.mjs"}

// jsModule finds a file by a relative path, or by an alias such as @/lib for a folder above the importer.
func (m *machine) jsModule(from *file, name string) value {
	var bases []string
	aliased := strings.HasPrefix(name, "@/") || strings.ContainsAny(name[:min(1, len(name))], "~#$")
	if strings.HasPrefix(name, ".") {
		bases = []string{path.Join(from.dir(), name)}
	} else if _, rest, nested := strings.Cut(name, "/"); nested && !sink.HarmlessLibrary(name) {
		for _, dir := range above(from) {
			bases = append(bases, path.Join(dir, strings.TrimLeft(name, "@~#$")), path.Join(dir, "src", strings.TrimLeft(name, "@~#$")))
			if strings.HasPrefix(name, "@app/") || strings.HasPrefix(name, "@src/") {
				bases = append(bases, path.Join(dir, rest))
			}
		}
	}
	for _, base := range bases {
		for _, ending := range jsEndings {
			for _, stem := range []string{base, strings.TrimSuffix(base, ".js")} {
				if f := m.byPath[path.Clean(stem+ending)]; f != nil && f.in(syntax.JavaScript) {
					return moduleOf(m.load(f), "")
				}
			}
		}
	}
	switch {
	case strings.HasSuffix(name, ".json"):
		return named(path.Base(name), data)
	case strings.HasPrefix(name, ".") || aliased:
		return named(path.Base(name), missing)
	}
	return named(strings.TrimPrefix(name, "node:"), library)
}

// above lists a file's folder and those above it.
func above(f *file) []string {
	dirs := []string{f.dir()}
	for dir := f.dir(); dir != "."; {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

func (m *machine) defaultExport(t *thing) value {
	if t.kind != module {
		return one(t)
	}
	if s := t.scope.vars["default"]; s != nil {
		return m.read(s)
	}
	return m.required(t)
}

// required gives a module as require does: what it assigned to module.exports, if anything.
func (m *machine) required(t *thing) value {
	if t.kind != module {
		return one(t)
	}
	if exports := m.commonExports(t.scope); len(exports) != 1 || exports[0].kind != list || len(exports[0].fields)+len(exports[0].items) > 0 {
		return exports
	}
	return one(t)
}

func (m *machine) commonExports(s *scope) value {
	if holder := s.vars["module"]; holder != nil && s.file.in(syntax.JavaScript) {
		return m.member(holder.value.only(list), "exports")
	}
	return nil
}

// pythonModule finds a module from the importer's package, from a folder above it, or as the Code folder itself.
func (m *machine) pythonModule(from *file, name string) value {
	rest := strings.TrimLeft(name, ".")
	tail := strings.ReplaceAll(rest, ".", "/")
	if dots := len(name) - len(rest); dots > 0 {
		if found := m.pythonPath(path.Join(from.dir(), strings.Repeat("../", dots-1), tail)); found != nil {
			return found
		}
		return named(rest, missing)
	}
	root, inside, _ := strings.Cut(tail, "/")
	for _, dir := range append(above(from), "src") {
		inPackage := m.byPath[path.Join(dir, "__init__.py")] != nil
		if inPackage && sink.HarmlessLibrary(root) || m.pythonPath(path.Join(dir, root)) == nil || path.Join(dir, tail)+".py" == from.path {
			continue
		}
		if found := m.pythonPath(path.Join(dir, tail)); found != nil {
			return found
		} else if !inPackage {
			return named(name, missing)
		}
	}
	if found := m.pythonPath(path.Clean(inside)); found != nil && !sink.HarmlessLibrary(root) && (inside != "" || root == m.name) {
		return found
	}
	return named(name, library)
}

func (m *machine) pythonPath(name string) value {
	if f := m.byPath[name+".py"]; f != nil {
		return moduleOf(m.load(f), "")
	}
	if f := m.byPath[path.Join(name, "__init__.py")]; f != nil {
		return moduleOf(m.load(f), name)
	}
	if m.pythonDirs[name] {
		return moduleOf(nil, name)
	}
	return nil
}

// exported gives a module's member, or nil.
func (m *machine) exported(t *thing, name string) value {
	if t.scope != nil {
		for _, exports := range m.commonExports(t.scope) {
			if v := m.declared(exports, name); v != nil {
				return v
			}
		}
		if s := t.scope.vars[name]; s != nil && m.read(s) != nil {
			return s.value
		}
		if v := m.starred(t.scope, name); v != nil {
			return v
		}
	}
	if t.text == "" {
		return nil
	}
	return m.pythonPath(path.Join(t.text, name))
}

// setting gives a value from Django's settings modules, but for those of production and of tests.
func (m *machine) setting(name string) value {
	return m.once("setting "+name, func() (found value) {
		for _, f := range m.with(name, syntax.Python) {
			if base := path.Base(f.path); strings.Contains(f.path, "settings") && !strings.Contains(base, "prod") && !strings.Contains(base, "test") {
				found = union(found, m.exported(moduleOf(m.load(f), "")[0], name))
			}
		}
		return found
	})
}
