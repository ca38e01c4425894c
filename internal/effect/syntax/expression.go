package syntax

import (
	"slices"
	"strings"
)

// operator gives the one spelling and the precedence of a binary operator; 0 if t is none.
func (p *parser) operator(t token) (string, int) {
	wordy := t.kind == word && !t.first
	switch {
	case t.is("||", "??", "?:") || wordy && t.is("or"):
		return "||", 1
	case t.is("&&") || wordy && t.is("and"):
		return "&&", 2
	case t.is("==", "===") || wordy && t.is("is"):
		return "==", 3
	case t.is("!=", "!=="):
		return "!=", 3
	case t.is("=~", "!~", "<", ">", "<=", ">=", "<=>") || wordy && t.is("in", "instanceof"):
		return t.text, 3
	case wordy && t.is("not") && p.peek(1).is("in"):
		return "not in", 3
	case t.is("+") || t.is(".") && p.lang == PHP:
		return "+", 4
	case !t.first && t.is("-", "*", "/", "%", "|", "&", "^", "<<", "**", "<-"):
		return t.text, 4
	}
	return "", 0
}

// expression reads an expression, or an assignment. It is nil if none starts here.
func (p *parser) expression() *Node {
	if p.depth++; p.depth > 4*maxDepth {
		p.at = len(p.tokens)
	}
	defer func() { p.depth-- }()
	left := p.binary(1)
	switch t := p.now(); {
	case left == nil:
	case t.is("=", ":=", "||=", "??=", "+=", ".="):
		p.at++
		return assignment(left, t, p.expression())
	case t.is("?") && p.lang != Python:
		p.at++
		yes := p.expression()
		p.accept(":")
		return choice(left, yes, p.expression())
	case t.is("if") && !t.first && p.lang == Python:
		p.at++
		condition := p.binary(1)
		p.accept("else")
		return choice(condition, left, p.expression())
	}
	return left
}

func assignment(target *Node, operator token, value *Node) *Node {
	switch {
	case value == nil:
		return target
	case operator.is("+=", ".="):
		value = binary("+", target, value)
	case operator.is("||=", "??="):
		value = binary("||", target, value)
	}
	return &Node{Kind: Assign, Line: operator.line, X: target, Kids: []*Node{value}, Declares: operator.is(":=")}
}

func binary(operator string, left, right *Node) *Node {
	if left == nil || right == nil {
		return firstOf(left, right)
	}
	return &Node{Kind: Binary, Line: left.Line, Text: operator, Kids: []*Node{left, right}}
}

func firstOf(a, b *Node) *Node {
	if a != nil {
		return a
	}
	return b
}

func choice(condition, yes, no *Node) *Node {
	return &Node{Kind: If, X: condition, Kids: []*Node{yes, no}}
}

// maxChain bounds a run of operators or members, each of which deepens the tree.
const maxChain = 500

func (p *parser) binary(least int) *Node {
	left := p.unary()
	for n := 0; left != nil && n < maxChain; n++ {
		operator, precedence := p.operator(p.now())
		if precedence < least {
			break
		}
		p.at += len(strings.Fields(operator))
		if operator == "==" && p.accept("not") {
			operator = "!="
		}
		left = binary(operator, left, p.binary(precedence+1))
	}
	return left
}

func (p *parser) unary() *Node {
	var wraps []Kind
	for ; len(wraps) < maxDepth; p.at++ {
		switch t := p.now(); {
		case t.is("not") && p.speaks(Python, Ruby):
			wraps = append(wraps, Not)
			for p.at++; p.accept("not"); {
				wraps = nil
			}
			return wrap(wraps, p.binary(3))
		case t.is("!"):
			wraps = append(wraps, Not)
		case t.is("...") || t.is("*", "**") && p.speaks(Python, Ruby):
			wraps = append(wraps, Spread)
		case t.is("<-"):
			wraps = append(wraps, Receives)
		case t.is("-") && p.peek(1).kind == word && isNumber(p.peek(1).text):
			p.at++
			return &Node{Kind: String, Line: t.line, Text: "-" + p.take().text}
		case t.is("-", "+", "&", "*", "~", "++", "--", "await", "yield", "typeof") || t.is("@") && p.speaks(PHP, CSharp):
		case t.is("async", "static", "void", "out", "ref") && p.speaks(JavaScript, CSharp, PHP) && (p.peek(1).kind == word || p.peek(1).opens("(")):
		case t.opens("(") && p.typeFirst() && p.peek(1).kind == word && !p.peek(1).first && len(t.kids) == 1 && !p.peek(1).is("as", "is", "switch", "and", "or"): // a cast
		default:
			return wrap(wraps, p.postfix(p.primary()))
		}
	}
	return nil
}

func wrap(kinds []Kind, node *Node) *Node {
	for _, kind := range slices.Backward(kinds) {
		if node != nil {
			node = &Node{Kind: kind, Line: node.Line, X: node}
		}
	}
	return node
}

