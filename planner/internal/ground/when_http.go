package ground

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenHTTP holds the shapes that spell a request out.
func whenHTTP() []shape {
	return []shape{
		plain("[<who>] [send|call|request|make|issue|perform|execute|invoke|hit|fetch|submit|use|run|try] [request|call|endpoint] [to|for] <req> [request|call|endpoint] [<any>]", sendRequest),
		plain("[<who>] (send|make|issue|perform) [http] <token> [request|call] (to|on|for|against|at) <path> [<any>]", sendByMethod),
		plain("[<who>] (send|make|issue|perform) <token> [request|call] <any> (to|on|against|at) <path>", sendByMethod),
		plain("[<who>] <token> [body|json|payload] <code> (to|on|at) <path> [<any>]", sendByMethod),
		plain("[<who>] <token> [to] <path> [<any>]", sendByMethod),
		plain("[<who>] (send|submit) [body|json|payload] <code> (to|with|via|using) <req> [<any>]", sendRequest),
		plain("[<who>] (send|repeat|make|retry) (same request|it|request) [(second|another) time|once more]", func(d *draft, _ sentence.Match) bool {
			if d.request == nil {
				return false
			}
			again := *d.request
			return d.send(&again, false)
		}),
	}
}

func sendRequest(d *draft, m sentence.Match) bool {
	method, rest, _ := strings.Cut(m.Text("req"), " ")
	path, body, _ := strings.Cut(rest, " ")
	if body != "" {
		m["code"] = sentence.Tokens{{Kind: sentence.Code, Text: strings.TrimSpace(body)}}
	}
	return d.spellRequest(method, sentence.Token{Text: path}, m)
}

func sendByMethod(d *draft, m sentence.Match) bool {
	word := m["token"][0]
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"} {
		if words.Stem(word.Text) == words.Stem(method) || strings.HasPrefix(word.Text, method) {
			return d.spellRequest(method, m["path"][0], m)
		}
	}
	fetches := word.Is("call", "calls", "called", "fetch", "fetches", "fetched", "requests", "requested", "request", "requesting")
	aboutAPI := word.Stem != "request" || words.Holds(m.Text("path"), "api") || anyIn(httpWords, words.Stems(joined(d.behavior.Then))) || d.Intake.NoBrowser && d.request != nil
	return fetches && aboutAPI && d.spellRequest("GET", m["path"][0], m)
}

var httpWords = words.StemSet("response json header body")

func (d *draft) spellRequest(method string, pathToken sentence.Token, m sentence.Match) bool {
	if !d.settle() {
		return false
	}
	parts, ok := d.requestParts(m["any"])
	if !ok {
		return false
	}
	for _, p := range parts.phrases {
		if p.Prep == "for" && (p.From != "" || p.Definite && !p.Named || p.Pronoun != "") {
			if _, ok := d.refer(p.Noun); !ok {
				return false
			}
		}
	}
	path, ok := d.path(pathToken)
	if !ok {
		return false
	}
	c := d.newCall(method, path)
	c.Headers = parts.headers
	body := m.Text("code") + parts.body + d.said.Doc
	if body != "" && !c.spellBody(body) {
		return d.miss("the body is neither JSON nor a form")
	}
	for _, p := range parts.phrases {
		if (p.Prep != "for" || p.Named) && !d.putInCall(c, p) {
			return false
		}
	}
	for _, row := range keyValues(d.said.Table) {
		d.setField(c, row[0], sentence.Token{Kind: sentence.Symbol, Text: row[1]})
	}
	d.send(c, body == "" && !parts.bare)
	if method == "POST" {
		name, _ := d.recallAny(naming)
		posted := d.make(kindOfPath(path.Plain()), name, nil)
		posted.posted = c
		if parts.kind != "" {
			posted.kind = parts.kind
		}
	}
	return true
}

// keyValues reads a table of names and values, whether it runs across or down.
func keyValues(table [][]string) (pairs [][2]string) {
	if len(table) == 2 && len(table[0]) > 2 {
		for i, name := range table[0] {
			pairs = append(pairs, [2]string{name, table[1][i]})
		}
		return pairs
	}
	for i, row := range table {
		if len(row) == 2 && (i > 0 || !strings.EqualFold(row[1], "value")) {
			pairs = append(pairs, [2]string{row[0], row[1]})
		}
	}
	return pairs
}

