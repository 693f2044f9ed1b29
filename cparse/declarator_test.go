package cparse_test

import "testing"

func TestDeclarators(t *testing.T) {
	checkFacts(t, []factCase{
		{name: "typedef as return type", text: withSlots("uint8_t (*ready)(void);"), want: want{"Api.ready": "uint8_t (*)(void) @8"}},
		{name: "const on either side", text: withSlots("char const *(*f)(const char *const *a, char *const b);"), want: want{"Api.f": "const char *(*)(const char *const *a, char *b) @8"}},
		{name: "function typedef", text: "typedef void Fn(int32_t n);\n" + withSlots("Fn *f; void (*g)(Fn cb);"), want: want{"Api.f": "Fn * @8", "Api.g": "void (*)(Fn *cb) @16"}},
		{name: "returns a function", text: withSlots("void (*(*f)(int32_t a))(float b);"), want: want{"Api.f": "void (*(*)(int32_t a))(float b) @8"}},
		{name: "array parameters", text: withSlots("void (*f)(const float v[3], int32_t m[][4], char s[static 2]);"), want: want{"Api.f": "void (*)(const float *v, int32_t (*m)[4], char *s) @8"}},
		{name: "several in one declaration", text: withSlots("void (*f)(void), *data, (*g)(void);"), want: want{"Api.data": "void * @16", "Api.g": "void (*)(void) @24"}},
		{name: "reserved among slots", text: withSlots("void (*f)(void); void (*reserved[3])(void); uint8_t tag; void (*g)(void);"), want: want{"Api.g": "void (*)(void) @48"}},
		{name: "declared by a macro", text: "#define SLOT(name, ...) int32_t (*name)(__VA_ARGS__)\n" + withSlots("SLOT(f, float x);"), want: want{"Api.f": "int32_t (*)(float x) @8"}},
		{name: "nullability", text: withSlots("void (*_Nullable f)(int32_t *_Nullable p, int32_t *_Nonnull);"), want: want{"Api.f": "void (*)(int32_t *p, int32_t *) @8"}},
		{name: "restrict and volatile", text: withSlots("void (*f)(char *restrict a, volatile int32_t *__restrict b);"), want: want{"Api.f": "void (*)(char *a, int32_t *b) @8"}},
		{name: "C23 attribute", text: withSlots(`[[deprecated("no")]] void (*f)(void);`), want: want{"Api.f": "void (*)(void) @8"}},
		{name: "cdecl", text: withSlots("void (__cdecl *f)(void);"), want: want{"Api.f": "void (*)(void) @8"}},
		{name: "stdcall", text: withSlots("int32_t (__stdcall *ping)(int32_t n);"), want: want{"Api.ping": "int32_t (__stdcall *)(int32_t n) @8"}},
		{name: "stdcall typedef", text: "typedef int32_t (__stdcall *Ping)(int32_t n);\ntypedef void *__stdcall Make(void);\n" + withSlots("Make *f;"), want: want{"Ping": "int32_t (__stdcall *)(int32_t n)"}},
		{name: "stdcall as a trailing attribute", text: withSlots("void (*f)(void) __attribute__((stdcall));"), want: want{"Api.f": "void (__stdcall *)(void) @8"}},
		{name: "stdcall as an inner attribute", text: withSlots("void (__attribute__((stdcall)) *f)(void);"), want: want{"Api.f": "uncallable @8"}, warning: "calling convention"},
		{name: "fastcall", text: withSlots("void (__fastcall *f)(void); void (*g)(void);"), want: want{"Api.f": "uncallable @8", "Api.g": "void (*)(void) @16"}, warning: "fastcall"},
		{name: "varargs", text: withSlots("void (*f)(const char *format, ...); void (*g)(void);"), want: want{"Api.f": "uncallable @8", "Api.g": "void (*)(void) @16"}, warning: "a.h:5:8: warning: f keeps its place"},
		{name: "va_list", text: "#include <stdarg.h>\n" + withSlots("void (*f)(va_list args);"), want: want{"Api.f": "uncallable @8"}, warning: "va_list"},
		{name: "no prototype", text: withSlots("void (*f)();"), want: want{"Api.f": "uncallable @8"}, warning: "empty parentheses"},
		{name: "long double", text: withSlots("long double (*f)(void);"), want: want{"Api.f": "uncallable @8"}, warning: "long double"},
		{name: "incomplete by value", text: "struct Later;\n" + withSlots("void (*f)(struct Later v);"), want: want{"Api.f": "uncallable @8"}, warning: "Later"},
		{name: "opaque pointer", text: "typedef struct Db Db;\n" + withSlots("Db *(*f)(struct Db **out);"), want: want{"Db": "opaque", "Api.f": "Db *(*)(Db **out) @8"}},
		{name: "spellings of integers", text: "typedef long unsigned int A; typedef signed B; typedef unsigned __int64 C;", want: want{"A": "unsigned long", "B": "int", "C": "unsigned long long"}},
	})
}

