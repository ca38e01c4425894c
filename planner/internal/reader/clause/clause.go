// Package clause cuts a sentence into clauses, and a clause into its verb and phrases.
// It knows a few hundred English words, and of a page only which names it shows.
package clause

import (
	"slices"
	"strings"
	"time"

	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// Mood is what a clause is for.
type Mood int

// The moods.
const (
	Does     Mood = iota // somebody does something
	Says                 // something is so
	Mentions             // it has no verb: "a pending order"
)

// Clause is one thing that a sentence does or says.
type Clause struct {
	Source sentence.Tokens
	Mood   Mood
	Actor  sentence.Tokens
	Verb   Verb
	Word   sentence.Tokens // the verb as written, or the participle of a State

	Subjects []Phrase // of a claim that has no Actor
	State    State
	Tail     sentence.Tokens // all that follows the verb and the State
	Fronted  []Phrase        // "In the dialog, …"
	Aside    sentence.Tokens // what stands in brackets

	Negated  bool
	Able     bool // can, is able to
	Still    bool // it claims no change
	Reverses bool // it takes back the clause before: "appears and then disappears"
	Tries    bool
	Follows  bool // "followed by" stands before it
	// Conditional means that it is done only if something has come up: "if a tour appears, close it".
	Conditional bool
	Within      time.Duration

	checks     bool // it follows a "verify that"
	echoes     bool // it follows a "so", which may stand for the claim before: "and so is Basil"
	frontsNext bool // what follows it stands in front of the next clause
}

// Checks reports whether the clause follows a "verify that".
func (c Clause) Checks() bool { return c.checks }

// MayAct reports whether some part of a clause reads like an order.
func (c Clause) MayAct() bool {
	for i := range c.Source {
		if _, n := acts.at(c.Source[i:]); n > 0 &&
			(i == 0 && len(c.Subjects) == 0 && !c.checks || i > 0 && c.Source[i-1].Is(",", "and", "then") && !c.Source[i].Proper) {
			return true
		}
	}
	return c.Mood == Does
}

// Presses reports whether the clause starts with a verb that only a step has.
func (c Clause) Presses() bool {
	verb, _ := acts.spelledAt(c.Source)
	return verb == Click && c.Source[0].Is("click", "press", "hit", "tap") && len(c.Source) > 1 && !c.Source[1].In(auxiliaries)
}

// OnlyClaims reports whether a clause surely does nothing, so that the steps after it do not rest on it.
func (c Clause) OnlyClaims() bool {
	return !c.MayAct() &&
		(c.checks || c.Mood == Says && len(c.Word) > 0 && (len(c.Subjects)+len(c.Actor) > 0 || c.Verb == See || c.Verb == Be))
}

// IsOrder reports whether the clause tells its reader what to do, as a tester's step does.
func (c Clause) IsOrder() bool {
	if len(c.Word) == 0 || len(c.Actor) > 0 || len(c.Source) == 0 {
		return false
	}
	verb := c.Word[0]
	return c.checks || c.Mood == Does && !sentence.IsGerund(verb) && (!sentence.IsParticiple(verb) || c.Source[0].Text == verb.Text)
}

// Describes reports whether what looks like an act starts with no order: "sorted by date", "with a total of 3".
func (c Clause) Describes() bool {
	return len(c.Actor) == 0 && len(c.Word) > 0 && len(c.Source) > 0 &&
		(preps.starts(c.Word) && !c.Word[0].Proper || sentence.IsParticiple(c.Word[0]) && strings.HasSuffix(c.Word[0].Text, "ed") &&
			c.Source[0].Text == c.Word[0].Text || sentence.IsGrammar(c.Word[0]) || c.Word[0].In(sentence.Articles))
}

// IsFragment reports whether the clause has neither a subject nor an order, and so goes on with the one before: "with a total of 3".
func (c Clause) IsFragment() bool {
	return c.Mood == Mentions || c.Mood == Does && c.Describes() || c.Mood == Says && len(c.Source) > 0 && len(c.Subjects) == 0 &&
		preps.starts(c.Source) && len(c.Word) == 0 || len(c.Word) == 1 && c.Word[0].Is("with")
}

// Context is what the reading of a clause depends on.
type Context struct {
	Part     spec.Part
	Previous *Clause // in the same sentence
	// Imperative means that the behavior's steps are orders, so that a passive among them is a claim.
	Imperative bool
	IsActor    func(sentence.Tokens) bool
	Lexicon    Lexicon
	IsTitle    func(word string) bool // a record is called so; it may be nil
}

var (
	stops   = words.NewSet("; . ! — – - then while whereas so")
	leadIns = newTable(map[bool]string{
		true: `verify that, verify, check that, check if, check whether, confirm that, make sure that, make sure, ensure that, ensure,
			assert that, assert, expect that, expect, validate that, validate, observe that, notice that, note that, see that, see if,
			verify if, wait until, wait till, check for, look for, watch for`,
		false: "check, confirm, observe, notice", // these also act
	})
	comingUp  = words.StemSet("appear shown displayed prompted asked comes pops needed necessary opens")
	noticing  = words.StemSet("see notice")
	subjects  = words.NewSet("i we you he she they")
	timeWords = words.NewSet("after once when upon")
)

// Next reads the first clause of some tokens, and gives the words that are left.
func Next(tokens sentence.Tokens, ctx Context) (Clause, string) {
	start := len(tokens) - len(skipJoints(tokens))
	c := Clause{checks: ctx.Previous != nil && ctx.Previous.checks}
	if slices.ContainsFunc(tokens[:start], func(t sentence.Token) bool { return t.Is(".") }) {
		ctx.Previous, c.checks = nil, false
	}
	all := tokens[start:]
	c.echoes = tokens[:start].Has(words.NewSet("so"))
	c.Follows = tokens[:start].Has(words.NewSet("followed")) ||
		ctx.Previous != nil && ctx.Previous.Follows && tokens[:start].Has(words.NewSet("then"))
	// An order's verb is not taken for the start of a name.
	_, verb := acts.at(all)
	if ctx.Part == spec.Then || verb > 0 && all[0].Proper {
		verb = 0
	}
	all = slices.Concat(all[:verb], named(all[verb:], ctx.Lexicon))
	if ctx.Imperative && ctx.IsTitle != nil {
		markTitles(all, ctx.IsTitle)
	}

	body, rest := c.read(all, ctx)
	if c.Source == nil {
		c.Source = body
	}
	return c, Raw(rest)
}

// read fills in the clause, and gives the tokens that it took and those that it left.
func (c *Clause) read(all sentence.Tokens, ctx Context) (body, rest sentence.Tokens) {
	head := c.leadIn(all, ctx)
	if end := slices.IndexFunc(all, func(t sentence.Token) bool { return t.Is(",") }); all[0].Is("if") && ctx.Imperative && end > 0 &&
		end+1 < len(all) && StartsOrder(all[end+1:]) && all[:end].Has(comingUp) {
		c.Conditional, head = true, end+1
	}
	if end := slices.IndexFunc(all, func(t sentence.Token) bool { return t.Is(",") }); ctx.Imperative && end > 1 &&
		end+1 < len(all) && forgoes(all[:end]) && StartsOrder(all[end+1:]) {
		c.Aside, head = all[:end:end], end+1 // what is not done needs no line
	}
	if ctx.Imperative && len(all) > 3 && all[0].Is("this") && all[1].Is("time") && StartsOrder(sentence.SkipJoints(all[2:])) {
		head = len(all) - len(sentence.SkipJoints(all[2:]))
	}
	if len(all) > 3 && all[0].Is("further", "lower", "higher") && all[1].Is("down", "up") {
		head = len(all) - len(sentence.SkipJoints(all[2:]))
	}
	// "Back on the list, …"
	if ctx.Part == spec.When && len(all) > 2 && all[0].Is("back", "still") && !all[1].Is("to") && c.front(all[1:]) > 0 {
		c.Fronted, head = nil, 1
	}
	for n := c.front(all[head:]); n > 0; n = c.front(all[head:]) {
		head += n
		head += c.leadIn(all[head:], ctx)
	}
	tokens := all[head:]
	if act, claim := actFirst(tokens[:segmentEnd(tokens, 0)], ctx); act != nil {
		c.act(c.withoutAside(act), ctx)
		c.checks = c.checks || ctx.Part == spec.Then
		if head > 0 && &act[0] == &tokens[0] {
			return all[:head+len(act)], tokens[len(act):]
		}
		return act, slices.Concat(sentence.Tokens{comma}, claim, tokens[segmentEnd(tokens, 0):])
	}
	var end int
	if c.Mood = moodOf(tokens, c.checks, ctx); c.Mood == Does {
		end = actEnd(tokens, ctx)
		c.act(c.withoutAside(tokens[:end]), ctx)
		if remark, to := following(tokens, end); len(remark) > 1 && remark[0].Is("which", "who") &&
			(remark[1].In(auxiliaries) || remark[1].IsNaming() ||
				!slices.ContainsFunc(remark, sentence.Token.IsNaming)) {
			c.Aside, end = append(c.Aside, remark...), to
		}
	} else {
		end = claimEnd(tokens, ctx)
		for end+2 < len(tokens) && tokens[end].Is("followed") && predicate(tokens[end+2:segmentEnd(tokens, end+2)], ctx) < 0 {
			end = segmentEnd(tokens, end+2)
		}
		c.claim(c.withoutAside(tokens[:end]), ctx)
	}
	return all[:head+end], tokens[end:]
}

// forgoes reports whether some words name a deed that is left out: "without saving", "instead of saving".
func forgoes(tokens sentence.Tokens) bool {
	deed := slices.IndexFunc(tokens, sentence.IsGerund)
	return deed > 0 && slices.Contains([]string{"without", "instead of", "rather than"}, strings.ToLower(tokens[:deed].Text()))
}

var comma = sentence.Token{Kind: sentence.Mark, Text: ",", Stem: ",", Raw: ", "}

// Raw gives tokens as they were written, with the space before the first.
func Raw(tokens sentence.Tokens) (text string) {
	for _, t := range tokens {
		text += t.Raw
	}
	return text
}

func skipJoints(tokens sentence.Tokens) sentence.Tokens {
	for tokens = sentence.SkipJoints(tokens); len(tokens) > 2 && tokens[0].Is("followed") && tokens[1].Is("by"); {
		tokens = tokens[2:]
	}
	return tokens
}

// WithoutLeadIn takes a "verify that" off a claim.
func WithoutLeadIn(tokens sentence.Tokens) sentence.Tokens {
	if _, n := leadIns.spelledAt(tokens); n > 0 || len(tokens) == 0 || !tokens[0].Is("that") {
		return tokens[n:]
	}
	return tokens[1:]
}

// IsSpent reports whether nothing is left to read.
func IsSpent(tokens sentence.Tokens) bool { return len(skipJoints(tokens)) == 0 }

// leadIn counts the words of a "verify that".
func (c *Clause) leadIn(tokens sentence.Tokens, ctx Context) int {
	sure, n := leadIns.spelledAt(tokens)
	if actor := actorEnd(tokens, ctx); n == 0 && actor > 0 && ctx.Part == spec.When {
		if bent, m := leadIns.at(tokens[actor:]); m > 0 && bent { // "User verifies that"
			sure, n = true, actor+m
		}
	}
	if that := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is("that") }); that > 1 && that < 6 &&
		tokens[that-1].In(noticing) && !sentence.Read(tokens[:that]).Negated &&
		actorEnd(tokens[:that], ctx) == 1 && tokens[0].In(subjects) && predicate(tokens[that+1:], ctx) > 0 {
		sure, n = true, that+1 // "she can see that it is urgent"
	}
	if n == 0 && c.checks && len(tokens) > 3 && tokens[0].Is("that") && (startsPlural(tokens, segmentEnd(tokens, 0), ctx) ||
		startsNames(tokens, segmentEnd(tokens, 0), ctx) || tokens[1].In(sentence.Articles)) {
		sure, n = true, 1 // "…, and that A and B are not"
	}
	if n > 1 && n < len(tokens) && tokens[n-1].Is("that") && tokens[n].Is("row", "entry", "item", "record") && n+1 < len(tokens) &&
		predicate(tokens[n:], ctx) == 1 {
		n-- // it is the subject's
	}
	if n == 0 || n == len(tokens) || !sure && (sentence.IsPreposition(tokens[n]) || predicate(tokens[n:segmentEnd(tokens, n)], ctx) <= 0 &&
		(!tokens[n].Is("only", "both") && !startsPlural(tokens, segmentEnd(tokens, n), ctx) || predicateAhead(tokens[n:], ctx) < 0) &&
		!tokens[n:segmentEnd(tokens, n)].Has(words.NewSet("="))) {
		return 0
	}
	c.checks = true
	return len(tokens) - len(sentence.SkipJoints(tokens[n:]))
}