// kindOfPath guesses what a collection holds, from its last segment.
func kindOfPath(path string) string {
	path, _, _ = strings.Cut(path, "?")
	parts := words.Split(path[strings.LastIndex(strings.TrimRight(path, "/"), "/")+1:])
	if len(parts) == 0 || !strings.HasSuffix(parts[len(parts)-1], "s") {
		return ""
	}
	return strings.Join(parts, " ")
}

func (d *draft) recallAny(labels words.Set) (action.Text, bool) {
	for _, v := range slices.Backward(d.values) {
		if stems := words.Stems(v.label); len(stems) == 1 && labels[stems[0]] {
			return v.value, true
		}
	}
	return "", false
}

var formBody = regexp.MustCompile(`^[\w.\[\]-]+=[^&\s]*(?:&[\w.\[\]-]+=[^&\s]*)*$`)

func (c *call) spellBody(body string) bool {
	body = strings.TrimSpace(body)
	switch {
	case json.Valid([]byte(body)):
		c.JSON = action.LiteralJSON(strings.Join(strings.FieldsFunc(body, func(r rune) bool { return r == '\n' }), " "))
	case formBody.MatchString(body):
		for pair := range strings.SplitSeq(body, "&") {
			values, _ := url.ParseQuery(pair) // a bad escape leaves the field out, and the plan shows that
			for name := range values {
				c.Form = append(c.Form, action.Pair{Name: action.Literal(name), Value: action.Literal(values.Get(name))})
			}
		}
	case slices.ContainsFunc(c.Headers, func(h action.Pair) bool { return strings.EqualFold(h.Name.Plain(), "Content-Type") }):
		c.Body = action.Literal(body)
	default:
		return false
	}
	return true
}

// parts is what a sentence says after a request's method and path.
type parts struct {
	body    string
	bare    bool // "with no body"
	kind    string
	headers []action.Pair
	phrases []sentence.Phrase
}

const more = " [[,] [and] <any>]"

var (
	withoutSession = grammar.Compile("((without|with no) [any|valid] [api|bearer|access|auth] (credentials|token|authentication|authorization [header]|session|cookie|key|login|signing in|logging in|being $login)|anonymously|unauthenticated)" + more)
	badToken       = grammar.Compile("(with|using) (invalid|wrong|bad|made-up|bogus) [api|bearer|access] (token|key)" + more)
	ownSession     = grammar.Compile("(with|using) [their|his|her|my|its] [valid] [api|bearer|access] (token|credentials|session)" + more)
	asAccount      = grammar.Compile("((as|by) <who1>|(with|using) <who1> 's (token|credentials|session))" + more)
	withHeader     = grammar.Compile("[with] (header <code>|<code> header|header <token> [set to|of|:|=] <val>|<token> header [set to|of|:|=] <val>|<code>)" + more)
	withBody       = grammar.Compile("[with|containing|carrying|using] [following|this] [json|request|form] [body|payload|data|json] [of|:] <code>" + more)
	withDoc        = grammar.Compile("[with] [following|this] [json|request] (body|payload|data|json|field) [:] | with [:]")
	withoutBody    = grammar.Compile("(with no|without|with empty) [json|request] (body|payload)" + more)
	headerLine     = regexp.MustCompile(`^([A-Za-z][\w-]*): *(.*)$`)
)

