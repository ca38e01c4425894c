package ground

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

const (
	sending = "(send|call|request|make|issue|perform|execute|invoke|hit|fetch|submit|use|run|try|do|doing|fire|query|repeat) "
	// manner is what may stand before a request's method; of it, only "anonymous" and its like say anything.
	manner      = "[<manner>] [http|api] "
	requestNoun = " [request|call|endpoint] "
)

var manners = words.NewSet("anonymous unauthenticated authenticated subsequent following later second new follow-up fresh another further")

// whenHTTP holds the shapes that spell a request out.
func whenHTTP() []shape {
	return []shape{
		plain("[<who>] ["+sending+"] "+manner+requestNoun+"[to|for] [the] <req>"+requestNoun+"[<any>]", sendRequest),
		plain("[<who>] ["+sending+"] "+manner+"<method> [request|call] [<any1>] [to|on|for|against|at|from] [endpoint|url|path] <path> [endpoint] [<any>]", sendByMethod),
		plain("[<who>] "+sending+manner+"[request|call] <any1> (to|with|via|using) <req>"+requestNoun+"[<any>]", sendRequest),
		plain("[<who>] "+sending+"[endpoint] <path> [endpoint] (with|using|via) [method] <method> [method|request] [<any>]", sendByMethod),
		plain("((api|server|service|system) receive|followed by) <req>"+requestNoun+"[<any>]", sendRequest),
		plain("[<who>] (call|fetch|request|query|hit|poll) [endpoint] <path> [endpoint] [<any>]", fetchPath),
		plain("[<who>] <gloss> [with|via|using|through|by (calling|sending)] <req>"+requestNoun+"[<any>]", glossedRequest),
		plain("[<who>] (send|repeat|make|retry|resend|replay) [same request|same call|identical request|it|[that] request] [(second|another) time|once more]", sendAgain),
	}
}

// methodOf reads GET, or "posts" and "deleted". It gives "" for any other word.
func methodOf(t sentence.Token) string {
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"} {
		if t.Text == method || t.Kind == sentence.Word && method != "HEAD" && t.Stem == methodStems[method] {
			return method
		}
	}
	return ""
}

var methodStems = map[string]string{"GET": "get", "POST": "post", "PUT": "put", "PATCH": "patch", "DELETE": words.Stem("delete"), "OPTIONS": words.Stem("options")}

var requestLine = regexp.MustCompile(`(?s)^(\w+) +(.*?)(?: HTTP/[\d.]+)?(?:\s+([{\[]\s*["{\[\]}].*))?$`)

func sendRequest(d *draft, m sentence.Match) bool {
	line := requestLine.FindStringSubmatch(m.Text("req"))
	if line == nil {
		return false
	}
	if path, _, _ := strings.Cut(parameter.ReplaceAllString(line[2], ""), "?"); strings.ContainsAny(path, " \n") || strings.Contains(line[2], "\n") {
		return false
	}
	return d.spellRequest(strings.ToUpper(line[1]), line[2], parts{body: line[3]}, m)
}

func sendByMethod(d *draft, m sentence.Match) bool {
	return d.spellRequest(methodOf(m["method"][0]), m.Text("path"), parts{}, m)
}

var httpWords = words.StemSet("response json header body")

// fetchPath grounds a request with no method as a GET, unless it may be a page that is meant.
func fetchPath(d *draft, m sentence.Match) bool {
	maybePage := d.is.Tokens.Has(words.StemSet("request hit")) && !words.Holds(m.Text("path"), "api") && !anyIn(httpWords, words.Stems(joined(d.behavior.Then)))
	return (!maybePage || d.Intake.NoBrowser) && d.spellRequest("GET", m.Text("path"), parts{}, m)
}

var success = action.Operand{Text: "2xx", Bare: true}

var (
	glossFiller  = words.StemSet("all new its their")
	sendingVerbs = words.StemSet(strings.Join(words.Split(sending), " "))
)

// readGloss reads the words that only say what a request or a command is for: a verb and a plain noun.
func readGloss(gloss sentence.Tokens) (sentence.Frame, bool) {
	if gloss = gloss.Without(glossFiller); len(gloss) < 2 || gloss[1:].Has(sendingVerbs) {
		return sentence.Frame{}, false // "the auditor sends"
	}
	if active := sentence.Active(gloss); active != nil {
		gloss = active
	} else if last := len(gloss) - 1; last > 0 && sentence.IsParticiple(gloss[last]) {
		gloss = slices.Concat(gloss[last:], gloss[:last]) // "an order created with …"
	}
	f, ok := sentence.ReadFrame(gloss)
	return f, ok && !f.Object.Empty() && len(f.Phrases) == 0 && len(f.Object.Words) <= 1 && f.Object.Owner == nil && !f.Verb.In(notBusiness)
}

