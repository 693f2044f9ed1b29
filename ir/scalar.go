package ir

// Class is the family of a scalar.
type Class string

// The classes of scalar.
const (
	Bool     Class = "bool"
	Char     Class = "char" // Plain char, whose sign depends on the platform.
	Signed   Class = "signed"
	Unsigned Class = "unsigned"
	Float    Class = "float"
)

// Scalar describes an arithmetic type.
type Scalar struct {
	Class Class
	Size  PerModel
	// Portable is false for C's own integer types, whose width the language leaves open.
	Portable bool
}

var (
	pointerWide = PerModel{8, 8, 4, 4}
	longWide    = PerModel{8, 4, 4, 4}
)

var scalars = map[string]Scalar{
	"bool":               {Bool, Uniform(1), true},
	"char":               {Char, Uniform(1), true},
	"float":              {Float, Uniform(4), true},
	"double":             {Float, Uniform(8), true},
	"int8_t":             {Signed, Uniform(1), true},
	"int16_t":            {Signed, Uniform(2), true},
	"int32_t":            {Signed, Uniform(4), true},
	"int64_t":            {Signed, Uniform(8), true},
	"uint8_t":            {Unsigned, Uniform(1), true},
	"uint16_t":           {Unsigned, Uniform(2), true},
	"uint32_t":           {Unsigned, Uniform(4), true},
	"uint64_t":           {Unsigned, Uniform(8), true},
	"size_t":             {Unsigned, pointerWide, true},
	"uintptr_t":          {Unsigned, pointerWide, true},
	"ptrdiff_t":          {Signed, pointerWide, true},
	"intptr_t":           {Signed, pointerWide, true},
	"signed char":        {Signed, Uniform(1), true},
	"unsigned char":      {Unsigned, Uniform(1), true},
	"short":              {Signed, Uniform(2), false},
	"unsigned short":     {Unsigned, Uniform(2), false},
	"int":                {Signed, Uniform(4), false},
	"unsigned int":       {Unsigned, Uniform(4), false},
	"long":               {Signed, longWide, false},
	"unsigned long":      {Unsigned, longWide, false},
	"long long":          {Signed, Uniform(8), false},
	"unsigned long long": {Unsigned, Uniform(8), false},
}

// ScalarOf describes the scalar with this C spelling.
func ScalarOf(name string) (Scalar, bool) {
	scalar, ok := scalars[name]
	return scalar, ok
}

// IsInteger reports whether the scalar is a signed or an unsigned integer.
func (s Scalar) IsInteger() bool { return s.Class == Signed || s.Class == Unsigned }

// IsPointerWide reports whether the scalar is as wide as a pointer on every model.
func (s Scalar) IsPointerWide() bool { return s.Size == pointerWide }

// IsLong reports whether the scalar is as wide as C's long.
func (s Scalar) IsLong() bool { return s.Size == longWide }
