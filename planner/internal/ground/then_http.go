package ground

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenHTTP holds the shapes that say what an answer holds.
func thenHTTP() []shape {
	const (
		answer = "[its|their] [json|http] [$answer ['s]] "
		body   = answer + "[json] [body|payload|json|text] "
		status = "[http] [status|status code|code|response code] [of] "
		field  = "[json] [field|property|key|attribute] "
	)
	return []shape{
		polar(answer+status+"($equal|have|return|answer|respond|reply|give|come back|yield|fail|succeed|be $refuse|be answered|show|get|receive) [with|as] "+status+"<val> [<any>]", statusIs),
		polar("[<who>] ($see|be $refuse with) "+status+"<val> [<any>] | page ($equal|answer|return|respond with) "+status+"<val> [<any>]", statusIs),
		polar(status+"<val> [<any1>] be (returned|received|answered|given|sent)", statusIs),
		polar("[request|call|it] (succeed|be (accepted|successful))", afterRequest(func(d *draft, _ sentence.Match) bool {
			return d.check(about(action.Status), action.Is, action.Operand{Text: "2xx", Bare: true})
		})),
		plain("[request|call|it] (be $refuse|fail) [with [error|message|error message] [$about] <text>]", afterRequest(refusedCall)),
		polar(answer+"(<token> header|header <token>) ($equal|$show|start with|end with|point to) <val>", afterRequest(headerIs)),
		polar(answer+"(have|include|carry|contain|set|send) [no] (<token> header|header <token>) [[of|set to|with value|equal to|containing|:] <val>]", afterRequest(headerIs)),
		polar(answer+"(<token> header|header <token>) be (present|set|sent|returned)", afterRequest(headerIs)),
		polar(answer+"content type ($equal|contain) <token>", afterRequest(contentTypeIs)),
		polar("[$answer|they] (redirect|be redirected) to <path>", afterRequest(func(d *draft, m sentence.Match) bool {
			return d.check(action.Subject{Kind: action.Header, Name: "Location"}, action.EndsWith, text(literal(m["path"][0])))
		})),
		polar(body+"(be|return|contain|have) empty (list|array|result) | "+body+"(list|contain|return|have) (nothing|no (item|result|record|entry))", afterRequest(itemsAre)),
		polar(body+"(be (list|array) of|$show|return) [exactly|at least|at most|more than|fewer than|less than] <n> <word> [<word1>]", afterRequest(itemsAre)),
		polar(body+field+"<token> [field|array|list] ($show|be (list|array) of) [exactly|at least|at most|more than|fewer than|less than] <n> <word>", afterRequest(itemsAre)),
		polar(body+"be empty", afterRequest(func(d *draft, _ sentence.Match) bool { return d.check(about(action.Body), action.IsEmpty, nothing) })),
		polar(body+"($show|be|equal|return|match) [text|string|json|error|message|error message] [$about] <text>", afterRequest(bodyHolds)),
		polar("[error|error message|message] ($show|be) <text> | <text> ($appear|be (returned|included|mentioned)) [in $answer [body]|in body]", afterRequest(bodyHolds)),
		polar(body+field+"<token> [field|property|value] [(in|of) (response|body|json|answer) [body]] ($equal|contain|include|mention|start with|end with|be (at least|at most|more than|greater than|less than)) <token1>", afterRequest(fieldIs)),
		polar(body+"($show|return) "+field+"<token> [field|property] [be|of|set to|equal to|=|:|as|with [value]] <token1>", afterRequest(fieldIs)),
		polar(body+"($show|return) [no] "+field+"<token> [field|property|key] | "+body+field+"<token> [field] (be (present|returned|included|set)|exist)", afterRequest(fieldExists)),
		plain(body+field+"<token> [field] be (absent|missing)", afterRequest(func(d *draft, m sentence.Match) bool {
			d.is.Negated = true
			return fieldExists(d, m)
		})),
		plain(body+"($show|return|leak|reveal) no <word> <word1>", afterRequest(noSuchField)),
		polar(body+"($show|return) <noun>", afterRequest(listsRecord)),
	}
}

func afterRequest(ground func(*draft, sentence.Match) bool) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool { return d.lastSurface() == "api" && ground(d, m) }
}

func isStatus(t sentence.Token) bool {
	code, _, _ := strings.Cut(t.Text, " ")
	return t.IsValue() && len(code) == 3 && code[0] >= '1' && code[0] <= '5' && (code[1:] == "xx" || strings.Trim(code, "0123456789") == "")
}

var statusTail = grammar.Compile("[status|status code|response|error|page|code] [(with|and) <any>]")

