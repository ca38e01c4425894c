package clause

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// Lexicon reports whether a page shows a text, in any case, and whether it is the name of a control.
type Lexicon func(text string) (known, control bool)

const longestName = 16 // tokens

// named joins the words of each name that the lexicon knows into one token, so that no clause or phrase is cut inside it.
func named(tokens sentence.Tokens, lexicon Lexicon) sentence.Tokens {
	var out sentence.Tokens
	for i := 0; i < len(tokens); i++ {
		n := max(nameAt(tokens, i, lexicon), answerAt(tokens[i:]))
		if n == 0 {
			out = append(out, tokens[i])
			continue
		}
		var raw strings.Builder
		for _, t := range tokens[i : i+n] {
			raw.WriteString(t.Raw)
		}
		out = append(out, sentence.Token{Kind: sentence.Name, Text: strings.TrimSpace(raw.String()), Raw: raw.String()})
		i += n - 1
	}
	return out
}

func nameAt(tokens sentence.Tokens, i int, lexicon Lexicon) int {
	first := tokens[i]
	if first.Kind == sentence.Mark || IsQuoted(first) || first.Raw == "" {
		return 0
	}
	initial, _ := utf8.DecodeRuneInString(first.Text)
	capital := !unicode.IsLower(initial)
	for n := min(longestName, len(tokens)-i); n > 1; n-- {
		span := tokens[i : i+n]
		if last := span[n-1]; last.Kind == sentence.Mark && !last.Is(")", "?") || i+n < len(tokens) && tokens[i+n].Raw == "" ||
			slices.ContainsFunc(span, IsQuoted) {
			continue
		}
		if _, noun := nouns.spelledAt(span); noun == n && !capital {
			continue
		}
		if after := tokens[i+n:]; first.Text == "new" && i > 0 && tokens[i-1].Is("the") && !nouns.starts(after) {
			continue // "the new order" is what New order has made
		}
		known, control := lexicon(span.String())
		// A name in lower case could as well be the sentence's own words.
		isStage := n == 2 && first.Is("in", "on", "under") && span[1].In(stages)
		if known && (capital || isStage || control && !isFunctionWord(first) && !isFunctionWord(span[n-1]) && !startsVerb(tokens, i)) &&
			slices.ContainsFunc(span, isContent) {
			return n
		}
	}
	return 0
}

// markTitles takes a word in lower case for a name where a record is called so, unless the sentence counts it or has a meaning for it.
func markTitles(tokens sentence.Tokens, isTitle func(string) bool) {
	for i, t := range tokens {
		counted := i > 0 && (isCount(tokens[i-1]) || tokens[i-1].Is("a", "an", "no", "all", "every", "each", "other", "new") ||
			tokens[i-1].In(possessives))
		switch lower := t.Text == strings.ToLower(t.Text); {
		case t.Kind != sentence.Word || counted || !isTitle(t.Text):
		case lower && !Knows(tokens[i:]):
			tokens[i].Proper = true
		case !lower && nouns.starts(sentence.Tokenize(strings.TrimSuffix(t.Text, "s"), nil)) && words.IsPlural(t.Text): // "Windows"
			tokens[i].Kind = sentence.Name
		}
	}
}

// stages make a status of the preposition before them: "in progress", "on hold".
var stages = words.NewSet("progress review hold stock transit development testing approval")

// answerAt counts the words of a button such as "Yes, delete it".
func answerAt(tokens sentence.Tokens) int {
	if len(tokens) < 3 || !tokens[0].Proper || !tokens[0].Is("yes", "no") || !tokens[1].Is(",") || tokens[2].Kind != sentence.Word {
		return 0
	}
	if verb, _ := acts.at(tokens[2:]); tokens[2].Is("then", "and", "the", "which") || leadIns.starts(tokens[2:]) ||
		slices.Contains([]Verb{Go, Click, Reload, Wait, Look, Fill, Select, Back}, verb) {
		return 0
	}
	return segmentEnd(tokens, 2)
}

