package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
)

// whenLiteral holds the shapes that name a page's own addresses and controls.
func whenLiteral() []shape {
	return slices.Concat(whenMoving(), whenKeys(), whenInWindow(), whenClicking(), whenTyping(), whenChoosing(), whenFramed())
}

// pageAt is a path, perhaps with the name of its page.
const pageAt = "[url|address|path|link|page|<word> (page|form|screen|list)|<word> <word1> (page|form)|form|list] [at|,] <path> [page] "

func whenMoving() []shape {
	return []shape{
		plain("[<who>] ($visit|request|follow|start (on|at|from)|land on) "+pageAt+"[in [their|his|her] browser] [as <who1>]", openPath),
		plain(pageAt+"load", openPath),
		plain("[<who>] ($visit|request) "+pageAt+"(without $login|(while|when) $logout|anonymously)", func(d *draft, m sentence.Match) bool {
			return asVisitor(d, nil) && openPath(d, m)
		}),
		plain("page (load|finish loading) | [<who>] (look at|view|read|load) page", loadPage),
		plain("[<who>] [a] (reload|refresh) [of] [page|it|browser] | page (reload|refresh)", doing(action.Reload)),
		plain("[<who>] (go|navigate) back [to previous page|in browser] | [<who>] (use [browser ['s]]|$click browser ['s]) back button", doing(action.GoBack)),
		plain("[<who>] (switch|go|move) to ((new|opened|other) (tab|window|popup)|popup [window])", func(d *draft, _ sentence.Match) bool { return d.settle() && d.toNewTab() }),
		plain("[<who>] close ([new] (tab|window)|popup window)", func(d *draft, _ sentence.Match) bool {
			return d.toNewTab() && d.do(action.Line{Verb: action.CloseTab})
		}),
		plain("[<who>] (wait (for|until) <text> [to] [$appear])", func(d *draft, m sentence.Match) bool { return d.settle() && d.awaits(m) }),
	}
}

// loadPage grounds "the page loads" by opening the Given's page as the When.
func loadPage(d *draft, _ sentence.Match) bool {
	if d.part == when && d.tab().Last().Do.Verb == action.Open {
		return d.enter(d.tab())
	}
	return d.part == given && !d.tab().IsBlank()
}

func doing(verb action.Verb) func(*draft, sentence.Match) bool {
	return func(d *draft, _ sentence.Match) bool {
		return d.settle() && d.do(action.Line{Verb: verb})
	}
}

func openPath(d *draft, m sentence.Match) bool {
	if slices.ContainsFunc(slices.Concat(m["word"], m["word1"]), func(t sentence.Token) bool { return sentence.IsGrammar(t) && !t.In(sentence.Articles) }) {
		return false
	}
	path, ok := d.path(m["path"][0])
	return ok && d.settle() && d.takeActor(m["who1"]) && d.enter(d.tab().Open(path))
}
