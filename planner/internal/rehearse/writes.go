package rehearse

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/intake"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/internal/signout"
)

// Writes gives what the last moves of the tabs would send in a run. Pass the tab of each of a step's browser actions.
func Writes(in *intake.Intake, tabs ...*Tab) plan.Writes {
	var w plan.Writes
	for _, t := range tabs {
		if t == nil || t.IsBlank() {
			continue
		}
		view := t.View()
		routes := slices.Clone(view.Sent)
		for _, held := range view.Writes {
			routes = append(routes, routeOf(held))
		}
		for _, r := range routes {
			if r = t.withoutStandIns(patternOf(r)); !slices.Contains(w.Routes, r) {
				w.Routes = append(w.Routes, r)
			}
		}
		// What may follow a write is allowed only where the intake's claim covers any write alike.
		w.Unknown = w.Unknown || view.Unknown && !isHarmless(t.move.Do) || in.Sandboxed && in.Code == "" && t.mayGoOn()
	}
	return w
}

// mayGoOn reports whether the run may send more than was seen: a script goes on
// once it has its answer, and a page behind a write or a stand-in is not quite the run's.
func (t *Tab) mayGoOn() bool {
	view := t.View()
	scripted := len(view.Sent) == 0 && slices.ContainsFunc(view.Writes, func(r result.Stopped) bool { return !r.Navigation })
	unsure := len(view.Writes) > 0 && (len(view.Sent) == 0 && (t.Starved() || t.mayAutosave()) || t.StoodIn())
	return scripted || view.byScript || unsure || t.parent.diverged && t.move.Do.MayWrite() && !view.Unknown && !t.wasSignedOut()
}

// mayAutosave reports whether the page that the move is made on has an editor, which may keep a draft once its timer has run out.
func (t *Tab) mayAutosave() bool {
	return !t.parent.IsBlank() && slices.ContainsFunc(t.parent.Page().Controls, func(c outline.Control) bool {
		return c.IsEditor() && c.Usable()
	})
}

func (t *Tab) wasSignedOut() bool { return t.pageState != nil && t.pageState.account != t.account }

// isHarmless reports whether a line that could not be watched can be taken to write nothing. The fence still stops it if it does.
func isHarmless(line action.Line) bool {
	return SignsOut(line) || line.Verb == action.Fill || line.Verb == action.Download
}

// SignsOut reports whether a line says that it signs out.
func SignsOut(line action.Line) bool {
	return line.Verb == action.Click && signout.Named(line.Target.Name.Plain())
}

// routeOf names a held request by a pattern, since the run may meet another record's id.
func routeOf(held result.Stopped) route.Route {
	address, err := url.Parse(held.URL)
	if err != nil {
		return route.Route{Method: held.Method, Path: "/**"}
	}
	r := patternOf(route.Route{Method: held.Method, Path: address.EscapedPath()})
	if held.Method == http.MethodGet && !addressOf(r.Path).acts() {
		r.Path += addressOf(held.URL).mark() // the path alone may be that of an ordinary page
	}
	return r
}

func patternOf(r route.Route) route.Route {
	whole, _, _ := strings.Cut(r.Path, "?")
	parts := strings.Split(whole, "/")
	for i, part := range parts {
		if isID(strings.TrimSuffix(part, path.Ext(part))) || strings.Contains(part, "*") {
			parts[i] = "*"
		}
	}
	return route.Route{Method: r.Method, Path: "/" + strings.TrimPrefix(strings.Join(parts, "/"), "/") + r.Path[len(whole):]}
}

// withoutStandIns takes the names of the records that stood in for the run's out of a route.
func (t *Tab) withoutStandIns(r route.Route) route.Route {
	parts := strings.Split(r.Path, "/")
	for _, step := range t.Since(nil) {
		if step.move.StandIn == nil {
			continue
		}
		for target := step.move.StandIn.Target; target != nil; target = target.In {
			if target.Name == "" || strings.Contains(step.move.Do.String(), target.Name.Plain()) {
				continue
			}
			name := path.Base(target.Name.Plain())
			for i, part := range parts {
				if part == url.PathEscape(name) || part == strings.ReplaceAll(strings.ToLower(name), " ", "-") {
					parts[i] = "*"
				}
			}
		}
	}
	r.Path = strings.Join(parts, "/")
	return r
}

// madeRecord reports whether the way to a form redirected to an id that no page had shown. It is held from then on.
func (s *Stage) madeRecord(went []string, page *outline.Page) (route.Route, bool) {
	defer s.remember(page)
	if len(went) < 2 {
		return route.Route{}, false
	}
	from, to := addressOf(went[0]), addressOf(went[len(went)-1])
	isNew := func(segment string) bool { return isID(segment) && !slices.Contains(from.segments, segment) }
	if !from.leadsToForm() || page.SignIn || s.linked[to.path()] || !slices.ContainsFunc(to.segments, isNew) {
		return route.Route{}, false
	}
	asked, _, _ := strings.Cut(went[0], "?")
	made := route.Route{Method: http.MethodGet, Path: asked}
	s.acting = append(slices.Clip(s.acting), patternOf(made))
	s.made = append(s.made, Made{Link: patternOf(made), Record: page.Path})
	return made, true
}

func (s *Stage) remember(page *outline.Page) {
	for _, c := range page.Controls {
		if c.Href != "" {
			s.linked[addressOf(c.Href).path()] = true
		}
	}
}

// Made is a record that a link made, though it was of a kind that reads.
type Made struct {
	Link   route.Route `json:"link"`
	Record string      `json:"record"` // the page that it led to
}

func (m Made) String() string {
	return "The link " + m.Link.Path + " made a record, at " + m.Record + ", which you may want to remove."
}

// Made lists the records that links have made.
func (s *Stage) Made() []Made { return s.made }
