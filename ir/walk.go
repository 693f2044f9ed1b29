package ir

// Walk visits t and each type that is written inside it. It does not follow names.
func (t *Type) Walk(visit func(*Type)) {
	visit(t)
	if t.Elem != nil {
		t.Elem.Walk(visit)
	}
	if t.Func != nil {
		t.Func.Result.Walk(visit)
		for _, param := range t.Func.Params {
			param.Type.Walk(visit)
		}
	}
}

// UsedByValue reports whether a struct is a member of another, or a function's parameter or result.
func (x *Index) UsedByValue(record *Struct) bool {
	found := false
	check := func(t *Type) { found = found || x.StructIn(t) == record }
	inSignatures := func(t *Type) {
		if t.Func != nil {
			check(t.Func.Result)
			for _, param := range t.Func.Params {
				check(param.Type)
			}
		}
	}
	for _, alias := range x.Aliases {
		alias.Type.Walk(inSignatures)
	}
	for _, other := range x.Structs {
		for _, field := range other.Fields {
			check(field.Type)
			field.Type.Walk(inSignatures)
		}
	}
	return found
}
