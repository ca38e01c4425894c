package clause

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

var (
	// asides stand before a verb, and say nothing of what is done.
	asides = words.NewSet(
		`please now first next finally also just simply immediately then again afterwards quickly manually successfully already
		should shall will must would is are am was were has have had been do does did`)
	intents = newTable(map[bool]string{true: "try to, attempt to", false: "choose to, decide to, proceed to, go on to, want to"})
	andThen = words.NewSet("and")
	// manners say nothing that an action line could miss.
	manners = words.NewSet("again directly straight once only now first immediately")
)

// act reads a clause in which somebody does something.
func (c *Clause) act(tokens sentence.Tokens, ctx Context) {
	c.Mood = Does
	if _, order := acts.at(tokens); order == 0 && actorEnd(tokens, ctx) == 0 && isPassive(sentence.Read(tokens).Tokens) {
		read := sentence.Read(tokens)
		tokens, c.Negated = rejoin(sentence.Active(read.Tokens)), read.Negated
	}
	if _, order := acts.at(tokens); order == 0 {
		n := actorEnd(tokens, ctx)
		c.Actor, tokens = tokens[:n], tokens[n:]
	}
	tokens = c.beforeVerb(tokens)
	if at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is("by") }); at > 0 && at+1 < len(tokens) &&
		sentence.IsGerund(tokens[at+1]) {
		if verb, n := acts.at(tokens[at+1:]); verb == Click && at+1+n < len(tokens) && tokens[at+1+n].Is("its", "their") {
			tokens = slices.Concat(tokens[:at], sentence.Tokenize(" with", nil), tokens[at+1+n:])
		} else if verb == Click && at+2+n == len(tokens) && tokens[at+1+n].Is("it") {
			tokens = tokens[:at]
		} else if n > 0 {
			tokens = withOwnerNamed(tokens[at+1:], tokens[:at]) // "submit the form by clicking Save"
		}
	}
	if at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is("to") }); at > 1 && tokens[0].Stem == "use" &&
		at+1 < len(tokens) && StartsOrder(tokens[at+1:]) {
		c.Aside, tokens = append(c.Aside, tokens[:at]...), tokens[at+1:] // "use the menu to open Groups"
	}
	if len(tokens) > 3 && tokens[0].Is("run", "do", "perform", "make") && tokens[1].Is("a") && tokens[2].Is("search") {
		tokens = tokens[2:]
	}
	if len(tokens) > 1 && tokens[1].Is("straight", "directly") || len(tokens) > 3 && tokens[1].Is("once") && tokens[2].Is("on") {
		tokens = slices.Concat(tokens[:1], tokens[2:])
	}
	verb, n := acts.at(tokens)
	switch {
	case len(tokens) == 0:
	case tokens[0].In(sentence.Articles) && tokens[len(tokens)-1].In(pauses):
		c.Verb, c.Word = Reload, tokens[len(tokens)-1:]
	case tokens[0].In(sentence.Articles) && isPause(tokens), tokens[0].Is("give") && tokens.Has(words.StemSet("moment")):
		c.Verb, c.Word = Wait, tokens
	case ctx.Previous != nil && ctx.Previous.Mood == Does && len(c.Actor) == 0 && isVerbless(tokens):
		c.Verb, c.Word, c.Tail, c.Negated = ctx.Previous.Lends(), ctx.Previous.Word, tokens, c.Negated || ctx.Previous.Negated
		if c.Verb == Set && ctx.Imperative && FirstOf(Phrases(tokens)).Noun.IsControl() { // "edit Basil, Stock tab"
			c.Verb, c.Word = Click, sentence.Tokenize("click", nil)
		}
	default:
		n = max(n, 1)
		c.Verb, c.Word, c.Tail = verb, tokens[:n], tokens[n:]
	}
	c.cutPurpose()
	c.cutAlternative()
	if n := len(c.Tail); n > 2 && (c.Tail[n-2].Is("once") && c.Tail[n-1].Is("more", "again") || c.Verb != Fill && c.Tail[n-2].Is("as") &&
		c.Tail[n-1].Is("well")) {
		c.Tail = c.Tail[:n-2]
	} else if n > 3 && c.Tail[n-3:].Text() == "a second time" {
		c.Tail = c.Tail[:n-3]
	}
	for n := len(c.Tail); n > 0 && (c.Tail[n-1].In(manners) || c.Tail[n-1].Is(",")) && !c.Tail[n-1].Proper && c.Verb != Fill; n-- {
		c.Tail = c.Tail[:n-1]
	}
}

