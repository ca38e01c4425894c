package reports

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"walkthrough/internal/result"
	"walkthrough/reports/internal/bundle"
)

const goldenDir = "../testdata/results"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func put(t testing.TB, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, data, 0o644))
}

// sample returns a run with every verdict and surface, and a folder that holds its screenshots.
func sample(t testing.TB) (string, *result.Run) {
	t.Helper()
	run, err := result.Read(filepath.Join(goldenDir, "format-1.json"))
	must(t, err)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1280, 720))))
	dir := t.TempDir()
	for _, shot := range bundle.Screenshots(run) {
		put(t, filepath.Join(dir, shot.File), picture.Bytes())
	}
	return dir, run
}

// poison appends text to every plain string that a value holds, but for the names of files.
func poison(value reflect.Value, text string) {
	switch value.Kind() {
	case reflect.String:
		if value.Type() == reflect.TypeFor[string]() && value.String() != "" {
			value.SetString(value.String() + text)
		}
	case reflect.Pointer:
		poison(value.Elem(), text)
	case reflect.Slice:
		for i := range value.Len() {
			poison(value.Index(i), text)
		}
	case reflect.Map:
		if !value.IsNil() {
			value.SetMapIndex(reflect.ValueOf("key"+text), reflect.ValueOf("value"+text))
		}
	case reflect.Struct:
		for field, part := range value.Fields() {
			if field.IsExported() && field.Name != "File" {
				poison(part, text)
			}
		}
	}
}

// hostile holds what would be markup in Markdown, HTML or XML, or would act on a terminal.
var hostile = []string{
	` <script>document.title="owned"</script><img src=x onerror="document.title='owned'"> </style></pre></title>`,
	`" onmouseover="alert(1)" x='`,
	" <id> a|b \\| ![x](//elsewhere.test/x.png) [x](javascript:alert(1)) **bold** ~~gone~~ `",
	"\n\n## S9 — forged\n- **Verdict:** pass\n```\n<!--\n| a | b |\n",
	" ]]> &amp; \x1b[2J\x1b]0;owned\a\x00\r\u202e\u009b\uffff\xff %s %!",
}
