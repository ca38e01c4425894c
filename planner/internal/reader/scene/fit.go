package scene

import (
	"slices"
	"strings"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// How well a name answers to some words.
const (
	spelled   = 100 // letter for letter, but for case
	bent      = 92  // the same words in other forms
	reordered = 80
	akin      = 72 // words of one family, as "remove" for "Delete"
	wholeName = 55 // all of the name is among the words; more for a greater share of them
	partName  = 35 // all of the words are in the name
)

// fit is how a name answers to some words.
type fit struct {
	score int
	name  string
	left  sentence.Tokens // the words that the name does not account for
	loose bool            // the name says more, or says it in other words
}

var (
	// families hold the words by which pages name one thing. They help to find a control, and never touch a check.
	families = []words.Set{
		Creating, Editing, Deleting, Searching, words.StemSet("search filter"),
		words.StemSet("settings preferences configuration"), words.StemSet("username login user"), words.StemSet("email mail"),
		words.StemSet("description describe"), words.StemSet("quantity qty"), words.StemSet("star favorite favourite"),
		words.StemSet("colour color"),
		words.StemSet("assign assignee"), words.StemSet("duplicate copy clone"), words.StemSet("save submit"),
		words.StemSet("administration admin"),
		words.StemSet("sender from"), words.StemSet("recipient to"),
	}
)

// Reversing words make another thing of a name: "Delete all" is not "Delete".
var Reversing = words.StemSet("all not no out off without never another")

// The words for what every application does with its records.
var (
	Creating  = words.StemSet("create add new plus compose")
	Editing   = words.StemSet("edit change modify update pencil")
	Deleting  = words.StemSet("delete remove trash destroy")
	Searching = words.StemSet("search find query q")
)

// Akin reports whether two stems are the same or of one family.
func Akin(a, b string) bool {
	return a == b || slices.ContainsFunc(families, func(f words.Set) bool { return f[a] && f[b] })
}

// stems gives the stems of a text, without its articles.
func stems(text string) []string {
	var list []string
	for _, word := range words.Split(text) {
		if !sentence.Articles[word] && word != "this" {
			list = append(list, words.Stem(word))
		}
	}
	return list
}

// Plain is a name without the marks that a label carries, in lower case.
func Plain(text string) string {
	return strings.ToLower(words.OneLine(strings.TrimRight(words.Straight(text), " :*.…")))
}

// wording is some words of a clause, ready to be compared with many names.
type wording struct {
	tokens sentence.Tokens
	text   string
	stems  []string
	owner  []int // for each stem, its token
}

func wordingOf(tokens sentence.Tokens) wording {
	w := wording{tokens: tokens, text: Plain(tokens.Text())}
	for i, t := range tokens {
		for _, stem := range stems(t.Text) {
			w.stems, w.owner = append(w.stems, stem), append(w.owner, i)
		}
	}
	return w
}

func (w wording) fit(name string) fit {
	if name == "" || len(w.tokens) == 0 {
		return fit{}
	}
	if Plain(name) == w.text && w.text != "" || name == w.tokens.Text() {
		return fit{score: spelled, name: name}
	}
	theirs := stems(name)
	switch n, m := len(theirs), len(w.stems); {
	case n == 0 || m == 0:
	case slices.Equal(theirs, w.stems), strings.Join(words.Split(name), "") == strings.Join(words.Split(w.text), ""):
		if slices.ContainsFunc(w.tokens, func(t sentence.Token) bool { return t.Kind == sentence.Quote }) && len(w.tokens) == 1 &&
			words.IsPlural(name) != words.IsPlural(w.text) { // a quoted name is meant as it is spelled
			return fit{score: partName + 20, name: name, loose: true}
		}
		if isDone(name) != isDone(w.text) { // "Approved" names a list, and "Approve" acts
			return fit{score: akin - roleAgrees, name: name, loose: true}
		}
		return fit{score: bent, name: name}
	case n == m && words.Covers(theirs, w.stems) && words.Covers(w.stems, theirs):
		return fit{score: reordered, name: name, loose: true}
	case n == m && slices.EqualFunc(theirs, w.stems, Akin) && !slices.ContainsFunc(w.tokens, func(t sentence.Token) bool {
		return t.Kind == sentence.Quote
	}) && !strings.HasSuffix(name, "ed"):
		return fit{score: akin, name: name, loose: true}
	case n < m:
		if left, ok := w.without(theirs); ok {
			score := wholeName + 30*n/m
			if !strings.Contains(w.text, Plain(name)) { // "the kale packet" is not Packets
				score -= nearTie + 1
			}
			return fit{score: score, name: name, left: left}
		}
		// A label may run on into that of the next control: "( ) move to [shelf]".
		if said := sentence.Tokenize(w.text, nil); m == n+1 && slices.Equal(w.stems[:n], theirs) &&
			sentence.IsPreposition(said[len(said)-1]) {
			return fit{score: reordered, name: name, loose: true}
		}
	case n <= m+8 && inOrder(w.stems, theirs) && !slices.ContainsFunc(theirs, func(s string) bool {
		return Reversing[s] && !slices.Contains(w.stems, s)
	}):
		return fit{score: partName + 30*m/n, name: name, loose: true}
	}
	return fit{}
}

func isDone(name string) bool {
	return slices.ContainsFunc(words.Split(name), func(word string) bool { return strings.HasSuffix(word, "ed") })
}

// without gives the tokens that are left once a run of stems is taken out. It never cuts a token.
func (w wording) without(run []string) (sentence.Tokens, bool) {
	for at := 0; at+len(run) <= len(w.stems); at++ {
		end := at + len(run)
		whole := (at == 0 || w.owner[at-1] != w.owner[at]) && (end == len(w.stems) || w.owner[end] != w.owner[end-1])
		if whole && slices.Equal(w.stems[at:end], run) {
			return slices.Concat(w.tokens[:w.owner[at]], w.tokens[w.owner[end-1]+1:]), true
		}
	}
	return nil, false
}

// inOrder reports whether the stems stand in the others, in the same order.
func inOrder(some, among []string) bool {
	for _, stem := range among {
		if len(some) > 0 && some[0] == stem {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// best gives the best fit among some names, each worth a share of the whole.
func (w wording) best(percent int, names ...string) (top fit) {
	for _, name := range names {
		f := w.fit(name)
		if f.score = f.score * percent / 100; f.score > top.score {
			top = f
		}
	}
	return top
}

func better(fits ...fit) fit {
	return slices.MaxFunc(fits, func(a, b fit) int { return a.score - b.score })
}
