package zigemit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
	"github.com/piergen/piergen/templates"
)

func (g *generator) safeCalls() {
	w := safeSource()
	g.export("host.zig", "Host", true)
	g.logError(w)
	doc(w, "The way to the host, for one load of the mod. Any thread may hold a copy.",
		emit.Wrap("A callback is a function and a context, which is a pointer or `{}`. If the context's type has a",
			"`pub fn onRelease`, it is called once, when the registration has ended or failed."))
	w.Open("pub const Host = struct {")
	locals, self := g.host.inside(), []string{" SELF_PARAM", "", "SELF_VALUE", "0"}
	if handle := g.plan.Self; handle != nil {
		this := locals.local("mod_handle")
		self[1], self[3] = ", "+this+": "+g.rawType(handle, "raw."), "@intFromPtr("+this+")"
	}
	w.Raw(templates.Text("zig/host_head.zig", self...))
	for _, receiver := range g.plan.Receivers {
		for _, constructor := range receiver.Constructors {
			g.constructor(w, receiver, constructor)
		}
	}
	for _, wrapper := range g.plan.Funcs {
		newBody(w, g.newCall(g.host, wrapper, wrapper.Inputs)).print()
	}
	w.Close("};")
	g.files["src/host.zig"] = w.File()
}

func (g *generator) logError(w *emit.Writer) {
	log := g.plan.Log
	if log == nil {
		w.Open("pub fn logError(_: Host, _: [:0]const u8) bool {")
		w.Line("return false;")
	} else {
		w.Open("pub fn logError(host: Host, message: [:0]const u8) bool {")
		w.Linef("%s catch return false;", g.logCall("", log.Error, "message"))
		w.Line("return true;")
	}
	w.Close("}")
}

// logCall spells a call of the log's wrapper on a variable named host, and drops its result.
func (n *names) logCall(before string, level *plan.Member, message string) string {
	log := n.plan.Log
	values := emit.Map(log.Func.Inputs, func(input *plan.Arg) string {
		if input == log.Level {
			return "." + n.safe[&level.Decl]
		}
		return message
	})
	args := call{wrapper: log.Func, failure: "null"}.around(log.Func.Inputs, values, nil)
	return map[bool]string{true: "_ = "}[len(log.Func.Outputs) > 0] + before + "host." + n.safe[&log.Func.Decl] + "(" + emit.Join(args) + ")"
}

// call has the parameters of a wrapper, or of a method that forwards to one. Beside the plan's inputs Zig
// needs an allocator for what it returns, a context for its functions, and a place for a failing status.
type call struct {
	*names
	wrapper               *plan.Func
	inputs                []*plan.Arg
	locals                namespace
	named                 map[*plan.Arg]string
	gpa, context, failure string
}

func (n *names) newCall(space namespace, wrapper *plan.Func, inputs []*plan.Arg) call {
	locals := space.inside()
	named := locals.args(inputs)
	return call{n, wrapper, inputs, locals, named, locals.local("gpa"), locals.local("context"), locals.local("failure")}
}

func allocates(wrapper *plan.Func) bool {
	return wrapper.TakesTexts() || slices.ContainsFunc(wrapper.Outputs, func(output *plan.Output) bool {
		return output.Value.Borrows() || output.Arg != nil && output.Arg.Role == plan.RoleSink
	})
}

func isFunction(input *plan.Arg) bool { return input.Signature != nil }

// around puts Zig's own parameters around those of the inputs. With types it declares them.
func (c call) around(inputs []*plan.Arg, values, types []string) []string {
	own := []string{c.gpa, c.context, c.failure}
	for i, ownType := range types {
		own[i] += ": " + ownType
	}
	if first := slices.IndexFunc(inputs, isFunction); first >= 0 {
		values = slices.Insert(values, first, own[1])
	}
	if allocates(c.wrapper) {
		values = slices.Insert(values, 0, own[0])
	}
	if c.wrapper.Result.Failure == plan.FailureStatus {
		values = append(values, own[2])
	}
	return values
}

func (c call) params(owner string) []string {
	declared := emit.Map(c.inputs, func(input *plan.Arg) string {
		if isFunction(input) {
			return "comptime " + c.named[input] + ": anytype"
		}
		return c.named[input] + ": " + c.givenType(input.Value)
	})
	return slices.Insert(c.around(c.inputs, declared, []string{"std.mem.Allocator", "anytype", "?*api.Failure(" + c.statusType() + ")"}), 0, "self: "+owner)
}

func (c call) statusType() string {
	if status := c.wrapper.Result.Status; status != nil {
		return c.typeName(&status.Decl)
	}
	return "i64"
}

// notes says what Zig's types do not: the form of each function, and who frees what.
func (c call) notes() []string {
	var notes []string
	for _, input := range c.wrapper.With(plan.RoleStream, plan.RoleCallback) {
		params, result := []string{"context"}, "void"
		if signature := input.Signature; !signature.Sink && !signature.NoCalls {
			params = append(params, "host: Host")
		}
		for _, param := range input.Signature.Inputs {
			if param.Role == plan.RoleReply {
				params = append(params, param.Name.Snake()+": "+replyName(param.Signature))
			} else {
				params = append(params, param.Name.Snake()+": "+c.plainType(param.Value))
			}
		}
		if input.Signature.Result != nil {
			result = c.plainType(input.Signature.Result)
		}
		notes = append(notes, fmt.Sprintf("`%s` is a `fn (%s) !%s`%s.", c.named[input], emit.Join(params), result, map[bool]string{true: ", or null"}[input.Optional]))
	}
	if allocates(c.wrapper) && slices.ContainsFunc(c.wrapper.Outputs, func(output *plan.Output) bool { return output.Value.Borrows() || output.Count == plan.CountMany }) {
		notes = append(notes, "The caller frees the result.")
	}
	if c.wrapper.Unsafe != "" {
		notes = append(notes, "Unsafe: "+c.wrapper.Unsafe+".")
	}
	return notes
}

func (n *names) plainType(value *plan.Value) string {
	return strings.ReplaceAll(n.safeType(value), "api.", "")
}

// errorSet is open for a wrapper that passes on the errors of a stream's function.
func errorSet(wrapper *plan.Func) string {
	return map[bool]string{true: "anyerror", false: "api.Error"}[len(wrapper.With(plan.RoleStream)) > 0]
}

func (n *names) resultType(wrapper *plan.Func) string {
	types := emit.Map(wrapper.Outputs, func(output *plan.Output) string {
		shape := map[plan.Count]string{plan.CountOne: "%s", plan.CountMaybe: "?%s", plan.CountMany: "api.List(%s)"}[output.Count]
		return fmt.Sprintf(shape, n.safeType(output.Value))
	})
	switch len(types) {
	case 0:
		return errorSet(wrapper) + "!void"
	case 1:
		return errorSet(wrapper) + "!" + types[0]
	}
	return errorSet(wrapper) + "!struct { " + emit.Join(types) + " }"
}
