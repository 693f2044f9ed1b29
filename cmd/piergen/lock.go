package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/output"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/internal/report"
	"github.com/piergen/piergen/internal/textfile"
)

const defaultLock = "abi.lock"

func newLock() *cobra.Command {
	command := &cobra.Command{
		Use:     "lock [HEADER...]",
		Short:   "Record the ABI in a lock file, unless that would hide a break",
		Example: "  piergen lock sdk/abi.h --out abi.lock",
	}
	out := command.Flags().String("out", "", "lock `file` (default the config's, else "+defaultLock+")")
	return withProject(command, func(_ *cobra.Command, p *project.Project, args []string) error {
		sources, header, err := p.Read(args)
		if err != nil {
			return err
		}
		surface, err := p.Surface(header, sources[0].Name)
		if err != nil {
			return err
		}
		path, text := cmp.Or(*out, p.Config.Lock, defaultLock), compat.Lock(surface)
		if _, err := os.Lstat(path); err == nil {
			if err := guard(p, path, surface); err != nil {
				return err
			}
			if current, err := textfile.Read(path); err != nil || current == text {
				return err
			}
		}
		return output.Apply([]output.Change{{Path: path, New: []byte(text)}})
	})
}

// guard fails if a header breaks the ABI in a lock.
func guard(p *project.Project, lock string, surface *compat.Surface) error {
	failing, err := p.Guard(lock, surface)
	if err != nil || len(failing) == 0 {
		return err
	}
	return finding{listed(strings.Join(emit.Map(failing, report.Line), "\n") + "\npiergen: the header does not keep to " + lock + "; nothing was written")}
}
