// Package effect decides, from evidence, whether a step can be undone and
// whether what it does stays inside the environment.
package effect

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"walkthrough/internal/contract"
	"walkthrough/internal/effect/trail"
	"walkthrough/internal/intake"
	"walkthrough/internal/route"
)

// Evidence is what the code, the contract, the docs and the intake say of the target's routes.
type Evidence struct {
	intake   *intake.Intake
	contract *contract.Contract
	records  [sources][]record
}

// source is where evidence comes from, strongest first.
type source int

const (
	fromCode source = iota
	fromContract
	fromDocs
	sources
)

// record is what one handler, operation or passage says of one route.
type record struct {
	route    route.Route
	findings []finding
}

// finding is one piece of evidence, with the words that cite it.
type finding struct {
	weight weight
	basis  string
	reads  bool // it only fetches from elsewhere, which is no effect of a request that reads
}

// weight orders findings from the least to the most strict.
type weight int

const (
	silent  weight = iota // nothing is known, or the trail was lost
	inside                // nothing leaves
	nearby                // something goes to a local address, from where it may go on
	caught                // something leaves, and the sandbox holds it
	leaving               // something leaves the environment
)

// Gather reads the intake's Code and Docs. The contract may be nil.
func Gather(in *intake.Intake, c *contract.Contract) (*Evidence, error) {
	e := &Evidence{intake: in, contract: c}
	e.readContract()
	return e, nil
}

// Escaping lists the routes that evidence shows to escape, as whole paths, in order.
func (e *Evidence) Escaping() []route.Route {
	var routes []route.Route
	for _, records := range e.records {
		for _, rec := range records {
			for _, r := range writingForms(rec.route) {
				if strictest(r, rec.findings).weight == leaving && !e.readOnly(r) && !catchesOthers(rec, records) {
					routes = append(routes, route.Route{Method: r.Method, Path: e.whole(r.Path)})
				}
			}
		}
	}
	slices.SortFunc(routes, func(a, b route.Route) int { return strings.Compare(a.Path+" "+a.Method, b.Path+" "+b.Method) })
	return slices.Compact(routes)
}

// writingForms spells out a route that takes any method. Its GET is taken to show the form that its POST sends.
func writingForms(r route.Route) []route.Route {
	if r.Method != "*" {
		return []route.Route{r}
	}
	var forms []route.Route
	for _, method := range []string{"POST", "PUT", "PATCH", "DELETE"} {
		forms = append(forms, route.Route{Method: method, Path: r.Path})
	}
	return forms
}

// catchesOthers reports whether a record is a fallback, which the fence could not stop without stopping its neighbours.
func catchesOthers(rec record, records []record) bool {
	return strings.HasSuffix(rec.route.Path, "**") && slices.ContainsFunc(records, func(other record) bool {
		return other.route.Path != rec.route.Path && other.route.Overlaps(rec.route)
	})
}

// weigh gives the strictest evidence about a request, from the strongest source that has it.
func (e *Evidence) weigh(r route.Route) finding {
	var all []finding
	for _, records := range e.records {
		for _, rec := range e.serving(r, records) {
			if rec.route.Method != "*" || !route.Reads(r.Method) {
				all = append(all, rec.findings...)
			}
		}
	}
	return strictest(r, all)
}

func strictest(r route.Route, findings []finding) finding {
	var top finding
	for _, f := range findings {
		if (f.weight > top.weight || top.basis == "") && (!f.reads || !route.Reads(r.Method)) {
			top = f
		}
	}
	return top
}

// serving finds the records for a request. The application may or may not see
// the Base URL's prefix, and may be mounted under one that no evidence shows.
// A match by the path's end alone can accuse, but cannot clear.
func (e *Evidence) serving(r route.Route, records []record) []record {
	request := route.Route{Method: r.Method, Path: e.whole(r.Path)}
	found := route.Closest(request, records, func(rec record) route.Route {
		return route.Route{Method: rec.route.Method, Path: e.whole(rec.route.Path)}
	})
	for rest := strings.Trim(request.Path, "/"); len(found) == 0 && strings.Contains(rest, "/"); {
		_, rest, _ = strings.Cut(rest, "/")
		first, _, _ := strings.Cut(rest, "/")
		for _, rec := range route.Closest(route.Route{Method: r.Method, Path: "/" + rest}, records, func(rec record) route.Route { return rec.route }) {
			if strings.HasPrefix(rec.route.Path+"/", "/"+first+"/") && first != "*" {
				accusing := slices.DeleteFunc(slices.Clone(rec.findings), func(f finding) bool { return f.weight < caught })
				found = append(found, record{rec.route, accusing})
			}
		}
	}
	return found
}

// whole puts the Base URL's prefix before a path that lacks it.
func (e *Evidence) whole(path string) string {
	if e.intake.BaseURL == nil || !strings.HasPrefix(path, "/") {
		return path
	}
	prefix := strings.TrimSuffix(e.intake.BaseURL.Path, "/")
	if strings.HasPrefix(path+"/", prefix+"/") {
		return path
	}
	return prefix + path
}

func (e *Evidence) readOnly(r route.Route) bool {
	return slices.ContainsFunc(e.intake.ReadOnly, func(read route.Route) bool {
		return route.Route{Method: read.Method, Path: e.whole(read.Path)}.Matches(r.Method, e.whole(r.Path))
	})
}

// sent weighs something that is sent to a configured address. The Isolation
// claim covers mail, webhooks and other requests, but neither money nor SMS.
func (e *Evidence) sent(kind trail.Kind, basis string) finding {
	switch {
	case !e.intake.Sandboxed:
		return finding{weight: leaving, basis: basis}
	case kind == trail.Payment || kind == trail.SMS:
		return finding{weight: leaving, basis: basis + "; a sandbox is taken to hold only mail and webhooks"}
	}
	return finding{weight: caught, basis: basis + "; " + claim}
}

// shown names a file as the intake does: from the intake's folder.
func (e *Evidence) shown(path string) string {
	if contract.IsURL(path) {
		return path
	}
	dir, _ := filepath.Abs(e.intake.Dir)
	file, _ := filepath.Abs(path)
	if rel, err := filepath.Rel(dir, file); err == nil && (!filepath.IsAbs(path) || strings.Count(rel, "..") < 3) {
		path = rel
	}
	return filepath.ToSlash(path)
}

// starred writes each parameter of a route as *, so that equal routes compare equal.
func starred(r route.Route) route.Route {
	segments := strings.Split(strings.TrimSuffix(r.Path, "/"), "/")
	for i, segment := range segments {
		if strings.HasPrefix(segment, ":") || strings.ContainsAny(segment, "{<") {
			segments[i] = "*"
		}
	}
	return route.Route{Method: r.Method, Path: cmp.Or(strings.Join(segments, "/"), "/")}
}
