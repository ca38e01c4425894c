package syntax

// goDeclaration reads a func, type, var or const.
func (p *parser) goDeclaration() *Node {
	t := p.now()
	isMethod := p.peek(1).opens("(") && p.peek(2).kind == word && p.peek(3).opens("(") && !p.peek(3).spaced
	switch {
	case t.is("func") && isMethod:
		p.at++
		receiver := p.sub(p.take().kids).param()
		if receiver.Type == "" {
			receiver.Text, receiver.Type = "", receiver.Text
		}
		method := p.function(p.take().text, t.line)
		method.X = receiver
		return method
	case t.is("func") && p.peek(1).kind == word:
		p.at++
		return p.function(p.take().text, t.line)
	case !t.is("type", "var", "const"):
		return nil
	}
	p.at++
	if !p.now().opens("(") {
		return p.goSpec(t)
	}
	all := &Node{Kind: Block}
	for s := p.sub(p.take().kids); !s.done(); s.accept(";") {
		all.Kids = append(all.Kids, s.goSpec(t))
	}
	return all
}

func (p *parser) goSpec(keyword token) *Node {
	name := p.take()
	rest := p.until(func(t token) bool { return t.first || t.is("=", ";") })
	if !keyword.is("type") {
		return p.initial(&Node{Kind: Assign, Line: name.line, X: &Node{Kind: Name, Text: name.text}, Type: typeName(rest), Declares: true})
	}
	class := &Node{Kind: Class, Line: name.line, Text: name.text}
	if p.accept("=") {
		class.Params = []*Node{{Kind: Name, Text: typeName(p.restOfLine())}}
	}
	if len(rest) >= 2 && rest[len(rest)-2].is("struct", "interface") {
		class.Abstract = rest[len(rest)-2].is("interface")
		p.sub(rest[len(rest)-1].kids).goFields(class)
	}
	return class
}

// goFields reads a struct's fields or an interface's methods. What is embedded is a base.
func (p *parser) goFields(class *Node) {
	for ; !p.done(); p.accept(";") {
		line := append([]token{p.take()}, p.restOfLine()...)
		if line[len(line)-1].kind == literal {
			line = line[:len(line)-1]
		}
		switch {
		case len(line) < 2 || line[0].is("*") || line[1].is("."):
			class.Params = append(class.Params, &Node{Kind: Name, Text: typeName(line)})
		case line[1].opens("(") && class.Abstract:
			class.Kids = append(class.Kids, p.sub(line[1:]).function(line[0].text, line[0].line))
		default:
			for _, field := range p.params(line[:length(line, func(t token) bool { return t.opens("(") })]) {
				class.Kids = append(class.Kids, &Node{Kind: Assign, Line: field.Line, X: &Node{Kind: Name, Text: field.Text}, Type: field.Type, Declares: true})
			}
		}
	}
}
