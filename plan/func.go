package plan

import (
	"slices"

	"github.com/piergen/piergen/ir"
)

// Thread says where a slot may be called, or where a callback runs.
type Thread string

// The thread rules.
const (
	// ThreadMain is a thread on which the host has entered the mod through its entry point, a lifecycle
	// step or a main-thread callback.
	ThreadMain Thread = "main"
	// ThreadAny is any thread, and several at once.
	ThreadAny Thread = "any"
)

// Func is the safe wrapper of a slot. Every wrapper can fail, if only as not provided.
type Func struct {
	Decl
	Slot   *ir.Slot
	Thread Thread
	// Args has one entry for each C parameter, in order.
	Args []*Arg
	// Inputs has the wrapper's parameters: the Args of role In, InOut, Close, Stream and Callback. They
	// are in C's order, except that functions come last.
	Inputs []*Arg
	// Outputs has the wrapper's results: the return value if it is one, then the Args of role Out and Sink.
	Outputs []*Output
	Result  Result
	// Callbacks has the Args of role Callback. They share one user pointer, and are released together.
	Callbacks []*Arg
	// Keep is set if there are Callbacks. They are also released if the call fails, and at unload.
	Keep Keep
	// NoUser says that the one callback has no user pointer. The wrapper then registers its trampoline
	// with the host once for each load. That runs every closure, in order, and returns the first result
	// that differs from the fallback. Keep is KeepForever.
	NoUser bool
	// Provisional says that the profile has no entry for the slot.
	Provisional bool
	// Unsafe says why the wrapper cannot be safe; empty if it is.
	Unsafe string
	// Notes has sentences for the doc, after Doc: thread, failure, callbacks, and being provisional.
	Notes []string
	// Decisions says where each part of this plan came from.
	Decisions []Decision
}

// Decision is one choice and its source.
type Decision struct {
	Subject string
	Choice  string
	// Source is a position in a profile, or words such as "default".
	Source string
}

// Keep is how long the host holds a callback.
type Keep string

// The lifetimes of a callback.
const (
	KeepOnce        Keep = "once"         // Until it fires, or until the returned handle, if any, is closed.
	KeepUntilClosed Keep = "until-closed" // Until the returned handle is closed.
	KeepForever     Keep = "forever"
)

// Role says what a parameter of a slot or of a Signature is for.
type Role string

// The roles of an Arg.
const (
	// RoleIn is a value that the caller gives. An owned handle is borrowed, and a slice is const.
	RoleIn Role = "in"
	// RoleLength is the count of the slice at index Of.
	RoleLength Role = "length"
	// RoleContext is the pointer that goes with a call's sinks, or in a Signature with its replies.
	RoleContext Role = "context"
	// RoleUser is the pointer that goes with a call's callbacks. In a Signature it is the mod's own pointer
	// coming back, for a sink too.
	RoleUser Role = "user"

	// RoleSelf is the mod's own handle.
	RoleSelf Role = "self"
	// RoleClose is an owned handle that the call ends.
	RoleClose Role = "close"
	// RoleOut points at one zeroed Value for the host to fill: a scalar, flag, enum, plain handle, or a
	// record that does not borrow.
	RoleOut Role = "out"
	// RoleInOut is the caller's record, by pointer, which the host fills whether or not the call fails.
	// It does not borrow.
	RoleInOut Role = "in-out"
	// RoleSink gathers items into an Output.
	RoleSink Role = "sink"
	// RoleStream hands each item's values, borrowed, to the caller's function before the wrapper returns.
	// Memory stays bounded, and a call's streams keep their order among each other.
	RoleStream Role = "stream"
	// RoleCallback is a function that the host keeps.
	RoleCallback Role = "callback"

	// RoleReply, in a callback's Signature, is a sink of the host's, valid during the callback. Its context
	// is at index Of.
	RoleReply Role = "reply"
)

// Arg is a C parameter with its meaning.
type Arg struct {
	Name Name
	C    *ir.Param
	// Index is its place among the C parameters.
	Index int
	Role  Role
	// Value is set for In, InOut, Close and Out; for Out it is what the pointer points at.
	Value *Value
	// Of is set for Length and Reply, and is otherwise NoIndex.
	Of int
	// Signature is set for Sink, Stream, Callback and Reply.
	Signature *Signature
	// Optional says that the caller may leave a Stream out, which passes NULL.
	Optional bool
}

// With gives the Args that have one of the roles.
func (f *Func) With(roles ...Role) []*Arg { return withRole(f.Args, roles...) }

// Place counts an Arg among those of the call that have its role. A trampoline finds its own sink,
// stream or callback behind the shared pointer by this number.
func (f *Func) Place(arg *Arg) int { return slices.Index(f.With(arg.Role), arg) }

// Opens gives the owned handle that the wrapper returns, or nil.
func (f *Func) Opens() *Handle {
	if value := f.Result.Value; value != nil && value.isOwned() {
		return value.Handle
	}
	return nil
}

// Closes gives the argument that the wrapper closes, or nil.
func (f *Func) Closes() *Arg { return firstWithRole(f.Args, RoleClose) }

// Borrowed gives the inputs that are owned handles, which must stay open during the call.
func (f *Func) Borrowed() []*Arg {
	return slices.DeleteFunc(f.With(RoleIn), func(arg *Arg) bool { return !arg.Value.isOwned() })
}

func firstWithRole(args []*Arg, role Role) *Arg {
	if i := slices.IndexFunc(args, func(arg *Arg) bool { return arg.Role == role }); i >= 0 {
		return args[i]
	}
	return nil
}

// OutputOf gives the Output of an Arg of role Out or Sink.
func (f *Func) OutputOf(arg *Arg) *Output {
	return f.Outputs[slices.IndexFunc(f.Outputs, func(output *Output) bool { return output.Arg == arg })]
}

// Quiet reports whether one of the wrapper's callbacks may call no slot, not even to log its failure.
func (f *Func) Quiet() bool {
	return slices.ContainsFunc(f.Callbacks, func(arg *Arg) bool { return arg.Signature.NoCalls })
}

// TakesTexts reports whether an input is a slice of text, which C needs as a new array of views.
func (f *Func) TakesTexts() bool {
	return slices.ContainsFunc(f.With(RoleIn), func(arg *Arg) bool { return arg.Value.Elem != nil && arg.Value.Elem.Borrows() })
}
