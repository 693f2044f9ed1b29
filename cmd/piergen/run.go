package main

import (
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/internal/runner"
	"github.com/piergen/piergen/internal/scenario"
	"github.com/piergen/piergen/internal/textfile"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
	"github.com/piergen/piergen/profile"
)

type runFlags struct {
	scenario string
	host     scenario.Host
	asJSON   bool
	timeout  time.Duration
}

func newRun() *cobra.Command {
	var given runFlags
	command := &cobra.Command{
		Use:   "run MOD [HEADER...]",
		Short: "Run a mod in the test host, and print its log and its calls",
		Example: `  piergen run mod.so
  piergen run mod.so --scenario scenario.toml
  piergen run mod.so --slots 151 --without 'md_*'`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := command.Flags()
	flags.StringVar(&given.scenario, "scenario", "", "TOML `file` that scripts replies, fires callbacks and expects calls")
	flags.StringSliceVar(&given.host.Without, "without", nil, "`pattern` of slots that the host leaves NULL")
	flags.BoolVar(&given.host.Client, "client", false, "play a client")
	flags.BoolVar(&given.asJSON, "json", false, "print the trace as JSON lines")
	flags.DurationVar(&given.timeout, "timeout", 10*time.Second, "how long one step may take")
	numbers := map[string]**int64{"slots": &given.host.Slots, "abi-version": &given.host.Version, "abi-min-version": &given.host.MinVersion}
	flags.Int64("slots", 0, "play an older host that has only the first `N` slots")
	flags.Int64("abi-version", 0, "play a host of ABI version `N`")
	flags.Int64("abi-min-version", 0, "accept mods from ABI version `N` on (default the host's version)")
	return withProject(command, func(command *cobra.Command, p *project.Project, args []string) error {
		for name, setting := range numbers {
			if number, err := flags.GetInt64(name); err == nil && flags.Changed(name) {
				*setting = &number
			}
		}
		return runMod(command, p, args[0], args[1:], given)
	})
}

func runMod(command *cobra.Command, p *project.Project, mod string, headers []string, given runFlags) error {
	if info, err := os.Stat(mod); err != nil || info.IsDir() {
		return ir.Errorf(ir.Pos{File: mod}, "there is no such file; build the mod, and name its shared library")
	}
	sources, planned, err := p.Load(headers)
	if err != nil {
		return err
	}
	script, err := readScenario(p, planned, given)
	if err != nil {
		return err
	}
	files, err := generate.TestHost(planned, sources)
	if err != nil {
		return err
	}
	program, err := hostlink.Build(files, p.CompilerFlags(sources), []any{planned.Header, sources})
	if err != nil {
		return err
	}
	process := exec.CommandContext(command.Context(), program)
	process.Stderr = command.ErrOrStderr()
	host, err := hostlink.Start(planned, process, given.timeout)
	if err != nil {
		return err
	}
	findings, err := runner.Run(host, runner.Options{Plan: planned, Mod: mod, Script: script, Out: command.OutOrStdout(), JSON: given.asJSON})
	if err == nil && len(findings) > 0 {
		return finding{findings}
	}
	return err
}

// readScenario lays the flags over the file's host.
func readScenario(p *project.Project, planned *plan.Plan, given runFlags) (*scenario.Scenario, error) {
	script := &scenario.Scenario{}
	if given.scenario != "" {
		text, err := textfile.Read(given.scenario)
		if err != nil {
			return nil, err
		}
		var warnings ir.Diagnostics
		if script, warnings, err = scenario.Parse(planned, given.scenario, text); err != nil {
			return nil, err
		}
		p.Warnings = append(p.Warnings, warnings...)
	}
	given.host.Without = slices.Concat(script.Host.Without, given.host.Without)
	profile.Overlay(&script.Host, given.host)
	_, err := script.Host.Table(planned)
	return script, err
}
