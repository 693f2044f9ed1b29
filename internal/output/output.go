// Package output brings a folder in step with a set of generated files, or says how it differs.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/textfile"
	"github.com/piergen/piergen/ir"
)

// Change is a file to write or to remove.
type Change struct {
	Path     string
	Old, New []byte
	// Missing says that there is no such file yet, and Leftover that there should be none.
	Missing, Leftover bool
}

// Compare lists what must change in dir for it to hold files. It fails if that would replace a file
// which piergen did not generate.
func Compare(dir string, files emit.Files) ([]Change, error) {
	var changes []Change
	for _, name := range files.Paths() {
		file, place := files[name], filepath.Join(dir, filepath.FromSlash(name))
		old, err := os.ReadFile(place)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changes = append(changes, Change{Path: place, New: file.Content, Missing: true})
		case err != nil:
			return nil, fmt.Errorf("%w; choose another --out", err)
		case file.Seed || bytes.Equal(old, file.Content):
		case !isGenerated(old):
			return nil, ir.Errorf(ir.Pos{File: place}, "piergen did not generate this file and will not replace it; move it, or choose another --out")
		case decoded(old) != string(file.Content): // A checkout may have changed the line ends.
			changes = append(changes, Change{Path: place, Old: old, New: file.Content})
		}
	}
	leftovers, err := findLeftovers(dir, files)
	return append(changes, leftovers...), err
}

// findLeftovers looks only at the folders and file types that this run writes, so that other runs can
// keep their output beside or below it.
func findLeftovers(dir string, files emit.Files) ([]Change, error) {
	extensions := map[string][]string{}
	for name, file := range files {
		if !file.Seed {
			extensions[path.Dir(name)] = append(extensions[path.Dir(name)], path.Ext(name))
		}
	}
	var leftovers []Change
	for _, folder := range slices.Sorted(maps.Keys(extensions)) {
		entries, err := os.ReadDir(filepath.Join(dir, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			if _, wanted := files[name]; wanted || !entry.Type().IsRegular() || !slices.Contains(extensions[folder], path.Ext(name)) {
				continue
			}
			place := filepath.Join(dir, filepath.FromSlash(name))
			old, err := os.ReadFile(place)
			if err != nil {
				return nil, err
			}
			if isGenerated(old) {
				leftovers = append(leftovers, Change{Path: place, Old: old, Leftover: true})
			}
		}
	}
	return leftovers, nil
}

// decoded is empty for a file that is not text.
func decoded(content []byte) string {
	text, _ := textfile.Decode("", content)
	return text
}

func isGenerated(content []byte) bool {
	first, _, _ := strings.Cut(decoded(content), "\n")
	return strings.Trim(first, "/<!-> ") == emit.Banner
}

// Diff prints the changes as a unified diff.
func Diff(w io.Writer, changes []Change) error {
	for _, change := range changes {
		before, after := filepath.ToSlash(change.Path), filepath.ToSlash(change.Path)
		if change.Missing {
			before = "/dev/null"
		}
		if change.Leftover {
			after = "/dev/null"
		}
		if _, err := io.WriteString(w, udiff.Unified(before, after, decoded(change.Old), string(change.New))); err != nil {
			return err
		}
	}
	return nil
}
