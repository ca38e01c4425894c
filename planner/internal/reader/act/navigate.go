package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

// openPath opens the address that a clause spells out. The words beside it only say what is there.
func openPath(w *walk.Walk, c clause.Clause) bool { return OpenPath(w, c.Phrases()) }

// OpenPath opens the one address among some phrases.
func OpenPath(w *walk.Walk, phrases []clause.Phrase) bool {
	at := slices.IndexFunc(phrases, func(p clause.Phrase) bool { _, ok := p.Path(); return ok })
	if at < 0 {
		return false
	}
	path, _ := phrases[at].Path()
	if slices.ContainsFunc(phrases[at].Words, clause.IsArrow) && path != "/" {
		return false
	}
	for _, p := range phrases[at+1:] {
		if p.Noun != clause.Page && p.Noun != clause.Address || !p.Bare() || p.Nth != 0 {
			return w.Missed("“%s” is not understood", p)
		}
	}
	if w.Orders && w.Untouched() && IsSignIn(sentence.Tokenize(path, nil)) {
		w.Become("")
	}
	w.Asked = path
	return Settle(w) && w.Do(action.Line{Verb: action.Open, Value: action.Literal(path)})
}

// IsSignIn reports whether the words speak of signing in.
func IsSignIn(tokens sentence.Tokens) bool {
	list := words.Split(tokens.Text())
	for i, word := range list {
		if word == "login" || word == "signin" || word == "in" && i > 0 && slices.Contains([]string{"log", "sign"}, words.Stem(list[i-1])) {
			return true
		}
	}
	return false
}

func openSignIn(w *walk.Walk, c clause.Clause) bool { return OpenSignIn(w, c.Phrases()) }

// OpenSignIn goes to the sign-in page, as a visitor, if that is what the phrases name.
func OpenSignIn(w *walk.Walk, phrases []clause.Phrase) bool {
	if len(phrases) != 1 || !IsSignIn(phrases[0].Words) || len(phrases[0].Words) > 3 || phrases[0].Noun == clause.Link {
		return false
	}
	return toSignIn(w)
}

func toSignIn(w *walk.Walk) bool {
	w.Become("")
	if w.Revisit(w.Stage.Start("")); w.Blind() || w.Scene().SignIn {
		return true
	}
	return clickOn(w, []clause.Phrase{route.Phrase("Log in", clause.Thing)}) ||
		clickOn(w, []clause.Phrase{route.Phrase("Sign in", clause.Thing)})
}

// openInSight clicks the link, tab or menu that the page offers under that name.
func openInSight(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	want, ok := wantOf(w, scene.ToClick, phrases)
	if !ok || w.Blind() {
		return false
	}
	hit, ok := w.Scene().Find(want)
	plainly := want.Object.Noun != clause.Thing && want.Object.Noun != clause.Page && want.Object.Noun != clause.List &&
		want.Object.Noun != clause.Form
	if !ok || !w.Orders && !plainly || hit.Score < scene.Whole && !plainly && len(hit.Doubts) > 1 ||
		hit.Hidden && route.Leads(hit.Control) && !plainly {
		return false
	}
	if isPage := want.Object.Noun == clause.List || want.Object.Noun == clause.Page; isPage && hit.OpensMenu && route.Leads(hit.Control) {
		return len(phrases) == 1 && w.GoTo(route.Follow(w.Tab(), hit.Control)) && w.Doubt("“%s” is taken to be %s", want.Object, hit.Href)
	}
	if owner := want.Object.Owner; owner != nil && !owner.Pronoun && hit.Record == "" && !plainly &&
		slices.ContainsFunc(owner.Words, token.IsNaming) {
		return false // "Ann's order" is a record, and no link to all orders
	}
	if !clickOn(w, phrases) {
		return false
	}
	// A menu's entry often bears the menu's name.
	if s := w.Scene(); !plainly && hit.OpensMenu && w.Seen() {
		if entry, found := s.Find(scene.Want{Object: route.Phrase(hit.Name, clause.Link)}); found && s.Fresh(entry.Control) &&
			scene.Plain(entry.Name) == scene.Plain(hit.Name) && route.Leads(entry.Control) && want.Object.Noun != clause.Thing {
			return press(w, entry)
		}
	}
	return twiceIfInert(w) && (hit.Role != action.Words || !isInert(w.Tab()))
}

