package rustemit

import (
	"cmp"
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeTypes() {
	w := safeSource()
	for _, handle := range g.plan.Handles {
		if handle.Closer == nil {
			g.plainHandle(w, handle)
		} else {
			g.ownedHandle(w, handle)
		}
	}
	for _, record := range g.plan.Records {
		if record.Lent {
			g.lentRecord(w, record)
		} else {
			g.record(w, record)
		}
	}
	g.files["src/types.rs"] = w.File()
}

func (g *generator) plainHandle(w *emit.Writer, handle *plan.Handle) {
	name := g.safe[&handle.Decl]
	doc(w, cmp.Or(handle.Doc, "A handle of the host's."))
	if handle.IsID() {
		w.Line("#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]")
		w.Linef("pub struct %s(pub %s);", name, rustScalar(handle.Scalar.Name))
		return
	}
	pointer := g.rawType(handle.C, "raw::")
	w.Line("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]")
	w.Linef("pub struct %s(pub(crate) usize);", name)
	w.Blank()
	w.Open("impl %s {", name)
	w.Comment("/// ", []string{"Wraps a pointer.", "", "# Safety", "", "The host gave it as this kind of handle, and it is valid while the result is used."})
	w.Open("pub unsafe fn from_raw(raw: %s) -> Self {", pointer)
	w.Line("Self(raw as usize)")
	w.Close("}")
	doc(w, "Gives the pointer, for the raw layer.")
	w.Open("pub fn as_raw(self) -> %s {", pointer)
	w.Linef("self.0 as %s", pointer)
	w.Close("}")
	w.Close("}")
}

func (g *generator) ownedHandle(w *emit.Writer, handle *plan.Handle) {
	name, closer, onMain := g.safe[&handle.Decl], g.safe[&handle.Closer.Decl], handle.Closer.Thread == plan.ThreadMain
	switch {
	case handle.OneShot:
		doc(w, handle.Doc, "Dropping it cancels nothing.")
	case onMain:
		doc(w, handle.Doc, emit.Wrap("Dropping it closes it. Away from the main thread its callbacks stop at once,",
			"and the host is told when it next enters the mod on the main thread."))
	default:
		doc(w, handle.Doc, "Dropping it closes it.")
	}
	w.Line("#[derive(Debug)]")
	if !handle.OneShot {
		w.Line(`#[must_use = "dropping it closes it; keep it, or call detach"]`)
	}
	w.Linef("pub struct %s(pub(crate) Option<rt::Open>);", name)
	w.Blank()
	w.Open("impl %s {", name)
	doc(w, emit.WrapperDocs(handle.Closer)...)
	if onMain {
		w.Open("pub fn close(self, main: &MainThread) -> %s {", g.resultType(handle.Closer))
		w.Linef("main.%s(self)", closer)
	} else {
		w.Open("pub fn close(self) -> %s {", g.resultType(handle.Closer))
		w.Linef("rt::host_of(&self.0).clone().%s(self)", closer)
	}
	w.Close("}")
	if handle.OneShot {
		w.Close("}")
		return
	}
	doc(w, "Leaves it open until the mod unloads.")
	w.Open("pub fn detach(mut self) {")
	w.Line("self.0 = None;")
	w.Close("}")
	w.Close("}")
	w.Blank()
	w.Open("impl Drop for %s {", name)
	w.Open("fn drop(&mut self) {")
	w.Open("if let Some(open) = self.0.take() {")
	if onMain {
		w.Linef("rt::close_on_main(open, |main, open| drop(main.%s(Self(Some(open)))));", closer)
	} else {
		w.Linef("drop(open.host.clone().%s(Self(Some(open))));", closer)
	}
	w.Close("}")
	w.Close("}")
	w.Close("}")
}

func (g *generator) record(w *emit.Writer, record *plan.Record) {
	name, generics, isItem := g.safe[&record.Decl], "", record.Struct == nil
	if record.Borrows && !isItem {
		generics = "<'a>"
	}
	holdsPointer := record.Value().Contains(func(value *plan.Value) bool { return value.Kind == plan.KindPointer })
	holdsAddress := record.Value().Contains(func(value *plan.Value) bool { return value.Kind == plan.KindHandle && value.Scalar == nil })
	derives := "Clone" + map[bool]string{true: ", Copy"}[!isItem || !record.Borrows] + ", Debug"
	if !holdsPointer {
		derives += map[bool]string{false: ", Default"}[holdsAddress] + ", PartialEq"
	}
	doc(w, cmp.Or(record.Doc, "The Rust form of "+record.Origin.Key+"."))
	w.Linef("#[derive(%s)]", derives)
	if record.SameLayout {
		w.Line("#[repr(C)]")
	}
	w.Open("pub struct %s%s {", name, generics)
	for _, field := range record.Visible() {
		docTight(w, field.Doc)
		fieldType := g.borrowedType(field.Value, "'a")
		if isItem {
			fieldType = g.ownedType(field.Value)
		}
		w.Linef("pub %s: %s,", g.safe[&field.Decl], fieldType)
	}
	w.Close("}")
	if isItem {
		return
	}
	g.conversions(w, record)
	if holdsPointer && !holdsAddress && !record.Borrows {
		w.Blank()
		w.Open("impl Default for %s {", name)
		w.Open("fn default() -> Self {")
		w.Line("Self::from_raw(unsafe { core::mem::zeroed() })")
		w.Close("}")
		w.Close("}")
	}
}

func (g *generator) conversions(w *emit.Writer, record *plan.Record) {
	raw := "raw::" + g.raw[record.Struct.Name]
	w.Blank()
	w.Open("impl %s {", g.borrowedType(record.Value(), ""))
	w.Line("#[inline]")
	w.Open("pub(crate) fn to_raw(self) -> %s {", raw)
	w.Open("%s {", raw)
	for _, field := range record.Fields {
		value := g.zero(field.C.Type)
		switch field.Role {
		case plan.FieldVisible:
			value = g.toRaw(field.Value, "self."+g.safe[&field.Decl])
		case plan.FieldSize:
			value = cast("size_of::<"+raw+">()", "usize", g.scalarOf(field.C.Type))
		}
		w.Linef("%s: %s,", g.fields[field.C], value)
	}
	w.Close("}")
	w.Close("}")
	if !record.Borrows {
		w.Blank()
		w.Line("#[inline]")
		w.Open("pub(crate) fn from_raw(%sraw: %s) -> Self {", map[bool]string{true: "_"}[len(record.Visible()) == 0], raw)
		w.Open("Self {")
		for _, field := range record.Visible() {
			w.Linef("%s: %s,", g.safe[&field.Decl], g.fromRaw(field.Value, "raw."+g.fields[field.C], ""))
		}
		w.Close("}")
		w.Close("}")
	}
	w.Close("}")
}

func (g *generator) lentRecord(w *emit.Writer, record *plan.Record) {
	name := g.safe[&record.Decl]
	doc(w, record.Doc, "A view of the host's struct, for the length of one callback.")
	w.Linef("pub struct %s(pub(crate) *mut raw::%s);", name, g.raw[record.Struct.Name])
	w.Blank()
	w.Open("impl %s {", name)
	for _, field := range record.Visible() {
		getter, member, value := g.safe[&field.Decl], "(*self.0)."+g.fields[field.C], field.Value
		result := g.borrowedType(value, "")
		read := g.fromRaw(value, member, hostLength(value, func(i int) string { return "(*self.0)." + g.fields[record.Fields[i].C] }))
		if isText(value) {
			result, read = "std::borrow::Cow<'_, str>", "rt::lossy("+read+")"
		}
		doc(w, cmp.Or(field.Doc, "Gives "+field.C.Name+"."))
		g.accessor(w, record, field, fmt.Sprintf("%s(&%sself)", getter, map[bool]string{true: "mut "}[value.Mutable]), result, "unsafe { "+read+" }")
		if record.Settable(field) {
			doc(w, "Sets "+field.C.Name+".")
			g.accessor(w, record, field, fmt.Sprintf("set_%s(&mut self, value: %s)", getter, result), "()", "unsafe { "+member+" = "+g.toRaw(value, "value")+" }")
		}
	}
	w.Close("}")
}

// accessor prints a method of a lent record, behind the gate of its size if it has one.
func (g *generator) accessor(w *emit.Writer, record *plan.Record, field *plan.Field, head, result, body string) {
	if record.Size == nil {
		w.Open("pub fn %s%s {", head, map[bool]string{true: " -> " + result}[result != "()"])
		w.Line(body)
		w.Close("}")
		return
	}
	w.Open("pub fn %s -> Result<%s> {", head, result)
	w.Linef("let size = to_size(unsafe { (*self.0).%s });", g.fields[record.Size.C])
	w.Linef("rt::reach(%s, size, %s)?;", quote(plan.FieldKey(record.Struct.Name, field.C.Name)), figure(record.Reach(field)))
	if result == "()" {
		w.Line(body + ";")
		body = "()"
	}
	w.Line("Ok(" + body + ")")
	w.Close("}")
}
