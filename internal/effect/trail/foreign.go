package trail

import (
	"path"
	"slices"
	"strings"

	"walkthrough/internal/effect/sink"
	"walkthrough/internal/effect/syntax"
)

// foreignCall judges a call to something that the code does not define.
func (m *machine) foreignCall(at site, callee *thing) value {
	if m.trace == nil && at.scope != nil {
		if result := m.wire(at, callee); result != nil {
			return result
		}
	}
	for _, known := range []func(site, *thing) value{m.exactCall, m.collectionCall, m.classCall, m.builtinCall} {
		if result := known(at, callee); result != nil {
			return result
		}
	}
	result := m.derive(at, callee)
	if m.trace != nil {
		if s, ok := sink.Match(callee.text); ok && (callee.origin == library || !strings.HasPrefix(strings.ToLower(callee.text)+".", "request.")) {
			m.sendTo(at, s, callee)
			result = &thing{text: "response", origin: data}
		} else if own := m.judge(at, callee); own != nil {
			return own
		}
	}
	m.handOver(at, callee, result)
	return one(result)
}

// derive gives the result of a foreign call, which remembers what it was told.
func (m *machine) derive(at site, callee *thing) *thing {
	result := &thing{text: callee.text, origin: callee.origin, from: callee, class: callee.class, args: at.args}
	name := strings.ToLower(syntax.Last(callee.text))
	result.address = union(callee.address, m.addressGiven(at, callee))
	result.writes = callee.writes || givesWrite(at.args)
	if models := at.args.at(0).only(classOf); len(models) > 0 {
		result.class = models[0].class
	}
	if strings.HasPrefix(callee.text, "boto3.") && (name == "client" || name == "resource") {
		result.text += "." + at.args.at(0).text()
	}
	if callee.from != nil && callee.from.kind == foreign && strings.HasPrefix(name, "set") && isAddressKey(name[3:]) {
		change(m, &callee.from.address, result.address)
	}
	if m.trace != nil && result.origin == unknown && sink.Ordinary(name) {
		result.text = syntax.Last(at.written)
	}
	return result
}

// handOver runs the functions that a library is given, with the arguments that follow each.
func (m *machine) handOver(at site, callee, result *thing) {
	for i, given := range at.args {
		rest := at.args[i+1:].unnamed()
		if extra := at.args.option("args"); extra != nil {
			rest = positional(spread(extra)...)
		} else if len(rest) == 0 && callee.from != nil && callee.from.kind == foreign && !callee.from.plain() || len(rest) == 0 && callee.class != nil {
			rest = positional(one(result))
		}
		m.callBack(at, given.value.only(function), rest)
	}
	wrapper := callee
	if slices.Contains(ownMembers, syntax.Last(callee.text)) && callee.from != nil && len(callee.args) == 0 {
		wrapper = callee.from
	}
	if wrapper.kind == foreign && m.trace != nil {
		m.callBack(at, wrapper.args.functions(), slices.Concat(wrapper.args[min(1, len(wrapper.args)):], at.args))
	}
}

// judge decides what a call that is no sink means for the trail. If the code
// turns out to have the method after all, it gives that method's result.
func (m *machine) judge(at site, callee *thing) value {
	name := syntax.Last(callee.text)
	m.modelHooks(callee)
	switch {
	case m.publishes(at, callee):
		return nil
	case sink.Opaque(callee.text) || name == "send" && at.scope != nil && at.scope.file.in(syntax.Ruby) && len(at.args) > 0 && callee.origin != builtin:
		m.lose(at)
		return nil
	}
	trusted := callee.origin == data || callee.origin == builtin || callee.origin == library && sink.HarmlessLibrary(callee.text)
	if callee.from != nil && at.scope != nil && (callee.origin == unknown || trusted && !sink.Ordinary(name) && m.mayBeOwn(callee)) {
		if methods := m.methodsNamed(at, callee); methods != nil {
			return m.guess(at, methods)
		}
	}
	if !trusted || callee.origin != library && m.suspect(at, callee) {
		m.unresolved(at, callee)
	}
	return nil
}

// guess runs the methods that a call may mean. Guesses upon guesses would soon reach all the code, so they lose the trail.
func (m *machine) guess(at site, methods value) value {
	const maxMethods, maxGuesses = 3, 2
	if len(methods) > maxMethods || m.trace.guesses == maxGuesses {
		m.lose(at)
		return named("", unknown)
	}
	m.trace.guesses++
	defer func() { m.trace.guesses-- }()
	return union(m.invoke(at, methods), named("", data))
}

