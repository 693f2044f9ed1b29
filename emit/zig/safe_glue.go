package zigemit

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// glue prints, for each signature in each role, a function that makes what the host calls.
func (g *generator) glue() {
	w, printed := safeSource(), map[string]bool{}
	for _, wrapper := range g.plan.Funcs {
		for _, arg := range wrapper.With(plan.RoleSink, plan.RoleStream, plan.RoleCallback) {
			if name := glueName(arg); !printed[name] {
				printed[name] = true
				w.Blank()
				t := g.newTrampoline(w, arg.Signature)
				map[plan.Role]func(string){plan.RoleSink: t.gather, plan.RoleStream: t.stream, plan.RoleCallback: t.callback}[arg.Role](name)
			}
		}
	}
	g.files["src/glue.zig"] = w.File()
	w = safeSource()
	for _, sink := range g.plan.Uses(plan.RoleReply) {
		g.reply(w, sink)
	}
	g.files["src/replies.zig"] = w.File()
}

func glueName(arg *plan.Arg) string {
	return map[plan.Role]string{plan.RoleSink: "gather", plan.RoleStream: "stream", plan.RoleCallback: "call"}[arg.Role] + arg.Signature.Name.Pascal(nil)
}

func replyName(sink *plan.Signature) string { return emit.Pascal(sink.Name.With("reply")) }

type trampoline struct {
	*names
	w         *emit.Writer
	signature *plan.Signature
	// params declares the C parameters, and args has their names.
	params, args []string
}

func (g *generator) newTrampoline(w *emit.Writer, signature *plan.Signature) trampoline {
	params, args := g.rawParams(signature.Func, g.container("at", "call", "function", "kept", "result", "run", "state"), "raw.")
	return trampoline{g.names, w, signature, params, args}
}

// maker prints a function that gives a C function, whose body the last argument prints.
func (t trampoline) maker(name string, params []string, body func()) {
	t.w.OpenList("pub fn "+name+"(", append([]string{"comptime at: usize"}, params...), ") "+t.rawType(t.signature.C, "raw.")+" {")
	if len(params) > 0 {
		t.w.Line("if (@TypeOf(function) == @TypeOf(null)) return null;")
	}
	t.w.Open("return struct {")
	t.w.OpenList("fn call(", t.params, ") "+t.funcTail(t.signature.Func, "raw.")+" {")
	body()
	t.w.Close("}")
	t.w.Close("}.call;")
	t.w.Close("}")
}

func (t trampoline) value(input *plan.Arg) string {
	if input.Role == plan.RoleReply {
		return fmt.Sprintf("api.%s{ .sink = %s, .context = %s }", replyName(input.Signature), t.args[input.Index], t.args[input.Of])
	}
	return t.fromRaw(input.Value, t.args[input.Index], hostLength(input.Value, func(i int) string { return t.args[i] }))
}

func (t trampoline) gather(name string) {
	t.maker(name, nil, func() {
		values, item := emit.Map(t.signature.Inputs, t.value), t.signature.Item
		t.w.Linef("const state = rt.place(rt.Gather(%s), %s, at);", t.safeType(item), t.args[t.signature.User().Index])
		if len(values) == 1 {
			t.w.Linef("state.put(%s);", values[0])
			return
		}
		for i, field := range item.Record.Fields {
			values[i] = "." + t.safe[&field.Decl] + " = " + values[i]
		}
		t.w.List("state.put(.{ ", values, " });")
	})
}

func (t trampoline) stream(name string) {
	t.maker(name, []string{"comptime Context: type", "comptime function: anytype"}, func() {
		t.w.Linef("const state = rt.place(rt.Stream(Context), %s, at);", t.args[t.signature.User().Index])
		t.w.Line("state.result catch return;")
		t.w.List("const result: anyerror!void = function(", append([]string{"state.context"}, emit.Map(t.signature.Inputs, t.value)...), ");")
		t.w.Open("result catch {")
		t.w.Line("state.result = result;")
		t.w.Close("};")
	})
}