func TestInventedParameterNamesDoNotClash(t *testing.T) {
	params := mustParse(t, withSlots("void (*f)(void *, int32_t arg0, const char *);")).Tables[0].Slots[0].Func.Params
	if got := params[0].Name + " " + params[1].Name + " " + params[2].Name; got != "arg0_ arg0 arg2" {
		t.Errorf("the names are %s", got)
	}
}

func TestLayout(t *testing.T) {
	opaque := func(name, text string) factCase {
		return factCase{name: name, text: text, want: want{"S": "opaque"}, warning: "S is mirrored as opaque"}
	}
	checkFacts(t, []factCase{
		{name: "anonymous union", text: "struct S { uint8_t tag; union { int64_t i; double d; }; };", want: want{"S": "[16 16 16 12] [8 8 8 4]", "S.anon0": "S_anon0 @8"}},
		{name: "long", text: "struct S { long a; void *p; };", want: want{"S": "[16 16 8 8] [8 8 4 4]"}},
		{name: "arrays", text: "#define N 3\nstruct S { uint8_t a; uint16_t m[2][N]; };", want: want{"S": "[14 14 14 14] [2 2 2 2]"}},
		{name: "pack that changes nothing", text: "#pragma pack(push, 8)\nstruct S { uint8_t a; uint32_t b; };\n#pragma pack(pop)", want: want{"S": "[8 8 8 8] [4 4 4 4]"}},
		{name: "after the pack ends", text: "#pragma pack(push, 1)\n#pragma pack(pop)\nstruct S { uint8_t a; uint32_t b; };", want: want{"S": "[8 8 8 8] [4 4 4 4]"}},
		opaque("packed and aligned", "struct __attribute__((packed, aligned(8))) S { uint8_t tag; uint32_t len; };"),
		opaque("packed after", "typedef struct { uint8_t a; uint32_t b; } __attribute__((__packed__)) S;"),
		opaque("packed member", "struct S { uint8_t a; uint32_t b __attribute__((packed)); };"),
		opaque("bare aligned", "struct S { uint8_t a; } __attribute__((aligned));"),
		opaque("alignas", "struct S { _Alignas(16) uint8_t a; };"),
		opaque("declspec align", "struct __declspec(align(16)) S { uint8_t a; };"),
		opaque("pragma pack", "#pragma pack(1)\nstruct S { uint8_t a; uint32_t b; };\n#pragma pack()"),
		opaque("pragma operator", "_Pragma(\"pack(push, 2)\")\nstruct S { uint8_t a; uint32_t b; };\n_Pragma(\"pack(pop)\")"),
		opaque("MSVC pragma operator", "__pragma(pack(push, 2))\nstruct S { uint8_t a; uint32_t b; };\n__pragma(pack(pop))"),
		opaque("bit-fields", "struct S { uint32_t live : 1; uint32_t kind : 3; };"),
		opaque("flexible array", "struct S { uint32_t n; uint8_t data[]; };"),
		opaque("no members", "struct S {};"),
		opaque("mode", "typedef int Small __attribute__((mode(QI)));\nstruct S { Small a; };"),
		opaque("typedef that lowers alignment", "typedef uint64_t Low __attribute__((aligned(4)));\nstruct S { Low a; };"),
		opaque("vector", "typedef float V __attribute__((vector_size(16)));\nstruct S { V a; };"),
		opaque("long double", "struct S { long double a; };"),
		opaque("wchar_t", "struct S { wchar_t a; };"),
		opaque("atomic", "struct S { _Atomic int64_t a; };"),
		opaque("complex", "struct S { double _Complex a; };"),
		opaque("int128", "struct S { __int128 a; };"),
		opaque("length by pointer width", "struct S { uint8_t a[sizeof(void *)]; };"),
		opaque("holds an opaque struct", "struct B { uint32_t a : 1; };\nstruct S { struct B b[2]; };"),
	})
}
