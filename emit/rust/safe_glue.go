package rustemit

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

// glue prints the functions that the host calls, each before all that later slots need.
func (g *generator) glue() {
	w, printed := safeSource(), map[string]bool{}
	for _, wrapper := range g.plan.Funcs {
		for _, arg := range wrapper.With(plan.RoleSink, plan.RoleStream, plan.RoleCallback) {
			name := glueName(wrapper, arg)
			if printed[name] {
				continue
			}
			printed[name] = true
			w.Blank()
			t := g.newTrampoline(w, arg.Signature)
			switch arg.Role {
			case plan.RoleSink:
				t.gather(name)
			case plan.RoleStream:
				t.stream(name)
			default:
				t.callback(name, wrapper)
			}
		}
	}
	g.files["src/glue.rs"] = w.File()
}

func glueName(wrapper *plan.Func, arg *plan.Arg) string {
	kind := map[plan.Role]string{plan.RoleSink: "gather", plan.RoleStream: "stream", plan.RoleCallback: "call"}[arg.Role]
	if arg.Role == plan.RoleCallback && wrapper.Keep == plan.KeepOnce {
		kind = "once"
	}
	return kind + "_" + arg.Signature.Name.Snake()
}

// closureAlias names the type in which the registry holds a callback.
func closureAlias(wrapper *plan.Func, callback *plan.Signature) string {
	return map[bool]string{true: "Once", false: "Call"}[wrapper.Keep == plan.KeepOnce] + callback.Name.Pascal(nil)
}

// closureTrait spells the trait of a closure for a stream, a reply or a callback.
func (n *names) closureTrait(kind string, signature *plan.Signature) string {
	var params []string
	if !signature.Sink && !signature.NoCalls {
		params = append(params, "&"+token(signature.Thread))
	}
	for _, input := range signature.Inputs {
		if input.Role == plan.RoleReply {
			params = append(params, "&dyn "+n.closureTrait("Fn", input.Signature))
		} else {
			params = append(params, n.borrowedType(input.Value, ""))
		}
	}
	if signature.Result != nil {
		return kind + "(" + emit.Join(params) + ") -> " + n.ownedType(signature.Result)
	}
	return kind + "(" + emit.Join(params) + ")"
}

func token(thread plan.Thread) string {
	return map[plan.Thread]string{plan.ThreadMain: "MainThread", plan.ThreadAny: "Host"}[thread]
}

func callbackKind(wrapper *plan.Func) string {
	return map[bool]string{true: "FnOnce", false: "Fn"}[wrapper.Keep == plan.KeepOnce]
}

type trampoline struct {
	*names
	w         *emit.Writer
	signature *plan.Signature
	// params declares the C parameters, and args has their names.
	params, args []string
}

func (g *generator) newTrampoline(w *emit.Writer, signature *plan.Signature) trampoline {
	params, args := g.rawParams(signature.Func, g.locals("sink", "item", "stream", "closure", "kept", "reply"), "raw::")
	return trampoline{g.names, w, signature, params, args}
}

func (t trampoline) open(visibility, name, generics string) {
	t.w.OpenList(fmt.Sprintf("%sunsafe %s fn %s<const AT: usize%s>(", visibility, extern(t.signature.Func), name, generics),
		t.params, ")"+t.arrow(t.signature.Func.Result, "raw::")+" {")
}

// value spells an input as it is lent, with text still as bytes.
func (t trampoline) value(input *plan.Arg) string {
	return t.fromRaw(input.Value, t.args[input.Index], hostLength(input.Value, func(i int) string { return t.args[i] }))
}

func (t trampoline) borrowed(input *plan.Arg) string {
	switch {
	case input.Role == plan.RoleReply:
		return "&" + t.args[input.Index]
	case isText(input.Value):
		return "&rt::lossy(" + t.value(input) + ")"
	}
	return t.value(input)
}

func (t trampoline) user() string { return t.args[t.signature.User().Index] + ".cast()" }

func (t trampoline) gather(name string) {
	values := emit.Map(t.signature.Inputs, func(input *plan.Arg) string {
		switch {
		case isText(input.Value):
			return "sink.text(unsafe { " + t.value(input) + " })"
		case input.Value.Borrows():
			return "unsafe { " + t.value(input) + " }.to_vec()"
		}
		return t.value(input)
	})
	item := t.signature.Item
	t.open("pub(crate) ", name, "")
	t.w.Linef("let sink = unsafe { rt::place::<rt::Gather<%s>>(%s, AT) };", t.ownedType(item), t.user())
	if len(values) == 1 {
		t.w.Linef("let item = %s;", values[0])
	} else {
		for i, field := range item.Record.Fields {
			if name := t.safe[&field.Decl]; name != values[i] {
				values[i] = name + ": " + values[i]
			}
		}
		t.w.List("let item = "+t.ownedType(item)+" { ", values, " };")
	}
	t.w.Line("sink.put(item);")
	t.w.Close("}")
}

