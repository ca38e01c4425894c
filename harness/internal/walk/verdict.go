package walk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
)

// judgeAttempt starts the record of a try at a step. Its verdict is a pass only if
// nothing here finds a reason against one.
func (w *walker) judgeAttempt(step *program.Step, a *attempt) *result.Step {
	failures, obstacles := misses(step, a)
	verdict, reason := result.Pass, ""
	near := onlyNear(step, a)
	switch checks := slices.ContainsFunc(a.lines, func(line result.Line) bool { return line.Check && line.Phase != result.Setup }); {
	case len(failures) > 0:
		verdict, reason = result.Fail, strings.Join(failures, "; ")
	case len(obstacles) > 0 && !near:
		return w.settled(step, result.Blocked, obstacles[0])
	case !checks && !step.LeftToPerson():
		verdict, reason = result.Observed, "the step checks no result, so what happened is only recorded"
	case checks && a.heldBefore:
		verdict, reason = result.Observed, "all of the Then held already before the When, so nothing was proved"
	case len(a.unproved) > 0:
		verdict, reason = result.Observed, cannotFail+strings.Join(a.unproved, "; ")
	}
	record := w.settled(step, verdict, reason)
	var open []string // what a person is to judge
	if step.LeftToPerson() {
		open = append(open, cmp.Or(program.Clauses(step.Graded(plan.ByPerson)), "the Then"))
	}
	if near {
		open = append(open, "a near match: "+strings.Join(obstacles, "; "))
	}
	for _, r := range slices.Concat(a.raised, a.stale(), a.person.raised()) {
		record.Findings = append(record.Findings, w.finding(step, r.Dispute, r.observed))
	}
	w.withhold(record)
	verdict, reason = record.Verdict, record.Reason
	switch {
	case len(step.Unaccepted) > 0 && !failedBeforeProposals(step, a, verdict):
		record.Verdict, record.Awaits = result.Observed, result.Acceptance
		record.Reason = asProposed(verdict, reason, len(open) > 0) + "; " + w.AskAcceptance(step)
	case verdict == result.Pass && len(open) > 0:
		record.Verdict, record.Awaits = result.Observed, result.Judgment
		record.Reason = fmt.Sprintf("a person has yet to judge %s; look at the evidence, then use %s", strings.Join(open, ", and "),
			program.JudgeCommand(w.dir, step.ID))
	}
	return record
}

// onlyNear reports whether every line was done, but for some checks of the result that found a near match.
func onlyNear(step *program.Step, a *attempt) (near bool) {
	for i, line := range a.lines {
		switch {
		case line.Outcome == result.Done, spare(a, i):
		case line.Phase != result.Setup && line.Check && (line.Near || isLookalike(step, a.planned[i], line)):
			near = true
		default:
			return false
		}
	}
	return near
}

// isLookalike reports whether a check missed a name that the planner spelled, where the page has it in another case or with other marks.
func isLookalike(step *program.Step, planned plan.Line, line result.Line) bool {
	return line.Lookalike != "" && step.Proposes(planned) && !promised(step, planned)
}

// asProposed says which way a step came out that can give no verdict yet.
func asProposed(verdict result.Verdict, reason string, forPerson bool) string {
	switch {
	case verdict == result.Fail:
		return "as proposed it would fail: " + reason
	case verdict != result.Pass:
		return reason
	case forPerson:
		return "as proposed nothing missed, and the rest is for a person"
	}
	return "as proposed it would pass"
}

// failedBeforeProposals reports whether the step stopped at a missing control before it
// came to any line that is not accepted, so that no proposal has a part in its failure.
func failedBeforeProposals(step *program.Step, a *attempt, verdict result.Verdict) bool {
	stop := slices.IndexFunc(a.lines, func(line result.Line) bool { return line.Outcome != result.Done })
	if verdict != result.Fail || a.lines[stop].Outcome != result.Missing || a.lines[stop].Check {
		return false
	}
	return !slices.ContainsFunc(step.Unaccepted, func(r plan.Reading) bool { return slices.IndexFunc(a.planned, r.Covers) <= stop })
}

// trusted reports whether each of the lines is sure or accepted.
func trusted(step *program.Step, lines []plan.Line) bool {
	return !slices.ContainsFunc(step.Unaccepted, func(r plan.Reading) bool { return slices.ContainsFunc(lines, r.Covers) })
}

