package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var (
	// looks are words for how a thing appears, which only eyes can check.
	looks = words.NewSet(
		`red green blue yellow orange grey gray black white bold italic underlined large big small blinking friendly helpful clear
		correct proper right wrong nice tidy other more less fewer many several different`)
	// kinds say what sort of text a value is, and no more.
	kinds = words.StemSet("success confirmation status info validation new same")
)

const longestName = 12

// value reads the text that a phrase stands for: one that it spells out, or one that the step has met.
func (c claim) value(p clause.Phrase) (string, bool) {
	name, around := p.Name()
	if len(name) == 0 {
		return c.unnamed(p)
	}
	if whole, met := c.Spelling(p.Source.String()); met && p.Colon > 0 && !slices.ContainsFunc(p.Source, clause.IsQuoted) &&
		p.Source.Has(words.NewSet("=")) { // a line of code or of settings
		return whole, true
	}
	if c.startsName(p, name, around) {
		name, around = p.Words[:len(name)+1], around[1:]
	}
	spelled := clause.Spelled(name)
	if !name[0].IsValue() || len(name) > 1 {
		known := len(name)
		for ; known > 0; known-- {
			if _, met := c.Spelling(name[:known].String()); met && !slices.ContainsFunc(name[known:], sentence.Token.IsNaming) &&
				(known == len(name) || p.Definite && p.Noun == clause.Thing) {
				break
			}
		}
		if known > 0 {
			name, around = name[:known], slices.Concat(around, name[known:])
		}
		spelled = clause.Spelled(name)
	}
	if !clause.IsQuoted(name[0]) && (len(name) > 1 || name[0].Kind != sentence.Number) {
		switch met, known := c.Spelling(spelled); {
		case len(name) > longestName:
			return "", c.uncovered(p)
		case !known:
			c.Doubt("“%s” is taken for the very text, which no page has shown", spelled)
		case met != spelled:
			c.Doubt("“%s” is checked as the page spells it, “%s”", spelled, met)
			spelled = met
		}
	}
	return spelled, c.describes(around)
}

// startsName reports whether the capital that starts a sentence is the first word of the name after it, and no word for its kind.
func (c claim) startsName(p clause.Phrase, name, around sentence.Tokens) bool {
	return len(around) > 0 && around[0] == p.Source[0] && around[0].Kind == sentence.Word &&
		around[0].Text != strings.ToLower(around[0].Text) &&
		name[0] == p.Words[1] && name[0].Kind == sentence.Word && (c.Typed(around[0].Text) || c.Saw(around[0].Text+" "+name.String()) &&
		!clause.Knows(around) ||
		c.Stage.Sees() && !c.Saw(around[0].Text) &&
			!c.Saw(around[0].Text+"s"))
}

// describes settles the words round a name. They may say what kind of thing it is, but nothing that would need a check of its own.
func (c claim) describes(around sentence.Tokens) bool {
	around = around.Without(kinds)
	switch {
	case len(around) == 0:
	case len(around) > 2, slices.ContainsFunc(around, func(t sentence.Token) bool {
		return t.IsNaming() || t.In(looks) || sentence.IsGrammar(t) || sentence.IsParticiple(t) && !slices.Contains(c.Acts, t.Stem) ||
			t.Kind == sentence.Mark
	}):
		return c.uncovered(around)
	case !c.Scene().IsAbout(around) && !words.Same(around.Text(), c.Focus.Kind):
		c.Doubt("“%s” is taken to say only what kind of thing it is", around)
	}
	return true
}

var (
	former  = words.NewSet("old former previous original")
	entered = words.NewSet("new updated corrected changed edited entered typed they he she i you added")
)

// lastText reads "the text" as what the step last wrote into an editor.
func (c claim) lastText(p clause.Phrase) (string, bool) {
	return c.Written, c.Written != "" && c.Doubt("“%s” is taken to be “%s”", p, c.Written) ||
		c.Missed("“%s” does not say which text to look for", p)
}

