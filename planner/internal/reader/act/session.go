package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/signout"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
)

// signIn acts as an account from here on. Where the signing in is itself on trial, it sends the form as a visitor.
func signIn(w *walk.Walk, c clause.Clause) bool {
	line, ok := Attempt(w, c)
	if !ok || !Settle(w) {
		return false
	}
	if user, known := w.SpecFacts.User(line.Value.Plain()); known && line.Password == "" && !w.OnTrial && !c.Tries {
		return w.SignIn(user)
	}
	return TrySignIn(w, line)
}

// Attempt reads who signs in, and with which password.
func Attempt(w *walk.Walk, c clause.Clause) (action.Line, bool) {
	user := w.Actor
	line := action.Line{Verb: action.TrySignIn}
	for _, p := range c.Phrases() {
		name, around := p.Name()
		account, known := w.SpecFacts.Account(p.Source, w.Actor)
		secret := p.Has(words.StemSet("password credentials"))
		switch {
		case secret && len(name) > 0 && w.SpecFacts.Directory.Names()[name[0].Text] && !clause.IsQuoted(name[0]):
			user = name[0].Text
		case secret && len(name) > 0:
			line.Password = action.Literal(clause.Spelled(name))
		case secret && around.Has(wrong):
			line.Password = "wrong-{unique}"
		case secret && (around.Has(words.NewSet("new")) || p.Pronoun && !p.Source.Has(words.NewSet("same"))):
			var ok bool
			if line.Password, ok = w.Recall("password"); !ok {
				return line, w.Missed("no new password has been given")
			}
		case secret &&
			len(around.Without(own).Without(words.StemSet("password credentials old admin test standard normal shared same"))) == 0:
		case p.Prep == clause.As && len(c.Phrases()) > 1 && c.Phrases()[0].Prep == clause.As && c.Source.Has(words.NewSet("same")) &&
			p.String() != c.Phrases()[0].String(): // "the same password as admin"
		case p.Prep != clause.To && p.Prep != clause.Direct && p.Prep != clause.On && known:
			user = account
		case (p.Prep == clause.As || p.Prep == clause.With) && len(name) == 1:
			user = name[0].Text
		case p.Prep == clause.As:
			return line, w.Missed("the intake has no account for “%s”; add it to Other accounts", p)
		case p.Prep == clause.To || p.Prep == clause.Direct || p.Prep == clause.On, p.Prep == clause.For && p.Pronoun:
		default:
			return line, w.Missed("“%s” is not understood", p)
		}
	}
	if user == "" {
		user = w.Person
	}
	if _, known := w.SpecFacts.User(user); !known && line.Password == "" {
		if line.Password = w.SpecFacts.Passwords[user]; line.Password == "" && c.Source.Has(words.NewSet("usual same shared")) {
			line.Password = action.Ref(action.Password + "." + w.SpecFacts.Test)
			w.Doubt("it is taken for the password of %s", w.SpecFacts.Test)
		} else if line.Password == "" {
			return line, w.Missed("the intake has no account “%s”, so its password is not known", user)
		}
	}
	line.Value = action.Literal(user)
	return line, true
}

// TrySignIn sends the sign-in form as a visitor. The stage never does, since wrong tries can lock an account.
func TrySignIn(w *walk.Walk, line action.Line) bool {
	if !w.Left {
		w.Become("")
	}
	if w.Blind() && !w.Tab().IsBlank() && !w.Left {
		w.Revisit(w.Stage.Start(""))
	}
	w.Tried = line.Value.Plain()
	return w.Move(rehearse.Move{Do: line, Unseen: true})
}

func signOut(w *walk.Walk, c clause.Clause) bool {
	if !Settle(w) || !w.Stage.Sees() {
		return w.Missed("the control that signs out cannot be told without a look at the page")
	}
	if w.Blind() {
		w.Revisit(w.Stage.Start(w.Account))
	}
	if at := slices.IndexFunc(c.Tail, clause.IsQuoted); at >= 0 && c.Tail.Has(words.NewSet("menu dropdown")) {
		// The menu opens on a click, or while the pointer rests on it.
		by := func(verb action.Verb) func() bool {
			return func() bool {
				return w.Do(action.Line{Verb: verb, Target: scene.Named(action.Words, c.Tail[at].Text)}) && w.Seen() &&
					slices.ContainsFunc(w.Scene().Controls, func(o control) bool { return o.Usable() && signout.Named(o.Name) })
			}
		}
		w.Any(by(action.Click), by(action.Hover))
	}
	return slices.ContainsFunc(signOutNames, func(name string) bool {
		return w.Try(func() bool {
			hit, ok := find(w, scene.Want{Object: route.Phrase(name, clause.Thing)}, true)
			return ok && hit.Score >= scene.Whole-30 && press(w, hit)
		})
	})
}
