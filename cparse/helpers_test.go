package cparse_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/ir"
)

// includes and table stand on one line each, so that a case's own text starts on line 4.
const (
	includes = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
	table    = "\nstruct Api { uint32_t struct_size; void (*call)(void); };\n"
)

func withSlots(slots string) string {
	return "struct Api { uint32_t struct_size;\n" + slots + "\n};\n"
}

func parseFiles(files map[string]string, options cparse.Options) (*ir.Header, ir.Diagnostics, error) {
	options.ReadFile = func(path string) (string, error) {
		if text, ok := files[filepath.ToSlash(path)]; ok {
			return text, nil
		}
		return "", fs.ErrNotExist
	}
	return cparse.Parse([]cparse.Source{{Name: "a.h", Text: files["a.h"]}}, options)
}

// parse adds the includes, and a table if the text has none.
func parse(text string) (*ir.Header, ir.Diagnostics, error) {
	if !strings.Contains(text, "struct_size") {
		text += table
	}
	return parseFiles(map[string]string{"a.h": includes + text}, cparse.Options{})
}

func mustParse(t *testing.T, text string) *ir.Header {
	t.Helper()
	header, _, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return header
}

// facts describes each declaration in one line, by its name, or by Struct.field.
func facts(header *ir.Header) map[string]string {
	index, found := ir.NewIndex(header), map[string]string{}
	for _, each := range header.Skipped {
		found[each.Name] = "skipped"
	}
	for _, each := range header.Constants {
		found[each.Name] = each.Value.String()
		if each.Type != nil {
			found[each.Name] += " " + each.Type.Name
		}
		if each.AliasOf != "" {
			found[each.Name] += " = " + each.AliasOf
		}
	}
	for _, each := range header.Enums {
		found[each.Name] = "enum " + each.Type.Name
	}
	for _, each := range header.Aliases {
		found[each.Name] = index.Declare(each.Type, "")
	}
	for _, each := range header.Structs {
		found[each.Name] = fmt.Sprint(each.Sizes, each.Aligns)
		if !each.HasLayout() {
			found[each.Name] = "opaque"
		}
		for _, field := range each.Fields {
			found[each.Name+"."+field.Name] = fmt.Sprint(index.Declare(field.Type, ""), " @", field.Offset)
			if signature := index.FuncOf(field.Type); signature != nil && signature.Unsupported != "" {
				found[each.Name+"."+field.Name] = fmt.Sprint("uncallable @", field.Offset)
			}
		}
	}
	return found
}

type factCase struct {
	name, text string
	want       map[string]string
	warning    string
}

func checkFacts(t *testing.T, cases []factCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			header, warnings, err := parse(c.text)
			if err != nil {
				t.Fatal(err)
			}
			got := facts(header)
			for name, want := range c.want {
				if got[name] != want {
					t.Errorf("%s is %q, want %q", name, got[name], want)
				}
			}
			if (c.warning == "") != (len(warnings) == 0) || !strings.Contains(warnings.Error(), c.warning) {
				t.Errorf("warnings are %q, want %q", warnings, c.warning)
			}
		})
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("accepted, want an error with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("error is %q, want one line with %q", err, part)
		}
	}
}
