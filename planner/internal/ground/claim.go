package ground

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// claim is what a clause says of a value: "is at least 2", `starts with "P"`, "is empty".
type claim struct {
	test  action.Test
	value sentence.Token
	upTo  *sentence.Token // the other end of "between 2 and 5"
}

type relation struct {
	pattern sentence.Pattern
	test    action.Test
}

func relates(source string, test action.Test) relation {
	return relation{grammar.Compile(source), test}
}

const being = "[be|remain|stay|become|of|that be|which be] "

var relations = []relation{
	relates(being+"(empty|blank) [list|array|string|object] | (have|contain) no (item|entry|element|result|record)", action.IsEmpty),
	relates(being+"(non-empty|nonempty) [list|array|string|object]", action.IsNotEmpty),
	relates("be (present|returned|included|set) | exist", action.Exists),
	relates("be (absent|missing|omitted|left out)", action.DoesNotExist),
	relates("[$equal|of|set to|equal to|as|:|with [value] [of]|have value [of]|come back as|be returned as] [exactly] <token>", action.Is),
	relates("[that|which] (contain|include|mention|name) [text|string|word|value|line|message] <token>", action.Contains),
	relates("[that|which] (start|begin|beginning) with [text|line] <token>", action.StartsWith),
	relates("[that|which] end (with|in) [text|line] <token>", action.EndsWith),
	relates(being+"((at least|no (less|fewer) than|(greater|more) than or equal to) <token>|<token> or more|between <token> and <token1>)", action.AtLeast),
	relates(being+"((at most|no (more|greater) than|less than or equal to|up to) <token>|<token> or (less|fewer))", action.AtMost),
	relates(being+"((more|greater|higher|larger) than|above|over) <token>", action.MoreThan),
	relates(being+"((less|fewer|lower|smaller) than|below|under) <token>", action.LessThan),
}

var signs = map[string]string{">": "is more than", ">=": "is at least", "≥": "is at least", "<": "is less than", "<=": "is at most", "≤": "is at most", "==": "is"}

// readClaim reads the whole of the tokens as a claim. Its value may still be a word of English.
func readClaim(tokens sentence.Tokens) (claim, bool) {
	if len(tokens) == 0 || len(tokens) > 8 {
		return claim{}, false
	}
	if spelled := signs[tokens[0].Text]; spelled != "" && tokens[0].Kind == sentence.Symbol {
		tokens = slices.Concat(sentence.Tokenize(spelled, nil), tokens[1:])
	}
	for _, r := range relations {
		m := r.pattern.Match(tokens)
		if m == nil {
			continue
		}
		c := claim{test: r.test}
		if m.Has("token1") {
			c.upTo = &m["token1"][0]
		}
		if m.Has("token") {
			c.value = m["token"][0]
		}
		// "is a UUID" and "contains an `id`" name a kind of thing, and no value.
		last := len(tokens) - 1
		return c, !m.Has("token") || last == 0 || !tokens[last-1].Is("a", "an") || c.value.Kind == sentence.Quote
	}
	return claim{}, false
}

var amount = regexp.MustCompile(`^\p{Sc}(\d+(?:,\d{3})*(?:\.\d+)?)$`)