// withOwnerNamed has "its row" say whose it is, by the name among the words before.
func withOwnerNamed(tokens, before sentence.Tokens) sentence.Tokens {
	name := slices.DeleteFunc(slices.Clone(before), func(t sentence.Token) bool { return !t.IsNaming() })
	at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.In(possessives) })
	if at < 0 || len(name) == 0 {
		return tokens
	}
	return slices.Concat(tokens[:at], sentence.Tokenize(" the", nil), name, tokens[at+1:])
}

// cutAlternative takes out what is not done or chosen, which needs no line: "instead of A", "rather than clicking Save".
func (c *Clause) cutAlternative() {
	for at := 1; at < len(c.Tail); at++ {
		if t := c.Tail[at]; t.Text != "instead" && t.Text != "rather" {
			continue
		}
		end := min(at+3, len(c.Tail))
		if at+1 < len(c.Tail) && !c.Tail[at+1].Is("of", "than") {
			continue
		}
		for end < len(c.Tail) && (!sentence.IsPreposition(c.Tail[end]) || sentence.IsGerund(c.Tail[at+2])) {
			end++
		}
		c.Tail = slices.Concat(c.Tail[:at], c.Tail[end:])
	}
}

var purposes = words.NewSet(`remove delete activate deactivate see show hide get make return start apply bring reveal display unstar mark
	run finish leave move turn reverse undo restore lock unlock publish export import enlarge`)

// cutPurpose takes "to remove the filters" off a click, as a remark.
func (c *Clause) cutPurpose() {
	if !slices.Contains([]Verb{Go, Click, DoubleClick, RightClick, Hover, Tick, Untick}, c.Verb) || c.Word[0].Stem == "use" {
		return
	}
	for i := 1; i+1 < len(c.Tail); i++ {
		next := c.Tail[i+1]
		_, verb := acts.spelledAt(c.Tail[i+1:])
		_, noun := nouns.at(c.Tail[i+1:])
		if c.Tail[i].Text == "to" && !next.Proper && next.Text != "download" && (verb > 0 && noun == 0 || purposes[next.Text]) &&
			(i+2 < len(c.Tail) || !c.Tail[i-1].Proper) {
			c.Aside, c.Tail = slices.Concat(c.Aside, c.Tail[i:]), c.Tail[:i]
			return
		}
	}
}

// rejoin mends a passive that was turned round: its particle goes back to the verb, and every token is spaced.
func rejoin(tokens sentence.Tokens) sentence.Tokens {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		tokens[i].Raw = " " + strings.TrimSpace(tokens[i].Raw)
	}
	for i := 0; i+1 < len(tokens); i++ {
		if tokens[i].Is("in") && tokens[i+1].Is("with") {
			return slices.Delete(tokens, i, i+1)
		}
	}
	return tokens
}

// beforeVerb notes and drops what stands between an actor and the verb.
func (c *Clause) beforeVerb(tokens sentence.Tokens) sentence.Tokens {
	for len(tokens) > 1 && !tokens[0].Proper {
		tries, n := intents.at(tokens)
		switch t := tokens[0]; {
		case n > 0 && n < len(tokens):
			c.Tries = c.Tries || tries
		case t.Is("not", "never"):
			c.Negated, n = true, 1
		case t.Is("no") && tokens[1].Is("longer"):
			c.Negated, n = true, 2
		case t.Is("can", "could", "may"):
			c.Able, n = true, 1
		case t.Is("able") && tokens[1].Is("to"):
			c.Able, n = true, 2
		case t.Is("be", "still") || t.Kind == sentence.Word && asides[strings.ToLower(t.Text)]:
			n = 1
		default:
			return tokens
		}
		tokens = tokens[n:]
	}
	return tokens
}

