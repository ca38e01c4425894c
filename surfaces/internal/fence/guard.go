package fence

import (
	"slices"
	"sync"

	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
)

// Hold is how much is kept from the target, whatever a step's Writes allow. Sign-in is never held.
type Hold int

// The holds.
const (
	HoldNothing Hold = iota
	HoldWrites       // reads go out; writes are recorded and stopped
	HoldAll          // every request is recorded and stopped
)

// Permit is what one step may do.
type Permit struct {
	Step         string
	Writes       plan.Writes
	Irreversible bool          // a write whose answer was lost is not let out again
	Forbidden    []route.Route // known to escape; stopped whatever Writes says
	Spared       []route.Route // exceptions to Forbidden
	Hold         Hold
	// Background is what pages send by themselves. It is not the step's write, and only those of Released leave.
	Background, Released []route.Route
	// Usher, if set, has a say in what a Hold keeps back.
	Usher Usher
	// BeforeWrite is called once, before the first write or command leaves. An error stops it.
	// For a page's write it is called on another goroutine.
	BeforeWrite func() error
}

// mostRecorded bounds each list of a step's evidence, against a page that polls.
const mostRecorded = 200

// Guard applies one Permit, on all the lanes of its step, and records what passes and what does not.
type Guard struct {
	permit    Permit
	announced func() error

	mu        sync.Mutex
	hold      Hold
	input     input
	attendant func(Request) bool
	writes    []string // that have, or may have, arrived
	inFlight  map[string]int
	awaited   map[string]string // those in flight that an action caused, by identity
	lost      map[string]bool
	trouble   Trouble
	lacksCode bool            // what the page may have needed is more than a frame
	turned    *Refusal        // of the last navigation that was stopped
	seen      map[string]bool // the stopped requests that are in the record
	held      []Withheld
	own       map[string]Withheld // the Background writes that were held
	loading   map[*request]bool   // the reads of pages that have no answer yet
	busy      busyness
	record    result.Evidence
}

// Trouble is what happened on the wire that bears on a step's verdict. Each text is the first of its kind.
type Trouble struct {
	Undone  string // the fence stopped a write or navigation that an action caused: the action was not done
	Needed  string // the fence stopped a script, frame or call that the page may have needed
	Broken  string // a page's request got no answer, or a 429, 502, 503 or 504
	Busy    string // it got such a status to the last, with a time to come back
	Lost    string // a write that an action caused got no answer
	Waiting string // a write that an action caused has no answer yet
}

// NewGuard starts a step.
func NewGuard(permit Permit) *Guard {
	g := &Guard{permit: permit, hold: permit.Hold, announced: func() error { return nil }}
	if permit.BeforeWrite != nil {
		g.announced = sync.OnceValue(permit.BeforeWrite)
	}
	return g
}

// SetHold changes the hold from now on.
func (g *Guard) SetHold(hold Hold) { g.change(func() { g.hold = hold }) }

// Attend names who is asked about a write of an action that would be stopped; nil is nobody.
// With someone there, signing in and out is theirs to do. The call may wait, on any goroutine.
func (g *Guard) Attend(lets func(Request) bool) { g.change(func() { g.attendant = lets }) }

// Hold gives the hold in force.
func (g *Guard) Hold() Hold { return get(g, &g.hold) }

// Wrote reports whether a write has, or may have, arrived.
func (g *Guard) Wrote() bool { return len(get(g, &g.writes)) > 0 }

// Sent lists those writes, each once.
func (g *Guard) Sent() (sent []string) {
	g.change(func() {
		for _, write := range g.writes {
			if len(sent) < mostRecorded && !slices.Contains(sent, write) {
				sent = append(sent, write)
			}
		}
	})
	return sent
}

// Trouble gives what has gone wrong so far.
func (g *Guard) Trouble() (trouble Trouble) {
	g.change(func() {
		trouble = g.trouble
		for _, request := range g.awaited {
			trouble.Waiting = max(trouble.Waiting, request)
		}
	})
	return trouble
}

// Forgive forgets what pages have lacked so far, for a step that starts over with a new sign-in.
func (g *Guard) Forgive() {
	g.change(func() { g.trouble.Needed, g.trouble.Broken, g.trouble.Busy = "", "", "" })
}

// Turned gives the refusal of the last navigation that was stopped since it was last called, or nil.
func (g *Guard) Turned() (refusal *Refusal) {
	g.change(func() { refusal, g.turned = g.turned, nil })
	return refusal
}

// Evidence gives the stopped requests, and the writes that pages sent. It is not masked.
func (g *Guard) Evidence() result.Evidence { return get(g, &g.record) }

// Held gives the requests stopped since it was last called.
func (g *Guard) Held() (held []Withheld) {
	g.change(func() { held, g.held, g.seen = g.held, nil, nil })
	return held
}

// BeginWrite announces a write, or a command, and counts it as arrived.
func (g *Guard) BeginWrite(what string) error {
	if err := g.announced(); err != nil {
		return err
	}
	g.change(func() { g.writes = append(g.writes, what) })
	return nil
}

// Stop records something that was kept from the target.
func (g *Guard) Stop(stopped result.Stopped) { g.withhold(Withheld{Stopped: stopped}) }

func (g *Guard) withhold(stopped Withheld) {
	g.change(func() {
		key := stopped.Method + " " + stopped.URL + " " + stopped.Body
		if g.seen[key] || len(g.held) >= mostRecorded && stopped.Harmless {
			return
		}
		put(&g.seen, key, true)
		g.held = append(g.held, stopped)
		if len(g.record.Stopped) < mostRecorded {
			g.record.Stopped = append(g.record.Stopped, stopped.Stopped)
		}
	})
}

func (g *Guard) exchanged(exchange result.Exchange) {
	g.change(func() {
		if len(g.record.Exchanges) < mostRecorded {
			g.record.Exchanges = append(g.record.Exchanges, exchange)
		}
	})
}

func (g *Guard) change(do func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	do()
}

func get[T any](g *Guard, field *T) T {
	g.mu.Lock()
	defer g.mu.Unlock()
	return *field
}

func put[K comparable, T any](m *map[K]T, key K, value T) {
	if *m == nil {
		*m = map[K]T{}
	}
	(*m)[key] = value
}

func keepFirst(field *string, text string) {
	if *field == "" {
		*field = text
	}
}
