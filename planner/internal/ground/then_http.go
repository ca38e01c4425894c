package ground

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/sentence"
)

const (
	answerer = "[its|their] [json|http] [($answer|service|system|app|application|backend) ['s]] "
	// patienceForLate is how long "eventually" is.
	patienceForLate = 30 * time.Second
)

// thenHTTP holds the shapes that say what an answer holds.
func thenHTTP() []shape {
	return slices.Concat(thenStatus(), thenHeaders(), thenFollowUp(), thenJSON(), thenItems())
}

func thenStatus() []shape {
	const (
		status  = "[http] [response] [status|status code|code|error] [of|:] "
		returns = "($equal|have|return|answer|respond|reply|give|come back|yield|fail|succeed|be ($refuse|answered|accepted|created)|get|receive|result in|(reject|refuse|accept) (it|request))"
	)
	return []shape{
		polar(answerer+status+returns+" [with|as] "+status+"<status> [<any>]", statusIs),
		polar("[<who>] ($see|be $refuse with|get back) "+status+"<status> [<any>] | page ($equal|answer|return|respond with) "+status+"<status> [<any>]", statusIs),
		polar(status+"<status> [<any1>] (be (returned|received|answered|given|sent)|come back) [<any>]", statusIs),
		plain("(http|[http|response] status [code]) [:] <status> [<any>]", statusIs),
		plain("<status> [<any>]", func(d *draft, m sentence.Match) bool { return len(d.checksOfAnswer()) == 0 && statusIs(d, m) }),
		polar(answerer+status+returns+" [with] <reason>", afterRequest(func(d *draft, m sentence.Match) bool {
			return d.statusCheck(action.Status, strconv.Itoa(statusNamed(m["reason"])))
		})),
		polar(answerer+"(succeed|be (accepted|successful))", afterRequest(func(d *draft, _ sentence.Match) bool {
			return !d.usesBrowser() && d.statusCheck(action.Status, "2xx")
		})),
		plain(answerer+"(be $refuse|fail|(reject|refuse) (it|request)) [with <any>]", afterRequest(func(d *draft, m sentence.Match) bool {
			return (m.Has("any") && d.refusalChecked() || d.statusCheck(action.Status, "4xx")) && (!m.Has("any") || d.holds(nil, m["any"]))
		})),
	}
}

// afterRequest limits a shape to the answer to a request. Only a read can be repeated until a late result is there.
func afterRequest(ground func(*draft, sentence.Match) bool) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		return d.lastSurface() == "api" && d.request != nil && !d.meansSeveral() && d.canWait(route.Reads(d.request.Method)) && ground(d, m)
	}
}

// meansSeveral reports whether a clause speaks of more answers than the last, which is the only one that a check sees.
func (d *draft) meansSeveral() bool {
	tokens := d.is.Tokens
	if len(tokens) > 1 && tokens[0].Is("they") && !tokens[1].Is("get", "receive", "see") && d.requestsOfWhen() > 1 {
		return true
	}
	return slices.ContainsFunc(tokens[:min(len(tokens), 2)], func(t sentence.Token) bool { return t.Is("responses", "requests", "calls", "replies") })
}

func (d *draft) requestsOfWhen() (n int) {
	for _, e := range d.entries {
		if e.part == when && e.Do.Verb == action.Send {
			n++
		}
	}
	return n
}

// canWait reports whether a clause's mood and time limit can be kept to.
func (d *draft) canWait(repeatable bool) bool {
	if d.is.Late && d.is.Within == 0 {
		d.is.Within = patienceForLate
	}
	return !d.is.Able && (d.is.Within == 0 || repeatable || d.miss("a time limit can only be put on something that is read again until it holds"))
}

// lastSurface is where the step last did something.
func (d *draft) lastSurface() string {
	for _, e := range slices.Backward(d.entries) {
		if surface := e.Do.Surface(); surface != "" && e.Do.Verb != action.Check && e.Do.Verb != action.Remember {
			return surface
		}
	}
	return ""
}

// checksOfAnswer lists the checks since the step last did something.
func (d *draft) checksOfAnswer() (checks []action.Line) {
	for _, e := range slices.Backward(d.entries) {
		if e.Do.Verb == action.Check {
			checks = append(checks, e.Do)
		} else if e.Do.Verb != action.Remember {
			break
		}
	}
	return checks
}

func (d *draft) refusalChecked() bool {
	return slices.ContainsFunc(d.checksOfAnswer(), func(l action.Line) bool {
		return l.Subject.Kind == action.Status && l.Test == action.Is && l.Want.Text >= "4"
	})
}

// isStatus accepts 404, 4xx and `404 Not Found`.
func isStatus(t sentence.Token) bool {
	code, reason, _ := strings.Cut(t.Text, " ")
	if !t.IsValue() || len(code) != 3 || code[0] < '2' || code[0] > '5' {
		return false
	}
	n, _ := strconv.Atoi(code)
	return strings.EqualFold(code[1:], "xx") || http.StatusText(n) != "" && (reason == "" || reasons[strings.ToLower(reason)] == n)
}

var reasons = func() map[string]int {
	codes := map[string]int{"unprocessable content": 422, "payload too large": 413, "content too large": 413, "unauthorised": 401}
	for code := 200; code < 600; code++ {
		if reason := http.StatusText(code); reason != "" {
			codes[strings.ToLower(reason)] = code
		}
	}
	return codes
}()

