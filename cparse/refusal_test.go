package cparse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/piergen/piergen/cparse"
)

func doubling(levels int) string {
	text := "#define M0 1\n"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf("#define M%d (M%d + M%[2]d)\n", i, i-1)
	}
	return text
}

func typedefChain(length int) string {
	var text strings.Builder
	for i := range length {
		fmt.Fprintf(&text, "typedef T%d *T%d;\n", i, i+1)
	}
	return "typedef int T0;\n" + text.String()
}

func nested(depth int) string { return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) }

func TestRefusalsNameTheirCauseAndPlace(t *testing.T) {
	for name, c := range map[string]struct{ text, place, cause string }{
		"undeclared result":     {withSlots("Foo (*f)(void);"), "a.h:5:1:", "Foo is not a declared type"},
		"undeclared parameter":  {withSlots("void (*f)(Foo);"), "a.h:5:11:", "Foo is not a declared type"},
		"undeclared and named":  {withSlots("void (*f)(Foo x);"), "a.h:5:11:", "Foo"},
		"undeclared pointer":    {withSlots("void (*f)(int32_t a, Foo *x);"), "a.h:5:22:", "Foo"},
		"undeclared const":      {withSlots("void (*f)(const Foo *x);"), "a.h:5:17:", "Foo"},
		"undeclared unnamed":    {withSlots("void (*f)(const Foo);"), "a.h:5:17:", "Foo"},
		"undeclared member":     {withSlots("Foo data; void (*f)(void);"), "a.h:5:1:", "Foo"},
		"undeclared in typedef": {"typedef Foo (*Fn)(void);", "a.h:4:9:", "Foo"},
		"incomplete member":     {"struct Later;\n" + withSlots("struct Later l; void (*f)(void);"), "a.h:6:14:", "has no size"},
		"duplicate member":      {withSlots("void (*f)(void);\nvoid (*f)(void);"), "a.h:6:8:", "two members are called f"},
		"swallowed line":        {withSlots("void (*f)(void); // C:\\mods\\\nvoid (*g)(void);"), "a.h:5:18:", "ends in a backslash"},
		"packed table":          {"#pragma pack(1)\n" + withSlots("void (*f)(void);"), "a.h:5:8:", "no sure offsets"},
		"bit-field in table":    {withSlots("uint32_t a : 1; void (*f)(void);"), "a.h:4:8:", "bit-fields"},
		"attribute after enum":  {"enum __attribute__((packed)) E { A };", "a.h:4:1:", "after the closing brace"},
		"dollar":                {withSlots("void (*a$b)(void);"), "a.h:5:8:", "not portable"},
		"non-ASCII name":        {withSlots("void (*größe)(void);"), "a.h:5:8:", "not portable"},
		"macro before include":  {"BEGIN_DECLS\n#include <stdio.h>", "a.h:4:1:", "after BEGIN_DECLS"},
		"open comment":          {"/* never", "a.h:4:1:", "never ends"},
		"open conditional":      {"#if 1", "a.h:", "#endif"},
		"stray endif":           {"#endif", "a.h:4:1:", "no #if"},
		"error directive":       {"#error it's wrong", "a.h:4:1:", "it's wrong"},
		"missing include":       {`#include "gone.h"`, "a.h:4:1:", "-I"},
		"include cycle":         {`#include "a.h"`, "a.h:4:1:", "cycle"},
		"C++ include":           {"#include <cstdint>", "a.h:4:1:", "C++"},
		"C++ using":             {"using Id = uint64_t;", "a.h:4:", "C++"},
		"C++ string view":       {withSlots("void (*f)(std::string_view s);"), "a.h:5:", "C++"},
		"C++ linkage":           {"extern \"C\" {\n}", "a.h:4:", "C++"},
		"deep nesting":          {"#define DEEP " + nested(100_000), "a.h:4:", "limit"},
		"long unary chain":      {"#define DEEP " + strings.Repeat("~", 100_000) + "1", "a.h:4:", "limit"},
		"typedef chain":         {typedefChain(20_000), "a.h:1004:", "limit"},
		"many stars":            {"typedef int " + strings.Repeat("*", 100_000) + "P;", "a.h:4:", "limit"},
		"unused macro bomb":     {doubling(60) + "#define AFTER 1", "a.h:", "limit"},
		"used macro bomb":       {doubling(60) + "enum { A = M60 };", "a.h:", "limit"},
		"macro bomb in if":      {doubling(60) + "#if M60\n#endif", "a.h:", "limit"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := parse(c.text)
			wantError(t, err, c.place, c.cause)
		})
	}
}

func TestBoolWithoutItsHeader(t *testing.T) {
	_, _, err := parseFiles(map[string]string{"a.h": "struct Api { int struct_size; bool (*f)(void); };"}, cparse.Options{})
	wantError(t, err, "a.h:1:31:", "add #include <stdbool.h>")
}

func TestALongChainOfMacrosKeepsEveryValueOrIsRefused(t *testing.T) {
	for _, length := range []int{200, 260, 2000} {
		text := "#define M0 0\n"
		for i := range length {
			text += fmt.Sprintf("#define M%d (M%d + 1)\n", i+1, i)
		}
		switch header, _, err := parse(text); {
		case err != nil && length > 200:
			wantError(t, err, "a.h:", "limit")
		case err != nil:
			t.Error(err)
		case len(header.Constants) != length+1:
			t.Errorf("%d of %d macros have a value", len(header.Constants), length+1)
		}
	}
}

func TestAHeaderThatIsCutShortAnywhere(t *testing.T) {
	const whole = "typedef struct Api { uint32_t struct_size; const char *const *(__stdcall *f)(int32_t a[2], enum { A = 1 } *); } Api"
	for end := len("typedef struct Api { uint32_t struct_size"); end < len(whole); end++ {
		_, _, err := parse(whole[:end])
		wantError(t, err, "a.h:4:")
	}
}

func TestLimitsAreWellAboveRealUse(t *testing.T) {
	var slots strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&slots, "/** %s */\nvoid (*slot%d)(int32_t a);\n", strings.Repeat("word ", 170), i)
	}
	if slots.Len() < 16<<20 {
		t.Fatalf("the header has only %d bytes", slots.Len())
	}
	header := mustParse(t, "#define DEEP "+nested(200)+"\n"+typedefChain(200)+withSlots(slots.String()))
	if got := len(header.Tables[0].Slots); got != 20_000 || facts(header)["DEEP"] != "1 int32_t" {
		t.Errorf("%d slots, and DEEP is %q", got, facts(header)["DEEP"])
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"/** a */ // b\\\n// c\n", "#define A \"/*\" /* \" */ '\\''\n", "enum E { A, /*!< a */ B ///< b\n};", "#if 0\n'\n#else\n#endif",
		withSlots("/* == S == */\n\n[[deprecated]] void (__stdcall *f)(int32_t a[2]); /* t */"), "#pragma pack(push, 1)\nunion U { struct { int a : 2; }; };",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		header, _, err := parse(text)
		if err != nil {
			wantError(t, err)
			return
		}
		for _, slot := range header.Tables[0].Slots {
			if slot.MinStructSize != slot.Offset+8 || slot.MinStructSize > header.Tables[0].Size {
				t.Errorf("%s is at %d and needs %d of %d", slot.Name, slot.Offset, slot.MinStructSize, header.Tables[0].Size)
			}
		}
		facts(header)
	})
}
