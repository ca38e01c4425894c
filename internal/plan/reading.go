package plan

import (
	"crypto/sha256"
	"slices"
)

// Grade says how far the reading of a clause can be trusted.
type Grade string

// The grades. The fourth, a gap, is a Block.
const (
	Sure     Grade = ""
	Proposed Grade = "proposed"    // it gives no verdict until a person accepts it
	ByPerson Grade = "by a person" // a clause of the Then that no line checks
)

// Reading is a clause of a step that is not sure.
type Reading struct {
	Grade Grade
	// Clause is in the spec's words, as the Clause of its lines has them. A reading without one is of the whole step.
	Clause string
	Doubt  string // why it is not sure
}

// Restates is the doubt of a clause of the Then that says no more than the step's other clauses do.
const Restates = "it has no check of its own: the step's other checks are taken to show it"

// NewSession is the doubt of a step of signing out that has no line, since another account signs in next.
const NewSession = "nothing is done for it: the sign-in that follows has a session of its own"

// Remark is the doubt of a sentence among a tester's steps that only tells what to expect on the way.
const Remark = "it is taken for a remark on the steps"

// InNoRow is the doubt of a clause that calls a thing listed, where the page shows it beside its records.
const InNoRow = "it is in no row, so any mention will do"

// Covers reports whether a line stands for the reading's clause.
func (r Reading) Covers(line Line) bool { return r.Clause == "" || SameWords(r.Clause, line.Clause) }

// SameWords compares two texts for people, in which wrapping and the style of quotes and dashes mean nothing.
func SameWords(a, b string) bool { return a == b || plainWords(a) == plainWords(b) }

// Graded lists the step's readings of one grade.
func (s Step) Graded(grade Grade) []Reading {
	return slices.DeleteFunc(slices.Clone(s.Readings), func(r Reading) bool { return r.Grade != grade })
}

// Proposes reports whether a line stands for a clause that is only proposed, accepted or not.
func (s Step) Proposes(line Line) bool {
	return slices.ContainsFunc(s.Readings, func(r Reading) bool { return r.Grade == Proposed && r.Covers(line) })
}

// Acceptance is a person's yes to a proposed reading. It holds while the clause's lines stay as they were.
type Acceptance struct {
	Step   string
	Seal   string // sums up the clause and its lines
	By     string
	Clause string // for the reader; the Seal decides
}

// Accept gives a person's yes to one of the step's readings.
func (s Step) Accept(r Reading, by string) Acceptance {
	return Acceptance{Step: s.ID, Seal: s.seal(r), By: by, Clause: r.Clause}
}

func (s Step) seal(r Reading) string {
	d := digester{sha256.New()}
	d.words("reading", r.Clause)
	own := func(lines []Line) []Line {
		return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return !r.Covers(line) })
	}
	d.lines("setup", own(s.Setup))
	d.lines("action", own(s.Action))
	d.lines("expected", own(s.Expected))
	return d.sum(6)
}

// AcceptanceOf finds the yes that holds for a proposed reading of a step.
func (d Decisions) AcceptanceOf(s Step, r Reading) (Acceptance, bool) {
	if r.Grade != Proposed {
		return Acceptance{}, false
	}
	seal := s.seal(r)
	for _, a := range d.Accepted {
		if a.Step == s.ID && a.Seal == seal {
			return a, true
		}
	}
	return Acceptance{}, false
}

// Unaccepted lists the proposals of a step that nobody has accepted as they now stand.
func (d Decisions) Unaccepted(s Step) []Reading {
	return slices.DeleteFunc(s.Graded(Proposed), func(r Reading) bool {
		_, accepted := d.AcceptanceOf(s, r)
		return accepted
	})
}

// Acceptances lists those that still hold, in the order of the steps.
func (p *Plan) Acceptances() []Acceptance {
	var held []Acceptance
	for _, s := range p.Steps {
		for _, r := range s.Readings {
			if a, ok := p.Decisions.AcceptanceOf(s, r); ok && !slices.Contains(held, a) {
				held = append(held, a)
			}
		}
	}
	return held
}
