package testhost

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Kind is the form in which the test host exchanges a value.
type Kind int

// The kinds of Shape, with the Go type that each arrives as. What a NULL pointer leads to is nil.
const (
	None    Kind = iota // nil: void, and what the host does not look into.
	Int                 // int64, with the bits of an unsigned value.
	Address             // int64.
	Float               // float64.
	View                // string.
	CString             // string.
	Bytes               // string: an array of one-byte elements.
	Array               // []any of Elem.
	Struct              // []any, one for each of Fields.
)

// Shape describes a parameter, a field or a result to both ends of the exchange.
type Shape struct {
	Kind Kind
	Name string
	C    *ir.Type
	// Value is nil where the plan says nothing.
	Value *plan.Value
	// Filled marks what the bindings fill in, such as a count or a context, and so is no concern of a test's.
	Filled bool
	// ByPointer says that C passes a Struct's address.
	ByPointer bool
	Elem      *Shape
	Fields    []*Shape
}

// ShapeOf describes a C type. The value may be nil.
func ShapeOf(p *plan.Plan, name string, t *ir.Type, value *plan.Value) *Shape {
	shape := &Shape{Name: name, C: t, Value: value}
	resolved := p.Index.Resolve(t)
	scalar, isScalar := p.Index.ScalarOf(t)
	switch {
	case isScalar:
		shape.Kind = map[bool]Kind{true: Float, false: Int}[scalar.Class == ir.Float]
	case value != nil && value.Kind == plan.KindCString:
		shape.Kind = CString
	case value != nil && value.Kind == plan.KindSlice:
		shape.Kind, shape.Elem = Array, ShapeOf(p, name, value.Elem.C, value.Elem)
		if element, ok := p.Index.ScalarOf(value.Elem.C); ok && element.Size == ir.Uniform(1) && element.Class != ir.Bool {
			shape.Kind = Bytes
		}
	case value != nil && value.ByPointer:
		shape.Kind, shape.ByPointer, shape.Fields = Struct, true, fieldShapes(p, value.Record.Struct, value.Record)
	case resolved.Kind == ir.KindPointer:
		shape.Kind = Address
	case resolved.Kind != ir.KindStruct || p.Index.Structs[resolved.Name].Union:
	case p.View != nil && p.View.Struct.Name == resolved.Name:
		shape.Kind = View
	case value != nil:
		shape.Kind, shape.Fields = Struct, fieldShapes(p, value.Record.Struct, value.Record)
	default:
		shape.Kind, shape.Fields = Struct, fieldShapes(p, p.Index.Structs[resolved.Name], nil)
	}
	return shape
}

func fieldShapes(p *plan.Plan, declared *ir.Struct, record *plan.Record) []*Shape {
	shapes := make([]*Shape, len(declared.Fields))
	for i, field := range declared.Fields {
		switch {
		case field.Anonymous:
			shapes[i] = &Shape{Name: field.Name, Filled: true}
		case record != nil && record.Fields[i].Role == plan.FieldVisible:
			shapes[i] = ShapeOf(p, field.Name, field.Type, record.Fields[i].Value)
		default:
			shapes[i] = ShapeOf(p, field.Name, field.Type, nil)
			shapes[i].Filled = record != nil
		}
	}
	return shapes
}

// ArgShapes describes the parameters of a wrapper or of a signature, as they are passed.
func ArgShapes(p *plan.Plan, args []*plan.Arg) []*Shape {
	return emit.Map(args, func(arg *plan.Arg) *Shape {
		if arg.Role == plan.RoleIn || arg.Role == plan.RoleInOut || arg.Role == plan.RoleClose {
			return ShapeOf(p, arg.C.Name, arg.C.Type, arg.Value)
		}
		shape := ShapeOf(p, arg.C.Name, arg.C.Type, nil)
		shape.Filled = true
		return shape
	})
}

// Call describes a slot's exchange. Its answer is the result, then a value or nil for each of Outs.
type Call struct {
	Slot *ir.Slot
	// Wrapper is nil for a slot that has none.
	Wrapper *plan.Func
	Args    []*Shape
	Result  *Shape
	Outs    []*Shape
}

// Calls describes each slot of the main table.
func Calls(p *plan.Plan) []Call {
	calls := emit.Map(p.Table.Slots, func(slot *ir.Slot) Call {
		return Call{
			Slot:   slot,
			Args:   emit.Map(slot.Func.Params, func(param *ir.Param) *Shape { return ShapeOf(p, param.Name, param.Type, nil) }),
			Result: ShapeOf(p, "returns", slot.Func.Result, nil),
		}
	})
	for _, wrapper := range p.Funcs {
		call := &calls[wrapper.Slot.Ordinal]
		call.Wrapper, call.Args = wrapper, ArgShapes(p, wrapper.Args)
		call.Result = ShapeOf(p, "returns", wrapper.Slot.Func.Result, wrapper.Result.Value)
		if status := wrapper.Result.Status; status != nil && wrapper.Result.Value == nil {
			call.Result.Value = &plan.Value{Kind: plan.KindEnum, Enum: status}
		}
		call.Outs = emit.Map(wrapper.With(plan.RoleOut, plan.RoleInOut), func(arg *plan.Arg) *Shape {
			value := *arg.Value
			value.ByPointer = false
			return ShapeOf(p, arg.C.Name, p.Index.Resolve(arg.C.Type).Elem, &value)
		})
	}
	return calls
}

// Outcome gives a return value that shows success or failure, for a slot that returns a number or a pointer.
func (c Call) Outcome(succeeds bool) int64 {
	switch {
	case c.Wrapper == nil:
		return 0
	case c.Wrapper.Result.Check == plan.CheckZero && succeeds:
		return 1
	case c.Wrapper.Result.Check == plan.CheckNegative && !succeeds:
		return -1
	case c.Wrapper.Result.Check == plan.CheckNonZero && !succeeds:
		return failingStatus(c.Wrapper.Result.Status)
	}
	return 0
}

func failingStatus(status *plan.Enum) int64 {
	if status != nil {
		for _, member := range status.Members {
			if member.Value.Int.Sign() != 0 {
				return member.Value.Int.Int64()
			}
		}
	}
	return 1
}

// SucceedsUnscripted says what a host does that nobody has told: it carries out orders and knows no answers.
func (c Call) SucceedsUnscripted() bool {
	return c.Wrapper == nil || c.Wrapper.Result.Failure != plan.FailureNoAnswer && c.Result.Kind != CString
}
