package syntax

import "slices"

var modifiers = []string{
	"public", "private", "protected", "internal", "static", "final", "abstract", "readonly", "override", "virtual", "sealed",
	"partial", "async", "synchronized", "volatile", "transient", "declare", "export", "default", "required", "const",
}

// tags reads decorators, annotations and attributes.
func (p *parser) tags() []*Node {
	var tags []*Node
	for {
		switch t := p.now(); {
		case t.is("@") && p.peek(1).kind == word && !p.peek(1).is("interface") && p.speaks(Python, Java, JavaScript):
			p.at++
			start := p.at
			for p.at++; p.now().is(".") || !p.now().spaced && (p.now().kind == word || p.now().opens("(")); {
				p.at++
			}
			tags = append(tags, p.items(p.tokens[start:p.at])...)
		case t.is("#") && p.peek(1).opens("[") && p.lang == PHP:
			p.at++
			tags = append(tags, p.items(p.take().kids)...)
		case t.opens("[") && p.lang == CSharp:
			tags = append(tags, p.items(p.take().kids)...)
		default:
			return tags
		}
	}
}

// declaration reads a class, a function, a field or a typed variable. If none starts here it takes nothing.
func (p *parser) declaration() *Node {
	start := p.at
	tags := p.tags()
	for p.now().is(modifiers...) && !p.speaks(Go, Ruby) && (p.peek(1).kind == word || p.peek(1).is("@", "<", "?", "*")) && (!p.now().is("const") || p.typeFirst()) {
		p.at++
		tags = append(tags, p.tags()...)
	}
	written := p.tokens[start:p.at]
	node := p.declared(len(written) > 0)
	if node == nil {
		p.at = start
		return nil
	}
	node.Tags = tags
	node.Abstract = node.Abstract || slices.ContainsFunc(written, func(t token) bool { return t.is("abstract") })
	if p.lang == JavaScript && slices.ContainsFunc(written, func(t token) bool { return t.is("default") }) {
		node.Key = "default"
	}
	return node
}

func (p *parser) declared(modified bool) *Node {
	t, next := p.now(), p.peek(1)
	switch {
	case p.lang == Ruby:
		return nil
	case p.lang == Go:
		return p.goDeclaration()
	case t.is("class", "interface", "trait", "record", "struct", "enum") && next.kind == word && !next.first && (p.lang != Python || t.is("class")):
		return p.classDeclaration()
	case t.is("def") && p.lang == Python, t.is("function") && p.speaks(JavaScript, PHP) && next.kind == word:
		p.at += 2
		return p.function(next.text, t.line)
	case p.typeFirst():
		return p.typedDeclaration(modified)
	case p.lang == JavaScript && p.class:
		if method := p.jsMethod(); method != nil {
			return method
		}
		return p.variable()
	case p.lang == JavaScript && t.is("const", "let", "var") && (next.kind == word || next.kind == bracket):
		p.at++
		return p.variables()
	case p.lang == Python && t.kind == word && next.is(":"):
		return p.variable()
	}
	return nil
}

func (p *parser) variables() *Node {
	first := p.variable()
	if first == nil || !p.now().is(",") {
		return first
	}
	all := &Node{Kind: Block, Kids: []*Node{first}}
	for p.accept(",") {
		all.Kids = append(all.Kids, p.variable())
	}
	return all
}

// variable reads "name: Type = value".
func (p *parser) variable() *Node {
	if p.now().kind != word && p.now().kind != bracket {
		return nil
	}
	node := &Node{Kind: Assign, Line: p.now().line, Declares: p.lang != Python}
	node.X = p.sub([]token{p.take()}).primary()
	p.accept("!", "?")
	if p.accept(":", "?:") {
		node.Type = typeName(p.skipType())
	}
	return p.initial(node)
}

func (p *parser) initial(node *Node) *Node {
	if !p.accept("=") {
		return node
	}
	if value := p.expression(); value != nil {
		if value.Kind == New && value.X == nil && node.Type != "" && node.Type != "var" {
			value.X = &Node{Kind: Name, Text: node.Type}
		}
		node.Kids = []*Node{value}
	}
	return node
}

var notTypes = []string{"return", "new", "throw", "else", "await", "case", "yield", "echo", "print", "using", "import", "package", "namespace", "use", "do", "goto", "require", "require_once", "include", "global"}

// typedDeclaration reads what starts with a type in Java, C# and PHP, and constructors.
func (p *parser) typedDeclaration(modified bool) *Node {
	p.at += p.angles()
	if t := p.now(); t.is(notTypes...) || t.opens("(") && !modified {
		return nil
	} else if t.kind == word && p.class && p.peek(1).opens("(") {
		p.at++
		return p.function(t.text, t.line)
	}
	var kind []token
	if !modified || !p.peek(1).is("=", ";", ",") {
		if kind = p.skipType(); len(kind) == 0 {
			return nil
		}
	}
	name := p.take()
	node := &Node{Kind: Assign, Line: name.line, X: &Node{Kind: Name, Text: name.text}, Type: typeName(kind), Declares: true}
	switch t := p.now(); {
	case name.kind != word:
		return nil
	case p.lang != PHP && p.peek(p.angles()).opens("("):
		method := p.function(name.text, name.line)
		method.Type = node.Type
		return method
	case t.opens("{") && p.class: // a C# property
		p.at++
	case t.is("=>") && p.class:
		p.at++
		node.Kids = []*Node{p.expression()}
	case !t.is("=", ";", ",") && t.kind != end:
		return nil
	}
	return p.initial(node)
}

