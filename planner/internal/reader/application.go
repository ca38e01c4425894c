package reader

import (
	"slices"
	"strings"
	"unicode"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
)

// addressing is what only the application does to its user.
var addressing = words.StemSet("ask tell warn")

// withoutApplication takes the application's own name off a claim: "Seed Shed stays on the form" says no more than "stay on the form".
func (s *step) withoutApplication(c clause.Clause) clause.Clause {
	if !s.Orders || c.Mood != clause.Says || len(c.Subjects) != 1 || len(c.Tail) == 0 || c.Verb == clause.Be && !c.Still {
		return c
	}
	who := c.Subjects[0]
	name := who.Source.String()
	if who.Noun != clause.Thing || len(who.Source) != len(who.Words) || name == strings.ToLower(name) || clause.IsQuoted(who.Source[0]) ||
		s.WasRecord(name) || s.Typed(name) {
		return c
	}
	pages := s.Scenes()
	isEverywhere := len(pages) > 0 && !slices.ContainsFunc(pages, func(p *scene.Scene) bool {
		return !words.Holds(p.Title, name) && !strings.Contains(initials(p.Title), name)
	})
	if len(who.Source) == 1 && c.Word.Has(addressing) || isEverywhere && !s.WasHeading(name) && len(name) > 1 {
		c.Subjects = nil
	}
	return c
}

func initials(title string) string {
	var first []rune
	for word := range strings.FieldsSeq(title) {
		first = append(first, unicode.ToUpper([]rune(word)[0]))
	}
	return string(first)
}
