package goemit

import (
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeEntry() {
	entry, clientTag := g.plan.Entry, g.plan.Package+"_client"
	g.fixed("safe_runtime_mod.gen.go", "mod.go.txt")
	if entry.ClientFlag != nil {
		g.fixed("safe_side_client.gen.go", "side.go.txt", "CONSTRAINT", clientTag, "CLIENT_TAG", clientTag, "IS_CLIENT", "true")
		g.fixed("safe_side_server.gen.go", "side.go.txt", "CONSTRAINT", "!"+clientTag, "CLIENT_TAG", clientTag, "IS_CLIENT", "false")
	}
	file := g.source("safe_entry.gen.go", safeShim)
	file.HeaderComment("//go:build !" + g.plan.Package + "_no_entry")
	g.entryPoint(file, entry)
	g.handshake(file, entry, emit.RefusalsOf(entry, "-tags "+clientTag))
}

func (g *generator) entryPoint(file *jen.File, entry *plan.Entry) {
	types := map[plan.EntryParam]string{plan.EntryTable: "unsafe.Pointer", plan.EntrySelf: "C.uintptr_t", plan.EntryVTable: "unsafe.Pointer"}
	params := emit.Map(entry.Params, func(param plan.EntryParam) string { return string(param) + " " + types[param] })
	attach := []string{fmt.Sprintf("New%s((*%s)(table))", g.namesOf(g.plan.Table).handle, g.raw[g.plan.Table.Name])}
	if g.plan.Self != nil {
		attach = append(attach, "uintptr(self)")
	}
	var fill []jen.Code
	if entry.VTable != nil {
		version, flags := "0", "0"
		if entry.Version != nil {
			version = g.constants[entry.Version.Name]
		}
		if entry.ClientFlag != nil {
			flags = g.constants[entry.ClientFlag.Name] + "*C.uint64_t(pgFlag(IsClient))"
		}
		fill = []jen.Code{code("C.pg_fill_vtable(vtable, instance, %s, %s)", version, flags)}
	}
	about(file.Group, entry.Symbol+" is the mod's entry point.", "")
	file.Comment("//")
	file.Comment("//export " + entry.Symbol)
	function{"", entry.Symbol, params, []string{"C.bool"}}.declare(file,
		code("pgBeginLoad()"),
		code("h := Attach(%s)", emit.Join(attach)),
		jen.Return(jen.Id("pgLoad").Call(jen.Id("h"), code("pgHandshake(h.table)"), jen.Func().Params(code("instance C.uintptr_t")).Block(fill...))))
}

func (g *generator) handshake(file *jen.File, entry *plan.Entry, refusals emit.Refusals) {
	short := strconv.Quote(refusals.Short)
	var body []jen.Code
	if reach := entry.Reach; reach != nil {
		body = append(body, returnIf("t.table.size < "+figure(reach.MinStructSizes), short))
	}
	read := func(local string, field *ir.Field) {
		getter := g.tableMethods().Declare(g.fieldName(g.plan.RawFieldName(g.plan.Table.Name, field.Name)), plan.Origin{})
		body = append(body, code("%s, ok := t.%s()", local, getter), returnIf("!ok", short))
	}
	if entry.HostVersion != nil && entry.Version != nil {
		read("version", entry.HostVersion)
		body = append(body, jen.If(code("version < %s", g.constants[entry.Version.Name])).Block(
			jen.Return(jen.Qual("fmt", "Sprint").Call(jen.Lit(refusals.Version[0]), jen.Id("version"), jen.Lit(refusals.Version[1])))))
	}
	if entry.HostFlags != nil && entry.ClientFlag != nil {
		read("flags", entry.HostFlags)
		flag := g.constants[entry.ClientFlag.Name]
		body = append(body,
			returnIf("IsClient && flags&"+flag+" == 0", strconv.Quote(refusals.NeedsClient)),
			returnIf("!IsClient && flags&"+flag+" != 0", strconv.Quote(refusals.NeedsServer)))
	}
	about(file.Group, "pgHandshake says why the mod cannot load on this host, or nothing.")
	function{"", "pgHandshake", []string{"t " + g.namesOf(g.plan.Table).handle}, []string{"string"}}.declare(file, append(body, code(`return ""`))...)
}
