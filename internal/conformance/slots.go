package conformance

import (
	"slices"

	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/plan"
)

func rawCalls(r *rig) {
	r.host.SetMode(hostlink.Mode{Shallow: true})
	for _, r.flavor = range []flavor{distinct, lowest, highest} {
		for _, slot := range r.Plan.Table.Slots {
			request, args := []any{opRaw, slot.Ordinal}, []any{}
			for _, param := range slot.Func.Params {
				value, flat := r.rawSample(param.Type)
				args, request = append(args, value), append(request, flat...)
			}
			result, flat := r.rawSample(slot.Func.Result)
			got := r.expecting(slot, func(call *hostlink.Call) {
				r.want(slot.Name+": raw arguments", call.Values, args)
				call.Return = result
			}, request...)
			r.want(slot.Name+": raw result", got, append([]any{ok}, flat...))
		}
	}
}

func safeCalls(r *rig) {
	for _, r.flavor = range []flavor{distinct, lowest, highest} {
		for _, call := range r.calls {
			r.succeed(call)
		}
	}
}

func hugeStrings(r *rig) {
	r.flavor = huge
	for _, name := range []string{"log", "kvdb_get", "list_players", "get_block", "scan_region", "edit_set_blocks", "level_chunk_keys"} {
		r.succeed(r.slot(name))
	}
}

// attempt is one call of a wrapper, with a sample for each argument.
type attempt struct {
	*rig
	testhost.Call
	args []any
}

// prepare opens the handles that a call needs.
func (r *rig) prepare(call testhost.Call) attempt {
	a := attempt{r, call, r.samples(call.Args, nil)}
	for _, arg := range call.Wrapper.Args {
		switch {
		case arg.Role == plan.RoleSelf:
			a.args[arg.Index] = r.self
		case arg.Role == plan.RoleClose || slices.Contains(call.Wrapper.Borrowed(), arg):
			a.args[arg.Index] = r.openHandle(arg.Value.Handle)
		}
	}
	return a
}

func (r *rig) openHandle(handle *plan.Handle) int64 {
	if len(r.handles[handle]) == 0 {
		r.succeed(r.calls[slices.IndexFunc(r.calls, func(call testhost.Call) bool { return call.Wrapper.Opens() == handle })])
	}
	return r.handles[handle][len(r.handles[handle])-1]
}

// inputs flattens some of the wrapper's inputs. A function's id is its place among the C parameters, plus 1.
func (a attempt) inputs(inputs []*plan.Arg) []any {
	var flat []any
	for _, input := range inputs {
		switch {
		case input.Signature != nil:
			flat = append(flat, input.Index+1)
		case input.Value.Handle != nil && input.Value.Handle.Closer != nil:
			flat = append(flat, newestOpen)
		default:
			flat = append(flat, flatten(a.Args[input.Index], a.args[input.Index])...)
		}
	}
	return flat
}

func (a attempt) request() []any {
	return append([]any{opSafe, a.Slot.Ordinal}, a.inputs(a.Wrapper.Inputs)...)
}

// arrived checks what the host got.
func (a attempt) arrived(call *hostlink.Call) {
	for _, arg := range a.Wrapper.Args {
		if slices.Contains([]plan.Role{plan.RoleIn, plan.RoleInOut, plan.RoleClose, plan.RoleLength, plan.RoleSelf}, arg.Role) {
			a.want(a.Slot.Name+": argument "+arg.C.Name, call.Values[arg.Index], a.args[arg.Index])
		} else if call.Values[arg.Index] == int64(0) {
			a.failf("%s: %s is NULL", a.Slot.Name, arg.C.Name)
		}
	}
	if closes := a.Wrapper.Closes(); closes != nil {
		open := a.handles[closes.Value.Handle]
		a.handles[closes.Value.Handle] = open[:len(open)-1]
	}
}

// succeed makes a call that the host carries out, checks both ends, and gives the call as the host saw it.
func (r *rig) succeed(call testhost.Call) *hostlink.Call {
	a := r.prepare(call)
	return a.succeedWith(a.request(), func(results []any) []any { return results })
}

func (a attempt) succeedWith(request []any, convert func([]any) []any) (seen *hostlink.Call) {
	if a.Wrapper.NoUser {
		a.load(hostlink.Table{}) // Only the first of a load reaches the host.
	}
	var results, inOut, streamed, wantStreamed []any
	outer := a.onClosure
	a.onClosure = func(id int64, args []any) []any {
		streamed = append(append(streamed, id), args...)
		return nil
	}
	got := a.expecting(a.Slot, func(call *hostlink.Call) {
		a.arrived(call)
		seen, results, inOut = call, a.giveOutputs(call), a.fillInOut(call)
		for range 3 {
			for _, stream := range a.Wrapper.With(plan.RoleStream) {
				wantStreamed = append(append(wantStreamed, stream.Index+1), a.giveItem(call, stream)...)
			}
		}
	}, request...)
	a.onClosure = outer
	a.want(a.Slot.Name+": results", got, slices.Concat([]any{ok}, convert(results), inOut))
	a.want(a.Slot.Name+": streamed items", streamed, wantStreamed)
	return seen
}

func (a attempt) giveItem(call *hostlink.Call, sink *plan.Arg) []any {
	shapes := testhost.ArgShapes(a.Plan, sink.Signature.Args)
	item := a.samples(shapes, nil)
	a.host.Invoke(call.Function(sink), hostlink.Pace{}, item)
	return flattenAll(shapes, item)
}

