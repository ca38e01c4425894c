package clause

import (
	"regexp"
	"slices"
	"time"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

var (
	auxiliaries = words.NewSet("is are was were be been am has have had should shall will must would does do did can could never")
	plurals     = words.NewSet("are were have do")
	// quoting nouns may be followed by a text of any words, without quotes.
	quoting = words.NewSet("message error text notice toast notification warning")
)

// onlyHeaders matches what is said to be left of an empty table.
var onlyHeaders = regexp.MustCompile(
	`,? (?:just|only|apart from|except(?: for)?|besides) (?:the|its) (?:column )?head(?:er|ing)s?(?: row)?$`)

// FirstOf gives the first phrase, or an empty one.
func FirstOf(phrases []Phrase) (first Phrase) {
	if len(phrases) > 0 {
		first = phrases[0]
	}
	return first
}

// FirstToken gives the first token, or an empty one.
func FirstToken(tokens sentence.Tokens) (first sentence.Token) {
	if len(tokens) > 0 {
		first = tokens[0]
	}
	return first
}

func isState(segment sentence.Tokens) bool {
	rest := sentence.Read(segment).Tokens
	_, n := states.spelledAt(rest)
	return n > 0 && !rest[0].Proper && !rest[0].Is("there") && (n == len(rest) || sentence.IsGrammar(rest[n]) || rest[n].IsValue())
}

// claim reads a clause that says what is so.
func (c *Clause) claim(tokens sentence.Tokens, ctx Context) {
	if c.Mood = Says; len(tokens) == 0 {
		c.Mood = Mentions
		return
	}
	if tokens = withQuotedText(tokens); len(tokens) > 2 && tokens[0].Is("among") && tokens[1].Is("them") {
		c.Verb, c.State, c.Word, c.Subjects = Be, Listed, tokens[:1], Phrases(tokens[2:])
		return
	}
	if was := ctx.Previous; c.echoes && was != nil && was.Mood == Says && !was.Negated && len(tokens) > 1 && tokens[0].In(auxiliaries) &&
		len(was.Subjects) > 0 {
		c.Verb, c.Word, c.State, c.Tail, c.Still, c.Subjects = was.Verb, was.Word, was.State, was.Tail, was.Still, Phrases(tokens[1:])
		return
	}
	if was, n := ctx.Previous, len(tokens); IsElliptic(tokens) && tokens[n-2].Is("do", "does") {
		if was != nil && was.Verb == Show && !was.Negated {
			c.Verb, c.Word, c.Tail, c.Negated, c.Subjects = was.Verb, was.Word, was.Tail, true, Phrases(tokens[:n-2])
			return
		} else if was == nil {
			c.Verb, c.Word = Other, tokens[n-2:]
			return
		}
	}
	if trim := onlyHeaders.FindString(tokens.String()); trim != "" {
		tokens = tokens[:len(tokens)-len(sentence.Tokenize(trim, nil))]
	}
	if n := len(tokens) - 1; n > 1 && tokens[n].Is("though", "too") {
		tokens = tokens[:n]
	}
	if n := len(tokens); n > 3 && tokens[0].Is("no") && tokens[n-2].Is("any") && tokens[n-1].Is("more", "longer") {
		tokens = tokens[:n-2]
	}
	at := -1
	for from := 0; at < 0 && from < len(tokens); {
		end := segmentEnd(tokens, from)
		if at = predicate(tokens[from:end], ctx); at >= 0 {
			at += from
		}
		from = len(tokens) - len(sentence.SkipJoints(tokens[end:]))
		from = max(from, end+choose(from == end, 1, 0))
	}
	previous := ctx.Previous
	if previous != nil && previous.Mood == Does {
		c.Actor, previous = previous.Actor, nil
	}
	for i := len(tokens) - 1; at < 0 && tokens[0].Is("with") && i > 1; i-- { // ", with Gold selected"
		if state, _ := states.spelledAt(tokens[i:]); slices.Contains([]State{Selected, Checked, Unchecked, Enabled, Disabled}, state) &&
			!tokens[i].Proper && tokens[1].IsNaming() {
			tokens, at = tokens[1:], i-1
		}
	}
	if at < 0 && previous != nil && previous.repeatsWith(tokens) > 0 {
		n := previous.repeatsWith(tokens)
		c.Verb, c.Word, c.State, c.Negated, c.Still = previous.Verb, previous.Word, previous.State, previous.Negated, previous.Still
		c.Subjects, c.Tail = Phrases(tokens[:n]), tokens[n+1:]
		return
	}
	if at < 0 && previous != nil && len(tokens) > 1 && tokens[0].Is("with") { // ", with X in the first row"
		c.Verb, c.Word, c.Tail = See, tokens[:1], tokens[1:]
		return
	}
	// it says more of what is shown
	if at < 0 && previous != nil && previous.Verb == Show && len(tokens) > 1 && tokens[0].Is("from", "by") {
		c.Verb, c.Word, c.Tail = See, sentence.Tokenize("with", nil), tokens[1:]
		return
	}
	if at < 0 && previous != nil && (previous.Verb == Show || previous.Verb == See) && isVerbless(tokens) && len(Phrases(tokens)) > 1 {
		c.Actor, c.Subjects, c.Verb, c.Word, c.Negated, c.Tail = previous.Actor, previous.Subjects, previous.Verb, previous.Word,
			previous.Negated, tokens
		return
	}
	if state, _ := states.spelledAt(tokens); at < 0 &&
		(tokens[0].Is("still") || previous != nil && len(tokens) > 3 && tokens[1].Is("longer") && sentence.IsPreposition(tokens[2]) ||
			state == Sorted || state == Refused) && len(tokens) > 1 {
		at = 0
	}
	if at < 0 && (previous == nil || !isState(tokens) && !sentence.IsPreposition(tokens[0])) {
		c.Mood, c.Actor, c.Tail = Mentions, nil, tokens
		return
	}
	subject, rest := tokens[:max(at, 0)], tokens[max(at, 0):]
	if len(subject) > 3 && subject[0].Is("within") {
		subject, rest = sentence.SkipJoints(subject[3:]), slices.Concat(rest, subject[:3])
	}
	if len(subject) == 1 && subject[0].Is("which", "where") {
		subject = nil
	} else if len(subject) > 1 && subject[0].Is("where") {
		subject = subject[1:]
	}
	switch {
	case at < 0 && sentence.IsPreposition(tokens[0]) && previous.Verb == Show && !previous.Negated && len(previous.Phrases()) == 1 &&
		previous.Phrases()[0].Prep == Direct && !tokens[0].Is("with", "without"): // "it lists A, under B" places A
		c.Actor, c.Subjects = nil, previous.Phrases()
	case len(subject) == 0 && previous != nil:
		c.Actor, c.Subjects = previous.Actor, previous.Subjects
	case len(subject) == 0:
	case !subject[0].Is("it") && ctx.IsActor(subject) && isAboutActor(rest):
		c.Actor = subject
	default:
		c.Actor, c.Subjects = nil, Phrases(subject)
	}
	c.predicate(rest, previous)
	c.Reverses = previous != nil && len(subject) == 0 && c.Verb == Vanish
}

// repeatsWith counts the words of the subject in the second half of "Name is filled with A, and Town with B". It gives 0 for any other.
func (c Clause) repeatsWith(segment sentence.Tokens) int {
	if c.Mood != Says || c.State != Filled {
		return 0
	}
	at := slices.IndexFunc(segment, func(t sentence.Token) bool { return t.Text == c.Word[len(c.Word)-1].Text })
	if at < 1 || at+1 == len(segment) || !segment[at+1].IsNaming() {
		return 0
	}
	return at
}

// IsElliptic reports whether a claim ends in "do not", and so denies the one before it.
func IsElliptic(tokens sentence.Tokens) bool {
	tokens = tokens.Without(words.NewSet("."))
	n := len(tokens)
	return n > 2 && tokens[n-1].Is("not") && tokens[n-2].Is("do", "does")
}

// isAboutActor tells "nina sees …" from "nina is listed", in which she is a record.
func isAboutActor(rest sentence.Tokens) bool {
	var c Clause
	c.predicate(rest, nil)
	switch c.Verb {
	case Appear, Vanish, Become:
		return false
	case Be:
		inList := slices.ContainsFunc(Phrases(c.Tail), func(p Phrase) bool {
			return p.Prep == In && (p.Noun == List || p.Noun == Row || p.Pronoun) || p.Prep == Direct &&
				(p.Nth != 0 || p.Only && p.Definite)
		})
		return !inList && (c.State == Stateless && len(c.Tail) > 0 || c.State == SignedIn || c.State == SignedOut || c.State == Refused ||
			c.State == Shown && len(c.Tail) > 0 && !sentence.IsPreposition(c.Tail[0]))
	}
	return true
}

// predicate reads the verb, the state and the tail. Only a negation before the tail denies the whole claim.
func (c *Clause) predicate(tokens sentence.Tokens, previous *Clause) {
	head := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Proper || !t.In(qualifying) })
	if head < 0 {
		head = len(tokens)
	} else if t := tokens[head]; t.Kind == sentence.Word && !t.Proper && !t.Is("but", "and", "that", "within") {
		head++
	}
	c.Still = tokens[:head].Has(staying)
	read := sentence.Read(tokens[:head])
	tail, within := withoutAdverbs(tokens[head:])
	rest := slices.Concat(read.Tokens, tail)
	c.Negated, c.Able, c.Still, c.Within = read.Negated, read.Able, c.Still || read.Still, max(read.Within, within)
	if len(rest) > 1 && rest[0].Is("only") {
		_, n := claims.at(rest[1:])
		rest = slices.Concat(rest[1:1+n], rest[:1], rest[1+n:])
	}
	if len(rest) > 3 && rest[0].Stem == "be" && rest[1].Is("unchanged", "untouched") && rest[2].Is("at", "with", ":") && !c.Negated {
		c.Still, rest = true, slices.Concat(rest[:1], rest[choose(rest[2].Is("with"), 2, 3):])
	}
	if n := len(rest); n > 2 && (rest[n-2].Is("any") && rest[n-1].Is("more", "longer") || rest[n-2].Is("once") &&
		rest[n-1].Is("more", "again")) {
		rest = rest[:n-2]
	}
	if n := len(rest); n > 2 && rest[n-1].Is("again") && isState(rest[n-2:n-1]) {
		rest = rest[:n-1]
	}
	if n := len(rest); n > 2 && rest[n-2].Is("by") && rest[n-1].Is("itself") {
		rest = rest[:n-2]
	}
	if at := slices.IndexFunc(rest, func(t sentence.Token) bool { return t.Text == "screen" }); at > 0 && at <= 2 && rest[at-1].Is("on") {
		rest = slices.Concat(rest[:at-1], sentence.Tokenize(" shown", nil), rest[at+1:])
	}
	if at := slices.IndexFunc(rest, func(t sentence.Token) bool { return t.Is("neither") }); at > 0 && at+2 == len(rest) &&
		rest[at-1].Is("in", "on") && !rest[at+1].IsNaming() && !c.Negated { // "in neither column"
		c.Negated, rest = true, slices.Concat(rest[:at-1], sentence.Tokenize(" on the page", nil))
	}
	if len(rest) > 2 && rest[0].Stem == "fail" && rest[1].Is("with") {
		rest = slices.Concat(sentence.Tokenize(" refused", nil), rest[1:])
	}
	rest = c.plainly(rest)
	verb, n := claims.at(rest)
	if verb == Land && rest[n-1].Is("returned") && (n == len(rest) || !rest[n].Is("to")) { // by a search
		verb, n = Be, n-1
	}
	if n == 0 && (isState(rest) || c.Still && len(rest) == 1 && rest[0].Is("there") || (previous != nil || c.Still) && len(rest) > 0 &&
		sentence.IsPreposition(rest[0])) {
		verb = Be
	} else if n == 0 {
		n = min(len(rest), 1)
	}
	c.Verb, c.Word, c.Tail = verb, rest[:n], slices.DeleteFunc(slices.Clone(rest[n:]), func(t sentence.Token) bool {
		return t.Text == "anywhere" || t.Text == "nowhere"
	})
	c.Negated = c.Negated != slices.ContainsFunc(rest[n:], func(t sentence.Token) bool { return t.Text == "nowhere" })
	if c.Verb == Show && c.Word.Has(words.NewSet("narrowed filtered")) {
		c.Tail = slices.Concat(sentence.Tokenize(" only", nil), c.Tail.Without(words.NewSet("only just")))
	}
	if len(c.Actor) > 0 && c.Verb == Show && c.Word[0].Is("find", "finds", "read", "reads") {
		c.Verb = See
	}
	if c.Verb == See && c.Word[len(c.Word)-1].Is("offered") && len(c.Actor) == 0 && len(c.Tail) == 0 {
		c.Verb, c.State = Be, Shown
	} else if c.Verb == Become || c.Verb == Show && c.Word[0].Is("reads", "read") {
		c.asGrade()
	} else if c.Verb == Be && !c.asGrade() {
		c.state(previous)
	}
}

