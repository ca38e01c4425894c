// Package act reads the clauses in which somebody does something on a page. Each family of
// verbs has its own way to read its phrases; a verb of no family is sought among the page's controls.
package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

type reading func(*walk.Walk, clause.Clause) bool

// readings lists, for each family, the ways in which its verbs can be meant. The first that the page bears out wins.
func readings(verb clause.Verb) []reading {
	switch verb {
	case clause.Go:
		return []reading{openPath, switchTab, switchAccount, openContextMenu, clickPath, openSignIn, ownMenu, byOwnControl, openEditor,
			openNth, openInSight, openPlace, openByName, hop, clickPlainer, byMeans}
	case clause.Back:
		return []reading{back, byMeans}
	case clause.Reload:
		return []reading{reload, byVerb}
	case clause.Click:
		return []reading{switchAccount, clickFound, clickAgain, moveFocus, pressKey, answerDialog, browserButton, clickPath, ownMenu,
			byOwnControl, useAsValue, clickAside, pickOffered, openNth, download, clickPageNumber, clickInRecord, clickOwnLink,
			pointAtCell, clickTitle, click, clickSheet, byPurpose, clickPlainer}
	case clause.RightClick, clause.DoubleClick, clause.Hover:
		return []reading{pointAtCell, point, hoverOwnMenu}
	case clause.Drag:
		return []reading{drag}
	case clause.Fill, clause.Append:
		return []reading{answerPrompt, inAddressBar, choosePassword, addText, replaceText, enterInTurn, enterBeside, enter, editRecord,
			saveNew, enterLoosely}
	case clause.Set:
		return []reading{choosePassword, editAt, replaceText, enterAgain, openEditor, enterSeen, switchOver, editWithin, enter, editRecord,
			enterLoosely, byVerb, clickVerb}
	case clause.Clear, clause.Leave:
		return []reading{leave, byVerb}
	case clause.Select:
		return []reading{answerDialog, choosePassword, selectText, clickPath, upload, selectByLink, choose, enter, enterLoosely,
			clickPlainer}
	case clause.Tick, clause.Untick:
		return []reading{tick, look, switchOn, byPurpose}
	case clause.Upload:
		return []reading{upload, byVerb}
	case clause.Download:
		return []reading{download}
	case clause.Search:
		return []reading{search}
	case clause.Filter:
		return []reading{filter}
	case clause.Sort:
		return []reading{sortBy}
	case clause.Submit:
		return []reading{saveNew, submit, byMeans, byVerb, clickVerb}
	case clause.Confirm, clause.Cancel:
		return []reading{answerPrompt, closeTab, settleDialog, answerInPage, confirmPassword, byVerb, useNamed, byMeans, closePart}
	case clause.Create:
		return []reading{addText, addValue, create, byVerb, useNamed, clickVerb}
	case clause.Rename:
		return []reading{rename}
	case clause.SignIn:
		return []reading{signIn}
	case clause.SignOut:
		return []reading{signOut}
	case clause.Wait:
		return []reading{wait}
	case clause.Look:
		return []reading{look, openPlace, hop}
	}
	return []reading{askForReset, byOwnControl, markBox, moveCard, moveFocus, tryPath, clickHolding, runText, deleteSelection,
		replaceText, byVerb, byField, giveValue, useNamed, byMeans, clickVerb}
}

// Read adds the lines of a clause, or reports that it has no reading.
func Read(w *walk.Walk, c clause.Clause) bool {
	if w.Orders && w.Try(func() bool { rest, ok := ViaPlace(w, c); return ok && Read(w, rest) }) {
		return true
	}
	if to := clause.FirstOf(c.Phrases()).Noun; c.Verb == clause.Go && (to == clause.Page || to == clause.List) && w.Focus.New &&
		w.Pending != nil && !w.Pending.Confirm && !Settle(w) { // the record is saved before its form is left
		return false
	}
	if on := clause.FirstOf(c.Fronted); w.Orders && w.Blind() && on.Noun == clause.Tab && !on.Bare() && !on.Pronoun && !hasClicked(w, on) &&
		clickOn(w, c.Fronted[:1]) {
		c.Fronted = c.Fronted[1:]
	}
	switch plain, mayNeed := withoutNeed(c); {
	case len(c.Word) == 0:
		return false
	case mayNeed && w.Orders && !c.Negated:
		return ifNeeded(w, plain)
	case c.Verb == clause.Click && w.Try(func() bool { return clickUntilSorted(w, c) }):
		return true
	case c.Negated, len(c.Tail) > 0 && len(c.Tail.Without(nothingMore)) == 0 && c.Tail.Has(words.NewSet("else other others")):
		return w.Try(func() bool { return refrain(w, c) })
	case c.Word.Has(words.StemSet("increase decrease reduce raise lower")) && c.Tail.Has(words.NewSet("by")):
		return w.Missed("it gives a difference, and no value")
	case c.Word[0].Stem == "opt" && len(c.Tail) > 2 && c.Tail[0].Is("out"):
		c.Verb, c.Tail = clause.Untick, c.Tail[2:]
	case excepts(w, c):
		return w.Missed("no line picks records in that way")
	case c.Verb != clause.Wait && c.Verb != clause.Fill && slices.ContainsFunc(c.Tail, func(t sentence.Token) bool {
		return t.In(conditions) && !t.Proper && (!t.Is("or") || !isOneName(w, c.Tail))
	}):
		return w.Missed("it is done only on a condition, or in a manner, that no action line has")
	}
	return slices.ContainsFunc(readings(c.Verb), func(read reading) bool {
		return w.Try(func() bool {
			before := *w
			c, ok := prelude(w, withPlainEntry(withLinesJoined(c)))
			if !ok || !read(w, c) || tookItsPlace(w, c) || tookTheNeighbour(w, c) || missesItsRecord(w, c, &before) {
				return false
			}
			if also, is := asideStep(w, c); is {
				ifNeeded(w, also)
			} else if len(c.Aside) > 0 {
				w.Doubt("“%s” is taken for a remark", c.Aside)
			}
			w.Acts = append(slices.Clip(w.Acts), c.Word[0].Stem)
			w.NoteKinds(c.Phrases())
			return true
		})
	})
}

