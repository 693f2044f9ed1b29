// Package testhost prints a C11 program that plays the host for a mod. The program includes the ABI's real
// header, so the C compiler lays the table out, and not the IR.
package testhost

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Name is the target's name on the command line.
const Name = "testhost"

// Generate prints the host. It includes the headers by the given names, which the compiler must find.
func Generate(p *plan.Plan, headers []string) (emit.Files, error) {
	if p.Entry == nil {
		return nil, errors.New("a test host needs an entry point; describe it under [entry] in piergen.toml")
	}
	files := emit.Files{}
	for _, name := range []string{"host.c", "platform.c", "wire.c", "host.h"} {
		files["piergen_"+name] = emit.Fixed("testhost/"+name, `"host.h"`, `"piergen_host.h"`)
	}
	w := printer{emit.NewSource(), p}
	w.Lines([]string{"#include <stdio.h>", "#include <string.h>", "", `#include "piergen_host.h"`, ""})
	for _, header := range headers {
		if strings.ContainsAny(header, "\"\\\n") {
			return nil, fmt.Errorf("an #include cannot name the file %q; rename it", header)
		}
		w.Linef(`#include "%s"`, header)
	}
	w.entry()
	for _, signature := range p.Signatures {
		w.invoker(signature)
	}
	calls := Calls(p)
	for _, call := range calls {
		if call.Slot.Func.Unsupported == "" {
			w.slot(call)
		}
	}
	w.lists()
	w.fillTable()
	files["piergen_slots.c"] = w.File()
	return files, nil
}

func argument(i int) string { return fmt.Sprint("a", i) }

// open begins a function with a C signature, whose parameters are a0, a1 and so on.
func (p printer) open(name string, signature *ir.Func) {
	var params []string
	for i, param := range signature.Params {
		params = append(params, p.declare(param.Type, argument(i)))
	}
	if signature.Convention != "" {
		name = "__" + signature.Convention + " " + name
	}
	p.Blank()
	p.Open("static %s {", p.declare(signature.Result, name+"("+cmp.Or(emit.Join(params), "void")+")"))
}

// record writes the start of a stub, up to the exchange.
func (p printer) record(ordinal int, args []*Shape, leave string) {
	p.Line("th_call call;")
	p.Open("if (!th_begin(&call, %d, %d)) {", ordinal, len(args))
	p.Line(leave)
	p.Close("}")
	if len(args) > 0 {
		p.Line("th_out *out = &call.out;")
	}
	for i, arg := range args {
		p.put(arg, argument(i), argument)
	}
}

func (p printer) slot(call Call) {
	p.open("th_slot_"+call.Slot.Name, call.Slot.Func)
	result, leave := call.Result, "return result;"
	switch unscripted := call.Outcome(call.SucceedsUnscripted()); {
	case p.plan.Index.Resolve(result.C).Kind == ir.KindVoid:
		leave = "return;"
	case result.Kind == Int || result.Kind == Float || result.Kind == Address:
		p.Linef("%s = (%s)(intptr_t)%d;", p.declare(result.C, "result"), p.declare(result.C, ""), unscripted)
	default:
		p.Linef("%s = {0};", p.declare(result.C, "result"))
	}
	p.record(call.Slot.Ordinal, call.Args, leave)
	p.Open("if (th_exchange(&call)) {")
	p.Line("th_in *in = &call.in;")
	if lends(result) {
		p.Lines([]string{"static th_loans until_the_next_call;", "th_loans *loans = &until_the_next_call;", "size_t len;", "th_poison(loans);"})
	}
	p.get(result, "result")
	for i, out := range call.Outs {
		place := argument(call.Wrapper.With(plan.RoleOut, plan.RoleInOut)[i].Index)
		p.Open("if (th_has_value(in)) {")
		p.get(out, "(*"+place+")")
		p.Close("}")
	}
	p.Close("}")
	p.Line("th_end(&call);")
	if leave != "return;" {
		p.Line(leave)
	}
	p.Close("}")
}

