package act

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

// tryPath reads "try /admin".
func tryPath(w *walk.Walk, c clause.Clause) bool {
	return c.Word[0].Is("try") && len(c.Tail) == 1 && openPath(w, c)
}

// editAt reads "edit the Kale packet (/packets/3/edit)", where the address is that of the form.
func editAt(w *walk.Walk, c clause.Clause) bool {
	return c.Word[0].Is("edit") && len(c.Phrases()) == 1 && c.Source[len(c.Source)-1].Is(")") && openPath(w, c)
}

// inAddressBar reads "enter /admin in the address bar".
func inAddressBar(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	return len(phrases) == 2 && phrases[1].Said.Text() == "address bar" && openPath(w, c)
}

// useAsValue reads "use ann as the login" and "use abc for both passwords".
func useAsValue(w *walk.Walk, c clause.Clause) bool {
	c.Verb = clause.Fill
	return c.Word[0].Is("use") && c.Tail.Has(words.NewSet("as for")) && enterSeen(w, c)
}

// switchOver reads "switch from List to Board" as a click on the second.
func switchOver(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if c.Word[0].Stem != "switch" || len(phrases) < 2 || phrases[0].Prep != clause.From || phrases[1].Prep != clause.To {
		return false
	}
	phrases[1].Prep = clause.Direct
	return clickOn(w, phrases[1:2]) && unread(w, phrases[2:]...)
}

// confirmPassword reads "confirm your current password" as typing it.
func confirmPassword(w *walk.Walk, c clause.Clause) bool {
	if c.Verb != clause.Confirm || len(c.Tail) == 0 || !c.Tail[len(c.Tail)-1].Is("password") || !c.Tail.Has(own) {
		return false
	}
	c.Verb = clause.Fill
	return enterSeen(w, c)
}

var heldClick = regexp.MustCompile(`(?i)^(\w+)[-+]click$`)

// clickHolding reads "Ctrl+click the second row".
func clickHolding(w *walk.Walk, c clause.Clause) bool {
	said := heldClick.FindStringSubmatch(c.Word[0].Text)
	if said == nil || modifiers[strings.ToLower(said[1])] == "" {
		return false
	}
	var line action.Line
	w.Try(func() bool {
		if clickOn(w, c.Phrases()) {
			line = w.Tab().Last().Do
		}
		return false
	})
	line.Value = action.Literal(modifiers[strings.ToLower(said[1])])
	return line.Verb == action.Click && w.Do(line)
}

var running = words.StemSet("run execute")

// runText reads "run: SELECT 1". The text goes into the page's editor, and the button that runs it is pressed.
func runText(w *walk.Walk, c clause.Clause) bool {
	at := slices.IndexFunc(c.Tail, token.IsNaming)
	if !c.Word.Has(running) || at < 0 || !w.Seen() || len(c.Tail[:at].Without(sheets).Without(atTheEnd).Without(words.NewSet("this"))) > 0 {
		return false
	}
	if !inEditor(w, action.Line{Verb: action.Fill, Value: action.Literal(clause.Spelled(c.Tail[at:]))}) {
		return false
	}
	buttons := slices.DeleteFunc(slices.Clone(w.Scene().Controls), func(o control) bool {
		return o.Role != action.Button || !o.Usable() || !sentence.Tokenize(o.Name, nil).Has(running)
	})
	return len(buttons) > 0 && press(w, scene.Hit{Control: buttons[0], Aim: buttons[0].Target}) &&
		w.Doubt("it is run by %s", &buttons[0].Target)
}

