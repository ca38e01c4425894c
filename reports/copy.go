package reports

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"walkthrough/internal/diag"
	"walkthrough/internal/result"
	"walkthrough/reports/internal/bundle"
)

// Copy copies the results, reports and evidence in dir to the Report destination.
// It does nothing if there is none, and removes nothing that is there.
func Copy(dir, destination string, run *result.Run) error {
	if destination == "" || sameFolder(dir, destination) {
		return nil
	}
	if err := copyAll(dir, destination, run); err != nil {
		return diag.At(diag.Pos{}, "the reports could not be copied to the Report destination %s: %v", destination, err).
			Then("they are safe in %s; name a folder that you may write to, and use `walkthrough report` to copy them", dir)
	}
	return nil
}

// copyAll copies the evidence first, so that no report points to a file that has yet to come.
func copyAll(dir, destination string, run *result.Run) error {
	for _, shot := range bundle.Screenshots(run) {
		if err := bundle.CopyEvidence(dir, shot.File, destination, shot.File); err != nil {
			return err
		}
	}
	for _, format := range formats {
		if err := bundle.CopyReport(dir, destination, format.file); err != nil {
			return err
		}
	}
	return bundle.CopyReport(dir, destination, result.FileName)
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Merge joins shards' results in dir, and gathers their evidence there.
// It takes over the parts' runs. If they do not belong together it writes nothing.
func Merge(dir string, parts []result.Part) (*result.Run, error) {
	type origin struct{ dir, file string }
	origins := map[string]origin{}
	for i, part := range parts {
		from := filepath.Dir(part.File)
		if sameFolder(from, dir) {
			continue
		}
		// Each shard gets a folder, since two may have used one name.
		folder := path.Join(bundle.Folder, fmt.Sprintf("part-%d", i+1))
		for _, shot := range bundle.Screenshots(part.Run) {
			if bundle.Inside(shot.File) {
				moved := path.Join(folder, strings.TrimPrefix(path.Clean(shot.File), bundle.Folder+"/"))
				origins[moved] = origin{from, shot.File}
				shot.File = moved
			}
		}
	}
	merged, err := result.Merge(parts...)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	for _, shot := range bundle.Screenshots(merged) {
		if from, ok := origins[shot.File]; ok {
			if err := bundle.CopyEvidence(from.dir, from.file, dir, shot.File); err != nil {
				return nil, fmt.Errorf("gather the evidence of %s: %w", from.dir, err)
			}
		}
	}
	return merged, save(dir, merged)
}
