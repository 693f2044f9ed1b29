package cparse_test

import "testing"

type want = map[string]string

func TestConstantsFollowTheRulesOfC(t *testing.T) {
	checkFacts(t, []factCase{
		{name: "literal types", text: "#define TOP 0x8000000000000000ULL\n#define ANY (~0u)\n#define BIG 0x80000000\n#define WIDE 2147483648",
			want: want{"TOP": "9223372036854775808 uint64_t", "ANY": "4294967295 uint32_t", "BIG": "2147483648 uint32_t", "WIDE": "2147483648 int64_t"}},
		{name: "octal and binary", text: "#define PERM 0640\n#define BITS 0b101", want: want{"PERM": "416 int32_t", "BITS": "5 int32_t"}},
		{name: "characters", text: "#define A 'a'\n#define NL '\\n'\n#define FOUR (('a' << 8) | 'b')", want: want{"A": "97 int32_t", "NL": "10 int32_t", "FOUR": "24930 int32_t"}},
		{name: "precedence", text: "#define A (1 + 2 << 3)\n#define B (1 | 2 == 2)\n#define C (-7 / 2)\n#define D (-7 % 2)\n#define E (1 ? 2 : 3)",
			want: want{"A": "24 int32_t", "B": "1 int32_t", "C": "-3 int32_t", "D": "-1 int32_t", "E": "2 int32_t"}},
		{name: "textual expansion", text: "#define SUM 1 + 2\n#define TWICE SUM * 2", want: want{"TWICE": "5 int32_t"}},
		{name: "unsigned wrap", text: "#define A (0u - 1)\n#define B (-1 < 0u)\n#define C ((0u - 1) >> 31)\n#define D (~0u / 2)\n#define E (0xFFFFFFFFu + 2)",
			want: want{"A": "4294967295 uint32_t", "B": "0 int32_t", "C": "1 uint32_t", "D": "2147483647 uint32_t", "E": "1 uint32_t"}},
		{name: "casts", text: "#define A ((uint8_t)300)\n#define B ((int8_t)200)\n#define C ((uint64_t)-1)\n#define D ((int32_t)2.9)\n#define E ((uint8_t)1 << 8)",
			want: want{"A": "44 uint8_t", "B": "-56 int8_t", "C": "18446744073709551615 uint64_t", "D": "2 int32_t", "E": "256 int32_t"}},
		{name: "stdint macros", text: "#define A UINT64_C(1) << 40\n#define B INT64_MIN", want: want{"A": "1099511627776 uint64_t", "B": "-9223372036854775808 int64_t"}},
		{name: "floats", text: "#define F 0.1f\n#define D 1e3\n#define H (1.0 / 4)\n#define N (-2.5)", want: want{"F": "0.10000000149011612 float", "D": "1000.0 double", "H": "0.25 double", "N": "-2.5 double"}},
		{name: "strings", text: `#define S "a" "b\x41\101\n"` + "\n#define T S \"c\"\n#define U \"名\"\n#define V \"/* x */ // y\"", want: want{"S": `"abAA\n"`, "T": `"abAA\nc"`, "U": `"名"`, "V": `"/* x */ // y"`}},
		{name: "function macros", text: "#define BIT(n) (1u << (n))\n#define THIRD BIT(3)", want: want{"BIT": "skipped", "THIRD": "8 uint32_t"}},
		{name: "no value", text: "#define EMPTY\n#define EXPORT __declspec(dllexport)\n#define NONE ((void *)0)\n#define ZERO (1 / 0)\n#define AFTER 1",
			want: want{"EMPTY": "skipped", "EXPORT": "skipped", "NONE": "skipped", "ZERO": "skipped", "AFTER": "1 int32_t"}},
		{name: "place and time", text: "#define WHEN __DATE__\n#define HERE() __LINE__\n#define WHERE (HERE() + 1)\n#define NAME __FILE__",
			want: want{"WHEN": "skipped", "WHERE": "skipped", "NAME": "skipped", "__FILE__": ""}},
		{name: "continued line", text: "#define A (1 + \\\n  2)", want: want{"A": "3 int32_t"}},
		{name: "of an enumerator", text: "enum { X = 4 };\n#define Y (X * 2)", want: want{"Y": "8 int32_t"}},
		{name: "undefined again", text: "#define A 1\n#undef A", want: want{"A": ""}},
		{name: "pointer width", text: "#define P sizeof(void *)\n#define Q sizeof(int32_t)", want: want{"P": "skipped", "Q": "4 uint64_t"}, warning: "a.h:4:9: warning: P is not mirrored"},
		{name: "long width", text: "#define M (~0UL)", want: want{"M": "skipped"}, warning: "depends on the width"},
		{name: "variable", text: "static const int32_t limit = 3;", want: want{"limit": "skipped"}, warning: "it is a variable"},
	})
}

func TestEnums(t *testing.T) {
	checkFacts(t, []factCase{
		{name: "tag equals typedef", text: "typedef enum Side { LEFT, RIGHT } Side;", want: want{"Side": "enum int32_t", "Side_enum": "", "RIGHT": "1 int32_t"}},
		{name: "equal values", text: "enum Level { LOW = 0, HIGH = 1, DEFAULT = LOW };", want: want{"LOW": "0 int32_t", "DEFAULT": "0 int32_t = LOW"}},
		{name: "signedness", text: "typedef enum { OFF, ON } Switch;", want: want{"Switch": "enum int32_t"}},
		{name: "counting on", text: "enum E { A = -2, B, C, D = 1 << 4, F };", want: want{"B": "-1 int32_t", "C": "0 int32_t", "F": "17 int32_t"}},
		{name: "top bit", text: "enum E { TOP = 0x80000000u };", want: want{"E": "enum uint32_t", "TOP": "2147483648 uint32_t"}},
		{name: "stated type", text: "enum E : uint8_t { A };\nstruct S { enum E e; };", want: want{"E": "enum uint8_t", "S": "[1 1 1 1] [1 1 1 1]"}},
		{name: "over 32 bits", text: "enum E { A = 1LL << 40 };\nstruct S { enum E e; };", want: want{"A": "1099511627776 int64_t", "S": "opaque"}, warning: "compilers disagree"},
		{name: "packed after", text: "enum E { A } __attribute__((packed));\nstruct S { enum E e; };", want: want{"S": "opaque"}, warning: "compilers disagree"},
		{name: "deprecated member", text: "enum E { A __attribute__((deprecated)) = 2, B [[deprecated]] };", want: want{"B": "3 int32_t"}},
	})
}
