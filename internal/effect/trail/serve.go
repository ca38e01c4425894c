package trail

import (
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
)

// serve runs a handler, or middleware. Middleware from a library is trusted; a handler from one is a lost trail.
func (m *machine) serve(at site, v value, isHandler bool) {
	if isHandler && len(where(v, func(t *thing) bool { return t.kind != truth })) == 0 {
		m.lose(at)
	}
	for _, t := range v {
		m.serveOne(at, t, isHandler, 0)
	}
}

func (m *machine) serveOne(at site, t *thing, isHandler bool, depth int) {
	var inner value
	switch t.kind {
	case native:
		t.run()
	case function:
		if isHandler && t.node.Text != "" {
			m.trace.Pos = t.scope.pos(t.node)
		}
		inner, isHandler = m.callBack(at, one(t), nil).only(function, foreign), false // middleware may return its handler
		inner = where(inner, func(t *thing) bool { return !t.plain() })
	case list:
		inner, isHandler = m.action(at, t), isHandler && len(t.fields) == 0
	case classOf:
		inner = one(m.instanceOf(t.class))
	case instance:
		if inner = m.first(t, callables); inner == nil {
			m.serveClass(at, t.class, isHandler)
		}
	case module:
		inner = m.defaultExport(t).only(function, instance)
	case text:
		inner = m.namedAction(at, t.text, isHandler)
	case foreign:
		inner = m.wrapped(at, t, isHandler)
	}
	for _, t := range inner {
		if m.steps += 10; depth < 6 && m.steps < maxSteps {
			m.serveOne(at, t, isHandler, depth+1)
		}
	}
}

// unwrapped notes where the handler is written, when only nameless wrappers have run and one calls what it was given.
func (m *machine) unwrapped(at site, callee value) {
	if m.trace == nil || len(callee) != 1 || callee[0].kind != function || slices.ContainsFunc(m.calls, func(n *syntax.Node) bool { return n.Text != "" }) {
		return
	}
	name, _, _ := strings.Cut(at.written, ".")
	if f, holder := callee[0], at.scope.holder(name); f.node.Text != "" && holder != nil && holder.frame.function != nil && holder.frame != at.scope.frame && !strings.HasSuffix(at.written, f.node.Text) {
		m.trace.Pos = f.scope.pos(f.node)
	}
}

// wrapped gives the code's functions inside a library's wrapper.
func (m *machine) wrapped(at site, t *thing, isHandler bool) value {
	if t.class != nil && syntax.Last(t.text) == "as_view" {
		m.serveClass(at, t.class, isHandler)
		return nil
	}
	inner := where(t.args.values(), func(t *thing) bool {
		return t.kind == function || t.kind == foreign && (!t.plain() || t.class != nil) || t.kind == instance && m.first(t, callables) != nil
	})
	if inner == nil && (isHandler || t.origin == missing) {
		at.written = t.text
		if s, ok := sink.Match(t.text); ok {
			m.sendTo(at, s, t)
		}
		m.lose(at)
	}
	return inner
}

// action gives the method that [Controller::class, 'store'] names, or else what a list holds.
func (m *machine) action(at site, t *thing) value {
	if len(t.items) != 2 || t.items[1].text() == "" || t.items[0].text() != "" {
		return m.contents(one(t)).only(function, foreign, classOf, instance, list)
	}
	return t.items[0].each(func(owner *thing) value {
		if owner.kind == classOf {
			owner = m.instanceOf(owner.class)
		}
		return m.memberOf(owner, t.items[1].text())
	})
}

// namedAction gives the method that PHP's "Controller@store" or "Controller:store" names.
func (m *machine) namedAction(at site, name string, isHandler bool) value {
	parts := strings.FieldsFunc(strings.ReplaceAll(name, `\`, "."), func(r rune) bool { return r == '@' || r == ':' })
	var found value
	if len(parts) == 2 {
		found = m.classesNamed(syntax.PHP, syntax.Last(strings.Trim(parts[0], "‹›"))).each(func(t *thing) value { return m.declared(m.instanceOf(t.class), parts[1]) })
	}
	if found == nil && isHandler {
		at.written = name
		m.lose(at)
	}
	return found
}

// verbMethods are the methods that a view class may have for an HTTP method, besides those named after it.
var verbMethods = map[string][]string{
	"GET":    {"list", "retrieve", "get_context_data"},
	"POST":   {"create", "perform_create", "form_valid", "form_invalid"},
	"PUT":    {"update", "perform_update"},
	"PATCH":  {"partial_update", "update", "perform_update"},
	"DELETE": {"destroy", "perform_destroy"},
}

// serveClass runs a class that has a method for each HTTP method: a Django view, a servlet, a handler of http.server.
func (m *machine) serveClass(at site, c *class, isHandler bool) {
	self, served := m.instanceOf(c), false
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		if m.trace.method != "" && m.trace.method != method {
			continue
		}
		lower := strings.ToLower(method)
		for _, name := range append([]string{"dispatch", lower, "do_" + method, "do" + camelCase(lower), "on_" + lower}, verbMethods[method]...) {
			if own := m.declared(self, name).only(function); own != nil {
				m.serve(at, own, isHandler)
				served = true
			}
		}
		served = method != "GET" && m.saves(self, method) || served
	}
	if _, outside := m.lineage(c); !served && isHandler && m.trace.method != "GET" {
		for _, base := range outside {
			m.wrapped(at, &thing{text: base.text + ".as_view"}, true)
		}
		at.written = c.name()
		m.lose(at)
	}
}

// saves follows what a generic view does by itself: it saves its form, its serializer or its model.
func (m *machine) saves(view *thing, method string) (found bool) {
	event := map[string]string{"POST": "save", "PUT": "update", "PATCH": "update", "DELETE": "delete"}[method]
	if m.first(view, []string{strings.ToLower(method)}) != nil {
		return false
	}
	for _, name := range []string{"form_class", "serializer_class", "model", "queryset"} {
		for _, t := range where(m.declared(view, name), func(t *thing) bool { return t.class != nil }) {
			found = true
			m.saveThrough(t.class, event)
		}
	}
	return found
}
