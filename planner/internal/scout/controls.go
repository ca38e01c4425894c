package scout

import (
	"net/url"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/words"
)

// Score says how well a control fits what is sought. Zero is not at all.
type Score func(outline.Control) int

// Usable reports whether a user could reach the control as the page stands.
func Usable(c outline.Control) bool { return !c.Hidden && !c.Covered }

// Best lists the usable controls that share the highest score. Links to one address count as one.
func Best(page *outline.Page, score Score) []outline.Control {
	return best(page, func(c outline.Control) int {
		if !Usable(c) {
			return 0
		}
		return score(c)
	})
}

func best(page *outline.Page, score Score) []outline.Control {
	var found []outline.Control
	top := 1
	for _, c := range page.Controls {
		switch n := score(c); {
		case n > top:
			found, top = []outline.Control{c}, n
		case n == top && !slices.ContainsFunc(found, func(o outline.Control) bool { return Navigates(c) && o.Href == c.Href }):
			found = append(found, c)
		}
	}
	return found
}

// Navigates reports whether the control is a link to a page of the target.
func Navigates(c outline.Control) bool {
	return strings.HasPrefix(c.Href, "/") && !strings.HasSuffix(c.Href, "#") && !c.OpensMenu && !c.Download
}

// Acts reports whether using the control reads like a change to the target.
func Acts(c outline.Control) bool {
	address, err := url.Parse(c.Href)
	if err != nil {
		return true
	}
	named := c.Row == 0 && len(words.Split(c.Name)) <= 3 || len(words.Split(c.Name)) == 1 // a longer name in a row is a record's
	return named && words.LooksLikeAction(c.Name) || words.LooksLikeAction(address.Path+" "+address.Query().Get("action"))
}

// Click is the move that uses a control. Only a plain link is followed without a probe.
func Click(c outline.Control) Move {
	return Move{Do: action.Line{Verb: action.Click, Target: &c.Target}, Probe: !Navigates(c) || Acts(c)}
}

// Follow is the tab after going where a control leads: by its address where that will hold in the run, else by a click.
func (t *Tab) Follow(c outline.Control) *Tab {
	if Navigates(c) && !Acts(c) && !t.StoodIn() {
		return t.Open(action.Literal(c.Href))
	}
	return t.After(Click(c))
}

const mostMenus = 5

var menuWords = words.StemSet("more menu kebab ellipsis dots options actions overflow dropdown caret chevron meatballs")

// Seek finds the best controls for a score, opening a menu if they are not in
// sight. It gives the tab on which they can be used. A row other than 0 keeps
// to the menus of that row of the main list.
func (t *Tab) Seek(row int, score Score) (*Tab, []outline.Control) {
	page := t.Page()
	if found := Best(page, score); len(found) > 0 {
		return t, found
	}
	for _, opener := range openers(page, row, score) {
		opened := t.After(Click(opener))
		if found := Best(opened.Page(), score); len(found) > 0 {
			return opened, found
		}
	}
	return t, nil
}

// openers lists the controls that may open a menu: the ones just before a hidden match, if there is one.
func openers(page *outline.Page, row int, score Score) []outline.Control {
	controls, most := page.Controls, mostMenus
	hidden := best(page, score)
	if len(hidden) > 0 {
		at := slices.IndexFunc(controls, func(c outline.Control) bool { return c.Hidden && score(c) == score(hidden[0]) })
		controls, most = slices.Clone(controls[:max(at, 0)]), 2
		slices.Reverse(controls)
	}
	// Where closed menus are in the document, a menu need not be opened to know that it has nothing.
	if len(hidden) == 0 && row == 0 && slices.ContainsFunc(controls, func(c outline.Control) bool { return c.Hidden && c.Area == outline.InMenu }) {
		return nil
	}
	var found []outline.Control
	for _, c := range controls {
		hinted := slices.ContainsFunc(words.Stems(c.Name+" "+strings.Join(c.Hints, " ")), func(s string) bool { return menuWords[s] })
		inScope := c.Row == row || row == 0 && c.List != 1
		if Usable(c) && !c.Disabled && c.Input == nil && inScope && (c.OpensMenu || hinted) && (!strings.HasPrefix(c.Href, "/") || strings.HasSuffix(c.Href, "#")) && !Acts(c) {
			found = append(found, c)
		}
	}
	if len(hidden) == 0 {
		slices.SortStableFunc(found, func(a, b outline.Control) int { return rank(b.Area == outline.InMain) - rank(a.Area == outline.InMain) })
	}
	return found[:min(len(found), most)]
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}
