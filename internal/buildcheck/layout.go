package buildcheck

import (
	"strings"
	"testing"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/toolchain"
	"github.com/piergen/piergen/ir"
)

// Compilers has a C compiler for each data model.
var Compilers = [len(ir.Models)]string{
	ir.LP64:      "gcc",
	ir.LLP64:     "x86_64-w64-mingw32-gcc",
	ir.ILP32:     "gcc -m32 -malign-double",
	ir.ILP32I386: "gcc -m32",
}

// Layout has a C compiler confirm each size, offset and integer constant of a header, given as source.
// With no model, it checks that of the header's target.
func Layout(t *testing.T, header *ir.Header, source string, models ...ir.Model) {
	t.Helper()
	if len(models) == 0 {
		models = []ir.Model{header.Target.Model}
	}
	for _, model := range models {
		var w emit.Writer
		w.Line(source + "\n#define PIERGEN_SAME(a, b) _Static_assert((a) == (b), #a);")
		for _, record := range header.Structs {
			if record.HasLayout() && record.Spelling != "" {
				w.Linef("PIERGEN_SAME(sizeof(%s), %d) PIERGEN_SAME(_Alignof(%[1]s), %[3]d)", record.Spelling, record.Sizes[model], record.Aligns[model])
				for _, field := range record.Fields {
					if !field.Anonymous {
						w.Linef("PIERGEN_SAME(__builtin_offsetof(%s, %s), %d)", record.Spelling, field.Name, field.Offsets[model])
					}
				}
			}
		}
		for _, constant := range header.Constants {
			if n := constant.Value.Int; n != nil {
				w.Linef("PIERGEN_SAME(%s + 0ULL, %sULL) PIERGEN_SAME(%[1]s < 0, %[3]d < 0)", "("+constant.Name+")", n, n.Sign())
			}
		}
		compiler := strings.Fields(Compilers[model])
		command := toolchain.Command(t, ".", compiler[0], append(compiler[1:], "-w", "-fsyntax-only", "-x", "c", "-")...)
		command.Stdin = strings.NewReader(w.String())
		toolchain.Output(t, command)
	}
}
