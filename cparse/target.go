package cparse

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"github.com/piergen/piergen/ir"
)

//go:embed standins.txtar
var standInArchive []byte

var standIns = sync.OnceValue(func() map[string]string {
	files := map[string]string{}
	for _, each := range txtar.Parse(standInArchive).Files {
		files[each.Name] = string(each.Data)
	}
	return files
})

var (
	osMacros = map[string]string{
		"windows": "_WIN32",
		"linux":   "__linux__ __unix__",
		"darwin":  "__APPLE__ __MACH__",
		"freebsd": "__FreeBSD__ __unix__",
	}
	archMacros = map[string]string{"amd64": "__x86_64__", "arm64": "__aarch64__", "386": "__i386__", "arm": "__arm__"}
	defineForm = regexp.MustCompile(`^[A-Za-z_]\w*(\([\w, .]*\))?(=[^\n]*)?$`)
)

// modelTargets has one platform for each model.
var modelTargets = [len(ir.Models)]ir.Target{
	{OS: "linux", Arch: "amd64", Model: ir.LP64},
	{OS: "windows", Arch: "amd64", Model: ir.LLP64},
	{OS: "windows", Arch: "386", Model: ir.ILP32},
	{OS: "linux", Arch: "386", Model: ir.ILP32I386},
}

func parseTarget(text string) (ir.Target, error) {
	var target ir.Target
	target.OS, target.Arch, _ = strings.Cut(cmp.Or(text, "windows/amd64"), "/")
	wide, windows := strings.HasSuffix(target.Arch, "64"), target.OS == "windows"
	switch {
	case osMacros[target.OS] == "" || archMacros[target.Arch] == "":
		return target, ir.Errorf(ir.Pos{}, "unknown target %q; write os/arch, from windows, linux, darwin or freebsd and amd64, arm64, 386 or arm", text)
	case wide && windows:
		target.Model = ir.LLP64
	case wide:
		target.Model = ir.LP64
	case windows || target.Arch == "arm":
		target.Model = ir.ILP32
	default:
		target.Model = ir.ILP32I386
	}
	return target, nil
}

// prelude has what a compiler for the target would define before it reads a header.
func prelude(target ir.Target, defines []string) (Source, error) {
	var text strings.Builder
	text.WriteString(standIns()["prelude"])
	modelMacros := map[ir.Model]string{ir.LLP64: "_WIN64", ir.LP64: "__LP64__"}
	for name := range strings.FieldsSeq(osMacros[target.OS] + " " + archMacros[target.Arch] + " " + modelMacros[target.Model]) {
		fmt.Fprintf(&text, "#define %s 1\n", name)
	}
	fmt.Fprintf(&text, "#define __SIZEOF_POINTER__ %d\n", target.Model.PointerSize())
	for _, define := range defines {
		if !defineForm.MatchString(define) {
			return Source{}, ir.Errorf(ir.Pos{}, "cannot define %q; write NAME or NAME=VALUE", define)
		}
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		fmt.Fprintf(&text, "#define %s %s\n", name, value)
	}
	return Source{Name: "<command line>", Text: text.String()}, nil
}

// predefined has what depends on the model alone.
func predefined(model ir.Model) string {
	word, wordMax, longMax := "int", "2147483647", "2147483647L"
	if model.PointerSize() == 8 {
		word, wordMax = "long long", "9223372036854775807LL"
	}
	if model == ir.LP64 {
		longMax = "9223372036854775807L"
	}
	return fmt.Sprintf(`int __predefined_declarator;
#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __piergen_word %s
#define __PIERGEN_WORD_MAX %s
#define __PIERGEN_LONG_MAX %s
`, word, wordMax, longMax)
}
