package testhost

import (
	"fmt"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// printer writes the C that moves values to and from the wire, through the variables out, in and loans.
type printer struct {
	*emit.Writer
	plan *plan.Plan
}

func (p printer) declare(t *ir.Type, name string) string {
	unqualified := *t
	unqualified.Const = false
	return p.plan.Index.Declare(&unqualified, name)
}

// put records the value of an expression. The function spells the sibling that counts an array.
func (p printer) put(shape *Shape, expr string, sibling func(int) string) {
	if shape.Kind == CString || shape.Kind == Bytes || shape.Kind == Array || shape.ByPointer {
		p.Open("if (th_follow(out, %s)) {", expr)
		defer p.Close("}")
	}
	length := func() string {
		return emit.HostLength(shape.Value, func(i int) string { return fmt.Sprintf("(size_t)(%s > 0 ? %[1]s : 0)", sibling(i)) })
	}
	switch shape.Kind {
	case None:
		p.Line("th_put_none(out);")
	case Int:
		p.Linef("th_put_int(out, (int64_t)%s);", expr)
	case Address:
		p.Linef("th_put_int(out, (int64_t)(uintptr_t)%s);", expr)
	case Float:
		p.Linef("th_put_float(out, %s);", expr)
	case View:
		p.Linef("th_put_view(out, %s.%s, (size_t)%[1]s.%[3]s);", expr, p.plan.View.Ptr.Name, p.plan.View.Len.Name)
	case CString:
		p.Linef("th_put_bytes(out, %s, strlen((const char *)%[1]s));", expr)
	case Bytes:
		p.Linef("th_put_bytes(out, %s, %s);", expr, length())
	case Array:
		p.Linef("size_t count = %s;", length())
		p.Line("th_put_list(out, count);")
		p.Open("for (size_t i = 0; i < count; i++) {")
		p.put(shape.Elem, expr+"[i]", nil)
		p.Close("}")
	case Struct:
		member := func(i int) string {
			return expr + map[bool]string{true: "->", false: "."}[shape.ByPointer] + shape.Fields[i].Name
		}
		p.Linef("th_put_list(out, %d);", len(shape.Fields))
		for i, field := range shape.Fields {
			p.put(field, member(i), member)
		}
	}
}

// get assigns the next value to a place. A struct that C passes by pointer is the caller's to lend.
func (p printer) get(shape *Shape, place string) {
	switch shape.Kind {
	case None:
		p.Line("th_get_int(in);")
	case Int:
		p.Linef("%s = (%s)th_get_int(in);", place, p.declare(shape.C, ""))
	case Address:
		p.Linef("%s = (%s)(uintptr_t)th_get_int(in);", place, p.declare(shape.C, ""))
	case Float:
		p.Linef("%s = (%s)th_get_float(in);", place, p.declare(shape.C, ""))
	case View:
		p.Linef("%s.%s = th_lend_bytes(loans, in, &len);", place, p.plan.View.Ptr.Name)
		p.Linef("%s.%s = len;", place, p.plan.View.Len.Name)
	case CString, Bytes:
		p.Linef("%s = th_lend_bytes(loans, in, &len);", place)
	case Array:
		p.Open("if (th_has_value(in)) {")
		p.Line("len = th_get_list(in);")
		p.Linef("%s = th_lend(loans, NULL, len * sizeof *array);", p.declare(shape.Elem.C, "*array"))
		p.Open("for (size_t i = 0; i < len; i++) {")
		p.get(shape.Elem, "array[i]")
		p.Close("}")
		p.Linef("%s = array;", place)
		p.Close("}")
	case Struct:
		p.Line("th_get_list(in);")
		for _, field := range shape.Fields {
			p.get(field, place+"."+field.Name)
		}
	}
}

// lends reports whether get needs the variables loans and len for a shape.
func lends(shapes ...*Shape) bool {
	for _, shape := range shapes {
		if shape.Kind >= View && shape.Kind <= Array || lends(shape.Fields...) {
			return true
		}
	}
	return false
}
