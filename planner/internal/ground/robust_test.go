package ground

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/intake"
	"walkthrough/internal/spec"
)

func offline(t testing.TB, behaviors []spec.Behavior) []Grounded {
	in := must(intake.Parse("intake.md", "**Environment:** local\n\n**Base URL:** http://127.0.0.1:1\n\n**Allowed commands:** notes\n"))
	config := Config{
		Spec:     &spec.Spec{Preamble: "Mail can be read at http://127.0.0.1:1/mail.", Behaviors: behaviors},
		Intake:   in,
		Contract: must(contract.Load(t.Context(), []string{"testdata/library.yaml"}, nil)),
		Answers:  map[string][]string{"B2": {behaviors[0].When[0].Text}},
	}
	return must(New(config).All(t.Context(), behaviors, nil))
}

func behaviorOf(id, given, when, then string) spec.Behavior {
	b := spec.Behavior{ID: id, When: []spec.Sentence{{Text: when}}, Then: []spec.Sentence{{Text: then}}}
	if given != "" {
		b.Given = []spec.Sentence{{Text: given}}
	}
	return b
}

// FuzzSentence puts any text in each part of a behavior. Grounding must end, and give lines that can be read back.
func FuzzSentence(f *testing.F) {
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		for i, one := range readCorpus(f, file).cases {
			if parts := keyword.Split(one.text, -1); i%3 == 0 {
				f.Add(parts[len(parts)-1])
			}
		}
	}
	f.Fuzz(func(t *testing.T, said string) {
		const post = "`POST /api/books` is sent with `{\"title\": \"A\"}`"
		for _, g := range offline(t, []spec.Behavior{
			behaviorOf("B1", "", said, "the response is 200"),
			behaviorOf("B2", said, post, said),
			behaviorOf("B3", "the book from B2", "`GET /api/books` is sent", said),
			behaviorOf("B4", "", "`notes list` is run", said),
			behaviorOf("B5", "", "the user opens /books", said),
		}) {
			for _, line := range g.Steps[0].Lines() {
				if _, err := action.Parse(line.Do.String()); err != nil {
					t.Errorf("%s gives %s: %v", g.Behavior, line.Do, err)
				}
			}
		}
	})
}

func TestASentenceWithManyReadingsEndsAsAGap(t *testing.T) {
	then := "the body contains" + strings.Repeat(` "a" and`, 24) + " the moon is blue"
	if all := offline(t, []spec.Behavior{behaviorOf("B1", "", "`GET /a` is sent", then)}); len(all[0].Gaps) != 1 {
		t.Errorf("gaps: %+v", all[0].Gaps)
	}
}

// BenchmarkLiteralAPI shows that the cost of a behavior does not grow with the spec.
func BenchmarkLiteralAPI(b *testing.B) {
	for _, size := range []int{2000, 20000} {
		behaviors := make([]spec.Behavior, size)
		for i := range behaviors {
			given, when := "", fmt.Sprintf("`POST /api/notes` is sent with `{\"name\": \"n%d\"}`", i)
			if i%2 == 1 {
				given, when = fmt.Sprintf("the note from B%d", i), "the client calls `GET /api/notes/{id}`"
			}
			behaviors[i] = behaviorOf(fmt.Sprint("B", i+1), given, when, fmt.Sprintf("the response is 200 and `name` is \"n%d\"", i))
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if last := offline(b, behaviors)[size-1]; len(last.Gaps) > 0 {
					b.Fatal(last.Gaps[0].Text)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/behavior")
		})
	}
}
