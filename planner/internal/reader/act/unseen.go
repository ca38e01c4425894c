package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// spelledOut gives a target from the words alone, where no page bears them out. That is
// allowed for a quoted name, which the page then owes, and on a page that cannot be seen.
func spelledOut(w *walk.Walk, want scene.Want, role action.Role) (*action.Target, bool) {
	_, quoted := want.Object.Quoted()
	starved := w.Orders && w.Seen() && w.Tab().Starved()
	like := !quoted && (!w.Seen() || starved) && w.Stage.Sees()
	if like && role != action.Field {
		want = withWholeName(want)
	}
	o := want.Object
	if o.Bare() && role == action.Field && (o.Noun == clause.Editor || o.Noun == clause.Text) && w.Blind() {
		return scene.AnyEditor(), w.Doubt("the editor is sought on a page that planning cannot see")
	}
	name, around := nameIn(w, o, role)
	drawn, isIcon := scene.Drawn(o.Words)
	if isIcon = isIcon && like && role == action.Control && (o.Definite || o.Owner != nil || o.Noun == clause.Icon); isIcon {
		name, around = sentence.Tokenize(drawn, nil), nil
	}
	if !quoted && (w.Seen() && !starved || len(name) == 0 && o.Noun == clause.Thing) || o.Both || len(w.Miss.Choices) > 0 ||
		slices.ContainsFunc(around, sentence.IsGrammar) {
		return nil, false
	}
	target := &action.Target{Role: role, Name: action.Literal(clause.Spelled(name)), Nth: o.Nth}
	switch {
	case isIcon, o.Noun == clause.Icon && !like:
		target.Role = action.Icon
	case o.Noun == clause.Tab && like && role != action.Field:
	case o.Noun == clause.Tab, o.Noun == clause.Radio, o.Noun == clause.Column, o.Noun == clause.Row:
		if role == action.Field {
			return nil, false
		}
		target.Role = action.Role(o.Noun)
	}
	target.Like = like && target.Name != "" && target.Role.MayBeLike() &&
		!Made(w, target.Name.Plain())
	scopes := want.Scopes
	if at := slices.IndexFunc(scopes, isByList); at >= 0 && o.Nth == 0 {
		target.Nth, scopes = ends[scopes[at].Prep], slices.Delete(slices.Clone(scopes), at, at+1) // its rows may have one of that name too
	}
	if o.Owner != nil {
		scopes = append(slices.Clip(scopes), *o.Owner)
	}
	var ok bool
	if target.In, ok = Scope(w, scopes); !ok || len(name) == 0 && target.In == nil && role != action.Field {
		return nil, false
	}
	if !quoted && !starved && !w.Blind() && !isNew(w, target.In) && !isNew(w, target) && w.Tab().View().Writes == nil &&
		!wroteOnThisPage(w.Tab()) {
		return nil, false // the page is in sight, and the held write was on another
	}
	if !quoted {
		w.Doubt("%s is sought on a page that planning cannot see", target)
	}
	return target, unread(w, clause.Phrase{Source: around, Words: around})
}

// nameIn parts a phrase that no page bears out into what its target is called, and the words that are left over.
func nameIn(w *walk.Walk, o clause.Phrase, role action.Role) (name, around sentence.Tokens) {
	name, around = o.Name()
	_, quoted := o.Quoted()
	// In a tester's step, words with no article can only be a name, or a kind and a name.
	bare := w.Orders && len(o.Words) > 0 && len(o.Source) == len(o.Words)
	switch {
	case quoted, o.Pronoun && len(name) == 0:
	case o.Bare() && role == action.Field && slices.Contains([]clause.Noun{clause.Title, clause.Address, clause.Heading}, o.Noun):
		name = o.Said
	case role == action.Field && o.Noun == clause.Title:
		name, around = slices.Concat(o.Words, o.Said).Without(present), nil
	case role == action.Field && len(name) == 0,
		(role == action.Field || (o.Noun.IsControl() && o.Noun != clause.Icon || o.Noun == clause.Column) && w.Stage.Sees()) &&
			len(name) > 0 && name[0] == o.Words[0] &&
			!slices.ContainsFunc(around, token.IsNaming):
		name, around = o.Words, nil
	case len(name) == 0 && (o.Noun != clause.Thing || bare && len(o.Words) == 1 && (w.Blind() || !clause.Knows(o.Words))):
		name, around = o.Words, nil
	case len(name) == 0 && (bare || o.Definite && w.Orders && role == action.Control && len(o.Words) == 2 && !clause.Knows(o.Words[1:])) &&
		len(o.Words) == 2 && (w.Blind() || w.Tab().Starved()) && w.Stage.Sees() && !o.Words.Has(vague):
		name, around = o.Words, nil
	case !o.Definite && len(name) > 0 && len(around) == 0 && slices.Contains(namedAfter, o.Noun): // "New title"
		name = slices.Concat(name, o.Said)
	}
	return name, around
}

