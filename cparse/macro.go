package cparse

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

var placeMacros = setOf("__FILE__", "__LINE__", "__DATE__", "__TIME__", "__TIMESTAMP__", "__COUNTER__")

// reaches reports whether a macro's expansion uses a marked macro. It notes its answers among the marks.
func reaches(ast *cc.AST, macro *cc.Macro, marked map[string]bool) bool {
	name := macro.Name.SrcStr()
	if _, known := marked[name]; !known {
		marked[name] = false
		marked[name] = slices.ContainsFunc(macro.ReplacementList(), func(token cc.Token) bool {
			inner := ast.Macros[token.SrcStr()]
			return marked[token.SrcStr()] || inner != nil && reaches(ast, inner, marked)
		})
	}
	return marked[name]
}

func (r *reader) readMacros(ast *cc.AST) {
	docs, members := r.macroDocs(), map[string]bool{}
	for _, constant := range r.header.Constants {
		members[constant.Name] = true
	}
	macros := slices.DeleteFunc(slices.Collect(maps.Values(ast.Macros)), func(macro *cc.Macro) bool {
		return r.isBuiltIn(r.offsetOf(macro)) || strings.HasPrefix(macro.Name.SrcStr(), "__piergen_") || members[macro.Name.SrcStr()] || placeMacros[macro.Name.SrcStr()]
	})
	sortByOrder(macros, func(macro *cc.Macro) int { return r.offsetOf(macro) })
	unstable, decorations, suspicious := maps.Clone(placeMacros), setOf("__attribute__", "extern", "inline"), false
	for _, macro := range macros {
		definition, _ := r.directiveAt(r.offsetOf(macro))
		decl, body := r.decl(macro.Name, docs[definition.start]), macro.ReplacementList()
		constant := macroConstant(macro)
		switch {
		case macro.IsFnLike:
			r.skip(decl, "a macro with parameters")
		case len(body) == 0:
			r.skip(decl, "a macro with no value")
		case reaches(ast, macro, unstable):
			r.skip(decl, "a macro that depends on where or when it is used")
		case !macro.IsConst:
			r.skipAloud(decl, "it is defined more than once", "keep one definition if bindings need it")
		case constant == nil:
			r.skip(decl, "a macro that is not a finite number or UTF-8 text")
			suspicious = suspicious || !reaches(ast, macro, decorations)
		case r.varying[decl.Name]:
			r.skipVarying(decl)
		default:
			constant.Decl, constant.Hex = decl, constant.Value.Int != nil && len(body) == 1 && isHex(body[0].SrcStr())
			r.header.Constants = append(r.header.Constants, constant)
		}
	}
	if suspicious && r.err == nil {
		r.err = r.checkExpansion(r.header.Target.Model, macros)
	}
}

func isHex(literal string) bool { return strings.HasPrefix(strings.ToLower(literal), "0x") }

func macroConstant(macro *cc.Macro) *ir.Constant {
	scalar := func(name string) *ir.Type { return &ir.Type{Kind: ir.KindScalar, Name: name} }
	switch value := macro.Value().(type) {
	case cc.StringValue:
		if text := strings.TrimSuffix(string(value), "\x00"); utf8.ValidString(text) {
			return &ir.Constant{Value: ir.Value{Text: &text}}
		}
	case cc.Float64Value:
		number, name := float64(value), "double"
		if macro.Type().Kind() == cc.Float {
			number, name = float64(float32(number)), "float"
		}
		if !math.IsInf(number, 0) && !math.IsNaN(number) {
			return &ir.Constant{Value: ir.Value{Float: &number}, Type: scalar(name)}
		}
	default:
		if n := integerValue(value, macro.Type()); n != nil {
			name := fmt.Sprintf("int%d_t", 8*macro.Type().Size())
			if !isSigned(macro.Type()) {
				name = "u" + name
			}
			return &ir.Constant{Value: ir.Value{Int: n}, Type: scalar(name)}
		}
	}
	return nil
}

func isSigned(t cc.Type) bool { return t.Kind() == cc.Enum || cc.IsSignedInteger(t) }

// integerValue wraps the value to its type, as C does. It is nil for anything but an integer.
func integerValue(value cc.Value, t cc.Type) *big.Int {
	var bits uint64
	switch value := value.(type) {
	case cc.Int64Value:
		bits = uint64(value)
	case cc.UInt64Value:
		bits = uint64(value)
	default:
		return nil
	}
	if !cc.IsIntegerType(t) || t.Size() > 8 {
		return nil
	}
	unused := 64 - 8*t.Size()
	if isSigned(t) {
		return big.NewInt(int64(bits<<unused) >> unused)
	}
	return new(big.Int).SetUint64(bits << unused >> unused)
}
