package rustemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// borrowedType spells a value's type as a parameter, with the given lifetime or with none.
func (n *names) borrowedType(value *plan.Value, lifetime string) string {
	reference := strings.TrimLeft(lifetime+" ", " ")
	if value.Mutable {
		reference += "mut "
	}
	switch value.Kind {
	case plan.KindText, plan.KindCString:
		return "&" + reference + "str"
	case plan.KindBytes:
		return "&" + reference + "[u8]"
	case plan.KindSlice:
		return "&" + reference + "[" + n.borrowedType(value.Elem, lifetime) + "]"
	case plan.KindRecord:
		name := n.safe[&value.Record.Decl]
		switch record := value.Record; {
		case record.Lent:
			return map[bool]string{true: "&mut ", false: "&"}[value.Changeable()] + name
		case value.Mutable:
			return "&mut " + name
		case record.Borrows && lifetime == "":
			return name + "<'_>"
		case record.Borrows:
			return name + "<" + lifetime + ">"
		}
	default:
	}
	return n.ownedType(value)
}

// ownedType spells a value's type as a result.
func (n *names) ownedType(value *plan.Value) string {
	switch value.Kind {
	case plan.KindScalar:
		return rustScalar(value.Scalar.Name)
	case plan.KindFlag:
		return "bool"
	case plan.KindEnum:
		return n.safe[&value.Enum.Decl]
	case plan.KindHandle:
		return n.safe[&value.Handle.Decl]
	case plan.KindText, plan.KindCString:
		return "String"
	case plan.KindBytes:
		return "Vec<u8>"
	case plan.KindSlice:
		return "Vec<" + n.ownedType(value.Elem) + ">"
	case plan.KindRecord:
		return n.safe[&value.Record.Decl]
	default:
		return n.rawType(value.C, "raw::")
	}
}

var sameScalars = strings.NewReplacer("c_schar", "i8", "c_uchar", "u8", "c_short", "i16", "c_ushort", "u16",
	"c_int", "i32", "c_uint", "u32", "c_longlong", "i64", "c_ulonglong", "u64")

// cast converts a number, unless that would be a cast to its own type.
func cast(expr, from, to string) string {
	if sameScalars.Replace(from) == sameScalars.Replace(to) {
		return expr
	}
	return expr + " as " + to
}

// carrier is the type of a number or a handle in C.
func (n *names) carrier(value *plan.Value) string {
	if value.Scalar != nil {
		return rustScalar(value.Scalar.Name)
	}
	return n.rawType(value.C, "raw::")
}

func (n *names) scalarOf(t *ir.Type) string {
	if t = n.plan.Index.Resolve(t); t.Kind == ir.KindEnum {
		t = n.plan.Index.Enums[t.Name].Type
	}
	return rustScalar(t.Name)
}

// inside is the type in the newtype of an enum or a plain handle.
func inside(value *plan.Value) string {
	switch {
	case value.Kind == plan.KindEnum:
		return rustScalar(value.Enum.Scalar.Name)
	case value.Scalar == nil:
		return "usize"
	}
	return rustScalar(value.Handle.Scalar.Name)
}

// toRaw converts a value of the safe layer, once its limits are known to hold. An owned handle, a cstring and
// a slice of text have been bound to their C form before.
func (n *names) toRaw(value *plan.Value, expr string) string {
	switch value.Kind {
	case plan.KindFlag:
		if n.carrier(value) != "bool" {
			return cast("u8::from("+expr+")", "u8", n.carrier(value))
		}
	case plan.KindEnum, plan.KindHandle:
		if value.Handle != nil && value.Handle.Closer != nil {
			return cast(expr, "u64", n.carrier(value))
		}
		return cast(expr+".0", inside(value), n.carrier(value))
	case plan.KindText, plan.KindBytes:
		return "rt::view(" + expr + ")"
	case plan.KindCString:
		return expr + ".as_ptr().cast()"
	case plan.KindSlice:
		if pointee := n.plan.Index.Pointee(value.C); value.Elem.Kind == plan.KindScalar && pointee.Name == value.Elem.Scalar.Name {
			return expr + ".as_ptr()"
		}
		return expr + ".as_ptr().cast()"
	case plan.KindRecord:
		return expr + ".to_raw()"
	default:
	}
	return expr
}

// fromRaw converts a C value to its borrowed form; for text, to its bytes. The count is a slice's.
func (n *names) fromRaw(value *plan.Value, expr, count string) string {
	switch value.Kind {
	case plan.KindFlag:
		if n.carrier(value) != "bool" {
			return expr + " != " + n.zero(value.Scalar)
		}
	case plan.KindEnum, plan.KindHandle:
		return n.ownedType(value) + "(" + cast(expr, n.carrier(value), inside(value)) + ")"
	case plan.KindText, plan.KindBytes:
		return "rt::viewed(" + expr + ")"
	case plan.KindCString:
		return "rt::c_bytes(" + expr + ".cast())"
	case plan.KindSlice:
		return fmt.Sprintf("rt::slice%s(%s.cast::<%s>(), %s)", map[bool]string{true: "_mut"}[value.Mutable], expr, n.ownedType(value.Elem), count)
	case plan.KindRecord:
		if value.Record.Lent {
			return fmt.Sprintf("%s%s(%s%s)", map[bool]string{true: "&mut ", false: "&"}[value.Changeable()],
				n.ownedType(value), expr, map[bool]string{false: ".cast_mut()"}[value.Mutable])
		}
		return n.ownedType(value) + "::from_raw(" + expr + ")"
	default:
	}
	return expr
}

func isText(value *plan.Value) bool {
	return value.Kind == plan.KindText || value.Kind == plan.KindCString
}

// number spells an integer as a literal of a scalar type.
func (n *names) number(t *ir.Type, value int64) string {
	switch scalar, _ := n.plan.Index.ScalarOf(t); scalar.Class {
	case ir.Bool:
		return fmt.Sprint(value != 0)
	case ir.Float:
		return fmt.Sprintf("%d.0", value)
	default:
		return fmt.Sprint(value)
	}
}

func (n *names) zero(t *ir.Type) string {
	if _, isScalar := n.plan.Index.ScalarOf(t); isScalar {
		return n.number(t, 0)
	}
	return "unsafe { core::mem::zeroed() }"
}

// hostLength spells the length of one of the host's slices. The function spells the sibling that counts it.
func hostLength(value *plan.Value, sibling func(int) string) string {
	return emit.HostLength(value, func(i int) string { return "to_size(" + sibling(i) + ")" })
}

// countToRaw spells the count of one of the mod's slices.
func (n *names) countToRaw(count *ir.Type, slice *plan.Value, expr string) string {
	length, target := expr+".len()", n.scalarOf(count)
	if factor := slice.Length.Factor; factor > 1 && target == "usize" {
		return fmt.Sprintf("%s / %d", length, factor)
	} else if factor > 1 {
		length = fmt.Sprintf("(%s / %d)", length, factor)
	}
	return cast(length, "usize", target)
}

// holds spells the condition under which an input meets a limit.
func (n *names) holds(limit plan.Limit, expr string) string {
	for _, field := range limit.Path {
		expr += "." + n.safe[&field.Decl]
	}
	switch {
	case limit.NoZero:
		return "!" + expr + `.contains('\0')`
	case limit.Each:
		return fmt.Sprintf("%s.iter().all(|item| rt::fits(item.len(), 1, 0, %d))", expr, limit.Max)
	}
	return fmt.Sprintf("rt::fits(%s.len(), %d, %d, %d)", expr, limit.Factor, limit.Min, limit.Max)
}
