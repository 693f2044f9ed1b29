package rustemit

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

var entryParams = map[plan.EntryParam]string{plan.EntryTable: "table", plan.EntrySelf: "this", plan.EntryVTable: "vtable"}

func (g *generator) safeEntry() {
	entry, w := g.plan.Entry, safeSource()
	declare := func(path string) []string {
		params := make([]string, len(entry.Params))
		for i, role := range entry.Params {
			params[i] = entryParams[role] + ": " + g.rawType(entry.Func.Params[i].Type, path)
		}
		return params
	}
	w.Linef("/// Exports `%s`, which loads the given [`Mod`].", entry.Symbol)
	w.Line("#[macro_export]")
	w.Open("macro_rules! export_mod {")
	w.Open("($mod:ty) => {")
	w.Linef("#[unsafe(export_name = %s)]", quote(entry.Symbol))
	w.OpenList("unsafe "+extern(entry.Func)+" fn piergen_entry_point(", declare("$crate::raw::"), ") -> bool {")
	unsafeCall(w, "", "$crate::load_mod::<$mod>", emit.Map(entry.Params, func(role plan.EntryParam) string { return entryParams[role] }), "")
	w.Close("}")
	w.Close("};")
	w.Close("}")
	if entry.ClientFlag != nil {
		doc(w, "Whether the mod is built for a client, which takes the feature client.")
		w.Line(`pub const IS_CLIENT: bool = cfg!(feature = "client");`)
	}
	w.Blank()
	w.Comment("/// ", []string{"The body of the entry point.", "", "# Safety", "", "Only the host calls it, on its main thread."})
	w.Line("#[doc(hidden)]")
	w.OpenList("pub unsafe fn load_mod<M: Mod>(", declare("raw::"), ") -> bool {")
	w.Line("rt::begin_load();")
	w.Line("rt::end_load();")
	w.Line("let table = unsafe { Table::from_ptr(table) };")
	w.Linef("let main = unsafe { MainThread::attach(table%s) };", map[bool]string{true: ", this"}[g.plan.Self != nil])
	w.Open("if let Some(refusal) = refusal(table) {")
	w.Line("rt::report(Some(&main), &refusal);")
	w.Line("return false;")
	w.Close("}")
	g.fillVTable(w, entry)
	w.Close("}")
	g.handshake(w, entry, emit.RefusalsOf(entry, "the feature client"))
	g.files["src/entry.rs"] = w.File()
}

func (g *generator) fillVTable(w *emit.Writer, entry *plan.Entry) {
	vtable := entry.VTable
	if vtable == nil {
		w.Line("rt::load::<M>(&main, |_| ())")
		return
	}
	steps := []struct {
		name  string
		field *ir.Field
	}{{"enable", vtable.Enable}, {"disable", vtable.Disable}, {"unload", vtable.Unload}}
	for _, step := range steps {
		if step.field != nil {
			w.Open("%s fn %s<M: Mod>(instance: *mut c_void) -> bool {", extern(g.plan.Index.FuncOf(step.field.Type)), step.name)
			w.Linef("rt::%s::<M>(instance)", step.name)
			w.Close("}")
		}
	}
	w.Open("rt::load::<M>(&main, |%sinstance| unsafe {", map[bool]string{true: "_"}[vtable.Instance == nil])
	set := func(field *ir.Field, value string) {
		if field != nil {
			w.Linef("(*vtable).%s = %s;", g.fields[field], value)
		}
	}
	set(vtable.Size, "size_of::<raw::"+g.raw[vtable.Struct.Name]+">() as _")
	if vtable.Version != nil {
		set(vtable.Version, g.constantAs(entry.Version, vtable.Version))
	}
	if vtable.Flags != nil && entry.ClientFlag != nil {
		set(vtable.Flags, "if IS_CLIENT { "+g.constantAs(entry.ClientFlag, vtable.Flags)+" } else { 0 }")
	}
	set(vtable.Instance, "instance")
	for _, step := range steps {
		set(step.field, "Some("+step.name+"::<M>)")
	}
	w.Close("})")
}

func (g *generator) constantAs(constant *ir.Constant, field *ir.Field) string {
	return cast("raw::"+g.constants[constant.Name], g.scalarOf(constant.Type), g.scalarOf(field.Type))
}

func (g *generator) handshake(w *emit.Writer, entry *plan.Entry, refusals emit.Refusals) {
	refuse := func(condition, message string) {
		w.Open("if %s {", condition)
		w.Linef("return Some(%s);", message)
		w.Close("}")
	}
	read := func(local string, field *ir.Field) {
		w.Open("let Some(%s) = table.%s() else {", local, g.callOf(g.plan.Table, field.Name))
		w.Line("return Some(SHORT.into());")
		w.Close("};")
	}
	doc(w, "Says why the mod cannot load on this host, if it cannot.")
	w.Line("#[allow(unused_variables)]")
	w.Open("fn refusal(table: Table) -> Option<String> {")
	w.Linef("const SHORT: &str = %s;", quote(refusals.Short))
	if entry.Reach != nil {
		refuse("table.reach_slot(Slot::"+g.slots[entry.Reach]+").is_err()", "SHORT.into()")
	}
	if entry.HostVersion != nil && entry.Version != nil {
		read("version", entry.HostVersion)
		refuse("version < "+g.constantAs(entry.Version, entry.HostVersion), "format!("+quote(refusals.Version[0]+"{version}"+refusals.Version[1])+")")
	}
	if entry.HostFlags != nil && entry.ClientFlag != nil {
		read("flags", entry.HostFlags)
		w.Linef("let host_is_client = flags & %s != 0;", g.constantAs(entry.ClientFlag, entry.HostFlags))
		refuse("IS_CLIENT && !host_is_client", quote(refusals.NeedsClient)+".into()")
		refuse("!IS_CLIENT && host_is_client", quote(refusals.NeedsServer)+".into()")
	}
	w.Line("None")
	w.Close("}")
}