// enterInTurn reads "enter ann / secret" as the values of a form's first empty fields.
func enterInTurn(w *walk.Walk, c clause.Clause) bool {
	tail := c.Tail[slices.IndexFunc(c.Tail, func(t token) bool { return t.Is(":") })+1:]
	values := strings.Split(tail.String(), " / ")
	if len(values) < 2 || slices.ContainsFunc(clause.Phrases(tail), func(p clause.Phrase) bool { return p.Prep != clause.Direct }) {
		return false
	}
	page := w.Scene()
	if w.Blind() && w.Left {
		page = walk.SceneOf(w.Stage.Start(""))
	}
	byForm := map[int][]control{}
	for _, o := range page.Controls {
		if o.Role == action.Field && o.Usable() && o.Form > 0 && page.Forms[o.Form-1].Method != "GET" && o.Input.Value == "" &&
			o.Name != "" &&
			o.Column == "" {
			byForm[o.Form] = append(byForm[o.Form], o)
		}
	}
	var fields []control
	for _, some := range byForm {
		if len(some) >= len(values) {
			if fields != nil {
				return false
			}
			fields = some
		}
	}
	// A password and its repetition are not what a list of names and addresses means.
	if plain := slices.DeleteFunc(slices.Clone(fields),
		func(o control) bool { return o.Input.Type == "password" }); len(plain) >= len(values) {
		fields = plain
	}
	for i, field := range fields[:min(len(fields), len(values))] {
		line := action.Line{Verb: action.Fill, Target: &field.Target, Value: action.Literal(strings.Trim(values[i], `"'`))}
		if !w.Move(rehearse.Move{Do: line, Unseen: w.Blind()}) {
			return false
		}
		w.Note(field.Name, line.Value)
		w.Field, w.Dirty = &field, true
	}
	return len(fields) > 0 && w.Doubt("the values are taken for the form's first fields, in their order")
}

// clickAside reads "click the funnel (Only overdue)" by the name in brackets, if a control bears just that.
func clickAside(w *walk.Walk, c clause.Clause) bool {
	name := c.Aside
	if at := slices.IndexFunc(name, clause.IsQuoted); at >= 0 { // its tooltip
		name = name[at : at+1]
	}
	if len(name) == 0 || !name[0].IsNaming() || slices.ContainsFunc(clause.FirstOf(c.Phrases()).Words, token.IsNaming) || w.Blind() {
		return false
	}
	hit, ok := w.Scene().Find(scene.Want{Object: verbPhrase(name), Near: w.Field, Row: w.Focus.Name})
	w.Take(hit)
	return ok && hit.Usable() && hit.Score > scene.Whole && press(w, hit)
}

// clickPageNumber reads "click page 2" as the pager's link of that number.
func clickPageNumber(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) == 0 || phrases[0].Noun != clause.Page || len(phrases[0].Words) != 1 || phrases[0].Words[0].Kind != sentence.Number {
		return false
	}
	number := phrases[0].Words[0].Text
	at := slices.IndexFunc(w.Scene().Controls, func(o control) bool {
		return o.Usable() && o.Input == nil && (o.List != 1 || o.Row == 0) && (o.Name == number || scene.Plain(o.Name) == "page "+number)
	})
	if at < 0 {
		return number == "2" && w.Scene().Paged && w.Do(action.Line{Verb: action.NextPage})
	}
	link := w.Scene().Controls[at]
	return press(w, scene.Hit{Control: link, Aim: link.Target}) && unread(w, phrases[1:]...)
}

var ofARecord = words.StemSet("name title subject number id value link text date count shown displayed")

// clickInRecord reads "the name of Basil", and "the number in its Supplier cell".
func clickInRecord(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) < 2 || w.Blind() {
		return false
	}
	if what := phrases[0].Source.Without(sentence.Articles); len(what.Without(ofARecord)) > 0 &&
		(phrases[1].Noun != clause.Column || !what[len(what)-1].In(ofARecord) || slices.ContainsFunc(what, token.IsNaming)) {
		return false
	}
	if label, is := w.Scene().Caption(phrases[1].Words); is && phrases[1].Noun == clause.Thing && !w.Scene().IsRecord(label) &&
		(phrases[1].Prep == clause.Under || phrases[1].Prep == clause.Beside) && len(phrases) == 2 {
		if link := (&action.Target{Role: action.Link, In: scene.Named(action.Cell, label)}); isThere(w, link) {
			return w.Do(action.Line{Verb: action.Click, Target: link}) && w.Doubt("“%s” is taken to mean %s", phrases[0], link)
		}
	}
	if phrases[1].Noun != clause.Column {
		_, _, isRecord := w.Scene().Record(phrases[1].Words)
		isName := phrases[0].Definite && phrases[0].Source.Has(Naming) && phrases[1].Prep == clause.Of
		phrases[1].Prep = clause.Direct
		return isRecord && isName && clickOn(w, phrases[1:])
	}
	cell, ok := cellOf(w, phrases[1:])
	return ok && w.Do(action.Line{Verb: action.Click, Target: &action.Target{Role: action.Link, In: cell}})
}
