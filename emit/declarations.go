package emit

import (
	"cmp"
	"slices"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Mirror prints the declarations of a header.
type Mirror interface {
	// Constant is called for a macro, and after Enum for each of its members.
	Constant(*ir.Constant)
	Enum(*ir.Enum)
	Alias(*ir.Alias)
	// Struct gets a table too, if the struct is one.
	Struct(*ir.Struct, *ir.Table)
}

// Walk hands a header's declarations to a Mirror, in header order.
func Walk(p *plan.Plan, mirror Mirror) {
	type step struct {
		order int
		print func()
	}
	var steps []step
	for _, constant := range p.Header.Constants {
		if constant.Enum == "" {
			steps = append(steps, step{constant.Order, func() { mirror.Constant(constant) }})
		}
	}
	for _, enum := range p.Header.Enums {
		steps = append(steps, step{enum.Order, func() {
			mirror.Enum(enum)
			for _, member := range p.Index.Members[enum.Name] {
				mirror.Constant(member)
			}
		}})
	}
	for _, alias := range p.Header.Aliases {
		steps = append(steps, step{alias.Order, func() { mirror.Alias(alias) }})
	}
	for _, record := range p.Header.Structs {
		steps = append(steps, step{record.Order, func() { mirror.Struct(record, p.Header.Table(record.Name)) }})
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.order, b.order) })
	for _, step := range steps {
		step.print()
	}
}

// Member is a struct's field with what its mirror shows.
type Member struct {
	*ir.Field
	// Slot is nil for data. Section is set for the first slot of one.
	Slot    *ir.Slot
	Section *ir.Section
	// Name is the C name, or what the profile renames it to.
	Name   string
	Origin plan.Origin
	// Docs has the paragraphs of its doc comment.
	Docs []string
}

// Members describes a struct's fields. The table is nil if the struct is none.
func Members(p *plan.Plan, record *ir.Struct, table *ir.Table) []Member {
	members := make([]Member, len(record.Fields))
	var slots []*ir.Slot
	var sections []*ir.Section
	if table != nil {
		slots, sections = table.Slots, table.Sections
	}
	for i, field := range record.Fields {
		member := Member{
			Field:  field,
			Name:   p.RawFieldName(record.Name, field.Name),
			Origin: plan.Origin{Key: plan.FieldKey(record.Name, field.Name), Pos: field.Pos},
			Docs:   []string{field.Doc},
		}
		if len(slots) > 0 && slots[0].Name == field.Name {
			member.Slot, slots = slots[0], slots[1:]
			member.Docs = []string{member.Slot.Doc, SlotNote(table, member.Slot)}
			for len(sections) > 0 && sections[0].First <= member.Slot.Ordinal {
				member.Section, sections = sections[0], sections[1:]
			}
			if reason := member.Slot.Func.Unsupported; reason != "" {
				member.Docs = append(member.Docs, Wrap("It has no guarded call:", reason+"."))
			}
		}
		members[i] = member
	}
	return members
}

// OriginOf is where a type or a constant is declared.
func OriginOf(decl ir.Decl) plan.Origin { return plan.Origin{Key: decl.Name, Pos: decl.Pos} }

// TypeDecls gives the declarations of the header's named types.
func TypeDecls(header *ir.Header) []ir.Decl {
	return slices.Concat(
		Map(header.Enums, func(enum *ir.Enum) ir.Decl { return enum.Decl }),
		Map(header.Aliases, func(alias *ir.Alias) ir.Decl { return alias.Decl }),
		Map(header.Structs, func(record *ir.Struct) ir.Decl { return record.Decl }),
	)
}

// SafeTypeDecls gives the declarations of the plan's handles, records, and receivers that are no handle.
func SafeTypeDecls(p *plan.Plan) []*plan.Decl {
	decls := slices.Concat(
		Map(p.Handles, func(handle *plan.Handle) *plan.Decl { return &handle.Decl }),
		Map(p.Records, func(record *plan.Record) *plan.Decl { return &record.Decl }),
	)
	for _, receiver := range p.Receivers {
		if receiver.Handle == nil {
			decls = append(decls, &receiver.Decl)
		}
	}
	return decls
}
