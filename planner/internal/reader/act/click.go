package act

import (
	"slices"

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

const mostTimes = 20

var expanding = words.StemSet("expand unfold")

// repeated takes "twice" or "3 times" off the end of a clause.
func repeated(c clause.Clause) (clause.Clause, int) {
	c.Tail = slices.DeleteFunc(slices.Clone(c.Tail), func(t token) bool {
		return t.Is(",") && clause.IsTimes(c.Tail[slices.Index(c.Tail, t)+1:])
	})
	n := len(c.Tail)
	if n > 1 && c.Tail[n-1].Is("once", "twice") {
		times := map[bool]int{true: 1, false: 2}[c.Tail[n-1].Is("once")]
		c.Tail = c.Tail[:n-1]
		return c, times
	}
	if n > 2 && c.Tail[n-1].Is("times", "time") {
		if times, ok := c.Tail[n-2].Count(); ok && times <= mostTimes {
			c.Tail = c.Tail[:n-2]
			return c, times
		}
	}
	return c, 1
}

func click(w *walk.Walk, c clause.Clause) bool {
	c, times := repeated(c)
	phrases := clause.Rejoined(c.Phrases())
	// "Print this page"
	if len(phrases) > 1 && len(phrases[0].Source) == 1 && phrases[0].Source[0].Proper && phrases[1].Prep == clause.Direct &&
		!phrases[1].Joined {
		phrases = append([]clause.Phrase{route.Phrase(slices.Concat(phrases[0].Source, phrases[1].Source).String(), clause.Thing)},
			phrases[2:]...)
	}
	if w.Blind() && len(phrases) == 2 && phrases[0].Source[0].Proper && phrases[1].Prep == clause.Of && !phrases[1].Definite &&
		!slices.ContainsFunc(phrases[1].Source, token.IsNaming) && len(c.Fronted) == 0 {
		phrases = []clause.Phrase{route.Phrase(c.Tail.String(), clause.Thing)} // "Terms of use"
	}
	if at := slices.IndexFunc(phrases, func(p clause.Phrase) bool {
		return p.Noun == clause.Window || p.Noun == clause.Tab && p.Words.Text() == "new"
	}); at > 0 {
		if phrases[at].Has(words.NewSet("new")) && !phrases[at].Definite {
			return w.Missed("no action line opens a link in a new tab")
		}
		w.Do(action.Line{Verb: action.SwitchTab})
		phrases = slices.Delete(phrases, at, at+1)
	}
	w.Into = clause.FirstOf(phrases).Prep == clause.In && len(phrases) == 1
	from := w.Tab()
	if w.Pending = nil; !clickOn(w, phrases) || c.Word.Has(expanding) && (len(w.Tab().View().Writes) > 0 &&
		w.Blind() || !from.IsBlank() && w.Seen() && len(w.Tab().Since(from)) > 1 && w.Tab().Page().Path != from.Page().Path) {
		return false // to expand a thing never sends a form, nor goes through a menu to another page
	}
	for range times - 1 {
		w.Do(w.Tab().Last().Do)
	}
	return true
}

// clickAgain reads "click the same header again" and "click it once more".
func clickAgain(w *walk.Walk, c clause.Clause) bool {
	p, last := clause.FirstOf(c.Phrases()), w.Tab().Last().Do
	again := c.Source.Has(words.NewSet("same again more second"))
	if again && p.Pronoun && p.Bare() && p.Noun.IsField() && w.Field != nil && last.Verb != action.Click && !w.Blind() {
		return press(w, scene.Hit{Control: *w.Field, Aim: w.Field.Target})
	}
	return again && p.Pronoun && !slices.ContainsFunc(c.Tail, token.IsNaming) && last.Verb == action.Click && len(c.Phrases()) <= 2 &&
		w.Do(last)
}

// clickFound reads "click that number" after a check of a record's value.
func clickFound(w *walk.Walk, c clause.Clause) bool {
	what := clause.FirstOf(c.Phrases())
	if len(c.Phrases()) != 1 || !what.Pronoun || what.Bare() || len(what.Words.Without(ofARecord)) > 0 || w.Subject == nil ||
		w.Found.In == nil {
		return false
	}
	return w.Move(rehearse.Move{Do: action.Line{Verb: action.Click, Target: w.Found}, Unseen: !w.Seen() || w.Tab().Starved()}) &&
		w.Doubt("“%s” is taken to be what was just checked", what)
}

// clickOn clicks what the phrases name. An item "of the X menu" that is not in sight is reached through X.
func clickOn(w *walk.Walk, phrases []clause.Phrase) bool {
	want, ok := wantOf(w, scene.ToClick, phrases)
	if !ok {
		return false
	}
	if _, isPath := want.Object.Path(); isPath && !w.Scene().Shows(want.Object.Words.Text()) {
		return false
	}
	if slices.ContainsFunc(want.Scopes, isInDialog) && w.Scene().Dialog == nil && !w.Seen() && w.Stage.Sees() {
		target, ok := spelledOut(w, want, action.Control) // whatever the page itself has of that name
		return ok && w.Move(rehearse.Move{Do: action.Line{Verb: action.Click, Target: target}, Unseen: true})
	}
	here := w.Tab()
	inSight := func() bool {
		hit, ok := find(w, want, false)
		// A menu opens where it is, and an entry of the same name is not it.
		isEntry := want.Object.Noun == clause.Menu && !hit.OpensMenu && route.Leads(hit.Control) && w.Tab() != here
		return ok && !isEntry && press(w, hit)
	}
	menu := slices.IndexFunc(want.Scopes, func(p clause.Phrase) bool {
		return (p.Noun == clause.Menu || p.Noun == clause.Dropdown || p.Prep == clause.Under) && !p.Bare()
	})
	throughMenu := func() bool {
		if menu < 0 {
			return false
		}
		opener := slices.Clone(want.Scopes[menu:min(menu+2, len(want.Scopes))])
		if len(opener) == 2 && !saysWhose(opener[1]) {
			opener = opener[:1]
		} else if _, _, isRecord := w.Scene().Record(opener[len(opener)-1].Words); len(opener) == 2 && isRecord {
			opener[1].Noun = clause.Row
		}
		through := func(opener []clause.Phrase) func() bool {
			rest := slices.Delete(slices.Clone(phrases), menu+1, menu+1+len(opener))
			return func() bool { return clickOn(w, opener) && clickOn(w, rest) }
		}
		return w.Try(through(opener)) || len(opener) == 2 && through(opener[:1])()
	}
	// "The admin menu" says where a thing is, unless the page has a menu of that name to open.
	opens := func(p clause.Phrase) bool {
		opener, _ := w.Scene().Find(scene.Want{Object: p})
		return slices.ContainsFunc(p.Words, token.IsNaming) || !w.Blind() && (opener.OpensMenu || !route.Leads(opener.Control))
	}
	if hit, _ := w.Scene().Find(want); menu >= 0 && opens(want.Scopes[menu]) && (w.Blind() && want.Scopes[menu].Noun == clause.Menu ||
		!w.Blind() && (hit.Score == 0 || hit.Hidden)) && w.Try(throughMenu) {
		return true
	}
	inMenu := func() bool {
		hit, ok := find(w, want, true)
		return ok && (want.Object.Noun != clause.Menu || !route.Leads(hit.Control)) && press(w, hit)
	}
	// "The Issues tab of Mobile App" lies on that record's page.
	onItsPage := func() bool {
		name, _ := phrases[len(phrases)-1].Name()
		return len(phrases) == 2 && len(name) > 0 && phrases[1].Prep != clause.Beside && phrases[1].Noun != clause.Row && w.Seen() &&
			w.Lead(func() bool { return Visit(w, phrases[1:]) }) && clickOn(w, phrases[:1])
	}
	// "The second row" may be one of the page's rows of links.
	inRowOfLinks := func() bool {
		if len(phrases) != 2 || phrases[1].Noun != clause.Row || phrases[1].Nth == 0 || !w.Orders {
			return false
		}
		hit, ok := w.Scene().Find(scene.Want{Object: want.Object})
		return ok && hit.Row == 0 && hit.Score >= scene.Whole && hit.Usable() && press(w, hit) &&
			w.Doubt("“%s” is taken for a row of links", phrases[1])
	}
	return w.Any(inSight, inRowOfLinks, func() bool { return clickUnseen(w, want) }, inMenu, onItsPage)
}

// saysWhose reports whether a phrase tells one menu from others: "of Kale", "on the Kale row", "next to Save".
func saysWhose(p clause.Phrase) bool {
	return (p.Prep == clause.Of || p.Prep == clause.For || p.Prep == clause.Beside || p.Noun == clause.Row) &&
		slices.ContainsFunc(p.Words, token.IsNaming)
}

func isInDialog(p clause.Phrase) bool { return p.Noun == clause.Dialog && p.Prep == clause.In }

func press(w *walk.Walk, hit scene.Hit) bool {
	if hit.Input != nil {
		if w.Field = &hit.Control; hit.Role == action.Dropdown && len(hit.Input.Options) > 0 && hit.Input.Param != "" {
			w.Opened = true
			return true // the choice that follows opens it
		}
	}
	if hit.Row > 0 && hit.Area == outline.InMain && hit.Record == "" && w.Scene().IsRecord(hit.Name) && !words.LooksLikeAction(hit.Name) {
		w.Focus = walk.Record{Name: hit.Name, List: w.Tab()}
	} else if hit.Record != "" && w.Focus.Name == "" && w.Focus.Ref == "" {
		w.Focus = walk.Record{Name: hit.Record, List: w.Tab()}
	}
	if w.Focus.Was != "" && w.Dirty && declining[scene.Plain(hit.Name)] { // it keeps its name after all
		w.Focus.Name, w.Focus.Was = w.Focus.Was, ""
	}
	if hit.Submit || hit.Role == action.Button {
		w.Acts = slices.Concat(w.Acts, words.Stems(hit.Name))
		w.Pending, w.Clicked = nil, hit.Name
	}
	if hit.Disabled {
		return w.Move(rehearse.Move{Do: action.Line{Verb: action.Click, Target: &hit.Aim}, Unseen: true})
	}
	return use(w, hit, action.Line{Verb: action.Click})
}

// clickUnseen clicks something that the stage cannot see. Where an earlier page had it as a link, the stage goes on there.
func clickUnseen(w *walk.Walk, want scene.Want) bool {
	target, ok := spelledOut(w, want, action.Control)
	move := rehearse.Move{Do: action.Line{Verb: action.Click, Target: target}, Unseen: true}
	// What follows the entries into a form that cannot be seen is its button, whatever link of that name an earlier page had.
	sends := ok && w.Blind() && entersValue(w.Tab().Last().Do) && target.Like && want.Object.Noun != clause.Link &&
		want.Object.Noun != clause.Tab
	if hit, on, known := offeredBefore(w, want); known && w.Blind() && !sends {
		opens := rehearse.Move{Do: action.Line{Verb: action.Click, Target: &hit.Aim}, On: on}
		if view := w.Tab().After(opens).View(); !view.Blind && len(view.Writes) == 0 {
			if w.Take(hit); !ok {
				w.Doubt("%s is taken to be there still", &hit.Target)
			}
			return w.Move(opens)
		}
	}
	if hit, known := recalled(w, want); known && w.Blind() && !sends && (hit.Row == 0 || !isLastClicked(w, hit)) {
		if w.Take(hit); !ok {
			w.Doubt("%s is taken to be there still", &hit.Target)
		}
		move = rehearse.Move{Do: action.Line{Verb: action.Click, Target: &hit.Aim},
			StandIn: &action.Line{Verb: action.Open, Value: action.Literal(hit.Href)}}
	} else if !ok {
		return false
	} else if target.Like && target.In == nil && wasSideLink(w, target.Name.Plain()) {
		target.Role, target.Like = action.Link, false // the run waits for it, and takes nothing like it on the way
	} else if want.Scopes == nil && Made(w, target.Name.Plain()) && !w.Seen() {
		w.Focus = walk.Record{Name: target.Name.Plain(), New: true}
	} else if target.In != nil && w.Seen() && isThere(w, target) { // the outline leaves out most rows of a very long list
		move.Unseen = false
	} else if like, found := standIn(w, want, target); found {
		move.StandIn, move.Unseen = &action.Line{Verb: action.Click, Target: like}, false
	}
	w.Acts, w.Pending = slices.Concat(w.Acts, words.Stems(move.Do.Target.Name.Plain())), nil
	if in := move.Do.Target.In; in != nil && in.Role == action.Row && in.Name != "" {
		w.Focus = walk.Record{Name: in.Name.Plain(), List: w.Tab()}
	}
	return w.Move(move)
}

// isLastClicked reports whether a control is the one that has led here, so that its name now means another: "Delete", on the page that
// asks.
func isLastClicked(w *walk.Walk, hit scene.Hit) bool {
	last := w.Tab().Last().Do
	return last.Verb == action.Click && last.Target.Name == hit.Aim.Name
}

func entersValue(line action.Line) bool {
	return slices.Contains([]action.Verb{action.Fill, action.Type, action.Select, action.Tick, action.Untick}, line.Verb)
}

func isThere(w *walk.Walk, target *action.Target) bool {
	saw, _ := w.Tab().Peek(action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.OnPage, Target: target},
		Test: action.IsShown})
	return saw.Found == 1
}

