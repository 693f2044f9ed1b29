package compat

import (
	"math/big"
	"regexp"
	"strings"

	"github.com/piergen/piergen/ir"
)

var (
	baselineMark = regexp.MustCompile(`\A(\s*(#.*|[A-Za-z_]\w*(\s*=.*)?)?\n)*\s*!(version|min)\s`)
	identifier   = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)
)

// IsBaseline reports whether a text is a list of slot names or of values, under a "!version" line.
func IsBaseline(text string) bool {
	return (strings.Contains(text, "!version") || strings.Contains(text, "!min")) && baselineMark.MatchString(text)
}

// contentLines visits the lines that are neither blank nor a comment, until one gives an error.
func contentLines(file, text string, visit func(line string, pos ir.Pos) error) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			if err := visit(line, ir.Pos{File: file, Line: number, Col: 1}); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseInteger(text string) (*big.Int, bool) {
	if text = strings.TrimSpace(text); strings.Contains(strings.ToLower(text), "0x") {
		return new(big.Int).SetString(text, 0)
	}
	return new(big.Int).SetString(text, 10)
}

// ReadBaseline reads a file that has either one member of the table a line, or one NAME=value a line.
func ReadBaseline(file, text string) (*Surface, error) {
	surface, table, seen := &Surface{Header: &ir.Header{}, File: file}, &ir.Struct{Decl: ir.Decl{Pos: ir.Pos{File: file}}}, map[string]bool{}
	err := contentLines(file, text, func(line string, pos ir.Pos) error {
		name, written, hasValue := strings.Cut(line, "=")
		if line[0] == '!' {
			name, written, hasValue = strings.Cut(strings.Join(strings.Fields(line), " "), " ")
		}
		name = strings.TrimSpace(name)
		value, isNumber := parseInteger(written)
		constant := &ir.Constant{Decl: ir.Decl{Pos: pos}, Value: ir.Value{Int: value}}
		switch {
		case seen[name]:
			return ir.Errorf(pos, "%s is listed twice; remove one", name)
		case name == "!version" && isNumber:
			surface.Version = constant
		case name == "!min" && isNumber:
			surface.Min = constant
		case !identifier.MatchString(name) || hasValue && !isNumber:
			return ir.Errorf(pos, "this is no name, NAME=number, !version N or !min N; mend the line")
		case hasValue:
			constant.Name = name
			surface.Header.Constants = append(surface.Header.Constants, constant)
		default:
			table.Fields = append(table.Fields, &ir.Field{Decl: ir.Decl{Name: name, Pos: pos}})
		}
		seen[name] = true
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case (len(table.Fields) > 0) == (len(surface.Header.Constants) > 0):
		return nil, ir.Errorf(surface.start(), "a baseline lists either names or values; this one has both or neither")
	case len(table.Fields) > 0:
		surface.shows, surface.Header.Structs = namesOnly, []*ir.Struct{table}
	default:
		surface.shows = valuesOnly
	}
	return surface, nil
}
