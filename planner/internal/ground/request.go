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
	"walkthrough/internal/plan"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// call is a request that a step sends, and what is known of it.
type call struct {
	action.Request
	account   string
	operation *contract.Operation
	fields    []jsonField // the body, while it is being put together
}

type jsonField struct {
	name string
	json string
}

func (d *draft) newCall(method string, path action.Text) *call {
	c := &call{Request: action.Request{Method: method, Path: path}, account: d.account}
	plain, _, _ := strings.Cut(path.Plain(), "?")
	if op, ok := d.Contract.Find(route.Route{Method: method, Path: plain}); ok {
		c.operation = &op
	}
	return c
}

// send appends the request. Required fields that the spec leaves open get valid data, unless it spells the body out.
func (d *draft) send(c *call, complete bool) bool {
	if complete && c.operation != nil && c.operation.Body != nil {
		for _, name := range c.operation.Body.Required {
			if !slices.ContainsFunc(c.fields, func(f jsonField) bool { return f.name == name }) {
				c.fields = append(c.fields, jsonField{name, sampleJSON(name, c.operation.Body.Properties[name], 0)})
				d.surveyed("the contract's " + c.operation.Route.String())
			}
		}
	}
	if len(c.fields) > 0 {
		c.JSON = action.JSON(object(c.fields))
	}
	c.account, d.request = d.account, c
	d.removes = d.removes || c.Method == "DELETE"
	request := c.Request
	return d.add(action.Line{Verb: action.Send, Request: &request})
}

// omitted stands for a field that the spec says to leave out.
const omitted = ""

func object(fields []jsonField) string {
	var parts []string
	for _, f := range fields {
		if f.json != omitted {
			parts = append(parts, jsonString(f.name)+": "+f.json)
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func jsonString(s string) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return string(action.LiteralJSON(strings.TrimSpace(b.String())))
}

// toJSON writes a value of the spec as JSON: a quoted one is a string, and a bare one what it looks like.
func toJSON(t sentence.Token, schema *contract.Schema, depth int) string {
	switch {
	case t.Kind == sentence.Code && json.Valid([]byte(t.Text)) && strings.ContainsAny(t.Text[:1], "{["):
		return string(action.LiteralJSON(t.Text))
	case schema != nil && schema.Type == "array" && depth < 3:
		return "[" + toJSON(t, schema.Items, depth+1) + "]"
	case schema != nil && schema.Type == "object" && len(schema.Properties) > 0 && depth < 3:
		name := mainProperty(schema, t.Text)
		return object([]jsonField{{name, toJSON(t, schema.Properties[name], depth+1)}})
	case t.Kind == sentence.Quote || schema != nil && schema.Type == "string":
		return jsonString(t.Text)
	}
	if value := operand(t); value.Bare && json.Valid([]byte(value.Text)) {
		return string(value.Text)
	}
	return jsonString(t.Text)
}

// mainProperty is the one of an object that a bare value stands for.
func mainProperty(schema *contract.Schema, value string) string {
	if len(schema.Required) == 1 {
		return schema.Required[0]
	}
	wanted := naming
	if strings.Contains(value, "@") {
		wanted = words.StemSet("email address")
	}
	for _, name := range schema.Names() {
		if anyIn(wanted, words.Stems(name)) {
			return name
		}
	}
	return schema.Names()[0]
}

func sampleJSON(name string, schema *contract.Schema, depth int) string {
	if schema == nil || depth > 3 {
		return "null"
	}
	stems := words.Stems(name + " " + schema.Format)
	switch {
	case len(schema.Enum) > 0:
		return string(action.LiteralJSON(string(schema.Enum[0])))
	case schema.Type == "object":
		var fields []jsonField
		for _, inner := range schema.Required {
			fields = append(fields, jsonField{inner, sampleJSON(inner, schema.Properties[inner], depth+1)})
		}
		return object(fields)
	case schema.Type == "array":
		return "[" + sampleJSON(name, schema.Items, depth+1) + "]"
	case slices.Contains(stems, "email"):
		return `"wt{unique}@example.test"`
	case slices.Contains(stems, "password"):
		return `"Wt-{unique}-pass9"`
	case schema.Example != nil && !anyIn(naming, stems):
		return string(action.LiteralJSON(string(schema.Example)))
	case schema.Type == "boolean":
		return "false"
	case schema.Type == "integer" || schema.Type == "number":
		if schema.Min != nil && *schema.Min >= 1 {
			least, _ := json.Marshal(*schema.Min + 1) // a bound from a document is finite
			return string(least)
		}
		return "1"
	case schema.Format == "date":
		return `"2031-01-15"`
	case schema.Format == "date-time":
		return `"2031-01-15T10:00:00Z"`
	}
	return `"wt{unique}"`
}

// property finds the one property of a schema that the spec's words name.
func property(schema *contract.Schema, label string) (string, bool) {
	found, top := []string(nil), 7
	for _, name := range schema.Names() {
		score := fitness(words.Stems(name), words.Stems(label))
		if strings.EqualFold(name, label) {
			score = 11
		}
		if score > top {
			found, top = nil, score
		}
		if score == top && score > 7 {
			found = append(found, name)
		}
	}
	if len(found) != 1 {
		return "", false
	}
	return found[0], true
}

var parameter = regexp.MustCompile(`\{(\w+)\}|<([\w -]+)>|/:(\w+)`)

// path reads a path of the spec. A parameter in it, such as {id}, takes its value from the record that the behavior is about.
func (d *draft) path(t sentence.Token) (action.Text, bool) {
	var out action.Text
	rest := t.Text
	for at := parameter.FindStringIndex(rest); at != nil; at = parameter.FindStringIndex(rest) {
		if rest[at[0]] == '/' {
			at[0]++
		}
		value, ok := d.keyOf(d.it, strings.Trim(rest[at[0]:at[1]], "{}<>:"))
		if !ok {
			return "", d.miss("nothing gives a value to %s in %s; name the behavior that makes the record, as in “the order from B2”", rest[at[0]:at[1]], t.Text)
		}
		out, rest = out+action.Literal(rest[:at[0]])+value, rest[at[1]:]
	}
	return out + action.Literal(rest), true
}

// keyOf gives a record's id, or another key, from the answer to the request that made it.
func (d *draft) keyOf(r *record, key string) (action.Text, bool) {
	stems := words.Stems(key)
	switch {
	case r == nil:
		return "", false
	case r.posted == nil && r.name != "" && r.madeBy == "" && r.row == "" && (strings.Trim(r.name.Plain(), "0123456789") == "" || !slices.Contains(stems, "id")):
		return r.name, true
	case r.posted == nil:
		return "", false
	}
	if last := len(stems) - 1; last > 0 && stems[last] == "id" {
		key = "id"
	}
	if r.posted.operation != nil {
		_, answer := r.posted.operation.Success()
		if name, ok := property(answer, key); ok {
			key = name
		}
	}
	name := strings.Join(words.Split(key+" "+r.madeBy), "_")
	line := remember(jsonAt(member("$", key)), name)
	if r.madeBy == d.behavior.ID {
		if d.request != r.posted && !slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.As == name }) {
			return "", false
		}
		if d.request == r.posted {
			d.preparing(func() bool { return d.add(line) })
		}
		return action.Ref(name), true
	}
	maker := d.done[r.madeBy]
	if maker == nil {
		return "", false
	}
	if step := &maker.Steps[0]; !slices.ContainsFunc(step.Expected, func(l plan.Line) bool { return l.Do.As == name }) {
		at := slices.IndexFunc(step.Expected, func(l plan.Line) bool { return l.Do.Verb == action.Send })
		if at < 0 {
			at = len(step.Expected)
		}
		step.Expected = slices.Insert(step.Expected, at, plan.Line{Do: line})
	}
	d.needs = need(d.needs, r.madeBy, string(action.Ref(name)))
	return action.Ref(name), true
}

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
		return &contract.Schema{Type: "string"}
	case n.raw[0] == 't' || n.raw[0] == 'f':
		return &contract.Schema{Type: "boolean"}
	}
	return &contract.Schema{Type: "number"}
}

