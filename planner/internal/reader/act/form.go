package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var (
	sending  = words.StemSet("save submit update apply ok done create add send confirm continue post go publish search")
	refusing = words.StemSet("cancel no back close reset clear delete remove preview")
)

func leavePending(w *walk.Walk, verb string) bool {
	w.Pending = &walk.Pending{Verb: words.Stem(verb)}
	return true
}

// Settle ends what a business verb left open: it sends the form, or confirms.
func Settle(w *walk.Walk) bool {
	p := w.Pending
	w.Pending = nil
	switch {
	case p == nil:
		return true
	case p.Confirm:
		return w.Do(action.Line{Verb: action.ConfirmDialog}) && w.Doubt("the question that follows is answered with yes")
	case w.Blind(), w.Field == nil || w.Field.Form == 0 && w.Scene().Dialog == nil &&
		(len(w.Tab().View().Writes) > 0 || w.Tab().Page().Path != w.Tab().Parent().Page().Path):
		return true // the field saves by itself
	}
	fillRequired(w)
	return send(w, p.Verb) && w.Doubt("the form is sent by `%s`", w.Tab().Last().Do)
}

// submit reads "submit the form" and "save".
func submit(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	asItIs := func(p clause.Phrase) bool {
		return p.Prep == clause.Without || p.Prep == clause.With && (p.Negated || p.Words.Has(emptied)) || p.Words.Has(emptied) &&
			p.Prep == clause.Direct
	}
	// nothing has been entered, so there is nothing to take out
	if at := slices.IndexFunc(phrases, asItIs); at >= 0 && !w.Dirty && w.Seen() {
		w.Doubt("the form is sent as it stands")
		if w.Scene().Dialog != nil {
			return w.Do(action.Line{Verb: action.ConfirmDialog})
		}
		first := slices.IndexFunc(w.Scene().Controls, func(o control) bool {
			return o.Role == action.Field && o.Usable() && o.Area == outline.InMain && o.Form > 0
		})
		if first >= 0 {
			w.Field = &w.Scene().Controls[first]
		}
		return first >= 0 && send(w, c.Word[0].Stem)
	}
	if at := slices.IndexFunc(phrases, func(p clause.Phrase) bool { return p.Prep == clause.With }); at >= 0 {
		return len(phrases) == at+1 && len(phrases[at].Words) == 1 && clickOn(w, phrases[at:])
	}
	if !w.Dirty || len(phrases) > 1 || len(phrases) == 1 && slices.ContainsFunc(phrases[0].Words, token.IsValue) {
		return false
	}
	if w.Pending != nil {
		fillRequired(w)
	}
	w.Pending = nil
	return send(w, c.Word[0].Stem)
}

// send presses the button that sends the form being filled, or Enter in its last field.
func send(w *walk.Walk, verb string) bool {
	s := w.Scene()
	var best []outline.Control
	top := 0
	for _, c := range s.Controls {
		if score := sends(c, w.Field, verb); score > top {
			best, top = []outline.Control{c}, score
		} else if score == top && top > 0 && c.Name != best[0].Name {
			best = append(best, c)
		}
	}
	if len(best) > 1 {
		w.Doubt("%s could send the form as well", &best[1].Target)
	}
	if len(best) > 0 {
		return press(w, scene.Hit{Control: best[0], Aim: best[0].Target})
	}
	if last := w.Tab().Last().Do; last.Verb == action.Fill {
		return w.Do(action.Line{Verb: action.Press, Value: "Enter", Target: last.Target})
	} else if last.Verb == action.Select && !w.Blind() {
		return true // the choice took effect by itself
	}
	return w.Missed("nothing on %s is seen to send the form", w.Whereabouts())
}

// sends scores a control as the one that sends a field's form.
func sends(c outline.Control, field *outline.Control, verb string) (score int) {
	name := words.Stems(c.Name)
	if field == nil || field.Input == nil || !c.Usable() || c.Input != nil || c.OpensMenu || len(name) == 0 ||
		c.Area == outline.InNavigation && field.Area != c.Area && (field.Form == 0 || c.Form != field.Form || !c.Submit) {
		return 0
	}
	inForm := field.Form > 0 && c.Form == field.Form
	if name[0] == verb {
		score += 8
	} else if refusing[name[0]] || !inForm && (c.Form > 0 || c.Row > 0 || c.Role == action.Link || len(name) > 2) {
		return 0
	}
	if sending[name[0]] && (c.Role == action.Button || name[0] != "add" && name[0] != words.Stem("create")) {
		score += 6
	}
	if inForm && c.Submit {
		score += 12
	}
	if score > 0 {
		score += max(4-len(name), 0)
	}
	return score
}

// fillRequired makes up data for the required fields that the step has left empty. A second password gets the first.
func fillRequired(w *walk.Walk) {
	field := w.Field
	if field == nil {
		return
	}
	touched := map[string]bool{}
	for _, tab := range w.Tab().Since(nil) {
		touched[tab.Last().Do.Target.String()] = true
	}
	for _, c := range w.Scene().Controls {
		if c.Input == nil || !c.Usable() || c.Form != field.Form || field.Form == 0 && c.Area != outline.InDialog ||
			touched[c.Target.String()] {
			continue
		}
		line := action.Line{Verb: action.Fill, Target: &c.Target, Value: sample(c)}
		password, typed := w.Recall("password")
		switch {
		case c.Input.Type == "password" && typed:
			line.Value = password
		case !c.Input.Required || c.Input.Value != "" || c.Input.ReadOnly || c.Role == action.Checkbox || c.Role == action.Radio ||
			c.Role == action.Dropdown && len(c.Input.Options) == 0:
			continue
		default:
			w.Doubt("“%s” is made up for %s", line.Value.Plain(), &c.Target)
		}
		if c.Role == action.Dropdown {
			line.Verb = action.Select
		}
		w.Do(line)
		w.Note(c.Name, line.Value)
	}
}

// FillTable fills a form from a table of labels and values, which runs down or, with two rows, across.
func FillTable(w *walk.Walk, c clause.Clause, table [][]string) bool {
	c.Tail = c.Tail.Without(words.NewSet(":"))
	if c.Verb != clause.Fill && c.Verb != clause.Set || len(c.Phrases()) > 1 {
		return false
	}
	if len(table) == 2 && len(table[0]) != 2 && len(table[1]) == len(table[0]) {
		across := table
		table = nil
		for i, label := range across[0] {
			table = append(table, []string{label, across[1][i]})
		}
	}
	if c.Fronted = nil; slices.ContainsFunc(c.Tail, token.IsNaming) {
		c.Fronted = c.Phrases()
		c.Fronted[0].Prep = clause.In
	}
	quote := func(text string) token { return token{Kind: sentence.Quote, Text: text, Raw: ` "` + text + `"`} }
	for i, row := range table {
		if len(row) != 2 {
			return false
		}
		c.Verb, c.Tail = clause.Set, slices.Concat(sentence.Tokens{quote(row[0])}, sentence.Tokenize(" to", nil),
			sentence.Tokens{quote(row[1])})
		if (i > 0 || scene.Plain(row[1]) != "value") && !enter(w, c) {
			return false
		}
	}
	return true
}
