package golden_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/internal/buildcheck"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/ir"
)

func TestAwkwardDeclarationsBuild(t *testing.T) {
	header := fixture.Read(t, "testdata", "awkward.h")
	p, commands := fixture.Plan(t, header, "c_strings = true"), maps.Clone(buildcheck.Quick)
	buildcheck.Layout(t, p.Header, header, ir.Models[:]...)
	commands["rust"] = slices.Concat(commands["rust"], []string{`rustc --edition 2024 --cfg feature="std" -Dwarnings --crate-type lib --emit metadata src/lib.rs`})
	commands["zig"] = slices.Concat(commands["zig"], []string{"zig test -lc -fno-emit-bin -target x86-windows-gnu src/root.zig"})
	buildcheck.Run(t, "awkward", p, commands)

	files := generated(t, header, "go", "rust", "zig")
	for name, convention := range map[string]string{"go/raw_shim.gen.h": "PG_STDCALL *", "rust/src/raw.rs": `extern "system"`, "zig/src/raw.zig": "stdcall)"} {
		if !strings.Contains(string(files[name].Content), convention) {
			t.Errorf("%s lacks %s", name, convention)
		}
	}
}
