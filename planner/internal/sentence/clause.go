package sentence

import (
	"slices"
	"strings"
	"time"

	"walkthrough/internal/words"
)

// Clause is a run of tokens with its qualifiers taken out and noted.
type Clause struct {
	Tokens  Tokens
	Negated bool // not, never, no longer
	Able    bool // can, is able to
	Still   bool // it claims no change
	Tries   bool // the attempt may be refused
	Live    bool // without a reload
	Late    bool // eventually
	Within  time.Duration
}

var (
	joints  = words.NewSet(", ; . : ! — – - and but then while whereas so")
	modals  = words.NewSet("should shall will must would do does did")
	adverbs = words.NewSet(`now also just simply immediately instantly promptly directly straight successfully already clearly
		automatically correctly properly first finally next afterwards again instead actually currently initially`)
	notes       = words.NewSet("( )")
	participles = words.NewSet(
		"come taken sent seen shown made run chosen found given written left set put paid read hit forgotten reset hidden")
	units = map[string]time.Duration{"second": time.Second, "sec": time.Second, "s": time.Second, "minut": time.Minute}
)

// Breaks lists the places at which a clause may end: before each run of
// conjunctions and commas, and at the end. Whether one does is for the reader
// of the clause to find, since "and" also joins values.
func Breaks(tokens Tokens) []int {
	var at []int
	for i := 1; i < len(tokens); i++ {
		if tokens[i].In(joints) && !tokens[i-1].In(joints) {
			at = append(at, i)
		}
	}
	if n := len(tokens); n > 0 && !tokens[n-1].In(joints) {
		at = append(at, n)
	}
	return at
}

// SkipJoints drops the conjunctions and commas at the start.
func SkipJoints(tokens Tokens) Tokens {
	for len(tokens) > 0 && tokens[0].In(joints) {
		tokens = tokens[1:]
	}
	return tokens
}

// Read takes tense, mood, negation and empty adverbs out of a clause.
func Read(tokens Tokens) Clause {
	var c Clause
	for i := 0; i < len(tokens); i++ {
		if n := starts(tokens[i:], "as well as"); n > 0 {
			and := word("and")
			and.Raw = " as well as"
			c.Tokens, i = append(c.Tokens, and), i+n-1
		} else if used := c.qualifier(tokens[i:]); used > 0 {
			i += used - 1
		} else {
			c.Tokens = append(c.Tokens, tokens[i])
		}
	}
	for len(c.Tokens) > 0 && c.Tokens[0].Is(",") { // "within 5 seconds, …"
		c.Tokens = c.Tokens[1:]
	}
	c.Tokens = dropAspect(c.Tokens)
	return c
}

func starts(tokens Tokens, phrase string) int {
	n := 0
	for text := range strings.FieldsSeq(phrase) {
		if n == len(tokens) || tokens[n].Stem != words.Stem(text) {
			return 0
		}
		n++
	}
	return n
}

func startsAny(tokens Tokens, phrases ...string) int {
	for _, phrase := range phrases {
		if strings.HasPrefix(tokens[0].Stem, phrase[:1]) {
			if n := starts(tokens, phrase); n > 0 {
				return n
			}
		}
	}
	return 0
}

