package act

import (
	"path"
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

// choose reads "select X": an option of a dropdown, a box or radio, a record's row, or an item to click. The best fit wins.
func choose(w *walk.Walk, c clause.Clause) bool {
	if slices.ContainsFunc(c.Phrases(), isByBox) {
		c.Verb = clause.Tick
		return tick(w, c)
	}
	if n := len(c.Fronted) - 1; n >= 0 && c.Fronted[n].Noun == clause.Radio && c.Fronted[0].Prep == clause.Of { // they are all named
		c.Verb, c.Tail, c.Fronted = clause.Tick, slices.Concat(c.Tail, sentence.Tokenize(" radio", nil)), nil
		return tick(w, c)
	}
	phrases := c.Phrases()
	toClick, ok := wantOf(w, scene.ToClick, phrases)
	if !ok || phrases[0].Pronoun && w.Blind() {
		return false
	}
	if last := w.Tab().Last(); w.Blind() && w.Into && last.Do.Verb == action.Click && len(phrases) == 1 {
		field := *last.Do.Target
		field.Role = action.Field
		value, ok := valueOf(w, c.Tail, scene.Field(field.Name.Plain()))
		w.Note(field.Name.Plain(), value)
		w.Dirty = true
		return ok && w.Move(rehearse.Move{Do: action.Line{Verb: action.Select, Target: &field, Value: value}, Unseen: true})
	}
	if len(phrases) == 2 && phrases[1].Noun == clause.Dropdown && w.Tab().Starved() && !w.Scene().Shows(phrases[1].Words.Text()) {
		return false // it is in a form that never came
	}
	if w.Blind() {
		named := slices.ContainsFunc(phrases[1:], func(p clause.Phrase) bool {
			return p.Noun == clause.Thing && !p.Words.Has(words.StemSet("suggestion")) || p.Noun.IsField() || p.Noun == clause.List &&
				!p.Bare()
		})
		named = named && slices.ContainsFunc(phrases[1:], func(p clause.Phrase) bool {
			return p.Prep != clause.Under && p.Noun != clause.Sidebar && p.Side == 0 && !p.Words.Has(words.NewSet("sidebar"))
		})
		named = named && phrases[1].Noun != clause.Link && phrases[1].Noun != clause.Button
		return !named && !w.Awaits() && clickOn(w, phrases)
	}
	toTick := toClick
	toTick.Use = scene.ToTick
	s := w.Scene()
	clickable, _ := s.Find(toClick)
	box, _ := s.Find(toTick)
	if found := entries(w, c); len(found) > 0 && (found[0].hit.Option != "" || found[0].hit.Score >= scene.Whole) &&
		(len(found[0].field) > 0 || !clickable.Usable() || clickable.Score < scene.Whole || w.Awaits() || found[0].hit.Option != "" &&
			!s.Fresh(clickable.Control)) &&
		(box.Score < scene.Whole || len(found[0].field) > 0 && len(found[0].hit.Doubts) <= len(box.Doubts)) {
		return false
	}
	c.Verb = clause.Tick
	isRecord := clickable.Row > 0 && clickable.Record == "" && len(s.Lists[clickable.List-1].Columns) > 0
	if isRecord && clickable.Role == action.Link && w.Orders && phrases[0].Noun == clause.Thing && !w.Ahead.Has(inBulk) &&
		len(w.Picked) == 0 &&
		(len(w.Ahead) < 2 || !w.Ahead[0].Is("and", ",") || !w.Ahead[1].IsNaming()) {
		return clickOn(w, phrases) // it is opened, since nothing is then done to what is ticked
	}
	return (box.Score >= clickable.Score && (box.Score > 0 || phrases[0].Noun != clause.Thing) || isRecord) && w.Try(func() bool {
		return tick(w, c)
	}) || clickOn(w, phrases)
}

// selectByLink reads "select Basil" where each record has a control that bears the verb itself.
func selectByLink(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) != 1 || w.Blind() || namesakes(w, c.Word.Text()) < 2 {
		return false
	}
	phrases[0].Prep = clause.Beside
	hit, ok := w.Scene().Find(scene.Want{Object: route.Phrase(c.Word.Text(), clause.Thing), Scopes: phrases})
	return ok && len(hit.Doubts) == 0 && hit.Record != "" && hit.Usable() && press(w, hit) && w.Doubt("it is done with %s", &hit.Aim)
}

var inBulk = words.StemSet(
	"delete remove bulk batch action apply compare export move archive mark selected checked ticked go toolbar enable disable merge")

