// Package intake reads intake.md: the target, and what a run may do to it.
package intake

import (
	"net/url"

	"walkthrough/internal/diag"
	"walkthrough/internal/route"
)

// Intake describes the target. Its file paths are resolved against Dir.
type Intake struct {
	File, Dir string
	Title     string

	Environment   string // "staging" or "local"
	BaseURL       *url.URL
	StartPage     string // a path or URL; empty is the Base URL
	AllowedHosts  []string
	IdentityHosts []string
	ReadOnly      []route.Route
	Commands      []string
	Reset         string // an action line

	Accounts  []Account // the Test account first, if there is one
	Sandboxed bool
	NoBrowser bool

	Docs              []string
	Code              string
	Source            string
	Diff              string
	Build             string
	ReportDestination string

	CAFile string // **CA certificate:** a PEM file of further roots
	Proxy  string // **Proxy:** a company proxy's URL

	// Lines gives the place of each field, by its name in lower case, such as "base url".
	Lines map[string]diag.Pos
}

// Account is a user that steps can act as.
type Account struct {
	User        string
	Role        string // from "role=user"
	Credentials Credentials
}

// Credentials says where a secret is kept. With neither field set there is none.
type Credentials struct {
	Env  string
	File string // a password, a token, or a saved Playwright storage state
	Pos  diag.Pos
}
