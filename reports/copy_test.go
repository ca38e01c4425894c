package reports

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"walkthrough/internal/diag"
	"walkthrough/internal/result"
)

func TestCopyTakesReportsAndEvidence(t *testing.T) {
	dir, run := sample(t)
	must(t, Write(dir, run))
	destination := filepath.Join(t.TempDir(), "shared")
	put(t, filepath.Join(destination, "theirs.txt"), []byte("kept"))
	must(t, Copy(dir, destination, run))
	must(t, Copy(dir, dir+string(filepath.Separator)+".", run))
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && read(t, destination, name) != read(t, dir, name) {
			t.Errorf("%s differs at the destination", name)
		}
		return err
	}))
	if read(t, destination, "theirs.txt") != "kept" {
		t.Error("a file at the destination was lost")
	}
	err := Copy(dir, filepath.Join(destination, "theirs.txt"), run)
	if _, ok := errors.AsType[*diag.Error](err); !ok {
		t.Errorf("copying to a file: got %v, want a diag.Error", err)
	}
}

func TestOnlyFilesUnderEvidenceAreRead(t *testing.T) {
	dir, run := sample(t)
	private := []byte("GIF89a, a private picture")
	put(t, filepath.Join(dir, "private.gif"), private)
	must(t, os.Symlink(filepath.Join(dir, "private.gif"), filepath.Join(dir, "evidence", "link.gif")))
	for _, name := range []string{"private.gif", "evidence/../private.gif", filepath.Join(dir, "private.gif"), "evidence/link.gif"} {
		run.Steps[0].Evidence.Screenshots[0].File = name
		must(t, Write(dir, run))
		if strings.Contains(read(t, dir, HTMLFile), base64.StdEncoding.EncodeToString(private)) {
			t.Errorf("%s was embedded", name)
		}
		destination := t.TempDir()
		must(t, Copy(dir, destination, run))
		if _, err := os.Stat(filepath.Join(destination, name)); err == nil {
			t.Errorf("%s was copied", name)
		}
	}
}

// shards splits the sample in two, each with a screenshot of the same name.
func shards(t *testing.T) []result.Part {
	var parts []result.Part
	for i, shard := range []string{"1/2", "2/2"} {
		dir, run := sample(t)
		run.Shard, run.Steps = shard, [][]result.Step{run.Steps[:1], run.Steps[1:]}[i]
		run.Steps[0].Evidence.Screenshots[0].File = "evidence/shot.gif"
		run.Tally()
		put(t, filepath.Join(dir, "evidence", "shot.gif"), []byte("GIF89a "+shard))
		parts = append(parts, result.Part{File: filepath.Join(dir, result.FileName), Run: run})
	}
	return parts
}

func TestMergeGathersEachShardsEvidence(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "merged")
	_, err := Merge(dir, shards(t))
	must(t, err)
	merged, err := result.Read(filepath.Join(dir, result.FileName))
	must(t, err)
	for i, want := range []string{"GIF89a 1/2", "GIF89a 2/2"} {
		if got := read(t, dir, merged.Steps[i].Evidence.Screenshots[0].File); got != want {
			t.Errorf("%s has the screenshot %q, want %q", merged.Steps[i].ID, got, want)
		}
	}
	if faults := New(dir, merged).Faults(); len(faults) > 0 || len(merged.Steps) != 7 {
		t.Errorf("%d steps, faults %q", len(merged.Steps), faults)
	}
}

func TestRefusedMergeWritesNothing(t *testing.T) {
	dir, parts := filepath.Join(t.TempDir(), "merged"), shards(t)
	parts[1].Run.Approved = "another"
	if _, err := Merge(dir, parts); err == nil {
		t.Error("two plans were merged")
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}
