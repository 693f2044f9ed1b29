package zigemit

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// driver prints the calls of the conformance suite's driver. They read from i and write to o.
type driver struct {
	*names
	*emit.Writer
}

func driverCalls(p *plan.Plan) string {
	d := driver{newNames(p), &emit.Writer{}}
	d.Open("fn callRaw(t: api.Table, ordinal: i64, i: *Reader, o: *Writer) void { switch (ordinal) {")
	for _, slot := range p.Table.Slots {
		args := emit.Map(slot.Func.Params, func(param *ir.Param) string { return "i.get(" + d.rawType(param.Type, "raw.") + ")" })
		d.Linef("%d => if (o.outcome(t.%s(%s), t.whyNotProvided(.%s))) |r| o.put(r),", slot.Ordinal, d.callOf(p.Table, slot.Name), emit.Join(args), slot.Name)
	}
	d.Close("else => unreachable, } }")
	d.Open("const safe_calls = [_]*const fn (*Reader, *Writer) void{")
	for _, wrapper := range p.Funcs {
		d.Open("struct { fn run(i: *Reader, o: *Writer) void { use(i);")
		d.call("host."+d.safe[&wrapper.Decl], &plan.Method{Func: wrapper, Params: wrapper.Inputs})
		d.Close("} }.run,")
	}
	d.Close("};")
	d.Open("const receivers = [_]*const fn (i64, i64, *Reader, *Writer) void{")
	for _, receiver := range p.Receivers {
		d.receiver(receiver)
	}
	d.Close("};")
	d.Open("fn printName(index: i64, i: *Reader, o: *Writer) void { switch (index) {")
	for i, enum := range p.Enums {
		d.Linef("%d => putName(i.get(%s), o),", i, d.typeName(&enum.Decl))
	}
	d.Close("else => unreachable, } }")
	return d.String()
}

func (d driver) get(value *plan.Value) string {
	if value.Kind == plan.KindRecord {
		return "i.get(" + d.typeName(&value.Record.Decl) + ")"
	}
	return "i.get(" + d.safeType(value) + ")"
}

func (d driver) put(value *plan.Value, expr string) string {
	switch {
	case value.Kind == plan.KindSlice:
		return "o.list(" + expr + ");"
	case value.Handle != nil && value.Handle.Closer != nil:
		return "Held(" + d.safeType(value) + ").store(" + expr + ");"
	}
	return "o.put(" + expr + ");"
}

func (d driver) receiver(receiver *plan.Receiver) {
	d.Open("struct { fn run(constructor: i64, index: i64, i: *Reader, o: *Writer) void { use(constructor); use(i);")
	if receiver.Handle != nil {
		d.Linef("const self = Held(%s).take(0, false).?;", d.typeName(&receiver.Handle.Decl))
	} else {
		d.Open("const self = switch (constructor) {")
		for i, constructor := range receiver.Constructors {
			d.Linef("%d => host.%s(%s),", i, d.safe[&constructor.Decl], emit.Join(emit.Map(constructor.Params, func(param *plan.Field) string { return d.get(param.Value) })))
		}
		d.Close("else => unreachable, };")
	}
	d.Open("switch (index) {")
	for i, method := range receiver.Methods {
		d.Open("%d => {", i)
		d.call("self."+d.safe[&method.Decl], method)
		d.Close("},")
	}
	d.Close("else => unreachable, }")
	d.Close("} }.run,")
}

