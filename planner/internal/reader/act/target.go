package act

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

// namedAfter are the nouns that end the names of controls, as in "New message".
var namedAfter = []clause.Noun{clause.Message, clause.Text, clause.Page, clause.File, clause.Title, clause.Image, clause.Address,
	clause.Heading, clause.Form, clause.List}

// wantOf is what some phrases seek: the first is the object, and the others say where.
func wantOf(w *walk.Walk, use scene.Use, phrases []clause.Phrase) (scene.Want, bool) {
	if len(phrases) == 0 {
		return scene.Want{}, false
	}
	if len(phrases) > 1 && phrases[0].Bare() && phrases[1].Prep == clause.With { // "the menu with three dots"
		if _, isLook := scene.Drawn(phrases[1].Words); isLook {
			icon := phrases[1]
			icon.Prep, icon.Noun, icon.Definite = clause.Direct, phrases[0].Noun, true
			phrases = slices.Concat([]clause.Phrase{icon}, phrases[2:])
		}
	}
	want := scene.Want{Use: use, Object: phrases[0], Scopes: phrases[1:], Row: w.Focus.Name, Near: w.Field}
	if do := w.Tab().Last().Do; len(w.Picked) > 0 && do.Verb == action.Tick && use == scene.ToClick {
		want.Bulk = len(w.Picked)
	}
	if label, defined := w.SpecFacts.Label(want.Object.Words.Text()); defined {
		want.Object.Words = sentence.Tokens{label}
	}
	if o := &want.Object; use == scene.ToClick && !o.Bare() && o.Words[0].Proper && !o.Definite && slices.Contains(namedAfter, o.Noun) {
		o.Words, o.Noun, o.Said = slices.Concat(o.Words, o.Said), clause.Thing, nil
	}
	if o := &want.Object; use == scene.ToClick && o.Bare() && o.Said.Has(words.StemSet("filter")) {
		o.Words, o.Noun, o.Said = o.Said, clause.Thing, nil
	}
	if o := &want.Object; use == scene.ToClick && w.Orders && o.Bare() && len(o.Source) == 1 && len(o.Said) == 1 &&
		(namesakes(w, o.Said.Text()) > 0 || w.Blind() && len(want.Scopes) > 0) { // with no article, "select" is what the control says
		o.Words, o.Noun, o.Said = route.Phrase(o.Said.Text(), clause.Thing).Words, clause.Thing, nil
	}
	if o := &want.Object; use == scene.ToPoint && o.Owner != nil && !o.Owner.Pronoun && !slices.ContainsFunc(o.Words, token.IsNaming) &&
		len(o.Words)+len(o.Said) == 1 && len(want.Scopes) == 0 && w.Scene().IsAbout(slices.Concat(o.Words, o.Said)) {
		*o = *o.Owner // "Ann's order" is the record that bears her name
	}
	if owner := want.Object.Owner; owner != nil && owner.Pronoun && use == scene.ToEnter {
		want.Object.Owner = nil // the form is that record's
	}
	if o := &want.Object; use == scene.ToClick && o.Prep == clause.In && o.Noun == clause.Thing && len(phrases) == 1 {
		o.Noun = clause.Field // "click into Search"
	}
	if o := &want.Object; use == scene.ToClick && o.Definite && len(o.Words) == 2 && o.Words[0].Text == "new" && !o.Words[1].IsNaming() &&
		o.Noun == clause.Thing && !w.Seen() { // "the new order"
		if name, made := w.GivenName(Naming); made {
			o.Words = route.Phrase(name, o.Noun).Words
			w.Doubt("“%s” is taken to be “%s”", o, name)
		}
	}
	if want.Object.Negated && use != scene.ToClick {
		return want, false
	}
	if o, last := want.Object, w.Subject; o.Pronoun && o.Bare() && o.Nth == 0 && o.Noun == clause.Thing && use == scene.ToClick &&
		last != nil &&
		last.Role == action.Words && last.Name != "" && len(last.Name.Refs()) == 0 && last.In != nil && last.In.Role == action.Sidebar {
		want.Object.Words = route.Phrase(last.Name.Plain(), o.Noun).Words // what the last check has found beside the records
	} else if o.Pronoun && o.Bare() && o.Nth == 0 && w.Clicked != "" && w.Focus.Name == "" && use == scene.ToClick {
		want.Object.Words = route.Phrase(w.Clicked, o.Noun).Words
	} else if o.Pronoun && o.Bare() && o.Nth == 0 && w.Focus.Name != "" && use != scene.ToEnter && use != scene.ToTick {
		want.Object.Words = route.Phrase(w.Focus.Name, o.Noun).Words
	}
	return want, !slices.ContainsFunc(want.Scopes, func(p clause.Phrase) bool {
		name, _ := p.Name()
		return len(name) > 0 && (p.Joined || p.Prep == clause.With && p.Noun != clause.Row || p.Prep == clause.Without ||
			p.Prep == clause.As)
	})
}

// namesakes counts the page's controls of just that name.
func namesakes(w *walk.Walk, name string) (n int) {
	for _, c := range w.Scene().Controls {
		if c.Input == nil && c.Usable() && scene.Plain(c.Name) == scene.Plain(name) {
			n++
		}
	}
	return n
}