// mayBeOwn reports whether a method's receiver may be an object of the code's, though a library handed it over.
func (m *machine) mayBeOwn(callee *thing) bool {
	receiver := callee.from
	return receiver.kind == foreign && (receiver.from != nil || receiver.origin == data) && !isResponse(callee.text)
}

func isResponse(name string) bool {
	root, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"res", "response", "reply", "w", "console"}, root) && strings.Count(name, ".") <= 2
}

// suspect reports whether a name that is taken for the language's own, or for plain data, is more likely missing code.
func (m *machine) suspect(at site, callee *thing) bool {
	if _, sends := sink.ByName(callee.text); sends {
		return true
	}
	if callee.origin == data {
		return strings.Contains(callee.text, ".") && sink.SoundsRemote(callee.text) && !sink.Ordinary(callee.text) && !isResponse(callee.text)
	}
	if callee.class != nil || at.node != nil && at.node.Kind == syntax.New {
		return false
	}
	ownName := at.scope != nil && at.scope.file.in(syntax.Go, syntax.JavaScript, syntax.Python) && !sink.Predeclared(callee.text)
	return ownName || sink.SoundsRemote(callee.text) && !sink.Predeclared(callee.text)
}

// unresolved takes note of a call whose code is not there to read.
func (m *machine) unresolved(at site, callee *thing) {
	for _, name := range []string{callee.text, at.written} {
		if s, ok := sink.ByName(name); ok {
			m.sendTo(at, s, callee)
			break
		}
	}
	isPlain := callee.origin == unknown && sink.Ordinary(callee.text) && !sink.SoundsRemote(callee.text) && !sink.SoundsRemote(at.written)
	isMaking := at.node != nil && at.node.Kind == syntax.New
	if !isPlain && !isMaking {
		m.lose(at)
	}
}

// methodsNamed finds the code's methods that a call may mean, when its receiver
// is not known. A class named like the receiver is preferred, and for a name that
// anything might have, required.
func (m *machine) methodsNamed(at site, callee *thing) value {
	name, lang := syntax.Last(callee.text), at.scope.file.lang
	all := m.once(string(lang)+" method "+name, func() (found value) {
		for _, c := range m.classesAround(name, lang) {
			if len(c.members[name]) > 0 && c.members[name][0].node.Kind == syntax.Func && !c.members[name][0].node.Abstract && !isController(c) {
				found = append(found, c.thing)
			}
		}
		return found
	})
	receiver := plainWord(syntax.Last(strings.TrimSuffix(at.written, "."+name)))
	alike := where(all, func(t *thing) bool {
		class := plainWord(t.class.name())
		return len(receiver) > 2 && (strings.HasSuffix(class, receiver) || strings.HasSuffix(receiver, class) || callee.origin == unknown && !sink.Ordinary(name) && strings.Contains(class, receiver))
	})
	if alike == nil && !sink.Ordinary(name) && (callee.origin == unknown || len(all) == 1 && !strings.EqualFold(name, "send")) {
		alike = all
	}
	methods := alike.each(func(t *thing) value { return m.declared(m.instanceOf(t.class), name).only(function) })
	if methods == nil && callee.origin == unknown {
		return m.moduleNamed(at.scope.file, receiver, name)
	}
	return methods
}

// moduleNamed finds a function in a file that is named like its receiver: mailer.send in mailer.js.
func (m *machine) moduleNamed(from *file, receiver, name string) value {
	if !from.in(syntax.JavaScript, syntax.Python) {
		return nil
	}
	return m.once(string(from.lang)+" module "+receiver+"."+name, func() (found value) {
		for _, f := range m.files {
			if f.lang == from.lang && plainWord(strings.TrimSuffix(path.Base(f.path), path.Ext(f.path))) == receiver {
				found = union(found, m.exported(moduleOf(m.load(f), "")[0], name).only(function))
			}
		}
		return found
	})
}

func isController(c *class) bool { return strings.HasSuffix(c.name(), "Controller") }

// plainWord makes order_service, OrderService and orderServices the same.
func plainWord(name string) string {
	return strings.TrimSuffix(strings.ToLower(strings.Map(func(r rune) rune {
		if r == '_' || !isWordRune(r) {
			return -1
		}
		return r
	}, name)), "s")
}
