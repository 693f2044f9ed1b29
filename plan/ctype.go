package plan

import (
	"math/big"
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
)

// typeKey spells a named type or a pointer to one, without qualifiers.
func typeKey(t *ir.Type) string {
	switch t.Kind {
	case ir.KindPointer:
		return typeKey(t.Elem) + "*"
	case ir.KindVoid:
		return "void"
	default:
		return t.Name
	}
}

// typeNamed finds the type that a profile spells, such as "uint64_t" or "Db *". It is nil if there is none.
func (b *builder) typeNamed(spelling string) *ir.Type {
	name := strings.TrimSpace(strings.TrimPrefix(spelling, "struct "))
	if pointee, ok := strings.CutSuffix(name, "*"); ok {
		if elem := b.typeNamed(pointee); elem != nil {
			return &ir.Type{Kind: ir.KindPointer, Elem: elem}
		}
		return nil
	}
	_, isScalar := ir.ScalarOf(name)
	switch {
	case name == "void":
		return &ir.Type{Kind: ir.KindVoid}
	case isScalar:
		return &ir.Type{Kind: ir.KindScalar, Name: name}
	case b.index.Aliases[name] != nil:
		return &ir.Type{Kind: ir.KindAlias, Name: name}
	case b.index.Structs[name] != nil:
		return &ir.Type{Kind: ir.KindStruct, Name: name}
	case b.index.Enums[name] != nil:
		return &ir.Type{Kind: ir.KindEnum, Name: name}
	}
	return nil
}

// scalarBehind gives the unqualified scalar behind aliases and enums, or nil.
func (b *builder) scalarBehind(t *ir.Type) *ir.Type {
	switch t = b.index.Resolve(t); t.Kind {
	case ir.KindEnum:
		return b.index.Enums[t.Name].Type
	case ir.KindScalar:
		return &ir.Type{Kind: ir.KindScalar, Name: t.Name}
	default:
		return nil
	}
}

func (b *builder) isClass(t *ir.Type, classes ...ir.Class) bool {
	scalar, ok := b.index.ScalarOf(t)
	return ok && slices.Contains(classes, scalar.Class)
}

func (b *builder) isInteger(t *ir.Type) bool { return b.isClass(t, ir.Signed, ir.Unsigned) }

func (b *builder) isVoid(t *ir.Type) bool { return b.index.Resolve(t).Kind == ir.KindVoid }

// isContext is false for a typedef of a void pointer, which is a handle of some kind.
func isContext(t *ir.Type) bool {
	return t.Kind == ir.KindPointer && t.Elem.Kind == ir.KindVoid && !t.Elem.Const
}

// structBehind gives the struct behind aliases, or nil.
func (b *builder) structBehind(t *ir.Type) *ir.Struct {
	if t == nil {
		return nil
	}
	if t = b.index.Resolve(t); t.Kind == ir.KindStruct {
		return b.index.Structs[t.Name]
	}
	return nil
}

func (b *builder) spell(t *ir.Type) string { return b.index.Declare(t, "") }

// fits reports whether an integer type holds n on every model.
func (b *builder) fits(n *big.Int, t *ir.Type) bool {
	scalar, _ := b.index.ScalarOf(t)
	bits := int(8 * slices.Min(scalar.Size[:]))
	switch {
	case scalar.Class == ir.Bool:
		return n.Sign() >= 0 && n.BitLen() <= 1
	case scalar.Class == ir.Unsigned:
		return n.Sign() >= 0 && n.BitLen() <= bits
	case n.Sign() < 0:
		return new(big.Int).Not(n).BitLen() < bits
	}
	return n.BitLen() < bits
}
