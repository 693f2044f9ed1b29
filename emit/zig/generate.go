// Package zigemit prints a plan as one Zig module. The same text builds on Zig 0.15.2 and on 0.17, so it
// avoids what they spell differently, such as the builtins between enums and integers.
package zigemit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

// Language is the Zig emitter.
var Language = emit.Language{Name: "zig", Title: "Zig", Generate: Generate, NewMod: newMod, Signatures: signatures}

var moduleName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)

type generator struct {
	*names
	files emit.Files
	// exports has the lines of the root file, and containers the namespaces that its test compiles.
	exports, containers []string
}

// Generate prints both layers.
func Generate(p *plan.Plan, options emit.Options) (emit.Files, error) {
	if !moduleName.MatchString(options.Package) {
		return nil, fmt.Errorf("%q cannot name a Zig module; give an identifier with --package", options.Package)
	}
	g := &generator{names: newNames(p), files: emit.Files{"build.zig": emit.Seed("zig/build.zig", "PACKAGE", options.Package)}}
	if err := g.scope.Err(); err != nil {
		return nil, err
	}
	g.files["src/gate.zig"] = emit.Fixed("zig/gate.zig")
	g.rawTypes()
	g.rawTables()
	if p.Safe {
		g.runtime()
		g.safeEnums()
		g.safeTypes()
		g.glue()
		g.safeCalls()
	}
	if p.Entry != nil {
		g.safeEntry()
	}
	g.root()
	return g.files, g.scope.Err()
}

// export puts a declaration of some file into the root.
func (g *generator) export(file, name string, isContainer bool) {
	g.exports = append(g.exports, fmt.Sprintf("pub const %s = @import(%q).%[1]s;", name, file))
	if isContainer {
		g.containers = append(g.containers, name)
	}
}

func (g *generator) root() {
	w := emit.NewSource()
	w.Linef("//! Guarded bindings to the function table `%s`.", g.plan.Table.Name)
	doc(w, "The header's types and constants, under their C names.")
	w.Line(`pub const raw = @import("raw.zig");`)
	doc(w, "A guarded call for each slot of each table.")
	w.Line(`pub const tables = @import("raw_tables.zig");`)
	doc(w, "The main table.")
	w.Linef("pub const Table = tables.%s;", g.tables[g.plan.Table])
	w.Blank()
	w.Line(`pub const Reason = @import("gate.zig").Reason;`)
	w.Lines(g.exports)
	w.Blank()
	w.Open("comptime {")
	w.Line(`_ = @import("raw_layout.zig");`)
	w.Close("}")
	w.Blank()
	w.Open(`test "every declaration compiles" {`)
	w.Line("@setEvalBranchQuota(1 << 30);")
	w.Line(`const refAllDecls = @import("std").testing.refAllDecls;`)
	for _, container := range append([]string{"raw"}, g.containers...) {
		w.Linef("refAllDecls(%s);", container)
	}
	w.Close("}")
	g.files["src/root.zig"] = w.File()
}

func (g *generator) runtime() {
	parts := map[string]string{
		"load":   "Error Load endLoad report",
		"values": "Failure Gather List Stream cast dupe eachFits fits free hasZero place printFlags printValue slice span",
	}
	order, fills := []string{"load", "values"}, []string(nil)
	if view := g.plan.View; view != nil {
		order, parts["view"] = append(order, "view"), "view viewed views"
		fills = []string{"VIEW_TYPE", g.raw[view.Struct.Name], "VIEW_PTR", g.fields[view.Ptr], "VIEW_LEN", g.fields[view.Len]}
	}
	w := emit.NewSource()
	w.Line(`pub const registry = @import("runtime/registry.zig");`)
	w.Line(`pub const bits = @import("gate.zig").bits;`)
	w.Line(`pub const toSize = @import("gate.zig").toSize;`)
	for _, part := range order {
		g.files["src/runtime/"+part+".zig"] = emit.Fixed("zig/"+part+".zig", fills...)
		w.Blank()
		for name := range strings.FieldsSeq(parts[part]) {
			w.Linef(`pub const %s = @import("runtime/%s.zig").%[1]s;`, name, part)
		}
	}
	g.files["src/runtime/registry.zig"], g.files["src/runtime.zig"] = emit.Fixed("zig/registry.zig"), w.File()
	for _, name := range []string{"Error", "Failure", "List"} {
		g.export("runtime.zig", name, false)
	}
}

var imports = [][2]string{{"api", "root.zig"}, {"gate", "gate.zig"}, {"glue", "glue.zig"}, {"raw", "raw.zig"}, {"rt", "runtime.zig"}, {"std", "std"}}

// safeSource starts a file of the safe layer.
func safeSource() *emit.Writer {
	w := emit.NewSource()
	for _, imported := range imports {
		w.Linef("const %s = @import(%q);", imported[0], imported[1])
	}
	w.Blank()
	return w
}

// doc writes a doc comment after an empty line.
func doc(w *emit.Writer, paragraphs ...string) {
	w.Blank()
	docTight(w, paragraphs...)
}

func docTight(w *emit.Writer, paragraphs ...string) { w.Comment("/// ", emit.DocLines(paragraphs...)) }

// braces spells an anonymous literal as zig fmt does.
func braces(items []string) string {
	if len(items) == 0 || len(items) == 1 && !strings.Contains(items[0], " = ") {
		return ".{" + emit.Join(items) + "}"
	}
	return ".{ " + emit.Join(items) + " }"
}
