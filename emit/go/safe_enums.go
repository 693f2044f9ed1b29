package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeEnums() {
	file := g.source("safe_enums.gen.go", "")
	file.HeaderComment("//go:build cgo")
	for _, enum := range g.plan.Enums {
		name, kind, printer := g.safe[&enum.Decl], "an open enum", "pgEnumName"
		if enum.Flags {
			kind, printer = "a set of flags", "pgFlagNames"
		}
		about(file.Group, fmt.Sprintf("%s is %s.", name, kind), enum.Doc)
		file.Type().Id(name).Id(goScalar(enum.Scalar.Name))
		file.Line()
		file.Const().DefsFunc(func(members *jen.Group) {
			for _, member := range enum.Members {
				doc(members, fmt.Sprintf("%s is %s.\n%s", g.safe[&member.Decl], member.Source(), member.Doc))
				members.Id(g.safe[&member.Decl]).Id(name).Op("=").Id(member.Value.String())
			}
		})
		about(file.Group, "String gives the value's name, or its number if it has none.")
		function{"v " + name, "String", nil, []string{"string"}}.declare(file,
			jen.Return(jen.Id(printer).Call(jen.Lit(name), jen.Id("v"), lines("[]pgName["+name+"]", emit.Map(enum.Distinct(), func(member *plan.Member) string {
				return fmt.Sprintf("{%s, %q}", g.safe[&member.Decl], member.Name.Snake())
			})))))
	}
}
