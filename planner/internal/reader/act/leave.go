package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

var everyField = words.StemSet("all the every field form everything required mandatory row box checkbox")

var theRest = words.NewSet("else other others rest of remaining optional")

var asItWas = words.StemSet("default unchanged is are alone untouched generated suggested proposed prefilled preselected")

var unticked = words.NewSet("unticked unchecked unselected off")

// leave reads "clear the Name field", and `leave "Name" empty`.
func leave(w *walk.Walk, c clause.Clause) bool {
	n := len(c.Tail) - 1
	switch {
	case n < 0:
		return false
	case c.Verb == clause.Clear:
		return empty(w, c.Phrases()) && searchAgain(w, clause.FirstOf(c.Phrases()))
	case (c.Tail[n].In(emptied) || c.Tail[n].In(unticked) && n > 0) && !w.Dirty && len(c.Tail[:n].Without(everyField)) == 0:
		return w.Doubt("nothing is done for it, since nothing has been entered")
	case c.Tail[n].In(emptied) && c.Tail.Has(theRest) && len(c.Tail[:n].Without(everyField).Without(theRest)) == 0:
		return w.Doubt("nothing is done for it")
	case c.Tail[n].In(emptied):
		c.Tail = c.Tail[:n]
		return empty(w, c.Phrases())
	case c.Tail[n].In(unticked), c.Tail[n].Is("ticked", "checked"):
		c.Verb, c.Tail = map[bool]clause.Verb{true: clause.Untick, false: clause.Tick}[c.Tail[n].In(unticked)], c.Tail[:n]
		return tick(w, c)
	}
	if at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("on", "at", "as", "set") }); at > 0 && at < n {
		value := slices.DeleteFunc(slices.Clone(c.Tail[at+1:]), func(t token) bool { return t.Is("to") })
		set := clause.Clause{Verb: clause.Set, Tail: slices.Concat(c.Tail[:at], sentence.Tokenize(" to", nil), value)}
		if found := entries(w, set); len(found) > 0 && found[0].hit.Score >= scene.Whole && found[0].hit.Option != "" {
			return put(w, set, found[0].hit, found[0].value, nil)
		}
		return w.Orders && w.Doubt("nothing is done for it, since it is taken to be so already")
	}
	goesAway := c.Word[0].Stem == words.Stem("leave") && len(c.Phrases()) == 1 && len(c.Phrases()[0].Words) <= 1 &&
		c.Phrases()[0].Noun != clause.Thing
	return (w.Orders && !goesAway || c.Tail.Has(asItWas)) && w.Doubt("nothing is done for it")
}

// searchAgain sends a search that has been cleared, if the step sent it by Enter. To clear only its field does not.
func searchAgain(w *walk.Walk, cleared clause.Phrase) bool {
	if cleared.Noun.IsField() || !cleared.Has(scene.Searching) || w.Tab().IsBlank() {
		return true
	}
	field := w.Tab().Last().Do.Target
	for _, step := range w.Tab().Since(nil) {
		if do := step.Last().Do; do.Verb == action.Press && do.Value == "Enter" && do.Target.String() == field.String() {
			return w.Do(do) && w.Doubt("it is sent by Enter, as the search was")
		}
	}
	return true
}

// empty clears each field of a list.
func empty(w *walk.Walk, phrases []clause.Phrase) bool {
	if len(phrases) > 1 && phrases[0].Noun == clause.Text && phrases[0].Bare() {
		phrases = phrases[1:]
	}
	fields := 1
	for fields < len(phrases) && phrases[fields].Joined {
		fields++
	}
	for _, p := range phrases[:min(fields, len(phrases))] {
		want, ok := wantOf(w, scene.ToEnter, append([]clause.Phrase{p}, phrases[fields:]...))
		if !ok {
			return false
		}
		line := action.Line{Verb: action.Fill}
		if last := w.LastEntry(); last != nil && p.Definite && p.Bare() && p.Noun.IsField() && len(phrases) == 1 &&
			(w.Blind() || isThere(w, last)) {
			line.Target = last
			ok = w.Do(line)
		} else if hit, seen := find(w, want, false); seen && hit.Role == action.Dropdown && hit.Input.Value == "" {
			continue
		} else if seen {
			ok, w.Field = use(w, hit, line), &hit.Control
		} else if line.Target, ok = spelledOut(w, want, action.Field); ok && line.Target.Name == "" && line.Target.In == nil &&
			w.Orders && !w.Dirty {
			w.Doubt("nothing is done for “%s”, since nothing has been entered", p)
		} else if ok {
			w.Move(rehearse.Move{Do: line, Unseen: true})
		}
		if !ok {
			return false
		}
		w.Dirty = true
	}
	return len(phrases) > 0
}
