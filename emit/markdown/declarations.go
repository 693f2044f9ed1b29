package markdown

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/mdtext"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// linker reserves each declaration's place, so that an entry can link to a later one.
type linker struct{ *generator }

func (l linker) Constant(constant *ir.Constant) {
	if constant.Enum == "" {
		l.links["macro "+constant.Name] = l.macros.reserve(constant.Name)
	}
}

func (l linker) Enum(enum *ir.Enum)    { l.links[enum.Name] = l.enums.reserve(enum.Name) }
func (l linker) Alias(alias *ir.Alias) { l.links[alias.Name] = l.types.reserve(alias.Name) }
func (l linker) Struct(record *ir.Struct, _ *ir.Table) {
	l.links[record.Name] = l.types.reserve(record.Name)
}

// declarations prints the entries of the header's constants and types.
type declarations struct{ *generator }

func (d declarations) Constant(constant *ir.Constant) {
	value := mdtext.CodeCell(emit.Number(constant))
	if constant.Enum != "" {
		d.enums.row(mdtext.CodeCell(constant.Name), value, mdtext.Cell(constant.Doc))
		return
	}
	d.macros.entry(constant.Name, constant.Doc)
	if value = mdtext.Code(emit.Number(constant)); constant.Type != nil {
		value += ", of type " + d.typeCell(constant.Type)
	}
	d.macros.paragraph("Value: " + value + ".")
}

func (d declarations) Enum(enum *ir.Enum) {
	d.enums.entry(enum.Name, enum.Doc)
	d.enums.table("Member", "Value", "Doc")
}

func (d declarations) Alias(alias *ir.Alias) {
	d.types.entry(alias.Name, alias.Doc)
	d.types.paragraph(mdtext.Fence("c", "typedef "+d.plan.Index.Declare(alias.Type, alias.Name)+";"))
	if signature := d.plan.Index.FuncOf(alias.Type); signature != nil && len(signature.Params) > 0 {
		d.types.table("Parameter", "Type")
		for _, param := range signature.Params {
			d.types.row(mdtext.CodeCell(param.Name), d.typeCell(param.Type))
		}
	}
}

func (d declarations) Struct(record *ir.Struct, table *ir.Table) {
	d.types.entry(record.Name, record.Doc)
	switch kind := map[bool]string{true: "union", false: "struct"}[record.Union]; {
	case !record.HasLayout():
		d.types.paragraph("An opaque " + kind + ", for use through pointers only.")
		return
	case table != nil:
		d.types.paragraph("A table of functions. The [index](index.md) lists its slots.")
	default:
		d.types.paragraph(fmt.Sprintf("A %s of %d bytes.", kind, record.Size))
	}
	d.types.table("Offset", "Field", "Type", "Doc")
	for _, member := range emit.Members(d.plan, record, table) {
		if member.Slot == nil {
			d.types.row(fmt.Sprint(member.Offset), mdtext.CodeCell(member.Field.Name), d.typeCell(member.Type), mdtext.Cell(member.Doc))
		}
	}
}

// isDescribed reports whether an enum comes from the profile, and so has no entry from the header.
func (g *generator) isDescribed(enum *plan.Enum) bool {
	return g.plan.Index.Enums[enum.Origin.Key] == nil
}

func (g *generator) linkDescribedEnums() {
	for _, enum := range g.plan.Enums {
		g.links["enum "+enum.Origin.Key] = g.links[enum.Origin.Key]
		if g.isDescribed(enum) {
			g.links["enum "+enum.Origin.Key] = g.enums.reserve(enum.Origin.Key)
		}
	}
}

func (g *generator) describedEnums() {
	for _, enum := range g.plan.Enums {
		if !g.isDescribed(enum) {
			continue
		}
		g.enums.entry(enum.Origin.Key, enum.Doc)
		g.enums.paragraph("The header has no such enum; the bindings name these numbers.")
		g.enums.table("Member", "Value", "Macro")
		for _, member := range enum.Members {
			macro := ""
			if link := g.links["macro "+member.Source()]; link != "" {
				macro = "[" + mdtext.CodeCell(member.Source()) + "](" + link + ")"
			}
			g.enums.row(mdtext.CodeCell(member.Name.Snake()), mdtext.CodeCell(member.Value.String()), macro)
		}
	}
}
