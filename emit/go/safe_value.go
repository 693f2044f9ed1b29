package goemit

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// safeType spells a value's type in the safe layer.
func (n *names) safeType(value *plan.Value) string {
	switch value.Kind {
	case plan.KindScalar:
		return goScalar(value.Scalar.Name)
	case plan.KindFlag:
		return "bool"
	case plan.KindEnum:
		return n.safe[&value.Enum.Decl]
	case plan.KindHandle:
		return n.safe[&value.Handle.Decl]
	case plan.KindText, plan.KindCString:
		return "string"
	case plan.KindBytes:
		return "[]byte"
	case plan.KindSlice:
		return "[]" + n.safeType(value.Elem)
	case plan.KindRecord:
		if value.Record.Lent || value.Mutable {
			return "*" + n.safe[&value.Record.Decl]
		}
		return n.safe[&value.Record.Decl]
	default:
		return n.rawType(value.C)
	}
}

func (n *names) safeZero(value *plan.Value) string {
	switch goType := n.safeType(value); {
	case value.Kind == plan.KindPointer:
		return n.rawZero(value.C)
	case goType == "bool":
		return "false"
	case goType == "string":
		return `""`
	case goType[0] == '[':
		return "nil"
	case value.Kind == plan.KindRecord || value.Kind == plan.KindHandle && !value.Handle.IsID():
		return goType + "{}"
	}
	return "0"
}

// carrier is the type in which a value crosses between Go and the safe shim. A handle that is a pointer
// crosses as a number, and a record that a slot takes by pointer crosses by value.
func (n *names) carrier(value *plan.Value) cType {
	switch {
	case value.Kind == plan.KindHandle && value.Scalar == nil:
		return cAddress
	case value.Kind == plan.KindRecord && !value.Record.Lent:
		return cRecord(value.Record.Struct)
	case value.Kind == plan.KindCString:
		return cType{c: "char *", cgo: "*C.char"}
	}
	return n.cType(value.C)
}

// toC converts a value of the safe layer to the shim's type, once its limits are known to hold.
func (n *names) toC(value *plan.Value, target cType, expr string) string {
	switch value.Kind {
	case plan.KindFlag:
		if target.c != "bool" {
			expr = "pgFlag(" + expr + ")"
		}
	case plan.KindHandle:
		if value.Handle.Closer != nil {
			expr += ".owned.raw"
		} else if value.Scalar == nil {
			expr += ".raw"
		}
	case plan.KindText:
		return "pgTextView(" + expr + ")"
	case plan.KindBytes:
		return "pgBytesView(" + expr + ")"
	case plan.KindCString:
		return "pgCString(" + expr + ")"
	case plan.KindRecord:
		return expr + ".toC()"
	case plan.KindSlice:
		if value.Elem.Borrows() {
			expr = fmt.Sprintf("pgPinnedViews(&pinner, %s)", expr)
		}
		return fmt.Sprintf("pgFirst[%s](%s)", target.cgo, expr)
	default:
	}
	return target.from(expr)
}

// fromC converts from the shim's type, and copies what the host owns. The count is a slice's.
func (n *names) fromC(value *plan.Value, source cType, expr, count string) string {
	goType := n.safeType(value)
	switch value.Kind {
	case plan.KindFlag:
		if source.c != "bool" {
			return expr + " != 0"
		}
	case plan.KindHandle:
		if value.Scalar == nil {
			return goType + "{" + source.to("uintptr", expr) + "}"
		}
	case plan.KindText:
		return "string(pgViewed(" + expr + "))"
	case plan.KindBytes:
		return "append([]byte{}, pgViewed(" + expr + ")...)"
	case plan.KindCString:
		return "pgGoString(" + expr + ")"
	case plan.KindRecord:
		return "pgFrom" + n.safe[&value.Record.Decl] + "(" + expr + ")"
	case plan.KindSlice:
		return fmt.Sprintf("pgCopy[%s](%s, %s)", n.safeType(value.Elem), expr, count)
	default:
	}
	return source.to(goType, expr)
}

// hostLength spells the length of one of the host's slices. The function spells the sibling that counts it.
func hostLength(value *plan.Value, sibling func(int) string) string {
	return emit.HostLength(value, func(i int) string { return "pgSize(" + sibling(i) + ")" })
}

// countToC spells the count of one of the mod's slices.
func (n *names) countToC(count *ir.Type, slice *plan.Value, expr string) string {
	if slice.Length.Factor > 1 {
		return n.cType(count).from(fmt.Sprintf("len(%s)/%d", expr, slice.Length.Factor))
	}
	return n.cType(count).from("len(" + expr + ")")
}

// breach spells the condition under which an input fails a limit.
func (n *names) breach(limit plan.Limit, expr string) string {
	for _, field := range limit.Path {
		expr += "." + n.safe[&field.Decl]
	}
	switch {
	case limit.NoZero:
		return "pgHasZero(" + expr + ")"
	case limit.Each:
		return fmt.Sprintf("!pgEachFits(%s, %d)", expr, limit.Max)
	}
	return fmt.Sprintf("!pgFits(len(%s), %d, %d, %d)", expr, limit.Factor, limit.Min, limit.Max)
}
