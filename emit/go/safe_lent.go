package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/plan"
)

// lent prints a record that callbacks get by pointer. Go cannot stop a closure from keeping a view, so it
// gets a copy, and what it may change is written back when it returns.
type lent struct {
	*generator
	record *plan.Record
	name   string
}

func (g *generator) lentRecord(file *jen.File, record *plan.Record) {
	l := lent{g, record, g.safe[&record.Decl]}
	paragraphs := []string{record.Doc}
	if record.Changeable() {
		paragraphs = append(paragraphs, "Changes reach the host when the callback returns.")
	}
	about(file.Group, fmt.Sprintf("%s is a callback's copy of the host's %s.", l.name, record.Struct.Name), paragraphs...)
	file.Type().Id(l.name).StructFunc(func(fields *jen.Group) {
		if record.Size != nil {
			fields.Id("size").Uintptr()
		}
		for _, field := range record.Visible() {
			fields.Id(cName(field.C.Name)).Id(g.safeType(field.Value))
		}
	})
	load, store := []jen.Code{code("v := new(%s)", l.name)}, []jen.Code(nil)
	if record.Size != nil {
		load = append(load, code("v.size = pgSize(raw.%s)", cName(record.Size.C.Name)))
	}
	for _, field := range record.Visible() {
		l.accessors(file, field)
		member, memberType := cName(field.C.Name), g.cType(field.C.Type)
		count := hostLength(field.Value, func(i int) string { return "raw." + cName(record.Fields[i].C.Name) })
		load = append(load, l.gated(field, code("v.%s = %s", member, g.fromC(field.Value, memberType, "raw."+member, count))))
		if record.Settable(field) {
			store = append(store, l.gated(field, code("raw.%s = %s", member, g.toC(field.Value, memberType, "v."+member))))
		} else if field.Value.Mutable {
			store = append(store, l.gated(field, code("copy(pgBorrow[%s](raw.%s, uintptr(len(v.%[2]s))), v.%[2]s)", g.safeType(field.Value.Elem), member)))
		}
	}
	raw := []string{"raw *" + cRecord(record.Struct).cgo}
	file.Line()
	function{"", "pgFrom" + l.name, raw, []string{"*" + l.name}}.declare(file, append(load, code("return v"))...)
	if record.Changeable() {
		file.Line()
		function{"v *" + l.name, "store", raw, nil}.declare(file, store...)
	}
}

func (l lent) gated(field *plan.Field, statement jen.Code) jen.Code {
	if l.record.Size == nil {
		return statement
	}
	return jen.If(code("v.size >= %s", figure(l.record.Reach(field)))).Block(statement)
}

func (l lent) accessors(file *jen.File, field *plan.Field) {
	name, member, goType := l.safe[&field.Decl], "v."+cName(field.C.Name), l.safeType(field.Value)
	getter := function{"v *" + l.name, name, nil, []string{goType}}
	setter := function{"v *" + l.name, "Set" + name, []string{"value " + goType}, nil}
	get, set, caveat := []jen.Code{code("return %s", member)}, []jen.Code{code("%s = value", member)}, "."
	if l.record.Size != nil {
		short := "v.size < " + figure(l.record.Reach(field))
		failure := fmt.Sprintf("&SlotError{%q, ErrHostTooOld}", plan.FieldKey(l.record.Struct.Name, field.C.Name))
		getter.results, setter.results, caveat = []string{goType, "error"}, []string{"error"}, ", if the host's struct has it."
		get = []jen.Code{returnIf(short, l.safeZero(field.Value), failure), code("return %s, nil", member)}
		set = []jen.Code{returnIf(short, failure), set[0], code("return nil")}
	}
	about(file.Group, name+" gives "+field.C.Name+caveat, field.Doc)
	getter.declare(file, get...)
	if l.record.Settable(field) {
		about(file.Group, setter.name+" sets "+field.C.Name+caveat)
		setter.declare(file, set...)
	}
}
