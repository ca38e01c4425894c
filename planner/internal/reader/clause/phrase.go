package clause

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// Side is where on the screen something is said to be.
type Side int

// The sides, which combine.
const (
	Top Side = 1 << iota
	Bottom
	Left
	Right
)

// Phrase is a noun phrase, with the preposition before it.
type Phrase struct {
	Prep   Prep
	Source sentence.Tokens // as written, without the preposition
	// Words are its name and whatever else describes it: all but determiners, the Noun and what the other fields hold.
	Words sentence.Tokens
	Noun  Noun
	Said  sentence.Tokens // the words for the Noun
	Owner *Phrase         // sam's, its
	Colon int             // how many of the Words stand before a colon or an equals sign, as a label does

	Nth      int  // from 1, or action.Last
	Guessed  bool // Nth takes a list to have its newest first
	Side     Side
	Toward   Side // "to the right of" it
	Pronoun  bool // it, that row: it points back
	Definite bool
	Only     bool
	Both     bool
	Led      bool // its noun stands before its name, which then runs to the end
	Negated  bool // no X, but not X, instead of X
	Joined   bool // it goes on the list that the phrase before it began
	Shares   bool // it has no preposition but that of the phrase before it
	Among    bool // its preposition says that it is a list
	Or       bool
	And      bool // "and" joins it, where a comma might only explain the one before
	Follows  bool // "followed by" joins it
}

var (
	determiners = words.NewSet("the a an any some both either also now still")
	entries     = words.StemSet("entry item row one line record result revision version message post comment")
	pointers    = words.NewSet("that this those these same such")
	pronouns    = words.NewSet("it them him her one they itself")
	possessives = words.NewSet("its his her their my your our")
	sides       = map[string]Side{"top": Top, "upper": Top, "bottom": Bottom, "lower": Bottom, "left": Left, "right": Right,
		"left-hand": Left, "right-hand": Right,
		"top-right": Top | Right, "top-left": Top | Left, "bottom-right": Bottom | Right, "bottom-left": Bottom | Left, "corner": 0,
		"side": 0, "hand": 0}
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	nth      = regexp.MustCompile(`^([1-9]\d{0,3})(?:st|nd|rd|th)$`)

	// linkers stand between a noun and its name.
	linkers = newTable(
		map[bool]string{true: `named, called, titled, entitled, labelled, labeled, saying, reading, containing, mentioning, stating,
			that says, that reads, which says, that contains, starting with, beginning with, with the text, with text, with the label,
			with the name, with the placeholder, with the message`})
	// joiners go on with a list. Those that are false deny what follows.
	joiners = newTable(map[bool]string{
		true:  "and, or, but, as well as, along with, together with, followed by",
		false: "and not, but not, not, nor, instead of, in place of, rather than, and no longer, but no longer",
	})
	relatives = newTable(
		map[bool]string{true: "that opens, that appears, that pops up, which opens, which appears, that opened, that appeared, " +
			"that comes up, that belongs, that was entered, that was typed, that were entered, that were typed, just entered, " +
			"you entered, you typed"})
)

// Phrases cuts tokens at their prepositions and conjunctions.
func Phrases(tokens sentence.Tokens) []Phrase {
	var all []Phrase
	next, start := Phrase{}, 0
	flush := func(end int, following Phrase) {
		if start < end {
			next.read(tokens[start:end])
			if n := len(all) - 1; next.Or && n >= 0 && all[n].Negated { // "no A or B"
				next.Negated = true
			}
			all = append(all, next)
		} else if following.Joined || next.Joined && !tokens[start-1].Is(",") { // ", and", "but not in"
			following.Joined, following.Negated = true, following.Negated || next.Negated
		}
		if next = following; next.Joined && next.Prep == Direct && len(all) > 0 {
			next.Prep, next.Shares = all[len(all)-1].Prep, true
		}
	}
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if _, n := linkers.spelledAt(tokens[i:]); n > 0 && i > start &&
			(tokens[i-1].Is("row") || !tokens[start:i].Has(words.NewSet("row"))) && (!t.Is("with") || !isWhole(tokens[start:i])) {
			i += n - 1
		} else if keeps, n := joiners.spelledAt(tokens[i:]); n > 0 && !t.Proper || t.Is(",") || t.Is(":") && i > start &&
			isListed(tokens[i+1:]) && !tokens[i+1:].Has(words.NewSet(":")) || t.Is(":") && i == start {
			flush(i, Phrase{Joined: true, Negated: n > 0 && !keeps, Or: t.Is("or"), And: t.Is("and"), Follows: t.Is("followed")})
			i += max(n, 1) - 1
			start = i + 1
		} else if prep, n := preps.spelledAt(tokens[i:]); n > 0 && !t.Proper && i+n < len(tokens) && !isParticle(tokens, i) &&
			!namesRow(tokens[start:i], prep) {
			flush(i, Phrase{Prep: prep, Among: t.Is("among"), Toward: sides[tokens[i+max(n-2, 0)].Text]})
			i += n - 1
			start = i + 1
		} else if i > start && t.In(sentence.Articles) && !t.Proper &&
			!tokens[i-1].Is("only", "both", "neither", "for", "of", "with", "just") {
			flush(i, Phrase{})
			start = i
		}
	}
	flush(len(tokens), Phrase{})
	return all
}

