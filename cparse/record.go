package cparse

import (
	"cmp"
	"fmt"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

func (r *reader) readRecord(specifier *cc.StructOrUnionSpecifier, outer attributes, doc string) *tagged {
	keyword, tag := specifier.StructOrUnion.Token, ""
	if specifier.Token.Ch == rune(cc.IDENTIFIER) || specifier.Token.Ch == rune(cc.TYPENAME) {
		tag = specifier.Token.SrcStr()
	}
	t, at := r.tags[tag], keyword
	if tag != "" {
		at = specifier.Token
	}
	defines := specifier.Case == cc.StructOrUnionSpecifierDef
	if t != nil && (t.keyword != keyword.SrcStr() || defines && len(t.placed) > 0) {
		r.fail(at, "%s is already declared at %s; remove one of the two", tag, t.decl().Pos)
		t = nil
	}
	if t == nil {
		record := &ir.Struct{Decl: r.decl(at, ""), Union: keyword.SrcStr() == "union", Incomplete: true}
		t = r.addTagged(&tagged{keyword: keyword.SrcStr(), tag: tag, record: record})
	}
	if !defines {
		return t
	}
	t.record.Decl = r.decl(at, cmp.Or(doc, t.record.Doc))
	outer.add(specifier.AttributeSpecifierList)
	outer.add(specifier.AttributeSpecifierList2)
	t.changed = outer.layout
	braces := span{r.offsetOf(specifier.Token2), r.offsetOf(specifier.Token3)}
	r.readFields(t, specifier.StructDeclarationList, braces.start)
	for _, each := range r.directivesIn(braces) {
		if each.opens() {
			t.record.Conditionals = append(t.record.Conditionals, r.pos(each.start))
		}
	}
	// A struct is listed after those that are defined inside it.
	t.record.Incomplete, t.record.Order = false, braces.end
	r.layOut(t, braces, specifier.Type())
	return t
}

func (r *reader) readFields(t *tagged, list *cc.StructDeclarationList, open int) {
	previous := placed{span: span{open, open + 1}}
	taken := map[string]bool{}
	for ; list != nil; list = list.StructDeclarationList {
		declaration := list.StructDeclaration
		if declaration == nil || declaration.Case != cc.StructDeclarationDecl || declaration.SpecifierQualifierList == nil && declaration.StructDeclaratorList == nil {
			continue
		}
		first := r.offsetOf(declaration)
		last := cmp.Or(r.offsetOf(declaration.Token), first)
		previous = r.place(min(cmp.Or(first, last), last), last, previous, false)
		for i, field := range r.declaredFields(t, declaration, r.doc(previous)) {
			if taken[field.Name] && !field.Anonymous {
				r.err = cmp.Or[error](r.err, ir.Errorf(field.Pos, "two members are called %s; rename one", field.Name))
			}
			taken[field.Name], field.Order = true, len(t.record.Fields)
			comments := previous
			if i > 0 {
				comments.above = nil
			}
			t.record.Fields, t.placed = append(t.record.Fields, field), append(t.placed, comments)
		}
	}
	unnamed := 0
	for _, field := range t.record.Fields {
		if field.Anonymous {
			field.Name, unnamed = freeName(fmt.Sprintf("anon%d", unnamed), taken), unnamed+1
		}
		for inner := field.Type; inner != nil; inner = inner.Elem {
			if nested := r.uses[inner]; nested != nil && nested.parent == nil && nested.tag == "" {
				nested.parent, nested.field = t, field.Name
			}
		}
	}
}

func (r *reader) declaredFields(t *tagged, declaration *cc.StructDeclaration, doc string) []*ir.Field {
	s := memberSpecifiers(declaration.SpecifierQualifierList)
	s.attributes.add(declaration.AttributeSpecifierList)
	t.changed = cmp.Or(t.changed, s.attributes.layout)
	base := r.baseType(s, declaration, "")
	unnamed := ir.Field{Decl: ir.Decl{Doc: doc, Pos: r.pos(r.offsetOf(declaration))}, Type: base, Anonymous: true}
	if declaration.StructDeclaratorList == nil {
		if nested := r.uses[base]; nested != nil && nested.record != nil && (nested.tag != "" || nested.typedef != "") {
			r.fail(declaration, "compilers disagree on whether a named struct with no member name is a member; name the member")
		}
		if base.Kind != ir.KindStruct {
			return nil
		}
		return []*ir.Field{&unnamed}
	}
	var fields []*ir.Field
	for list := declaration.StructDeclaratorList; list != nil; list = list.StructDeclaratorList {
		field := unnamed
		if declarator := list.StructDeclarator.Declarator; declarator != nil {
			field = ir.Field{Decl: r.decl(declarator.NameTok(), doc), Type: r.declaredType(base, declarator, s.attributes)}
		}
		if width := list.StructDeclarator.ConstantExpression; width != nil {
			t.record.Opaque = "it has bit-fields"
			if bits := integerValue(width.Value(), width.Type()); bits != nil {
				field.Bits = int(bits.Int64())
			}
		}
		fields = append(fields, &field)
	}
	return fields
}
