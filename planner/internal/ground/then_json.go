package ground

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

const (
	answerBody = answerer + "[json] [body|payload|json|text|content] "
	holding    = "(contain|include|have|show|list|return|carry|hold|give|report|mention|say|read|state|set|send|leak|reveal|expose|echo|(respond|reply|answer|come [back]) with) "
	wording    = "(error|message|error message|error code|validation error|text|string|detail|reason) "
)

// thenJSON holds the shapes that say what a body holds.
func thenJSON() []shape {
	return []shape{
		polar(answerBody+"be empty", afterRequest(bodyIsEmpty)),
		polar(answerBody+"(be|equal|match) [exactly] [following|this] [json|text] [:] <text>", afterRequest(bodyIs)),
		polar(answerBody+holding+"<any>", afterRequest(func(d *draft, m sentence.Match) bool { return d.holds(nil, m["any"]) })),
		polar("<who> (get|receive) <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			return len(d.checksOfAnswer()) > 0 && d.attempt(func() bool { return m["any"].Has(httpWords) && d.holds(nil, m["any"]) })
		})),
		polar("there be <any> [in "+answerBody+"] | <any> be (returned|included|present|mentioned|listed|shown|displayed) [in "+answerBody+"] | <any> appear [in "+answerBody+"] | <any> be in (response [body]|body)",
			afterRequest(func(d *draft, m sentence.Match) bool {
				return (!d.usesBrowser() || d.is.Tokens.Has(httpWords)) && d.holds(nil, m["any"])
			})),
		polar("<field> <any>", afterRequest(fieldIs)),
		polar("[its] "+wording+"(be|name|$show) <text>", afterRequest(func(d *draft, m sentence.Match) bool { return !d.usesBrowser() && d.bodyContains(m["text"][0]) })),
		polar("<field> (have|contain|include|hold|list|show|carry) <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			at, ok := d.holder(m["field"])
			return ok && d.holds(&at, m["any"])
		})),
	}
}

func bodyIsEmpty(d *draft, _ sentence.Match) bool {
	if whole := d.whole(); whole.is("array") {
		return d.check(jsonAt("$"), action.IsEmpty, nothing)
	}
	return !d.usesBrowser() && d.check(about(action.Body), action.IsEmpty, nothing)
}

func bodyIs(d *draft, m sentence.Match) bool {
	value := m["text"][0]
	switch {
	case startsJSON(value.Text):
		return d.jsonIs("$", value.Text, !d.is.Tokens.Has(words.StemSet("match")))
	case d.is.Tokens.Has(words.StemSet("match")) || !d.is.Tokens.Has(words.StemSet("body text content payload")):
		return false
	}
	return d.check(about(action.Body), action.Is, text(literal(value)))
}

// jsonIs checks each member of a piece of JSON, and if it is to be exact that there are no others.
func (d *draft) jsonIs(path, written string, exact bool) bool {
	if d.is.Negated || !json.Valid([]byte(written)) {
		return false
	}
	n := decode([]byte(written))
	for _, key := range n.keys() {
		if !d.jsonIs(member(path, key), string(n.members[key]), exact) {
			return false
		}
	}
	for i, item := range n.items {
		if !d.jsonIs(path+"["+strconv.Itoa(i)+"]", string(item), exact) {
			return false
		}
	}
	var s string
	switch {
	case len(n.members) > 0:
		return !exact || d.assert(countOf(path+".*"), action.Is, number(len(n.members)))
	case n.raw[0] == '[':
		return d.assert(countOf(path), action.Is, number(len(n.items)))
	case n.raw[0] == '{':
		return d.assert(jsonAt(path), action.IsEmpty, nothing)
	case n.raw[0] != '"' || json.Unmarshal(n.raw, &s) != nil:
		return d.assert(jsonAt(path), action.Is, action.Operand{Text: action.Text(n.raw), Bare: true})
	case s == "..." || s == "…":
		return d.assert(jsonAt(path), action.Exists, nothing)
	}
	value, ok := d.filledIn(s)
	return ok && d.assert(jsonAt(path), action.Is, text(value))
}

func countOf(path string) action.Subject {
	return action.Subject{Kind: action.JSONCount, Name: action.Text(path)}
}

func (d *draft) bodyContains(value sentence.Token) bool {
	want, ok := d.wanted(sentence.Token{Kind: sentence.Quote, Text: value.Text}, locus{})
	subject := about(action.Body)
	if d.is.Tokens.Has(listWords) && d.answerShape() != nil {
		subject = jsonAt("$") // as whole words, since a list with "Pencil" does not list "Pen"
	}
	return ok && value.Text != "" && d.check(subject, action.Contains, text(want.Text))
}

