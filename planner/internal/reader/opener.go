package reader

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

var (
	unfolding = words.StemSet("expand unfold hover")
	openers   = words.StemSet(
		"menu dropdown drop-down arrow caret chevron triangle dots three-dots three-dot kebab gear cog avatar hamburger " +
			"sidebar panel submenu toggle")
)

var ownWindow = regexp.MustCompile(`(?i)\b(?:(?:separate|new|own|second|pop-?up) (?:browser )?window|new (?:browser )?tab)\b`)

// inNewWindow reads a step in the window that the last click opened, where it or the sentence before it speaks of one.
func (s *step) inNewWindow(c clause.Clause, reads func() bool) bool {
	said := strings.Join(s.before[max(len(s.before)-1, 0):], "") + " " + c.Source.String()
	return s.Seen() && s.Tab().Last().Do.Verb == action.Click && ownWindow.MatchString(said) && s.Try(func() bool {
		return s.Do(action.Line{Verb: action.SwitchTab}) && reads()
	})
}

// opensForNext reports whether a step that has no reading only opens a menu, whose entry the next step finds its own way to.
func (s *step) opensForNext(said spec.Placed, c clause.Clause, left string) bool {
	opens := c.Word.Has(unfolding) || (c.Verb == clause.Click || c.Verb == clause.Go) && c.Tail.Has(openers)
	if !s.Orders || c.Mood != clause.Does || c.Negated || !opens || s.Blind() {
		return false
	}
	if clause.IsSpent(sentence.Tokenize(left, nil)) {
		left = s.next
	}
	tokens := clause.Tokenize(left, s.SpecFacts.Directory.Names())
	if clause.IsSpent(tokens) {
		return false
	}
	next, _ := clause.Next(tokens, s.context(spec.When, &c))
	here, miss, unfolds := s.Tab(), *s.Miss, false
	s.Try(func() bool {
		if s.Miss.Choices = nil; next.Mood == clause.Does && s.read(next, spec.When, said) {
			moves := s.Tab().Since(here)
			unfolds = len(moves) > 1 && slices.Contains([]action.Verb{action.Click, action.Hover}, moves[0].Last().Do.Verb) &&
				moves[0].Page().Path == here.Page().Path
		}
		return false
	})
	*s.Miss = miss
	return unfolds
}