var (
	signingIn   = words.StemSet("sign log authenticate session")
	entering    = words.StemSet("fill enter type")
	emptied     = words.NewSet("empty blank")
	nothingMore = words.NewSet("nothing no none else other others one of the")
)

// prelude does what a clause's last phrase says of how it begins: "as vera", "without signing in", `with "Name" empty`.
func prelude(w *walk.Walk, c clause.Clause) (clause.Clause, bool) {
	at := slices.IndexFunc(c.Tail, func(t sentence.Token) bool { return !t.Proper && t.Is("as", "with", "without") })
	if at < 0 || at+1 == len(c.Tail) || c.Verb != clause.Go && c.Verb != clause.Click && c.Verb != clause.Submit {
		return c, true
	}
	how, last := c.Tail[at+1:], len(c.Tail)-at-2
	cut := c
	cut.Tail = c.Tail[:at]
	switch account, known := w.SpecFacts.Account(how, w.Account); {
	case c.Tail[at].Is("as") && known:
		return cut, w.Become(account)
	case c.Tail[at].Is("without") && how[0].In(signingIn):
		return cut, w.Become("")
	case c.Tail[at].Is("without") && how[0].In(entering):
		field := slices.DeleteFunc(slices.Clone(how[1:]), func(t sentence.Token) bool { return t.Is("in", "anything") })
		return cut, len(field) == 0 || empty(w, clause.Phrases(field))
	case c.Tail[at].Is("with") && how[last].In(emptied):
		return cut, empty(w, clause.Phrases(how[:last].Without(words.NewSet("left"))))
	}
	return c, true
}

func hasClicked(w *walk.Walk, p clause.Phrase) bool {
	return slices.ContainsFunc(w.Tab().Since(nil), func(step *tab) bool {
		do := step.Last().Do
		return do.Verb == action.Click && words.Same(do.Target.Name.Plain(), p.Words.Text())
	})
}

// refrain reads what is not to be done. It needs no line, unless a dialog waits for an answer.
func refrain(w *walk.Walk, c clause.Clause) bool {
	if c.Verb == clause.Confirm && (!w.Orders || !w.Blind()) { // what asks may be a page, of which the checks speak
		c.Verb = clause.Cancel
		return w.Try(func() bool { return settleDialog(w, c) }) || w.Orders && w.Doubt("nothing is done for it")
	}
	return w.Orders && w.Doubt("nothing is done for it")
}

// tookItsPlace reports whether a reading of "the star icon on the Basil card" has ended with a click on Basil itself.
func tookItsPlace(w *walk.Walk, c clause.Clause) bool {
	phrases, last := c.Phrases(), w.Tab().Last().Do
	if len(phrases) < 2 || phrases[0].Noun != clause.Icon && phrases[0].Noun != clause.Checkbox || len(w.Lines) == 0 ||
		last.Verb != action.Click || last.Target.Role != action.Link {
		return false
	}
	return slices.ContainsFunc(phrases[1:], func(p clause.Phrase) bool { return p.Words.Text() == last.Target.Name.Plain() })
}

// unread notes the phrases that a reading has no use for. It fails if one of them names something.
func unread(w *walk.Walk, phrases ...clause.Phrase) bool {
	for _, p := range phrases {
		if name, _ := p.Name(); len(name) > 0 {
			return w.Missed("“%s” has no place in the reading", p)
		}
		if !p.Bare() || p.Side != 0 || p.Nth != 0 {
			w.Doubt("“%s” is left over", p)
		}
	}
	return true
}
