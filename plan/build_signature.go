package plan

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

// typedefName gives the typedef that names a function pointer or its function, or "".
func typedefName(cType *ir.Type) string {
	if cType.Kind == ir.KindPointer {
		cType = cType.Elem
	}
	if cType.Kind == ir.KindAlias {
		return cType.Name
	}
	return ""
}

// funcTypedef gives the signature behind a typedef of a function or of a pointer to one, or nil.
func (b *builder) funcTypedef(name string) *ir.Func {
	alias := b.index.Aliases[name]
	if alias == nil {
		return nil
	}
	return cmp.Or(b.index.Resolve(alias.Type).Func, b.index.FuncOf(alias.Type))
}

func (b *builder) isSink(cType *ir.Type) bool {
	name := typedefName(cType)
	return name != "" && b.index.FuncOf(cType) != nil && profile.Matches(b.profile.Sinks, name)
}

// callbackSiblings reads and checks what the profile says of a function typedef.
func (b *builder) callbackSiblings(name string, signature *ir.Func) (*siblings, *problem) {
	entry := b.profile.Callbacks[name]
	params := &siblings{
		members: paramMembers(signature.Params),
		roles:   entry.Roles,
		table:   "callbacks." + name,
		at:      func(path ...string) source { return b.at(append([]string{"callbacks", name}, path...)...) },
	}
	return params, cmp.Or(checkChoice(params.at("thread"), "thread", entry.Thread, string(ThreadMain), string(ThreadAny)), b.readRoles(params))
}

// signature plans a function pointer type. One with no typedef is named after its place.
func (b *builder) signature(cType *ir.Type, place ir.Decl) (*Signature, *problem) {
	decl := place
	if name := typedefName(cType); name != "" {
		decl = b.index.Aliases[name].Decl
	}
	if known := b.signatures[decl.Name]; known != nil {
		return known, nil
	}
	entry := b.profile.Callbacks[decl.Name]
	signature := &Signature{
		Decl:    b.declareType(decl),
		C:       cType,
		Func:    b.index.FuncOf(cType),
		Sink:    b.isSink(cType),
		Thread:  Thread(cmp.Or(entry.Thread, string(ThreadAny))),
		NoCalls: isOn(entry.NoCalls, false),
	}
	if signature.Func.Unsupported != "" {
		return nil, unsound("%s cannot be called: %s", decl.Name, signature.Func.Unsupported)
	}
	params, p := b.callbackSiblings(decl.Name, signature.Func)
	if p == nil {
		p = b.signatureArgs(signature, params)
	}
	if p == nil && signature.Sink {
		p = b.sinkItem(signature, params)
	} else if p == nil {
		p = b.callbackResult(signature, params)
	}
	if p != nil {
		return nil, p
	}
	b.signatures[decl.Name] = signature
	return signature, nil
}

func newArgs(params []*ir.Param) []*Arg {
	args := make([]*Arg, len(params))
	for i, param := range params {
		args[i] = &Arg{Name: Words(param.Name), C: param, Index: i, Of: NoIndex}
	}
	return args
}

func withRole(args []*Arg, roles ...Role) []*Arg {
	return slices.DeleteFunc(slices.Clone(args), func(arg *Arg) bool { return !slices.Contains(roles, arg.Role) })
}

func (b *builder) signatureArgs(signature *Signature, params *siblings) *problem {
	signature.Args = newArgs(signature.Func.Params)
	var lastContext *Arg
	for i, arg := range signature.Args {
		slice, counts := params.countOf[i]
		var p *problem
		switch {
		case counts:
			arg.Role, arg.Of = RoleLength, slice
		case isContext(arg.C.Type) && params.lengths[i] == nil && params.roles.As[arg.C.Name] == "":
			arg.Role, lastContext = RoleUser, arg
		case b.isSink(arg.C.Type) && !signature.Sink && lastContext != nil:
			arg.Role, arg.Of, lastContext.Role = RoleReply, lastContext.Index, RoleContext
			arg.Signature, p = b.signature(arg.C.Type, ir.Decl{})
		default:
			arg.Role = RoleIn
			arg.Value, p = b.signatureInput(signature, params, i)
		}
		if p != nil {
			return p
		}
	}
	if len(withRole(signature.Args, RoleUser)) > 1 {
		return unsound("%s has several void pointers", signature.Origin.Key)
	}
	signature.Inputs = withRole(signature.Args, RoleIn, RoleReply)
	return nil
}

