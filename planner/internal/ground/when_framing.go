package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenFramed holds the shapes that say how often, where, or after what another clause is done.
func whenFramed() []shape {
	return []shape{
		plain("<any> (once|twice|<n> time) [more|in row]", repeatedly),
		plain("[<who>] (submit|save|send) [form|it] (by <any>|with <text>)", func(d *draft, m sentence.Match) bool {
			if m.Has("text") {
				return clickOn(d, sentence.Match{"any": m["text"]})
			}
			return m["any"][0].Is("clicking", "pressing", "hitting", "tapping") && d.actOn(m["any"])
		}),
		plain("(in|on|inside|within) <any1> [,] <any>", fronted((*draft).actOn)),
		plain("<any> after <any1>", func(d *draft, m sentence.Match) bool {
			return sentence.IsGerund(m["any1"][0]) && d.leadingActor(m["any"]) && d.actOn(m["any1"]) && d.actOn(m["any"])
		}),
		plain("[<who>] $click <any> followed by <any1>", func(d *draft, m sentence.Match) bool {
			return clickOn(d, m) && clickOn(d, sentence.Match{"any": m["any1"]})
		}),
		plain("<any> (without (filling [in|out]|entering|typing|giving) <any1>|(with|leaving) <any1> [left] (empty|blank))", withoutFilling),
		plain("<any> without (ticking|checking) <any1>", func(d *draft, m sentence.Match) bool {
			return d.leadingActor(m["any"]) && ticking(false)(d, sentence.Match{"any": m["any1"]}) && d.actOn(m["any"])
		}),
		plain("[<who>] scroll [down|up] to <any>", func(d *draft, m sentence.Match) bool {
			named, ok := d.readMention(m["any"])
			if !ok || !named.exact || len(named.context) > 0 {
				return false
			}
			d.shown = named.target(action.Words)
			return d.do(action.Line{Verb: action.Hover, Target: d.shown})
		}),
	}
}

// actOn grounds a part of the clause as an act of its own.
func (d *draft) actOn(tokens sentence.Tokens) bool {
	tries := d.is.Tries
	ok := d.act(slices.Clone(tokens))
	d.is.Tries = tries
	return ok
}

// leadingActor makes the one who starts the tokens act, for what that clause says was done before it.
func (d *draft) leadingActor(tokens sentence.Tokens) bool {
	for n := min(len(tokens)-1, 4); n > 0; n-- {
		if _, known := d.cast.account(tokens[:n], d.actor); known {
			return d.takeActor(tokens[:n])
		}
	}
	return true
}

// fronted reads `in the dialog, X` as `X in the dialog`.
func fronted(ground func(*draft, sentence.Tokens) bool) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		_, isScope := d.readScope(m["any1"])
		return (isScope || aNewWindow.Match(m["any1"]) != nil) && ground(d, slices.Concat(m["any"], sentence.Tokenize(" in", nil), m["any1"]))
	}
}

const mostRepeats = 20

// repeatedly repeats a clause that is one click or one key.
func repeatedly(d *draft, m sentence.Match) bool {
	times, all := 1, d.is.Tokens
	if m.Has("n") {
		times = count(m, "n")
	} else if all[len(m["any"])].Is("twice") {
		times = 2
	}
	before := d.tab()
	if before.IsBlank() {
		before = d.scout.Start(d.account)
	}
	if times < 1 || times > mostRepeats || !d.actOn(m["any"]) || d.tab().IsBlank() {
		return false
	}
	last, moves := d.tab().Last(), d.tab().Since(before)
	if len(moves) != 1 || last.Do.Verb != action.Click && last.Do.Verb != action.Press && last.Do.Verb != action.Reload {
		return false
	}
	for range times - 1 {
		d.move(last)
	}
	return true
}

func withoutFilling(d *draft, m sentence.Match) bool {
	what := m["any1"].Without(sentence.Articles)
	nothingAtAll := len(what) == 1 && what[0].Is("anything", "form") || len(what) == 2 && what[0].Is("any", "all", "every") && what[1].Is("field", "fields")
	if nothingAtAll {
		return !slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.Verb == action.Fill }) && d.actOn(m["any"])
	}
	return d.leadingActor(m["any"]) && leaveEmpty(d, sentence.Match{"any": m["any1"]}) && d.actOn(m["any"])
}

// pageThatShows grounds a Given such as "on /cart, which shows "3 items"".
func pageThatShows(d *draft, m sentence.Match) bool {
	if !m["any"][len(m["any"])-1].IsPath() || !d.clause(m["any"]) {
		return false
	}
	switch {
	case m.Has("any1"):
		return d.outcome(m["any1"])
	case m.Has("any2"):
		return d.outcome(slices.Concat(sentence.Tokenize("page", nil), m["any2"]))
	}
	return d.things(m["any3"], nil)
}

// whenInWindow holds the shapes that act in a tab or popup that the page opened.
func whenInWindow() []shape {
	return []shape{
		plain("<any> in "+newWindow, func(d *draft, m sentence.Match) bool {
			return !m["any"].Has(words.StemSet("open visit load go")) && d.tab().Last().Do.Verb != action.Open && d.toNewTab() && d.actOn(m["any"])
		}),
		plain("<any> in (popup|pop-up)", func(d *draft, m sentence.Match) bool { return !d.isOverlay() && d.toNewTab() && d.actOn(m["any"]) }),
	}
}
