package ir

// Struct is a struct or a union. Its Name is its typedef's if it has one, else its tag. One with
// neither is named after its place, as Parent_field.
type Struct struct {
	Decl
	// Spelling is how C names the type, such as "struct Wire"; empty if C cannot.
	Spelling string `json:"spelling,omitempty"`
	Union    bool   `json:"union,omitempty"`
	// Incomplete is true for a type that is declared and never defined.
	Incomplete bool `json:"incomplete,omitempty"`
	// Opaque says why a defined type has no exact mirror. Like an incomplete type it has no layout, and
	// bindings use it through pointers only. Fields is kept so that a change can still be seen.
	Opaque string   `json:"opaque,omitempty"`
	Fields []*Field `json:"fields,omitempty"`
	// Size is for the header's target.
	Size   int64    `json:"size"`
	Sizes  PerModel `json:"sizes"`
	Aligns PerModel `json:"aligns"`
	// SizeField names the field that holds the struct's own size, if it has one.
	SizeField string `json:"size_field,omitempty"`
	// Conditionals has each #if, #ifdef and #ifndef between the braces.
	Conditionals []Pos `json:"conditionals,omitempty"`
}

// Field is a member of a Struct.
type Field struct {
	Decl
	Type *Type `json:"type"`
	// Anonymous is true for a nested struct or union with no member name; Name was invented.
	Anonymous bool `json:"anonymous,omitempty"`
	// Bits is the width of a bit-field.
	Bits int `json:"bits,omitempty"`
	// Offset is for the header's target.
	Offset  int64    `json:"offset"`
	Offsets PerModel `json:"offsets"`
	// Ends is the offset past the field: the least size at which a struct holds it.
	Ends PerModel `json:"ends"`
}

// HasLayout reports whether the struct is mirrored field by field.
func (s *Struct) HasLayout() bool { return !s.Incomplete && s.Opaque == "" }

// Field finds a member by name, or returns nil.
func (s *Struct) Field(name string) *Field {
	for _, field := range s.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}
