package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/spec"
	"walkthrough/planner/internal/sentence"
)

// answered is a behavior's Then with the answers to its questions worked in.
// An answer that quotes a text, or gives a status, takes the place of the one
// such value that the Then has, or of the Then's "a message". An answer that
// is a sentence is a further Then. Any other answer only lifts the block.
func (g *Grounder) answered(b *spec.Behavior) []spec.Sentence {
	thens := b.Then
	for _, answer := range g.Answers[b.ID] {
		tokens := sentence.Tokenize(answer, nil)
		values := slices.DeleteFunc(slices.Clone(tokens), func(t sentence.Token) bool { return !isExpectable(t) })
		if len(values) != 1 || strings.Contains(joined(slices.Concat(b.Given, b.When, thens)), values[0].Text) {
			continue
		}
		if replaced, ok := replaceValue(thens, values[0]); ok {
			thens = replaced
			continue
		}
		said := answer
		if len(tokens) == 1 && values[0].Kind == sentence.Quote {
			said += " is shown"
		} else if len(tokens) == 1 {
			said = "the status is " + said
		}
		thens = append(slices.Clip(thens), spec.Sentence{Text: said, Pos: b.Pos})
	}
	return thens
}

func isExpectable(t sentence.Token) bool {
	return t.Kind == sentence.Quote || isStatus(t) && t.Kind == sentence.Number
}

var vague = grammar.Compile("[<any>] (message|error|notice|confirmation|warning) be (shown|displayed)")

func replaceValue(thens []spec.Sentence, value sentence.Token) ([]spec.Sentence, bool) {
	var places [][2]int
	for i, s := range thens {
		for j, t := range sentence.Tokenize(s.Text, nil) {
			if isExpectable(t) && t.Kind == value.Kind {
				places = append(places, [2]int{i, j})
			}
		}
	}
	thens = slices.Clone(thens)
	if len(places) == 1 {
		tokens := sentence.Tokenize(thens[places[0][0]].Text, nil)
		tokens[places[0][1]].Raw = " " + strings.TrimSpace(value.Raw)
		thens[places[0][0]].Text = tokens.String()
		return thens, true
	}
	for i, s := range thens {
		if tokens := sentence.Tokenize(s.Text, nil); len(places) == 0 && value.Kind == sentence.Quote && vague.Match(tokens) != nil {
			thens[i].Text = tokens[:len(tokens)-2].String() + " " + strings.TrimSpace(value.Raw) + " is shown"
			return thens, true
		}
	}
	return nil, false
}
