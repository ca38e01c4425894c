package openspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"walkthrough/harness/internal/engine"
	"walkthrough/harness/internal/engine/guide"
	"walkthrough/harness/internal/workbench"
	"walkthrough/internal/diag"
)

// The exit codes.
const (
	exitPassed     = 0
	exitFailed     = 1
	exitMisuse     = 2
	exitUnfinished = 3
)

// Options is what the user asked for, beyond what all plans share.
type Options struct {
	Goal   string // a plan with another goal is stale
	Draft  bool   // write the plan from tasks.md, and stop
	Finish bool   // a plan whose steps are all done is wound up, and not stale
}

type runner struct {
	*workbench.Bench
	Options
	file, tasks *workbench.Record
	plan        *plan
	change      change
	scenarios   []scenario
	guide       *guide.Guide // nil unless the run is guided
	failed      bool
	ending      ending
}

// Run does the steps of the plan at path, and returns the exit code.
func Run(ctx context.Context, bench *workbench.Bench, path string, options Options) (int, error) {
	r := &runner{Bench: bench, Options: options, file: bench.Record(path)}
	if err := r.load(ctx); err != nil || r.Draft {
		return exitPassed, err
	}
	if r.Step != "" && r.plan.find(r.Step) == nil {
		return 0, diag.At(diag.Pos{File: r.file.Name}, "there is no step %q", r.Step).Then(`--step takes the "id" of a step, such as %s`, r.plan.steps[0].ID)
	}
	if err := r.approve(ctx); err != nil {
		return 0, err
	}
	if r.Step != "" {
		block, err := r.single(ctx, r.plan.find(r.Step))
		if err = cmp.Or(err, r.closeGuide()); err != nil {
			return 0, err
		}
		return r.Print(block), nil
	}
	err := r.all(ctx)
	if err = cmp.Or(err, r.closeGuide()); err != nil {
		return 0, err
	}
	code, err := r.windUp(ctx)
	if err != nil {
		return 0, err
	}
	return code, r.report()
}

// load reads the plan, and drafts one in the place of a missing or stale one.
func (r *runner) load(ctx context.Context) error {
	text, exists, err := r.file.Read()
	if err != nil {
		return err
	}
	source := ""
	if exists {
		if r.plan, err = parsePlan(r.file.Name, text); err != nil {
			return err
		}
		source = r.plan.Source
	}
	r.change = changeOf(r.file.Path, source, r.Repo.Root)
	r.tasks = r.Record(filepath.Join(r.change.dir, tasksName))
	if !exists {
		err = r.offerDraft(ctx)
	} else if reasons := r.staleness(ctx); len(reasons) > 0 {
		err = r.replace(ctx, reasons)
	} else if r.Draft {
		err = diag.At(diag.Pos{File: r.file.Name}, "there is a plan already, and it is not stale").Then("delete it to draft another")
	}
	if err != nil {
		return err
	}
	if r.scenarios, err = r.change.scenarios(); err != nil {
		return err
	}
	return r.enter()
}

// enter sets the working directory from the plan's cwd.
func (r *runner) enter() error {
	dir := filepath.FromSlash(r.plan.Cwd)
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(r.change.root, dir)
	}
	dir, _ = filepath.EvalSymlinks(dir)
	if _, inside := r.Repo.Rel(dir); !inside || !isDir(dir) {
		return diag.At(diag.Pos{File: r.file.Name}, "cwd is %q, which is not a folder in this repository (%s)", r.plan.Cwd, r.Repo.Root).
			Then(`set it to ".", or to a folder under %s`, r.change.root)
	}
	r.Dir = dir
	return nil
}

func (r *runner) save() error { return r.file.Write(r.plan.String()) }

// prepare gives every step its line in tasks.md before the first work.
func (r *runner) prepare() error {
	text, err := r.tasksText()
	if err != nil {
		return err
	}
	return cmp.Or(r.SetUnderway(true), r.tasks.Write(text))
}

var errStop = errors.New("nothing runs past this step")

// all does each pending step whose dependencies are completed, up to the first failure or gap.
// A step that only awaits a person holds up none but its dependents.
func (r *runner) all(ctx context.Context) error {
	if err := r.prepare(); err != nil {
		return err
	}
	err := engine.Schedule(ctx, r.plan.tasks(), 1, func(ctx context.Context, i int, unmet []string) (bool, error) {
		s := r.plan.steps[i]
		if s.Status != pending || len(unmet) > 0 {
			return s.Status == completed, nil
		}
		block, goOn, err := r.do(ctx, s)
		if err != nil {
			return false, err
		}
		r.Tell(block)
		if r.failed = block.Result == engine.Failed; !goOn {
			return false, errStop
		}
		return s.Status == completed, nil
	})
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}

// single does one step alone, whatever its status. A completed one is only checked again.
func (r *runner) single(ctx context.Context, s *step) (engine.Block, error) {
	var gap *engine.Gap
	switch unmet := r.plan.unmet()(s); {
	case s.Status == completed:
		return r.recheck(ctx, s)
	case len(unmet) > 0:
		gap = workbench.Decision("a prerequisite is not met: the step depends on "+strings.Join(unmet, ", "), "a step starts when all its deps are completed",
			workbench.Way("complete those steps first", "their work comes first"),
			workbench.Way("remove them from the step's deps", "the step may lack what it builds on"))
	case s.Verify == "" && !r.Person.Present():
		gap = workbench.NoCheckGap("the step has no verify_cmd")
	}
	if gap != nil {
		return engine.Block{Result: engine.Gapped, Step: s.label(), Gap: *gap}, nil
	}
	if err := r.prepare(); err != nil {
		return engine.Block{}, err
	}
	block, _, err := r.do(ctx, s)
	return block, err
}

func (r *runner) recheck(ctx context.Context, s *step) (engine.Block, error) {
	block := engine.Block{Result: engine.Success, Step: s.label(), Summary: "it was completed before, so no work was done", Verification: strings.Join(s.get("evidence"), "")}
	if s.Verify == "" {
		return block, nil
	}
	result, err := r.Run(ctx, s.Verify)
	if block.Verification = result.Describe(evidenceLines); !result.Passed() {
		block.Result, block.Error = engine.Failed, "its check no longer passes: "+result.Describe(failureLines)
	}
	return block, err
}

// unmet returns a function that lists a step's dependencies that are not completed, each with its status.
func (p *plan) unmet() func(*step) []string {
	statuses := make(map[string]status, len(p.steps))
	for _, s := range p.steps {
		statuses[string(s.ID)] = s.Status
	}
	return func(s *step) []string {
		var unmet []string
		for _, dep := range s.Deps {
			if statuses[dep] != completed {
				unmet = append(unmet, fmt.Sprintf("%s (%s)", dep, statuses[dep]))
			}
		}
		return unmet
	}
}
