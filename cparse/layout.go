package cparse

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

// maxObjectSize is the most that a 32-bit platform can hold.
const maxObjectSize = 1<<31 - 1

type layout struct{ size, align ir.PerModel }

func scalarLayout(size ir.PerModel) layout {
	align := size
	align[ir.ILP32I386] = min(align[ir.ILP32I386], 4)
	return layout{size, align}
}

// layoutOf gives, for a type with no exact layout, the reason.
func (r *reader) layoutOf(t *ir.Type, field *ir.Field) (layout, string) {
	t = r.resolve(t)
	switch owner := r.uses[t]; {
	case t.Kind == ir.KindScalar:
		scalar, _ := ir.ScalarOf(t.Name)
		return scalarLayout(scalar.Size), ""
	case t.Kind == ir.KindPointer:
		pointer, _ := ir.ScalarOf("uintptr_t")
		return scalarLayout(pointer.Size), ""
	case t.Kind == ir.KindEnum:
		return r.layoutOf(owner.enum.Type, field)
	case t.Kind == ir.KindArray:
		return r.arrayLayout(t, field)
	case t.Kind == ir.KindUnsupported || owner != nil && owner.record.Opaque != "":
		return layout{}, fmt.Sprintf("the type of its member %s has no exact mirror", field.Name)
	case owner != nil && !owner.record.Incomplete:
		return layout{owner.record.Sizes, owner.record.Aligns}, ""
	}
	r.err = cmp.Or[error](r.err, ir.Errorf(field.Pos, "the type of %s has no size here; define it before this line, or make the member a pointer", field.Name))
	return layout{}, "it has a member of no size"
}

func (r *reader) arrayLayout(t *ir.Type, field *ir.Field) (layout, string) {
	elem, reason := r.layoutOf(t.Elem, field)
	switch {
	case reason != "":
		return layout{}, reason
	case t.Len == 0:
		return layout{}, fmt.Sprintf("its array %s has no length that is the same everywhere", field.Name)
	case t.Len > maxObjectSize/slices.Max(elem.size[:]):
		return layout{}, "it is larger than 2 GB"
	}
	for model := range elem.size {
		elem.size[model] *= t.Len
	}
	return elem, ""
}

// layOut computes the natural layout for every model. Anything that would change it makes the type opaque.
func (r *reader) layOut(t *tagged, braces span, checked cc.Type) {
	record, model := t.record, r.header.Target.Model
	whole := layout{align: ir.Uniform(1)}
	for _, field := range record.Fields {
		member, reason := r.layoutOf(field.Type, field)
		if record.Opaque = cmp.Or(record.Opaque, reason); reason != "" {
			continue
		}
		for m := range ir.Models {
			if !record.Union {
				field.Offsets[m] = roundUp(whole.size[m], member.align[m])
			}
			field.Ends[m] = field.Offsets[m] + member.size[m]
			whole.size[m], whole.align[m] = max(whole.size[m], field.Ends[m]), max(whole.align[m], member.align[m])
		}
		field.Offset = field.Offsets[model]
	}
	for m := range ir.Models {
		whole.size[m] = roundUp(whole.size[m], whole.align[m])
	}
	switch pack := r.packWithin(braces); {
	case t.changed != "":
		record.Opaque = "its layout is changed by " + t.changed
	case record.Opaque != "":
	case len(record.Fields) == 0:
		record.Opaque = "it has no members, and compilers disagree on its size"
	case slices.Max(whole.size[:]) > maxObjectSize:
		record.Opaque = "it is larger than 2 GB"
	case pack > 0 && pack < slices.Max(whole.align[:]):
		record.Opaque = fmt.Sprintf("its layout is changed by #pragma pack(%d)", pack)
	case checked.Size() != whole.size[model] || int64(checked.FieldAlign()) != whole.align[model]:
		record.Opaque = "its layout is changed by a pragma or an attribute"
	default:
		record.Size, record.Sizes, record.Aligns = whole.size[model], whole.size, whole.align
		return
	}
	for _, field := range record.Fields {
		field.Offset, field.Offsets, field.Ends = 0, ir.PerModel{}, ir.PerModel{}
	}
}

func roundUp(n, align int64) int64 { return (n + align - 1) / align * align }

// packWithin gives the tightest #pragma pack that holds anywhere between the braces, or 0.
func (r *reader) packWithin(braces span) int64 {
	var stack []int64
	var current, tightest int64
	for _, pack := range r.packs {
		if pack.offset > braces.end {
			break
		}
		if len(pack.operands) == 0 {
			current = 0
		}
		for _, operand := range pack.operands {
			switch n, err := strconv.ParseInt(operand, 0, 64); {
			case operand == "push":
				stack = append(stack, current)
			case operand == "pop" && len(stack) > 0:
				current, stack = stack[len(stack)-1], stack[:len(stack)-1]
			case err == nil:
				current = n
			}
		}
		if pack.offset < braces.start || tightest == 0 || current != 0 && current < tightest {
			tightest = current
		}
	}
	return tightest
}
