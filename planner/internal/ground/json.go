package ground

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/planner/internal/words"
)

// This file finds the way about in an answer.

var plainKey = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// member extends a JSONPath by a key.
func member(path, key string) string {
	if plainKey.MatchString(key) {
		return path + "." + key
	}
	return path + "[" + pathString(key) + "]"
}

func pathString(s string) string {
	return "'" + string(action.Literal(strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(s))) + "'"
}

// node is decoded JSON, of which only the shape is of interest here.
type node struct {
	raw     json.RawMessage
	members map[string]json.RawMessage
	items   []json.RawMessage
}

func decode(raw []byte) (n node) {
	n.raw = bytes.TrimSpace(raw)
	if json.Unmarshal(raw, &n.members) != nil {
		n.members = nil
	}
	if json.Unmarshal(raw, &n.items) != nil {
		n.items = nil
	}
	return n
}

func (n node) keys() []string { return slices.Sorted(maps.Keys(n.members)) }

// shapeOf describes a live answer as a schema, so that one search serves it and the contract alike.
func shapeOf(raw []byte, depth int) *contract.Schema {
	n := decode(raw)
	switch {
	case !json.Valid(raw) || depth > 5:
		return nil
	case n.members != nil:
		s := &contract.Schema{Type: "object", Properties: map[string]*contract.Schema{}}
		for key, value := range n.members {
			s.Properties[key] = shapeOf(value, depth+1)
		}
		return s
	case n.raw[0] == '[':
		s := &contract.Schema{Type: "array"}
		if len(n.items) > 0 {
			s.Items = shapeOf(n.items[0], depth+1)
		}
		return s
	case n.raw[0] == '"':
		return &contract.Schema{Type: "string", Example: n.raw}
	case n.raw[0] == 'n':
		return &contract.Schema{}
	case n.raw[0] == 't' || n.raw[0] == 'f':
		return &contract.Schema{Type: "boolean"}
	}
	return &contract.Schema{Type: "number", Example: n.raw}
}

// answerShape is what the last request's answer will look like, as far as that is known.
func (d *draft) answerShape() *contract.Schema {
	c := d.request
	if c == nil {
		return nil
	}
	var declared *contract.Schema
	if c.operation != nil && !c.refused {
		_, declared = c.operation.Success()
	}
	if c.Method != "GET" || len(c.Headers) > 0 {
		return declared
	}
	live := d.liveShape(c.account, c.Path, c.refused)
	if live == nil || declared != nil && hasEmptyList(live) {
		return declared
	}
	return live
}

// liveShape reads a path, if that is safe. An error's shape counts only where an error is expected.
func (d *draft) liveShape(account string, path action.Text, refused bool) *contract.Schema {
	if len(path.Refs()) > 0 || d.lore.anyFragile || words.LooksLikeAction(path.Plain()) {
		return nil
	}
	d.unsure = d.Target == nil
	answer := d.scout.Get(account, path)
	if answer.Body == "" || strings.HasPrefix(answer.Status, "2") == refused {
		return nil
	}
	shape, known := d.api.shapes[answer.Body]
	if !known {
		shape = shapeOf([]byte(answer.Body), 0)
		d.api.shapes[answer.Body] = shape
	}
	return shape
}

func hasEmptyList(s *contract.Schema) bool {
	empty := func(s *contract.Schema) bool { return s != nil && s.Type == "array" && s.Items == nil }
	return empty(s) || slices.ContainsFunc(s.Names(), func(name string) bool { return empty(s.Properties[name]) })
}

// locus is a place in an answer.
type locus struct {
	path   string           // a JSONPath
	schema *contract.Schema // nil if it is not known
}

func (l locus) is(kind string) bool { return l.schema != nil && l.schema.Type == kind }

func (l locus) member(key string) locus {
	inner := locus{path: member(l.path, key)}
	if l.schema != nil {
		inner.schema = l.schema.Properties[key]
	}
	return inner
}

// item steps into an array by an index, a wildcard or a filter.
func (l locus) item(selector string) locus {
	inner := locus{path: l.path + "[" + selector + "]"}
	if l.schema != nil {
		inner.schema = l.schema.Items
	}
	return inner
}

// find lists the properties that pass a test and are nearest the top. It does not look into arrays.
func (l locus) find(test func(name string, at locus) bool) (found []locus) {
	level := []locus{l}
	for depth := 0; depth < 4 && len(found) == 0; depth++ {
		var next []locus
		for _, outer := range level {
			for _, name := range outer.schema.Names() {
				inner := outer.member(name)
				if next = append(next, inner); test(name, inner) {
					found = append(found, inner)
				}
			}
		}
		level = next
	}
	return found
}
