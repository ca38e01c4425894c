package syntax

import "slices"

var rubyKeywords = []string{"if", "unless", "while", "until", "and", "or", "then", "else", "elsif", "when", "in", "rescue", "ensure", "do"}

// rubyStatement reads a statement with its modifiers.
func (p *parser) rubyStatement() *Node {
	var node *Node
	switch t := p.now(); {
	case t.is("def"): // with no end
		p.at++
		return p.sub(p.restOfLine()).rubyDef(t.line)
	case t.is("return", "next"):
		p.at++
		node = &Node{Kind: Return, Line: t.line}
		if !p.now().first && !p.now().is(rubyKeywords...) {
			node.X = p.simple()
		}
	case t.is("rescue", "ensure", "else"):
		p.at++
		p.restOfLine()
		return &Node{Kind: Maybe, Kids: p.sub(p.until(func(t token) bool { return t.is("rescue", "ensure") })).statements()}
	default:
		node = p.simple()
	}
	for n := 0; node != nil && n < maxDepth && !p.now().first && p.now().is("if", "unless", "while", "until", "rescue"); n++ {
		if p.take().is("unless") {
			node = choice(p.expression(), nil, node)
		} else {
			node = choice(p.expression(), node, nil)
		}
	}
	return node
}

// rubyCall extends a name with arguments that have no brackets, or a call with its block.
func (p *parser) rubyCall(node **Node) bool {
	t, callee := p.now(), *node
	isName := callee.Kind == Name || callee.Kind == Member
	switch {
	case t.first:
		return false
	case t.opens("do", "{") && (isName || callee.Kind == Call):
		if isName {
			*node = &Node{Kind: Call, Line: callee.Line, X: callee}
		}
		(*node).Kids = append((*node).Kids, p.rubyBlock(p.take()))
		return true
	case !isName || !t.spaced:
		return false
	case t.kind == word && !t.is(rubyKeywords...) || t.kind == word && p.peek(1).is(":"), t.kind == literal, t.kind == regex,
		t.opens("[", "(", "def"), t.is("->"), t.is("!", "*", "**", "&", "::") && !p.peek(1).spaced:
		start := p.at
		for p.at++; !p.done() && !p.endsArguments(); {
			p.at++
		}
		*node = &Node{Kind: Call, Line: callee.Line, X: callee, Kids: p.items(p.tokens[start:p.at])}
		return true
	}
	return false
}

func (p *parser) endsArguments() bool {
	t, before := p.now(), p.tokens[p.at-1]
	if t.first {
		return before.kind != mark && !t.is(".", "&.")
	}
	return t.opens("do") || t.is(";") || t.is(rubyKeywords...) && !p.peek(1).is(":") && !before.is(".")
}

func (p *parser) rubyBlock(t token) *Node {
	s := p.sub(t.kids)
	node := &Node{Kind: Func, Line: t.line}
	if s.accept("|") {
		node.Params = s.params(s.until(func(t token) bool { return t.is("|") }))
		s.accept("|")
	}
	node.Kids = s.statements()
	return node
}

// rubyConstruct reads what stands between a keyword and its end.
func (p *parser) rubyConstruct(t token) *Node {
	s := p.sub(t.kids)
	switch t.text {
	case "def":
		return s.rubyDef(t.line)
	case "class", "module":
		return s.rubyClass(t.line)
	case "if":
		return chain(nil, s.rubyArms("elsif"))
	case "unless":
		arms := append(s.rubyArms("elsif"), arm{}, arm{})
		return choice(&Node{Kind: Block, Kids: arms[0].labels}, arms[1].body, arms[0].body)
	case "case":
		subject := s.sub(s.until(func(t token) bool { return t.is("when", "in") })).expression()
		s.take()
		return chain(subject, s.rubyArms("when", "in"))
	}
	return &Node{Kind: Maybe, Kids: s.statements()}
}

// rubyArms reads "condition, body", again after each of the keywords, and an else.
func (p *parser) rubyArms(keywords ...string) []arm {
	var arms []arm
	for !p.done() {
		start := p.at
		for p.at++; !p.done() && !p.now().is("then", ";") && (!p.now().first || !p.endsArguments()); {
			p.at++
		}
		labels := p.items(p.tokens[start:p.at])
		p.accept("then")
		arms = append(arms, arm{labels, p.block(p.until(func(t token) bool { return t.is("else") || t.is(keywords...) }))})
		if p.take().is("else") {
			return append(arms, arm{nil, p.block(p.until(func(token) bool { return false }))})
		}
	}
	return arms
}

// OnClass is the Key of a Ruby method that is defined on the class itself.
const OnClass = "self"

func (p *parser) rubyDef(line int) *Node {
	node := &Node{Kind: Func, Line: line}
	if p.peek(1).is(".") {
		node.Key = OnClass
		p.at += 2
	}
	node.Text = p.take().text
	if p.now().is("=") && !p.now().spaced {
		node.Text += p.take().text
	}
	if p.now().opens("(") && !p.now().first {
		node.Params = p.params(p.take().kids)
	} else if !p.now().is("=") {
		node.Params = p.params(p.restOfLine())
	}
	node.Kids = p.statements()
	return node
}

func (p *parser) rubyClass(line int) *Node {
	head := p.restOfLine()
	if len(head) > 0 && head[0].is("<<") {
		body := p.statements()
		for _, member := range body {
			member.Key = OnClass
		}
		return &Node{Kind: Block, Kids: body}
	}
	node := &Node{Kind: Class, Line: line}
	less := length(head, func(t token) bool { return t.is("<") })
	node.Text = p.sub(head[:less]).expression().Dotted()
	if less < len(head) {
		node.Params = p.items(head[less+1:])
	}
	node.Kids = p.statements()
	for _, member := range node.Kids {
		if member.Kind == Call && slices.Contains([]string{"include", "extend", "prepend"}, member.X.Dotted()) {
			node.Params = append(node.Params, member.Kids...)
		}
	}
	return node
}
