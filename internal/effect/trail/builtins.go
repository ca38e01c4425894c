package trail

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
)

// oneOf reports whether a name is among words, which spaces divide. Case is ignored.
func oneOf(name, words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if len(word) == len(name) && strings.EqualFold(word, name) {
			return true
		}
	}
	return false
}

// builtinCall gives the result of the library calls that pass values on. It is nil for any other.
func (m *machine) builtinCall(at site, callee *thing) value {
	name, first := syntax.Last(callee.text), at.args.at(0)
	switch {
	case at.scope == nil:
		return nil
	case oneOf(callee.text, "require import") && at.scope.file.in(syntax.JavaScript) && first.text() != "":
		return m.jsModule(at.scope.file, first.text()).each(m.required)
	case callee.text == "require" && at.scope.file.in(syntax.PHP):
		return m.phpFile(at.scope, first.text())
	case callee.text == "define" && at.scope.file.in(syntax.PHP):
		at.scope.file.scope.vars[first.text()] = &slot{value: at.args.at(1)}
		return first
	case callee.text == "getattr":
		if key := at.args.at(1); len(key) == 1 && key[0].kind == text && !strings.Contains(key.text(), "‹") {
			return union(m.member(first, key.text()), at.args.at(2))
		}
		return named("a member chosen at run time", missing)
	case callee.text == "append" && callee.from == nil:
		m.queued(at, at.node.Kids[0].Dotted()+".append")
		return listOf(m.contents(at.args.values()))
	case name == "bind" && callee.from != nil && callee.from.kind == function:
		return one(callee.from)
	case oneOf(name, "sprintf format") && callee.from != nil && callee.from.kind == text:
		return format(one(callee.from), at.args)
	case oneOf(name, "sprintf format") && first.text() != "":
		return format(first, at.args[1:])
	case callee.text == "Object.values":
		return listOf(m.contents(first))
	case callee.text == "Object.entries":
		return m.pairs(first)
	case oneOf(callee.text, "list.of arrays.aslist java.util.list.of java.util.arrays.aslist"):
		return m.collection(at.args)
	case name == "get" && callee.from != nil && isShelf(callee.from.text) && m.decorations[first.text()] != nil:
		return m.read(m.decorations[first.text()])
	case name == "from_object":
		for _, c := range first.only(classOf) {
			for key := range c.class.members {
				m.decorations[key] = &slot{lazy: func() value { return m.declared(c, key) }}
			}
		}
		return first
	case callee.text == "Object.assign":
		return m.collection(slices.Concat(m.spreadOut(first), m.spreadOut(at.args.at(1)), m.spreadOut(at.args.at(2))))
	case oneOf(callee.text, "net/http.handlerfunc object.freeze promise.resolve util.promisify fastify-plugin objects.requirenonnull java.util.objects.requirenonnull"):
		return first
	case oneOf(name, "mustcompile compile regexp regex") && first.text() != "":
		return one(&thing{kind: pattern, text: first.text()})
	case oneOf(name, "depends security") && first != nil:
		return union(m.callBack(at, first.only(function), nil), m.provided(first), named("", data))
	case oneOf(name, "app resolve make get getbean getservice getrequiredservice") && callee.origin != unknown && len(at.args) <= 1:
		return m.fromContainer(at)
	case callee.text == "Map" || callee.text == "dict" || callee.text == "collections.defaultdict" || callee.text == "make" || callee.text == "Set":
		return m.collection(where(at.args, func(a arg) bool { return a.key != "" }))
	case callee.text == "new" && at.scope.file.in(syntax.Go):
		return m.provided(first)
	}
	return nil
}

// pairs gives a map's entries as [key, value].
func (m *machine) pairs(v value) value {
	var all []value
	for _, entry := range m.entries(v) {
		all = append(all, listOf(textOf(cmp.Or(entry.key, "‹key›")), entry.value))
	}
	return listOf(all...)
}

func (m *machine) provided(classes value) value {
	return classes.only(classOf).each(func(t *thing) value { return m.provide(t.class) })
}