func (d *draft) requestParts(rest sentence.Tokens) (p parts, ok bool) {
	for len(rest) > 0 {
		var m sentence.Match
		take := func(pattern sentence.Pattern, accept func() bool) bool {
			return pattern.Each(rest, func(match sentence.Match) bool { m = match; return accept() })
		}
		always := func() bool { return true }
		switch {
		case take(withoutSession, always):
			d.become("")
		case take(badToken, always):
			d.become("")
			p.headers = append(p.headers, action.Pair{Name: "Authorization", Value: "Bearer invalid-{unique}"})
		case take(ownSession, always):
		case take(asAccount, func() bool { return d.takeActor(m["who1"]) }):
		case take(withHeader, func() bool { return m.Has("val") || headerLine.MatchString(m.Text("code")) }):
			name, value := m.Text("token"), m.Text("val")
			if line := headerLine.FindStringSubmatch(m.Text("code")); line != nil {
				name, value = line[1], line[2]
			}
			p.headers = append(p.headers, action.Pair{Name: action.Literal(name), Value: action.Literal(value)})
		case take(withBody, func() bool {
			return p.body == "" && (strings.ContainsAny(m.Text("code"), "{[=") || words.Holds(rest.Text(), "body"))
		}):
			p.body = m.Text("code")
		case take(withoutBody, always):
			p.bare = true
		case take(withDoc, func() bool { return d.said.Doc != "" || d.said.Table != nil }):
		default:
			if p.phrases, ok = readFields(rest); ok && len(p.phrases) > 1 && !p.phrases[0].Named && p.phrases[0].Prep == "with" && !p.phrases[0].Words.Has(blank) && !p.phrases[0].Words.Has(madeUp) {
				p.kind, p.phrases = p.phrases[0].Kind(), p.phrases[1:] // "with a message from … to …"
			}
			return p, ok
		}
		rest = m["any"]
	}
	return p, true
}

// readFields reads phrases in which a field's name may be a code span: with `qty` set to 0.
func readFields(tokens sentence.Tokens) ([]sentence.Phrase, bool) {
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		named := i+1 < len(tokens) && (tokens[i+1].IsValue() || tokens[i+1].Is("set", "of", "=", ":", "equal", "field")) || i > 0 && tokens[i-1].Is("without", "empty", "blank", "no")
		if t.Kind != sentence.Word && t.Kind != sentence.Quote && named && plainKey.MatchString(t.Text) || t.Kind == sentence.Quote && i+1 < len(tokens) && tokens[i+1].Is("set") {
			tokens[i].Kind, tokens[i].Stem = sentence.Word, words.Stem(t.Text)
		}
		if t.Is("true", "false", "null") {
			tokens[i].Kind = sentence.Symbol
		}
		if t.Is("no") && i > 0 && tokens[i-1].Is("with") {
			tokens[i-1].Text, tokens[i].Text, tokens[i].Stem = "without", "a", "a"
		}
	}
	return sentence.ReadPhrases(tokens)
}

// putInCall puts a phrase's value into the body, or into the query of a read.
func (d *draft) putInCall(c *call, p sentence.Phrase) bool {
	label := p.Words.Without(blank).Without(words.StemSet("field parameter query")).Text()
	value := p.Name
	switch {
	case c.JSON != "" || c.Form != nil:
		return false
	case p.Prep == "without" && !p.Named:
		return d.setField(c, label, sentence.Token{Kind: sentence.Mark})
	case p.Words.Has(blank) && !p.Named:
		value = sentence.Token{Kind: sentence.Quote}
	case !p.Named:
		return p.Words.Has(madeUp) && c.operation != nil || d.miss("“%s” gives no value to send", p.Source)
	case label == "":
		label = p.Prep
		if c.operation == nil {
			return false
		}
	}
	return d.setField(c, label, value)
}

func (d *draft) setField(c *call, label string, value sentence.Token) bool {
	var schema *contract.Schema
	name := label
	if route.Reads(c.Method) || c.Method == "DELETE" && (c.operation == nil || c.operation.Body == nil) {
		separator := "?"
		if strings.Contains(c.Path.Plain(), "?") {
			separator = "&"
		}
		c.Path += action.Literal(separator + url.QueryEscape(name) + "=" + url.QueryEscape(value.Text))
		return plainKey.MatchString(name)
	}
	if c.operation != nil && len(c.operation.Body.Names()) > 0 {
		var ok bool
		if name, ok = property(c.operation.Body, label); !ok {
			return d.miss("the contract's %s has no field like “%s”", c.operation.Route, label)
		}
		schema = c.operation.Body.Properties[name]
		d.surveyed("the contract's " + c.operation.Route.String())
	} else if !plainKey.MatchString(name) {
		return d.miss("no contract says how the API spells “%s”; write the body out as JSON", label)
	}
	if value.Kind == sentence.Mark {
		c.fields = append(c.fields, jsonField{name, omitted})
		return true
	}
	d.note(label, literal(value))
	c.fields = append(c.fields, jsonField{name, toJSON(value, schema, 0)})
	return true
}
