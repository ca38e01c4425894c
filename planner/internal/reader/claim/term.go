package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/calls"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// term is one value of a claim with the words that lead up to it, or a phrase that has no value.
type term struct {
	clause.Phrase
	value    string
	about    sentence.Tokens // the other words, but for the phrase's noun
	head     bool            // it stands before the verb
	tally    int             // a number of records, if counts is set
	counts   bool
	labelled bool // the claim says that about is its column or label
}

func (t term) isBare() bool { return t.value == "" && !t.counts }

// name is what the term is called by: its value, or else its words.
func (t term) name() string {
	if t.value != "" {
		return t.value
	}
	return t.about.Text()
}

var (
	// unsayable words claim something of their own that no check of a text's presence would cover.
	unsayable = words.StemSet(
		`than least most greater higher lower longer shorter earlier later newer older equal twice once duplicate again
		highlight struck strikethrough grey gray disable enable check uncheck tick untick select focus expand collapse empty blank
		read-only editable align center centre truncate mask unchanged ago today tomorrow yesterday format like similar example briefly
		temporarily tooltip icon color colour lack omit exclude hide lose drop miss replace precede follow exceed overlap point lead
		repeat between instead neither none nothing nobody not never other rest else`)
	// idle words may stand anywhere in a claim, and add nothing to its values.
	idle = words.NewSet(`still now already also again there here just exactly correctly successfully initially default new updated same
		both its their his her is are was were be been being has have had should shall will would does do that which who what it they
		one ones i.e. namely = : , . ( ) 's going
		shown displayed listed come comes back sits sit stands visible present kept set filled prefilled named called reading saying
		showing containing marked labelled labeled`)
)

