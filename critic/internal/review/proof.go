package review

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
)

// Proof is a behavior's Then beside the lines that are to show it. What is left to a person is no part of it.
type Proof struct {
	Step   *Step // the last that takes part, where findings are reported
	Claims []claim.Claim
	// Lines are those of Action and Expected that check or look; Prepared are the rest.
	Lines, Prepared []claim.Line

	// Linked means that every line names its clause. The Claims are then those of the
	// clauses that have a check, and Unlinked are the parts of the Then that no clause accounts for.
	Linked   bool
	Unlinked []claim.Claim
}

// Proof gathers the proof of a behavior from its steps. It is nil if one of
// them will not run by itself, since the behavior then cannot pass.
func (b *Behavior) Proof() *Proof {
	steps := slices.DeleteFunc(slices.Clone(b.Steps), (*Step).Beside)
	if b.proof != nil || len(steps) == 0 || slices.ContainsFunc(steps, func(s *Step) bool { return !s.Due }) {
		return b.proof
	}
	p := &Proof{Step: steps[len(steps)-1], Linked: !slices.ContainsFunc(steps, func(s *Step) bool { return !s.linked() })}
	then := b.forChecks()
	p.Claims = then.Left()
	if p.Linked {
		p.Claims = nil
	}
	before := claim.NewCover(Text(b.Given, b.When))
	for _, s := range steps {
		for _, clause := range s.Clauses() {
			p.add(s, clause, before, then)
		}
	}
	if p.Linked {
		p.Unlinked = then.Left()
	}
	b.proof = p
	return p
}

// forChecks is the Then, less the clauses that its steps leave to a person or to their other checks.
func (b *Behavior) forChecks() *claim.Cover {
	text := Text(b.Then)
	for _, s := range b.Steps {
		if b.Answered && !s.Beside() {
			text = s.Then
		}
	}
	then := claim.NewCover(text)
	for _, s := range b.Steps {
		if s.linked() {
			for _, c := range s.Clauses() { // "check" means to tick, too
				if len(c.Lines) > 0 && !slices.ContainsFunc(c.Lines, func(l plan.Line) bool { return l.Do.Verb != action.Tick }) {
					then.Strike(c.Clause)
				}
			}
		}
		for _, r := range s.Graded(plan.ByPerson) {
			if r.Clause == "" {
				return claim.NewCover("")
			}
			then.Strike(r.Clause)
		}
		for _, r := range s.Graded(plan.Proposed) {
			// A person who accepts that a clause only restates the When leaves it to the other checks.
			if r.Clause != "" && slices.ContainsFunc(s.Expected, isCheck) &&
				!slices.ContainsFunc(slices.Concat(s.Setup, s.Action, s.Expected), r.Covers) &&
				(strings.Contains(r.Doubt, plan.Restates) || s.linked() && r.Doubt == plan.Remark) {
				then.Strike(r.Clause)
			}
		}
	}
	return then
}

// Checked is the text of the Then, less the clauses that are left to a person.
func (b *Behavior) Checked() string {
	if b.checked == nil {
		b.checked = new(b.forChecks().Rest())
	}
	return *b.checked
}

// linked reports whether the step says, for each of its lines, exactly which words it stands for. Only the reader's does:
// a person or a model marks lines loosely, and is judged by what they say alone.
func (s *Step) linked() bool {
	return slices.Contains(s.Routes, plan.ByReader) && !s.Edited() &&
		!slices.ContainsFunc(slices.Concat(s.Action, s.Expected), func(l plan.Line) bool { return l.Clause == "" })
}

func isCheck(l plan.Line) bool { return l.Do.Verb == action.Check }

func (p *Proof) add(s *Step, clause plan.Clause, before, then *claim.Cover) {
	setup := min(max(len(s.Setup)-clause.At, 0), len(clause.Lines))
	checks := slices.ContainsFunc(clause.Lines[setup:], isCheck)
	ofThen := clause.Clause != "" && (then.Holds(clause.Clause) || !before.Holds(clause.Clause))
	for i, l := range clause.Lines {
		if expected := clause.At+i >= len(s.Setup)+len(s.Action); expected ||
			i >= setup && (isCheck(l) || ofThen || checks && clause.Clause != "") {
			p.Lines = append(p.Lines, claim.Judging(l)...)
		} else {
			p.Prepared = append(p.Prepared, claim.Acting(l))
		}
	}
	if !p.Linked || clause.Grade == plan.ByPerson {
		return
	}
	ticks := slices.ContainsFunc(clause.Lines, func(l plan.Line) bool { return l.Do.Verb == action.Tick }) // "check" means either
	own := !ofThen || !checks && !ticks && !claim.OnlyActs(clause.Clause) || then.Strike(clause.Clause)
	if checks && own {
		p.Claims = append(p.Claims, claim.ReadLinked(clause.Clause, withNamesQuoted(clause))...)
	}
}

// withNamesQuoted puts quotes round the bare names that a clause's checks look for, so that they read as its values.
func withNamesQuoted(clause plan.Clause) string {
	text := clause.Clause
	for _, l := range clause.Lines {
		if target := l.Do.Subject.Target; target != nil && target.Name != "" &&
			(l.Do.Test == action.IsShown || l.Do.Test == action.IsNotShown) {
			bare := regexp.MustCompile(`(^|\s)(` + regexp.QuoteMeta(target.Name.Plain()) + `)($|[\s.,;])`)
			if bare.MatchString(claim.Unquoted(text)) && len(bare.FindAllString(text, 2)) == 1 {
				text = bare.ReplaceAllString(text, `$1"$2"$3`)
			}
		}
	}
	return text
}
