package act

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

var (
	onEachLine = regexp.MustCompile(`,? ` + clause.OnEachLine + `$`)
	firstLine  = regexp.MustCompile(`^(.+) on the first line,? and (.+) on the (?:second|next)(?: line| one)?$`)
)

// withLinesJoined makes one value of the lines of a text: "A and B, one per line", "these lines: A, B", "A on the first line and B on
// the second".
func withLinesJoined(c clause.Clause) clause.Clause {
	if c.Verb != clause.Fill && c.Verb != clause.Append {
		return c
	}
	said := c.Tail.String()
	var lines []string
	var where sentence.Tokens
	switch m, colon := firstLine.FindStringSubmatch(said), slices.IndexFunc(c.Tail, func(t token) bool { return t.Is(":") }); {
	case m != nil:
		lines = []string{clause.Spelled(sentence.Tokenize(m[1], nil)), clause.Spelled(sentence.Tokenize(m[2], nil))}
	case colon > 0 && c.Tail[colon-1].Is("lines"):
		for _, t := range c.Tail[colon+1:].Without(words.NewSet(", and")) {
			lines = append(lines, t.Text)
		}
	case onEachLine.MatchString(said):
		values := sentence.Tokenize(onEachLine.ReplaceAllString(said, ""), nil)
		if in := slices.IndexFunc(values, func(t token) bool { return t.Is("in", "into") }); in > 0 {
			values, where = values[:in], values[in:]
		}
		for _, p := range clause.Phrases(values) {
			lines = append(lines, clause.Spelled(p.Source))
		}
	}
	if len(lines) > 1 {
		text := strings.Join(lines, "\n")
		c.Tail = append(sentence.Tokens{{Kind: sentence.Quote, Text: text, Raw: ` "` + text + `"`}}, where...)
	}
	return c
}
