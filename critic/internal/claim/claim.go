// Package claim reads a Then as the claims that it makes, and a step's lines as
// what they assert. It is a second opinion, so it shares no code with the planner's reading.
package claim

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/words"
)

// Polarity says whether something is claimed to be there or not to be.
type Polarity int

// Where the words leave any doubt, the polarity is Unsure, and nothing is made of it.
const (
	Unsure Polarity = iota
	Present
	Absent
)

// Claim is one clause of a Then.
type Claim struct {
	Text     string
	Values   []Value
	Polarity Polarity
	// Either marks a clause with "or", which one of its values satisfies.
	Either bool
	// Asserts marks a clause with a verb of its own, which looking alone cannot satisfy.
	Asserts bool
	// Compares marks a clause that bounds a number, and does not fix it.
	Compares bool
	// Link is the clause by which lines name it, in a plan whose lines all do.
	Link string
}

// Kind is the sort of a value.
type Kind int

// The kinds of value.
const (
	Quoted Kind = iota
	Code        // a code span, or a word such as an address or a file name
	Number
	Name // words that only their capitals mark
)

// Value is a text or number that a claim spells out.
type Value struct {
	Kind Kind
	Text string
	// Names marks one that only says where to look, as in `the "Orders" page` or `page 2`.
	Names bool
	// Counts marks a number of things, as in "3 rows".
	Counts bool
	// Step marks a number by which something changes, and Spelled one that is written as a word.
	Step, Spelled bool
}

type token struct {
	text     string // in lower case; a value's is empty
	value    *Value
	from, to int

	// Only tokenizeProse sets these: its place among the tokens, and its text and what stands before that, as written.
	number          int
	written, before string
}

var (
	tokenPattern = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\B'[^'\\s][^']*'\\B|<[^<>]*>|\\{[^{}]*\\}|[\\pL\\pN/][\\pL\\pN_/@+-]*(?:[.," +
		":?=&][\\pL\\pN/][\\pL\\pN_/@+-]*)*|[,;.]")
	numeral    = regexp.MustCompile(`^\d+(?:,\d{3})*(?:\.\d+)?$|^[1-5]xx$`)
	datum      = regexp.MustCompile(`@|^/\w|\d.{4}|.{4}\d`)
	behaviorID = regexp.MustCompile(`^(?:B|A|AC|REQ)-?\d+(?:\.\d+)?$|^\d+(?:st|nd|rd|th|-[a-z]+)$`)
)

func tokenize(text string) []token {
	var tokens []token
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		t, word := token{from: at[0], to: at[1]}, text[at[0]:at[1]]
		switch {
		case word[0] == '"' || word[0] == '\'':
			t.value = &Value{Kind: Quoted, Text: word[1 : len(word)-1]}
		case word[0] == '`':
			t.value = &Value{Kind: Code, Text: word[1 : len(word)-1]}
			if numeral.MatchString(t.value.Text) {
				t.value.Kind = Number
			}
			if code, reason, _ := strings.Cut(t.value.Text, " "); isReason(code, reason) {
				t.value = &Value{Kind: Number, Text: code}
			}
		case strings.HasSuffix(text[:t.from], "every ") && strings.HasPrefix(text[t.to:], " seconds"): // how often, which no look shows
			t.text = "few"
		case numeral.MatchString(word):
			t.value = &Value{Kind: Number, Text: word}
		case datum.MatchString(word) && !behaviorID.MatchString(word) && word[0] != '<' && word[0] != '{':
			t.value = &Value{Kind: Code, Text: word}
		case strings.HasPrefix(text[t.to:], "'t") || strings.HasPrefix(text[t.to:], "’t"):
			t.text = "not" // isn't, can't and their like
		default:
			t.text = strings.ToLower(word)
		}
		tokens = append(tokens, t)
	}
	for i := 1; i+1 < len(tokens); i++ {
		if tokens[i].text == "then" && isVerb(tokens[i+1]) && endsInSubject(tokens[:i]) { // "it then appears" is one clause
			tokens[i].text = "also"
		}
	}
	return tokens
}

var request = regexp.MustCompile(`^(?:GET|POST|PUT|PATCH|DELETE) /`)

// isReason reports whether the words are the reason phrase of a status, as in `201 Created`.
func isReason(code, words string) bool {
	n, _ := strconv.Atoi(code)
	return words != "" && strings.EqualFold(words, http.StatusText(n))
}

var (
	joints = words.NewSet(", ; . and but while whereas then")
	// leadIn starts a phrase that belongs to the clause after it.
	leadIn = words.NewSet("after when once if on upon by in at for within before")
	verbs  = words.NewSet(`is are was were has have had does do did can cannot will shall should must not
		shows show sees see appears appear contains contain includes include reads says displays lists returns responds answers prints
		gets get lands land receives receive arrives stay stays remain remains leaves finds asks exists exits disappears opens closes
		equals becomes`)
)

// Read parts a Then into its claims.
func Read(then string) []Claim {
	var claims []Claim
	for _, clause := range clauses(withoutEpithet(tokenize(then))) {
		claims = append(claims, claimOf(then[clause[0].from:clause[len(clause)-1].to], clause))
	}
	return claims
}

// ReadLinked reads a clause that lines name by link. Its text may have more quotes than the link has.
func ReadLinked(link, text string) []Claim {
	claims := Read(text)
	for i := range claims {
		if claims[i].Link = link; !strings.Contains(link, claims[i].Text) {
			claims[i].Text = link
		}
	}
	return claims
}

