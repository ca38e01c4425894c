package second

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
)

// This file finds the request behind a form that the page itself refuses to send.

// field is one that the step filled or left blank.
type field struct {
	outline.Control
	given action.Text // what the step left in it
	valid action.Text // what a probe puts in its place
}

func (f field) toggles() bool { return f.Role == action.Checkbox || f.Role == action.Radio }

func (f field) mend() rehearse.Move {
	line := action.Line{Verb: action.Fill, Target: &f.Target, Value: f.valid}
	if f.toggles() {
		line = action.Line{Verb: action.Tick, Target: &f.Target}
	} else if f.Role == action.Dropdown {
		line.Verb = action.Select
	}
	return rehearse.Move{Do: line}
}

// form is a filled form, and the move that would send it.
type form struct {
	tab          *rehearse.Tab
	send         rehearse.Move
	typed, blank []field // the last one typed first
}

// probe sends the form with some fields mended. It reports false if the page could not be made to try.
func (f form) probe(mended []field) (held []result.Stopped, tried bool) {
	tab := f.tab
	for _, one := range mended {
		tab = tab.After(one.mend())
	}
	if button := f.send.Do.Target; button != nil && slices.ContainsFunc(tab.Page().Controls, func(c outline.Control) bool {
		return c.Disabled && c.Target.String() == button.String()
	}) {
		return nil, true
	}
	tab = tab.After(f.send)
	return sent(tab), tab.View().Trouble == ""
}

// mostTries bounds the search for values that a form accepts.
const mostTries = 10

// validated learns the request by an experiment: the page sends the form once some fields are
// mended, and refuses it again when just one of them is left as the step had it.
func (s *search) validated() (refusal, bool) {
	if len(s.moves) == 0 {
		return refusal{}, false
	}
	last := s.moves[len(s.moves)-1]
	r := refusal{
		account: last.Account, text: s.quotedError(last.Tab), source: "the request that a dry probe of " + last.Tab.Page().Path +
			" held back",
		rationale: "The page refuses this value before it sends anything, so only a direct request shows whether the backend refuses it " +
			"too.",
	}
	f, refuses := s.refusedForm(last.Tab, r.text)
	if !refuses || !s.sortFields(&f) {
		return r, false
	}
	tries := s.repairs(f)
	for _, mended := range tries[:min(len(tries), mostTries)] {
		held, _ := f.probe(mended)
		if len(held) == 0 {
			continue
		}
		for i, blamed := range mended {
			if !s.mayBlame(blamed, f, last.Tab.Page()) {
				continue
			}
			if without, tried := f.probe(slices.Delete(slices.Clone(mended), i, i+1)); tried && len(without) == 0 {
				r.request = s.replay(held, rewriter{fields: slices.Concat(mended, f.typed), blamed: &blamed})
				break
			}
		}
		break
	}
	if r.request != nil && r.text != "" && s.alwaysHolds(r.account, f.tab.Page(), r.text) {
		r.text = ""
	}
	return r, r.request != nil
}

var complaint = regexp.MustCompile(`(?i)\b(?:must|required|valid|invalid|too|at (?:least|most)|cannot|can't|not|please)\b`)

// refusedForm finds the form, if the page met the When's last move with an error, or the Then says that its button is disabled.
func (s *search) refusedForm(tab *rehearse.Tab, quoted action.Text) (form, bool) {
	page, line := tab.Page(), tab.Last().Do
	if page.SignIn || tab.IsBlank() {
		return form{}, false
	}
	complains := complaint.MatchString(quoted.Plain()) || line.Verb != action.Open && len(page.Errors) > len(tab.Parent().Page().Errors)
	if complains && (line.Verb == action.Click || line.Verb == action.Press && line.Value == "Enter") {
		return form{tab: tab.Parent(), send: tab.Last()}, true
	}
	buttons := slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
		disabled := c.Disabled && slices.ContainsFunc(s.checks, func(check seam.Line) bool {
			return check.Do.Test == action.IsDisabled && check.Tab == tab && isNamed(c, check.Do.Subject.Target.Name)
		})
		submits := complains && c.Submit && c.Form > 0 && c.Form == formOf(page, line.Target)
		return !c.Usable() || c.Input != nil || c.Row > 0 || !disabled && !submits
	})
	if len(buttons) != 1 {
		return form{}, false
	}
	return form{tab: tab, send: click(buttons[0])}, true
}

func finds(target *action.Target, c outline.Control) bool {
	return target != nil && (c.Target.String() == target.String() || target.In == nil && target.Nth == 0 && isNamed(c, target.Name))
}

// formOf is the form that holds a control, or 0.
func formOf(page *outline.Page, target *action.Target) int {
	if at := slices.IndexFunc(page.Controls, func(c outline.Control) bool { return c.Usable() && finds(target, c) }); at >= 0 {
		return page.Controls[at].Form
	}
	return 0
}

