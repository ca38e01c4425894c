package ground

import (
	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
)

// thenAccess holds the shapes that say who can get to a page.
func thenAccess() []shape {
	return []shape{
		polar("[<who>] (open|access|reach|view|visit|get into) <noun> [(when|once|after) [<word>] $login]", func(d *draft, m sentence.Match) bool {
			return d.is.Able && d.reaches(noun(m, "noun"), !d.is.Negated)
		}),
		polar("[<who>] have [no] access to <noun>", func(d *draft, m sentence.Match) bool {
			return d.denies() && d.reaches(noun(m, "noun"), !d.is.Negated)
		}),
		polar("[<who>] be $login", signedOut),
		plain("(with|using) <any> <who1> (reach|get to|land on|be taken to|get in) [<noun>]", signsInAndReaches),
	}
}

// reaches checks that the acting account gets, or does not get, the page that the Test account sees.
func (d *draft) reaches(n sentence.Noun, allowed bool) bool {
	probe := d.newDraft(d.behavior)
	probe.it, probe.person, probe.records = d.it, d.person, d.records
	if !probe.visit(n) || probe.tab().StoodIn() || probe.blind() || probe.page().Status >= 400 {
		return false
	}
	path := action.Literal(probe.page().Path)
	d.revisit(d.tab().Open(path))
	d.surveyed("“" + n.Source.String() + "” is " + path.Plain())
	if allowed {
		d.assert(about(action.PageStatus), action.Is, number(200))
		return d.assert(about(action.URL), action.Is, text(path)) && d.showsTheSame(probe.tab())
	}
	// A refusal can take many forms, so the check is for the one that such an account meets now, or else for a 4xx.
	if d.page().SignIn {
		return d.assert(about(action.SignInPage), action.IsShown, nothing)
	}
	return d.assert(about(action.PageStatus), action.Is, action.Operand{Text: "4xx", Bare: true})
}

// showsTheSame tells the page itself from a refusal that comes with status 200.
func (d *draft) showsTheSame(seen *scout.Tab) bool {
	page := seen.Page()
	if page.Title != "" && page.Title != d.scout.Start(d.cast.test).Page().Title {
		return d.assert(about(action.Title), action.Is, text(action.Literal(page.Title)))
	}
	return len(page.Headings) > 0 && d.assert(onPage(named(action.Heading, action.Literal(page.Headings[0]))), action.IsShown, nothing)
}

// signsInAndReaches grounds "with her own password she reaches the start page".
func signsInAndReaches(d *draft, m sentence.Match) bool {
	if d.signedIn == "" || len(m["who1"]) != 1 || !m["who1"][0].In(actorPronouns) {
		return false
	}
	d.actor = d.signedIn
	line, ok := d.attemptAs(sentence.Match{"any": m["any"]})
	if !ok {
		return false
	}
	d.trySignIn(line)
	d.assert(about(action.SignInPage), action.IsNotShown, nothing)
	return !m.Has("noun") || landsOn(d, m)
}

// signedOut grounds "is no longer signed in" by what a visitor meets on the start page.
func signedOut(d *draft, _ sentence.Match) bool {
	if !d.is.Negated || !d.leaves {
		return false
	}
	d.revisit(d.scout.Start(d.account))
	visitors := d.scout.Start("").Page()
	if visitors.SignIn {
		return d.assert(about(action.SignInPage), action.IsShown, nothing)
	}
	links := scout.Best(visitors, func(c outline.Control) int { return rank(c.Input == nil && signsIn(c.Name)) })
	return len(links) > 0 && d.assert(onPage(named(links[0].Role, action.Literal(links[0].Name))), action.IsShown, nothing) && d.surveyed("")
}