// isWhole reports whether a phrase needs no name: it has one, or it is a list, of which "with the name X" is not said.
func isWhole(tokens sentence.Tokens) bool {
	noun, _ := nouns.at(tokens[len(tokens)-1:])
	return noun == List || slices.ContainsFunc(tokens, sentence.Token.IsNaming)
}

// isListed reports whether the tokens hold several things.
func isListed(tokens sentence.Tokens) bool { return tokens.Has(words.NewSet(", and")) }

// Rejoined puts together a name that was cut at "to" or "as", as "Export to Excel" is where no page shows it, and "the list of loans".
func Rejoined(phrases []Phrase) (all []Phrase) {
	starts := func(p Phrase) bool { return len(p.Words) > 0 && p.Words[0].Proper && p.Source[0].Proper }
	for _, p := range phrases {
		n := len(all) - 1
		if n >= 0 && all[n].Noun == List && all[n].Bare() && p.Prep == Of && !p.Joined && !p.Pronoun && p.Noun == Thing && p.Owner == nil &&
			!slices.ContainsFunc(p.Words, sentence.Token.IsNaming) && len(p.Words) > 0 && words.IsPlural(p.Words[len(p.Words)-1].Text) {
			all[n].Source, all[n].Words = slices.Concat(all[n].Source, sentence.Tokenize(" of", nil), p.Source), p.Words
			continue
		}
		if n >= 0 && p.Prep == Direct && !p.Joined && p.Source[0].Is("a", "an") && len(all[n].Words) == 1 && all[n].Words[0].Proper &&
			all[n].Noun == Thing && acts.starts(all[n].Words) { // "Add a note"
			whole := slices.Concat(all[n].Words, p.Source[:len(p.Source)-len(p.Said)])
			if all[n].Source = slices.Concat(all[n].Source, p.Source); !all[n].Definite {
				whole, p.Noun, p.Said = all[n].Source, Thing, nil
			}
			all[n].Words = sentence.Tokens{{Kind: sentence.Name, Text: whole.String(), Raw: Raw(whole)}}
			all[n].Noun, all[n].Said = p.Noun, p.Said
			continue
		}
		if n < 0 || p.Joined || p.Prep != To && p.Prep != As || !starts(p) || len(all[n].Words) == 0 || !all[n].Words[0].Proper ||
			all[n].Noun != Thing {
			all = append(all, p)
			continue
		}
		last := &all[n]
		between := sentence.Tokenize(" "+string(p.Prep), nil)
		last.Source, last.Words = slices.Concat(last.Source, between, p.Source), slices.Concat(last.Words, between, p.Words)
		last.Noun, last.Said = p.Noun, p.Said
	}
	return all
}

// isParticle tells the "in" of "sign in" from a preposition.
func isParticle(tokens sentence.Tokens, i int) bool {
	return i > 0 && tokens[i].Is("in") && (tokens[i-1].Stem == "sign" || tokens[i-1].Stem == "log") &&
		(i == 1 || isFunctionWord(tokens[i-2]))
}

// namesRow tells the preposition of "the row for X" from one that starts a phrase.
func namesRow(before sentence.Tokens, prep Prep) bool {
	bare := before.Without(determiners)
	return (prep == For || prep == Of || prep == With) && len(bare) > 0 && bare[len(bare)-1].Is("row") &&
		(len(bare) == 1 || bare[0].Is("no", "new"))
}

