package compat

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"

	"github.com/piergen/piergen/ir"
)

var reservedName = regexp.MustCompile(`(?i)^_*(reserved|unused|pad(ding)?)[_0-9]*$`)

// pairing matches the members of two versions of one struct.
type pairing struct {
	*differ
	before, after *ir.Struct
	// partner has, for each old member, the index of the new one, or -1. taken is the reverse.
	partner, taken []int
}

func (d *differ) structs(older, newer *ir.Struct) {
	if older.Incomplete {
		return
	}
	if newer.Incomplete || older.Union != newer.Union || older.Opaque != newer.Opaque {
		d.add(structLayout, older.Name, older.Pos, newer.Pos, "%s was %s and is %s", older.Name, kindOf(older), kindOf(newer))
		return
	}
	first := len(d.findings)
	p := d.members(older, newer)
	if !slices.ContainsFunc(d.findings[first:], func(f Finding) bool { return f.Level == Break }) {
		p.layout()
	}
}

func kindOf(record *ir.Struct) string {
	switch {
	case record.Incomplete:
		return "incomplete"
	case record.Opaque != "":
		return "opaque (" + record.Opaque + ")"
	}
	return map[bool]string{true: "a union", false: "a plain struct"}[record.Union]
}

func (d *differ) members(older, newer *ir.Struct) *pairing {
	p := &pairing{d, older, newer, slices.Repeat([]int{-1}, len(older.Fields)), slices.Repeat([]int{-1}, len(newer.Fields))}
	places := map[string]int{}
	for j, field := range newer.Fields {
		places[field.Name] = j
	}
	for i, field := range older.Fields {
		if j, kept := places[field.Name]; kept {
			p.partner[i], p.taken[j] = j, i
		}
	}
	p.pairRenamed()
	p.reportOld()
	p.reportNew()
	return p
}

func (p *pairing) typed() bool { return p.older.shows == everything && p.newer.shows == everything }

func (p *pairing) name(field *ir.Field) string {
	if owner := cmp.Or(p.before.Name, p.after.Name); owner != "" {
		return owner + "." + field.Name
	}
	return field.Name
}

// pick gives the rule for a slot or for a field, and the noun. A baseline's members count as slots.
func (p *pairing) pick(s side, record *ir.Struct, field *ir.Field, forSlot, forField *Rule) (*Rule, string) {
	if s.shows == namesOnly || isSlot(s.Index, s.Header, record, field) {
		return forSlot, "slot"
	}
	return forField, "field"
}

func (p *pairing) pairRenamed() {
	for i, field := range p.before.Fields {
		if p.partner[i] >= 0 || i >= len(p.taken) || p.taken[i] >= 0 {
			continue
		}
		other := p.after.Fields[i]
		if p.typed() && (p.compare(field.Type, other.Type) == different || field.Bits != other.Bits) {
			continue
		}
		p.partner[i], p.taken[i] = i, i
		r, noun := p.pick(p.older, p.before, field, slotRenamed, fieldRenamed)
		if noun == "field" && reservedName.MatchString(field.Name) {
			r = fieldAdded
		}
		p.add(r, p.name(field), field.Pos, other.Pos, "the %s %s is now named %s", noun, field.Name, other.Name)
	}
}

// inOrder marks the most members that kept their order, so that one move is one finding.
func (p *pairing) inOrder() []bool {
	var tails []int
	previous := make([]int, len(p.partner))
	for i, j := range p.partner {
		if j < 0 {
			continue
		}
		at := sort.Search(len(tails), func(k int) bool { return p.partner[tails[k]] > j })
		if previous[i] = -1; at > 0 {
			previous[i] = tails[at-1]
		}
		if at == len(tails) {
			tails = append(tails, i)
		}
		tails[at] = i
	}
	kept := make([]bool, len(p.partner))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
			kept[i] = true
		}
	}
	return kept
}

// movedAfter counts, for each place in a list of partners, the later members whose place changed.
func movedAfter(partners []int) []int {
	counts := make([]int, len(partners)+1)
	for i := len(partners) - 1; i >= 0; i-- {
		counts[i] = counts[i+1] + map[bool]int{true: 1}[partners[i] >= 0 && partners[i] != i]
	}
	return counts
}

func andMoved(count int, noun string) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(", and %d later %s%s moved", count, noun, map[bool]string{true: "s"}[count > 1])
}

