package goemit

import (
	"cmp"
	"go/token"
	"go/types"
	"strings"
	"unicode"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// runtimeNames are exported by the templates. What they do not export starts with pg.
var runtimeNames = strings.Fields(`C CLong CULong Attach Host IsClient Register SlotError StatusError
	ErrAbsent ErrClosed ErrHostTooOld ErrInvalid ErrNoAnswer ErrNotProvided ErrRefused ErrUnloaded ErrWrongThread`)

// vettedMethods are the names to which go vet ties a signature.
var vettedMethods = strings.Fields(`Format GobDecode GobEncode MarshalJSON MarshalXML ReadByte ReadFrom ReadRune
	Scan Seek UnmarshalJSON UnmarshalXML UnreadByte UnreadRune WriteByte WriteTo`)

// names has the Go name of each declaration. Both layers share one package, and so one scope.
type names struct {
	plan  *plan.Plan
	scope *emit.Scope
	// raw is by C name, and the rest by the plan's declaration.
	raw       map[string]string
	constants map[string]string
	safe      map[*plan.Decl]string
	tables    map[*ir.Table]tableNames
	slots     map[*ir.Slot]string
}

// tableNames has the types of a table's handle and of its ordinals, and the variable that lists its slots.
type tableNames struct{ handle, slot, list string }

func newNames(p *plan.Plan) *names {
	n := &names{
		plan: p, scope: emit.NewScope("Go", runtimeNames...),
		raw: map[string]string{}, constants: map[string]string{}, safe: map[*plan.Decl]string{},
		tables: map[*ir.Table]tableNames{}, slots: map[*ir.Slot]string{},
	}
	for _, decl := range emit.TypeDecls(p.Header) {
		n.raw[decl.Name] = n.scope.Declare(exported(p.RawName(decl.Name)), emit.OriginOf(decl))
	}
	for _, constant := range p.Header.Constants {
		n.constants[constant.Name] = n.scope.Declare(exported(p.RawName(constant.Name)), emit.OriginOf(constant.Decl))
	}
	for _, table := range p.Header.Tables {
		n.nameTable(table)
	}
	n.nameSafeLayer()
	return n
}

func (n *names) nameTable(table *ir.Table) {
	record := n.plan.Index.Structs[table.Name]
	base, origin := n.raw[table.Name], emit.OriginOf(record.Decl)
	n.tables[table] = tableNames{n.scope.Declare(base+"Table", origin), n.scope.Declare(base+"Slot", origin), "pg" + base + "Slots"}
	n.scope.Declare("New"+n.tables[table].handle, origin)
	for _, member := range emit.Members(n.plan, record, table) {
		if member.Slot != nil {
			n.slots[member.Slot] = n.scope.Declare(base+"Slot"+n.fieldName(member.Name), member.Origin)
		}
	}
}

func (n *names) nameSafeLayer() {
	p := n.plan
	emit.CheckSignatureNames(n.scope, p)
	for _, enum := range p.Enums {
		name := n.declareSafe(&enum.Decl, n.pascal(enum.Name))
		for _, member := range enum.Members {
			n.declareSafe(&member.Decl, name+member.Name.Pascal(p.Initialisms))
		}
	}
	for _, decl := range emit.SafeTypeDecls(p) {
		n.declareSafe(decl, n.pascal(decl.Name))
	}
	for _, signature := range append(p.Uses(plan.RoleCallback), p.Uses(plan.RoleStream)...) {
		n.declareSafe(&signature.Decl, n.pascal(signature.Name))
	}
	hostMethods := n.methodScope("Detach", "Has", "LiveCallbacks", "OnMainThread", "Raw")
	for _, wrapper := range p.Funcs {
		n.declareIn(hostMethods, &wrapper.Decl)
	}
	for _, receiver := range p.Receivers {
		members := n.methodScope("Close")
		for _, constructor := range receiver.Constructors {
			n.declareIn(hostMethods, &constructor.Decl)
		}
		for _, field := range receiver.Fields {
			if receiver.Handle == nil {
				n.declareIn(members, &field.Decl)
			}
		}
		for _, method := range receiver.Methods {
			n.declareIn(members, &method.Decl)
		}
	}
	for _, record := range p.Records {
		members := n.scope.Beside()
		if record.Lent {
			members = n.methodScope()
		}
		for _, field := range record.Visible() {
			if name := n.declareIn(members, &field.Decl); record.Settable(field) {
				members.Declare("Set"+name, field.Origin)
			}
		}
	}
}

// declareSafe adds Safe to a name that dropping the prefix left equal to its own raw name.
func (n *names) declareSafe(decl *plan.Decl, name string) string {
	if raw := cmp.Or(n.raw[decl.Origin.Key], n.constants[decl.Origin.Key]); name == strings.TrimRight(raw, "_") {
		name = "Safe" + name
	}
	n.safe[decl] = n.scope.Declare(name, decl.Origin)
	return n.safe[decl]
}

func (n *names) declareIn(scope *emit.Scope, decl *plan.Decl) string {
	n.safe[decl] = scope.Declare(n.pascal(decl.Name), decl.Origin)
	return n.safe[decl]
}

func (n *names) methodScope(reserved ...string) *emit.Scope {
	return n.scope.Beside(append(reserved, vettedMethods...)...)
}

func (n *names) namesOf(table *ir.Table) tableNames { return n.tables[table] }

func (n *names) pascal(name plan.Name) string { return exported(name.Pascal(n.plan.Initialisms)) }

// fieldName keeps a leading underscore as an X, as cgo does, so that _pad and pad stay apart.
func (n *names) fieldName(cName string) string {
	name := n.pascal(plan.Words(cName))
	if strings.HasPrefix(cName, "_") {
		return "X_" + name
	}
	return name
}

func exported(name string) string {
	letters := []rune(name)
	if first := unicode.ToUpper(letters[0]); unicode.IsUpper(first) {
		return string(first) + string(letters[1:])
	}
	return "X" + name
}

// locals names the parameters and variables of one function. They start in lower case, so they can hide
// only the language's own names, the unsafe package and the pg helpers.
type locals struct {
	scope       *emit.Scope
	initialisms map[string]bool
}

func (n *names) locals(reserved ...string) locals {
	return locals{n.scope.Beside(reserved...), n.plan.Initialisms}
}

func (l locals) name(words plan.Name) string {
	name := words.Camel(l.initialisms)
	if !unicode.IsLower([]rune(name)[0]) {
		name = "x" + name
	}
	if token.IsKeyword(name) || types.Universe.Lookup(name) != nil || name == "unsafe" || words[0] == "pg" {
		name += "_"
	}
	return l.scope.Local(name)
}

func (l locals) args(args []*plan.Arg) map[*plan.Arg]string {
	named := map[*plan.Arg]string{}
	for _, arg := range args {
		named[arg] = l.name(arg.Name)
	}
	return named
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func (n *names) tableMethods() *emit.Scope { return n.methodScope("Check", "Func", "Has") }