func (p *Phrase) read(tokens sentence.Tokens) {
	p.Source = tokens
	if at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is("'s") }); at > 0 && at+1 < len(tokens) {
		p.Owner = &Phrase{}
		p.Owner.read(tokens[:at])
		tokens = tokens[at+1:]
	}
	for i := range tokens {
		if _, n := relatives.spelledAt(tokens[i:]); n > 0 && i > 0 {
			tokens = slices.Concat(tokens[:i], tokens[i+n:])
			break
		}
	}
	for len(tokens) > 0 && p.determiner(tokens) {
		tokens = tokens[1:]
	}
	if n := len(tokens) - 1; n > 0 && p.Nth == 0 && tokens[n-1].IsNaming() && (tokens[n].Text == "first" || tokens[n].Text == "last") &&
		tokens[n].Kind == sentence.Word { // "Basil first"
		p.Nth, tokens = map[string]int{"first": 1, "last": action.Last}[tokens[n].Text], tokens[:n]
	}
	if n := len(tokens) - 1; n > 0 && tokens[n].Is("one", "ones") && !tokens[n].Proper && tokens[n-1].IsNaming() && p.Definite &&
		!isCount(tokens[n-1]) { // "the Closed ones"
		tokens = tokens[:n]
	}
	for i, t := range tokens {
		side, isSide := sides[t.Text]
		switch {
		case t.Kind == sentence.Word && isSide && (i == 0 || len(p.Words) == 0):
			p.Side |= side
		default:
			p.Words = append(p.Words, t)
		}
	}
	if p.takeNoun(); p.Noun != Thing && p.Side&(Left|Right) != 0 && len(p.Words) == 0 && p.Said[0].Is("column", "panel") { // of the page
		p.Noun = Sidebar
	}
	if all := slices.Concat(p.Words, p.Said); len(all) == 1 && all[0].In(entries) && (p.Nth != 0 || p.Pronoun && p.Noun == Item) {
		p.Words, p.Noun, p.Said = nil, Row, all
	}
	if n, isCount := p.count(); isCount && p.Noun == Row && len(p.Words) == 1 && p.Said[0].Is("row") && p.Source[0].Is("row") {
		p.Nth, p.Words = n, nil
	}
}

// determiner notes what the first token says of the phrase, if it is no part of its name.
func (p *Phrase) determiner(tokens sentence.Tokens) bool {
	t, more := tokens[0], len(tokens) > 1
	if m := nth.FindStringSubmatch(t.Text); m != nil && t.Kind == sentence.Symbol && more {
		p.Nth, _ = strconv.Atoi(m[1]) // the expression admits only digits
		return true
	}
	lower := strings.ToLower(t.Text)
	switch {
	case t.Kind != sentence.Word || t.Proper:
		return false
	case more && possessives[lower]:
		p.Owner = &Phrase{Pronoun: true, Source: tokens[:1]}
	case !more && pronouns[lower] && (lower != "one" || p.Definite), pointers[lower]:
		p.Pronoun, p.Definite = true, true
	case lower == "all" && len(tokens) > 2 && isCount(tokens[1]):
	case lower == "both" && more && !tokens[1].IsValue():
		p.Both = true
	case determiners[lower]:
		p.Definite = p.Definite || lower == "the"
	case more && (lower == "no" || lower == "neither"):
		p.Negated = true
	case lower == "only" || lower == "one" && p.Definite && more && tokens[1].Kind == sentence.Word && !isFunctionWord(tokens[1]) ||
		lower == "just" && more:
		p.Only = true
	case more && len(tokens) == 2 && (lower == "top" || lower == "topmost" || lower == "newest" || lower == "latest") &&
		mayBeRecord(tokens[1]):
		p.Nth, p.Guessed = 1, lower != "top" && lower != "topmost"
	case more && len(tokens) == 2 && (lower == "bottom" || lower == "oldest") && mayBeRecord(tokens[1]):
		p.Nth, p.Guessed = action.Last, lower != "bottom"
	case lower == "last" && !isName(tokens):
		p.Nth = action.Last
	case slices.Contains(ordinals, lower) && !isName(tokens):
		p.Nth = slices.Index(ordinals, lower) + 1
	default:
		return false
	}
	return true
}

// mayBeRecord reports whether a word can be one for a list's record, and for no part of a page.
func mayBeRecord(t sentence.Token) bool {
	_, noun := nouns.at(sentence.Tokens{t})
	_, isSide := sides[t.Text]
	return t.In(entries) || t.Kind == sentence.Word && !t.Proper && noun == 0 && !isSide && !words.IsPlural(t.Text) && !isFunctionWord(t)
}

func isCount(t sentence.Token) bool {
	_, ok := t.Count()
	return ok
}

func isName(tokens sentence.Tokens) bool { return len(tokens) > 1 && tokens[1].Is("name") }

