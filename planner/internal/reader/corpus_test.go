package reader_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"walkthrough/internal/action"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/secret"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/accept"
	"walkthrough/planner/internal/reader"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
	"walkthrough/surfaces"
)

// Each testdata/*.txt is one spec. A case is a behavior on one line, and below it, indented, what it must give:
//
//	When they click "Save" Then "Saved" is shown in bold
//		> click control "Save"      "." is Setup, ">" Action, "=" Expected
//		proposed: CLAUSE
//		by a person: CLAUSE
//		gap: CLAUSE                 in place of all else
//
// "Steps A | B" is a tester's case of two steps. Between cases stand comments (#) and:
//
//	@intake Test account: ann    a field of the intake
//	@pages                       the saved pages under testdata/pages are the target, in real Chromium
//	@after SENTENCES             what precedes each later case; only Expected is then shown
//
// `go test -update` rewrites the indented lines. Read its diff.
var update = flag.Bool("update", false, "rewrite the expected lines of the corpus")

type corpus struct {
	intake string
	pages  bool
	lines  []string // the file without its expected lines
	cases  []*corpusCase
}

type corpusCase struct {
	after, text string
	at, line    int // in corpus.lines, and in the file
	want        []string
}

var (
	keyword  = regexp.MustCompile(`(?:^| )(Given|When|Then|And|But) `)
	madeUpID = regexp.MustCompile(`_b\d+`) // in a captured name; it would change with each line that is added
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readCorpus(file string) *corpus {
	c := &corpus{}
	after := ""
	for i, line := range strings.Split(strings.TrimRight(string(must(os.ReadFile(file))), "\n"), "\n") {
		if want, indented := strings.CutPrefix(line, "\t"); indented {
			open := c.cases[len(c.cases)-1]
			open.want = append(open.want, want)
			continue
		}
		c.lines = append(c.lines, line)
		switch word, rest, _ := strings.Cut(line, " "); word {
		case "", "#":
		case "@intake":
			c.intake += "**" + strings.Replace(rest, ":", ":**", 1) + "\n\n"
		case "@pages":
			c.pages = true
		case "@after":
			after = rest
		default:
			c.cases = append(c.cases, &corpusCase{after: after, text: line, line: i + 1, at: len(c.lines) - 1})
		}
	}
	return c
}

func (c *corpus) markdown() string {
	var b strings.Builder
	b.WriteString("# Behavior Specification: Corpus\n\n## Behaviors\n")
	for _, one := range c.cases {
		text := keyword.ReplaceAllString(strings.TrimSpace(one.after+" "+one.text), "\n- **$1** ")
		if steps, ok := strings.CutPrefix(one.text, "Steps "); ok {
			text = strings.NewReplacer("\n1. Expected:", "\n\nExpected:", "\n1. Precondition:", "\nPrecondition:").
				Replace("\n1. " + strings.ReplaceAll(steps, " | ", "\n1. "))
		}
		fmt.Fprintf(&b, "\n### B%d — Case%s\n", one.line, text)
	}
	return b.String()
}

// savedPages serves testdata/pages behind a sign-in form, and fails the test if any other write arrives.
func savedPages(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, noSession := r.Cookie("user")
		switch atForm := r.URL.Path == "/login"; {
		case atForm && r.Method == http.MethodPost:
			http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user")})
			http.Redirect(w, r, "/", http.StatusSeeOther)
			return
		case r.Method != http.MethodGet || r.URL.Path == "/logout":
			t.Errorf("planning sent %s %s", r.Method, r.URL)
		case noSession != nil && !atForm:
			http.Redirect(w, r, "/login", http.StatusSeeOther)
			return
		}
		name := strings.Trim(strings.ReplaceAll(r.URL.Path, "/", "-"), "-")
		if name == "" {
			name = "home"
		}
		http.ServeFile(w, r, filepath.Join("testdata", "pages", name+".html"))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// render writes what a behavior gave as the corpus holds it.
func render(t *testing.T, r accept.Result, onlyExpected bool) (out []string) {
	if len(r.Gaps) > 0 {
		t.Log(r.Gaps[0].Text)
		return []string{"gap: " + r.Gaps[0].Sentence}
	}
	step := r.Steps[0]
	for part, lines := range [][]plan.Line{step.Setup, step.Action, step.Expected} {
		for _, line := range lines {
			if _, err := action.Parse(line.Do.String()); err != nil {
				t.Errorf("%s gives a line that cannot be read back: %v", r.Behavior, err)
			}
			if part > 1 || !onlyExpected {
				out = append(out, string(".>="[part])+" "+madeUpID.ReplaceAllString(line.Do.String(), ""))
			}
		}
	}
	for _, reading := range step.Readings {
		t.Logf("%s: %s", reading.Clause, reading.Doubt)
		out = append(out, string(reading.Grade)+": "+reading.Clause)
	}
	return out
}

func TestCorpus(t *testing.T) {
	t.Setenv("CORPUS_PASSWORD", "c0rpus-Pass-word")
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			c, base := readCorpus(file), "http://127.0.0.1:1"
			if c.pages {
				base = savedPages(t)
			}
			s := must(spec.Parse("behavior-spec.md", c.markdown()))
			config := rehearse.Config{Intake: must(intake.Parse("intake.md", "# Intake: Corpus\n\n**Environment:** local\n\n**Base URL:** "+
				base+"\n\n"+c.intake))}
			if c.pages {
				config.Target = must(surfaces.Open(t.Context(), surfaces.Config{Intake: config.Intake, Vault: secret.NewVault()}))
				defer config.Target.Close()
			}
			stage := rehearse.Open(t.Context(), config)
			defer stage.Close()
			drafter := reader.New(s, config.Intake, nil)
			for i, one := range c.cases {
				draft := must(drafter.Propose(t.Context(), seam.Task{Behavior: s.Behaviors[i]}, stage))
				got := render(t, accept.Step(s.Behaviors[i], draft, accept.Target{Intake: config.Intake, Stage: stage}), one.after != "")
				if !*update && !slices.Equal(got, one.want) {
					t.Errorf("%s:%d: %s\ngives\n\t%s\nwant\n\t%s", file, one.line, one.text, strings.Join(got, "\n\t"),
						strings.Join(one.want, "\n\t"))
				}
				for _, line := range got {
					c.lines[one.at] += "\n\t" + line
				}
			}
			if *update {
				if err := os.WriteFile(file, []byte(strings.Join(c.lines, "\n")+"\n"), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
