package trail

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// This file reads routes that are declared on a controller's methods: Spring, JAX-RS, ASP.NET, Nest and Symfony.

const (
	prefixTags     = "requestmapping path route routeprefix controller"
	middlewareTags = "useguards useinterceptors servicefilter typefilter"
)

func (m *machine) annotatedRoutes(f *file) {
	if f.in(syntax.Go, syntax.Python, syntax.Ruby) {
		return
	}
	for _, c := range m.classesIn(f) {
		s := c.inside(c.scope, c.thing)
		if tag := tagged(c.node, "applicationpath"); tag != nil {
			m.prefix = m.tagPaths(s, tag)[0]
		}
		if tagged(c.node, "feignclient httpexchange registerrestclient") != nil {
			continue
		}
		lineage, _ := m.lineage(c)
		for _, owner := range lineage {
			for _, n := range where(flatten(owner.node.Kids), func(n *syntax.Node) bool { return n.Kind == syntax.Func }) {
				if owner == c && (!c.node.Abstract || m.heirs(c) == nil) || !c.node.Abstract {
					m.annotatedMethod(c, owner, n)
				}
			}
		}
	}
}

// annotatedMethod adds the routes of a method that a controller has, or inherits from owner.
func (m *machine) annotatedMethod(c, owner *class, n *syntax.Node) {
	s := owner.inside(owner.scope, owner.thing)
	var methods, paths []string
	mapped := false
	for _, tag := range slices.Concat(n.Tags, docTags(owner.file(), n)) {
		name := syntax.Last(tag.Dotted())
		verb := verbOf(strings.TrimSuffix(strings.TrimPrefix(name, "Http"), "Mapping"))
		if verb == "" && !oneOf(name, "requestmapping path route") {
			continue
		}
		mapped = true
		if verb != "" {
			methods = append(methods, verb)
		}
		for _, t := range m.arguments(s, tag.Kids).option("method", "methods").flat() {
			methods = append(methods, strings.ToUpper(syntax.Last(t.text)))
		}
		paths = append(paths, where(m.tagPaths(s, tag), func(path string) bool { return path != "" })...)
	}
	if !mapped {
		return
	}
	pos := s.pos(n)
	handler := doing(func() {
		self := m.instanceOf(c)
		own := preferred(m.declared(self, n.Text).only(function), func(f *thing) bool { return f.node == n })
		m.guards(site{pos: pos}, s, slices.Concat(c.node.Tags, n.Tags))
		m.serve(site{pos: pos, written: n.Text}, preferred(own, func(f *thing) bool { return len(f.node.Params) == len(n.Params) }), true)
	})
	if paths == nil {
		paths = []string{""}
	}
	tokens := strings.NewReplacer("[controller]", strings.TrimSuffix(c.name(), "Controller"), "[action]", strings.TrimSuffix(n.Text, "Async"))
	for _, prefix := range m.classPaths(c, paths[0] == "") {
		for _, path := range paths {
			if c.file().in(syntax.CSharp) && strings.HasPrefix(strings.TrimPrefix(path, "~"), "/") {
				prefix, path = "", strings.TrimPrefix(path, "~")
			}
			whole := tokens.Replace(prefix + "/" + path)
			added := m.register(nil, methods, whole, pos, handler)
			added.framed, added.anyCase = true, c.file().in(syntax.CSharp)
		}
	}
}

// classPaths gives a controller's prefixes. An ASP.NET action with no route at all has the conventional one.
func (m *machine) classPaths(c *class, bare bool) []string {
	lineage, _ := m.lineage(c)
	for _, owner := range lineage {
		for _, tag := range slices.Concat(owner.node.Tags, docTags(owner.file(), owner.node)) {
			if name := syntax.Last(tag.Dotted()); oneOf(name, prefixTags) && (name != "Controller" || !c.file().in(syntax.Java)) {
				return m.tagPaths(owner.inside(owner.scope, owner.thing), tag)
			}
		}
	}
	if bare && c.file().in(syntax.CSharp) {
		return []string{"[controller]/[action]", "[controller]/[action]/{id}"}
	}
	return []string{""}
}

func (m *machine) tagPaths(s *scope, tag *syntax.Node) []string {
	given := m.arguments(s, tag.Kids)
	if paths := union(given.at(0), given.option("value", "path", "template")).texts(); paths != nil {
		return paths
	}
	return []string{""}
}

// guards runs the guards, interceptors and filters that annotations name.
func (m *machine) guards(at site, s *scope, tags []*syntax.Node) {
	for _, tag := range where(tags, func(tag *syntax.Node) bool { return oneOf(syntax.Last(tag.Dotted()), middlewareTags) }) {
		for _, guard := range m.provided(m.arguments(s, tag.Kids).values()) {
			m.serve(at, m.first(guard, []string{"canActivate", "intercept", "OnActionExecutionAsync", "OnActionExecuted"}), false)
		}
	}
}

var (
	docRoute   = regexp.MustCompile(`@Route\(\s*"([^"]*)"([^\n]*)`)
	docMethods = regexp.MustCompile(`"(GET|POST|PUT|PATCH|DELETE)"`)
)

// docTags reads the @Route in the comment above a PHP class or method, as older Symfony has it.
func docTags(f *file, n *syntax.Node) []*syntax.Node {
	if !f.in(syntax.PHP) || !strings.Contains(f.text, "@Route(") {
		return nil
	}
	lines := strings.Split(f.text, "\n")
	var tags []*syntax.Node
	for i := min(n.Line, len(lines)) - 2; i >= 0 && strings.Contains(lines[i], "*"); i-- {
		if match := docRoute.FindStringSubmatch(lines[i]); match != nil {
			methods := &syntax.Node{Kind: syntax.List, Key: "methods"}
			for _, method := range docMethods.FindAllStringSubmatch(match[2], -1) {
				methods.Kids = append(methods.Kids, &syntax.Node{Kind: syntax.String, Text: method[1]})
			}
			path := &syntax.Node{Kind: syntax.String, Text: cmp.Or(match[1], "/")}
			tags = append(tags, &syntax.Node{Kind: syntax.Call, X: &syntax.Node{Kind: syntax.Name, Text: "Route"}, Kids: []*syntax.Node{path, methods}})
		}
	}
	return tags
}
