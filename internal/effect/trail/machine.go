package trail

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"

	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
	"walkthrough/internal/route"
)

// Limits on one run: of a file's top level, of a set-up function or of a handler.
const (
	maxSteps = 40_000
	maxCalls = 48
)

// machine runs the code in outline.
type machine struct {
	*folder
	run
	packages map[string]*scope // Go's, by folder
	classes  map[*syntax.Node]*class
	lookups  map[string]value   // the answers to searches of the whole folder
	common   map[string]Handler // where shared code leads
	faults   []string           // the panics that safely caught, of which the tests want none
	nesting  int                // of runs within runs

	wiring
}

// run is the state of one run. With no trace, it is a part of the set-up.
type run struct {
	trace *trace
	steps int
	calls []*syntax.Node
	root  *syntax.Node // the set-up function that was started without a caller
}

// trace is a run of a handler.
type trace struct {
	Handler
	request
	isShared bool
	guesses  int    // how many of the calls under way were found by name alone
	event    string // what is being done to the record whose hooks are running
	undo     []func()
	memo     map[string]value
	kept     []any // what the keys of memo point to, so that no address is used twice
}

func newMachine(files *folder) *machine {
	return &machine{
		folder: files, packages: map[string]*scope{}, classes: map[*syntax.Node]*class{}, lookups: map[string]value{}, common: map[string]Handler{},
		wiring: wiring{decorations: table{}, called: map[*syntax.Node]bool{}, addresses: map[string]value{}},
	}
}

// aside does something that the program does once, whichever run first needs it.
func (m *machine) aside(do func()) {
	if m.nesting > 200 {
		return
	}
	saved, ambient := m.run, m.ambient
	m.run = run{}
	m.nesting++
	m.safely(do)
	m.nesting--
	m.run, m.ambient = saved, ambient
}

// safely reports whether a run came to its end. The folder may hold any text at all,
// and a fault in reading it must cost one trail, not the plan.
func (m *machine) safely(do func()) (ended bool) {
	defer func() {
		if fault := recover(); fault != nil {
			m.faults = append(m.faults, fmt.Sprintf("%v\n%s", fault, debug.Stack()))
		}
	}()
	do()
	return true
}

func (m *machine) read(s *slot) value {
	if lazy := s.lazy; lazy != nil {
		s.lazy = nil
		m.aside(func() { s.value = union(lazy(), s.value) })
	}
	return s.value
}

// once remembers the answer to a search.
func (m *machine) once(key string, search func() value) value {
	found, done := m.lookups[key]
	if !done {
		m.lookups[key] = nil
		m.aside(func() { found = search() })
		m.lookups[key] = found
	}
	return found
}

// change makes a change that is taken back when the trace ends, so that no handler sees another's.
func change[T any](m *machine, place *T, to T) {
	if old := *place; m.trace != nil {
		m.trace.undo = append(m.trace.undo, func() { *place = old })
	}
	*place = to
}

func (m *machine) write(t table, name string, v value) {
	if old := t[name]; m.trace != nil {
		m.trace.undo = append(m.trace.undo, func() {
			if t[name] = old; old == nil {
				delete(t, name)
			}
		})
	}
	t[name] = &slot{value: v}
}

// follow runs an endpoint's middleware and handlers for a request.
func (m *machine) follow(e endpoint, r route.Route) *trace {
	t := &trace{Handler: Handler{Route: e.route, Pos: e.pos}, request: newRequest(e, r)}
	at := site{pos: e.pos, written: "the handler"}
	m.record(t, at, func() {
		for _, middleware := range e.middleware {
			m.serve(at, middleware, false)
		}
		for i, handler := range e.handlers {
			m.serve(at, handler, i == len(e.handlers)-1)
		}
		if e.unsure {
			m.lose(site{pos: e.pos, written: "a path that is made at run time"})
		}
	})
	return t
}

// record runs code into a trace, and then takes back what it changed.
func (m *machine) record(t *trace, at site, do func()) {
	saved := m.run
	t.memo = map[string]value{}
	m.run = run{trace: t}
	if !m.safely(do) {
		m.lose(site{pos: at.pos, written: "code that could not be understood"})
	}
	if m.steps > maxSteps {
		m.lose(site{pos: at.pos, written: "more calls than can be followed"})
	}
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
	m.run = saved
}

// shared runs code that many handlers run alike, such as a base controller's filter, once for them all.
func (m *machine) shared(key string, at site, do func()) {
	if _, done := m.trace.memo[key]; done {
		return
	}
	m.trace.memo[key] = nil
	if m.trace.isShared {
		do()
		return
	}
	found, done := m.common[key]
	if !done {
		t := &trace{isShared: true}
		m.record(t, at, func() { m.shared(key, at, do) })
		found, m.common[key] = t.Handler, t.Handler
	}
	m.trace.Sends, m.trace.Lost = append(m.trace.Sends, found.Sends...), cmp.Or(m.trace.Lost, found.Lost)
}

// site is a call: where it stands, how it is written, and what it is given.
type site struct {
	pos     diag.Pos
	written string
	node    *syntax.Node
	scope   *scope
	args    args
}

func (s site) with(a args) site {
	s.args = a
	return s
}

func (m *machine) lose(at site) {
	if m.trace != nil && m.trace.Lost == nil {
		m.trace.Lost = &Loss{Call: at.written, Pos: at.pos}
	}
}

func (m *machine) send(at site, s Send) {
	if m.trace == nil {
		return
	}
	s.Call, s.Pos = at.written, at.pos
	if !slices.ContainsFunc(m.trace.Sends, func(known Send) bool { return reflect.DeepEqual(known, s) }) {
		m.trace.Sends = append(m.trace.Sends, s)
	}
}
