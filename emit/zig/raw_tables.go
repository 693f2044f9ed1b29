package zigemit

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
)

// rawTable prints one table's handle and its guarded calls.
type rawTable struct {
	*names
	w      *emit.Writer
	table  *ir.Table
	space  namespace
	self   string
	mirror string
}

func (g *generator) rawTables() {
	w := emit.NewSource()
	w.Line(`const gate = @import("gate.zig");`)
	w.Line(`const raw = @import("raw.zig");`)
	for _, table := range g.plan.Header.Tables {
		g.containers = append(g.containers, "tables."+g.tables[table])
		rawTable{g.names, w, table, g.spaces[table], "self: " + g.tables[table], "raw." + g.raw[table.Name]}.print()
	}
	g.files["src/raw_tables.zig"] = w.File()
}

func (r rawTable) print() {
	record := r.plan.Index.Structs[r.table.Name]
	members := emit.Members(r.plan, record, r.table)
	doc(r.w, "Guarded calls through a host's "+r.table.Name+". Nothing past its end is read.")
	r.w.Open("pub const %s = struct {", r.tables[r.table])
	r.w.Line("byte_gate: gate.Gate,")
	r.slotList(members)
	r.constructor(record)
	r.queries()
	for _, member := range members {
		name, field := r.callOf(r.table, member.Field.Name), quote(unquoted(r.fields[member.Field]))
		if member.Slot == nil {
			doc(r.w, append([]string{"Reads " + member.Field.Name + ", if the table reaches it."}, member.Docs...)...)
			r.w.Open("pub fn %s(%s) ?%s {", name, r.self, r.rawType(member.Type, "raw."))
			r.w.Linef("return self.byte_gate.member(%s, %s);", r.mirror, field)
			r.w.Close("}")
		} else if signature := member.Slot.Func; signature.Unsupported == "" {
			locals := r.space.inside()
			params, args := r.rawParams(signature, locals, "raw.")
			function := locals.local("function")
			doc(r.w, member.Docs...)
			r.w.OpenList("pub fn "+name+"(", append([]string{r.self}, params...), ") error{NotProvided}!"+r.rawResult(signature, "raw.")+" {")
			r.w.Linef("const %s = try self.byte_gate.function(%s, %s);", function, r.mirror, field)
			r.w.List("return "+function+"(", args, ");")
			r.w.Close("}")
		}
	}
	r.w.Close("};")
}

func (r rawTable) slotList(members []emit.Member) {
	var offsets []string
	doc(r.w, "The slots, by ordinal.")
	r.w.Open("pub const Slot = enum(u32) {")
	for _, member := range members {
		if member.Slot != nil {
			r.w.Linef("%s = %d,", r.fields[member.Field], member.Slot.Ordinal)
			offsets = append(offsets, fmt.Sprintf("@offsetOf(%s, %q),", r.mirror, unquoted(r.fields[member.Field])))
		}
	}
	r.w.Close("};")
	r.w.Blank()
	r.w.Open("const slot_offsets = [_]usize{")
	r.w.Lines(offsets)
	r.w.Close("};")
}

func (r rawTable) constructor(record *ir.Struct) {
	locals := r.space.inside()
	table := locals.local("host_table")
	if record.SizeField == "" {
		count := locals.local("slot_count")
		doc(r.w, "Guards a table. It states no size, so the caller says how many slots it has.")
		r.w.Open("pub fn withSlotCount(%s: ?*const %s, %s: usize) %s {", table, r.mirror, count, r.tables[r.table])
		r.w.Linef("return .{ .byte_gate = .counted(%s, %s, &slot_offsets, %s) };", r.mirror, table, count)
	} else {
		doc(r.w, "Guards a table, which must outlive the result. Null is a table with no slots.")
		r.w.Open("pub fn fromPtr(%s: ?*const %s) %s {", table, r.mirror, r.tables[r.table])
		r.w.Linef("return .{ .byte_gate = .sized(%s, %s, %q) };", r.mirror, table, unquoted(r.fields[record.Field(record.SizeField)]))
	}
	r.w.Close("}")
}

func (r rawTable) queries() {
	slot := r.space.inside().local("table_slot")
	offset := "slot_offsets[gate.bits(u32, " + slot + ")]"
	for _, query := range [][4]string{
		{"Whether the table reaches a slot and the slot is not NULL.", "has", "bool", "self.whyNotProvided(" + slot + ") == null"},
		{"Says why a slot fails with `error.NotProvided`, or gives null if it does not.", "whyNotProvided", "?gate.Reason", "self.byte_gate.missing(" + offset + ")"},
		{"Gives the address of a slot's function, if it passes both gates.", "addressOf", "?*const anyopaque", "self.byte_gate.address(" + offset + ")"},
	} {
		doc(r.w, query[0])
		r.w.Open("pub fn %s(%s, %s: Slot) %s {", query[1], r.self, slot, query[2])
		r.w.Linef("return %s;", query[3])
		r.w.Close("}")
	}
}
