// Package miss holds the error by which a driver says what became of a line that was not done.
package miss

import (
	"errors"
	"fmt"

	"walkthrough/internal/result"
)

// Error is an outcome other than Done, with what was seen in plain words.
type Error struct {
	Outcome result.Outcome
	// Near means that a check found something like what it seeks, and only a person can say whether that is meant.
	Near  bool
	cause error
}

func (e *Error) Error() string { return e.cause.Error() }

// Unwrap gives access to what the format wrapped with %w.
func (e *Error) Unwrap() error { return e.cause }

// OutcomeOf gives the outcome of a line that ended in err. What is not an Error is the environment's fault.
func OutcomeOf(err error) result.Outcome {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Outcome
	} else if err != nil {
		return result.Environment
	}
	return result.Done
}

// New returns an *Error.
func New(outcome result.Outcome, format string, args ...any) error {
	return &Error{Outcome: outcome, cause: fmt.Errorf(format, args...)}
}

// Unclear returns an *Error for something that would take a judgment.
func Unclear(format string, args ...any) error { return New(result.Unclear, format, args...) }

// Near returns an Unclear *Error for a check that found a near match.
func Near(format string, args ...any) error {
	return &Error{Outcome: result.Unclear, Near: true, cause: fmt.Errorf(format, args...)}
}

// Environment returns an *Error for a target, network or browser that broke.
func Environment(format string, args ...any) error { return New(result.Environment, format, args...) }