// pickOffered reads a click on an option of the select that the step has just opened.
func pickOffered(w *walk.Walk, c clause.Clause) bool {
	if w.Field == nil || w.Field.Role != action.Dropdown || !w.Awaits() {
		return false
	}
	c.Verb = clause.Select
	return slices.ContainsFunc(w.Field.Input.Options, func(o string) bool {
		return scene.Plain(o) == scene.Plain(plainValue(c.Tail))
	}) && enter(w, c)
}

// onlyLookedAt are the things that "check" does not tick.
var onlyLookedAt = []clause.Noun{clause.Menu, clause.Bar, clause.Sidebar, clause.Footer, clause.Section, clause.Page, clause.List,
	clause.Form, clause.Dialog, clause.Heading, clause.Title, clause.Address}

// isByBox recognises "with their checkboxes".
func isByBox(p clause.Phrase) bool {
	return p.Prep == clause.With && p.Noun == clause.Checkbox && !p.Joined && !slices.ContainsFunc(p.Words, token.IsNaming)
}

// tick turns a box, a switch or a radio on or off. A record's name stands for the box in its row.
func tick(w *walk.Walk, c clause.Clause) bool {
	line := action.Line{Verb: action.Tick}
	n := len(c.Tail) - 1
	if c.Verb == clause.Untick || n > 0 && c.Tail[n].Is("off") {
		line.Verb = action.Untick
	}
	if n > 0 && c.Tail[n].Is("on", "off") {
		c.Tail = c.Tail[:n]
	}
	phrases := c.Phrases()
	if c.Word.Has(words.StemSet("check")) && (slices.Contains(onlyLookedAt, clause.FirstOf(phrases).Noun) || len(c.Tail) > 0 &&
		c.Tail[len(c.Tail)-1].Is("fields", "columns")) {
		return false
	}
	phrases = slices.DeleteFunc(phrases, isByBox)
	if len(phrases) > 1 && phrases[0].Bare() && (phrases[0].Noun.IsField() || phrases[0].Noun == clause.Row) &&
		phrases[len(phrases)-1].Joined {
		phrases = phrases[1:] // "the boxes for A and B"
	}
	if named := recordsSpokenOf(w, phrases); named != nil {
		phrases = named
	}
	if len(phrases) == 2 && phrases[0].Bare() && phrases[1].Both || len(phrases) == 1 && phrases[0].Both {
		hits := w.Scene().Rank(scene.Want{Use: scene.ToTick, Object: clause.Phrase{Noun: clause.Checkbox}})
		hits = slices.DeleteFunc(hits, func(h scene.Hit) bool { return h.Row == 0 || !h.Usable() })
		return len(hits) == 2 && use(w, hits[0], line) && use(w, hits[1], line) &&
			w.Doubt("the two boxes in the list are taken to be meant")
	}
	boxes := 1
	for boxes < len(phrases) && phrases[boxes].Joined {
		boxes++
	}
	for _, p := range phrases[:min(boxes, len(phrases))] {
		if p.Negated {
			w.Doubt("“%s” is left as it is", p)
			continue
		}
		if p.Noun == clause.Field && p.Said[0].Stem == "box" {
			p.Noun = clause.Checkbox
		}
		want, ok := wantOf(w, scene.ToTick, append([]clause.Phrase{p}, phrases[boxes:]...))
		inRow := want
		inRow.Object, inRow.Scopes = clause.Phrase{Noun: clause.Checkbox}, append(slices.Clip(want.Scopes), p)
		inRow.Scopes[len(want.Scopes)].Noun = clause.Row
		seen := func(want scene.Want) func() bool {
			return func() bool {
				hit, ok := find(w, want, false)
				if ok {
					w.Field, w.Dirty = &hit.Control, true
				}
				if ok && hit.Record != "" && line.Verb == action.Tick {
					w.Picked = append(slices.Clip(w.Picked), hit.Record)
				}
				return ok && use(w, hit, line)
			}
		}
		unseen := func() bool {
			if line.Target, ok = spelledOut(w, want, action.Checkbox); ok && line.Verb == action.Tick && line.Target.In != nil &&
				line.Target.In.Role == action.Row {
				w.Picked = append(slices.Clip(w.Picked), line.Target.In.Name.Plain())
			}
			return ok && ((p.Noun == clause.Thing || p.Noun == clause.Item) && !c.Word.Has(words.StemSet("select choose pick highlight")) ||
				p.Noun == clause.Checkbox || p.Noun == clause.Radio) && w.Move(rehearse.Move{Do: line, Unseen: true})
		}
		if !ok || !w.Any(seen(want), func() bool { return !p.Noun.IsField() && seen(inRow)() }, unseen) {
			return false
		}
	}
	return len(phrases) > 0
}

