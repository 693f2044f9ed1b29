package compat

import (
	"slices"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

type linter struct {
	side
	sinks    []string
	findings Findings
}

func (l *linter) add(r *Rule, name string, pos ir.Pos, format string, args ...any) {
	l.findings = append(l.findings, r.Found(name, ir.Pos{}, pos, format, args...))
}

// Lint checks a header against all rules but NotCompiled.
func Lint(surface *Surface, described *profile.Profile) Findings {
	l := &linter{side: side{surface, ir.NewIndex(surface.Header)}, sinks: described.Sinks}
	if version, minimum := surface.Version, surface.Min; version != nil && minimum != nil && number(minimum).Cmp(number(version)) > 0 {
		l.add(minAboveVersion, minimum.Name, minimum.Pos, "%s is %s, above the version %s, so no mod can load", minimum.Name, minimum.Value, version.Value)
	}
	for _, alias := range surface.Header.Aliases {
		l.declaration(alias.Name, alias.Pos, alias.Type)
		if signature := writtenFunc(alias.Type); signature != nil && profile.Matches(l.sinks, alias.Name) && !l.hasContext(signature) {
			l.add(sinkContext, alias.Name, alias.Pos, "the sink %s takes no context", alias.Name)
		}
	}
	for _, record := range surface.Header.Structs {
		l.record(record)
	}
	for _, table := range surface.Header.Tables {
		for _, slot := range table.Slots {
			l.slot(table.Name+"."+slot.Name, slot)
		}
	}
	return l.findings
}

func (l *linter) record(record *ir.Struct) {
	for _, pos := range record.Conditionals {
		l.add(conditionalMember, record.Name, pos, "%s has conditional members, so its layout depends on who compiles it", record.Name)
	}
	switch size := record.Field(record.SizeField); {
	case size == nil && l.Header.Table(record.Name) != nil:
		l.add(sizeFieldPlace, record.Name, record.Pos, "the table %s has no size field, so a mod cannot tell which slots it has", record.Name)
	case size != nil && size != record.Fields[0]:
		l.add(sizeFieldPlace, record.Name, size.Pos, "%s is not the first member of %s", size.Name, record.Name)
	}
	for _, field := range record.Fields {
		l.declaration(record.Name+"."+field.Name, field.Pos, field.Type)
	}
}

// declaration checks a type as it is written. What a typedef holds is checked there.
func (l *linter) declaration(name string, pos ir.Pos, declared *ir.Type) {
	var loose []string
	declared.Walk(func(t *ir.Type) {
		if scalar, _ := ir.ScalarOf(t.Name); t.Kind == ir.KindScalar && !scalar.Portable && !slices.Contains(loose, t.Name) {
			loose = append(loose, t.Name)
			l.add(platformInteger, name, pos, "%s uses %s, whose width C leaves to the platform", name, t.Name)
		}
		if t.Func != nil && slices.ContainsFunc(t.Func.Params, l.isSink) && !l.hasContext(t.Func) {
			l.add(sinkContext, name, pos, "%s takes a sink, and no context to give it", name)
		}
	})
}

func (l *linter) isSink(param *ir.Param) bool {
	t := param.Type
	if t.Kind == ir.KindPointer {
		t = t.Elem
	}
	return l.FuncOf(param.Type) != nil && t.Kind == ir.KindAlias && profile.Matches(l.sinks, t.Name)
}

// hasContext does not count a typedef of a void pointer, which is a handle.
func (l *linter) hasContext(signature *ir.Func) bool {
	return slices.ContainsFunc(signature.Params, func(param *ir.Param) bool {
		return param.Type.Kind == ir.KindPointer && param.Type.Elem.Kind == ir.KindVoid
	})
}

func (l *linter) slot(name string, slot *ir.Slot) {
	result := slot.Func.Result
	if pointee := l.Pointee(result); pointee != nil && !pointee.Const && pointee.Kind != ir.KindFunc {
		isHandle := pointee.Kind == ir.KindVoid && result.Kind == ir.KindAlias || pointee.Kind == ir.KindStruct && l.Structs[pointee.Name].Incomplete
		if !isHandle {
			l.add(returnsPointer, name, slot.Pos, "%s returns %s, and no side can free what the other allocated", slot.Name, l.Declare(result, ""))
		}
	}
	if slot.Doc == "" {
		l.add(undocumentedSlot, name, slot.Pos, "%s has no comment", slot.Name)
	}
}
