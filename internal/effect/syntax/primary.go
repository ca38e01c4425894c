package syntax

import "slices"

func (p *parser) primary() *Node {
	if lambda := p.lambda(); lambda != nil {
		return lambda
	}
	switch t := p.now(); {
	case t.kind == literal:
		return p.literal()
	case t.kind == regex:
		return &Node{Kind: Regex, Line: t.line, Text: p.take().text}
	case p.lang == Go && (t.opens("[") || t.is("map", "struct", "chan", "interface")):
		return p.goLiteral()
	case t.opens("("):
		items := p.items(p.take().kids)
		if len(items) == 1 && !t.kids[len(t.kids)-1].is(",") {
			return items[0]
		}
		return &Node{Kind: List, Line: t.line, Kids: items}
	case t.opens("{") && p.lang == JavaScript:
		return p.jsObject(p.take())
	case t.opens("[", "{"):
		return &Node{Kind: List, Line: t.line, Kids: p.items(p.take().kids)}
	case t.kind == bracket:
		return p.rubyConstruct(p.take())
	case t.is("::") && p.peek(1).kind == word:
		p.at++
		return p.primary()
	case t.kind != word:
		return nil
	case t.is("new") && p.speaks(JavaScript, Java, CSharp, PHP):
		return p.construction()
	case t.is("class") && p.lang == JavaScript:
		return p.classDeclaration()
	case t.is("match", "switch") && p.typeFirst() && p.peek(1).opens("(") && p.peek(2).opens("{"):
		p.at++
		return p.arms(p.sub(p.take().kids).expression(), p.take())
	case t.is("array") && p.lang == PHP && p.peek(1).opens("("):
		p.at++
		return &Node{Kind: List, Line: t.line, Kids: p.items(p.take().kids)}
	case t.is("require", "require_once", "include", "include_once") && p.lang == PHP:
		p.at++
		return &Node{Kind: Call, Line: t.line, X: &Node{Kind: Name, Text: "require"}, Kids: []*Node{p.expression()}}
	case isNumber(t.text):
		return &Node{Kind: String, Line: t.line, Text: p.take().text}
	}
	t := p.take()
	return &Node{Kind: Name, Line: t.line, Text: t.text}
}

// literal reads a string, with the values in it and, in Python, the strings that follow it.
func (p *parser) literal() *Node {
	t := p.take()
	node := &Node{Kind: String, Line: t.line, Text: t.text}
	for _, part := range t.kids[:min(len(t.kids), maxChain)] {
		if part.kind == literal {
			node = binary("+", node, &Node{Kind: String, Text: part.text})
		} else {
			node = binary("+", node, p.sub(part.kids).expression())
		}
	}
	if p.lang == Python && p.now().kind == literal && (!p.now().first || p.now().column == t.column && p.depth > 2) {
		return binary("+", node, p.expression())
	}
	return node
}

func (p *parser) jsObject(t token) *Node {
	object := &Node{Kind: List, Line: t.line}
	s := p.sub(t.kids)
	for s.class = true; !s.done(); s.accept(",") {
		start := s.at
		if entry := s.item(); entry != nil {
			if name := firstOf(entry.X, entry); entry.Key == "" && (entry.Kind == Name || entry.Kind == Assign) {
				entry.Key = name.Text
			}
			object.Kids = append(object.Kids, entry)
		}
		s.at = max(s.at, start+1)
	}
	return object
}

// goLiteral reads a slice, map or anonymous struct, or passes over such a type.
func (p *parser) goLiteral() *Node {
	start := p.at
	for p.at++; !p.now().first && !p.now().is(",", ";", "="); p.at++ {
		t, before := p.now(), p.tokens[p.at-1]
		if t.opens("(") && !before.is("func") {
			break
		}
		if t.opens("{") && !before.is("struct", "interface") {
			list := &Node{Kind: List, Line: t.line, Kids: p.items(t.kids)}
			element := &Node{Kind: Name, Text: typeName(p.tokens[start:p.at])}
			for _, item := range list.Kids {
				if item.Kind == List && before.opens("{") {
					p.nameFields(item, before)
				}
				if item.Kind == List && element.Text != "struct" && !slices.Contains(wrappers, element.Text) {
					item.Kind, item.X = New, element
				}
			}
			p.at++
			return list
		}
	}
	if p.now().opens("(") && !p.now().first { // a conversion
		return p.primary()
	}
	return &Node{Kind: List, Line: p.tokens[start].line}
}

