package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/outline"
	"walkthrough/planner/internal/words"
)

// The words by which pages name the same thing. They help to find a control and never touch a check.
var (
	creating  = words.StemSet("create add new plus compose make register")
	editing   = words.StemSet("edit change modify update pencil")
	deleting  = words.StemSet("delete remove trash destroy erase bin")
	saving    = words.StemSet("save submit update apply ok done create add send confirm continue post go")
	searching = words.StemSet("search find query filter lookup q")
	agreeing  = words.StemSet("yes ok okay confirm sure proceed continue accept")
	declining = words.StemSet("cancel no back close dismiss abort keep nevermind")
	mailing   = words.StemSet("mail email relay smtp mailbox")
	hooking   = words.StemSet("webhook hook callback")

	families = []words.Set{
		creating, editing, deleting, searching,
		words.StemSet("user account member people person"),
		words.StemSet("repository repo"),
		words.StemSet("organization organisation org"),
		words.StemSet("email mail"),
		words.StemSet("settings preferences configuration"),
		words.StemSet("description details summary"),
		words.StemSet("body content text message"),
		words.StemSet("quantity qty"),
		words.StemSet("cart basket bag"),
		words.StemSet("username login"),
		words.StemSet("phone telephone tel mobile"),
		words.StemSet("star favorite favourite"),
		words.StemSet("colour color"),
		words.StemSet("assign assignee"),
		words.StemSet("duplicate copy clone"),
	}
)

// alike reports whether two stems are the same or of one family.
func alike(a, b string) bool {
	return a == b || slices.ContainsFunc(families, func(f words.Set) bool { return f[a] && f[b] })
}

// covers reports whether each stem has its like among the others.
func covers(among, stems []string) bool {
	return len(stems) > 0 && !slices.ContainsFunc(stems, func(s string) bool {
		return !slices.ContainsFunc(among, func(o string) bool { return alike(o, s) })
	})
}

func anyIn(set words.Set, stems []string) bool {
	return slices.ContainsFunc(stems, func(s string) bool { return set[s] })
}

func without(set words.Set, stems []string) []string {
	return slices.DeleteFunc(slices.Clone(stems), func(s string) bool { return set[s] })
}

// nameStems are the stems of a control's name, without a badge's number.
func nameStems(c outline.Control) []string {
	return slices.DeleteFunc(words.Stems(c.Name), isNumeral)
}

func isNumeral(s string) bool { return strings.Trim(s, "0123456789") == "" }

func hintStems(c outline.Control) []string {
	hints := strings.Join(c.Hints, " ")
	if c.Input != nil {
		hints += " " + c.Input.Param + " " + c.Input.Placeholder
	}
	return words.Stems(hints)
}

// fitness says how well a name stands for the stems: 10 if it has just those,
// 8 if it has just their likes, less for each further word, and 0 if one is missing.
func fitness(name, stems []string) int {
	switch {
	case !covers(name, stems):
		return 0
	case words.Covers(name, stems) && words.Covers(stems, name):
		return 10
	case covers(stems, name):
		return 8
	}
	return max(7-(len(name)-len(stems)), 1)
}

// closely is fitness with at most one further word: "issue" does not name "External issue tracker URL".
func closely(name, stems []string) int {
	if score := fitness(name, stems); score >= 6 {
		return score
	}
	return 0
}
