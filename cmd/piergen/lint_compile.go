package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/ir"
)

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
