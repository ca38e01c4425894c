package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	mark
	literal // a string; its kids are its parts, if it has values in it
	regex
	bracket // text is what opened it, and kids what it holds
)

type token struct {
	kind   tokenKind
	text   string
	kids   []token
	line   int
	column int
	first  bool // on its line
	spaced bool // after white space
}

func (t token) is(texts ...string) bool {
	return (t.kind == word || t.kind == mark) && slices.Contains(texts, t.text)
}

func (t token) opens(texts ...string) bool {
	return t.kind == bracket && slices.Contains(texts, t.text)
}

// marks are the operators of more than one character, longest first.
var marks = []string{
	"===", "!==", "?->", "...", "||=", "&&=", "??=", "<=>", "==", "!=", "<=", ">=", "&&", "||", "??", "?.", "&.",
	"=>", "->", "<-", "::", ":=", "+=", "-=", "*=", ".=", "|=", "++", "--", "**", "=~", "!~", "<<", "?:",
}

// scanner splits code into tokens, and keeps count of where it is.
type scanner struct {
	lang   Language
	tokens []token
	next   token // the place of the next token
	depth  int   // of strings within strings
}

func lex(lang Language, source string, line, depth int) []token {
	s := &scanner{lang: lang, next: token{line: line, first: true}, depth: depth}
	pieces, err := lexers[lang].Tokenise(&chroma.TokeniseOptions{State: "root"}, source)
	if err != nil {
		return nil
	}
	var code strings.Builder
	for piece := range pieces.Stdlib() {
		if piece.Type == chroma.Text {
			code.WriteString(piece.Value)
			continue
		}
		s.code(code.String())
		code.Reset()
		switch piece.Type {
		case chroma.String:
			s.literal(piece.Value)
		case chroma.StringRegex:
			body := strings.TrimPrefix(strings.TrimRight(piece.Value, "abcdefghijklmnopqrstuvwxyz"), "%r")
			s.add(regex, body[1:len(body)-1], nil)
		}
		s.next.line += strings.Count(piece.Value, "\n")
	}
	s.code(code.String())
	return s.tokens
}

func (s *scanner) add(kind tokenKind, text string, kids []token) {
	t := s.next
	t.kind, t.text, t.kids = kind, text, kids
	s.tokens = append(s.tokens, t)
	s.next.first, s.next.spaced = false, false
}

func (s *scanner) code(code string) {
	for code != "" {
		size := 1
		switch c := code[0]; {
		case c == '\n':
			s.next = token{line: s.next.line + 1, first: true, spaced: true}
		case c == ' ' || c == '\t' || c == '\r':
			s.next.column++
			s.next.spaced = true
		case strings.HasPrefix(code, "\\\n"):
			s.next.line++
			size = 2
		case s.wordSize(code) > 0:
			size = s.wordSize(code)
			s.add(word, strings.ReplaceAll(strings.TrimPrefix(code[:size], `\`), `\`, "."), nil)
		case s.lang == Ruby && c == ':' && s.wordSize(code[1:]) > 0 && !s.glued():
			size += s.wordSize(code[1:])
			s.add(literal, code[1:size], nil)
		default:
			if i := slices.IndexFunc(marks, func(m string) bool { return m[0] == c && strings.HasPrefix(code, m) }); i >= 0 {
				size = len(marks[i])
			}
			s.add(mark, code[:size], nil)
		}
		code = code[size:]
	}
}

// glued reports whether the next token touches a word or a string.
func (s *scanner) glued() bool {
	return !s.next.spaced && len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].kind != mark
}

var wordMarks = map[Language]string{JavaScript: "$#", PHP: `$\`, Ruby: "@$", Java: "$"}

func (s *scanner) wordSize(code string) int {
	size := 0
	for size < len(code) && (isWordByte(code[size]) || strings.IndexByte(wordMarks[s.lang], code[size]) >= 0) {
		size++
	}
	if rest := code[size:]; s.lang == Ruby && size > 0 && rest != "" && (rest[0] == '?' || rest[0] == '!') && !strings.HasPrefix(rest[1:], "=") {
		size++
	}
	return size
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
