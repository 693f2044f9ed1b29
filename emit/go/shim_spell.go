package goemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
)

// cType is a type of the shim. The shim has only what passing a value takes: handles and functions are
// numbers, and a pointer to what it does not declare points at void.
type cType struct {
	// c is the spelling in C, less the array bounds in suffix, and cgo the spelling in Go.
	c, suffix, cgo string
	// number says that Go converts to it. Anything else is cast bit for bit.
	number bool
}

var (
	cAddress = cType{c: "uintptr_t", cgo: "C.uintptr_t", number: true}
	cVoid    = cType{c: "void"}
)

func (t cType) declare(name string) string {
	if strings.HasSuffix(t.c, "*") {
		return t.c + name + t.suffix
	}
	return t.c + " " + name + t.suffix
}

// from converts a value of the mirror's.
func (t cType) from(value string) string { return t.to(t.cgo, value) }

// to converts to a type of the mirror's.
func (t cType) to(goType, value string) string {
	if t.number {
		return goType + "(" + value + ")"
	}
	return "pgCast[" + goType + "](" + value + ")"
}

// cName keeps a name of the header's clear of C's macros, Go's keywords and the shim's own names.
func cName(name string) string { return name + "_" }

func cScalar(scalar ir.Scalar) cType {
	name := fmt.Sprintf("int%d_t", 8*scalar.Size[ir.LP64])
	switch unsigned := scalar.Class == ir.Unsigned; {
	case scalar.Class == ir.Bool || scalar.Class == ir.Char:
		name = string(scalar.Class)
	case scalar.Class == ir.Float:
		name = map[int64]string{4: "float", 8: "double"}[scalar.Size[ir.LP64]]
	case scalar.IsLong() && unsigned:
		return cType{c: "unsigned long", cgo: "C.ulong", number: true}
	case scalar.IsLong():
		name = "long"
	case scalar.IsPointerWide():
		name = map[bool]string{true: "size_t", false: "ptrdiff_t"}[unsigned]
	case unsigned:
		name = "u" + name
	}
	return cType{c: name, cgo: "C." + name, number: true}
}

func cRecord(record *ir.Struct) cType {
	keyword := map[bool]string{true: "union", false: "struct"}[record.Union]
	return cType{c: keyword + " pg_c_" + record.Name, cgo: "C." + keyword + "_pg_c_" + record.Name}
}

func (n *names) cType(t *ir.Type) cType {
	index := n.plan.Index
	if scalar, ok := index.ScalarOf(t); ok {
		return cScalar(scalar)
	}
	if n.isAddress(t) {
		return cAddress
	}
	switch t = index.Resolve(t); t.Kind {
	case ir.KindStruct:
		return cRecord(index.Structs[t.Name])
	case ir.KindArray:
		elem := n.cType(t.Elem)
		return cType{c: elem.c, suffix: fmt.Sprintf("[%d]", t.Len) + elem.suffix}
	case ir.KindPointer:
		// cgo checks what a void pointer leads to at every call, so those that can be typed are.
		pointee := index.Resolve(t.Elem)
		_, isScalar := index.ScalarOf(pointee)
		if !isScalar && (pointee.Kind != ir.KindStruct || !n.inShim(index.Structs[pointee.Name])) {
			return cType{c: "void *", cgo: "unsafe.Pointer"}
		}
		elem := n.cType(pointee)
		return cType{c: elem.c + " *", cgo: "*" + elem.cgo}
	default:
		return cVoid
	}
}

func (n *names) inShim(record *ir.Struct) bool {
	return record.HasLayout() && n.plan.Header.Table(record.Name) == nil
}

// cCall spells a call of the address fn.
func cCall(signature *ir.Func, result cType, params []cType, args []string) string {
	types := emit.Map(params, func(param cType) string { return param.c })
	if len(types) == 0 {
		types = []string{"void"}
	}
	return fmt.Sprintf("((%s)fn)(%s)", result.declare("("+convention(signature)+"*)("+emit.Join(types)+")"), emit.Join(args))
}

func convention(signature *ir.Func) string {
	if signature.Convention == "stdcall" {
		return "PG_STDCALL "
	}
	return ""
}

// cFunction begins a function of the shim. C allows no comma after the last parameter.
func cFunction(w *emit.Writer, head string, params []string) {
	w.Blank()
	if line := "static inline " + head + "(" + emit.Join(params) + ") {"; len(line) <= emit.LineWidth {
		w.Open("%s", line)
		return
	}
	w.Line("static inline " + head + "(")
	w.Open("    %s) {", emit.Join(params))
}

func cStruct(w *emit.Writer, name string, members []string) {
	w.Blank()
	w.Open("%s {", name)
	for _, member := range members {
		w.Line(member + ";")
	}
	w.Close("};")
}
