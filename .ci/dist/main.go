// Dist builds the release archives and their checksums. Run it from the repository's root.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"walkthrough/internal/textfile"
)

const allPlatforms = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64"

// release says what to build, from which checkout and to which folder.
type release struct {
	root, out, version string
}

func main() {
	log.SetFlags(0)
	r := release{root: "."}
	flag.StringVar(&r.out, "out", "dist", "the folder that gets the archives")
	flag.StringVar(&r.version, "version", "", "the version to stamp (default: git describe)")
	platforms := flag.String("platforms", allPlatforms, "the OS/ARCH pairs to build")
	flag.Parse()
	if r.version == "" {
		described, _ := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output() // there may be no repository
		r.version = cmp.Or(strings.TrimSpace(string(described)), "devel")
	}
	if err := r.build(strings.Split(*platforms, ",")); err != nil {
		log.Fatal(err)
	}
}

func (r release) build(platforms []string) error {
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		name, archive, err := r.archive(platform)
		if err != nil {
			return fmt.Errorf("build for %s: %w", platform, err)
		}
		if err := textfile.Write(filepath.Join(r.out, name), archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		log.Print(filepath.Join(r.out, name))
	}
	return textfile.Write(filepath.Join(r.out, "checksums.txt"), sums.Bytes())
}

// archive returns the name and content of one platform's archive: a folder with the program and its manual.
func (r release) archive(platform string) (name string, content []byte, err error) {
	system, arch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", nil, errors.New("a platform is OS/ARCH, such as linux/amd64")
	}
	stage, err := os.MkdirTemp("", "walkthrough-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("walkthrough_%s_%s_%s", r.version, system, arch)
	if err := r.fill(filepath.Join(stage, name), system, arch); err != nil {
		return "", nil, err
	}
	extension, pack := ".tar.gz", packTar
	if system == "windows" {
		extension, pack = ".zip", packZip
	}
	var archive bytes.Buffer
	err = pack(&archive, os.DirFS(stage))
	return name + extension, archive.Bytes(), err
}

func (r release) fill(folder, system, arch string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS(filepath.Join(r.root, "docs"))); err != nil {
		return err
	}
	pages, _ := fs.Glob(os.DirFS(r.root), "*.md") // the pattern is well formed
	licenses, _ := fs.Glob(os.DirFS(r.root), "LICENSE*")
	for _, name := range append(pages, licenses...) {
		text, err := os.ReadFile(filepath.Join(r.root, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o644); err != nil {
			return err
		}
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X main.version="+r.version, "-o", folder, "./cmd/walkthrough")
	build.Dir = r.root
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	build.Stderr = os.Stderr
	return build.Run()
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