func (b *builder) signatureInput(signature *Signature, params *siblings, i int) (*Value, *problem) {
	value, p := b.memberValue(params, i)
	if p != nil || value.Kind == KindCString || value.isBorrowable() && !value.Mutable {
		return value, p
	}
	name, param := signature.Origin.Key, params.members[i]
	p = unsound("no wrapper supports the parameter %s of %s as it is", param.name, name)
	if value.Kind != KindPointer || b.index.Aliases[name] == nil || b.index.FuncOf(param.cType) != nil {
		return nil, p
	}
	pointee := b.index.Pointee(param.cType)
	declared := b.structBehind(pointee)
	if declared == nil || signature.Sink {
		return nil, p.advise("[%s]", params.table).advise(`len.%s = "PARAMETER"  # the parameter that counts its elements`, param.name)
	}
	if _, named := b.profile.Callbacks[name]; !named {
		return nil, p.advise("[%s]  # an entry also says that %s points at one struct", params.table, param.name).advise(`thread = "any"  # or "main"`)
	}
	value.Kind, value.ByPointer, value.Mutable = KindRecord, true, !pointee.Const
	value.Record, p = b.lentRecord(declared, value.Mutable)
	return value, p
}

func (s *Signature) hasUser() bool { return len(withRole(s.Args, RoleUser)) > 0 }

func (b *builder) sinkItem(sink *Signature, params *siblings) *problem {
	name := sink.Origin.Key
	if !b.isVoid(sink.Func.Result) || !sink.hasUser() || len(sink.Inputs) == 0 {
		return unsound("%s is no sink, which takes a context and values and returns nothing", name)
	}
	if len(sink.Inputs) == 1 {
		sink.Item = sink.Inputs[0].Value
		return nil
	}
	itemName := cmp.Or(b.profile.Callbacks[name].Item, sink.Name.With("item").Snake())
	if p := checkName(params.at("item"), itemName); p != nil {
		return p
	}
	record := &Record{Decl: b.declare(FieldKey(name, "item"), itemName, "What one call of "+name+" gives.", sink.Origin.Pos)}
	for _, input := range sink.Inputs {
		decl := b.declare(FieldKey(itemName, input.C.Name), input.C.Name, "", sink.Origin.Pos)
		record.Fields = append(record.Fields, &Field{Decl: decl, Role: FieldVisible, Value: input.Value})
		record.Borrows = record.Borrows || !input.Value.isPlain()
	}
	sink.Item = &Value{Kind: KindRecord, Record: record}
	return nil
}

// bytesSink gives a sink of text as a sink of bytes.
func (b *builder) bytesSink(text *Signature, where source) (*Signature, *problem) {
	if text.Item.Kind != KindText {
		return nil, misfit(where, "%s does not give one string view, so it cannot give bytes; remove the entry", text.Origin.Key)
	}
	key := FieldKey(text.Origin.Key, "bytes")
	if known := b.signatures[key]; known != nil {
		return known, nil
	}
	sink, input := *text, *text.Inputs[0]
	sink.Decl = b.declare(key, text.Name.With("bytes").Snake(), text.Doc, text.Origin.Pos)
	input.Value = &Value{Kind: KindBytes, C: input.Value.C}
	sink.Args, sink.Inputs, sink.Item = slices.Clone(text.Args), []*Arg{&input}, input.Value
	sink.Args[input.Index] = &input
	b.signatures[key] = &sink
	return &sink, nil
}

func (b *builder) callbackResult(callback *Signature, params *siblings) *problem {
	name, cType := callback.Origin.Key, callback.Func.Result
	entry := b.profile.Callbacks[name]
	if b.isVoid(cType) {
		if entry.Fallback != nil || entry.Returns != "" {
			return misfit(params.at(), "%s returns nothing; remove returns and fallback", name)
		}
		return nil
	}
	value, p := b.valueAs(cType, entry.Returns, params.at("returns"))
	if p != nil {
		return p
	}
	if value.Scalar == nil || value.Kind == KindHandle {
		return unsound("no wrapper supports a callback that returns a %s", b.spell(cType))
	}
	if entry.Fallback == nil {
		p := unsound("nothing says what %s returns after a panic", name)
		if b.index.Aliases[name] != nil {
			p.advise("[%s]", params.table).advise("fallback = 0  # or true, false or a constant's name")
		}
		return p
	}
	fallback := b.fallbackNumber(entry.Fallback, value)
	if fallback == nil || !fallback.IsInt64() || !b.fits(fallback, cType) {
		return misfit(params.at("fallback"), "%s cannot return %v; give a bool, an integer or a constant that fits a %s", name, entry.Fallback, b.spell(cType))
	}
	callback.Result, callback.Fallback = value, fallback.Int64()
	return nil
}

func (b *builder) fallbackNumber(written any, result *Value) *big.Int {
	switch written := written.(type) {
	case bool:
		if written {
			return big.NewInt(1)
		}
		return big.NewInt(0)
	case int64:
		return big.NewInt(written)
	case string:
		if constant := b.index.Constants[written]; constant != nil {
			return constant.Value.Int
		}
		if result.Enum != nil && result.Enum.member(written) != nil {
			return result.Enum.member(written).Value.Int
		}
	}
	return nil
}
