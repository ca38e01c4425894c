// Package diag holds the error that bad input gets: where, what, and what next.
package diag

import (
	"fmt"
	"strings"
)

// Pos is a place in a file. Line counts from 1; 0 means the whole file.
type Pos struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is a fault in what the user gave, or a refusal. Commands exit 2 on it.
type Error struct {
	Pos    Pos
	What   string
	Source string // the offending line, if it helps and holds no secret
	Next   string // the next thing to do
}

// At starts an error at pos.
func At(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, What: fmt.Sprintf(format, args...)}
}

// Quote adds the offending line.
func (e *Error) Quote(source string) *Error {
	e.Source = source
	return e
}

// Then adds the next thing to do.
func (e *Error) Then(format string, args ...any) *Error {
	e.Next = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string {
	var b strings.Builder
	if e.Pos.File != "" {
		b.WriteString(e.Pos.String() + ": ")
	}
	b.WriteString(e.What)
	if e.Source != "" {
		fmt.Fprintf(&b, "\n  %d | %s", e.Pos.Line, e.Source)
	}
	if e.Next != "" {
		b.WriteString("\n  " + e.Next)
	}
	return b.String()
}
