package act

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// Terse reads the start of a tester's step that has no verb, by what the page offers: a field's label and
// its value, a control's name, a path. It counts the tokens that it took. After is the verb of the clause before.
func Terse(w *walk.Walk, tokens sentence.Tokens, after clause.Verb) (took int, like clause.Verb) {
	if excepting.MatchString(tokens.Text()) && !slices.ContainsFunc(tokens, clause.IsQuoted) {
		return 0, ""
	}
	if end := sentence.Breaks(tokens)[0]; after != "" && tokens[0].Is("ok", "okay") && end > 2 && tokens[1].Is("if", "when") {
		yes := clause.Clause{Verb: clause.Confirm, Word: tokens[:1]}
		return taken(end, ifNeeded(w, yes)), clause.Confirm
	}
	if after != "" && w.Try(func() bool { took = repetition(w, tokens); return took > 0 }) {
		return took, clause.Fill
	}
	if colon := slices.IndexFunc(tokens, func(t token) bool { return t.Is(":") }); colon > 0 && colon+1 < len(tokens) &&
		isPartOfPage(tokens[:colon]) { // "Left menu: Orders"
		rest := tokens[colon+1:]
		if n, like := Terse(w, rest, after); n > 0 {
			return colon + 1 + n, like
		} else if n = sentence.Breaks(rest)[0]; w.Try(func() bool { return clickOn(w, clause.Phrases(rest[:n])) }) {
			return colon + 1 + n, clause.Click
		}
	}
	if lead := formLead(tokens); lead > 0 && w.Try(func() bool { took = pair(w, tokens[lead:]); return took > 0 }) {
		return lead + took, clause.Fill
	}
	if w.Try(func() bool { took = pair(w, tokens); return took > 0 }) {
		return took, clause.Fill
	}
	if slices.Contains([]clause.Verb{clause.Tick, clause.Untick, clause.Select, clause.Leave, clause.Clear, clause.Hover, clause.Look},
		after) && !tokens[0].In(sending) {
		return 0, ""
	}
	tokens = clause.ArrowsAsThen(tokens)
	for _, end := range slices.Backward(sentence.Breaks(tokens)) {
		if w.Try(func() bool { return bareName(w, tokens[:end], after) }) {
			return end, clause.Click
		}
	}
	return 0, ""
}

// taken is n if a reading holds, and else 0.
func taken(n int, ok bool) int {
	if ok {
		return n
	}
	return 0
}

func isPartOfPage(tokens sentence.Tokens) bool {
	phrases := clause.Phrases(sentence.Tokenize(strings.ToLower(tokens.String()), nil))
	return len(phrases) == 1 && len(phrases[0].Words) <= 1 &&
		slices.Contains([]clause.Noun{clause.Menu, clause.Sidebar, clause.Bar}, phrases[0].Noun)
}

var introducing = words.StemSet("form details fields following values dialog")

// formLead counts the words that only announce a form's values: "Complete the new order form:".
func formLead(tokens sentence.Tokens) int {
	if len(tokens) > 3 && tokens[0].Is("with") && tokens[1].In(sentence.Articles) {
		return 2
	}
	colon := slices.IndexFunc(tokens, func(t token) bool { return t.Is(":", "with") })
	if colon < 1 || colon+1 == len(tokens) || !tokens[colon-1].In(introducing) || len(sentence.Breaks(tokens[:colon])) > 1 ||
		!tokens[0].Is("complete", "fill", "enter", "set", "in", "on") {
		return 0
	}
	return colon + 1
}

// ownMeaning are the words that are not meant as a button's name when they stand alone.
var ownMeaning = words.NewSet("reload refresh confirm cancel close wait back search check")

func bareName(w *walk.Walk, name sentence.Tokens, after clause.Verb) bool {
	if plain := name.Outside(); len(plain) > 0 && len(plain) < len(name) && name[len(name)-1].Is(")") && !w.Scene().Shows(name.String()) {
		return bareName(w, plain, after) && w.Doubt("“%s” is taken for a remark", name[len(plain):])
	}
	c := clause.Clause{Verb: clause.Go, Word: name[:1], Tail: name}
	at := slices.IndexFunc(name, clause.IsArrow)
	switch {
	case len(name) == 1 && name[0].IsPath():
		return openPath(w, c)
	case at > 0:
		return (!clause.StartsAct(name) || at == 1) && !sentence.IsPreposition(name[0]) && after == "" &&
			len(sentence.Breaks(name[at:])) == 1 && clickPath(w, c)
	case len(name) > 6 || name[0].In(ownMeaning) && len(name) == 1 || slices.ContainsFunc(name[1:], clause.IsQuoted):
		return false
	}
	want := scene.Want{Object: verbPhrase(name), Near: w.Field}
	if w.Blind() {
		sends := len(name) == 1 && w.Dirty && (sending[words.Stem(name[0].Text)] || clause.IsQuoted(name[0]) && after != clause.Click &&
			after != clause.Fill)
		isTitle := len(name) > 1 && len(name) < 5 && after == "" && name[0].Text != strings.ToLower(name[0].Text) &&
			!slices.ContainsFunc(name[1:], func(t token) bool { return !t.Proper && t.Text != "&" }) &&
			(!clause.Knows(name) || sending[name[0].Stem]) // "Save & Close"
		if want.Object.Noun = clause.Button; isTitle {
			want.Object = route.Phrase(name.String(), clause.Thing)
		}
		return (sends || isTitle) && clickUnseen(w, want)
	}
	hit, ok := w.Scene().Find(want)
	isControl := hit.Role == action.Button || hit.Role == action.Link || hit.Role == action.Tab
	return ok && isControl && hit.Score >= scene.Whole+7 && (hit.Row == 0 || hit.Role == action.Button && hit.Column == "") &&
		slices.ContainsFunc(append(hit.Aliases, scene.WithoutShortcut(hit.Name)), func(own string) bool {
			return words.Same(own, name.Text())
		}) &&
		clickOn(w, []clause.Phrase{want.Object})
}

