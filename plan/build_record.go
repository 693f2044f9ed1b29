package plan

import (
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

func (b *builder) planView() {
	entry := b.profile.Text
	if entry == (profile.Text{}) {
		return
	}
	record := b.structBehind(b.typeNamed(entry.Type))
	if record == nil {
		b.missing(b.at("text", "type"), "struct", entry.Type)
		return
	}
	view := &View{Struct: record, Ptr: record.Field(entry.Ptr), Len: record.Field(entry.Len)}
	if !record.HasLayout() || record.Union || len(record.Fields) != 2 || view.Ptr == nil || view.Len == nil ||
		!b.isInteger(view.Len.Type) || !b.pointsAtBytes(view.Ptr.Type) {
		b.report(misfit(b.at("text"), "%s must have two fields, a pointer to bytes and their count; name them in ptr and len", entry.Type))
		return
	}
	b.plan.View = view
}

func (b *builder) pointsAtBytes(t *ir.Type) bool {
	pointee := b.index.Pointee(t)
	if pointee == nil {
		return false
	}
	scalar, _ := b.index.ScalarOf(pointee)
	return pointee.Kind == ir.KindVoid || scalar.Size == ir.Uniform(1)
}

// fieldSiblings reads and checks what the profile says of a struct.
func (b *builder) fieldSiblings(declared *ir.Struct) (*siblings, *problem) {
	entry := b.profile.Structs[declared.Name]
	fields := &siblings{
		members: fieldMembers(declared.Fields),
		roles:   entry.Roles,
		table:   "structs." + declared.Name,
		at:      func(path ...string) source { return b.at(append([]string{"structs", declared.Name}, path...)...) },
	}
	if found := declared.Field(entry.Found); entry.Found != "" && (found == nil || !b.isClass(found.Type, ir.Bool)) {
		return nil, misfit(fields.at("found"), "%s has no bool field %s; name one", declared.Name, entry.Found)
	}
	return fields, b.readRoles(fields)
}

// ownedRecord plans a struct that the mod holds as a value of its own.
func (b *builder) ownedRecord(declared *ir.Struct) (*Record, *problem) {
	record, p := b.record(declared, false, false)
	if p == nil && record.Lent {
		return nil, unsound("%s is already a view that callbacks borrow", declared.Name)
	}
	return record, p
}

// lentRecord plans a struct that the host lends to a callback.
func (b *builder) lentRecord(declared *ir.Struct, writable bool) (*Record, *problem) {
	record, p := b.record(declared, true, writable)
	if p == nil && (!record.Lent || record.Writable && !writable) {
		return nil, unsound("an earlier slot uses %s in another way", declared.Name)
	}
	return record, p
}

// maxNestedFields bounds each walk over a record, which doubles with every level that holds the next twice.
const maxNestedFields = 10_000

// record lets a struct's first use fix its form, so that an appended slot changes no earlier wrapper.
func (b *builder) record(declared *ir.Struct, lent, writable bool) (*Record, *problem) {
	if record := b.records[declared.Name]; record != nil {
		return record, nil
	}
	if !declared.HasLayout() || declared.Union {
		return nil, unsound("%s is a union or is opaque", declared.Name)
	}
	if b.planning[declared] {
		return nil, unsound("%s refers to itself", declared.Name)
	}
	b.planning[declared] = true
	defer delete(b.planning, declared)
	fields, p := b.fieldSiblings(declared)
	if p != nil {
		return nil, p
	}
	record := &Record{Decl: b.declareType(declared.Decl), Struct: declared, Lent: lent, Writable: writable, SameLayout: !lent}
	for i, member := range declared.Fields {
		field, p := b.field(record, fields, i)
		if p != nil {
			return nil, p
		}
		record.Fields = append(record.Fields, field)
		if member.Name == declared.SizeField {
			record.Size = field
		}
		value := field.Value
		if record.nested++; value.Kind == KindRecord {
			record.nested += value.Record.nested
		}
		if record.nested > maxNestedFields {
			return nil, unsound("%s nests more than %d fields", declared.Name, maxNestedFields)
		}
		record.SameLayout = record.SameLayout && field.Role == FieldVisible && value.Kind == KindScalar
		record.Borrows = record.Borrows || value.Kind == KindText || value.Kind == KindBytes || value.Kind == KindRecord && value.Record.Borrows
	}
	b.records[declared.Name] = record
	return record, nil
}

func (b *builder) field(record *Record, fields *siblings, i int) (*Field, *problem) {
	owner, member := record.Struct, record.Struct.Fields[i]
	value, p := b.memberValue(fields, i)
	if p != nil {
		return nil, p
	}
	allowed := value.isBorrowable()
	if !record.Lent {
		// A size-prefixed struct inside another would move the later fields as it grows.
		allowed = allowed && value.Kind != KindSlice || value.Kind == KindPointer || value.Kind == KindRecord && value.Record.Size == nil
	}
	if !allowed {
		p := unsound("no wrapper supports the field %s.%s as it is", owner.Name, member.Name)
		if record.Lent && value.Kind == KindPointer {
			p.advise("[%s]", fields.table).advise(`len.%s = "FIELD"  # the field that counts its elements`, member.Name)
		}
		return nil, p
	}
	field := &Field{Decl: b.declare(FieldKey(owner.Name, member.Name), member.Name, member.Doc, member.Pos), Role: FieldVisible, C: member, Value: value}
	slice, counts := fields.countOf[i]
	// A count with a factor, such as a height, says more than the slice's length does.
	onlyCounts := counts && fields.lengths[slice].Factor == 1
	switch {
	case member.Name == owner.SizeField:
		field.Role = FieldSize
	case onlyCounts || member.Name == b.profile.Structs[owner.Name].Found || isReserved(member.Name) && value.Kind == KindScalar:
		field.Role = FieldHidden
	}
	return field, nil
}

func isReserved(name string) bool {
	return slices.ContainsFunc([]string{"_reserved", "_pad"}, func(start string) bool { return strings.HasPrefix(name, start) })
}

// checkTypeEntries checks the entries for structs and callbacks even if no slot uses them.
func (b *builder) checkTypeEntries() {
	for _, name := range profile.InOrder(b.layers, b.profile.Structs, "structs") {
		if declared := b.index.Structs[name]; declared == nil {
			b.missing(b.at("structs", name), "struct", name)
		} else if _, p := b.fieldSiblings(declared); p != nil && p.isUsers() {
			b.report(p)
		}
	}
	for _, name := range profile.InOrder(b.layers, b.profile.Callbacks, "callbacks") {
		if signature := b.funcTypedef(name); signature == nil {
			b.missing(b.at("callbacks", name), "function typedef", name)
		} else if _, p := b.callbackSiblings(name, signature); p != nil && p.isUsers() {
			b.report(p)
		}
	}
}
