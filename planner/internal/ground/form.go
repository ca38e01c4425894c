package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

func takesText(c outline.Control) bool {
	return c.Input != nil && !c.Input.ReadOnly && !c.Disabled && c.Role == action.Field &&
		!slices.Contains([]string{"file", "range", "color", "select"}, c.Input.Type)
}

// fields lists the fields that a user could fill now: a dialog's if one is open, and never the site's search box.
func fields(page *outline.Page) []outline.Control {
	return slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
		return c.Input == nil || !scout.Usable(c) || c.Disabled || c.Area == outline.InNavigation || c.Area == outline.InFooter ||
			c.Input.Type == "search" || takesText(c) && len(nameStems(c)) > 0 && searching[nameStems(c)[0]]
	})
}

// formInUse is the form of the field that the step last filled, or 0.
func (d *draft) formInUse() int {
	for _, tab := range slices.Backward(d.tab().Since(nil)) {
		line := tab.Last().Do
		if line.Verb == action.Click || line.Target == nil {
			break
		}
		for _, c := range tab.Page().Controls {
			if c.Target.String() == line.Target.String() {
				return c.Form
			}
		}
	}
	return 0
}

var (
	naming     = words.StemSet("name title subject username login label summary")
	repeating  = words.StemSet("confirm confirmation repeat again retype verify")
	outgoing   = words.StemSet("current old existing")
	fieldNouns = words.StemSet("field box input value new own")
)

// fieldFor finds the field that the spec's words name.
func fieldFor(page *outline.Page, label string) []outline.Control {
	stems := without(fieldNouns, words.Stems(label))
	return scout.Best(&outline.Page{Controls: fields(page)}, func(c outline.Control) int {
		if anyIn(repeating, nameStems(c)) && !anyIn(repeating, stems) {
			return 0
		}
		name, _, _ := strings.Cut(c.Name, " (")
		score := max(3*closely(without(fieldNouns, words.Stems(name)), stems), 2*closely(words.Stems(c.Input.Param), stems), closely(words.Stems(c.Input.Placeholder), stems)/2)
		if score == 0 && c.Role == action.Dropdown { // a menu may show its caption as its value
			score = fitness(words.Stems(c.Input.Value), stems) / 8 * 5
		}
		if score == 0 && len(stems) > 1 && fitness(nameStems(c), stems[len(stems)-1:]) == 10 && covers(words.Stems(page.Title+" "+c.Section+" "+c.Name), stems) {
			return 4 // "project name" on the project's form
		}
		if score == 0 && len(stems) == 2 && stems[1] == words.Stem("address") { // "email address"
			return fitness(nameStems(c), stems[:1])
		}
		return score
	})
}

// nameField finds the field by which a form's record is named.
func nameField(page *outline.Page, kind []string) (outline.Control, bool) {
	found := scout.Best(&outline.Page{Controls: fields(page)}, func(c outline.Control) int {
		if !takesText(c) || c.Input.Type == "password" {
			return 0
		}
		score, name := 1, nameStems(c)
		rest := slices.DeleteFunc(without(naming, name), func(s string) bool { return covers(kind, []string{s}) })
		if len(name) > 0 && len(rest) == 0 {
			score += 4
		} else if anyIn(naming, words.Stems(c.Input.Param)) && len(words.Stems(c.Input.Param)) == 1 || covers(append(name, hintStems(c)...), kind) {
			score += 2
		}
		if c.Input.Required {
			score++
		}
		return score
	})
	if len(found) == 0 {
		return outline.Control{}, false
	}
	return found[0], true
}
