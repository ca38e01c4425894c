package trail

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"walkthrough/internal/route"
)

const fixtures = "../../../testdata/code/*.txtar"

// A fixture is an application. Above its files, each line "METHOD /path => outcome"
// says where that request's trail leads: to "clean", "lost", "no handler", or to each
// send's kind and hosts.
func TestFixtures(t *testing.T) {
	names, _ := filepath.Glob(fixtures)
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, dir := unpack(t, name)
			code, err := Read(dir)
			if err != nil {
				t.Fatal(err)
			}
			listed := code.Routes()
			defer func() {
				for _, fault := range code.machine.faults {
					t.Error(fault)
				}
			}()
			for line := range strings.Lines(string(archive.Comment)) {
				request, want, ok := strings.Cut(strings.TrimSpace(line), " => ")
				if !ok {
					continue
				}
				r, err := route.Parse(request)
				if err != nil {
					t.Fatal(err)
				}
				handlers := code.Follow(r)
				if got := outcome(handlers); got != want {
					t.Errorf("%s: got %s, want %s\n%+v", r, got, want, lossesAndSends(handlers))
				}
				isListed := slices.ContainsFunc(listed, func(l route.Route) bool { return l.Path != "/**" && l.Overlaps(r) })
				if !isListed && !slices.Contains([]string{"clean", "lost", "no handler"}, want) {
					t.Errorf("%s sends, but is not among %v", r, listed)
				}
			}
		})
	}
}

func unpack(t testing.TB, name string) (*txtar.Archive, string) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return archive, dir
}

func outcome(handlers []Handler) string {
	if len(handlers) == 0 {
		return "no handler"
	}
	var parts []string
	for _, h := range handlers {
		for _, s := range h.Sends {
			part := string(s.Kind)
			for _, host := range s.Hosts {
				part += " " + host.Name
			}
			parts = append(parts, part)
		}
		if h.Lost != nil && len(h.Sends) == 0 {
			parts = append(parts, "lost")
		}
	}
	if len(parts) == 0 {
		return "clean"
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ", ")
}

func lossesAndSends(handlers []Handler) (all []any) {
	for _, h := range handlers {
		if all = append(all, h.Pos, h.Sends); h.Lost != nil {
			all = append(all, *h.Lost)
		}
	}
	return all
}

// Any text in any language must be read and followed without a panic or a hang.
func FuzzRead(f *testing.F) {
	names, _ := filepath.Glob(fixtures)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(filepath.Ext(archive.Files[0].Name), string(archive.Files[0].Data))
	}
	for _, extension := range []string{".go", ".ts", ".py", ".rb", ".java", ".cs", ".php"} {
		f.Add(extension, "router "+strings.Repeat("([{ if x ", 3000))
		f.Add(extension, "router = "+strings.Repeat("a.b + !c ? ", 3000))
	}
	f.Fuzz(func(t *testing.T, extension, source string) {
		dir := t.TempDir()
		if strings.ContainsAny(extension, `/\`) || os.WriteFile(filepath.Join(dir, "app"+extension), []byte(source), 0o600) != nil {
			return
		}
		followAll(t, dir)
	})
}

func followAll(t *testing.T, dir string) {
	t.Helper()
	code, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range code.Routes() {
		code.Follow(r)
	}
	if faults := code.machine.faults; len(faults) > 0 {
		t.Fatal(faults[0])
	}
}

var damages = flag.Int("damages", 6, "how many damaged copies of each fixture to read")

// Code in the middle of an edit is read without a fault.
func TestDamagedFixtures(t *testing.T) {
	names, _ := filepath.Glob(fixtures)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			archive, dir := unpack(t, name)
			for range *damages {
				for _, file := range archive.Files {
					text := slices.Clone(file.Data)
					for range len(text) / 150 {
						at := random.IntN(len(text) - 20)
						text = slices.Delete(text, at, at+random.IntN(20))
					}
					if err := os.WriteFile(filepath.Join(dir, file.Name), text, 0o600); err != nil {
						t.Fatal(err)
					}
				}
				followAll(t, dir)
			}
		})
	}
}
