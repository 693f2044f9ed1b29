package plan

import (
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

// Count is how many values an Output has.
type Count string

// The counts of an Output. If the host calls a sink more often than it should, the last item counts.
const (
	CountOne   Count = "one" // A sink that stays silent on success is a failure: no answer.
	CountMaybe Count = "maybe"
	CountMany  Count = "many"
)

// Output is one of a wrapper's results. It is the caller's own, and borrows nothing from the host.
type Output struct {
	Name  Name
	Value *Value
	Count Count
	// Arg is nil for the return value.
	Arg *Arg
}

// Check is the test by which a return value shows failure.
type Check string

// The checks of a Result.
const (
	CheckNever    Check = "never"
	CheckZero     Check = "zero"      // false, 0 or NULL.
	CheckNegative Check = "negative"  // Below 0; the type may be a float.
	CheckNonZero  Check = "non-zero"  // A status, where 0 is success.
	CheckNotFound Check = "not-found" // The Found field of the returned struct is false.
)

// Failure is the error that a failed Check becomes.
type Failure string

// The failures of a Result.
const (
	FailureRefused  Failure = "refused"
	FailureNoAnswer Failure = "no-answer"
	FailureStatus   Failure = "status" // Keeps the code, and the text if there is one.
)

// Result says what a slot's return value means.
type Result struct {
	Check   Check
	Failure Failure
	// Status names the codes of FailureStatus; nil if they are plain numbers.
	Status *Enum
	// Text is the text sink whose item goes into a FailureStatus.
	Text  *Arg
	Found *ir.Field
	// Value is set if the return value is the first Output: a scalar, flag, enum, handle, cstring (to be
	// copied; the check is then CheckZero), pointer, or a record that does not borrow.
	Value *Value
}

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
