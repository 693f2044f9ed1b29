package rustemit

import (
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// keywords are those of every edition, reserved ones included.
var keywords = strings.Fields(`_ Self abstract as async await become box break const continue crate do dyn else enum
	extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self
	static struct super trait true try type typeof unsafe unsized use virtual where while yield`)

// rawReserved are the names that the raw module's own text relies on.
var rawReserved = strings.Fields(`Option bool core str f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize c_char c_int
	c_long c_longlong c_schar c_short c_uchar c_uint c_ulong c_ulonglong c_ushort c_void`)

var safeReserved = strings.Fields(`Box Clone Copy CStr Debug Default Drop Eq Err Error Fn FnMut FnOnce From FromBytesUntilNulError
	FromBytesWithNulError Hash Host Into M MainThread Mod None Ok Option PartialEq Result Send Sized Slot Some String Sync Table Vec F`)

// names has the Rust name of each declaration.
type names struct {
	plan  *plan.Plan
	scope *emit.Scope
	// raw and constants are by C name.
	raw, constants map[string]string
	fields         map[*ir.Field]string
	// slots has the constant of each slot, and calls the method of each member of a table.
	slots map[*ir.Slot]string
	calls map[string]string
	safe  map[*plan.Decl]string
}

func newNames(p *plan.Plan) *names {
	n := &names{
		plan: p, scope: emit.NewScope("Rust").WithKeywords(keywords...).Beside(safeReserved...),
		raw: map[string]string{}, constants: map[string]string{}, fields: map[*ir.Field]string{},
		slots: map[*ir.Slot]string{}, calls: map[string]string{}, safe: map[*plan.Decl]string{},
	}
	types, values := n.members(rawReserved...), n.members()
	for _, decl := range emit.TypeDecls(p.Header) {
		n.raw[decl.Name] = types.Declare(p.RawName(decl.Name), emit.OriginOf(decl))
	}
	for _, constant := range p.Header.Constants {
		n.constants[constant.Name] = values.Declare(p.RawName(constant.Name), emit.OriginOf(constant.Decl))
	}
	for _, record := range p.Header.Structs {
		n.nameMembers(record, p.Header.Table(record.Name))
	}
	n.nameSafeTypes()
	n.nameSafeMethods()
	return n
}

func (n *names) members(reserved ...string) *emit.Scope {
	return n.scope.Beside(reserved...)
}

func (n *names) nameMembers(record *ir.Struct, table *ir.Table) {
	fields, slots := n.members(), n.members()
	calls := n.members("address_of", "byte_size", "clone", "from_ptr", "has", "reach_size", "reach_slot", "with_byte_size", "with_slot_count")
	for _, member := range emit.Members(n.plan, record, table) {
		n.fields[member.Field] = fields.Declare(member.Name, member.Origin)
		if table != nil {
			n.calls[member.Origin.Key] = calls.Declare(member.Name, member.Origin)
		}
		if member.Slot != nil {
			n.slots[member.Slot] = slots.Declare(emit.Identifier(plan.Words(member.Name).Screaming()), member.Origin)
		}
	}
}

func (n *names) declare(scope *emit.Scope, decl *plan.Decl, spell func(plan.Name) string) string {
	n.safe[decl] = scope.Declare(spell(decl.Name), decl.Origin)
	return n.safe[decl]
}

func (n *names) nameSafeTypes() {
	emit.CheckSignatureNames(n.scope, n.plan)
	for _, enum := range n.plan.Enums {
		n.declare(n.scope, &enum.Decl, emit.Pascal)
		members := n.members()
		for _, member := range enum.Members {
			n.declare(members, &member.Decl, func(name plan.Name) string { return emit.Identifier(name.Screaming()) })
		}
	}
	for _, decl := range emit.SafeTypeDecls(n.plan) {
		n.declare(n.scope, decl, emit.Pascal)
	}
	for _, record := range n.plan.Records {
		members := n.members()
		for _, field := range record.Visible() {
			if name := n.declare(members, &field.Decl, emit.Snake); record.Settable(field) {
				members.Declare("set_"+name, field.Origin)
			}
		}
	}
}

func (n *names) nameSafeMethods() {
	host := n.members("attach", "clone", "detach", "has", "host", "live_callbacks", "main_thread", "raw")
	for _, wrapper := range n.plan.Funcs {
		n.declare(host, &wrapper.Decl, emit.Snake)
	}
	for _, receiver := range n.plan.Receivers {
		members := n.members("clone", "close", "detach", "from_parts")
		for _, constructor := range receiver.Constructors {
			n.declare(host, &constructor.Decl, emit.Snake)
		}
		for _, field := range receiver.Fields {
			if receiver.Handle == nil {
				n.declare(members, &field.Decl, emit.Snake)
			}
		}
		for _, method := range receiver.Methods {
			n.declare(members, &method.Decl, emit.Snake)
		}
	}
}

// locals starts the scope of one function, in which the imported helpers stay visible.
func (n *names) locals(reserved ...string) *emit.Scope {
	return n.members(append(reserved, "by_model", "by_pointer", "drop", "to_size")...)
}

func (n *names) callOf(table *ir.Table, member string) string {
	return n.calls[plan.FieldKey(table.Name, member)]
}
