// Package accept makes a step of a draft, whoever drafted it: it sorts the lines
// into Setup, Action and Expected, works out what they send, and grades the step.
package accept

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/route"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/accept/removal"
	"walkthrough/planner/internal/accept/second"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
)

// Result is what became of one behavior.
type Result struct {
	Behavior string
	// Steps has the behavior's step, then the API step that stands beside it, if
	// any. They have no ids, blocks or classification yet.
	Steps []plan.Step
	// Needs are the behaviors that must pass first; each Step holds a behavior's id.
	Needs []plan.Dependency
	// Gaps have no ids yet. With one, the step holds only the lines before it.
	Gaps []plan.Question
	// Removes is what the first step's drafted Undo sends.
	Removes []route.Route
	// Unsure means that a look at the target could give better lines.
	Unsure bool
	// Notes are what the user should know of how it was drafted.
	Notes []string
}

// Target is what a draft was made for.
type Target struct {
	Intake   *intake.Intake
	Contract *contract.Contract // may be nil
	Stage    *rehearse.Stage
}

// Step accepts the draft of a behavior.
func Step(b spec.Behavior, draft seam.Draft, target Target) Result {
	step := Bare(b)
	draft = withUnique(draft)
	if draft.Doubt != "" {
		step.Readings = []plan.Reading{{Grade: plan.Proposed, Doubt: draft.Doubt}}
	}
	out := Result{Behavior: b.ID, Needs: draft.Needs, Unsure: draft.Unsure}
	var rests []string
	for _, c := range draft.Clauses {
		switch {
		case c.Gap != nil:
			out.Gaps = append(out.Gaps, *c.Gap)
			continue
		case c.Grade != plan.Sure:
			step.Readings = append(step.Readings, plan.Reading{Grade: c.Grade, Clause: c.Words, Doubt: c.Doubt})
		}
		step.Routes, rests = withOnce(step.Routes, c.By), withOnce(rests, c.RestsOn)
	}
	step.RestsOn = strings.Join(rests, "; ")
	arrange(&step, ownSession(linesOf(draft), draft.Afresh, target.Intake))
	for _, line := range draft.Undo {
		step.Undo = append(step.Undo, plan.Line{Do: line})
	}
	step.Change = step.Change && slices.ContainsFunc(draft.Clauses, func(c seam.Clause) bool { return c.Change })
	step.Writes = writes(draft, target.Intake)
	dismissConsent(&step, draft)
	if step.Surface = surfaceOf(step); step.Surface == "" {
		step.Surface = draft.Surface
	}
	out.Steps = []plan.Step{step}
	if len(out.Gaps) == 0 {
		if beside, ok := second.Step(draft, step, target.Stage, target.Intake, target.Contract); ok {
			out.Steps = append(out.Steps, beside)
		}
		out.addRemovals(draft, target)
	}
	return out
}

// addRemovals gives the step an Undo for the records that it creates, unless a person has given it one.
func (r *Result) addRemovals(draft seam.Draft, target Target) {
	if len(draft.Undo) > 0 {
		return
	}
	lines := draft.Removals
	for _, line := range lines {
		r.Removes = append(r.Removes, sent(line.Request, target.Intake).Routes...)
	}
	if len(lines) == 0 {
		lines, r.Removes = removal.Draft(draft, target.Stage, target.Intake.BaseURL)
	}
	for _, line := range lines {
		r.Steps[0].Undo = append(r.Steps[0].Undo, plan.Line{Do: line, Clause: plan.Removal})
	}
}

// Bare is a behavior's step before it has lines.
func Bare(b spec.Behavior) plan.Step {
	return plan.Step{Name: b.Name, Behaviors: []string{b.ID}, Given: joined(b.Given), When: joined(b.When), Then: joined(b.Then)}
}

func withOnce[T comparable](list []T, item T) []T {
	var none T
	if item == none || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func joined(sentences []spec.Sentence) string {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		if texts[i] = s.Text; i < len(sentences)-1 {
			texts[i] = strings.TrimSuffix(s.Text, ".")
		}
	}
	return strings.Join(texts, ", and ")
}

// entry is a line, and the clause that it stands for.
type entry struct {
	seam.Line
	part   spec.Part
	clause string
}

