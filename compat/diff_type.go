package compat

import (
	"fmt"

	"github.com/piergen/piergen/ir"
)

// likeness says how far two types are apart, from not at all.
type likeness int

const (
	identical likeness = iota
	respelled
	requalified
	different
)

// compare ignores const on the types themselves, which is no part of how a value is passed.
func (d *differ) compare(older, newer *ir.Type) likeness {
	switch {
	case older.Name != "" && older.Name == newer.Name:
		return identical
	case older.Kind == ir.KindAlias || newer.Kind == ir.KindAlias:
		return max(respelled, d.remembered(older, newer, func() likeness {
			if older.Kind == ir.KindAlias {
				return d.compare(d.older.unwrap(older), newer)
			}
			return d.compare(older, d.newer.unwrap(newer))
		}))
	case older.Kind == ir.KindEnum && newer.Kind == ir.KindEnum && d.newer.Enums[older.Name] != nil:
		return different // The numbers now mean something else.
	case older.Kind == ir.KindEnum || newer.Kind == ir.KindEnum:
		return max(respelled, d.compare(d.older.unwrap(older), d.newer.unwrap(newer)))
	case older.Kind != newer.Kind || older.Len != newer.Len || older.Kind == ir.KindUnsupported:
		return different
	case older.Kind == ir.KindScalar:
		a, _ := ir.ScalarOf(older.Name)
		b, _ := ir.ScalarOf(newer.Name)
		return map[bool]likeness{true: respelled, false: different}[a.Class == b.Class && a.Size == b.Size]
	case older.Kind == ir.KindStruct:
		return d.remembered(older, newer, func() likeness { return d.compareStructs(d.older.Structs[older.Name], d.newer.Structs[newer.Name]) })
	case older.Kind == ir.KindFunc:
		return d.compareFuncs(older.Func, newer.Func)
	case older.Kind == ir.KindPointer && d.older.Resolve(older.Elem).Const != d.newer.Resolve(newer.Elem).Const:
		return max(requalified, d.compare(older.Elem, newer.Elem))
	case older.Elem != nil:
		return d.compare(older.Elem, newer.Elem)
	}
	return identical
}

// remembered compares two named types once, which also ends a struct's recursion.
func (d *differ) remembered(older, newer *ir.Type, compare func() likeness) likeness {
	pair := [2]string{older.Name, newer.Name}
	if older.Name == "" || newer.Name == "" {
		return compare()
	}
	if _, known := d.assumed[pair]; !known {
		d.assumed[pair] = respelled
		d.assumed[pair] = compare()
	}
	return d.assumed[pair]
}

// compareStructs takes a struct of another name for the same only if the old name no longer is a struct.
func (d *differ) compareStructs(older, newer *ir.Struct) likeness {
	if d.newer.Structs[older.Name] != nil || len(older.Fields) != len(newer.Fields) || older.Sizes != newer.Sizes || older.Aligns != newer.Aligns {
		return different
	}
	result := respelled
	for i, field := range older.Fields {
		if other := newer.Fields[i]; field.Name != other.Name || field.Offsets != other.Offsets || field.Bits != other.Bits {
			return different
		}
		result = max(result, d.compare(field.Type, newer.Fields[i].Type))
	}
	return result
}

func (d *differ) compareFuncs(older, newer *ir.Func) likeness {
	if len(older.Params) != len(newer.Params) || older.Variadic != newer.Variadic || older.Convention != newer.Convention {
		return different
	}
	result := d.compare(older.Result, newer.Result)
	for i, param := range older.Params {
		result = max(result, d.compare(param.Type, newer.Params[i].Type))
	}
	return result
}

// use reports on one use of a type: under the given rule if it changed, else under a milder one.
func (d *differ) use(changed *Rule, name, subject string, olderPos, newerPos ir.Pos, older, newer *ir.Type) {
	if r := map[likeness]*Rule{respelled: typeRespelled, requalified: constChanged, different: changed}[d.compare(older, newer)]; r != nil {
		d.add(r, name, olderPos, newerPos, "%s was %s and is %s", subject, d.older.Declare(older, ""), d.newer.Declare(newer, ""))
	} else if a, b := writtenFunc(older), writtenFunc(newer); a != nil && b != nil {
		d.paramNames(name, olderPos, newerPos, a, b)
	}
}

// writtenFunc gives the signature of a function or a pointer to one, unless a typedef holds it.
func writtenFunc(t *ir.Type) *ir.Func {
	if t.Kind == ir.KindPointer {
		return t.Elem.Func
	}
	return t.Func
}

func (d *differ) paramNames(name string, olderPos, newerPos ir.Pos, older, newer *ir.Func) {
	for i, param := range older.Params {
		if other := newer.Params[i]; !param.Unnamed && !other.Unnamed && param.Name != other.Name {
			d.add(paramRenamed, name, olderPos, newerPos, "the parameter %s of %s is now named %s", param.Name, name, other.Name)
		}
	}
}

func (d *differ) signature(name string, olderField, newerField *ir.Field) {
	if olderField.Type.Name != "" && olderField.Type.Name == newerField.Type.Name {
		return // The typedef has its own finding.
	}
	olderPos, newerPos, slot := olderField.Pos, newerField.Pos, newerField.Name
	older, newer := d.older.FuncOf(olderField.Type), d.newer.FuncOf(newerField.Type)
	if older.Convention != newer.Convention {
		d.add(slotConvention, name, olderPos, newerPos, "the calling convention of %s was %s and is %s", slot, conventionOf(older), conventionOf(newer))
	}
	d.use(slotReturn, name, "the result of "+slot, olderPos, newerPos, older.Result, newer.Result)
	if len(older.Params) != len(newer.Params) || older.Variadic != newer.Variadic {
		d.add(slotParamCount, name, olderPos, newerPos, "%s took %s parameters and takes %s", slot, arityOf(older), arityOf(newer))
		return
	}
	for i, param := range older.Params {
		d.use(slotParamType, name, fmt.Sprintf("parameter %d of %s", i+1, slot), olderPos, newerPos, param.Type, newer.Params[i].Type)
	}
	d.paramNames(name, olderPos, newerPos, older, newer)
}

func conventionOf(signature *ir.Func) string {
	return map[bool]string{true: "C's default", false: signature.Convention}[signature.Convention == ""]
}

func arityOf(signature *ir.Func) string {
	return fmt.Sprint(len(signature.Params), map[bool]string{true: " or more"}[signature.Variadic])
}
