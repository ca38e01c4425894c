// Package trail finds the routes in a folder of source code, and follows each
// handler through its calls to whatever leaves the process.
package trail

import (
	"walkthrough/internal/diag"
	"walkthrough/internal/route"
)

// Handler is a route in the code, and where its calls lead. Files are relative to the folder.
type Handler struct {
	Route route.Route
	Pos   diag.Pos
	Sends []Send
	Lost  *Loss // the first call that could not be followed, if any
}

// Send is a call that leaves the process.
type Send struct {
	Kind Kind
	Call string // as written, such as "requests.post"
	Pos  diag.Pos
	// Hosts are those written in the code, or implied by the library. With none, the address is configured.
	Hosts []string
	Reads bool // an HTTP GET
}

// Loss is where a trail ends without an answer.
type Loss struct {
	Call string
	Pos  diag.Pos
}

// Kind is what a Send carries.
type Kind string

// The kinds.
const (
	Mail    Kind = "mail"
	SMS     Kind = "SMS"
	Payment Kind = "payment"
	Webhook Kind = "webhook"
	Request Kind = "request" // any other
)
