package plan

import (
	"cmp"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

func (b *builder) planSelf() {
	name := b.profile.Entry.Self
	if name == "" {
		return
	}
	switch self := b.typeNamed(name); {
	case self == nil:
		b.missing(b.at("entry", "self"), "type", name)
	case self.Kind == ir.KindScalar || isContext(self) || b.index.Pointee(self) == nil || b.index.FuncOf(self) != nil:
		b.report(misfit(b.at("entry", "self"), "the mod's handle must be a pointer type of its own, and %s is none; name its typedef", name))
	default:
		b.plan.Self = self
	}
}

func (b *builder) planLog() {
	entry := b.profile.Log
	if entry == (profile.Log{}) {
		return
	}
	if b.slots[entry.Slot] == nil {
		b.missing(b.at("log", "slot"), "slot", entry.Slot)
		return
	}
	log := &Log{Func: b.funcs[entry.Slot]}
	if log.Func == nil || !log.takeInputs() {
		b.report(misfit(b.at("log", "slot"), "%s needs a safe wrapper that takes a message, and at most a level that is an enum; describe it under [slots]", entry.Slot))
		return
	}
	if log.Level != nil {
		levels := log.Level.Value.Enum
		log.Error, log.Info = levels.member(cmp.Or(entry.Error, "error")), levels.member(cmp.Or(entry.Info, "info"))
		if log.Error == nil || log.Info == nil {
			b.report(misfit(b.at("log"), "%s lacks the levels that the log needs; name two of its members in error and info", levels.Origin.Key))
			return
		}
	}
	b.plan.Log = log
}

func (l *Log) takeInputs() bool {
	for _, input := range l.Func.Inputs {
		switch {
		case input.Role != RoleIn:
			return false
		case input.Value.Kind == KindEnum && l.Level == nil:
			l.Level = input
		case (input.Value.Kind == KindText || input.Value.Kind == KindCString) && l.Message == nil:
			l.Message = input
		default:
			return false
		}
	}
	return l.Message != nil && l.Func.Unsafe == ""
}

// entryPlanner keeps the first problem, so that the many optional parts can be looked up in a row.
type entryPlanner struct {
	*builder
	problem *problem
}

func (b *builder) planEntry() {
	written := b.profile.Entry
	if written == (profile.Entry{Self: written.Self}) {
		return
	}
	if written.Symbol == "" || written.Type == "" {
		b.report(misfit(b.at("entry"), "an entry point needs both symbol and type; add the missing one"))
		return
	}
	signature := b.funcTypedef(written.Type)
	if signature == nil {
		b.missing(b.at("entry", "type"), "function typedef", written.Type)
		return
	}
	e := &entryPlanner{builder: b}
	entry := &Entry{Symbol: e.symbol(), Func: signature}
	e.planParams(entry)
	e.planHandshake(entry)
	if e.problem != nil {
		b.report(e.problem)
		return
	}
	b.plan.Entry = entry
}

func (e *entryPlanner) fail(p *problem) { e.problem = cmp.Or(e.problem, p) }

func (e *entryPlanner) symbol() string {
	symbol, where := e.profile.Entry.Symbol, e.at("entry", "symbol")
	if macro := e.index.Constants[symbol]; macro != nil && macro.Value.Text != nil {
		symbol = *macro.Value.Text
	} else if macro != nil || symbol == Words(symbol).Screaming() {
		e.fail(misfit(where, "the header has no string macro %s; name one, or give the symbol itself", symbol))
	}
	e.fail(checkName(where, symbol))
	return symbol
}

func (e *entryPlanner) planParams(entry *Entry) {
	where, name := e.at("entry", "type"), e.profile.Entry.Type
	if !e.isClass(entry.Func.Result, ir.Bool) || entry.Func.Unsupported != "" {
		e.fail(misfit(where, "%s must be a plain C function that returns a bool; otherwise write the entry point by hand", name))
	}
	seen := map[EntryParam]bool{}
	for _, param := range entry.Func.Params {
		var role EntryParam
		pointee := e.index.Pointee(param.Type)
		switch record := e.structBehind(pointee); {
		case e.isSelf(param.Type):
			role = EntrySelf
		case record != nil && record.Name == e.plan.Table.Name:
			role = EntryTable
		case record != nil && record.HasLayout() && !pointee.Const:
			role, entry.VTable = EntryVTable, e.vtable(record)
		}
		if role == "" || seen[role] {
			e.fail(misfit(where, "the parameter %s of %s is not the table, the mod's handle or its vtable; write the entry point by hand", param.Name, name))
		}
		seen[role], entry.Params = true, append(entry.Params, role)
	}
	if !seen[EntryTable] || e.plan.Self != nil && !seen[EntrySelf] {
		e.fail(misfit(where, "%s must take the table, and the mod's handle if self names one; name another typedef", name))
	}
}

func (e *entryPlanner) vtable(record *ir.Struct) *VTable {
	written := e.profile.Entry
	vtable := &VTable{
		Struct:   record,
		Size:     record.Field(record.SizeField),
		Flags:    e.member(record, written.ModFlags, "an integer", e.isInteger, "entry", "mod_flags"),
		Instance: e.member(record, written.Instance, "a void pointer", isContext, "entry", "instance"),
		Enable:   e.member(record, written.Enable, "a step", e.isStep, "entry", "enable"),
		Disable:  e.member(record, written.Disable, "a step", e.isStep, "entry", "disable"),
		Unload:   e.member(record, written.Unload, "a step", e.isStep, "entry", "unload"),
	}
	if version := record.Field(e.profile.Version.Field); version != nil && e.isInteger(version.Type) {
		vtable.Version = version
	}
	return vtable
}

func (e *entryPlanner) isStep(t *ir.Type) bool {
	step := e.index.FuncOf(t)
	return step != nil && step.Unsupported == "" && e.isClass(step.Result, ir.Bool) && len(step.Params) == 1 && isContext(step.Params[0].Type)
}

func (e *entryPlanner) planHandshake(entry *Entry) {
	table, version, written := e.index.Structs[e.plan.Table.Name], e.profile.Version, e.profile.Entry
	entry.HostVersion = e.member(table, version.Field, "an integer", e.isInteger, "version", "field")
	entry.HostFlags = e.member(table, written.HostFlags, "an integer", e.isInteger, "entry", "host_flags")
	entry.Version = e.integer(version.Macro, "version", "macro")
	entry.MinVersion = e.integer(version.MinMacro, "version", "min_macro")
	entry.ClientFlag = e.integer(written.ClientFlag, "entry", "client_flag")
	if e.plan.Log != nil {
		entry.Reach = e.plan.Log.Func.Slot
	}
	if entry.VTable != nil && entry.VTable.Version != nil && entry.Version == nil {
		e.fail(misfit(e.at("version", "field"), "the vtable has a version, and nothing says which; name its macro in macro"))
	}
	if e.plan.Table.SizeField == "" {
		e.fail(misfit(e.at("entry"), "%s has no size field, so an entry point cannot know its length; write one by hand that attaches with a slot count", table.Name))
	}
}

// member is nil if the profile names none.
func (e *entryPlanner) member(record *ir.Struct, name, what string, fits func(*ir.Type) bool, key ...string) *ir.Field {
	field := record.Field(name)
	if name != "" && (field == nil || !fits(field.Type)) {
		e.fail(misfit(e.at(key...), "%s has no member %s that is %s; name another", record.Name, name, what))
	}
	return field
}

// integer is nil if the profile names none.
func (e *entryPlanner) integer(name string, key ...string) *ir.Constant {
	constant := e.index.Constants[name]
	if name != "" && (constant == nil || constant.Value.Int == nil) {
		e.fail(misfit(e.at(key...), "the header has no integer constant %s; check the spelling", name))
	}
	return constant
}
