package secret

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A password such as "admin" or "test" is also a word of paths, names and
// messages. Masking it there spoils the text and gives the password away.

func isWord(s string) bool {
	return len(s) <= 8 && !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}

// Overlook takes texts that anyone who reads the results can read too, such as
// the plan's lines. A password that is an ordinary short word and stands in one
// of them is from now on masked only where it is given as a secret.
func (v *Vault) Overlook(texts iter.Seq[string]) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.hidden) == 0 {
		return
	}
	for text := range texts {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			v.hidden = slices.DeleteFunc(v.hidden, func(hidden string) bool { return hidden == word })
		}
	}
}

// secretLabel ends a text after which a secret is given, as in `password=` or `"token": "`.
var secretLabel = regexp.MustCompile(`(?i)(?:(?:pass|passw(?:or)?d|pwd?|secret|token|key)[\d\]]*["']?(?:=["']?|: ?["'])|password: |bearer )$`)

// longestLabel is more than secretLabel needs to see.
const longestLabel = 24

// findGiven finds words where a text gives them as a secret.
func findGiven(text string, words []string) []span {
	return slices.DeleteFunc(findEach(text, words), func(at span) bool {
		return !secretLabel.MatchString(text[max(0, at.from-longestLabel):at.from])
	})
}
