package main

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/piergen/piergen/emit"
	goemit "github.com/piergen/piergen/emit/go"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/output"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/profile"
)

func newGenerate() *cobra.Command {
	var given profile.Generate
	var check bool
	command := &cobra.Command{
		Use:   "generate [HEADER...]",
		Short: "Write the bindings, or check that they are current",
		Long: `Generate writes one language into the output folder, or several into a folder each below it.
Under go generate, the defaults are Go, this folder and this package.`,
		Example: `  piergen generate --out bindings
  piergen generate sdk/abi.h --lang rust --out pier-sys
  piergen generate --out bindings --check`,
	}
	flags := command.Flags()
	flags.StringSliceVar(&given.Lang, "lang", nil, "`list` from go, rust, zig, testhost and markdown (default go,rust,zig)")
	flags.StringVar(&given.Out, "out", "", "output `folder` (default .)")
	flags.StringVar(&given.Package, "package", "", "`name` of the package, crate or module")
	flags.StringVar(&given.Binding, "binding", "", "`folder` of a Go binding whose functions the markdown pages list")
	flags.BoolVar(&given.Strict, "strict", false, "exit 1 and write nothing if there is a warning")
	flags.BoolVar(&check, "check", false, "write nothing; print a diff and exit 1 if the output is stale")
	offer(command, "lang", generate.TargetNames())
	return withProject(command, func(command *cobra.Command, p *project.Project, args []string) error {
		settings := p.Config.Generate
		profile.Overlay(&settings, given)
		if flags.Changed("strict") {
			settings.Strict = given.Strict
		}
		applyDefaults(&settings)
		files, err := generateFiles(p, args, settings)
		if err != nil {
			return err
		}
		if settings.Strict && len(p.Warnings) > 0 {
			return findingf("strict mode fails on the warnings above; nothing was written")
		}
		changes, err := output.Compare(settings.Out, files)
		switch {
		case err != nil:
			return err
		case !check:
			return output.Apply(changes)
		case len(changes) == 0:
			return nil
		}
		return errors.Join(output.Diff(command.OutOrStdout(), changes),
			findingf("the output in %s is stale; run the same command without --check", settings.Out))
	})
}

func applyDefaults(settings *profile.Generate) {
	settings.Out = cmp.Or(settings.Out, ".")
	goPackage := os.Getenv("GOPACKAGE")
	if len(settings.Lang) == 0 && goPackage != "" {
		settings.Lang = []string{goemit.Language.Name}
	} else if len(settings.Lang) == 0 {
		settings.Lang = generate.LanguageNames()
	}
	if filepath.Clean(settings.Out) == "." {
		settings.Package = cmp.Or(settings.Package, goPackage)
	}
}

func generateFiles(p *project.Project, headers []string, settings profile.Generate) (emit.Files, error) {
	sources, header, err := p.Read(headers)
	if err != nil {
		return nil, err
	}
	if p.Config.Lock != "" {
		surface, err := p.Surface(header, sources[0].Name)
		if err == nil {
			err = guard(p, p.Config.Lock, surface)
		}
		if err != nil {
			return nil, err
		}
	}
	if !p.Config.AcceptConditionals {
		if err := generate.CheckConditionals(header); err != nil {
			return nil, err
		}
	}
	planned, err := p.Plan(header)
	if err != nil {
		return nil, err
	}
	files, err := generate.Files(planned, generate.Request{Targets: settings.Lang, Package: settings.Package, Sources: sources, Binding: settings.Binding})
	if err != nil {
		return nil, err
	}
	for name := range files {
		if path.Base(name) == goemit.ModuleFile && inModule(filepath.Join(settings.Out, path.Dir(name))) {
			delete(files, name)
		}
	}
	return files, nil
}

func inModule(dir string) bool {
	dir, err := filepath.Abs(dir)
	for ; err == nil; dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, goemit.ModuleFile)); missing == nil {
			return true
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return false
}
