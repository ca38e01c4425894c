// Package journal keeps an append-only record of a run, from which it can resume after a kill.
package journal

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"walkthrough/internal/diag"
)

// Version is the format that this build writes: a header line, then one JSON value a line.
const Version = 1

type header struct {
	Version int `json:"journal"`
}

// Journal holds entries of type T. It is safe for concurrent use.
type Journal[T any] struct {
	mu   sync.Mutex
	file *os.File
}

// Read returns the entries at path, and none if there is no file. A last line
// that a kill left unfinished is ignored.
func Read[T any](path string) ([]T, error) {
	entries, _, err := scan[T](path)
	return entries, err
}

// Open continues the journal at path, or starts it, and returns what it holds.
func Open[T any](path string) (*Journal[T], []T, error) {
	entries, size, err := scan[T](path)
	if err != nil {
		return nil, nil, err
	}
	journal, err := openAt[T](path, size)
	return journal, entries, err
}

// Create starts an empty journal, in place of any at path.
func Create[T any](path string) (*Journal[T], error) {
	return openAt[T](path, 0)
}

// openAt keeps the first size bytes of the file and writes after them.
func openAt[T any](path string, size int64) (*Journal[T], error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	if err = file.Truncate(size); err == nil {
		_, err = file.Seek(size, io.SeekStart)
	}
	if err == nil && size == 0 {
		err = json.NewEncoder(file).Encode(header{Version})
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Journal[T]{file: file}, nil
}

// scan returns the entries, and the size of the whole lines that hold them.
func scan[T any](path string) (entries []T, size int64, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = file.Close() }()
	lines := bufio.NewReader(file)
	for pos := (diag.Pos{File: path, Line: 1}); ; pos.Line++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return entries, size, nil
		}
		if err != nil {
			return nil, 0, err
		}
		size += int64(len(line))
		if pos.Line == 1 {
			if err := checkHeader(pos, line); err != nil {
				return nil, 0, err
			}
			continue
		}
		var entry T
		if json.Unmarshal(line, &entry) != nil {
			return nil, 0, damaged(pos)
		}
		entries = append(entries, entry)
	}
}

func checkHeader(pos diag.Pos, line []byte) error {
	var head header
	if json.Unmarshal(line, &head) != nil || head.Version < 1 {
		return damaged(pos)
	}
	if head.Version > Version {
		return diag.At(pos, "the journal has version %d, and this build reads up to %d", head.Version, Version).
			Then("upgrade walkthrough")
	}
	return nil
}

func damaged(pos diag.Pos) error {
	return diag.At(pos, "the journal is damaged, so what the last run did is not known").
		Then("check what that run left behind, then delete this file to start afresh")
}

// Append adds an entry. It outlives a kill of the process at once, and a crash of the machine after Sync.
func (j *Journal[T]) Append(entry T) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return fmt.Errorf("write the journal: %w", err)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	_, err = j.file.Write(append(line, '\n'))
	return err
}

// Sync returns once every entry is on the disk.
func (j *Journal[T]) Sync() error { return j.file.Sync() }

// Close releases the file.
func (j *Journal[T]) Close() error { return j.file.Close() }
