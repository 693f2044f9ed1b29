package ir

// Table is a struct of function pointers. The Struct of the same name has all its members, data too.
type Table struct {
	Name string `json:"name"`
	// Size is for the header's target.
	Size int64 `json:"size"`
	// SizeField names the member that the first gate reads. If empty, the caller supplies a slot count.
	SizeField string     `json:"size_field,omitempty"`
	Slots     []*Slot    `json:"slots"`
	Sections  []*Section `json:"sections,omitempty"`
}

// Slot is a function pointer in a Table.
type Slot struct {
	Decl
	// Ordinal counts slots from 0; data members are not counted.
	Ordinal int `json:"ordinal"`
	// Offset and MinStructSize are for the header's target.
	Offset         int64    `json:"offset"`
	MinStructSize  int64    `json:"min_struct_size"`
	Offsets        PerModel `json:"offsets"`
	MinStructSizes PerModel `json:"min_struct_sizes"`
	// Section is the title of the section that holds the slot, or empty.
	Section string `json:"section"`
	// Func is the signature, with any typedef of the pointer itself resolved.
	Func *Func `json:"func"`
}

// Section is a run of slots under one heading comment. Titles may repeat.
type Section struct {
	Title string `json:"title"`
	// Doc is the rest of the comment.
	Doc string `json:"doc,omitempty"`
	// First is the ordinal of its first slot.
	First int `json:"first"`
}

// Slot finds a slot by name, or returns nil.
func (t *Table) Slot(name string) *Slot {
	for _, slot := range t.Slots {
		if slot.Name == name {
			return slot
		}
	}
	return nil
}
