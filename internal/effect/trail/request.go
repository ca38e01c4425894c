package trail

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
	"walkthrough/internal/route"
)

// request is what a handler can learn of the request, and what it asked.
type request struct {
	method, path string   // empty if not known
	hits         int      // tests of the path that held
	argv         []string // for a script: its own name, then its arguments
	wanted       []string
}

// sample stands for a path's parameter. The digit that follows tells one from another.
const sample = "7070707"

var samples = regexp.MustCompile(sample + `\d`)

func newRequest(e endpoint, r route.Route) request {
	var asked request
	if r.Method != "*" {
		asked.method = r.Method
	}
	if e.seesPath && !strings.HasSuffix(r.Path, "**") {
		segments := strings.Split(r.Path, "/")
		for i, segment := range segments {
			if segment == "*" || strings.HasPrefix(segment, ":") || strings.ContainsAny(segment, "{<") {
				segments[i] = sample + strconv.Itoa(i%10)
			}
		}
		asked.path = strings.Join(segments, "/")
	}
	return asked
}

// served is false if a handler of all paths has no branch for this one. It may
// be no more than the fallback behind a route that was not found.
func (t *trace) served() bool {
	return t.Route.Path != "/**" || t.hits > 0 || len(t.Sends) > 0
}

const requestName = `(^|\.)(r|req|request|ctx|c|context|\w*request|\w*requesthandler|incomingmessage|(http)?exchange|_SERVER|env|environ)\.`

var (
	methodOfRequest = sink.Pattern(requestName + `(method|request_method|(get|getrequest|http)method|command)$`)
	pathOfRequest   = sink.Pattern(requestName + `(url|path|path_info|originalurl|(get)?request_?uri|getpathinfo)$`)
)

// asked gives the request's method or path, if that is what a name stands for.
func (m *machine) asked(name string) value {
	switch {
	case m.trace == nil:
	case m.trace.argv != nil && name == "sys.argv":
		return exactList(m.trace.argv)
	case m.trace.argv != nil && name == "process.argv":
		return exactList(append([]string{"node"}, m.trace.argv...))
	case m.trace.method != "" && methodOfRequest(name):
		return exactly(m.trace.method)
	case m.trace.path != "" && pathOfRequest(name):
		return exactly(m.trace.path)
	}
	return nil
}

func truthOf(v value) (holds, known bool) {
	t, known := v.sure()
	if !known {
		return false, false
	}
	return t.kind == list && len(t.items) > 0 || t.kind == truth && t.text == "true" || t.kind == text && t.text != "", true
}

func negated(v value) value {
	if holds, known := truthOf(v); known {
		return settled(!holds)
	}
	return named("", data)
}

// literal gives the one string that a value is, if all of it is known.
func literal(v value) (string, bool) {
	return v.text(), len(v) == 1 && v[0].kind == text && !strings.Contains(v.text(), "‹")
}

func (m *machine) compare(operator string, left, right value) value {
	if _, sure := left.sure(); !sure && operator != "in" && operator != "not in" && operator != "<" && operator != ">" && operator != "<=" && operator != ">=" {
		left, right = right, left
	}
	subject, sure := left.sure()
	switch {
	case m.trace == nil || !sure:
	case operator == "!=":
		return negated(m.compare("==", left, right))
	case operator == "not in":
		return negated(m.compare("in", left, right))
	case operator == "!~":
		return negated(m.compare("=~", left, right))
	case operator == "in":
		return m.among(left, right)
	case len(right.only(pattern)) == 1 && subject.kind == text:
		return m.match(subject.text, right.only(pattern)[0].text)
	case operator == "==" && len(right) == 1 && right[0].kind == truth && subject.kind != text:
		holds, _ := truthOf(left)
		return settled(holds == (right[0].text == "true"))
	case operator == "==" && subject.kind == list && len(right) == 1 && right[0].kind == list:
		return m.allEqual(subject.items, right[0].items)
	case subject.kind == text:
		if other, ok := literal(right); ok {
			return m.compareText(operator, subject, other)
		}
	}
	return named("", data)
}

func (m *machine) compareText(operator string, subject *thing, other string) value {
	a, errA := strconv.Atoi(subject.text)
	b, errB := strconv.Atoi(other)
	isCount := subject.from != nil && errA == nil && errB == nil
	switch {
	case isCount:
		if a <= b {
			m.want(m.trace.path + "/*")
		}
		if holds, ok := map[string]bool{"==": a == b, "<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b}[operator]; ok {
			return settled(holds)
		}
	case operator != "==":
	case route.IsMethod(strings.ToUpper(subject.text)):
		if route.IsMethod(strings.ToUpper(other)) { // otherwise it is some other "method"
			return settled(strings.EqualFold(subject.text, other))
		}
	default:
		equal := subject.text == other || strings.Contains(subject.text, "/") && strings.TrimSuffix(subject.text, "/") == strings.TrimSuffix(other, "/")
		if other == "" {
			return settled(subject.text == "")
		}
		return m.tested(equal, m.replaced(subject.text, other))
	}
	return named("", data)
}

