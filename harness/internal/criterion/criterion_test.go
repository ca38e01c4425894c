package criterion

import (
	"os/exec"
	"reflect"
	"testing"

	"walkthrough/harness/internal/shell"
	"walkthrough/internal/markdown"
)

func parse(sentence string) []Check {
	document, _ := markdown.Open("", sentence)
	for section := range document.Sections() {
		return Parse(section[0].Inline)
	}
	return nil
}

var sentences = map[string][]Check{
	"`make`":                               {{Command: "make"}},
	"`make` passes.":                       {{Command: "make"}},
	"``echo `date` `` succeeds":            {{Command: "echo `date` "}},
	"running `make` exits with status 2":   {{Command: "make", Code: 2}},
	"`make` exits `0`":                     {{Command: "make"}},
	"`make` fails":                         {{Command: "make", Code: AnyFailure}},
	"`go test` prints `ok`":                {{Command: "go test", Has: []string{"ok"}}},
	"`go test` prints ok":                  {{Command: "go test", Has: []string{"ok"}}},
	"`go test` prints “all ok”, exits 0":   {{Command: "go test", Has: []string{"all ok"}}},
	"`ls` prints `a` and `b`":              {{Command: "ls", Has: []string{"a", "b"}}},
	"`ls` prints `a` and `make` passes":    {{Command: "ls", Has: []string{"a"}}, {Command: "make"}},
	"`ls` prints `a` and `b` and exits 0":  {{Command: "ls", Has: []string{"a", "b"}}},
	"`gofmt -l .` prints nothing":          {{Command: "gofmt -l .", Exactly: new("")}},
	"`ls` does not print `tmp`":            {{Command: "ls", Lacks: []string{"tmp"}}},
	"`a.txt` exists; `b.txt` contains `x`": {{File: "a.txt"}, {File: "b.txt", Has: []string{"x"}}},

	// What is not wholly understood is for a person to judge.
	"it looks right":                     nil,
	"the `Save` button is blue":          nil,
	"`make` passes in under a second":    nil,
	"`make` never passes":                nil,
	"`make` or `just` passes":            nil,
	"`make` prints something about `ok`": nil,
	"`make` exits `soon`":                nil,
	"\"make\" passes":                    nil,
}

func TestParse(t *testing.T) {
	for sentence, want := range sentences {
		if got := parse(sentence); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", sentence, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for sentence := range sentences {
		f.Add(sentence)
	}
	f.Fuzz(func(_ *testing.T, sentence string) {
		checks := parse(sentence)
		Script(checks)
		for _, check := range checks {
			check.Differences(shell.Result{Output: sentence})
		}
	})
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct {
		sentence string
		result   shell.Result
		holds    bool
	}{
		{"`t` prints `ok`", shell.Result{Output: "ok  \tparser\t0.1s"}, true},
		{"`t` prints `ok`", shell.Result{Output: "broken"}, false},
		{"`t` prints `ok`", shell.Result{Output: "not ok"}, false},
		{"`t` prints `ok`", shell.Result{Output: "ok a\nFAIL b", Code: 1}, false},
		{"`t` prints `3 files`", shell.Result{Output: "13 files"}, false},
		{"`t` prints `3`", shell.Result{Output: "3.5"}, false},
		{"`t` prints `3`", shell.Result{Output: "found 3."}, true},
		{"`t` prints nothing", shell.Result{Output: "a.go\n"}, false},
		{"`t` fails", shell.Result{Code: 1}, true},
		{"`t` fails", shell.Result{Code: 127}, false},
		{"`t` fails", shell.Result{Code: -1, TimedOut: 1}, false},
	} {
		if got := parse(c.sentence)[0].Differences(c.result); (len(got) == 0) != c.holds {
			t.Errorf("%s on %+v: %q", c.sentence, c.result, got)
		}
	}
}

func TestScriptJudgesAsTheChecksDo(t *testing.T) {
	for sentence, holds := range map[string]bool{
		"`echo \"it's ok\"` prints `it's` and `ok`": true,
		"`echo broken` prints `ok`":                 false,
		"`echo ok; false` prints `ok`":              false,
		"`false` and `false || true` pass":          false,
		"`judge.go` contains `func Script`":         true,
		"`nothing.go` exists":                       false,
	} {
		if script := Script(parse(sentence)); script == "" || (exec.Command("sh", "-c", script).Run() == nil) != holds {
			t.Errorf("%s: %q", sentence, script)
		}
	}
}
