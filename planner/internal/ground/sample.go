package ground

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// This file writes JSON: the values of the spec, and valid data for what it leaves open.

type jsonField struct {
	name string
	json string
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
