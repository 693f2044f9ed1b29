package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
)

// slotPlanner plans one slot's wrapper.
type slotPlanner struct {
	*builder
	wrapper *Func
	entry   *slotEntry
	params  *siblings
}

func (b *builder) planFuncs() {
	for _, slot := range b.plan.Table.Slots {
		wrapper, p := b.funcs[slot.Name], (*problem)(nil)
		switch entry := b.entries[slot.Name]; {
		case wrapper != nil:
		case slot.Func.Unsupported != "":
			b.leaveUnwrapped(slot, slot.Func.Unsupported) // The parser has warned of it.
		case entry != nil && isOn(entry.Raw, false):
			b.leaveUnwrapped(slot, "the profile leaves it raw")
		default:
			wrapper, p = b.planFunc(slot)
		}
		if p != nil {
			b.reportUnwrapped(slot, p)
		} else if wrapper != nil {
			b.funcs[slot.Name] = wrapper
			b.plan.Funcs = append(b.plan.Funcs, wrapper)
		}
	}
}

func (b *builder) leaveUnwrapped(slot *ir.Slot, reason string) {
	b.plan.Unwrapped = append(b.plan.Unwrapped, &Unwrapped{Slot: slot, Reason: reason})
}

func (b *builder) reportUnwrapped(slot *ir.Slot, p *problem) {
	if p.isUsers() {
		b.report(p)
		return
	}
	reason, _, _ := strings.Cut(p.message, "; ")
	if p.entry != nil && p.entry.pos.File != "" {
		reason = "the built-in profile (" + p.entry.pos.String() + ") does not fit it: " + reason
	}
	if len(p.advice) == 0 {
		p.advise("[slots.%s]", slot.Name).advise("raw = true  # accepts that")
	}
	b.leaveUnwrapped(slot, reason)
	b.warnings = append(b.warnings, ir.Warningf(slot.Pos, "%s has only its raw call: %s; add to piergen.toml:\n    %s",
		slot.Name, reason, strings.Join(p.advice, "\n    ")))
}

func (b *builder) planFunc(slot *ir.Slot) (*Func, *problem) {
	if slot.Func.Unsupported != "" {
		return nil, unsound("%s", slot.Func.Unsupported)
	}
	entry, named := b.entries[slot.Name]
	if !named {
		entry = &slotEntry{}
	}
	s := &slotPlanner{
		builder: b,
		entry:   entry,
		params:  &siblings{members: paramMembers(slot.Func.Params), roles: entry.Roles, table: "slots." + slot.Name, at: entry.at},
		wrapper: &Func{
			Decl:        b.declare(FieldKey(b.plan.Table.Name, slot.Name), slot.Name, slot.Doc, slot.Pos, b.prefix),
			Slot:        slot,
			Thread:      Thread(cmp.Or(entry.Thread, string(ThreadMain))),
			Args:        newArgs(slot.Func.Params),
			Provisional: !named,
			Unsafe:      entry.Unsafe,
		},
	}
	for _, step := range []func() *problem{s.checkEntry, s.planArgs, s.pairContexts, s.planResult, s.planOutputs, s.checkPointers, s.planKeep} {
		if p := step(); p != nil {
			return nil, p
		}
	}
	s.wrapper.Inputs = slices.Concat(withRole(s.wrapper.Args, RoleIn, RoleInOut, RoleClose), withRole(s.wrapper.Args, RoleStream, RoleCallback))
	s.explain()
	return s.wrapper, nil
}

func (s *slotPlanner) checkEntry() *problem {
	entry := s.entry
	p := cmp.Or(
		checkChoice(entry.at("thread"), "thread", entry.Thread, string(ThreadMain), string(ThreadAny)),
		checkChoice(entry.at("result"), "result", entry.Result, "none", "value", "ok", "answer", "fail=0", "fail=NULL", "fail<0", "status"),
		checkChoice(entry.at("failure"), "failure", entry.Failure, string(FailureRefused), string(FailureNoAnswer)),
		checkChoice(entry.at("calls"), "calls", entry.Calls, string(CountOne), string(CountMaybe), string(CountMany), string(RoleStream)),
		checkChoice(entry.at("keep"), "keep", entry.Keep, string(KeepOnce), string(KeepUntilClosed), string(KeepForever)),
		s.readRoles(s.params),
	)
	for _, list := range []struct {
		key   string
		names []string
	}{{"out", entry.Out}, {"in", entry.In}, {"optional", entry.Optional}, {"on_failure", entry.OnFailure}} {
		for _, name := range list.names {
			p = cmp.Or(p, s.params.checkHas(name, entry.at(list.key)))
		}
	}
	return p
}

