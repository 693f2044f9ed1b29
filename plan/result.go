package plan

import "github.com/piergen/piergen/ir"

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
