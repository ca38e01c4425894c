package clause

import (
	"slices"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// segmentEnd finds the first conjunction or comma after from that stands outside brackets.
func segmentEnd(tokens sentence.Tokens, from int) int {
	depth := 0
	for i := from; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.Is("("):
			depth++
		case t.Is(")"):
			depth--

		case depth > 0 || i == from || t.Proper:
		case t.Is("and") && tokens[i-1].Stem == "drag":
		// within a menu path
		case t.Is("and") && i > 1 && i+2 < len(tokens) && tokens[i+1].Proper && IsArrow(tokens[i-2]) && IsArrow(tokens[i+2]):
		case t.Is(":") && i+2 < len(tokens) && (tokens[i+1].Is("it", "they", "the", "there") || Demands(tokens[i+1:]) ||
			tokens[i+1].IsNaming() && tokens[i+2].Is("has", "is", "shows")):
			return i
		case t.Is("with") && i > from+1 && givesGist(tokens[i+1:]):
			return i
		case t.In(stops), t.Is(",", "and", "but", "where"), t.Is("followed") && i+1 < len(tokens) && tokens[i+1].Is("by"):
			return i
		}
	}
	return len(tokens)
}

var tellings = words.NewSet("saying stating confirming explaining telling that")

// givesGist reports whether the tokens start as "an error saying that …" does, which is a claim of its own.
func givesGist(tokens sentence.Tokens) bool {
	at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.In(tellings) })
	if at < 2 || at > 7 || at+2 >= len(tokens) || !tokens[0].Is("a", "an") || IsQuoted(tokens[at+1]) {
		return false
	}
	noun := FirstOf(Phrases(tokens[:at])).Noun
	return noun == Message || noun == Error
}

// following gives the segment after the one that ends at end, and where it ends. It is nil after a full stop.
func following(tokens sentence.Tokens, end int) (sentence.Tokens, int) {
	from := len(tokens) - len(sentence.SkipJoints(tokens[end:]))
	if from == end || tokens[end:from].Has(stops) {
		return nil, end
	}
	to := segmentEnd(tokens, from)
	return tokens[from:to], to
}

// actFirst parts a segment that does something and says what comes of it: "after a reload it is
// still there", "opening /x asks for a login", "it is gone after clicking Delete".
func actFirst(segment sentence.Tokens, ctx Context) (act, claim sentence.Tokens) {
	if len(segment) < 2 {
		return nil, nil
	}
	leads := func(i int) bool {
		return !segment[i].Proper && (segment[i].In(timeWords) || segment[i].Is("on", "by") && sentence.IsGerund(segment[i+1]) &&
			(i == 0 || segment[i+1].Stem == "click"))
	}
	if leads(0) {
		at := subjectStart(segment, ctx)
		return segment[1:at], segment[at:]
	}
	if _, n := acts.at(segment); n > 0 && sentence.IsGerund(segment[0]) && !segment[0].Proper {
		if at := predicate(segment[n:], ctx); at > 0 && segment[n+at].Stem != "be" {
			return segment[:n+at], segment[n+at:]
		}
	}
	if len(segment) > 3 && segment[0].Is("a") && segment[1].Is("search") && segment[2].Is("for") {
		if at := predicate(segment[3:], ctx); at > 0 {
			return segment[1 : 3+at], segment[3+at:]
		}
	}
	for i := 1; i+1 < len(segment); i++ {
		_, verb := acts.at(segment[i+1:].Without(sentence.Articles))
		if leads(i) && !segment[i].Is("by") && (verb > 0 && !segment[i+1].Proper &&
			(sentence.IsGerund(segment[i+1]) || segment[i+1:].Has(pauses)) || isPause(segment[i+1:]) || actorEnd(segment[i+1:], ctx) > 0) {
			return segment[i+1:], segment[:i]
		}
	}
	return nil, nil
}

var (
	pauses = words.StemSet("reload refresh")
	delays = words.StemSet("second moment delay while")
)

func isPause(tokens sentence.Tokens) bool {
	return len(tokens) <= 3 && tokens[len(tokens)-1].In(delays)
}

// subjectStart finds where the main clause begins in a segment that starts with "after …" and has no comma.
func subjectStart(segment sentence.Tokens, ctx Context) int {
	for i := len(segment) - 2; i > 1; i-- {
		t := segment[i]
		opens := t.In(sentence.Articles) || t.Is("it", "they", "he", "she", "its", "his", "her", "there") ||
			t.IsValue() && !segment[i-1].In(sentence.Articles)
		if _, prep := preps.spelledAt(segment[i-1:]); opens && (prep == 0 || segment[i-1].Is("in") && !t.In(sentence.Articles)) &&
			predicate(segment[i:], ctx) > 0 {
			return i
		}
	}
	return len(segment)
}
