package output

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/piergen/piergen/emit"
)

// Apply makes the changes. All new text is on the disk before any file is replaced, so a full disk or a
// read-only folder leaves the earlier output whole.
func Apply(changes []Change) error {
	staged := map[string]string{}
	defer func() {
		for _, draft := range staged {
			_ = os.Remove(draft) // Gone already, unless a step failed.
		}
	}()
	for _, change := range changes {
		if change.Leftover {
			continue
		}
		dir, name := filepath.Split(change.Path)
		staged[change.Path] = filepath.Join(dir, fmt.Sprintf(".%s.%d.tmp", name, os.Getpid()))
		if err := os.MkdirAll(filepath.Dir(change.Path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(staged[change.Path], change.New, 0o666); err != nil {
			return err
		}
	}
	for _, change := range changes {
		var err error
		if change.Leftover {
			err = os.Remove(change.Path)
		} else {
			err = os.Rename(staged[change.Path], change.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Write is Compare, then Apply.
func Write(dir string, files emit.Files) error {
	changes, err := Compare(dir, files)
	if err != nil {
		return err
	}
	return Apply(changes)
}
