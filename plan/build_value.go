package plan

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

// member is a parameter or a field.
type member struct {
	name  string
	cType *ir.Type
}

func paramMembers(params []*ir.Param) []member {
	members := make([]member, len(params))
	for i, param := range params {
		members[i] = member{param.Name, param.Type}
	}
	return members
}

func fieldMembers(fields []*ir.Field) []member {
	members := make([]member, len(fields))
	for i, field := range fields {
		members[i] = member{field.Name, field.Type}
	}
	return members
}

// siblings is the parameters of a function or the fields of a struct, with what the profile says of them.
type siblings struct {
	members []member
	roles   profile.Roles
	// table is the profile's table for them, such as "slots.log".
	table string
	at    func(path ...string) source
	// lengths has the Length of each slice, and countOf the slice that each count belongs to, by index.
	lengths map[int]*Length
	countOf map[int]int
}

func (s *siblings) indexOf(name string) int {
	return slices.IndexFunc(s.members, func(m member) bool { return m.name == name })
}

func (s *siblings) checkHas(name string, where source) *problem {
	if s.indexOf(name) >= 0 {
		return nil
	}
	names := make([]string, len(s.members))
	for i, each := range s.members {
		names[i] = each.name
	}
	return misfit(where, "%s has no parameter or field %q; use one of %q", s.table, name, names)
}

var lengthForm = regexp.MustCompile(`^\s*(?:([A-Za-z_]\w*)(?:\s*\*\s*([1-9]\d{0,8}))?|([1-9]\d{0,8}))\s*$`)

// readRoles checks the roles against the members, and finds the slices and their counts.
func (b *builder) readRoles(s *siblings) *problem {
	for _, name := range slices.Sorted(maps.Keys(s.roles.As)) {
		if p := s.checkHas(name, s.at("as", name)); p != nil {
			return p
		}
	}
	s.lengths, s.countOf = map[int]*Length{}, map[int]int{}
	for _, name := range slices.Sorted(maps.Keys(s.roles.Len)) {
		if p := b.readLength(s, name); p != nil {
			return p
		}
	}
	return nil
}

func (b *builder) readLength(s *siblings, name string) *problem {
	where := s.at("len", name)
	if p := s.checkHas(name, where); p != nil {
		return p
	}
	slice := s.indexOf(name)
	if cType := s.members[slice].cType; b.index.Pointee(cType) == nil {
		return misfit(where, "%s is a %s, not a pointer, so it has no length; remove the entry", name, b.spell(cType))
	}
	parts := lengthForm.FindStringSubmatch(s.roles.Len[name])
	if parts == nil {
		return misfit(where, `%q is not a length; write "count", "count*3" or "256"`, s.roles.Len[name])
	}
	length := &Length{Of: NoIndex, Factor: 1}
	if digits := parts[2] + parts[3]; digits != "" {
		length.Factor, _ = strconv.ParseInt(digits, 10, 64) // The form admits only numbers that fit.
	}
	if count := parts[1]; count != "" {
		if p := s.checkHas(count, where); p != nil {
			return p
		}
		length.Of = s.indexOf(count)
		if !b.isInteger(s.members[length.Of].cType) {
			return misfit(where, "%s is not an integer, so it cannot count %s; name another", count, name)
		}
		if _, shared := s.countOf[length.Of]; shared {
			return misfit(where, "%s counts two arrays, which no wrapper supports; leave the slot raw", count)
		}
		s.countOf[length.Of] = slice
	}
	s.lengths[slice] = length
	return nil
}

// memberValue gives the meaning of one of the siblings. Its caller checks that the kind can stand there.
func (b *builder) memberValue(s *siblings, i int) (*Value, *problem) {
	name, cType := s.members[i].name, s.members[i].cType
	if length := s.lengths[i]; length != nil {
		return b.sliceValue(cType, length, s.at("len", name))
	}
	return b.valueAs(cType, s.roles.As[name], s.at("as", name))
}

func (b *builder) sliceValue(cType *ir.Type, length *Length, where source) (*Value, *problem) {
	elemType, pointee := b.index.Resolve(cType).Elem, b.index.Pointee(cType)
	if pointee.Kind == ir.KindVoid || b.isClass(pointee, ir.Char) {
		elemType = b.typeNamed("uint8_t")
	}
	elem, p := b.valueOf(elemType)
	switch {
	case p != nil:
		return nil, p
	case elem.Scalar != nil:
		elem = &Value{Kind: KindScalar, C: elemType, Scalar: elem.Scalar}
	case elem.Kind != KindText && (elem.Kind != KindRecord || !elem.Record.SameLayout):
		return nil, misfit(where, "no wrapper supports an array of %s; leave the slot raw", b.spell(elemType))
	}
	return &Value{Kind: KindSlice, C: cType, Elem: elem, Length: length, Mutable: !pointee.Const}, nil
}

