package harness

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"walkthrough/harness/internal/checklist"
	"walkthrough/harness/internal/openspec"
	"walkthrough/harness/internal/workbench"
	"walkthrough/internal/diag"
	"walkthrough/internal/secret"
)

// StepsOptions says which plan Steps runs, and how.
type StepsOptions struct {
	// Plan is a steps.json, the id or folder of an OpenSpec change, or a Markdown checklist.
	Plan    string
	Worker  string        // a shell command; if empty, the project's worker or else the person
	Timeout time.Duration // for the worker and each command, in place of the project's limits
	Yes     bool          // approve without a prompt
	Step    string        // do this step alone, and print one block
	Guided  bool
	// Vault takes the credentials of the repository's walkthroughs. It may be nil.
	Vault *secret.Vault

	Goal   string // of a change: a plan with another goal is stale
	Draft  bool   // of a change: write steps.json from tasks.md, and stop
	Finish bool   // of a change: wind up a plan whose steps are all done

	All  bool // of a checklist: go on after the first step
	Push bool // of a checklist: push each commit
}

// Steps runs an OpenSpec change or a checklist, and returns the exit code.
func Steps(ctx context.Context, console Console, options StepsOptions) (code int, err error) {
	path, isChecklist, err := locatePlan(options.Plan)
	if err != nil {
		return 0, err
	}
	if isChecklist && (options.Goal != "" || options.Draft || options.Finish) {
		return 0, diag.At(diag.Pos{File: options.Plan}, "--goal, --draft and --finish are for an OpenSpec change, and this is a checklist").Then("leave them out")
	}
	bench, err := workbench.Open(path, workbench.Options{
		Worker: options.Worker, Timeout: options.Timeout, Yes: options.Yes, Guided: options.Guided, Step: options.Step,
		Out: console.Out, Err: console.Err, Person: console.prompter(), Vault: options.Vault,
	})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, bench.Close()) }()
	if isChecklist {
		return checklist.Run(ctx, bench, path, checklist.Options{All: options.All, Push: options.Push, Sleep: pause})
	}
	if options.Push {
		bench.Note("--push is for checklists; an OpenSpec change is never pushed")
	}
	return openspec.Run(ctx, bench, path, openspec.Options{Goal: options.Goal, Draft: options.Draft, Finish: options.Finish})
}

// locatePlan returns the plan's absolute path, free of symbolic links.
func locatePlan(argument string) (path string, isChecklist bool, err error) {
	info, missing := os.Stat(argument)
	inChange := filepath.Base(argument) == "tasks.md" && strings.Contains(filepath.ToSlash(argument), "openspec/changes/")
	isChecklist = missing == nil && !info.IsDir() && !inChange && !strings.EqualFold(filepath.Ext(argument), ".json")
	if path = argument; !isChecklist {
		if path, err = openspec.Locate(argument); err != nil {
			return "", false, err
		}
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", false, err
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, isChecklist, nil
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), isChecklist, err
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
