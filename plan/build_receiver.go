package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

// receiverPlanner plans one receiver.
type receiverPlanner struct {
	*builder
	name     string
	entry    profile.Receiver
	receiver *Receiver
}

func (b *builder) planReceivers() {
	for _, name := range profile.InOrder(b.layers, b.profile.Receivers, "receivers") {
		r := &receiverPlanner{builder: b, name: name, entry: b.profile.Receivers[name]}
		r.receiver = &Receiver{Decl: b.declare(name, name, r.entry.Doc, r.at().pos, b.prefix)}
		if p := cmp.Or(checkName(r.at(), name), r.planFields()); p != nil {
			// A header too old for the receiver's types is no mistake of a built-in profile.
			if p.isUsers() {
				b.report(p)
			}
			continue
		}
		r.planMethods()
		r.planConstructors()
		if len(r.receiver.Methods) > 0 {
			b.plan.Receivers = append(b.plan.Receivers, r.receiver)
		}
	}
}

func (r *receiverPlanner) at(path ...string) source {
	return r.builder.at(append([]string{"receivers", r.name}, path...)...)
}

func (r *receiverPlanner) planFields() *problem {
	if (r.entry.Handle == "") == (len(r.entry.Binds) == 0) {
		return misfit(r.at(), "%s binds nothing or two things; give it either binds or handle", r.name)
	}
	if r.entry.Handle != "" {
		handle := r.handles[r.entry.Handle]
		if handle == nil || handle.Closer == nil || len(r.entry.Constructors) > 0 {
			return misfit(r.at("handle"), "%s must be a handle that the mod closes, and takes no constructors; use binds for any other", r.entry.Handle)
		}
		r.receiver.Decl, r.receiver.Handle = handle.Decl, handle
		r.addField("handle", &Value{Kind: KindHandle, C: handle.C, Scalar: handle.Scalar, Handle: handle})
	}
	for _, bound := range r.entry.Binds {
		name, spelling, _ := strings.Cut(bound, " ")
		cType := r.typeNamed(spelling)
		if cType == nil || !identifier.MatchString(name) {
			return misfit(r.at("binds"), `%q is not a name and a type of the header; write it as "id int64_t"`, bound)
		}
		value, p := r.valueOf(cType)
		if p != nil || value.holdsPointer() || value.Kind == KindCString || value.Kind == KindHandle && (value.isOwned() || value.Scalar == nil) {
			return misfit(r.at("binds"), "a receiver holds identifiers, and a %s is none; bind numbers, text or structs of them", spelling)
		}
		r.addField(name, value)
	}
	return nil
}

func (r *receiverPlanner) addField(name string, value *Value) {
	field := &Field{Decl: r.declare(FieldKey(r.name, name), name, "", r.at("binds").pos), Role: FieldVisible, Value: value}
	r.receiver.Fields = append(r.receiver.Fields, field)
}

func (r *receiverPlanner) planMethods() {
	for _, slot := range slices.Concat(r.entry.Slots, profile.InOrder(r.layers, r.entry.Keys, "receivers", r.name, "keys")) {
		if !isPattern(slot) && r.slots[slot] == nil {
			r.missing(r.at("keys", slot), "slot", slot)
		}
	}
	for _, wrapper := range r.plan.Funcs {
		slot := wrapper.Slot.Name
		keys, keyed := r.entry.Keys[slot]
		named := keyed || slices.Contains(r.entry.Slots, slot)
		switch {
		case !named && !profile.Matches(r.entry.Slots, slot):
		case !r.binds(wrapper, named):
			if named {
				r.report(misfit(r.at("slots"), "%s does not start with what %s binds; remove it from the receiver", slot, r.name))
			}
		case keyed:
			r.expandKeys(wrapper, keys)
		default:
			decl := r.declare(FieldKey(r.name, slot), slot, wrapper.Doc, wrapper.Slot.Pos, r.prefix, Words(r.entry.Strip))
			r.addMethod(decl, wrapper, nil, nil)
		}
	}
}

// binds also wants the same names for plain numbers and text, unless the profile names the slot: the
// types of four integers do not show that they are a position.
func (r *receiverPlanner) binds(wrapper *Func, named bool) bool {
	fields := r.receiver.Fields
	return len(wrapper.Inputs) >= len(fields) && slices.EqualFunc(fields, wrapper.Inputs[:len(fields)], func(field *Field, input *Arg) bool {
		bound, given := field.Value, input.Value
		if input.Role != RoleIn || given.Kind != bound.Kind || given.Handle != bound.Handle || given.Enum != bound.Enum || typeKey(given.C) != typeKey(bound.C) {
			return false
		}
		return named || bound.Kind != KindScalar && bound.Kind != KindText || slices.Equal(field.Name, input.Name)
	})
}

func (r *receiverPlanner) expandKeys(wrapper *Func, keys profile.Keys) {
	slot, rest := wrapper.Slot.Name, wrapper.Inputs[len(r.receiver.Fields):]
	where := r.at("keys", slot)
	keyAt := slices.IndexFunc(rest, func(input *Arg) bool { return input.Role == RoleIn && input.Value.Kind == KindEnum })
	if keyAt < 0 {
		r.report(misfit(where, "%s has no enum parameter to expand; give one its enum under [slots]", slot))
		return
	}
	outputs := wrapper.Outputs
	givesNumber := len(outputs) == 1 && outputs[0].Count == CountOne && outputs[0].Value.Kind == KindScalar && !r.isClass(outputs[0].Value.C, ir.Bool)
	if len(keys.Bools) > 0 && !givesNumber {
		r.report(misfit(where, "%s does not give one number; remove bools", slot))
		return
	}
	key := rest[keyAt]
	for _, name := range slices.Concat(keys.Only, keys.Bools) {
		if !isPattern(name) && key.Value.Enum.member(name) == nil {
			r.missing(where, "member of "+key.Value.Enum.Origin.Key+" called", name)
		}
	}
	for _, member := range key.Value.Enum.Members {
		short := member.Name.Snake()
		if member.AliasOf != nil || len(keys.Only) > 0 && !profile.Matches(keys.Only, short) {
			continue
		}
		renameKey := FieldKey(r.name, strings.TrimPrefix(keys.Verb+"."+member.Origin.Key, "."))
		doc := strings.TrimSpace(member.Doc + "\n\nCalls " + slot + " with " + member.Origin.Key + ".")
		method := r.addMethod(r.declare(renameKey, keys.Verb+"_"+short, doc, member.Origin.Pos), wrapper, key, member)
		method.AsBool = profile.Matches(keys.Bools, short)
	}
}

func (r *receiverPlanner) addMethod(decl Decl, wrapper *Func, key *Arg, member *Member) *Method {
	method := &Method{Decl: decl, Func: wrapper}
	for i, input := range wrapper.Inputs {
		arg := &Expr{Value: input.Value}
		switch {
		case i < len(r.receiver.Fields):
			arg.Kind, arg.Index = ExprField, i
		case input == key:
			arg.Kind, arg.Member = ExprMember, member
		default:
			arg.Kind, arg.Index = ExprParam, len(method.Params)
			method.Params = append(method.Params, input)
		}
		method.Args = append(method.Args, arg)
	}
	r.receiver.Methods = append(r.receiver.Methods, method)
	return method
}
