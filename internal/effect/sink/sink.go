// Package sink knows library calls by name: those that send something out of
// the process, those that plainly do not, and those that nobody can follow.
//
// A name is the library as it was imported, then each member and call on the
// way, without arguments: "nodemailer.createTransport.sendMail". Case is ignored.
package sink

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Kind is what a call sends.
type Kind string

// The kinds.
const (
	Mail    Kind = "mail"
	SMS     Kind = "SMS"
	Payment Kind = "payment"
	Webhook Kind = "webhook"
	Request Kind = "request" // any other
)

// Sink is a family of calls that send.
type Sink struct {
	Kind Kind
	// Host is the provider's, for a library that talks to no other.
	Host string
	// Addressed marks calls that are given their address. For the others it is the client's.
	Addressed bool
	// Setting names the application's setting that holds the address, if there is a usual one.
	Setting string

	calls string
}

var (
	sinks    = slices.Concat(payments, texts, mails, services, requests)
	patterns = compile(sinks)
)

// Pattern makes a test of names that ignores case. The same names come up again and again, so it
// remembers its answers; and it compiles on first use, so a command that reads no code pays nothing.
func Pattern(expression string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + expression) })
	var answers sync.Map
	return func(name string) bool {
		answer, known := answers.Load(name)
		if !known {
			answer = compiled().MatchString(name)
			answers.Store(name, answer)
		}
		return answer.(bool)
	}
}

func compile(sinks []Sink) []func(string) bool {
	var compiled []func(string) bool
	for _, s := range sinks {
		compiled = append(compiled, Pattern(s.calls))
	}
	return compiled
}

// acts spares the search for a call whose last word is of no sink. It need only be true of them all.
var acts = Pattern(providerVerbs + `|get|head|do|round|dial|new|fetch|axios|got|ky|needle|agent|undici|connect|open|smtp|start|stream|mail|deliver|` +
	`exchange|patch|uri|load|target|curl|queue|later|raw|html|purchase|authorize|api|save|as_view|extend`)

const providerVerbs = `create|send|post|charge|capture|refund|cancel|confirm|update|modify|del|delete|destroy|void|sale|submit|execute|publish|` +
	`pay|transfer|trigger|attach|detach|upload|put|add|track|notify|ping|chat_post\w+|request|emails?`

// Match finds the sink that a call is.
func Match(name string) (Sink, bool) {
	if !acts(name[strings.LastIndexByte(name, '.')+1:]) {
		return Sink{}, false
	}
	i := slices.IndexFunc(patterns, func(matches func(string) bool) bool { return matches(name) })
	if i < 0 {
		return Sink{}, false
	}
	return sinks[i], true
}

// provider is a library for one company's service. Making a client, or checking a signature, sends nothing.
func provider(kind Kind, host, library string) Sink {
	return Sink{Kind: kind, Host: host, calls: `(^|[./@])(` + library + `)\b.*\.((` + providerVerbs + `)(async|withcontext|_?(e?mail|message|sms|multiple|batch|object|` +
		`payment|order|transac|template|raw|file|invoice|refund|for_?settlement)\w*|!)?)$`}
}
