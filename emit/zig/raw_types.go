package zigemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

var cScalars = map[string]string{
	"char": "u8", "short": "c_short", "unsigned short": "c_ushort", "int": "c_int", "unsigned int": "c_uint",
	"long": "c_long", "unsigned long": "c_ulong", "long long": "c_longlong", "unsigned long long": "c_ulonglong", "bool": "bool",
}

func zigScalar(name string) string {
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
		return zigScalar(t.Name)
	case ir.KindAlias, ir.KindStruct, ir.KindEnum:
		return path + n.raw[t.Name]
	case ir.KindArray:
		return fmt.Sprintf("[%d]%s", t.Len, n.rawType(t.Elem, path))
	case ir.KindFunc:
		head, params, tail := n.funcType(t.Func, path)
		return head + emit.Join(params) + tail
	case ir.KindPointer:
		pointee := n.plan.Index.Resolve(t.Elem)
		pointer := "?*"
		if pointee.Kind == ir.KindScalar || pointee.Kind == ir.KindEnum || pointee.Kind == ir.KindPointer {
			pointer = "[*c]" // C does not say whether it points at one or at many.
		}
		return pointer + map[bool]string{true: "const "}[pointee.Const || pointee.Kind == ir.KindFunc] + n.rawType(t.Elem, path)
	default:
		return "anyopaque"
	}
}

// funcType spells a function's type, in the parts that a long line breaks into.
func (n *names) funcType(signature *ir.Func, path string) (head string, params []string, tail string) {
	if signature.Unsupported != "" {
		return "anyopaque", nil, ""
	}
	params, _ = n.rawParams(signature, n.container(), path)
	return "fn (", params, ") " + n.funcTail(signature, path)
}

func (n *names) funcTail(signature *ir.Func, path string) string {
	convention := ".c"
	if signature.Convention == "stdcall" {
		convention = `@import("gate.zig").stdcall`
	}
	return "callconv(" + convention + ") " + n.rawResult(signature, path)
}

func (n *names) rawResult(signature *ir.Func, path string) string {
	if n.plan.Index.Resolve(signature.Result).Kind == ir.KindVoid {
		return "void"
	}
	return n.rawType(signature.Result, path)
}

func (n *names) rawParams(signature *ir.Func, locals namespace, path string) (params, args []string) {
	for _, param := range signature.Params {
		name := locals.local(emit.Snake(plan.Words(param.Name)))
		params, args = append(params, name+": "+n.rawType(param.Type, path)), append(args, name)
	}
	return params, args
}

// mirror prints the header's declarations, and the assertions of their layout.
type mirror struct {
	*names
	types, layout *emit.Writer
}

func (g *generator) rawTypes() {
	m := mirror{g.names, emit.NewSource(), emit.NewSource()}
	m.types.Line("//! The header's types and constants, under their C names.")
	m.layout.Line("//! Each line fails to compile if Zig lays a struct out otherwise than C does.")
	m.layout.Blank()
	m.layout.Lines([]string{`const assert = @import("std").debug.assert;`, `const gate = @import("gate.zig");`, `const raw = @import("raw.zig");`})
	m.layout.Blank()
	m.layout.Open("comptime {")
	m.layout.Line("@setEvalBranchQuota(1 << 30);")
	emit.Walk(g.plan, m)
	m.layout.Close("}")
	g.files["src/raw.zig"], g.files["src/raw_layout.zig"] = m.types.File(), m.layout.File()
}

func (m mirror) Constant(constant *ir.Constant) {
	if constant.Doc != "" || constant.Enum == "" {
		doc(m.types, constant.Doc)
	}
	if text := constant.Value.Text; text != nil {
		m.types.Linef("pub const %s = %s;", m.constants[constant.Name], quote(*text))
		return
	}
	m.types.Linef("pub const %s: %s = %s;", m.constants[constant.Name], m.rawType(constant.Type, ""), emit.Number(constant))
}

func quote(text string) string {
	var quoted strings.Builder
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			quoted.Write([]byte{'\\', b})
		case b >= ' ' && b <= '~':
			quoted.WriteByte(b)
		default:
			fmt.Fprintf(&quoted, `\x%02x`, b)
		}
	}
	return `"` + quoted.String() + `"`
}

func (m mirror) Enum(enum *ir.Enum) {
	doc(m.types, enum.Doc)
	m.types.Linef("pub const %s = %s;", m.raw[enum.Name], m.rawType(enum.Type, ""))
}

func (m mirror) Alias(alias *ir.Alias) {
	doc(m.types, alias.Doc)
	m.declare("pub const "+m.raw[alias.Name]+" = ", alias.Type, ";")
}

func (m mirror) declare(before string, t *ir.Type, after string) {
	if t.Kind == ir.KindPointer && t.Elem.Kind == ir.KindFunc {
		head, params, tail := m.funcType(t.Elem.Func, "")
		m.types.List(before+"?*const "+head, params, tail+after)
		return
	}
	m.types.Line(before + m.rawType(t, "") + after)
}

func (m mirror) Struct(record *ir.Struct, table *ir.Table) {
	name, w := m.raw[record.Name], m.types
	doc(w, emit.StructDocs(record)...)
	if !record.HasLayout() {
		w.Linef("pub const %s = opaque {};", name)
		return
	}
	w.Open("pub const %s = extern %s {", name, map[bool]string{true: "union", false: "struct"}[record.Union])
	m.layout.Blank()
	m.assert("@sizeOf(raw."+name+")", record.Sizes)
	for _, member := range emit.Members(m.plan, record, table) {
		if section := member.Section; section != nil {
			w.Blank()
			w.Comment("// ", emit.DocLines(section.Title, section.Doc))
			w.Blank()
		}
		docTight(w, member.Docs...)
		m.declare(m.fields[member.Field]+": ", member.Type, ",")
		if !record.Union {
			m.assert(fmt.Sprintf("@offsetOf(raw.%s, %q)", name, unquoted(m.fields[member.Field])), member.Offsets)
		}
	}
	w.Close("};")
}

func (m mirror) assert(measure string, expected ir.PerModel) {
	m.layout.Linef("assert(%s == %s);", measure, figure(expected))
}

func figure(figures ir.PerModel) string {
	return emit.Figure(figures, "gate.byPointer", "gate.byModel")
}
