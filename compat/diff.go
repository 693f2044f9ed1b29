package compat

import (
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

type side struct {
	*Surface
	*ir.Index
}

type differ struct {
	older, newer side
	findings     Findings
	// assumed has the pairs of differently named types that are being compared, which ends a recursion.
	assumed map[[2]string]likeness
}

func (d *differ) add(r *Rule, name string, older, newer ir.Pos, format string, args ...any) {
	d.findings = append(d.findings, r.Found(name, older, newer, format, args...))
}

// Diff says what changed from one version to the next, on every data model, and applies the version rules.
func Diff(older, newer *Surface, waivers []profile.Waiver) (Findings, error) {
	if older.shows != everything && newer.shows != everything && older.shows != newer.shows {
		return nil, ir.Errorf(newer.start(), "one baseline has names and the other values, so they share nothing; compare each with a header")
	}
	d := &differ{older: side{older, ir.NewIndex(older.Header)}, newer: side{newer, ir.NewIndex(newer.Header)}, assumed: map[[2]string]likeness{}}
	switch max(older.shows, newer.shows) {
	case namesOnly:
		d.members(d.older.mainTable(), d.newer.mainTable())
		d.add(partialView, "baseline", older.start(), newer.start(), "a baseline of names cannot show a changed signature, struct or constant")
	case valuesOnly:
		d.constants()
		d.add(partialView, "baseline", older.start(), newer.start(), "a baseline of values cannot show a changed slot, struct, string or expression")
	default:
		d.types()
		d.constants()
		d.entry()
	}
	d.findings.Waive(waivers)
	d.versions()
	d.findings.Waive(waivers)
	weight := []Level{Error, Break, Source, Warning, Compatible, Note}
	slices.SortStableFunc(d.findings, func(a, b Finding) int { return slices.Index(weight, a.Level) - slices.Index(weight, b.Level) })
	return d.findings, nil
}

func (s side) mainTable() *ir.Struct {
	if s.shows == namesOnly {
		return s.Header.Structs[0]
	}
	return s.Structs[s.Header.Tables[0].Name]
}

// typeNamed finds a declared type.
func (s side) typeNamed(name string) (*ir.Type, ir.Pos) {
	switch {
	case s.Aliases[name] != nil:
		return &ir.Type{Kind: ir.KindAlias, Name: name}, s.Aliases[name].Pos
	case s.Structs[name] != nil:
		return &ir.Type{Kind: ir.KindStruct, Name: name}, s.Structs[name].Pos
	case s.Enums[name] != nil:
		return &ir.Type{Kind: ir.KindEnum, Name: name}, s.Enums[name].Pos
	}
	return nil, s.start()
}

func (s side) typeNames() []string {
	var names []string
	for _, record := range s.Header.Structs {
		names = append(names, record.Name)
	}
	for _, alias := range s.Header.Aliases {
		names = append(names, alias.Name)
	}
	for _, enum := range s.Header.Enums {
		names = append(names, enum.Name)
	}
	return names
}

// unwrap takes one name off a type.
func (s side) unwrap(t *ir.Type) *ir.Type {
	switch t.Kind {
	case ir.KindAlias:
		return s.Aliases[t.Name].Type
	case ir.KindEnum:
		return s.Enums[t.Name].Type
	default:
		return t
	}
}

// types reports a change once, at the declaration that changed, and not at each use of its name.
func (d *differ) types() {
	if older, newer := d.older.mainTable(), d.newer.mainTable(); d.newer.Structs[older.Name] == nil && d.newer.Aliases[older.Name] == nil {
		d.structs(older, newer)
	}
	for _, name := range d.older.typeNames() {
		older, olderPos := d.older.typeNamed(name)
		newer, newerPos := d.newer.typeNamed(name)
		switch {
		case newer == nil:
			d.add(typeRemoved, name, olderPos, newerPos, "the type %s is gone", name)
		case older.Kind == ir.KindStruct && d.newer.Resolve(newer).Kind == ir.KindStruct:
			d.structs(d.older.Structs[name], d.newer.StructIn(newer))
		default:
			d.use(typeChanged, name, name, olderPos, newerPos, d.older.unwrap(older), d.newer.unwrap(newer))
		}
	}
	for _, name := range d.newer.typeNames() {
		if older, _ := d.older.typeNamed(name); older == nil {
			_, pos := d.newer.typeNamed(name)
			d.add(typeAdded, name, d.older.start(), pos, "the type %s is new", name)
		}
	}
}

func (d *differ) constants() {
	isSpecial := func(name string) bool { return d.older.isSpecial(name) || d.newer.isSpecial(name) }
	for _, older := range d.older.Header.Constants {
		switch newer := d.newer.Constants[older.Name]; {
		case isSpecial(older.Name):
		case newer == nil && d.newer.shows == valuesOnly && older.Enum == "": // It may be an expression, which those leave out.
		case newer == nil:
			d.add(constantRemoved, older.Name, older.Pos, d.newer.start(), "the constant %s is gone", older.Name)
		case older.Value.String() == newer.Value.String():
		case d.older.isSentinel(older) && d.newer.isSentinel(newer) && number(newer).Cmp(number(older)) > 0:
			d.add(sentinelMoved, older.Name, older.Pos, newer.Pos, "%s grew from %s to %s", older.Name, older.Value, newer.Value)
		default:
			d.add(constantChanged, older.Name, older.Pos, newer.Pos, "%s was %s and is %s", older.Name, older.Value, newer.Value)
		}
	}
	for _, newer := range d.newer.Header.Constants {
		leftOut := d.older.shows == valuesOnly && newer.Enum == "" && d.newer.shows == everything
		if d.older.Constants[newer.Name] == nil && !isSpecial(newer.Name) && !leftOut {
			d.add(constantAdded, newer.Name, d.older.start(), newer.Pos, "the constant %s is new, and is %s", newer.Name, newer.Value)
		}
	}
}

// isSentinel goes by place as well as by name, because a key such as ITEM_COUNT counts something else.
func (s side) isSentinel(constant *ir.Constant) bool {
	members := s.Members[constant.Enum]
	return number(constant) != nil && (strings.HasSuffix(constant.Name, "_COUNT") || strings.HasSuffix(constant.Name, "_MAX")) &&
		(len(members) == 0 || members[len(members)-1] == constant)
}

func (d *differ) entry() {
	switch older, newer := d.older.Entry, d.newer.Entry; {
	case older == nil:
	case newer == nil:
		d.add(entryChanged, *older.Value.Text, older.Pos, d.newer.start(), "the entry point %s is gone", older.Value)
	case *older.Value.Text != *newer.Value.Text:
		d.add(entryChanged, *older.Value.Text, older.Pos, newer.Pos, "the entry point was %s and is %s", older.Value, newer.Value)
	}
}
