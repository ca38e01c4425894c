package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// arrives reads that a page is the one in sight. With "with …" beside it, that is what shows it.
func (c claim) arrives(page clause.Phrase, places []clause.Phrase) bool {
	if name, _ := page.Name(); page.Noun == clause.Tab && len(name) > 0 && len(places) == 0 && !c.Negated {
		c.State = clause.Selected
		return c.stateOf(page, nil)
	}
	if c.Negated || page.Noun != clause.Page && page.Noun != clause.Form && page.Noun != clause.List && page.Noun != clause.Thing ||
		page.Words.Has(looks) {
		return false
	}
	if page.Noun == clause.Form && page.Words.Has(words.NewSet("empty blank")) {
		return c.refuse("no check covers that all of the form is empty")
	}
	if name, around := page.Name(); len(name) > 0 && !c.describes(around) {
		return false
	}
	if len(places) == 1 && (places[0].Prep == clause.Of || places[0].Prep == clause.For) && page.Noun == clause.Page && c.Orders &&
		!slices.ContainsFunc(page.Words, sentence.Token.IsNaming) && !page.Has(scene.Editing) {
		name, ok := c.value(places[0]) // a record's own page is called after it
		return ok && c.shown(scene.Named(action.About, name), false) && c.Doubt("“%s” is known by its heading, title or address", page)
	}
	var has []clause.Phrase
	for _, p := range places {
		if name, _ := p.Name(); p.Prep == clause.On && p.Noun == clause.Tab && len(name) > 0 && len(places) == 1 {
			return c.identify(page) && c.arrives(p, nil)
		}
		if name, _ := p.Name(); p.Prep != clause.With && (len(name) == 0 || p.Prep != clause.Of && p.Prep != clause.For) {
			return c.uncovered(p)
		}
		has = append(has, p)
	}
	before := len(c.Lines)
	isTold := slices.ContainsFunc(has, func(p clause.Phrase) bool { return !p.Negated }) // what it lacks does not say which page it is
	if _, quoted := page.Quoted(); (!isTold || c.Seen() || quoted || c.Still) && !c.identify(page) && !isTold {
		return false
	}
	if len(c.Lines) == before && !page.Bare() {
		c.Doubt("“%s” is known only by what it shows", page)
	}
	c.State = clause.Shown
	return len(has) == 0 || c.present(has, nil, nil)
}

var opening = []clause.Noun{clause.Page, clause.Form, clause.Editor, clause.Section, clause.Menu, clause.List, clause.Sidebar}

// OnlyOpens reports whether a claim says no more than that a page or a part of it has come up. The steps that are then done there show
// that.
func OnlyOpens(c clause.Clause) bool {
	comes := c.Verb == clause.Appear || c.Verb == clause.Be && c.State == clause.Shown
	what := clause.FirstOf(c.Subjects)
	isRecord := what.Noun == clause.Thing && what.Definite && c.Word.Has(words.StemSet("open load")) &&
		!slices.ContainsFunc(what.Source[1:], sentence.Token.IsNaming)
	return comes && len(c.Subjects) == 1 && (slices.Contains(opening, what.Noun) || isRecord) && !c.Subjects[0].Negated &&
		!c.Source.Has(looks) &&
		len(c.Tail) == 0 && !slices.ContainsFunc(c.Source, clause.IsQuoted)
}

// newField is the first field that the last action brought up.
func (c claim) newField() *action.Target {
	s := c.Scene()
	for _, control := range s.Controls {
		if control.Role == action.Field && s.Fresh(control) && (control.Area == outline.InMain || control.Area == outline.InDialog) {
			return &control.Target
		}
	}
	return nil
}

// isOwnTitle reports whether a page's title holds no count, and tells it from the step's other pages.
func (c claim) isOwnTitle(page *scene.Scene) bool {
	return page.Title != "" && !strings.ContainsAny(page.Title, "0123456789") && !slices.ContainsFunc(c.Pages(), func(other *tab) bool {
		return other.Page().Title == page.Title && other.Page().Path != page.Path
	})
}