func statusIs(d *draft, m sentence.Match) bool {
	kind := map[string]action.Kind{"api": action.Status, "browser": action.PageStatus}[d.lastSurface()]
	value := m["val"][0]
	if kind == "" || !isStatus(value) || kind == action.PageStatus && value.Kind == sentence.Quote {
		return false
	}
	rest := slices.Concat(m["any"], m["any1"])
	code, _ := strconv.Atoi(value.Text[:3])
	if reason := strings.Fields(http.StatusText(code)); len(rest) >= len(reason) && strings.EqualFold(rest[:len(reason)].Text(), strings.Join(reason, " ")) {
		rest = rest[len(reason):]
	}
	tail := statusTail.Match(rest)
	if tail == nil || len(rest) > 0 && rest[0].Is("and") || !d.check(about(kind), action.Is, action.Operand{Text: action.Text(value.Text[:3]), Bare: true}) {
		return false
	}
	if !tail.Has("any") {
		return true
	}
	lead := "it contains"
	if kind == action.PageStatus {
		lead = "the page shows"
	}
	with := tail["any"].Without(words.NewSet("body"))
	return !d.is.Negated && d.outcome(slices.Concat(sentence.Tokenize(lead, nil), with))
}

func refusedCall(d *draft, m sentence.Match) bool {
	d.assert(about(action.Status), action.Is, action.Operand{Text: "4xx", Bare: true})
	return !m.Has("text") || bodyHolds(d, m)
}

// denies reports whether the clause has a "no" of its own, which then stands for a negation.
func (d *draft) denies() bool {
	if !slices.ContainsFunc(d.is.Tokens, func(t sentence.Token) bool { return t.Is("no") }) {
		return true
	}
	d.is.Negated = !d.is.Negated
	return d.is.Negated
}

func headerIs(d *draft, m sentence.Match) bool {
	name, value := m.Text("token"), m.Text("val")
	if line := headerLine.FindStringSubmatch(name); line != nil {
		name, value = line[1], line[2]
	}
	subject := action.Subject{Kind: action.Header, Name: action.Literal(name)}
	switch {
	case !d.denies():
		return false
	case value == "":
		return d.check(subject, action.Exists, nothing)
	case strings.EqualFold(name, "Content-Type") && !strings.Contains(value, ";") || d.is.Tokens.Has(containing) && !d.is.Tokens[len(d.is.Tokens)-2].Is("of", "to"):
		return d.check(subject, d.textTest(), text(action.Literal(value)))
	}
	return d.check(subject, action.Is, text(action.Literal(value)))
}

var containing = words.StemSet("contain include mention start end")

func contentTypeIs(d *draft, m sentence.Match) bool {
	value := m["token"][0]
	if !value.IsValue() && !value.Proper {
		return false
	}
	return d.check(action.Subject{Kind: action.Header, Name: "Content-Type"}, action.Contains, text(action.Literal(strings.ToLower(value.Text))))
}

// bodyHolds checks for a text, or for each member of a piece of JSON.
func bodyHolds(d *draft, m sentence.Match) bool {
	value := m["text"][0]
	if n := decode([]byte(value.Text)); len(n.members) > 0 && !d.is.Negated {
		return d.jsonHolds("$", n)
	}
	if n := decode([]byte("{" + value.Text + "}")); len(n.members) > 0 && !d.is.Negated {
		return d.jsonHolds(d.fieldPathOr(n.keys()[0]), n)
	}
	if value.Text == "[]" {
		return d.check(jsonAt("$"), action.IsEmpty, nothing)
	}
	if last := d.is.Tokens[len(d.is.Tokens)-2]; (last.Stem == "be" || last.Stem == "equal") && words.Holds(d.words, "body") {
		return d.check(about(action.Body), action.Is, text(literal(value)))
	}
	return value.Text != "" && d.check(about(action.Body), action.Contains, text(literal(value)))
}

// fieldPathOr is the object in which a key is known to stand, or else the top.
func (d *draft) fieldPathOr(key string) string {
	path, _ := locateIn(d.answerShape(), func(name string, _ *contract.Schema) bool { return name == key })
	if parent, ok := strings.CutSuffix(path, member("", key)); ok && !strings.Contains(parent, "*") {
		return parent
	}
	return "$"
}

func (d *draft) jsonHolds(path string, n node) bool {
	for _, key := range n.keys() {
		d.jsonHolds(member(path, key), decode(n.members[key]))
	}
	for i, item := range n.items {
		d.jsonHolds(path+"["+strconv.Itoa(i)+"]", decode(item))
	}
	var s string
	switch {
	case len(n.members) > 0:
		return true
	case n.raw[0] == '[':
		return d.assert(action.Subject{Kind: action.JSONCount, Name: action.Text(path)}, action.Is, number(len(n.items)))
	case n.raw[0] == '{':
		return d.assert(jsonAt(path), action.IsEmpty, nothing)
	case n.raw[0] == '"' && json.Unmarshal(n.raw, &s) == nil:
		return d.assert(jsonAt(path), action.Is, text(action.Literal(s)))
	}
	return d.assert(jsonAt(path), action.Is, action.Operand{Text: action.Text(n.raw), Bare: true})
}

