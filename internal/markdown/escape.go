package markdown

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

var (
	entity     = regexp.MustCompile(`^&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]*);`)
	listMarker = regexp.MustCompile(`^[0-9]+[.)]( |$)`)
)

// Escape writes text so that it renders as itself on one line, in a paragraph,
// heading or list item, and so that Inline.Text gives it back. A simple code
// span in it stays one.
func Escape(text string) string { return EscapeAlso(text, "") }

// EscapeCell is Escape for a table's cell.
func EscapeCell(text string) string { return EscapeAlso(text, "|") }

// EscapeAlso is Escape that also hides the characters given from Cut and Split.
func EscapeAlso(text, separators string) string {
	if isPlain(text) && !strings.ContainsAny(text, separators) {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	spans := simpleSpans(text, separators)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == '`' && spans:
			size = strings.IndexByte(text[i+1:], '`') + 2
			b.WriteString(text[i : i+size])
		case r == '|' && (i == 0 || strings.ContainsRune(separators, r)):
			b.WriteString(`\|`)
		case r == '<':
			b.WriteString("&lt;")
		case r == '`', invisible(r), strings.ContainsRune(separators, r), r == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' '):
			fmt.Fprintf(&b, "&#%d;", r)
		case isMarkup(text, i):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
		i += size
	}
	return b.String()
}

// isPlain is a quick test for the commonest text that needs no escape: words, single spaces and harmless marks.
func isPlain(text string) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == ',', c == '"', c == '\'', c == '/':
		case c == ' ' && i > 0 && i < len(text)-1 && text[i-1] != ' ':
		default:
			return false
		}
	}
	return true
}

// simpleSpans reports whether every backtick in text belongs to a code span that reads back as it is.
func simpleSpans(text, separators string) bool {
	if strings.Count(text, "`")%2 == 1 || strings.Contains(text, "``") || strings.Contains(separators, "`") {
		return false
	}
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 && (!FitsCode(part) || strings.Contains(separators, "|") && strings.Contains(part, "|")) {
			return false
		}
	}
	return true
}

// isMarkup reports whether the character at i could be taken for markup where it stands.
func isMarkup(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i+1:])
	switch text[i] {
	case '\\', '*', '[', '~':
		return true
	case '_':
		return !isWord(before) || !isWord(after)
	case '&':
		return entity.MatchString(text[i:])
	case '$':
		return strings.Count(text, "$") > 1 // GitHub sets what lies between two as mathematics
	case '#':
		return !isWord(after)
	case '-', '+', '>', '=', ':':
		return i == 0
	case '.', ')':
		return i < 10 && listMarker.MatchString(text[:min(len(text), i+2)])
	}
	return false
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func invisible(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }

// FitsCode reports whether CodeSpan can hold text without loss.
func FitsCode(text string) bool {
	return text != "" && text[0] != ' ' && text[len(text)-1] != ' ' && !strings.ContainsFunc(text, invisible)
}

// CodeSpan sets one line of text as code.
func CodeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	return fence + text + fence
}

// unescape resolves backslashes and entities in one pass. Unlike a renderer it
// keeps &#0; and the other controls, so that any text can be stored.
func unescape(raw string) string {
	if !strings.ContainsAny(raw, `\&`) {
		return raw
	}
	var b strings.Builder
	for i := 0; i < len(raw); i++ {
		if raw[i] == '\\' && i+1 < len(raw) && util.IsPunct(raw[i+1]) {
			i++
		} else if raw[i] == '&' {
			if name := entity.FindString(raw[i:]); name != "" {
				b.WriteString(resolve(name))
				i += len(name) - 1
				continue
			}
		}
		b.WriteByte(raw[i])
	}
	return b.String()
}

func resolve(entity string) string {
	digits, numeric := strings.CutPrefix(strings.ToLower(entity[1:len(entity)-1]), "#")
	if !numeric {
		return string(util.ResolveEntityNames([]byte(entity)))
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	n, _ := strconv.ParseInt(digits, base, 32) // the pattern admits only what fits
	return string(rune(n))
}