// openByName clicks what is to be opened, or else any text of that name.
func openByName(w *walk.Walk, c clause.Clause) bool {
	want, ok := wantOf(w, scene.ToPoint, c.Phrases())
	asText := func() bool {
		hit, found := w.Scene().Find(want)
		return ok && found && hit.Score >= scene.Whole && hit.Role == action.Words && use(w, hit, action.Line{Verb: action.Click}) &&
			twiceIfInert(w) && !isInert(w.Tab())
	}
	isOwed := w.Orders && w.Stage.Sees() && !want.Object.Noun.IsControl() && want.Object.Noun != clause.Menu
	return w.Any(asText, func() bool {
		return click(w, c) && twiceIfInert(w) &&
			(!isOwed || !w.Tab().Last().Unseen || w.Doubt("“%s” is taken to be on the page that the step is on", want.Object))
	})
}

// isInert reports whether a tab's last move was seen to leave the page as it was.
func isInert(t *tab) bool {
	view, before := t.View(), t.Parent().View()
	return !view.Blind && !before.Blind && len(view.Writes) == 0 && view.Page.Path == before.Page.Path && view.Page.Text == before.Page.Text
}

// twiceIfInert turns a click that opened nothing into a double click, if that does.
func twiceIfInert(w *walk.Walk) bool {
	once := w.Tab()
	if line := once.Last().Do; line.Verb == action.Click && len(w.Lines) > 0 && isInert(once) {
		line.Verb = action.DoubleClick
		if twice := once.Parent().After(rehearse.Move{Do: line}); !isInert(twice) && !twice.View().Blind {
			w.Undo()
			return w.GoTo(twice) && w.Doubt("it opens on a double click")
		}
	}
	return true
}

// openNth opens a record by its place in the list: "the first message", "the oldest revision".
func openNth(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if slices.Contains([]string{"the result", "the hit"}, clause.FirstOf(phrases).Source.Text()) &&
		(w.Counted == 1 || w.Scene().HasList() && w.Scene().Lists[0].Count == 1) {
		phrases[0] = clause.Phrase{Source: phrases[0].Source, Noun: clause.Row, Nth: 1}
	} else if len(phrases) > 0 && phrases[0].Only && phrases[0].Definite {
		phrases[0].Nth = 1
	}
	if len(phrases) > 0 && phrases[0].Nth != 0 && phrases[0].Noun == clause.Thing && (phrases[0].Pronoun && c.Verb == clause.Go ||
		w.Orders && len(phrases[0].Words) == 1 && !slices.ContainsFunc(c.Tail, token.IsNaming) &&
			len(w.Scene().Rank(scene.Want{Object: phrases[0], Scopes: phrases[1:]})) < 2) {
		phrases[0].Noun, phrases[0].Words = clause.Row, nil // "the first one", "the newest build"
	}
	if len(phrases) == 0 || phrases[0].Noun != clause.Row || phrases[0].Nth == 0 || !phrases[0].Bare() || w.Blind() && phrases[0].Guessed ||
		!w.Blind() && !w.Scene().HasList() {
		return false
	}
	if phrases[0].Guessed {
		w.Doubt("the list is taken to have its newest first")
	}
	return unread(w, phrases[1:]...) && w.Do(action.Line{Verb: action.Click, Target: &action.Target{Role: action.Row, Nth: phrases[0].Nth}})
}

// openPlace finds the way to a page or a record.
func openPlace(w *walk.Walk, c clause.Clause) bool { return Visit(w, c.Phrases()) }

