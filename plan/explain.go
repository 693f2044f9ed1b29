package plan

import (
	"fmt"
	"slices"
	"strings"
)

var (
	threadNotes = map[Thread]string{ThreadMain: "Main thread only.", ThreadAny: "Any thread."}
	keepNotes   = map[Keep]string{
		KeepOnce:        "The callback runs at most once.",
		KeepUntilClosed: "The callback is kept until the result is closed.",
		KeepForever:     "The callback is kept until the mod unloads.",
	}
	failureNotes = map[Failure]string{
		FailureRefused:  "Fails if the host refuses.",
		FailureNoAnswer: "Fails if the host has no answer.",
		FailureStatus:   "Fails with the host's status.",
	}
	checkWords = map[Check]string{
		CheckZero:     "false, 0 or NULL",
		CheckNegative: "a negative value",
		CheckNonZero:  "anything but 0",
		CheckNotFound: "a false found field",
	}
	roleWords = map[Role]string{
		RoleContext: "the sinks' context, filled in",
		RoleUser:    "the callbacks' user pointer, filled in",
		RoleSelf:    "the mod's own handle, filled in",
	}
)

// explain puts the plan into words: Notes for the wrapper's doc, and Decisions for whoever asks why.
func (s *slotPlanner) explain() {
	wrapper := s.wrapper
	wrapper.Notes = s.notes()
	decide := func(subject, choice, otherwise string, keys ...[]string) {
		for _, key := range keys {
			if where, found := s.entry.find(key...); found {
				otherwise = where.pos.String()
				break
			}
		}
		wrapper.Decisions = append(wrapper.Decisions, Decision{Subject: subject, Choice: choice, Source: otherwise})
	}
	decide("thread", string(wrapper.Thread), "default", []string{"thread"})
	decide("result", s.describeResult(), "default", []string{"result"}, []string{"returns"})
	for _, arg := range wrapper.Args {
		decide(arg.C.Name, s.describeArg(arg), s.typeSource(arg), s.decidingKeys(arg)...)
	}
}

func (s *slotPlanner) notes() []string {
	wrapper := s.wrapper
	notes := []string{threadNotes[wrapper.Thread], failureNotes[wrapper.Result.Failure], keepNotes[wrapper.Keep]}
	if len(wrapper.Callbacks) > 0 {
		if callback := wrapper.Callbacks[0].Signature; callback.NoCalls {
			notes = append(notes, "It may call no slot.")
		}
		if slices.ContainsFunc(wrapper.Callbacks, func(arg *Arg) bool { return arg.Signature.Thread == ThreadAny }) {
			notes = append(notes, "It may run on any thread, and on several at once.")
		}
	}
	for _, input := range wrapper.Inputs {
		if value := input.Value; value != nil && value.Kind == KindSlice && value.Length.Factor > 1 {
			rule := "be a multiple of"
			if value.Length.Of == NoIndex {
				rule = "be"
			}
			notes = append(notes, fmt.Sprintf("The length of %s must %s %d.", input.C.Name, rule, value.Length.Factor))
		}
	}
	if wrapper.Provisional {
		notes = append(notes, "This wrapper is provisional: its form may change once the profile names the slot.")
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (s *slotPlanner) describeResult() string {
	result := s.wrapper.Result
	var parts []string
	if result.Value != nil {
		parts = append(parts, "gives "+s.describe(result.Value))
	}
	if result.Check != CheckNever {
		failure := checkWords[result.Check] + " fails as " + string(result.Failure)
		if result.Status != nil {
			failure += " " + result.Status.Name.Pascal(nil)
		}
		parts = append(parts, failure)
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, "; ")
}

func (s *slotPlanner) describeArg(arg *Arg) string {
	switch arg.Role {
	case RoleLength:
		return "the count of " + s.wrapper.Args[arg.Of].C.Name + ", filled in"
	case RoleIn, RoleOut, RoleInOut, RoleClose:
		return string(arg.Role) + ": " + s.describe(arg.Value)
	case RoleSink:
		output := s.wrapper.Outputs[slices.IndexFunc(s.wrapper.Outputs, func(o *Output) bool { return o.Arg == arg })]
		return fmt.Sprintf("sink, called %s: %s", output.Count, s.describe(output.Value))
	case RoleStream:
		return "stream: " + s.describe(arg.Signature.Item)
	case RoleCallback:
		return fmt.Sprintf("callback on %s thread, kept %s", arg.Signature.Thread, s.wrapper.Keep)
	default:
		return roleWords[arg.Role]
	}
}

func (s *slotPlanner) describe(value *Value) string {
	switch value.Kind {
	case KindScalar:
		return value.Scalar.Name
	case KindEnum:
		return "enum " + value.Enum.Name.Pascal(nil)
	case KindHandle:
		return "handle " + value.Handle.Name.Pascal(nil)
	case KindRecord:
		return "struct " + value.Record.Name.Pascal(nil)
	case KindSlice:
		if value.Length.Factor > 1 {
			return fmt.Sprintf("slice of %s, in runs of %d", s.describe(value.Elem), value.Length.Factor)
		}
		return "slice of " + s.describe(value.Elem)
	default:
		return string(value.Kind)
	}
}

// decidingKeys gives the keys of a slot's entry that can settle an argument, the most telling first.
func (s *slotPlanner) decidingKeys(arg *Arg) [][]string {
	name := arg.C.Name
	switch {
	case arg.Role == RoleLength:
		return [][]string{{"len", s.wrapper.Args[arg.Of].C.Name}}
	case arg.Role == RoleSink || arg.Role == RoleStream:
		return [][]string{{"as", name}, {"calls"}}
	case arg.Role == RoleCallback:
		return [][]string{{"keep"}}
	case slices.Contains(s.entry.Out, name):
		return [][]string{{"out"}}
	case slices.Contains(s.entry.In, name):
		return [][]string{{"in"}}
	}
	return [][]string{{"as", name}, {"len", name}}
}

// typeSource names the rule that settles an argument of which the slot's entry says nothing.
func (s *slotPlanner) typeSource(arg *Arg) string {
	switch value := arg.Value; {
	case arg.Role == RoleSelf:
		return s.at("entry", "self").pos.String()
	case arg.Role == RoleOut:
		return s.at("outputs").pos.String()
	case arg.Signature != nil:
		return "default"
	case value != nil && value.Kind == KindText:
		return s.at("text").pos.String()
	case value != nil && value.Kind == KindHandle:
		return value.Handle.Origin.Pos.String()
	}
	return "its C type"
}
