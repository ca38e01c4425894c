package words

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"
)

// Root is what a lower-case word shares with all its kin: "deleted" with "deletion".
func Root(word string) string {
	root := english.Stem(word, true)
	if root == "ad" && strings.HasPrefix(word, "add") { // Snowball takes "added" to "ad", and leaves "add"
		return "add"
	}
	return root
}

// Base gives the plain form of a word that is bent irregularly, and any other word as it is.
func Base(word string) string { return cmp.Or(irregular[word], word) }

var irregular = map[string]string{
	"is": "be", "are": "be", "was": "be", "were": "be", "been": "be", "being": "be", "am": "be",
	"has": "have", "had": "have", "does": "do", "did": "do", "done": "do", "goes": "go", "going": "go", "doing": "do", "went": "go",
	"sent": "send", "saw": "see", "seen": "see", "sees": "see", "shown": "show", "got": "get", "made": "make", "ran": "run",
	"chose": "choose", "chosen": "choose", "found": "find", "gave": "give", "given": "give", "took": "take", "taken": "take",
	"wrote": "write", "written": "write", "said": "say", "told": "tell", "left": "leave", "kept": "keep", "held": "hold",
	"paid": "pay", "bought": "buy", "hidden": "hide", "hid": "hide", "forgot": "forget", "forgotten": "forget", "came": "come",
	"people": "person", "children": "child",
}

// whole holds the words whose root is another word's: a setting is not a set.
var whole = map[string]string{
	"its": "its", "setting": "setting", "settings": "setting", "heading": "heading", "headings": "heading",
}

var (
	// inflection is the part of what Snowball cuts off that makes no other word. A last letter may be doubled before it.
	inflection = regexp.MustCompile(`^(?:.?(?:ed|ings?)|d|ls?)$|(?:y?ings?|i?e[sd]|ss(?:es)?|[eys])$`)
	initials   = regexp.MustCompile(`^([^aeiouy\W\d]+[^aeiouys\W\d])s$`) // as in "PDFs", which Snowball leaves
	stemmed    sync.Map                                                  // a page's words are asked for many times over
)

// Stem reduces a word to a form that only its tenses and plural share: "Active" is not "Activate". The result need not be a word.
func Stem(word string) string {
	known, ok := stemmed.Load(word)
	if !ok {
		known = stem(strings.ToLower(word))
		stemmed.Store(strings.Clone(word), known)
	}
	return known.(string)
}

// stem is the root, with any ending that makes another word of it.
func stem(word string) string {
	if kept, ok := whole[word]; ok {
		return kept
	}
	word = Base(word)
	root, n := Root(word), 0
	for n < min(len(root), len(word)) && root[n] == word[n] {
		n++
	}
	return initials.ReplaceAllString(root, "$1") + inflection.ReplaceAllString(word[n:], "")
}

// StemSet holds the stems of a space-separated list.
func StemSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[Stem(word)] = true
	}
	return set
}

// IsPlural reports whether a word ends as a regular plural does.
func IsPlural(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") &&
		(!strings.HasSuffix(word, "us") || strings.EqualFold(word, "menus"))
}
