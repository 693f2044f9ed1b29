package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/output"
	"github.com/piergen/piergen/internal/project"
)

func newNew() *cobra.Command {
	command := &cobra.Command{
		Use:       "new go|rust|zig DIR",
		Short:     "Start a mod project, bindings included",
		Example:   "  piergen new rust hello",
		Args:      cobra.ExactArgs(2),
		ValidArgs: generate.LanguageNames(),
	}
	return withProject(command, func(command *cobra.Command, p *project.Project, args []string) error {
		language, dir := args[0], args[1]
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		_, planned, err := p.Load(nil)
		if err != nil {
			return err
		}
		mod, err := generate.Mod(planned, language, filepath.Base(absolute))
		if err != nil {
			return err
		}
		for _, name := range mod.Files.Paths() {
			place := filepath.Join(dir, filepath.FromSlash(name))
			if _, err := os.Lstat(place); !errors.Is(err, os.ErrNotExist) {
				return fmt.Errorf("%s is in the way; name a new folder", place)
			}
		}
		if err := output.Write(dir, mod.Files); err != nil {
			return err
		}
		return printText(command, fmt.Sprintf("Wrote a mod to %s. In that folder:\n  %s\n  piergen run %s\nTo update its bindings:\n  piergen generate --lang %s --out %s\n",
			dir, mod.Build, mod.Output, language, mod.Bindings))
	})
}
