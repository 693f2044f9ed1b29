package cparse_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/ir"
)

func TestIncludes(t *testing.T) {
	header, _, err := parseFiles(map[string]string{
		"a.h":          "#include \"sub/once.h\"\n#include \"sub/once.h\"\n#include <guarded.h>\n#if 0\n#include <windows.h>\n#endif\n" + withSlots("struct Once (*f)(Guarded g);"),
		"sub/once.h":   "#pragma once\n#include \"beside.h\"\n/** Once. */\nstruct Once { int32_t a; };",
		"sub/beside.h": "#include <stdint.h>\n#include \"once.h\"",
		"i/guarded.h":  "#ifndef G\n#define G\n#include <guarded.h>\ntypedef float Guarded;\n#endif",
	}, cparse.Options{Include: []string{"i"}})
	if err != nil {
		t.Fatal(err)
	}
	if once := ir.NewIndex(header).Structs["Once"]; once.Pos.String() != "sub/once.h:4:8" || once.Doc != "Once." {
		t.Errorf("Once is at %s with doc %q", once.Pos, once.Doc)
	}
}

func TestTargetAndDefines(t *testing.T) {
	files := map[string]string{"a.h": includes + "#ifdef _WIN32\n#define OS 1\n#else\n#define OS (2 + EXTRA)\n#endif\n" + withSlots("int64_t data; void (*f)(void);")}
	for target, expected := range map[string][2]string{
		"":            {"1 int32_t", "void (*)(void) @16"},
		"windows/386": {"1 int32_t", "void (*)(void) @16"},
		"linux/386":   {"7 int32_t", "void (*)(void) @12"},
	} {
		header, _, err := parseFiles(files, cparse.Options{Target: target, Define: []string{"EXTRA=5"}})
		if err != nil {
			t.Fatal(err)
		}
		if got := facts(header); [2]string{got["OS"], got["Api.f"]} != expected {
			t.Errorf("%q gives %q and %q", target, got["OS"], got["Api.f"])
		}
	}
}

func TestFindingTheTable(t *testing.T) {
	const plain = "struct Plain { void (*a)(void), (*b)(void), (*c)(void); };\n"
	const sized = "struct Small { int struct_size; void (*a)(void); };\nstruct Large { void (*a)(void); short struct_size; void (*b)(void); };\n"
	for named, expected := range map[string]string{"": "Large", "Plain": "Plain", "Small Large": "Small"} {
		header, _, err := parseFiles(map[string]string{"a.h": plain + sized}, cparse.Options{Tables: strings.Fields(named)})
		if err != nil || header.Tables[0].Name != expected {
			t.Errorf("with %q: %v, want %s", named, err, expected)
		}
	}
	_, _, err := parseFiles(map[string]string{"a.h": plain}, cparse.Options{})
	wantError(t, err, "--table", "Plain (3)")
}

func TestTheIRRoundTripsThroughJSON(t *testing.T) {
	header, _, err := parseFiles(map[string]string{"a.h": abi.Header + "#define TOP 0xFFFFFFFFFFFFFFFFULL\n#define ONE 1.0\n"}, cparse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(header)
	if err != nil {
		t.Fatal(err)
	}
	var decoded ir.Header
	if err := json.Unmarshal(encoded, &decoded); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(header, &decoded, cmp.Transformer("text", ir.Value.String)); diff != "" {
		t.Error(diff)
	}
}
