package plan

import (
	"cmp"
	"slices"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

func (b *builder) planHandles() {
	for _, name := range profile.InOrder(b.layers, b.profile.Handles, "handles") {
		if p := b.planHandle(name, b.profile.Handles[name]); p != nil {
			b.report(p)
		}
	}
}

func (b *builder) planHandle(name string, entry profile.Handle) *problem {
	where := b.at("handles", name)
	if p := checkName(where, name); p != nil {
		return p
	}
	if b.enums[name] != nil {
		return misfit(where, "%s is also an enum; pick another name", name)
	}
	cType, p := b.handleType(name, entry)
	if cType == nil {
		return p
	}
	if !b.isInteger(cType) && (b.index.Pointee(cType) == nil || b.index.FuncOf(cType) != nil) {
		return misfit(where, "a handle is an integer or a pointer to data, and %s is neither; change its type", b.spell(cType))
	}
	handle := &Handle{Decl: b.declare(name, name, entry.Doc, where.pos, b.prefix), C: cType, Scalar: b.scalarBehind(cType)}
	if cType.Kind == ir.KindAlias {
		handle.Doc = cmp.Or(handle.Doc, b.index.Aliases[cType.Name].Doc)
	}
	if entry.Close != "" {
		if p := b.planCloser(handle, b.slots[entry.Close], b.at("handles", name, "close")); p != nil {
			return p
		}
	}
	if cType.Kind != ir.KindScalar && !isContext(cType) {
		b.handlesOf[typeKey(cType)] = append(b.handlesOf[typeKey(cType)], handle)
	}
	b.handles[name] = handle
	b.plan.Handles = append(b.plan.Handles, handle)
	return nil
}

// handleType gives neither a type nor a problem if the header lacks what the entry names.
func (b *builder) handleType(name string, entry profile.Handle) (*ir.Type, *problem) {
	closer := b.slots[entry.Close]
	switch {
	case entry.Close != "" && closer == nil:
		b.missing(b.at("handles", name, "close"), "slot", entry.Close)
		return nil, nil
	case entry.Type != "":
		cType := b.typeNamed(entry.Type)
		if cType == nil {
			b.missing(b.at("handles", name, "type"), "type", entry.Type)
		}
		return cType, nil
	case closer == nil:
		return nil, misfit(b.at("handles", name), "%s has no C type; give it type or close", name)
	}
	if params := b.givenParams(closer); len(params) == 1 {
		return params[0].Type, nil
	}
	return nil, misfit(b.at("handles", name, "close"), "%s must take the handle and nothing else to close it; name another slot", closer.Name)
}

func (b *builder) givenParams(slot *ir.Slot) []*ir.Param {
	return slices.DeleteFunc(slices.Clone(slot.Func.Params), func(param *ir.Param) bool { return b.isSelf(param.Type) })
}

func (b *builder) planCloser(handle *Handle, slot *ir.Slot, where source) *problem {
	if params := b.givenParams(slot); len(params) != 1 || typeKey(params[0].Type) != typeKey(handle.C) {
		return misfit(where, "%s must take a %s and nothing else to close it; name another slot", slot.Name, b.spell(handle.C))
	}
	if other := b.closers[slot.Name]; other != nil {
		return misfit(where, "%s already closes %s; name another slot", slot.Name, other.Origin.Key)
	}
	b.closers[slot.Name] = handle
	closer, p := b.planFunc(slot)
	if p == nil && closer.Result.Value != nil && closer.Result.Value.Scalar == nil {
		p = unsound("it returns more than a number")
	}
	if p != nil {
		delete(b.closers, slot.Name)
		if p.entry == nil {
			p = misfit(where, "%s cannot close a handle: %s; name another slot", slot.Name, p.message)
		}
		return p
	}
	handle.Closer, b.funcs[slot.Name] = closer, closer
	return nil
}

// noteOpener makes all slots that open one handle agree on what it ends.
func (b *builder) noteOpener(handle *Handle, opener *Func, where source) *problem {
	registration, oneShot := len(opener.Callbacks) > 0, opener.Keep == KeepOnce
	if b.opened[handle] && (handle.Registration != registration || handle.OneShot != oneShot) {
		return misfit(where, "another slot opens %s with other callbacks or another keep; give this one a handle of its own", handle.Origin.Key)
	}
	b.opened[handle], handle.Registration, handle.OneShot = true, registration, oneShot
	return nil
}
