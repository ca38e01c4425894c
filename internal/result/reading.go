package result

import "walkthrough/internal/plan"

// Reading is a clause of a step whose reading was not sure, and what people have said about it.
type Reading struct {
	Grade      plan.Grade `json:"grade"`
	Clause     string     `json:"clause"`
	Doubt      string     `json:"doubt,omitempty"`
	Accepted   bool       `json:"accepted,omitempty"`
	AcceptedBy string     `json:"accepted_by,omitempty"`
}

// Await is the one thing that a person must do for a step to get its verdict.
type Await string

// What a step can wait for.
const (
	Acceptance Await = "acceptance" // of its proposed readings, at the gate
	Overruling Await = "overruling" // of a finding, at the gate, unless the lines are mended
	Judgment   Await = "judgment"   // of the clauses that only a person can check, and of near matches; all else held
)