// Lends gives the verb for a bare name that follows the clause. What a hover or a right-click has brought up is clicked.
func (c *Clause) Lends() Verb {
	if c.Verb == Hover || c.Verb == RightClick {
		return Click
	}
	return c.Verb
}

// isVerbless reports whether a segment leaves its verb to the one before it.
func isVerbless(segment sentence.Tokens) bool {
	first := segment[0]
	return first.Kind != sentence.Word || first.Proper || first.In(determiners) || first.In(possessives) && len(segment) > 1
}

// OnEachLine is the expression for the words that give each of some values a line of its own.
const OnEachLine = `(?:each on (?:its own|a separate|a new|one) line|one per line|on separate lines)`

var perLine = regexp.MustCompile(`^(?:,? (?:and )?\S+)*?,? ?` + OnEachLine)

// actEnd finds the end of an act: its first joint, unless what follows is needed to complete it.
func actEnd(tokens sentence.Tokens, ctx Context) int {
	end := segmentEnd(tokens, 0)
	for {
		next, to := following(tokens, end)
		var sofar Clause
		sofar.act(tokens[:end], ctx)
		if third, _ := following(tokens, to); len(third) > 0 && tokens[to].Is(",") && tokens[end:to].Has(andThen) {
			sofar.frontsNext = true
		}
		if rest := tokens[min(to, len(tokens)):]; len(next) == 1 && sofar.Verb == Fill && next[0].IsValue() &&
			perLine.MatchString(rest.String()) {
			end = to
			continue
		}
		if len(next) == 0 || !sofar.goesOn(next, ctx) {
			return end
		}
		end = to
	}
}

func (c *Clause) goesOn(next sentence.Tokens, ctx Context) bool {
	if c.Verb == Drag && next[0].Stem == "drop" || len(next.Without(manners)) == 0 && len(next) > 1 {
		return true
	}
	if order, rest := Direction(next); c.Verb == Sort && order != "" && len(rest) == 0 || next[0].Text == "e.g." {
		return true
	}
	if first := FirstOf(Phrases(c.Tail)); c.Verb == Click && len(next) == 1 && next[0].IsNaming() && first.Owner != nil &&
		first.Owner.Pronoun &&
		len(Phrases(c.Tail)) == 1 && first.Has(words.NewSet("name username")) { // "your name, ann, at the top"
		return true
	}
	if (c.Verb == Fill || c.Verb == Append) && goesOnWithLines(c.Tail, next) {
		return true
	}
	if field := Phrases(c.Tail); c.Verb == Fill && len(field) == 1 && field[0].Definite && !slices.ContainsFunc(c.Tail, IsQuoted) &&
		c.Word[0].Stem == "fill" && next[0].IsNaming() && len(Phrases(next)) == 1 && !Knows(next) { // "fill in the Name, Kale"
		return true
	}
	if c.Verb == Go && len(next) == 1 && next[0].IsPath() && FirstOf(Phrases(c.Tail)).Definite &&
		!slices.ContainsFunc(c.Tail, sentence.Token.IsNaming) && !c.frontsNext { // "the old address, /shelves/7"
		return true
	}
	if c.Verb == Click && IsTimes(next) {
		return true
	}
	if c.Verb == Confirm && c.Tail.Has(words.NewSet("with")) && next.Has(words.NewSet("sure")) {
		return true
	}
	if c.goesOnWithValue(next, ctx) {
		return true
	}
	if actorEnd(next, ctx) > 0 && !next[0].In(sentence.Articles) || predicate(next, ctx) > 0 {
		return false
	}
	if _, prep := preps.spelledAt(next); prep > 0 && !next[0].Proper && !next[0].Is("after", "before") && !c.leadsOn(next) {
		return true
	}
	has := func(tokens sentence.Tokens, wanted ...Prep) bool {
		return slices.ContainsFunc(Phrases(tokens), func(p Phrase) bool {
			return p.Prep != Direct && (wanted == nil || slices.Contains(wanted, p.Prep))
		})
	}
	_, verb := acts.at(next)
	if c.Verb == Select && len(c.Fronted) > 0 && !has(c.Tail) && len(next) == 1 && next[0].IsValue() {
		return true
	}
	if at := slices.IndexFunc(c.Tail, func(t sentence.Token) bool { return t.Is("both") }); at >= 0 && !c.Tail[at:].Has(andThen) &&
		len(c.Tail[at:]) > 1 && !words.IsPlural(c.Tail[len(c.Tail)-1].Text) {
		return true
	}
	switch c.Verb {
	case Tick, Untick: // the boxes for A and B
		if c.Word.Has(words.StemSet("check")) && len(c.Tail) > 0 && next[len(next)-1].Is("fields", "columns") && isVerbless(next) {
			return true
		}
		return has(c.Tail, For) && isVerbless(next) && !has(next)
	case Fill, Select, Append: // "Red" and "Blue" in "Colours"
		if c.Verb == Select && next.Has(words.NewSet("checkboxes")) && isVerbless(next) {
			return true
		}
		return len(c.Tail) > 0 && !has(c.Tail) && len(c.Fronted) == 0 && has(next, In, From) && (isVerbless(next) || verb == 0) &&
			!c.Tail[0].In(sentence.Articles)
	case Leave:
		_, state := states.spelledAt(c.Tail[max(len(c.Tail)-1, 0):])
		then, _ := acts.at(next)
		return state == 0 && isVerbless(next) && (then != Submit || len(next) > 1)
	case Create, SignIn, Submit, Other: // with a name and a password
		return has(c.Tail, With) && (isVerbless(next) || (verb == 0 || next[0].Is("title", "name", "type")) && len(next) > 1 &&
			(len(next) <= 3 && next[len(next)-1].IsValue() || c.Verb == Create && len(next) <= 5 && next[len(next)-1].IsNaming()))
	}
	return false
}

