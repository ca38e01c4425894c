package claim

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// isPlace reports whether a term says where to look.
func (r *relation) isPlace(t term) bool {
	if t.value != "" && r.isLabel(t.about) { // "in the Gold plan"
		return false
	}
	switch t.Prep {
	case clause.Beside:
		return t.head && t.value != "" && r.Verb == clause.Show
	case clause.In, clause.On, clause.Under:
		return !t.counts && (t.Prep != clause.On || t.value == "" || t.Definite || t.Noun != clause.Thing)
	case clause.From, clause.To, clause.Of:
		return t.Definite && (t.value == "" || t.Noun != clause.Thing || r.denies(clause.Phrase{})) && !r.isLabel(t.about) ||
			t.Prep == clause.From && r.denies(clause.Phrase{})
	}
	return false
}

// namesValue reports whether a subject without a value is the label of what follows: "the sender is Ann".
func (r *relation) namesValue(t term) bool {
	said := slices.Concat(t.about, t.Said)
	if t.Pronoun && len(t.about) == 0 || said.Has(rowWords) || t.Noun == clause.Page || t.Noun == clause.List || t.Noun == clause.Dialog ||
		len(said) == 0 {
		return false
	}
	states := !isPluralWord(said[len(said)-1]) && r.Verb == clause.Be && (r.State == clause.Stateless || r.State == clause.Filled) ||
		r.Verb == clause.Become
	return r.isLabel(t.about) || r.isLabel(said) || t.Noun.IsField() || t.Noun == clause.Column || states && t.Noun != clause.Message &&
		t.Noun != clause.Error
}

