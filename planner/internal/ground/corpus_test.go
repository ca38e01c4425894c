package ground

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
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/secret"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/glossary"
	"walkthrough/surfaces"
)

// Each testdata/*.txt is one spec. A case is a behavior, in lines that begin with
// Given, When, Then or Answer, and below it, indented, what it must give:
//
//	B2: When `GET /a` is sent Then it is 200 and `n` is 1    the id is optional
//		> send GET /a                    "." is Setup, ">" Action, "=" Expected, "<" Undo
//		= status is 200  « it is 200     with its Clause, if that is not a whole sentence
//		needs B1
//		gap                              in place of all lines
//
// In a case, \n is a line break. Between cases stand comments (#) and:
//
//	@intake Test account: ann    a field of the intake
//	@about TEXT                  a line of the spec before the behaviors
//	@serve /path BODY            a live target that answers a GET so
//	@site NAME                   a live target from the sites map
//	@after SENTENCES             what precedes each later case; only Expected is then shown
//
// `go test -update` rewrites the indented lines. Read its diff.
var update = flag.Bool("update", false, "rewrite the expected lines of the corpus")

// sites holds the targets that a corpus can name.
var sites = map[string]func() http.Handler{}

type corpus struct {
	intake, about string
	site          http.Handler
	answers       map[string]string // by path
	lines         []string          // the file without its expected lines
	cases         []*corpusCase
}

type corpusCase struct {
	id, after, text string
	end             int // the index of its last line in corpus.lines
	line            int
	answers, want   []string
}

var (
	caseID   = regexp.MustCompile(`^([A-Z]+\d+): `)
	madeUpID = regexp.MustCompile(`_z\d+`) // in a captured name; it would change with each line that is added
	keyword  = regexp.MustCompile(`(?:^| )(Given|When|Then|And|But) `)
)

func readCorpus(t testing.TB, file string) *corpus {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	c := &corpus{answers: map[string]string{}}
	var open *corpusCase
	after := ""
	for i, line := range strings.Split(strings.TrimRight(string(data), "\n"), "\n") {
		if want, indented := strings.CutPrefix(line, "\t"); indented {
			open.want = append(open.want, want)
			continue
		}
		c.lines = append(c.lines, line)
		word, rest, _ := strings.Cut(line, " ")
		switch word {
		case "", "#":
		case "@intake":
			c.intake += "**" + strings.Replace(rest, ":", ":**", 1) + "\n\n"
		case "@about":
			c.about += rest + "\n"
		case "@serve":
			path, body, _ := strings.Cut(rest, " ")
			c.answers[path] = body
		case "@site":
			c.site = sites[rest]()
		case "@after":
			after = rest
		case "Answer":
			open.answers, open.end = append(open.answers, rest), len(c.lines)-1
		default:
			open = &corpusCase{id: fmt.Sprint("Z", i+1), after: after, text: line, line: i + 1, end: len(c.lines) - 1}
			if id := caseID.FindStringSubmatch(line); id != nil {
				open.id, open.text = id[1], line[len(id[0]):]
			}
			c.cases = append(c.cases, open)
		}
	}
	return c
}

// ServeHTTP answers the reads of @serve.
func (c *corpus) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, known := c.answers[r.URL.Path]
	if !known {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, body)
}

func (c *corpus) markdown() string {
	var b strings.Builder
	b.WriteString("# Behavior Specification: Corpus\n\n" + c.about + "\n## Behaviors\n")
	for _, one := range c.cases {
		text := keyword.ReplaceAllString(strings.TrimSpace(one.after+" "+one.text), "\n- **$1** ")
		fmt.Fprintf(&b, "\n### %s — Case%s\n", one.id, strings.ReplaceAll(text, `\n`, "\n  "))
	}
	return b.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c *corpus) config(t testing.TB) Config {
	base := "http://127.0.0.1:1"
	if c.site == nil && len(c.answers) > 0 {
		c.site = c
	}
	if c.site != nil {
		server := httptest.NewServer(c.site)
		t.Cleanup(server.Close)
		base = server.URL
	}
	config := Config{
		Spec:     must(spec.Parse("behavior-spec.md", c.markdown())),
		Intake:   must(intake.Parse("testdata/intake.md", "# Intake: Corpus\n\n**Environment:** local\n\n**Base URL:** "+base+"\n\n"+c.intake)),
		Glossary: must(glossary.Load(t.TempDir())),
		Answers:  map[string][]string{},
	}
	config.Contract = must(contract.Load(t.Context(), config.Intake.Docs, nil))
	if c.site != nil {
		config.Target = must(surfaces.Open(t.Context(), surfaces.Config{Intake: config.Intake, Vault: secret.NewVault(), Timeout: time.Minute}))
		t.Cleanup(func() { config.Target.Close() })
	}
	for _, one := range c.cases {
		config.Answers[one.id] = one.answers
	}
	return config
}

// render writes what a behavior gave as the corpus holds it.
func render(t *testing.T, b spec.Behavior, g Grounded, onlyExpected bool) []string {
	if len(g.Gaps) > 0 {
		return []string{"gap"}
	}
	var out []string
	for i, step := range g.Steps {
		if i > 0 {
			out = append(out, "beside it")
		}
		for part, lines := range [][]plan.Line{step.Setup, step.Action, step.Expected, step.Undo} {
			for _, line := range lines {
				text := string(".>=<"[part]) + " " + madeUpID.ReplaceAllString(line.Do.String(), "")
				if _, err := action.Parse(line.Do.String()); err != nil {
					t.Errorf("%s gives a line that cannot be read back: %v", b.ID, err)
				}
				whole := slices.ContainsFunc(b.Then, func(s spec.Sentence) bool { return strings.TrimSuffix(s.Text, ".") == line.Clause })
				if line.Do.Verb == action.Check && line.Clause != "" && !whole && i == 0 {
					text += "  « " + line.Clause
				}
				if part > 1 || !onlyExpected {
					out = append(out, text)
				}
			}
		}
	}
	for _, need := range g.Needs {
		out = append(out, "needs "+need.Step)
	}
	return out
}

func TestCorpus(t *testing.T) {
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Setenv("CORPUS_PASSWORD", "c0rpus-Pass-word")
			c := readCorpus(t, file)
			config := c.config(t)
			all := must(New(config).All(t.Context(), config.Spec.Behaviors, nil))
			for i, one := range c.cases {
				got := render(t, config.Spec.Behaviors[i], all[i], one.after != "")
				for _, gap := range all[i].Gaps {
					t.Logf("%s:%d: %s", file, one.line, gap.Text)
				}
				if !*update && !slices.Equal(got, one.want) {
					t.Errorf("%s:%d: %s\ngives\n\t%s\nwant\n\t%s", file, one.line, one.text, strings.Join(got, "\n\t"), strings.Join(one.want, "\n\t"))
				}
				for _, line := range got {
					c.lines[one.end] += "\n\t" + line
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
