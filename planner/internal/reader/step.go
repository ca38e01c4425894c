package reader

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/calls"
	"walkthrough/planner/internal/reader/claim"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/sentence"
)

// step is the reading of one behavior.
type step struct {
	*walk.Walk
	task    seam.Task
	calls   *calls.Step
	draft   seam.Draft
	notes   []walk.Notes   // of each of the draft's clauses
	before  []string       // the sentences read so far
	last    *clause.Clause // the one that ended the sentence before
	next    string         // the sentence after this one
	acted   bool           // the When has begun
	leaving bool           // the last thing done was to sign out, for another account to sign in
	titled  bool           // the clause is being read again, with each run of capitals taken for one title
	// owed are the names that a Given says exist, and that no list showed, by the index of their clause.
	owed map[int]string
}

func (s *step) context(part spec.Part, previous *clause.Clause) clause.Context {
	return clause.Context{Part: part, Previous: previous, Imperative: s.Orders, Lexicon: s.lexicon,
		IsTitle: func(word string) bool { return s.WasTitle(word) || word != strings.ToLower(word) && s.Typed(word) },
		IsActor: func(tokens sentence.Tokens) bool {
			_, known := s.SpecFacts.Account(tokens, s.Actor)
			if s.Orders && len(tokens) == 1 && s.Seen() && !s.Tab().IsBlank() && s.Scene().IsRecord(tokens[0].Text) {
				return false // in a list of accounts, what is said of one is said of its record
			}
			return known && len(tokens) > 0 && (!s.Orders || !tokens[len(tokens)-1].Is("editor")) || len(tokens) == 2 &&
				tokens[0].In(sentence.Articles) && s.SpecFacts.IsPerson(tokens[1]) && !tokens[1].Proper && !s.Orders
		}}
}

func (s *step) lexicon(text string) (known, control bool) {
	known, control = s.Lexicon(text)
	known = known || slices.ContainsFunc(s.task.Behavior.Then, func(then spec.Sentence) bool { return words.Quotes(then.Text, text) })
	return known || s.titled && clause.IsTitle(text), control
}

// partOf says what a clause does, wherever the spec put it.
func (s *step) partOf(c clause.Clause, written spec.Part) spec.Part {
	switch {
	case written == spec.When && c.Mood != clause.Does && (s.Orders && c.Mood == clause.Says || c.Checks()):
		return spec.Then
	case written == spec.Then && c.Mood == clause.Does && !c.Able && (!s.acted || s.Orders && !c.Describes()):
		if !s.acted {
			s.begin()
		}
		return spec.When
	}
	return written
}

func (s *step) begin() { s.acted, s.Began = true, s.Tab() }

func (s *step) read(c clause.Clause, part spec.Part, said spec.Placed) bool {
	if part == spec.Given && s.fromEarlier(c) {
		return true
	}
	if len(c.Subjects) == 1 && c.Subjects[0].Source.Text() == "it" && len(s.Topic) == 1 {
		c.Subjects, s.Topic = s.Topic, nil
	}
	if !s.takeActor(c, part) {
		return false
	}
	if c.Mood != clause.Does && len(c.Actor) == 0 && s.Tab().IsBlank() && part == spec.Then {
		s.BackToPage()
	}
	if c.Mood == clause.Says && s.Orders && clause.FirstOf(c.Fronted).Noun == clause.Tab {
		s.Try(func() (ok bool) {
			if there, went := act.ViaPlace(s.Walk, c); went {
				c, ok = there, true
			}
			return ok
		})
	}
	switch {
	case said.Table != nil:
		return part != spec.Then && act.FillTable(s.Walk, c, said.Table) || s.Missed("no line stands for its table")
	case c.Mood == clause.Does && part == spec.Then && s.Orders && c.Describes():
		return false
	case c.Mood == clause.Does && c.Able:
		return s.able(c, part)
	case c.Mood == clause.Does && part == spec.Given && s.Orders && c.Source.Has(words.NewSet("already")) && c.Verb != clause.SignIn:
		return s.onTheSpecsWord(c) // it says how things stand, and nothing is to be done
	case c.Mood == clause.Does:
		return act.Read(s.Walk, c) || part == spec.Given && s.Orders && !c.IsOrder() && c.Verb != clause.SignIn && c.Verb != clause.Go &&
			s.onTheSpecsWord(c)
	case part == spec.Given:
		return s.given(c)
	case part == spec.When:
		return c.Verb == clause.Appear && len(c.Tail) == 0 && len(c.Subjects) == 1 && c.Subjects[0].Noun == clause.Page &&
			s.visit(c.Subjects)
	}
	return claim.Read(s.Walk, c)
}