// terms cuts phrases into terms. It reports false if some word says more than that a value is there.
func (c claim) terms(phrases []clause.Phrase, head bool) (all []term, ok bool) {
	for at, p := range phrases {
		if p = c.byHue(p); p.Prep == clause.In && len(p.Source) == 1 && p.Words.Has(hues) && len(all) > 0 &&
			slices.ContainsFunc(all[len(all)-1].Source, clause.IsQuoted) && c.Source.Has(words.StemSet("error field message")) {
			c.Doubt("its colour is taken to say only what kind of message it is")
			continue
		}
		if isLoneWord(p) && sentence.IsParticiple(p.Words[0]) && p.Joined && clause.FirstOf(phrases[at+1:]).Prep == clause.By {
			continue // ", written by Ann" says no more than "by Ann"
		}
		if clause.FirstOf(c.Subjects).Noun == clause.List {
			p = asTally(p)
		}
		if isOneMore(p) {
			p.Nth = 0
		}
		if p.Nth != 0 && p.Words.Has(units) { // "the second time" is no row
			return nil, c.uncovered(p)
		}
		if p.Owner != nil && !p.Owner.Pronoun {
			owners, ok := c.terms([]clause.Phrase{*p.Owner}, head)
			if !ok {
				return nil, false
			}
			if len(owners) == 1 && owners[0].value != "" { // "Ann's comment" is known by Ann
				owners[0].Prep, owners[0].Joined, owners[0].Negated, owners[0].about = p.Prep, p.Joined, p.Negated, nil
				if owners[0].Noun = p.Noun; !slices.ContainsFunc(p.Words, sentence.Token.IsNaming) &&
					(!c.isLabel(p.Words) || c.State == clause.Listed) {
					all = append(all, owners[0])
					continue
				}
				all, p.Prep, p.Joined = append(all, owners[0]), clause.With, false
			}
		}
		if _, rest, counted := p.Count(); counted && p.Definite && len(rest.Words) > 1 && isPluralWord(rest.Words[0]) {
			p = rest // "the two tags A and B" names them
		}
		if n, rest, counted := p.Count(); counted && c.isTally(rest) {
			rest.Words = rest.Words.Without(found)
			kind := rest.Words[:slices.IndexFunc(rest.Words, isPluralWord)+1]
			all = append(all, term{Phrase: p, head: head, tally: n, counts: true, about: kind})
			continue
		}
		if !p.Definite && len(p.Words) > 0 && p.Source[0].Proper && p.Noun.IsField() && !p.Said.Has(inField) {
			p.Words, p.Noun, p.Said = slices.Concat(p.Words, p.Said), clause.Thing, nil // it only ends like a kind of field
		}
		if (p.Both || p.Only && head && isPlural(p) && len(phrases) > 1) && !slices.ContainsFunc(p.Words, sentence.Token.IsNaming) {
			all = append(all, term{Phrase: p, head: head, about: p.Words})
			continue
		}
		if column := clause.FirstOf(phrases[at+1:]); column.Prep == clause.In && column.Noun == clause.Column && len(p.Source) == 1 &&
			p.Words.Has(unsayable) && !p.Words.Has(nothing) && !p.Words.Has(notValues) { // "read-only in the Role column"
			all = append(all, term{Phrase: p, head: head, value: p.Words.Text()})
			continue
		}
		from := len(all)
		next := term{Phrase: p, head: head}
		said := p.Words
		if p.Colon > 0 && p.Colon < len(said) {
			next.about, said = said[:p.Colon:p.Colon], said[p.Colon:]
		}
		for rest := said; len(rest) > 0; {
			value, n := c.valueAt(rest, p, next.about)
			switch t := rest[0]; {
			case n > 0:
				next.value = value
				all = append(all, next)
				next = term{Phrase: clause.Phrase{Prep: clause.With, Source: p.Source, Negated: p.Negated}}
			case len(all) > from && t.Is("first", "last", "only") && len(rest) == 1:
				last := &all[len(all)-1]
				last.Only, last.Nth = t.Is("only"), map[string]int{"first": 1, "last": action.Last}[t.Text]
			case t.Kind == sentence.Word && !t.Proper && !idle[strings.ToLower(t.Text)] && (t.In(unsayable) || t.In(looks)) &&
				!c.isLabel(slices.Concat(next.about, rest[:1])) && !t.Is("right", "other") &&
				(!head || len(p.Source) > 1 || !c.equates() || t.Text == strings.ToLower(t.Text)): // "Format is A4"
				return nil, c.uncovered(t.Text)
			case !idle[strings.ToLower(t.Text)]:
				next.about = append(next.about, t)
			}
			rest = rest[max(n, 1):]
		}
		if last := len(all) - 1; last < from && head && c.isBareName(p) {
			next.value, next.about = p.Words.String(), nil
			all = append(all, next)
		} else if last < from {
			relates := isLoneWord(p) && sentence.IsParticiple(p.Words[0]) && at+1 < len(phrases) && // "assigned to Ann"
				(phrases[at+1].Prep == clause.To || phrases[at+1].Prep == clause.By) && !phrases[at+1].Joined
			if _, typed := c.Recall(p.Words.Text()); isLoneWord(p) && !typed && !relates && !c.isLabel(p.Words) &&
				(p.Prep != clause.Direct && p.Prep != clause.In && p.Prep != clause.As || p.Joined && last >= 0 && all[last].value != "" ||
					(c.Saw(p.Words[0].Text) || c.Blind() && clause.FirstOf(phrases[at+1:]).Joined && !head) &&
						(head || c.Word.Has(words.StemSet("list show include contain mention hold")))) {
				next.value, next.about = c.spelled(p.Words), nil
			}
			all = append(all, next)
		} else if all[last].about = slices.Concat(all[last].about, next.about); last > from {
			all[last].Noun, all[last].Said, all[from].Noun, all[from].Said = p.Noun, p.Said, clause.Thing, nil
		}
	}
	return all, true
}

// isLoneWord reports whether a phrase is one word with no article, as only a name can be.
func isLoneWord(p clause.Phrase) bool {
	return len(p.Source) == 1 && len(p.Words) == 1 && p.Words[0].Kind == sentence.Word && !idle[strings.ToLower(p.Words[0].Text)] &&
		!words.IsPlural(p.Words[0].Text) && !clause.Knows(p.Words) &&
		(!sentence.IsGerund(p.Words[0]) || p.Prep != clause.Direct && !p.Joined)
}