// glossedRequest grounds "cancels order 7 with `POST /orders/7/cancel`", where the request must hold all that the words before it say.
func glossedRequest(d *draft, m sentence.Match) bool {
	f, ok := readGloss(m["gloss"])
	linked := d.is.Tokens.Has(words.StemSet("with via using through by")) || strings.Contains(d.words, "(")
	if !ok || !linked || d.cast.knows(f.Verb) {
		return false
	}
	if f.Object.From != "" {
		d.refer(f.Object)
	}
	if f.Object.Named && f.Object.Name.Kind == sentence.Quote && d.attempt(func() bool { return d.sendNamed(f.Object, m) }) {
		return true
	}
	if !sendRequest(d, m) {
		return false
	}
	c := d.request
	if (f.Verb.In(creating) || f.Verb.In(editing)) && !c.hasBody() {
		return d.miss("the sentence does not give the request's body")
	}
	return (!f.Object.Named || words.Holds(c.String(), f.Object.Name.Text)) && (d.part != given || d.assert(about(action.Status), action.Is, success))
}

// sendNamed grounds `posts the comment "Hi" with` a POST that has no body of its own, by the field that the contract has for the text.
func (d *draft) sendNamed(object sentence.Noun, m sentence.Match) bool {
	path, posts := strings.CutPrefix(m.Text("req"), "POST ")
	op := d.newCall("POST", action.Literal(path)).operation
	if !posts || op == nil || m.Has("any") || mainName(op.Body) == "" || strings.Contains(path, object.Name.Text) {
		return false
	}
	field := sentence.Noun{Words: sentence.Tokens{{Text: mainName(op.Body)}}, Name: object.Name, Named: true}
	return d.spellRequest("POST", path, parts{phrases: []sentence.Phrase{{Prep: "with", Noun: field}}}, m)
}

func sendAgain(d *draft, _ sentence.Match) bool {
	if d.request == nil || !d.is.Tokens.Has(repeats) && !words.Holds(d.words, "again") {
		return false
	}
	again := *d.request
	return d.send(&again, false)
}

var repeats = words.StemSet("repeat retry resend replay same identical second another more")

// spellRequest appends the request that a clause spells out.
func (d *draft) spellRequest(method, written string, p parts, m sentence.Match) bool {
	if !d.settle() || !p.read(m["any1"]) || !p.read(m["any"]) {
		return false
	}
	if !strings.Contains(d.words, written) && d.request != nil && (p.body == "" && len(p.phrases) == 0 || !d.request.hasBody()) {
		return false // the clause borrows its request from the one before, and may only go on about that one
	}
	if manner := m["manner"]; len(manner) > 0 && (p.visitor || !manner[0].Is("second", "another") || d.request != nil) {
		p.visitor, p.member = p.visitor || manner[0].Is("anonymous", "unauthenticated"), p.member || manner[0].Is("authenticated")
	} else if len(manner) > 0 {
		return d.miss("no first request was sent")
	}
	if !d.chooseSender(&p, m.Has("who")) || !d.referTo(&p, written) {
		return false
	}
	path, ok := d.path(sentence.Token{Text: written})
	if !ok {
		return false
	}
	c := d.newCall(method, path)
	kind, ok := d.fillCall(c, p)
	if !ok {
		return false
	}
	if p.visitor {
		c.borrowed = c.borrowed || d.account != ""
		d.become("")
	}
	d.send(c, !c.hasBody() && !p.bare)
	for range p.times - 1 {
		again := *c
		d.send(&again, false)
	}
	d.posts(c, kind)
	return true
}

// chooseSender settles who sends a request. After a visitor was turned away, it is the Test account that looks at what is left.
func (d *draft) chooseSender(p *parts, named bool) bool {
	last := d.request
	switch {
	case len(p.who) > 0:
		return d.takeActor(p.who)
	case p.member && d.account == "":
		return d.cast.test != "" && d.become(d.cast.test) || d.miss("the intake has no Test account whose credentials could be sent")
	case named || last == nil || d.account != "" || d.part == then && (words.Holds(d.words, "401") || words.Holds(d.words, "403")):
	case last.borrowed:
		d.become(d.actor)
	case d.part == then && last.refused:
		d.become(d.cast.test)
	}
	return true
}