func (a attempt) fillInOut(call *hostlink.Call) (flat []any) {
	for i, arg := range a.Wrapper.With(plan.RoleOut, plan.RoleInOut) {
		if arg.Role == plan.RoleInOut {
			call.Written[i] = a.sample(a.Outs[i])
			flat = append(flat, flatten(a.Outs[i], call.Written[i])...)
		}
	}
	return flat
}

func (a attempt) giveOutputs(call *hostlink.Call) (flat []any) {
	for _, output := range a.Wrapper.Outputs {
		switch {
		case output.Arg == nil:
			flat = append(flat, a.giveResult(call)...)
		case output.Arg.Role == plan.RoleOut:
			i := slices.Index(a.Wrapper.With(plan.RoleOut, plan.RoleInOut), output.Arg)
			call.Written[i] = a.sample(a.Outs[i])
			flat = append(flat, flatten(a.Outs[i], call.Written[i])...)
		case output.Count == plan.CountMany:
			count := map[bool]int{true: 3}[a.flavor != lowest]
			flat = append(flat, count)
			for range count {
				flat = append(flat, a.giveItem(call, output.Arg)...)
			}
		case output.Count == plan.CountMaybe && a.flavor == lowest:
			flat = append(flat, "", false)
		case output.Count == plan.CountMaybe:
			flat = append(append(flat, a.giveItem(call, output.Arg)...), true)
		default:
			a.giveItem(call, output.Arg) // One too many: the last counts.
			flat = append(flat, a.giveItem(call, output.Arg)...)
		}
	}
	return flat
}

func (a attempt) giveResult(call *hostlink.Call) []any {
	call.Return = a.sample(a.Result)
	if call.SetFound(true); !call.Succeeded() {
		call.Conclude(true)
	}
	if opened := a.Wrapper.Opens(); opened != nil {
		a.handles[opened] = append(a.handles[opened], call.Return.(int64))
		return nil
	}
	return flatten(a.Result, call.Return)
}

func failures(r *rig) {
	outcomes := map[plan.Failure]int{plan.FailureRefused: refused, plan.FailureNoAnswer: noAnswer, plan.FailureStatus: status}
	for _, call := range r.calls {
		result := call.Wrapper.Result
		if result.Check == plan.CheckNever {
			continue
		}
		r.load(hostlink.Table{})
		a, want := r.prepare(call), []any{outcomes[result.Failure]}
		got := r.expecting(call.Slot, func(seen *hostlink.Call) {
			a.arrived(seen)
			seen.Conclude(false)
			text := []any{""}
			for _, sink := range call.Wrapper.With(plan.RoleSink) {
				if item := a.giveItem(seen, sink); sink == result.Text {
					text = item
				}
			}
			if result.Failure == plan.FailureStatus {
				want = append(want, seen.Return, text[0])
			}
			want = append(want, a.fillInOut(seen)...)
		}, a.request()...)
		r.want(call.Slot.Name+": failure", got, want)
		if len(call.Wrapper.Callbacks) > 0 || call.Wrapper.Closes() != nil {
			r.wantLive("after a refused "+call.Slot.Name, 0)
		}
	}
}

func silentSinks(r *rig) {
	for _, call := range r.calls {
		if sinks := call.Wrapper.With(plan.RoleSink); len(sinks) > 0 && call.Wrapper.OutputOf(sinks[0]).Count == plan.CountOne {
			a := r.prepare(call)
			r.want(call.Slot.Name+": success with no item", r.expecting(call.Slot, a.arrived, a.request()...), []any{noAnswer})
		}
	}
}

func methods(r *rig) {
	for i, receiver := range r.Plan.Receivers {
		for j, method := range receiver.Methods {
			r.flavor = []flavor{distinct, lowest, highest}[j%3]
			a, constructor := r.prepare(r.calls[method.Func.Slot.Ordinal]), j%max(len(receiver.Constructors), 1)
			fields, request := []any(nil), []any{opMethod, i, constructor, j}
			if receiver.Handle == nil {
				var given []any
				fields, given = r.construct(receiver.Constructors[constructor])
				request = append(request, given...)
			}
			for k, expr := range method.Args {
				if expr.Kind == plan.ExprMember || expr.Kind == plan.ExprField && fields != nil {
					a.args[method.Func.Inputs[k].Index] = r.evaluate(expr, fields)
				}
			}
			a.succeedWith(append(request, a.inputs(method.Params)...), func(results []any) []any {
				if method.AsBool {
					return []any{results[0] != 0.0 && results[0] != int64(0)}
				}
				return results
			})
		}
	}
}

func (r *rig) construct(constructor *plan.Constructor) (fields, given []any) {
	var params []any
	for _, param := range constructor.Params {
		shape := testhost.ShapeOf(r.Plan, "", param.Value.C, param.Value)
		params = append(params, r.sample(shape))
		given = append(given, flatten(shape, params[len(params)-1])...)
	}
	for _, value := range constructor.Values {
		fields = append(fields, r.evaluate(value, params))
	}
	return fields, given
}

// evaluate gives what the host should see of an expression, whose fields or parameters are in scope.
func (r *rig) evaluate(expr *plan.Expr, scope []any) any {
	switch expr.Kind {
	case plan.ExprField, plan.ExprParam:
		return scope[expr.Index]
	case plan.ExprMember:
		return expr.Member.Value.Int.Int64()
	case plan.ExprRecord:
		var fields []any
		for _, field := range expr.Fields {
			fields = append(fields, r.evaluate(field, scope))
		}
		return fields
	default:
		return hostlink.Zero(testhost.ShapeOf(r.Plan, "", expr.Value.C, expr.Value))
	}
}
