package judge

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/words"
)

var (
	spelledOut = strings.NewReplacer("can't", "can not", "cannot", "can not", "won't", "will not", "shan't", "shall not", "n't", " not",
		"'ll", " will")
	clitic = regexp.MustCompile(`'(?:s|re|ve|m|d)\b`)
	// A number, an address or an id is one word.
	saidWord     = regexp.MustCompile(`\B-\d+(?:[.,]\d+)*|[\pL\pN\pM]+(?:(?:[@._]|[-,:/]\d)[\pL\pN\pM]+|[-,:/]\d)*`)
	sentenceStop = regexp.MustCompile(`[.!?;] `)

	weightless = strings.Fields("a an the be am is are was were been being have has had having do does did that about")
	negations  = stems("not no never fail failure unable none nothing neither nor unsuccessful 0")
	complaints = stems("error invalid wrong incorrect required must denied refused rejected forbidden already missing too")
	prospects  = stems("will would shall may might should sure")
	advice     = stems("and so because please should") // a complaint is the same without them
	successes  = stems("success saved created added updated changed deleted removed sent")
)

// stems gives the words of a text that carry meaning, each without its inflection.
func stems(text string) (found []string) {
	text = clitic.ReplaceAllString(spelledOut.Replace(strings.ToLower(Normalize(text))), "")
	for _, word := range saidWord.FindAllString(text, -1) {
		switch {
		case slices.Contains(weightless, word):
		case strings.ContainsAny(word, "0123456789@._"):
			found = append(found, word)
		default:
			found = append(found, words.Root(words.Base(word)))
		}
	}
	return found
}

func hasAny(words, of []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(of, word) })
}

// Says reports whether a message has each of the words that carries meaning, in any case,
// order and inflection, and denies what they deny.
func Says(message, words string) bool {
	said, wanted := stems(message), stems(words)
	if len(wanted) == 0 || hasAny(said, negations) != hasAny(wanted, negations) {
		return false
	}
	sentences := sentenceStop.Split(Normalize(message), -1)
	if !hasAny(wanted, prospects) && Confirms(words) { // what will happen, or is asked about, has not happened
		sentences = slices.DeleteFunc(sentences, func(sentence string) bool {
			return hasAny(stems(sentence), prospects) && isProspect(sentence, wanted)
		})
		said = stems(strings.Join(sentences, " "))
	}
	if turnsRound(said, wanted) {
		return false
	}
	if Complains(words) {
		wanted = slices.DeleteFunc(wanted, func(word string) bool { return slices.Contains(advice, word) })
	}
	for i, word := range wanted {
		denied := wanted[i:min(i+2, len(wanted))]
		if !slices.Contains(said, word) || slices.Contains(negations, word) && !slices.ContainsFunc(sentences, func(sentence string) bool {
			return hasAny(stems(sentence), denied[:1]) && hasAny(stems(sentence), denied[len(denied)-1:])
		}) {
			return false
		}
	}
	return true
}

// turnsRound reports whether a message has "from B to A" where "from A to B" is wanted.
func turnsRound(said, wanted []string) bool {
	ends := func(words []string) (from, to []string) {
		at := slices.Index(words, "from")
		if n := slices.Index(words[at+1:], "to"); at >= 0 && n > 0 {
			return words[at+1 : at+1+n], words[at+2+n:]
		}
		return nil, nil
	}
	saidFrom, saidTo := ends(said)
	from, _ := ends(wanted)
	return slices.ContainsFunc(from, func(word string) bool { return slices.Contains(saidTo, word) && !slices.Contains(saidFrom, word) })
}

// isProspect reports whether a sentence has one of the wanted successes only after a word such as "will".
func isProspect(sentence string, wanted []string) bool {
	said := stems(sentence)
	at := slices.IndexFunc(said, func(word string) bool { return slices.Contains(successes, word) && slices.Contains(wanted, word) })
	return at > 0 && hasAny(said[:at], prospects)
}

// Weightless reports whether none of the words carries meaning.
func Weightless(words string) bool { return len(stems(words)) == 0 }

// Complains reports whether the words are those of an error.
func Complains(words string) bool {
	return hasAny(stems(words), negations) || hasAny(stems(words), complaints)
}

// Confirms reports whether the words tell of a success, which no error can stand for.
func Confirms(words string) bool { return !Complains(words) && hasAny(stems(words), successes) }
