package zigemit

import (
	"cmp"
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// wrapperBody prints one wrapper, step by step.
type wrapperBody struct {
	call
	w *emit.Writer
	// bound has the variable that holds an argument's C form or its state.
	bound                  map[*plan.Arg]string
	table, id, ret, places string
}

func newBody(w *emit.Writer, c call) wrapperBody {
	local := c.locals.local
	return wrapperBody{c, w, map[*plan.Arg]string{}, local("table"), local("kept_id"), local("ret"), local("places")}
}

func (b wrapperBody) bind(arg *plan.Arg, suffix string) string {
	b.bound[arg] = b.locals.local(emit.Snake(arg.Name) + suffix)
	return b.bound[arg]
}

func (b wrapperBody) print() {
	doc(b.w, emit.WrapperDocs(b.wrapper, b.notes()...)...)
	b.w.OpenList("pub fn "+b.safe[&b.wrapper.Decl]+"(", b.params("Host"), ") "+b.resultType(b.wrapper)+" {")
	b.keep()
	b.admit()
	b.invoke()
	b.conclude()
	b.w.Close("}")
}

// keep comes first, so that the context is released however the call fails.
func (b wrapperBody) keep() {
	wrapper := b.wrapper
	if len(wrapper.Callbacks) == 0 && wrapper.Opens() == nil {
		return
	}
	how, context, runs := map[bool]string{true: ".once", false: ".always"}[wrapper.Keep == plan.KeepOnce], "{}", "&.{}"
	if wrapper.NoUser {
		how = fmt.Sprintf(".{ .group = %d }", wrapper.Slot.Ordinal)
	}
	if len(wrapper.Callbacks) > 0 {
		context, runs = b.context, "comptime &"+braces(emit.Map(wrapper.Callbacks, func(arg *plan.Arg) string {
			return fmt.Sprintf("glue.bind%s(@TypeOf(%s), %s)", arg.Signature.Name.Pascal(nil), b.context, b.named[arg])
		}))
	}
	b.w.List("const "+b.id+" = try rt.registry.keep(", []string{"self", quote(wrapper.Slot.Name), how, context, runs}, ");")
	b.w.Linef("errdefer rt.registry.release(%s);", b.id)
}

// admit prints all that must hold before the host is called.
func (b wrapperBody) admit() {
	wrapper, w := b.wrapper, b.w
	w.Linef("const %s = try self.load.%s();", b.table, map[bool]string{true: "mainThread", false: "anyThread"}[b.plan.ChecksThread(wrapper)])
	for _, limit := range b.plan.Limits(wrapper.Args) {
		w.Linef("if (%s) return error.InvalidArgument;", b.breach(limit, b.named[limit.Arg]))
	}
	if closed := wrapper.Closes(); closed != nil {
		w.Linef("const %s = try rt.registry.claim(%s.kept_id);", b.bind(closed, "_state"), b.named[closed])
		w.Linef("defer rt.registry.finish(%s);", b.bound[closed])
		b.bound[closed] += ".raw"
	}
	for _, arg := range wrapper.Borrowed() {
		w.Linef("const %s = try rt.registry.borrow(%s.kept_id);", b.bind(arg, "_raw"), b.named[arg])
		w.Linef("defer rt.registry.giveBack(%s.kept_id);", b.named[arg])
	}
	if wrapper.NoUser {
		w.Linef("if (!rt.registry.leads(%d, %s)) return;", wrapper.Slot.Ordinal, b.id)
	}
}

func (b wrapperBody) invoke() {
	wrapper, w := b.wrapper, b.w
	var places []string
	args := emit.Map(wrapper.Args, func(arg *plan.Arg) string {
		switch arg.Role {
		case plan.RoleSelf:
			return "@ptrFromInt(self.load.this)"
		case plan.RoleUser:
			return "@ptrFromInt(" + b.id + ")"
		case plan.RoleContext:
			return "@ptrCast(&" + b.places + ")"
		case plan.RoleLength:
			return countToRaw(wrapper.Args[arg.Of].Value, b.named[wrapper.Args[arg.Of]])
		case plan.RoleSink, plan.RoleStream:
			function := b.sinkState(arg, len(places))
			places = append(places, "&"+b.bound[arg])
			return function
		case plan.RoleCallback:
			if wrapper.NoUser {
				return fmt.Sprintf("glue.%s(%d)", glueName(arg), wrapper.Slot.Ordinal)
			}
			return fmt.Sprintf("glue.%s(%d)", glueName(arg), wrapper.Place(arg))
		default:
			return b.valueArg(arg)
		}
	})
	if len(places) > 0 {
		w.Linef("var %s = [_]*anyopaque%s;", b.places, braces(places)[1:])
	}
	binding := "const " + b.ret + " = "
	if wrapper.Result.Check == plan.CheckNever && wrapper.Result.Value == nil {
		binding = map[bool]string{false: "_ = "}[b.rawResult(wrapper.Slot.Func, "") == "void"]
	}
	w.List(binding+"try "+b.table+"."+b.callOf(b.plan.Table, wrapper.Slot.Name)+"(", args, ");")
}

func (b wrapperBody) sinkState(arg *plan.Arg, place int) string {
	if arg.Role == plan.RoleStream {
		b.w.Linef("var %s: rt.Stream(@TypeOf(%s)) = .{ .context = %[2]s };", b.bind(arg, "_state"), b.context)
		return fmt.Sprintf("glue.%s(%d, @TypeOf(%s), %s)", glueName(arg), place, b.context, b.named[arg])
	}
	all := map[bool]string{true: ", .keep_all = true"}[b.wrapper.OutputOf(arg).Count == plan.CountMany]
	b.w.Linef("var %s: rt.Gather(%s) = .{ .gpa = %s%s };", b.bind(arg, ""), b.safeType(arg.Signature.Item), b.gpa, all)
	b.w.Linef("defer %s.deinit();", b.bound[arg])
	return fmt.Sprintf("glue.%s(%d)", glueName(arg), place)
}

func (b wrapperBody) valueArg(arg *plan.Arg) string {
	value, name := arg.Value, b.named[arg]
	switch {
	case arg.Role == plan.RoleOut:
		pointee := b.plan.Index.Resolve(arg.C.Type).Elem
		b.w.Linef("var %s: %s = %s;", b.bind(arg, ""), b.rawType(pointee, "raw."), b.zero(pointee))
		if record := value.Record; record != nil && record.Size != nil {
			b.w.Linef("%s.%s = @sizeOf(@TypeOf(%[1]s));", b.bound[arg], b.fields[record.Size.C])
		}
		return "&" + b.bound[arg]
	case value.ByPointer:
		b.w.Linef("var %s = %s.toRaw();", b.bind(arg, "_raw"), name)
		return "&" + b.bound[arg]
	case value.Kind == plan.KindSlice && value.Elem.Borrows():
		b.w.Linef("const %s = try rt.views(%s, %s);", b.bind(arg, "_raw"), b.gpa, name)
		b.w.Linef("defer %s.free(%s);", b.gpa, b.bound[arg])
	}
	return b.toRaw(value, cmp.Or(b.bound[arg], name))
}

// conclude prints all that follows the call: the failures, then the results.
func (b wrapperBody) conclude() {
	wrapper, w := b.wrapper, b.w
	for _, arg := range wrapper.With(plan.RoleInOut) {
		w.Linef("%s.* = %s;", b.named[arg], b.fromRaw(arg.Value, b.bound[arg], ""))
	}
	for _, arg := range wrapper.With(plan.RoleStream) {
		w.Linef("try %s.result;", b.bound[arg])
	}
	b.fail()
	for _, arg := range wrapper.With(plan.RoleSink) {
		w.Linef("try %s.check(%t);", b.bound[arg], wrapper.OutputOf(arg).Count == plan.CountOne)
	}
	switch results := emit.Map(wrapper.Outputs, b.output); len(results) {
	case 0:
	case 1:
		w.Linef("return %s;", results[0])
	default:
		w.Linef("return %s;", braces(results))
	}
}

func (b wrapperBody) fail() {
	switch result := b.wrapper.Result; {
	case result.Check == plan.CheckNever:
	case result.Failure != plan.FailureStatus:
		b.w.Linef("if (%s) return error.%s;", b.failed(), map[plan.Failure]string{plan.FailureRefused: "Refused", plan.FailureNoAnswer: "NoAnswer"}[result.Failure])
	default:
		text, out := `""`, b.locals.local("details")
		if result.Text != nil {
			text = b.bound[result.Text] + `.takeLast() orelse ""`
		}
		b.w.Open("if (%s) {", b.failed())
		b.w.Linef("if (%s) |%s| %[2]s.* = .{ .code = rt.cast(%s, %s), .text = %s };", b.failure, out, b.statusType(), b.ret, text)
		b.w.Line("return error.Status;")
		b.w.Close("}")
	}
}

func (b wrapperBody) failed() string {
	result := b.wrapper.Result
	switch scalar, isScalar := b.plan.Index.ScalarOf(b.wrapper.Slot.Func.Result); {
	case result.Check == plan.CheckNotFound:
		return "!" + b.ret + "." + b.fields[result.Found]
	case !isScalar:
		return b.ret + " == null"
	case scalar.Class == ir.Bool:
		return "!" + b.ret
	}
	return b.ret + map[plan.Check]string{plan.CheckNegative: " < 0", plan.CheckNonZero: " != 0", plan.CheckZero: " == 0"}[result.Check]
}

func (b wrapperBody) output(output *plan.Output) string {
	arg, value := output.Arg, output.Value
	switch {
	case arg == nil && b.wrapper.Opens() != nil:
		return fmt.Sprintf(".{ .host = self, .kept_id = rt.registry.open(%s, %s) }", b.id, b.handleNumber(value, b.ret, "u64"))
	case arg == nil && value.Kind == plan.KindCString:
		return "try rt.dupe(" + b.gpa + ", " + b.fromRaw(value, b.ret, "") + ")"
	case arg == nil:
		return b.fromRaw(value, b.ret, "")
	case arg.Role == plan.RoleOut:
		return b.fromRaw(value, b.bound[arg], "")
	}
	return b.bound[arg] + map[plan.Count]string{plan.CountOne: ".takeLast().?", plan.CountMaybe: ".takeLast()", plan.CountMany: ".takeAll()"}[output.Count]
}
