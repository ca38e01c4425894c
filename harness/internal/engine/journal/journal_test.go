package journal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAJournalCutAnywhereKeepsItsWholeEntriesAndGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state", "journal")
	written := []string{"one", "two\nlines", "three"}
	journal, err := Create[string](path)
	must(t, err)
	for _, entry := range written {
		must(t, journal.Append(entry))
	}
	must(t, journal.Sync())
	must(t, journal.Close())
	whole, err := os.ReadFile(path)
	must(t, err)

	for size := range len(whole) + 1 {
		must(t, os.WriteFile(path, whole[:size], 0o644))
		journal, kept, err := Open[string](path)
		must(t, err)
		must(t, journal.Append("next"))
		must(t, journal.Close())
		got, err := Read[string](path)
		must(t, err)
		want := written[:max(strings.Count(string(whole[:size]), "\n")-1, 0)]
		if !slices.Equal(kept, want) || !slices.Equal(got, append(slices.Clone(want), "next")) {
			t.Fatalf("cut at %d: opened with %q, then read %q; want %q", size, kept, got, want)
		}
	}
}

func TestUnreadableJournalsAreRefusedAndKept(t *testing.T) {
	for content, want := range map[string]string{
		"{\"journal\":2}\n":             ":1: the journal has version 2",
		"hello\n":                       ":1: the journal is damaged",
		"{\"journal\":1}\n\"a\n\"b\"\n": ":2: the journal is damaged",
	} {
		path := filepath.Join(t.TempDir(), "journal")
		must(t, os.WriteFile(path, []byte(content), 0o644))
		if _, _, err := Open[string](path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("the file became %q", after)
		}
	}
}
