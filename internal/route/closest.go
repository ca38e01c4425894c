package route

import (
	"cmp"
	"strings"
)

// Closest picks, among the items whose route overlaps r, those that a router
// would choose: a literal segment before a parameter, a parameter before **, and
// a named method before any. A parameter in r goes with a parameter, if there is one.
func Closest[T any](r Route, items []T, routeOf func(T) Route) []T {
	var best []T
	var bestFit string
	for _, item := range items {
		candidate := routeOf(item)
		if !candidate.Overlaps(r) {
			continue
		}
		switch fit := candidate.fit(r); {
		case fit > bestFit:
			best, bestFit = []T{item}, fit
		case fit == bestFit:
			best = append(best, item)
		}
	}
	return best
}

// fit grades each segment, then the method, so that a better fit sorts later.
func (r Route) fit(request Route) string {
	var grades strings.Builder
	asked := segments(request.Path)
	for i, segment := range segments(r.Path) {
		switch {
		case i < len(asked) && asked[i] == "**":
			return "5"
		case segment == "**":
			return grades.String() + "0"
		case wild(segment):
			grades.WriteByte('2')
		case wild(asked[i]):
			grades.WriteByte('1')
		default:
			grades.WriteByte('3')
		}
	}
	switch {
	case len(asked) > 0 && asked[len(asked)-1] == "**":
		return "5"
	case r.Method == "*" || request.Method == "*":
		return grades.String() + "1"
	}
	return grades.String() + "2"
}

// Compare orders routes by path, then by method.
func Compare(a, b Route) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Method, b.Method))
}
