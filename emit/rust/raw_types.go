package rustemit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

var cScalars = map[string]string{
	"char": "c_char", "signed char": "c_schar", "unsigned char": "c_uchar", "short": "c_short", "unsigned short": "c_ushort",
	"int": "c_int", "unsigned int": "c_uint", "long": "c_long", "unsigned long": "c_ulong",
	"long long": "c_longlong", "unsigned long long": "c_ulonglong", "bool": "bool",
}

func rustScalar(name string) string {
	if own, ok := cScalars[name]; ok {
		return own
	}
	scalar, _ := ir.ScalarOf(name)
	class := map[ir.Class]string{ir.Signed: "i", ir.Unsigned: "u", ir.Float: "f"}[scalar.Class]
	if scalar.IsPointerWide() {
		return class + "size"
	}
	return fmt.Sprint(class, 8*scalar.Size[ir.LP64])
}

// rawType spells a C type. The path goes before the header's names.
func (n *names) rawType(t *ir.Type, path string) string {
	switch t.Kind {
	case ir.KindScalar:
		return rustScalar(t.Name)
	case ir.KindAlias, ir.KindStruct, ir.KindEnum:
		return path + n.raw[t.Name]
	case ir.KindArray:
		return fmt.Sprintf("[%s; %d]", n.rawType(t.Elem, path), t.Len)
	case ir.KindFunc:
		head, params, tail := n.funcType(t.Func, path)
		return head + emit.Join(params) + tail
	case ir.KindPointer:
		pointee := n.plan.Index.Resolve(t.Elem)
		if pointee.Kind == ir.KindFunc {
			return "Option<" + n.rawType(t.Elem, path) + ">"
		}
		return map[bool]string{true: "*const ", false: "*mut "}[pointee.Const] + n.rawType(t.Elem, path)
	default:
		return "c_void"
	}
}

// funcType spells a function pointer that is not NULL, in the parts that a long line breaks into.
func (n *names) funcType(signature *ir.Func, path string) (head string, params []string, tail string) {
	if signature.Unsupported != "" {
		return "core::ptr::NonNull<c_void>", nil, ""
	}
	params, _ = n.rawParams(signature, n.locals(), path)
	return "unsafe " + extern(signature) + " fn(", params, ")" + n.arrow(signature.Result, path)
}

func extern(signature *ir.Func) string {
	if signature.Convention == "stdcall" {
		return `extern "system"`
	}
	return `extern "C"`
}

func (n *names) arrow(result *ir.Type, path string) string {
	if n.plan.Index.Resolve(result).Kind == ir.KindVoid {
		return ""
	}
	return " -> " + n.rawType(result, path)
}

func (n *names) rawParams(signature *ir.Func, locals *emit.Scope, path string) (params, args []string) {
	for _, param := range signature.Params {
		name := locals.Local(emit.Snake(plan.Words(param.Name)))
		params, args = append(params, name+": "+n.rawType(param.Type, path)), append(args, name)
	}
	return params, args
}

// mirror prints the header's declarations, and the assertions of their layout.
type mirror struct {
	*names
	types, layout *emit.Writer
	withUnions    map[*ir.Struct]bool
}

func (g *generator) rawTypes() {
	m := mirror{g.names, emit.NewSource(), emit.NewSource(), map[*ir.Struct]bool{}}
	m.types.Line("//! The header's types and constants, under their C names.")
	m.types.Blank()
	m.types.Line("#![allow(missing_docs, non_camel_case_types, non_snake_case, non_upper_case_globals)]")
	m.types.Line("#![allow(clippy::approx_constant, clippy::excessive_precision, clippy::upper_case_acronyms)]")
	m.types.Blank()
	m.types.Line("use core::ffi::*;")
	m.layout.Line("//! Each line fails to compile if Rust lays a struct out otherwise than C does.")
	m.layout.Blank()
	m.layout.Line("use core::mem::offset_of;")
	m.layout.Blank()
	m.layout.Line("use crate::gate::{by_model, by_pointer};")
	m.layout.Line("use crate::raw;")
	emit.Walk(g.plan, m)
	g.files["src/raw.rs"], g.files["src/raw_layout.rs"] = m.types.File(), m.layout.File()
}

func (m mirror) Constant(constant *ir.Constant) {
	if constant.Doc != "" || constant.Enum == "" {
		doc(m.types, constant.Doc)
	}
	if text := constant.Value.Text; text != nil {
		m.types.Linef("pub const %s: &str = %s;", m.constants[constant.Name], quote(*text))
		return
	}
	m.types.Linef("pub const %s: %s = %s;", m.constants[constant.Name], m.rawType(constant.Type, ""), emit.Number(constant))
}

func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r >= ' ' && r <= '~':
			quoted.WriteRune(r)
		default:
			quoted.WriteString(`\u{` + strconv.FormatInt(int64(r), 16) + "}")
		}
	}
	return `"` + quoted.String() + `"`
}

func (m mirror) Enum(enum *ir.Enum) {
	doc(m.types, enum.Doc)
	m.types.Linef("pub type %s = %s;", m.raw[enum.Name], m.rawType(enum.Type, ""))
}

func (m mirror) Alias(alias *ir.Alias) {
	doc(m.types, alias.Doc)
	m.declare("pub type "+m.raw[alias.Name]+" = ", alias.Type, ";")
}

func (m mirror) declare(before string, t *ir.Type, after string) {
	if t.Kind == ir.KindPointer && t.Elem.Kind == ir.KindFunc {
		head, params, tail := m.funcType(t.Elem.Func, "")
		m.types.List(before+"Option<"+head, params, tail+">"+after)
		return
	}
	m.types.Line(before + m.rawType(t, "") + after)
}

func (m mirror) Struct(record *ir.Struct, table *ir.Table) {
	name, w := m.raw[record.Name], m.types
	doc(w, emit.StructDocs(record)...)
	w.Line("#[repr(C)]")
	if !record.HasLayout() {
		w.Open("pub struct %s {", name)
		w.Line("_opaque: [u8; 0],")
		w.Close("}")
		return
	}
	// A table cannot be copied, because the host's may be shorter.
	if table == nil || m.plan.Index.UsedByValue(record) {
		w.Linef("#[derive(Clone, Copy%s)]", map[bool]string{false: ", Debug"}[m.holdsUnion(record)])
	}
	w.Open("pub %s %s {", map[bool]string{true: "union", false: "struct"}[record.Union], name)
	m.layout.Blank()
	m.assert("size_of::<raw::"+name+">()", record.Sizes)
	for _, member := range emit.Members(m.plan, record, table) {
		if section := member.Section; section != nil {
			w.Blank()
			w.Comment("// ", emit.DocLines(section.Title, section.Doc))
			w.Blank()
		}
		docTight(w, member.Docs...)
		m.declare("pub "+m.fields[member.Field]+": ", member.Type, ",")
		m.assert(fmt.Sprintf("offset_of!(raw::%s, %s)", name, m.fields[member.Field]), member.Offsets)
	}
	w.Close("}")
}

// holdsUnion counts on header order, in which a struct comes after those that it holds.
func (m mirror) holdsUnion(record *ir.Struct) bool {
	m.withUnions[record] = record.Union || slices.ContainsFunc(record.Fields, func(field *ir.Field) bool {
		return m.withUnions[m.plan.Index.StructIn(field.Type)]
	})
	return m.withUnions[record]
}

func (m mirror) assert(measure string, expected ir.PerModel) {
	m.layout.Linef("const _: () = assert!(%s == %s);", measure, figure(expected))
}

func figure(figures ir.PerModel) string { return emit.Figure(figures, "by_pointer", "by_model") }
