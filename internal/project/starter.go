package project

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

//go:embed starter.toml.tmpl
var starter string

// Starter gives the path and the text of a first config, for headers that parse with these flags.
func Starter(flags Flags, headers []string) (path, text string, err error) {
	p := &Project{Config: &profile.Config{}}
	p.apply(flags)
	_, header, err := p.Read(headers)
	if err != nil {
		return "", "", err
	}
	path = cmp.Or(flags.Config, ConfigName)
	input := p.Config.Input
	input.Headers, input.Include, input.Tables = relative(filepath.Dir(path), headers), relative(filepath.Dir(path), input.Include), tableNames(header)
	list := func(items []string) (string, error) {
		quoted, err := json.Marshal(items) // A JSON array of strings is TOML too.
		return strings.ReplaceAll(string(quoted), `","`, `", "`), err
	}
	var filled strings.Builder
	err = template.Must(template.New("").Funcs(template.FuncMap{"list": list}).Parse(starter)).Execute(&filled, struct {
		profile.Input
		BuiltIn bool
	}{input, input.Tables[0] == abi.Table})
	return path, filled.String(), err
}

func tableNames(header *ir.Header) []string {
	var names []string
	for _, table := range header.Tables {
		names = append(names, table.Name)
	}
	return names
}

// relative restates paths from the config's folder, where that is possible.
func relative(dir string, paths []string) []string {
	var restated []string
	for _, path := range paths {
		if fromDir, err := filepath.Rel(dir, path); err == nil {
			path = fromDir
		} else if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		restated = append(restated, filepath.ToSlash(path))
	}
	return restated
}
