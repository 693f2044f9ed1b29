package rustemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// wrapperBody prints one wrapper, step by step.
type wrapperBody struct {
	*names
	w       *emit.Writer
	wrapper *plan.Func
	locals  *emit.Scope
	// named has the inputs, and the variables of the outputs.
	named map[*plan.Arg]string
}

func (n *names) newBody(w *emit.Writer, wrapper *plan.Func) wrapperBody {
	locals := n.locals("table", "user", "ret", "context", "item", "closures")
	named := locals.Args(wrapper.Inputs, emit.Snake)
	for _, arg := range wrapper.With(plan.RoleOut, plan.RoleSink) {
		named[arg] = locals.Local(emit.Snake(arg.Name))
	}
	return wrapperBody{n, w, wrapper, locals, named}
}

func (b wrapperBody) params() []string {
	return append([]string{"&self"}, emit.Map(b.wrapper.Inputs, func(input *plan.Arg) string {
		return map[bool]string{true: "mut "}[input.Role == plan.RoleClose] + b.named[input] + ": " + b.inputType(b.wrapper, input)
	})...)
}

func (b wrapperBody) print() {
	start := callDoc(b.w, b.wrapper, emit.WrapperDocs(b.wrapper, closureNotes(b.wrapper)...))
	b.w.Line("#[inline]")
	b.w.OpenList(start+b.safe[&b.wrapper.Decl]+"(", b.params(), ") -> "+b.resultType(b.wrapper)+" {")
	b.admit()
	b.invoke()
	b.conclude()
	b.w.Close("}")
}

// admit prints all that must hold before the host is called.
func (b wrapperBody) admit() {
	b.w.Linef("const SLOT: Slot = Slot::%s;", b.slots[b.wrapper.Slot])
	if closed := b.wrapper.Closes(); closed != nil {
		b.w.Linef("let (%s, _callbacks) = rt::claim(self, SLOT, &mut %[1]s.0)?;", b.named[closed])
	}
	b.w.Line("let table = rt::table(self, SLOT)?;")
	for _, limit := range b.plan.Limits(b.wrapper.Args) {
		b.w.List("rt::require(", []string{"SLOT", b.holds(limit, b.named[limit.Arg]), quote(limit.Message)}, ")?;")
	}
	for _, arg := range b.wrapper.Borrowed() {
		b.w.Linef("let %s = rt::borrow(self, SLOT, &%[1]s.0)?;", b.named[arg])
	}
}

func (b wrapperBody) invoke() {
	wrapper, w := b.wrapper, b.w
	b.keepCallbacks()
	var sinks, after []string
	args := emit.Map(wrapper.Args, func(arg *plan.Arg) string {
		name := b.named[arg]
		switch arg.Role {
		case plan.RoleSelf:
			return "rt::this(self)"
		case plan.RoleUser:
			return "user.pointer()"
		case plan.RoleContext:
			return "rt::erase(&mut context)"
		case plan.RoleLength:
			return b.countToRaw(arg.C.Type, wrapper.Args[arg.Of].Value, b.named[wrapper.Args[arg.Of]])
		case plan.RoleOut:
			b.declareOut(arg)
			return "&mut " + name
		case plan.RoleInOut:
			filled := b.locals.Local(strings.TrimRight(name, "_") + "_raw")
			w.Linef("let mut %s = %s.to_raw();", filled, name)
			after = append(after, fmt.Sprintf("*%s = %s;", name, b.fromRaw(arg.Value, filled, "")))
			return "&mut " + filled
		case plan.RoleSink:
			w.Linef("let mut %s = rt::Gather::<%s>::new(%t);", name, b.ownedType(arg.Signature.Item), wrapper.OutputOf(arg).Count == plan.CountMany)
			sinks = append(sinks, "rt::erase(&mut "+name+")")
			return fmt.Sprintf("Some(glue::%s::<%d>)", glueName(wrapper, arg), len(sinks)-1)
		case plan.RoleStream:
			function := b.locals.Local(strings.TrimRight(name, "_") + "_fn")
			w.Linef("let mut %s = rt::Stream::new(%s);", name, map[bool]string{true: name, false: "Some(" + name + ")"}[arg.Optional])
			w.Linef("let %s = glue::%s::<%d, _>(&%s);", function, glueName(wrapper, arg), len(sinks), name)
			sinks, after = append(sinks, "rt::erase(&mut "+name+")"), append(after, name+".finish();")
			return function
		case plan.RoleCallback:
			place := wrapper.Place(arg)
			if wrapper.NoUser {
				place = wrapper.Slot.Ordinal
			}
			return fmt.Sprintf("Some(glue::%s::<%d>)", glueName(wrapper, arg), place)
		default:
			b.bind(w, arg.Value, name)
			if arg.Value.ByPointer {
				w.Linef("let %s = %[1]s.to_raw();", name)
				return b.address(arg, name)
			}
			return b.toRaw(arg.Value, name)
		}
	})
	if len(sinks) > 0 {
		w.Linef("let mut context = [%s];", emit.Join(sinks))
	}
	binding := ""
	if wrapper.Result.Check != plan.CheckNever || wrapper.Result.Value != nil {
		binding = "let ret = "
	}
	unsafeCall(w, binding, "table."+b.callOf(b.plan.Table, wrapper.Slot.Name), args, "?;")
	w.Lines(after)
}