// recordsSpokenOf gives the records for "those two packets": the ones in sight that the behavior has named, if they are so many.
func recordsSpokenOf(w *walk.Walk, phrases []clause.Phrase) (named []clause.Phrase) {
	if len(phrases) == 2 && phrases[0].Bare() {
		phrases = phrases[1:]
	}
	said := clause.FirstOf(phrases).Source
	if len(phrases) != 1 || len(said) < 2 || len(said) > 3 || !said[0].Is("those", "these", "both", "the") {
		return nil
	}
	n, counted := said[1].Count()
	if said[0].Is("both") {
		n, counted = 2, true
	}
	var rows []int
	for _, o := range w.Scene().Controls {
		if counted && o.Role == action.Link && o.List == 1 && o.Row > 0 && !slices.Contains(rows, o.Row) && words.Holds(w.Behind, o.Name) {
			p := route.Phrase(o.Name, clause.Thing)
			p.Joined = len(named) > 0
			rows, named = append(rows, o.Row), append(named, p)
		}
	}
	if len(named) != n || n < 2 {
		return nil
	}
	w.Doubt("“%s” is taken for the records that were named before", said)
	return named
}

// switchOn reads "enable the account" as a verb, unless the clause speaks of a box.
func switchOn(w *walk.Walk, c clause.Clause) bool {
	return !c.Word.Has(words.StemSet("tick untick uncheck")) && !slices.ContainsFunc(c.Phrases(), func(p clause.Phrase) bool {
		return p.Noun.IsField()
	}) && byVerb(w, c)
}

// upload gives a file to the field that the clause names, or to the page's only one.
func upload(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) == 0 {
		return false
	}
	name, _ := phrases[0].Name()
	file := clause.Spelled(name)
	if path.Ext(file) == "" || c.Verb != clause.Upload && phrases[0].Noun != clause.File {
		return c.Verb == clause.Upload && w.Missed("it names no file; put one beside the plan, and give its name")
	}
	where := phrases[1:]
	if len(where) == 0 {
		where = []clause.Phrase{{}}
	}
	want, _ := wantOf(w, scene.ToUpload, where)
	line := action.Line{Verb: action.Upload, Value: action.Literal(file)}
	w.Note("file", line.Value)
	any := scene.Want{Use: scene.ToUpload}
	button := want
	button.Use = scene.ToClick
	for _, want := range []scene.Want{want, button, any} {
		if hit, ok := w.Scene().Find(want); ok {
			if w.Take(hit); want.Object.Bare() && !where[0].Bare() {
				w.Doubt("“%s” is taken to mean %s", where[0], &hit.Target)
			}
			line.Target = &hit.Aim
			return w.Do(line)
		}
	}
	var ok bool
	line.Target, ok = spelledOut(w, want, action.Field)
	return ok && w.Move(rehearse.Move{Do: line, Unseen: true})
}

var (
	agreeing  = words.NewSet("ok okay yes confirm")
	declining = words.NewSet("cancel no")
)

// answerDialog reads a click on a button of the browser's own dialog.
func answerDialog(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) == 0 || len(phrases[0].Words) != 1 {
		return false
	}
	name := scene.Plain(phrases[0].Words[0].Text)
	dialog := w.Scene().Dialog
	inDialog := slices.ContainsFunc(phrases[1:], func(p clause.Phrase) bool { return p.Noun == clause.Dialog || p.Noun == clause.Message })
	wasAsked := w.Subject != nil && (w.Subject.Role == action.Dialog || w.Subject.In != nil && w.Subject.In.Role == action.Dialog)
	if (dialog == nil || !dialog.Native) && (!w.Blind() || (name != "ok" || !inDialog) && (name != "ok" && name != "cancel" || !wasAsked)) {
		return false
	}
	line := action.Line{Verb: action.ConfirmDialog}
	if w.Pending = nil; declining[name] {
		line.Verb = action.CancelDialog
	} else if !agreeing[name] {
		w.Doubt("“%s” is taken for the OK of the browser's dialog", phrases[0])
	}
	return w.Do(line)
}

