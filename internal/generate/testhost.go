package generate

import (
	"path/filepath"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/plan"
)

// TestHost prints the test host. It includes the user's headers by their file names. The embedded header
// is nowhere on the disk, so it comes along.
func TestHost(p *plan.Plan, sources []cparse.Source) (emit.Files, error) {
	if len(sources) == 1 && sources[0].Text == abi.Header {
		const name = "piergen_" + abi.HeaderName
		files, err := testhost.Generate(p, []string{name})
		if err == nil {
			files[name] = emit.File{Content: []byte("// " + emit.Banner + "\n\n" + abi.Header)}
		}
		return files, err
	}
	return testhost.Generate(p, emit.Map(sources, func(source cparse.Source) string { return filepath.Base(source.Name) }))
}