// wanted gives the operand for a value of the spec, as a field of the given place would hold it.
func (d *draft) wanted(t sentence.Token, at locus) (action.Operand, bool) {
	example := ""
	if at.schema != nil {
		example = string(at.schema.Example)
	}
	sum := amount.FindStringSubmatch(t.Text)
	switch {
	case isPlaceholder(t.Text):
		value, ok := d.filledIn(t.Text)
		return action.Operand{Text: value, Bare: true}, ok
	case parameter.MatchString(t.Text) && t.IsPath():
		value, ok := d.path(t)
		return text(value), ok
	case sum != nil && t.Kind == sentence.Symbol && !amount.MatchString(strings.Trim(example, `"`)):
		digits := strings.ReplaceAll(sum[1], ",", "")
		inCents := words.Holds(strings.Join(words.Split(at.path), " "), "cents") || at.is("integer") || example != digits && example == strings.ReplaceAll(digits, ".", "")
		return action.Operand{Text: action.Text(digits), Bare: true}, !inCents || d.miss("the API may count %s in cents; give the number as it sends it", t.Text)
	case t.Kind == sentence.Quote && (at.is("number") || at.is("integer") || at.is("boolean") || !at.is("string") && (t.Text == "true" || t.Text == "false")):
		t.Kind = sentence.Code
	case t.Kind == sentence.Code && at.is("string") && t.Text != "null":
		return text(action.Literal(strings.Trim(t.Text, `"`))), true
	case t.Kind == sentence.Word:
		_, isCount := t.Count()
		known := example == quoted(t.Text) || at.schema != nil && slices.ContainsFunc(at.schema.Enum, func(raw json.RawMessage) bool { return string(raw) == quoted(t.Text) })
		return operand(t), isCount || known || t.Is("true", "false", "null") || d.request != nil && strings.Contains(string(d.request.JSON), ": "+quoted(t.Text))
	}
	return operand(t), true
}

// claims appends the checks for a claim about a subject.
func (d *draft) claims(subject action.Subject, c claim, at locus) bool {
	if !c.test.TakesValue() {
		return d.check(subject, c.test, nothing)
	}
	want, ok := d.wanted(c.value, at)
	compares := c.test == action.AtLeast || c.test == action.AtMost || c.test == action.MoreThan || c.test == action.LessThan
	if !ok || compares && !want.Bare || !want.Bare && want.Text == "" && c.test != action.Is {
		return false
	}
	if c.upTo == nil {
		return d.check(subject, c.test, want)
	}
	return !d.is.Negated && d.check(subject, c.test, want) && d.claims(subject, claim{test: action.AtMost, value: *c.upTo}, at)
}

var operators = map[action.Test]string{action.Is: "==", action.AtLeast: ">=", action.AtMost: "<=", action.MoreThan: ">", action.LessThan: "<"}

// condition writes a claim about a member of "@" as a JSONPath filter.
func (d *draft) condition(at locus, c claim) (string, bool) {
	want, ok := d.wanted(c.value, at)
	value := string(want.Text)
	switch {
	case !ok || operators[c.test] == "" || c.upTo != nil:
		return "", false
	case len(want.Text.Refs()) > 0 && !at.is("number") && !at.is("integer"):
		return at.path + operators[c.test] + "'" + value + "'", at.is("string")
	case !want.Bare:
		value = pathString(want.Text.Plain())
	}
	return at.path + operators[c.test] + value, true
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

var containing = words.StemSet("contain include mention start end")

// textTest is Contains, unless the clause says where in the text.
func (d *draft) textTest() action.Test {
	for i, t := range d.is.Tokens[1:] {
		if before := d.is.Tokens[i]; t.Is("with") && (before.Stem == "start" || before.Stem == "begin") {
			return action.StartsWith
		} else if t.Is("with", "in") && before.Stem == "end" {
			return action.EndsWith
		}
	}
	return action.Contains
}

// denies reports whether the clause has a "no" of its own, which then stands for a negation.
func (d *draft) denies() bool {
	if !slices.ContainsFunc(d.is.Tokens, func(t sentence.Token) bool { return t.Is("no") }) {
		return true
	}
	d.is.Negated = !d.is.Negated
	return d.is.Negated
}

// alternatives splits `"a" or "b"` under a negation, and `neither "a" nor "b"`, each of which is then denied. Anything else is one item.
func (d *draft) alternatives(tokens sentence.Tokens) []sentence.Tokens {
	compares := len(tokens) > 2 && tokens[2].Is("than") // "no more than 3"
	if len(tokens) > 1 && tokens[0].Is("neither", "no") && !d.is.Negated && !compares {
		d.is.Negated, tokens = true, tokens[1:]
	}
	var items []sentence.Tokens
	for d.is.Negated && tokens.Has(eitherOr) {
		at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.In(eitherOr) || t.Is(",") })
		if at > 0 {
			items = append(items, tokens[:at])
		}
		tokens = tokens[at+1:]
	}
	return append(items, tokens)
}

var eitherOr = words.NewSet("or nor")
