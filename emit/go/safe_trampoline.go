package goemit

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

// trampoline prints, unless it has been, the C function that the host gets for a sink or a callback.
func (s shim) trampoline(wrapper *plan.Func, arg *plan.Arg) string {
	signature, place := arg.Signature, wrapper.Place(arg)
	kind := string(arg.Role)
	if arg.Role == plan.RoleSink {
		kind = map[bool]string{true: "all", false: "last"}[wrapper.OutputOf(arg).Count == plan.CountMany]
	}
	name := fmt.Sprintf("pg_%s%d_%s", kind, place, signature.Name.Snake())
	if wrapper.NoUser && arg.Role == plan.RoleCallback {
		name = "pg_group_" + wrapper.Slot.Name
	}
	if !s.first(name) {
		return name
	}
	if arg.Role == plan.RoleCallback {
		s.callback(name, wrapper, arg)
		return name
	}
	s.gatherer(signature)
	s.begin(name, signature)
	s.Linef("struct pg_context *context = (struct pg_context *)%s;", cName(signature.User().C.Name))
	items := "context->batch"
	if arg.Role == plan.RoleSink {
		items = fmt.Sprintf("&context->sinks[%d]", place)
	}
	if kind == "last" {
		s.Linef("context->sinks[%d].len = 0;", place)
	}
	s.Linef("pg_gather_%s(%s, %d, %s);", signature.Name.Snake(), items, place, emit.Join(emit.Map(signature.Values(), argName)))
	if arg.Role == plan.RoleStream {
		s.Open("if (context->batch->len >= PG_BATCH_SIZE) {")
		s.Line("pg_flush(context);")
		s.Close("}")
	}
	s.Close("}")
	return name
}

func argName(arg *plan.Arg) string { return cName(arg.C.Name) }

func (s shim) declared(arg *plan.Arg) string { return s.passed(arg).declare(argName(arg)) }

func (s shim) begin(name string, signature *plan.Signature) {
	params := emit.Map(signature.Args, s.declared)
	if len(params) == 0 {
		params = []string{"void"}
	}
	cFunction(s.Writer, s.cType(signature.Func.Result).declare(convention(signature.Func)+name), params)
}

// gatherer prints a sink's item, in which a string or an array is its length, and the function that
// appends one.
func (s shim) gatherer(sink *plan.Signature) {
	item := "struct pg_item_" + sink.Name.Snake()
	if !s.first(item) {
		return
	}
	members, values, tails := []string{"uint32_t place"}, []string{"place"}, []string(nil)
	for _, input := range sink.Inputs {
		name := argName(input)
		if !input.Value.Borrows() {
			members, values = append(members, s.declared(input)), append(values, name)
			continue
		}
		first, length, size := s.extent(sink, input)
		members, values = append(members, "size_t "+name), append(values, length)
		tails = append(tails, fmt.Sprintf("pg_put(items, %s, item.%s%s);", first, name, size))
	}
	cStruct(s.Writer, item, members)
	cFunction(s.Writer, "void pg_gather_"+sink.Name.Snake(), append([]string{"struct pg_items *items", "uint32_t place"}, emit.Map(sink.Values(), s.declared)...))
	s.Linef("%s item = {%s};", item, emit.Join(values))
	s.Linef("*(%s *)pg_reserve(items, sizeof item) = item;", item)
	s.Lines(tails)
	s.Close("}")
}

// extent spells where an input's elements start, how many there are, and the factor that makes that bytes.
func (s shim) extent(sink *plan.Signature, input *plan.Arg) (first, length, size string) {
	first = argName(input)
	switch value := input.Value; value.Kind {
	case plan.KindCString:
		return first, fmt.Sprintf("PG_LENGTH(%s, strlen(%s))", first, first), ""
	case plan.KindSlice:
		count := "1"
		if value.Length.Of != plan.NoIndex {
			count = argName(sink.Args[value.Length.Of])
		}
		length = fmt.Sprintf("PG_LENGTH(%s, %s)", first, count)
		if value.Length.Factor > 1 {
			length += fmt.Sprintf(" * %d", value.Length.Factor)
		}
		return first, length, " * sizeof(" + s.cType(value.Elem.Scalar).c + ")"
	default:
		view := s.plan.View
		ptr := first + "." + cName(view.Ptr.Name)
		return ptr, fmt.Sprintf("PG_LENGTH(%s, %s.%s)", ptr, first, cName(view.Len.Name)), ""
	}
}

func (s shim) callback(name string, wrapper *plan.Func, arg *plan.Arg) {
	signature := arg.Signature
	frame, values := "struct pg_frame_"+signature.Name.Snake(), emit.Map(signature.Args, argName)
	members := emit.Map(signature.Args, s.declared)
	if signature.Result != nil {
		members, values = append(members, s.carrier(signature.Result).declare("ret")), append(values, fmt.Sprint(signature.Fallback))
	} else if len(members) == 0 {
		members, values = []string{"char unused"}, []string{"0"}
	}
	if s.first(frame) {
		cStruct(s.Writer, frame, members)
		for _, reply := range signature.Replies() {
			s.reply(reply.Signature)
		}
	}
	id := fmt.Sprint(groupID(wrapper))
	if !wrapper.NoUser {
		id = argName(signature.User())
	}
	s.begin(name, signature)
	s.Linef("%s frame = {%s};", frame, emit.Join(values))
	if signature.Thread == plan.ThreadMain {
		s.Line("pg_enter_main();")
	}
	s.Linef("pg_dispatch(%s, %d, &frame);", id, wrapper.Place(arg))
	if signature.Result != nil {
		s.Line("return frame.ret;")
	}
	s.Close("}")
}

// groupID stands for the callbacks of a slot that has no user pointer. All other ids are even.
func groupID(wrapper *plan.Func) int { return 2*wrapper.Slot.Ordinal + 1 }

func (s shim) reply(sink *plan.Signature) {
	name := "pg_reply_" + sink.Name.Snake()
	if !s.first(name) {
		return
	}
	cFunction(s.Writer, "void "+name, append([]string{"uintptr_t fn"}, emit.Map(sink.Args, s.declared)...))
	s.Open("if (fn != 0) {")
	s.Line(cCall(sink.Func, cVoid, emit.Map(sink.Args, s.passed), emit.Map(sink.Args, argName)) + ";")
	s.Close("}")
	s.Close("}")
}