const longestLabel = 6

// pair reads "Login: jpark", "first name Jisoo", "2 hours" and "password + confirmation: secret".
func pair(w *walk.Walk, tokens sentence.Tokens) int {
	labels, from := labelsAt(w, tokens)
	if end := sentence.Breaks(tokens); from == 0 && len(end) > 0 && end[0] == 2 && tokens[0].Kind == sentence.Number &&
		isLabel(w, tokens[1:2]) {
		return taken(2, setField(w, tokens[1:2], tokens[:1]))
	}
	if from == 0 {
		return 0
	}
	to, remark := from+1, 0
	for ; to < len(tokens) && !clause.IsQuoted(tokens[from]); to++ {
		rest := sentence.SkipJoints(tokens[to:])
		if twiceAt(tokens[to:]) > 0 {
			break
		}
		if len(rest) > 2 && len(rest) < len(tokens[to:]) && rest[0].Is("with") { // ", with the password X"
			rest = rest[1:].Without(sentence.Articles)
		}
		if tokens[to].Is("(") && len(tokens[to:].Outside()) < len(tokens[to:])-3 { // a remark of several words
			remark = slices.IndexFunc(tokens[to:], func(t token) bool { return t.Is(")") }) + 1
			break
		}
		if _, next := labelsAt(w, rest); len(rest) == 0 || tokens[to].Is(";") && clause.StartsGrammar(rest) ||
			len(rest) < len(tokens[to:]) && (next > 0 || clause.StartsAct(rest) || rest[0].Is("do") || rest[0].Kind == sentence.Number ||
				isButton(w, rest)) {
			break
		}
	}
	for _, label := range labels {
		if !setField(w, label, tokens[from:to]) {
			return 0
		}
	}
	if remark > 0 {
		w.Doubt("“%s” is taken for a remark", tokens[to:to+remark])
	}
	return to + remark
}

// labelsAt gives the fields' labels that the tokens start with, and where their value begins. That is 0 if they start with none.
func labelsAt(w *walk.Walk, tokens sentence.Tokens) (labels []sentence.Tokens, from int) {
	mark := slices.IndexFunc(tokens, func(t token) bool { return t.Is(":", "=") })
	if mark > 0 && mark <= longestLabel && mark+1 < len(tokens) {
		for rest := tokens[:mark]; len(rest) > 0; {
			end := slices.IndexFunc(rest, func(t token) bool { return t.Text == "+" || t.Text == "&" || t.Is("and") })
			if end <= 0 || isLabel(w, rest) {
				end = len(rest)
			}
			labels, rest = append(labels, rest[:end]), rest[min(end+1, len(rest)):]
		}
		if !slices.ContainsFunc(labels, func(label sentence.Tokens) bool {
			return !isLabel(w, label) && (!w.Blind() && len(label) > 3 || clause.StartsOrder(label) ||
				w.Blind() && clause.StartsAct(label) && len(label) > 1)
		}) {
			return labels, mark + 1
		}
	}
	if n := slices.IndexFunc(tokens, clause.IsQuoted); w.Blind() && n > 0 && n <= 2 && !clause.Knows(tokens) &&
		!clause.Knows(tokens[n-1:]) &&
		slices.Contains(sentence.Breaks(tokens), n+1) { // `Colour "Red"`
		return []sentence.Tokens{tokens[:n]}, n
	}
	for n := min(longestLabel, len(tokens)-1); n > 0 && !tokens[0].In(sentence.Articles); n-- {
		if tokens[n-1].In(sentence.Articles) || !isLabel(w, tokens[:n]) {
			continue
		}
		if (mark < n || mark > n+2) && tokens[n].Kind != sentence.Mark && !clause.StartsGrammar(tokens[n:]) && !clause.StartsOrder(tokens) {
			return []sentence.Tokens{tokens[:n]}, n
		} else if sentence.IsPreposition(tokens[n]) {
			break // the rest of a longer label is no value
		}
	}
	return nil, 0
}

func isLabel(w *walk.Walk, tokens sentence.Tokens) bool {
	return slices.ContainsFunc(w.Scene().Controls, func(c control) bool {
		_, fits := scene.Label(tokens, append([]string{c.Name}, c.Aliases...))
		return fits && c.Usable() && (c.Role == action.Field || c.Role == action.Dropdown)
	})
}

func isButton(w *walk.Walk, tokens sentence.Tokens) bool {
	return slices.ContainsFunc(w.Scene().Controls, func(c control) bool {
		return c.Role == action.Button && c.Usable() && scene.Plain(c.Name) == scene.Plain(tokens[:sentence.Breaks(tokens)[0]].Text())
	})
}

func setField(w *walk.Walk, label, value sentence.Tokens) bool {
	if !clause.IsQuoted(value[0]) {
		value = sentence.Tokens{{Kind: sentence.Quote, Text: clause.Spelled(value), Raw: clause.Raw(value)}}
	}
	set := clause.Clause{Verb: clause.Set, Tail: slices.Concat(label, sentence.Tokenize(" to", nil), value)}
	return w.Any(func() bool { return enter(w, set) }, func() bool {
		if label.Has(sheets) || slices.ContainsFunc(label, token.IsNaming) || len(label) > 1 {
			return enterLoosely(w, set)
		}
		return amongChoices(w, set, split{value: value, field: clause.Phrases(label)})
	})
}
