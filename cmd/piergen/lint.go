package main

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/ir"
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

// compileAs hands the decoded text to a compiler, or warns that there is none.
func compileAs(p *project.Project, sources []cparse.Source, standard, variable, fallback string, flags ...string) compat.Findings {
	start := ir.Pos{File: sources[0].Name}
	compiler, err := hostlink.Compiler(variable, fallback)
	if err != nil {
		p.Warnings = append(p.Warnings, ir.Warningf(start, "it was not compiled as %s: %v", standard, err))
		return nil
	}
	var unit strings.Builder
	for _, source := range sources {
		fmt.Fprintf(&unit, "#line 1 %q\n%s\n", source.Name, source.Text)
	}
	process := exec.Command(compiler[0], slices.Concat(compiler[1:], flags, p.CompilerFlags(sources), []string{"-fsyntax-only", "-"})...)
	process.Stdin = strings.NewReader(unit.String())
	messages, err := process.CombinedOutput()
	if err == nil {
		return nil
	}
	reason := err.Error()
	if lines := strings.Split(string(messages), "\n"); slices.ContainsFunc(lines, isErrorLine) {
		reason = lines[slices.IndexFunc(lines, isErrorLine)]
	}
	return compat.Findings{compat.NotCompiled.Found(standard, ir.Pos{}, start, "it does not compile as %s: %s", standard, reason)}
}

func isErrorLine(line string) bool { return strings.Contains(line, "error") }