var thatKey = grammar.Compile("(be|equal|match) (that <token>|<token> [returned] (from|in|by|of) <id>)")

func fieldIs(d *draft, m sentence.Match) bool {
	said := m["any"]
	c, ok := readClaim(said)
	if key := thatKey.Match(said); key != nil {
		c, ok = claim{test: action.Is, value: sentence.Token{Kind: sentence.Code, Text: "<" + key.Text("token") + " " + key.Text("id") + ">"}}, true
	}
	if !ok || len(said) == 1 && c.test.TakesValue() || said[0].Is("of", "with", "as") {
		return false
	}
	at, ok := d.jsonField(m["field"])
	if c.test == action.Contains && c.value.Kind == sentence.Code && (at.is("object") || at.path == "$") {
		return false // it may name a member
	}
	return ok && d.fieldClaim(at, c)
}

func (d *draft) fieldClaim(at locus, c claim) bool {
	absent := c.test == action.Exists && d.is.Negated || c.test == action.DoesNotExist && !d.is.Negated
	switch key := strings.TrimPrefix(at.path, "$."); {
	case c.test == action.Is && c.value.Kind == sentence.Code && startsJSON(c.value.Text) && !isPlaceholder(c.value.Text):
		return d.jsonIs(at.path, c.value.Text, true)
	case c.test == action.Contains && c.value.Kind == sentence.Code && startsJSON(c.value.Text):
		return c.value.Text[0] == '{' && at.is("object") && d.jsonIs(at.path, c.value.Text, false)
	case absent && plainKey.MatchString(key):
		at.path = "$.." + key // it must be nowhere
	}
	return d.claims(jsonAt(at.path), c, at)
}

// holds grounds what an answer, or an object or list in it, is said to have. A nil place is the whole answer.
func (d *draft) holds(in *locus, tokens sentence.Tokens) bool {
	for _, thing := range d.alternatives(tokens) {
		if len(thing) == 0 || !(in == nil && d.attempt(func() bool { return d.answerHas(thing) }) ||
			d.attempt(func() bool { return d.listHas(in, thing) }) ||
			d.attempt(func() bool { return d.objectHas(in, thing) }) ||
			in == nil && d.attempt(func() bool { return d.answerNames(thing) })) {
			return false
		}
	}
	return true
}

var (
	aBody    = grammar.Compile("[empty] [response] (body|content|payload)")
	aHeader  = grammar.Compile("(<token> header|header <token>) [<any>] | <code>")
	aType    = grammar.Compile("content type <any>")
	someJSON = grammar.Compile("[following|this] [json] [body|payload|object|field|json] [of|containing|with] [:] <text>")
	aWording = grammar.Compile("[json] [body] [" + wording + "[naming|about|of]] [$about] <val>")
	inBody   = grammar.Compile("[json] (body|payload|object) (with|whose|containing|that (have|contain|include)) <any>")
)

// answerHas grounds the things that only a whole answer has: a body, a header, a text.
func (d *draft) answerHas(thing sentence.Tokens) bool {
	if aBody.Match(thing) != nil {
		empty := thing.Has(blank) != d.is.Negated
		d.is.Negated = !empty
		return d.check(about(action.Body), action.IsEmpty, nothing)
	}
	if m := aHeader.Match(thing); m != nil {
		if name, _, _ := strings.Cut(m.Text("code"), ":"); m.Has("token") && spellsHeader(m["token"][0]) || isHeader(name) && (name != m.Text("code") || plainHeaders[name]) {
			return d.headerIs(m.Text("token")+m.Text("code"), m["any"])
		}
	}
	if m := aType.Match(thing); m != nil {
		return d.headerIs("Content-Type", m["any"])
	}
	if m := someJSON.Match(thing); m != nil && (startsJSON(m.Text("text")) || m["text"][0].Kind == sentence.Code && jsonMember.MatchString(m.Text("text"))) {
		if d.attempt(func() bool { return d.hasJSON(m.Text("text")) }) {
			return true
		}
		if startsJSON(m.Text("text")) || json.Valid([]byte("{"+m.Text("text")+"}")) {
			return false // as a text it would hang on the spaces that the target writes
		}
	}
	if m := inBody.Match(thing); m != nil && d.attempt(func() bool { return d.holds(nil, m["any"]) }) {
		return true
	}
	m := aWording.Match(thing)
	if m == nil || m["val"][0].Kind == sentence.Number || d.meansField(thing) {
		return false
	}
	return d.bodyContains(m["val"][0])
}

