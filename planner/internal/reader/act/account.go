package act

import (
	"slices"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
)

var (
	ofAccount    = words.StemSet("account user profile avatar name username login")
	signOutNames = []string{"Log out", "Sign out", "Log off"}
)

// switchAccount reads "switch to the ann account" and "use ann for this case".
func switchAccount(w *walk.Walk, c clause.Clause) bool {
	user, known := w.SpecFacts.User(c.Tail.Without(words.NewSet("the account user 's for this one case test")).Text())
	return known && (c.Word[0].Is("switch") || c.Word[0].Is("use") && w.Untouched()) && Settle(w) && w.SignIn(user)
}

func hoverOwnMenu(w *walk.Walk, c clause.Clause) bool { return c.Verb == clause.Hover && ownMenu(w, c) }

// ownMenu reads "your name" and "the account menu": the control that bears the user's name, or that opens the way to sign out.
func ownMenu(w *walk.Walk, c clause.Clause) bool {
	p := clause.FirstOf(c.Phrases())
	mine := p.Owner != nil && p.Owner.Source.Has(words.NewSet("your my"))
	isMenu := p.Noun == clause.Menu || p.Noun == clause.Dropdown
	if w.Blind() || p.Bare() || len(p.Words.Without(ofAccount)) > 0 || slices.ContainsFunc(p.Words, token.IsNaming) ||
		!isMenu && (!mine || !p.Words.Has(words.NewSet("name username avatar"))) {
		return false
	}
	byName := func() bool {
		hits := w.Scene().Rank(scene.Want{Object: route.Phrase(w.Account, clause.Thing)})
		at := slices.IndexFunc(hits, func(h scene.Hit) bool { return h.Usable() && h.Row == 0 && (!isMenu || h.OpensMenu) })
		return at >= 0 && press(w, hits[at])
	}
	bySignOut := func() bool {
		return slices.ContainsFunc(signOutNames, func(name string) bool {
			opened, hit, ok := route.Reach(w.Tab(), scene.Want{Object: route.Phrase(name, clause.Thing)}, true)
			return ok && hit.Usable() && hit.Score >= scene.Whole-30 && opened != w.Tab() && w.GoTo(opened)
		})
	}
	ways := []func() bool{byName, bySignOut}
	if isMenu {
		slices.Reverse(ways)
	}
	return w.Any(ways...) && w.Doubt("“%s” is taken to mean %s", p, w.Tab().Last().Do.Target)
}