// sharesKind reports whether the phrase is one of several names that end in one word for their kind.
func (c claim) sharesKind(p clause.Phrase) bool {
	for _, list := range [][]clause.Phrase{c.Subjects, c.Phrases()} {
		if n := len(list) - 1; n > 0 && list[n].Joined && len(list[n].Words) == 2 && isPlural(list[n]) && len(list[0].Words) == 1 &&
			slices.ContainsFunc(list, func(one clause.Phrase) bool { return one.String() == p.String() }) {
			return true
		}
	}
	return false
}

func (c claim) isLink(text string) bool {
	return slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool {
		return slices.ContainsFunc(s.Controls, func(o outline.Control) bool { return o.Name == text })
	})
}

// unnamed reads a phrase that spells out no name: "it", "that issue", "the new name", "his note", or a text in lower case.
func (c claim) unnamed(p clause.Phrase) (string, bool) {
	said := slices.Concat(p.Words, p.Said)
	if p.Both {
		return "", c.Missed("“%s” does not say which texts to look for", p)
	}
	if p.Noun == clause.Text && p.Definite && len(p.Words.Without(entered)) == 0 {
		return c.lastText(p)
	}
	if p.Source.Has(former) {
		return c.Focus.Was, c.Focus.Was != "" && c.Doubt("“%s” is taken to be “%s”", p, c.Focus.Was)
	}
	if act.Means(c.Focus, p) || p.Noun == clause.Row && p.Bare() && p.Nth == 0 &&
		(p.Definite || len(p.Source) == 1 && !isPluralWord(p.Source[0])) {
		if c.Focus.Name != "" {
			return c.Focus.Name, true
		}
	}
	if name, ok := c.spokenOf(p); ok {
		return name, c.Doubt("“%s” is taken to be “%s”", p, name)
	}
	if f := c.Focus; p.Definite && len(p.Words) == 1 && !isPlural(p) && f.Name != "" && f.Kind == "" && f.List != nil &&
		walk.SceneOf(f.List).IsAbout(p.Words) {
		return f.Name, c.Doubt("“%s” is taken to be “%s”", p, f.Name)
	}
	if len(p.Words) > 0 && !p.Definite && p.Owner == nil {
		if met, known := c.Spelling(p.Words.String()); known && (len(p.Words) > 1 || c.WasRecord(met) || c.Typed(met) ||
			c.SpecFacts.Names(met) || met == p.Words.String() && met != strings.ToLower(met)) {
			return met, met == p.Words.String() && (c.WasRecord(met) || c.Typed(met)) || c.Doubt("“%s” is taken for the text “%s”", p, met)
		}
	}
	// "the basil packet", and "the kale" of "the kale and leek packets"
	if n := len(p.Words); c.Orders && p.Definite && p.Owner == nil && p.Noun == clause.Thing && (n == 2 || n == 1 && c.sharesKind(p)) {
		if first := p.Words[0].Text; !p.Words[0].In(looks) && !p.Words[0].In(entered) &&
			(c.Typed(first) || c.WasRecord(first) || c.isLink(first)) {
			return first, c.Doubt("“%s” is taken for the text “%s”", p, first)
		}
	}
	// "the kale page"
	if c.Orders && p.Definite && p.Owner == nil && (p.Noun == clause.Page || p.Noun == clause.File) && len(p.Words) == 1 &&
		slices.ContainsFunc(c.Phrases(), func(in clause.Phrase) bool { return in.Among || in.Noun == clause.List }) &&
		!p.Words.Has(looks) && !p.Words.Has(entered) && c.Saw(p.Words.Text()) {
		return p.Words.Text(), c.Doubt("“%s” is taken for the text “%s”", p, p.Words.Text())
	}
	if n := len(p.Words); c.Orders && p.Joined && n == 2 && p.Noun == clause.Thing && isPlural(p) && c.sharesKind(p) {
		return p.Words[0].Text, c.Doubt("“%s” is taken for the text “%s”", p, p.Words[0].Text)
	}
	// "the pages onboarding"
	if n := len(p.Words) - 1; n > 0 && n <= 2 && c.Scene().Shows(p.Words[n].Text) && c.WasRecord(p.Words[n].Text) &&
		!sentence.IsParticiple(p.Words[n-1]) {
		return p.Words[n].Text, c.describes(p.Words[:n]) && c.Doubt("“%s” is taken for the text “%s”", p, p.Words[n].Text)
	}
	if _, typed := c.Recall(said.Text()); !typed && len(p.Source) == 1 && len(p.Words) == 1 && (p.Joined || c.State == clause.Listed) &&
		!isPlural(p) && !p.Words.Has(nothing) && c.Orders && (c.Saw(p.Words[0].Text) || !c.Seen()) {
		return p.Words[0].Text, c.Doubt("“%s” is taken for the very text", p)
	}
	label := said.Without(entered)
	if again, ok := c.Recall(label.Text()); ok && (p.Definite || p.Owner != nil) {
		return again.Plain(), again != "" && len(again.Refs()) == 0 && c.Doubt("“%s” is taken to be “%s”", p, again.Plain())
	}
	if made, ok := c.givenName(); ok && len(label) == 1 && said.Has(words.NewSet("new")) && p.Definite && !p.Noun.IsControl() {
		return made, c.Doubt("“%s” is taken to be “%s”", p, made)
	}
	if len(label) == 1 && len(label) < len(said) && c.Focus.Name != "" && p.Definite && !isPluralWord(label[0]) {
		return c.Focus.Name, c.Doubt("“%s” is taken to be “%s”", p, c.Focus.Name)
	}
	if c.Orders && c.Seen() && len(p.Words) > 1 && c.Source.Has(words.StemSet("mention")) && c.Scene().Shows(p.Words.String()) {
		return p.Words.String(), c.Doubt("“%s” is taken for the very text", p)
	}
	if c.isBareName(p) {
		return p.Words.String(), c.Doubt("“%s” is taken for the very text", p)
	}
	return "", c.Missed("“%s” does not say which text to look for", p)
}

