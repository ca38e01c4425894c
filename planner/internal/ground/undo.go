package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/words"
)

// undoByContract takes back the record that a step makes, if that is its only
// write, the contract leaves no doubt of the way, and no later behavior speaks of it or its kind.
func (d *draft) undoByContract() {
	at := slices.IndexFunc(d.records, func(r *record) bool { return r.madeBy == d.behavior.ID && r.posted != nil })
	if at < 0 || d.Contract == nil || len(d.undo) > 0 {
		return
	}
	r := d.records[at]
	c := r.posted
	inverse, ok := d.Contract.Inverse(route.Route{Method: c.Method, Path: c.plainPath()})
	if !ok || c.refused || c.account != d.account || slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.MayWrite() && e.Do.Request != c.line }) {
		return
	}
	if d.isMentionedLater(d.behavior.ID + " " + r.kind + " " + kindOfPath(c.plainPath()) + " " + r.name.Plain()) {
		return
	}
	collection, _, _ := strings.Cut(string(c.Path), "?")
	path := action.Text(strings.TrimSuffix(collection, "/")+"/") + d.keepHere(c, inverse.Field)
	if strings.HasSuffix(inverse.Route.Path, "/") {
		path += "/"
	}
	d.undo = []action.Line{{Verb: action.Send, Request: &action.Request{Method: inverse.Route.Method, Path: path, Headers: c.Headers}}}
	d.restsOn("the contract's " + inverse.Route.String())
}

// isMentionedLater reports whether a later behavior of the spec has one of the words.
func (d *draft) isMentionedLater(text string) bool {
	a := d.api
	if a.place == nil {
		a.place, a.lastMention = map[string]int{}, map[string]int{}
		for i, b := range d.Spec.Planned() {
			a.place[b.ID] = i
			for _, stem := range words.Stems(joined(slices.Concat(b.Given, b.When, b.Then))) {
				a.lastMention[stem] = i
			}
		}
	}
	return slices.ContainsFunc(words.Stems(text), func(stem string) bool { return a.lastMention[stem] > a.place[d.behavior.ID] })
}
