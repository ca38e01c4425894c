package ground

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// parts is what a sentence says of a request beside its method and path.
type parts struct {
	body    string
	raw     bool // the body is meant to be no JSON
	bare    bool // "with no body"
	valid   bool // "with a valid body"
	times   int
	who     sentence.Tokens
	visitor bool
	member  bool   // "with a valid token"
	key     bool   // "with that id"
	from    string // the behavior that the key comes from
	headers [][2]string
	query   []string
	phrases []sentence.Phrase
}

// partShape is one thing that can be said of a request.
type partShape struct {
	pattern sentence.Pattern
	read    func(*parts, sentence.Match) bool
}

const (
	more       = " [[,] [and] <any>]"
	with       = "[with|using|containing|carrying|including|sending|passing|plus] "
	credential = "[api|bearer|access|auth|authentication|session] (token|key|credentials|session|jwt) "
	mostTimes  = 20
)

func partOf(source string, read func(*parts, sentence.Match) bool) partShape {
	return partShape{grammar.Compile("(" + source + ") [<rest>]"), read}
}

func marks(set func(*parts)) func(*parts, sentence.Match) bool {
	return func(p *parts, _ sentence.Match) bool { set(p); return true }
}

var partShapes = []partShape{
	partOf("(without|[with] no) [any|valid] ("+credential+"|authentication|authorization|auth|cookie|login|$login|being $login) | anonymously | anonymous | unauthenticated",
		marks(func(p *parts) { p.visitor = true })),
	partOf("(without|[with] no) [any] (<token> header|header <token>)", func(p *parts, m sentence.Match) bool {
		p.visitor = p.visitor || isCredentialHeader(m.Text("token"))
		return true
	}),
	partOf(with+"(invalid|wrong|bad|made-up|bogus|incorrect|unknown|fake) "+credential, func(p *parts, _ sentence.Match) bool {
		return p.header("Authorization", "Bearer invalid-{unique}")
	}),
	partOf(with+"[bearer|access] token <text>", func(p *parts, m sentence.Match) bool {
		return p.header("Authorization", "Bearer "+strings.TrimPrefix(m.Text("text"), "Bearer "))
	}),
	partOf(with+"(that [bearer|access] token|(returned|issued) token|[bearer|access] token [returned|issued] (from|in|by) <id>)", func(p *parts, m sentence.Match) bool {
		return p.header("Authorization", "Bearer <"+strings.TrimSpace("returned token "+m.Text("id"))+">")
	}),
	partOf(with+"[their|his|her|my|its] [own] [valid|correct] "+credential+"| authenticated | while $login", marks(func(p *parts) { p.member = true })),
	partOf("(as|by) <who> | "+with+"<who> ['s] "+credential, func(p *parts, m sentence.Match) bool {
		p.who = m["who"]
		return !p.who.Has(bodyWords) && !p.who[0].Is("with") && !p.who[0].IsPath()
	}),
	partOf("twice [in row] | <n> times [in row]", func(p *parts, m sentence.Match) bool {
		if p.times = 2; m.Has("n") {
			p.times = count(m, "n")
		}
		return p.times > 0 && p.times <= mostTimes
	}),
	partOf(with+"[request|http] (header <token> [set to|of|:|=|equal to|with value] <val>|<token> header [set to|of|:|=|equal to|with value] <val>)", func(p *parts, m sentence.Match) bool {
		return spellsHeader(m["token"][0]) && headerName.MatchString(m.Text("token")) && p.header(m.Text("token"), m.Text("val"))
	}),
	partOf(with+"[request|http] (header [:] <text>|<text> header|<code>)", func(p *parts, m sentence.Match) bool {
		line := headerLine.FindStringSubmatch(m.Text("text") + m.Text("code"))
		return line != nil && (m.Has("text") || isHeader(line[1])) && p.header(line[1], line[2])
	}),
	partOf(with+"((query [string|parameter|param]|parameter|param|filter) <val>|<code>)", func(p *parts, m sentence.Match) bool {
		query, marked := strings.CutPrefix(m.Text("val")+m.Text("code"), "?")
		p.query = append(slices.Clip(p.query), query)
		return formBody.MatchString(query) && (marked || m.Has("val"))
	}),
	partOf("(with no|without [any]|with empty|no) [request] (body|payload)", marks(func(p *parts) { p.bare = true })),
	partOf(with+"empty (json [object|body|payload]|object)", func(p *parts, _ sentence.Match) bool { return p.spell("{}") }),
	partOf(with+"valid [json|request] (body|payload|data|json)", marks(func(p *parts) { p.valid = true })),
	partOf(with+"(malformed|broken|invalid|raw) [json|request] [body|payload] [:] <text>", func(p *parts, m sentence.Match) bool {
		p.raw = true
		return p.spell(m.Text("text"))
	}),
	partOf(with+"[following|this|these] [json|request|form|text|plain text] (body|payload|data|json|form|field) [of|:|set to] <text>", func(p *parts, m sentence.Match) bool {
		return (m["text"][0].Kind == sentence.Code || startsJSON(m.Text("text"))) && !plainKey.MatchString(m.Text("text")) && p.spell(m.Text("text"))
	}),
	partOf(with+"(text|plain text|request) body <text>", func(p *parts, m sentence.Match) bool { return p.spell(m.Text("text")) }),
	partOf(with+"[following] [:] <text> [(as|in) [its] [json|request] (body|payload|json)]", func(p *parts, m sentence.Match) bool {
		body := m.Text("text")
		if jsonMember.MatchString(body) {
			return p.addMember(body)
		}
		return (startsJSON(body) || m["text"][0].Kind == sentence.Code && formBody.MatchString(body)) && p.spell(body)
	}),
	partOf("(with|using|for|on|where <token1> be) [that|its|this] [returned|new|created|same|generated|<word> 's] <token> [returned|created|saved] [(from|in|by|of) <id>]", func(p *parts, m sentence.Match) bool {
		p.key, p.from = true, m.Text("id")
		return strings.EqualFold(m.Text("token"), "id")
	}),
}

