package hostlink

import (
	"slices"
	"time"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/plan"
)

// Table says which host to play. The zero value is a server with the header's whole table and version.
type Table struct {
	// Size is in bytes, and Slots is a count below the table's. Either cuts the table, or Size extends it.
	Size, Slots *int64
	// Version also sets the oldest version that the host accepts, unless MinVersion does.
	Version, MinVersion *int64
	Client              bool
	// Absent has the ordinals of the slots that are NULL.
	Absent []int
}

// Loaded is the outcome of a load.
type Loaded struct {
	// Opened is false if the file is no library that the host can open.
	Opened bool
	// Refusal is empty if the mod is loaded.
	Refusal string
	// Self is the handle that the mod was given.
	Self int64
}

// Load opens the library, unless it is open, and runs its entry point.
func (h *Host) Load(path string, table Table) Loaded {
	absent := make([]byte, len(h.calls))
	for _, ordinal := range table.Absent {
		absent[ordinal] = 1
	}
	order := []any{orderLoad, path + "\x00", string(absent)}
	for _, setting := range []*int64{table.Size, table.Slots, table.Version, table.MinVersion} {
		if order = append(order, nil); setting != nil {
			order[len(order)-1] = *setting
		}
	}
	result, ok := h.order(append(order, table.Client)...).([]any)
	if !ok {
		return Loaded{}
	}
	return Loaded{result[0] == int64(1), result[1].(string), result[2].(int64)}
}

// Step is a step of the lifecycle after the load.
type Step int

// The steps, in order.
const (
	Enable Step = iota
	Disable
	Unload
)

func (s Step) String() string { return [...]string{"enable", "disable", "unload"}[s] }

// Run runs a step, and reports whether it succeeded.
func (h *Host) Run(step Step) bool { return h.order(orderStep, int(step)) == int64(1) }

// CloseLibrary lets go of the mod's library.
func (h *Host) CloseLibrary() { h.order(orderClose) }

// Sleep lets the mod's own threads make calls.
func (h *Host) Sleep(duration time.Duration) {
	h.timeout += duration
	h.order(orderSleep, duration.Milliseconds())
	h.timeout -= duration
}

// Mode says how the host takes calls.
type Mode struct {
	// Counting answers each as if unscripted, and only notes which slot it was.
	Counting bool
	// Shallow records pointers as addresses, and follows none.
	Shallow bool
}

// SetMode also gives, by ordinal, which slots were counted since the last time.
func (h *Host) SetMode(mode Mode) []bool {
	hits, _ := h.order(orderMode, mode.Counting, mode.Shallow).(string)
	return emit.Map([]byte(hits), func(hit byte) bool { return hit != 0 })
}

// Pace says how to run a function of the mod's. The zero value is once, on the thread that takes the order.
// Only an outermost order may use Threads.
type Pace struct{ Threads, Times int }

// Drive hands a request to the conformance suite's mod.
func (h *Host) Drive(pace Pace, request ...any) {
	h.order(orderDrive, pace.Threads, max(pace.Times, 1), string(Encode(nil, request...)))
}

// Function is a sink or a callback that the mod has passed.
type Function struct {
	Signature     *plan.Signature
	Address, User int64
}

// Reply is one use of a sink that a callback was lent.
type Reply struct {
	// Index is the sink's place among the callback's parameters.
	Index int
	Args  []any
}

// Invoked is the outcome of a function's last run, and the replies of all runs.
type Invoked struct {
	Result any
	// Lent has each struct that was passed by pointer, as the function left it.
	Lent    []any
	Replies []Reply
}

// ReplyContext is the context that goes with a callback's sinks.
const ReplyContext = 0x5150

// Invoke calls a function of the mod's. Of the arguments, one for each C parameter, it fills in the user
// pointer and the replies.
func (h *Host) Invoke(function Function, pace Pace, args []any) Invoked {
	signature := function.Signature
	order := []any{orderInvoke, pace.Threads, max(pace.Times, 1), slices.Index(h.plan.Signatures, signature), function.Address}
	for i, shape := range testhost.ArgShapes(h.plan, signature.Args) {
		switch signature.Args[i].Role {
		case plan.RoleUser:
			order = append(order, function.User)
		case plan.RoleContext, plan.RoleReply:
			order = append(order, ReplyContext)
		default:
			order = append(order, terminated(shape, args[i]))
		}
	}
	var invoked Invoked
	h.replies = append(h.replies, &invoked.Replies)
	if result, ok := h.order(order...).([]any); ok {
		invoked.Result, invoked.Lent = result[0], result[1:]
	}
	h.replies = h.replies[:len(h.replies)-1]
	return invoked
}

func terminated(shape *testhost.Shape, value any) any {
	if text, ok := value.(string); ok && shape.Kind == testhost.CString {
		return text + "\x00"
	}
	return value
}
