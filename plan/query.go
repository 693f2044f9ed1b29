package plan

import (
	"slices"

	"github.com/piergen/piergen/ir"
)

// With gives the Args that have one of the roles.
func (f *Func) With(roles ...Role) []*Arg { return withRole(f.Args, roles...) }

// Place counts an Arg among those of the call that have its role. A trampoline finds its own sink,
// stream or callback behind the shared pointer by this number.
func (f *Func) Place(arg *Arg) int { return slices.Index(f.With(arg.Role), arg) }

// Opens gives the owned handle that the wrapper returns, or nil.
func (f *Func) Opens() *Handle {
	if value := f.Result.Value; value != nil && value.isOwned() {
		return value.Handle
	}
	return nil
}

// Closes gives the argument that the wrapper closes, or nil.
func (f *Func) Closes() *Arg { return firstWithRole(f.Args, RoleClose) }

// Borrowed gives the inputs that are owned handles, which must stay open during the call.
func (f *Func) Borrowed() []*Arg {
	return slices.DeleteFunc(f.With(RoleIn), func(arg *Arg) bool { return !arg.Value.isOwned() })
}

// ChecksThread reports whether a language without a main-thread token tests the thread before the call.
func (p *Plan) ChecksThread(f *Func) bool { return p.ThreadCheck && f.Thread == ThreadMain }

// User gives the parameter that carries the mod's own pointer, or nil if there is none.
func (s *Signature) User() *Arg { return firstWithRole(s.Args, RoleUser) }

// Replies gives the host's sinks among a callback's parameters.
func (s *Signature) Replies() []*Arg { return withRole(s.Args, RoleReply) }

// Borrows reports whether a value points at memory that its holder may not own.
func (v *Value) Borrows() bool {
	return slices.Contains([]Kind{KindText, KindBytes, KindCString, KindSlice}, v.Kind) || v.Kind == KindRecord && v.Record.Borrows
}

// Reach is the least size at which a lent record holds a field, and the field's count if it has one.
func (r *Record) Reach(field *Field) ir.PerModel {
	ends := field.C.Ends
	if length := field.Value.Length; length != nil && length.Of != NoIndex {
		if count := r.Fields[length.Of].C.Ends; count[ir.LP64] > ends[ir.LP64] {
			return count
		}
	}
	return ends
}

// Settable reports whether a field of a lent record has a setter.
func (r *Record) Settable(field *Field) bool { return r.Writable && field.Value.isPlain() }

// Uses gives the signatures that some wrapper takes in a role, or some callback as a reply, in order of
// first use.
func (p *Plan) Uses(role Role) []*Signature {
	var used []*Signature
	seen := map[*Signature]bool{}
	for _, wrapper := range p.Funcs {
		args := slices.Clone(wrapper.Args)
		for _, callback := range wrapper.Callbacks {
			args = append(args, callback.Signature.Args...)
		}
		for _, arg := range args {
			if arg.Role == role && !seen[arg.Signature] {
				seen[arg.Signature], used = true, append(used, arg.Signature)
			}
		}
	}
	return used
}

func firstWithRole(args []*Arg, role Role) *Arg {
	if i := slices.IndexFunc(args, func(arg *Arg) bool { return arg.Role == role }); i >= 0 {
		return args[i]
	}
	return nil
}

// UsedByValue reports whether a struct is a member of another, or a slot's parameter or result.
func (p *Plan) UsedByValue(record *ir.Struct) bool {
	var types []*ir.Type
	for _, other := range p.Header.Structs {
		for _, field := range other.Fields {
			types = append(types, field.Type)
			if signature := p.Index.FuncOf(field.Type); signature != nil {
				types = append(types, signature.Result)
				for _, param := range signature.Params {
					types = append(types, param.Type)
				}
			}
		}
	}
	return slices.ContainsFunc(types, func(t *ir.Type) bool { return p.Index.StructIn(t) == record })
}

// OutputOf gives the Output of an Arg of role Out or Sink.
func (f *Func) OutputOf(arg *Arg) *Output {
	return f.Outputs[slices.IndexFunc(f.Outputs, func(output *Output) bool { return output.Arg == arg })]
}

// Values gives the parameters that carry a sink's values: its inputs and their counts.
func (s *Signature) Values() []*Arg { return withRole(s.Args, RoleIn, RoleLength) }

// Distinct gives the members that are no alias.
func (e *Enum) Distinct() []*Member {
	return slices.DeleteFunc(slices.Clone(e.Members), func(member *Member) bool { return member.AliasOf != nil })
}

// Source says, for a doc, what the header calls a member, or else its value.
func (m *Member) Source() string {
	if m.Constant != nil {
		return m.Constant.Name
	}
	return m.Value.String()
}

// Changeable reports whether a callback can change a lent record, or an array that it points at.
func (r *Record) Changeable() bool {
	return slices.ContainsFunc(r.Visible(), func(field *Field) bool { return r.Settable(field) || field.Value.Mutable })
}

// Quiet reports whether one of the wrapper's callbacks may call no slot, not even to log its failure.
func (f *Func) Quiet() bool {
	return slices.ContainsFunc(f.Callbacks, func(arg *Arg) bool { return arg.Signature.NoCalls })
}

// Contains reports whether the value, or a field of it at any depth, passes a test.
func (v *Value) Contains(test func(*Value) bool) bool {
	return test(v) || v.Kind == KindRecord && slices.ContainsFunc(v.Record.Visible(), func(field *Field) bool { return field.Value.Contains(test) })
}

// Value gives the record as a value.
func (r *Record) Value() *Value { return &Value{Kind: KindRecord, Record: r} }

// IsID reports whether the handle is an integer that can be copied and made freely.
func (h *Handle) IsID() bool { return h.Scalar != nil && h.Closer == nil }

// Changeable reports whether this use of a lent record lets the callback change it.
func (v *Value) Changeable() bool { return v.Record.Changeable() && (v.Mutable || !v.Record.Writable) }

// TakesTexts reports whether an input is a slice of text, which C needs as a new array of views.
func (f *Func) TakesTexts() bool {
	return slices.ContainsFunc(f.With(RoleIn), func(arg *Arg) bool { return arg.Value.Elem != nil && arg.Value.Elem.Borrows() })
}

// Owner gives the type that has a receiver's methods.
func (r *Receiver) Owner() *Decl {
	if r.Handle != nil {
		return &r.Handle.Decl
	}
	return &r.Decl
}