// identify checks which page is in sight: by a heading that the words name, or by the address of a page that they describe.
func (c claim) identify(page clause.Phrase) bool {
	s := c.Scene()
	name, _ := page.Name()
	if made, ok := c.givenName(); ok && page.Noun == clause.Thing && page.Definite && strings.HasPrefix(page.Words.Text(), "new ") &&
		!c.Seen() { // the record's own page, and not the form that made it
		return c.shown(scene.Named(action.About, made), false) && c.Doubt("“%s” is known by its heading, title or address", page)
	}
	if heading, ok := scene.Label(page.Words, s.Headings); ok {
		return c.shown(scene.Named(action.Heading, heading), false)
	}
	switch {
	case (page.Noun == clause.Form && page.Bare() || c.Still && c.Dirty) && c.Field != nil && c.Field.Input != nil:
		return c.shown(&c.Field.Target, false) && (page.Bare() || c.Doubt("“%s” is taken to be the form that was filled", page))
	case page.Noun == clause.Form && c.Seen() && len(name) == 0 && len(page.Words) <= 2 && c.newField() != nil:
		return c.shown(c.newField(), false) && c.Doubt("“%s” is known by %s", page, c.newField())
	case c.Source.Has(words.StemSet("back return")) && !c.Seen():
		named := slices.DeleteFunc(slices.Clone(c.Pages()), func(seen *tab) bool {
			_, is := scene.Label(page.Words, seen.Page().Headings[:min(1, len(seen.Page().Headings))])
			way := seen.Last().Do
			return !is && (way.Verb != action.Click || !words.Same(way.Target.Name.Plain(), page.Words.Text()))
		})
		if page.Noun == clause.List { // a record's page may be about the same, but names it in its query
			named = append(named, slices.DeleteFunc(slices.Clone(c.Pages()), func(seen *tab) bool {
				return strings.Contains(seen.Page().Path, "?")
			})...)
		}
		for _, seen := range slices.Concat(named, c.Pages()) {
			was := scene.New(seen.Page(), nil)
			isList := seen == c.Focus.List || was.HasList() && !was.Editable() && (c.Focus.List == nil || !c.Orders)
			if page.Bare() && isList || !was.Editable() && was.IsAbout(page.Words) ||
				page.Noun == clause.List && was.HasList() && was.IsAbout(page.Words) {
				path, query, _ := strings.Cut(was.Path, "?")
				if strings.Count(path, "/") == 2 && strings.HasSuffix(path, "/") && c.isOwnTitle(was) { // it may be an index file's too
					return c.check(action.Subject{Kind: action.Title}, action.Is, text(was.Title), false) &&
						c.Doubt("“%s” is known by the title of %s", page, path)
				}
				if slices.ContainsFunc(c.Pages(), func(other *tab) bool {
					return other.Page().Title != was.Title && strings.HasPrefix(other.Page().Path, path+"?")
				}) && query != "" {
					// One address serves many pages, so that its query says which.
					last := query[strings.LastIndex(query, "&")+1:]
					return c.check(action.Subject{Kind: action.URL}, action.Contains, text(last), false) &&
						c.Doubt("“%s” is taken to be %s", page, was.Path)
				}
				return c.check(action.Subject{Kind: action.URL}, action.Is, text(path), false) &&
					c.Doubt("“%s” is taken to be %s", page, path)
			}
		}
	}
	switch {
	case page.Bare():
		return c.Missed("nothing tells “%s” from any other page", page)
	case c.Seen() && s.IsAbout(page.Words) && pathOf(s.Path) != s.Path &&
		!scene.New(&outline.Page{Path: pathOf(s.Path)}, nil).IsAbout(page.Words):
		return c.shown(scene.Named(action.About, clause.Spelled(page.Words)), false) &&
			c.Doubt("“%s” is known by its heading, title or address", page)
	case c.Seen() && s.IsAbout(page.Words):
		return c.check(action.Subject{Kind: action.URL}, action.Is, text(pathOf(s.Path)), false) &&
			c.Doubt("“%s” is taken to be %s", page, pathOf(s.Path))
	}
	if asked := c.Asked; asked != "" && len(page.Words) > 0 && scene.New(&outline.Page{Path: asked}, nil).IsAbout(page.Words[:1]) &&
		!c.Seen() && page.Words.Has(words.StemSet("ask request want")) {
		return c.check(action.Subject{Kind: action.URL}, action.Is, text(asked), false) && c.Doubt("“%s” is taken to be %s", page, asked)
	}
	for _, tab := range c.Pages() {
		if heading, ok := scene.Label(page.Words, tab.Page().Headings); ok && !c.Seen() && heading == clause.Spelled(name) {
			return c.shown(scene.Named(action.Heading, heading), false) && c.Doubt("“%s” is known by its heading", page)
		}
	}
	if len(name) > 0 && clause.IsQuoted(name[0]) {
		return c.shown(scene.Named(action.Words, clause.Spelled(name)), false) && c.Doubt("“%s” is known only by its name on it", page)
	}

	if len(name) == 0 {
		name = page.Words.Without(words.NewSet("same"))
	}
	if !c.Seen() && len(name) > 0 && !slices.ContainsFunc(name, sentence.IsGrammar) {
		return c.shown(scene.Named(action.About, clause.Spelled(name)), false) &&
			c.Doubt("“%s” is known by its heading, title or address", page)
	}
	return c.Missed("nothing tells “%s” from any other page", page)
}
