package route

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
)

const mostMenus = 3

var menuWords = words.StemSet("more menu kebab ellipsis dots options actions overflow")

// Reach finds a control on a tab, and opens a menu if that is where it is. It gives the tab on which the control can be used.
// With probe set it also opens the menus that make their items only when they are opened.
func Reach(tab *rehearse.Tab, want scene.Want, probe bool) (*rehearse.Tab, scene.Hit, bool) {
	s := walk.SceneOf(tab)
	hit, ok := s.Find(want)
	if ok && !hit.Hidden || len(hit.Rivals) > 0 && (!hit.Hidden || areOfSeveralRecords(hit.Rivals)) || hit.Score == 0 && !probe {
		return tab, hit, ok
	}
	openers := s.Openers(hit.Control, want.Row)
	if hit.Score == 0 {
		openers = slices.DeleteFunc(openers, func(c outline.Control) bool {
			return !c.OpensMenu && !slices.ContainsFunc(words.Stems(c.Name+" "+strings.Join(c.Hints, " ")), func(s string) bool {
				return menuWords[s]
			})
		})
	}
	for _, opener := range openers[:min(len(openers), mostMenus)] {
		line := action.Line{Verb: action.Click, Target: &opener.Target}
		if Leads(opener) && !opener.OpensMenu || opener.Role == action.Tab && hit.Score == 0 {
			line.Verb = action.Hover
		} else if words.LooksLikeAction(opener.Name) {
			continue
		}
		opened := tab.After(rehearse.Move{Do: line})
		if found, there := walk.SceneOf(opened).Find(want); there && found.Usable() && len(opened.View().Writes) == 0 {
			return opened, found, true
		}
	}
	return tab, hit, ok
}

// areOfSeveralRecords reports whether controls stand in different rows, so that to open the first one's menu would choose a record.
func areOfSeveralRecords(controls []outline.Control) bool {
	return slices.ContainsFunc(controls, func(c outline.Control) bool {
		return c.Row > 0 && controls[0].Row > 0 && c.List == 1 && controls[0].List == 1 && c.Row != controls[0].Row
	})
}
