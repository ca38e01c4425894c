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
	"walkthrough/planner/internal/sentence"
)

const mostHops = 5

// hop goes to a place that several names describe, as "the members of Alpha in Teams" does: it follows whichever of
// them the page offers, and looks again. What holds a thing is tried before the thing.
func hop(w *walk.Walk, c clause.Clause) bool {
	var stops []clause.Phrase
	for _, p := range c.Phrases() {
		switch {
		case p.Prep == clause.Beside || p.Prep == clause.With || p.Prep == clause.Without || p.Negated || p.Nth != 0:
			return false
		case p.Prep != clause.Direct && !p.Joined:
			stops = slices.Insert(stops, 0, p)
		default:
			stops = append(stops, p)
		}
		if p.Owner != nil && !p.Owner.Pronoun {
			stops = slices.Insert(stops, 0, *p.Owner)
		}
	}
	needed := len(stops)
	stops, lines := append(stops, clause.Phrases(c.Aside)...), len(w.Lines)
	for hops := 0; hops < mostHops && w.Seen(); hops++ {
		at := slices.IndexFunc(stops, func(p clause.Phrase) bool { return w.Try(func() bool { return follow(w, p) }) })
		if at < 0 {
			break
		}
		if stops = slices.Delete(stops, at, at+1); at < needed {
			needed--
		}
	}
	for _, p := range stops[:needed] {
		if name, _ := p.Name(); !p.Bare() && !w.Scene().IsAbout(p.Words) &&
			(len(name) > 0 && !w.Scene().IsAbout(name) || !w.Doubt("“%s” is left over", p)) {
			return false
		}
	}
	return len(w.Lines) > lines && w.Doubt("the way there is the planner's reading")
}

// ViaPlace goes to the page or list on which a clause says to act, if a link has its name, and gives the clause without that phrase.
func ViaPlace(w *walk.Walk, c clause.Clause) (clause.Clause, bool) {
	if rest, way := cutWay(w, c); len(way) > 0 {
		return rest, Read(w, clause.Clause{Source: way, Verb: clause.Go, Word: sentence.Tokenize("go", nil), Tail: way}) &&
			w.Doubt("“%s” is opened first", way)
	}
	isPlace := func(p clause.Phrase) bool {
		return (p.Prep == clause.On || p.Prep == clause.In || p.Prep == clause.From) &&
			(p.Noun == clause.Page || p.Noun == clause.List || p.Noun == clause.Tab || isSiteArea(w, c, p)) &&
			slices.ContainsFunc(p.Words, token.IsNaming)
	}
	phrases := c.Phrases()
	at := slices.IndexFunc(phrases, isPlace)
	if at < 0 || w.Blind() || w.Dirty || w.Scene().Dialog != nil || isLabel(w, phrases[at].Words) {
		return c, false
	}
	place := phrases[at]
	if tail := len(phrases) - len(c.Fronted); at >= tail {
		c.Fronted = slices.Delete(slices.Clone(c.Fronted), at-tail, at-tail+1)
	} else if at > 0 && at == tail-1 {
		c.Tail = upTo(c.Tail, phrases[at-1])
	} else {
		return c, false
	}
	link, ok := w.Scene().Find(scene.Want{Object: clause.Phrase{Source: place.Source, Words: place.Words}})
	here, _, _ := strings.Cut(w.Scene().Path, "?")
	there, _, _ := strings.Cut(link.Href, "?")
	return c, ok && link.Score >= scene.Whole && link.Row == 0 && route.Leads(link.Control) && there != here && press(w, link) &&
		w.Doubt("“%s” is opened first", place)
}

