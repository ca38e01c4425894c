package reader

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/claim"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

// narration gives the start of some tokens as far as the next order, if it only tells a colleague what to expect on the way: "A panel
// slides out." That is a sentence among the steps that names nothing and asks for no check, in a case that says what to check elsewhere.
func (s *step) narration(said spec.Placed, c clause.Clause, tokens sentence.Tokens, previous *clause.Clause) sentence.Tokens {
	from := len(tokens) - len(sentence.SkipJoints(tokens))
	opens := previous == nil || tokens[:from].Has(words.NewSet(". - — – ;"))
	tokens = tokens[from:]
	explains := sentence.IsGerund(tokens[0]) && slices.ContainsFunc(tokens[1:min(5, len(tokens))], func(t sentence.Token) bool {
		return t.In(effects) && words.IsPlural(t.Text) // "Picking one submits the form"
	})
	mayOrder := sentence.IsPreposition(tokens[0]) && slices.ContainsFunc(tokens, func(t sentence.Token) bool {
		return t.Is("select", "choose", "pick", "type", "enter", "tick", "set", "open")
	})
	if !s.Orders || said.Part == spec.Given || !opens || mayOrder || c.Checks() ||
		!explains && (clause.StartsAct(tokens) || c.Mood == clause.Does && !tokens[0].In(tellers)) {
		return nil
	}
	end := 1
	for end < len(tokens) && !tokens[end].Is(".", ";") &&
		(!tokens[end].Is(",", "and", "then", "so") || !clause.GoesOnWithOrder(tokens[end:])) {
		end++
	}
	isStep := said.Part == spec.When || clause.GoesOnWithOrder(tokens[end:])
	isChecked := slices.ContainsFunc(s.task.Behavior.Then, func(then spec.Sentence) bool { return then.Text != said.Text })
	if !isStep || !isChecked || end < 3 || slices.ContainsFunc(tokens[1:end], clause.IsQuoted) || tokens[:end].Has(demanding) {
		return nil
	}
	return tokens[:end]
}

var (
	tellers   = words.NewSet("a an the this that it there you they these nothing")
	effects   = words.StemSet("submit save send open close reload apply take bring load")
	demanding = words.NewSet("should must shall click press hit tap")
	same      = words.StemSet("affected changed unchanged touched untouched unaffected")
)

var goesOnWithIt = regexp.MustCompile(`^,? and (?:it )?(?:starts|begins|ends|reads|says|contains|shows|includes) `)

// leadsIn reports whether a claim only announces those after it, or the steps that are then done there.
func (s *step) leadsIn(c clause.Clause, left string) bool {
	named := slices.ContainsFunc(c.Source, sentence.Token.IsValue)
	announces := !c.Negated && strings.HasPrefix(left, ":") && !named
	keeps := c.Source.Has(same) && !named && (strings.HasPrefix(left, " and still") || strings.HasPrefix(left, ":"))
	waits := s.Orders && s.MoreToDo && c.Source[0].Is("wait") && !slices.ContainsFunc(c.Source, sentence.Token.IsNaming)
	what := clause.FirstOf(c.Subjects)
	isThere := s.Orders && !c.Negated && !what.Negated && c.State == clause.Shown && len(c.Tail) == 0 && len(c.Subjects) == 1 &&
		(what.Definite || what.Owner != nil) && !slices.ContainsFunc(c.Source[1:], sentence.Token.IsNaming) &&
		goesOnWithIt.MatchString(left)
	return announces || keeps || waits || isThere || !c.Negated && s.Orders && claim.OnlyOpens(c) &&
		(s.MoreToDo || strings.HasPrefix(left, " and ") || strings.HasPrefix(left, " with "))
}