// statusNamed reads a reason phrase that is written as one, "Not Found". It gives 0 for other words.
func statusNamed(tokens sentence.Tokens) int {
	if !tokens[0].Proper {
		return 0
	}
	return reasons[strings.ToLower(tokens.Text())]
}

// dropReason takes a status's reason phrase off the start.
func dropReason(tokens sentence.Tokens, status string) sentence.Tokens {
	for n := min(len(tokens), 4); n > 0; n-- {
		if strconv.Itoa(reasons[strings.ToLower(tokens[:n].Text())]) == status {
			return tokens[n:]
		}
	}
	return tokens
}

var statusTail = grammar.Compile("[error] [status|status code|response|error|page|code] [[,] (with|containing|carrying|saying) <any>|[redirect] to <path>]")

func statusIs(d *draft, m sentence.Match) bool {
	kind := map[string]action.Kind{"api": action.Status, "browser": action.PageStatus}[d.lastSurface()]
	value := m["status"][0]
	code := strings.ToLower(value.Text[:3])
	tail := statusTail.Match(dropReason(slices.Concat(m["any1"], m["any"]), code))
	switch {
	case kind == "" || tail == nil || kind == action.PageStatus && value.Kind == sentence.Quote || d.is.Negated && len(tail) > 0:
		return false
	case kind == action.PageStatus:
		return !tail.Has("path") && d.statusCheck(kind, code) && (!tail.Has("any") || d.outcome(slices.Concat(sentence.Tokenize("the page shows", nil), tail["any"])))
	case d.request == nil || d.meansSeveral():
		return false
	case d.request.part == then && d.request.Method == "GET" && (code == "201" || code == "204") && len(d.checksOfAnswer()) > 0:
		return d.miss("it is not clear which answer is meant; give the status before the further request")
	case !d.canWait(d.request.part == then && route.Reads(d.request.Method)) || !d.statusCheck(kind, code):
		return false
	case tail.Has("path"):
		return redirectsTo(d, tail)
	}
	return !tail.Has("any") || d.holds(nil, tail["any"])
}

// statusCheck appends a check of the status, unless the clause only borrows it from the one before.
func (d *draft) statusCheck(kind action.Kind, code string) bool {
	want := action.Operand{Text: action.Text(code), Bare: true}
	if !strings.Contains(d.words, code) && slices.ContainsFunc(d.checksOfAnswer(), func(l action.Line) bool { return l.Subject.Kind == kind && l.Want == want }) {
		return true
	}
	return d.check(about(kind), action.Is, want)
}

func thenHeaders() []shape {
	return []shape{
		polar(answerer+"(<token> [response] header|header <token>) [value] <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			return spellsHeader(m["token"][0]) && d.headerIs(m.Text("token"), m["any"])
		})),
		polar(answerer+"<token> <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			return isHeader(m.Text("token")) && d.headerIs(m.Text("token"), m["any"])
		})),
		plain("no <token> header be (present|set|sent|returned)", afterRequest(func(d *draft, m sentence.Match) bool {
			d.is.Negated = true
			return d.headerIs(m.Text("token"), nil)
		})),
		polar(answerer+"(content type|media type) <any>", afterRequest(func(d *draft, m sentence.Match) bool { return d.headerIs("Content-Type", m["any"]) })),
		plain(answerer+"[body] be [valid] json", afterRequest(func(d *draft, _ sentence.Match) bool {
			return d.check(header("Content-Type"), action.Contains, text("json"))
		})),
		polar(answerer+"(redirect|be redirected) to <path>", afterRequest(redirectsTo)),
	}
}

// spellsHeader tells a header's name from a word of English that stands beside "header".
func spellsHeader(t sentence.Token) bool {
	return t.IsValue() || t.Proper || strings.Contains(t.Text, "-") || t.Is("location", "etag", "authorization", "accept", "cookie")
}

func header(name string) action.Subject {
	return action.Subject{Kind: action.Header, Name: action.Literal(name)}
}

func redirectsTo(d *draft, m sentence.Match) bool {
	path, ok := d.path(m["path"][0])
	return ok && d.check(header("Location"), action.EndsWith, text(path))
}

// headerIs grounds what is said of a header. With nothing said, it must be there, and as `Name: value` have that value.
func (d *draft) headerIs(name string, said sentence.Tokens) bool {
	if len(said) > 2 && said[0].Stem == "point" && said[1].Is("to", "at") {
		said = said[2:]
	}
	c, ok := readClaim(said)
	if len(said) == 0 || len(said) == 2 && said[1].Is("sent") {
		c, ok = claim{test: action.Exists}, true
	}
	if line := headerLine.FindStringSubmatch(name); line != nil && c.test == action.Exists {
		name, c = line[1], claim{test: action.Is, value: sentence.Token{Kind: sentence.Quote, Text: line[2]}}
	}
	if !ok || !headerName.MatchString(name) {
		return false
	}
	switch isType := strings.EqualFold(name, "Content-Type"); {
	case c.test != action.Is:
	case isType && !strings.Contains(c.value.Text, ";") && (c.value.IsValue() || c.value.Proper):
		c = claim{test: action.Contains, value: sentence.Token{Kind: sentence.Quote, Text: strings.ToLower(c.value.Text)}} // a charset may follow
	case strings.EqualFold(name, "Location") && strings.HasPrefix(c.value.Text, "/") && !d.is.Negated:
		c.test = action.EndsWith // it may name the host
	}
	return d.claims(header(name), c, locus{})
}
