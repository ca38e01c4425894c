package ground

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

// This file finds the request behind a form that the page itself refuses to send.

// validated learns that request by a dry probe of the form with valid values.
func (d *draft) validated() (refusal, bool) {
	var last entry
	for _, e := range d.entries {
		if e.part == when && e.tab != nil {
			last = e
		}
	}
	if last.tab == nil || last.tab.View().Blind || len(last.tab.View().Writes) > 0 || last.tab.StoodIn() || last.tab.Page().SignIn {
		return refusal{}, false
	}
	r := refusal{
		account: last.account, form: last.tab, text: d.quotedError(last.tab), source: "the request that a dry probe of " + last.tab.Page().Path + " held back",
		rationale: "The page refuses this value before it sends anything, so only a direct request shows whether the backend refuses it too.",
	}
	send, refuses := d.refusedSend(&r)
	if refuses {
		r.request = d.template(r.form, send)
	}
	return r, r.request != nil
}

// refusedSend finds the move that would send the form, if the page refuses that, and takes r back to the form.
func (d *draft) refusedSend(r *refusal) (scout.Move, bool) {
	tab, page := r.form, r.form.Page()
	complains := r.text != "" || len(page.Errors) > len(tab.Parent().Page().Errors)
	if verb := tab.Last().Do.Verb; verb == action.Click || verb == action.Press && tab.Last().Do.Value == "Enter" {
		if complains {
			r.form = tab.Parent()
			return tab.Last(), true
		}
	}
	buttons := scout.Best(page, func(c outline.Control) int { return submits(c, &pending{form: formOf(tab)}) })
	for _, denied := range d.denied {
		label := mention{label: denied.target.Name.Plain(), exact: true, role: action.Control}
		if found := scout.Best(page, label.score); len(found) == 1 && found[0].Disabled && found[0].Row == 0 {
			return scout.Click(found[0]), true
		}
	}
	if len(buttons) != 1 || !complains || len(page.Errors) == 0 && !complaint.MatchString(r.text.Plain()) {
		return scout.Move{}, false
	}
	send := scout.Click(buttons[0])
	return send, buttons[0].Disabled || len(tab.After(send).View().Writes) == 0
}

var (
	complaint = regexp.MustCompile(`(?i)\b(?:must|required|valid|invalid|too|at (?:least|most)|cannot|can't|not|please)\b`)
	// A page that finds nothing to save refuses no value.
	nothingNew = regexp.MustCompile(`(?i)\bno changes\b|\bnothing to\b`)
)

func formOf(tab *scout.Tab) int {
	return (&draft{tabs: map[string]*scout.Tab{"": tab}}).formInUse()
}

// quotedError is the text of the Then that the last move brought up.
func (d *draft) quotedError(tab *scout.Tab) action.Text {
	page := tab.Page()
	shown := page.Text + "\n" + strings.Join(page.Errors, "\n")
	if page.Dialog != nil {
		shown += "\n" + page.Dialog.Text
	}
	for _, e := range d.entries {
		if t := e.Do.Subject.Target; e.part == then && e.Do.Test == action.IsShown && t != nil && t.Role == action.Words {
			said := t.Name.Plain()
			isNew := slices.Contains(page.Errors, said) || !strings.Contains(tab.Parent().Page().Text, said)
			if strings.Contains(shown, said) && isNew && !nothingNew.MatchString(said) {
				return t.Name
			}
		}
	}
	return ""
}

// swap is a field that the probe gives a valid value.
type swap struct {
	field   outline.Control
	valid   action.Text
	refused string
	restore bool // the request is to hold the refused value
}

func (s swap) toggles() bool { return s.field.Role == action.Checkbox || s.field.Role == action.Radio }

func (s swap) move() scout.Move {
	line := fill(&s.field.Target, s.valid)
	switch {
	case s.toggles():
		line = action.Line{Verb: action.Tick, Target: line.Target}
	case s.field.Role == action.Dropdown:
		line.Verb = action.Select
	}
	return scout.Move{Do: line}
}

// mostTries bounds the probes of one form.
const mostTries = 10

