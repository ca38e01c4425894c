package syntax

import "slices"

// maxDepth bounds nesting, and with it the recursion of whoever walks the tree.
const maxDepth = 150

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// group nests tokens by their brackets, and in Ruby by the keywords that "end" closes.
func group(lang Language, tokens []token) []token {
	stack := []token{{}}
	pop := func() {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		stack[len(stack)-1].kids = append(stack[len(stack)-1].kids, top)
	}
	for i, t := range tokens {
		top := &stack[len(stack)-1]
		keyword := lang == Ruby && isRubyKeyword(tokens, i)
		switch {
		case len(stack) < maxDepth && (t.is("(", "[", "{") || keyword && opensRubyBlock(tokens, i, *top)):
			t.kind = bracket
			stack = append(stack, t)
		case t.is(")", "]", "}") || keyword && t.is("end"):
			for open := len(stack) - 1; open > 0; open-- {
				if closer := closers[stack[open].text]; closer == t.text || closer == "" && t.is("end") {
					for len(stack) > open {
						pop()
					}
					break
				}
			}
		default:
			top.kids = append(top.kids, t)
		}
	}
	for len(stack) > 1 {
		pop()
	}
	return stack[0].kids
}

// isRubyKeyword rules out a word that is a method's name or a hash's key.
func isRubyKeyword(tokens []token, i int) bool {
	isKey := i+1 < len(tokens) && tokens[i+1].is(":") && !tokens[i+1].spaced
	return tokens[i].kind == word && !isKey && (i == 0 || !tokens[i-1].is(".", "&.", "def"))
}

func opensRubyBlock(tokens []token, i int, top token) bool {
	switch t := tokens[i]; t.text {
	case "class", "module", "case", "begin", "for":
		return true
	case "do":
		return !top.opens("while", "until", "for") || top.line != t.line
	case "if", "unless", "while", "until":
		return t.first || i > 0 && tokens[i-1].is("=", "(", ";", "||=", "||", "&&", "<<", ",")
	case "def":
		return !isEndless(tokens[i+1:])
	}
	return false
}

// isEndless recognises "def name(a) = value", given what follows the def.
func isEndless(tokens []token) bool {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.first && depth == 0:
			return false
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case depth == 0 && i > 0 && t.spaced:
			return t.is("=")
		}
	}
	return false
}

var pythonHeads = []string{"def", "class", "async", "if", "elif", "else", "for", "while", "try", "except", "finally", "with", "match", "case"}

// indent turns Python's indented suites into braces.
func indent(tokens []token, depth int) []token {
	var out []token
	for len(tokens) > 0 {
		size := 1 + length(tokens[1:], func(t token) bool { return t.first })
		colon := slices.IndexFunc(tokens[:size], func(t token) bool { return t.is(":") })
		head := tokens[0]
		if !head.is(pythonHeads...) || colon < 0 || head.is("match", "case") && colon < 2 || depth > maxDepth {
			out, tokens = append(out, tokens[:size]...), tokens[size:]
			continue
		}
		size += length(tokens[size:], func(t token) bool { return t.first && t.column <= head.column })
		suite := token{kind: bracket, text: "{", line: head.line, spaced: true, kids: indent(tokens[colon+1:size], depth+1)}
		out, tokens = append(append(out, tokens[:colon]...), suite), tokens[size:]
	}
	return out
}

// length counts the tokens before the first that stops.
func length(tokens []token, stops func(token) bool) int {
	if i := slices.IndexFunc(tokens, stops); i >= 0 {
		return i
	}
	return len(tokens)
}
