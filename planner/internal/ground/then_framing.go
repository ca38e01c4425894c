package ground

import (
	"maps"
	"strconv"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenFramed holds the shapes that say when or where another clause holds, or add an absence to it.
func thenFramed() []shape {
	const soon = "(after ([short|brief|little] (delay|while|wait|moment|pause)|few second|loading)|shortly [after|afterwards]|soon|moment later|briefly)"
	return []shape{
		plain("<any> "+soon+" | "+soon+" [,] <any>", func(d *draft, m sentence.Match) bool { return d.checkOn(m["any"]) }),
		polar("<any> (anywhere|at all|at any (time|point|moment)) [on page]", func(d *draft, m sentence.Match) bool { return d.checkOn(m["any"]) }),
		plain("<any> (without [any]|with no) [validation] error [message]", func(d *draft, m sentence.Match) bool {
			return d.onAPage() && d.checkOn(m["any"]) && d.assert(onPage(named(action.Error, "")), action.IsNotShown, nothing)
		}),
		plain("<noun> (read|say|show|display|be|become) <val>", plainlyReads),
		polar("[<who>] <word> <noun>", cannotDo),
		polar("(in|on|inside|within) <any1> [,] <any>", fronted((*draft).checkOn)),
	}
}

// checkOn grounds a part of the clause as an outcome of its own, with the clause's qualifiers.
func (d *draft) checkOn(tokens sentence.Tokens) bool {
	d.is.Tokens = tokens
	return d.fit(shapes().checks, tokens)
}

// furniture holds the nouns and states of a page's own parts, which no record has.
var furniture = func() words.Set {
	set := words.StemSet("field button dropdown drop-down checkbox radio dialog modal heading cell column footer header frame iframe toast tooltip text value")
	maps.Copy(set, looks)
	delete(set, words.Stem("active")) // a state of records too
	return set
}()

// ofRecords keeps shapes from a clause that was refused, or that is about the page's own parts: `the "Plan" dropdown` is no record.
func ofRecords(list []shape) []shape {
	for i, s := range list {
		list[i].ground = func(d *draft, m sentence.Match) bool {
			return d.misses.barred != d.words && !isFurniture(noun(m, "noun")) && !isFurniture(noun(m, "noun1")) && s.ground(d, m)
		}
	}
	return list
}

func isFurniture(n sentence.Noun) bool {
	return n.Named && n.Name.Kind == sentence.Quote && n.Words.Has(furniture)
}

// refuse declines a clause whose meaning is plain but which no check would judge rightly.
func (d *draft) refuse(format string, args ...any) bool {
	d.misses.barred = d.words
	return d.miss(format, args...)
}

// plainlyReads grounds `the total reads "12.50"` by the one line of the page that is labelled so, and
// `the greeting reads "Hi Ada"` by a phrase that was not on the page before.
func plainlyReads(d *draft, m sentence.Match) bool {
	n, said := noun(m, "noun"), m["val"][0]
	if n.Named || !n.Definite || n.Owner != nil || n.From != "" || n.Words.Has(furniture) || n.Words.Has(pageNouns) || d.resolve(n) != nil || !d.onAPage() {
		return false
	}
	label := labelsNumber(d.lastSeen().Text, words.Stems(n.Words.Without(words.StemSet("badge")).Text()))
	if _, err := strconv.Atoi(said.Text); err == nil && label != "" {
		value := action.Operand{Text: literal(said), Bare: true}
		return d.check(action.Subject{Kind: action.NumberIn, Target: named(action.Words, action.Literal(label))}, action.Is, value) && d.surveyed("the number beside “"+label+"”")
	}
	isPhrase := len(words.Split(said.Text)) > 1 && !d.is.Tokens.Has(words.StemSet("be become"))
	return isPhrase && d.isNews(said) && d.shownText(named(action.Words, literal(said))) && d.surveyed("the page does not show "+quoted(said.Text)+" before the When")
}