// front reads the phrases that stand before a clause's subject or verb.
func (c *Clause) front(tokens sentence.Tokens) int {
	prep, n := preps.spelledAt(tokens)
	if n == 0 || n == len(tokens) || !slices.Contains([]Prep{In, On, Under, From, For, Beside, As, With}, prep) &&
		!tokens[0].Is("above", "below", "of") ||
		sentence.IsGerund(tokens[n]) && !tokens[n].Proper || tokens[0].Is("within") {
		return 0
	}
	for i := n + 1; i < len(tokens) && !tokens[i].In(stops); i++ {
		_, verb := acts.at(tokens[i:])
		_, noun := nouns.at(tokens[i:])
		starts := verb > 0 && noun == 0 && !tokens[i].Proper && !tokens[i-1].In(sentence.Articles) ||
			tokens[i].Is("they", "he", "she", "i", "there") ||
			tokens[i].Is("select", "toggle") && i+1 < len(tokens) && (tokens[i+1].Proper || tokens[i+1].IsValue() ||
				tokens[i+1].In(determiners) || !tokens[i].Proper && i > n+1 && nouns.starts(tokens[i-1:i]) && isContent(tokens[i+1]) &&
				!nouns.starts(tokens[i+1:]))
		if comma := i + slices.IndexFunc(tokens[i:], func(t sentence.Token) bool { return t.Is(",") }); starts && comma > i &&
			words.IsPlural(tokens[i].Text) && StartsOrder(tokens[comma+1:]) {
			continue // "in the row of shelf names, click …"
		}
		afterPath := i > n+2 && tokens[i-1].Is(")") && tokens[i-2].IsPath() && !preps.starts(tokens[i:]) // "In the list (/orders) A-7 is …"
		afterList := i > n+1 && tokens[n].Is("the") && tokens[i-1].Is("table", "list", "listing", "grid") && tokens[i].IsNaming() &&
			!IsQuoted(tokens[i]) && !tokens[i:segmentEnd(tokens, i)].Has(subjects) && tokens[i:segmentEnd(tokens, i)].Has(auxiliaries)
		if tokens[i].Is(",") && i+1 < len(tokens) || starts || afterPath || afterList {
			c.Fronted = append(c.Fronted, Phrases(c.withoutAside(tokens[:i]))...)
			return len(tokens) - len(sentence.SkipJoints(tokens[i:]))
		}
	}
	return 0
}

// withoutAside takes out what stands in brackets, unless that is a path.
func (c *Clause) withoutAside(tokens sentence.Tokens) sentence.Tokens {
	from := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is("(") && t.Raw != "(" })
	if from < 0 {
		return tokens
	}
	n := slices.IndexFunc(tokens[from:], func(t sentence.Token) bool { return t.Is(")") })
	if n < 0 {
		return tokens
	}
	inside := tokens[from+1 : from+n]
	if len(inside) != 1 || !inside[0].IsPath() {
		c.Aside, inside = append(c.Aside, inside...), nil
	}
	return slices.Concat(tokens[:from], inside, c.withoutAside(tokens[from+n+1:]))
}

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
