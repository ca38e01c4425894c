package checklist

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"walkthrough/harness/internal/engine"
	"walkthrough/harness/internal/workbench"
)

const clean = "State: next step 2; blockers: none\n\n" +
	"- [x] 1. Add the parser\n  - Done when: `go test` prints `ok`\n" +
	"- [ ] 2. [COMMIT] Wire it in\n  - Files: cmd/main.go, pkg/__init__.py, a/*.go, b/*.go\n  - Needs: go.mod\n  - Done when: `go build`\n"

func describe(c *checklist) string {
	var b strings.Builder
	for _, s := range c.steps {
		fmt.Fprintf(&b, "%s %v %v %q %q %+v\n", s.label(), s.Checked, s.commit, s.files, s.needs, s.checks)
	}
	return b.String()
}

// typings are the clean checklist as people also write it.
var typings = map[string]*strings.Replacer{
	"stars":            strings.NewReplacer("- ", "* "),
	"capital box":      strings.NewReplacer("[x]", "[X]", "[ ]", "[]"),
	"four spaces":      strings.NewReplacer("  - ", "    - "),
	"tabs":             strings.NewReplacer("  - ", "\t- "),
	"no indent":        strings.NewReplacer("  - ", "- "),
	"no bullets":       strings.NewReplacer("  - ", "  "),
	"blank lines":      strings.NewReplacer("\n", "\n\n"),
	"bold labels":      strings.NewReplacer("Files:", "**Files:**", "Done when:", "**Done When**:", "State:", "**State:**"),
	"no-break spaces":  strings.NewReplacer(": ", ":\u00a0", "] ", "]\u00a0", "[ ]", "[\u00a0]"),
	"ordered list":     strings.NewReplacer("- [x] 1.", "1. [x]", "- [ ] 2.", "2. [ ]", "  - ", "   - "),
	"step words":       strings.NewReplacer("1. ", "Step 1: ", "2. [COMMIT] Wire it in", "**2)** Wire it in [commit]"),
	"wrapped":          strings.NewReplacer("Wire it", "Wire\n  it", ", a/", ",\n    a/", " prints", "\n    prints"),
	"paths as code":    strings.NewReplacer("cmd/main.go,", "`cmd/main.go` (new) and", "go.mod", "`go.mod`."),
	"paths as bullets": strings.NewReplacer(" cmd/main.go, pkg/__init__.py, a/*.go, ", "\n    - cmd/main.go\n    - pkg/__init__.py\n    - a/*.go\n    - "),
	"spaced paths":     strings.NewReplacer(", ", " "),
	"headings":         strings.NewReplacer("State", "---\nowner: me\n---\n# Plan\nState", "- [ ] 2.", "\n## Later\n\n```\n- [ ] 9. No step\n```\n\n- [ ] 2."),
	"no state":         strings.NewReplacer("State: next step 2; blockers: none\n\n", ""),
	"no last line end": strings.NewReplacer("build`\n", "build`"),
}

func TestAChecklistReadsTheSameHoweverItIsTyped(t *testing.T) {
	reference, err := parse("c.md", clean)
	want := `2 — Wire it in false true ["cmd/main.go" "pkg/__init__.py" "a/*.go" "b/*.go"] ["go.mod"] [{Command:go build`
	if err != nil || !strings.Contains(describe(reference), want) {
		t.Fatalf("got %s, %v", describe(reference), err)
	}
	for name, typing := range typings {
		c, err := parse("c.md", typing.Replace(clean))
		if err != nil || describe(c) != describe(reference) {
			t.Errorf("%s: got %v\n%s", name, err, describe(c))
			continue
		}
		// Output that looks like a checklist, recorded under each step, changes none of it.
		hostile := verdict{endings: []string{"ran"}, output: "```\n- [ ] 7. Step\nState: done\n# Title"}
		text := c.With(c.Under(c.steps[0].Item, "Miss: no"+hostile.pasted()), c.Under(c.steps[1].Item, "Miss: no"+hostile.pasted()), c.stateEdit("", "a *b*"))
		c, err = parse("c.md", text)
		if err != nil || describe(c) != describe(reference) || len(c.steps[1].misses) != 1 || c.state.Value.Text() != "next step 2; blockers: a *b*" {
			t.Errorf("%s: after a record, got %v from\n%s", name, err, text)
		}
	}
}

func TestBadChecklists(t *testing.T) {
	for text, want := range map[string]string{
		"# Nothing\n":                      "c.md: the checklist has no steps",
		"- [ ] 1. a\n- [ ] 1. b\n":         `c.md:2: duplicate step id "1"`,
		"Ceiling: 3 files\n\n- [ ] 1. a\n": `c.md:1: the ceiling "3 files" is not a number of lines`,
		"Guard: the docs\n\n- [ ] 1. a\n":  `c.md:1: the guard "the docs" is not a command`,
	} {
		if _, err := parse("c.md", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzChecklist(f *testing.F) {
	for _, typing := range typings {
		f.Add(typing.Replace(clean))
	}
	f.Fuzz(func(_ *testing.T, text string) {
		if c, err := parse("c.md", text); err == nil && !strings.Contains(text, "\r") { // textfile has made line ends plain
			s := c.steps[0]
			c.With(c.Tick(s.Item), c.Under(s.Item, "Result: ok"), c.stateEdit(s.id, ""))
		}
	})
}

func TestAFailingPushIsRetriedWithGrowingWaits(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	path := filepath.Join(dir, "c.md")
	setup := exec.Command("sh", "-c", "git init -q && git config user.name t && git config user.email t@example.test && git remote add origin ./absent")
	setup.Dir = dir
	if err := setup.Run(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("- [ ] 1. a\n  - Done when: `a` exists\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	bench, err := workbench.Open(path, workbench.Options{Worker: "touch a; echo DONE", Out: io.Discard, Person: engine.Nobody{}})
	if err != nil {
		t.Fatal(err)
	}
	defer bench.Close()
	var waits []float64
	code, err := Run(t.Context(), bench, path, Options{Push: true, Sleep: func(_ context.Context, wait time.Duration) error {
		waits = append(waits, wait.Seconds())
		return nil
	}})
	if code != 1 || err != nil || !slices.Equal(waits, []float64{2, 4, 8, 16}) || bench.Repo.Head() == "" {
		t.Fatalf("exit %d, %v, after waits of %v, at commit %q", code, err, waits, bench.Repo.Head())
	}
}
