package syntax

import "slices"

func (p *parser) statement() *Node {
	if p.depth++; p.depth > 4*maxDepth {
		p.at = len(p.tokens)
	}
	defer func() { p.depth-- }()
	if imports := p.imports(); imports != nil {
		return imports
	}
	if p.lang == Ruby {
		return p.rubyStatement()
	}
	if !p.class {
		if node := p.control(); node != nil {
			return node
		}
	}
	if node := p.declaration(); node != nil {
		return node
	}
	if p.lang == JavaScript && p.now().is("export") && p.peek(1).is("default", "=") {
		p.at += 2
		return assignment(&Node{Kind: Name, Text: "default"}, token{}, p.expression())
	}
	return p.simple()
}

// simple reads an expression, or an assignment to several names.
func (p *parser) simple() *Node {
	node := p.expression()
	if node == nil || !p.speaks(Go, Python, Ruby) {
		return node
	}
	if p.lang == Python && node.Kind == Member && p.accept(":") {
		return p.initial(&Node{Kind: Assign, Line: node.Line, X: node, Type: typeName(p.skipType())})
	}
	all := []*Node{node}
	for p.accept(",") {
		if next := p.expression(); next != nil {
			all = append(all, next)
		}
	}
	if len(all) == 1 {
		return node
	}
	at := slices.IndexFunc(all, func(n *Node) bool { return n.Kind == Assign && len(n.Kids) > 0 })
	if at < 0 {
		return &Node{Kind: List, Line: node.Line, Text: Several, Kids: all}
	}
	assign := all[at]
	if at+1 < len(all) {
		assign.Kids = []*Node{{Kind: List, Text: Several, Kids: append(assign.Kids, all[at+1:]...)}}
	}
	if at > 0 {
		assign.X = &Node{Kind: List, Text: Several, Kids: append(slices.Clone(all[:at]), assign.X)}
	}
	return assign
}

// Several is the Text of a List that stands for "a, b", with no brackets.
const Several = ","

// control reads a statement that steers, if one starts here.
func (p *parser) control() *Node {
	t := p.now()
	switch {
	case t.opens("{") && p.lang != Python:
		return &Node{Kind: Maybe, Text: Always, Kids: p.block(p.take().kids).Kids}
	case t.kind != word || p.peek(1).is(".", "=", ":=", ","):
		return nil
	case t.is("if"):
		return p.ifStatement()
	case t.is("return", "throw", "raise"):
		p.at++
		node := &Node{Kind: Return, Line: t.line}
		if !p.now().first || p.typeFirst() {
			node.X = p.simple()
		}
		if !t.is("return") {
			return &Node{Kind: Block, Kids: []*Node{node.X, {Kind: Return}}}
		}
		return node
	case t.is("switch") || t.is("select") && p.lang == Go || t.is("match") && p.lang == Python && p.endsInSuite():
		p.at++
		return p.switchStatement()
	case t.is("for", "foreach", "while"):
		p.at++
		p.accept("await")
		return &Node{Kind: Maybe, Kids: append(p.loopHead(p.head()), p.body())}
	case t.is("with") && p.lang == Python, t.is("try", "using", "lock", "synchronized") && p.typeFirst() && p.peek(1).opens("("):
		p.at++
		return &Node{Kind: Maybe, Kids: append(p.resources(p.head()), p.body())}
	case t.is("try", "finally", "catch", "except", "else", "do") && p.lang != Go:
		p.at++
		if t.is("except") || t.is("catch") && p.now().opens("(") {
			p.head()
		}
		return &Node{Kind: Maybe, Kids: []*Node{p.body()}}
	case t.is("go", "defer") && p.lang == Go, t.is("async") && p.peek(1).is("with", "for"), t.is("using", "echo") && p.typeFirst():
		p.at++
		return p.statement()
	}
	return nil
}

// Always is the Text of a Maybe that does run, and only has a scope of its own.
const Always = "always"

func (p *parser) endsInSuite() bool {
	line := p.tokens[p.at+1:]
	size := length(line, func(t token) bool { return t.first })
	return size > 1 && line[size-1].opens("{") && line[size-1].spaced
}

// head takes what stands between a keyword and its body.
func (p *parser) head() []token {
	if !p.speaks(Go, Python) {
		if p.now().opens("(") {
			return p.take().kids
		}
		return nil
	}
	start := p.at
	for !p.done() && (!p.now().opens("{") || !p.peek(1).first && !p.peek(1).is("else", ";")) {
		p.at++
	}
	return p.tokens[start:p.at]
}

func (p *parser) body() *Node {
	if p.now().opens("{") {
		return p.block(p.take().kids)
	}
	node := p.statement()
	p.accept(";")
	return node
}

func (p *parser) ifStatement() *Node {
	p.at++
	head := p.block(p.head())
	node := choice(head, p.body(), nil)
	switch {
	case p.now().is("elif", "elseif") && p.depth < 4*maxDepth:
		p.depth++
		node.Kids[1] = p.ifStatement()
		p.depth--
	case p.accept("else"):
		node.Kids[1] = p.body()
	}
	return node
}

// loopHead binds a loop's variables to an item of its collection.
func (p *parser) loopHead(head []token) []*Node {
	at := slices.IndexFunc(head, func(t token) bool { return t.is("in", "of", ":", "range", "as") })
	if at < 0 {
		return p.sub(head).statements()
	}
	names, collection := head[:at], head[at+1:]
	if head[at].is("as") {
		names, collection = collection, names
	}
	names = slices.DeleteFunc(slices.Clone(names), func(t token) bool { return t.is("const", "let", "var", ":=", "=") })
	if len(names) == 0 {
		return p.sub(collection).statements()
	}
	assign := &Node{Kind: Assign, Declares: true, X: p.sub(names[len(names)-1:]).primary()}
	if p.speaks(Java, CSharp) {
		assign.Type = typeName(names[:len(names)-1])
	} else if p.lang == Python && len(names) > 1 {
		assign.X = &Node{Kind: List, Text: Several, Kids: p.items(names)}
	}
	s := p.sub(collection)
	each := &Node{Kind: Each, Line: head[0].line, X: s.binary(1)}
	if len(names) == 3 && p.speaks(Go, PHP) {
		each.Text = names[0].text
	}
	assign.Kids = []*Node{each}
	return append([]*Node{assign}, s.statements()...)
}

// resources reads the head of a with, a using or a try.
func (p *parser) resources(head []token) []*Node {
	if p.lang != Python {
		return p.sub(head).statements()
	}
	if len(head) == 1 && head[0].opens("(") {
		head = head[0].kids
	}
	var nodes []*Node
	for _, part := range p.split(head) {
		s := p.sub(part)
		node := s.expression()
		if s.accept("as") {
			node = assignment(s.primary(), token{}, node)
		}
		nodes = append(nodes, node)
	}
	return nodes
}
