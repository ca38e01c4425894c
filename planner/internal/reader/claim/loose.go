package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var (
	// being are the participles that say no more than that a thing is there.
	being = words.StemSet("add create attach keep find offer report name mention save show list display retain preserve " +
		"restore insert append place put quote")
	saysOrder = regexp.MustCompile(
		`(?i)\b(?:in (?:this|that|the|the following|\w+ing|alphabetical) order|in the order|the (?:\w+ )?order is [^,]+` +
			`,|sorted|ordered|top to bottom|alphabetically|\w+est first)`)
	// beyondValues finds numbers and letters that are no values: a duration, or the direction of a sort.
	beyondValues = regexp.MustCompile(
		`(?i)\b(?:in|for|after|under|within|about) \d+ (?:sec|min|hour)|\be\.g\.|\b(?:start|end)s? at\b|\ws \d+ (?:to|through) ` +
			`\d+$|\b[az] ?(?:to|-|–) ?[az]\b`)
	ordering = words.StemSet("order sort sequence alphabetical alphabetically ascending descending")
)

// Loosely proposes checks for a claim that Read cannot follow, from its values alone: each must be there, or not, in the
// record and under the label that the words beside it give. More are the verbless fragments after it, and goesOn
// says that the claim is itself such a fragment of the one before.
func Loosely(w *walk.Walk, said clause.Clause, more []clause.Clause, goesOn bool) bool {
	if w.Miss.Final || said.Presses() {
		return false
	}
	if (said.State == clause.Done || said.Verb == clause.Show) && len(said.Tail) == 0 && len(said.Aside) == 1 { // "is marked (current)"
		said.Tail, said.Aside = sentence.Tokens{{Kind: sentence.Quote, Text: said.Aside[0].Text, Raw: " " + said.Aside[0].Raw}}, nil
	}
	if len(said.Aside) > 0 && said.Aside[0].IsNaming() && len(said.Aside) <= 4 && said.Mood != clause.Does {
		said, _ = clause.Next(asAttribute(said), clause.Context{Part: spec.Then, Lexicon: w.Lexicon,
			IsActor: func(t sentence.Tokens) bool { return len(said.Actor) > 0 && t.Text() == said.Actor.Text() }})
	}
	c := claim{w, withOneNamed(w, said)}.atFrontedPath().whereWatched().withPlainSubject().withBoxAsPart().withPageAsList()
	said = c.Clause
	tail := said.Tail
	if said.IsFragment() && said.Mood != clause.Mentions {
		tail, c.Word, c.Verb, said.Subjects = said.Source.Outside(), nil, clause.Other, nil
	}
	for _, part := range append([]clause.Clause{said}, more...) {
		if !isSettled(w, part) {
			return false
		}
	}
	if beyondValues.MatchString(said.Source.String()) || said.Negated && said.Source.Has(words.NewSet("both")) ||
		slices.ContainsFunc(tail, func(t sentence.Token) bool { return t.IsPath() && !w.Typed(t.Text) }) {
		return false
	}
	for _, fragment := range more {
		if beyondValues.MatchString(fragment.Source.String()) {
			return false
		}
		tail = slices.Concat(tail, sentence.Tokenize(map[bool]string{true: " followed by", false: ","}[fragment.Follows], nil),
			fragment.Source.Outside())
	}
	if slices.ContainsFunc(said.Aside, sentence.Token.IsValue) {
		return false
	}
	if at := slices.IndexFunc(tail, func(t sentence.Token) bool { return t.Is("set", "preset") }); at > 0 && at+2 < len(tail) &&
		tail[at+1].Is("to") {
		tail = slices.Concat(tail[:at], tail[at+2:])
	}
	if said.Verb == clause.Vanish && len(tail) > 0 && tail[0].Is("the") || // "it leaves the list"
		c.Verb == clause.Become && c.Word[len(c.Word)-1].Is("from") {
		tail = slices.Concat(sentence.Tokenize(" from", nil), tail)
	}
	tail = withEnds(withoutRelatives(tail))
	r := relation{claim: c, goesOn: goesOn, ordered: saysOrder.MatchString(slices.Concat(said.Source, tail).Text()) ||
		said.State == clause.Sorted}
	if r.ordered {
		if at := slices.IndexFunc(tail, func(t sentence.Token) bool { return t.Is("top") }); at > 0 && at+2 < len(tail) &&
			tail[at+2].Is("bottom") {
			tail = slices.Concat(tail[:at].Without(words.NewSet("from")), tail[at+3:])
		}
		tail = slices.DeleteFunc(slices.Clone(tail), func(t sentence.Token) bool {
			return t.In(ordering) && !t.Proper || t.Is("this", "that", "following", "first") || strings.HasSuffix(t.Text, "est") &&
				!t.IsNaming()
		})
	}
	if at := slices.IndexFunc(tail, func(t sentence.Token) bool { return t.Is("step") }); at > 0 && at+1 < len(tail) &&
		tail[at+1].Kind == sentence.Number && sentence.IsPreposition(tail[at-1]) {
		tail = slices.Concat(tail[:at-1], tail[at+2:]) // it only points back to what was entered
	}
	said.Subjects = slices.DeleteFunc(slices.Clone(said.Subjects), func(p clause.Phrase) bool { return r.ordered && p.Words.Has(ordering) })
	before, after := slices.Concat(said.Fronted, clause.Rejoined(said.Subjects)), clause.Rejoined(clause.Phrases(tail))
	heads, sure := c.terms(before, true)
	tails, sureToo := c.terms(after, false)
	if !sure || !sureToo || !c.isPlainVerb(tails) {
		return false
	}
	// "the gold badge is on Basil" is not shown by Basil alone
	if said.Verb == clause.Be && said.State == clause.Stateless && len(heads) == 1 && len(tails) == 1 && heads[0].isBare() &&
		len(heads[0].about) > 1 && tails[0].Prep == clause.On && !c.isLabel(heads[0].about) {
		return c.uncovered(heads[0].Phrase)
	}
	from := len(c.Lines)
	denies := func(l line) bool { return l.Do.Test.Negative() || l.Do.Subject.Kind == action.CountOf }
	return r.read(slices.Concat(heads, tails)) && (!said.Negated || slices.ContainsFunc(c.Lines[min(from, len(c.Lines)):], denies)) &&
		c.accountsFor(slices.Concat(before, after)) && c.makesSense() && c.Doubt("it is read by its values alone")
}

