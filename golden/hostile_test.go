package golden_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/buildcheck"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/ir"
)

var tables = flag.Int("tables", 30, "how many random tables to try")

var (
	// hostileNames are keywords, primitives and built-ins of the three languages, and names of generated code.
	hostileNames = strings.Fields(`dyn gen type range await crate self Self super fn func go chan map select defer try catch error test var
		async box loop match mod move mut pub ref trait use where yield impl in let as unsafe u1 i32 f64 usize anytype comptime null undefined
		opaque packed align export len cap nil string int32 byte any iota new make err slot table h t host api raw rt gate std glue C result
		function ctx user value name rename has out call item _x x_ _1 arg0 size base load main init close deinit clone drop fmt`)
	// hostileGlobals name types and constants. They are apart from hostileNames, which would hide a typedef.
	hostileGlobals = strings.Fields(`Host String Option Vec Box Error Reason List Failure Send Copy Some None Ok Err Default Sized Drop MainThread
		NotProvided Register Attach SlotError IsClient Gate Lifecycle c_int c_void c_char u8 u64 i8 f32 isize str core alloc uintptr rune
		float64 tables runtime types enums builtin root panic print sync atomic errors anyopaque by_pointer pgSlot pg_items size_of`)
	hostileComments = []string{
		"Accepts mods/*/data", "Reads items[i] into a List<Item>.", "```", "     indented code();", "go:embed secret", "export evil", "line x.go:1",
		"#cgo LDFLAGS: -evil", "+build ignore", "/ third slash", "! bang", `"quoted" \n 'x' %s {0} {{`, "[link](http://example.com) https://example.com",
		"# Heading | cell", "tab\there \u202e \ufeff \u2028 \x1b[0m 名", "Deprecated: no", "zig fmt: off", "??/ <!--", "- item", "1. item", "> quote", "~~~",
	}
	scalars = []string{"bool", "char", "int8_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "float", "double", "size_t", "long", "unsigned short"}
)

type randomHeader struct {
	*rand.Rand
	strings.Builder
	values []string
}

func (r *randomHeader) pick(list []string) string { return list[r.IntN(len(list))] }

// names avoids those that differ only in case or underscores, which piergen rightly refuses.
func (r *randomHeader) names(count int) []string { return r.distinct(hostileNames, count) }

func (r *randomHeader) distinct(from []string, count int) []string {
	var picked []string
	for len(picked) < count {
		name := r.pick(from)
		if !slices.ContainsFunc(picked, func(other string) bool { return strings.EqualFold(strings.Trim(other, "_"), strings.Trim(name, "_")) }) {
			picked = append(picked, name)
		}
	}
	return picked
}

func (r *randomHeader) line(format string, args ...any) {
	for range r.IntN(4) {
		fmt.Fprintf(r, "// %s .\n%s", r.pick(hostileComments), r.pick([]string{"", "//\n"}))
	}
	fmt.Fprintf(r, format+"\n", args...)
}

func (r *randomHeader) record(name string) {
	keyword := r.pick([]string{"struct", "struct", "struct", "union"})
	r.line("typedef %s %s {", keyword, name)
	for _, field := range r.names(1 + r.IntN(5)) {
		r.line(r.pick([]string{"%s %s;", "%s %s;", "%s %s;", "%s *%s;", "%s %s[3];", "%s (*%s)(void);", "union { %s %s; };"}), r.pick(r.values), field)
	}
	r.line("} %s;", name)
	r.values = append(r.values, name)
}

func (r *randomHeader) params() string {
	var params []string
	for _, name := range r.names(r.IntN(5)) {
		params = append(params, fmt.Sprintf(r.pick([]string{"%s %s", "%s %s", "%s %s", "%s %s", "%[1]s", "const char *%[2]s", "%s *%s"}), r.pick(r.values), name))
	}
	switch r.IntN(6) {
	case 0:
		params = append(params, "void *context", "ToySink sink")
	case 1:
		params = append(params, "ToyCb callback", "void *data")
	}
	if len(params) == 0 {
		return "void"
	}
	return strings.Join(params, ", ")
}

func newRandomHeader(seed uint64) string {
	r := &randomHeader{Rand: rand.New(rand.NewPCG(seed, 0)), values: append(slices.Clone(scalars), "ToyKind")}
	r.WriteString("#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n")
	r.line("typedef enum ToyKind {")
	for _, name := range r.names(6) {
		r.line("TOY_KIND_%s = %d,", strings.ToUpper(name), r.IntN(7)-2)
	}
	r.line("} ToyKind;")
	globals := r.distinct(hostileGlobals, 12)
	for i := range 6 {
		r.line("#define TOY_N%d (%s %s %s)", i, r.pick([]string{"~0u", "-7", "0640", "'a'", "0x8000000000000000ULL", "(uint8_t)300"}), r.pick(strings.Fields("/ % >> | ^ < &")), r.pick([]string{"3", "5u", "2LL"}))
		r.record(globals[i])
		r.line(r.pick([]string{"#define %s 1", "enum { %s };", "typedef uint16_t %s;", "typedef void (*%s)(void);", "typedef struct %[1]s %[1]s;"}), globals[6+i])
	}
	own := r.names(3)
	r.line("typedef void (*ToySink)(void *%s, int32_t %s, const char *%s);", own[0], own[1], own[2])
	r.line("typedef bool (*ToyCb)(void *%s, double %s, const char *%s);", own[2], own[0], own[1])
	r.line("typedef struct ToyApi {\nuint32_t struct_size;")
	for _, name := range r.names(60) {
		if r.IntN(10) == 0 {
			r.line("%s %s;", r.pick(r.values), name)
		} else {
			r.line("%s (*%s)(%s);", r.pick([]string{"void", r.pick(r.values)}), name, r.params())
		}
	}
	r.line("} ToyApi;\ntypedef bool (*ToyMain)(const ToyApi *%s);", own[0])
	return r.String()
}

const toyConfig = `
prefix = "toy"
c_strings = true
sinks = ["*Sink"]
entry = { symbol = "toy_main", type = "ToyMain" }
`

// The C compiler checks many tables, and the slower three build the first few.
func TestRandomTablesWithHostileText(t *testing.T) {
	for seed := range uint64(*tables) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			header := newRandomHeader(seed)
			p := fixture.Plan(t, header, toyConfig)
			buildcheck.Layout(t, p.Header, header, ir.Models[:]...)
			_, err := generate.Files(p, generate.Request{Targets: generate.TargetNames(), Sources: []cparse.Source{{Name: "toy.h", Text: header}}})
			fixture.Must(t, err)
			if int(seed) < *tables/10 {
				buildcheck.Run(t, fmt.Sprint("random-", seed), p, buildcheck.Quick)
			}
		})
	}
}
