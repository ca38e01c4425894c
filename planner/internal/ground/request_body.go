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

// This file puts what a spec says into a request's body or query.

var (
	formBody  = regexp.MustCompile(`^[\w.\[\]-]+=[^&\s]*(?:&[\w.\[\]-]+=[^&\s]*)*$`)
	lineBreak = regexp.MustCompile(`\s*\n\s*`)
	// jsonPiece is a string, a placeholder outside one, or a key without quotes.
	jsonPiece = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|<[^<>"]+>|\$?\{\{?[\w.]+\}\}?|[A-Za-z_]\w*\s*:`)
)

// spellBody gives the call a body that the spec writes out. A raw one is sent as it stands.
func (d *draft) spellBody(c *call, body string, raw bool) bool {
	body = strings.TrimSpace(body)
	at := slices.IndexFunc(c.Headers, func(h action.Pair) bool { return strings.EqualFold(h.Name.Plain(), "Content-Type") })
	switch {
	case raw && !json.Valid([]byte(body)) || at >= 0 && !strings.Contains(c.Headers[at].Value.Plain(), "json"):
		if c.Body = action.Literal(body); at < 0 {
			c.Headers = append(c.Headers, action.Pair{Name: "Content-Type", Value: "application/json"})
		}
		return true
	case formBody.MatchString(body):
		for pair := range strings.SplitSeq(body, "&") {
			escapedName, escaped, _ := strings.Cut(pair, "=")
			value, err := url.QueryUnescape(escaped)
			filled, ok := d.filledIn(value)
			if err != nil || !ok {
				return d.miss("the form's %s cannot be read", pair)
			}
			c.Form = append(c.Form, action.Pair{Name: action.Literal(escapedName), Value: filled})
		}
		return true
	}
	return d.spellJSON(c, body)
}

// spellJSON fills a JSON body's placeholders in. Keys may lack their quotes, unless that may be the very fault under test.
func (d *draft) spellJSON(c *call, body string) bool {
	ok := true
	written := jsonPiece.ReplaceAllStringFunc(lineBreak.ReplaceAllString(body, " "), func(piece string) string {
		if key, bare := strings.CutSuffix(piece, ":"); bare {
			ok = ok && !d.expectsError(joined(d.behavior.Then))
			return quoted(strings.TrimSpace(key)) + ":"
		}
		inner, isString := strings.CutPrefix(piece, `"`)
		if inner = strings.TrimSuffix(inner, `"`); isString && !isPlaceholder(inner) {
			return strings.ReplaceAll(string(action.LiteralJSON(piece)), `\u007bunique}`, "{unique}")
		}
		value, known := d.filledIn(inner)
		if ok = ok && known; isString {
			return quoted(string(value))
		}
		return string(value)
	})
	c.JSON = action.JSON(written)
	if expanded, _ := c.JSON.Expand(func(string) (string, bool) { return "0", true }); !ok || !json.Valid([]byte(expanded)) {
		return d.miss("the body is neither JSON nor a form; call it “malformed” if it is to be sent as it stands")
	}
	for _, key := range decode([]byte(written)).keys() {
		if value, isText := c.sentText(key); isText {
			d.note(key, value)
		}
	}
	return true
}

// notFields are words that say how a request is sent, so that they name no field of it.
var notFields = words.StemSet("header token body json payload object time request")

// putInCall puts a phrase's value into the body, or into the query of a read.
func (d *draft) putInCall(c *call, p sentence.Phrase) bool {
	english := p.Words.Without(blank).Without(fieldWords)
	label, value := english.Text(), p.Name
	switch {
	case p.Prep == "" || p.Prep == "instead of" || p.Owner != nil || p.From != "" || len(p.Name.Stem) > 0 && !p.Name.Is("true", "false", "null") && c.operation == nil:
		return false
	case slices.ContainsFunc(english, func(t sentence.Token) bool { return t.In(notFields) && t.Stem != "" }) && c.operation == nil:
		return false
	case p.Prep == "without":
		return d.leaveOut(c, label+p.Name.Text)
	case c.hasBody():
		return false
	case p.Words.Has(blank) && !p.Named:
		value = sentence.Token{Kind: sentence.Quote}
	case !p.Named:
		return p.Words.Has(madeUp) && c.operation != nil || d.miss("“%s” gives no value to send", p.Source)
	case label == "":
		if label = p.Prep; c.operation == nil {
			return false
		}
	}
	return d.setField(c, label, value)
}

var fieldWords = words.StemSet("field parameter param query")

// leaveOut grounds "without a name". The rest of the body must be known, or the request would be refused for lack of that too.
func (d *draft) leaveOut(c *call, label string) bool {
	name, _ := c.sentMember(label)
	switch {
	case c.JSON != "":
		return name == ""
	case route.Reads(c.Method):
		return plainKey.MatchString(label) && !words.Holds(c.Path.Plain(), label+"=") && words.Holds(d.words, "parameter")
	case c.operation == nil && len(c.fields) == 0:
		return d.miss("no contract says what else the body holds; write it out as JSON")
	}
	return d.setField(c, label, sentence.Token{Kind: sentence.Mark})
}

func (c *call) addQuery(query action.Text) {
	if strings.Contains(string(c.Path), "?") {
		c.Path += "&" + query
	} else {
		c.Path += "?" + query
	}
}

func (d *draft) setField(c *call, label string, value sentence.Token) bool {
	inQuery := route.Reads(c.Method) || c.Method == "DELETE" && (c.operation == nil || c.operation.Body == nil)
	declared := c.declared(inQuery)
	name, ok := label, plainKey.MatchString(label)
	if declared != nil {
		if name, ok = property(declared, label); !ok {
			return d.miss("the contract's %s has no field like “%s”", c.operation.Route, label)
		}
		d.surveyed("the contract's " + c.operation.Route.String())
	}
	if !ok {
		return d.miss("no contract says how the API spells “%s”; write the request out", label)
	}
	filled, known := d.filledIn(value.Text)
	switch {
	case !known:
		return false
	case value.Kind == sentence.Mark:
		c.fields = append(c.fields, jsonField{name, omitted})
		return true
	case inQuery && filled == literal(value):
		c.addQuery(action.Literal(url.QueryEscape(name) + "=" + url.QueryEscape(value.Text)))
	case inQuery:
		c.addQuery(action.Literal(url.QueryEscape(name)+"=") + filled)
	case isPlaceholder(value.Text):
		c.fields = append(c.fields, jsonField{name, string(filled)})
	default:
		c.fields = append(c.fields, jsonField{name, toJSON(value, locus{schema: declared}.member(name).schema, 0)})
	}
	d.note(label, filled)
	return true
}

// declared is what the contract lets the call send in its query or its body, or nil if it does not say.
func (c *call) declared(inQuery bool) *contract.Schema {
	switch {
	case c.operation == nil || !inQuery && len(c.operation.Body.Names()) == 0:
		return nil
	case !inQuery:
		return c.operation.Body
	}
	query := &contract.Schema{Properties: map[string]*contract.Schema{}}
	for _, p := range c.operation.Params {
		if p.In == "query" {
			query.Properties[p.Name] = p.Schema
		}
	}
	return query
}
