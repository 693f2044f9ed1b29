// Package project joins a command's flags, its config file and the built-in profile into a parsed
// header and a plan.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/textfile"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
	"github.com/piergen/piergen/profile"
)

// ConfigName is the config file that is read if none is named.
const ConfigName = "piergen.toml"

// Flags has what the command line says about the input. It overrides the config, and adds to its lists
// of folders and macros.
type Flags struct {
	Config, Target          string
	Tables, Include, Define []string
}

// Project is a config with its flags applied, and its paths made relative to the working folder.
type Project struct {
	Config *profile.Config
	// Warnings grows with each step.
	Warnings ir.Diagnostics
}

// Open reads the config that the flags name, else the working folder's, else none.
func Open(flags Flags) (*Project, error) {
	p := &Project{Config: &profile.Config{}}
	path := cmp.Or(flags.Config, ConfigName)
	if _, err := os.Lstat(path); flags.Config != "" || !errors.Is(err, fs.ErrNotExist) {
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		if p.Config, p.Warnings, err = profile.Parse(path, text); err != nil {
			return nil, err
		}
		rebase(p.Config, filepath.Dir(path))
	}
	p.apply(flags)
	return p, nil
}

func (p *Project) apply(flags Flags) {
	input := &p.Config.Input
	input.Target = cmp.Or(flags.Target, input.Target)
	input.Include = slices.Concat(flags.Include, input.Include)
	input.Define = slices.Concat(input.Define, flags.Define)
	if len(flags.Tables) > 0 {
		input.Tables = flags.Tables
	}
}

func rebase(config *profile.Config, dir string) {
	paths := []*string{&config.Lock, &config.Generate.Out, &config.Generate.Binding}
	for _, list := range [][]string{config.Headers, config.Include} {
		for i := range list {
			paths = append(paths, &list[i])
		}
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, *path)
		}
	}
}

func (p *Project) sources(headers []string) ([]cparse.Source, error) {
	if len(headers) == 0 {
		headers = p.Config.Headers
	}
	if len(headers) == 0 {
		return []cparse.Source{{Name: abi.HeaderName, Text: abi.Header}}, nil
	}
	sources := make([]cparse.Source, len(headers))
	for i, path := range headers {
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		sources[i] = cparse.Source{Name: path, Text: text}
	}
	return sources, nil
}

// Parse reads sources with the project's settings. A nil readFile takes includes from the disk.
func (p *Project) Parse(sources []cparse.Source, readFile func(string) (string, error)) (*ir.Header, error) {
	input := p.Config.Input
	header, warnings, err := parseWithinMemory(sources, cparse.Options{
		Target: input.Target, Include: input.Include, Define: input.Define,
		Tables: input.Tables, SizeField: input.SizeField, ReadFile: readFile,
	})
	p.Warnings = append(p.Warnings, warnings...)
	return header, err
}

// Read parses the named headers, else the config's, else the embedded one.
func (p *Project) Read(headers []string) ([]cparse.Source, *ir.Header, error) {
	sources, err := p.sources(headers)
	if err != nil {
		return nil, nil, err
	}
	header, err := p.Parse(sources, nil)
	return sources, header, err
}

// builtInProfile is parsed once, though one command may ask for it for a lock, for a plan, and for each side of a diff.
var builtInProfile = sync.OnceValues(func() (*profile.Config, error) {
	config, _, err := profile.Parse(abi.ProfileName, abi.Profile)
	return config, err
})

// Layers gives the profiles that apply to a table: the built-in one if it is Pier's, then the config.
func (p *Project) Layers(table string) (profile.Layers, error) {
	own := profile.Layer{Config: p.Config}
	if table != abi.Table {
		return profile.Layers{own}, nil
	}
	builtIn, err := builtInProfile()
	return profile.Layers{{Config: builtIn, BuiltIn: true}, own}, err
}

// Plan plans a header's main table.
func (p *Project) Plan(header *ir.Header) (*plan.Plan, error) {
	layers, err := p.Layers(header.Tables[0].Name)
	if err != nil {
		return nil, err
	}
	planned, warnings, err := plan.Build(header, layers)
	p.Warnings = append(p.Warnings, warnings...)
	return planned, err
}

// Load is Read, then Plan.
func (p *Project) Load(headers []string) ([]cparse.Source, *plan.Plan, error) {
	sources, header, err := p.Read(headers)
	if err != nil {
		return nil, nil, err
	}
	planned, err := p.Plan(header)
	return sources, planned, err
}

// CompilerFlags gives a C compiler the folders and the macros with which piergen reads these sources.
func (p *Project) CompilerFlags(sources []cparse.Source) []string {
	var flags []string
	for _, source := range sources {
		flags = append(flags, "-iquote", filepath.Dir(source.Name))
	}
	for _, dir := range p.Config.Include {
		flags = append(flags, "-I", dir)
	}
	for _, macro := range p.Config.Define {
		flags = append(flags, "-D", macro)
	}
	return flags
}
