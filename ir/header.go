// Package ir describes a C header that holds function tables: its types, constants and slots, with
// their layout, docs and positions. It is plain data and round-trips through JSON.
package ir

// Format is the version of the JSON form. Fields may be added without moving it.
const Format = 1

// Header is everything piergen knows about one header and the headers it includes.
// Each list is in header order.
type Header struct {
	Format int    `json:"format"`
	Target Target `json:"target"`
	// Doc is the file's banner.
	Doc string `json:"doc,omitempty"`
	// Tables has the main table first.
	Tables []*Table `json:"tables"`
	// Constants has the macros that have a value, and the members of every enum.
	Constants []*Constant `json:"constants"`
	Enums     []*Enum     `json:"enums"`
	// Structs has every struct and union, the tables' own included.
	Structs []*Struct `json:"structs"`
	Aliases []*Alias  `json:"aliases"`
	// Functions has the prototypes. Bindings call through tables, so these are listed, not linked.
	Functions []*Function `json:"functions,omitempty"`
	// Skipped has the declarations that have no mirror.
	Skipped []*Skipped `json:"skipped,omitempty"`
}

// Decl is what every declaration has.
type Decl struct {
	Name string `json:"name"`
	// Doc is the comment without its markers and common indent. Lines end in "\n", the last in nothing.
	// It is valid UTF-8 and may hold any other text, so each emitter escapes it.
	Doc string `json:"doc"`
	Pos Pos    `json:"pos"`
	// Order sorts declarations of different kinds and files as the compiler meets them.
	Order int `json:"order"`
}

// Alias is a typedef. One that only names a struct or an enum lends that type its name instead.
type Alias struct {
	Decl
	Type *Type `json:"type"`
}

// Function is a prototype.
type Function struct {
	Decl
	Func *Func `json:"func"`
}

// Skipped is a declaration that has no mirror, such as a macro with no value or a variable.
type Skipped struct {
	Decl
	Reason string `json:"reason"`
}

// Table finds the table that a struct of this name is, or returns nil.
func (h *Header) Table(name string) *Table {
	for _, table := range h.Tables {
		if table.Name == name {
			return table
		}
	}
	return nil
}
