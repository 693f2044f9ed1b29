package ir

// Index finds a Header's declarations by name. Struct, enum and alias names never overlap.
type Index struct {
	Structs   map[string]*Struct
	Enums     map[string]*Enum
	Aliases   map[string]*Alias
	Constants map[string]*Constant
	// Members has each enum's members, in order.
	Members map[string][]*Constant
}

// NewIndex indexes a header.
func NewIndex(header *Header) *Index {
	index := &Index{
		Structs:   map[string]*Struct{},
		Enums:     map[string]*Enum{},
		Aliases:   map[string]*Alias{},
		Constants: map[string]*Constant{},
		Members:   map[string][]*Constant{},
	}
	for _, record := range header.Structs {
		index.Structs[record.Name] = record
	}
	for _, enum := range header.Enums {
		index.Enums[enum.Name] = enum
	}
	for _, alias := range header.Aliases {
		index.Aliases[alias.Name] = alias
	}
	for _, constant := range header.Constants {
		index.Constants[constant.Name] = constant
		if constant.Enum != "" {
			index.Members[constant.Enum] = append(index.Members[constant.Enum], constant)
		}
	}
	return index
}

// Resolve follows aliases to the type behind them. It is const if any step was.
func (x *Index) Resolve(t *Type) *Type {
	isConst := t.Const
	for t.Kind == KindAlias {
		t = x.Aliases[t.Name].Type
		isConst = isConst || t.Const
	}
	if isConst && !t.Const {
		qualified := *t
		qualified.Const = true
		return &qualified
	}
	return t
}

// Pointee gives what t points at, resolved, or nil if t is no pointer.
func (x *Index) Pointee(t *Type) *Type {
	if t = x.Resolve(t); t.Kind == KindPointer {
		return x.Resolve(t.Elem)
	}
	return nil
}

// FuncOf gives the signature of a function pointer, or nil if t is none.
func (x *Index) FuncOf(t *Type) *Func {
	if pointee := x.Pointee(t); pointee != nil {
		return pointee.Func
	}
	return nil
}

// ScalarOf describes the scalar behind t, through aliases and enums.
func (x *Index) ScalarOf(t *Type) (Scalar, bool) {
	if t = x.Resolve(t); t.Kind == KindEnum {
		t = x.Enums[t.Name].Type
	}
	if t.Kind != KindScalar {
		return Scalar{}, false
	}
	return ScalarOf(t.Name)
}

// StructIn gives the struct that t is, or is an array of, or nil.
func (x *Index) StructIn(t *Type) *Struct {
	for t = x.Resolve(t); t.Kind == KindArray; {
		t = x.Resolve(t.Elem)
	}
	if t.Kind != KindStruct {
		return nil
	}
	return x.Structs[t.Name]
}
