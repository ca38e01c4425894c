package syntax

import "slices"

// parser reads the tokens of one bracket.
type parser struct {
	lang   Language
	file   *File
	tokens []token
	at     int
	depth  int
	class  bool // the tokens are a class's body
}

func (p *parser) peek(ahead int) token {
	if p.at+ahead < len(p.tokens) {
		return p.tokens[p.at+ahead]
	}
	return token{first: true}
}

func (p *parser) now() token { return p.peek(0) }
func (p *parser) done() bool { return p.at >= len(p.tokens) }

func (p *parser) take() token {
	t := p.now()
	p.at = min(p.at+1, len(p.tokens))
	return t
}

func (p *parser) accept(texts ...string) bool {
	if !p.now().is(texts...) {
		return false
	}
	p.at++
	return true
}

// until takes the tokens before the first that stops.
func (p *parser) until(stops func(token) bool) []token {
	start := p.at
	p.at += length(p.tokens[start:], stops)
	return p.tokens[start:p.at]
}

// restOfLine takes what is left of a statement that ends with its line.
func (p *parser) restOfLine() []token {
	return p.until(func(t token) bool { return t.first || t.is(";") })
}

func (p *parser) sub(tokens []token) *parser {
	return &parser{lang: p.lang, file: p.file, tokens: tokens, depth: p.depth + 1}
}

func (p *parser) speaks(languages ...Language) bool { return slices.Contains(languages, p.lang) }

// typeFirst reports whether declarations read "Type name".
func (p *parser) typeFirst() bool { return p.speaks(Java, CSharp, PHP) }

func (p *parser) statements() []*Node {
	var nodes []*Node
	for !p.done() {
		start := p.at
		if node := p.statement(); node != nil {
			nodes = append(nodes, node)
		}
		if p.at == start {
			p.at++
		}
	}
	return nodes
}

func (p *parser) block(tokens []token) *Node {
	return &Node{Kind: Block, Kids: p.sub(tokens).statements()}
}

func (p *parser) members(tokens []token) []*Node {
	body := p.sub(tokens)
	body.class = true
	return body.statements()
}

// split cuts tokens at commas, but for those between a type's angle brackets.
func (p *parser) split(tokens []token) [][]token {
	var parts [][]token
	for s := p.sub(tokens); !s.done(); s.accept(",") {
		start := s.at
		for !s.done() && !s.now().is(",") {
			s.at += max(1, s.angles())
		}
		if s.at > start {
			parts = append(parts, tokens[start:s.at])
		}
	}
	return parts
}

// angles measures the type arguments that start here, as in <A, B<C>>. It is 0 if there are none.
func (p *parser) angles() int {
	if !p.now().is("<") || !p.speaks(Java, CSharp, JavaScript) {
		return 0
	}
	for i, depth := 0, 0; i < 80; i++ {
		switch t := p.peek(i); {
		case t.is("<"):
			depth++
		case t.is(">"):
			if depth--; depth == 0 {
				return i + 1
			}
		case t.kind == end || t.kind == mark && !t.is(",", ".", "?", "|", "&", "="):
			return 0
		}
	}
	return 0
}

// wrappers are types that stand for what they hold.
var wrappers = []string{
	"Optional", "Annotated", "Promise", "Task", "ValueTask", "List", "list", "IList", "IEnumerable", "ICollection", "Collection", "Set",
	"Iterable", "Sequence", "Array", "Mono", "Flux", "Lazy", "Provider", "ObjectProvider", "IOptions", "Readonly", "Partial", "Union", "Type",
	"map", "string", "chan", "readonly", "typeof", "null", "None", "out", "ref", "in", "this", "params",
}

// typeName picks the name that matters in a type: Order in *shop.Order, []Order or Optional<Order>.
func typeName(tokens []token) string {
	name := ""
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.opens("[", "(") && (i == 0 || !tokens[i-1].is("map")):
			if inner := typeName(t.kids); inner != "" {
				return inner
			}
		case t.kind == word || t.kind == literal:
			for name = t.text; i+2 < len(tokens) && tokens[i+1].is(".") && tokens[i+2].kind == word; i += 2 {
				name += "." + tokens[i+2].text
			}
			if !slices.Contains(wrappers, Last(name)) {
				return name
			}
		}
	}
	return name
}

// skipType takes a type, if one starts here.
func (p *parser) skipType() []token {
	start := p.at
	for {
		p.accept("?", "|", "typeof", "keyof", "readonly", "*")
		if t := p.now(); t.kind == end || t.kind == mark || t.kind == bracket && p.typeFirst() && !t.opens("(") {
			break
		}
		p.at++
		for p.at += p.angles(); p.now().opens("[") && !p.now().first; {
			p.at++
		}
		if p.lang == CSharp {
			p.accept("?")
		}
		if !p.accept(".", "|", "&") && (p.lang != JavaScript || !p.tokens[p.at-1].opens("(") || !p.accept("=>")) {
			break
		}
	}
	return p.tokens[start:p.at]
}
