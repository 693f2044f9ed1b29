package goemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/ir"
)

func goScalar(name string) string {
	scalar, _ := ir.ScalarOf(name)
	bits := 8 * scalar.Size[ir.LP64]
	sign := map[bool]string{true: "u"}[scalar.Class == ir.Unsigned]
	switch {
	case scalar.Class == ir.Bool:
		return "bool"
	case scalar.Class == ir.Char, sign == "u" && bits == 8:
		return "byte"
	case scalar.Class == ir.Float:
		return fmt.Sprintf("float%d", bits)
	case scalar.IsLong():
		return "C" + strings.ToUpper(sign) + "Long"
	case scalar.IsPointerWide():
		return map[string]string{"u": "uintptr", "": "int"}[sign]
	}
	return fmt.Sprintf("%sint%d", sign, bits)
}

// rawType spells a type in the mirror.
func (n *names) rawType(t *ir.Type) string {
	switch t.Kind {
	case ir.KindScalar:
		return goScalar(t.Name)
	case ir.KindAlias, ir.KindStruct, ir.KindEnum:
		return n.raw[t.Name]
	case ir.KindArray:
		return fmt.Sprintf("[%d]%s", t.Len, n.rawType(t.Elem))
	case ir.KindFunc:
		return "uintptr"
	case ir.KindPointer:
		switch n.plan.Index.Resolve(t.Elem).Kind {
		case ir.KindFunc:
			return n.rawType(t.Elem) // Go has no type for a C function, so its name stands for the pointer.
		case ir.KindVoid, ir.KindUnsupported:
			return "unsafe.Pointer"
		default:
			return "*" + n.rawType(t.Elem)
		}
	default:
		return "struct{}"
	}
}

// isAddress reports whether the mirror holds a pointer as a uintptr. That is so for a function, and for a
// typedef of a pointer to something unknown: such a handle may be a small number, which is fatal in a Go pointer.
func (n *names) isAddress(t *ir.Type) bool {
	pointee := n.plan.Index.Pointee(t)
	switch {
	case pointee == nil:
		return false
	case pointee.Kind == ir.KindFunc:
		return true
	}
	return t.Kind == ir.KindAlias && (pointee.Kind == ir.KindVoid || pointee.Kind == ir.KindStruct && n.plan.Index.Structs[pointee.Name].Incomplete)
}

// rawZero spells a type's zero value in the mirror.
func (n *names) rawZero(t *ir.Type) string {
	scalar, isScalar := n.plan.Index.ScalarOf(t)
	switch {
	case scalar.Class == ir.Bool:
		return "false"
	case isScalar || n.isAddress(t):
		return "0"
	case n.plan.Index.Pointee(t) != nil:
		return "nil"
	}
	return n.rawType(t) + "{}"
}

// figure spells a size or an offset as a constant expression that is right on every platform.
func figure(figures ir.PerModel) string {
	if figures.IsUniform() {
		return fmt.Sprint(figures[ir.LP64])
	}
	factors, models := figures[:], []string{"pgLP64", "pgLLP64", "pgILP32", "pgI386"}
	if figures[ir.LP64] == figures[ir.LLP64] {
		factors, models = factors[1:], []string{"pgWide", "pgILP32", "pgI386"}
		if factors[1] == factors[2] {
			factors, models = factors[:2], []string{"pgWide", "pgNarrow"}
		}
	}
	var terms []string
	for i, factor := range factors {
		if factor != 0 {
			terms = append(terms, fmt.Sprintf("%d*%s", factor, models[i]))
		}
	}
	return strings.Join(terms, " + ")
}
