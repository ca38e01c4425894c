package fence

import (
	"encoding/json"
	"regexp"
	"slices"
)

var graphQLToken = regexp.MustCompile(`(?s)"""(?:\\"""|.)*?"""|"(?:[^"\\\n]|\\.)*"|#[^\n\r]*|[_A-Za-z]\w*|[^\s,]`)

// operation is a definition in a GraphQL document.
type operation struct {
	kind   string   // "query", "mutation", "subscription" or "fragment"
	fields []string // the names at the top of its selection
}

// operations reads a GraphQL document as far as it takes to tell what it does. It gives nil for anything else.
func operations(document string) []operation {
	var all []operation
	var current operation
	braces, parens := 0, 0
	for _, token := range graphQLToken.FindAllString(document, -1) {
		if token[0] == '#' {
			continue
		}
		if current.kind == "" {
			if current.kind = token; token == "{" {
				current.kind = "query"
			}
			if !slices.Contains([]string{"query", "mutation", "subscription", "fragment"}, current.kind) {
				return nil
			}
		}
		switch {
		case token == "(":
			parens++
		case token == ")":
			parens--
		case parens != 0:
		case token == "{":
			braces++
		case token == "}":
			if braces--; braces == 0 {
				all, current = append(all, current), operation{}
			}
		case braces == 1:
			current.fields = append(current.fields, token)
		}
		if braces < 0 || parens < 0 || token == `"` {
			return nil
		}
	}
	if current.kind != "" {
		return nil
	}
	return all
}

func isMutation(document string) bool {
	return slices.ContainsFunc(operations(document), func(op operation) bool { return op.kind == "mutation" })
}

func isQuery(document string) bool { return len(operations(document)) > 0 && !isMutation(document) }

// onlyQueries reports whether body is a GraphQL request, or a batch of them, with no mutation in it.
func onlyQueries(body []byte) bool {
	var batch []map[string]json.RawMessage
	if json.Unmarshal(body, &batch) != nil {
		batch = make([]map[string]json.RawMessage, 1)
		if json.Unmarshal(body, &batch[0]) != nil {
			return false
		}
	}
	for _, call := range batch {
		for key := range call {
			if !slices.Contains([]string{"query", "variables", "operationName", "extensions"}, key) {
				return false
			}
		}
		var document string
		if json.Unmarshal(call["query"], &document) != nil || !isQuery(document) {
			return false
		}
	}
	return len(batch) > 0
}