// answerInPage reads "answer yes" where the question has come up in the page itself, with a control for each answer.
func answerInPage(w *walk.Walk, c clause.Clause) bool {
	answer := clause.FirstOf(c.Phrases()).Words
	if name := scene.Plain(answer.Text()); !agreeing[name] && !declining[name] ||
		slices.ContainsFunc(c.Tail[len(answer):], token.IsNaming) {
		return false
	}
	hit, ok := w.Scene().Find(scene.Want{Object: verbPhrase(answer)})
	return ok && hit.Score >= scene.Whole && w.Scene().Fresh(hit.Control) && press(w, hit) && w.Doubt("it is answered with %s", &hit.Target)
}

// answerPrompt types into the browser's own prompt.
func answerPrompt(w *walk.Walk, c clause.Clause) bool {
	quote, quoted := (clause.Phrase{Words: c.Tail}).Quoted()
	dialog := w.Scene().Dialog
	prompted := dialog != nil && dialog.Native && c.Verb == clause.Fill || c.Tail.Has(words.NewSet("prompt")) &&
		(dialog == nil || dialog.Native) && (c.Verb == clause.Fill || c.Word[0].Stem == "answer")
	return quoted && prompted && w.Do(action.Line{Verb: action.ConfirmDialog, Value: action.Literal(quote.Text)})
}

var asking = words.StemSet("alert question deletion removal action browser warning change")

// closePart reads "close the panel" by the control that says so, or else by the key.
func closePart(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if !w.Orders || !w.Stage.Sees() || c.Word[0].Stem != words.Stem("close") || len(phrases) == 0 ||
		!slices.Contains([]clause.Noun{clause.Section, clause.Sidebar, clause.Menu, clause.Dropdown, clause.Window}, phrases[0].Noun) {
		return false
	}
	return w.Do(action.Line{Verb: action.Press, Value: "Escape"}) && w.Doubt("it is closed with the Escape key")
}

// settleDialog says yes or no to the dialog, or to a page that only asks.
func settleDialog(w *walk.Walk, c clause.Clause) bool {
	line := action.Line{Verb: action.ConfirmDialog}
	if c.Verb == clause.Cancel {
		line.Verb = action.CancelDialog
	}
	if w.Pending != nil && !w.Pending.Confirm && w.Scene().Dialog == nil && !Settle(w) {
		return false
	}
	open := w.Scene().Dialog != nil || w.Pending != nil && w.Pending.Confirm || w.Blind() && w.Orders &&
		c.Word[0].Stem != words.Stem("close")
	for _, p := range c.Phrases() {
		quote, quoted := p.Quoted()
		switch {
		case p.Prep == clause.With && w.Scene().Dialog != nil && w.Scene().Dialog.Native && len(p.Words) == 1:
			if declining[scene.Plain(p.Words[0].Text)] {
				line.Verb = action.CancelDialog
			}
		case p.Prep == clause.With && !quoted && w.Blind() && len(p.Source) < 3 && len(c.Phrases()) < 3:
			w.Doubt("“%s” is taken for the button that says so", c.Tail)
		case p.Prep == clause.With:
			return clickOn(w, []clause.Phrase{p})
		case p.Noun == clause.Message && c.Word[0].Stem == words.Stem("close") && w.Orders && !w.Seen() && w.Stage.Sees():
			if quoted {
				w.ExpectText(quote.Text)
			}
			closer := &action.Target{Role: action.Control, Name: "Close", Like: true}
			return w.Move(rehearse.Move{Do: action.Line{Verb: action.Click, Target: closer}, Unseen: true}) &&
				w.Doubt("%s is sought on a page that planning cannot see", closer)
		case quoted && (p.Noun == clause.Dialog || p.Noun == clause.Page || p.Noun == clause.Message || p.Prep == clause.To):
			w.ExpectText(quote.Text)
		case c.Verb == clause.Confirm && declining[scene.Plain(p.Words.Text())]:
			line.Verb = action.CancelDialog
		case p.Noun == clause.Dialog, p.Has(asking), agreeing[scene.Plain(p.Words.Text())], p.Words.Text() == "confirm", open && p.Pronoun:
		case open && p.Definite && len(p.Words) <= 2 && !slices.ContainsFunc(p.Words, token.IsNaming) &&
			(p.Prep == clause.On && p.Has(words.NewSet("page screen")) || p.Prep == clause.Direct && c.Verb == clause.Confirm &&
				slices.Contains(w.Acts, p.Source[len(p.Source)-1].Stem)):
		default:
			return false
		}
	}
	w.Pending = nil
	return w.Do(line)
}
