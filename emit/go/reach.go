package goemit

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Suffix ends the name of each generated Go file.
const Suffix = ".gen.go"

// SlotsByMethod maps each generated method that calls a slot, as Type.Method, to that slot.
func SlotsByMethod(p *plan.Plan) map[string]*ir.Slot {
	n, slots := newNames(p), map[string]*ir.Slot{}
	for _, table := range p.Header.Tables {
		methods := n.tableMethods()
		for _, member := range emit.Members(p, p.Index.Structs[table.Name], table) {
			if name := methods.Declare(n.fieldName(member.Name), member.Origin); member.Slot != nil {
				slots[n.namesOf(table).handle+"."+name] = member.Slot
			}
		}
	}
	for _, wrapper := range p.Funcs {
		slots["Host."+n.safe[&wrapper.Decl]] = wrapper.Slot
		if closed := wrapper.Closes(); closed != nil {
			slots[n.safeType(closed.Value)+".Close"] = wrapper.Slot
		}
	}
	for _, receiver := range p.Receivers {
		for _, method := range receiver.Methods {
			slots[n.safe[receiver.Owner()]+"."+n.safe[&method.Decl]] = method.Func.Slot
		}
	}
	return slots
}