// enter narrows where the checks look.
func (r *relation) enter(t term) bool {
	said := slices.Concat(t.about, t.Said)
	switch {
	case t.Prep == clause.To && t.isBare() && r.SpecFacts.IsPerson(t.Source[len(t.Source)-1]), t.Noun == clause.Dropdown &&
		r.Verb == clause.Show:
		return r.uncovered(t.Phrase)
	case t.Joined && t.Prep != clause.Direct && r.scope != nil && r.scope.Role == action.Region || t.Joined && t.value != "" || t.Negated:
		return r.uncovered(t.Phrase)
	case t.Prep == clause.Beside:
		r.scope = &action.Target{Role: action.Place, Name: action.Literal(t.value)}
		return r.Doubt("where the page has no part called “%s”, all of it is looked at", t.value)
	case t.Both:
		return r.uncovered(t.Phrase)
	case t.Side == 0 && t.isBare() && len(said) == 0 && !t.Pronoun && t.Nth == 0:
	case t.Side != 0 && t.isBare() && len(said) == 0:
		return (t.Side != clause.Top || !r.listed) && r.Doubt("the run does not check that it is at “%s”", t.Phrase) ||
			r.uncovered(t.Phrase)
	case t.Nth != 0:
		r.record = &action.Target{Role: action.Row, Nth: t.Nth}
	case t.Noun == clause.Row && t.value != "":
		r.record = scene.Named(action.Row, t.value)
	case t.value == "" && len(said) == 1 && said.Has(rowWords) && isPluralWord(said[0]):
		r.listed = true
	case t.value == "" && (len(said) == 1 && said.Has(rowWords) || t.Pronoun && len(said) == 0 && t.head):
		if r.record = r.focus(); r.record == nil {
			if name, ok := r.spokenOf(t.Phrase); ok {
				r.record = scene.Named(action.Row, name)
				return r.Doubt("“%s” is taken to be “%s”", t.Phrase, name)
			}
		}
		if r.record == nil && len(said) > 0 {
			return r.Missed("“%s” does not say which record is meant", t.Phrase)
		}
	case t.Noun == clause.Dialog:
		r.scope = &action.Target{Role: action.Dialog}
	case t.Noun == clause.Page, t.Noun == clause.Form, t.Noun == clause.Window:
		return t.value == "" || !r.Seen() || r.Scene().IsAbout(sentence.Tokenize(t.value, nil)) || r.uncovered(t.Phrase)
	case t.head && t.isBare() && t.Said.Has(badges) && len(t.about) > 0:
		r.scope = &action.Target{Role: action.Detail, Name: action.Literal(t.name()), In: r.scope}
	case t.Noun == clause.Message, t.Noun == clause.Error, t.Noun == clause.Text:
		r.Fleeting = t.Noun != clause.Text
		return t.value == "" || r.text(t.value, r.scope, false)
	case (t.Noun == clause.Heading || t.Noun == clause.Title && t.value == "") && (t.Prep == clause.Under || t.Prep == clause.On):
		return r.Doubt("the run does not check that it is by “%s”", t.Phrase)
	case (t.Noun == clause.Heading || t.Noun == clause.Title && t.value == "") && !isPluralWord(t.Said[0]):
		r.scope = &action.Target{Role: action.Heading}
	case t.Noun.IsField() && t.Prep == clause.Under && t.name() != "":
		r.scope = &action.Target{Role: action.Field, Name: action.Literal(t.name()), Like: r.Stage.Sees()}
	case t.Noun.IsField(), t.Noun == clause.Column:
		r.label = t.name()
		return r.label != "" || r.uncovered(t.Phrase)
	case t.Noun.IsControl() && t.Noun != clause.Tab, t.Noun == clause.Image:
		return r.uncovered(t.Phrase)
	case t.head && t.Prep == clause.Direct && t.isBare() && r.Verb == clause.Be && len(t.about) > 0 &&
		isPluralWord(t.about[len(t.about)-1]):
		r.listed, r.whole = true, t.about.Has(found) // "the remaining orders are A and B"
	case len(t.about) > 3 || slices.ContainsFunc(t.about, sentence.IsGrammar):
		return r.uncovered(t.Phrase)
	case t.head && t.Prep == clause.Direct && t.isBare() && r.Verb == clause.Appear && t.Noun == clause.Thing:
		r.Doubt("“%s” is known by what it shows", t.Phrase)
	case t.Noun == clause.List && t.Prep == clause.Under && t.value == "":
		return r.Doubt("the run does not check that it is %s “%s”", t.Prep, t.Phrase)
	case t.value != "" && !t.Definite && t.Noun == clause.Thing && t.Prep != clause.From && !lowerCase.MatchString(t.value):
		r.scope = &action.Target{Role: action.Region, Name: action.Literal(t.value), In: r.scope}
	default:
		r.listed = r.listed || t.Noun == clause.List || t.Among
		if name := t.name(); name != "" {
			r.scope = &action.Target{Role: action.Place, Name: action.Literal(name), In: r.scope}
			if t.head && t.isBare() && t.Prep == clause.Direct && t.Noun == clause.Thing && !words.IsPlural(name) && r.values == 1 {
				r.scope.Role = action.Detail // it may as well be the label of one value
			}
			r.Doubt("where the page has no part called “%s”, all of it is looked at", name)
		} else if t.Noun != clause.List && len(said) > 0 {
			r.scope = &action.Target{Role: action.Place, Name: action.Literal(said.Text()), In: r.scope}
		}
	}
	return true
}

// focus is the row that "it" and "that entry" mean.
func (r *relation) focus() *action.Target {
	switch {
	case r.Subject != nil && r.Subject.Role == action.Row:
		return r.Subject
	case r.Focus.Name != "" && r.WasRecord(r.Focus.Name):
		return &action.Target{Role: action.Place, Name: action.Literal(r.Focus.Name)}
	}
	return nil
}

// holder is the scope for what is said of a name: its row, or whatever else the page has of that name.
func (r *relation) holder(name string) *action.Target {
	if r.listed || r.Seen() && r.Scene().IsRecord(name) {
		return scene.Named(action.Row, name)
	}
	return scene.Named(action.Place, name)
}

func (r *relation) within() *action.Target {
	if r.record == nil {
		return r.scope
	}
	record := *r.record
	if record.In == nil {
		record.In = r.scope
	}
	return &record
}
