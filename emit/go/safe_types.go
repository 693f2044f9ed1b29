package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeTypes() {
	if view := g.plan.View; view != nil {
		g.fixed("safe_runtime_view.gen.go", "view.go.txt",
			"VIEW_TYPE", cRecord(view.Struct).cgo, "VIEW_PTR", cName(view.Ptr.Name), "VIEW_LEN", cName(view.Len.Name),
			"PTR_TYPE", g.cType(view.Ptr.Type).cgo, "LEN_TYPE", g.cType(view.Len.Type).cgo)
	}
	file := g.source("safe_types.gen.go", safeShim)
	for _, handle := range g.plan.Handles {
		g.handleType(file, handle)
	}
	for _, record := range g.plan.Records {
		if record.Lent {
			g.lentRecord(file, record)
		} else {
			g.recordType(file, record)
		}
	}
	for _, callback := range g.plan.Uses(plan.RoleCallback) {
		g.callbackType(file, callback)
	}
	for _, stream := range g.plan.Uses(plan.RoleStream) {
		g.funcType(file, stream, "takes one item of a stream.")
	}
	for _, sink := range g.plan.Uses(plan.RoleSink) {
		g.sinkReaders(file, sink)
	}
}

func (g *generator) handleType(file *jen.File, handle *plan.Handle) {
	name := g.safe[&handle.Decl]
	switch closer := handle.Closer; {
	case handle.IsID():
		about(file.Group, name+" is an id.", handle.Doc)
		file.Type().Id(name).Id(goScalar(handle.Scalar.Name))
	case closer == nil:
		about(file.Group, name+" is a handle of the host's.", handle.Doc)
		file.Type().Id(name).Struct(jen.Id("raw").Uintptr())
		about(file.Group, "Raw gives the handle's address, for the raw layer.")
		function{"v " + name, "Raw", nil, []string{"uintptr"}}.declare(file, code("return v.raw"))
		from := g.scope.Declare(name+"FromRaw", handle.Origin)
		about(file.Group, from+" wraps a pointer that the host gave as this kind of handle.")
		function{"", from, []string{"raw unsafe.Pointer"}, []string{name}}.declare(file, code("return %s{uintptr(raw)}", name))
	default:
		about(file.Group, name+" is a handle that lasts until Close, or until the mod unloads.", handle.Doc,
			"Copies share its state, and the zero value is closed.")
		file.Type().Id(name).Struct(jen.Id("owned").Op("*").Id("pgOwned"))
		about(file.Group, fmt.Sprintf("Close calls %s. A second Close fails with ErrClosed.", g.safe[&closer.Decl]), emit.WrapperDocs(closer)...)
		function{"v " + name, "Close", nil, g.results(closer)}.declare(file, code("return v.owned.hostOf().%s(v)", g.safe[&closer.Decl]))
	}
}

func (g *generator) recordType(file *jen.File, record *plan.Record) {
	name, lead := g.safe[&record.Decl], " is an item of a list."
	if record.Struct != nil {
		lead = " is the Go form of " + record.Struct.Name + "."
	}
	about(file.Group, name+lead, record.Doc)
	file.Type().Id(name).StructFunc(func(fields *jen.Group) {
		for _, field := range record.Visible() {
			doc(fields, field.Doc)
			fields.Id(g.safe[&field.Decl]).Add(code("%s", g.safeType(field.Value)))
		}
	})
	if record.Struct == nil {
		return
	}
	shimType := cRecord(record.Struct)
	var toC, fromC []string
	if size := record.Size; size != nil {
		toC = append(toC, fmt.Sprintf("%s: C.sizeof_struct_pg_c_%s", cName(size.C.Name), record.Struct.Name))
	}
	for _, field := range record.Visible() {
		member, memberType := cName(field.C.Name), g.cType(field.C.Type)
		toC = append(toC, member+": "+g.toC(field.Value, memberType, "v."+g.safe[&field.Decl]))
		fromC = append(fromC, g.safe[&field.Decl]+": "+g.fromC(field.Value, memberType, "raw."+member, ""))
	}
	file.Line()
	function{"v " + name, "toC", nil, []string{shimType.cgo}}.declare(file, jen.Return(lines(shimType.cgo, toC)))
	if !record.Borrows {
		file.Line()
		function{"", "pgFrom" + name, []string{"raw " + shimType.cgo}, []string{name}}.declare(file, jen.Return(lines(name, fromC)))
	}
}

// sinkReaders prints the functions that turn what C gathered into the last item, or into all.
func (g *generator) sinkReaders(file *jen.File, sink *plan.Signature) {
	suffix, itemType := sink.Name.Pascal(nil), g.safeType(sink.Item)
	values := g.itemValues(sink)
	item := code("%s", values[0])
	if len(values) > 1 {
		for i, field := range sink.Item.Record.Fields {
			values[i] = g.safe[&field.Decl] + ": " + values[i]
		}
		item = lines(itemType, values)
	}
	gathered := []string{"gathered *C.struct_pg_items"}
	file.Line()
	function{"", "pgNext" + suffix, []string{"items *pgItems"}, []string{itemType}}.declare(file, takeItem(sink), jen.Return(item))
	file.Line()
	function{"", "pgLast" + suffix, gathered, []string{"last " + itemType, "found bool"}}.declare(file,
		jen.If(code("items := pgItemsOf(gathered); items.more()")).Block(code("last, found = pgNext%s(&items), true", suffix)),
		code("pgFree(gathered)"), code("return last, found"))
	file.Line()
	function{"", "pgAll" + suffix, gathered, []string{"all []" + itemType}}.declare(file,
		jen.For(code("items := pgItemsOf(gathered); items.more();")).Block(code("all = append(all, pgNext%s(&items))", suffix)),
		code("pgFree(gathered)"), code("return all"))
}

func takeItem(sink *plan.Signature) jen.Code {
	return code("item := (*C.struct_pg_item_%s)(items.take(C.sizeof_struct_pg_item_%[1]s))", sink.Name.Snake())
}

// itemValues spells a sink's values. They must be evaluated in order, as each reads on in items.
func (n *names) itemValues(sink *plan.Signature) []string {
	return emit.Map(sink.Inputs, func(input *plan.Arg) string {
		switch member, value := "item."+argName(input), input.Value; value.Kind {
		case plan.KindText, plan.KindCString:
			return "items.text(" + member + ")"
		case plan.KindBytes:
			return "pgArray[byte](items, " + member + ")"
		case plan.KindSlice:
			return "pgArray[" + n.safeType(value.Elem) + "](items, " + member + ")"
		default:
			return n.fromC(value, n.carrier(value), member, "")
		}
	})
}
