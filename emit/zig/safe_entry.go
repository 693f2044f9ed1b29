package zigemit

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

var entryParams = map[plan.EntryParam]string{plan.EntryTable: "host_table", plan.EntrySelf: "mod_handle", plan.EntryVTable: "vtable"}

func (g *generator) safeEntry() {
	entry, w := g.plan.Entry, safeSource()
	g.files["src/runtime/lifecycle.zig"] = emit.Fixed("zig/lifecycle.zig")
	g.export("runtime/lifecycle.zig", "panic", false)
	g.export("entry.zig", "exportMod", false)
	w.Line(`const lifecycle = @import("runtime/lifecycle.zig");`)
	doc(w, "Exports `"+entry.Symbol+"`. Call it in a `comptime` block.", emit.Wrap(
		"Each load starts from `Mod{}`. The type has any of `load`, `enable`, `disable` and `unload`, each a",
		"`pub fn (self: *Mod, host: Host) !void`. They run on the main thread, and an error is logged and fails the step."))
	if entry.ClientFlag != nil {
		w.Comment("/// ", []string{"A mod for a client declares `pub const is_client = true`."})
	}
	w.Open("pub fn exportMod(comptime Mod: type) void {")
	w.Linef("@export(&Entry(Mod).main, .{ .name = %s });", quote(entry.Symbol))
	w.Close("}")
	w.Blank()
	w.Open("fn Entry(comptime Mod: type) type {")
	w.Open("return struct {")
	w.Line("const steps = lifecycle.Steps(Mod);")
	w.Line(`const is_client = @hasDecl(Mod, "is_client") and Mod.is_client;`)
	g.entryPoint(w, entry)
	g.handshake(w, entry, emit.RefusalsOf(entry, "is_client set (-Dclient)"))
	w.Close("};")
	w.Close("}")
	g.files["src/entry.zig"] = w.File()
}

func (g *generator) entryPoint(w *emit.Writer, entry *plan.Entry) {
	params := make([]string, len(entry.Params))
	for i, role := range entry.Params {
		params[i] = entryParams[role] + ": " + g.rawType(entry.Func.Params[i].Type, "raw.")
	}
	w.Blank()
	w.OpenList("fn main(", params, ") "+g.funcTail(entry.Func, "raw.")+" {")
	w.Line("lifecycle.end();")
	w.Linef("const host: api.Host = .attach(.fromPtr(host_table)%s);", map[bool]string{true: ", mod_handle"}[g.plan.Self != nil])
	w.Line("if (!accepts(host)) return false;")
	vtable := entry.VTable
	if vtable == nil {
		w.Line("return steps.start(host);")
		w.Close("}")
		return
	}
	set := func(field *ir.Field, value string) {
		if field != nil {
			w.Linef("vtable.?.%s = %s;", g.fields[field], value)
		}
	}
	set(vtable.Size, "@sizeOf(raw."+g.raw[vtable.Struct.Name]+")")
	if entry.Version != nil {
		set(vtable.Version, "raw."+g.constants[entry.Version.Name])
	}
	if entry.ClientFlag != nil {
		set(vtable.Flags, "if (is_client) raw."+g.constants[entry.ClientFlag.Name]+" else 0")
	}
	set(vtable.Instance, "@ptrCast(&steps.instance)")
	names, steps := []string{"enable", "disable", "unload"}, []*ir.Field{vtable.Enable, vtable.Disable, vtable.Unload}
	for i, step := range steps {
		set(step, names[i])
	}
	w.Line("return steps.start(host);")
	w.Close("}")
	for i, step := range steps {
		if step != nil {
			w.Blank()
			w.Open("fn %s(_: ?*anyopaque) %s {", names[i], g.funcTail(g.plan.Index.FuncOf(step.Type), "raw."))
			w.Linef("return steps.run(%q);", names[i])
			w.Close("}")
		}
	}
}

func (g *generator) handshake(w *emit.Writer, entry *plan.Entry, refusals emit.Refusals) {
	read := func(local string, field *ir.Field) {
		w.Linef("const %s = host.rawTable().%s() orelse return refuse(host, short, .{});", local, g.callOf(g.plan.Table, field.Name))
	}
	w.Blank()
	w.Open("fn accepts(host: api.Host) bool {")
	w.Linef("const short = %s;", quote(refusals.Short))
	needed := "1"
	if entry.Reach != nil {
		needed = figure(entry.Reach.MinStructSizes)
	}
	w.Linef("if (host.rawTable().byte_gate.size < %s) return refuse(host, short, .{});", needed)
	if entry.HostVersion != nil && entry.Version != nil {
		read("version", entry.HostVersion)
		w.Linef("if (version < raw.%s) return refuse(host, %s, .{version});", g.constants[entry.Version.Name], quote(refusals.Version[0]+"{d}"+refusals.Version[1]))
	}
	if entry.HostFlags != nil && entry.ClientFlag != nil {
		read("flags", entry.HostFlags)
		w.Linef("const host_is_client = flags & raw.%s != 0;", g.constants[entry.ClientFlag.Name])
		w.Linef("if (is_client and !host_is_client) return refuse(host, %s, .{});", quote(refusals.NeedsClient))
		w.Linef("if (!is_client and host_is_client) return refuse(host, %s, .{});", quote(refusals.NeedsServer))
	}
	w.Line("return true;")
	w.Close("}")
	w.Blank()
	w.Open("fn refuse(host: api.Host, comptime format: []const u8, args: anytype) bool {")
	w.Line("rt.report(host, format, args);")
	w.Line("return false;")
	w.Close("}")
}
