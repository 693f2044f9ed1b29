package hostlink

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/plan"
)

// Call is a call of the mod's that waits for its answer.
type Call struct {
	testhost.Call
	// Values has one entry for each C parameter.
	Values []any
	OnMain bool
	// Return starts as a success, and each of Written as nil, which leaves an output as it is.
	Return  any
	Written []any
}

func (h *Host) answer(ordinal int, onMain bool, values []any) {
	if ordinal < 0 {
		if len(h.replies) > 0 {
			list := h.replies[len(h.replies)-1]
			*list = append(*list, Reply{-1 - ordinal, values})
		}
		h.send(orderAnswer)
		return
	}
	call := &Call{Call: h.calls[ordinal], Values: values, OnMain: onMain, Written: make([]any, len(h.calls[ordinal].Outs))}
	call.Conclude(true)
	h.OnCall(call)
	h.send(append([]any{orderAnswer, terminated(call.Result, call.Return)}, call.Written...)...)
}

// Conclude sets Return to a plain success or failure.
func (c *Call) Conclude(succeeds bool) {
	switch c.Result.Kind {
	case testhost.Int, testhost.Address:
		c.Return = c.Outcome(succeeds)
	case testhost.Float:
		c.Return = float64(c.Outcome(succeeds))
	case testhost.CString:
		c.Return = map[bool]any{true: ""}[succeeds]
	default:
		c.Return = Zero(c.Result)
		c.SetFound(succeeds)
	}
}

// SetFound sets the flag by which a returned struct says that it holds an answer, if it has one.
func (c *Call) SetFound(found bool) {
	for i, field := range c.Result.Fields {
		if c.Wrapper != nil && c.Wrapper.Result.Found != nil && c.Wrapper.Result.Found.Name == field.Name {
			c.Return.([]any)[i] = map[bool]int64{true: 1}[found]
		}
	}
}

// Succeeded reports whether Return shows success.
func (c *Call) Succeeded() bool {
	if c.Wrapper == nil {
		return true
	}
	number, isFloat := c.Return.(float64)
	if integer, ok := c.Return.(int64); ok && !isFloat {
		number = float64(integer)
	}
	switch c.Wrapper.Result.Check {
	case plan.CheckZero:
		return number != 0 || c.Result.Kind == testhost.CString && c.Return != nil
	case plan.CheckNegative:
		return number >= 0
	case plan.CheckNonZero:
		return number == 0
	default:
		return true
	}
}

// Function gives the sink or the callback that the mod passed as an argument. Its Address may be 0.
func (c *Call) Function(arg *plan.Arg) Function {
	function := Function{Signature: arg.Signature, Address: c.Values[arg.Index].(int64)}
	role := map[bool]plan.Role{true: plan.RoleUser, false: plan.RoleContext}[arg.Role == plan.RoleCallback]
	for _, pointer := range c.Wrapper.With(role) {
		function.User = c.Values[pointer.Index].(int64)
	}
	return function
}

// Zero gives a shape's zero value.
func Zero(shape *testhost.Shape) any {
	switch shape.Kind {
	case testhost.Int, testhost.Address:
		return int64(0)
	case testhost.Float:
		return 0.0
	case testhost.View, testhost.CString, testhost.Bytes:
		return ""
	case testhost.Array:
		return []any{}
	case testhost.Struct:
		return emit.Map(shape.Fields, Zero)
	default:
		return nil
	}
}
