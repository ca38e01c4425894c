package syntax

import "slices"

// arm is one case of a switch. With no labels it is the default.
type arm struct {
	labels []*Node
	body   *Node
}

// chain turns a switch into ifs. Without a subject, each label is a condition.
func chain(subject *Node, arms []arm) *Node {
	var rest *Node
	if i := slices.IndexFunc(arms, func(a arm) bool { return len(a.labels) == 0 }); i >= 0 {
		rest = arms[i].body
	}
	if subject != nil && subject.Kind == Name && subject.Text == "true" {
		subject = nil
	}
	for _, a := range slices.Backward(arms[:min(len(arms), maxChain)]) {
		var condition *Node
		for _, label := range a.labels[:min(len(a.labels), maxChain)] {
			condition = binary("||", condition, binary("==", subject, label))
		}
		if condition != nil {
			rest = choice(condition, a.body, rest)
		}
	}
	return &Node{Kind: Block, Kids: []*Node{subject, rest}}
}

func (p *parser) switchStatement() *Node {
	written := p.head()
	head := p.block(written)
	var subject *Node
	if last := len(head.Kids) - 1; last >= 0 && !written[len(written)-1].is(";") {
		subject, head.Kids = head.Kids[last], head.Kids[:last]
	}
	head.Kids = append(head.Kids, p.arms(subject, p.take()))
	return head
}

func startsCase(t token) bool { return t.is("case", "default") }

// arms reads the braces of a switch or a match.
func (p *parser) arms(subject *Node, braces token) *Node {
	s := p.sub(braces.kids)
	if !s.now().is("case") && (!s.now().is("default") || s.peek(1).is("=>")) {
		return chain(subject, s.valueArms())
	}
	var arms []arm
	var labels []*Node
	for !s.done() {
		s.at++
		labels = append(labels, s.labels(s.until(func(t token) bool { return t.is(":", "->") || t.opens("{") && p.lang == Python }))...)
		s.accept(":", "->")
		body := s.until(startsCase)
		if p.lang == Python && len(body) > 0 {
			body = body[0].kids
		}
		if len(body) > 0 || p.lang == Go { // elsewhere an empty case falls through
			arms, labels = append(arms, arm{labels, p.block(body)}), nil
		}
	}
	return chain(subject, arms)
}

// valueArms reads "a, b => value," as PHP's match and C#'s switch expression have them.
func (p *parser) valueArms() []arm {
	var arms []arm
	for !p.done() {
		labels := p.labels(p.until(func(t token) bool { return t.is("=>") }))
		p.accept("=>")
		arms = append(arms, arm{labels, p.block(p.until(func(t token) bool { return t.is(",") }))})
	}
	return arms
}

func (p *parser) labels(tokens []token) []*Node {
	if len(tokens) > 0 && tokens[len(tokens)-1].is("_", "default") {
		return nil
	}
	return p.items(tokens)
}
