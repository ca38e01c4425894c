package clause

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

const (
	lowest  = `oldest|lowest|smallest|low|cheapest|earliest|fewest|shortest|least \w+`
	highest = `newest|highest|largest|latest|high|biggest|longest|most \w+|most`
)

var (
	ascending = regexp.MustCompile(`(?i)\b(ascending|alphabetical(ly)?|a ?(to|-|–) ?z|(` + lowest +
		`) (first|to (the )?(most |least )?\w+))\b`)
	descending = regexp.MustCompile(`(?i)\b(descending|reverse|z ?(to|-|–) ?a|(` + highest + `) (first|to (the )?(most |least )?\w+))\b`)
	orderWords = words.NewSet("in order ascending descending alphabetical alphabetically reverse a z to a-z z-a from low high oldest " +
		"lowest smallest newest highest largest latest first , the most least expensive cheapest earliest recent biggest fewest shortest " +
		"longest")
)

// Direction reads which way a list is sorted, if the tokens say so, and gives them without those words.
func Direction(tokens sentence.Tokens) (order action.Test, rest sentence.Tokens) {
	switch {
	case descending.MatchString(tokens.Text()):
		order = action.IsDescending
	case ascending.MatchString(tokens.Text()):
		order = action.IsAscending
	default:
		return "", tokens
	}
	return order, slices.DeleteFunc(slices.Clone(tokens), func(t sentence.Token) bool { return orderWords[strings.ToLower(t.Text)] })
}