// answerShape is what the last request's answer will look like, as far as that is known.
func (d *draft) answerShape() *contract.Schema {
	c := d.request
	if c == nil {
		return nil
	}
	if c.Method == "GET" && len(c.Path.Refs()) == 0 && len(c.Headers) == 0 && !d.lore.anyFragile && !words.LooksLikeAction(c.Path.Plain()) {
		if shape := shapeOf([]byte(d.scout.Get(c.account, c.Path).Body), 0); shape != nil {
			return shape
		}
		d.unsure = d.Target == nil
	}
	if c.operation != nil && !d.expectsRefusal() {
		_, shape := c.operation.Success()
		return shape
	}
	return nil
}

// locateIn finds the JSONPath of the one property, nearest the top, that passes a test.
func locateIn(schema *contract.Schema, test func(name string, s *contract.Schema) bool) (string, *contract.Schema) {
	type place struct {
		path   string
		schema *contract.Schema
	}
	level := []place{{"$", schema}}
	for depth := 0; depth < 4 && len(level) > 0; depth++ {
		var next, found []place
		for _, p := range level {
			if p.schema != nil && p.schema.Items != nil {
				p = place{p.path + "[*]", p.schema.Items}
			}
			for _, name := range p.schema.Names() {
				inner := place{member(p.path, name), p.schema.Properties[name]}
				if next = append(next, inner); inner.schema != nil && test(name, inner.schema) {
					found = append(found, inner)
				}
			}
		}
		if len(found) == 1 {
			return found[0].path, found[0].schema
		}
		if len(found) > 1 {
			break
		}
		level = next
	}
	return "", nil
}

// isQuery reports whether a request is a GraphQL query.
func isQuery(r *action.Request) bool {
	var body struct{ Query string }
	if json.Unmarshal([]byte(r.JSON), &body) != nil || words.Holds(body.Query, "mutation") {
		return false
	}
	query := strings.TrimSpace(body.Query)
	return strings.HasPrefix(query, "{") || strings.HasPrefix(query, "query") && strings.Contains(query, "{")
}
