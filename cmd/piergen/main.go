// Piergen generates guarded Go, Rust and Zig bindings from a C header that holds a table of functions.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/ir"
)

const (
	exitFinding = 1
	exitFailure = 2
)

// finding is an error that reports on the input, where any other says that the job could not be done.
type finding struct{ error }

func (f finding) Unwrap() error { return f.error }

func findingf(format string, args ...any) error { return finding{fmt.Errorf(format, args...)} }

// listed is an error whose lines each say where they are from.
type listed string

func (l listed) Error() string { return string(l) }

func main() {
	command, err := newRoot().ExecuteC()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, message(command, err))
	if errors.As(err, &finding{}) {
		os.Exit(exitFinding)
	}
	os.Exit(exitFailure)
}

func message(command *cobra.Command, err error) string {
	var one ir.Diagnostic
	switch {
	case errors.As(err, &ir.Diagnostics{}), errors.As(err, new(listed)), errors.As(err, &one) && one.Pos.File != "":
		return err.Error()
	case !command.SilenceUsage || !command.HasParent():
		return fmt.Sprintf("piergen: %v; see %s --help", err, command.CommandPath())
	}
	return "piergen: " + err.Error()
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "piergen",
		Short: "Generate guarded Go, Rust and Zig bindings from a C function table",
		Long: `piergen turns a C header that holds a table of function pointers into guarded bindings.
Without a header it uses the embedded one, which is Pier's.

Exit codes: 0 fine, 1 a finding, 2 the job could not be done.`,
		Example:       "  piergen generate --out bindings\n  piergen new go hello",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// An error before this point is about the command line, and message then points to the help.
		PersistentPreRun: func(command *cobra.Command, _ []string) { command.SilenceUsage = true },
	}
	root.AddCommand(newGenerate(), newInspect(), newDiff(), newLock(), newLint(), newInit(), newNew(), newRun())
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