// title matches a name with a preposition inside it, as in "Bridge of Sighs".
const title = `\p{Lu}\pL*(?: \p{Lu}\pL*)*(?: (?:in|of|on|at|to|for|from|with|by|of the|of an?)(?: \p{Lu}\pL*)+)+`

var wholeTitle, innerTitle = regexp.MustCompile(`^` + title + `$`), regexp.MustCompile(` ` + title)

// IsTitle reports whether a text could be one name, though it holds a preposition.
func IsTitle(text string) bool { return wholeTitle.MatchString(text) }

// HasTitle reports whether some of the words, other than the first, could be.
func HasTitle(tokens sentence.Tokens) bool { return innerTitle.MatchString(tokens.String()) }

func startsVerb(tokens sentence.Tokens, i int) bool {
	_, n := acts.at(tokens[i:])
	return n > 0 && (i == 0 || !tokens[i-1].In(sentence.Articles))
}

func isFunctionWord(t sentence.Token) bool { return sentence.IsGrammar(t) || t.In(determiners) }
func isContent(t sentence.Token) bool      { return t.Kind != sentence.Mark && !isFunctionWord(t) }

// IsArrow reports whether a token parts the names of a menu path.
func IsArrow(t sentence.Token) bool {
	return slices.Contains([]string{">", ">>", "->", "→", "»", "›", "=>", "/", "|"}, t.Text) && !IsQuoted(t)
}

// verbatim finds a value that follows a colon and runs to the end of the sentence.
var verbatim = regexp.MustCompile(`(?is)^([^"'` + "`" +
	`]*?\b(?:run|execute|with|text|query|statement|command|message|error|says|reads|enter|type|line|content|end|sentence|comment|note|` +
	`(?:type|enter|paste|write) (?:this|the following) in(?:to)? [\w ]+))` +
	`:\s+([^"'` +
	"`" + `\s].*)$`)

// isProse matches the words before a text that is no list of labels and values, whatever colons it has.
var isProse = regexp.MustCompile(`(?i)\b(?:text|line|sentence|end)$`)

// withInnerStops gives a full stop back to the text that it ends, where the sentence goes on: "type Hello there. in the box".
func withInnerStops(tokens sentence.Tokens) sentence.Tokens {
	for i := len(tokens) - 2; i > 0; i-- {
		if last := &tokens[i-1]; last.Raw == "." && strings.HasPrefix(tokens[i].Raw, ".") { // the dots of an ellipsis are one mark
			last.Raw += tokens[i].Raw
			tokens = slices.Delete(tokens, i, i+1)
		} else if isInnerStop(*last, tokens[i], tokens[i+1]) {
			last.Text, last.Raw = last.Text+tokens[i].Raw, last.Raw+tokens[i].Raw
			tokens = slices.Delete(tokens, i, i+1)
			tokens[i].Proper = tokens[i].Kind == sentence.Word && tokens[i].Text != strings.ToLower(tokens[i].Text)
		}
	}
	return tokens
}

func isInnerStop(before, mark, after sentence.Token) bool {
	goesOn := after.Kind == sentence.Word && after.Text == strings.ToLower(after.Text)
	takesValue := slices.Contains([]string{"in", "into", "as"}, after.Text) && !IsQuoted(before) && before.Kind != sentence.Mark
	switch mark.Raw {
	case ".":
		return takesValue && before.Kind == sentence.Word || before.Text == "e.g" || before.Text == "i.e" ||
			before.Is("ext", "no", "nr", "apt", "vol") && (after.Kind == sentence.Number || before.Proper && goesOn)
	case "!":
		return takesValue
	}
	return (mark.Raw == "..." || mark.Raw == "…") && before.Proper && goesOn // "the Search... box"
}

