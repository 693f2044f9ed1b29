// Package plan decides once, for all languages, what each parameter and result of a table means.
// An emitter prints a Plan; it decides nothing about meaning and never tests for a name.
package plan

import (
	"slices"

	"github.com/piergen/piergen/ir"
)

// Plan is a header with the safe layer that its profile allows. Lists are in header order, or in the
// profile's for what the header lacks, so that an append only adds to them.
type Plan struct {
	Header *ir.Header
	Index  *ir.Index
	// Table is the main table. All tables get a raw layer; this one also gets the safe layer.
	Table *ir.Table
	// Package is the default name of the generated package: one lower-case identifier.
	Package string
	// Initialisms has, in lower case, the words that Go writes in capitals.
	Initialisms map[string]bool

	// Safe is false if only the raw layer is wanted. All that follows is then empty.
	Safe bool
	// ThreadCheck says that a main-thread slot called elsewhere fails without calling the host, in the
	// languages whose types cannot prevent that call.
	ThreadCheck bool
	// View is the string view, if the ABI has one.
	View *View
	// Self is the type of the handle by which the host knows the mod, if there is one.
	Self *ir.Type
	// Entry is nil if the profile names none. The user then attaches to a table, on the main thread.
	Entry *Entry
	// Log is nil if the profile names none. Reports then go to standard error.
	Log *Log

	Enums   []*Enum
	Handles []*Handle
	// Records and Signatures have those that wrappers use, in order of first use.
	Records    []*Record
	Signatures []*Signature
	// Funcs has a wrapper for each slot that can have one, and Unwrapped the rest.
	Funcs     []*Func
	Unwrapped []*Unwrapped
	Receivers []*Receiver

	renames map[string]string
}

// View is a struct of a pointer to bytes and their count, and nothing else.
type View struct {
	Struct   *ir.Struct
	Ptr, Len *ir.Field
}

// Unwrapped is a slot that has only its raw guarded call.
type Unwrapped struct {
	Slot   *ir.Slot
	Reason string
}

// Decl is what every declaration of the safe layer has.
type Decl struct {
	Name Name
	Doc  string
	// Origin is what a message about a clash of names shows.
	Origin Origin
}

// Origin says where a generated name comes from.
type Origin struct {
	// Key is the declaration's key in the profile's rename table.
	Key string
	Pos ir.Pos
}

// RawName gives the name that the raw layer keeps for a type or a constant: its C name, unless the
// profile renames it.
func (p *Plan) RawName(name string) string {
	if renamed, ok := p.renames[name]; ok {
		return renamed
	}
	return name
}

// RawFieldName is RawName for a struct's member or a table's slot.
func (p *Plan) RawFieldName(owner, name string) string {
	if renamed, ok := p.renames[FieldKey(owner, name)]; ok {
		return renamed
	}
	return name
}

// FieldKey is the Origin.Key of a struct's member or a table's slot.
func FieldKey(owner, name string) string { return owner + "." + name }

// Func finds the wrapper of a slot, or returns nil.
func (p *Plan) Func(slot string) *Func {
	for _, wrapper := range p.Funcs {
		if wrapper.Slot.Name == slot {
			return wrapper
		}
	}
	return nil
}

// ChecksThread reports whether a language without a main-thread token tests the thread before the call.
func (p *Plan) ChecksThread(f *Func) bool { return p.ThreadCheck && f.Thread == ThreadMain }

// Uses gives the signatures that some wrapper takes in a role, or some callback as a reply, in order of
// first use.
func (p *Plan) Uses(role Role) []*Signature {
	var used []*Signature
	seen := map[*Signature]bool{}
	for _, wrapper := range p.Funcs {
		args := slices.Clone(wrapper.Args)
		for _, callback := range wrapper.Callbacks {
			args = append(args, callback.Signature.Args...)
		}
		for _, arg := range args {
			if arg.Role == role && !seen[arg.Signature] {
				seen[arg.Signature], used = true, append(used, arg.Signature)
			}
		}
	}
	return used
}
