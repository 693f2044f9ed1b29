package goemit

import (
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
)

// mirror prints the header's declarations as plain Go, and the assertions of their layout.
type mirror struct {
	*generator
	types, layout *jen.File
}

func (g *generator) rawTypes() {
	m := mirror{g, g.source("raw_types.gen.go", ""), g.source("raw_layout.gen.go", "")}
	doc(m.layout.Group, "Each line fails to compile if Go lays a struct out otherwise than C does.")
	emit.Walk(g.plan, m)
}

func (m mirror) Constant(constant *ir.Constant) {
	value := emit.Number(constant)
	if constant.Value.Text != nil {
		value = strconv.QuoteToASCII(*constant.Value.Text)
	}
	if constant.Doc != "" || constant.Enum == "" {
		m.types.Line()
	}
	doc(m.types.Group, constant.Doc)
	m.types.Const().Id(m.constants[constant.Name]).Op("=").Id(value)
}

func (m mirror) Enum(enum *ir.Enum) { m.alias(enum.Name, m.rawType(enum.Type), enum.Doc) }

func (m mirror) Alias(alias *ir.Alias) {
	index, self := m.plan.Index, &ir.Type{Kind: ir.KindAlias, Name: alias.Name}
	if m.isAddress(self) || index.Resolve(self).Kind == ir.KindFunc {
		m.alias(alias.Name, "uintptr", alias.Doc, "    "+index.Declare(alias.Type, alias.Name))
		return
	}
	m.alias(alias.Name, m.rawType(alias.Type), alias.Doc)
}

func (m mirror) alias(cName, goType string, paragraphs ...string) {
	about(m.types.Group, m.lead(cName), paragraphs...)
	m.types.Type().Id(m.raw[cName]).Op("=").Add(code("%s", goType))
}

func (m mirror) lead(cName string) string {
	if m.raw[cName] == cName {
		return cName + " mirrors the C type."
	}
	return m.raw[cName] + " mirrors " + cName + "."
}

func (m mirror) Struct(record *ir.Struct, table *ir.Table) {
	name, paragraphs := m.raw[record.Name], emit.StructDocs(record)
	if table != nil {
		paragraphs = append(paragraphs, "A host's table may be shorter, so never copy one. Use it through "+m.namesOf(table).handle+".")
	}
	about(m.types.Group, m.lead(record.Name), paragraphs...)
	if !record.HasLayout() {
		m.types.Type().Id(name).Struct(jen.Id("_").Index(jen.Lit(0)).Byte())
		return
	}
	m.layout.Line()
	m.assert(jen.Qual("unsafe", "Sizeof").Call(jen.Id(name).Values()), record.Sizes)
	if record.Union {
		m.union(record)
		return
	}
	m.types.Type().Id(name).StructFunc(func(fields *jen.Group) {
		fields.Id("_").Qual("structs", "HostLayout")
		scope, end := m.scope.Beside(), int64(0)
		for _, member := range emit.Members(m.plan, record, table) {
			if member.Section != nil {
				fields.Line()
				doc(fields, member.Section.Title, member.Section.Doc)
			}
			if member.Offsets[ir.ILP32]-end >= 4 {
				// On 32-bit platforms Go aligns nothing to 8, where C may.
				fields.Line()
				fields.Id("_").Index(jen.Lit(4).Op("*").Id("pgILP32")).Byte()
			}
			end = member.Ends[ir.ILP32]
			field := scope.Declare(m.fieldName(member.Name), member.Origin)
			fields.Line()
			doc(fields, member.Docs...)
			fields.Id(field).Add(code("%s", m.rawType(member.Type)))
			m.assert(jen.Qual("unsafe", "Offsetof").Call(jen.Id(name).Values().Dot(field)), member.Offsets)
		}
	})
}

// union prints bytes that are aligned as every member is, and a method that points at each.
func (m mirror) union(record *ir.Struct) {
	name, members := m.raw[record.Name], emit.Members(m.plan, record, nil)
	m.types.Type().Id(name).StructFunc(func(fields *jen.Group) {
		fields.Id("_").Qual("structs", "HostLayout")
		for _, member := range members {
			fields.Id("_").Index(jen.Lit(0)).Add(code("%s", m.rawType(member.Type)))
		}
		fields.Id("_").Index(jen.Id(figure(record.Sizes))).Byte()
	})
	scope := m.methodScope()
	for _, member := range members {
		method, pointer := scope.Declare(m.fieldName(member.Name), member.Origin), "*"+m.rawType(member.Type)
		about(m.types.Group, fmt.Sprintf("%s points at the member %s.", method, member.Field.Name), member.Docs...)
		function{"u *" + name, method, nil, []string{pointer}}.declare(m.types,
			jen.Return(code("(%s)(unsafe.Pointer(u))", pointer)))
	}
}

func (m mirror) assert(measure *jen.Statement, expected ir.PerModel) {
	m.layout.Var().Id("_").Index(jen.Id(figure(expected))).Struct().Op("=").Index(measure).Struct().Values()
}