// cutWay takes the way to its page off a clause: a menu path in front of it or behind it, or the link in "open Basil from Packets".
func cutWay(w *walk.Walk, c clause.Clause) (rest clause.Clause, way sentence.Tokens) {
	if front := clause.FirstOf(c.Fronted); slices.ContainsFunc(front.Source, clause.IsArrow) {
		c.Fronted = c.Fronted[1:]
		return c, front.Source
	}
	at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("from", "through", "via", "in", "under") && !t.Proper })
	if at < 1 || at+1 == len(c.Tail) || slices.ContainsFunc(c.Tail[:at], clause.IsArrow) || c.Verb != clause.Go && c.Verb != clause.Click {
		return c, nil
	}
	way = c.Tail[at+1:]
	isLink := c.Verb == clause.Go && !c.Tail[at].Is("in", "under") && way[0].IsNaming() && wasPageLink(w, clause.Spelled(way))
	if !isLink && !slices.ContainsFunc(way, clause.IsArrow) || len(clause.Phrases(way)) > 1 {
		return c, nil
	}
	if c.Tail = c.Tail[:at]; at > 1 && c.Tail[at-1].Is("again") {
		c.Tail = c.Tail[:at-1]
	}
	return c, way
}

// wasPageLink reports whether a page of the step has had a link of just that name, outside its records and with no menu behind it.
func wasPageLink(w *walk.Walk, name string) bool {
	return slices.ContainsFunc(append(w.Scenes(), w.Scene()), func(s *scene.Scene) bool {
		return slices.ContainsFunc(s.Controls, func(o control) bool {
			return o.Name == name && route.Leads(o) && !o.OpensMenu && o.Column == ""
		})
	})
}

// isSiteArea reports whether the name in "In Orders, …" is one that only the navigation has.
func isSiteArea(w *walk.Walk, c clause.Clause, p clause.Phrase) bool {
	if p.Noun != clause.Thing || p.Definite || p.String() != clause.FirstOf(c.Fronted).String() || w.Blind() {
		return false
	}
	hits := slices.DeleteFunc(w.Scene().Rank(scene.Want{Use: scene.ToPoint, Object: verbPhrase(p.Words)}), func(h scene.Hit) bool {
		return h.Score < scene.Whole
	})
	return len(hits) > 0 && !slices.ContainsFunc(hits, func(h scene.Hit) bool {
		return h.Area != outline.InNavigation && h.Area != outline.InSidebar || h.OpensMenu
	})
}

// follow clicks the link that a phrase names, or most of it, if that only leads somewhere.
func follow(w *walk.Walk, p clause.Phrase) bool {
	p.Prep, p.Owner, p.Side = clause.Direct, nil, 0
	return slices.ContainsFunc(append([]clause.Phrase{p}, plainer(p)...), func(said clause.Phrase) bool {
		hit, ok := w.Scene().Find(scene.Want{Object: said})
		leads := hit.Input == nil && hit.Usable() && (hit.Score >= scene.Whole || hit.Role == action.Link && hit.Score >= scene.Partly)
		return ok && leads && !said.Bare() && w.Try(func() bool {
			if w.Take(hit); hit.OpensMenu && route.Leads(hit.Control) && (p.Noun == clause.List || p.Noun == clause.Page) {
				return w.Scene().IsAbout(p.Words) || w.GoTo(route.Follow(w.Tab(), hit.Control))
			}
			return press(w, hit) && w.Seen()
		})
	})
}

// plainer lists a phrase with fewer words: its name alone, or else without its first or last word.
func plainer(p clause.Phrase) (all []clause.Phrase) {
	with := func(said sentence.Tokens) {
		if len(said) > 0 && (len(said) < len(p.Words) || p.Noun != clause.Thing) {
			all = append(all, clause.Phrase{Source: p.Source, Words: said, Nth: p.Nth, Side: p.Side, Owner: p.Owner})
		}
	}
	if name, around := p.Name(); len(name) > 0 {
		if !slices.ContainsFunc(around, token.IsNaming) {
			with(name)
		}
		if n := len(name) - 1; n > 0 && !name[n].IsNaming() {
			with(name[:n])
		}
		return all
	}
	if with(p.Words); len(p.Words) > 1 && !p.Words.Has(scene.Reversing) {
		with(p.Words[:len(p.Words)-1])
		with(p.Words[1:])
	}
	return all
}

