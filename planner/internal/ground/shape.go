package ground

import (
	"slices"
	"strings"
	"sync"

	"walkthrough/internal/route"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// shape is one way in which a clause can be meant.
type shape struct {
	source  string
	ground  func(*draft, sentence.Match) bool
	negates bool // it grounds the negated clause too; all others are never offered one
	pattern sentence.Pattern
}

// plain is a shape for a clause without a negation.
func plain(source string, ground func(*draft, sentence.Match) bool) shape {
	return shape{source: source, ground: ground}
}

// polar is a shape whose function heeds a negation.
func polar(source string, ground func(*draft, sentence.Match) bool) shape {
	return shape{source: source, ground: ground, negates: true}
}

var grammar = sentence.Grammar{
	Phrases: map[string]string{
		"login":  "(log in|sign in|log on|sign on|login|sign-in|log-in|authenticate)",
		"logout": "(log out|sign out|log off|logout)",
		"click":  "(click|press|tap|hit|push) [on]",
		"type":   "(type|enter|input|write|put|fill|paste|key|provide|give|supply) [in]",
		"into":   "(in|into|in to|to|for|as|on|from|under)",
		"visit":  "(open|visit|go to|go back to|navigate to|browse to|load|view|access|return to|come to|head to|switch to|look at|browse)",
		"seen":   "(shown|displayed|visible|present|listed|rendered|seen|there|found|offered|available|included)",
		"appear": "(appear|show up|pop up|come up|show|be $seen|remain [$seen]|stay [$seen]|become visible|turn up)",
		"vanish": "(disappear|vanish|go away|be (hidden|gone|absent|missing|removed|dismissed))",
		"see":    "(see|get|be (shown|told|offered|given|warned|presented with|greeted with|greeted by)|read|find|notice|receive)",
		"show":   "(show|display|say|read|contain|list|include|have|state|report|mention|offer|present|render|hold|give)",
		"in":     "(in|on|under|inside|within|among|at)",
		"answer": "(response|reply|answer|request|call|api|server|endpoint|it|they|result)",
		"equal":  "(be|equal|be equal to|be set to|be exactly|become|read|show|say|change to|be changed to|be updated to|remain|stay|=)",
		"about":  "(that say|saying|reading|containing|mentioning|that contain|that mention|that read|which contain|which say|with [text|message]|:)",
		"refuse": "(refused|rejected|denied|declined|blocked|turned away|turned down)",
	},
	Slots: map[string]sentence.Slot{
		"val":    one(func(t sentence.Token) bool { return t.IsValue() }),
		"name":   one(func(t sentence.Token) bool { return t.IsValue() || t.Proper }),
		"text":   one(func(t sentence.Token) bool { return t.Kind == sentence.Quote || t.Kind == sentence.Code }),
		"code":   one(func(t sentence.Token) bool { return t.Kind == sentence.Code }),
		"path":   one(sentence.Token.IsPath),
		"word":   one(func(t sentence.Token) bool { return t.Kind == sentence.Word }),
		"token":  one(func(t sentence.Token) bool { return t.Kind != sentence.Mark }),
		"n":      one(func(t sentence.Token) bool { _, ok := t.Count(); return ok }),
		"id":     one(func(t sentence.Token) bool { return t.Kind == sentence.Symbol && sentence.IsID(t.Text) }),
		"req":    {Most: 2, Accepts: isRequest},
		"method": one(func(t sentence.Token) bool { return methodOf(t) != "" }),
		"manner": one(func(t sentence.Token) bool { return t.Kind == sentence.Word && manners[strings.ToLower(t.Text)] }),
		"status": one(isStatus),
		"reason": {Most: 4, Accepts: func(ts sentence.Tokens) bool { return statusNamed(ts) != 0 }},
		"stream": {Most: 3, Accepts: func(ts sentence.Tokens) bool { return streamNamed(ts) != "" }},
		"rest":   {Accepts: startsPart},
		"field":  {Most: 9, Accepts: func(ts sentence.Tokens) bool { return !ts[len(ts)-1].In(sentence.Articles) }},
		"gloss":  {Most: 7, Accepts: func(ts sentence.Tokens) bool { return len(ts) > 1 }},
		"who":    {Most: 7, Accepts: mayBeActor},
		"noun":   {Most: 12, Accepts: func(ts sentence.Tokens) bool { _, ok := sentence.ReadNoun(ts); return ok }},
		"any":    {Accepts: func(sentence.Tokens) bool { return true }},
	},
}

func one(accepts func(sentence.Token) bool) sentence.Slot {
	return sentence.Slot{Most: 1, Accepts: func(ts sentence.Tokens) bool { return accepts(ts[0]) }}
}

// isRequest accepts `POST /orders`, in one token or two.
func isRequest(ts sentence.Tokens) bool {
	if len(ts) == 1 && !ts[0].IsValue() || len(ts) == 2 && !ts[1].IsPath() {
		return false
	}
	method, rest, _ := strings.Cut(ts.Text(), " ")
	if len(ts) == 1 && ts[0].Kind == sentence.Code {
		method = strings.ToUpper(method)
	}
	return route.IsMethod(method) && (strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "http"))
}

// noun reads a slot that the grammar has accepted as a noun phrase.
func noun(m sentence.Match, slot string) sentence.Noun {
	n, _ := sentence.ReadNoun(m[slot])
	return n
}

// count reads a slot that the grammar has accepted as a number.
func count(m sentence.Match, slot string) int {
	n, _ := m[slot][0].Count()
	return n
}

// library is all the shapes, in the order in which they are tried: the literal before the idiomatic.
type library struct {
	givens, acts, checks []shape
	answers              []shape   // the checks of an answer, or of a command, that send nothing
	vocabulary           words.Set // every word that some shape knows
}

var (
	compiled library
	compile  sync.Once
)

func shapes() *library {
	compile.Do(func() {
		compiled = library{
			checks:  slices.Concat(thenHTTP(), thenCommand(), thenSession(), thenAccess(), thenCaught(), thenWindows(), thenAddress(), thenCounts(), thenControls(), thenCells(), thenReplaced(), thenShown(), ofRecords(thenRecords()), thenFramed()),
			givens:  slices.Concat(givenSession(), givenPlaces(), givenAPI(), givenCommand(), givenRecords()),
			acts:    slices.Concat(whenHTTP(), whenCommand(), whenOperation(), whenSession(), whenDialog(), whenLiteral(), whenLists(), whenMail(), whenBusiness()),
			answers: slices.Concat(thenStatus(), thenHeaders(), thenJSON(), thenItems(), thenOutput()),
		}
		var sources []string
		for _, list := range [][]shape{compiled.givens, compiled.acts, compiled.checks, compiled.answers} {
			for i := range list {
				list[i].pattern = grammar.Compile(list[i].source)
				sources = append(sources, list[i].source)
			}
		}
		for _, phrase := range grammar.Phrases {
			sources = append(sources, phrase)
		}
		compiled.vocabulary = words.StemSet(strings.Join(words.Split(strings.Join(sources, " ")), " "))
	})
	return &compiled
}

// fit grounds the tokens by the first shape that matches and does not decline.
func (d *draft) fit(list []shape, tokens sentence.Tokens) bool {
	for _, s := range list {
		if d.is.Negated && !s.negates {
			continue
		}
		if s.pattern.Each(tokens, func(m sentence.Match) bool {
			return d.attempt(func() bool { return d.takeActor(m["who"]) && s.ground(d, m) })
		}) {
			return true
		}
	}
	return false
}
