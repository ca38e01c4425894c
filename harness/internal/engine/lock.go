package engine

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"walkthrough/internal/diag"
)

// Lock claims folder for this process by locking the file at path, and returns
// the way to release it. The system releases it too when the process dies, so
// no lock is ever stale. A folder that is taken is a *diag.Error.
func Lock(folder, path string) (release func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", folder, err)
	}
	if !locked {
		return nil, diag.At(diag.Pos{File: folder}, "another run is already using this folder and holds its lock").
			Then("wait for it to end, or stop it")
	}
	return func() { _ = lock.Unlock() }, nil
}