// spokenOf gives the name of "the role" or "the row": that of the last thing which the step called so, or else the name that it typed.
func (c claim) spokenOf(p clause.Phrase) (string, bool) {
	said := slices.Concat(p.Words, p.Said).Without(entered)
	if !c.Orders || !p.Definite || len(said) != 1 || isPluralWord(said[0]) || p.Nth != 0 ||
		!slices.Contains([]clause.Noun{clause.Thing, clause.Row, clause.Item, clause.Page, clause.File, clause.Image}, p.Noun) {
		return "", false
	}
	if name, ok := c.OfKind(said[0].Stem); ok {
		return name, true
	}
	if _, typed := c.Recall(said.Text()); typed || c.isLabel(said) || c.State != clause.Listed && p.Noun != clause.Row &&
		p.Noun != clause.Item &&
		!slices.ContainsFunc(c.Phrases(), func(where clause.Phrase) bool { return where.Noun == clause.List }) {
		return "", false
	}
	if c.Focus.Name != "" {
		return c.Focus.Name, true
	}
	return c.givenName()
}

func (c claim) givenName() (string, bool) { return c.GivenName(act.Naming) }

var aboutPages = words.StemSet("result detail change data record item entry filter value field error message content everything nothing")

// isBareName reports whether a subject without an article is a name, though only the sentence's start gave it a capital, or nothing did.
func (c claim) isBareName(p clause.Phrase) bool {
	isSubject := slices.ContainsFunc(c.Subjects, func(s clause.Phrase) bool { return s.String() == p.String() })
	if !c.Orders || !isSubject || len(p.Words) == 0 || len(p.Source.Without(words.NewSet("only just"))) != len(p.Words) ||
		len(p.Words) > 3 || p.Words.Has(aboutPages) ||
		p.Words.Has(looks) || p.Words.Has(hedges) || slices.ContainsFunc(clause.FirstOf(c.Phrases()).Words, sentence.Token.IsValue) &&
		c.State != clause.Listed {
		return false
	}
	amongNames := slices.ContainsFunc(c.Subjects, func(s clause.Phrase) bool {
		return s.Joined && slices.ContainsFunc(s.Words, sentence.Token.IsNaming)
	})
	listed := c.State == clause.Listed || slices.ContainsFunc(c.Phrases(), func(where clause.Phrase) bool {
		return where.Noun == clause.List || where.Side == clause.Top || where.Nth != 0
	})
	return amongNames || len(p.Words) == 1 && (c.State == clause.Enabled || c.State == clause.Disabled) || listed && !isPlural(p)
}
