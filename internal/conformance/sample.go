package conformance

import (
	"fmt"
	"math"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

type flavor int

const (
	distinct flavor = iota
	lowest          // Also empty strings and arrays.
	highest         // Also strings with a zero byte and non-ASCII text.
	huge            // Strings of 1 MB.
)

// sampler makes values as the host sees them, and no two alike where their type allows.
type sampler struct {
	plan    *plan.Plan
	model   ir.Model
	flavor  flavor
	counter int64
}

func (s *sampler) sample(shape *testhost.Shape) any {
	s.counter++
	switch shape.Kind {
	case testhost.Int:
		return s.integer(shape)
	case testhost.Address:
		return 0x100000 + 16*s.counter // Nothing follows it, but Go's collector refuses small ones.
	case testhost.Float:
		return [...]float64{float64(s.counter%1000) + 0.5, 0, math.MaxFloat32, math.Inf(-1)}[s.flavor]
	case testhost.View, testhost.CString:
		return s.text(shape)
	case testhost.Struct:
		return s.samples(shape.Fields, shape.Value)
	default:
		return nil
	}
}

func (s *sampler) integer(shape *testhost.Shape) int64 {
	scalar, _ := s.plan.Index.ScalarOf(shape.C)
	bits := 8 * scalar.Size[s.model]
	switch {
	case scalar.Class == ir.Bool || shape.Value != nil && shape.Value.Kind == plan.KindFlag:
		return (s.counter + int64(s.flavor)) % 2
	case s.flavor == lowest && scalar.Class == ir.Signed:
		return -1 << (bits - 1)
	case s.flavor == lowest:
		return 0
	case s.flavor == highest && scalar.Class == ir.Unsigned:
		return int64(uint64(math.MaxUint64) >> (64 - bits))
	case s.flavor == highest:
		return math.MaxInt64 >> (64 - bits)
	}
	return s.counter%(1<<min(bits-2, 30)) + 1
}

func (s *sampler) text(shape *testhost.Shape) string {
	text := fmt.Sprint("text ", s.counter)
	switch {
	case s.flavor == lowest:
		return ""
	case s.flavor == huge:
		return text + strings.Repeat("x", 1<<20)
	case shape.Value != nil && shape.Value.Kind == plan.KindBytes:
		return text + "\x00\xff\xfe"
	case s.flavor == highest && shape.Kind == testhost.View:
		return text + "\x00方块" + strings.Repeat("y", int(s.counter%130))
	}
	return text
}

// samples gives a value for each parameter or field. Arrays agree with their counts, and what the bindings
// fill in is as they should. The value is the record, if these are one's fields.
func (s *sampler) samples(shapes []*testhost.Shape, value *plan.Value) []any {
	values := emit.Map(shapes, func(shape *testhost.Shape) any {
		if shape.Filled {
			return hostlink.Zero(shape)
		}
		return s.sample(shape)
	})
	for i, shape := range shapes {
		if value != nil && value.Record.Size == value.Record.Fields[i] {
			values[i] = value.Record.Struct.Sizes[s.model]
		}
		if shape.Elem == nil {
			continue
		}
		count, length := int64(1), shape.Value.Length
		if length.Of != plan.NoIndex {
			count = map[bool]int64{true: 2 + s.counter%3}[s.flavor != lowest]
			values[length.Of] = count
		}
		values[i] = s.array(shape, count*length.Factor)
	}
	return values
}

func (s *sampler) array(shape *testhost.Shape, length int64) any {
	elements := make([]any, length)
	for i := range elements {
		elements[i] = s.sample(shape.Elem)
	}
	if shape.Kind == testhost.Bytes {
		return string(emit.Map(elements, func(element any) byte { return byte(element.(int64)) }))
	}
	return elements
}

// flatten gives a value of the host's as a driver sees it through the safe layer.
func flatten(shape *testhost.Shape, value any) []any {
	var flat []any
	switch shape.Kind {
	case testhost.Struct:
		return flattenAll(shape.Fields, value.([]any))
	case testhost.Bytes:
		for _, octet := range []byte(value.(string)) {
			flat = append(flat, int64(octet))
		}
		return append([]any{len(flat)}, flat...)
	case testhost.Array:
		for _, element := range value.([]any) {
			flat = append(flat, flatten(shape.Elem, element)...)
		}
		return append([]any{len(value.([]any))}, flat...)
	default:
		return []any{value}
	}
}

func flattenAll(shapes []*testhost.Shape, values []any) []any {
	var flat []any
	for i, shape := range shapes {
		if !shape.Filled {
			flat = append(flat, flatten(shape, values[i])...)
		}
	}
	return flat
}

// rawSample gives a value of a C type as the host records it without following pointers, and as a driver
// passes it to the raw layer.
func (s *sampler) rawSample(t *ir.Type) (value any, flat []any) {
	record := s.plan.Index.StructIn(t)
	if record == nil {
		if value = s.sample(testhost.ShapeOf(s.plan, "", t, nil)); value == nil {
			return nil, nil
		}
		return value, []any{value}
	}
	var fields []any
	for _, field := range record.Fields {
		inner, innerFlat := s.rawSample(field.Type)
		fields, flat = append(fields, inner), append(flat, innerFlat...)
	}
	return fields, flat
}
