package cparse

import (
	"cmp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

var (
	layoutAttributes = setOf("packed", "aligned", "align", "mode", "vector_size", "ext_vector_type", "transparent_union",
		"scalar_storage_order", "ms_struct", "gcc_struct", "randomize_layout")
	conventions = setOf("stdcall", "fastcall", "vectorcall", "thiscall", "ms_abi", "sysv_abi", "regparm", "sseregparm",
		"regcall", "pcs", "preserve_most", "preserve_all", "swiftcall")
)

func setOf(names ...string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

// attributes has what a declaration's attributes do to the binary.
type attributes struct {
	layout, convention string
	// isStar marks the pointer that the prelude makes of a convention's keyword.
	isStar bool
}

func attributeName(word string) string { return strings.Trim(word, "_") }

func (a *attributes) add(list *cc.AttributeSpecifierList) {
	for ; list != nil; list = list.AttributeSpecifierList {
		for values := list.AttributeSpecifier.AttributeValueList; values != nil; values = values.AttributeValueList {
			if values.AttributeValue == nil {
				continue
			}
			switch name := attributeName(values.AttributeValue.Token.SrcStr()); {
			case layoutAttributes[name]:
				a.layout = name
			case conventions[name]:
				a.convention = name
			case name == "piergen_star":
				a.isStar = true
			}
		}
	}
}

// specifiers is the part of a declaration before its declarators.
type specifiers struct {
	types              []*cc.TypeSpecifier
	isConst, isTypedef bool
	attributes         attributes
}

func (s *specifiers) add(specifier *cc.TypeSpecifier, qualifier *cc.TypeQualifier, alignment *cc.AlignmentSpecifier, list *cc.AttributeSpecifierList) {
	if specifier != nil {
		s.types = append(s.types, specifier)
	}
	if alignment != nil {
		s.attributes.layout = "aligned"
	}
	s.attributes.add(list)
	if qualifier != nil {
		s.isConst = s.isConst || qualifier.Case == cc.TypeQualifierConst
		s.attributes.add(qualifier.AttributeSpecifierList)
		if qualifier.Case == cc.TypeQualifierAtomic {
			s.attributes.layout = "_Atomic"
		}
	}
}

func declarationSpecifiers(list *cc.DeclarationSpecifiers) specifiers {
	var s specifiers
	for ; list != nil; list = list.DeclarationSpecifiers {
		s.add(list.TypeSpecifier, list.TypeQualifier, list.AlignmentSpecifier, list.AttributeSpecifierList)
		s.isTypedef = s.isTypedef || list.StorageClassSpecifier != nil && list.StorageClassSpecifier.Case == cc.StorageClassSpecifierTypedef
	}
	return s
}

func memberSpecifiers(list *cc.SpecifierQualifierList) specifiers {
	var s specifiers
	for ; list != nil; list = list.SpecifierQualifierList {
		s.add(list.TypeSpecifier, list.TypeQualifier, list.AlignmentSpecifier, list.AttributeSpecifierList)
	}
	return s
}

// baseType gives a new node each time. doc is for a struct or an enum that is defined here.
func (r *reader) baseType(s specifiers, at cc.Node, doc string) *ir.Type {
	var base *ir.Type
	switch first := cmp.Or(s.types...); {
	case first == nil:
		r.failUndeclared(at)
		base = unsupported("int")
	case first.StructOrUnionSpecifier != nil:
		base = r.use(r.readRecord(first.StructOrUnionSpecifier, s.attributes, doc))
	case first.EnumSpecifier != nil:
		base = r.readEnum(first.EnumSpecifier, s, doc)
	case first.Case == cc.TypeSpecifierTypeName:
		base = r.typedefUse(first.Token)
	default:
		base = arithmeticType(s.types)
	}
	base.Const = base.Const || s.isConst
	return base
}

// failUndeclared is for a declaration with no type, whose unknown type cc has taken for its name.
func (r *reader) failUndeclared(at cc.Node) {
	for _, token := range cc.NodeTokens(at) {
		if token.Ch == rune(cc.IDENTIFIER) {
			r.failUnknownType(token)
		}
	}
	r.fail(at, "this declaration has no type; give it one")
}

func (r *reader) failUnknownType(name cc.Token) {
	advice := "declare it before this line, or include its header"
	for _, header := range []string{"stdbool.h", "stddef.h", "stdint.h", "stdarg.h"} {
		if strings.Contains(standIns()[header], " "+name.SrcStr()+";") {
			advice = "add #include <" + header + ">"
			break
		}
	}
	r.fail(name, "%s is not a declared type; %s", name.SrcStr(), advice)
}

func (r *reader) typedefUse(name cc.Token) *ir.Type {
	switch ref := r.typedefs[name.SrcStr()]; {
	case ref == nil:
		return unsupported(name.SrcStr())
	case ref.tagged != nil:
		return r.use(ref.tagged)
	default:
		use := *ref.plain
		return &use
	}
}

func arithmeticType(list []*cc.TypeSpecifier) *ir.Type {
	words := make([]string, len(list))
	for i, specifier := range list {
		words[i] = specifier.Token.SrcStr()
		if specifier.Case == cc.TypeSpecifierSigned {
			words[i] = "signed"
		}
	}
	spelling, sign := strings.Join(words, " "), ""
	switch {
	case slices.Contains(words, "unsigned"):
		sign = "unsigned "
	case slices.Contains(words, "signed") && slices.Contains(words, "char"):
		sign = "signed "
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "int" || word == "signed" || word == "unsigned" })
	name := sign + cmp.Or(strings.Join(words, " "), "int")
	if name == "_Bool" {
		name = "bool"
	}
	if _, ok := ir.ScalarOf(name); ok {
		return &ir.Type{Kind: ir.KindScalar, Name: name}
	}
	if name == "void" {
		return &ir.Type{Kind: ir.KindVoid}
	}
	return unsupported(cmp.Or(spelling, "_Atomic"))
}
