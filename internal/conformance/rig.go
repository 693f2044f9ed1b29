// Package conformance proves a language's bindings against the generated test host.
//
// Each emitter's tests build a driver: a mod that makes whatever call the suite asks for, and reports
// what came of it. The suite plays the host too, so it sees both ends of every call, and each case is
// written once for all languages.
//
// A request and its response are flat lists of integers, floats and strings. A record is its visible
// fields, a slice is its length and its elements, and an optional result is its value and a flag.
package conformance

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// The requests that a driver takes, with what follows each.
const (
	opSafe   = iota // An ordinal, then the wrapper's inputs.
	opRaw           // An ordinal, then the C arguments.
	opMethod        // The indexes of a receiver, a constructor and a method, then the inputs of both.
	opStats         // Nothing. It gives the live callbacks, the unreleased closures, and the silent runs.
	opSweep         // opSafe or opRaw. It gives the outcome of each slot, called with zeros.
	opCycle         // A count, then the ordinals of two wrappers to call in turn.
	opName          // The index of an enum, and a value to print.
	opArm           // A lifecycle step, with load as 0, and the action that it takes next time.
	opForget        // Nothing. The driver frees all that it holds.
)

// The outcomes of a call. A response starts with one.
const (
	ok = iota
	tooOld
	absent
	refused
	noAnswer
	status // Then the code and the text.
	wrongThread
	unloaded
	closed
	invalid
	notUTF8 // Then the bytes.
	noHandle
	thrown
)

// A function input is an id. The closure reports its id and its arguments, and is answered with an action,
// then with what to do with each reply and each lent record, then with its result.
const (
	silent   = 0 // It only counts its runs.
	leftOut  = -1
	response = -1 // Stands for the id in the driver's own report.
)

// The actions of a closure or of a step.
const (
	proceed = iota
	throw   // A panic, or in Zig an error.
	growStack
	failStep
)

// An owned handle's input picks among those that the driver holds.
const (
	newestOpen = iota
	lastClosed
)

// Target is a driver, and the host that runs it.
type Target struct {
	Plan    *plan.Plan
	Library string
	Host    func() *exec.Cmd
	Model   ir.Model
	// Checked says that the language's types rule out what the others check when they run: text that is not
	// UTF-8, and the use of a closed handle.
	Checked bool
	// Client says that the driver was built for a client.
	Client bool
	// Slow cuts the long loops short, for a run under a memory checker.
	Slow bool
}

// Case is one test. It fails by calling failf.
type Case struct {
	Name string
	run  func(*rig)
}

type failure struct{ error }

type rig struct {
	Target
	host  *hostlink.Host
	calls []testhost.Call
	self  int64
	// onCall answers the mod's calls, and onClosure its closures. logged has the log's lines while onCall is nil.
	onCall    func(*hostlink.Call)
	onClosure func(id int64, args []any) []any
	logged    []string
	response  []any
	// handles has the C values of the driver's open handles.
	handles map[*plan.Handle][]int64
	sampler
}

// Check runs a case in a new host.
func (c Case) Check(target Target) (err error) {
	var messages bytes.Buffer
	command := target.Host()
	command.Stderr = &messages
	r := &rig{Target: target, calls: testhost.Calls(target.Plan), sampler: sampler{plan: target.Plan, model: target.Model}}
	if r.host, err = hostlink.Start(target.Plan, command, 5*time.Minute); err != nil {
		return err
	}
	r.host.OnCall, r.host.OnNote = r.answer, r.note
	defer func() {
		cause := recover()
		if failed, isFailure := cause.(failure); isFailure {
			err = failed
		} else if cause != nil {
			panic(cause)
		}
		err = errors.Join(err, r.host.Stop())
		if text := messages.String(); err != nil || strings.Contains(text, "test host:") || strings.Contains(text, "DATA RACE") {
			err = errors.Join(err, fmt.Errorf("standard error: %s", text[:min(len(text), 3000)]))
		}
	}()
	r.load(hostlink.Table{})
	c.run(r)
	r.unload()
	return nil
}

