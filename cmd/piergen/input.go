package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/internal/project"
)

// action is the body of a command that reads a header.
type action func(command *cobra.Command, p *project.Project, args []string) error

// inputFlags gives a command the flags that say how to read a header.
func inputFlags(command *cobra.Command) *project.Flags {
	input := &project.Flags{}
	flags := command.Flags()
	flags.StringVar(&input.Config, "config", "", "config `file` (default ./"+project.ConfigName+" if present)")
	flags.StringSliceVar(&input.Tables, "table", nil, "`name` of the table's struct; repeat it for more tables")
	flags.StringVar(&input.Target, "target", "", "`os/arch` to read the header for (default windows/amd64)")
	flags.StringArrayVarP(&input.Include, "include", "I", nil, "`folder` that #include searches")
	flags.StringArrayVarP(&input.Define, "define", "D", nil, "`NAME[=VALUE]` of a macro to define")
	return input
}

// withProject runs an action on the project that the flags describe, and prints its warnings.
func withProject(command *cobra.Command, run action) *cobra.Command {
	input := inputFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		p, err := project.Open(*input)
		if err != nil {
			return err
		}
		err = run(command, p, args)
		for _, warning := range p.Warnings {
			command.PrintErrln(warning.Error())
		}
		return err
	}
	return command
}

// offer completes a flag with a fixed list of words.
func offer(command *cobra.Command, flag string, words []string) {
	if err := command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err)
	}
}

func printText(command *cobra.Command, text string) error {
	_, err := fmt.Fprint(command.OutOrStdout(), text)
	return err
}
