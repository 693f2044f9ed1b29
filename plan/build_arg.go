package plan

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

// lengthWords are the words that may make an integer parameter the length of some array.
var lengthWords = []string{"cap", "capacity", "count", "len", "length", "limit", "max", "n", "num", "size"}

func (s *slotPlanner) planArgs() *problem {
	for _, arg := range s.wrapper.Args {
		if p := s.planArg(arg); p != nil {
			return p
		}
		name := arg.C.Name
		if arg.Optional = slices.Contains(s.entry.Optional, name); arg.Optional && arg.Role != RoleStream {
			return misfit(s.entry.at("optional"), `%s is not a streamed sink; set calls = "stream" or remove it`, name)
		}
	}
	if s.entry.Calls != "" && len(withRole(s.wrapper.Args, RoleSink, RoleStream)) == 0 {
		return misfit(s.entry.at("calls"), "%s takes no sink; remove calls", s.wrapper.Slot.Name)
	}
	return nil
}

func (s *slotPlanner) planArg(arg *Arg) *problem {
	name, cType := arg.C.Name, arg.C.Type
	as := s.entry.As[name]
	described := as != "" || s.params.lengths[arg.Index] != nil
	slice, counts := s.params.countOf[arg.Index]
	switch closed := s.closers[s.wrapper.Slot.Name]; {
	case s.isSelf(cType):
		arg.Role = RoleSelf
	case closed != nil:
		arg.Role, arg.Value = RoleClose, &Value{Kind: KindHandle, C: cType, Scalar: closed.Scalar, Handle: closed}
	case counts:
		arg.Role, arg.Of = RoleLength, slice
	case slices.Contains(s.entry.Out, name) || !described && s.isOutputByName(arg):
		return s.planOut(arg)
	case slices.Contains(s.entry.In, name):
		return s.planRecordByPointer(arg)
	case isContext(cType) && !described:
		arg.Role = RoleUser
	case s.index.FuncOf(cType) != nil && as != "pointer":
		return s.planFunctionArg(arg)
	default:
		return s.planInput(arg)
	}
	return nil
}

// isOutputByName applies the profile's convention for outputs, unless the pointer could be an array.
func (s *slotPlanner) isOutputByName(arg *Arg) bool {
	pointee := s.index.Pointee(arg.C.Type)
	if pointee == nil || pointee.Const || !profile.Matches(s.profile.Outputs, arg.C.Name) {
		return false
	}
	scalar, isScalar := s.index.ScalarOf(pointee)
	isBuffer := isScalar && scalar.Size == ir.Uniform(1) && scalar.Class != ir.Bool
	if isBuffer || !isScalar && s.structBehind(pointee) == nil {
		return false
	}
	return !slices.ContainsFunc(s.wrapper.Args, func(other *Arg) bool {
		_, counts := s.params.countOf[other.Index]
		return !counts && s.couldBeLength(other)
	})
}

func (s *slotPlanner) couldBeLength(arg *Arg) bool {
	cType := arg.C.Type
	if pointee := s.index.Pointee(cType); pointee != nil {
		cType = pointee
	}
	scalar, _ := s.index.ScalarOf(cType)
	return scalar.IsInteger() && (scalar.IsPointerWide() || slices.ContainsFunc(arg.Name, func(word string) bool { return slices.Contains(lengthWords, word) }))
}

func (s *slotPlanner) planOut(arg *Arg) *problem {
	name, where := arg.C.Name, s.entry.at("out")
	pointee := s.index.Pointee(arg.C.Type)
	if pointee == nil || pointee.Const || s.params.lengths[arg.Index] != nil {
		return misfit(where, "%s does not point at one value that the host can write; remove it from out", name)
	}
	value, p := s.valueAs(s.index.Resolve(arg.C.Type).Elem, s.entry.As[name], s.entry.at("as", name))
	if p != nil {
		return p
	}
	if !value.isSelfContained() {
		return unsound("no wrapper supports an output of type %s", s.spell(value.C))
	}
	arg.Role, arg.Value = RoleOut, value
	if value.Kind == KindRecord && slices.Contains(s.entry.OnFailure, name) {
		arg.Role, value.C, value.ByPointer, value.Mutable = RoleInOut, arg.C.Type, true, true
	}
	return nil
}

func (s *slotPlanner) planRecordByPointer(arg *Arg) *problem {
	declared := s.structBehind(s.index.Pointee(arg.C.Type))
	if declared == nil {
		return misfit(s.entry.at("in"), "%s does not point at a struct; remove it from in", arg.C.Name)
	}
	record, p := s.ownedRecord(declared)
	arg.Role, arg.Value = RoleIn, &Value{Kind: KindRecord, C: arg.C.Type, Record: record, ByPointer: true}
	return p
}

func (s *slotPlanner) planFunctionArg(arg *Arg) *problem {
	slot, name := s.wrapper.Slot, arg.C.Name
	signature, p := s.signature(arg.C.Type, ir.Decl{Name: slot.Name + "." + name, Pos: slot.Pos})
	if p != nil {
		return p
	}
	switch as := s.entry.As[name]; {
	case as == "bytes" && signature.Sink:
		signature, p = s.bytesSink(signature, s.entry.at("as", name))
	case as != "":
		p = misfit(s.entry.at("as", name), "%s is a function and cannot be %s; remove the entry", name, as)
	}
	if p != nil {
		return p
	}
	arg.Role, arg.Signature = RoleSink, signature
	if !signature.Sink {
		arg.Role = RoleCallback
	} else if s.entry.Calls == string(RoleStream) {
		arg.Role = RoleStream
	}
	return nil
}

func (s *slotPlanner) planInput(arg *Arg) *problem {
	name := arg.C.Name
	value, p := s.memberValue(s.params, arg.Index)
	switch {
	case p != nil:
		return p
	case value.Kind == KindSlice && value.Mutable:
		return misfit(s.entry.at("len", name), "%s is not const, and no wrapper supports an array that the host writes; leave the slot raw", name)
	case value.Kind == KindPointer && s.wrapper.Unsafe == "" && s.entry.As[name] == "":
		return s.unknownPointer(arg)
	case value.Kind == KindCString && s.entry.As[name] == "" && s.wrapper.Provisional && slices.ContainsFunc(s.wrapper.Args, s.couldBeLength):
		return s.unknownPointer(arg)
	}
	arg.Role, arg.Value = RoleIn, value
	return nil
}

func (s *slotPlanner) unknownPointer(arg *Arg) *problem {
	name, pointee := arg.C.Name, s.index.Pointee(arg.C.Type)
	declared := s.structBehind(pointee)
	if pointee.Kind == ir.KindVoid && !pointee.Const || declared != nil && !declared.HasLayout() {
		return unsound("nothing says what %s is a handle of", name).
			advise("[handles.NAME]").advise("type = %q", typeKey(arg.C.Type)).advise(`close = "SLOT"  # if the mod must close it`)
	}
	p := unsound("nothing says how many elements %s points at", name)
	if !pointee.Const {
		return s.advise(p, fmt.Sprintf("out = [%q]  # if the host writes one value; otherwise raw = true", name))
	}
	s.advise(p, fmt.Sprintf(`len.%s = "COUNT"  # the parameter that counts them, or "COUNT*3" if it counts triples`, name))
	if declared != nil {
		p.advise("# in = [%q]  # instead, if it points at one struct", name)
	} else if s.isCString(arg.C.Type) {
		p.advise(`# as.%s = "cstring"  # instead, if it ends at a zero byte`, name)
	}
	return p
}
