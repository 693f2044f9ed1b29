package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/internal/project"
)

func newLint() *cobra.Command {
	command := &cobra.Command{
		Use:     "lint [HEADER...]",
		Short:   "Check a header against the rules that keep an ABI portable",
		Example: "  piergen lint sdk/abi.h",
	}
	conclude := withFormat(command)
	return withProject(command, func(_ *cobra.Command, p *project.Project, args []string) error {
		sources, header, err := p.Read(args)
		if err != nil {
			return err
		}
		layers, layersErr := p.Layers(header.Tables[0].Name)
		surface, err := p.Surface(header, sources[0].Name)
		if err := errors.Join(layersErr, err); err != nil {
			return err
		}
		findings := slices.Concat(compat.Lint(surface, layers.Merged()),
			compileAs(p, sources, "C11", "CC", "cc", "-x", "c", "-std=c11"),
			compileAs(p, sources, "C++20", "CXX", "c++", "-x", "c++", "-std=c++20"))
		findings.Waive(p.Config.Compat.Waive)
		return conclude(findings)
	})
}
