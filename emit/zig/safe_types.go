package zigemit

import (
	"cmp"
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeTypes() {
	w := safeSource()
	for _, handle := range g.plan.Handles {
		g.handle(w, handle)
	}
	for _, record := range g.plan.Records {
		if record.Lent {
			g.lentRecord(w, record)
		} else {
			g.record(w, record)
		}
	}
	g.files["src/types.zig"] = w.File()
	w = safeSource()
	for _, receiver := range g.plan.Receivers {
		if receiver.Handle == nil {
			g.receiver(w, receiver)
		}
	}
	g.files["src/receivers.zig"] = w.File()
}

// begin opens the declaration of a type that the root exports.
func (g *generator) begin(w *emit.Writer, file string, decl *plan.Decl, kind string, paragraphs ...string) string {
	name := g.safe[decl]
	g.export(file, name, true)
	doc(w, append([]string{decl.Doc}, paragraphs...)...)
	w.Open("pub const %s = %s {", name, kind)
	return name
}

func (g *generator) handle(w *emit.Writer, handle *plan.Handle) {
	space, closer := g.spaces[&handle.Decl], handle.Closer
	if closer == nil {
		integer := inside(&plan.Value{Handle: handle, Scalar: handle.Scalar})
		name := g.begin(w, "types.zig", &handle.Decl, "enum("+integer+")")
		w.Line("_,")
		integerMethods(w, space, name, integer)
		w.Close("};")
		return
	}
	name := g.begin(w, "types.zig", &handle.Decl, "struct", "It lasts until `close`, or until the mod unloads. Copies share its state.")
	w.Lines([]string{"host: api.Host,", "kept_id: usize,"})
	g.forward(w, space, name, &plan.Method{Decl: closer.Decl, Func: closer, Args: []*plan.Expr{{Kind: plan.ExprField}}}, "close", []string{"self"})
	for _, receiver := range g.plan.Receivers {
		if receiver.Handle == handle {
			for _, method := range receiver.Methods {
				g.forward(w, space, name, method, g.safe[&method.Decl], []string{"self"})
			}
		}
	}
	w.Close("};")
}

func (g *generator) record(w *emit.Writer, record *plan.Record) {
	name := g.begin(w, "types.zig", &record.Decl, map[bool]string{true: "extern struct", false: "struct"}[record.SameLayout])
	space := g.spaces[&record.Decl]
	for _, field := range record.Visible() {
		docTight(w, field.Doc)
		initial := ""
		if record.Struct != nil && field.Value.Kind != plan.KindRecord {
			initial = " = " + g.safeZero(field.Value)
		}
		w.Linef("%s: %s%s,", g.safe[&field.Decl], g.safeType(field.Value), initial)
	}
	if record.Borrows {
		g.ownership(w, space, name, record.Visible())
	}
	if record.Struct != nil {
		g.conversions(w, space, name, record)
	}
	w.Close("};")
}

// ownership prints the methods that copy and free what some fields point at.
func (g *generator) ownership(w *emit.Writer, space namespace, name string, fields []*plan.Field) {
	locals := space.inside()
	gpa, own := locals.local("gpa"), locals.local("copy")
	var borrowing []string
	for _, field := range fields {
		if field.Value.Borrows() {
			borrowing = append(borrowing, g.safe[&field.Decl])
		}
	}
	if len(borrowing) == 0 {
		return
	}
	doc(w, "Gives a copy that owns its text. Free it with `deinit`.")
	w.Open("pub fn dupe(self: %s, %s: std.mem.Allocator) std.mem.Allocator.Error!%[1]s {", name, gpa)
	w.Linef("var %s = self;", own)
	for i, field := range borrowing {
		w.Linef("%s.%s = try rt.dupe(%s, self.%[2]s);", own, field, gpa)
		if i+1 < len(borrowing) {
			w.Linef("errdefer rt.free(%s, %s.%s);", gpa, own, field)
		}
	}
	w.Linef("return %s;", own)
	w.Close("}")
	doc(w, "Frees a value that a call returned, or that `dupe` made.")
	w.Open("pub fn deinit(self: %s, %s: std.mem.Allocator) void {", name, gpa)
	for _, field := range borrowing {
		w.Linef("rt.free(%s, self.%s);", gpa, field)
	}
	w.Close("}")
}

func (g *generator) conversions(w *emit.Writer, space namespace, name string, record *plan.Record) {
	mirror, source := "raw."+g.raw[record.Struct.Name], space.inside().local("mirror")
	unused := map[bool]string{true: "_"}[len(record.Visible()) == 0]
	doc(w, "Gives the C form.")
	w.Open("pub fn toRaw(%s: %s) %s {", cmp.Or(unused, "self"), name, mirror)
	w.Open("return .{")
	for _, field := range record.Fields {
		value := g.zero(field.C.Type)
		switch field.Role {
		case plan.FieldVisible:
			value = g.toRaw(field.Value, "self."+g.safe[&field.Decl])
		case plan.FieldSize:
			value = "@sizeOf(" + mirror + ")"
		}
		w.Linef(".%s = %s,", g.fields[field.C], value)
	}
	w.Close("};")
	w.Close("}")
	if record.Borrows {
		return
	}
	doc(w, "Takes the C form.")
	w.Open("pub fn fromRaw(%s: %s) %s {", cmp.Or(unused, source), mirror, name)
	w.Open("return .{")
	for _, field := range record.Visible() {
		w.Linef(".%s = %s,", g.safe[&field.Decl], g.fromRaw(field.Value, source+"."+g.fields[field.C], ""))
	}
	w.Close("};")
	w.Close("}")
}

func (g *generator) lentRecord(w *emit.Writer, record *plan.Record) {
	name := g.begin(w, "types.zig", &record.Decl, "struct", "A view of the host's struct, which must not outlive the callback.")
	w.Linef("lent_struct: *raw.%s,", g.raw[record.Struct.Name])
	given, fallible := g.spaces[&record.Decl].inside().local("new_value"), ""
	if record.Size != nil {
		fallible = "error{NotProvided}!"
	}
	member := func(field *plan.Field) string { return "self.lent_struct." + g.fields[field.C] }
	accessor := func(field *plan.Field, declaration, statement string) {
		w.Open("pub fn %s {", declaration)
		if record.Size != nil {
			w.Linef("if (rt.toSize(%s) < %s) return error.NotProvided;", member(record.Size), figure(record.Reach(field)))
		}
		w.Line(statement)
		w.Close("}")
	}
	for _, field := range record.Visible() {
		fieldType, count := g.safeType(field.Value), hostLength(field.Value, func(i int) string { return member(record.Fields[i]) })
		doc(w, cmp.Or(field.Doc, "Gives "+field.C.Name+"."))
		accessor(field, fmt.Sprintf("%s(self: %s) %s%s", g.safe[&field.Decl], name, fallible, fieldType), "return "+g.fromRaw(field.Value, member(field), count)+";")
		if record.Settable(field) {
			doc(w, "Sets "+field.C.Name+".")
			accessor(field, fmt.Sprintf("set%s(self: %s, %s: %s) %svoid", field.Name.Pascal(nil), name, given, fieldType, fallible), member(field)+" = "+g.toRaw(field.Value, given)+";")
		}
	}
	w.Close("};")
}

func (n *names) safeZero(value *plan.Value) string {
	switch value.Kind {
	case plan.KindText, plan.KindBytes, plan.KindCString:
		return `""`
	case plan.KindSlice:
		return "&.{}"
	case plan.KindEnum, plan.KindHandle:
		return ".fromInt(0)"
	case plan.KindFlag:
		return "false"
	case plan.KindScalar:
		return n.zero(value.Scalar)
	default:
		return "null"
	}
}
