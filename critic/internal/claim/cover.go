package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/words"
)

// Cover is a text from which clauses are struck, so that what none of them accounts for can be read.
type Cover struct {
	text   string
	words  []string
	spans  [][]int
	struck []bool
}

// A word takes the quotes that touch it along.
var coverWord = regexp.MustCompile("[\"'`]*([\\pL\\pN]+)[\"'`]*")

// NewCover starts with nothing struck.
func NewCover(text string) *Cover {
	c := &Cover{text: text, spans: coverWord.FindAllStringSubmatchIndex(text, -1)}
	for _, at := range c.spans {
		c.words = append(c.words, strings.ToLower(text[at[2]:at[3]]))
	}
	c.struck = make([]bool, len(c.words))
	return c
}

// runs lists the places at which the words stand in a row.
func (c *Cover) runs(words []string) []int {
	var starts []int
	for i := 0; len(words) > 0 && i+len(words) <= len(c.words); i++ {
		if slices.Equal(c.words[i:i+len(words)], words) {
			starts = append(starts, i)
		}
	}
	return starts
}

// Holds reports whether the clause stands in the text word for word.
func (c *Cover) Holds(clause string) bool { return len(c.runs(NewCover(clause).words)) > 0 }

// Strike takes a clause out, and reports whether the text has it. A clause may borrow
// words from its neighbour, as "A is listed" does in "A and B are listed"; then it takes those that it has.
func (c *Cover) Strike(clause string) bool {
	words := NewCover(clause).words
	starts := c.runs(words)
	for _, start := range starts {
		for i := range words {
			c.struck[start+i] = true
		}
	}
	if len(starts) > 0 {
		return true
	}
	if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool {
		return !filler[stem(word)] && !slices.Contains(c.words, word)
	}) {
		return false
	}
	for i, word := range c.words {
		c.struck[i] = c.struck[i] || slices.Contains(words, word)
	}
	return true
}

// Rest is the text with a semicolon in place of what was struck.
func (c *Cover) Rest() string {
	var rest strings.Builder
	from := 0
	for i, at := range c.spans {
		if !c.struck[i] {
			continue
		}
		if i == 0 || !c.struck[i-1] {
			rest.WriteString(c.text[from:at[0]] + ";")
		}
		from = at[1]
	}
	return rest.String() + c.text[from:]
}

// bidding is how a tester asks for a check, whatever its subject.
var bidding = words.StemSet(
	"verify check confirm ensure make sure assert validate expect result observe note notice whether if please finally " +
		"next while whereas well after once when upon followed where")

// Left lists the claims in what was not struck.
func (c *Cover) Left() []Claim {
	claims := Read(c.Rest())
	if !slices.Contains(c.struck, true) {
		return claims
	}
	return slices.DeleteFunc(claims, func(left Claim) bool {
		return isOnlySubject(tokenize(left.Text)) ||
			len(left.Values) == 0 && !slices.ContainsFunc(Content(left.Text), func(word string) bool { return !bidding[word] })
	})
}

var (
	commands = words.StemSet(`go goes open navigate browse visit return click press hit tap select choose pick enter type fill
		reload refresh hover scroll switch search wait look sign log expand close drag sort filter`)
	states = words.NewSet("is are was were should must shows show sees see lists contains displays appears has have")
)

// OnlyActs reports whether a clause says what is done, and claims nothing that a check would have to show.
func OnlyActs(clause string) bool {
	words := slices.DeleteFunc(NewCover(clause).words, func(word string) bool { return joints[word] })
	verb := slices.IndexFunc(words, func(word string) bool { return commands[stem(word)] })
	refrains := len(words) > 2 && words[0] == "do" && words[1] == "not"
	return verb == 0 || refrains || verb > 0 && verb < len(words)-1 && !states.HasAny(words) ||
		!slices.ContainsFunc(Read(clause), func(c Claim) bool { return c.Asserts })
}