// isTally reports whether a number counts what follows it, and is no part of a value such as "35 EUR".
func (c claim) isTally(rest clause.Phrase) bool {
	all := slices.Concat(rest.Words, rest.Said)
	return !slices.ContainsFunc(all, sentence.Token.IsNaming) && len(all) <= 4 && !all.Has(units) && !all.Has(unsayable) &&
		(rest.Noun != clause.Thing || slices.ContainsFunc(all, isPluralWord) || c.State == clause.Listed ||
			len(all) == 1 && len(all[0].Text) > 3)
}

// found words say of some records only that the list has them.
var found = words.NewSet("matching remaining search")

func isPluralWord(t sentence.Token) bool { return words.IsPlural(t.Text) }

var units = words.StemSet("second minute hour day week month year point star percent euro dollar character word byte time")

// valueAt gives the value that the tokens start with, and how many of them it takes.
func (c claim) valueAt(tokens sentence.Tokens, p clause.Phrase, before sentence.Tokens) (string, int) {
	first := tokens[0]
	if clause.IsQuoted(first) {
		return first.Text, 1
	} else if idle[first.Text] && first.Kind != sentence.Name {
		return "", 0
	}
	run := 0
	for run < len(tokens) && !clause.IsQuoted(tokens[run]) && (tokens[run].IsNaming() || run == 0 && c.opensName(tokens, p)) {
		run++
	}
	for n := run; n > 0; n-- {
		said := tokens[:n].String()
		if _, filled := c.Recall(said); c.isLabel(slices.Concat(before, tokens[:n])) && !c.Typed(said) &&
			(n < len(tokens) || (filled || !c.WasRecord(said)) && len(before) == 0 && p.Prep != clause.As) {
			return "", 0
		}
		if n == 1 && run == 2 && len(before) == 0 && !p.Definite && (first.In(clause.Grades) || c.isLabel(tokens[:1])) {
			return "", 0 // "Status Open"
		}
		if _, met := c.Spelling(said); met && (n == run && (p.Prep != clause.Under || p.Definite || run == len(tokens)) ||
			c.WasRecord(said) || c.Typed(said)) {
			if n < len(tokens) && first.Kind == sentence.Number && tokens[n].Kind == sentence.Word && c.Saw(tokens[:n+1].String()) {
				n++ // a unit
			}
			return c.spelled(tokens[:n]), n
		}
	}
	if run > 0 {
		if rest := tokens[run:]; !p.Definite && first.Kind == sentence.Word && !slices.ContainsFunc(rest, func(t sentence.Token) bool {
			return t.IsNaming() || idle[t.Text]
		}) {
			run = len(tokens) // a title that only starts with a capital
		}
		return c.spelled(tokens[:run]), run
	}
	isWord := first.Kind == sentence.Word && !idle[first.Text] && !sentence.IsGrammar(first)
	if isWord && len(tokens) == 2 && len(before) == 1 && before.Has(clause.Grades) && !sentence.IsGrammar(tokens[1]) &&
		!tokens[1].IsNaming() {
		return c.spelled(tokens), 2 // "the state pending review"
	}
	endsPair := len(tokens) == 1 && (c.isLabel(before) && !clause.Knows(tokens) && !isPluralWord(first) || len(before) == 1 &&
		before.Has(clause.Grades))
	// "the basil packet"
	leads := len(tokens) == 2 && len(p.Words) == 2 && (p.Definite || p.Owner != nil) && p.Noun == clause.Thing && !tokens[1].IsNaming() &&
		!first.In(looks) &&
		!c.isLabel(tokens) && (c.Typed(first.Text) || c.WasRecord(first.Text) || c.isLink(first.Text))
	isMet := (c.WasRecord(first.Text) || c.Typed(first.Text) || (len(before) > 0 || p.Joined) && c.typedAmong(first.Text)) &&
		!c.isLabel(tokens[:1]) && (!p.Definite || len(p.Words)+len(p.Said) > 1) &&
		len(tokens) == 1
	chosen := len(tokens) == 2 && len(p.Source) == 3 && p.Source[0].Is("a", "an") && c.Entered(first.Text) // "a rush order"
	if isWord && (endsPair || isMet || leads || chosen) {
		return c.spelled(tokens[:1]), 1
	}
	return "", 0
}