// Visit goes to the page or the record that some phrases name.
func Visit(w *walk.Walk, phrases []clause.Phrase) bool {
	if len(phrases) == 0 || !Settle(w) {
		return false
	}
	p := phrases[0]
	switch {
	case p.Noun == clause.Page && p.Bare() && len(phrases) == 1 && (p.Side == 0):
		if p.Said.Has(words.NewSet("site")) && w.Orders && w.Stage.Sees() {
			return w.Do(action.Line{Verb: action.Open, Value: "/"}) && w.Doubt("“%s” is taken to be /", p)
		} else if w.Tab().IsBlank() {
			return w.GoTo(w.Stage.Start(w.Account))
		}
		return w.Revisit(w.Tab())
	case p.Noun == clause.List && p.Definite && len(phrases) == 1 && len(p.Words.Without(words.NewSet("main full whole"))) == 0 &&
		w.Orders &&
		w.Stage.Sees() && len(w.Pages()) > 0:
		return w.Revisit(w.LastList()) && w.Doubt("“%s” is taken to be %s", p, w.Whereabouts())
	case p.Pronoun && p.Bare() && w.Focus.Name == "" && w.Focus.Ref == "" && w.Focus.List != nil:
		return w.Revisit(w.Focus.List)
	case !w.Stage.Sees(), p.Noun.IsControl(), p.Noun.IsField(), p.Noun == clause.Menu, p.Noun == clause.Dialog, w.Orders && w.Blind() &&
		(p.Noun == clause.Thing && !p.Pronoun || p.Said.Text() == "view"):
		return false
	}
	page := func() bool {
		tab, ok := route.Page(w, phrases)
		if !ok {
			return w.Missed("no link that planning could reach leads to “%s”", p)
		}
		return w.Revisit(tab) && w.RestsOn("“%s” is at %s", p, tab.Page().Path)
	}
	record := func() bool { return openRecord(w, phrases) }
	if name, _ := p.Name(); p.Noun == clause.Page || p.Noun == clause.List || p.Noun == clause.Form || len(name) == 0 && !p.Pronoun &&
		p.Owner == nil && !Means(w.Focus, p) {
		return w.Any(page, func() bool { return len(name) > 0 && record() })
	}
	return w.Any(record, page)
}

func back(w *walk.Walk, c clause.Clause) bool {
	return len(c.Tail) == 0 && w.Do(action.Line{Verb: action.GoBack})
}

var previous = words.NewSet("previous back")

// browserButton reads the browser's own Back and Reload.
func browserButton(w *walk.Walk, c clause.Clause) bool {
	switch {
	case !c.Tail.Has(words.NewSet("browser")):
		return false
	case c.Tail.Has(previous):
		return w.Do(action.Line{Verb: action.GoBack})
	}
	return c.Tail.Has(words.StemSet("reload refresh")) && w.Do(action.Line{Verb: action.Reload})
}

func reload(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	phrases = slices.DeleteFunc(phrases, func(p clause.Phrase) bool { return p.Prep == clause.With && p.Words.Text() == "F5" })
	if path, ok := (clause.Phrase{Words: c.Tail}).Path(); ok && len(phrases) == 1 {
		return w.Do(action.Line{Verb: action.Open, Value: action.Literal(path)})
	}
	if len(phrases) > 1 || len(phrases) == 1 && phrases[0].Noun != clause.Page && phrases[0].Noun != clause.Window && !phrases[0].Pronoun &&
		(!w.Orders || !phrases[0].Definite || c.Word[0].Stem != "reload" && !w.Blind()) {
		return false
	}
	return Settle(w) && w.Do(action.Line{Verb: action.Reload})
}

// switchTab goes to the tab that the page opened, or back a page.
func switchTab(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) != 1 || len(phrases[0].Words) != 1 {
		return false
	}
	switch p := phrases[0]; {
	case p.Words[0].Text == "new" && (p.Noun == clause.Tab || p.Noun == clause.Window) && p.Definite:
		return w.Do(action.Line{Verb: action.SwitchTab})
	case p.Words[0].In(previous) && p.Noun == clause.Page:
		return w.Do(action.Line{Verb: action.GoBack})
	case p.Words[0].Text == "next" && p.Noun == clause.Page:
		return w.Do(action.Line{Verb: action.NextPage})
	}
	return false
}

func closeTab(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	return c.Word[0].Stem == words.Stem("close") && len(phrases) == 1 &&
		(phrases[0].Noun == clause.Tab || phrases[0].Noun == clause.Window) &&
		len(phrases[0].Words.Without(words.NewSet("new"))) == 0 && w.Do(action.Line{Verb: action.CloseTab})
}
