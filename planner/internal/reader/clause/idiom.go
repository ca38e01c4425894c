package clause

import (
	"slices"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

var (
	// idioms give the plain words for the start of a predicate.
	idioms = newTable(map[string]string{
		"show only": `be down to, be left with, be reduced to, be limited to, be restricted to, be filtered to, be cut down to,
			narrow down to, narrow to, shrink to`,
		"show": `be marked as, be marked with, be flagged as, be flagged with, be labelled as, be labeled as, be tagged as, be tagged with,
			be reported as, be redisplayed with, be shown again with, be displayed again with`,
		"end with":            "end in",
		"be the first row":    "come first, come out on top, be listed first",
		"be the last row":     "come last, be listed last",
		"be shown":            "be redisplayed, be suggested, be proposed, be recorded, be opened, be brought back",
		"be among":            "be one of",
		"be gone":             "have gone, have disappeared, have vanished",
		"be disabled":         "be inactive, be unavailable",
		"be shown along with": "be listed in addition to, be shown in addition to, be listed alongside",
	})
	// ofThings are idioms only where a thing is the subject. A person who "goes to" or "is back on" has come to a page.
	ofThings = newTable(map[string]string{
		"be":          "be back to, go back to, revert to, be reset to, be reverted to",
		"be in":       "be back in, move into, move over to, move down into, move up into, end up in, sit in, land in",
		"be on":       "be back on",
		"be under":    "be back under, sit under",
		"change to":   "go to, flip to, jump to, turn to, go up to, go down to",
		"change from": "go from, went from, drop from, rise from, switch from, increase from, decrease from, go up from, go down from",
	})
	// alone are idioms only where nothing follows.
	alone = newTable(map[string]string{"be shown": "be back, come back, show, reappear", "be hidden": "collapse"})
)

// plainly rewrites the idiom that a predicate starts with.
func (c *Clause) plainly(rest sentence.Tokens) sentence.Tokens {
	if len(rest) == 0 {
		return rest
	}
	if len(rest) > 1 && rest[0].Stem == "get" && sentence.IsParticiple(rest[1]) {
		rest = slices.Concat(sentence.Tokenize(" be", nil), rest[1:])
	}
	if verb, n := claims.at(rest); verb == Appear && n+2 < len(rest) && rest[n].Is("that", "which") { // "a list opens that holds A"
		if then, _ := claims.at(rest[n+1:]); then == Show {
			rest = rest[n+1:]
		}
	}
	plain, n := idioms.at(rest)
	if n == 0 && c.isOfThing(rest) {
		plain, n = ofThings.at(rest)
	}
	if plain == "be on" && c.Subjects[0].Noun == Dropdown {
		plain = "be"
	}
	if whole, m := alone.at(rest); m > 0 && m == len(rest) && len(c.Subjects) > 0 && len(c.Aside) == 0 {
		plain, n = whole, m
	}
	order, other := Direction(rest[1:])
	byWhat := len(other) > 1 && other[0].Is("of", "by") && rest[1].Is("in")          // "are in alphabetical order of city"
	if n == 0 && order != "" && (len(other) == 0 || byWhat) && len(c.Subjects) > 0 { // "go from A to Z"
		return slices.Concat(sentence.Tokenize(" be sorted", nil), rest[1:])
	}
	if n == 0 {
		return rest
	}
	if rest = rest[n:]; plain == "show only" {
		rest = rest.Without(words.NewSet("only just"))
	}
	return slices.Concat(sentence.Tokenize(" "+plain, nil), rest)
}

func (c *Clause) isOfThing(rest sentence.Tokens) bool {
	leads := func(p Phrase) bool {
		_, isPath := p.Path()
		return isPath || p.Noun == Page || p.Noun == Window || p.Noun == Link || p.Noun == Form
	}
	return len(c.Actor) == 0 && len(c.Subjects) > 0 && !leads(c.Subjects[0]) && !slices.ContainsFunc(Phrases(rest[1:]), leads)
}

var (
	// Grades are the nouns whose values are ordinary words: "its status is open".
	Grades = words.StemSet("status state resolution stage severity priority visibility role type")
	// noGrades are what can be said of such a noun without giving its value.
	noGrades = words.NewSet(`shown displayed visible listed present empty blank updated changed unchanged same selected saved kept set
		correct right wrong required there gone missing cleared editable different created added deleted removed modified`)
)

// asGrade makes a value of the word in "the status is resolved".
func (c *Clause) asGrade() bool {
	if len(c.Subjects) == 0 || len(c.Tail) == 0 || len(c.Tail) > 2 || len(c.Subjects[0].Words) == 0 || c.Subjects[0].Noun.IsControl() ||
		c.Subjects[0].Negated {
		return false
	}
	label := c.Subjects[0].Words
	if !label[len(label)-1].In(Grades) || c.Tail.Has(noGrades) || slices.ContainsFunc(c.Tail, func(t sentence.Token) bool {
		return t.Kind != sentence.Word || t.Proper || t.In(determiners) || t.Is("not", "on", "off")
	}) {
		return false
	}
	c.Tail = sentence.Tokens{{Kind: sentence.Name, Text: c.Tail.Text(), Raw: Raw(c.Tail)}}
	return true
}
