package plan

import "github.com/piergen/piergen/ir"

// Signature is a function pointer type with its meaning: a sink or a callback.
type Signature struct {
	Decl
	// C is the pointer's type as declared, and Func its signature.
	C    *ir.Type
	Func *ir.Func
	// Sink says that it is called only during a call: by the host, or as a reply by the mod.
	Sink bool
	// Args has one entry for each C parameter, of role User, In, Length, Context or Reply.
	Args []*Arg
	// Inputs has the Args of role In and Reply. An In is a scalar, flag, enum, plain handle, text, bytes,
	// cstring or const slice of scalars; in a callback it may also be a lent record.
	Inputs []*Arg
	// Item is what one call of a sink yields: its only input's Value, or a record of them all.
	Item *Value

	// Thread is where a callback runs.
	Thread Thread
	// NoCalls says that the callback may call no slot, so a panic in it is reported on standard error.
	NoCalls bool
	// Result is a scalar, flag or enum; nil for void.
	Result *Value
	// Fallback is returned after a panic or an error, and for a late call. A bool is 0 or 1.
	Fallback int64
}

// User gives the parameter that carries the mod's own pointer, or nil if there is none.
func (s *Signature) User() *Arg { return firstWithRole(s.Args, RoleUser) }

// Replies gives the host's sinks among a callback's parameters.
func (s *Signature) Replies() []*Arg { return withRole(s.Args, RoleReply) }

// Values gives the parameters that carry a sink's values: its inputs and their counts.
func (s *Signature) Values() []*Arg { return withRole(s.Args, RoleIn, RoleLength) }
