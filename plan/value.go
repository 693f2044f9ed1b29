package plan

import (
	"github.com/piergen/piergen/ir"
)

// Kind is how the safe layer shows a C value.
type Kind string

// The kinds of Value. Each use of a Value lists the kinds that it can have.
const (
	KindScalar  Kind = "scalar"  // A number or a bool, as it is.
	KindFlag    Kind = "flag"    // A number shown as a bool: 0 is false, and true is 1.
	KindEnum    Kind = "enum"    // Value.Enum. The C integer may differ from the enum's own; convert as C does.
	KindHandle  Kind = "handle"  // Value.Handle.
	KindText    Kind = "text"    // A View of text. The host's may not be UTF-8, and may be NULL when empty.
	KindBytes   Kind = "bytes"   // A View of bytes.
	KindCString Kind = "cstring" // Zero-terminated. A zero inside the mod's is an error; a NULL argument of the host's is empty.
	KindRecord  Kind = "record"  // Value.Record.
	KindSlice   Kind = "slice"   // A pointer to Value.Elem, with a Length.
	KindPointer Kind = "pointer" // A pointer in its raw type, to a function too. Only in unsafe wrappers.
)

// Value is a C type with its meaning.
type Value struct {
	Kind Kind
	// C is the type as declared.
	C *ir.Type
	// Scalar is the C scalar behind a scalar, flag, enum or integer handle, aliases resolved.
	Scalar *ir.Type
	Enum   *Enum
	Handle *Handle
	Record *Record
	// ByPointer says that C passes the record's address.
	ByPointer bool
	// Mutable says that a slice, or a record by pointer, is not const.
	Mutable bool
	// Elem is a scalar. In a slot's input it may also be text, or a record with SameLayout.
	Elem   *Value
	Length *Length
}

// Length is a slice's number of elements: Factor times the parameter or field at index Of, or Factor
// alone if Of is NoIndex. From the mod, a slice that no count can describe is an error. From the host,
// a negative count or a NULL pointer is an empty slice.
type Length struct {
	Of     int
	Factor int64
}

// NoIndex stands where an index is absent.
const NoIndex = -1

// Enum is an open set of named integers: a value that it lacks is kept, and printed as a number.
type Enum struct {
	Decl
	// Scalar is the integer type that holds it.
	Scalar *ir.Type
	// Flags says that members combine as bits.
	Flags   bool
	Members []*Member
}

// Member is a named value of an Enum.
type Member struct {
	Decl
	Value ir.Value
	// Constant is nil for a member that only the profile names.
	Constant *ir.Constant
	// AliasOf is the earlier member that has the same value, and whose name is printed for it.
	AliasOf *Member
}

// Handle is a pointer or an integer with a type of its own.
//
// Without a Closer it is a plain value that can be copied: an integer one is made from and turned into
// its number freely, a pointer one only unsafely. With a Closer the mod owns it, and it cannot be used
// or closed twice. What is open at unload is the host's to reclaim, and is dead from then on.
type Handle struct {
	Decl
	C *ir.Type
	// Scalar is the integer behind C, or nil for a pointer.
	Scalar *ir.Type
	// Closer's only input is the handle, in a RoleClose argument, and it has no output but its Result.
	Closer *Func
	// Registration says that closing it releases callbacks, whatever the host answers.
	Registration bool
	// OneShot says that its callback ends by itself, so letting go of the handle cancels nothing.
	OneShot bool
}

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