// clickPlainer clicks what a phrase's name alone answers to, where the words round it only describe.
func clickPlainer(w *walk.Walk, c clause.Clause) bool {
	phrases := clause.Rejoined(c.Phrases())
	if len(phrases) == 0 || w.Blind() || len(w.Miss.Choices) > 0 || c.Word.Has(expanding) {
		return false
	}
	return slices.ContainsFunc(plainer(phrases[0]), func(p clause.Phrase) bool {
		want, ok := wantOf(w, scene.ToClick, append([]clause.Phrase{p}, phrases[1:]...))
		return ok && w.Try(func() bool {
			hit, ok := find(w, want, true)
			named := slices.ContainsFunc(p.Words, token.IsNaming)
			isList := words.IsPlural(hit.Name) && !words.IsPlural(p.Words.Text()) && !named // "the order title" is not Orders
			ok = ok && (phrases[0].Noun != clause.Menu || hit.OpensMenu || !route.Leads(hit.Control)) &&
				(phrases[0].Noun != clause.Tab || hit.Role != action.Field)
			return ok && (hit.Score >= scene.Whole-20 || named) && (!isList || c.Verb == clause.Go) && press(w, hit) &&
				w.Doubt("“%s” is taken to mean %s", phrases[0], &hit.Target)
		})
	})
}

// useNamed reads a verb of no family by the one control that the clause names: "back out with Cancel", "mark it as Urgent".
func useNamed(w *walk.Walk, c clause.Clause) bool {
	named := slices.DeleteFunc(c.Phrases(), func(p clause.Phrase) bool { return !slices.ContainsFunc(p.Words, token.IsNaming) })
	if len(named) != 1 || !w.Orders || w.Blind() || named[0].Prep == clause.Without || named[0].Negated || c.Word.Has(scene.Deleting) {
		return false
	}
	p := named[0]
	p.Prep = clause.Direct
	hit, ok := find(w, scene.Want{Object: p, Near: w.Field}, false)
	if !ok || hit.Score < scene.Whole || hit.Row > 0 || hit.Role == action.Field || hit.Role == action.Dropdown ||
		named[0].Prep == clause.Direct && !p.Noun.IsControl() && c.Verb != clause.Create {
		return false
	}
	w.Doubt("“%s” is taken to mean the use of %s", c.Word, &hit.Target)
	if hit.Input != nil {
		w.Field, w.Dirty = &hit.Control, true
		return !strings.HasPrefix(strings.ToLower(c.Word[0].Text), "un") && use(w, hit, action.Line{Verb: action.Tick})
	}
	return press(w, hit)
}

// giveValue reads a verb of no family by the field and the value that follow it: "give it the name Oak", "remove the size value".
func giveValue(w *walk.Walk, c clause.Clause) bool {
	if phrases := c.Phrases(); c.Word.Has(scene.Deleting) {
		if len(phrases) == 2 && phrases[1].Noun.IsField() && len(phrases[0].Source.Without(whatIsThere)) == 0 {
			return empty(w, phrases[1:])
		}
		if len(phrases) == 0 || phrases[0].Noun != clause.Text || !w.Seen() {
			return false
		}
		if !phrases[0].Bare() {
			phrases[0].Noun = clause.Field
		}
		return empty(w, phrases)
	}
	if len(c.Tail) > 0 && c.Tail[0].Is("it") {
		c.Tail = c.Tail[1:]
	}
	c.Verb = clause.Set
	if p := c.Phrases(); w.Blind() && w.Orders && c.Word[0].Is("give") && len(p) == 1 && p[0].Definite {
		return enter(w, c)
	}
	found := entries(w, c)
	return w.Orders && len(found) > 0 && found[0].hit.Score >= scene.Whole && put(w, c, found[0].hit, found[0].value, nil) &&
		w.Doubt("“%s” is taken to mean entering a value", c.Word)
}

// clickVerb takes a verb for the name of a control, on a page that cannot be seen: "save the changes", "publish it".
func clickVerb(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if !w.Blind() || !w.Orders || !w.Stage.Sees() || len(c.Word) != 1 || sentence.IsGrammar(c.Word[0]) || len(phrases) > 1 ||
		slices.ContainsFunc(c.Tail, token.IsNaming) || len(c.Tail) > 3 || clause.FirstOf(phrases).Owner != nil {
		return false
	}
	return clickUnseen(w, scene.Want{Object: clause.Phrase{Source: c.Word, Words: c.Word, Noun: clause.Button}})
}
