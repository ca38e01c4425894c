package act

import (
	"cmp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

var pointerVerbs = map[clause.Verb]action.Verb{clause.Hover: action.Hover, clause.RightClick: action.RightClick,
	clause.DoubleClick: action.DoubleClick}

// point hovers, right-clicks or double-clicks.
func point(w *walk.Walk, c clause.Clause) bool {
	want, ok := wantOf(w, scene.ToPoint, c.Phrases())
	line := action.Line{Verb: pointerVerbs[c.Verb]}
	return ok && w.Any(func() bool {
		hit, ok := pointAt(w, want)
		if ok && want.Object.Noun == clause.Row && hit.Row > 0 {
			hit.Aim = *scene.Named(action.Row, hit.Name)
		}
		return ok && use(w, hit, line)
	}, func() bool {
		line.Target, ok = spelledOut(w, want, action.Words)
		return ok && w.Move(rehearse.Move{Do: line, Unseen: true})
	})
}

// pointAtCell reads "the Stock cell of the Basil row".
func pointAtCell(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) == 0 || phrases[0].Said.Text() != "cell" {
		return false
	}
	cell, ok := cellOf(w, phrases)
	if !ok {
		return false
	}
	w.Focus = walk.Record{Name: cell.In.Name.Plain(), List: w.Tab()}
	return w.Do(action.Line{Verb: cmp.Or(pointerVerbs[c.Verb], action.Click), Target: cell})
}

// cellOf finds a cell by its column, in the row that a second phrase names, or else in that of the record in focus.
func cellOf(w *walk.Walk, phrases []clause.Phrase) (*action.Target, bool) {
	column, known := w.Scene().Column(phrases[0].Words)
	row := w.Focus.Name
	if len(phrases) > 1 {
		row, _, _ = w.Scene().Record(phrases[1].Words)
	}
	cell := scene.Named(action.Cell, column)
	cell.In = scene.Named(action.Row, row)
	return cell, known && row != "" && len(phrases) <= 2
}

// pointAt finds any text or control. One that is a record's name puts that record in focus.
func pointAt(w *walk.Walk, want scene.Want) (scene.Hit, bool) {
	hit, ok := find(w, want, false)
	name := hit.Name
	if text, _, listed := w.Scene().Record(want.Object.Words); listed && !w.Scene().IsRecord(name) {
		name = text // a link may have a longer name than it shows
	}
	if ok && hit.Row > 0 && hit.Area == outline.InMain && hit.Record == "" && name != w.Focus.Name {
		w.Focus = walk.Record{Name: name, List: w.Tab()}
	}
	return hit, ok
}

// openContextMenu reads "open the context menu on Basil".
func openContextMenu(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if len(phrases) < 2 || phrases[0].Noun != clause.Menu || !phrases[0].Source.Has(words.NewSet("context right-click")) {
		return false
	}
	return point(w, clause.Clause{Verb: clause.RightClick, Tail: c.Tail[len(phrases[0].Source)+1:], Fronted: c.Fronted})
}

// moveCard reads "move the Basil card to Growing" and "drop it on Kale" as dragging.
func moveCard(w *walk.Walk, c clause.Clause) bool {
	isCard := c.Word[0].Is("move") && clause.FirstOf(c.Phrases()).Said.Text() == "card"
	return w.Orders && w.Seen() && (isCard || c.Word[0].Is("drop")) && drag(w, c) && w.Doubt("it is done by dragging")
}

// drag reads "drag A above B", and "drag A from here and drop it on B".
func drag(w *walk.Walk, c clause.Clause) bool {
	tail := slices.DeleteFunc(slices.Clone(c.Tail), func(t sentence.Token) bool {
		return !t.Proper && (t.Stem == "drop" || t.Is("and", "it", "them", "up", "down", "back", "over"))
	})
	phrases := clause.Phrases(tail)
	verbs := map[clause.Prep]action.Verb{
		clause.To: action.Drag, clause.On: action.Drag, clause.In: action.Drag, clause.Above: action.DragAbove,
		clause.Below: action.DragBelow, clause.Under: action.DragBelow,
	}
	at := len(phrases) - 1
	for i, p := range phrases {
		if i > 0 && verbs[p.Prep] != "" && p.Prep != clause.In && p.Side == 0 {
			at = i
			break
		}
	}
	if at < 1 || verbs[phrases[at].Prep] == "" {
		return w.Missed("it does not say where to drop")
	}
	var ends [2]*action.Target
	for i, part := range [][]clause.Phrase{phrases[:at], phrases[at:]} {
		// How a thing is taken is for the driver to find.
		part = slices.DeleteFunc(slices.Clone(part), func(p clause.Phrase) bool {
			return p.Prep == clause.By && p.Has(words.StemSet("handle"))
		})
		want, ok := wantOf(w, scene.ToPoint, part)
		if !ok {
			return false
		}
		if want.Object.Noun == clause.Column || want.Object.Noun == clause.Row && want.Object.Nth == 0 {
			want.Object.Noun = clause.Thing
		}
		hit, seen := find(w, want, false)
		if seen && i == 0 && hit.Row > 0 {
			w.Focus = walk.Record{Name: hit.Name, List: w.Tab()}
		}
		if seen && hit.Row > 0 && len(w.Scene().Lists[hit.List-1].Columns) > 0 {
			ends[i] = scene.Named(action.Row, hit.Name)
		} else if seen {
			ends[i] = &hit.Aim
		} else if ends[i], ok = spelledOut(w, want, action.Words); !ok {
			return false
		}
	}
	return w.Do(action.Line{Verb: verbs[phrases[at].Prep], Target: ends[0], Other: ends[1]})
}
