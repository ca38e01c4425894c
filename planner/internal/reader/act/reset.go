package act

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

var (
	forgetting = words.StemSet("forgot reset lost recover")
	resetWords = words.StemSet("a for password reset link email mail of her his their")
)

// askForReset reads "asks for a reset": the sign-in page's link for a forgotten password, and the one field behind it.
func askForReset(w *walk.Walk, c clause.Clause) bool {
	if !c.Word.Has(words.StemSet("ask request")) || !c.Tail.Has(forgetting) || len(c.Tail.Without(resetWords)) > 0 {
		return false
	}
	user := w.Person
	if !w.Lead(func() bool { return w.Account == "" && w.Scene().SignIn || toSignIn(w) }) {
		return false
	}
	links := slices.DeleteFunc(slices.Clone(w.Scene().Controls), func(c outline.Control) bool {
		return c.Input != nil || !c.Usable() || !sentence.Tokenize(c.Name, nil).Has(forgetting)
	})
	if len(links) != 1 {
		return w.Missed("the sign-in page has %d links for a forgotten password", len(links))
	}
	form := route.Click(w.Tab(), links[0].Target)
	if links[0].Href != "" { // it only leads to a form, whatever its name says
		form = w.Tab().Open(action.Literal(links[0].Href))
	}
	w.Lead(func() bool { return w.GoTo(form) })
	field, ok := w.Scene().OnlyField()
	if !ok {
		return w.Missed("the form at %s does not have just one field", w.Whereabouts())
	}
	if sentence.Tokenize(field.Name+" "+field.Input.Type, nil).Has(words.NewSet("email")) {
		if user, ok = w.SpecFacts.Address(user); !ok {
			return w.Missed("the spec does not give the mail address of %s", w.Person)
		}
	}
	w.Do(action.Line{Verb: action.Fill, Target: &field.Target, Value: action.Literal(user)})
	w.Note("email", action.Literal(user))
	w.Field = &field
	return send(w, "reset") && w.Doubt("the way to the form is the planner's reading")
}

// choosePassword reads `chooses "…"` behind a mailed link, where no page can be seen: it is typed into the first and the last password
// field.
func choosePassword(w *walk.Walk, c clause.Clause) bool {
	quote, quoted := (clause.Phrase{Words: c.Tail}).Quoted()
	if !quoted || w.Tab().IsBlank() || !w.Blind() || len(w.Tab().Last().Do.Value.Refs()) == 0 || w.Tab().Last().Do.Verb != action.Open ||
		len(c.Tail.Without(own).Without(words.NewSet("as new password"))) > 1 {
		return false
	}
	last := typeTwice(w, action.Literal(quote.Text))
	return w.Move(rehearse.Move{Do: action.Line{Verb: action.Press, Value: "Enter", Target: last}, Unseen: true})
}

// typeTwice types a password into the first and the last password field of a page that cannot be seen, and gives the last.
func typeTwice(w *walk.Walk, password action.Text) *action.Target {
	line := action.Line{Verb: action.Fill, Value: password}
	for _, nth := range []int{1, action.Last} {
		line.Target = &action.Target{Role: action.Element, Name: "input[type=password]", Nth: nth}
		w.Move(rehearse.Move{Do: line, Unseen: true})
	}
	w.Note("password", password)
	w.Doubt("it is taken for the new password, on a page that planning cannot see")
	return line.Target
}