// qualifying words stand before a claim's own verb or state.
var qualifying = words.NewSet(
	`is are was were be been am has have had should shall will must would do does did can could not never no longer able to
	already now still also then only eventually immediately automatically successfully correctly`)

var staying = words.NewSet("still stay stays remain remains keep keeps")

func (c *Clause) state(previous *Clause) {
	state, n := states.spelledAt(c.Tail)
	switch {
	case n > 0 && !c.Tail[0].Proper && (state != Hidden || n == len(c.Tail) || !c.Tail[n].Is("by")):
		c.State, c.Word, c.Tail = state, c.Tail[:n], c.Tail[n:]
	case len(c.Tail) > 2 && c.Tail[0].Is("out") && c.Tail[1].Is("of") && c.Tail[2].Is("the"):
		c.State, c.Word, c.Tail = Hidden, c.Tail[:1], slices.Concat(sentence.Tokenize(" from", nil), c.Tail[2:])
	case len(c.Tail) > 0 && c.Tail[0].Is("left") && (len(c.Tail) == 1 || c.Tail[1].Is("in")):
		c.State, c.Word, c.Tail = Listed, c.Tail[:1], c.Tail[1:]
	case len(c.Tail) == 1 && c.Tail[0].Is("in") && c.Still:
		c.State, c.Word, c.Tail = Listed, c.Tail, nil
	case len(c.Tail) == 1 && c.Tail[0].Is("on", "off"):
		c.State, c.Tail = choose(c.Tail[0].Is("on"), Checked, Unchecked), nil
	case len(c.Tail) > 0 && sentence.IsParticiple(c.Tail[0]):
		c.State, c.Word, c.Tail = Done, c.Tail[:1], c.Tail[1:]
	case len(c.Tail) == 0 && previous == nil && c.Negated:
		c.State = Shown
	case len(c.Tail) == 0 && previous != nil && (previous.Verb == Vanish || previous.State == Hidden) && (c.Still || c.Negated):
		// "A is gone, and B remains" and "B is not" both say that B is there.
		c.State, c.Negated = choose(previous.Tail.Has(words.StemSet("list table result grid")), Listed, Shown), false
		c.Still = true
	case len(c.Tail) == 0 && previous != nil: // "A" is shown but "B" is not
		c.Verb, c.State, c.Word = previous.Verb, previous.State, previous.Word
		if previous.Verb == Be {
			c.Tail = previous.Tail
		}
	}
}

