package runner

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// The most that a line of the text trace shows of one string or array. JSON has all of it.
const (
	shownBytes    = 200
	shownElements = 16
)

// event is one line of the trace.
type event struct {
	// Event is step, log, call, reply or return.
	Event       string `json:"event"`
	Name        string `json:"name,omitempty"`
	Level       any    `json:"level,omitempty"`
	Message     any    `json:"message,omitempty"`
	Args        object `json:"args,omitempty"`
	Returns     any    `json:"returns,omitempty"`
	Outputs     object `json:"outputs,omitempty"`
	OtherThread bool   `json:"other_thread,omitempty"`
}

// object keeps its members in the header's order.
type object []member

type member struct {
	name  string
	value any
}

// word is shown without quotes.
type word string

// binary is a string that is not UTF-8, which JSON shows as an array of numbers.
type binary string

func (b binary) MarshalJSON() ([]byte, error) {
	return json.Marshal(emit.Map([]byte(b), func(octet byte) int { return int(octet) }))
}

func (o object) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, member := range o {
		value, err := json.Marshal(member.value)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "%s%q:%s", ","[:min(i, 1)], member.name, value)
	}
	return append(text, '}'), nil
}

func (o object) String() string {
	return emit.Join(emit.Map(o, func(member member) string { return member.name + ": " + show(member.value) }))
}

func show(value any) string {
	switch value := value.(type) {
	case nil:
		return "NULL"
	case binary:
		return show(string(value))
	case string:
		if len(value) > shownBytes {
			return fmt.Sprintf("%q... (%d bytes)", value[:shownBytes], len(value))
		}
		return strconv.Quote(value)
	case object:
		return "{" + value.String() + "}"
	case []any:
		if len(value) > shownElements {
			return fmt.Sprintf("[%s, ... (%d elements)]", emit.Join(emit.Map(value[:shownElements], show)), len(value))
		}
		return "[" + emit.Join(emit.Map(value, show)) + "]"
	}
	return fmt.Sprint(value)
}

func (e event) String() string {
	var line string
	switch e.Event {
	case "step":
		return "== " + e.Name
	case "log":
		text := strings.Join(emit.DocLines(fmt.Sprint(e.Message)), "\n    ")
		line = map[bool]string{true: "[" + show(e.Level) + "] ", false: "[log] "}[e.Level != nil] + text
	case "return":
		line = e.Name
	default:
		line = e.Name + "(" + e.Args.String() + ")"
	}
	var results []string
	if e.Returns != nil {
		results = append(results, show(e.Returns))
	}
	if len(e.Outputs) > 0 {
		results = append(results, e.Outputs.String())
	}
	if len(results) > 0 {
		line += " -> " + emit.Join(results)
	}
	return line + map[bool]string{true: "  (other thread)"}[e.OtherThread]
}

type trace struct {
	plan   *plan.Plan
	out    io.Writer
	asJSON bool
	err    error
}

func (t *trace) print(e event) {
	if t.err != nil {
		return
	}
	if t.asJSON {
		t.err = json.NewEncoder(t.out).Encode(e)
	} else {
		_, t.err = fmt.Fprintln(t.out, e)
	}
}

// describeAll names the values that a test is concerned with.
func (t *trace) describeAll(shapes []*testhost.Shape, values []any) object {
	described := object{}
	for i, shape := range shapes {
		if !shape.Filled {
			described = append(described, member{shape.Name, t.describe(shape, values[i])})
		}
	}
	return described
}

func (t *trace) describe(shape *testhost.Shape, value any) any {
	switch value := value.(type) {
	case int64:
		return t.describeInteger(shape, value)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return word(fmt.Sprint(value))
		}
	case string:
		if !utf8.ValidString(value) {
			return binary(value)
		}
	case []any:
		if shape.Kind == testhost.Struct {
			return t.describeAll(shape.Fields, value)
		}
		return emit.Map(value, func(element any) any { return t.describe(shape.Elem, element) })
	}
	return value
}

func (t *trace) describeInteger(shape *testhost.Shape, number int64) any {
	if value := shape.Value; value != nil && value.Enum != nil {
		for _, member := range value.Enum.Members {
			if member.Value.Int.IsInt64() && member.Value.Int.Int64() == number {
				return word(member.Name.Snake())
			}
		}
	}
	switch scalar, isScalar := t.plan.Index.ScalarOf(shape.C); {
	case scalar.Class == ir.Bool:
		return number != 0
	case scalar.Class == ir.Unsigned || !isScalar:
		return uint64(number)
	}
	return number
}