// withRelativesAside puts the middle of "Basil, which is sold out, is not listed" into brackets. What is said of a person
// who does something stays, since it may tell which account that is.
func withRelativesAside(tokens sentence.Tokens) sentence.Tokens {
	for from := 1; from+1 < len(tokens); from++ {
		if !tokens[from].Is(",") || !tokens[from+1].Is("which", "who", "a", "an") {
			continue
		}
		to := segmentEnd(tokens, from+1)
		if to+1 < len(tokens) && tokens[to].Is(",") && tokens[to+1].In(auxiliaries) &&
			(tokens[from+1].Is("which") || tokens[from-1].IsNaming() && tokens[to+1].Is("is", "was")) {
			tokens[from].Text, tokens[from].Stem, tokens[to].Text, tokens[to].Stem = "(", "(", ")", ")"
		}
	}
	return tokens
}

// withoutApposition drops the commas of "the new order, A-17, opens".
func withoutApposition(tokens sentence.Tokens) sentence.Tokens {
	for from := 2; from < len(tokens); from++ {
		to := from + 1
		for to < len(tokens) && tokens[to].IsNaming() {
			to++
		}
		lead := from - 1
		for lead > 0 && from-lead < 4 && tokens[lead].Kind == sentence.Word && !tokens[lead].Proper && !isFunctionWord(tokens[lead]) {
			lead--
		}
		if !tokens[from].Is(",") || to == from+1 || to+1 >= len(tokens) || !tokens[to].Is(",") || lead == from-1 ||
			!tokens[lead].Is("the") {
			continue
		}
		if _, verb := claims.at(tokens[to+1:]); (verb > 0 || tokens[to+1].In(auxiliaries)) && strings.HasSuffix(tokens[to+1].Text, "s") {
			tokens = slices.Concat(tokens[:from], tokens[from+1:to], tokens[to+1:])
		}
	}
	return tokens
}

// withPlusAsStop reads the plus of `the "Saved" notice + a new row`.
func withPlusAsStop(tokens sentence.Tokens) sentence.Tokens {
	for i := 1; i+1 < len(tokens); i++ {
		if _, noun := nouns.at(tokens[i-1 : i]); tokens[i].Raw == " +" && (noun > 0 || tokens[i-1].Kind == sentence.Quote) {
			tokens[i] = sentence.Token{Kind: sentence.Mark, Text: ";", Stem: ";", Raw: " ;"}
		}
	}
	return tokens
}

// withClaimsParted puts a stop where a claim begins without one: "Open Stock: Kale should be listed", "in A to Z order with Kale first".
func withClaimsParted(tokens sentence.Tokens) sentence.Tokens {
	verb, _ := acts.at(tokens)
	for i := 2; i+2 < len(tokens); i++ {
		switch rest := tokens[i+1:]; {
		case tokens[i].Raw == ":" && (verb == Go || verb == Click || verb == Reload) &&
			rest[:segmentEnd(rest, 0)].Has(words.NewSet("should must is are")):
			tokens[i].Text, tokens[i].Stem = ";", ";"
		case tokens[i].Is("with") && tokens[i-1].Is("order"):
			if order, _ := Direction(tokens[:i]); order != "" {
				return slices.Insert(tokens, i, sentence.Token{Kind: sentence.Mark, Text: ",", Stem: ","})
			}
		}
	}
	return tokens
}

// withReplyPrefixes keeps the colon of "Re: Lunch" in the subject that it begins.
func withReplyPrefixes(tokens sentence.Tokens) sentence.Tokens {
	for i := len(tokens) - 3; i >= 0; i-- {
		if tokens[i].Proper && tokens[i].Is("re", "fw", "fwd") && tokens[i+1].Raw == ":" {
			tokens[i].Text, tokens[i].Raw = tokens[i].Text+":", tokens[i].Raw+":"
			tokens = slices.Delete(tokens, i+1, i+2)
		}
	}
	return tokens
}

// compound matches the hyphenated words of ordinary English.
var compound = regexp.MustCompile(`(?i)^(?:pre|re|non|un|sub|co|e|de|multi|semi|auto|self|well|so|read|top|bottom|upper|lower|left|right|` +
	`one|two|three|four|a|z|double|single|mid|cross|real|full|half|case|free|end|drag|check|text|tool|side|third|first|last|long|short)-|` +
	`-(?:in|out|up|down|off|on|over|only|hand|click|clicks|like|free|to-\w+|\w+ed|ins|ups|downs|clicking)$`)