// withoutAdverbs takes out what sentence.Read does from each run of lower-case words, but for a negation.
func withoutAdverbs(tokens sentence.Tokens) (kept sentence.Tokens, within time.Duration) {
	from := 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && !tokens[i].Is("not", "never", "longer", "can", ",") {
			continue
		}
		read := sentence.Read(tokens[from:i])
		kept, within = slices.Concat(kept, read.Tokens, tokens[i:min(i+1, len(tokens))]), max(within, read.Within)
		from = i + 1
	}
	return kept, within
}

// withQuotedText takes all between "the message" and a last "is shown" for that message's text, if it starts with a capital.
func withQuotedText(tokens sentence.Tokens) sentence.Tokens {
	from := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Proper || t.IsValue() })
	if from < 1 || !tokens[from].Proper || !tokens[from-1].In(quoting) {
		return tokens
	}
	if tokens[:from].Has(auxiliaries) { // the verb is past, so the text runs to the end
		if rest := tokens[from:]; len(rest) < 3 || slices.ContainsFunc(rest, IsQuoted) || !rest.Has(sentence.Articles) ||
			tokens[from-1].Is("text") {
			return tokens
		}
		return append(tokens[:from:from], sentence.Token{Kind: sentence.Name, Text: tokens[from:].String(), Raw: Raw(tokens[from:])})
	}
	for to := len(tokens) - 1; to > from+1; to-- {
		state, _ := states.spelledAt(tokens[to+1:])
		if tokens[to].Is("appears") || tokens[to].Is("is") && state == Shown {
			text := sentence.Token{Kind: sentence.Name, Text: tokens[from:to].String(), Raw: Raw(tokens[from:to])}
			return slices.Concat(tokens[:from], sentence.Tokens{text}, tokens[to:])
		}
	}
	return tokens
}
