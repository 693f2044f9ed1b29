// Package report prints the IR and the plan for people to read.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// JSON prints a value, indented.
func JSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Tables lists each table's slots under their sections.
func Tables(header *ir.Header) string {
	index := ir.NewIndex(header)
	var out emit.Writer
	for _, table := range header.Tables {
		out.Blank()
		out.Linef("%s: %d slots, %d bytes on %s", table.Name, len(table.Slots), table.Size, header.Target)
		out.Blank()
		out.Linef("%5s %6s %6s  %s", "slot", "offset", "needs", "declaration")
		section := ""
		for _, slot := range table.Slots {
			if slot.Section != section {
				section = slot.Section
				out.Comment("-- ", emit.DocLines(section))
			}
			out.Linef("%5d %6d %6d  %s", slot.Ordinal, slot.Offset, slot.MinStructSize, index.DeclareSlot(slot))
		}
	}
	return out.String()
}

// FindSlot finds a slot by its name, or by Table.name.
func FindSlot(header *ir.Header, name string) (*ir.Table, *ir.Slot, error) {
	var similar []string
	for _, table := range header.Tables {
		if slot := table.Slot(strings.TrimPrefix(name, table.Name+".")); slot != nil {
			return table, slot, nil
		}
		for _, slot := range table.Slots {
			if len(similar) < 5 && strings.Contains(strings.ToLower(slot.Name), plan.Words(name).Snake()) {
				similar = append(similar, slot.Name)
			}
		}
	}
	advice := "piergen inspect lists them"
	if len(similar) > 0 {
		advice = "try " + strings.Join(similar, ", ")
	}
	return nil, nil, fmt.Errorf("%s has no slot %q; %s", header.Tables[0].Name, name, advice)
}

// Slot describes one slot, its plan, and where each decision came from.
func Slot(p *plan.Plan, table *ir.Table, slot *ir.Slot) string {
	var out emit.Writer
	out.Line(p.Index.DeclareSlot(slot))
	out.Blank()
	out.Comment("  ", emit.DocLines(slot.Doc))
	out.Blank()
	out.Raw(columns([][]string{
		{"declared", slot.Pos.String()},
		{"section", strings.Join(emit.DocLines(slot.Section), " ")},
		{"ordinal", fmt.Sprint(slot.Ordinal)},
		{"offset", fmt.Sprintf("%d on %s", slot.Offset, p.Header.Target)},
		{"needs", fmt.Sprintf("a table of %d bytes", slot.MinStructSize)},
	}))
	out.Blank()
	wrapper := p.Func(slot.Name)
	if wrapper == nil || table != p.Table {
		out.Line("It has no safe wrapper" + whyUnwrapped(p, slot) + ".")
		return out.String()
	}
	rows := [][]string{{"plan", "decision", "from"}}
	for _, decision := range wrapper.Decisions {
		rows = append(rows, []string{decision.Subject, decision.Choice, decision.Source})
	}
	out.Raw(columns(rows))
	out.Blank()
	out.Comment("", emit.DocLines(emit.Wrap(wrapper.Notes...)))
	return out.String()
}

func whyUnwrapped(p *plan.Plan, slot *ir.Slot) string {
	for _, unwrapped := range p.Unwrapped {
		if unwrapped.Slot == slot {
			return ": " + unwrapped.Reason
		}
	}
	return ""
}

func columns(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		if row[1] != "" {
			_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // A Builder cannot fail.
		}
	}
	_ = table.Flush()
	return text.String()
}
