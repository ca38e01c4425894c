package checklist

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"walkthrough/harness/internal/engine"
	"walkthrough/harness/internal/engine/guide"
	"walkthrough/harness/internal/workbench"
	"walkthrough/harness/internal/worker"
	"walkthrough/internal/textfile"
)

// maxMisses is the number of failures at which a step becomes a stop.
const maxMisses = 2

// stepRun is the work on one step.
type stepRun struct {
	*runner
	*workbench.Job
	step step
	// last is the latest run of the done-criterion.
	last verdict
	// label is what a gap is recorded as; a gap with none shows only in the State line.
	label string
}

// do takes one step from the look at the tree to its record.
func (r *runner) do(ctx context.Context, s step) (engine.Block, error) {
	job, err := r.Begin(s.id, s.files, len(s.misses)+s.stops > 0)
	if err != nil {
		return engine.Block{}, err
	}
	t := &stepRun{runner: r, Job: job, step: s}
	if s.Checked {
		return t.recheck(ctx)
	}
	try, err := t.carryOut(ctx)
	if err != nil {
		return engine.Block{}, err
	}
	block := t.Block(s.label(), try)
	switch {
	case try.Passed:
		return t.recordPass(ctx, try, block)
	case try.Gap != nil:
		return block, t.recordGap(try.Gap)
	default:
		return t.recordMiss(try, block)
	}
}

// recheck runs the criterion of a step that is ticked already.
func (t *stepRun) recheck(ctx context.Context) (engine.Block, error) {
	err := t.judge(ctx)
	block := engine.Block{Result: engine.Success, Step: t.step.label(), Summary: "it was ticked before, so no work was done", Verification: t.last.String()}
	if !t.last.held() {
		block.Result, block.Error = engine.Failed, "its done-criterion no longer holds: "+t.last.String()
	}
	return block, err
}

func (t *stepRun) carryOut(ctx context.Context) (workbench.Try, error) {
	gap, err := t.inspect(ctx)
	if gap == nil && err == nil {
		gap, err = t.Claim(ctx, t.WorkerFor() == "")
	}
	if gap != nil && t.guide != nil {
		err = cmp.Or(err, t.guide.Block(t.step.id, gap.What))
	}
	if gap != nil || err != nil {
		return workbench.Try{Gap: gap}, err
	}
	if err := t.pinBase(); err != nil {
		return workbench.Try{}, err
	}
	ready := t.Worked && t.last.held() // an earlier call's work is there, and meets the criterion
	attempt := func(miss string) (workbench.Try, error) {
		defer func() { ready = false }()
		return t.attempt(ctx, ready, miss)
	}
	if t.guide != nil {
		return workbench.Lead(ctx, t.guide, t.step.id, attempt)
	}
	t.Say("Working on step %s", t.step.label())
	try, err := attempt("")
	if err != nil || !try.Passed || len(t.step.checks) > 0 {
		return try, err
	}
	try.Passed, try.Denied, err = t.AskToConfirm(ctx, t.step.claim())
	switch {
	case try.Passed:
		try.ConfirmedBy = guide.Person()
	case try.Denied:
		try.Evidence = guide.Person() + " did not confirm: " + t.step.claim()
	default:
		try.Gap = workbench.AwaitsPersonGap("no command can check: " + t.step.claim())
	}
	return try, err
}

// attempt has the work done, unless an earlier call's is ready, then runs the criterion and looks for a stop.
func (t *stepRun) attempt(ctx context.Context, ready bool, miss string) (workbench.Try, error) {
	oddity := ""
	if !ready {
		report, err := t.work(ctx, miss)
		if err != nil || report.Gap != nil || report.Failure != "" {
			t.last = verdict{}
			return workbench.Try{Gap: report.Gap, Evidence: report.Failure}, err
		}
		if err := t.judge(ctx); err != nil {
			return workbench.Try{}, err
		}
		oddity = report.Oddity
	}
	try := workbench.Try{Evidence: t.last.String(), Checks: t.last.checks(t.step.done)}
	gap, err := t.stop(ctx)
	switch {
	case gap != nil || err != nil:
		t.label, try.Gap = stopLabel, gap
	case !t.last.held():
		try.Evidence = strings.TrimSpace(try.Evidence + "\n" + oddity)
	default:
		try.Passed = true
	}
	return try, err
}

func (t *stepRun) work(ctx context.Context, miss string) (workbench.Report, error) {
	if n := len(t.step.misses); n > 0 {
		miss = cmp.Or(miss, t.step.misses[n-1])
	}
	command := t.WorkerFor()
	if miss != "" {
		command = t.WorkerFor(worker.KindAfter(miss), worker.Repair)
	}
	briefing, err := t.briefing(miss)
	if err != nil {
		return workbench.Report{}, err
	}
	report, err := t.Work(ctx, command, briefing)
	switch report.Word {
	case worker.Blocked:
		report.Gap = workbench.BlockedGap(report.Answer)
	case worker.AlreadyGreen, worker.NoRepro:
		report.Gap = workbench.PrematureGap(report.Answer)
	}
	if report.Gap != nil && command != "" {
		t.label = stopLabel
	}
	return report, cmp.Or(err, t.park(t.step, slices.Concat(t.Discoveries, report.Concerns)))
}

func (t *stepRun) briefing(miss string) (worker.Briefing, error) {
	s := t.step
	own, _ := t.Repo.Rel(t.file.Path)
	b := worker.Briefing{
		Task: strings.Join(append([]string{s.title}, s.details...), "\n"), Context: []string{"step " + s.id + " of the checklist " + own},
		Verification: cmp.Or(s.done, "no command; a person will look at the result"),
		Read:         s.needs, MayModify: s.files, LeaveAlone: append([]string{own}, t.frozen()...),
	}
	for _, dir := range []string{filepath.Dir(t.file.Path), t.Dir} {
		request, err := textfile.Read(filepath.Join(dir, "REQUEST.md"))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return b, err
		}
		b.Context = append(b.Context, "REQUEST.md says:", strings.TrimSpace(request))
		break
	}
	if miss != "" {
		b.Context = append(b.Context, "The previous attempt failed, and its changes are still in the tree: "+miss)
	}
	return b, nil
}
