// Package runner takes a mod through its lifecycle and a scenario, in the test host.
package runner

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/internal/scenario"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Options describes one run.
type Options struct {
	Plan *plan.Plan
	// Mod is the library's path as the user gave it.
	Mod    string
	Script *scenario.Scenario
	Out    io.Writer
	JSON   bool
}

type run struct {
	trace
	host   *hostlink.Host
	script *scenario.Scenario
	mod    ir.Pos
	// calls has all of the mod's calls, and registered those whose callbacks the host still holds.
	calls, registered []*hostlink.Call
	lastHandle        int64
	stage             string
	findings          ir.Diagnostics
}

// Run prints the trace, stops the host, and gives what went wrong with the mod. An error says that the
// run could not be made.
func Run(host *hostlink.Host, options Options) (ir.Diagnostics, error) {
	r := &run{trace: trace{plan: options.Plan, out: options.Out, asJSON: options.JSON}, host: host, script: options.Script, mod: ir.Pos{File: options.Mod}}
	host.OnCall = r.answer
	err := r.lifecycle()
	if failure := host.Stop(); failure != nil {
		r.findings = ir.Diagnostics{ir.Errorf(r.mod, "%v, during %s; the trace shows its last calls", failure, r.stage)}
	}
	return r.findings, errors.Join(err, r.err)
}

func (r *run) failf(pos ir.Pos, format string, args ...any) {
	r.findings = append(r.findings, ir.Errorf(pos, format, args...))
}

func (r *run) begin(stage string) {
	if r.host.Err() == nil {
		r.stage = stage
		r.print(event{Event: "step", Name: stage})
	}
}

func (r *run) lifecycle() error {
	table, tableErr := r.script.Host.Table(r.plan)
	path, pathErr := filepath.Abs(r.mod.File)
	if err := errors.Join(tableErr, pathErr); err != nil {
		return err
	}
	r.begin("load")
	switch loaded := r.host.Load(path, table); {
	case r.host.Err() != nil:
		return nil
	case !loaded.Opened:
		return ir.Errorf(r.mod, "this is no library that this machine can load (%s); build the mod as a shared library for it", loaded.Refusal)
	case loaded.Refusal != "":
		r.failf(r.mod, "the load was refused: %s", loaded.Refusal)
		return nil
	}
	r.runTasks()
	if r.lifeStep(hostlink.Enable) {
		for _, step := range r.script.Steps {
			r.scriptStep(step)
		}
		r.lifeStep(hostlink.Disable)
	}
	r.lifeStep(hostlink.Unload)
	r.host.CloseLibrary()
	r.expect(r.script.Expect, r.calls)
	return nil
}

func (r *run) lifeStep(step hostlink.Step) bool {
	r.begin(step.String())
	succeeded := r.host.Run(step)
	if !succeeded {
		r.failf(r.mod, "the mod's %s failed; its log may say why", step)
	}
	if step == hostlink.Enable {
		r.runTasks()
	}
	return succeeded
}

// runTasks fires the one-shot callbacks that take nothing. Those that they schedule wait for the next step.
func (r *run) runTasks() {
	for _, call := range slices.Clone(r.registered) {
		callback := call.Wrapper.Callbacks[0]
		if call.Wrapper.Keep == plan.KeepOnce && len(callback.Signature.Inputs) == 0 && slices.Contains(r.registered, call) {
			r.begin("task of " + call.Slot.Name)
			r.fire(call, callback, hostlink.Pace{}, make([]any, len(callback.Signature.Args)))
		}
	}
}

func (r *run) scriptStep(step *scenario.Step) {
	first := len(r.calls)
	if step.Callback == nil {
		r.begin(fmt.Sprint("wait ", step.Wait))
		r.host.Sleep(step.Wait)
	} else {
		r.begin("fire " + step.Text)
		r.fireMatching(step)
	}
	r.runTasks()
	r.expect(step.Expect, r.calls[first:])
}

func (r *run) fireMatching(step *scenario.Step) {
	fired, pace := false, hostlink.Pace{Threads: map[bool]int{true: 1}[step.OtherThread]}
	for _, call := range slices.Clone(r.registered) {
		if !step.Matches(call) || !slices.Contains(r.registered, call) || call.Function(step.Callback).Address == 0 {
			continue
		}
		fired = true
		invoked := r.fire(call, step.Callback, pace, step.Values)
		if step.Returns != nil && !step.Returns(invoked.Result) {
			r.failf(step.Pos, "the callback of %s returned %s, which is not what returns expects", step.Text, show(r.describe(r.resultOf(step.Callback), invoked.Result)))
		}
		for _, index := range slices.Sorted(maps.Keys(step.Replies)) {
			replies := slices.DeleteFunc(slices.Clone(invoked.Replies), func(reply hostlink.Reply) bool { return reply.Index != index })
			if !slices.EqualFunc(step.Replies[index], replies, func(pattern scenario.Pattern, reply hostlink.Reply) bool { return pattern(reply.Args) }) {
				r.failf(step.Pos, "the callback of %s did not give %s what replies expects; the trace shows what it gave", step.Text, step.Callback.Signature.Args[index].C.Name)
			}
		}
	}
	if !fired {
		r.failf(step.Pos, "the mod has no callback registered through %s; the trace shows what it registered", step.Text)
	}
}

func (r *run) resultOf(callback *plan.Arg) *testhost.Shape {
	return testhost.ShapeOf(r.plan, "returns", callback.Signature.Func.Result, callback.Signature.Result)
}

func (r *run) fire(call *hostlink.Call, callback *plan.Arg, pace hostlink.Pace, values []any) hostlink.Invoked {
	if call.Wrapper.Keep == plan.KeepOnce {
		r.registered = slices.DeleteFunc(r.registered, func(other *hostlink.Call) bool { return other == call })
	}
	signature, invoked := callback.Signature, r.host.Invoke(call.Function(callback), pace, values)
	for _, reply := range invoked.Replies {
		sink := signature.Args[reply.Index]
		r.print(event{Event: "reply", Name: sink.C.Name, Args: r.describeAll(testhost.ArgShapes(r.plan, sink.Signature.Args), reply.Args)})
	}
	var changed object
	lent := invoked.Lent
	for _, shape := range testhost.ArgShapes(r.plan, signature.Args) {
		if shape.ByPointer && len(lent) > 0 {
			if shape.Value.Changeable() {
				changed = append(changed, member{shape.Name, r.describe(shape, lent[0])})
			}
			lent = lent[1:]
		}
	}
	if invoked.Result != nil || len(changed) > 0 {
		r.print(event{Event: "return", Name: callback.C.Name, Returns: r.describe(r.resultOf(callback), invoked.Result), Outputs: changed})
	}
	return invoked
}

func (r *run) expect(expectations []scenario.Expectation, calls []*hostlink.Call) {
	rest := calls
	for _, expected := range expectations {
		count := len(slices.DeleteFunc(slices.Clone(calls), func(call *hostlink.Call) bool { return !expected.Matches(call) }))
		next := slices.IndexFunc(rest, expected.Matches)
		switch {
		case expected.Count != nil && *expected.Count != count:
			r.failf(expected.Pos, "expected %d calls of %s, and the mod made %d", *expected.Count, expected.Text, count)
		case expected.Count != nil:
		case count == 0:
			r.failf(expected.Pos, "expected a call of %s, and the mod made none", expected.Text)
		case next < 0:
			r.failf(expected.Pos, "expected a call of %s after the previous expectation, and it came before", expected.Text)
		default:
			rest = rest[next+1:]
		}
	}
}