func (b wrapperBody) address(arg *plan.Arg, name string) string {
	if b.plan.Index.Pointee(arg.C.Type).Const {
		return "&" + name
	}
	return "&mut { " + name + " }"
}

func (b wrapperBody) declareOut(arg *plan.Arg) {
	name, pointee := b.named[arg], b.plan.Index.Resolve(arg.C.Type).Elem
	b.w.Linef("let mut %s: %s = %s;", name, b.rawType(pointee, "raw::"), b.zero(pointee))
	if record := arg.Value.Record; record != nil && record.Size != nil {
		b.w.Linef("%s.%s = %s;", name, b.fields[record.Size.C], cast("size_of_val(&"+name+")", "usize", b.scalarOf(record.Size.C.Type)))
	}
}

func (b wrapperBody) keepCallbacks() {
	wrapper := b.wrapper
	if len(wrapper.Callbacks) == 0 {
		return
	}
	keep := map[bool]string{true: "Once", false: "Always"}[wrapper.Keep == plan.KeepOnce]
	if wrapper.NoUser {
		keep = "Group(SLOT.ordinal())"
	}
	b.w.List("let closures = vec![", emit.Map(wrapper.Callbacks, func(arg *plan.Arg) string {
		return fmt.Sprintf("rt::%s::<glue::%s>(Box::new(%s))", holder(wrapper), closureAlias(wrapper, arg.Signature), b.named[arg])
	}), "];")
	b.w.Linef("let user = rt::keep(self, SLOT.name(), rt::Keep::%s, closures);", keep)
	if wrapper.NoUser {
		b.w.Open("if !user.leads() {")
		b.w.Line("user.commit();")
		b.w.Line("return Ok(());")
		b.w.Close("}")
	}
}

// conclude prints all that follows the call: the failure, then the results.
func (b wrapperBody) conclude() {
	wrapper := b.wrapper
	if wrapper.Result.Check != plan.CheckNever {
		b.w.Open("if %s {", b.failed())
		b.failure()
		b.w.Close("}")
	}
	if len(wrapper.Callbacks) > 0 && wrapper.Opens() == nil {
		b.w.Line("user.commit();")
	}
	results := emit.Map(wrapper.Outputs, b.output)
	if only, fallible := strings.CutSuffix(tuple(results), "?"); fallible {
		b.w.Line(only)
	} else {
		b.w.Linef("Ok(%s)", tuple(results))
	}
}

func (b wrapperBody) failed() string {
	result, returned := b.wrapper.Result, b.wrapper.Slot.Func.Result
	scalar, isScalar := b.plan.Index.ScalarOf(returned)
	switch {
	case result.Check == plan.CheckNotFound:
		return "!ret." + b.fields[result.Found]
	case b.plan.Index.FuncOf(returned) != nil:
		return "ret.is_none()"
	case !isScalar:
		return "ret.is_null()"
	case scalar.Class == ir.Bool:
		return "!ret"
	}
	return "ret " + map[plan.Check]string{plan.CheckNegative: "<", plan.CheckNonZero: "!=", plan.CheckZero: "=="}[result.Check] + " " + b.zero(returned)
}

func (b wrapperBody) failure() {
	result := b.wrapper.Result
	if result.Failure != plan.FailureStatus {
		b.w.Linef("return Err(Error::%s { slot: SLOT.name() });", map[plan.Failure]string{plan.FailureRefused: "Refused", plan.FailureNoAnswer: "NoAnswer"}[result.Failure])
		return
	}
	returned, name, text := b.scalarOf(b.wrapper.Slot.Func.Result), "None", "String::new()"
	if status := result.Status; status != nil {
		name = fmt.Sprintf("%s(%s).name()", b.safe[&status.Decl], cast("ret", returned, rustScalar(status.Scalar.Name)))
	}
	if result.Text != nil {
		text = b.named[result.Text] + ".message()"
	}
	b.w.List("return Err(Error::Status { ", []string{"slot: SLOT.name()", "code: " + cast("ret", returned, "i64"), "name: " + name, "text: " + text}, " });")
}

func (b wrapperBody) output(output *plan.Output) string {
	arg, value := output.Arg, output.Value
	switch {
	case arg == nil && b.wrapper.Opens() != nil:
		user := map[bool]string{true: "user.commit()", false: "0"}[len(b.wrapper.Callbacks) > 0]
		return fmt.Sprintf("%s(rt::open(self, %s, %s))", b.ownedType(value), cast("ret", b.carrier(value), "u64"), user)
	case arg == nil && value.Kind == plan.KindCString:
		return "rt::utf8(SLOT, unsafe { " + b.fromRaw(value, "ret", "") + " })?"
	case arg == nil:
		return b.fromRaw(value, "ret", "")
	case arg.Role == plan.RoleOut:
		return b.fromRaw(value, b.named[arg], "")
	}
	return fmt.Sprintf("%s.%s(SLOT)?", b.named[arg], output.Count)
}
