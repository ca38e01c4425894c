package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
)

// inEditor does a line in the page's one editor.
func inEditor(w *walk.Walk, line action.Line) bool {
	w.Dirty, w.Written = true, line.Value.Plain()
	if hit, ok := find(w, scene.Want{Use: scene.ToEnter, Object: clause.Phrase{Noun: clause.Editor}}, false); ok {
		w.Field = &hit.Control
		return use(w, hit, line)
	}
	line.Target = scene.AnyEditor()
	return w.Blind() && w.Move(rehearse.Move{Do: line, Unseen: true}) && w.Doubt("the editor is sought on a page that planning cannot see")
}

var (
	pieceOfText = words.StemSet("line sentence paragraph")
	atTheEnd    = words.StemSet("a the new at to end of bottom text page editor content following existing in :")
)

// addText reads `add a new line at the end: "…"`.
func addText(w *walk.Walk, c clause.Clause) bool {
	at := slices.IndexFunc(c.Tail, clause.IsQuoted)
	appends := c.Verb == clause.Append || c.Tail.Has(words.StemSet("end bottom")) || c.Verb == clause.Create && c.Tail.Has(pieceOfText)
	if at < 0 || !appends || len(c.Tail.Without(pieceOfText).Without(atTheEnd)) > 1 {
		return false
	}
	text, start := c.Tail[at].Text, ""
	if c.Tail.Has(words.StemSet("line paragraph")) {
		start = "\n"
	}
	ok := inEditor(w, action.Line{Verb: action.Type, Value: action.Literal(start + text)})
	w.Note("text", action.Literal(text))
	w.Written = text
	return ok
}

// replaceText reads `replace the whole text with "…"`.
func replaceText(w *walk.Walk, c clause.Clause) bool {
	at := len(c.Tail) - 1
	return at > 1 && c.Word.Has(words.StemSet("replace overwrite")) && clause.IsQuoted(c.Tail[at]) &&
		c.Tail[at-1].In(words.NewSet("with by")) &&
		len(c.Tail[:at-1].Without(atTheEnd).Without(words.NewSet("all whole entire everything"))) == 0 &&
		!c.Tail.Has(words.StemSet("end bottom")) &&
		inEditor(w, action.Line{Verb: action.Fill, Value: action.Literal(c.Tail[at].Text)})
}

// selectText reads "select all the text in the editor". What follows replaces or deletes it.
func selectText(w *walk.Walk, c clause.Clause) bool {
	if phrases := c.Phrases(); len(phrases) == 2 && phrases[0].Source.Has(words.NewSet("all everything")) &&
		len(phrases[0].Source.Without(atTheEnd)) == 1 && phrases[1].Noun == clause.Field {
		return empty(w, phrases[1:])
	}
	return c.Tail.Has(words.NewSet("all everything")) && c.Tail.Has(words.StemSet("text content everything")) &&
		len(c.Tail.Without(atTheEnd).Without(words.NewSet("all everything"))) == 0 && inEditor(w, action.Line{Verb: action.Fill})
}

func deleteSelection(w *walk.Walk, c clause.Clause) bool {
	if !c.Word.Has(scene.Deleting) {
		return false
	}
	if len(c.Tail) == 1 && c.Tail[0].Is("it") && w.Awaits() {
		return true
	}
	return c.Tail.Has(words.StemSet("text content")) && selectText(w, c)
}
