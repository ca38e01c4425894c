// Package reader is the default drafter. It needs no model: it takes one clause at a
// time on the live page, and lets the page's own words say what the clause means.
//
// Its parts are clause (English), scene (one page), route (the way that prose leaves
// out), act and claim (lines for what is done and said), and calls (all that needs no page).
package reader

import (
	"context"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/intake"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/reader/actors"
	"walkthrough/planner/internal/reader/calls"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/sentence"
)

// Reader reads the behaviors of one spec, in order, since later ones build on what earlier ones make.
type Reader struct {
	facts   *walk.SpecFacts
	calls   *calls.Reader
	signsIn bool // every account has a password, so that a step can have a session of its own
}

// New prepares to read a spec. The contract may be nil.
func New(s *spec.Spec, in *intake.Intake, api *contract.Contract) *Reader {
	people := actors.New(s, in)
	saved := slices.ContainsFunc(in.Accounts, func(a intake.Account) bool { return a.Credentials.Env == "" && a.Credentials.File == "" })
	return &Reader{signsIn: !saved, facts: walk.NewSpecFacts(s, people), calls: calls.New(s, in, api, people)}
}

// Propose reads a behavior up to its first gap.
func (r *Reader) Propose(ctx context.Context, task seam.Task, stage *rehearse.Stage) (seam.Draft, error) {
	s := &step{Walk: walk.New(stage, r.facts, task.Behavior.ID), task: task, owed: map[int]string{},
		calls: r.calls.Begin(task.Behavior, stage)}
	s.Targets = task.Targets
	s.Orders = task.Behavior.Case || s.givesOrders()
	s.draft.Afresh = r.signsIn && (s.Orders || r.facts.StartsAfresh())
	stage.Afresh(s.draft.Afresh)
	s.findStart()
	sentences := task.Behavior.InOrder()
	for i, said := range sentences {
		last := !slices.ContainsFunc(sentences[i+1:], func(later spec.Placed) bool { return later.Part == said.Part })
		s.leaveForSignIn(sentences, i)
		if s.next = ""; i+1 < len(sentences) {
			s.next = sentences[i+1].Text
		}
		s.MoreToDo = slices.ContainsFunc(sentences[i+1:], func(later spec.Placed) bool { return later.Part == spec.When })
		if !s.sentence(ctx, said, last) {
			break
		}
		s.before = append(s.before, said.Text)
	}
	return s.finish(), ctx.Err()
}

// Spoils reports whether doing a line could use up what some Given of the spec relies on.
func (r *Reader) Spoils(line action.Line) bool { return r.facts.Spoils(line) }

// givesOrders reports whether the When is written as a tester's steps, which have no subject.
func (s *step) givesOrders() bool {
	ctx := s.context(spec.When, nil)
	ctx.Lexicon = func(string) (bool, bool) { return false, false }
	for _, said := range s.task.Behavior.When {
		if first, _ := clause.Next(sentence.Tokenize(said.Text, s.SpecFacts.Directory.Names()), ctx); first.IsOrder() ||
			len(first.Fronted) == 0 {
			return first.IsOrder()
		}
	}
	return false
}
