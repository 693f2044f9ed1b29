package testhost

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

func nameOr(constant *ir.Constant, otherwise string) string {
	if constant == nil {
		return otherwise
	}
	return constant.Name
}

func (p printer) entry() {
	entry, vtable := p.plan.Entry, p.plan.Entry.VTable
	p.Blank()
	p.Linef("const char th_entry_symbol[] = %q;", entry.Symbol)
	p.Linef("const th_settings th_defaults = {sizeof(%s), %s, %s, false};",
		p.plan.Index.Structs[p.plan.Table.Name].Spelling, nameOr(entry.Version, "0"), nameOr(entry.MinVersion, nameOr(entry.Version, "0")))
	if vtable != nil {
		p.Blank()
		p.Line("// A newer mod may fill a longer vtable.")
		p.Linef("static union { %s mod; char room[sizeof(%[1]s) + 512]; } th_vtable;", vtable.Struct.Spelling)
	}
	p.Blank()
	p.Open("bool th_enter(uintptr_t entry, const void *table, void *self, const th_settings *settings, char *problem, size_t size) {")
	p.Line("(void)self, (void)settings;")
	args := emit.Map(entry.Params, func(role plan.EntryParam) string {
		return map[plan.EntryParam]string{plan.EntryTable: "(void *)table", plan.EntrySelf: "self", plan.EntryVTable: "&th_vtable.mod"}[role]
	})
	if vtable != nil {
		p.Line("memset(&th_vtable, 0, sizeof th_vtable);")
	}
	pointer := &ir.Type{Kind: ir.KindPointer, Elem: &ir.Type{Kind: ir.KindFunc, Func: entry.Func}}
	p.refuse(fmt.Sprintf("!((%s)entry)(%s)", p.declare(pointer, ""), emit.Join(args)), entry.Symbol+" returned false; its log may say why")
	if vtable != nil {
		p.handshake(entry, vtable)
	}
	p.Line("return true;")
	p.Close("}")
	p.steps(vtable)
}

func (p printer) refuse(condition, message string, numbers ...string) {
	p.Open("if (%s) {", condition)
	p.Linef("snprintf(problem, size, %s);", emit.Join(append([]string{`"` + message + `"`},
		emit.Map(numbers, func(number string) string { return "(unsigned long long)" + number })...)))
	p.Line("return false;")
	p.Close("}")
}

func (p printer) handshake(entry *plan.Entry, vtable *plan.VTable) {
	member := func(field *ir.Field) string { return "th_vtable.mod." + field.Name }
	var last *ir.Field
	for _, field := range []*ir.Field{vtable.Size, vtable.Version, vtable.Flags, vtable.Instance, vtable.Enable, vtable.Disable, vtable.Unload} {
		if field != nil && (last == nil || field.Offset > last.Offset) {
			last = field
		}
	}
	if vtable.Size != nil {
		p.refuse(fmt.Sprintf("(size_t)%s < offsetof(%s, %s) + sizeof %s", member(vtable.Size), vtable.Struct.Spelling, last.Name, member(last)),
			"its vtable of %llu bytes does not reach "+last.Name+"; set "+vtable.Size.Name+" to its sizeof", member(vtable.Size))
	}
	if vtable.Version != nil {
		version := member(vtable.Version)
		p.refuse("(uint64_t)"+version+" < settings->min_version",
			"it has ABI version %llu, and the host's oldest is %llu; rebuild it with the host's header", version, "settings->min_version")
		p.refuse("(uint64_t)"+version+" > settings->version",
			"it has ABI version %llu, and the host has only %llu; update the host", version, "settings->version")
	}
	if vtable.Flags != nil && entry.ClientFlag != nil {
		isClient := "(" + member(vtable.Flags) + " & " + entry.ClientFlag.Name + ")"
		p.refuse(isClient+" && !settings->client", "it is built for a client, and the host is a server; build it for a server")
		p.refuse("!"+isClient+" && settings->client", "it is built for a server, and the host is a client; build it for a client")
	}
}

func (p printer) steps(vtable *plan.VTable) {
	p.Blank()
	p.Open("bool th_step(int step) {")
	p.Line("(void)step;")
	if vtable != nil {
		instance := "NULL"
		if vtable.Instance != nil {
			instance = "th_vtable.mod." + vtable.Instance.Name
		}
		for i, step := range []*ir.Field{vtable.Enable, vtable.Disable, vtable.Unload} {
			if step != nil {
				p.Open("if (step == %d && th_vtable.mod.%s != NULL) {", i, step.Name)
				p.Linef("return th_vtable.mod.%s(%s);", step.Name, instance)
				p.Close("}")
			}
		}
	}
	p.Line("return true;")
	p.Close("}")
}

func (p printer) fillTable() {
	entry := p.plan.Entry
	p.Blank()
	p.Open("void th_fill_table(void *bytes, const th_settings *settings) {")
	p.Linef("%s *table = memset(bytes, 0, sizeof *table);", p.plan.Index.Structs[p.plan.Table.Name].Spelling)
	p.Linef("table->%s = settings->size;", p.plan.Table.SizeField)
	if entry.HostVersion != nil {
		p.Linef("table->%s = settings->version;", entry.HostVersion.Name)
	}
	if entry.HostFlags != nil && entry.ClientFlag != nil {
		p.Linef("table->%s = settings->client ? %s : 0;", entry.HostFlags.Name, entry.ClientFlag.Name)
	}
	for _, slot := range p.plan.Table.Slots {
		if slot.Func.Unsupported == "" {
			p.Linef("table->%s = th_slot_%[1]s;", slot.Name)
		}
	}
	p.Close("}")
}
