package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/words"
)

// endsInSubject reports whether all that stands after the last joint is a short subject, such as "it" or "the new version".
func endsInSubject(tokens []token) bool {
	from := len(tokens)
	for from > 0 && !joints[tokens[from-1].text] {
		from--
	}
	last := tokens[from:]
	if len(last) == 1 {
		return pronouns[last[0].text]
	}
	return len(last) > 1 && len(last) <= 3 && determiners[last[0].text] && !isClause(last) &&
		!slices.ContainsFunc(last, func(t token) bool { return commands[stem(t.text)] })
}

// whoAside finds the words that say who the subject is, in "Rita, who is a reporter, sees it". Where the sentence's own verb
// does not follow them, end is past the last token. Without such words, from is 0.
func whoAside(tokens []token) (from, end int) {
	who := slices.IndexFunc(tokens, func(t token) bool { return t.text == "who" })
	if which := slices.IndexFunc(tokens, func(t token) bool { return t.text == "which" }); who < 0 && which > 1 &&
		tokens[which-1].text == "," {
		who = which
	}
	if who < 1 || who+1 == len(tokens) || verbAt(tokens[:who]) >= 0 {
		return 0, 0
	}
	from, end = who, who+1+max(auxiliariesAt(tokens, who+1), 1)
	if tokens[who-1].text == "," {
		from--
		if n := slices.IndexFunc(tokens[who:], func(t token) bool { return t.text == "," }); n > 0 {
			return from, who + n + 1
		}
	}
	if n := verbAt(tokens[end:]); n >= 0 {
		return from, end + n
	}
	return from, len(tokens)
}

// withoutWho joins a subject to its verb. The subject alone claims nothing, and the words between them must not hide what does.
func withoutWho(tokens []token) []token {
	if from, end := whoAside(tokens); from > 0 && end < len(tokens) {
		return slices.Concat(tokens[:from], tokens[end:])
	}
	return tokens
}

// epithetAt counts the tokens, with both commas, that only say who the name before them is: "Ann Ruiz, an admin, is not".
func epithetAt(tokens []token, at int) int {
	const longest = 4
	if at == 0 || at+2 >= len(tokens) || tokens[at].text != "," || tokens[at+1].text != "a" && tokens[at+1].text != "an" {
		return 0
	}
	n := slices.IndexFunc(tokens[at+1:], func(t token) bool { return t.text == "," })
	if end := at + 1 + n; n < 2 || n > longest || end+1 == len(tokens) || verbAt(tokens[at:end]) >= 0 || !isVerb(tokens[end+1]) {
		return 0
	}
	return n + 2
}

func withoutEpithet(tokens []token) []token {
	for at := range tokens {
		if n := epithetAt(tokens, at); n > 0 {
			return slices.Concat(tokens[:at], tokens[at+n:])
		}
	}
	return tokens
}

// withoutApposition joins "the new order, A-17, opens" into one piece.
func withoutApposition(tokens []token) []token {
	at := slices.IndexFunc(tokens, func(t token) bool { return t.text == "," })
	end := at + 1 + slices.IndexFunc(tokens[at+1:], func(t token) bool { return t.text == "," })
	if at < 1 || end <= at+1 || end > at+4 || end+1 == len(tokens) || verbAt(tokens[:end]) >= 0 || tokens[at-1].value != nil ||
		tokens[at+1].value == nil || !isVerb(tokens[end+1]) {
		return tokens
	}
	return slices.Concat(tokens[:at], tokens[at+1:end], tokens[end+1:])
}

func isOnlySubject(tokens []token) bool {
	from, end := whoAside(tokens)
	return from > 0 && end == len(tokens)
}

var naming = words.NewSet("named called titled")

// withNamed has the "it" that starts a piece stand for the record that the piece before has named.
func withNamed(piece, before []token) []token {
	at := slices.IndexFunc(before, func(t token) bool { return naming[t.text] }) + 1
	if at == 0 || at == len(before) || before[at].value == nil {
		return piece
	}
	it := piece[0]
	it.text, it.value = "", before[at].value
	return slices.Concat([]token{it}, piece[1:])
}

// seesControl is a fact whose subject only says who looks, and whose object is a control.
var seesControl = regexp.MustCompile(
	`^(?:(?:does|do|can|cannot|should|must|not|t|no|longer|still|also) )*sees? (?:the |an? )?# (?:tab|menu)$`)

func (f Fact) isOfControl(l Line) bool {
	return seesControl.MatchString(strings.Join(f.Predicate.Words, " ")) && f.Predicate.Values[0].In(Line{Used: l.Asserted})
}
