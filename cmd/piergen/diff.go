package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/internal/report"
)

func newDiff() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed between two versions of an ABI, and fail on a break",
		Long:  "Each side is a header, a lock file or a baseline file, on the disk or as REV:path in git.",
		Example: `  piergen diff abi.lock sdk/abi.h
  piergen diff origin/main:sdk/abi.h sdk/abi.h --format markdown`,
		Args: cobra.ExactArgs(2),
	}
	conclude := withFormat(command)
	return withProject(command, func(_ *cobra.Command, p *project.Project, args []string) error {
		older, err := p.Side(args[0])
		if err != nil {
			return err
		}
		newer, err := p.Side(args[1])
		if err != nil {
			return err
		}
		findings, err := compat.Diff(older, newer, p.Config.Compat.Waive)
		if err != nil {
			return err
		}
		return conclude(findings)
	})
}

// withFormat gives a command the --format flag, and the function that prints findings by it.
func withFormat(command *cobra.Command) func(compat.Findings) error {
	format := command.Flags().String("format", report.Formats[0], "`form` of the output: "+strings.Join(report.Formats, ", "))
	offer(command, "format", report.Formats)
	return func(findings compat.Findings) error {
		if !slices.Contains(report.Formats, *format) {
			return fmt.Errorf("there is no format %q; pick from %s", *format, strings.Join(report.Formats, ", "))
		}
		if err := report.Findings(command.OutOrStdout(), *format, findings); err != nil {
			return err
		}
		if failing := len(findings.Failing()); failing > 0 {
			return findingf("%s fails with %d of %d findings", command.Name(), failing, len(findings))
		}
		return nil
	}
}