// stream prints a function that gives the trampoline for a closure's type, or none for no closure.
func (t trampoline) stream(name string) {
	bound := ", F: " + t.closureTrait("FnMut", t.signature)
	t.w.OpenList("pub(crate) fn "+name+"<const AT: usize"+bound+">(", []string{"stream: &rt::Stream<F>"}, ") -> "+t.rawType(t.signature.C, "raw::")+" {")
	t.open("", "deliver", bound)
	t.w.Linef("let stream = unsafe { rt::place::<rt::Stream<F>>(%s, AT) };", t.user())
	unsafeCall(t.w, "stream.run(|closure| ", "closure", emit.Map(t.signature.Inputs, t.borrowed), ");")
	t.w.Close("}")
	t.w.Line("stream.closure.as_ref().and(Some(deliver::<AT, F>))")
	t.w.Close("}")
}

func (t trampoline) callback(name string, wrapper *plan.Func) {
	callback, w, alias := t.signature, t.w, closureAlias(wrapper, t.signature)
	w.Linef("pub(crate) type %s = dyn %s;", alias, t.closureTrait(callbackKind(wrapper), callback))
	w.Blank()
	t.open("pub(crate) ", name, "")
	fallback, leave := "()", "return;"
	if callback.Result != nil {
		fallback = t.number(callback.Func.Result, callback.Fallback)
		leave = "return " + fallback + ";"
	}
	for _, input := range callback.Inputs {
		if input.Role == plan.RoleReply {
			t.reply(input)
		} else if input.Value.Kind == plan.KindRecord {
			w.Open("if %s.is_null() {", t.args[input.Index])
			w.Line(leave)
			w.Close("}")
		}
	}
	thread, args := map[plan.Thread]string{plan.ThreadMain: "Main", plan.ThreadAny: "Any"}[callback.Thread], emit.Map(callback.Inputs, t.borrowed)
	if callback.NoCalls {
		thread = map[string]string{"Main": "QuietMain", "Any": "Quiet"}[thread]
	} else {
		args = slices.Insert(args, 0, "&kept.main")
	}
	place := "AT"
	if wrapper.NoUser {
		place = "0"
		w.Open("rt::dispatch_group(AT, rt::Thread::%s, %s, |kept| {", thread, fallback)
	} else {
		w.Open("rt::dispatch(%s, rt::Thread::%s, %s, |kept| {", t.user(), thread, fallback)
	}
	w.Linef("let closure = kept.%s::<%s>(%s);", holder(wrapper), alias, place)
	if result := callback.Result; result == nil || t.toRaw(result, "item") == "item" {
		unsafeCall(w, "", "closure", args, "")
	} else {
		unsafeCall(w, "let item = ", "closure", args, ";")
		w.Line(t.toRaw(result, "item"))
	}
	w.Close("})")
	w.Close("}")
}

func holder(wrapper *plan.Func) string {
	return map[bool]string{true: "single", false: "shared"}[wrapper.Keep == plan.KeepOnce]
}

// reply shadows one of the host's sinks with a closure that calls it.
func (t trampoline) reply(reply *plan.Arg) {
	sink, name, w := reply.Signature, t.args[reply.Index], t.w
	named := t.locals(append(slices.Clone(t.args), "reply")...).Args(sink.Inputs, emit.Snake)
	w.Open("let %s = |%s| {", name, emit.Join(emit.Map(sink.Inputs, func(input *plan.Arg) string {
		return named[input] + ": " + t.borrowedType(input.Value, "")
	})))
	for _, limit := range t.plan.Limits(sink.Args) {
		w.Linef("assert!(%s, %s);", t.holds(limit, named[limit.Arg]), quote(limit.Message))
	}
	args := emit.Map(sink.Args, func(arg *plan.Arg) string {
		switch arg.Role {
		case plan.RoleUser:
			return t.args[reply.Of]
		case plan.RoleLength:
			return t.countToRaw(arg.C.Type, sink.Args[arg.Of].Value, named[sink.Args[arg.Of]])
		default:
			t.bind(w, arg.Value, named[arg])
			return t.toRaw(arg.Value, named[arg])
		}
	})
	w.Open("if let Some(reply) = %s {", name)
	unsafeCall(w, "", "reply", args, "")
	w.Close("}")
	w.Close("};")
}

// bind shadows an input with its C form, if that needs memory of its own.
func (n *names) bind(w *emit.Writer, value *plan.Value, name string) {
	switch {
	case value.Kind == plan.KindCString:
		w.Linef("let %s = rt::c_string(%[1]s);", name)
	case value.Kind == plan.KindSlice && value.Elem.Borrows():
		w.Linef("let %s: Vec<_> = %[1]s.iter().map(rt::view).collect();", name)
	}
}
