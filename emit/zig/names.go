package zigemit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

var keywords = strings.Fields(`addrspace align allowzero and anyframe anytype asm break callconv catch comptime const
	continue defer else enum errdefer error export extern fn for if inline linksection noalias noinline nosuspend opaque
	or orelse packed pub resume return struct suspend switch test threadlocal try union unreachable var volatile while`)

var primitives = strings.Fields(`_ anyerror anyopaque bool c_char c_int c_long c_longdouble c_longlong c_short c_uint
	c_ulong c_ulonglong c_ushort comptime_float comptime_int f128 f16 f32 f64 f80 false isize noreturn null true type
	undefined usize void`)

var sizedInteger = regexp.MustCompile(`^[iu][0-9]+$`)

// namespace is a container's names. Zig lets no parameter or variable shadow a declaration around it, so
// a function's scope lies inside its container's.
type namespace struct{ scope *emit.Scope }

func unsized(name string) string {
	if (name[0] == 'i' || name[0] == 'u') && sizedInteger.MatchString(name) {
		return name + "_"
	}
	return name
}

func (s namespace) declare(name string, origin plan.Origin) string {
	return s.scope.Declare(unsized(name), origin)
}

func (s namespace) inside() namespace { return namespace{s.scope.Inside()} }

func (s namespace) local(name string) string { return s.scope.Local(unsized(name)) }

func (s namespace) args(args []*plan.Arg) map[*plan.Arg]string {
	return s.scope.Args(args, func(name plan.Name) string { return unsized(emit.Snake(name)) })
}

// fieldName quotes a keyword, which unlike in a declaration is the usual way in a field.
func fieldName(name string) string {
	if slices.Contains(keywords, name) || name[0] >= '0' && name[0] <= '9' {
		return `@"` + name + `"`
	}
	return name
}

func unquoted(field string) string { return strings.Trim(field, `@"`) }

func camel(name plan.Name) string { return emit.Identifier(name.Camel(nil)) }

// names has the Zig name of each declaration.
type names struct {
	plan  *plan.Plan
	scope *emit.Scope
	// raw and constants are by C name, and calls by Table.member.
	raw, constants, calls map[string]string
	fields                map[*ir.Field]string
	tables                map[*ir.Table]string
	safe                  map[*plan.Decl]string
	// spaces has the namespace of each table and of each type of the safe layer.
	spaces map[any]namespace
	host   namespace
}

func newNames(p *plan.Plan) *names {
	n := &names{
		plan: p, scope: emit.NewScope("Zig"), raw: map[string]string{}, constants: map[string]string{}, calls: map[string]string{},
		fields: map[*ir.Field]string{}, tables: map[*ir.Table]string{}, safe: map[*plan.Decl]string{}, spaces: map[any]namespace{},
	}
	file := namespace{n.scope.Beside(slices.Concat(keywords, primitives)...)}
	for _, decl := range emit.TypeDecls(p.Header) {
		n.raw[decl.Name] = file.declare(p.RawName(decl.Name), emit.OriginOf(decl))
	}
	for _, constant := range p.Header.Constants {
		n.constants[constant.Name] = file.declare(p.RawName(constant.Name), emit.OriginOf(constant.Decl))
	}
	for _, record := range p.Header.Structs {
		n.nameMembers(record, p.Header.Table(record.Name))
	}
	n.nameSafeTypes()
	n.nameMethods()
	return n
}

// container starts a namespace in a file that has the usual imports. Every method's receiver is self.
func (n *names) container(reserved ...string) namespace {
	imported := emit.Map(imports, func(imported [2]string) string { return imported[0] })
	return namespace{n.scope.Beside(slices.Concat(keywords, primitives, imported, reserved, []string{"self"})...)}
}

func (n *names) nameMembers(record *ir.Struct, table *ir.Table) {
	fields, calls := n.scope.Beside("_"), namespace{}
	if table != nil {
		calls = n.container("Slot", "addressOf", "byte_gate", "fromPtr", "has", "slot_offsets", "whyNotProvided", "withSlotCount")
		n.tables[table], n.spaces[table] = n.raw[record.Name]+"Table", calls
	}
	for _, member := range emit.Members(n.plan, record, table) {
		n.fields[member.Field] = fieldName(fields.Declare(member.Name, member.Origin))
		if table != nil {
			n.calls[member.Origin.Key] = calls.declare(member.Name, member.Origin)
		}
	}
}

// declareField claims a field, which shares its container with the declarations in reserved.
func (n *names) declareField(fields *emit.Scope, decl *plan.Decl) {
	n.safe[decl] = fieldName(fields.Declare(decl.Name.Snake(), decl.Origin))
}

func (n *names) nameSafeTypes() {
	emit.CheckSignatureNames(n.scope, n.plan)
	root := n.container("Error", "Failure", "Host", "List", "Reason", "Table")
	for _, enum := range n.plan.Enums {
		n.safe[&enum.Decl] = root.declare(emit.Pascal(enum.Name), enum.Origin)
		space, fields := n.container("contains", "format", "with"), n.scope.Beside("contains", "format", "with")
		for _, member := range enum.Members {
			if member.AliasOf == nil {
				n.declareField(fields, &member.Decl)
			} else {
				n.safe[&member.Decl] = space.declare(fields.Declare(emit.Snake(member.Name), member.Origin), member.Origin)
			}
		}
		n.spaces[enum] = space
	}
	for _, decl := range emit.SafeTypeDecls(n.plan) {
		n.safe[decl] = root.declare(emit.Pascal(decl.Name), decl.Origin)
		n.spaces[decl] = n.container("close", "deinit", "dupe", "host", "kept_id", "lent_struct")
	}
	for _, record := range n.plan.Records {
		fields, space := n.scope.Beside("deinit", "dupe"), n.spaces[&record.Decl]
		for _, field := range record.Visible() {
			if !record.Lent {
				n.declareField(fields, &field.Decl)
				continue
			}
			n.safe[&field.Decl] = space.declare(camel(field.Name), field.Origin)
			if record.Settable(field) {
				space.declare("set"+field.Name.Pascal(nil), field.Origin)
			}
		}
	}
}

func (n *names) nameMethods() {
	n.host = n.container("attach", "detach", "has", "liveCallbacks", "load", "logError", "onMainThread", "rawTable", "whyNotProvided")
	for _, wrapper := range n.plan.Funcs {
		n.safe[&wrapper.Decl] = n.host.declare(camel(wrapper.Name), wrapper.Origin)
	}
	for _, receiver := range n.plan.Receivers {
		space := n.spaces[receiver.Owner()]
		for _, constructor := range receiver.Constructors {
			n.safe[&constructor.Decl] = n.host.declare(camel(constructor.Name), constructor.Origin)
		}
		for _, field := range receiver.Fields {
			if receiver.Handle == nil {
				n.safe[&field.Decl] = space.declare(emit.Snake(field.Name), field.Origin)
			}
		}
		for _, method := range receiver.Methods {
			n.safe[&method.Decl] = space.declare(camel(method.Name), method.Origin)
		}
	}
}

func (n *names) callOf(table *ir.Table, member string) string {
	return n.calls[plan.FieldKey(table.Name, member)]
}
