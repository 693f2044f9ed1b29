package conformance

import (
	"slices"

	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/plan"
)

// fire invokes a callback with samples.
func (r *rig) fire(call *hostlink.Call, callback *plan.Arg) hostlink.Invoked {
	return r.host.Invoke(call.Function(callback), hostlink.Pace{}, r.samples(testhost.ArgShapes(r.Plan, callback.Signature.Args), nil))
}

// eachCallback registers each callback of each slot, in a load of its own.
func (r *rig) eachCallback(test func(*hostlink.Call, *plan.Arg)) {
	for _, call := range r.calls {
		for _, callback := range call.Wrapper.Callbacks {
			r.onClosure = nil
			r.load(hostlink.Table{})
			test(r.succeed(call), callback)
		}
	}
}

// script is what a closure should be given, what it is told to do, and what the host should then see.
type script struct {
	given, answer, replies, lent []any
}

func (r *rig) scriptFor(callback *plan.Signature, args []any) script {
	s, shapes := script{answer: []any{proceed}}, testhost.ArgShapes(r.Plan, callback.Args)
	for _, input := range callback.Inputs {
		switch shape := shapes[input.Index]; {
		case input.Role == plan.RoleReply:
			s.answer = append(s.answer, 2)
			for range 2 {
				sink := testhost.ArgShapes(r.Plan, input.Signature.Args)
				item := r.samples(sink, nil)
				item[input.Signature.User().Index] = hostlink.ReplyContext
				s.answer, s.replies = append(s.answer, flattenAll(sink, item)...), append(s.replies, []any{input.Index, item})
			}
		case shape.ByPointer:
			r.scriptLent(&s, shape, args[input.Index].([]any))
		default:
			s.given = append(s.given, flatten(shape, args[input.Index])...)
		}
	}
	return s
}

// scriptLent has the closure read each field, set each that it can, and fill each array from 7 up.
func (r *rig) scriptLent(s *script, shape *testhost.Shape, fields []any) {
	record, after := shape.Value.Record, slices.Clone(fields)
	for i, field := range record.Fields {
		if field.Role != plan.FieldVisible {
			continue
		}
		held := record.Size == nil || fields[slices.Index(record.Fields, record.Size)].(int64) >= record.Reach(field)[r.Model]
		if s.given = append(s.given, map[bool]int{true: ok, false: tooOld}[held]); held {
			s.given = append(s.given, flatten(shape.Fields[i], fields[i])...)
		}
		if record.Settable(field) {
			value := r.sample(shape.Fields[i])
			if s.answer = append(s.answer, value); held {
				after[i] = value
			}
		} else if field.Value.Mutable {
			filled := slices.Clone(fields[i].([]any))
			for j := range filled {
				filled[j] = int64(j%100 + 7)
			}
			after[i] = filled
		}
	}
	s.lent = append(s.lent, after)
}

func (r *rig) converse(call *hostlink.Call, callback *plan.Arg, args []any) {
	signature, name := callback.Signature, call.Slot.Name+"."+callback.C.Name
	s, runs := r.scriptFor(signature, args), int64(0)
	var result any
	if signature.Result != nil {
		result = r.sample(testhost.ShapeOf(r.Plan, "", signature.Func.Result, signature.Result))
		s.answer = append(s.answer, result)
	}
	r.onClosure = func(id int64, given []any) []any {
		runs++
		r.want(name+": which closure ran", id, callback.Index+1)
		r.want(name+": its arguments", given, s.given)
		return s.answer
	}
	invoked := r.host.Invoke(call.Function(callback), hostlink.Pace{}, args)
	r.onClosure = nil
	var replies []any
	for _, reply := range invoked.Replies {
		replies = append(replies, []any{int64(reply.Index), reply.Args})
	}
	r.want(name+": runs, result, replies and lent structs", []any{runs, invoked.Result, replies, invoked.Lent}, []any{1, result, s.replies, s.lent})
}

func (r *rig) wantFallback(what string, invoked hostlink.Invoked, callback *plan.Arg) {
	if callback.Signature.Result != nil {
		r.want(what, invoked.Result, callback.Signature.Fallback)
	}
}

func callbackValues(r *rig) {
	for _, r.flavor = range []flavor{distinct, lowest, highest} {
		r.eachCallback(func(call *hostlink.Call, callback *plan.Arg) {
			r.wantLive("after "+call.Slot.Name, 1)
			r.converse(call, callback, r.samples(testhost.ArgShapes(r.Plan, callback.Signature.Args), nil))
			if call.Wrapper.Keep == plan.KeepOnce {
				r.wantLive("after the one call of "+call.Slot.Name, 0)
				r.fire(call, callback)
				return
			}
			r.converse(call, callback, r.samples(testhost.ArgShapes(r.Plan, callback.Signature.Args), nil))
		})
	}
}

// shortStructs lends each size-prefixed struct at every size.
func shortStructs(r *rig) {
	call := r.succeed(r.slot("packet_hook_register"))
	callback := call.Wrapper.Callbacks[0]
	shapes := testhost.ArgShapes(r.Plan, callback.Signature.Args)
	for size := int64(4); size <= 64; size++ {
		args := r.samples(shapes, nil)
		for i, shape := range shapes {
			if shape.ByPointer {
				args[i].([]any)[0] = size
			}
		}
		r.converse(call, callback, args)
	}
}

