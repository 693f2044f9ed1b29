package compat

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/ir"
)

// LockFormat is the version of the lock file's format.
const LockFormat = 1

const lockMark = "piergen-lock"

// Lock gives the text of a lock file. No line states a count or a total size, so an append only adds lines.
func Lock(surface *Surface) string {
	var text strings.Builder
	line := func(words ...any) { text.WriteString(strings.TrimSpace(fmt.Sprintln(words...)) + "\n") }
	line("# The ABI as it was last accepted. piergen lock writes this file.")
	line("# A figure is one number, or one for 8-byte and one for 4-byte pointers, or LP64/LLP64/ILP32/i386.")
	line(lockMark, LockFormat)
	for i, special := range []*ir.Constant{surface.Version, surface.Min, surface.Entry} {
		if special != nil {
			line([]string{"version", "min", "entry"}[i], special.Value, special.Name)
		}
	}
	header := surface.Header
	for _, table := range header.Tables {
		line("table", table.Name)
	}
	for _, enum := range header.Enums {
		line("enum", enum.Name, spell(enum.Type))
	}
	for _, constant := range header.Constants {
		if constant.Enum != "" {
			line("member", constant.Enum, constant.Name, constant.Value)
		} else if !surface.isSpecial(constant.Name) {
			line("macro", constant.Name, constant.Value)
		}
	}
	for _, alias := range header.Aliases {
		line("typedef", alias.Name, spell(alias.Type))
	}
	index := ir.NewIndex(header)
	for _, record := range header.Structs {
		line(structWords(record)...)
		for _, field := range record.Fields {
			kind := "field"
			if isSlot(index, header, record, field) {
				kind = "slot"
			}
			line(kind, record.Name, field.Name, "from", spellFigure(field.Offsets), "to", spellFigure(field.Ends), spell(field.Type), bitsOf(field))
		}
	}
	return text.String()
}

func structWords(record *ir.Struct) []any {
	words := []any{map[bool]string{true: "union", false: "struct"}[record.Union], record.Name}
	switch {
	case record.Incomplete:
		return append(words, "incomplete")
	case record.Opaque != "":
		words = append(words, "opaque", fmt.Sprintf("%q", record.Opaque))
	default:
		words = append(words, "align", spellFigure(record.Aligns))
	}
	if record.SizeField != "" {
		words = append(words, "sized", record.SizeField)
	}
	return words
}

func bitsOf(field *ir.Field) string {
	if field.Bits == 0 {
		return ""
	}
	return fmt.Sprint("bits ", field.Bits)
}

func spellFigure(figure ir.PerModel) string {
	switch wide, narrow, simple := figure.ByPointerSize(); {
	case figure.IsUniform():
		return fmt.Sprint(wide)
	case simple:
		return fmt.Sprintf("%d/%d", wide, narrow)
	}
	return fmt.Sprintf("%d/%d/%d/%d", figure[0], figure[1], figure[2], figure[3])
}

// spell writes a type from left to right, which unlike C's way takes no compiler to read.
func spell(t *ir.Type) string {
	qualifier := map[bool]string{true: "const "}[t.Const]
	switch t.Kind {
	case ir.KindVoid:
		return qualifier + "void"
	case ir.KindPointer:
		return qualifier + "*" + spell(t.Elem)
	case ir.KindArray:
		return fmt.Sprintf("%s[%d]%s", qualifier, t.Len, spell(t.Elem))
	case ir.KindFunc:
		var params []string
		for _, param := range t.Func.Params {
			params = append(params, map[bool]string{false: param.Name + ": "}[param.Unnamed]+spell(param.Type))
		}
		if t.Func.Variadic {
			params = append(params, "...")
		}
		return "(" + strings.Join(params, ", ") + ")" + map[bool]string{true: " @" + t.Func.Convention}[t.Func.Convention != ""] + " " + spell(t.Func.Result)
	default:
		if t.Kind == ir.KindUnsupported || strings.Contains(t.Name, " ") {
			return fmt.Sprintf("%s%q", qualifier, t.Name)
		}
		return qualifier + t.Name
	}
}

func isSlot(index *ir.Index, header *ir.Header, record *ir.Struct, field *ir.Field) bool {
	return header.Table(record.Name) != nil && field.Type != nil && index.FuncOf(field.Type) != nil
}
