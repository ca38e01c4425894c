package openspec

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"walkthrough/harness/internal/engine/guide"
	"walkthrough/harness/internal/shell"
	"walkthrough/harness/internal/workbench"
	"walkthrough/harness/internal/worker"
)

const (
	// A step gets this many attempts, then a pivot, then as many again.
	attemptsEach = 2
	pivotMark    = " PIVOT: "
	// How many lines of output prove a pass, and how many explain a failure.
	evidenceLines = 3
	failureLines  = 60
)

// task is the description as it was before any pivot.
func (s *step) task() string {
	task, _, _ := strings.Cut(s.Description, pivotMark)
	return task
}

// stepRun is the work on one step.
type stepRun struct {
	*runner
	*workbench.Job
	step *step
	// approach is how the worker last described its work.
	approach string
	resumed  bool // no attempt has been made in this call yet
	repaired bool // a blocked worker has had its repair
	stuck    bool // the worker is blocked for good
}

// budget attempts the step until it passes, meets a gap, or has used up its attempts.
// Those of a call that was killed count.
func (t *stepRun) budget(ctx context.Context) (workbench.Try, error) {
	for {
		miss := ""
		if n := len(t.Failures); n > 0 {
			miss = t.Failures[n-1]
		}
		if len(t.Failures) >= 2*attemptsEach {
			return workbench.Try{Evidence: miss}, nil
		}
		if len(t.Failures) == attemptsEach {
			if err := t.pivot(miss); err != nil {
				return workbench.Try{}, err
			}
		}
		try, err := t.attempt(ctx, miss)
		if err != nil || try.Passed || try.Gap != nil || try.Skipped {
			return try, err
		}
		t.Say("  Attempt %d of %d failed: %s", len(t.Failures), 2*attemptsEach, brief(try.Evidence))
	}
}

// pivot rewrites the description to name the approach that failed.
func (t *stepRun) pivot(miss string) error {
	approach := cmp.Or(t.approach, "the task as written")
	if files := t.Changed(); len(files) > 0 {
		approach += ", changing " + strings.Join(files, ", ")
	}
	t.step.Description = fmt.Sprintf("%s%sthe approach that failed twice was: %s. It ended in: %s. Take a different approach.",
		t.step.task(), pivotMark, approach, brief(miss))
	t.step.set("description", t.step.Description)
	t.Say("  Pivot: the description now names the approach that failed.")
	return t.save()
}

func brief(text string) string { return shell.OneLine(shell.Excerpt(text, 4)) }

// attempt does the work once and verifies it. Work that an earlier call finished is verified first.
func (t *stepRun) attempt(ctx context.Context, miss string) (try workbench.Try, err error) {
	finished := t.Worked && t.resumed
	if t.resumed = false; finished {
		if try, err = t.verify(ctx); err != nil || try.Passed {
			return try, err
		}
	}
	if try, err = t.work(ctx, miss); err != nil || try.Passed || try.Gap != nil || try.Skipped {
		return try, err
	}
	t.Failures = append(t.Failures, try.Evidence)
	return try, t.Save()
}

func (t *stepRun) work(ctx context.Context, miss string) (workbench.Try, error) {
	kinds := []worker.Kind{t.step.kind()}
	if miss != "" {
		kinds = []worker.Kind{worker.KindAfter(miss), worker.Repair, t.step.kind()}
	}
	command := t.WorkerFor(kinds...)
	report, err := t.Work(ctx, command, t.briefing(miss))
	t.approach = cmp.Or(brief(report.Text), t.approach)
	switch {
	case err != nil || report.Gap != nil || report.Failure != "":
		return workbench.Try{Gap: report.Gap, Evidence: report.Failure}, err
	case report.Word == worker.Blocked:
		return t.blocked(report.Answer), nil
	case report.Word == worker.AlreadyGreen || report.Word == worker.NoRepro:
		return t.premature(ctx, report.Answer)
	}
	try, err := t.verify(ctx)
	idle := command != "" && len(t.Touched()) == 0 && miss == "" && !t.step.needsPerson()
	switch {
	case err != nil || !try.Passed:
		try.Evidence = strings.TrimSpace(try.Evidence + "\n" + report.Oddity)
	case idle && (report.Oddity != "" || len(t.Files) > 0 && !t.Repo.Ignores(t.Files)):
		return t.premature(ctx, worker.Answer{Word: worker.AlreadyGreen, Text: "the worker changed no file, and " + try.Evidence})
	case idle:
		t.Concern("the step changed no file that git tracks")
	}
	return try, err
}

