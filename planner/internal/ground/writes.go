package ground

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/scout"
)

// writes gathers what the step's lines would send.
func (d *draft) writes() plan.Writes {
	var w plan.Writes
	add := func(routes ...route.Route) {
		for _, r := range routes {
			if !slices.Contains(w.Routes, r) {
				w.Routes = append(w.Routes, r)
			}
		}
	}
	for _, e := range d.entries {
		switch {
		case e.writes != nil:
			add(e.writes.Routes...)
			w.Unknown = w.Unknown || e.writes.Unknown
		case e.Do.Verb == action.Send:
			add(d.sent(e.Do.Request)...)
		case e.Do.Verb == action.Run:
			w.Unknown = w.Unknown || !onlyReads(e.Do.Args)
		case e.tab != nil && e.Do.MayWrite() && (e.Do.Verb != action.Fill || e.part == when):
			view := e.tab.View()
			for _, held := range view.Writes {
				add(e.stoodIn(routeOf(held)))
			}
			w.Unknown = w.Unknown || view.Unknown && !harmless(e.Do) || d.mayGoOn(e.tab)
		}
	}
	for _, line := range d.undo {
		if line.Verb == action.Send {
			add(d.sent(line.Request)...)
		}
	}
	return w
}

// mayGoOn reports whether a script might follow its first write with another.
// That is allowed only where the intake's claim covers any write alike.
func (d *draft) mayGoOn(tab *scout.Tab) bool {
	scripted := slices.ContainsFunc(tab.View().Writes, func(r result.Stopped) bool { return !r.Navigation })
	return d.Intake.Sandboxed && d.Intake.Code == "" && (scripted || len(tab.View().Writes) > 0 && tab.StoodIn())
}

// harmless reports whether a line that the scout could not watch can be taken to write nothing.
// The fence still stops it if it does.
func harmless(line action.Line) bool {
	return line.Verb == action.Click && signsOut(line.Target.Name.Plain()) || line.Verb == action.Fill || line.Verb == action.Download
}

var (
	placeholder = regexp.MustCompile(`\{[^{}/]*\}`)
	recordID    = regexp.MustCompile(`^(?:\d+|[0-9a-fA-F-]{16,}|[\w-]*\d[\w-]{11,})$`)
)

// sent gives the route of a request, unless it only reads.
func (d *draft) sent(r *action.Request) []route.Route {
	address, err := d.Intake.Resolve(placeholder.ReplaceAllString(r.Path.Plain(), "*"))
	if err != nil || route.Reads(r.Method) || isQuery(r) {
		return nil
	}
	if slices.ContainsFunc(d.Intake.ReadOnly, func(read route.Route) bool { return read.Matches(r.Method, address.Path) }) {
		return nil
	}
	return []route.Route{{Method: r.Method, Path: strings.ReplaceAll(address.EscapedPath(), "%2A", "*")}}
}

// routeOf names a held request by a pattern, since the run may meet another record's id.
func routeOf(held result.Stopped) route.Route {
	path := "/**"
	if address, err := url.Parse(held.URL); err == nil {
		parts := strings.Split(address.EscapedPath(), "/")
		for i, part := range parts {
			if recordID.MatchString(part) {
				parts[i] = "*"
			}
		}
		path = "/" + strings.TrimPrefix(strings.Join(parts, "/"), "/")
	}
	return route.Route{Method: held.Method, Path: path}
}

// stoodIn takes the name of the record that stood in for the run's out of a route.
func (e entry) stoodIn(r route.Route) route.Route {
	for _, tab := range e.tab.Since(nil) {
		if line := tab.Last().StandIn; line != nil && line.Verb == action.Click {
			name := "/" + path.Base(line.Target.Name.Plain()) + "/"
			r.Path = strings.Replace(r.Path, name, "/*/", 1)
		}
	}
	return r
}