// typedAmong reports whether a word is one of a few that the step entered together, as tags are.
func (c claim) typedAmong(word string) bool {
	return slices.ContainsFunc(c.Values, func(v calls.Value) bool {
		all := strings.FieldsFunc(v.Text.Plain(), func(r rune) bool { return r == ' ' || r == ',' })
		return len(all) <= 4 && slices.Contains(all, word)
	})
}

// opensName reports whether the capital that starts a sentence also starts a name.
func (c claim) opensName(tokens sentence.Tokens, p clause.Phrase) bool {
	first := tokens[0]
	return first.Kind == sentence.Word && first.Text != strings.ToLower(first.Text) && first == p.Source[0] && !first.In(unsayable) &&
		(c.WasRecord(first.Text) || c.Typed(first.Text) || !clause.Knows(tokens) && !words.IsPlural(first.Text) && !first.In(looks) &&
			(len(tokens) > 1 && tokens[1].IsNaming() && !clause.IsQuoted(tokens[1]) ||
				(len(tokens) == 1 || idle[tokens[1].Text]) && !c.onlyHolds(p)))
}

// onlyHolds reports whether a subject that no page has shown only says where the claim's values stand: `Badge says "Open"`.
func (c claim) onlyHolds(p clause.Phrase) bool {
	says := c.Verb == clause.Show || c.Verb == clause.Become || c.Verb == clause.Be && c.State == clause.Stateless
	direct := clause.FirstOf(c.Phrases())
	return says && c.Stage.Sees() && !c.Saw(p.Words[0].Text) && direct.Prep == clause.Direct &&
		slices.ContainsFunc(direct.Words, sentence.Token.IsNaming)
}

// spelled gives an unquoted value as the step's pages spell it.
func (c claim) spelled(tokens sentence.Tokens) string {
	said := clause.Spelled(tokens)
	met, known := c.Spelling(said)
	if !known || met == said {
		return said
	}
	c.Doubt("“%s” is checked as the page spells it, “%s”", said, met)
	return met
}

func (c claim) isLabel(tokens sentence.Tokens) bool {
	_, ok := c.labelFor(tokens)
	return ok
}

// labelFor gives the page's spelling of a column, a labelled value or a field. Behind a held write, any page of the step may tell.
func (c claim) labelFor(tokens sentence.Tokens) (string, bool) {
	scenes := []*scene.Scene{c.Scene()}
	if !c.Seen() {
		scenes = append(scenes, c.Scenes()...)
	}
	for _, s := range scenes {
		var fields []string
		for _, control := range s.Controls {
			if control.Usable() && (control.Role == action.Field || control.Role == action.Dropdown) {
				fields = append(fields, control.Name)
			}
		}
		if label, ok := s.Column(tokens); ok {
			return label, true
		} else if label, ok := s.Detail(tokens); ok {
			return label, true
		} else if label, ok := scene.Label(tokens, fields); ok {
			return label, true
		}
	}
	return "", false
}

var writings = words.StemSet("reply comment note text message sentence line content body description")

// recalled gives a term without a value the one that the step entered under its words: "the new tagline", "the reply".
func (c claim) recalled(t term) (string, bool) {
	said := slices.Concat(t.about, t.Said).Without(entered)
	if !t.Definite && t.Owner == nil && !t.Joined && !isLoneWord(t.Phrase) || said.Has(former) || t.Prep != clause.Direct &&
		t.Prep != clause.With {
		return "", false
	}
	value, ok := c.Recall(said.Text())
	if len(value.Refs()) > 0 {
		return "", false
	}
	if !ok && len(said) > 0 && said[len(said)-1:].Has(writings) && (len(said) == 1 || len(said) == 2 && sentence.IsParticiple(said[0])) {
		value, ok = action.Literal(c.Written), true
	}
	return value.Plain(), ok && value != "" && c.Doubt("“%s” is taken to be “%s”", t.Phrase, value.Plain())
}
