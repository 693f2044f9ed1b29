package cparse

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/piergen/piergen/ir"
)

// tagged is a struct, a union or an enum. A typedef may name it after its first use, so names are
// settled last.
type tagged struct {
	keyword, tag, typedef string
	record                *ir.Struct
	enum                  *ir.Enum
	members               []*ir.Constant
	// placed has the comments of each of the record's fields.
	placed []placed
	// parent and field name the place of a type that has neither tag nor typedef.
	parent *tagged
	field  string
	// changed names the attribute that changes its layout.
	changed string
}

func (t *tagged) decl() *ir.Decl {
	if t.record != nil {
		return &t.record.Decl
	}
	return &t.enum.Decl
}

func (r *reader) addTagged(t *tagged) *tagged {
	if t.tag != "" {
		r.tags[t.tag] = t
	}
	r.tagged = append(r.tagged, t)
	return t
}

func (r *reader) use(t *tagged) *ir.Type {
	use := &ir.Type{Kind: ir.KindEnum}
	if t.record != nil {
		use.Kind = ir.KindStruct
	}
	r.uses[use] = t
	return use
}

func (r *reader) nameTaggedTypes() {
	taken := maps.Clone(r.declared)
	for _, constant := range r.header.Constants {
		taken[constant.Name] = true
	}
	for _, t := range r.tagged {
		decl, spelling := t.decl(), t.typedef
		switch _, isScalarName := ir.ScalarOf(t.tag); {
		case r.isBuiltIn(decl.Order):
			continue
		case t.typedef != "":
			decl.Name = t.typedef
		case t.tag != "" && (isScalarName || r.typedefs[t.tag] != nil):
			decl.Name, spelling = freeName(t.tag+"_"+t.keyword, taken), t.keyword+" "+t.tag
		case t.tag != "":
			decl.Name, spelling, taken[t.tag] = t.tag, t.keyword+" "+t.tag, true
		case t.parent != nil:
			decl.Name = freeName(t.parent.decl().Name+"_"+t.field, taken)
		default:
			decl.Name = freeName(fmt.Sprintf("%s_%s", cmp.Or(r.firstAliasOf(t), "unnamed"), t.keyword), taken)
		}
		r.list(t, spelling)
	}
	for use, t := range r.uses {
		if t != nil {
			use.Name = t.decl().Name
		}
	}
}

func (r *reader) list(t *tagged, spelling string) {
	if t.record != nil {
		t.record.Spelling, r.header.Structs = spelling, append(r.header.Structs, t.record)
		return
	}
	t.enum.Spelling, r.header.Enums = spelling, append(r.header.Enums, t.enum)
	for _, member := range t.members {
		member.Enum = t.enum.Name
	}
}

// firstAliasOf names the typedef behind a form such as typedef struct { ... } *Handle.
func (r *reader) firstAliasOf(t *tagged) string {
	for _, alias := range r.header.Aliases {
		for inner := alias.Type; inner != nil; inner = inner.Elem {
			if r.uses[inner] == t {
				return alias.Name
			}
		}
	}
	return ""
}

func (r *reader) warnOfOpaqueTypes() {
	for _, record := range r.header.Structs {
		if record.Opaque != "" {
			r.warnings = append(r.warnings, ir.Warningf(record.Pos, "%s is mirrored as opaque: %s; bindings can use it through a pointer only", record.Name, record.Opaque))
		}
	}
}
