package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/words"
)

// Use is what a sentence of the Given or the When does with a value.
type Use int

// The uses.
const (
	Named   Use = iota // a record, a page or a person
	Entered            // typed or chosen
	Pressed
	Labels // the name of a field
)

// Mention is a value of the Given or the When.
type Mention struct {
	Value
	Use Use
	// Plain marks words that neither quotes nor capitals set off, as in "searches for coupon".
	Plain bool
	// Field holds the stems of the words that say where an entered value goes.
	Field []string
}

var (
	pressing = words.StemSet("click press tap hit")
	entering = words.StemSet("type enter input write select pick choose")
	travels  = words.StemSet(
		"go navigate return switch back move drag browse scroll down up try tries start begin attempt want choose straight")
	seeking    = words.StemSet("search look filter query")
	valueLeads = words.NewSet("to as with by named called titled")
	fieldNouns = words.NewSet("field box input dropdown column textarea selector picker")
)

// Mentions lists the values of a sentence.
func Mentions(sentence string) []Mention {
	var all []Mention
	for _, piece := range splitAt(tokenizeProse(sentence), joints) {
		values := claimOf("", piece).Values
		for i, t := range piece {
			use, lead := useOf(piece, i)
			m := Mention{Use: use, Field: fieldOf(piece, lead, i)}
			switch {
			case t.value != nil:
				m.Value, values = values[0], values[1:]
			case use == Entered && lead == i-1 && (i+1 == len(piece) || prepositions[piece[i+1].text]) &&
				len(Phrase{Words: []string{t.text}}.stems()) > 0:
				m.Value, m.Plain = Value{Kind: Name, Text: t.text}, true
			default:
				continue
			}
			all = append(all, m)
		}
	}
	return all
}

func splitAt(tokens []token, joints words.Set) [][]token {
	var pieces [][]token
	for len(tokens) > 0 {
		n := slices.IndexFunc(tokens, func(t token) bool { return joints[t.text] })
		if n < 0 {
			n = len(tokens)
		}
		if n > 0 {
			pieces = append(pieces, tokens[:n])
		}
		tokens = tokens[min(n+1, len(tokens)):]
	}
	return pieces
}

// useOf tells the use of the token at i by the word that leads to it, and gives that word's place.
func useOf(piece []token, i int) (use Use, lead int) {
	words := wordsOf(piece)
	after := strings.Join(words[i+1:min(i+2, len(words))], "")
	lead = i - 1
	for lead >= 0 && i-lead < 4 &&
		(determiners[words[lead]] || labelNouns[stem(words[lead])] &&
			(!entering[stem(words[lead])] || lead > 0 && (determiners[words[lead-1]] || valueLeads[words[lead-1]])) ||
			words[lead] == "on" && lead > 0 && pressing[stem(words[lead-1])]) {
		lead--
	}
	if lead > 1 && lead == i-1 && piece[i].value != nil && determiners[words[lead-1]] && words[lead-2] == "with" { // with the email "x"
		lead -= 2
	}
	earlier := Words(strings.Join(words[:max(lead, 0)], " "))
	switch {
	case fieldNouns[after], after == "left", after == "empty", after == "blank":
		return Labels, lead
	case lead < 0:
		return Named, lead
	case pressing[stem(words[lead])]:
		return Pressed, lead
	case (words[lead] == "into" || words[lead] == "in" || words[lead] == "from") && entering.HasAny(earlier),
		(after == "to" || after == "with") && setting[stem(words[lead])] && slices.Contains(words[i+1:], "#"):
		return Labels, lead
	case words[lead] == "of" && lead > 0 && lead == i-1 && labelNouns[stem(words[lead-1])] && piece[i].value != nil &&
		piece[i].value.Kind == Number:
		return Entered, lead
	case entering[stem(words[lead])], words[lead] == "for" && seeking.HasAny(earlier):
		return Entered, lead
	case valueLeads[words[lead]] && (lead == 0 || !travels[stem(words[lead-1])] && words[lead-1] != "in" && words[lead-1] != "next"):
		return Entered, lead
	}
	return Named, lead
}

var setting = words.StemSet("set change fill update")

// fieldOf finds the field's words in "sets the quantity to 5" and "types 5 into the quantity".
func fieldOf(piece []token, lead, i int) []string {
	var near []token
	if lead >= 0 && slices.Contains([]string{"to", "with", "of"}, piece[lead].text) && lead == i-1 {
		near = piece[max(lead-2, 0):lead]
	} else if i+1 < len(piece) && slices.Contains([]string{"into", "in", "as", "for"}, piece[i+1].text) {
		near = piece[i+2 : min(i+5, len(piece))]
	}
	return slices.DeleteFunc(phraseOf(near).Names(), func(word string) bool { return setting[word] })
}

// deeds are things that can be done to a record, each in the words for it. Doing one is not doing another.
var deeds = groups(`delete remove trash discard erase destroy
	archive
	cancel withdraw void revoke
	approve accept grant
	reject decline deny refuse
	publish
	unpublish
	close resolve complete finish done
	reopen restore unarchive undo
	pay paid settle
	refund
	activate enable unlock reactivate
	deactivate disable suspend lock
	duplicate copy clone
	reset clear
	import
	export download`)

// Deeds lists the deeds that a text speaks of, by number.
func Deeds(text string) []int {
	var found []int
	words := Words(text)
	for i, group := range deeds {
		if group.HasAny(words) {
			found = append(found, i)
		}
	}
	return found
}

// Verb gives the plain form of the verb that follows a sentence's doer, or "".
func Verb(sentence string) string {
	words, doer := strings.Fields(strings.ToLower(sentence)), Doer(sentence)
	if len(doer) == 0 {
		return ""
	}
	at := slices.Index(words, doer[len(doer)-1]) + 1
	if at == 0 || at == len(words) || !strings.HasSuffix(words[at], "s") || verbs[words[at]] || commands[stem(words[at])] {
		return ""
	}
	return strings.TrimSuffix(sibilant.ReplaceAllString(words[at], "$1"), "s")
}

var sibilant = regexp.MustCompile(`(ch|sh|x)es$`)

// offered are the words for what a control may let someone do.
var offered = strings.Fields("add create edit delete remove archive cancel approve reject publish close reopen pay refund export import " +
	"assign invite upload download")

// Offered gives the plain form of the first word of a text that says what a control does, or "".
func Offered(text string) string {
	for _, word := range Words(text) {
		if at := slices.IndexFunc(offered, func(plain string) bool { return stem(plain) == word }); at >= 0 {
			return offered[at]
		}
	}
	return ""
}

// Doer gives the words before a sentence's verb, which say who acts, and those after "signed in as".
func Doer(sentence string) []string {
	var doer []string
	words := strings.Fields(strings.ToLower(strings.NewReplacer(",", " ,", `"`, "", "`", "", "(", "", ")", "").Replace(sentence)))
	for i, word := range words {
		if word == "as" && (i == 0 || words[i-1] == "in" || words[i-1] == "on") {
			doer = words[i+1 : min(i+4, len(words))]
		}
	}
	if doer == nil && len(words) == 1 { // what an aside cuts off, as in "Ann, the clerk, opens"
		return words
	}
	for i := 0; doer == nil && i < min(len(words), 4); i++ {
		if word := words[i]; i > 0 && !determiners[words[i-1]] &&
			(verbs[word] || strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "'s")) {
			doer = words[:i]
		} else if i == 0 && (commands[stem(word)] || len(Deeds(word)) > 0) {
			break
		}
	}
	return slices.DeleteFunc(slices.Clone(doer), func(word string) bool { return determiners[word] || word == "," })
}
