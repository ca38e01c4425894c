package engine

import (
	"strings"
	"unicode"
)

// Printable replaces the characters by which a text from a file or a target
// could steer the terminal. Line ends and tabs stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// OneLine is Printable on one line of at most width characters. It cuts
// between words, so that it leaves no part of a secret for a mask to miss.
func OneLine(text string, width int) string {
	var line []rune
	for _, word := range strings.Fields(text) {
		if line = append(line, []rune(" "+word)...); len(line) > width+1 {
			line = append(line[:len(line)-len([]rune(word))], '…')
			break
		}
	}
	return Printable(strings.TrimSpace(string(line)))
}