func (r *rig) failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func (r *rig) tryLoad(table hostlink.Table) string {
	r.handles, r.logged, table.Client = map[*plan.Handle][]int64{}, nil, table.Client != r.Client
	loaded := r.host.Load(r.Library, table)
	if !loaded.Opened {
		r.failf("the driver did not open: %s", loaded.Refusal)
	}
	r.self = loaded.Self
	return loaded.Refusal
}

func (r *rig) load(table hostlink.Table) {
	if refusal := r.tryLoad(table); refusal != "" {
		r.failf("the load was refused: %s; the log has %q", refusal, r.logged)
	}
}

// unload ends every case, and shows that nothing outlives a load.
func (r *rig) unload() {
	r.onCall = nil
	r.host.SetMode(hostlink.Mode{Counting: true})
	if !r.host.Run(hostlink.Unload) {
		r.failf("unload failed")
	}
	r.wantLive("after unload", 0)
	r.drive(opForget)
	r.host.CloseLibrary()
	r.host.SetMode(hostlink.Mode{})
}

func (r *rig) answer(call *hostlink.Call) {
	switch log := r.Plan.Log; {
	case r.onCall != nil:
		r.onCall(call)
	case call.Wrapper == log.Func:
		r.logged = append(r.logged, fmt.Sprint(call.Values[log.Message.Index]))
	default:
		r.failf("the host got a call of %s that nobody asked for", call.Slot.Name)
	}
}

func (r *rig) note(note []any) []any {
	if note[0] == int64(response) {
		r.response = note[1:]
		return nil
	}
	if r.onClosure == nil {
		r.failf("closure %d ran, and should not have", note[0])
	}
	return r.onClosure(note[0].(int64), note[1:])
}

func (r *rig) drive(request ...any) []any { return r.driveAt(hostlink.Pace{}, request...) }

func (r *rig) driveAt(pace hostlink.Pace, request ...any) []any {
	r.response = nil
	r.host.Drive(pace, request...)
	if r.host.Err() != nil {
		r.failf("the host ended during the request %s", brief(request))
	}
	return r.response
}

// expecting makes a request that must reach one slot, once.
func (r *rig) expecting(slot *ir.Slot, answer func(*hostlink.Call), request ...any) []any {
	outer, hits := r.onCall, 0
	r.onCall = func(call *hostlink.Call) {
		if hits++; call.Slot != slot {
			r.failf("%s: the host got a call of %s", slot.Name, call.Slot.Name)
		}
		r.onCall = nil
		answer(call)
	}
	got := r.drive(request...)
	if r.onCall = outer; hits != 1 {
		r.failf("%s: the host got %d calls; the driver says %s", slot.Name, hits, brief(got))
	}
	return got
}

func (r *rig) slot(name string) testhost.Call { return r.calls[r.Plan.Table.Slot(name).Ordinal] }

func (r *rig) wantLive(when string, count int) {
	stats := r.drive(opStats)
	if stats[0] != int64(count) || (stats[1] == int64(0)) != (count == 0) {
		r.failf("%s: %d registrations are live and %d closures unreleased, want %d", when, stats[0], stats[1], count)
	}
}

func (r *rig) want(what string, got, want any) {
	decoded, _ := hostlink.Decode(hostlink.Encode(nil, want)) // Only to give each number one type.
	if !same(got, decoded[0]) {
		r.failf("%s:\n got %s\nwant %s", what, brief(got), brief(decoded[0]))
	}
}

func (r *rig) wantLogged(what, part string) {
	if len(r.logged) != 1 || !strings.Contains(r.logged[0], part) {
		r.failf("%s: the log has %q, want one line with %q", what, r.logged, part)
	}
	r.logged = nil
}

// same takes a NULL array for an empty one.
func same(got, want any) bool {
	switch want := want.(type) {
	case []any:
		list, isList := got.([]any)
		return (isList || got == nil) && slices.EqualFunc(list, want, same)
	case float64:
		number, isFloat := got.(float64)
		return isFloat && math.Float64bits(number) == math.Float64bits(want)
	}
	return got == want || got == nil && want == ""
}

func brief(value any) string {
	if list, isList := value.([]any); isList {
		return "[" + emit.Join(emit.Map(list[:min(len(list), 40)], brief)) + "]"
	}
	if text, isText := value.(string); isText {
		return fmt.Sprintf("%.60q", text)
	}
	return fmt.Sprint(value)
}