// goesOnWithValue recognises the last word of `overwrite Notes with Bread and butter`, which is no verb and no control's name.
func (c *Clause) goesOnWithValue(next sentence.Tokens, ctx Context) bool {
	n := len(c.Tail)
	if c.Verb != Set || !ctx.Imperative || n < 3 || !c.Tail[n-2].Is("with", "to") || !c.Tail[n-1].Proper || len(next) != 1 {
		return false
	}
	_, isControl := ctx.Lexicon(next[0].Text)
	return next[0].Kind == sentence.Word && !next[0].Proper && !Knows(next) && !isControl && !purposes[next[0].Text] &&
		!words.LooksLikeAction(next[0].Text) && !next[0].Is("continue", "preview", "post", "proceed")
}

// IsTimes reports whether the tokens say no more than how often.
func IsTimes(tokens sentence.Tokens) bool {
	return len(tokens) == 1 && tokens[0].Is("once", "twice") || len(tokens) == 2 && isCount(tokens[0]) && tokens[1].Is("time", "times")
}

// goesOnWithLines reports whether a segment is a further line of the text that is being entered.
func goesOnWithLines(entered, next sentence.Tokens) bool {
	if entered.Has(words.NewSet("lines")) && IsQuoted(entered[len(entered)-1]) {
		return len(next) == 1 && IsQuoted(next[0])
	}
	return next.Has(words.NewSet("line lines")) && next[0].Is("each", "one", "on") || entered.Has(words.NewSet("first")) &&
		entered.Has(words.NewSet("line")) &&
		next.Has(words.NewSet("second next"))
}

// leadsOn reports whether a segment that starts with a preposition has a verb of its own, or stands in front of one.
func (c *Clause) leadsOn(segment sentence.Tokens) bool {
	var next Clause
	return next.front(segment) > 0 || c.frontsNext
}

// Phrases are those of the Tail, then those that stood in front.
func (c Clause) Phrases() []Phrase { return slices.Concat(Phrases(c.Tail), c.Fronted) }
