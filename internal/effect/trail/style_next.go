package trail

import (
	"regexp"
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
)

var (
	// nextRoute matches the files whose path is their route, in Next and SvelteKit.
	nextRoute   = regexp.MustCompile(`(?:^|/)(?:app/(.*/)?route|routes/(.*/)?\+server|pages/(api/.*?)(?:/index)?)\.[cm]?[jt]sx?$`)
	nextSegment = strings.NewReplacer("[[...", "{*", "[...", "{*", "]]", "}", "[", "{", "]", "}")
	nextGroup   = regexp.MustCompile(`\([^/]*\)/`)
)

func (m *machine) fileRoutes(f *file) {
	match := nextRoute.FindStringSubmatch(f.path)
	if match == nil || !f.in(syntax.JavaScript) {
		return
	}
	path := nextSegment.Replace(nextGroup.ReplaceAllString(match[1]+match[2]+match[3], ""))
	exports, pos := moduleOf(m.load(f), "")[0], diag.Pos{File: f.path, Line: 1}
	if match[3] != "" {
		m.register(nil, nil, path, pos, one(exports))
		return
	}
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		if handler := m.exported(exports, method); handler != nil {
			m.register(nil, []string{method}, path, pos, handler)
		}
	}
}
