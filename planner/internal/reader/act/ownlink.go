package act

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
)

var (
	recordKeys = words.NewSet("code hash number id")
	ofALine    = words.NewSet("start beginning front")
)

// clickOwnLink reads a link of a record that is called by the label before it, "its author link", or by being a key: "the code at the
// start of the Basil row".
func clickOwnLink(w *walk.Walk, c clause.Clause) bool {
	phrases := slices.DeleteFunc(c.Phrases(), func(p clause.Phrase) bool { return len(p.Words) == 1 && p.Words.Has(ofALine) })
	what := clause.FirstOf(phrases)
	if !w.Orders || !w.Seen() || len(what.Words) == 0 || slices.ContainsFunc(what.Words, clause.IsQuoted) ||
		what.Noun != clause.Link && !what.Words[len(what.Words)-1].In(recordKeys) {
		return false
	}
	label, record := what.Words.Text(), ""
	if what.Owner != nil && what.Owner.Pronoun {
		record = w.Focus.Name
	}
	for _, p := range phrases[1:] {
		if quote, quoted := p.Quoted(); quoted && strings.HasSuffix(quote.Text, ":") {
			label = strings.TrimSuffix(quote.Text, ":")
		} else if p.Pronoun {
			record = w.Focus.Name
		} else if record, _, _ = w.Scene().Record(p.Words); record == "" {
			return false
		}
	}
	link, ok := w.Scene().LinkOf(record, label, what.Words[len(what.Words)-1].In(recordKeys))
	if !ok {
		return false
	}
	w.Focus = walk.Record{Name: record, List: w.Tab()}
	return use(w, scene.Hit{Control: link, Aim: link.Target}, action.Line{Verb: action.Click}) &&
		w.Doubt("“%s” is taken to mean %s", what, &link.Target)
}
