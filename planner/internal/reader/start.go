package reader

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/signout"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// backOffices are the words for a page that only those who have signed in get to see.
var backOffices = words.StemSet("dashboard admin administration console backend overview")

// isBackOffice reports whether the address at which one signs in then has pages of its own, which the front page is not among.
func (s *step) isBackOffice(path string) bool {
	if !s.Stage.Sees() || s.Account == "" || act.IsSignIn(sentence.Tokenize(path, nil)) {
		return false
	}
	page := s.Stage.Blank(s.Account).Open(action.Literal(path)).Page()
	return page.Status == 200 && !page.SignIn && strings.HasPrefix(page.Path, path)
}

// findStart moves the stage to the page on which the spec says that each behavior begins.
func (s *step) findStart() {
	if path, said := s.SpecFacts.StartPage(); said {
		s.Stage.StartAt(path)
		return
	}
	if path, said := s.SpecFacts.SignInPage(); said {
		s.Stage.SignInAt(path)
		if s.isBackOffice(path) {
			s.Stage.StartAt(path)
		}
		return
	}
	called, slugs := s.SpecFacts.StartName()
	name := sentence.Tokenize(called, nil)
	if !name.Has(backOffices) || !s.Stage.Sees() || s.Account == "" {
		return
	}
	// A site's front page may be the same to all, and lead to no sign-in.
	front := s.Stage.Start(s.Account)
	if walk.SceneOf(front).IsAbout(name) || slices.ContainsFunc(front.Page().Controls, func(c outline.Control) bool {
		return signout.Named(c.Name)
	}) {
		return
	}
	paths := []string{front.Landing()}
	if front.Landing() == "" {
		paths = nil
		for _, slug := range append(slugs, "admin", "dashboard") {
			paths = append(paths, "/"+slug+"/")
		}
	}
	for _, path := range paths {
		if tab := s.Stage.Blank(s.Account).Open(action.Literal(path)); tab.Page().Status == 200 && !tab.Page().SignIn &&
			walk.SceneOf(tab).IsAbout(name) {
			s.Stage.StartAt(tab.Page().Path)
			return
		}
	}
}
