package walk

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"walkthrough/harness/internal/program"
	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/words"
)

// To "open" a thing does not say that this page has a control for it, as to "click" it does.
var (
	goesTo = regexp.MustCompile(`(?i)\b(?:open|go|goes|navigate|visit|switch|view|return|browse)s?\b`)
	clicks = regexp.MustCompile(`(?i)\b(?:click|press|tap|select|choose|pick|link|button|tab|menu)(?:e?s)?\b`)
)

// promised reports whether a missing control or route is the target's fault:
// the criterion names it, or a person did, and not the planner.
func promised(step *program.Step, line plan.Line) bool {
	criterion, sought := step.When+"\n"+step.Then, namesOf(line.Do)
	switch {
	case slices.ContainsFunc(line.Do.Targets(), func(t *action.Target) bool { return t.Like }):
		return false
	case step.Proposes(line):
		isSomewhere := line.Do.Verb == action.Click && goesTo.MatchString(line.Clause) && !clicks.MatchString(line.Clause)
		return words.Quotes(criterion, sought.own) && sought.placedBy(step, words.Quotes) && !isSomewhere
	case slices.Contains(step.Routes, plan.ByReader), slices.Contains(step.Routes, plan.ByRecording):
		return names(criterion, sought.own) && sought.placedBy(step, names)
	case slices.Contains(step.Routes, plan.BySurvey),
		slices.Contains(step.Routes, plan.ByGlossary) && line.Do.Target != nil && !step.Edited():
		return names(criterion, sought.own)
	}
	return true
}

// lostItsPlace reports whether a check missed for want of the part of the page that the plan chose to look in.
// A record, a dialog or a list that is not there is a finding, and so is a part that the criterion quotes.
func lostItsPlace(step *program.Step, line plan.Line, record result.Line) bool {
	if record.Saw == nil || record.Saw.LostScope == 0 {
		return false
	}
	scope := lostTarget(line, record)
	if scope == nil || len(scope.Name.Refs()) > 0 || words.Quotes(step.Criterion(), scope.Name.Plain()) {
		return false
	}
	switch scope.Role {
	case action.Region, action.Menu, action.Sidebar, action.Frame:
		return true
	case action.Row:
		// Words that the criterion does not write as a name, such as "total revenue", are a record's only by the reader's guess.
		if criterion, name := step.Criterion(), scope.Name.Plain(); name != "" &&
			slices.Contains(step.Routes, plan.ByReader) {
			return !strings.Contains(criterion, name) && strings.Contains(criterion, strings.ToLower(name)) && strings.Contains(name, " ")
		}
		// A page without any list is more likely the wrong page, if the way there was only proposed.
		return scope.Name == "" && len(scope.With) == 0 && slices.ContainsFunc(step.Action, func(l plan.Line) bool {
			return l.Do.Verb != action.Check && step.Proposes(l)
		})
	case action.Table, action.List, action.Form:
		return scope.Name != ""
	}
	return false
}

// lookedAmiss reports whether a check lost its place, or one of a value or state found nothing to judge in a place that was only proposed.
func lookedAmiss(step *program.Step, line plan.Line, record result.Line) bool {
	if lostItsPlace(step, line, record) || lacksItsLike(line, record) {
		return true
	}
	switch line.Do.Test {
	case action.IsShown, action.IsNotShown, action.Exists, action.DoesNotExist:
		return false
	}
	if _, notices, _ := strings.Cut(record.Observed, "the page says"); line.Do.Test == action.Says && judge.Confirms(notices) {
		return false // the page has messages where the plan looked, and tells of a success
	}
	subject := line.Do.Subject
	placed := subject.Target != nil && subject.Kind != action.CountOf || subject.Kind == action.JSONPath || subject.Kind == action.Header
	return placed && record.Saw != nil && record.Saw.Found == 0 && step.Proposes(line) && !promised(step, line)
}

// lacksItsLike reports whether what a check did not find is the very target, or scope, that has only a `like` name.
func lacksItsLike(line plan.Line, record result.Line) bool {
	if record.Saw == nil || record.Saw.Found > 0 {
		return false
	}
	lost := lostTarget(line, record)
	return lost != nil && lost.Like
}

// lostTarget gives the scope that a check did not find, or the check's own target if it found every scope.
func lostTarget(line plan.Line, record result.Line) *action.Target {
	target := line.Do.Subject.Target
	for depth := record.Saw.LostScope; depth > 0 && target != nil; depth-- {
		target = target.In
	}
	return target
}

// sought is what a line looks for: a name, and the further names that say where or which.
type sought struct {
	own   string
	where []action.Text
}

func namesOf(line action.Line) sought {
	target := line.Target
	switch {
	case line.Verb == action.Open:
		return sought{own: line.Value.Plain()}
	case line.Request != nil:
		return sought{own: line.Request.Path.Plain()}
	case target == nil && line.Subject.Target == nil:
		name := line.Subject.Name.Plain()
		return sought{own: name[strings.LastIndexByte(name, '.')+1:]}
	case target == nil:
		target = line.Subject.Target
	}
	s := sought{own: target.Name.Plain()}
	if s.own == "" && len(target.With) > 0 {
		s.own = target.With[0].Plain()
	}
	s.where = append(append(s.where, target.Column), target.With...)
	if line.Verb == action.Select {
		s.where = append(s.where, line.Value)
	}
	for _, further := range []*action.Target{target.In, line.Other} {
		for ; further != nil; further = further.In {
			s.where = append(append(s.where, further.Name, further.Column), further.With...)
		}
	}
	return s
}

// placedBy reports whether the criterion gives each further name. One that the run itself made up or captured counts as given.
func (s sought) placedBy(step *program.Step, gives func(text, name string) bool) bool {
	criterion := step.Criterion()
	return !slices.ContainsFunc(s.where, func(name action.Text) bool {
		return name != "" && len(name.Refs()) == 0 && !gives(criterion, name.Plain())
	})
}

// names reports whether text holds name as whole words, or quotes it.
func names(text, name string) bool {
	inName := func(r rune) bool { return words.InWord(r) || r == '/' }
	return words.Quotes(text, name) || words.HoldsApart(text, name, func(before, after string) bool {
		left, _ := utf8.DecodeLastRuneInString(before)
		right, _ := utf8.DecodeRuneInString(after)
		return inName(left) && inName(right)
	})
}
