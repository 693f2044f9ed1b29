package markdown

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/mdtext"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

func (g *generator) slots() {
	signatures := emit.Map(g.Languages, func(language emit.Language) func(*plan.Func) string { return language.Signatures(g.plan) })
	wrappers := map[*ir.Slot]*plan.Func{}
	for _, wrapper := range g.plan.Funcs {
		wrappers[wrapper.Slot] = wrapper
	}
	for _, table := range g.plan.Header.Tables {
		for _, section := range table.Sections {
			if section.First < len(table.Slots) {
				g.pageOf[table.Slots[section.First]].paragraph(mdtext.Paragraphs(section.Doc))
			}
		}
		for _, slot := range table.Slots {
			page, wrapper := g.pageOf[slot], wrappers[slot]
			page.entry(slot.Name, slot.Doc)
			page.paragraph(mdtext.Fence("c", g.plan.Index.DeclareSlot(slot)+";"))
			g.facts(page, table, slot, wrapper)
			g.params(page, slot, wrapper)
			if wrapper == nil {
				page.paragraph("It has no safe wrapper.")
				continue
			}
			page.paragraph(mdtext.Inline(strings.Join(wrapper.Notes, " ")))
			for i, language := range g.Languages {
				page.paragraph(mdtext.Fence(language.Name, "// "+language.Title+"\n"+signatures[i](wrapper)))
			}
		}
	}
}

func (g *generator) facts(page *page, table *ir.Table, slot *ir.Slot, wrapper *plan.Func) {
	args := emit.Map(slot.Func.Params, func(param *ir.Param) string { return param.Name })
	page.Blank()
	page.Line("- Call: " + mdtext.Code("api->"+slot.Name+"("+emit.Join(args)+")"))
	page.Line("- Returns: " + g.typeCell(slot.Func.Result) + g.valuesOf(resultEnum(wrapper)))
	if slot.Section != "" {
		page.Line("- Section: " + mdtext.Inline(slot.Section))
	}
	needs := fmt.Sprintf("a slot count of %d", slot.Ordinal+1)
	if table.SizeField != "" {
		needs = fmt.Sprintf("a %s of %d", mdtext.Code(table.SizeField), slot.MinStructSize)
	}
	page.Linef("- Ordinal %d, at offset %d; needs %s", slot.Ordinal, slot.Offset, needs)
	if wrapper != nil {
		page.Line("- Thread: " + string(wrapper.Thread))
	}
	if callers := g.Callers[slot]; len(callers) > 0 {
		page.Line("- Reached by: " + emit.Join(emit.Map(callers, mdtext.Code)))
	}
}

func resultEnum(wrapper *plan.Func) *plan.Enum {
	switch {
	case wrapper == nil:
		return nil
	case wrapper.Result.Status != nil || wrapper.Result.Value == nil:
		return wrapper.Result.Status
	}
	return wrapper.Result.Value.Enum
}

func (g *generator) valuesOf(enum *plan.Enum) string {
	if enum == nil {
		return ""
	}
	return ", see [" + mdtext.CodeCell(enum.Origin.Key) + "](" + g.links["enum "+enum.Origin.Key] + ")"
}

func (g *generator) params(page *page, slot *ir.Slot, wrapper *plan.Func) {
	if len(slot.Func.Params) == 0 {
		return
	}
	page.table("Parameter", "Type", "Role")
	for i, param := range slot.Func.Params {
		role := ""
		if wrapper != nil {
			arg := wrapper.Args[i]
			if role = string(arg.Role); arg.Value != nil {
				role += g.valuesOf(arg.Value.Enum)
			}
		}
		page.row(mdtext.CodeCell(param.Name), g.typeCell(param.Type), role)
	}
}