var pointing = words.StemSet("point go lead link redirect belong forward")

// withoutRelatives turns "that points to X" into "with X".
func withoutRelatives(said sentence.Tokens) sentence.Tokens {
	for i := len(said) - 3; i > 0; i-- {
		if said[i].In(pointing) && !said[i].Proper && said[i+1].Is("to") && (said[i-1].Is("that", "which") || sentence.IsGerund(said[i])) {
			said = slices.Concat(said[:i].Without(words.NewSet("which")), sentence.Tokenize(" with", nil), said[i+2:])
			i--
		}
	}
	return said
}

// withEnds turns "starting at id 3" into "first id 3", and "ending with" into "last".
func withEnds(said sentence.Tokens) sentence.Tokens {
	for i := len(said) - 3; i >= 0; i-- {
		if rank := map[string]string{"starting": ", first", "beginning": ", first", "ending": ", last"}[said[i].Text]; rank != "" &&
			said[i+1].Is("at", "with", "from") {
			said = slices.Concat(said[:i], sentence.Tokenize(rank, nil), said[i+2:])
		}
	}
	return said
}

var superlative = regexp.MustCompile(`(?i)^(?:\pL{3,}est|most|least)$`)

// asAttribute turns "Leek (120)" into "Leek with 120", and "the cheapest is first (Leek, 120)" into "Leek with 120 is first".
func asAttribute(c clause.Clause) (plain sentence.Tokens) {
	said, renames := c.Source, false
	if what := clause.FirstOf(c.Subjects); len(what.Words) > 0 && superlative.MatchString(what.Words[0].Text) && !what.Words[0].Proper {
		outside := said.Outside()
		said, renames = slices.Concat(c.Aside, outside[slices.Index(outside, what.Source[len(what.Source)-1])+1:]), true
	}
	for _, t := range said {
		if t.Is("(") || renames && t.Is(",") {
			plain = append(plain, sentence.Tokenize(" with", nil)...)
		} else if !t.Is(")") {
			t.Raw = " " + strings.TrimSpace(t.Raw)
			plain = append(plain, t)
		}
	}
	return plain
}

// isPlainVerb reports whether the verb only ties the claim's values together.
func (c claim) isPlainVerb(tails []term) bool {
	relates := slices.ContainsFunc(tails, func(t term) bool {
		return t.value != "" && t.Prep != clause.In && t.Prep != clause.On && t.Prep != clause.Under
	})
	switch c.State {
	case clause.Stateless:
		return c.Verb != clause.Replace && c.Verb != clause.Land && (c.Verb != clause.Other || !c.Word.Has(unsayable)) &&
			(!c.Able || c.Verb == clause.See)
	case clause.Shown, clause.Listed, clause.Hidden, clause.Filled, clause.Titled:
		return true
	case clause.Refused, clause.Sorted:
		return relates && !c.Negated
	case clause.Done:
		return !c.Word.Has(unsayable) && (relates || c.Word.Has(being)) || c.uncovered(c.Word)
	}
	return false
}
