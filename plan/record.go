package plan

import (
	"slices"

	"github.com/piergen/piergen/ir"
)

// Record is a struct of the safe layer.
type Record struct {
	Decl
	// Struct is nil for the item of a sink with several values; Fields then match Signature.Inputs.
	Struct *ir.Struct
	// Fields has one entry for each of Struct's, in order.
	Fields []*Field
	// Size is the FieldSize member, if any. The mod sets it in each record that it passes.
	Size *Field
	// Lent says that callbacks get it by pointer, and nothing else uses it. It is shown as a view that is
	// valid during the callback, with a getter for each visible field. If it has a Size, each access
	// first checks that the host's size reaches the field's Ends, and its count's, and else is not provided.
	Lent bool
	// Writable says that a lent record's scalars, flags, enums and handles also have setters.
	Writable bool
	// Borrows says that it holds text or bytes, at any depth. Unless it is lent or a sink's item, such a
	// record only travels to the host.
	Borrows bool
	// SameLayout says that all fields are visible scalars, so that the safe type can have C's layout.
	SameLayout bool

	// nested counts its fields at every depth.
	nested int
}

// FieldRole says who sees a record's field.
type FieldRole string

// The roles of a Field. Only FieldVisible is shown; the rest are zero on the way to the host, but for the size.
const (
	FieldVisible FieldRole = "visible"
	FieldSize    FieldRole = "size"
	FieldHidden  FieldRole = "hidden" // A slice's count, a found flag, or a reserved member.
)

// Field is a member of a Record or a Receiver.
type Field struct {
	Decl
	Role FieldRole
	// C is nil outside a C struct.
	C *ir.Field
	// Value is a scalar, flag, enum, plain handle, text, bytes, record by value or pointer. In a lent
	// record or a sink's item it may be a slice, and is no record or pointer; in an item, also a cstring.
	Value *Value
}

// Visible gives the fields that the safe type shows.
func (r *Record) Visible() []*Field {
	var visible []*Field
	for _, field := range r.Fields {
		if field.Role == FieldVisible {
			visible = append(visible, field)
		}
	}
	return visible
}

// Reach is the least size at which a lent record holds a field, and the field's count if it has one.
func (r *Record) Reach(field *Field) ir.PerModel {
	ends := field.C.Ends
	if length := field.Value.Length; length != nil && length.Of != NoIndex {
		if count := r.Fields[length.Of].C.Ends; count[ir.LP64] > ends[ir.LP64] {
			return count
		}
	}
	return ends
}

// Settable reports whether a field of a lent record has a setter.
func (r *Record) Settable(field *Field) bool { return r.Writable && field.Value.isPlain() }

// Changeable reports whether a callback can change a lent record, or an array that it points at.
func (r *Record) Changeable() bool {
	return slices.ContainsFunc(r.Visible(), func(field *Field) bool { return r.Settable(field) || field.Value.Mutable })
}

// Value gives the record as a value.
func (r *Record) Value() *Value { return &Value{Kind: KindRecord, Record: r} }