// invoker prints the function that calls a sink or a callback. It reports the result, then each struct
// that it lent by pointer.
func (p printer) invoker(signature *plan.Signature) {
	name := signature.Name.Snake()
	for _, reply := range signature.Replies() {
		p.open(fmt.Sprintf("th_reply%d_%s", reply.Index, name), reply.Signature.Func)
		p.record(-1-reply.Index, ArgShapes(p.plan, reply.Signature.Args), "return;")
		p.Lines([]string{"th_exchange(&call);", "th_end(&call);"})
		p.Close("}")
	}
	p.Blank()
	p.Open("static void th_invoke_%s(uintptr_t function, th_in *in, th_out *out, th_loans *loans) {", name)
	p.Lines([]string{"size_t len;", "(void)in, (void)loans, (void)len;"})
	shapes, args := ArgShapes(p.plan, signature.Args), []string(nil)
	var lent []int
	for i, shape := range shapes {
		args = append(args, argument(i))
		switch {
		case signature.Args[i].Role == plan.RoleReply:
			p.Linef("%s = th_get_int(in) ? th_reply%d_%s : NULL;", p.declare(shape.C, args[i]), i, name)
		case shape.ByPointer:
			lent = append(lent, i)
			p.lend(shape, args[i])
		default:
			p.Linef("%s = {0};", p.declare(shape.C, args[i]))
			p.get(shape, args[i])
		}
	}
	invoke := fmt.Sprintf("((%s)function)(%s)", p.declare(signature.C, ""), emit.Join(args))
	p.Linef("th_put_list(out, %d);", 1+len(lent))
	if signature.Result == nil {
		p.Line(invoke + ";")
	}
	p.put(ShapeOf(p.plan, "", signature.Func.Result, nil), invoke, nil)
	for _, i := range lent {
		whole := *shapes[i]
		whole.ByPointer = false
		p.Linef("memcpy(&%s_whole, %[1]s, %[1]s_size);", args[i])
		p.put(&whole, args[i]+"_whole", nil)
	}
	p.Close("}")
}

// lend gives the mod only as much of a struct as its size field states.
func (p printer) lend(shape *Shape, name string) {
	record := shape.Value.Record
	p.Linef("%s %s_whole = {0};", record.Struct.Spelling, name)
	p.get(shape, name+"_whole")
	size := "sizeof " + name + "_whole"
	if record.Size != nil {
		size = fmt.Sprintf("(size_t)%s_whole.%s < %s ? (size_t)%[1]s_whole.%[2]s : %[3]s", name, record.Size.C.Name, size)
	}
	p.Linef("size_t %s_size = %s;", name, size)
	p.Linef("%s = th_lend(loans, &%s_whole, %[2]s_size);", p.declare(shape.C, name), name)
}

func (p printer) lists() {
	table := p.plan.Index.Structs[p.plan.Table.Name].Spelling
	list := func(declaration string, items []string) {
		p.Blank()
		p.Open("%s = {", declaration)
		for _, item := range items {
			p.Line(item + ",")
		}
		p.Close("};")
	}
	list("th_invoker *const th_invokers[]", append(emit.Map(p.plan.Signatures, func(signature *plan.Signature) string { return "th_invoke_" + signature.Name.Snake() }), "NULL"))
	list("const char *const th_slot_names[]", emit.Map(p.plan.Table.Slots, func(slot *ir.Slot) string { return `"` + slot.Name + `"` }))
	list("const size_t th_slot_offsets[]", emit.Map(p.plan.Table.Slots, func(slot *ir.Slot) string { return "offsetof(" + table + ", " + slot.Name + ")" }))
	p.Blank()
	p.Line("const size_t th_slot_count = sizeof th_slot_offsets / sizeof th_slot_offsets[0];")
}