// jsMethod reads a method of a class or an object, if one starts here.
func (p *parser) jsMethod() *Node {
	ahead := *p
	for ahead.now().is("async", "get", "set", "*") && (ahead.peek(1).kind == word || ahead.peek(1).is("*")) {
		ahead.at++
	}
	name := ahead.take()
	if name.kind != word || !ahead.peek(ahead.angles()).opens("(") {
		return nil
	}
	p.at = ahead.at
	return p.function(name.text, name.line)
}

// function reads what follows a function's name.
func (p *parser) function(name string, line int) *Node {
	node := &Node{Kind: Func, Line: line, Text: name}
	if p.at += p.angles(); p.now().opens("[") {
		p.at++
	}
	if p.now().opens("(") {
		node.Params = p.params(p.take().kids)
	}
	if p.lang == JavaScript {
		if p.accept(":") {
			node.Type = typeName(p.skipType())
		}
	} else {
		node.Type = p.result()
	}
	switch {
	case p.accept("=>") || p.lang == Java && p.accept("->"):
		node.Kids = p.arrowBody()
	case p.now().opens("{"):
		node.Kids = p.block(p.take().kids).Kids
	default:
		node.Abstract = true
	}
	return node
}

// result passes over what stands between parameters and body, and gives the result's type.
func (p *parser) result() string {
	start := p.at
	for !p.done() && !p.now().is(";", "=>") && (p.lang != Java || !p.now().is("->")) && (p.lang != Go || !p.now().first && !p.now().is(",", "=")) {
		if p.now().opens("{") && !p.tokens[p.at-1].is("interface", "struct") {
			break
		}
		p.at++
	}
	between := p.tokens[start:p.at]
	if p.speaks(Java, CSharp) || len(between) > 0 && between[0].is("use") {
		return ""
	}
	return typeName(between)
}

func (p *parser) params(tokens []token) []*Node {
	var params []*Node
	for _, part := range p.split(tokens) {
		params = append(params, p.sub(part).param())
	}
	for i := len(params) - 2; i >= 0 && p.lang == Go; i-- {
		if params[i].Type == "" { // a, b string
			params[i].Type = params[i+1].Type
		}
	}
	return params
}

func (p *parser) param() *Node {
	node := &Node{Kind: Param, Line: p.now().line, Tags: p.tags()}
	for p.peek(1).kind != end && !p.peek(1).is(":", "=") && p.lang != Go && p.accept(modifiers...) {
		node.Declares = true // it is a field as well
	}
	head := p.until(func(t token) bool { return t.is("=") || t.is(":") && p.lang == Ruby })
	if p.accept("=", ":") {
		node.X = p.expression()
	}
	if slices.ContainsFunc(head, func(t token) bool { return t.is("...") || t.is("*", "**") && p.lang != Go }) {
		node.Key = "..."
	}
	name := slices.IndexFunc(head, func(t token) bool { return t.kind != mark })
	switch {
	case name < 0:
	case p.typeFirst():
		node.Text, node.Type = head[len(head)-1].text, typeName(head[:len(head)-1])
	case head[name].kind == bracket:
		if pattern := p.sub(head[name:]).primary(); pattern != nil {
			node.Kids = pattern.Kids
		}
	default:
		node.Text, node.Type = head[name].text, typeName(head[name+1:])
		if last := head[len(head)-1]; p.lang == Python && last.opens("[") && len(head) > 2 && head[len(head)-2].is("Annotated") {
			node.Tags = p.items(last.kids)
		}
	}
	return node
}

func (p *parser) classDeclaration() *Node {
	keyword := p.take()
	p.accept("class", "struct")
	node := &Node{Kind: Class, Line: keyword.line, Abstract: keyword.is("interface")}
	if p.now().kind == word && !p.now().is("extends") {
		node.Text = p.take().text
	}
	p.at += p.angles()
	if p.now().opens("(") && p.lang == Python {
		node.Params = slices.DeleteFunc(p.items(p.take().kids), func(base *Node) bool { return base.Key != "" })
	} else if p.now().opens("(") {
		constructor := &Node{Kind: Func, Line: node.Line, Text: node.Text, Params: p.params(p.take().kids)}
		for _, param := range constructor.Params {
			param.Declares = true
		}
		node.Kids = []*Node{constructor}
	}
	node.Params = append(node.Params, p.sub(p.until(func(t token) bool { return t.opens("{") || t.is(";") })).bases()...)
	if p.now().opens("{") {
		node.Kids = append(node.Kids, p.members(p.take().kids)...)
	}
	return node
}

// bases reads what a class extends and implements. A base's Type lists its type arguments.
func (p *parser) bases() []*Node {
	var bases []*Node
	for !p.done() && !p.now().is("where", "permits") {
		if p.now().kind != word || p.now().is("extends", "implements") {
			p.at++
			continue
		}
		written := p.skipType()
		bases = append(bases, &Node{Kind: Name, Line: written[0].line, Text: typeName(written), Type: wordsOf(written[1:])})
	}
	return bases
}