// nameFields gives the values of an anonymous struct the names of its fields.
func (p *parser) nameFields(values *Node, fields token) {
	shape := &Node{}
	p.sub(fields.kids).goFields(shape)
	for i, value := range values.Kids[:min(len(values.Kids), len(shape.Kids))] {
		if value.Key == "" {
			value.Key = shape.Kids[i].X.Text
		}
	}
}

// construction reads "new T(args) { entries }", in which C# may leave out either T or the arguments.
func (p *parser) construction() *Node {
	node := &Node{Kind: New, Line: p.take().line}
	for t := p.now(); t.kind == word; t = p.now() {
		if node.X == nil {
			node.X = &Node{Kind: Name, Line: t.line, Text: t.text}
		} else {
			node.X = &Node{Kind: Member, Line: t.line, X: node.X, Text: t.text}
		}
		if p.at++; !p.accept(".") {
			break
		}
	}
	p.at += p.angles()
	if p.now().opens("[") && !p.now().first {
		p.at++
		node.X = nil
	}
	if p.now().opens("(") {
		node.Kids = p.items(p.take().kids)
	}
	switch {
	case !p.now().opens("{") || p.lang == JavaScript:
	case p.lang == CSharp || node.X == nil:
		node.Kids = append(node.Kids, p.items(p.take().kids)...)
	default: // an anonymous class, whose methods are handed over as callbacks
		node.Kids = append(node.Kids, p.members(p.take().kids)...)
	}
	return node
}

// lambda reads a function that is an expression, if one starts here.
func (p *parser) lambda() *Node {
	t := p.now()
	arrow := map[Language]string{JavaScript: "=>", CSharp: "=>", Java: "->"}[p.lang]
	switch {
	case t.is("function") && p.speaks(JavaScript, PHP), t.is("fn") && p.lang == PHP, t.is("func") && p.lang == Go:
		p.at++
		p.accept("*", "&")
		name := ""
		if p.now().kind == word {
			name = p.take().text
		}
		return p.function(name, t.line)
	case t.is("lambda") && p.lang == Python:
		p.at++
		params := p.params(p.until(func(t token) bool { return t.is(":") }))
		p.accept(":")
		return &Node{Kind: Func, Line: t.line, Params: params, Kids: []*Node{{Kind: Return, X: p.expression()}}}
	case t.is("->") && p.lang == Ruby:
		p.at++
		var params []*Node
		if p.now().opens("(") {
			params = p.params(p.take().kids)
		}
		return &Node{Kind: Func, Line: t.line, Params: params, Kids: p.block(p.take().kids).Kids}
	case t.kind == word && p.peek(1).is(arrow):
		p.at += 2
		return &Node{Kind: Func, Line: t.line, Params: []*Node{{Kind: Param, Text: t.text}}, Kids: p.arrowBody()}
	case t.opens("(") && (p.peek(1).is(arrow) || p.lang == JavaScript && p.hasTypedArrow()):
		return p.function("", t.line)
	}
	return nil
}

// hasTypedArrow looks for "(a): T =>".
func (p *parser) hasTypedArrow() bool {
	ahead := *p
	ahead.at++
	return ahead.accept(":") && !ahead.now().opens("(") && len(ahead.skipType()) > 0 && ahead.now().is("=>")
}

func (p *parser) arrowBody() []*Node {
	if p.now().opens("{") {
		return p.block(p.take().kids).Kids
	}
	return []*Node{{Kind: Return, X: p.expression()}}
}
