package trail

import (
	"cmp"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// djangoCall reads path(), re_path(), include() and the REST framework's routers. Each path() is a router of its own.
func (m *machine) djangoCall(at site, callee *thing) value {
	name := syntax.Last(callee.text)
	switch {
	case strings.HasPrefix(callee.text, "rest_framework") && name == "register" && callee.from != nil:
		for _, viewSet := range at.args.at(1).only(classOf) {
			m.viewSet(routerOf(callee.from), at.args.at(0).text(), viewSet.class)
		}
		return one(callee.from)
	case !strings.HasPrefix(callee.text, "django."):
	case name == "include":
		return listOf(at.args.at(0).flat().each(func(t *thing) value {
			switch t.kind {
			case text:
				return m.member(m.pythonModule(at.scope.file, t.text).only(module), "urlpatterns").flat()
			case module:
				return m.memberOf(t, "urlpatterns").flat()
			}
			return one(t)
		}))
	case oneOf(name, "path re_path url"):
		return m.djangoPath(at, name != "path")
	}
	return nil
}

func (m *machine) djangoPath(at site, isPattern bool) value {
	own := &router{}
	paths, view := at.args.at(0).texts(), union(at.args.at(1), at.args.option("view"))
	if isPattern && paths != nil {
		paths = pathsOfPattern(paths[0])
	}
	for _, path := range paths {
		for _, child := range m.routersIn(view, 4) {
			child.mounts = append(child.mounts, mount{parent: own, prefix: path, order: m.next()})
		}
		if len(view.only(list)) == 0 && len(m.routersIn(view, 4)) == 0 {
			m.register(own, m.allowedMethods(view), path, at.pos, view)
		}
	}
	return routerValue(own)
}

// allowedMethods reads @require_POST and @api_view(["POST"]).
func (m *machine) allowedMethods(view value) []string {
	for _, f := range view.only(function) {
		if tag := tagged(f.node, "api_view require_http_methods"); tag != nil {
			return methodsIn(m.arguments(f.scope, tag.Kids).values())
		}
		if tag := tagged(f.node, "require_post require_get"); tag != nil {
			return []string{strings.TrimPrefix(syntax.Last(tag.Dotted()), "require_")}
		}
	}
	return nil
}

func (m *machine) viewSet(r *router, prefix string, c *class) {
	pos := c.scope.pos(c.node)
	standard := doing(func() { m.serveClass(site{pos: pos}, c, true) })
	m.register(r, []string{"GET", "POST"}, prefix, pos, standard)
	m.register(r, []string{"GET", "PUT", "PATCH", "DELETE"}, prefix+"/*", pos, standard)
	for _, n := range flatten(c.node.Kids) {
		tag := tagged(n, "action")
		if tag == nil {
			continue
		}
		given := m.arguments(c.scope, tag.Kids)
		path, methods := prefix, methodsIn(given.option("methods"))
		if detail := given.option("detail"); len(detail) == 1 && detail[0].text == "true" {
			path += "/*"
		}
		if methods == nil {
			methods = []string{"GET"}
		}
		m.register(r, methods, path+"/"+cmp.Or(given.option("url_path").text(), n.Text), c.scope.pos(n), m.declared(m.instanceOf(c), n.Text))
	}
}
