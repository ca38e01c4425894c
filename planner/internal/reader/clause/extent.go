package clause

import (
	"slices"
	"strings"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// predicateAhead finds the end of the first segment that has a verb.
func predicateAhead(tokens sentence.Tokens, ctx Context) int {
	end := segmentEnd(tokens, 0)
	for segment := tokens[:end]; len(segment) > 0; segment, end = following(tokens, end) {
		if predicate(segment, ctx) >= 0 {
			return end
		}
	}
	return -1
}

// claimEnd finds the end of a claim: it takes in the list of subjects before its verb, and the list of objects after it.
func claimEnd(tokens sentence.Tokens, ctx Context) int {
	end := predicateAhead(tokens, ctx)
	first := segmentEnd(tokens, 0)
	if end < 0 {
		end = first
	}
	if second, _ := following(tokens, first); end > first &&
		(tokens[first].Is(",") && len(Phrases(tokens[:first])) > 0 && !isKindAndName(tokens, first, ctx) &&
			(Phrases(tokens[:first])[0].Noun != Thing || len(Phrases(tokens[:first])) > 1) || predicate(second, ctx) == 0 ||
			actorEnd(second, ctx) > 0 && !second[0].Proper ||
			isState(tokens[:first]) && (first > 1 || !tokens[first].Is("and") || !second[0].Proper) ||
			len(second) > 1 && second[0].Is("that") && second[1].In(sentence.Articles)) {
		return first
	}
	if second, _ := following(tokens, first); end > first && first == 1 && IsQuoted(tokens[0]) && second[0].In(sentence.Articles) {
		if at := predicate(second, ctx); at > 0 && strings.HasSuffix(second[at].Text, "s") {
			return first // the verb has one subject, and the text before it is a claim of its own
		}
	}
	for {
		next, to := following(tokens, end)
		if len(next) == 0 || predicate(next, ctx) >= 0 || actorEnd(next, ctx) > 0 && !next[0].Proper && !next[0].In(sentence.Articles) &&
			!next[len(next)-1].Is("else") || isState(next) {
			return end
		}
		if len(next) > 1 && tokens[end].Is(",") && next[0].Is("all", "both", "each") && !isCount(next[1]) && !next[1].Is("with") {
			return end // it says more of them all
		}
		if apposed, then := following(tokens, to); len(apposed) == 1 && apposed[0].IsValue() && tokens[then-2].Is(",") {
			if rest, _ := following(tokens, then); len(rest) > 0 && predicate(rest, ctx) == 0 {
				return end // it is the next claim's subject: the old one, "X", is gone
			}
		}
		if _, lead := leadIns.spelledAt(next); lead > 0 || len(next) > 3 && next[1].Is("longer") && sentence.IsPreposition(next[2]) {
			return end
		}
		if act, _ := actFirst(next, ctx); act != nil || len(next) > 1 && next[0].Is("that") && startsPlural(tokens, to, ctx) ||
			tokens[end].Is(",") && tokens[end+1].Is("and") && startsNames(tokens, to, ctx) {
			return end
		}
		_, verb := acts.at(next)
		_, prep := preps.spelledAt(next)
		var sofar Clause
		sofar.claim(tokens[:end], ctx)
		if order, rest := Direction(next); order != "" && len(rest) == 0 && sofar.State == Sorted {
			end = to
			continue
		}
		if sofar.repeatsWith(next) > 0 {
			return end
		}
		denies := next[0].Is("not")
		own := Phrases(next)
		placed := slices.ContainsFunc(Phrases(sofar.Tail), func(p Phrase) bool { return p.Prep != Direct && p.Prep != With })
		if !denies && len(own) > 0 && (sofar.Verb == Be && sofar.State == Stateless && own[0].Noun != Thing && len(sofar.Subjects) > 0 &&
			!sofar.Subjects[0].Source[0].Is("there") || placed && len(own) > 1 || sofar.Mood == Mentions && tokens[end].Is(",")) {
			return end // it has a noun or a place of its own
		}
		// "two are found, A and B"
		if _, _, counts := FirstOf(sofar.Subjects).Count(); counts && len(sofar.Tail) == 0 && tokens[end].Is(",") &&
			!tokens[end+1].Is("and", "but") && verb+prep == 0 {
			end = to
			continue
		}
		if !denies && (len(sofar.Tail) == 0 && sofar.Mood == Says || verb > 0 && !isVerbless(next) || prep > 0 ||
			startsPlural(tokens, to, ctx)) {
			return end
		}
		end = to
	}
}

// startsPlural reports whether the segment that ends at end is the first of the subjects of the next verb.
func startsPlural(tokens sentence.Tokens, end int, ctx Context) bool {
	next, _ := following(tokens, end)
	at := predicate(next, ctx)
	return at > 0 && tokens[end].Is("and") && next[at].In(plurals) && auxiliaries[next[at].Text] &&
		(next[at-1].IsValue() || next[at-1].Proper || at == 1 && end > 1 && tokens[end-2].Is("that"))
}

// isKindAndName recognises the start of "Tabs A, B and C are".
func isKindAndName(tokens sentence.Tokens, end int, ctx Context) bool {
	return end > 1 && words.IsPlural(strings.ToLower(tokens[end-2].Text)) && tokens[end-1].IsNaming() && startsNames(tokens, end, ctx)
}

// startsNames is startsPlural for three subjects or more: "A, B and C are".
func startsNames(tokens sentence.Tokens, end int, ctx Context) bool {
	for end < len(tokens) && tokens[end].Is(",") {
		next, to := following(tokens, end)
		if len(next) == 0 || !next[len(next)-1].IsNaming() || predicate(next, ctx) >= 0 {
			return false
		}
		if end = to; startsPlural(tokens, end, ctx) {
			return true
		}
	}
	return false
}
