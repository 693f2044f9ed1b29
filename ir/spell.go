package ir

import (
	"fmt"
	"strings"
)

// Declare spells a C declaration of name with type t. With an empty name it spells the type alone.
func (x *Index) Declare(t *Type, name string) string {
	switch t.Kind {
	case KindPointer:
		name = "*" + strings.TrimSpace(qualifier(t)+name)
		if t.Elem.Kind == KindFunc && t.Elem.Func.Convention != "" {
			name = "__" + t.Elem.Func.Convention + " " + name
		}
		if t.Elem.Kind == KindFunc || t.Elem.Kind == KindArray {
			name = "(" + name + ")"
		}
		return x.Declare(t.Elem, name)
	case KindArray:
		return x.Declare(t.Elem, fmt.Sprintf("%s[%d]", name, t.Len))
	case KindFunc:
		return x.Declare(t.Func.Result, name+"("+x.paramList(t.Func)+")")
	default:
		return strings.TrimSpace(qualifier(t) + x.baseSpelling(t) + " " + name)
	}
}

// DeclareSlot spells a slot as the table declares it, without the semicolon.
func (x *Index) DeclareSlot(slot *Slot) string {
	return x.Declare(&Type{Kind: KindPointer, Elem: &Type{Kind: KindFunc, Func: slot.Func}}, slot.Name)
}

func qualifier(t *Type) string {
	if t.Const {
		return "const "
	}
	return ""
}

func (x *Index) baseSpelling(t *Type) string {
	switch {
	case t.Kind == KindVoid:
		return "void"
	case t.Kind == KindEnum:
		return x.Enums[t.Name].Spelling
	case t.Kind == KindStruct && x.Structs[t.Name].Spelling != "":
		return x.Structs[t.Name].Spelling
	}
	return t.Name
}

func (x *Index) paramList(signature *Func) string {
	var params []string
	for _, param := range signature.Params {
		name := param.Name
		if param.Unnamed {
			name = ""
		}
		params = append(params, x.Declare(param.Type, name))
	}
	if signature.Variadic {
		params = append(params, "...")
	}
	if len(params) == 0 {
		return "void"
	}
	return strings.Join(params, ", ")
}
