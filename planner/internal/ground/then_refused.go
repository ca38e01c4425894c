package ground

import (
	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

var refusable = words.StemSet("form it request attempt change submission save they he she")

func refusedWith(d *draft, m sentence.Match) bool {
	if d.lastSurface() != "browser" || m.Has("any1") && !d.wasSent(m["any1"]) {
		return false
	}
	if !m.Has("any") {
		return d.assert(onPage(named(action.Error, "")), action.IsShown, nothing)
	}
	return d.things(m["any"], nil)
}

// wasSent reports whether the tokens name what the When sent: the form, a record, or what the form's page is about.
func (d *draft) wasSent(tokens sentence.Tokens) bool {
	if tokens[len(tokens)-1].In(refusable) {
		return true
	}
	n, ok := sentence.ReadNoun(tokens)
	page := d.lastSeen()
	return ok && (d.resolve(n) != nil || n.Definite && !n.Named && len(d.values) > 0 && covers(words.Stems(page.Path+" "+page.Title), words.Stems(n.Kind())))
}