// takeActor makes the clause's actor the one who acts. In a Then, another account first gets to the same page.
func (s *step) takeActor(c clause.Clause, part spec.Part) bool {
	account, known := s.SpecFacts.Account(c.Actor, s.Actor)
	switch {
	case !known:
		return s.Missed("the intake has no account for “%s”; add `%s=USER` to Other accounts", c.Actor, c.Actor[len(c.Actor)-1].Text)
	case part == spec.Given && s.Orders && (c.Mood == clause.Says && c.Verb == clause.Show && !c.Tail.Has(words.NewSet("open")) ||
		c.Mood == clause.Does && c.Negated && c.Verb != clause.SignIn):
		return true // what an account has, or has not done, does not make it the one who acts
	case len(c.Actor) == 0, account == s.Actor, account == "" && s.Orders && c.Actor[0].Is("nobody") && c.State != clause.SignedIn:
		return true
	}
	s.Person = cmp.Or(account, s.Person)
	if s.Actor = account; c.Verb == clause.SignIn && c.Mood == clause.Does {
		return true
	}
	here := s.LastSeen()
	if !act.Settle(s.Walk) {
		return false
	}
	if s.Become(account); part == spec.Then && c.Mood == clause.Says && !here.IsBlank() && s.Tab().IsBlank() {
		s.Doubt("%s is taken to look at %s", c.Actor, here.Page().Path)
		return s.Lead(func() bool { return s.Do(action.Line{Verb: action.Open, Value: action.Literal(here.Page().Path)}) })
	}
	return true
}

// keep ends a clause that has been read.
func (s *step) keep(c seam.Clause) {
	notes := s.Finish()
	s.titled = false
	c.Words = strings.TrimRight(c.Words, ".")
	c.Lines, c.Change = notes.Lines, c.Change || notes.Change && c.Part == spec.Then
	c.RestsOn = cmp.Or(c.RestsOn, strings.Join(notes.Rests, "; "))
	if c.Doubt = cmp.Or(c.Doubt, strings.Join(notes.Doubts, "; ")); c.Doubt != "" && c.Grade == plan.Sure {
		c.Grade = plan.Proposed
	}
	for _, line := range c.Lines {
		s.Left = s.Left || line.Tab != nil && line.Do.Verb == action.Click &&
			(line.Tab.View().SignsOut || rehearse.SignsOut(line.Do) && line.Tab.Page().SignIn)
		if line.Do.Verb == action.Check {
			s.Patience = 0
		}
	}
	s.draft.Clauses, s.notes = append(s.draft.Clauses, c), append(s.notes, notes)
}

// settle ends what the Given or the When left open, unless the Then is about the question that it raised.
func (s *step) settle(said spec.Placed) bool {
	if s.Pending == nil || s.Pending.Confirm && said.Part == spec.When && asksAbout(s.task.Behavior.Then) || said.Part == spec.Given &&
		!s.Pending.Confirm && s.Focus.Name == "" {
		return true
	}
	last := len(s.draft.Clauses) - 1
	was := s.draft.Clauses[last]
	s.Notes = s.notes[last]
	s.draft.Clauses, s.notes = s.draft.Clauses[:last], s.notes[:last]
	if !s.Try(func() bool { return act.Settle(s.Walk) }) {
		s.Notes = walk.Notes{}
		return s.unread(said, said.Part, sentence.Tokenize(was.Words, nil))
	}
	s.keep(seam.Clause{Part: was.Part, Words: was.Words, By: was.By})
	return true
}

// done lists the step's lines so far.
func (s *step) done() (lines []action.Line) {
	for _, c := range s.draft.Clauses {
		for _, line := range c.Lines {
			lines = append(lines, line.Do)
		}
	}
	return lines
}

func (s *step) onPage() bool {
	return slices.ContainsFunc(s.done(), func(l action.Line) bool { return l.Surface() == string(plan.Browser) })
}
