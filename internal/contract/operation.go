package contract

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"walkthrough/internal/route"
)

// document reads one OpenAPI 3 or Swagger 2 tree.
type document struct {
	source  string
	root    object
	schemas map[uintptr]*Schema // by the identity of the node that each came from
}

func newDocument(source string, root object) *document {
	return &document{source, root, map[uintptr]*Schema{}}
}

var (
	methods    = []string{"get", "head", "options", "post", "put", "patch", "delete"}
	colonParam = regexp.MustCompile(`/:(\w+)`)
	origin     = regexp.MustCompile(`^([^/]*//)?[^/]*`)
)

func (d *document) operations() []Operation {
	var all []Operation
	paths := asObject(d.root["paths"])
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if strings.HasPrefix(path, "x-") {
			continue
		}
		item, _ := follow(d.root, paths[path])
		for _, method := range methods {
			node := asObject(item[method])
			if node == nil {
				node = asObject(item[strings.ToUpper(method)])
			}
			if node != nil {
				whole := joinPath(d.basePath(node, item, d.root), path)
				all = append(all, d.operation(route.Route{Method: strings.ToUpper(method), Path: whole}, item, node))
			}
		}
	}
	return all
}

// basePath is the path of the first server of the innermost scope that names one.
func (d *document) basePath(scopes ...object) string {
	for _, scope := range scopes {
		if servers := asList(scope["servers"]); len(servers) > 0 {
			server := asObject(servers[0])
			address := asString(server["url"])
			variables := asObject(server["variables"])
			for _, name := range slices.Sorted(maps.Keys(variables)) {
				value := decode[openapi3.ServerVariable](asObject(variables[name]), "default").Default
				address = strings.ReplaceAll(address, "{"+name+"}", value)
			}
			if first, _, _ := strings.Cut(address, "/"); strings.ContainsAny(first, ".:{") || strings.HasPrefix(address, "//") {
				return origin.ReplaceAllString(address, "")
			}
			return address
		}
	}
	return asString(d.root["basePath"])
}

// joinPath puts the base before a path, unless the path repeats it.
func joinPath(base, path string) string {
	path = colonParam.ReplaceAllString("/"+strings.TrimLeft(path, "/"), "/{$1}")
	base = "/" + strings.Trim(base, "/")
	if base == "/" || strings.HasPrefix(path, base+"/") {
		return path
	}
	return base + path
}

func (d *document) operation(r route.Route, item, node object) Operation {
	head := decode[openapi3.Operation](node, "operationId", "summary", "description", "tags")
	op := Operation{
		Route: r, ID: head.OperationID, Tags: head.Tags, Source: d.source,
		Summary:     strings.TrimSpace(cmp.Or(head.Summary, asString(item["summary"]))),
		Description: strings.TrimSpace(head.Description),
		Callbacks:   len(asObject(node["callbacks"])) > 0,
		Responses:   map[string]*Schema{},
	}
	for _, parameter := range slices.Concat(asList(item["parameters"]), asList(node["parameters"])) {
		d.addParameter(&op, parameter)
	}
	if body, _ := follow(d.root, node["requestBody"]); body != nil {
		op.BodyType, op.Body = d.content(body)
	}
	for status, value := range asObject(node["responses"]) {
		if !strings.HasPrefix(status, "x-") {
			response, _ := follow(d.root, value)
			_, op.Responses[strings.ReplaceAll(status, "x", "X")] = d.content(response)
		}
	}
	return op
}

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
)

func (d *document) addParameter(op *Operation, value any) {
	node, _ := follow(d.root, value)
	p := decode[openapi3.Parameter](node, "name", "in", "required", "description")
	_, schema := d.content(node)
	if schema == nil {
		schema = d.schema(node) // Swagger 2 writes the schema's keywords on the parameter
	}
	switch {
	case p.In == "body":
		op.BodyType, op.Body = jsonType, schema
	case p.Name == "":
	case p.In == "formData":
		if op.Body == nil || op.BodyType == jsonType {
			op.BodyType, op.Body = formType, &Schema{Type: "object", Properties: map[string]*Schema{}}
		}
		if schema.Type == "file" {
			op.BodyType = multipartType
		}
		op.Body.Properties[p.Name] = schema
		if p.Required {
			op.Body.Required = append(op.Body.Required, p.Name)
		}
	default:
		op.Params = slices.DeleteFunc(op.Params, func(old Param) bool { return old.Name == p.Name && old.In == p.In })
		op.Params = append(op.Params, Param{p.Name, p.In, p.Required || p.In == "path", p.Description, schema})
	}
}

// content gives the media type and schema of a body, a response or a parameter.
func (d *document) content(node object) (string, *Schema) {
	if schema := asObject(node["schema"]); schema != nil {
		return jsonType, withExample(d.schema(schema), node)
	}
	content := asObject(node["content"])
	types := slices.Sorted(maps.Keys(content))
	for _, wanted := range []string{jsonType, "json", formType, ""} {
		if i := slices.IndexFunc(types, func(t string) bool { return strings.Contains(t, wanted) }); i >= 0 {
			media := asObject(content[types[i]])
			return types[i], withExample(d.schema(media["schema"]), media)
		}
	}
	return "", nil
}

// withExample gives the schema with the example that stands beside it, if there is one.
func withExample(schema *Schema, beside object) *Schema {
	example := beside["example"]
	if named := asObject(beside["examples"]); example == nil && len(named) > 0 {
		example = asObject(named[slices.Min(slices.Collect(maps.Keys(named)))])["value"]
	}
	if example == nil {
		return schema
	}
	own := *schema
	own.Example = encode(example)
	return &own
}
