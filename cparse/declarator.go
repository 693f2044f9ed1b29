package cparse

import (
	"cmp"
	"fmt"
	"strings"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

// deriver wraps a base type in a declarator's pointers, arrays and functions, from the outside in.
type deriver struct {
	*reader
	t *ir.Type
	// convention waits for the function that it belongs to.
	convention string
}

const unreadConvention = "unknown"

func (r *reader) declaredType(base *ir.Type, declarator *cc.Declarator, attributes attributes) *ir.Type {
	d := deriver{reader: r, t: base}
	d.declarator(declarator)
	return d.finish(attributes)
}

// finish gives a convention among the declaration's own attributes to the function that it declares.
func (d *deriver) finish(attributes attributes) *ir.Type {
	convention := cmp.Or(d.convention, attributes.convention)
	if convention == "" {
		return d.t
	}
	inner := d.t
	for inner.Elem != nil {
		inner = inner.Elem
	}
	if inner.Func == nil {
		return unsupported("__" + convention + " " + inner.Name)
	}
	setConvention(inner.Func, convention)
	return d.t
}

func setConvention(signature *ir.Func, convention string) {
	signature.Convention = convention
	switch convention {
	case "", "stdcall":
	case unreadConvention:
		signature.Unsupported = "an attribute before its star may be a calling convention"
	default:
		signature.Unsupported = "its calling convention is " + convention
	}
}

func (d *deriver) noteConvention(convention string) {
	if d.t.Kind == ir.KindFunc {
		setConvention(d.t.Func, convention)
	} else {
		d.convention = convention
	}
}

func (d *deriver) declarator(declarator *cc.Declarator) {
	if declarator != nil {
		d.pointers(declarator.Pointer)
		d.direct(declarator.DirectDeclarator)
	}
}

func (d *deriver) abstract(declarator *cc.AbstractDeclarator) {
	if declarator != nil {
		d.pointers(declarator.Pointer)
		d.directAbstract(declarator.DirectAbstractDeclarator)
	}
}

func (d *deriver) pointers(pointer *cc.Pointer) {
	for ; pointer != nil; pointer = pointer.Pointer {
		var s specifiers
		for list := pointer.TypeQualifiers; list != nil; list = list.TypeQualifiers {
			s.add(nil, list.TypeQualifier, nil, nil)
		}
		if s.attributes.convention != "" {
			d.noteConvention(s.attributes.convention)
		}
		switch {
		case s.attributes.isStar:
		case s.attributes.layout != "" || pointer.Case == cc.PointerBlock:
			d.t = unsupported(cmp.Or(s.attributes.layout, "block") + " pointer")
		default:
			d.t = &ir.Type{Kind: ir.KindPointer, Elem: d.t, Const: s.isConst}
		}
	}
}

func (d *deriver) direct(direct *cc.DirectDeclarator) {
	for ; direct != nil; direct = direct.DirectDeclarator {
		switch direct.Case {
		case cc.DirectDeclaratorIdent:
		case cc.DirectDeclaratorDecl:
			if direct.Declarator != nil {
				d.checkDroppedAttribute(direct.Token, direct.Declarator.Pointer)
			}
			d.declarator(direct.Declarator)
		case cc.DirectDeclaratorFuncIdent, cc.DirectDeclaratorFuncParam:
			if direct.IdentifierList != nil {
				d.failUnknownType(direct.IdentifierList.Token2)
			}
			d.function(direct.ParameterTypeList)
		default:
			d.array(direct.AssignmentExpression)
		}
	}
}

func (d *deriver) directAbstract(direct *cc.DirectAbstractDeclarator) {
	for ; direct != nil; direct = direct.DirectAbstractDeclarator {
		switch direct.Case {
		case cc.DirectAbstractDeclaratorDecl:
			if direct.AbstractDeclarator != nil {
				d.checkDroppedAttribute(direct.Token, direct.AbstractDeclarator.Pointer)
			}
			d.abstract(direct.AbstractDeclarator)
		case cc.DirectAbstractDeclaratorFunc:
			d.function(direct.ParameterTypeList)
		default:
			d.array(direct.AssignmentExpression)
		}
	}
}

// checkDroppedAttribute sees from a gap in the tokens' numbers that cc has dropped an attribute
// between "(" and "*". That matters only if the text names a convention in an attribute somewhere.
func (d *deriver) checkDroppedAttribute(paren cc.Token, pointer *cc.Pointer) {
	if pointer == nil || pointer.Token.Seq() == paren.Seq()+1 {
		return
	}
	for word := range strings.FieldsFuncSeq(d.code[d.userStart():], func(r rune) bool { return r > '~' || !isWord(byte(r)) }) {
		if conventions[attributeName(word)] {
			d.noteConvention(unreadConvention)
			return
		}
	}
}

func (u *unit) userStart() int {
	for _, segment := range u.segments {
		if !segment.file.builtIn {
			return segment.start
		}
	}
	return 0
}

// array leaves Len 0 where there is no length.
func (d *deriver) array(length cc.ExpressionNode) {
	array := &ir.Type{Kind: ir.KindArray, Elem: d.t}
	if length != nil {
		if n := integerValue(length.Value(), length.Type()); n != nil && n.IsInt64() && !d.arrayVaries[d.offsetOf(length)] {
			array.Len = max(n.Int64(), 0)
		}
	}
	d.t = array
}

func (d *deriver) function(list *cc.ParameterTypeList) {
	signature := &ir.Func{Result: d.t, Params: []*ir.Param{}}
	setConvention(signature, d.convention)
	d.t, d.convention, d.funcs = &ir.Type{Kind: ir.KindFunc, Func: signature}, "", append(d.funcs, signature)
	if list == nil {
		signature.Unsupported = "its empty parentheses do not say that it takes nothing, as (void) would"
		return
	}
	if signature.Variadic = list.Case == cc.ParameterTypeListVar; signature.Variadic {
		signature.Unsupported = "it takes variable arguments"
	}
	taken := map[string]bool{}
	for params := list.ParameterList; params != nil; params = params.ParameterList {
		param := d.parameter(params.ParameterDeclaration)
		if !param.Unnamed && taken[param.Name] {
			d.fail(params.ParameterDeclaration, "two parameters are called %s; rename one", param.Name)
		}
		if d.resolve(param.Type).Kind != ir.KindVoid {
			signature.Params, taken[param.Name] = append(signature.Params, param), true
		}
	}
	for i, param := range signature.Params {
		if param.Unnamed {
			param.Name = freeName(fmt.Sprintf("arg%d", i), taken)
		}
	}
}

func freeName(name string, taken map[string]bool) string {
	for taken[name] {
		name += "_"
	}
	taken[name] = true
	return name
}

func (r *reader) parameter(declaration *cc.ParameterDeclaration) *ir.Param {
	s := declarationSpecifiers(declaration.DeclarationSpecifiers)
	s.attributes.add(declaration.AttributeSpecifierList)
	d := deriver{reader: r, t: r.baseType(s, declaration, "")}
	if s.attributes.layout != "" {
		d.t = unsupported(s.attributes.layout + " " + d.t.Name)
	}
	param := &ir.Param{Unnamed: declaration.Declarator == nil || declaration.Declarator.Name() == ""}
	if !param.Unnamed {
		param.Name = r.decl(declaration.Declarator.NameTok(), "").Name
	}
	if declaration.Case == cc.ParameterDeclarationDecl {
		d.declarator(declaration.Declarator)
	} else {
		d.abstract(declaration.AbstractDeclarator)
	}
	param.Type = d.finish(s.attributes)
	switch resolved := r.resolve(param.Type); resolved.Kind {
	case ir.KindArray:
		elem := resolved.Elem
		if param.Type.Const && !elem.Const {
			qualified := *elem
			qualified.Const, r.uses[&qualified], elem = true, r.uses[elem], &qualified
		}
		param.Type = &ir.Type{Kind: ir.KindPointer, Elem: elem}
	case ir.KindFunc:
		param.Type = &ir.Type{Kind: ir.KindPointer, Elem: param.Type}
	default:
		param.Type.Const = false // A parameter's own const is no part of the function's type.
	}
	return param
}
