package trail

import (
	"maps"
	"slices"
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
)

// value is the things that an expression might be.
type value []*thing

// maxChoices bounds a value. What is dropped leaves an unknown in its place.
const maxChoices = 64

type kind uint8

const (
	foreign  kind = iota // made outside the code: text is its dotted name
	text                 // a string or a number, with ‹name› where a part is not known
	pattern              // a regular expression
	truth                // text is "true" or "false"
	list                 // an array or a map: items and fields
	function             // node, scope, and self if it is bound
	classOf              // class
	instance             // class and fields
	module               // scope, or for a folder of modules, text
	native               // run
)

// origin says how far a foreign thing can be trusted to send nothing.
type origin uint8

const (
	unknown origin = iota // nothing is known of it
	data                  // it came with the request, or from a call that was judged already
	builtin               // a name that the code neither defines nor imports
	library               // imported
	missing               // imported from a file of the application that is not there
)

type thing struct {
	kind  kind
	text  string
	pos   diag.Pos // where a text is written
	exact bool     // a text or a truth that the request, or a literal argument, settles

	items  []value
	fields table
	node   *syntax.Node
	scope  *scope
	self   *thing
	class  *class // for a foreign thing, the model that it is or came from
	run    func()

	origin  origin
	from    *thing // what it is a member or a result of
	args    args   // of the call that made it
	address value  // where it points
	writes  bool   // it was given a method or a body that writes
	router  *router
}

// table holds variables, or fields.
type table map[string]*slot

// slot holds a value, which may be worked out on first use.
type slot struct {
	value value
	lazy  func() value
}

func (t table) names() []string { return slices.Sorted(maps.Keys(t)) }

func one(t *thing) value { return value{t} }

func named(name string, from origin) value { return one(&thing{text: name, origin: from}) }

func textOf(s string) value { return one(&thing{kind: text, text: s}) }

func exactly(s string) value { return one(&thing{kind: text, text: s, exact: true}) }

func settled(holds bool) value {
	if holds {
		return one(&thing{kind: truth, text: "true", exact: true})
	}
	return one(&thing{kind: truth, text: "false", exact: true})
}

func listOf(items ...value) value { return one(&thing{kind: list, items: items, fields: table{}}) }

func doing(run func()) value { return one(&thing{kind: native, run: run}) }

func union(values ...value) value {
	var all value
	for _, v := range values {
		for _, t := range v {
			switch {
			case slices.ContainsFunc(all, t.same):
			case len(all) == maxChoices:
				return append(all, &thing{text: "…", origin: missing})
			default:
				all = append(all, t)
			}
		}
	}
	return all
}

func (t *thing) same(other *thing) bool {
	switch {
	case t == other || t.kind != other.kind:
		return t == other
	case t.kind == function:
		return t.node == other.node && t.self == other.self && t.scope == other.scope
	case t.kind == foreign:
		return t.text == other.text && t.origin == other.origin && t.origin <= data && t.class == other.class && t.plain() && other.plain()
	}
	return (t.kind == text || t.kind == truth) && t.text == other.text && t.exact == other.exact
}

// plain reports whether a foreign thing carries nothing but its name.
func (t *thing) plain() bool {
	return t.kind == foreign && t.router == nil && len(t.address) == 0 && len(t.args.functions()) == 0
}

func (v value) each(f func(*thing) value) value {
	if len(v) == 1 {
		return f(v[0])
	}
	var results []value
	for _, t := range v {
		results = append(results, f(t))
	}
	return union(results...)
}

func (v value) only(kinds ...kind) value {
	return where(v, func(t *thing) bool { return slices.Contains(kinds, t.kind) })
}

// text gives the first string that the value might be.
func (v value) text() string {
	if texts := v.only(text); len(texts) > 0 {
		return texts[0].text
	}
	return ""
}

// texts gives the strings in a value, or in the arrays in it.
func (v value) texts() []string {
	var all []string
	for _, t := range v.flat().only(text) {
		all = append(all, t.text)
	}
	return all
}

// flat puts an array's items in its place.
func (v value) flat() value {
	return v.each(func(t *thing) value {
		if t.kind == list && len(t.fields) == 0 {
			return union(t.items...)
		}
		return one(t)
	})
}

// sure gives the one thing that a value is, if the request settles it.
func (v value) sure() (*thing, bool) {
	if len(v) == 1 && v[0].exact {
		return v[0], true
	}
	return nil, false
}

// arg is an argument of a call.
type arg struct {
	key   string
	value value
	node  *syntax.Node
}

type args []arg

func positional(values ...value) args {
	var all args
	for _, v := range values {
		all = append(all, arg{value: v})
	}
	return all
}

// at gives an argument that has no key, by its place among those.
func (a args) at(i int) value {
	for _, given := range a {
		if given.key == "" {
			if i--; i < 0 {
				return given.value
			}
		}
	}
	return nil
}

func (a args) unnamed() args { return where(a, func(given arg) bool { return given.key == "" }) }

// option gives what is passed under one of the keys, as a named argument or in an object.
func (a args) option(keys ...string) value {
	wanted := func(key string) bool { return slices.Contains(keys, strings.ToLower(key)) }
	var found value
	for _, given := range a {
		if wanted(given.key) {
			found = union(found, given.value)
		}
		for _, object := range given.value.only(list, instance) {
			for _, key := range where(object.fields.names(), wanted) {
				if given.key == "" {
					found = union(found, object.fields[key].value)
				}
			}
		}
	}
	return found
}

func (a args) values() value {
	var all []value
	for _, given := range a {
		all = append(all, given.value)
	}
	return union(all...)
}

func (a args) functions() value {
	var all value
	for _, given := range a {
		all = append(all, given.value.only(function)...)
	}
	return all
}