// takeNoun finds the noun: before a name, as in `the button "Save"`, or else at the end.
func (p *Phrase) takeNoun() {
	list := p.Words
	for i := 1; i < len(list); i++ {
		_, linker := linkers.spelledAt(list[i:])
		if list[i].Is(":", "=") || list[i].Is("for", "of", "with") && list[i-1].Is("row") {
			linker = max(linker, 1)
		}
		if linker == 0 && !list[i].IsValue() && !list[i].Proper {
			continue
		}
		if list[0].Proper && linker == 0 {
			break
		}
		if before, found := p.cutNoun(list[:i], false); found || linker > 0 {
			p.Words, p.Led = slices.Concat(before, list[i+linker:]), found && len(before) == 0
			if list[i].Is(":", "=") {
				p.Colon = len(before)
			}
			if !found {
				p.Words, _ = p.cutNoun(p.Words, false)
			}
			return
		}
		break
	}
	p.Words, _ = p.cutNoun(list, true)
}

func (p *Phrase) cutNoun(list sentence.Tokens, capitals bool) (sentence.Tokens, bool) {
	for i := max(len(list)-3, 0); i < len(list); i++ {
		noun, n := nouns.at(list[i:])
		last := list[len(list)-1]
		capital := last.Proper && !last.Is("url")
		if n == len(list)-i && !sentence.IsParticiple(last) && (i == 0 || !list[i-1].Is("this")) &&
			(!capital || capitals && i > 0 && !last.Is("fields") &&
				(noun.IsControl() || noun.IsField() || last.Is("page"))) && (!list[i].Proper || capital || n == 1) {
			p.Noun, p.Said = noun, list[i:]
			return list[:i], true
		}
	}
	return list, false
}

func (p Phrase) count() (int, bool) {
	if len(p.Words) == 0 {
		return 0, false
	}
	return p.Words[0].Count()
}

// Count reads a phrase that begins with a number, such as "exactly 3 rows", and gives the phrase without it.
func (p Phrase) Count() (n int, rest Phrase, ok bool) {
	if len(p.Words) > 0 && p.Words[0].Is("exactly") {
		p.Words = p.Words[1:]
	}
	if n, ok = p.count(); ok {
		p.Words = p.Words[1:]
	}
	return n, p, ok && (len(p.Words) > 0 || p.Noun != Thing)
}

// Quoted gives the phrase's first text in quotes or backticks.
func (p Phrase) Quoted() (sentence.Token, bool) {
	at := slices.IndexFunc(p.Words, IsQuoted)
	if at < 0 {
		return sentence.Token{}, false
	}
	return p.Words[at], true
}

// IsQuoted reports whether a token was spelled out between quotes or backticks.
func IsQuoted(t sentence.Token) bool { return t.Kind == sentence.Quote || t.Kind == sentence.Code }

// Path gives the phrase's path or URL.
func (p Phrase) Path() (string, bool) {
	at := slices.IndexFunc(p.Words, sentence.Token.IsPath)
	if at < 0 {
		return "", false
	}
	return p.Words[at].Text, true
}

// Name parts the phrase's words into the name that they spell out, and those round it. A name is
// a quoted text, one that a page shows, a number or symbol, or runs from a capital to the end.
func (p Phrase) Name() (name, around sentence.Tokens) {
	if at := slices.IndexFunc(p.Words, IsQuoted); at >= 0 {
		return p.Words[at : at+1], slices.Concat(p.Words[:at], p.Words[at+1:])
	}
	from := slices.IndexFunc(p.Words, func(t sentence.Token) bool { return t.IsValue() || t.Proper })
	if from < 0 {
		return nil, p.Words
	}
	if IsArrow(p.Words[from]) { // the sentence's capital hid the first of its parts
		return p.Words, nil
	}
	to := len(p.Words)
	if p.Words[from].Kind == sentence.Name || p.Words[from].Kind == sentence.Symbol || p.Definite && from == 0 && !p.Led {
		for to > from+1 && !p.Words[to-1].IsValue() && !p.Words[to-1].Proper { // "the Web Shop project"
			to--
		}
	}
	return p.Words[from:to], slices.Concat(p.Words[:from], p.Words[to:])
}

// Bare reports whether the phrase is no more than its noun.
func (p Phrase) Bare() bool { return len(p.Words) == 0 }

// Has reports whether the phrase has one of the words, its noun included.
func (p Phrase) Has(set words.Set) bool { return p.Words.Has(set) || p.Said.Has(set) }

func (p Phrase) String() string { return p.Source.String() }

// Spelled gives tokens as a page would show them: a quoted text without its quotes, and anything else as written.
func Spelled(tokens sentence.Tokens) string {
	if len(tokens) == 1 {
		return tokens[0].Text
	}
	return tokens.String()
}