// fieldPath finds the JSONPath of a field that the spec names.
func (d *draft) fieldPath(t sentence.Token) (string, bool) {
	switch {
	case strings.HasPrefix(t.Text, "$"):
		return string(action.Literal(t.Text)), true
	case t.Kind == sentence.Number || sentence.IsGrammar(t) || strings.ContainsAny(t.Text, " /@") || t.Text == "":
		return "", false
	case strings.ContainsAny(t.Text, ".["):
		return "$." + string(action.Literal(t.Text)), true
	}
	shape := d.answerShape()
	path, _ := locateIn(shape, func(name string, _ *contract.Schema) bool {
		return name == t.Text || t.Kind == sentence.Word && words.Same(name, t.Text)
	})
	if path != "" {
		return path, true
	}
	// A word of English may be no field at all, unless the request or the sentence says that it is one.
	_, sent := d.recall(t.Text)
	sent = sent || d.request != nil && strings.Contains(string(d.request.JSON), quoted(t.Text))
	calledField := d.is.Tokens.Has(words.StemSet("field property key attribute json"))
	return member("$", t.Text), t.Kind != sentence.Word || sent || calledField || shape == nil && slices.Contains([]string{"id", "status", "error", "total"}, t.Text)
}

var comparisons = []struct {
	phrase string
	test   action.Test
}{
	{"at least", action.AtLeast}, {"at most", action.AtMost}, {"more than", action.MoreThan}, {"greater than", action.MoreThan},
	{"over", action.MoreThan}, {"less than", action.LessThan}, {"fewer than", action.LessThan}, {"up to", action.AtMost},
}

// comparison is Is, unless the clause's own words compare in another way.
func (d *draft) comparison() action.Test {
	english := slices.DeleteFunc(slices.Clone(d.is.Tokens), sentence.Token.IsValue).Text()
	for _, c := range comparisons {
		if words.Holds(english, c.phrase) {
			return c.test
		}
	}
	return action.Is
}

func fieldIs(d *draft, m sentence.Match) bool {
	value := m["token1"][0]
	path, ok := d.fieldPath(m["token"][0])
	if !ok {
		return false
	}
	if value.Is("empty") {
		return d.check(jsonAt(path), action.IsEmpty, nothing)
	}
	if !value.IsValue() && !value.Is("true", "false", "null", "zero") {
		return false
	}
	if n := decode([]byte(value.Text)); value.Kind == sentence.Code && (n.members != nil || n.items != nil) {
		return !d.is.Negated && d.jsonHolds(path, n)
	}
	test := d.comparison()
	if verb := d.is.Tokens[len(d.is.Tokens)-2]; verb.In(containing) || verb.Is("with") && d.textTest() != action.Contains {
		test = d.textTest()
	}
	if parent, key, many := strings.Cut(path, "[*]"); many && test == action.Is && !strings.HasPrefix(m.Text("token"), "$") {
		return d.check(jsonAt(parent+"[?@"+key+"=="+filterValue(value)+"]"), action.Exists, nothing)
	}
	return d.check(jsonAt(path), test, operand(value))
}

func filterValue(t sentence.Token) string {
	if value := operand(t); value.Bare {
		return string(value.Text)
	}
	return pathString(t.Text)
}

func fieldExists(d *draft, m sentence.Match) bool {
	path, ok := d.fieldPath(m["token"][0])
	if !ok || !d.denies() {
		return false
	}
	if d.is.Negated && !strings.HasPrefix(m.Text("token"), "$") && plainKey.MatchString(m.Text("token")) {
		path = "$.." + m.Text("token") // it must be nowhere
	}
	return d.check(jsonAt(path), action.Exists, nothing)
}

// noSuchField grounds "contains no message subjects" by the name under which the contract would give them.
func noSuchField(d *draft, m sentence.Match) bool {
	if d.request == nil || d.request.operation == nil {
		return false
	}
	_, shape := d.request.operation.Success()
	path, _ := locateIn(shape, func(name string, _ *contract.Schema) bool { return words.Same(name, m.Text("word1")) })
	if path == "" || !covers(words.Stems(path+" "+d.request.Path.Plain()), words.Stems(m.Text("word"))) {
		return false
	}
	key := path[strings.LastIndex(path, ".")+1:]
	return d.assert(about(action.Body), action.Lacks, text(action.Literal(quoted(key)))) && d.surveyed("the contract's "+d.request.operation.Route.String())
}

func itemsAre(d *draft, m sentence.Match) bool {
	path := "$"
	if m.Has("token") {
		var ok bool
		if path, ok = d.fieldPath(m["token"][0]); !ok {
			return false
		}
	} else if shape := d.answerShape(); shape != nil && shape.Type == "object" {
		isList := func(_ string, s *contract.Schema) bool { return s.Type == "array" }
		if path, _ = locateIn(shape, func(name string, s *contract.Schema) bool { return isList(name, s) && words.Same(name, m.Text("word")) }); path == "" {
			path, _ = locateIn(shape, isList)
		}
	}
	if path == "" || m.Has("word1") {
		return d.miss("it is not clear which list of the answer is meant")
	}
	n := 0
	if m.Has("n") {
		n = count(m, "n")
	}
	return d.check(action.Subject{Kind: action.JSONCount, Name: action.Text(path)}, d.comparison(), number(n))
}

// listsRecord grounds "it lists the order from B2" and `it contains the user "zoe"`.
func listsRecord(d *draft, m sentence.Match) bool {
	r, ok := d.refer(noun(m, "noun"))
	return ok && r.name != "" && d.check(about(action.Body), action.Contains, text(r.name))
}
