package clause

import (
	"strings"

	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// predicate finds where a segment's verb begins, with the words that qualify it. It gives -1 if there is none.
func predicate(segment sentence.Tokens, ctx Context) int {
	found, depth := -1, 0
	for i, t := range segment {
		if t.Is("(") {
			depth++
		} else if t.Is(")") {
			depth--
		}
		_, relative := relatives.spelledAt(segment[max(i-1, 0):])
		_, linker := linkers.spelledAt(segment[max(i-1, 0):])
		if depth > 0 || t.Kind != sentence.Word || t.Proper || i > 0 && (relative > 0 || linker > 1) {
			continue
		}
		if auxiliaries[strings.ToLower(t.Text)] {
			if found < 0 || !isSurelyVerb(segment, found) {
				found = i
			}
			break
		}
		if _, n := claims.at(segment[i:]); (n > 0 || t.Is("fails")) && mayBeVerb(segment, i, ctx) &&
			(found < 0 || !isSurelyVerb(segment, found)) {
			found = i
		}
	}
	// a tester leaves out the "is"
	for i := 1; found < 0 && i < len(segment) && (ctx.Part == spec.Then || ctx.Imperative && segment.Has(staying)); i++ {
		if before := segment[i-1]; isState(segment[i:]) && !before.In(sentence.Articles) && !sentence.IsPreposition(before) &&
			!before.In(qualifying) || segment[i].Is("there", "in", "on") && before.Is("still") && i > 1 || segment[i].Is("there") &&
			before.Is("still") {
			if _, linker := linkers.spelledAt(segment[i:]); linker == 0 {
				found = i
			}
		}
	}
	for found > 0 && !segment[found-1].Proper && segment[found-1].Is("now", "still", "also", "no", "longer", "only", "then", "eventually",
		"immediately", "automatically", "already") && (found > 1 || !segment[0].Is("only")) {
		found--
	}
	return found
}

// mayBeVerb rules out a word that stands where only a noun or an adjective can.
func mayBeVerb(segment sentence.Tokens, i int, ctx Context) bool {
	t := segment[i]
	if t.Is("fails") && i+2 < len(segment) && segment[i+1].Is("with") {
		return true
	}
	if t.Is("changed", "went") && i > 0 && i+2 < len(segment) && segment[i+1].Is("from") && segment[i+2:].Has(words.NewSet("to")) {
		return true
	}
	if t.Is("left") || sentence.IsGerund(t) || sentence.IsParticiple(t) && !t.Is("read") {
		return false
	}
	if i == 0 {
		return len(segment) > 1 && t.Text == strings.ToLower(t.Text) || t.Is("closes", "disappears", "opens", "appears")
	}
	before := segment[i-1]
	if _, prep := preps.spelledAt(segment[i-1 : i]); !before.Proper &&
		(prep > 0 || before.In(determiners) && !before.Is("now", "still", "also") || before.In(possessives) || before.Is("'s", "no")) {
		return false
	}
	_, noun := nouns.at(segment[i:])
	singular := strings.HasSuffix(t.Text, "s")
	return singular && (noun == 0 || i+1 < len(segment)) ||
		!singular && (noun == 0 || before.Is("results")) && (strings.HasSuffix(before.Text, "s") && !before.Proper || before.IsValue() ||
			t.Is("remain", "appear", "stay", "disappear", "exist") ||
			before.Is("i", "they", "we", "you", "longer", "now", "still", "also", "never") || ctx.IsActor(segment[:i]) && noun == 0)
}

// isSurelyVerb reports whether the verb found at i has an object of its own, so that a later verb is none of the subject's.
func isSurelyVerb(segment sentence.Tokens, i int) bool {
	if i+1 == len(segment) {
		return true
	}
	next := segment[i+1]
	_, verb := claims.at(segment[i+1:])
	return segment[i].In(staying) || next.IsValue() || next.Proper || !auxiliaries[next.Text] && verb == 0 &&
		(strings.HasSuffix(segment[i].Text, "s") || sentence.IsGrammar(next))
}
