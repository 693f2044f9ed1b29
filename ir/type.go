package ir

// Kind is the outermost form of a Type.
type Kind string

// The kinds of Type.
const (
	KindVoid    Kind = "void"
	KindScalar  Kind = "scalar"  // Name is a key of the table behind ScalarOf.
	KindAlias   Kind = "alias"   // Name is an Alias.
	KindStruct  Kind = "struct"  // Name is a Struct.
	KindEnum    Kind = "enum"    // Name is an Enum.
	KindPointer Kind = "pointer" // Elem is the pointee; a function pointer's Elem is KindFunc or an alias of one.
	KindArray   Kind = "array"   // Elem and Len. Array parameters have already become pointers.
	KindFunc    Kind = "func"    // Func.
	// KindUnsupported has no exact mirror, as long double and va_list have none. Name is its C spelling.
	// A pointer to it is mirrored as a pointer to void.
	KindUnsupported Kind = "unsupported"
)

// Type is a use of a C type. Declared types are referred to by name; an Index finds them.
type Type struct {
	Kind  Kind   `json:"kind"`
	Name  string `json:"name,omitempty"`
	Const bool   `json:"const,omitempty"`
	Elem  *Type  `json:"elem,omitempty"`
	Len   int64  `json:"len,omitempty"`
	Func  *Func  `json:"func,omitempty"`
}

// Func is a function's signature.
type Func struct {
	Result   *Type    `json:"result"`
	Params   []*Param `json:"params"`
	Variadic bool     `json:"variadic,omitempty"`
	// Convention is empty for the C default, else its name without underscores, such as "stdcall".
	Convention string `json:"convention,omitempty"`
	// Unsupported says why bindings cannot make this call. They keep an untyped pointer in its place.
	Unsupported string `json:"unsupported,omitempty"`
}

// Param is a function's parameter.
type Param struct {
	// Name is unique in its function. If Unnamed, it was invented.
	Name    string `json:"name"`
	Unnamed bool   `json:"unnamed,omitempty"`
	Type    *Type  `json:"type"`
}