// withSlugs takes a word such as "web-shop" for a name.
func withSlugs(tokens sentence.Tokens) sentence.Tokens {
	for i, t := range tokens {
		if t.Kind == sentence.Word && strings.Contains(t.Text, "-") && !compound.MatchString(t.Text) && !Knows(tokens[i:]) {
			tokens[i].Proper = true
		}
	}
	return tokens
}

// withQuotedStops ends a sentence whose full stop stands inside its last quotes: `It says "Saved." The list is empty`.
func withQuotedStops(tokens sentence.Tokens) sentence.Tokens {
	for i := len(tokens) - 1; i > 0; i-- {
		quote, next := tokens[i-1], tokens[i]
		if initial, _ := utf8.DecodeRuneInString(next.Text); quote.Kind == sentence.Quote && next.Kind == sentence.Word &&
			unicode.IsUpper(initial) && endsSentence.MatchString(quote.Text) {
			tokens[i].Proper = false
			tokens = slices.Insert(tokens, i, sentence.Token{Kind: sentence.Mark, Text: ".", Stem: ".", Raw: "."})
		}
	}
	return tokens
}

var endsSentence = regexp.MustCompile(`[^.][.!]$`)

// ShowsResult reports whether the tokens start with an arrow that leads to what comes of a step: "-> the dialog closes".
func ShowsResult(tokens sentence.Tokens) bool {
	if len(tokens) < 3 || !slices.Contains([]string{"->", "=>", "→"}, strings.TrimSpace(tokens[0].Raw)) {
		return false
	}
	result := tokens[1:]
	result = result[:segmentEnd(result, 0)]
	return !slices.ContainsFunc(result, IsArrow) && !StartsOrder(result) && predicate(result, Context{Part: spec.Then,
		IsActor: func(sentence.Tokens) bool { return false }}) > 0
}

// ArrowsAsThen makes a joint of an arrow that leads to a verb, or on from a menu that no click opens: "Files > right-click a.txt >
// Rename".
func ArrowsAsThen(tokens sentence.Tokens) sentence.Tokens {
	tokens = slices.Clone(tokens)
	points := false
	opening, _ := acts.at(tokens)
	for i, t := range tokens[:max(len(tokens)-1, 0)] {
		verb, _ := acts.at(tokens[i:])
		points = points || verb == RightClick || verb == Hover
		if IsArrow(t) && t.Text != "/" && t.Text != "|" &&
			(points || opening != Other && ShowsResult(tokens[i:]) || StartsOrder(tokens[i+1:]) && i+2 < len(tokens) &&
				!IsArrow(tokens[i+2]) &&
				tokens[i+1].Is("click", "right-click", "double-click", "select", "choose", "enter", "type", "tick", "press") ||
				i+2 < len(tokens) && tokens[i+1].Text == "open" && tokens[i+2].In(sentence.Articles)) {
			tokens[i].Kind, tokens[i].Text, tokens[i].Stem = sentence.Mark, ";", ";"
		}
	}
	return tokens
}

// Tokenize is sentence.Tokenize, but for a value after a colon, which is one quoted token whatever it holds.
func Tokenize(text string, names map[string]bool) sentence.Tokens {
	m := verbatim.FindStringSubmatch(text)
	if m == nil || strings.Contains(m[2], ": ") && !isProse.MatchString(m[1]) {
		tokens := sentence.Tokenize(text, names)
		for _, mend := range []func(sentence.Tokens) sentence.Tokens{withInnerStops, withQuotedStops, withPlusAsStop, withReplyPrefixes,
			withSlugs, withClaimsParted, withoutApposition, withRelativesAside} {
			tokens = mend(tokens)
		}
		return ArrowsAsThen(tokens)
	}
	return append(sentence.Tokenize(m[1], names), sentence.Token{Kind: sentence.Quote, Text: m[2], Raw: text[len(m[1]):]})
}
