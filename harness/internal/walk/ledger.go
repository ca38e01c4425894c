package walk

import (
	"maps"
	"strings"
	"sync"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/result"
	"walkthrough/internal/secret"
)

// ledger holds the results so far, by step index. It is safe for concurrent
// use, and a record in it is replaced, never changed.
type ledger struct {
	mu      sync.Mutex
	records []*result.Step
	values  []map[string]string // what each step captured, secrets included
	notes   []string

	ended, expected int
	changed         chan struct{}
}

func newLedger(p *program.Program) *ledger {
	n := len(p.Steps)
	return &ledger{records: make([]*result.Step, n), values: make([]map[string]string, n), changed: make(chan struct{}, 1)}
}

func (l *ledger) record(step *program.Step) *result.Step {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.records[step.Index]
}

func (l *ledger) put(step *program.Step, record *result.Step) {
	l.mu.Lock()
	l.records[step.Index] = record
	l.mu.Unlock()
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// restore enters a stored record. Its secret values were never stored, so they are not known.
func (l *ledger) restore(step *program.Step, record *result.Step) {
	values := maps.Clone(record.Outputs)
	maps.DeleteFunc(values, func(_, value string) bool { return masked(value) })
	l.setValues(step, values)
	l.put(step, record)
}

func masked(value string) bool { return strings.Contains(value, secret.Placeholder) }

// withholds reports whether a record lacks a secret value that its step captured.
func withholds(record *result.Step) bool {
	for _, value := range record.Outputs {
		if masked(value) {
			return true
		}
	}
	return false
}

func (l *ledger) setValues(step *program.Step, values map[string]string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.values[step.Index] = values
}

func (l *ledger) value(step *program.Step, name string) (string, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, ok := l.values[step.Index][name]
	return value, ok
}

func (l *ledger) addNote(note string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.notes = append(l.notes, note)
}

func (l *ledger) expect(steps int) { l.expected = steps }

// advance counts a step as ended, and says how many have and how many will.
func (l *ledger) advance() (ended, expected int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended++
	return l.ended, l.expected
}

// snapshot returns the records so far, in running order, and the notes.
func (l *ledger) snapshot() ([]result.Step, []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	steps := make([]result.Step, 0, len(l.records))
	for _, record := range l.records {
		if record != nil {
			steps = append(steps, *record)
		}
	}
	return steps, l.notes[:len(l.notes):len(l.notes)]
}