// template sends the form with valid values until the page lets it go, and puts the refused ones back.
func (d *draft) template(form *scout.Tab, send scout.Move) *action.Request {
	tries := d.repairs(form)
	for _, swaps := range tries[:min(len(tries), mostTries)] {
		tab := form
		for _, s := range swaps {
			tab = tab.After(s.move())
		}
		if slices.ContainsFunc(tab.Page().Controls, func(c outline.Control) bool { return c.Disabled && c.Target.String() == send.Do.Target.String() }) {
			continue
		}
		if held := confirmed(tab.After(send)); len(held) > 0 {
			return rewrite(held[0], swaps)
		}
	}
	return nil
}

// repairs lists ways to make a form valid, those that blame the fewest fields first.
// A field that is not to blame stays valid, so that the backend has just one reason to refuse.
func (d *draft) repairs(form *scout.Tab) [][]swap {
	given, blank := d.suspects(form)
	required := slices.DeleteFunc(slices.Clone(blank), func(s swap) bool { return !s.field.Input.Required })
	var tries [][]swap
	try := func(blamed, others []swap) {
		swaps := slices.Concat(blamed, others)
		for i := range blamed {
			swaps[i].restore = true
		}
		if len(blamed) > 0 {
			tries = append(tries, swaps)
		}
	}
	fillers := [][]swap{required}
	if len(blank) > len(required) {
		fillers = append(fillers, blank)
	}
	said := words.Stems(joined(d.behavior.Then))
	for _, others := range fillers {
		isNamed := func(s swap) bool { return words.Shared(said, nameStems(s.field)) > 0 }
		if blamed := slices.DeleteFunc(slices.Clone(others), func(s swap) bool { return !isNamed(s) }); len(blamed) > 0 {
			try(blamed, slices.DeleteFunc(slices.Clone(others), isNamed))
		} else {
			try(others, nil)
		}
		for i := range given {
			try(given[i:i+1], others)
		}
	}
	for _, s := range given { // a script's own rule may want something else
		for _, s.valid = range otherValues(s, joined(d.behavior.Then)) {
			try([]swap{s}, fillers[len(fillers)-1])
		}
	}
	if len(given) > 1 {
		tries = tries[:min(len(tries), mostTries-1)]
		try(given, blank)
	}
	return tries
}

// suspects parts a form's fields into those that hold something or were set, the last one set first, and those left blank.
func (d *draft) suspects(form *scout.Tab) (given, blank []swap) {
	typed, chosen := map[string]string{}, map[string]bool{}
	for _, tab := range form.Since(nil) {
		if line := tab.Last().Do; line.Verb == action.Fill {
			typed[line.Target.String()] = line.Value.Plain()
		}
	}
	all, in := fields(form.Page()), formOf(form)
	for _, c := range all {
		chosen[c.Input.Param] = chosen[c.Input.Param] || c.Role == action.Radio && c.Input.Checked
	}
	var preset []swap
	for i, c := range all {
		value, touched := typed[c.Target.String()]
		s := swap{field: c, valid: validValue(c, i), refused: value}
		switch {
		case in != 0 && c.Form != in || c.Role == action.Radio && chosen[c.Input.Param] || c.Input.Checked:
		case s.toggles():
			chosen[c.Input.Param] = true
			if c.Input.Required || words.Shared(words.Stems(joined(d.behavior.When)+" "+joined(d.behavior.Then)), nameStems(c)) > 0 {
				blank = append(blank, s)
			}
		case c.Role == action.Dropdown:
			if len(c.Input.Options) > 1 && (c.Input.Value == "" || c.Input.Value == c.Input.Options[0] && prompting.MatchString(c.Input.Value)) {
				blank = append(blank, s)
			}
		case !takesText(c):
		case touched:
			given = append([]swap{s}, given...)
		case c.Input.Value == "":
			blank = append(blank, s)
		default:
			s.refused = c.Input.Value
			preset = append(preset, s)
		}
	}
	return append(given, preset...), blank
}

var prompting = regexp.MustCompile(`(?i)^\W*(?:$|choose|select|pick|please)`)

// confirmed gives the writes that a move would send, after a yes to the dialog that it may open.
func confirmed(tab *scout.Tab) []result.Stopped {
	if dialog := tab.Page().Dialog; dialog != nil && (dialog.Native || tab.Parent().Page().Dialog == nil) {
		tab = tab.After(scout.Move{Do: action.Line{Verb: action.ConfirmDialog}, Probe: true})
	}
	return tab.View().Writes
}
