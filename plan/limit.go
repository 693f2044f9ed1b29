package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/piergen/piergen/ir"
)

// Limit is a condition that an input must meet before it goes to C. Once all hold, no conversion can fail.
type Limit struct {
	Arg *Arg
	// Path leads from the input to a field inside it. Each says that the limit is on a slice's elements.
	Path []*Field
	Each bool
	// NoZero is the limit of a cstring, which must hold no zero byte. Otherwise the length must be Factor
	// times a count from Min to Max.
	NoZero           bool
	Factor, Min, Max int64
	// Message says what is wrong with an input that fails.
	Message string
}

// Limits gives the limits on the inputs among the Args of a Func, or of a reply's Signature.
func (p *Plan) Limits(args []*Arg) []Limit {
	var limits []Limit
	for _, arg := range withRole(args, RoleIn) {
		limits = append(limits, p.limitsOf(Limit{Arg: arg, Factor: 1}, arg.Value, args)...)
	}
	return limits
}

func (p *Plan) limitsOf(place Limit, value *Value, args []*Arg) []Limit {
	var limits []Limit
	name := place.Arg.C.Name
	switch value.Kind {
	case KindCString:
		place.NoZero, place.Message = true, name+" holds a zero byte"
		return []Limit{place}
	case KindText, KindBytes:
		if place.Max = p.largest(p.View.Len.Type); place.Max != math.MaxInt64 {
			place.Message = fmt.Sprintf("%s holds a string of more than %d bytes", name, place.Max)
			return []Limit{place}
		}
	case KindRecord:
		for _, field := range value.Record.Visible() {
			inner := place
			inner.Path = append(slices.Clip(place.Path), field)
			limits = append(limits, p.limitsOf(inner, field.Value, args)...)
		}
	case KindSlice:
		each := place
		each.Each = true
		return append(p.lengthLimit(place, value.Length, args), p.limitsOf(each, value.Elem, args)...)
	default:
	}
	return limits
}

func (p *Plan) lengthLimit(place Limit, length *Length, args []*Arg) []Limit {
	name := place.Arg.C.Name
	if place.Factor = length.Factor; length.Of == NoIndex {
		place.Min, place.Max, place.Message = 1, 1, fmt.Sprintf("the length of %s is not %d", name, length.Factor)
		return []Limit{place}
	}
	place.Max, place.Message = p.largest(args[length.Of].C.Type), name+" is too long"
	if length.Factor > 1 {
		place.Message += fmt.Sprintf(", or its length is no multiple of %d", length.Factor)
	} else if place.Max == math.MaxInt64 {
		return nil
	}
	return []Limit{place}
}

// largest is the highest count that an integer holds on every model, or MaxInt64 if it holds any length.
func (p *Plan) largest(integer *ir.Type) int64 {
	scalar, _ := p.Index.ScalarOf(integer)
	bits := 8 * slices.Min(scalar.Size[:])
	switch {
	case bits == 64 || scalar.IsPointerWide():
		return math.MaxInt64
	case scalar.Class == ir.Unsigned:
		return 1<<bits - 1
	}
	return 1<<(bits-1) - 1
}
