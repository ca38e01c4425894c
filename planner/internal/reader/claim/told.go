package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

var (
	telling = words.StemSet("say state confirm explain warn complain report remind reminder tell")
	finite  = words.NewSet("is are was were has have will must can cannot could do does did")
	// tellers are the parts of a page that say things in sentences.
	tellers = []clause.Noun{clause.Page, clause.Section, clause.Form, clause.Dialog, clause.Thing, clause.Field, clause.Item}
)

// speech parts a clause into who tells and the sentence that is told, if that is not quoted as a whole.
func (c claim) speech() (teller, gist sentence.Tokens) {
	said := clause.WithoutLeadIn(c.Source)
	at := slices.IndexFunc(said, func(t sentence.Token) bool {
		return t.In(telling) && !t.Proper && !t.Is("state", "report", "confirmation", "warning", "statement")
	})
	if at > 0 && !sentence.IsGerund(said[at]) && (sentence.IsPreposition(said[at-1]) || said[at-1].In(sentence.Articles)) {
		return nil, nil // "the list of reports"
	}
	if at < 0 || at+3 >= len(said) || sentence.Read(said[:at]).Negated || said[:at].Has(words.NewSet("no nothing")) {
		return nil, nil
	}
	gist = said[at+1:]
	for len(gist) > 2 && (gist[0].Is("you", "him", "her", "them", "me") && gist[1].Is("that", "to") || gist[0].Is("that", "to")) {
		gist = gist[1:]
	}
	if said[at].Stem == "complain" && len(gist) > 2 && gist[0].Is("of", "about") && slices.ContainsFunc(gist, clause.IsQuoted) {
		return said[:at].Without(words.NewSet("that which")), gist[1:].Without(sentence.Articles)
	}
	isSentence := len(gist) < len(said[at+1:]) && !said[at+1].Is("to") || gist.Has(finite) && !clause.IsQuoted(gist[0]) ||
		gist[0].Is("the") && slices.ContainsFunc(gist, func(t sentence.Token) bool {
			return sentence.IsParticiple(t) || t.Is("already")
		}) ||
		sentence.IsGerund(said[at]) && slices.ContainsFunc(gist, sentence.IsParticiple) && !slices.ContainsFunc(gist, clause.IsQuoted)
	if n := len(gist); n > 4 && gist[n-2].Is("as") && gist[n-1].Is("well") {
		gist = gist[:n-2]
	}
	if !isSentence {
		return nil, nil
	}
	return said[:at], gist
}

// toldByPage reads what the page, or a part of it, is said to say in other words: "the form says that the name is taken".
func (c claim) toldByPage() bool {
	teller, gist := c.speech()
	by := clause.Phrases(teller.Outside())
	if of := clause.FirstOf(c.Subjects).Noun; len(by) == 0 || of == clause.Error && c.Verb == clause.Appear {
		by = c.Subjects
	}
	who := clause.FirstOf(by)
	name, _ := who.Name()
	isPart := who.Noun == clause.Page || who.Noun == clause.Section || who.Definite && who.Noun == clause.Thing
	if gist == nil || c.Mood == clause.Does || !slices.Contains(tellers, who.Noun) && who.Noun != clause.Message &&
		who.Noun != clause.Error ||
		len(name) > 0 && !isPart || who.Noun == clause.Field && (who.Said.Text() != "box" || c.isLabel(who.Words)) ||
		who.Noun == clause.Thing && !c.Orders || slices.ContainsFunc(by[min(1, len(by)):], func(p clause.Phrase) bool {
		return slices.ContainsFunc(p.Words, sentence.Token.IsNaming)
	}) {
		return false
	}
	if who.Side&(clause.Left|clause.Right) != 0 && len(who.Words) == 0 {
		return c.refuse("no check tells one side of the page from the other")
	}
	said := strings.TrimRight(gist.String(), ".")
	if len(name) > 0 && who.Noun == clause.Page && !who.Definite { // "an Order placed page"
		c.shown(scene.Named(action.About, clause.Spelled(who.Words)), false)
	}
	switch {
	case who.Noun == clause.Message, who.Noun == clause.Error, who.Source.Text() == "another":
		return c.says(who.Noun == clause.Error, said)
	case who.Noun == clause.Dialog && (!who.Said.Has(words.NewSet("popup pop-up")) || c.Seen()): // a notice pops up too
		return c.check(on(&action.Target{Role: action.Dialog}), action.Says, text(said), false) &&
			c.Doubt("any dialog with these words will do")
	}
	return c.inThoseWords(gist) || c.check(on(&action.Target{Role: action.Main}), action.Says, text(said), false) &&
		c.Doubt("any line of the page with these words will do")
}

// inThoseWords checks the longest end of a reported sentence that the page shows, where that leaves out only who is spoken of.
func (c claim) inThoseWords(gist sentence.Tokens) bool {
	for from := 0; from+2 <= len(gist); from++ {
		lead := gist[:from].Without(words.NewSet("that he she they it him her them is are was were the"))
		if said, shown := c.Scene().Spelling(gist[from:].String()); len(lead) == 0 && c.Seen() && shown {
			return c.shown(scene.Named(action.Words, said), c.Negated) && c.Doubt("“%s” is taken for the very text", said)
		}
	}
	return false
}

// reported reads "she is told that she is not authorized".
func (c claim) reported() bool {
	gist := c.Tail.Without(words.NewSet("that him her them"))
	return c.inThoseWords(c.Tail) || !c.Negated && len(gist) > 1 && c.says(false, gist.String())
}