// fromContainer gives the service that is asked for by its class.
func (m *machine) fromContainer(at site) value {
	if at.node != nil && at.node.Type != "" && len(at.args) == 0 {
		return m.typed(at.scope, nil, "", at.node.Type)
	}
	return m.provided(at.args.at(0))
}

// phpFile runs an included file, and gives what it returns.
func (m *machine) phpFile(s *scope, name string) value {
	name = placeholder.ReplaceAllString(name, "")
	for _, dir := range []string{s.file.dir(), "."} {
		if f := m.byPath[path.Join(dir, name)]; f != nil {
			return union(m.load(f).frame.returns, textOf(name))
		}
	}
	return textOf(name)
}

// collectionCall gives the result of a method of an array or a map that the code made.
func (m *machine) collectionCall(at site, callee *thing) value {
	of, name := callee.from, callee.text
	if of == nil || of.kind != list {
		return nil
	}
	switch {
	case oneOf(name, "push append add unshift extend"):
		m.queued(at, at.written)
		m.store(one(of), "", m.contents(at.args.values()))
	case oneOf(name, "set put setdefault"):
		m.store(one(of), "", at.args.at(1))
	case oneOf(name, "get fetch"):
		return union(m.element(of, at.args.at(0)), at.args.at(1))
	case oneOf(name, "foreach each map flatmap filter select find some every"):
		results := union(m.contents(one(of)), named("", data))
		for _, entry := range m.entries(one(of)) {
			if entry.value == nil {
				entry.value = named("", data)
			}
			if mapped := m.invoke(at.with(positional(entry.value)), at.args.functions()); oneOf(name, "map flatmap") {
				results = union(results, mapped)
			}
		}
		if name == "find" {
			return results
		}
		return listOf(results)
	case name == "items":
		return m.pairs(one(of))
	case oneOf(name, "pop shift"):
		return union(m.contents(one(of)), named("", data))
	case !oneOf(name, "values freeze dup copy"):
		return nil
	}
	return one(of)
}

var (
	placeholder = regexp.MustCompile(`‹[^›]*›`)
	formatVerb  = regexp.MustCompile(`%[-+0-9.]*[a-z]|\{\w*\}`)
)

// spelled gives the strings that a value may be in another string.
func spelled(v value) value {
	if len(v) == 0 {
		return textOf("‹›")
	}
	return v.each(func(t *thing) value {
		if t.kind == text {
			return one(t)
		}
		name, defaults := t.text, value{}
		for _, given := range t.address.only(text) {
			if strings.Contains(given.text, "/") || bareHost.MatchString(given.text) {
				defaults = append(defaults, given)
			} else { // a setting's name
				name = strings.Trim(given.text, "‹›")
			}
		}
		return union(defaults, textOf("‹"+name+"›"))
	})
}

func concat(left, right value) value {
	const most, longest = 8, 400
	var all value
	lefts, rights := spelled(left), spelled(right)
	for _, b := range rights[:min(len(rights), most)] {
		for _, a := range lefts {
			joined := &thing{kind: text, text: a.text + b.text, pos: a.pos}
			joined.exact = (a.exact || b.exact) && !strings.Contains(joined.text, "‹")
			if a.text == "" || strings.HasSuffix(a.text, "//") {
				joined.pos = b.pos
			}
			if len(joined.text) > longest {
				joined.text, joined.exact = a.text, false
			}
			if len(all) < 2*most {
				all = append(all, joined)
			}
		}
	}
	return union(all)
}

// format fills in a format string's %s or {}.
func format(layout value, given args) value {
	return spelled(layout).each(func(t *thing) value {
		result := textOf("")
		for i, part := range formatVerb.Split(t.text, 8) {
			if i > 0 {
				var filling value
				if i <= len(given) {
					filling = given[i-1].value
				}
				result = concat(result, filling)
			}
			result = concat(result, one(&thing{kind: text, text: part, pos: t.pos}))
		}
		return result
	})
}