// callback prints the C function, which is one for all, and the function that binds a context's type.
func (t trampoline) callback(name string) {
	callback, w, suffix := t.signature, t.w, t.signature.Name.Pascal(nil)
	params, args := slices.Clone(t.params), slices.Clone(t.args)
	target := "dispatchGroup(Run" + suffix + ", at, "
	if user := callback.User(); user != nil {
		params, args = slices.Delete(params, user.Index, user.Index+1), slices.Delete(args, user.Index, user.Index+1)
		target = "dispatch(Run" + suffix + ", @intFromPtr(" + t.args[user.Index] + "), at, "
	}
	params = slices.Insert(params, 0, "kept: *rt.registry.Kept")
	result := "anyerror!" + t.rawResult(callback.Func, "raw.")
	w.List("const Run"+suffix+" = *const fn (", params, ") "+result+";")
	w.Blank()
	t.maker(name, nil, func() {
		rules := braces([]string{fmt.Sprint(".main = ", callback.Thread == plan.ThreadMain), fmt.Sprint(".quiet = ", callback.NoCalls)})
		w.Linef("return rt.registry.%s%s, %s, %s);", target, rules, t.fallback(), braces(args))
	})
	w.Blank()
	w.Open("pub fn bind%s(comptime Context: type, comptime function: anytype) *const anyopaque {", suffix)
	w.Open("return &struct {")
	w.OpenList("fn run(", params, ") "+result+" {")
	leading := []string{"kept.contextAs(Context)"}
	if !callback.NoCalls {
		leading = append(leading, "kept.host")
	}
	if values := slices.Concat(leading, emit.Map(callback.Inputs, t.value)); callback.Result == nil {
		w.List("return function(", values, ");")
	} else {
		w.List("const result: anyerror!"+t.safeType(callback.Result)+" = function(", values, ");")
		w.Linef("return %s;", t.toRaw(callback.Result, "(try result)"))
	}
	w.Close("}")
	w.Close("}.run;")
	w.Close("}")
}

func (t trampoline) fallback() string {
	callback := t.signature
	switch scalar, _ := t.plan.Index.ScalarOf(callback.Func.Result); {
	case callback.Result == nil:
		return "{}"
	case scalar.Class == ir.Bool:
		return fmt.Sprint(callback.Fallback != 0)
	}
	return fmt.Sprintf("@as(%s, %d)", t.rawResult(callback.Func, "raw."), callback.Fallback)
}

func (g *generator) reply(w *emit.Writer, sink *plan.Signature) {
	name, named := replyName(sink), g.container("function", "send").args(sink.Inputs)
	limits := g.plan.Limits(sink.Args)
	g.export("replies.zig", name, true)
	doc(w, sink.Doc, "One of the host's sinks, which must not outlive the callback.")
	w.Open("pub const %s = struct {", name)
	w.Lines([]string{"sink: " + g.rawType(sink.C, "raw.") + ",", "context: ?*anyopaque,"})
	doc(w, "Passes one item to the host.")
	w.OpenList("pub fn send(", append([]string{"self: " + name}, emit.Map(sink.Inputs, func(input *plan.Arg) string {
		return named[input] + ": " + g.givenType(input.Value)
	})...), ") "+map[bool]string{true: "error{InvalidArgument}!"}[len(limits) > 0]+"void {")
	for _, limit := range limits {
		w.Linef("if (%s) return error.InvalidArgument;", g.breach(limit, named[limit.Arg]))
	}
	w.Line("const function = self.sink orelse return;")
	w.List("function(", emit.Map(sink.Args, func(arg *plan.Arg) string {
		switch arg.Role {
		case plan.RoleUser:
			return "self.context"
		case plan.RoleLength:
			return countToRaw(sink.Args[arg.Of].Value, named[sink.Args[arg.Of]])
		default:
			return g.toRaw(arg.Value, named[arg])
		}
	}), ");")
	w.Close("}")
	w.Close("};")
}
