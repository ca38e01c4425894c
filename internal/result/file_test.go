package result

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"walkthrough/internal/diag"
)

// formatOne is a file as version 1 wrote it. It must stay readable, and never changes.
const formatOne = "../../testdata/results/format-1.json"

func encoded(t testing.TB, run *Run) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := run.Encode(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestFormatOneIsReadAndWrittenWithoutLoss(t *testing.T) {
	want, err := os.ReadFile(formatOne)
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(want)
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"plain": want, "byte-order mark": append([]byte("\ufeff"), want...), "UTF-16": utf16} {
		run, err := parse("results.json", data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := encoded(t, run); !bytes.Equal(got, want) {
			t.Errorf("%s: written back as\n%s", name, got)
		}
	}
}

func TestListsAreNeverNull(t *testing.T) {
	for _, run := range []*Run{{}, {Steps: []Step{{ID: "S1", Verdict: Pass}}}} {
		got := encoded(t, run)
		if _, err := parse("results.json", got); err != nil || bytes.Contains(got, []byte("null")) {
			t.Errorf("error %v in\n%s", err, got)
		}
	}
}

func TestBadResultsGetAMessage(t *testing.T) {
	for text, want := range map[string]string{
		``:                                    "results.json:1: the results are damaged",
		"{\"version\": 1,\n\"steps\": [\n}":   "results.json:3: the results are damaged",
		"{\"version\": 1,\n\"steps\": 4}":     `results.json:2: the results are damaged: "steps" cannot be a JSON number`,
		`[]`:                                  "holds a JSON array",
		`{"name": "a package"}`:               `it has no "version"`,
		`{"steps": {"new": 1}, "version": 2}`: "version 2, and this build reads version 1",
		`{"version":1,"steps":[{"id":"S1"}]}`: `"S1" has the verdict ""`,
		`{"version":1,"behaviors":[{"id":"B1","verdict":"ok"}]}`: `"B1" has the verdict "ok"`,
	} {
		_, err := parse("results.json", []byte(text))
		if fault, ok := errors.AsType[*diag.Error](err); !ok || fault.Next == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s and a next step", text, err, want)
		}
	}
}

func TestMissingResults(t *testing.T) {
	_, err := Read(filepath.Join(t.TempDir(), FileName))
	if _, ok := errors.AsType[*diag.Error](err); !ok || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want a diag.Error that matches fs.ErrNotExist", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version":1,"planned":[{"id":"S2","behaviors":["B1"]}],"steps":[{"id":"S1","behaviors":["B1"],"verdict":"pass"}]}`))
	f.Add([]byte("\xff\xfe{\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := parse("results.json", data)
		if err != nil {
			return
		}
		merged, err := Merge(Part{Run: run})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := parse("results.json", encoded(t, merged)); err != nil {
			t.Fatal(err)
		}
	})
}