// blocked allows one repair if the cause lies within the plan.
func (t *stepRun) blocked(answer worker.Answer) workbench.Try {
	if !t.repaired && t.plan.covers(answer.Text, t.step) {
		t.repaired = true
		return workbench.Try{Evidence: "the worker was blocked by something within this plan, which you may repair: " + answer.Text}
	}
	t.stuck = true
	return workbench.Try{Gap: workbench.BlockedGap(answer)}
}

// covers reports whether a cause names a file of the plan, or another of its steps.
func (p *plan) covers(cause string, self *step) bool {
	text := " " + words(cause) + " "
	has := func(phrase string) bool { return strings.Contains(text, " "+words(phrase)+" ") }
	return slices.ContainsFunc(p.steps, func(s *step) bool {
		return s != self && has("step "+string(s.ID)) || slices.ContainsFunc(s.Files, has)
	})
}

// premature puts ALREADY-GREEN and NO-REPRO to the person.
func (t *stepRun) premature(ctx context.Context, answer worker.Answer) (workbench.Try, error) {
	gap := workbench.PrematureGap(answer)
	t.Worked = false
	if err := t.Save(); err != nil || !t.Person.Present() || t.Step != "" {
		return workbench.Try{Gap: gap}, err
	}
	t.Say("\n%s (%s)", gap.What, gap.Context)
	accept, err := t.Confirm(ctx, "Accept the step as it is, if its verification passes?")
	if accept {
		t.Concern("%s; accepted by %s", gap.What, guide.Person())
		return t.verify(ctx)
	}
	if err != nil {
		return workbench.Try{}, err
	}
	skip, err := t.Confirm(ctx, "Skip the step? (No leaves it pending.)")
	if skip {
		return workbench.Try{Skipped: true, Evidence: gap.What}, nil
	}
	return workbench.Try{Gap: gap}, err
}

// verify makes every check that a program can make.
func (t *stepRun) verify(ctx context.Context) (workbench.Try, error) {
	try := workbench.Try{Passed: true}
	if t.step.Verify != "" {
		result, err := t.Check(ctx, t.step.Verify)
		try.Checks = []guide.Check{{Text: "`" + t.step.Verify + "` exits 0", Held: result.Passed()}}
		if try.Evidence = result.Describe(evidenceLines); err != nil || !result.Passed() {
			try.Passed, try.Evidence = false, result.Describe(failureLines)
			return try, err
		}
	}
	if t.step.Surface == structural {
		outside := t.Files.Outside(t.Touched())
		try.Checks = append(try.Checks, guide.Check{Text: "the diff stays within the step's files", Held: len(outside) == 0})
		if len(outside) > 0 {
			try.Passed, try.Evidence = false, "the diff must stay within the step's files, but these outside them changed: "+strings.Join(outside, ", ")
		}
	}
	return try, nil
}

func (t *stepRun) briefing(miss string) worker.Briefing {
	s := t.step
	b := worker.Briefing{
		Task: s.Description, Requirement: t.requirement(s), MayModify: s.Files,
		Context:      []string{fmt.Sprintf("step %s of the OpenSpec change %s, whose goal is: %s", s.label(), t.change.id, cmp.Or(t.plan.Goal, "not stated"))},
		Verification: cmp.Or(s.Verify, "no command; a person will look at the result"),
		LeaveAlone:   []string{t.fromDir(t.file.Path), t.fromDir(t.tasks.Path)},
	}
	if miss != "" {
		b.Context = append(b.Context, "The previous attempt failed, and its changes are still in the tree: "+miss)
	}
	sources := []string{"proposal.md", "design.md"}
	for _, scenario := range scenariosOf(s, t.scenarios) {
		sources = append(sources, path.Join("specs", scenario.file))
	}
	for _, source := range slices.Compact(sources) {
		source = filepath.Join(t.change.dir, source)
		if _, err := os.Stat(source); err == nil {
			b.Read = append(b.Read, t.fromDir(source))
		}
	}
	return b
}

// fromDir is an absolute path as a worker sees it.
func (r *runner) fromDir(abs string) string {
	rel, _ := filepath.Rel(r.Dir, abs)
	return filepath.ToSlash(cmp.Or(rel, abs))
}

// requirement is the clauses of the step's scenarios, a scenario a line.
func (r *runner) requirement(s *step) string {
	var lines []string
	for _, scenario := range scenariosOf(s, r.scenarios) {
		lines = append(lines, strings.Join(scenario.clauses, " "))
	}
	return strings.Join(lines, "\n")
}
