package generate

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/template"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

// Mod prints a new mod project for a folder of the given name.
func Mod(p *plan.Plan, languageName, name string) (*emit.Mod, error) {
	language, ok := Language(languageName)
	if !ok {
		return nil, fmt.Errorf("there is no language %q; pick from %s", languageName, strings.Join(LanguageNames(), ", "))
	}
	if p.Entry == nil || p.Log == nil {
		return nil, errors.New("a new mod needs an entry point and a log; describe them under [entry] and [log] in piergen.toml")
	}
	mod, err := language.NewMod(p, name)
	if err != nil || p.Table.Name != abi.Table {
		return mod, err
	}
	quote := func(text string) (string, error) {
		quoted, err := json.Marshal(text)
		return string(quoted), err
	}
	var manifest strings.Builder
	err = template.Must(template.New(abi.ManifestName).Funcs(template.FuncMap{"json": quote}).Parse(abi.Manifest)).
		Execute(&manifest, map[string]string{"Name": name, "DLL": mod.DLL})
	mod.Files[abi.ManifestName] = emit.File{Content: []byte(manifest.String()), Seed: true}
	return mod, err
}