var (
	bodyWords    = words.StemSet("body payload json valid invalid expired revoked")
	headerName   = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	headerLine   = regexp.MustCompile(`^([A-Za-z][\w-]*): *(.*)$`)
	jsonMember   = regexp.MustCompile(`^"?[A-Za-z_]\w*"? *: *\S`)
	plainHeaders = words.NewSet("Accept Authorization Cookie Origin Referer Range Host Prefer Location ETag Allow Vary Link Server Expires")
)

func startsJSON(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// isHeader reports whether a name is a header's by its look alone.
func isHeader(name string) bool {
	hyphened := strings.Contains(name, "-") && (name[0] < 'a' || strings.HasPrefix(name, "x-") || strings.HasPrefix(name, "content-"))
	return plainHeaders[name] || hyphened && headerName.MatchString(name)
}

func isCredentialHeader(name string) bool {
	name = strings.ToLower(name)
	return name == "authorization" || name == "cookie" || strings.Contains(name, "api-key") || strings.Contains(name, "apikey") || strings.Contains(name, "auth") || name == "x-token"
}

func (p *parts) header(name, value string) bool {
	p.headers = append(slices.Clip(p.headers), [2]string{name, value})
	return true
}

func (p *parts) spell(body string) bool {
	first := p.body == ""
	p.body = body
	return first
}

// addMember adds `qty: 0` to the body.
func (p *parts) addMember(written string) bool {
	key, value, _ := strings.Cut(written, ":")
	written = quoted(strings.Trim(key, `" `)) + ":" + value
	if p.body == "" {
		p.body = "{" + written + "}"
	} else {
		p.body = strings.TrimSuffix(p.body, "}") + ", " + written + "}"
	}
	return json.Valid([]byte(p.body))
}

var connectors = words.NewSet(", and with without using as by for on where twice anonymously while plus :")

// startsPart accepts what may follow a part: another one.
func startsPart(ts sentence.Tokens) bool {
	_, isCount := ts[0].Count()
	return ts[0].In(connectors) || isCount || ts[0].Kind == sentence.Code
}

// next reads the part at the start, and gives what follows it.
func (p *parts) next(tokens sentence.Tokens) (rest sentence.Tokens, ok bool) {
	for _, shape := range partShapes {
		if shape.pattern.Each(tokens, func(m sentence.Match) bool {
			read := *p
			if !shape.read(&read, m) {
				return false
			}
			*p, rest = read, m["rest"]
			return true
		}) {
			return rest, true
		}
	}
	return tokens, false
}

// read takes in all of the tokens. What is no other part must be fields: `with name "Pen" and qty 2`.
func (p *parts) read(tokens sentence.Tokens) bool {
	for {
		listed := false
		for len(tokens) > 1 && tokens[0].Is(",", "and") {
			tokens, listed = tokens[1:], true
		}
		if len(tokens) == 0 {
			return true
		}
		var ok bool
		if tokens, ok = p.next(tokens); ok {
			continue
		}
		end := 1
		for ; end < len(tokens); end++ {
			if trial := *p; tokens[end].In(connectors) {
				if _, ok := trial.next(sentence.SkipJoints(tokens[end:])); ok && !tokens[end].Is(":") {
					break
				}
			}
		}
		fields := tokens[:end]
		if listed && !sentence.IsPreposition(fields[0]) {
			fields = slices.Concat(sentence.Tokenize("with", nil), fields)
		}
		phrases, ok := readFields(fields)
		if !ok {
			return false
		}
		p.phrases, tokens = slices.Concat(p.phrases, phrases), tokens[end:]
	}
}

// readFields reads phrases in which a field's name may be a code span: with `qty` set to 0.
func readFields(tokens sentence.Tokens) ([]sentence.Phrase, bool) {
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		before := func(texts ...string) bool { return i+1 < len(tokens) && tokens[i+1].Is(texts...) }
		named := before("set", "of", "=", ":", "equal", "field", "parameter", "true", "false", "null") || i+1 < len(tokens) && tokens[i+1].IsValue() ||
			i > 0 && tokens[i-1].Is("without", "empty", "blank", "no")
		if t.Kind == sentence.Code && named && plainKey.MatchString(t.Text) || t.Kind == sentence.Quote && before("set", "=", "field") {
			tokens[i].Kind, tokens[i].Stem, tokens[i].Proper = sentence.Word, "", false
		}
		if t.Is("true", "false", "null") {
			tokens[i].Kind, tokens[i].Stem = sentence.Symbol, ""
		}
		if t.Is("no") && i > 0 && tokens[i-1].Is("with") {
			tokens[i-1].Text, tokens[i].Text, tokens[i].Stem = "without", "a", "a"
		}
	}
	return sentence.ReadPhrases(tokens)
}