// find brings what is wanted into sight.
func find(w *walk.Walk, want scene.Want, probe bool) (scene.Hit, bool) {
	if w.Blind() {
		return scene.Hit{}, false
	}
	tab, hit, ok := route.Reach(w.Tab(), want, probe)
	if at := slices.IndexFunc(want.Scopes, isByList); at >= 0 && len(hit.Rivals) == 2 { // a list has its pager at both ends
		want.Object.Nth = ends[want.Scopes[at].Prep]
		tab, hit, ok = route.Reach(w.Tab(), want, probe)
	}
	switch _, quoted := want.Object.Quoted(); {
	case quoted && !w.Seen() && hit.Score < scene.Whole-25:
		return hit, false // the run's page may have just that
	case len(hit.Rivals) > 0:
		w.Miss.Why, w.Miss.Choices = "", hit.Rivals
		return hit, w.Missed("%d controls on %s fit “%s”", len(hit.Rivals), w.Whereabouts(), want.Object)
	case !ok:
		return hit, w.Missed("nothing on %s answers to “%s”", w.Whereabouts(), want.Object)
	case tab != w.Tab() && !tab.Parent().IsBlank() && tab != w.Stage.Start(w.Account):
		if w.GoTo(tab); probe {
			w.Doubt("`%s` is added, to bring it into sight", tab.Last().Do)
		}
	}
	w.Take(hit)
	return hit, true
}

// use does a line with what was found: by the clause's own words if they find it, else by the outline's target.
func use(w *walk.Walk, hit scene.Hit, line action.Line) bool {
	with := func(target action.Target) func() bool {
		return func() bool {
			line.Target = &target
			return w.Do(line)
		}
	}
	if hit.Role == action.Link && hit.Aim.In == nil && hit.Aim.Nth == 0 && (!w.Seen() || w.Tab().Unfinished()) && w.Scene().Sidebar {
		// In the run, the sidebar and the content may each have a link of that name.
		hit.Aim.In = &action.Target{Role: map[bool]action.Role{true: action.Sidebar, false: action.Main}[hit.Area == outline.InSidebar]}
	}
	if w.Left && line.Verb == action.Click {
		w.Doubt("the page after the sign-out is taken to be a visitor's start page")
	}
	if hit.Aim.String() == hit.Target.String() {
		return with(hit.Target)()
	}
	return w.Any(with(hit.Aim), with(hit.Target))
}

// ends says which of its namesakes a control is, by where it stands to the list.
var ends = map[clause.Prep]int{clause.Above: 1, clause.Below: action.Last, clause.Under: action.Last}

func isByList(p clause.Phrase) bool { return p.Noun == clause.List && p.Bare() && ends[p.Prep] != 0 }

// isNew reports whether a scope is a record that only the run will make.
func isNew(w *walk.Walk, scope *action.Target) bool {
	return scope != nil && Made(w, scope.Name.Plain())
}

// Made reports whether a name is one that this step, or an earlier one, has typed into the application.
func Made(w *walk.Walk, name string) bool {
	return w.SpecFacts.Made[name] != "" || !w.Seen() && w.Typed(name)
}

func wroteOnThisPage(tab *rehearse.Tab) bool {
	for path := tab.Page().Path; !tab.IsBlank() && tab.Page().Path == path && tab.Last().Do.Verb != action.Open; tab = tab.Parent() {
		if len(tab.View().Writes) > 0 {
			return true
		}
	}
	return false
}

// offeredBefore finds a control that opens something, on the latest page that had it, for a page that cannot be seen.
func offeredBefore(w *walk.Walk, want scene.Want) (scene.Hit, *rehearse.Tab, bool) {
	for _, tab := range w.Pages() {
		hit, ok := scene.New(tab.Page(), nil).Find(want)
		stays := hit.Area == outline.InNavigation || hit.Area == outline.InSidebar || tab == w.LastSeen() && !w.Tab().Last().Unseen
		if ok && stays && hit.Usable() && hit.Score >= scene.Whole && !hit.Submit && !tab.View().Recalled &&
			(hit.Row == 0 || hit.Record != "") && (!route.Leads(hit.Control) || hit.OpensMenu) {
			return hit, tab, true
		}
	}
	return scene.Hit{}, nil, false
}

// wasSideLink reports whether an earlier page had a link of just that name beside its content.
func wasSideLink(w *walk.Walk, name string) bool {
	return slices.ContainsFunc(w.Scenes(), func(s *scene.Scene) bool {
		return slices.ContainsFunc(s.Controls, func(c outline.Control) bool {
			return c.Role == action.Link && c.Name == name && c.Usable() && (c.Area == outline.InSidebar || c.Area == outline.InNavigation)
		})
	})
}

// recalled finds a link that an earlier page offered, for a page that cannot be seen: most of a site's navigation stays.
func recalled(w *walk.Walk, want scene.Want) (scene.Hit, bool) {
	if want.Object.Noun == clause.Tab && w.Tab().Last().Unseen {
		return scene.Hit{}, false // it belongs to a page that was never seen
	}
	for _, tab := range w.Pages() {
		page := *tab.Page()
		page.Dialog, page.Controls = nil, slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
			return !route.Leads(c)
		})
		page.Pieces = slices.DeleteFunc(slices.Clone(page.Pieces), func(p outline.Piece) bool { return want.Scopes == nil })
		for i := range page.Controls {
			page.Controls[i].Covered = false
		}
		hit, ok := scene.New(&page, nil).Find(want)
		name, _ := want.Object.Name()
		hasName := len(name) == 0 || words.Covers(words.Stems(hit.Name+" "+strings.Join(hit.Aliases, " ")), words.Stems(name.Text()))
		hasName = hasName && (len(name) == 0 || words.IsPlural(hit.Name) == words.IsPlural(name.Text()))
		if ok && route.Leads(hit.Control) && hit.Score >= scene.Whole-30 && hasName &&
			(len(hit.Doubts) == 0 || want.Object.Noun != clause.Menu) {
			return hit, true
		}
	}
	return scene.Hit{}, false
}