func (m *machine) allEqual(left, right []value) value {
	if len(left) != len(right) {
		m.want(m.trace.path + "/*")
		return settled(false)
	}
	result := settled(true)
	for i := range left {
		if holds, known := truthOf(m.compare("==", left[i], right[i])); known && !holds {
			return settled(false)
		} else if !known {
			result = named("", data)
		}
	}
	return result
}

func (m *machine) among(subject, collection value) value {
	if len(collection) != 1 || collection[0].kind != list || len(collection[0].items)+len(collection[0].fields) == 0 {
		return named("", data)
	}
	choices := slices.Clone(collection[0].items)
	for _, key := range collection[0].fields.names() {
		choices = append(choices, textOf(key))
	}
	result := settled(false)
	for _, choice := range choices {
		if holds, known := truthOf(m.compare("==", subject, choice)); holds {
			return settled(true)
		} else if !known {
			result = named("", data)
		}
	}
	return result
}

// tested counts a test of the path, and notes the path that would pass it.
func (m *machine) tested(holds bool, wanted string) value {
	if holds {
		m.trace.hits++
	} else {
		m.want(wanted)
	}
	return settled(holds)
}

func (m *machine) want(path string) { m.trace.wanted = append(m.trace.wanted, path) }

// replaced gives the request's path with one part of it in place of another.
func (m *machine) replaced(part, with string) string {
	if method, rest, ok := strings.Cut(with, " "); ok && route.IsMethod(method) {
		return rest
	}
	at := strings.LastIndex(m.trace.path, part)
	if part == "" || at < 0 {
		return m.trace.path + "/" + with
	}
	return m.trace.path[:at] + with + m.trace.path[at+len(part):]
}

// looksUp notes the keys of a table in which the path is looked up.
func (m *machine) looksUp(t *thing, key value) {
	if m.trace == nil || !key[0].exact || route.IsMethod(key.text()) {
		return
	}
	for _, name := range t.fields.names() {
		m.tested(name == key.text(), m.replaced(key.text(), name))
	}
}

// match tries a regular expression on a part of the path. A parameter may be a number, a word or a hexadecimal id.
func (m *machine) match(subject, expression string) value {
	compiled, err := regexp.Compile(strings.ReplaceAll(expression, `\Z`, `\z`))
	if err != nil || strings.Contains(expression, "‹") {
		return named("", data)
	}
	for _, id := range []string{"$0", "abc", "0123456789abcdef01234567", "01234567-89ab-4def-8123-456789abcdef"} {
		if groups := compiled.FindStringSubmatch(samples.ReplaceAllString(subject, id)); groups != nil {
			m.tested(true, "")
			return exactList(groups)
		}
	}
	for _, path := range pathsOfPattern(expression) {
		m.want(m.replaced(subject, path))
	}
	return m.tested(false, "")
}

// matcher answers a call such as match("/orders/:id", path), whoever wrote the function.
func (m *machine) matcher(at site) value {
	if m.trace == nil || m.trace.path == "" || !strings.Contains(strings.ToLower(syntax.Last(at.written)), "match") {
		return nil
	}
	given := at.args.values().only(text)
	path := slices.IndexFunc(given, func(t *thing) bool { return t.exact && t.text == m.trace.path })
	shape := slices.IndexFunc(given, func(t *thing) bool { return !t.exact && plainPath.MatchString(t.text) })
	if path < 0 || shape < 0 || len(at.args) != 2 {
		return nil
	}
	return m.tested(route.Route{Method: "*", Path: given[shape].text}.Matches("", m.trace.path), given[shape].text)
}

var plainPath = regexp.MustCompile(`^/[\w/:{}<>*-]*$`)

// explore finds the paths that a handler of many tells apart: it runs the handler,
// and then again with each path that would have passed a test that failed.
func (m *machine) explore(e endpoint) []route.Route {
	const maxPaths, maxSegments = 400, 7
	base := strings.TrimSuffix(e.route.Path, "**")
	queue := []string{base + "*"}
	var found []route.Route
	for i := 0; i < len(queue); i++ {
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			r := route.Route{Method: method, Path: queue[i]}
			if !e.route.Overlaps(r) {
				continue
			}
			t := m.follow(e, r)
			if t.hits > 0 && len(t.Sends) > 0 {
				found = append(found, r)
			}
			for _, wanted := range where(t.wanted, func(path string) bool { return path != "" }) {
				path := cleanPath(samples.ReplaceAllString(wanted, "*"))
				if len(queue) < maxPaths && strings.Count(path, "/") <= maxSegments && !slices.Contains(queue, path) {
					queue = append(queue, path)
				}
			}
		}
	}
	return found
}
