package emit

import (
	"fmt"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Number spells a numeric constant as the header does: in hexadecimal, or else in decimal.
func Number(constant *ir.Constant) string {
	if constant.Hex && constant.Value.Int != nil && constant.Value.Int.Sign() >= 0 {
		return fmt.Sprintf("0x%X", constant.Value.Int)
	}
	return constant.Value.String()
}

// Figure spells a size or an offset: as a number if the models agree, else as a call of byPointer with the
// figures for 8-byte and 4-byte pointers, else as a call of byModel with all four.
func Figure(figure ir.PerModel, byPointer, byModel string) string {
	wide, narrow, simple := figure.ByPointerSize()
	switch {
	case figure.IsUniform():
		return fmt.Sprint(wide)
	case simple:
		return fmt.Sprintf("%s(%d, %d)", byPointer, wide, narrow)
	}
	return fmt.Sprintf("%s(%d, %d, %d, %d)", byModel, figure[ir.LP64], figure[ir.LLP64], figure[ir.ILP32], figure[ir.ILP32I386])
}

// HostLength spells the length of one of the host's slices, or nothing if the value is none. The function
// spells the sibling that counts it, as a size.
func HostLength(value *plan.Value, count func(sibling int) string) string {
	switch length := value.Length; {
	case length == nil:
		return ""
	case length.Of == plan.NoIndex:
		return fmt.Sprint(length.Factor)
	case length.Factor == 1:
		return count(length.Of)
	default:
		return fmt.Sprintf("%s * %d", count(length.Of), length.Factor)
	}
}