// quotedError is the text of the Then that the last move brought up.
func (s *search) quotedError(tab *rehearse.Tab) action.Text {
	page := tab.Page()
	shown := page.Text + "\n" + strings.Join(page.Errors, "\n")
	if page.Dialog != nil {
		shown += "\n" + page.Dialog.Text
	}
	for _, check := range s.checks {
		if t := check.Do.Subject.Target; check.Do.Test == action.IsShown && t != nil && t.Name != "" && tab.Last().Do.Verb != action.Open {
			said := t.Name.Plain()
			isText := t.Role == action.Words || t.Role == action.Error || t.Role == action.Message
			if isText && strings.Contains(shown, said) &&
				(slices.Contains(page.Errors, said) || !strings.Contains(tab.Parent().Page().Text, said)) {
				return t.Name
			}
		}
	}
	return ""
}

var prompting = regexp.MustCompile(`(?i)^\W*(?:$|choose|select|pick|please)`)

// sortFields finds the fields that the step changed, and those left blank. It reports false if one holds a secret or a captured value.
func (s *search) sortFields(f *form) bool {
	page := f.tab.Page()
	in := formOf(page, f.send.Do.Target)
	chosen := map[string]bool{}
	for _, c := range page.Controls {
		if c.Input != nil && c.Role == action.Radio && c.Input.Checked {
			chosen[c.Input.Param] = true
		}
	}
	for i, c := range page.Controls {
		if c.Input == nil || !c.Usable() || c.Disabled || c.Input.ReadOnly || in != 0 && c.Form != in ||
			c.Area == outline.InNavigation || slices.Contains([]string{"search", "file", "range", "color"}, c.Input.Type) {
			continue
		}
		one := field{Control: c, valid: validValue(c, i)}
		switch typed, changed := typedInto(f.tab, c); {
		case slices.ContainsFunc(typed.Refs(), func(name string) bool { return name != action.Unique }):
			return false
		case changed:
			one.given = typed
			f.typed = append([]field{one}, f.typed...)
		case one.toggles():
			if !c.Input.Checked && !chosen[c.Input.Param] && (c.Input.Required || s.names(c, "")) {
				chosen[c.Input.Param], f.blank = c.Role == action.Radio, append(f.blank, one)
			}
		case c.Role == action.Dropdown && len(c.Input.Options) > 1 && prompting.MatchString(c.Input.Value), c.Role != action.Dropdown &&
			c.Input.Value == "":
			f.blank = append(f.blank, one)
		}
	}
	return true
}

// typedInto gives what the step last typed into a field, and whether the field had something else before.
func typedInto(tab *rehearse.Tab, c outline.Control) (typed action.Text, changed bool) {
	before := ""
	for _, step := range slices.Backward(tab.Since(nil)) {
		if line := step.Last().Do; (line.Verb == action.Fill || line.Verb == action.Type) && finds(line.Target, c) {
			if !changed {
				typed, changed = line.Value, true
			}
			if at := slices.IndexFunc(step.Parent().Page().Controls, func(o outline.Control) bool {
				return o.Input != nil && finds(line.Target, o)
			}); at >= 0 {
				before = step.Parent().Page().Controls[at].Input.Value
			}
		}
	}
	return typed, changed && before != probed(typed)
}

// names reports whether the criterion, or some other text, speaks of a field.
func (s *search) names(c outline.Control, other string) bool {
	return words.Shared(words.Stems(s.said+" "+other), words.Stems(c.Name)) > 0
}

// mayBlame keeps a field that nobody requires from blame: a form may only be waiting for any change at all.
func (s *search) mayBlame(one field, f form, page *outline.Page) bool {
	typed := slices.ContainsFunc(f.typed, func(t field) bool { return t.Target.String() == one.Target.String() })
	return typed || one.Input.Required || s.names(one.Control, strings.Join(page.Errors, " "))
}

// repairs lists sets of fields to mend, each with its likeliest culprit first. At most one is a field that the step typed into.
func (s *search) repairs(f form) (tries [][]field) {
	blank := slices.Clone(f.blank)
	slices.SortStableFunc(blank, func(a, b field) int {
		return words.Shared(words.Stems(s.said), words.Stems(b.Name)) - words.Shared(words.Stems(s.said), words.Stems(a.Name))
	})
	fillers := [][]field{slices.DeleteFunc(slices.Clone(blank), func(one field) bool { return !one.Input.Required })}
	if len(blank) > len(fillers[0]) {
		fillers = append(fillers, blank)
	}
	for _, others := range fillers {
		if len(others) > 0 {
			tries = append(tries, others)
		}
		for _, one := range f.typed {
			tries = append(tries, slices.Concat([]field{one}, others))
		}
	}
	for _, one := range f.typed { // a script's own rule may want something else
		for _, one.valid = range otherValues(one, s.said) {
			tries = append(tries, slices.Concat([]field{one}, fillers[len(fillers)-1]))
		}
	}
	return tries
}
