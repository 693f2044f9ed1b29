package goemit

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

const safeShim = "safe_shim.gen.h"

// shim prints the C half of the wrappers. What several share is printed before its first use, so that an
// appended slot only adds to the end.
type shim struct {
	*names
	*emit.Writer
	printed map[string]bool
}

func (g *generator) safeShim() {
	s := shim{g.names, emit.NewSource(), map[string]bool{}}
	s.Line("// Each wrapper makes one call into C. That call checks the thread, gathers the sinks' items and")
	s.Line("// returns all outputs by value.")
	s.Blank()
	s.Linef("#include %q", rawShim)
	s.Line(`#include "safe_runtime.gen.h"`)
	if entry := g.plan.Entry; entry != nil && entry.VTable != nil {
		s.vtable(entry.VTable)
	}
	for _, wrapper := range g.plan.Funcs {
		s.wrapper(wrapper)
	}
	g.files[safeShim] = s.File()
}

func (s shim) first(name string) bool {
	seen := s.printed[name]
	s.printed[name] = true
	return !seen
}

// checksInShim is false for a wrapper that must know the thread before it changes its own state.
func (n *names) checksInShim(wrapper *plan.Func) bool {
	return n.plan.ChecksThread(wrapper) && wrapper.Closes() == nil && !wrapper.NoUser
}

// returned is the type in which a slot's return value crosses.
func (n *names) returned(wrapper *plan.Func) cType {
	if value := wrapper.Result.Value; value != nil {
		return n.carrier(value)
	}
	if n.plan.Index.Pointee(wrapper.Slot.Func.Result) != nil {
		return cAddress
	}
	return n.cType(wrapper.Slot.Func.Result)
}

// passed is the type in which C passes a parameter of a slot or of a signature.
func (n *names) passed(arg *plan.Arg) cType {
	switch {
	case arg.Role == plan.RoleLength:
		return n.cType(arg.C.Type)
	case arg.Value == nil:
		return cAddress
	case arg.Role == plan.RoleOut || arg.Value.ByPointer && !arg.Value.Record.Lent:
		return cType{c: "void *"}
	}
	return n.carrier(arg.Value)
}

// shimResults gives the members of the struct that a wrapper's C half returns.
func (n *names) shimResults(wrapper *plan.Func) []string {
	var members []string
	if n.checksInShim(wrapper) {
		members = append(members, "bool wrong_thread")
	}
	if result := n.returned(wrapper); result != cVoid {
		members = append(members, result.declare("ret"))
	}
	for _, arg := range wrapper.With(plan.RoleOut, plan.RoleInOut) {
		members = append(members, n.carrier(arg.Value).declare(cName(arg.C.Name)))
	}
	if sinks := wrapper.With(plan.RoleSink); len(sinks) > 0 {
		members = append(members, fmt.Sprintf("struct pg_items sinks[%d]", len(sinks)))
	}
	return members
}

func (s shim) wrapper(wrapper *plan.Func) {
	params, args, setup := []string{"uintptr_t fn"}, []string(nil), []string(nil)
	for _, arg := range wrapper.Args {
		name := cName(arg.C.Name)
		switch arg.Role {
		case plan.RoleOut, plan.RoleInOut:
			if arg.Role == plan.RoleInOut {
				params, setup = append(params, s.carrier(arg.Value).declare(name)), append(setup, fmt.Sprintf("r.%s = %s;", name, name))
			} else if record := arg.Value.Record; record != nil && record.Size != nil {
				setup = append(setup, fmt.Sprintf("r.%s.%s = sizeof r.%s;", name, cName(record.Size.C.Name), name))
			}
			name = "&r." + name
		case plan.RoleContext:
			name = "(uintptr_t)&context"
		case plan.RoleSink, plan.RoleStream, plan.RoleCallback:
			function := "(uintptr_t)" + s.trampoline(wrapper, arg)
			if arg.Optional {
				params, function = append(params, "bool "+name), name+" ? "+function+" : 0"
			}
			name = function
		case plan.RoleIn:
			params = append(params, s.carrier(arg.Value).declare(name))
			if arg.Value.ByPointer {
				name = "&" + name
			}
		default:
			params = append(params, s.passed(arg).declare(name))
		}
		args = append(args, name)
	}
	if len(wrapper.With(plan.RoleStream)) > 0 {
		params = append(params, "uintptr_t stream")
	}
	s.wrapperBody(wrapper, params, setup, cCall(wrapper.Slot.Func, s.returned(wrapper), emit.Map(wrapper.Args, s.passed), args))
}

func (s shim) wrapperBody(wrapper *plan.Func, params, setup []string, invoke string) {
	name, result, members := "pg_call_"+wrapper.Slot.Name, "void", s.shimResults(wrapper)
	if len(members) > 0 {
		result = "struct pg_result_" + wrapper.Slot.Name
		cStruct(s.Writer, result, members)
	}
	cFunction(s.Writer, result+" "+name, params)
	if len(members) > 0 {
		s.Line(result + " r = {0};")
	}
	s.Lines(setup)
	if s.checksInShim(wrapper) {
		s.Open("if (!pg_on_main()) {")
		s.Line("r.wrong_thread = true;")
		s.Line("return r;")
		s.Close("}")
	}
	var context []string
	streams := len(wrapper.With(plan.RoleStream)) > 0
	if len(wrapper.With(plan.RoleSink)) > 0 {
		context = append(context, ".sinks = r.sinks")
	}
	if streams {
		s.Line("struct pg_items batch = {0};")
		context = append(context, ".batch = &batch", ".stream = stream")
	}
	if len(context) > 0 {
		s.Linef("struct pg_context context = {%s};", emit.Join(context))
	}
	if s.returned(wrapper) != cVoid {
		invoke = "r.ret = " + invoke
	}
	s.Line(invoke + ";")
	if streams {
		s.Line("pg_flush(&context);")
		s.Line("free(batch.heap);")
	}
	if len(members) > 0 {
		s.Line("return r;")
	}
	s.Close("}")
}

func (s shim) vtable(vtable *plan.VTable) {
	steps := []*ir.Field{vtable.Enable, vtable.Disable, vtable.Unload}
	for i, step := range steps {
		if step == nil {
			continue
		}
		cFunction(s.Writer, "bool "+convention(s.plan.Index.FuncOf(step.Type))+"pg_step_"+step.Name, []string{"uintptr_t instance"})
		s.Line("bool succeeded = false;")
		s.Line("pg_enter_main();")
		s.Linef("pg_dispatch(instance, %d, &succeeded);", i+1)
		s.Line("return succeeded;")
		s.Close("}")
	}
	cFunction(s.Writer, "void pg_fill_vtable", []string{"void *out", "uintptr_t instance", "uint64_t version", "uint64_t flags"})
	s.Linef("%s *vtable = out;", cRecord(vtable.Struct).c)
	values := []string{"sizeof *vtable", "version", "flags"}
	for i, field := range []*ir.Field{vtable.Size, vtable.Version, vtable.Flags} {
		if field != nil {
			s.Linef("vtable->%s = %s;", cName(field.Name), values[i])
		}
	}
	if field := vtable.Instance; field != nil {
		s.Linef("vtable->%s = (%s)instance;", cName(field.Name), s.cType(field.Type).c)
	}
	for _, step := range slices.DeleteFunc(steps, func(step *ir.Field) bool { return step == nil }) {
		s.Linef("vtable->%s = (uintptr_t)pg_step_%s;", cName(step.Name), step.Name)
	}
	s.Close("}")
}
