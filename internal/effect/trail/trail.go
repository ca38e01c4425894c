// Package trail finds the routes in a folder of source code, and follows each
// handler through its calls to whatever leaves the process.
//
// It does so by running the code in outline. Every expression gives the set of
// things that it might be, and both sides of a branch are taken unless the
// request decides it. The program's set-up is run once, to learn its routers and
// its wiring; then a handler is run for each request that is asked about.
package trail

import (
	"slices"
	"strings"
	"sync"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/sink"
	"walkthrough/internal/route"
)

// Handler is the code that serves a request, and where its calls lead. Files are relative to the folder.
type Handler struct {
	Route route.Route
	Pos   diag.Pos
	Sends []Send
	Lost  *Loss // the first call that could not be followed, if any
}

// Send is a call that leaves the process.
type Send struct {
	Kind sink.Kind
	Call string // as written, such as "requests.post"
	Pos  diag.Pos
	// Hosts are those written in the code, or implied by the library. With none, the address is configured.
	Hosts []Host
	Reads bool // an HTTP GET
}

// Host is a host's name, and where it is written; nowhere, if a library implies it.
type Host struct {
	Name string
	Pos  diag.Pos
}

// Loss is where a trail ends without an answer.
type Loss struct {
	Call string
	Pos  diag.Pos
}

// Code is a folder of source code. It is safe for concurrent use.
type Code struct {
	mu        sync.Mutex
	machine   *machine
	endpoints []endpoint
	followed  map[route.Route][]Handler
}

// Read finds the routes in a folder.
func Read(dir string) (*Code, error) {
	files, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	m := newMachine(files)
	m.setUp()
	return &Code{machine: m, endpoints: m.endpoints(), followed: map[route.Route][]Handler{}}, nil
}

// Routes lists what the code serves, in order, with * for parameters. It includes
// the paths that a handler tells apart by itself.
func (c *Code) Routes() []route.Route {
	c.mu.Lock()
	defer c.mu.Unlock()
	var routes []route.Route
	for _, e := range c.endpoints {
		routes = append(routes, e.route, e.spelledLike(route.Route{Path: strings.ToLower(e.route.Path)}))
		if strings.HasSuffix(e.route.Path, "**") {
			routes = append(routes, c.machine.explore(e)...)
		}
	}
	slices.SortFunc(routes, route.Compare)
	return slices.Compact(routes)
}

// Follow traces a request, or a pattern of requests, through each handler that may serve it.
func (c *Code) Follow(r route.Route) []Handler {
	c.mu.Lock()
	defer c.mu.Unlock()
	handlers, done := c.followed[r]
	if done {
		return handlers
	}
	for _, e := range route.Closest(r, c.endpoints, func(e endpoint) route.Route { return e.spelledLike(r) }) {
		if t := c.machine.follow(e, r); t.served() {
			handlers = append(handlers, t.Handler)
		}
	}
	c.followed[r] = handlers
	return handlers
}
