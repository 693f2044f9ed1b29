package scenario

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// maxElements bounds an array that is filled with zeros because a scenario gives only its count.
const maxElements = 1 << 22

// localModel is that of the test host, which is built for this machine.
var localModel = map[int]ir.Model{64: ir.LP64, 32: ir.ILP32I386}[strconv.IntSize]

func choices(names []string) string {
	if len(names) == 0 {
		return "remove it"
	}
	return "pick from " + emit.Join(names)
}

// eachMember visits what a table of the file says about some parameters or fields.
func (c *checker) eachMember(at key, shapes []*testhost.Shape, written map[string]any, visit func(key, int, any)) {
	var names []string
	for _, shape := range shapes {
		if !shape.Filled {
			names = append(names, shape.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		i := slices.IndexFunc(shapes, func(shape *testhost.Shape) bool {
			return shape.Name == name && (!shape.Filled || shape.Kind == testhost.Int)
		})
		if i < 0 {
			c.fail(at.to(name), "there is no %q here; %s", name, choices(names))
			continue
		}
		visit(at.to(name), i, written[name])
	}
}

// members gives a value for each shape. What is not written is zero, and arrays and their counts agree.
func (c *checker) members(at key, shapes []*testhost.Shape, written map[string]any) []any {
	values := emit.Map(shapes, func(shape *testhost.Shape) any {
		if shape.Kind == testhost.Struct && written[shape.Name] == nil {
			return c.value(at, shape, map[string]any{})
		}
		return hostlink.Zero(shape)
	})
	c.eachMember(at, shapes, written, func(at key, i int, value any) { values[i] = c.value(at, shapes[i], value) })
	for i, shape := range shapes {
		if shape.Value != nil && shape.Value.Kind == plan.KindSlice {
			c.agree(at.to(shape.Name), shapes, values, i, written)
		}
	}
	return values
}

func (c *checker) agree(at key, shapes []*testhost.Shape, values []any, i int, written map[string]any) {
	shape, length, count := shapes[i], shapes[i].Value.Length, int64(1)
	elements, _ := values[i].([]any)
	bytes, _ := values[i].(string)
	given := int64(len(elements) + len(bytes))
	if length.Of != plan.NoIndex {
		if written[shapes[length.Of].Name] == nil {
			values[length.Of] = given / length.Factor
		}
		count = max(values[length.Of].(int64), 0)
	}
	switch {
	case count > maxElements/length.Factor && given == 0:
		c.fail(at, "%s would have more than %d elements; give a smaller count", shape.Name, maxElements)
	case written[shape.Name] != nil && given != count*length.Factor:
		c.fail(at, "%s has %d elements, and its count asks for %d; make them agree", shape.Name, given, count*length.Factor)
	case given > 0:
	case shape.Kind == testhost.Bytes:
		values[i] = strings.Repeat("\x00", int(count*length.Factor))
	default:
		values[i] = slices.Repeat([]any{hostlink.Zero(shape.Elem)}, int(count*length.Factor))
	}
}

// value converts what the file says to what the host takes. After an error it gives a zero.
func (c *checker) value(at key, shape *testhost.Shape, written any) any {
	list, isList := written.([]any)
	switch text, isText := written.(string); shape.Kind {
	case testhost.Int, testhost.Address:
		return c.integer(at, shape, written)
	case testhost.Float:
		if number, ok := float(written); ok && c.isSingle(shape) {
			return float64(float32(number))
		} else if ok {
			return number
		}
	case testhost.View, testhost.CString, testhost.Bytes:
		if isText {
			return text
		} else if isList {
			octet := testhost.ShapeOf(c.plan, shape.Name, &ir.Type{Kind: ir.KindScalar, Name: "uint8_t"}, nil)
			return string(emit.Map(list, func(element any) byte { return byte(c.integer(at, octet, element)) }))
		}
	case testhost.Array:
		if isList {
			return emit.Map(list, func(element any) any { return c.value(at, shape.Elem, element) })
		}
	case testhost.Struct:
		if members, ok := written.(map[string]any); ok {
			return c.members(at, shape.Fields, c.withSize(shape, members))
		}
	default:
	}
	c.misfit(at, shape, written)
	return hostlink.Zero(shape)
}

func (c *checker) misfit(at key, shape *testhost.Shape, written any) {
	c.fail(at, "%s has the type %s and cannot be %s; give a value of that type", shape.Name, c.plan.Index.Declare(shape.C, ""), showWritten(written))
}

func (c *checker) withSize(shape *testhost.Shape, members map[string]any) map[string]any {
	if shape.Value == nil || shape.Value.Record.Size == nil {
		return members
	}
	record := shape.Value.Record
	sized := map[string]any{record.Size.C.Name: record.Struct.Sizes[localModel]}
	maps.Copy(sized, members)
	return sized
}

func (c *checker) isSingle(shape *testhost.Shape) bool {
	scalar, _ := c.plan.Index.ScalarOf(shape.C)
	return scalar.Size[localModel] == 4
}

func float(written any) (float64, bool) {
	switch number := written.(type) {
	case float64:
		return number, true
	case int64:
		return float64(number), true
	}
	return 0, false
}

// integer takes a number, a bool, or a member's name. TOML's integers are signed, so a string of digits
// stands for one that is too large for them.
func (c *checker) integer(at key, shape *testhost.Shape, written any) int64 {
	number := new(big.Int)
	switch written := written.(type) {
	case int64:
		number.SetInt64(written)
	case bool:
		number.SetInt64(map[bool]int64{true: 1}[written])
	case string:
		if _, ok := number.SetString(written, 0); !ok && shape.Value != nil && shape.Value.Enum != nil {
			return c.member(at, shape.Value.Enum, written)
		} else if !ok {
			number = nil
		}
	default:
		number = nil
	}
	if number == nil || !c.holds(shape, number) {
		c.misfit(at, shape, written)
		return 0
	}
	if number.IsUint64() {
		return int64(number.Uint64())
	}
	return number.Int64()
}

func (c *checker) holds(shape *testhost.Shape, number *big.Int) bool {
	scalar, isScalar := c.plan.Index.ScalarOf(shape.C)
	bits := int(8 * scalar.Size[localModel])
	switch {
	case !isScalar:
		return number.IsUint64()
	case scalar.Class == ir.Bool:
		return number.Sign() >= 0 && number.BitLen() <= 1
	case number.Sign() < 0:
		return scalar.Class != ir.Unsigned && new(big.Int).Not(number).BitLen() < bits
	}
	return number.BitLen() < bits || number.BitLen() == bits && scalar.Class != ir.Signed
}

func (c *checker) member(at key, enum *plan.Enum, written string) int64 {
	var value int64
	names := emit.Map(enum.Members, func(member *plan.Member) string { return member.Name.Snake() })
	for name := range strings.SplitSeq(written, "|") {
		i := slices.IndexFunc(enum.Members, func(member *plan.Member) bool { return member.Name.Snake() == name || member.Source() == name })
		if i < 0 {
			c.fail(at, "%s has no member %q; %s", enum.Origin.Key, name, choices(names))
			return 0
		}
		value |= enum.Members[i].Value.Int.Int64()
	}
	return value
}

func showWritten(written any) string {
	switch written := written.(type) {
	case string:
		return strconv.Quote(written)
	case map[string]any:
		return "{" + showMembers(written) + "}"
	case []any:
		return "[" + emit.Join(emit.Map(written, showWritten)) + "]"
	}
	return fmt.Sprint(written)
}

func showMembers(members map[string]any) string {
	return emit.Join(emit.Map(slices.Sorted(maps.Keys(members)), func(name string) string { return name + ": " + showWritten(members[name]) }))
}
