// Package contract reads a target's OpenAPI 3 or Swagger 2 documents.
package contract

import (
	"encoding/json"
	"maps"
	"slices"

	"walkthrough/internal/route"
)

// Contract is what the intake's Docs say of the target's API.
type Contract struct {
	Operations []Operation // by document, then path, then method
	Pages      []Page      // the Docs that were fetched by URL and are not API documents
}

// Page is a fetched document of prose.
type Page struct{ Source, Text string }

// Operation is one method on one path.
type Operation struct {
	Route       route.Route // with the document's base path, and parameters as {name}
	ID          string
	Summary     string
	Description string
	Tags        []string
	Params      []Param
	Body        *Schema            // nil if it takes none
	BodyType    string             // the body's media type; JSON if there is a choice
	Responses   map[string]*Schema // by "200", "4XX" or "default"; nil where there is no body
	Callbacks   bool               // it declares requests that the server sends in return
	Source      string             // the document's path or URL
}

// Param is a value sent outside the body.
type Param struct {
	Name        string
	In          string // "path", "query", "header" or "cookie"
	Required    bool
	Description string
	Schema      *Schema // never nil
}

// Schema describes a value. References are followed and allOf is merged; of
// oneOf and anyOf the first choice stands. A schema may contain itself, so a
// walk over one needs a limit.
type Schema struct {
	Name        string // the name that it was referred to by, if any
	Type        string // "object", "array", "string", "integer", "number", "boolean", or empty
	Format      string
	Description string
	Properties  map[string]*Schema
	Required    []string
	Items       *Schema
	Enum        []json.RawMessage
	Example     json.RawMessage
	Default     json.RawMessage
	ReadOnly    bool
	Pattern     string

	Min, Max                   *float64
	ExclusiveMin, ExclusiveMax bool
	MinLength, MinItems        uint64
	MaxLength, MaxItems        *uint64
}

// Names lists the properties in alphabetical order. The schema may be nil.
func (s *Schema) Names() []string {
	if s == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.Properties))
}

// Success gives the lowest 2xx status that the operation declares, and its body.
func (o Operation) Success() (status string, body *Schema) {
	for _, status := range slices.Sorted(maps.Keys(o.Responses)) {
		if len(status) == 3 && status[0] == '2' {
			return status, o.Responses[status]
		}
	}
	return "", nil
}

// Find gives the operation that serves a request or pattern. The contract may be nil.
func (c *Contract) Find(r route.Route) (Operation, bool) {
	if c == nil {
		return Operation{}, false
	}
	found := route.Closest(r, c.Operations, func(o Operation) route.Route { return o.Route })
	if len(found) == 0 {
		return Operation{}, false
	}
	return found[0], true
}
