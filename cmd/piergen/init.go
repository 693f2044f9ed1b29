package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/internal/project"
)

func newInit() *cobra.Command {
	command := &cobra.Command{
		Use:     "init [HEADER...]",
		Short:   "Write a commented " + project.ConfigName + " to start from",
		Example: "  piergen init sdk/abi.h",
	}
	input := inputFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		path, text, err := project.Starter(*input, args)
		if err != nil {
			return err
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, os.ErrExist) {
			return fmt.Errorf("%s exists already; edit it, or remove it first", path)
		} else if err != nil {
			return err
		}
		_, err = file.WriteString(text)
		return errors.Join(err, file.Close(), printText(command, "Wrote "+path+".\n"))
	}
	return command
}
