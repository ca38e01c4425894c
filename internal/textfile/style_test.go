package textfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLikeKeepsTheMarkAndTheLineEnds(t *testing.T) {
	for saved, want := range map[string]string{
		"":                          "b\n",
		"a\n":                       "b\n",
		"a\r\n":                     "b\r\n",
		"\xef\xbb\xbfa\r\n":         "\xef\xbb\xbfb\r\n",
		"\xff\xfea\x00\r\x00\n\x00": "\xff\xfeb\x00\r\x00\n\x00",
		"\xfe\xff\x00a\x00\n":       "\xfe\xff\x00b\x00\n",
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte(saved), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := string(Like(path, "b\n")); got != want {
			t.Errorf("like %q: got %q, want %q", saved, got, want)
		}
	}
}
