package goemit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
	"github.com/piergen/piergen/templates"
)

const rawShim = "raw_shim.gen.h"

// rawTable prints one table's handle, its guarded calls, and their half in C.
type rawTable struct {
	*generator
	tableNames
	table  *ir.Table
	mirror string
	file   *jen.File
	shim   *emit.Writer
}

func (g *generator) rawCalls() {
	shim := emit.NewSource()
	shim.Raw(templates.Text("go/shim.h"))
	emit.Walk(g.plan, shimStructs{g.names, shim})
	file := g.source("raw_calls.gen.go", rawShim)
	for _, table := range g.plan.Header.Tables {
		rawTable{g, g.namesOf(table), table, g.raw[table.Name], file, shim}.print()
	}
	shim.Blank()
	shim.Line("#endif")
	g.files[rawShim] = shim.File()
}

// shimStructs declares the header's structs again, so that the package needs no copy of it.
type shimStructs struct {
	*names
	shim *emit.Writer
}

func (shimStructs) Constant(*ir.Constant) {}
func (shimStructs) Enum(*ir.Enum)         {}
func (shimStructs) Alias(*ir.Alias)       {}

func (s shimStructs) Struct(record *ir.Struct, table *ir.Table) {
	if table != nil && !s.plan.Index.UsedByValue(record) || !record.HasLayout() {
		return
	}
	cStruct(s.shim, cRecord(record).c, emit.Map(record.Fields, func(field *ir.Field) string {
		return s.cType(field.Type).declare(cName(field.Name))
	}))
}

func (r rawTable) print() {
	members := emit.Members(r.plan, r.plan.Index.Structs[r.table.Name], r.table)
	r.constructor(members)
	r.queries(members)
	methods := r.tableMethods()
	for _, member := range members {
		name := methods.Declare(r.fieldName(member.Name), member.Origin)
		if member.Slot == nil {
			r.getter(name, member)
			continue
		}
		about(r.file.Group, fmt.Sprintf("%s is the ordinal of %s.", r.slots[member.Slot], member.Slot.Name))
		r.file.Const().Id(r.slots[member.Slot]).Id(r.slot).Op("=").Lit(member.Slot.Ordinal)
		if member.Slot.Func.Unsupported == "" {
			r.call(name, member)
		}
	}
}

func (r rawTable) constructor(members []emit.Member) {
	about(r.file.Group, fmt.Sprintf("%s makes guarded calls through a host's %s, and reads nothing past its end.", r.handle, r.mirror))
	r.file.Type().Id(r.handle).Struct(jen.Id("table").Id("pgTable"))
	constructor := function{name: "New" + r.handle, params: []string{"table *" + r.mirror}, results: []string{r.handle}}
	size := slices.IndexFunc(members, func(member emit.Member) bool { return member.Field.Name == r.table.SizeField })
	if size < 0 {
		constructor.params = append(constructor.params, "slotCount int")
		about(r.file.Group, constructor.name+" guards a table. It states no size, so the caller says how many slots it has.")
		constructor.declare(r.file, code("return %s{pgCounted(unsafe.Pointer(table), %s, slotCount, unsafe.Sizeof(*table))}", r.handle, r.list))
		return
	}
	about(r.file.Group, constructor.name+" guards a table, which must outlive the result. A nil table has no slots.")
	constructor.declare(r.file,
		returnIf("table == nil", r.handle+"{}"),
		code("return %s{pgTable{unsafe.Pointer(table), pgSize(table.%s)}}", r.handle, r.fieldName(members[size].Name)))
}

func (r rawTable) queries(members []emit.Member) {
	receiver, slot := "t "+r.handle, []string{"slot " + r.slot}
	about(r.file.Group, "Has reports whether the table reaches a slot and the slot is not NULL.")
	function{receiver, "Has", slot, []string{"bool"}}.declare(r.file, code("return t.Check(slot) == nil"))
	about(r.file.Group, "Check says why a slot is not provided, as ErrHostTooOld or ErrAbsent, or gives nil.")
	function{receiver, "Check", slot, []string{"error"}}.declare(r.file, code("_, err := t.Func(slot)"), code("return err"))
	about(r.file.Group, "Func gives the address of a slot's function, if it passes both gates.")
	function{receiver, "Func", slot, []string{"uintptr", "error"}}.declare(r.file, code("return t.table.gate(&%s[slot])", r.list))

	about(r.file.Group, fmt.Sprintf("%s is the ordinal of a slot of %s.", r.slot, r.mirror))
	r.file.Type().Id(r.slot).Int()
	about(r.file.Group, "String gives the slot's name in the header.")
	function{"s " + r.slot, "String", nil, []string{"string"}}.declare(r.file, code("return %s[s].name", r.list))
	var slots []string
	for _, member := range members {
		if member.Slot != nil {
			slots = append(slots, fmt.Sprintf("{name: %q, offset: unsafe.Offsetof(%s{}.%s)}", member.Slot.Name, r.mirror, r.fieldName(member.Name)))
		}
	}
	r.file.Line()
	r.file.Var().Id(r.list).Op("=").Id("pgSlots").Call(lines("[]pgSlot", slots))
}

func (r rawTable) getter(name string, member emit.Member) {
	goType := r.rawType(member.Type)
	about(r.file.Group, fmt.Sprintf("%s reads %s, if the table reaches it.", name, member.Field.Name), member.Docs...)
	function{"t " + r.handle, name, nil, []string{goType, "bool"}}.declare(r.file,
		code("return pgMember[%s](t.table, unsafe.Offsetof(%s{}.%s))", goType, r.mirror, r.fieldName(member.Name)))
}

func (r rawTable) call(name string, member emit.Member) {
	signature, shimName := member.Slot.Func, "pg_raw_"+r.table.Name+"_"+member.Slot.Name
	method, locals := function{receiver: "t " + r.handle, name: name}, r.locals("t", "fn", "err")
	args, cParams, cArgs, cTypes := []string{"C.uintptr_t(fn)"}, []string{"uintptr_t fn"}, []string(nil), []cType(nil)
	for _, param := range signature.Params {
		local, shimType := locals.name(plan.Words(param.Name)), r.cType(param.Type)
		method.params = append(method.params, local+" "+r.rawType(param.Type))
		args, cTypes = append(args, shimType.from(local)), append(cTypes, shimType)
		cParams, cArgs = append(cParams, shimType.declare(cName(param.Name))), append(cArgs, cName(param.Name))
	}
	result, invoke := r.cType(signature.Result), call("C."+shimName, args)
	body := []jen.Code{code("fn, err := t.Func(%s)", r.slots[member.Slot])}
	cFunction(r.shim, result.declare(shimName), cParams)
	if result == cVoid {
		r.shim.Line(cCall(signature, result, cTypes, cArgs) + ";")
		body = append(body, returnIf("err != nil", "err"), code("%s", invoke), code("return nil"))
	} else {
		r.shim.Line("return " + cCall(signature, result, cTypes, cArgs) + ";")
		method.results = []string{r.rawType(signature.Result)}
		body = append(body, returnIf("err != nil", r.rawZero(signature.Result), "err"), code("return %s, nil", result.to(method.results[0], invoke)))
	}
	r.shim.Close("}")
	method.results = append(method.results, "error")
	about(r.file.Group, fmt.Sprintf("%s calls %s.", name, member.Slot.Name), member.Docs...)
	method.declare(r.file, body...)
}
