package clause

import (
	"slices"
	"strings"

	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// actorEnd counts the tokens of the actor that a segment starts with.
func actorEnd(segment sentence.Tokens, ctx Context) int {
	for n := min(len(segment)-1, 7); n > 0; n-- {
		next := segment[n]
		if _, noun := nouns.at(segment[n:]); next.Kind != sentence.Word || next.Proper || noun > 0 && predicate(segment[n:], ctx) > 0 {
			continue // "the user list shows"
		}
		if !Knows(segment[n:]) && !strings.HasSuffix(next.Text, "s") && nouns.starts(segment[n+1:]) && predicate(segment[n:], ctx) > 1 {
			continue // "the user selection page opens"
		}
		if verb := slices.IndexFunc(segment[:n], func(t sentence.Token) bool { return t.Is("signs", "logs", "sign", "log") }); verb >= 0 {
			continue
		}
		if !segment[n-1].In(sentence.Articles) && ctx.IsActor(segment[:n]) {
			return n
		}
	}
	return 0
}

func moodOf(tokens sentence.Tokens, checks bool, ctx Context) Mood {
	segment := tokens[:segmentEnd(tokens, 0)]
	actor := actorEnd(segment, ctx)
	rest := sentence.Read(segment[actor:]).Tokens
	verb, acting := acts.at(rest)
	said, saying := claims.at(rest)
	claiming := checks || ctx.Part == spec.Then
	switch {
	case len(rest) == 0, ctx.Part == spec.Given &&
		(ctx.IsActor(segment) || actor > 0 && (isFunctionWord(rest[0]) && saying == 0 || rest[0].Is("who", "that"))):
		return Says
	case ctx.Imperative && !checks && actor == 0 && acting > 0 && !rest[0].Proper && rest[0].Is("click", "press", "hit", "tap") &&
		len(rest) > acting && !rest[acting].In(auxiliaries), ctx.Imperative && segment[0].Is("just", "simply") && GoesOnWithOrder(segment):
		return Does
	case ctx.Imperative && len(segment) > 2 && segment[0].Is("it", "they") && segment[1].Is("should", "must"):
		return Says
	case ctx.Imperative && Demands(tokens):
		return Says
	case claiming && len(segment) > 1 && sentence.IsGerund(segment[0]) &&
		(segment[1].In(auxiliaries) || segment[1].Is("fails", "succeeds")):
		return Says // "saving is refused"
	case claiming && actor == 0 && isState(segment) && sentence.IsParticiple(segment[0]):
		return Says // "sorted by date"
	case (!claiming || ctx.Previous == nil) && ctx.Imperative && len(segment) > 2 && segment[0].Is("do") && segment[1].Is("not"):
		return Does
	case actor > 0 && claiming && acting == 0 && (isState(rest) || segment[actor].Is("still")):
		return Says // "ann still there"
	case actor > 0 && claiming:
		return choose(saying > 0 && (said != Appear && said != Vanish && said != Become || acting == 0) &&
			(said != Land || verb != Go || ctx.Previous == nil) || segment[0].Is("it"), Says, Does)
	case actor > 0:
		return choose(saying > 0 && (acting == 0 && said != Vanish && said != Become && !rest[0].Is("asks", "ask", "gives", "give") ||
			said == Be), Says, Does)
	case ctx.Imperative && ctx.Previous == nil && !checks && verb == Go && strings.EqualFold(rest[0].Text, "open") && len(rest) > 1 &&
		predicate(rest[1:], ctx) < 0:
		return Does // nothing stands before it that could be what opens
	case !claiming && acting > 0 && !rest[0].Proper && (len(rest) == acting || rest[acting].Stem != "be"):
		return Does
	case !claiming && !ctx.Imperative && isPassive(rest):
		return Does
	case predicate(segment, ctx) >= 0 && (predicate(segment, ctx) > 0 || ctx.Previous != nil || claiming):
		return Says
	case claiming && ctx.Imperative && ctx.Previous != nil && acting > 0 && !rest[0].Proper &&
		(verb == Click || verb == Go && rest[0].Is("open", "go") || verb == Leave && rest.Has(words.StemSet("default"))) &&
		len(rest) > acting && !words.IsPlural(rest[0].Text):
		return Does // "verify that it is listed, and click it"
	case ctx.Imperative && acting == 0 && segment[1:].Has(words.NewSet("still")) && !segment.Has(words.NewSet("with")):
		return Says // "the old one still in the sidebar"
	case claiming:
		return choose(acting > 0 && !rest[0].Proper && !checks && (ctx.Previous == nil || ctx.Previous.Mood == Does) &&
			(predicateAhead(tokens, ctx) < 0 || len(rest) > acting && sentence.IsPreposition(rest[acting])) && verb != Create, Does, Says)
	case ctx.Previous != nil && ctx.Previous.Mood == Does:
		return Does
	case ctx.Part == spec.When && rest[0].Kind == sentence.Word && !isFunctionWord(rest[0]):
		return Does
	}
	return Says
}

// Demands reports whether the tokens start with some names and a "should": "Orders and Stock should be there".
func Demands(tokens sentence.Tokens) bool {
	at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return !t.IsNaming() && !t.Is(",", "and") })
	return at > 0 && tokens[at].Is("should", "must")
}

// isPassive recognises `"Save" is clicked`, but not `"Saved" is shown`.
func isPassive(tokens sentence.Tokens) bool {
	active := sentence.Active(tokens)
	at := slices.IndexFunc(active, sentence.IsParticiple)
	if at < 0 {
		return false
	}
	verb, n := acts.at(active[at:])
	return n > 0 && verb != Look && !active[at].Is("closed", "listed", "disabled", "enabled", "named", "titled") ||
		active[at].Is("unchecked")
}
