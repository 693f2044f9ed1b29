package cparse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
)

const (
	defaultSizeField = "struct_size"
	maxSuggestions   = 5
)

// candidate is a struct with function pointers.
type candidate struct {
	*tagged
	slots int
}

func (r *reader) findTables(options Options, mainFile string) error {
	sizeField := defaultSizeField
	if options.SizeField != nil {
		sizeField = *options.SizeField
	}
	index := ir.NewIndex(r.header)
	candidates := r.markSizeFields(index, sizeField)
	names := options.Tables
	if len(names) == 0 {
		best := slices.IndexFunc(candidates, func(c candidate) bool { return c.record.SizeField == sizeField })
		if best < 0 {
			return ir.Errorf(ir.Pos{File: mainFile}, "no struct has both function pointers and a %s member; %s", cmp.Or(sizeField, "size"), suggest(candidates))
		}
		names = []string{candidates[best].record.Name}
	}
	for i, name := range names {
		at := slices.IndexFunc(candidates, func(c candidate) bool { return c.record.Name == name || c.tag == name })
		if at < 0 {
			return ir.Errorf(ir.Pos{File: mainFile}, "there is no struct %s with function pointers; %s", name, suggest(candidates))
		}
		switch record := candidates[at].record; {
		case record.Opaque != "":
			return ir.Errorf(record.Pos, "the slots of %s have no sure offsets: %s; give the table a plain layout", name, record.Opaque)
		case i == 0 && options.SizeField != nil && record.SizeField != sizeField:
			return ir.Errorf(record.Pos, `%s has no integer member %s; correct size_field, or set it to "" if there is none`, name, sizeField)
		case record.SizeField == "" && record.Field(sizeField) != nil:
			return ir.Errorf(record.Field(sizeField).Pos, "%s is not an integer, so it cannot gate calls; change its type or set size_field", sizeField)
		case !slices.ContainsFunc(r.header.Tables, func(t *ir.Table) bool { return t.Name == record.Name }):
			r.header.Tables = append(r.header.Tables, r.newTable(index, candidates[at].tagged))
		}
	}
	return nil
}

// markSizeFields also gives the structs that could be tables, the largest first.
func (r *reader) markSizeFields(index *ir.Index, sizeField string) []candidate {
	var candidates []candidate
	for _, t := range r.tagged {
		if t.record == nil || t.record.Union {
			continue
		}
		slots := 0
		for _, field := range t.record.Fields {
			if index.FuncOf(field.Type) != nil {
				slots++
			} else if scalar, _ := index.ScalarOf(field.Type); field.Name == sizeField && scalar.IsInteger() {
				t.record.SizeField = sizeField
			}
		}
		if slots > 0 {
			candidates = append(candidates, candidate{t, slots})
		}
	}
	sortByOrder(candidates, func(c candidate) int { return -c.slots })
	return candidates
}

func suggest(candidates []candidate) string {
	if len(candidates) == 0 {
		return "check that this is the header with the table"
	}
	var names []string
	for _, each := range candidates[:min(len(candidates), maxSuggestions)] {
		names = append(names, fmt.Sprintf("%s (%d)", each.record.Name, each.slots))
	}
	return "name the table with --table; these have the most function pointers: " + strings.Join(names, ", ")
}

func (r *reader) newTable(index *ir.Index, t *tagged) *ir.Table {
	record := t.record
	table := &ir.Table{Name: record.Name, Size: record.Size, SizeField: record.SizeField}
	var section, waiting *ir.Section
	for i, field := range record.Fields {
		signature := index.FuncOf(field.Type)
		var next *placed
		if i+1 < len(t.placed) {
			next = &t.placed[i+1]
		}
		if found, wasDoc := r.heading(t.placed[i], next); found != nil && (signature != nil || !wasDoc && len(table.Slots) > 0) {
			waiting = found
			if wasDoc {
				field.Doc = t.placed[i].trailing
			}
		}
		if signature == nil {
			continue
		}
		slot := &ir.Slot{
			Decl: field.Decl, Ordinal: len(table.Slots), Func: signature,
			Offset: field.Offset, Offsets: field.Offsets, MinStructSize: field.Ends[r.header.Target.Model], MinStructSizes: field.Ends,
		}
		if waiting != nil {
			section, waiting = waiting, nil
			section.First, table.Sections = slot.Ordinal, append(table.Sections, section)
		}
		if section != nil {
			slot.Section = section.Title
		}
		if signature.Unsupported != "" {
			r.warnings = append(r.warnings, ir.Warningf(slot.Pos, "%s keeps its place but has no call: %s; call it from C if you need it", slot.Name, signature.Unsupported))
		}
		table.Slots = append(table.Slots, slot)
	}
	return table
}
