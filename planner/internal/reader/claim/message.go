package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

var (
	messages = words.StemSet(`message msg notice notification banner toast alert flash confirmation popup pop-up dialog bar box
		reason explanation hint`)
	failures  = words.StemSet("error warning")
	reporting = words.StemSet("say report confirm indicate state read tell explain inform that about ask prompt")
	framing   = words.StemSet("verify check make sure ensure that there be should shall will a an the its their with user they he she " +
		"you i see get show display appear success validation status green red info inline now then short small assert confirm yellow " +
		"application one another second")
	shownAs = words.StemSet("be should will show display appear visible")
)

// paraphrased reads a message that is given in other words: "an error says the passwords do not match".
func (c claim) paraphrased() bool {
	said := c.Source
	if len(said) > 3 && said[0].Is("the", "its") && said[1].Is("details") && said[2].Is("say", "explain") && !c.Seen() {
		said = slices.Concat(sentence.Tokenize("a message", nil), said[2:]) // those of the one just told of
	}
	at := 1
	for at < len(said) && (!said[at].In(reporting) || !said[:at].Has(messages) && !said[:at].Has(failures)) {
		at++
	}
	var beside clause.Phrase
	if where := 1 + slices.IndexFunc(said[min(1, len(said)):], sentence.IsPreposition); at < len(said) && where > 0 && where < at-1 &&
		said[where].Is("under", "below", "beside", "next", "above", "at") { // where it stands, but for a field, is left to its words
		beside = clause.FirstOf(clause.Phrases(said[where:at]))
		said, at = slices.Concat(said[:where], said[at:]), where
	}
	if at >= len(said) || len(said[:at].Without(framing).Without(messages).Without(failures)) > 0 {
		return false
	}
	gist := said[at:]
	for len(gist) > 0 && gist[0].In(reporting) {
		gist = gist[1:]
	}
	if that := slices.IndexFunc(gist, func(t sentence.Token) bool { return t.Is("that") }); that > 0 &&
		len(gist[:that].Without(framing).Without(words.NewSet("him her them me"))) == 0 {
		gist = gist[that+1:] // "tells the user that"
	}
	if len(gist) > 2 && gist[0].Is("you", "him", "her", "them") && gist[1].Is("to") {
		gist = gist[2:]
	} else if said[at].In(askingFor) {
		return false
	}
	if n := len(gist); n > 2 && gist[n-1].In(shownAs) && !gist[n-1].Is("is", "was") {
		for len(gist) > 0 && gist[len(gist)-1].In(shownAs) {
			gist = gist[:len(gist)-1]
		}
	}
	quotes := slices.DeleteFunc(slices.Clone(gist), func(t sentence.Token) bool { return !clause.IsQuoted(t) })
	if said[:at].Has(words.NewSet("bar box")) && !said[:at].Has(hues) && !said[:at].Has(failures) &&
		!said[:at].Has(words.NewSet("message")) {
		return false
	}
	if len(gist) == 0 || len(quotes) > 0 && clause.IsQuoted(gist[0]) && !gist[1:].Has(finite) ||
		c.Seen() && c.Scene().Shows(gist.String()) && gist[0].Proper {
		return false
	}
	if said[:at].Has(words.NewSet("popup pop-up dialog")) && !said[:at].Has(failures) {
		return c.check(on(&action.Target{Role: action.Dialog}), action.Says, text(gist.String()), false) &&
			c.Doubt("any dialog with these words will do")
	}
	failure := said[:at].Has(failures) || said[:at].Has(words.NewSet("red"))
	if pl := (place{}); failure && beside.Noun.IsField() && !beside.Bare() && c.inField(&pl, beside) {
		c.Fleeting = true
		return c.check(on(&action.Target{Role: action.Error, In: pl.field}), action.Says, text(gist.String()), false) &&
			c.Doubt("any error there with these words will do")
	}
	return c.says(failure, gist.String())
}

// withoutUsual drops the end of `"No access" is shown instead of the list`, which only names what would be there otherwise.
func (c claim) withoutUsual() claim {
	at := slices.IndexFunc(c.Tail, func(t sentence.Token) bool { return t.Is("instead", "rather") })
	if at < 0 || at+3 >= len(c.Tail) || !c.Orders || !c.Tail[at+2].Is("the") || slices.ContainsFunc(c.Tail[at:], sentence.Token.IsNaming) {
		return c
	}
	if usual := clause.Phrases(c.Tail[at+2:]); (len(usual) == 1 || len(usual) == 2 && usual[1].Prep == clause.Of) &&
		!usual[0].Words.Has(former) &&
		(slices.Contains(opening, usual[0].Noun) || usual[0].Noun == clause.Thing && len(usual[0].Words) == 1 &&
			!c.isLabel(usual[0].Words)) {
		c.Doubt("it is not checked that “%s” is missing", usual[0])
		c.Tail = c.Tail[:at]
	}
	return c
}

// says checks a message by its words, in any form. One that says it otherwise goes to a person in the run.
func (c claim) says(failure bool, gist string) bool {
	kind := &action.Target{Role: map[bool]action.Role{false: action.Message, true: action.Error}[failure]}
	if c.Fleeting = true; c.Seen() && c.Stage.Sees() && !c.finds(kind) && slices.ContainsFunc(strings.Split(c.Scene().Text, "\n"),
		func(line string) bool { return judge.Says(line, gist) }) {
		kind.Role = action.Main // the page says so, but marks it as nothing
	}
	return c.check(on(kind), action.Says, text(gist), false) && c.Doubt("any %s with these words will do", kind)
}

// anyMessage checks for an error or a message of any text.
func (c claim) anyMessage(p clause.Phrase, denied bool) bool {
	c.Fleeting = true
	if p.Noun == clause.Error {
		return c.shown(&action.Target{Role: action.Error}, denied)
	}
	if denied {
		return c.shown(&action.Target{Role: action.Message}, true)
	}
	return c.shown(&action.Target{Role: action.Message}, false) && c.shown(&action.Target{Role: action.Error}, true) &&
		c.Doubt("any message that is no error will do")
}

var (
	hues    = words.NewSet("green red")
	colours = words.NewSet("green red blue yellow orange grey gray purple")
	badges  = words.NewSet("badge label ribbon pill chip button")
)

// byHue takes a message's colour for its kind.
func (c claim) byHue(p clause.Phrase) clause.Phrase {
	if p.Said.Has(badges) && p.Words.Has(colours) && slices.ContainsFunc(p.Words, sentence.Token.IsNaming) {
		c.Doubt("its colour is taken to say only which is meant")
		p.Words = p.Words.Without(colours)
	}
	if len(p.Words) == 1 && p.Said.Has(words.NewSet("bar box text")) && p.Words.Has(hues) {
		p.Noun = clause.Message
	}
	if p.Noun != clause.Message && p.Noun != clause.Error || !p.Words.Has(hues) {
		return p
	}
	if p.Words.Has(words.NewSet("red")) {
		p.Noun = clause.Error
	}
	c.Doubt("its colour is taken to say only what kind of message it is")
	p.Words = p.Words.Without(hues)
	return p
}
