package syntax

import (
	"cmp"
	"regexp"
	"strings"
)

// imports reads an import or a namespace, if one starts here.
func (p *parser) imports() *Node {
	t, next := p.now(), p.peek(1)
	var nodes []*Node
	switch {
	case t.is("package") && p.speaks(Go, Java), t.is("namespace") && p.speaks(CSharp, PHP) && next.kind == word:
		p.at++
		p.file.Namespace = joined(p.until(func(t token) bool { return t.first || t.is(";") || t.opens("{") }))
		if p.now().opens("{") {
			return p.block(p.take().kids)
		}
	case t.is("import") && p.lang == Go:
		p.at++
		nodes = goImports(p.restOfLine())
	case t.is("import", "from") && p.lang == Python && t.first:
		nodes = p.pythonImports()
	case p.lang == JavaScript && !p.class && (t.is("import") && !next.opens("(") && !next.is(".") || t.is("export") && (next.opens("{") || next.is("*"))):
		nodes = p.jsImports()
	case t.is("import") && p.lang == Java, t.is("use") && p.lang == PHP,
		t.is("using") && p.lang == CSharp && next.kind == word && (next.is("static") || p.peek(2).is(".", ";", "=")):
		p.at++
		nodes = p.qualifiedImports(p.until(func(t token) bool { return t.is(";") }))
	default:
		return nil
	}
	for _, node := range nodes {
		node.Line = t.line
	}
	return &Node{Kind: Block, Kids: nodes}
}

func joined(tokens []token) string {
	var b strings.Builder
	for _, t := range tokens {
		b.WriteString(t.text)
	}
	return b.String()
}

// aliased splits "name as alias".
func aliased(tokens []token) (name, alias string) {
	as := length(tokens, func(t token) bool { return t.is("as") })
	return joined(tokens[:as]), joined(tokens[min(as+1, len(tokens)):])
}

var goPackageName = regexp.MustCompile(`(?:go-)?([^/]+?)(?:-go|\.go|\.v\d+)?(?:/v\d+)?$`)

func goImports(tokens []token) []*Node {
	if len(tokens) == 1 && tokens[0].opens("(") {
		tokens = tokens[0].kids
	}
	var nodes []*Node
	for i, t := range tokens {
		name := goPackageName.FindStringSubmatch(t.text)
		if t.kind != literal || name == nil {
			continue
		}
		node := &Node{Kind: Import, Text: t.text, Key: strings.TrimPrefix(name[1], "go-")}
		if i > 0 && !t.first && tokens[i-1].kind == word {
			node.Key = tokens[i-1].text
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (p *parser) pythonImports() []*Node {
	from := ""
	if p.accept("from") {
		from = joined(p.until(func(t token) bool { return t.is("import") || t.first }))
	}
	p.accept("import")
	names := p.restOfLine()
	if len(names) == 1 && names[0].opens("(") {
		names = names[0].kids
	}
	var nodes []*Node
	for _, part := range p.split(names) {
		name, alias := aliased(part)
		switch root, _, _ := strings.Cut(name, "."); {
		case from != "":
			nodes = append(nodes, &Node{Kind: Import, Text: from, Type: name, Key: cmp.Or(alias, name)})
		case alias != "":
			nodes = append(nodes, &Node{Kind: Import, Text: name, Key: alias})
		default:
			nodes = append(nodes, &Node{Kind: Import, Text: root, Key: root})
		}
	}
	return nodes
}

// jsImports reads an import, or an export of names. An export with no module gives further names to the file's own.
func (p *parser) jsImports() []*Node {
	p.at++
	var nodes []*Node
	for p.accept("type"); !p.done() && p.now().kind != literal && !p.now().is("from", ";", "="); p.accept(",") {
		switch t := p.take(); {
		case t.is("*") && p.accept("as"):
			nodes = append(nodes, &Node{Kind: Import, Key: p.take().text})
		case t.is("*"):
			nodes = append(nodes, &Node{Kind: Import, Type: "*"})
		case t.kind == word:
			nodes = append(nodes, &Node{Kind: Import, Type: "default", Key: t.text})
		}
		if t := p.tokens[p.at-1]; t.opens("{") {
			for _, part := range p.split(t.kids) {
				if len(part) > 1 && part[0].is("type") {
					part = part[1:]
				}
				name, alias := aliased(part)
				nodes = append(nodes, &Node{Kind: Import, Type: name, Key: cmp.Or(alias, name)})
			}
			break
		}
	}
	if p.accept("=") && p.accept("require") && len(nodes) == 1 {
		nodes[0].Text = joined(p.take().kids)
	} else if p.accept("from") || len(nodes) == 0 && p.now().kind == literal {
		module := p.take().text
		for _, node := range nodes {
			node.Text = module
		}
	}
	return nodes
}

// qualifiedImports reads Java's import, C#'s using and PHP's use.
func (p *parser) qualifiedImports(tokens []token) []*Node {
	static := len(tokens) > 1 && tokens[0].is("static", "function", "const")
	if static {
		tokens = tokens[1:]
	}
	prefix := ""
	if len(tokens) == 2 && tokens[1].opens("{") {
		prefix, tokens = tokens[0].text, tokens[1].kids
	}
	var nodes []*Node
	for _, part := range p.split(tokens) {
		name, alias := aliased(part)
		if before, after, found := strings.Cut(name, "="); found {
			name, alias = after, before
		} else if p.lang == CSharp {
			name += ".*"
		}
		name = prefix + name
		last := Last(name)
		nodes = append(nodes, &Node{Kind: Import, Text: strings.TrimSuffix(name[:len(name)-len(last)], "."), Type: last, Key: cmp.Or(alias, last), Declares: static})
	}
	return nodes
}
