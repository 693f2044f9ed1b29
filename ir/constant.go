package ir

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Enum is an enum type; its members are the Constants that name it. Its Name is its typedef's if it
// has one, else its tag. The members of an enum with neither are plain constants.
type Enum struct {
	Decl
	// Spelling is how C names the type, such as "enum Side".
	Spelling string `json:"spelling"`
	// Type is the scalar that holds it on every platform: int32_t unless a member does not fit.
	Type *Type `json:"type"`
}

// Constant is a macro with a value, or an enum's member.
type Constant struct {
	Decl
	Value Value `json:"value"`
	// Type is a fixed-width scalar, float or double; nil for a string.
	Type *Type `json:"type,omitempty"`
	// Enum names the Enum that has this member.
	Enum string `json:"enum,omitempty"`
	// AliasOf names an earlier member of the same enum with the same value.
	AliasOf string `json:"alias_of,omitempty"`
	// Hex is true if the header writes the value as one hexadecimal literal.
	Hex bool `json:"hex,omitempty"`
}

// Value is a constant's value. Exactly one field is set. In JSON it is a number or a string.
type Value struct {
	Int *big.Int
	// Float is finite.
	Float *float64
	// Text is valid UTF-8, without the terminating zero.
	Text *string
}

// String gives the value in decimal, a float always with a point or an exponent, and text quoted.
func (v Value) String() string {
	switch {
	case v.Text != nil:
		return strconv.Quote(*v.Text)
	case v.Float != nil:
		digits := strconv.FormatFloat(*v.Float, 'g', -1, 64)
		if !strings.ContainsAny(digits, ".e") {
			digits += ".0"
		}
		return digits
	}
	return v.Int.String()
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Text != nil {
		return json.Marshal(*v.Text)
	}
	return []byte(v.String()), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	if n, ok := new(big.Int).SetString(string(data), 10); ok {
		v.Int = n
		return nil
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	switch value := value.(type) {
	case string:
		v.Text = &value
	case float64:
		v.Float = &value
	default:
		return fmt.Errorf("a constant's value is a number or a string, not %s", data)
	}
	return nil
}