// qualifier notes a qualifier at the start of rest, and says how many tokens it takes.
func (c *Clause) qualifier(rest Tokens) int {
	t := rest[0]
	if t.IsValue() || t.Proper {
		return 0
	}
	for _, q := range []struct {
		flag    *bool
		phrases []string
	}{
		{&c.Negated, []string{"not", "never", "no longer"}},
		{&c.Able, []string{"can", "could", "may", "be able to", "able to", "be allowed to"}},
		{&c.Still, []string{"still"}},
		{&c.Late, []string{"eventually"}},
		{&c.Tries, []string{"try to", "attempt to"}},
		{&c.Live, []string{"without a reload", "without a refresh", "without a page reload", "without reloading the page",
			"without leaving the page", "without reloading", "without refreshing"}},
	} {
		if n := startsAny(rest, q.phrases...); n > 0 && !*q.flag {
			if *q.flag = true; t.Is("able") && len(c.Tokens) > 0 && c.Tokens[len(c.Tokens)-1].Stem == "be" {
				c.Tokens = c.Tokens[:len(c.Tokens)-1] // "is not able to"
			}
			return n
		}
	}
	if t.Is("within") && len(rest) > 2 && units[rest[2].Stem] > 0 {
		if n, ok := rest[1].Count(); ok || rest[1].Is("a") {
			c.Within = time.Duration(max(n, 1)) * units[rest[2].Stem]
			return 3
		}
	}
	if n := startsAny(rest, "at once", "right away", "straight away", "any more", "anymore", "as well", "as expected", "by default",
		"as before"); n > 0 {
		return n
	}
	if modals[strings.ToLower(t.Text)] || t.In(notes) || adverbs[strings.ToLower(t.Text)] && c.isAdverb(rest) {
		return 1
	}
	return 0
}

// isAdverb tells "they first open" from "the first row", and "instead" from "instead of".
func (c *Clause) isAdverb(rest Tokens) bool {
	if rest[0].Is("instead") {
		return len(rest) == 1 || !rest[1].Is("of")
	}
	if !rest[0].Is("first", "next", "just") {
		return true
	}
	return len(rest) > 1 && len(c.Tokens) == 1 && c.Tokens[0].Is("they", "he", "she", "i", "we", "have", "has")
}

// dropAspect turns "has opened" into "opened", "has been sent" into "been sent" and "is viewing" into "viewing".
func dropAspect(tokens Tokens) Tokens {
	for i := 0; i+1 < len(tokens); i++ {
		next := tokens[i+1]
		perfect := tokens[i].Stem == "hav" || tokens[i].Stem == "have"
		ongoing := tokens[i].Stem == "be" && next.Kind == Word && !next.Proper && strings.HasSuffix(next.Text, "ing") &&
			!next.Is("nothing", "missing", "pending")
		if perfect && (next.Is("been") || IsParticiple(next)) || ongoing {
			return slices.Delete(tokens, i, i+1)
		}
	}
	return tokens
}

// IsParticiple reports whether the token could be a past participle.
func IsParticiple(t Token) bool {
	return t.Kind == Word && !t.Proper && (strings.HasSuffix(t.Text, "ed") || participles[t.Text])
}

// IsGerund reports whether the token could be a verb's -ing form.
func IsGerund(t Token) bool {
	return t.Kind == Word && len(t.Text) > 4 && strings.HasSuffix(t.Text, "ing") && !strings.HasSuffix(t.Text, "thing")
}

// Active turns `"Save" is clicked by ann` into `ann clicked "Save"`. It gives nil for a clause that is not passive.
func Active(tokens Tokens) Tokens {
	for i := 1; i+1 < len(tokens); i++ {
		if tokens[i].Stem != "be" && tokens[i].Stem != "get" || !IsParticiple(tokens[i+1]) {
			continue
		}
		rest, agent := tokens[i+2:], Tokens(nil)
		if by := slices.IndexFunc(rest, func(t Token) bool { return t.Is("by") }); by >= 0 && by+1 < len(rest) &&
			rest[len(rest)-1].Kind == Word {
			rest, agent = rest[:by], rest[by+1:]
		}
		return slices.Concat(agent, tokens[i+1:i+2], tokens[:i], rest)
	}
	return nil
}

var helpers = words.NewSet("is are was were be been has have had can could they he she i we it there still")

// NegatesLater reports whether a negation starts a later part of the tokens, as in
// `shows "A" and does not show "B"`. Read as one clause, it would deny the earlier part too.
func NegatesLater(tokens Tokens) bool {
	opens := false
	for i, t := range tokens {
		if opens && !t.Proper && (t.Is("not", "never") || starts(tokens[i:], "no longer") > 0) {
			return true
		}
		opens = i > 0 && t.In(joints) || opens && (t.In(helpers) || t.In(modals) || t.In(adverbs))
	}
	return false
}