// clauses cuts at commas and conjunctions. A piece without a verb, such as an
// item of a list, stays with the clause beside it.
func clauses(tokens []token) [][]token {
	var found [][]token
	start, end := -1, 0 // of the clause so far
	open := false       // it still wants a verb
	for from := 0; from < len(tokens); {
		n := slices.IndexFunc(tokens[from:], func(t token) bool { return joints[t.text] })
		if n < 0 {
			n = len(tokens) - from
		}
		if piece := tokens[from : from+n]; n > 0 {
			whole := isClause(piece) && (!open || piece[0].text != "who" && piece[0].text != "which")
			contrasts := from > 0 && slices.Contains([]string{"while", "whereas", ";", "."}, tokens[from-1].text)
			if start >= 0 && !open && (whole || (leadIn[piece[0].text] || contrasts) && from+n < len(tokens)) {
				found, start = append(found, tokens[start:end]), -1
			}
			if start < 0 {
				start, open = from, true
			}
			end, open = from+n, open && !whole
		}
		from += n + 1
	}
	if start >= 0 {
		found = append(found, tokens[start:end])
	}
	return found
}

func isClause(piece []token) bool {
	words := wordsOf(piece)
	if verbs.HasAny(words) {
		return true
	}
	inflected := func(word string) bool { return strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ed") }
	return !leadIn[words[0]] && len(words) >= 3 && slices.ContainsFunc(words[1:], inflected)
}

// wordsOf lists the tokens' words, with # for a value.
func wordsOf(tokens []token) []string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		if words[i] = t.text; t.value != nil {
			words[i] = "#"
		}
	}
	return words
}

var (
	places = words.StemSet(
		"page tab form list table section column dialog screen menu panel view sidebar step version field group folder filter account")
	comparatives = words.NewSet("more fewer less higher lower")
	ordinals     = words.NewSet("page step version level line column row")
	compares     = regexp.MustCompile(
		`\b(?:least|most|more|less|fewer|over|under|above|below|up to|between|than|exceeds?|within|maximum|minimum)\b`)
)

func claimOf(text string, tokens []token) Claim {
	words := wordsOf(tokens)
	shape := strings.Join(words, " ")
	c := Claim{
		Text: text, Polarity: polarity(shape), Either: slices.Contains(words, "or"),
		Asserts: verbs.HasAny(words) && !leadIn[words[0]], Compares: compares.MatchString(shape),
	}
	for i, t := range tokens {
		if t.value == nil {
			continue
		}
		before, after := "", ""
		if i > 0 {
			before = words[i-1]
		}
		if i+1 < len(words) {
			after = words[i+1]
		}
		v := *t.value
		v.Step = v.Kind == Number && (before == "by" || comparatives[after] && !strings.Contains(shape, "or "+after))
		if v.Names = ordinals[before] || before == "from" && strings.Contains(shape, "from # to #"); v.Kind != Number {
			v.Names = after == "s" || places[stem(after)] && !verbs[after] || places[stem(before)] && !verbs[before] || before == "under" ||
				before == "in" || before == "on" ||
				v.Kind == Code && request.MatchString(v.Text)
		}
		v.Counts = v.Kind == Number && !v.Names && strings.HasSuffix(after, "s") && !verbs[after]
		c.Values = append(c.Values, v)
	}
	return c
}

const showing = `shown?|shows|showing|visible|displays?|displayed|lists|listed|present|appears?|sees?|seen|contains?|includes?|included|` +
	`offers?|offered|exists?|among|there|mentions?`

var (
	denial = regexp.MustCompile(`\b(?:not|never|no longer|cannot) (?:t |be |even |longer )?(?:(?:(?:redirected|taken) to|list|` + showing +
		`)\b|#)` +
		`|\b(?:is|are) (?:gone|absent|hidden|out of the)\b|\b(?:disappears?|vanish(?:es)?|neither)\b|\bno (?:\w+ )?#`)
	statement = regexp.MustCompile(`\b(?:` +
		showing + `|reads|says|prints|returns|answers)\b|\b(?:is|are|be|equals?|asks|exits|status|code|with|(?:lands?|stays?) ` +
		`on|(?:redirected|taken|sent) to) (?:an? |the \w+ )?#`)
	// reason is the name of a status, which denies nothing.
	reason = regexp.MustCompile(`# (?:not found|no content|not modified|(?:method )?not allowed)`)
	doubt  = regexp.MustCompile(
		`\b(?:not|no|never|cannot|nor|neither|none|nothing|nobody|zero|without|instead|rather|except|other|else|unless|only|from|` +
			`replac\w+` +
			`|gone|absent|hidden|hides?|remov\w+|leaves?|left|empty|clear\w*|clos\w+|stops?|disappears?|vanish\w*|missing|lacks?|omit\w*|` +
			`exclud\w+|until|briefly|before)\b` +
			`|# (?:\w+ )?(?:is|are|was|gets) (?:delet|archiv|cancel|dismiss|dropp|mov|purg|filter)`)
)

func polarity(shape string) Polarity {
	shape = reason.ReplaceAllString(shape, "#")
	switch denials := len(denial.FindAllString(shape, -1)); {
	case denials == 1:
		return Absent
	case statement.MatchString(shape) && !doubt.MatchString(shape):
		return Present
	}
	return Unsure
}
