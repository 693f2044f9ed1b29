package abi_test

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/piergen/piergen/internal/fixture"
)

func TestNoOtherProductCodeKnowsPier(t *testing.T) {
	pier := regexp.MustCompile(`(?i)\bpier(\b|_)|\b(?-i:Pier[A-Z])|minecraft|\bsnbt\b|\bxuid\b`)
	for _, dir := range []string{"cparse", "ir", "profile", "plan", "compat", "emit", "templates"} {
		fixture.Must(t, filepath.WalkDir(filepath.Join("..", dir), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
				return err
			}
			if found := pier.FindString(fixture.Read(t, path)); found != "" {
				t.Errorf("%s mentions %q", path, found)
			}
			return nil
		}))
	}
}