func (p *pairing) reportOld() {
	inOrder, moved := p.inOrder(), movedAfter(p.partner)
	for i, field := range p.before.Fields {
		j := p.partner[i]
		if j < 0 {
			r, noun := p.pick(p.older, p.before, field, slotRemoved, fieldRemoved)
			there := p.after.Pos
			if i < len(p.after.Fields) {
				there = p.after.Fields[i].Pos
			}
			p.add(r, p.name(field), field.Pos, there, "the %s %s is gone%s", noun, field.Name, andMoved(moved[i], noun))
			continue
		}
		other := p.after.Fields[j]
		if r, noun := p.pick(p.older, p.before, field, slotMoved, fieldMoved); !inOrder[i] && !p.before.Union {
			place := "first"
			if j > 0 {
				place = "after " + p.after.Fields[j-1].Name
			}
			p.add(r, p.name(field), field.Pos, other.Pos, "the %s %s now stands %s", noun, field.Name, place)
		}
		if p.typed() {
			p.memberType(field, other)
		}
	}
}

func (p *pairing) memberType(field, other *ir.Field) {
	switch name := p.name(field); {
	case isSlot(p.older.Index, p.older.Header, p.before, field) && p.newer.FuncOf(other.Type) != nil:
		p.signature(name, field, other)
	case field.Bits != other.Bits:
		p.add(fieldType, name, field.Pos, other.Pos, "%s had %d bits and has %d", name, field.Bits, other.Bits)
	default:
		p.use(fieldType, name, name, field.Pos, other.Pos, field.Type, other.Type)
	}
}

func (p *pairing) reportNew() {
	end, moved := 0, movedAfter(p.taken)
	if len(p.partner) > 0 {
		end = slices.Max(p.partner) + 1
	}
	slots := map[string]*ir.Slot{}
	if table := p.newer.Header.Table(p.after.Name); table != nil {
		for _, slot := range table.Slots {
			slots[slot.Name] = slot
		}
	}
	for j, field := range p.after.Fields {
		r, noun := p.pick(p.newer, p.after, field, slotInserted, fieldInserted)
		switch {
		case p.taken[j] >= 0:
		case j < end && !p.after.Union:
			p.add(r, p.name(field), p.before.Pos, field.Pos, "the new %s %s stands before the end%s", noun, field.Name, andMoved(moved[j], noun))
		case noun == "slot":
			p.appendedSlot(field, slots[field.Name])
		default:
			p.appendedField(field)
		}
	}
}

func (p *pairing) appendedSlot(field *ir.Field, slot *ir.Slot) {
	if slot == nil {
		p.add(slotAdded, p.name(field), p.before.Pos, field.Pos, "the slot %s is new", field.Name)
		return
	}
	p.add(slotAdded, p.name(field), p.before.Pos, field.Pos, "the slot %s is new: ordinal %d, in a table of %d bytes or more", field.Name, slot.Ordinal, slot.MinStructSize)
	p.findings[len(p.findings)-1].Slot = slot
}

func (p *pairing) appendedField(field *ir.Field) {
	name, isTable := p.name(field), p.newer.Header.Table(p.after.Name) != nil
	hidden := slices.IndexFunc(ir.Models[:], func(m ir.Model) bool { return p.after.HasLayout() && field.Ends[m] <= p.before.Sizes[m] })
	switch {
	case p.before.SizeField == "" && !isTable:
		p.add(fieldUnsized, name, p.before.Pos, field.Pos, "%s gained the field %s, and states no size", p.after.Name, field.Name)
	case !isTable && p.older.UsedByValue(p.before):
		p.add(fieldUnsized, name, p.before.Pos, field.Pos, "%s gained the field %s, and is passed or embedded by value", p.after.Name, field.Name)
	case hidden >= 0 && p.typed() && !reservedName.MatchString(field.Name):
		p.add(fieldInPadding, name, p.before.Pos, field.Pos, "the new field %s lies within the old %d bytes of %s, with %d-byte pointers",
			field.Name, p.before.Sizes[hidden], p.after.Name, ir.Models[hidden].PointerSize())
	default:
		p.add(fieldAdded, name, p.before.Pos, field.Pos, "%s gained the field %s", p.after.Name, field.Name)
	}
}

// layout finds a change that no member accounts for. One in a member's own size is its type's finding.
func (p *pairing) layout() {
	for i, field := range p.before.Fields {
		other := p.after.Fields[p.partner[i]]
		if field.Offsets.Plus(other.Ends) != other.Offsets.Plus(field.Ends) {
			return
		}
		if field.Offsets != other.Offsets {
			p.add(structLayout, p.before.Name, field.Pos, other.Pos, "%s moved from offset %s to %s", p.name(field), spellFigure(field.Offsets), spellFigure(other.Offsets))
			return
		}
	}
	if len(p.before.Fields) == len(p.after.Fields) && (p.before.Sizes != p.after.Sizes || p.before.Aligns != p.after.Aligns) {
		p.add(structLayout, p.before.Name, p.before.Pos, p.after.Pos, "%s had size %s and alignment %s, and has %s and %s", p.before.Name,
			spellFigure(p.before.Sizes), spellFigure(p.before.Aligns), spellFigure(p.after.Sizes), spellFigure(p.after.Aligns))
	}
}
