package plan

import (
	"slices"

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

// Borrows reports whether a value points at memory that its holder may not own.
func (v *Value) Borrows() bool {
	return slices.Contains([]Kind{KindText, KindBytes, KindCString, KindSlice}, v.Kind) || v.Kind == KindRecord && v.Record.Borrows
}

// Distinct gives the members that are no alias.
func (e *Enum) Distinct() []*Member {
	return slices.DeleteFunc(slices.Clone(e.Members), func(member *Member) bool { return member.AliasOf != nil })
}

// Source says, for a doc, what the header calls a member, or else its value.
func (m *Member) Source() string {
	if m.Constant != nil {
		return m.Constant.Name
	}
	return m.Value.String()
}

// Contains reports whether the value, or a field of it at any depth, passes a test.
func (v *Value) Contains(test func(*Value) bool) bool {
	return test(v) || v.Kind == KindRecord && slices.ContainsFunc(v.Record.Visible(), func(field *Field) bool { return field.Value.Contains(test) })
}

// IsID reports whether the handle is an integer that can be copied and made freely.
func (h *Handle) IsID() bool { return h.Scalar != nil && h.Closer == nil }

// Changeable reports whether this use of a lent record lets the callback change it.
func (v *Value) Changeable() bool { return v.Record.Changeable() && (v.Mutable || !v.Record.Writable) }