// standIn finds the same control in the row of another record than the one that only the run will make.
func standIn(w *walk.Walk, want scene.Want, target *action.Target) (*action.Target, bool) {
	if !isNew(w, target.In) {
		return nil, false
	}
	want.Scopes = nil
	hits := w.Scene().Rank(want)
	at := slices.IndexFunc(hits, func(h scene.Hit) bool { return h.Row > 0 && h.Score >= scene.Whole })
	if at < 0 {
		return nil, false
	}
	target.Role, target.Name, target.Like = hits[at].Target.Role, hits[at].Target.Name, false
	return &hits[at].Target, true
}

// download clicks something that gives a file.
func download(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if c.Verb != clause.Download {
		at := slices.IndexFunc(c.Tail, func(t sentence.Token) bool { return t.Text == "download" })
		if at < 2 || !c.Tail[at-1].Is("to") {
			return false
		}
		phrases = clause.Phrases(c.Tail[:at-1])
	} else if len(phrases) == 1 && phrases[0].Has(words.StemSet("attachment file")) &&
		!slices.ContainsFunc(phrases[0].Words, clause.IsQuoted) {
		if file, ok := w.Scene().OnlyFile(); ok {
			return w.Do(action.Line{Verb: action.Download, Target: &file.Target}) &&
				w.Doubt("“%s” is taken to mean %s", phrases[0], &file.Target)
		}
	}
	return clickOn(w, phrases) && w.Download()
}
