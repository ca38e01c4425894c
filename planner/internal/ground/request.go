package ground

import (
	"encoding/json"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// call is a request that a step sends, and what is known of it.
type call struct {
	action.Request
	account   string
	operation *contract.Operation
	fields    []jsonField                // the body, while it is being put together
	members   map[string]json.RawMessage // the body, once it has been read
	line      *action.Request            // as the step's line holds it
	part      part
	refused   bool   // the Then expects an error
	borrowed  bool   // it is sent as a visitor by an actor who has an account
	root      string // the JSONPath of the record that it is about
}

func (d *draft) newCall(method string, path action.Text) *call {
	c := &call{Request: action.Request{Method: method, Path: path}, root: "$"}
	if op, ok := d.Contract.Find(route.Route{Method: method, Path: c.plainPath()}); ok {
		c.operation = &op
	}
	return c
}

// plainPath is the path without its query.
func (c *call) plainPath() string {
	path, _, _ := strings.Cut(c.Path.Plain(), "?")
	return path
}

func (c *call) hasBody() bool { return c.JSON != "" || c.Form != nil || c.Body != "" }

func (c *call) sets(name string) bool {
	return slices.ContainsFunc(c.fields, func(f jsonField) bool { return f.name == name })
}

// send appends the request. If it is to be complete, the required fields that the spec leaves open get valid data.
func (d *draft) send(c *call, complete bool) bool {
	if complete && c.operation != nil && c.operation.Body != nil {
		for _, name := range c.operation.Body.Required {
			schema := c.operation.Body.Properties[name]
			if !c.sets(name) && (schema == nil || !schema.ReadOnly) {
				c.fields = append(c.fields, jsonField{name, sampleJSON(name, schema, 0)})
				d.surveyed("the contract's " + c.operation.Route.String())
			}
		}
	}
	if len(c.fields) > 0 {
		c.JSON = action.JSON(object(c.fields))
	}
	request := c.Request
	c.account, c.line, c.part, d.request = d.account, &request, d.part, c
	c.refused = d.part == when && d.expectsError(joined(d.behavior.Then)) || d.part != when && d.expectsError(d.words)
	d.removes = d.removes || c.Method == "DELETE"
	return d.add(action.Line{Verb: action.Send, Request: c.line})
}

// expectsError goes by the first status that the words name, and without one by the words of refusal.
func (d *draft) expectsError(said string) bool {
	tokens := sentence.Tokenize(said, nil)
	if at := slices.IndexFunc(tokens, isStatus); at >= 0 {
		return tokens[at].Text[0] >= '4'
	}
	return tokens.Has(refusals)
}

// posts notes the record that a POST makes. One that acts on a record, as /orders/{id}/pay does, makes none.
func (d *draft) posts(c *call, kind string) {
	if c.Method != "POST" || kind == "" && len(c.Path.Refs()) > 0 {
		return
	}
	var name action.Text
	for _, key := range []string{"name", "title", "subject", "username", "login", "label", "summary"} {
		if value, ok := c.sentText(key); ok && name == "" {
			name = value
		}
	}
	d.make(kind, name, nil).posted = c
}

// sentMember gives a member of the JSON body, whatever its case. A value that is captured reads as null.
func (c *call) sentMember(key string) (string, json.RawMessage) {
	if c == nil || c.JSON == "" {
		return "", nil
	}
	if c.members == nil {
		c.members = decode([]byte(jsonPiece.ReplaceAllStringFunc(string(c.JSON), func(piece string) string {
			if piece[0] == '{' {
				return "null"
			}
			return piece
		}))).members
	}
	plain := strings.Join(words.Split(key), "")
	for _, name := range (node{members: c.members}).keys() {
		if strings.EqualFold(strings.ReplaceAll(name, "_", ""), plain) {
			return name, c.members[name]
		}
	}
	return "", nil
}

func (c *call) sentText(key string) (action.Text, bool) {
	var value string
	_, raw := c.sentMember(key)
	if json.Unmarshal(raw, &value) != nil || value == "" {
		return "", false
	}
	return action.Text(strings.ReplaceAll(string(action.Literal(value)), `\{unique}`, "{unique}")), true
}

// kindOfPath guesses what a collection holds, from its last segment.
func kindOfPath(path string) string {
	path, _, _ = strings.Cut(path, "?")
	parts := words.Split(path[strings.LastIndex(strings.TrimRight(path, "/"), "/")+1:])
	if len(parts) == 0 || !strings.HasSuffix(parts[len(parts)-1], "s") {
		return ""
	}
	return strings.Join(parts, " ")
}

func (d *draft) recallAny(labels words.Set) (action.Text, bool) {
	for _, v := range slices.Backward(d.values) {
		if stems := words.Stems(v.label); len(stems) == 1 && labels[stems[0]] {
			return v.value, true
		}
	}
	return "", false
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
