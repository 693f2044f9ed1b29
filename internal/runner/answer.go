package runner

import (
	"slices"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/internal/scenario"
	"github.com/piergen/piergen/plan"
)

// answer plays the host for one call: as the first fitting reply says, or else as if unscripted.
func (r *run) answer(call *hostlink.Call) {
	r.calls = append(r.calls, call)
	reply := r.replyTo(call)
	call.Conclude(!reply.Fails)
	if call.Wrapper != nil {
		r.keepHandles(call)
	}
	if reply.Returns != nil {
		call.Return = reply.Returns
		call.SetFound(!reply.Fails)
	}
	copy(call.Written, reply.Written)
	var outputs object
	for i, out := range call.Outs {
		if call.Written[i] != nil {
			outputs = append(outputs, member{out.Name, r.describe(out, call.Written[i])})
		}
	}
	if call.Wrapper != nil {
		outputs = append(outputs, r.feedSinks(call, reply)...)
		r.register(call)
		if call.Wrapper.Thread == plan.ThreadMain && !call.OnMain {
			r.failf(call.Slot.Pos, "the mod called %s on another thread; call it on the main thread", call.Slot.Name)
		}
	}
	r.print(r.eventOf(call, outputs))
}

func (r *run) replyTo(call *hostlink.Call) *scenario.Reply {
	for _, reply := range r.script.Replies {
		if reply.Times != 0 && reply.Matches(call) {
			reply.Times--
			return reply
		}
	}
	return &scenario.Reply{Fails: !call.SucceedsUnscripted()}
}

// keepHandles gives each new handle a number of its own, and ends the registration of one that is closed.
func (r *run) keepHandles(call *hostlink.Call) {
	if call.Wrapper.Opens() != nil && call.Succeeded() {
		r.lastHandle++
		call.Return = r.lastHandle
	}
	if closed := call.Wrapper.Closes(); closed != nil {
		before := len(r.registered)
		r.registered = slices.DeleteFunc(r.registered, func(opener *hostlink.Call) bool {
			return opener.Wrapper.Opens() == closed.Value.Handle && opener.Return == call.Values[closed.Index]
		})
		if call.Wrapper.Result.Check == plan.CheckNever && call.Result.Kind == testhost.Int {
			call.Return = int64(min(before-len(r.registered), 1))
		}
	}
}

func (r *run) register(call *hostlink.Call) {
	if len(call.Wrapper.Callbacks) == 0 || !call.Succeeded() {
		return
	}
	first := call.Wrapper.Callbacks[0]
	isRepeat := call.Wrapper.NoUser && slices.ContainsFunc(r.registered, func(earlier *hostlink.Call) bool {
		return earlier.Slot == call.Slot && earlier.Function(first) == call.Function(first)
	})
	if !isRepeat {
		r.registered = append(r.registered, call)
	}
}

func (r *run) feedSinks(call *hostlink.Call, reply *scenario.Reply) (outputs object) {
	for _, sink := range call.Wrapper.With(plan.RoleSink, plan.RoleStream) {
		shapes := testhost.ArgShapes(r.plan, sink.Signature.Args)
		items, scripted := reply.Items[sink]
		if !scripted && !reply.Fails && sink.Role == plan.RoleSink && call.Wrapper.OutputOf(sink).Count == plan.CountOne {
			items = [][]any{emit.Map(shapes, hostlink.Zero)}
		}
		function := call.Function(sink)
		if function.Address == 0 || len(items) == 0 {
			continue
		}
		outputs = append(outputs, member{sink.C.Name, emit.Map(items, func(item []any) any {
			r.host.Invoke(function, hostlink.Pace{}, item)
			described := r.describeAll(shapes, item)
			if len(described) == 1 {
				return described[0].value
			}
			return described
		})})
	}
	return outputs
}

func (r *run) eventOf(call *hostlink.Call, outputs object) event {
	log := r.plan.Log
	if log == nil || call.Wrapper != log.Func {
		return event{
			Event: "call", Name: call.Slot.Name, Args: r.describeAll(call.Args, call.Values),
			Returns: r.describe(call.Result, call.Return), Outputs: outputs, OtherThread: !call.OnMain,
		}
	}
	line := event{Event: "log", Message: r.describe(call.Args[log.Message.Index], call.Values[log.Message.Index]), OtherThread: !call.OnMain}
	if log.Level != nil {
		line.Level = r.describe(call.Args[log.Level.Index], call.Values[log.Level.Index])
	}
	return line
}
