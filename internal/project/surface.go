package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/textfile"
	"github.com/piergen/piergen/ir"
)

// Surface describes a parsed header for diff, lock and lint.
func (p *Project) Surface(header *ir.Header, file string) (*compat.Surface, error) {
	layers, err := p.Layers(header.Tables[0].Name)
	if err != nil {
		return nil, err
	}
	return compat.SurfaceOf(header, file, layers.Merged()), compat.CheckWaivers(p.Config.Compat.Waive)
}

// Side reads one side of a diff: a header, a lock or a baseline, from the disk or as REV:path from git.
func (p *Project) Side(name string) (*compat.Surface, error) {
	revision, path, hasColon := strings.Cut(name, ":")
	if _, err := os.Stat(name); err == nil || !hasColon || filepath.VolumeName(name) != "" {
		return p.sideFrom(name, name, textfile.Read)
	}
	// git takes a path from the repository's root, unless it starts with a dot.
	base := map[bool]string{true: "./"}[strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../")]
	surface, err := p.sideFrom(name, path, func(file string) (string, error) {
		text, err := fromGit(revision + ":" + base + filepath.ToSlash(filepath.Clean(file)))
		if err != nil && file != path {
			return textfile.Read(file) // An include that the repository does not hold.
		}
		return text, err
	})
	if diagnostic, ok := errors.AsType[ir.Diagnostic](err); ok && diagnostic.Pos.File == path {
		diagnostic.Pos.File = name
		return nil, diagnostic
	}
	if err == nil {
		eachPos(surface.Header, func(pos *ir.Pos) { pos.File = revision + ":" + strings.TrimPrefix(pos.File, revision+":") })
	}
	return surface, err
}

func (p *Project) sideFrom(name, path string, read func(string) (string, error)) (*compat.Surface, error) {
	switch text, err := read(path); {
	case err != nil:
		return nil, err
	case compat.IsLock(text):
		return compat.ReadLock(name, text)
	case compat.IsBaseline(text):
		return compat.ReadBaseline(name, text)
	default:
		header, err := p.Parse([]cparse.Source{{Name: path, Text: text}}, read)
		if err != nil {
			return nil, err
		}
		return p.Surface(header, name)
	}
}

func fromGit(object string) (string, error) {
	content, err := exec.Command("git", "cat-file", "blob", "--end-of-options", object).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := bytes.Cut(bytes.TrimPrefix(exit.Stderr, []byte("fatal: ")), []byte("\n"))
		return "", fmt.Errorf("%s is no file, and git says: %s; give a path or REV:path", object, reason)
	} else if err != nil {
		return "", fmt.Errorf("%s is no file, and git did not run (%w); install git, or give a path", object, err)
	}
	return textfile.Decode(object, content)
}

func eachPos(header *ir.Header, visit func(*ir.Pos)) {
	for _, constant := range header.Constants {
		visit(&constant.Pos)
	}
	for _, enum := range header.Enums {
		visit(&enum.Pos)
	}
	for _, alias := range header.Aliases {
		visit(&alias.Pos)
	}
	for _, record := range header.Structs {
		visit(&record.Pos)
		for _, field := range record.Fields {
			visit(&field.Pos)
		}
	}
}

// Guard compares a header with the lock at path, and gives the findings that fail.
func (p *Project) Guard(path string, surface *compat.Surface) (compat.Findings, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, ir.Errorf(ir.Pos{File: path}, "the config names this lock, and there is none; write it with piergen lock")
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	locked, err := compat.ReadLock(path, text)
	if err != nil {
		return nil, err
	}
	findings, err := compat.Diff(locked, surface, p.Config.Compat.Waive)
	return findings.Failing(), err
}
