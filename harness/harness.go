// Package harness takes the user's decisions on a plan and carries the plan
// out: the gate, the run, and the runners for other kinds of step.
package harness

import "io"

// Console is where the harness speaks with the user.
type Console struct {
	In       io.Reader
	Out      io.Writer // results and prompts
	Err      io.Writer // progress and notes
	Terminal bool      // a person is there to answer; without one nothing waits for input
}