// pairContexts gives the slot's void pointers to its sinks and its callbacks.
func (s *slotPlanner) pairContexts() *problem {
	wrapper := s.wrapper
	pointers, sinks := withRole(wrapper.Args, RoleUser), withRole(wrapper.Args, RoleSink, RoleStream)
	wrapper.Callbacks = withRole(wrapper.Args, RoleCallback)
	withUser := len(slices.DeleteFunc(slices.Clone(wrapper.Callbacks), func(arg *Arg) bool { return !arg.Signature.hasUser() }))
	wrapper.NoUser = withUser < len(wrapper.Callbacks)
	if wrapper.NoUser && len(wrapper.Callbacks) > 1 {
		return unsound("it takes several callbacks, and one has no user pointer")
	}
	if wanted := min(len(sinks), 1) + min(withUser, 1); len(pointers) != wanted {
		return unsound("it has %d void pointers, and its sinks and callbacks account for %d", len(pointers), wanted)
	}
	if len(sinks) == 0 {
		return nil
	}
	if len(pointers) > 1 {
		// Only the usual order, context before sink and user pointer after callback, settles which is which.
		context, user := sinks[0].Index-1, wrapper.Callbacks[len(wrapper.Callbacks)-1].Index+1
		if pointers[0].Index != min(context, user) || pointers[1].Index != max(context, user) {
			return unsound("it is not clear which void pointer goes with its sinks")
		}
		pointers[0] = wrapper.Args[context]
	}
	pointers[0].Role = RoleContext
	return nil
}

// checkPointers lets raw pointers through unsafe wrappers only.
func (s *slotPlanner) checkPointers() *problem {
	if s.wrapper.Unsafe != "" {
		return nil
	}
	values := []*Value{s.wrapper.Result.Value}
	for _, arg := range s.wrapper.Args {
		values = append(values, arg.Value)
	}
	for _, value := range values {
		if value != nil && value.holdsPointer() {
			return s.advise(unsound("nothing says who owns what a %s points at", s.spell(value.C)),
				`unsafe = "what the caller must ensure"  # or declare the type under [handles]`)
		}
	}
	return nil
}

func (s *slotPlanner) planKeep() *problem {
	wrapper, where := s.wrapper, s.entry.at("keep")
	returned := wrapper.Result.Value
	opens := returned != nil && returned.isOwned()
	if len(wrapper.Callbacks) > 0 {
		wrapper.Keep = Keep(cmp.Or(s.entry.Keep, string(KeepForever)))
	}
	switch {
	case s.entry.Keep != "" && wrapper.Keep == "":
		return misfit(where, "%s takes no callback; remove keep", wrapper.Slot.Name)
	case wrapper.NoUser && wrapper.Keep != KeepForever:
		return misfit(where, "a callback with no user pointer can only be kept forever; remove keep")
	case wrapper.NoUser && (len(wrapper.Outputs) > 0 || len(withRole(wrapper.Args, RoleCallback, RoleSelf)) < len(wrapper.Args)):
		return unsound("its callback has no user pointer, so closures that were given with different arguments could not be told apart")
	case wrapper.Keep == KeepUntilClosed && !opens:
		return misfit(where, "%s returns no handle that can be closed; name one in returns", wrapper.Slot.Name)
	case wrapper.Keep == KeepForever && opens:
		return misfit(where, `%s returns a handle that ends its callbacks; set keep to "until-closed" or "once"`, wrapper.Slot.Name)
	case opens:
		return s.noteOpener(returned.Handle, wrapper, where)
	}
	return nil
}

// advise adds lines for the slot's own entry.
func (s *slotPlanner) advise(p *problem, lines ...string) *problem {
	p.advice = append([]string{"[" + s.params.table + "]"}, lines...)
	return p
}
