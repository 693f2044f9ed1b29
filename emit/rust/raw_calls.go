package rustemit

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
)

func (g *generator) rawCalls() {
	w := emit.NewSource()
	w.Line("//! A constant and a guarded call for each slot. `Table` says what makes a call safe.")
	w.Blank()
	w.Line("#![allow(non_camel_case_types, non_snake_case, clippy::missing_safety_doc)]")
	w.Blank()
	w.Line("use core::ffi::*;")
	w.Line("use core::mem::offset_of;")
	w.Blank()
	w.Line("use crate::gate::{by_model, by_pointer, to_size, NotProvided, Slot, Table};")
	w.Line("use crate::raw;")
	for _, table := range g.plan.Header.Tables {
		record := g.plan.Index.Structs[table.Name]
		members := emit.Members(g.plan, record, table)
		g.slotConstants(w, table, members)
		w.Blank()
		w.Open("impl Table<raw::%s> {", g.raw[table.Name])
		g.tableConstructor(w, record)
		for _, member := range members {
			if member.Slot == nil {
				g.getter(w, table, member)
			} else if member.Slot.Func.Unsupported == "" {
				g.guardedCall(w, table, member)
			}
		}
		w.Close("}")
	}
	g.files["src/raw_calls.rs"] = w.File()
}

func (g *generator) slotConstants(w *emit.Writer, table *ir.Table, members []emit.Member) {
	name := g.raw[table.Name]
	w.Blank()
	w.Linef("type %sSlot = Slot<raw::%[1]s>;", name)
	w.Blank()
	w.Open("impl %sSlot {", name)
	for _, member := range members {
		if slot := member.Slot; slot != nil {
			w.Linef("/// The slot `%s`.", slot.Name)
			w.List("pub const "+g.slots[slot]+": Self = Self::at(",
				[]string{quote(slot.Name), fmt.Sprint(slot.Ordinal), fmt.Sprintf("offset_of!(raw::%s, %s)", name, g.fields[member.Field])}, ");")
		}
	}
	w.Blank()
	w.Line("/// Gives all slots, in order.")
	w.Open("pub const fn all() -> &'static [Self] {")
	w.Open("&[")
	for _, slot := range table.Slots {
		w.Linef("Self::%s,", g.slots[slot])
	}
	w.Close("]")
	w.Close("}")
	w.Close("}")
}

func (g *generator) tableConstructor(w *emit.Writer, record *ir.Struct) {
	name := g.raw[record.Name]
	lead, declaration := "Guards a host's table. NULL is a table with no slots.", "from_ptr(table: *const raw::%s)"
	if record.SizeField == "" {
		lead, declaration = "Guards a host's table. It states no size, so the caller says how many slots it has.", "with_slot_count(table: *const raw::%s, count: usize)"
	}
	doc(w, lead)
	w.Comment("/// ", []string{"", "# Safety", "", "The table must be as long as stated, and stay unchanged while the result is used."})
	w.Open("pub unsafe fn "+declaration+" -> Self {", name)
	if record.SizeField == "" {
		w.Linef("let slots = %sSlot::all();", name)
		w.Open("let size = match count {")
		w.Line("_ if table.is_null() || count == 0 => 0,")
		w.Line("_ if count < slots.len() => slots[count - 1].min_size(),")
		w.Linef("_ => size_of::<raw::%s>(),", name)
		w.Close("};")
	} else {
		w.Linef("let size = if table.is_null() { 0 } else { to_size(unsafe { (*table).%s }) };", g.fields[record.Field(record.SizeField)])
	}
	w.Line("unsafe { Self::with_byte_size(table, size) }")
	w.Close("}")
}

func (g *generator) getter(w *emit.Writer, table *ir.Table, member emit.Member) {
	doc(w, append([]string{"Reads " + member.Field.Name + ", if the table reaches it."}, member.Docs...)...)
	w.Open("pub fn %s(self) -> Option<%s> {", g.callOf(table, member.Field.Name), g.rawType(member.Type, "raw::"))
	w.Linef("let table = self.reach_size(%s)?;", figure(member.Ends))
	w.Linef("Some(unsafe { (*table).%s })", g.fields[member.Field])
	w.Close("}")
}

func (g *generator) guardedCall(w *emit.Writer, table *ir.Table, member emit.Member) {
	signature, result := member.Slot.Func, "()"
	params, args := g.rawParams(signature, g.locals("table", "function"), "raw::")
	if g.arrow(signature.Result, "") != "" {
		result = g.rawType(signature.Result, "raw::")
	}
	slot := g.raw[table.Name] + "Slot::" + g.slots[member.Slot]
	doc(w, member.Docs...)
	w.Line("#[inline]")
	w.OpenList("pub unsafe fn "+g.callOf(table, member.Slot.Name)+"(", append([]string{"self"}, params...), ") -> Result<"+result+", NotProvided> {")
	w.Linef("let table = self.reach_slot(%s)?;", slot)
	w.List("let function = "+slot+".present(", []string{"unsafe { (*table)." + g.fields[member.Field] + " }"}, ")?;")
	if result == "()" {
		unsafeCall(w, "", "function", args, ";")
		w.Line("Ok(())")
	} else {
		unsafeCall(w, "Ok(", "function", args, ")")
	}
	w.Close("}")
}

// unsafeCall writes a call in an unsafe block, on as few lines as fit.
func unsafeCall(w *emit.Writer, before, callee string, args []string, after string) {
	if line := before + "unsafe { " + callee + "(" + emit.Join(args) + ") }" + after; w.Fits(line) {
		w.Line(line)
		return
	}
	w.Open("%sunsafe {", before)
	w.List(callee+"(", args, ")")
	w.Close("}" + after)
}