func (p *parser) postfix(node *Node) *Node {
	for n := 0; node != nil && n < maxChain; n++ {
		t := p.now()
		joined := !t.first && (p.lang != Ruby || !t.spaced)
		switch {
		case p.isDot(t) && p.peek(1).kind == word:
			p.at++
			name := p.take()
			node = p.named(node, name, t)
		case p.isDot(t) && p.peek(1).kind == bracket:
			node = p.afterDot(node)
		case t.opens("(") && joined:
			node = &Node{Kind: Call, Line: node.Line, X: node, Kids: p.items(p.take().kids)}
		case t.opens("[") && joined:
			node = p.index(node, p.take())
		case joined && p.angles() > 0 && p.peek(p.angles()).opens("("):
			types := wordsOf(p.tokens[p.at : p.at+p.angles()])
			p.at += p.angles()
			node = &Node{Kind: Call, Line: node.Line, X: node, Type: types, Kids: p.items(p.take().kids)}
		case t.opens("{") && p.lang == Go && !t.spaced:
			node = &Node{Kind: New, Line: node.Line, X: node, Kids: p.items(p.take().kids)}
		case t.is("++", "--", "...") && joined, t.is("!") && !t.spaced && p.speaks(JavaScript, CSharp):
			p.at++
		case t.is("as", "satisfies") && joined && p.speaks(JavaScript, CSharp):
			p.at++
			p.skipType()
		case t.is("switch") && p.lang == CSharp && p.peek(1).opens("{") && joined:
			p.at++
			node = p.arms(node, p.take())
		case p.lang == Ruby && p.rubyCall(&node):
		default:
			return node
		}
	}
	return node
}

func (p *parser) isDot(t token) bool {
	if p.lang == PHP {
		return t.is("->", "?->", "::")
	}
	return t.is(".", "?.", "&.", "::") && (p.lang != Ruby || !t.is("::") || !t.spaced)
}

// named reads a member. PHP's $a->$b names one at run time, as a[b] does elsewhere.
func (p *parser) named(of *Node, name, dot token) *Node {
	if p.lang == PHP && name.text[0] == '$' && !dot.is("::") {
		return &Node{Kind: Index, Line: name.line, X: of, Kids: []*Node{{Kind: Name, Text: name.text}}}
	}
	return &Node{Kind: Member, Line: name.line, X: of, Text: strings.TrimPrefix(name.text, "$")}
}

// afterDot reads Go's x.(T), PHP's $x->{...}, and passes the dot of x?.() and x?.[].
func (p *parser) afterDot(node *Node) *Node {
	p.at++
	if p.lang == Go {
		p.at++
	} else if p.now().opens("{") {
		return p.index(node, p.take())
	}
	return node
}

func (p *parser) index(of *Node, t token) *Node {
	colon := slices.IndexFunc(t.kids, func(t token) bool { return t.is(":") })
	if colon >= 0 && p.speaks(Go, Python) {
		return &Node{Kind: Index, Line: t.line, X: of, Text: ":", Kids: []*Node{p.sub(t.kids[:colon]).expression(), p.sub(t.kids[colon+1:]).expression()}}
	}
	return &Node{Kind: Index, Line: t.line, X: of, Kids: p.items(t.kids)}
}

func wordsOf(tokens []token) string {
	var words []string
	for _, t := range tokens {
		if t.kind == word {
			words = append(words, t.text)
		}
	}
	return strings.Join(words, " ")
}

// items reads arguments, or the entries of an array or object.
func (p *parser) items(tokens []token) []*Node {
	var nodes []*Node
	s := p.sub(tokens)
	if loop := slices.IndexFunc(tokens, func(t token) bool { return t.is("for") }); loop > 0 && p.lang == Python {
		return []*Node{{Kind: Block, Kids: append(p.loopHead(tokens[loop+1:]), p.items(tokens[:loop])...)}}
	}
	for !s.done() {
		start := s.at
		if node := s.item(); node != nil {
			nodes = append(nodes, node)
		}
		if s.at == start {
			s.at++
		}
	}
	return nodes
}

func (p *parser) item() *Node {
	t, next := p.now(), p.peek(1)
	isKey := next.is(":") || next.is("=") && p.speaks(Python, Java, CSharp)
	if isKey && (t.kind == word || t.kind == literal) {
		p.at += 2
		return keyed(t.text, firstOf(p.expression(), &Node{Kind: Name, Line: t.line, Text: t.text}))
	}
	if p.lang == JavaScript && p.class {
		if method := p.jsMethod(); method != nil {
			return keyed(method.Text, method)
		}
	}
	node := p.expression()
	if node != nil && (p.accept(":") || p.speaks(PHP, Ruby) && p.accept("=>")) {
		key := node.Text
		if node.Kind != String {
			key = strings.TrimSuffix(node.Dotted(), ".class")
		}
		return keyed(key, firstOf(p.expression(), node))
	}
	return node
}

func keyed(key string, node *Node) *Node {
	node.Key = key
	return node
}

func isNumber(word string) bool { return '0' <= word[0] && word[0] <= '9' }
