package zigemit

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

func (n *names) typeName(decl *plan.Decl) string { return "api." + n.safe[decl] }

// safeType spells a value's type as the host gives it. Only a cstring differs on the way to the host.
func (n *names) safeType(value *plan.Value) string {
	switch value.Kind {
	case plan.KindScalar:
		return zigScalar(value.Scalar.Name)
	case plan.KindFlag:
		return "bool"
	case plan.KindEnum:
		return n.typeName(&value.Enum.Decl)
	case plan.KindHandle:
		return n.typeName(&value.Handle.Decl)
	case plan.KindText, plan.KindBytes, plan.KindCString:
		return "[]const u8"
	case plan.KindSlice:
		return map[bool]string{true: "[]", false: "[]const "}[value.Mutable] + n.safeType(value.Elem)
	case plan.KindRecord:
		return map[bool]string{true: "*"}[value.Mutable && !value.Record.Lent] + n.typeName(&value.Record.Decl)
	default:
		return n.rawType(value.C, "raw.")
	}
}

func (n *names) givenType(value *plan.Value) string {
	if value.Kind == plan.KindCString {
		return "[:0]const u8"
	}
	return n.safeType(value)
}

func (n *names) carrier(value *plan.Value) string {
	if value.Scalar != nil {
		return zigScalar(value.Scalar.Name)
	}
	return n.rawType(value.C, "raw.")
}

func cast(expr, from, to string) string {
	if from == to {
		return expr
	}
	return "rt.cast(" + to + ", " + expr + ")"
}

// inside is the integer behind an enum or a plain handle.
func inside(value *plan.Value) string {
	switch {
	case value.Kind == plan.KindEnum:
		return zigScalar(value.Enum.Scalar.Name)
	case value.Scalar == nil:
		return "usize"
	}
	return zigScalar(value.Handle.Scalar.Name)
}

// toRaw converts a value of the safe layer, once its limits are known to hold. An owned handle and a slice
// of text have been bound to their C form before.
func (n *names) toRaw(value *plan.Value, expr string) string {
	switch value.Kind {
	case plan.KindFlag:
		if carrier := n.carrier(value); carrier != "bool" {
			return fmt.Sprintf("@as(%s, if (%s) 1 else 0)", carrier, expr)
		}
	case plan.KindEnum, plan.KindHandle:
		number := "u64"
		if value.Handle == nil || value.Handle.Closer == nil {
			expr, number = expr+".toInt()", inside(value)
		}
		if value.Scalar == nil {
			return "rt.bits(" + n.carrier(value) + ", " + cast(expr, number, "usize") + ")"
		}
		return cast(expr, number, n.carrier(value))
	case plan.KindText, plan.KindBytes:
		return "rt.view(" + expr + ")"
	case plan.KindCString, plan.KindSlice:
		return "@ptrCast(" + expr + ".ptr)"
	case plan.KindRecord:
		return expr + ".toRaw()"
	default:
	}
	return expr
}

// handleNumber gives a handle's C value as an integer.
func (n *names) handleNumber(value *plan.Value, expr, to string) string {
	if value.Scalar == nil {
		return "rt.bits(usize, " + expr + ")"
	}
	return cast(expr, n.carrier(value), to)
}

// fromRaw converts a C value, and borrows what it points at. The count is a slice's.
func (n *names) fromRaw(value *plan.Value, expr, count string) string {
	switch value.Kind {
	case plan.KindFlag:
		if n.carrier(value) != "bool" {
			return expr + " != 0"
		}
	case plan.KindEnum, plan.KindHandle:
		return n.safeType(value) + ".fromInt(" + n.handleNumber(value, expr, inside(value)) + ")"
	case plan.KindText, plan.KindBytes:
		return "rt.viewed(" + expr + ")"
	case plan.KindCString:
		return "rt.span(" + expr + ")"
	case plan.KindSlice:
		return fmt.Sprintf("rt.slice(%s, %s, %s)", n.safeType(value.Elem), expr, count)
	case plan.KindRecord:
		if value.Record.Lent {
			return fmt.Sprintf("%s{ .lent_struct = @constCast(%s orelse return error.NullArgument) }", n.safeType(value), expr)
		}
		return n.typeName(&value.Record.Decl) + ".fromRaw(" + expr + ")"
	default:
	}
	return expr
}

func (n *names) zero(t *ir.Type) string {
	switch scalar, isScalar := n.plan.Index.ScalarOf(t); {
	case scalar.Class == ir.Bool:
		return "false"
	case isScalar:
		return "0"
	}
	return "std.mem.zeroes(" + n.rawType(t, "raw.") + ")"
}

// hostLength spells the length of one of the host's slices. The function spells the sibling that counts it.
func hostLength(value *plan.Value, sibling func(int) string) string {
	return emit.HostLength(value, func(i int) string { return "rt.toSize(" + sibling(i) + ")" })
}

// countToRaw spells the count of one of the mod's slices.
func countToRaw(slice *plan.Value, expr string) string {
	if factor := slice.Length.Factor; factor > 1 {
		return fmt.Sprintf("@intCast(%s.len / %d)", expr, factor)
	}
	return "@intCast(" + expr + ".len)"
}

// breach spells the condition under which an input fails a limit.
func (n *names) breach(limit plan.Limit, expr string) string {
	for _, field := range limit.Path {
		expr += "." + n.safe[&field.Decl]
	}
	switch {
	case limit.NoZero:
		return "rt.hasZero(" + expr + ")"
	case limit.Each:
		return fmt.Sprintf("!rt.eachFits(%s, %d)", expr, limit.Max)
	}
	return fmt.Sprintf("!rt.fits(%s.len, %d, %d, %d)", expr, limit.Factor, limit.Min, limit.Max)
}
