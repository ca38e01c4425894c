package reader

import (
	"fmt"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/sentence"
)

// finish settles what one clause asks of another, and tells the later behaviors what this one made.
func (s *step) finish() seam.Draft {
	ending := s.calls.End()
	s.draft.Needs, s.draft.Unsure = ending.Needs, ending.Unsure && !s.needsNoLook()
	s.noteRecords()
	if s.draft.Surface == "" && !slices.ContainsFunc(s.done(), func(l action.Line) bool { return l.Surface() != "" }) {
		s.draft.Surface = plan.Browser
	}
	if s.unmetGiven() || slices.ContainsFunc(s.draft.Clauses, func(c seam.Clause) bool { return c.Gap != nil }) ||
		len(s.draft.Clauses) == 0 {
		return s.draft
	}
	s.keepDownload()
	s.judgeRestated()
	before := s.remembered()
	for _, read := range ending.Before {
		for _, line := range append([]action.Line{rehearse.Become(read.Account)}, read.Lines...) {
			before = append(before, seam.Line{Do: line, Account: read.Account})
		}
	}
	s.messagesFirst()
	s.beforeWhen(before)
	last := &s.draft.Clauses[len(s.draft.Clauses)-1]
	for _, line := range ending.Keeps {
		last.Lines = append(last.Lines, seam.Line{Do: line, Account: s.Account})
	}
	s.draft.Removals = ending.Undo
	return s.draft
}

// needsNoLook reports whether the step only sends what it spells out and checks statuses, which no look at an answer could better.
func (s *step) needsNoLook() bool {
	return !slices.ContainsFunc(s.draft.Clauses, func(c seam.Clause) bool {
		return c.Gap != nil || c.Grade != plan.Sure || c.Part == spec.Given && len(c.Lines) > 0 ||
			slices.ContainsFunc(c.Lines, func(l seam.Line) bool { return l.Do.Verb != action.Send && l.Do.Subject.Kind != action.Status })
	})
}

// noteRecords makes the step depend on the behaviors that make the records it names.
func (s *step) noteRecords() {
	for _, said := range slices.Concat(s.task.Behavior.Given, s.task.Behavior.When) {
		for _, t := range sentence.Tokenize(said.Text, nil) {
			if maker := s.SpecFacts.Made[t.Text]; maker != "" && maker != s.Behavior && s.Focus.New && s.Focus.Name == t.Text {
				s.draft.Needs = append(s.draft.Needs, plan.Dependency{Step: maker, Takes: "“" + t.Text + "”"})
			}
		}
	}
	s.SpecFacts.About[s.Behavior] = s.Focus
	refused := slices.ContainsFunc(s.task.Behavior.InOrder(), func(said spec.Placed) bool { return walk.SpeaksOfRefusal(said.Text) })
	if s.Focus.New && s.Focus.Name != "" && s.SpecFacts.Made[s.Focus.Name] == "" && !refused {
		s.SpecFacts.Made[s.Focus.Name] = s.Behavior
		if password, ok := s.Recall("password"); ok {
			s.SpecFacts.Passwords[s.Focus.Name] = password
		}
	}
}

// unmetGiven makes a gap of a Given whose record neither a list nor any of the step's pages showed.
func (s *step) unmetGiven() bool {
	for i, c := range s.draft.Clauses {
		if name, owed := s.owed[i]; owed && !s.Saw(name) && s.stepsName(name) {
			s.draft.Clauses = append(s.draft.Clauses[:i], seam.Clause{Part: c.Part, Words: c.Words, Gap: &plan.Question{
				Affects: []string{s.Behavior}, Part: string(c.Part), Sentence: c.Words, Source: s.task.Behavior.Given[0].Pos,
				Text: fmt.Sprintf("In the Given, “%s” cannot be met: no page that planning could reach shows “%s”.", c.Words,
					name),
				Recommendation: "Make that record, or define the clause with `walkthrough teach`.",
			}})
			return true
		}
	}
	return false
}

// stepsName reports whether the When quotes a record, so that its pages owe it.
func (s *step) stepsName(name string) bool {
	return slices.ContainsFunc(s.task.Behavior.When, func(said spec.Sentence) bool { return words.Quotes(said.Text, name) })
}

// keepDownload turns the click before a check of a download into one that keeps its file.
func (s *step) keepDownload() {
	at := slices.IndexFunc(s.notes, func(n walk.Notes) bool { return n.Downloads })
	for _, c := range slices.Backward(s.draft.Clauses[:max(at, 0)]) {
		if n := len(c.Lines) - 1; n >= 0 && c.Lines[n].Do.Verb == action.Click {
			c.Lines[n].Do.Verb = action.Download
			return
		}
	}
}

// judgeRestated leaves a claim without a check of its own to a person, unless some other check shows a result.
func (s *step) judgeRestated() {
	shows := slices.ContainsFunc(s.draft.Clauses, func(c seam.Clause) bool {
		return c.Part == spec.Then && slices.ContainsFunc(c.Lines, func(l seam.Line) bool {
			return l.Do.Verb == action.Check && !l.Do.Test.Negative()
		})
	})
	for i, c := range s.draft.Clauses {
		if c.Part == spec.Then && c.Grade == plan.Proposed && len(c.Lines) == 0 && !shows {
			s.draft.Clauses[i].Grade, s.draft.Clauses[i].Doubt = plan.ByPerson, "it does not say what shows that"
		}
	}
}

// messagesFirst moves the check of a message in front of a check that leaves the page, where it would be gone.
func (s *step) messagesFirst() {
	clauses, left := s.draft.Clauses, -1
	for i, c := range clauses {
		leaves := slices.ContainsFunc(c.Lines, func(l seam.Line) bool { return l.Leads && l.Tab != nil })
		switch {
		case c.Part != spec.Then || !leaves && slices.ContainsFunc(c.Lines, func(l seam.Line) bool { return l.Do.Verb != action.Check }):
			left = -1
		case leaves && left < 0:
			left = i
		case !leaves && left >= 0 && s.notes[i].Fleeting:
			copy(clauses[left+1:i+1], clauses[left:i])
			clauses[left] = c
			left++
		}
	}
}

func (s *step) remembered() (lines []seam.Line) {
	for _, notes := range s.notes {
		for _, line := range notes.Before {
			lines = append(lines, seam.Line{Do: line, Tab: s.Began})
		}
	}
	return lines
}

// beforeWhen puts lines in front of the When's first action, and has its actor sign in again if they act as another.
func (s *step) beforeWhen(lines []seam.Line) {
	at := slices.IndexFunc(s.draft.Clauses, func(c seam.Clause) bool { return c.Part == spec.When && len(c.Lines) > 0 })
	if at < 0 || len(lines) == 0 {
		return
	}
	c := &s.draft.Clauses[at]
	first := max(slices.IndexFunc(c.Lines, func(l seam.Line) bool { return !l.Do.PicksAccount() }), 0)
	if account := c.Lines[first].Account; slices.ContainsFunc(lines, func(l seam.Line) bool { return l.Do.PicksAccount() }) {
		lines = append(lines, seam.Line{Do: rehearse.Become(account), Account: account})
	}
	for i := range lines {
		lines[i].Leads = true
	}
	c.Lines = slices.Insert(slices.Clone(c.Lines), first, lines...)
}
