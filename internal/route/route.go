// Package route names requests by method and path pattern, as in "POST /orders/*/cancel".
package route

import (
	"fmt"
	"slices"
	"strings"
)

// Route is a method and a path pattern. In the pattern, a segment written as
// *, {name}, :name or <name> stands for any one segment, and a last segment of
// ** for any rest. A trailing slash and the query make no difference.
type Route struct {
	Method string `json:"method"` // upper case; "*" is any method
	Path   string `json:"path"`
}

// WebSocket is the method of a message that a page sends on an open socket.
const WebSocket = "WS"

var methods = []string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}

// IsMethod reports whether word is an HTTP method, in upper case.
func IsMethod(word string) bool { return slices.Contains(methods, word) }

// Reads reports whether HTTP defines the method as one that changes nothing.
func Reads(method string) bool { return method == "GET" || method == "HEAD" || method == "OPTIONS" }

// Parse reads "METHOD /path".
func Parse(text string) (Route, error) {
	method, path, _ := strings.Cut(strings.TrimSpace(text), " ")
	method, path = strings.ToUpper(method), strings.TrimSpace(path)
	known := IsMethod(method) || method == "*" || method == WebSocket
	if !known || !strings.HasPrefix(path, "/") && !strings.Contains(path, "://") {
		return Route{}, fmt.Errorf("%q is not of the form METHOD /path", text)
	}
	return Route{method, path}, nil
}

func (r Route) String() string { return r.Method + " " + r.Path }

// Matches reports whether a concrete request falls under the pattern.
func (r Route) Matches(method, path string) bool {
	return (r.Method == "*" || r.Method == method) && overlap(segments(r.Path), segments(path), false)
}

// Overlaps reports whether some request falls under both patterns.
func (r Route) Overlaps(other Route) bool {
	sameMethod := r.Method == "*" || other.Method == "*" || r.Method == other.Method
	return sameMethod && overlap(segments(r.Path), segments(other.Path), true)
}

// Literal reports whether the route names one method and one path.
func (r Route) Literal() bool {
	return r.Method != "*" && !slices.ContainsFunc(segments(r.Path), func(s string) bool { return s == "**" || wild(s) })
}

func segments(path string) []string {
	path, _, _ = strings.Cut(path, "?")
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func overlap(a, b []string, bothPatterns bool) bool {
	for i := 0; ; i++ {
		switch {
		case i < len(a) && a[i] == "**", bothPatterns && i < len(b) && b[i] == "**":
			return true
		case i == len(a) || i == len(b):
			return len(a) == len(b)
		case a[i] != b[i] && !wild(a[i]) && (!bothPatterns || !wild(b[i])):
			return false
		}
	}
}

func wild(segment string) bool {
	return segment == "*" || segment[0] == ':' || strings.ContainsAny(segment, "{<")
}