func (d driver) call(callee string, method *plan.Method) {
	wrapper, after := method.Func, ""
	c := call{names: d.names, wrapper: wrapper, gpa: "gpa", context: "&token", failure: "&failure"}
	if slices.ContainsFunc(method.Params, isFunction) {
		d.Line("var token: Token = undefined;")
	}
	args := emit.Map(method.Params, func(input *plan.Arg) string {
		name := fmt.Sprint("p", input.Index)
		switch {
		case input.Signature != nil:
			d.Linef("token.ids[%d] = i.int();", input.Index)
			d.closure(name, input)
		case input.Value.Handle != nil && input.Value.Handle.Closer != nil:
			d.Linef("const %s = Held(%s).take(i.int(), %t) orelse return o.int(11);", name, d.safeType(input.Value), input.Role == plan.RoleClose)
		case input.Role == plan.RoleInOut:
			d.Linef("var %s = %s;", name, d.get(input.Value))
			name, after = "&"+name, d.put(input.Value, name)
		default:
			d.Linef("const %s = %s;", name, d.get(input.Value))
		}
		return name
	})
	if len(wrapper.Callbacks) > 0 {
		c.context = "token.keep()"
	}
	if wrapper.Result.Failure == plan.FailureStatus {
		d.Linef("var failure: api.Failure(%s) = undefined;", c.statusType())
		after = "if (result) |_| {} else |err| if (err == error.Status) { o.put(failure); gpa.free(failure.text); }" + after
	}
	invoke := callee + "(" + emit.Join(c.around(method.Params, slices.Clone(args), nil)) + ")"
	if optional := slices.IndexFunc(method.Params, func(input *plan.Arg) bool { return input.Optional }); optional >= 0 {
		args[optional] = "null"
		invoke = fmt.Sprintf("if (token.ids[%d] < 0) %s(%s) else %s", method.Params[optional].Index, callee, emit.Join(c.around(method.Params, args, nil)), invoke)
	}
	d.Linef("const result = %s;", invoke)
	d.Open("if (o.outcome(result, host.whyNotProvided(.%s))) |r| { use(r);", wrapper.Slot.Name)
	for i, output := range wrapper.Outputs {
		d.output(output, map[bool]string{true: "r", false: fmt.Sprintf("r[%d]", i)}[len(wrapper.Outputs) == 1])
	}
	d.Close("}")
	d.Line(after)
}

func (d driver) output(output *plan.Output, expr string) {
	switch {
	case output.Count == plan.CountMany:
		d.Linef("o.list(%s.items); %[1]s.deinit(gpa);", expr)
	case output.Count == plan.CountMaybe:
		d.Linef(`o.put(%s orelse ""); o.put(%[1]s != null); gpa.free(%[1]s orelse "");`, expr)
	case !output.Value.Borrows():
		d.Line(d.put(output.Value, expr))
	case output.Value.Kind == plan.KindRecord:
		d.Linef("o.put(%s); %[1]s.deinit(gpa);", expr)
	default:
		d.Linef("%s gpa.free(%s);", d.put(output.Value, expr), expr)
	}
}

func (d driver) closure(name string, arg *plan.Arg) {
	signature, params, result := arg.Signature, []string{"context: *Token"}, "void"
	if !signature.Sink && !signature.NoCalls {
		params = append(params, "_: api.Host")
	}
	var reports, acts []string
	for _, input := range signature.Inputs {
		name := fmt.Sprint("a", input.Index)
		if input.Role == plan.RoleReply {
			params = append(params, name+": api."+replyName(input.Signature))
			acts = append(acts, fmt.Sprintf("for (0..@intCast(answer.int())) |_| %s.send(answer%s);", name, d.get(input.Signature.Item)[1:]))
			continue
		}
		params = append(params, name+": "+d.safeType(input.Value))
		if input.Value.Kind != plan.KindRecord {
			reports = append(reports, "out"+d.put(input.Value, name)[1:])
			continue
		}
		for _, field := range input.Value.Record.Visible() {
			getter := name + "." + d.safe[&field.Decl] + "()"
			if input.Value.Record.Settable(field) {
				acts = append(acts, fmt.Sprintf("%s.set%s(answer%s) catch {};", name, field.Name.Pascal(nil), d.get(field.Value)[1:]))
			} else if field.Value.Mutable {
				acts = append(acts, "for ("+getter+", 0..) |*cell, n| cell.* = @intCast(n % 100 + 7);")
			}
			reports = append(reports, fmt.Sprintf("if (out.outcome(@as(anyerror!%s, %s), .host_too_old)) |v| out%s", d.safeType(field.Value), getter, d.put(field.Value, "v")[1:]))
		}
	}
	if signature.Result != nil {
		result, acts = d.safeType(signature.Result), append(acts, "return answer"+d.get(signature.Result)[1:]+";")
	}
	d.Open("const %s = struct { fn function(%s) !%s {", name, emit.Join(params), result)
	d.Linef("var out: Writer = .{}; out.int(context.ids[%d]);", arg.Index)
	d.Lines(reports)
	d.Linef("var answer = try ask(context.ids[%d], &out); defer answer.arena.deinit();", arg.Index)
	d.Lines(acts)
	d.Close("} }.function;")
}
