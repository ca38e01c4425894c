package checklist

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"walkthrough/harness/internal/criterion"
	"walkthrough/harness/internal/engine/guide"
	"walkthrough/harness/internal/shell"
	"walkthrough/internal/markdown"
)

// outputLines is how much of a command's output is pasted under a step.
const outputLines = 40

// verdict is one run of a done-criterion, up to its first check that missed.
type verdict struct {
	endings     []string // how each check ended
	output      string
	differences []string
}

func (v verdict) held() bool { return len(v.differences) == 0 }

// headline says how the result differs, if it does, and how each check ended.
func (v verdict) headline() string {
	if v.held() {
		return strings.Join(v.endings, "; ")
	}
	return strings.Join(v.differences, "; ") + " (" + strings.Join(v.endings, "; ") + ")"
}

func (v verdict) String() string {
	if v.output == "" {
		return v.headline()
	}
	return v.headline() + ":\n" + v.output
}

// pasted is the output as it ends a record.
func (v verdict) pasted() string {
	switch {
	case len(v.endings) == 0:
		return ""
	case v.output == "":
		return ". Nothing was printed."
	default:
		return ". It printed:\n" + markdown.CodeBlock(v.output)
	}
}

func (v verdict) checks(criterion string) []guide.Check {
	if len(v.endings) == 0 {
		return nil
	}
	return []guide.Check{{Text: criterion, Held: v.held(), Observed: v.headline()}}
}

// judge runs the done-criterion.
func (t *stepRun) judge(ctx context.Context) error {
	t.last = verdict{}
	for _, check := range t.step.checks {
		result, ending, err := t.observe(ctx, check)
		if err != nil {
			return err
		}
		t.last.endings, t.last.differences = append(t.last.endings, ending), check.Differences(result)
		if check.File == "" || !t.last.held() {
			t.last.output = strings.Trim(t.last.output+"\n"+shell.Excerpt(result.Output, outputLines), "\n")
		}
		if !t.last.held() {
			break
		}
	}
	return nil
}

func (t *stepRun) observe(ctx context.Context, check criterion.Check) (shell.Result, string, error) {
	if check.File == "" {
		result, err := t.Check(ctx, check.Command)
		return result, "`" + shell.OneLine(check.Command) + "` " + result.Ending(), err
	}
	path := filepath.Join(t.Dir, filepath.FromSlash(check.File))
	if _, err := os.Stat(path); err != nil {
		return shell.Result{Code: 1}, "`" + check.File + "` is missing", nil
	}
	content, _ := os.ReadFile(path) // a folder has none
	return shell.Result{Output: shell.Clean(string(content))}, "`" + check.File + "` exists", nil
}
