package plan

import (
	"cmp"
	"slices"

	"github.com/piergen/piergen/ir"
)

func (s *slotPlanner) planResult() *problem {
	entry, slot, result := s.entry, s.wrapper.Slot, &s.wrapper.Result
	cType := slot.Func.Result
	fits, keepsValue := true, false
	switch result.Check = CheckNever; entry.Result {
	case "":
		keepsValue = !s.isVoid(cType)
	case "none":
		fits = s.isVoid(cType)
	case "value":
		fits, keepsValue = !s.isVoid(cType), true
	case "ok":
		result.Check, fits = CheckZero, s.isClass(cType, ir.Bool, ir.Signed, ir.Unsigned)
	case "answer":
		result.Check, result.Failure, fits = CheckZero, FailureNoAnswer, s.isClass(cType, ir.Bool, ir.Signed, ir.Unsigned)
	case "fail=0":
		result.Check, fits, keepsValue = CheckZero, s.isInteger(cType), true
	case "fail=NULL":
		result.Check, fits, keepsValue = CheckZero, s.index.Pointee(cType) != nil, true
	case "fail<0":
		result.Check, fits, keepsValue = CheckNegative, s.isClass(cType, ir.Signed, ir.Float), true
	case "status":
		result.Check, result.Failure, fits = CheckNonZero, FailureStatus, s.isInteger(cType)
	}
	if !fits {
		return misfit(entry.at("result"), "%s returns %s, so its result cannot be %q; pick another", slot.Name, s.spell(cType), entry.Result)
	}
	if p := s.planFailure(); p != nil {
		return p
	}
	if entry.Returns != "" && !keepsValue {
		return misfit(entry.at("returns"), "the return value of %s is no answer of its own; remove returns", slot.Name)
	}
	if !keepsValue || entry.Returns == "nothing" {
		return nil
	}
	return s.planReturnValue()
}

func (s *slotPlanner) planFailure() *problem {
	entry, result, cType := s.entry, &s.wrapper.Result, s.wrapper.Slot.Func.Result
	if entry.Failure != "" && (result.Check == CheckNever || result.Failure != "") {
		return misfit(entry.at("failure"), `failure goes with the results "ok", "fail=0", "fail=NULL" and "fail<0"; remove it`)
	}
	if entry.Status != "" {
		if result.Check != CheckNonZero && (result.Check != CheckNegative || !s.isInteger(cType)) {
			return misfit(entry.at("status"), `status goes with the results "status" and "fail<0" of an integer; remove it`)
		}
		value, p := s.valueAs(cType, entry.Status, entry.at("status"))
		if p != nil || value.Kind != KindEnum {
			return cmp.Or(p, misfit(entry.at("status"), "%s is not an enum; name one", entry.Status))
		}
		result.Failure, result.Status = FailureStatus, value.Enum
	} else if result.Check == CheckNonZero {
		if value, p := s.valueOf(cType); p == nil {
			result.Status = value.Enum
		}
	}
	if result.Check != CheckNever {
		result.Failure = cmp.Or(result.Failure, Failure(entry.Failure), FailureRefused)
	}
	return nil
}

func (s *slotPlanner) planReturnValue() *problem {
	result := &s.wrapper.Result
	value, p := s.valueAs(s.wrapper.Slot.Func.Result, s.entry.Returns, s.entry.at("returns"))
	switch {
	case p != nil:
		return p
	case value.isOwned() && result.Check == CheckNever:
		return s.advise(unsound("nothing says when the %s that it returns is the mod's to close", s.spell(value.C)),
			`result = "fail=NULL"  # or "fail=0", if all else is a new handle`)
	case value.Kind == KindCString && result.Check == CheckNever:
		result.Check, result.Failure = CheckZero, FailureNoAnswer
	case value.Kind == KindRecord && value.isSelfContained():
		declared := value.Record.Struct
		if result.Found = declared.Field(s.profile.Structs[declared.Name].Found); result.Found != nil {
			result.Check, result.Failure = CheckNotFound, FailureNoAnswer
		}
	case value.Kind == KindRecord || value.Kind == KindText || value.Kind == KindBytes:
		return unsound("nothing says how long the text that it returns is valid")
	}
	result.Value = value
	return nil
}

func (s *slotPlanner) planOutputs() *problem {
	wrapper := s.wrapper
	if value := wrapper.Result.Value; value != nil {
		wrapper.Outputs = []*Output{{Name: Name{"result"}, Value: value, Count: CountOne}}
	}
	for _, arg := range wrapper.Args {
		switch arg.Role {
		case RoleOut:
			wrapper.Outputs = append(wrapper.Outputs, &Output{Name: arg.Name.without(Name{"out"}), Value: arg.Value, Count: CountOne, Arg: arg})
		case RoleSink:
			count := Count(cmp.Or(s.entry.Calls, string(CountMany)))
			wrapper.Outputs = append(wrapper.Outputs, &Output{Name: arg.Name, Value: arg.Signature.Item, Count: count, Arg: arg})
		default:
		}
		if !slices.Contains(s.entry.OnFailure, arg.C.Name) || arg.Role == RoleInOut {
			continue
		}
		isOneText := arg.Role == RoleSink && arg.Signature.Item.Kind == KindText && wrapper.Outputs[len(wrapper.Outputs)-1].Count != CountMany
		if !isOneText || wrapper.Result.Failure != FailureStatus || wrapper.Result.Text != nil {
			return misfit(s.entry.at("on_failure"), "on_failure takes an output struct, or one sink of a single text beside a status; remove %s", arg.C.Name)
		}
		wrapper.Result.Text = arg
	}
	if value := wrapper.Result.Value; value != nil && value.isOwned() && len(wrapper.Outputs) > 1 {
		return unsound("no wrapper supports a new handle beside other outputs")
	}
	return nil
}