func linesOf(draft seam.Draft) (all []entry) {
	for _, c := range draft.Clauses {
		for _, line := range c.Lines {
			if n := len(all) - 1; n >= 0 && all[n].Do.Verb != action.SignInAfresh && all[n].Do.PicksAccount() && line.Do.PicksAccount() &&
				c.By != plan.ByGlossary {
				all = all[:n] // nothing was done as that account
			}
			all = append(all, entry{line, c.Part, c.Words})
		}
	}
	return all
}

// arrange sorts the lines. Those that only lead to where the When begins are Setup, and a check before its last action stays in the Action.
func arrange(step *plan.Step, entries []entry) {
	lastWhen := -1
	for i, e := range entries {
		if e.part == spec.When && (!e.Leads || lastWhen >= 0 && e.Do.PicksAccount() || i+1 < len(entries) &&
			entries[i+1].part == spec.When) {
			lastWhen = i
		}
	}
	wrote := false
	for i, e := range entries {
		line := plan.Line{Do: e.Do, Clause: e.clause}
		switch {
		case step.Action == nil && step.Expected == nil && (e.part == spec.Given || e.Leads && e.part == spec.When):
			step.Setup = append(step.Setup, line)
		case i <= lastWhen:
			step.Action = append(step.Action, line)
			// What was only done on a page is lost with its session.
			wrote = wrote || e.Do.MayWrite() && mayHaveWritten(e)
			step.Change = wrote || step.Change && !e.Do.PicksAccount() || e.Do.MayWrite() && !onlyNavigates(e.Tab)
		default:
			step.Expected = append(step.Expected, line)
		}
	}
}

// mayHaveWritten is false for a sign-out, and for a move that was seen to send nothing.
func mayHaveWritten(e entry) bool {
	if e.Tab == nil || e.Tab.IsBlank() {
		return true
	}
	view := e.Tab.View()
	return !view.SignsOut && !rehearse.SignsOut(e.Do) && (view.Unknown || len(view.Writes)+len(view.Sent) > 0)
}

// onlyNavigates reports whether a move was seen to do no more than go to another page.
func onlyNavigates(tab *rehearse.Tab) bool {
	if tab == nil || tab.IsBlank() || tab.Parent().IsBlank() {
		return false
	}
	view := tab.View()
	return !view.Blind && len(view.Writes)+len(view.Sent) == 0 && view.Page.Path != tab.Parent().View().Page.Path
}

// surfaceOf is where the behavior is met: the browser if the When or the Then's first check is there.
func surfaceOf(s plan.Step) (surface plan.Surface) {
	for _, lines := range [][]plan.Line{s.Action, s.Expected, s.Setup} {
		for _, line := range lines {
			if on := plan.Surface(line.Do.Surface()); surface == "" || on == plan.Browser && line.Do.Verb != action.Check {
				surface = on
			}
		}
		if surface != "" {
			break
		}
	}
	if first := slices.IndexFunc(s.Expected, func(l plan.Line) bool { return l.Do.Verb == action.Check }); first >= 0 &&
		surface == plan.API && s.Expected[first].Do.Surface() == string(plan.Browser) {
		return plan.Browser
	}
	return surface
}

// ownSession gives a step a session of its own if it asks for one, or if it signs out, so that later steps keep theirs.
func ownSession(entries []entry, asked bool, in *intake.Intake) []entry {
	asked = asked && slices.ContainsFunc(entries, func(e entry) bool { return e.Tab != nil })
	if !asked && !slices.ContainsFunc(entries, func(e entry) bool {
		return rehearse.SignsOut(e.Do) || e.Tab != nil && e.Do.MayWrite() && e.Tab.View().SignsOut
	}) {
		return entries
	}
	if account, ok := in.TestAccount(); ok && !entries[0].Do.PicksAccount() {
		first := entries[0]
		first.Line = seam.Line{Do: rehearse.Become(account.User), Leads: true}
		entries = slices.Insert(entries, 0, first)
	}
	seen := map[action.Text]bool{}
	for i := range entries {
		if line := &entries[i].Do; line.Verb == action.SignIn && !seen[line.Value] {
			line.Verb, seen[line.Value] = action.SignInAfresh, true
		}
	}
	return entries
}
