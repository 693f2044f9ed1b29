package cparse

import (
	"cmp"
	"math/big"
	"slices"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

func (r *reader) readEnum(specifier *cc.EnumSpecifier, outer specifiers, doc string) *ir.Type {
	tag, at := "", specifier.Token
	if specifier.Token2.Ch == rune(cc.IDENTIFIER) || specifier.Token2.Ch == rune(cc.TYPENAME) {
		tag, at = specifier.Token2.SrcStr(), specifier.Token2
	}
	if specifier.Case != cc.EnumSpecifierDef {
		if known := r.tags[tag]; known != nil && known.enum != nil {
			return r.use(known)
		}
		return unsupported("enum " + tag)
	}
	members := r.readEnumerators(specifier)
	holder := enumHolder(members)
	isWide := holder.Name == "int64_t" || holder.Name == "uint64_t"
	if fixed := specifier.EnumTypeSpecifier; fixed != nil {
		holder, isWide = r.resolve(r.baseType(memberSpecifiers(fixed.SpecifierQualifierList), specifier, "")), false
	}
	if scalar, _ := ir.ScalarOf(holder.Name); !scalar.IsInteger() {
		holder, isWide = enumHolder(members), true
	}
	for _, member := range members {
		member.Type = holder
	}
	r.header.Constants = append(r.header.Constants, members...)
	switch {
	case isWide || outer.attributes.layout != "":
		r.warnings = append(r.warnings, ir.Warningf(r.pos(r.offsetOf(at)), "compilers disagree on the size of this enum, so only its members are mirrored; keep it to 32 bits and plain, or state its type"))
		return unsupported("enum " + tag)
	case tag == "" && !outer.isTypedef:
		if len(members) > 0 {
			members[0].Doc = paragraphs(doc, members[0].Doc)
		}
		return &ir.Type{Kind: ir.KindScalar, Name: holder.Name}
	}
	firstWith := map[string]string{}
	for _, member := range members {
		value := member.Value.String()
		member.AliasOf = firstWith[value]
		firstWith[value] = cmp.Or(member.AliasOf, member.Name)
	}
	return r.use(r.addTagged(&tagged{keyword: "enum", tag: tag, enum: &ir.Enum{Decl: r.decl(at, doc), Type: holder}, members: members}))
}

func (r *reader) readEnumerators(specifier *cc.EnumSpecifier) []*ir.Constant {
	open := r.offsetOf(specifier.Token3)
	previous := placed{span: span{open, open + 1}}
	var members []*ir.Constant
	next, varies := new(big.Int), false
	for list := specifier.EnumeratorList; list != nil; list = list.EnumeratorList {
		enumerator := list.Enumerator
		offset := r.offsetOf(enumerator.Token)
		previous = r.place(offset, offset, previous, true)
		member := &ir.Constant{Decl: r.decl(enumerator.Token, r.doc(previous)), Value: ir.Value{Int: next}}
		if expression := enumerator.ConstantExpression; expression != nil {
			member.Value.Int, varies = integerValue(expression.Value(), expression.Type()), r.varying[member.Name]
			member.Hex = isHex(leadingWord(r.code[r.offsetOf(expression):])) && isLiteral(expression)
		}
		if member.Value.Int == nil {
			r.fail(enumerator, "%s has no constant integer value; give it one", member.Name)
			return nil
		}
		next = new(big.Int).Add(member.Value.Int, big.NewInt(1))
		if varies {
			r.skipVarying(member.Decl)
		} else {
			members = append(members, member)
		}
	}
	return members
}

func isLiteral(expression cc.ExpressionNode) bool {
	if constant, ok := expression.(*cc.ConstantExpression); ok {
		expression = constant.ConditionalExpression
	}
	primary, ok := expression.(*cc.PrimaryExpression)
	return ok && primary.Case == cc.PrimaryExpressionInt
}

// enumHolder is signed where it can be, whatever the platform's compiler would pick.
func enumHolder(members []*ir.Constant) *ir.Type {
	negative := slices.ContainsFunc(members, func(m *ir.Constant) bool { return m.Value.Int.Sign() < 0 })
	bits := 0
	for _, member := range members {
		if n := member.Value.Int; n.Sign() < 0 {
			bits = max(bits, new(big.Int).Not(n).BitLen())
		} else {
			bits = max(bits, n.BitLen())
		}
	}
	name := "uint64_t"
	switch {
	case bits < 32:
		name = "int32_t"
	case bits == 32 && !negative:
		name = "uint32_t"
	case bits < 64:
		name = "int64_t"
	}
	return &ir.Type{Kind: ir.KindScalar, Name: name}
}