// valueAs gives a type the meaning that the profile names, or with no name its own.
func (b *builder) valueAs(cType *ir.Type, as string, where source) (*Value, *problem) {
	value := &Value{C: cType, Scalar: b.scalarBehind(cType), Enum: b.enums[as], Handle: b.handles[as]}
	fits := false
	switch {
	case as == "":
		return b.valueOf(cType)
	case as == "bool":
		value.Kind, fits = KindFlag, b.isInteger(cType)
	case as == "bytes":
		value.Kind, fits = KindBytes, b.isView(cType)
	case as == "cstring":
		value.Kind, fits = KindCString, b.isCString(cType)
	case as == "pointer":
		value.Kind, fits = KindPointer, b.index.Pointee(cType) != nil
	case value.Enum != nil:
		value.Kind, fits = KindEnum, b.isInteger(cType) && b.strayMember(value.Enum, cType) == nil
	case value.Handle != nil:
		value.Kind, fits = KindHandle, typeKey(cType) == typeKey(value.Handle.C)
	default:
		return nil, misfit(where, `there is no enum or handle %s; name one, or "bool", "bytes", "cstring" or "pointer"`, as)
	}
	if !fits {
		return nil, misfit(where, "a %s cannot be %s; name another type or remove the entry", b.spell(cType), as)
	}
	return value, nil
}

// valueOf gives the meaning that a type has by itself. A pointer with none is KindPointer.
func (b *builder) valueOf(cType *ir.Type) (*Value, *problem) {
	value := &Value{C: cType, Scalar: b.scalarBehind(cType)}
	for named := cType; ; named = b.index.Aliases[named.Name].Type {
		if handles := b.handlesOf[typeKey(named)]; len(handles) == 1 {
			value.Kind, value.Handle = KindHandle, handles[0]
			return value, nil
		} else if len(handles) > 1 {
			return nil, unsound("a %s may be any of %d handles", b.spell(cType), len(handles))
		}
		if enum := b.enums[named.Name]; enum != nil && value.Scalar != nil && named.Kind != ir.KindScalar {
			value.Kind, value.Enum = KindEnum, enum
			return value, nil
		}
		if named.Kind != ir.KindAlias {
			break
		}
	}
	var p *problem
	switch record := b.structBehind(cType); {
	case value.Scalar != nil:
		value.Kind = KindScalar
	case b.isView(cType):
		value.Kind = KindText
	case b.isCString(cType) && isOn(b.profile.CStrings, false):
		value.Kind = KindCString
	case b.index.Pointee(cType) != nil:
		value.Kind = KindPointer
	case record != nil:
		value.Kind = KindRecord
		value.Record, p = b.ownedRecord(record)
	default:
		p = unsound("no wrapper supports a %s", b.spell(cType))
	}
	return value, p
}

func (b *builder) isView(t *ir.Type) bool {
	return b.plan.View != nil && b.structBehind(t) == b.plan.View.Struct
}

func (b *builder) isSelf(t *ir.Type) bool {
	return b.plan.Self != nil && typeKey(t) == typeKey(b.plan.Self)
}

func (b *builder) isCString(t *ir.Type) bool {
	pointee := b.index.Pointee(t)
	return pointee != nil && pointee.Const && b.isClass(pointee, ir.Char)
}

// isOwned reports whether the value is a handle that the mod must close.
func (v *Value) isOwned() bool { return v.Kind == KindHandle && v.Handle.Closer != nil }

// isPlain reports whether the value is one number or handle that can be copied freely.
func (v *Value) isPlain() bool {
	return v.Kind == KindScalar || v.Kind == KindFlag || v.Kind == KindEnum || v.Kind == KindHandle && !v.isOwned()
}

// isSelfContained reports whether the host can hand the value over for good.
func (v *Value) isSelfContained() bool {
	return v.isPlain() || v.Kind == KindRecord && !v.Record.Borrows
}

// isBorrowable reports whether the host can lend the value for the time of a call.
func (v *Value) isBorrowable() bool {
	return v.isPlain() || v.Kind == KindText || v.Kind == KindBytes || v.Kind == KindSlice && v.Elem.Kind == KindScalar
}

// holdsPointer reports whether the value is or contains a raw pointer.
func (v *Value) holdsPointer() bool {
	return v.Contains(func(inner *Value) bool { return inner.Kind == KindPointer })
}
