package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"walkthrough/internal/diag"
	"walkthrough/internal/intake"
	"walkthrough/internal/spec"
	"walkthrough/internal/textfile"
)

// templates holds an intake and a spec for init, and another pair for demo.
//
//go:embed templates
var templates embed.FS

func initCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a starter intake.md and behavior-spec.md",
		Long:    "Init starts a walkthrough in a folder, which it makes if need be. A file that is there already is kept as it is.",
		Example: "  walkthrough init checkout",
		Args:    optionalDir,
		RunE:    func(_ *cobra.Command, args []string) error { return a.initFolder(dirOf(args)) },
	}
}

func (a *app) initFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return diag.At(diag.Pos{File: dir}, "the folder cannot be made: %v", errors.Unwrap(err)).Then("name another")
	}
	for _, name := range []string{intake.FileName, spec.FileName} {
		file := filepath.Join(dir, name)
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
			fmt.Fprintf(a.stdout, "Kept %s, which already exists\n", file)
			continue
		}
		if err := writeTemplate("init", name, dir, strings.NewReplacer()); err != nil {
			return err
		}
		fmt.Fprintln(a.stdout, "Wrote", file)
	}
	fmt.Fprintf(a.stdout, "\nNext: set the Base URL in %s, write your behaviors in %s, then\n  %s\n",
		intake.FileName, spec.FileName, strings.TrimSuffix("walkthrough plan "+dir, " ."))
	return nil
}

func writeTemplate(set, name, dir string, blanks *strings.Replacer) error {
	text, err := templates.ReadFile(path.Join("templates", set, name))
	if err != nil {
		return err
	}
	return textfile.Write(filepath.Join(dir, name), []byte(blanks.Replace(string(text))))
}