var present = words.NewSet("default current existing old")

// withWholeName gives a capitalised name the words in lower case that follow it: "Mark as read", "Add a feed or category".
func withWholeName(want scene.Want) scene.Want {
	o := &want.Object
	for len(want.Scopes) > 0 && len(o.Words) > 0 && o.Words[0].Proper && !o.Definite && o.Noun == clause.Thing {
		next := want.Scopes[0]
		if next.Definite && !next.Pronoun || next.Owner != nil || slices.ContainsFunc(next.Source, token.IsNaming) ||
			next.Joined && !next.Or || next.Prep == clause.Beside || next.Prep == clause.In && next.Noun != clause.Thing || next.Side != 0 {
			break
		}
		between := " " + string(next.Prep)
		if next.Or {
			between = " or"
		}
		whole := slices.Concat(o.Source, sentence.Tokenize(between, nil), next.Source).String()
		o.Source = sentence.Tokens{{Kind: sentence.Word, Proper: true, Text: whole, Raw: " " + whole}}
		o.Words, want.Scopes = o.Source, want.Scopes[1:]
	}
	return want
}

// Scope gives the target for phrases that say where, from their words alone.
func Scope(w *walk.Walk, phrases []clause.Phrase) (scope *action.Target, ok bool) {
	for _, p := range slices.Backward(phrases) {
		name, around := p.Name()
		if p.Owner != nil && len(name) == 0 {
			name, _ = p.Owner.Name()
		}
		if len(name) == 0 && (p.Noun == clause.Row && (p.Led || len(p.Words) == 1 && !clause.Knows(p.Words) && !p.Words.Has(present) &&
			!p.Words.Has(another) &&
			w.Focus.Name == "") || !p.Definite && p.Prep == clause.Beside) && len(p.Words) == 1 && !p.Pronoun &&
			(!words.IsPlural(p.Words[0].Text) || w.WasRecord(p.Words[0].Text) || w.Typed(p.Words[0].Text)) {
			name, around = p.Words, nil // a name in lower case
		}
		target := &action.Target{Name: action.Literal(clause.Spelled(name)), Nth: p.Nth, In: scope}
		if len(name) == 0 && (p.Pronoun || p.Owner != nil || p.Noun == clause.Row && p.Nth == 0) {
			target.Name = action.Literal(w.Focus.Name)
		}
		switch {
		case p.Noun == clause.Row && (target.Name == "" || len(name) == 0 && !p.Bare()) && target.Nth == 0,
			// it may be a window
			p.Noun == clause.Dialog && p.Bare() && p.Said.Has(words.NewSet("popup pop-up")) && w.Orders && w.Stage.Sees():
			w.Doubt("“%s” is left over", p)
			continue
		case p.Noun == clause.Row || p.Noun == clause.Thing && target.Name != "" && (p.Prep == clause.Beside || p.Prep == clause.For ||
			p.Prep == clause.Of || p.Prep == clause.Direct || p.Prep == clause.On && w.Orders && len(phrases) == 1 && !p.Definite):
			isRecord := p.Noun == clause.Row || w.WasRecord(target.Name.Plain()) || w.Typed(target.Name.Plain()) || len(name) == 0
			if target.Role = action.Row; !isRecord && w.Orders && w.Stage.Sees() && !w.Seen() {
				target.Role = action.Place
			}
		case p.Prep == clause.Beside && target.Name != "" && (p.Noun.IsControl() || p.Noun.IsField()) && w.Stage.Sees() && !w.Seen():
			target.Role, target.Name, around = action.Place, action.Literal(clause.Spelled(p.Words)), nil
		case p.Noun == clause.Dialog || p.Noun == clause.Frame || p.Noun == clause.Sidebar:
			target.Role = action.Role(p.Noun)
		case target.Name != "" && (p.Noun == clause.Section || p.Noun == clause.Thing && (p.Prep == clause.Under || p.Prep == clause.In)):
			if target.Role = action.Region; w.Stage.Sees() && w.Blind() && !clause.IsQuoted(clause.FirstToken(name)) {
				target.Role = action.Place
			}
		case p.Noun == clause.Page && p.Bare():
			continue
		case slices.ContainsFunc(p.Words, clause.IsQuoted) && p.Noun != clause.Page && p.Noun != clause.Form:
			return nil, w.Missed("“%s” cannot be told without a look at the page", p)
		case len(name) > 0 && !w.Blind() && !w.Scene().IsAbout(name) && !w.Scene().Shows(clause.Spelled(name)):
			return nil, w.Missed("%s does not show “%s”", w.Whereabouts(), name)
		default:
			w.Doubt("“%s” is left over", p)
			continue
		}
		if len(around) > 0 {
			w.Doubt("“%s” is left over", around)
		}
		scope = target
	}
	return scope, true
}