// referTo takes "for the order from B2" and "with that id" out of the parts. The request must have a place for them.
func (d *draft) referTo(p *parts, path string) bool {
	refers := p.key
	if p.from != "" && d.from(p.from, "") == nil {
		return false
	}
	var fields []sentence.Phrase
	for _, phrase := range p.phrases {
		if phrase.From == "" && (phrase.Prep != "for" && phrase.Prep != "on" || phrase.Named || !phrase.Definite && phrase.Pronoun == "") {
			fields = append(fields, phrase)
		} else if _, refers = d.refer(phrase.Noun); !refers {
			return false
		}
	}
	p.phrases = fields
	return !refers || parameter.MatchString(path+" "+p.body)
}

// fillCall puts the parts into the call. It gives the kind of record that they speak of.
func (d *draft) fillCall(c *call, p parts) (kind string, ok bool) {
	if p.body == "" && !route.Reads(c.Method) && d.part == when {
		p.body = d.staged.body
	}
	if p.valid && p.body == "" && (c.operation == nil || c.operation.Body == nil) {
		return "", d.miss("no contract says what a valid body is; write it out as JSON")
	}
	if route.Reads(c.Method) && formBody.MatchString(p.body) {
		p.query, p.body = append(p.query, p.body), ""
	}
	for _, query := range p.query {
		filled, ok := d.path(sentence.Token{Text: query})
		if c.addQuery(filled); !ok {
			return "", false
		}
	}
	for _, h := range slices.Concat(d.staged.headers, p.headers) {
		if !d.setHeader(c, h[0], h[1]) {
			return "", false
		}
	}
	if p.body != "" && (p.bare || !d.spellBody(c, p.body, p.raw)) {
		return "", false
	}
	kind = kindOfPath(c.plainPath())
	if len(p.phrases) > 1 && p.phrases[0].Prep == "with" && !p.phrases[0].Named && len(p.phrases[0].Words) == 1 {
		kind, p.phrases = p.phrases[0].Kind(), p.phrases[1:] // "with a message from … to …"
	}
	return kind, !slices.ContainsFunc(p.phrases, func(phrase sentence.Phrase) bool { return !d.putInCall(c, phrase) })
}

var secretName = regexp.MustCompile(`^(Bearer |Token |Basic )?(\$\w+|\.\.\.|…|[A-Z_]*(?:TOKEN|KEY)|[<{$].*[>}])$`)

// setHeader adds a header. A credential that the spec only names is the account's own; any other takes the account's place.
func (d *draft) setHeader(c *call, name, value string) bool {
	filled, ok := action.Text(strings.ReplaceAll(string(action.Literal(value)), `\{unique}`, "{unique}")), true
	switch stand := secretName.FindStringSubmatch(value); {
	case stand == nil || !isCredentialHeader(name):
		if isPlaceholder(value) {
			filled, ok = d.filledIn(value)
		}
	case anyIn(refusals, words.Stems(value)) || anyIn(staleWords, words.Stems(value)):
		return d.miss("no value is known for %s", value)
	case strings.Contains(value, "returned") || d.signedInByRequest():
		filled, ok = d.valueFor(stand[2], "")
		filled = action.Text(stand[1]) + filled
	case d.account == "":
		return d.miss("the intake has no account whose credentials could stand for %s", stand[2])
	case strings.EqualFold(name, "Authorization"):
		return d.ownsSecret(value)
	default:
		c.Headers = append(c.Headers, action.Pair{Name: action.Literal(name), Value: action.Text(stand[1]) + action.Ref(action.Password)})
		return d.ownsSecret(value)
	}
	if c.Headers = append(c.Headers, action.Pair{Name: action.Literal(name), Value: filled}); isCredentialHeader(name) {
		c.borrowed = d.account != ""
		d.become("")
	}
	return ok
}

var (
	staleWords  = words.StemSet("expired revoked wrong bad other another old")
	secretWords = words.StemSet("bearer token basic key api access valid jwt auth secret credentials test password your my")
	signInPaths = words.StemSet("login signin token session auth")
)

// ownsSecret reports whether a placeholder names no more than the acting account's credential.
func (d *draft) ownsSecret(value string) bool {
	rest := without(secretWords, words.Stems(value))
	account, known := d.cast.account(sentence.Tokenize(strings.Join(rest, " "), nil), d.account)
	return known && account == d.account || d.miss("it is not clear whose credential %s is", value)
}

// signedInByRequest reports whether the behavior rests on a request that gives out a token.
func (d *draft) signedInByRequest() bool {
	r := d.postedRecord("")
	return r != nil && r.posted != nil && anyIn(signInPaths, words.Stems(r.posted.plainPath()))
}
