package act

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// clickPath follows `A > B > C`.
func clickPath(w *walk.Walk, c clause.Clause) bool {
	tail := c.Tail
	if quote, ok := (clause.Phrase{Words: tail}).Quoted(); ok && len(tail.Without(sentence.Articles)) == 1 &&
		namesakes(w, quote.Text) == 0 {
		tail = sentence.Tokenize(quote.Text, nil)
	}
	if plain := tail.Outside(); len(plain) < len(tail) {
		tail = plain
		w.Doubt("what stands in brackets is taken for a remark")
	}
	if at := slices.IndexFunc(tail, clause.IsArrow); at <= 0 || at == len(tail)-1 {
		return false
	}
	if c.Verb == clause.Go && w.Try(func() bool { return goAgain(w, tail) }) {
		return true
	}
	if at := slices.IndexFunc(tail, clause.IsArrow); isOnlyArea(w, tail[:at]) {
		w.Doubt("“%s” is taken to say only where to look", tail[:at])
		tail = tail[at+1:]
	}
	var before *clause.Phrase
	for len(tail) > 0 {
		end := slices.IndexFunc(tail, clause.IsArrow)
		if end < 0 {
			end = len(tail)
		}
		if end == 1 && tail[0].IsPath() && before == nil {
			if !OpenPath(w, clause.Phrases(tail[:1])) {
				return false
			}
			tail = tail[2:]
			continue
		}
		if rest := tail[min(end+1, len(tail)):]; len(rest) > 0 { // "With selected > Renew"
			next := slices.IndexFunc(append(slices.Clip(rest), tail[end]), clause.IsArrow)
			set := clause.Clause{Verb: clause.Select, Tail: slices.Concat(rest[:next], sentence.Tokenize(" in", nil),
				route.Phrase(clause.Spelled(tail[:end]), clause.Thing).Words)}
			if found := entries(w, set); len(found) > 0 && found[0].hit.Option != "" && found[0].hit.Score >= scene.Whole &&
				found[0].hit.Usable() && put(w, set, found[0].hit, found[0].value, nil) {
				before, tail = nil, rest[min(next+1, len(rest)):]
				continue
			}
		}
		whole := route.Phrase(clause.Spelled(tail[:end]), clause.Thing)
		if end > 1 && tail[end-1].Text == "menu" && namesakes(w, tail[:end].Text()) == 0 && namesakes(w, tail[:end-1].Text()) > 0 {
			whole = route.Phrase(clause.Spelled(tail[:end-1]), clause.Thing)
		}
		if end == 1 && clause.IsQuoted(tail[0]) {
			whole.Words = tail[:1]
		}
		under := []clause.Phrase{whole}
		if before != nil {
			under = append(under, *before)
		}
		hit, near := w.Scene().Find(scene.Want{Object: whole, Scopes: under[1:]})
		if last := w.Tab().Last().Do.Target; before != nil && last != nil && hit.Target.String() == last.String() {
			// A menu's first entry often bears the menu's name.
			hits := slices.DeleteFunc(w.Scene().Rank(scene.Want{Object: whole}), func(h scene.Hit) bool {
				return h.Node == hit.Node || !h.Usable() || h.Score < scene.Whole
			})
			if near = len(hits) > 0; near {
				hit = hits[0]
			}
		}
		phrases, lines := clause.Phrases(tail[:end]), len(w.Lines)
		if !w.Any(
			func() bool { // "edit Basil" is the control of that record
				of := route.Phrase(clause.Spelled(tail[min(1, end):end]), clause.Thing)
				of.Prep = clause.Beside
				return end > 1 && hit.Score < scene.Whole && namesakes(w, tail[0].Text) > 1 &&
					clickOn(w, []clause.Phrase{route.Phrase(tail[0].Text, clause.Thing), of})
			},
			func() bool {
				return before == nil && w.Seen() && (hit.Score < scene.Whole-30 || hit.Hidden && hit.Area != outline.InMenu &&
					hit.Area != outline.InNavigation) && Visit(w, under[:1])
			},
			func() bool { return near && len(hit.Doubts) == 0 && !hit.Hidden && press(w, hit) },
			func() bool {
				return (len(phrases) == 1 && (phrases[0].Noun == clause.Thing || w.Blind() && phrases[0].Bare()) ||
					len(w.Scene().Rank(scene.Want{Object: whole})) > 0) &&
					clickOn(w, under[:1])
			},
			func() bool { return clickOn(w, phrases) },
		) {
			return false
		}
		if before != nil && len(w.Lines) > lines+1 {
			w.Doubt("“%s” is not under “%s”, and is reached another way", whole, before)
		}
		before, tail = &whole, tail[min(end+1, len(tail)):]
	}
	return true
}

// isOnlyArea reports whether the head of a path is a part of every page, such as "Main menu", which no control is called after.
func isOnlyArea(w *walk.Walk, head sentence.Tokens) bool {
	area := clause.FirstOf(clause.Phrases(sentence.Tokenize(strings.ToLower(head.String()), nil)))
	return isPartOfPage(head) && area.Bare() && namesakes(w, head.Text()) == 0
}

// goAgain opens the page that a menu path has led to before. Its menu may still stand open, so that a click would close it.
func goAgain(w *walk.Walk, path sentence.Tokens) bool {
	arrow := slices.IndexFunc(path, clause.IsArrow)
	clicks := func(t *tab, name sentence.Tokens) bool {
		do := t.Last().Do
		return do.Verb == action.Click && scene.Plain(do.Target.Name.Plain()) == scene.Plain(clause.Spelled(name))
	}
	for _, step := range w.Tab().Since(nil) {
		if menu := step.Parent(); clicks(step, path[arrow+1:]) && clicks(menu, path[:arrow]) && !step.View().Blind &&
			step.Page().Path != menu.Page().Path && menu.Page().Path == menu.Parent().Page().Path {
			return w.Do(action.Line{Verb: action.Open, Value: action.Literal(step.Page().Path)}) &&
				w.Doubt("it is taken to be %s again", step.Page().Path)
		}
	}
	return false
}
