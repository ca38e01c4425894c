package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
)

// casesBegin opens the comment at the end of a fixture page. In it, "# name"
// starts a case, whose lines are played on the freshly opened page.
const casesBegin = "<!-- cases"

func fixturePages(t *testing.T) map[string]string {
	t.Helper()
	files, err := filepath.Glob("testdata/pages/*.html")
	if err != nil || len(files) == 0 {
		t.Fatalf("no fixture pages: %v", err)
	}
	pages := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		_, cases, _ := strings.Cut(string(text), casesBegin)
		pages[strings.TrimSuffix(filepath.Base(file), ".html")] = strings.TrimSuffix(strings.TrimSpace(cases), "-->")
	}
	return pages
}

func TestPages(t *testing.T) {
	for page, cases := range fixturePages(t) {
		for _, text := range strings.Split("\n"+cases, "\n# ")[1:] {
			name, script, _ := strings.Cut(text, "\n")
			t.Run(page+"/"+name, func(t *testing.T) {
				t.Parallel()
				play(t, borrowTab(t), "open /"+page+"\n"+script)
			})
		}
	}
}

func TestEveryOutlinedTargetFindsOneControl(t *testing.T) {
	for name := range fixturePages(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tab := borrowTab(t)
			play(t, tab, "open /"+name)
			page, err := tab.Outline(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for _, control := range page.Controls {
				written := parse(t, action.Line{Verb: action.Click, Target: &control.Target}.String())
				q, _ := queryFor(written.Target, nil)
				if control.Hidden && (control.Area == outline.InDialog || control.Area == outline.InMenu) {
					q.In = nil // that scope is there only once it has opened
				}
				seen, err := tab.top().look(t.Context(), probe{Target: q, Acting: true})
				if err == nil && seen.Found == 0 {
					seen, err = tab.top().look(t.Context(), probe{Target: q, Acting: true, Hidden: true})
				}
				if err != nil || seen.Found == 0 || seen.Found > 1 && !control.Hidden {
					t.Errorf("%s finds %d: %v", q, seen.Found, err)
				}
			}
		})
	}
}

func TestThePointerOfOneStepIsGoneInTheNext(t *testing.T) {
	t.Parallel()
	tab := newTab(t, shared, laneTo(site))
	for range 3 {
		play(t, tab, "open /hover\nhover over text \"Off\"")
		if err := tab.Reset(t.Context()); err != nil {
			t.Fatal(err)
		}
		play(t, tab, "open /hover")
		// The browser finds what is under a resting pointer as it draws.
		drawn := `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 100))))`
		if _, err := (proto.RuntimeEvaluate{Expression: drawn, AwaitPromise: true}).Call(tab.page().session(t.Context())); err != nil {
			t.Fatal(err)
		}
		play(t, tab, `button "Pin" is not shown => done`)
	}
}
