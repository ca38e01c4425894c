package syntax

import (
	"regexp"
	"strings"
)

var (
	pythonPrefix = regexp.MustCompile(`^(?i)[rbfu]{1,2}$`)
	phpVariable  = regexp.MustCompile(`(^|[^{\\])(\$\w+(?:->\w+)?)`)
)

// literal adds a string, split round the values that stand in it.
func (s *scanner) literal(source string) {
	prefix := s.takePrefix()
	if s.lang == Ruby && source[0] == '%' {
		s.percent(source)
		return
	}
	quote := source[:1]
	body := source
	if strings.Contains("\"'`", quote) {
		body = strings.Trim(source, quote)
	}
	opener := ""
	switch {
	case s.lang == JavaScript && quote == "`":
		opener = "${"
	case s.lang == Ruby && quote == `"`:
		opener = "#{"
	case s.lang == PHP && quote == `"` && strings.Contains(body, "$"):
		opener, body = "{", phpVariable.ReplaceAllString(body, "$1{$2}")
	case strings.ContainsAny(prefix, "fF$"):
		opener = "{"
	}
	if opener == "" || s.depth > 3 || !strings.Contains(body, opener) {
		s.add(literal, body, nil)
		return
	}
	s.add(literal, "", s.parts(body, opener))
}

// takePrefix takes back the f, r, $ or @ that was read as code before a string.
func (s *scanner) takePrefix() (prefix string) {
	for len(s.tokens) > 0 && !s.next.spaced {
		last := s.tokens[len(s.tokens)-1]
		isPrefix := s.lang == Python && last.kind == word && pythonPrefix.MatchString(last.text) || s.lang == CSharp && last.is("$", "@")
		if !isPrefix {
			break
		}
		prefix += last.text
		s.tokens, s.next = s.tokens[:len(s.tokens)-1], last
	}
	return prefix
}

// percent adds one of Ruby's %q() strings or %w[] lists.
func (s *scanner) percent(source string) {
	body := source[strings.IndexAny(source, "([{")+1 : len(source)-1]
	if !strings.Contains("wWi", source[1:2]) {
		s.add(literal, body, nil)
		return
	}
	s.add(mark, "[", nil)
	for _, item := range strings.Fields(body) {
		s.add(literal, item, nil)
		s.add(mark, ",", nil)
	}
	s.add(mark, "]", nil)
}

// parts gives a string's text as literals, and its values as brackets.
func (s *scanner) parts(body, opener string) []token {
	var parts []token
	for line := s.next.line; ; {
		before, rest, found := strings.Cut(body, opener)
		parts = append(parts, token{kind: literal, text: before, line: line})
		if !found {
			return parts
		}
		size := 0
		for depth := 1; size < len(rest); size++ {
			if rest[size] == '{' {
				depth++
			} else if rest[size] == '}' {
				if depth--; depth == 0 {
					break
				}
			}
		}
		line += strings.Count(before, "\n")
		code := rest[:size]
		if opener == "{" && (strings.HasPrefix(code, "{") || s.lang == PHP && !strings.HasPrefix(code, "$")) {
			parts = append(parts, token{kind: literal, text: "{" + strings.Trim(code, "{}") + "}", line: line})
		} else {
			parts = append(parts, token{kind: bracket, text: "(", line: line, kids: group(s.lang, lex(s.lang, code, line, s.depth+1))})
		}
		line += strings.Count(code, "\n")
		body = rest[min(size+1, len(rest)):]
	}
}