func throwingCallbacks(r *rig) {
	r.eachCallback(func(call *hostlink.Call, callback *plan.Arg) {
		r.onClosure = func(int64, []any) []any { return []any{throw} }
		r.wantFallback(call.Slot.Name+": the result after a panic", r.fire(call, callback), callback)
		if !callback.Signature.NoCalls {
			r.wantLogged(call.Slot.Name, "Boom")
		} else if len(r.logged) > 0 {
			r.failf("%s: a callback that may call no slot has logged", call.Slot.Name)
		}
		r.wantLive("after a panic in "+call.Slot.Name, map[bool]int{false: 1}[call.Wrapper.Keep == plan.KeepOnce])
	})
	// A stream's panic stops the delivery, lets the host finish, and comes out of the wrapper.
	a, runs := r.prepare(r.slot("scan_region_indexed")), int64(0)
	r.onClosure = func(int64, []any) []any { runs++; return []any{throw} }
	got := r.expecting(a.Slot, func(call *hostlink.Call) {
		r.host.Invoke(call.Function(a.Wrapper.With(plan.RoleStream)[1]), hostlink.Pace{Times: 5000}, []any{nil, 1, 2, 3, 4})
	}, a.request()...)
	r.want("a stream that throws", []any{got, runs}, []any{[]any{thrown}, 1})
}

func unregistering(r *rig) {
	for _, inside := range []bool{false, true} {
		r.eachCallback(func(call *hostlink.Call, callback *plan.Arg) {
			handle := call.Wrapper.Opens()
			if handle == nil || inside && handle.OneShot {
				return
			}
			closer := r.calls[handle.Closer.Slot.Ordinal]
			if inside {
				r.onClosure = func(int64, []any) []any { r.succeed(closer); return nil }
				r.fire(call, callback)
			} else {
				r.succeed(closer)
			}
			r.onClosure = nil
			r.wantLive("after "+closer.Slot.Name, 0)
			r.wantFallback(call.Slot.Name+": the result of a late call", r.fire(call, callback), callback)
			if !r.Checked {
				r.want(closer.Slot.Name+" again", r.drive(opSafe, closer.Slot.Ordinal, lastClosed), []any{closed})
			}
		})
	}
	r.succeed(r.slot("kvdb_close"))
	if !r.Checked {
		r.want("a closed store", r.drive(opSafe, r.slot("kvdb_has").Slot.Ordinal, lastClosed, "key"), []any{closed})
	}
}

// reentry has the host call back while slots wait with outputs, ever deeper, and with a stack that moves.
func reentry(r *rig) {
	event, depth := r.succeed(r.slot("subscribe_event")), 0
	enter := func() {
		for _, name := range []string{"player_get_num", "player_get_str"} {
			a := r.prepare(r.slot(name))
			var results []any
			got := r.expecting(a.Slot, func(call *hostlink.Call) {
				r.fire(event, event.Wrapper.Callbacks[0])
				a.arrived(call)
				results = a.giveOutputs(call)
			}, a.request()...)
			r.want(name+" around a callback", got, append([]any{ok}, results...))
		}
	}
	r.onClosure = func(int64, []any) []any {
		if depth++; depth < 12 {
			enter()
		}
		return []any{growStack}
	}
	enter()
	r.want("callbacks", int64(depth), 24)
}

func noUserPointer(r *rig) {
	call := r.succeed(r.slot("money_listen_before_event"))
	r.want("a second closure", r.drive(opSafe, call.Slot.Ordinal, 2), []any{ok})
	for _, vetoer := range []int64{0, 1, 2} {
		var ran []any
		r.onClosure = func(id int64, _ []any) []any {
			ran = append(ran, id)
			return []any{proceed, id != vetoer}
		}
		result := r.fire(call, call.Wrapper.Callbacks[0]).Result
		r.want("two listeners", []any{ran, result}, []any{[]any{1, 2}, vetoer == 0})
	}
}

func manyThreads(r *rig) {
	const threads = 4
	times := map[bool]int{true: 50, false: 2000}[r.Slow]
	var bus *hostlink.Call
	subscribe := r.slot("bus_subscribe")
	r.expecting(subscribe.Slot, func(call *hostlink.Call) { bus = call }, opSafe, subscribe.Slot.Ordinal, "topic", silent)
	r.host.Invoke(bus.Function(bus.Wrapper.Callbacks[0]), hostlink.Pace{Threads: threads, Times: times}, []any{nil, "topic", "payload"})
	r.want("runs on several threads", r.drive(opStats)[2], threads*times)

	var task *hostlink.Call
	schedule := r.slot("schedule_for")
	r.expecting(schedule.Slot, func(call *hostlink.Call) { task = call }, opSafe, schedule.Slot.Ordinal, silent)
	r.host.Invoke(task.Function(task.Wrapper.Callbacks[0]), hostlink.Pace{Threads: threads, Times: 10}, []any{nil})
	r.want("runs of a one-shot that threads race for", r.drive(opStats)[2], threads*times+1)

	r.host.SetMode(hostlink.Mode{Counting: true})
	r.driveAt(hostlink.Pace{Threads: threads}, opCycle, times, subscribe.Slot.Ordinal, r.slot("bus_unsubscribe").Slot.Ordinal)
	r.wantLive("after registering on several threads", 1)
}

func cycles(r *rig) {
	r.host.SetMode(hostlink.Mode{Counting: true})
	for _, pair := range [][2]string{{"subscribe_event", "unsubscribe_event"}, {"schedule_for", "schedule_cancel"}} {
		count := map[bool]int{true: 500, false: 100_000}[r.Slow]
		r.want("calls that succeeded", r.drive(opCycle, count, r.slot(pair[0]).Slot.Ordinal, r.slot(pair[1]).Slot.Ordinal), []any{2 * count})
		r.wantLive("after cycles of "+pair[0], 0)
	}
}
