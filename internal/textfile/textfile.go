// Package textfile reads the files that people write, and writes files whole or not at all.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"walkthrough/internal/diag"
)

// MaxSize is the largest file that Read accepts.
const MaxSize = 64 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a file's text with "\n" line ends. The file is UTF-8, or UTF-16
// with a byte-order mark. A missing file's error matches fs.ErrNotExist.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > MaxSize {
		return "", diag.At(diag.Pos{File: path}, "the file is larger than %d MB", MaxSize>>20).Then("split it")
	}
	text := lineEnds.Replace(string(data))
	if at := strings.IndexAny(text, "\uFFFD\x00"); at >= 0 {
		pos := diag.Pos{File: path, Line: 1 + strings.Count(text[:at], "\n")}
		return "", diag.At(pos, "this line is not UTF-8 text").Then("save the file as UTF-8")
	}
	return text, nil
}

// Write replaces a file atomically. A file that exists keeps its mode.
func Write(path string, data []byte) error {
	_, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil || !isNew {
		return err
	}
	return os.Chmod(path, 0o644)
}