// misses sorts the lines that were not done into the target's failures and the obstacles to a verdict.
func misses(step *program.Step, a *attempt) (failures, obstacles []string) {
	astray := false // a check has found another page than the plan took it to be
	unsure := false // a check could not tell what it found
	for i, line := range a.lines {
		do := a.planned[i].Do
		switch {
		case line.Outcome == result.Done, spare(a, i):
		case line.Outcome == result.Environment:
			obstacles = append(obstacles, "the environment failed: "+describe(line))
		case line.Phase == result.Setup:
			obstacles = append(obstacles, "the Given could not be met: "+describe(line))
		case do.Verb == action.Remember:
			// What follows may have needed the value, so it says nothing about the target.
			return failures, append(obstacles, describe(line))
		case isLookalike(step, a.planned[i], line):
			obstacles = append(obstacles, fmt.Sprintf("%s, but the page has %q, so a person must say whether that is meant", describe(line),
				line.Lookalike))
		case line.Outcome == result.Mismatch && lookedAmiss(step, a.planned[i], line):
			obstacles = append(obstacles, "the plan looked in the wrong place, so plan again: "+describe(line))
			astray = astray || slices.ContainsFunc(a.planned[:i], func(l plan.Line) bool { return l.Do.MayWrite() && step.Proposes(l) })
		case line.Outcome == result.Mismatch && (astray || unsure && line.Saw != nil && line.Saw.LostScope > 0) &&
			step.Proposes(a.planned[i]) && !promised(step, a.planned[i]):
			obstacles = append(obstacles, describe(line))
		case line.Outcome == result.Missing && strings.Contains(line.Observed, " is disabled") &&
			slices.ContainsFunc(a.planned[:i], func(l plan.Line) bool { return l.Do.Verb == action.Fill && step.Proposes(l) }):
			obstacles = append(obstacles, "a proposed line may have filled the wrong field: "+describe(line))
		case line.Outcome == result.Mismatch, line.Outcome == result.Missing && promised(step, a.planned[i]) &&
			trusted(step, a.planned[:i]):
			failures = append(failures, describe(line))
		case line.Outcome == result.Missing && !slices.Contains(step.Routes, plan.BySurvey):
			obstacles = append(obstacles, "the page is not as the plan took it to be, so plan again: "+describe(line))
		case line.Outcome == result.Missing:
			obstacles = append(obstacles, "the page differs from the survey, so plan again: "+describe(line))
		default:
			obstacles = append(obstacles, describe(line))
			unsure = unsure || line.Check
		}
	}
	return failures, obstacles
}

// spare reports whether line i only tried to capture a value for later steps, after the last check.
func spare(a *attempt, i int) bool {
	line := a.lines[i]
	return line.Phase == result.Expected && a.planned[i].Do.Verb == action.Remember && line.Outcome != result.Environment &&
		len(checksOf(a.planned[i:])) == 0
}

func describe(line result.Line) string {
	if line.Observed == "" {
		return fmt.Sprintf("`%s`: %s", line.Text, line.Outcome)
	}
	return fmt.Sprintf("`%s`: %s", line.Text, line.Observed)
}

func describeStop(stop result.Stopped) string {
	return fmt.Sprintf("the fence stopped %s %s: %s", stop.Method, stop.URL, stop.Why)
}

// deviations lists how a try differed from the plan.
func deviations(step *program.Step, a *attempt) []string {
	var found []string
	if step.Stricter != "" {
		found = append(found, "treated as irreversible and escaping: "+step.Stricter)
	}
	for _, stop := range a.evidence.Stopped {
		if text := describeStop(stop); !stop.Harmless && !slices.Contains(found, text) {
			found = append(found, text)
		}
	}
	for i, line := range a.lines {
		if line.Outcome != result.Done && line.Outcome != result.NotReached && spare(a, i) {
			found = append(found, "nothing was captured for later steps: "+describe(line))
		}
	}
	return found
}

// refusedAll reports whether the target turned down every write, which leaves nothing to undo.
func refusedAll(evidence result.Evidence) bool {
	writes := 0
	for _, exchange := range evidence.Exchanges {
		if route.Reads(exchange.Method) {
			continue
		}
		if writes++; exchange.Status/100 != 4 {
			return false
		}
	}
	return writes > 0 && len(evidence.Commands) == 0
}
