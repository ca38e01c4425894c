package rules

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"walkthrough/critic/internal/review"
	"walkthrough/internal/diag"
	"walkthrough/internal/effect"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
)

// A fixture marks each finding with <!-- want: words of it --> on the line that earns it.
var wantMark = regexp.MustCompile(`<!-- want: (.*?) -->`)

const defaultIntake = "**Environment:** local\n**Base URL:** http://127.0.0.1:1\n**Test account:** ann\n**Isolation:** sandboxed\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEachRuleAgainstItsFixture(t *testing.T) {
	for _, rule := range All {
		t.Run(rule.Name, func(t *testing.T) {
			dir := t.TempDir()
			files := must(txtar.ParseFile(filepath.Join("testdata", rule.Name+".txtar"))).Files
			wanted := map[diag.Pos][]string{}
			for _, file := range append([]txtar.File{{Name: intake.FileName, Data: []byte(defaultIntake)}}, files...) {
				path := filepath.Join(dir, file.Name)
				must(0, os.MkdirAll(filepath.Dir(path), 0o755))
				must(0, os.WriteFile(path, file.Data, 0o644))
				for i, line := range strings.Split(string(file.Data), "\n") {
					for _, mark := range wantMark.FindAllStringSubmatch(line, -1) {
						pos := diag.Pos{File: path, Line: i + 1}
						wanted[pos] = append(wanted[pos], mark[1])
					}
				}
			}
			if len(wanted) == 0 {
				t.Fatal("the fixture marks no finding")
			}
			in := load(dir)
			findings, reviews := review.Run(in, []review.Rule{rule})
			for i, wanted := range reviews {
				for _, d := range wanted.Possible() {
					findings = append(findings, plan.Finding{Text: d.Text, Fix: "a run's to find", Pos: in.Plan.Steps[i].Pos})
				}
			}
			for _, f := range findings {
				i := slices.IndexFunc(wanted[f.Pos], func(words string) bool { return strings.Contains(f.Text, words) })
				if i < 0 || f.Fix == "" {
					t.Errorf("line %d: unexpected, or without a fix: %s", f.Pos.Line, f.Text)
					continue
				}
				wanted[f.Pos] = slices.Delete(wanted[f.Pos], i, i+1)
			}
			for pos, left := range wanted {
				if len(left) > 0 {
					t.Errorf("%s:%d: no finding says %q", filepath.Base(pos.File), pos.Line, left)
				}
			}
		})
	}
}

func load(dir string) review.Input {
	in := must(intake.Read(filepath.Join(dir, intake.FileName)))
	p := must(plan.Read(filepath.Join(dir, plan.FileName)))
	for i, s := range p.Steps {
		if slices.Equal(s.Routes, []plan.Route{plan.ByReader}) { // a fixture has no ledger to say that nobody edited the step
			p.Steps[i].Drafted = s.Fingerprint()
		}
	}
	return review.Input{
		Plan: p, Spec: must(spec.Read(filepath.Join(dir, spec.FileName))),
		Intake: in, Evidence: must(effect.Gather(in, nil)),
	}
}

func TestTheManualListsEveryRule(t *testing.T) {
	manual := string(must(os.ReadFile("../../../docs/gate.md")))
	for _, rule := range All {
		if row := "| `" + rule.Name + "` | " + rule.Doc + " |"; !strings.Contains(manual, row) {
			t.Errorf("docs/gate.md lacks\n%s", row)
		}
	}
}
