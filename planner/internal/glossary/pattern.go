package glossary

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// token is a word, a mark of punctuation or, in a pattern, a parameter.
type token struct {
	text       string
	start, end int  // in the source
	quote      span // the inside of the quotes that it stands in; zero outside any
	parameter  bool
}

type span struct{ start, end int }

func (t token) quoted() bool { return t.quote != span{} }

// pattern is a tokenized sentence, without its articles and final punctuation.
type pattern struct {
	source string
	tokens []token
}

var (
	quotation     = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\B'[^']*'\\B")
	sentenceToken = regexp.MustCompile(`[\pL\pN\pM]+|\S`)
	patternToken  = regexp.MustCompile(`\\\{|\{[\pL_][\pL\pN_-]*\}|[\pL\pN\pM]+|\S`)
	plainMarks    = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ", "\u202f", " ")
)

// notValues are the words that an unquoted value never holds. They join clauses,
// qualify them or point elsewhere, and a parameter must not swallow a part of the claim.
var notValues = strings.Fields(`and but or nor then not no never only except without with while when unless if
	after before until again instead of in on at to from for by into under as is are was were
	it its them their him his her he she they this that these those`)

func readPattern(text string) pattern  { return tokenize(text, patternToken) }
func readSentence(text string) pattern { return tokenize(text, sentenceToken) }

func tokenize(text string, words *regexp.Regexp) pattern {
	p := pattern{source: strings.TrimRight(strings.TrimSpace(plainMarks.Replace(text)), ".!;,: ")}
	at := 0
	for _, q := range quotation.FindAllStringIndex(p.source, -1) {
		p.scan(words, span{at, q[0]}, span{})
		inside, before := span{q[0] + 1, q[1] - 1}, len(p.tokens)
		if p.scan(words, inside, inside); len(p.tokens) == before {
			p.tokens = append(p.tokens, token{start: inside.start, end: inside.end, quote: inside})
		}
		at = q[1]
	}
	p.scan(words, span{at, len(p.source)}, span{})
	return p
}

func (p *pattern) scan(words *regexp.Regexp, part, quote span) {
	for _, at := range words.FindAllStringIndex(p.source[part.start:part.end], -1) {
		t := token{start: part.start + at[0], end: part.start + at[1], quote: quote}
		switch t.text = norm.NFC.String(p.source[t.start:t.end]); {
		case t.text == `\{`:
			t.text = "{"
		case len(t.text) > 1 && t.text[0] == '{':
			t.text, t.parameter = t.text[1:len(t.text)-1], true
		case !t.quoted() && p.isArticle(t):
			continue
		}
		p.tokens = append(p.tokens, t)
	}
}

func (p pattern) isArticle(t token) bool {
	word := t.text
	if t.start == 0 {
		word = strings.ToLower(word)
	}
	article := word == "a" || word == "an" || strings.EqualFold(word, "the")
	return article && t.end < len(p.source) && p.standsAlone(t)
}

func (p pattern) standsAlone(t token) bool {
	return (t.start == 0 || p.source[t.start-1] == ' ') && p.endsWord(t)
}

func (p pattern) endsWord(t token) bool { return t.end == len(p.source) || p.source[t.end] == ' ' }

func (p pattern) parameters() []string {
	var names []string
	for _, t := range p.tokens {
		if t.parameter {
			names = append(names, t.text)
		}
	}
	return names
}

// shape is the same for two patterns that differ only in what matching forgives.
func (p pattern) shape() string {
	parts := make([]string, len(p.tokens))
	for i, t := range p.tokens {
		switch {
		case t.parameter:
			parts[i] = "{}"
		case t.quoted():
			parts[i] = t.text
		default:
			parts[i] = strings.ToLower(t.text)
		}
	}
	return strings.Join(parts, " ")
}

// values gives each parameter the text that it took.
type values map[string]string

// readings returns the ways, two at most, in which the sentence fits the pattern.
func (p pattern) readings(sentence pattern, known values) []values {
	var found []values
	deadEnds := map[[2]int]bool{}
	var from func(i, j int, got values)
	from = func(i, j int, got values) {
		for ; i < len(p.tokens) && !p.tokens[i].parameter; i, j = i+1, j+1 {
			if j == len(sentence.tokens) || !sameWord(p.tokens[i], sentence.tokens[j]) {
				return
			}
		}
		if i == len(p.tokens) {
			if j == len(sentence.tokens) {
				found = append(found, got)
			}
			return
		}
		if deadEnds[[2]int{i, j}] {
			return
		}
		before := len(found)
		for _, take := range sentence.candidates(j, p.tokens[i]) {
			if earlier, has := got[p.tokens[i].text]; len(found) < 2 && (!has || earlier == take.text) {
				next := values{p.tokens[i].text: take.text}
				maps.Copy(next, got)
				from(i+1, take.next, next)
			}
		}
		deadEnds[[2]int{i, j}] = len(found) == before
	}
	from(0, 0, known)
	return found
}

// sameWord forgives case, but not between two quotations: those are the target's own words.
func sameWord(a, b token) bool {
	if a.quoted() && b.quoted() {
		return a.text == b.text
	}
	return strings.EqualFold(a.text, b.text)
}

// taken is a value for a parameter, and the token that follows it.
type taken struct {
	text string
	next int
}

// candidates lists the values that the parameter could take from token j on.
func (p pattern) candidates(j int, parameter token) []taken {
	if j == len(p.tokens) {
		return nil
	}
	wholeQuote := parameter.quote == span{parameter.start, parameter.end}
	first := p.tokens[j]
	if first.quoted() && (wholeQuote || !parameter.quoted()) {
		return p.wholeQuotation(j)
	}
	var all []taken
	for k := j; k < len(p.tokens) && p.tokens[k].quote == first.quote; k++ {
		if !first.quoted() && p.endsValue(p.tokens[k]) {
			break
		}
		text := p.source[first.start:p.tokens[k].end]
		if !wholeQuote || looksLikeValue(text) {
			all = append(all, taken{text, k + 1})
		}
	}
	return all
}

func (p pattern) wholeQuotation(j int) []taken {
	quote := p.tokens[j].quote
	if j > 0 && p.tokens[j-1].quote == quote {
		return nil
	}
	for j < len(p.tokens) && p.tokens[j].quote == quote {
		j++
	}
	return []taken{{p.source[quote.start:quote.end], j}}
}

func (p pattern) endsValue(t token) bool {
	if t.text == "," || t.text == ";" {
		return p.endsWord(t)
	}
	return p.standsAlone(t) && slices.Contains(notValues, strings.ToLower(t.text))
}

// looksLikeValue tells a number, address or file name, which people leave unquoted, from prose.
func looksLikeValue(text string) bool {
	return !strings.Contains(text, " ") &&
		(strings.ContainsFunc(text, unicode.IsDigit) || strings.ContainsAny(text, "@/._"))
}
