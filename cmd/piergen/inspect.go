package main

import (
	"github.com/spf13/cobra"

	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/internal/report"
)

func newInspect() *cobra.Command {
	var slotName string
	var asJSON bool
	command := &cobra.Command{
		Use:     "inspect [HEADER...]",
		Short:   "Show a header's tables, one slot and its plan, or the IR as JSON",
		Example: "  piergen inspect sdk/abi.h\n  piergen inspect --slot schedule_for\n  piergen inspect --json",
	}
	command.Flags().StringVar(&slotName, "slot", "", "show the slot with this `name` in detail")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return withProject(command, func(command *cobra.Command, p *project.Project, args []string) error {
		_, header, err := p.Read(args)
		switch {
		case err != nil:
			return err
		case slotName == "" && asJSON:
			return report.JSON(command.OutOrStdout(), header)
		case slotName == "":
			return printText(command, report.Tables(header))
		}
		table, slot, err := report.FindSlot(header, slotName)
		switch {
		case err != nil:
			return err
		case asJSON:
			return report.JSON(command.OutOrStdout(), slot)
		}
		planned, err := p.Plan(header)
		if err != nil {
			return err
		}
		return printText(command, report.Slot(planned, table, slot))
	})
}