// meansField tells "contains an `id`" from "contains `Pen`".
func (d *draft) meansField(thing sentence.Tokens) bool {
	last := thing[len(thing)-1]
	if len(thing.Without(sentence.Articles)) > 1 || last.Kind != sentence.Code || !dottedPath.MatchString(last.Text) {
		return false
	}
	if sent, _ := d.sentBefore(last.Text); sent == last.Text || thing[0].Is("a", "an") || usualFields[last.Text] || d.is.Tokens.Has(words.StemSet("have field key")) {
		return true
	}
	parts := words.Split(last.Text)
	return len(parts) > 1 && slices.Contains([]string{"id", "at"}, parts[len(parts)-1]) || len(d.whole().find(func(key string, _ locus) bool { return key == last.Text })) > 0
}

// hasJSON grounds `{"ok": true}`, `"ok": true` and `ok: true` as members of the answer, or of an item of its list.
func (d *draft) hasJSON(written string) bool {
	if !startsJSON(written) {
		var p parts
		if !p.addMember(written) {
			return false
		}
		written = p.body
	}
	n, whole := decode([]byte(written)), d.whole()
	if len(n.members) == 0 {
		return d.jsonIs("$", written, false)
	}
	key := n.keys()[0]
	if found := whole.find(func(name string, _ locus) bool { return name == key }); len(found) == 1 {
		return d.jsonIs(strings.TrimSuffix(found[0].path, member("", key)), written, false)
	}
	if lists := append(whole.find(func(_ string, at locus) bool { return at.is("array") }), whole); lists[0].is("array") {
		return d.hasItemLike(lists[0], n)
	}
	return d.jsonIs("$", written, false)
}

var (
	aMember = grammar.Compile("[<word>] <field> [<any>]")
)

// objectHas grounds "a `total` of 3", "an `id`", "an empty `items` array" and "the same `name`".
func (d *draft) objectHas(in *locus, thing sentence.Tokens) bool {
	find := func(name sentence.Tokens) (locus, bool) {
		if in == nil {
			return d.jsonField(name)
		}
		return d.memberOf(*in, name)
	}
	return aMember.Each(thing, func(m sentence.Match) bool {
		c, ok := readClaim(m["any"])
		switch lead := strings.ToLower(m.Text("word")); {
		case lead == "" && m.Has("any"):
		case lead == "" || lead == "new" || lead == "generated" || lead == "same":
			c, ok = claim{test: action.Exists}, !m.Has("any")
		default:
			c, ok = readClaim(m["word"])
			ok = ok && !m.Has("any") && !c.test.TakesValue()
		}
		if name := m["field"].Without(sentence.Articles); !ok || m.Has("any") && len(name) == 1 && name[0].In(memberWords) {
			return false
		}
		return d.attempt(func() bool {
			at, ok := find(m["field"])
			if m.Text("word") == "same" {
				_, sent := d.sentBefore(m["field"].Without(memberWords).Text())
				return ok && sent != "" && sent != "null" && d.jsonIs(at.path, sent, true)
			}
			return ok && d.fieldClaim(at, c)
		})
	})
}

// answerNames grounds "the order from B2" by the record's name, and "no message subjects" by the contract's name for them.
func (d *draft) answerNames(thing sentence.Tokens) bool {
	n, ok := sentence.ReadNoun(thing)
	if !ok || d.usesBrowser() && !d.is.Tokens.Has(httpWords) {
		return false
	}
	if len(thing) == 2 && len(n.Words) == 2 && d.is.Negated && d.request.operation != nil {
		return d.lacksDeclared(n.Words[0], n.Words[1])
	}
	if n.Named && (n.Name.Kind != sentence.Quote || len(n.Words) != 1 || !d.answersWith(n.Words[0], true)) {
		return false
	}
	r, ok := d.refer(n)
	return ok && r.name != "" && d.check(about(action.Body), action.Contains, text(r.name))
}

// lacksDeclared checks that a refusal does not hold a field that a success would.
func (d *draft) lacksDeclared(kind, field sentence.Token) bool {
	op := d.request.operation
	_, schema := op.Success()
	whole := locus{"$", schema}
	for _, list := range append(whole.find(func(_ string, at locus) bool { return at.is("array") }), whole) {
		if key, ok := property(list.item("*").schema, field.Text); ok && covers(words.Stems(list.path+" "+op.Route.Path), []string{kind.Stem}) {
			return d.check(about(action.Body), action.Contains, text(action.Literal(quoted(key)))) && d.surveyed("the contract's "+op.Route.String())
		}
	}
	return false
}
