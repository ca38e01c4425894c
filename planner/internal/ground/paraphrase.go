package ground

import (
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// paraphrase says a run of words again in a way that the shapes know. In the
// replacement, a slot's name in angle brackets stands for what it took.
type paraphrase struct {
	from sentence.Pattern
	to   string
}

func says(from, to string) paraphrase {
	return paraphrase{grammar.Compile("[<any1>] (" + from + ") [<any2>]"), "<any1> " + to + " <any2>"}
}

var paraphrases = []paraphrase{
	says("(list|table|overview) of [all] <word> [<word1>]", "the <word> <word1> list"),
	says("(choose|decide|proceed|go on|go ahead and|opt) to <word>", "<word>"),
	says("another <word> (named|called|titled) <val>", "a <word> named <val>"),
	says("anywhere (on|in)", "on"),
	says("(is|are) nowhere to be (seen|found)", "is not shown"),
	says("(pick|choose|select) <text> (from|in) (the|her|his|their|my) [<word>] menu", "clicks <text>"),
	says("add <name> as <word>", "adds a <word> named <name>"),
	says("(himself|herself|themselves|itself|myself|afterwards|for good|for ever|this time|in turn|at all)", ""),
	says("(login|sign-in|log-in|sign in) (page|form|screen) (instead of|rather than) [that|their] <word> [<word1>]", "the login page"),
	says("(told|informed|warned) (it|that|that it) <text>", "told <text>"),
	says("and (nothing|nobody|no one) else (be|$appear)", "and nothing else"),
	says("and no other [<word>]", "and nothing else"),
	says("finds nothing (when|if) <word> search <any>", ", searching <any> finds nothing"),
	says("(type|enter) <any> (in|into) (confirmation|dialog|modal) [dialog|box|field]", "types <any>"),
	says("[,] due (on|by|at) <val>", "with the due date <val>"),
	says("be (reading|looking at|viewing) <name>", "has <name> open"),
	says("and (reading|looking at|viewing) <name>", "and has <name> open"),
	says("submit (it|form) without <word>", "submits the form with an empty <word>"),
	says("submit it with", "submits the form with"),
	says("[,] (typing|entering) its name to confirm", ""),
	says("survive", "is still listed"),
	says("(take|bring|lead|send) (her|him|them|me) [back] to", "leads to"),
	says("(explore|browse|review|check|bring up|pull up) <word> list", "opens the <word> list"),
	says("(her|his|their|my) (dashboard|home page|homepage)", "the start page"),
	says("(real|actual) password", "own password"),
	says("no longer (among|one of)", "no longer listed in"),
	says("be (among|one of)", "is listed in"),
	says("be (in|on) there", "is listed"),
	says("(listed|shown) there", "listed"),
}

// restated gives other ways to say a clause: paraphrased, and with the values that it only points to spelled out.
func (d *draft) restated(tokens sentence.Tokens) []sentence.Tokens {
	var all []sentence.Tokens
	said := d.withNames(tokens)
	if d.part != then { // a check must have the page's own spelling
		said = withDates(said)
	}
	if len(said) > 1 && said[0].Is("he", "she") && said[1].Stem == "be" && d.person != nil && d.part == then {
		said[0] = sentence.Token{Kind: sentence.Word, Text: d.person.name.Plain(), Raw: said[0].Raw, Proper: true}
	}
	if said[0].Is("which") {
		said = slices.Concat(sentence.Tokenize("it", nil), said[1:])
	}
	if len(said) > 1 && said[0].IsPath() && d.part == then { // "/x answers 404"
		said = slices.Concat(sentence.Tokenize("opening", nil), said)
	}
	for _, p := range paraphrases {
		if m := p.from.Match(said); m != nil {
			said = sentence.SkipJoints(p.fill(m))
		}
	}
	if len(said) == 0 {
		return nil
	}
	if said.Text() != tokens.Text() {
		all = append(all, said)
	}
	if spelled := d.spellOut(said); spelled != nil {
		all = append(all, spelled)
	}
	return all
}

func (p paraphrase) fill(m sentence.Match) sentence.Tokens {
	var out sentence.Tokens
	for part := range strings.FieldsSeq(p.to) {
		if part[0] == '<' {
			out = append(out, m[strings.Trim(part, "<>")]...)
		} else if part != "the" || len(out) == 0 || !out[len(out)-1].In(sentence.Articles) {
			word := sentence.Tokenize(part, nil)[0]
			word.Raw = " " + word.Raw
			out = append(out, word)
		}
	}
	return out
}

var (
	pointsToValue    = grammar.Compile("[<any1>] ((that|this|the|its|her|his|their) [new|same|updated|changed|chosen] <word> [<word1>]|<noun> 's [new] <word>) [<any2>]")
	pointsToOldValue = grammar.Compile("[<any1>] (the|its|her|his|their) (old|previous|former|original) <word> [<any2>]")
)

// spellOut puts the value in place of "that label", "the new title" or "the old name".
func (d *draft) spellOut(tokens sentence.Tokens) (out sentence.Tokens) {
	put := func(m sentence.Match, value action.Text) bool {
		if value == "" || len(value.Refs()) > 0 || len(m["any2"]) > 0 && m["any2"][0].IsValue() {
			return false
		}
		out = slices.Concat(m["any1"], sentence.Tokens{{Kind: sentence.Quote, Text: value.Plain(), Raw: " " + quoted(value.Plain())}}, m["any2"])
		return true
	}
	if pointsToOldValue.Each(tokens, func(m sentence.Match) bool {
		value, _ := d.recall("old " + m.Text("word"))
		return put(m, value)
	}) {
		return out
	}
	pointsToValue.Each(tokens, func(m sentence.Match) bool {
		label := strings.TrimSpace(m.Text("word") + " " + m.Text("word1"))
		if len(m["any1"]) == 0 && len(m["any2"]) > 1 && m["any2"][0].Stem == "be" && m["any2"][1].IsValue() {
			return false // `the title is "x"` says what the value is
		}
		if m.Has("noun") {
			r := d.resolve(noun(m, "noun"))
			return r != nil && anyIn(naming, words.Stems(label)) && put(m, r.name)
		}
		value, ok := d.recall(label)
		if !ok && d.it != nil && !m.Has("word1") && anyIn(naming, words.Stems(label)) && !words.Same(label, "label") {
			value = d.it.name
		}
		return !words.Holds(label, "password") && put(m, value)
	})
	return out
}

var (
	cutShort = grammar.Compile("<any> (be|do) [not]")
	again    = grammar.Compile("[<word>] (do|try) (it|so|that|this|same) [again|once more|second time]")
)

// completed finishes a clause that breaks off: "… is listed but payroll is not".
func completed(clause, previous sentence.Tokens) sentence.Tokens {
	verb := slices.IndexFunc(previous, func(t sentence.Token) bool { return t.Stem == "be" })
	m := cutShort.Match(clause)
	switch {
	case m == nil || sentence.Read(previous).Negated && clause[len(clause)-1].Is("not"):
		return nil
	case verb > 0:
		return slices.Concat(clause, previous[verb+1:].Without(words.NewSet("not no longer still")))
	}
	verb = slices.IndexFunc(previous, func(t sentence.Token) bool { return t.In(shownWords) })
	if verb < 1 {
		return nil
	}
	return slices.Concat(clause, previous[verb:])
}

// withNames puts a person's name in place of "him" or "her" before "as".
func (d *draft) withNames(tokens sentence.Tokens) sentence.Tokens {
	tokens = slices.Clone(tokens)
	for i, t := range tokens[:len(tokens)-1] {
		if t.Is("him", "her") && tokens[i+1].Is("as") && d.person != nil {
			tokens[i] = sentence.Token{Kind: sentence.Quote, Text: d.person.name.Plain(), Raw: t.Raw}
		}
	}
	return tokens
}

var dayMonthYear = grammar.Compile("[<any1>] (<n> <word> <n1>|<word> <n> [,] <n1>) [<any2>]")

// withDates writes "30 June 2031" as the one value that a date field takes.
func withDates(tokens sentence.Tokens) sentence.Tokens {
	dayMonthYear.Each(tokens, func(m sentence.Match) bool {
		date, err := time.Parse("2 January 2006", m.Text("n")+" "+m.Text("word")+" "+m.Text("n1"))
		if err == nil {
			written := tokens[len(m["any1"]) : len(tokens)-len(m["any2"])]
			tokens = slices.Concat(m["any1"], sentence.Tokens{{Kind: sentence.Symbol, Text: date.Format(time.DateOnly), Raw: " " + written.String()}}, m["any2"])
		}
		return err == nil
	})
	return tokens
}
