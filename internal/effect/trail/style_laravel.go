package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// laravelFile runs routes/api.php under the prefix that Laravel gives it.
func (m *machine) laravelFile(f *file) {
	if f.scope != nil || !strings.HasSuffix("/"+f.path, "/routes/api.php") {
		return
	}
	m.ambient = &router{prefix: "api"}
	m.load(f)
}

// laravelCall reads the Route facade, whose groups hold whatever is added while their function runs.
func (m *machine) laravelCall(at site, callee *thing) value {
	if callee.from == nil || !at.scope.file.in(syntax.PHP) {
		return nil
	}
	r := callee.from.router
	if syntax.Last(callee.from.text) == "Route" && callee.from.from == nil {
		if m.ambient == nil {
			m.ambient = &router{}
		}
		r = m.ambient
	} else if r == nil || !strings.HasPrefix(at.written, "Route.") {
		return nil
	}
	name, first := syntax.Last(callee.text), at.args.at(0)
	switch {
	case verbOf(name) != "" || name == "match":
		return m.laravelRoute(at, r, name)
	case oneOf(name, "resource apiresource"):
		return m.laravelResource(at, r)
	case name == "prefix":
		r = m.group(r, first.text())
	case name == "controller":
		r = m.group(r, "")
		r.controller = first
	case name == "middleware" && r.last != nil:
		m.addMiddleware(r, first.flat().only(classOf))
	case name == "middleware":
		r = m.group(r, "", first.flat().only(classOf))
	case oneOf(name, "only except"):
		for _, added := range r.last {
			added.dropped = slices.Contains(at.args.values().texts(), added.action) == (name == "except")
		}
	case name == "group":
		outer := m.ambient
		m.ambient = m.group(r, at.args.option("prefix").text(), at.args.option("middleware").flat().only(classOf))
		m.invoke(at.with(nil), at.args.functions())
		m.ambient = outer
	}
	return routerValue(r)
}

func (m *machine) laravelRoute(at site, r *router, name string) value {
	methods, rest := []string{verbOf(name)}, at.args
	if name == "match" {
		methods, rest = methodsIn(at.args.at(0)), at.args[min(1, len(at.args)):]
	}
	handler := union(rest.at(1), rest.option("uses"))
	if r.controller != nil && handler.text() != "" {
		handler = listOf(r.controller, handler)
	}
	return routerValue(&router{last: m.addPath(at, r, methods, rest.at(0).text(), []value{handler})})
}

// restful are the routes of a resource, with their actions in Rails and in Laravel.
var restful = []struct{ method, path, rails, laravel string }{
	{"GET", "", "index", "index"},
	{"POST", "", "create", "store"},
	{"GET", "/*", "show", "show"},
	{"PUT", "/*", "update", "update"},
	{"PATCH", "/*", "update", "update"},
	{"DELETE", "/*", "destroy", "destroy"},
}

func (m *machine) laravelResource(at site, r *router) value {
	base := strings.ReplaceAll(at.args.at(0).text(), ".", "/*/")
	made := &router{}
	for _, rest := range restful {
		handler := listOf(at.args.at(1), textOf(rest.laravel))
		if name := at.args.at(1).text(); name != "" {
			handler = textOf(name + "@" + rest.laravel)
		}
		added := m.register(r, []string{rest.method}, base+rest.path, at.pos, handler)
		added.action = rest.laravel
		made.last = append(made.last, added)
	}
	return routerValue(made)
}
