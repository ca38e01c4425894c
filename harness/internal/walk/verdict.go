package walk

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
)

// judgeAttempt gives the verdict on a try at a step. It is a pass only if
// nothing here finds a reason against one.
func judgeAttempt(step *program.Step, a *attempt) (result.Verdict, string) {
	failures, obstacles := misses(step, a)
	if len(failures) > 0 {
		return result.Fail, strings.Join(failures, "; ")
	}
	if len(obstacles) > 0 {
		return result.Blocked, obstacles[0]
	}
	switch {
	case !slices.ContainsFunc(a.lines, func(line result.Line) bool { return line.Check && line.Phase != result.Setup }):
		return result.Observed, "the step checks no result, so what happened is only recorded"
	case a.heldBefore:
		return result.Observed, "all of the Then held already before the When, so nothing was proved"
	case len(a.unproved) > 0:
		return result.Observed, cannotFail + strings.Join(a.unproved, "; ")
	}
	return result.Pass, ""
}

// misses sorts the lines that were not done into the target's failures and the obstacles to a verdict.
func misses(step *program.Step, a *attempt) (failures, obstacles []string) {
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
		case line.Outcome == result.Mismatch, line.Outcome == result.Missing && promised(step, do):
			failures = append(failures, describe(line))
		case line.Outcome == result.Missing:
			obstacles = append(obstacles, "the page differs from the survey, so plan again: "+describe(line))
		default:
			obstacles = append(obstacles, describe(line))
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

// promised reports whether a missing control or route is the target's fault:
// the criterion names it, or a person did, and not the survey.
func promised(step *program.Step, line action.Line) bool {
	if !slices.Contains(step.Routes, plan.BySurvey) {
		return true
	}
	var name action.Text
	switch {
	case line.Verb == action.Open:
		name = line.Value
	case line.Request != nil:
		name = line.Request.Path
	case line.Target != nil:
		name = line.Target.Name
	case line.Subject.Target != nil:
		name = line.Subject.Target.Name
	}
	return names(step.When+"\n"+step.Then, name.Plain())
}

// names reports whether text holds name as whole words, or between quotes in any case.
func names(text, name string) bool {
	const edge = `[^\pL\pN/]`
	quoted := regexp.QuoteMeta(name)
	found, _ := regexp.MatchString(`(?:^|`+edge+`)`+quoted+`(?:$|`+edge+`)|(?i:["'\x60]`+quoted+`["'\x60])`, text)
	return found && name != ""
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
