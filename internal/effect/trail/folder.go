package trail

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/effect/syntax"
	"walkthrough/internal/textfile"
)

// Limits on what is read. A call into a file that was left out is a lost trail.
const (
	maxFileSize   = 1 << 20
	maxFolderSize = 64 << 20
	maxEntries    = 200_000
)

var (
	vendored = []string{"node_modules", "vendor", "bower_components", "site-packages", "dist-packages", "venv", "__pycache__", "third_party", "testdata", "__tests__", "__mocks__"}
	// sidelined folders hold tests or build output, unless they lie deep enough to be a part of a route or a package.
	sidelined = regexp.MustCompile(`^(([^/]+/)?(tests?|spec|e2e|dist|build|target|obj|coverage)|(.*/)?src/test|.*\.Tests?)$`)
	goModule  = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
	testFile  = regexp.MustCompile(`(_test\.(go|py|rb)|_spec\.rb|\.(test|spec|min|d)\.[cm]?[jt]sx?|(^|/)(test_[^/]*|tests|conftest)\.py)$`)
)

// file is a source file. It is parsed, and its top level run, when first needed.
type file struct {
	path, text string
	lang       syntax.Language
	tree       *syntax.File
	scope      *scope
}

func (f *file) dir() string { return path.Dir(f.path) }

func (f *file) parsed() *syntax.File {
	if f.tree == nil {
		f.tree = syntax.Parse(f.lang, f.text)
	}
	return f.tree
}

func (f *file) in(languages ...syntax.Language) bool { return slices.Contains(languages, f.lang) }

// folder is the source files, in order of path, and ways to find one without parsing them all.
type folder struct {
	name       string
	goModules  map[string]string // the folder of each go.mod, by its module's path
	pythonDirs map[string]bool
	files      []*file
	byPath     map[string]*file
	byDir      map[string][]*file
	// byWord has the files in which a word stands other than after a dot, and under "class X" those that declare X.
	byWord map[string][]*file
}

func readFolder(dir string) (*folder, error) {
	f := &folder{
		name: filepath.Base(dir), goModules: map[string]string{}, pythonDirs: map[string]bool{},
		byPath: map[string]*file{}, byDir: map[string][]*file{}, byWord: map[string][]*file{},
	}
	size, entries := 0, 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case name == ".":
			return err
		case size > maxFolderSize || entries > maxEntries:
			return fs.SkipAll
		case err != nil:
		case entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains(vendored, entry.Name()) || sidelined.MatchString(name) && !strings.HasPrefix(name, "app/")):
			return fs.SkipDir
		case entry.Type().IsRegular() && entry.Name() == "go.mod":
			if match := goModule.FindStringSubmatch(Source(filepath.Join(dir, name))); match != nil {
				f.goModules[match[1]] = path.Dir(name)
			}
		case entry.Type().IsRegular() && syntax.LanguageOf(name) != "" && !testFile.MatchString(name):
			if info, err := entry.Info(); err == nil && info.Size() <= maxFileSize {
				size += int(info.Size())
				f.add(&file{path: name, lang: syntax.LanguageOf(name), text: Source(filepath.Join(dir, name))})
			}
		}
		return nil
	})
	return f, err
}

// Source gives the text of a file of code, which unlike a document need not be UTF-8. An unreadable file is empty.
func Source(path string) string {
	text, err := textfile.Read(path)
	if err != nil {
		data, _ := os.ReadFile(path)
		return strings.ToValidUTF8(string(data), "?")
	}
	return text
}

func (f *folder) add(source *file) {
	f.files = append(f.files, source)
	f.byPath[source.path] = source
	f.byDir[source.dir()] = append(f.byDir[source.dir()], source)
	if source.in(syntax.Python) {
		for _, dir := range above(source) {
			f.pythonDirs[dir] = true
		}
	}
	note := func(word string) {
		if known := f.byWord[word]; len(known) == 0 || known[len(known)-1] != source {
			f.byWord[word] = append(known, source)
		}
	}
	declaring := false
	for word := range strings.FieldsFuncSeq(source.text, func(r rune) bool { return !isWordRune(r) && r != '.' && r != ':' }) {
		word = strings.Trim(word, ":")
		if declaring {
			for part := range strings.SplitSeq(word, ":") {
				note("class " + part)
			}
		}
		declaring = slices.Contains([]string{"class", "interface", "module", "trait", "record", "struct", "enum", "type"}, word)
		word = strings.TrimPrefix(word, "self.")
		if end := strings.IndexAny(word, ".:"); end >= 0 {
			word = word[:end]
		}
		note(word)
	}
}

func isWordRune(r rune) bool {
	return r == '_' || r >= 0x80 || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}

// with lists the files of one language that have a word.
func (f *folder) with(word string, lang syntax.Language) []*file {
	return where(f.byWord[strings.TrimRight(word, "?!")], func(source *file) bool { return source.lang == lang })
}

func where[S ~[]T, T any](items S, keep func(T) bool) S {
	var kept S
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// preferred keeps the items that pass, or all of them if none does.
func preferred[S ~[]T, T any](items S, keep func(T) bool) S {
	if kept := where(items, keep); len(kept) > 0 {
		return kept
	}
	return items
}
