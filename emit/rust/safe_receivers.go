package rustemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeReceivers() {
	w := safeSource()
	for _, receiver := range g.plan.Receivers {
		if receiver.Handle == nil {
			g.receiverType(w, receiver)
		} else {
			w.Blank()
			w.Open("impl %s {", g.safe[&receiver.Handle.Decl])
		}
		for _, method := range receiver.Methods {
			g.method(w, receiver, method)
		}
		w.Close("}")
		for _, constructor := range receiver.Constructors {
			g.constructor(w, receiver, constructor)
		}
	}
	g.files["src/methods.rs"] = w.File()
}

// storage is how a receiver owns its fields: a record that borrows is taken apart, and its text copied.
type storage struct {
	*names
	scope           *emit.Scope
	members, copies []string
}

// own adds the members that hold the value of source, and spells the value again from them.
func (s *storage) own(value *plan.Value, source string) string {
	if value.Kind == plan.KindRecord && value.Borrows() {
		return s.ownedType(value) + " { " + emit.Join(emit.Map(value.Record.Visible(), func(field *plan.Field) string {
			return s.safe[&field.Decl] + ": " + s.own(field.Value, source+"."+s.safe[&field.Decl])
		})) + " }"
	}
	member, reference := s.scope.Local(emit.Snake(plan.Words(source))), ""
	if value.Borrows() {
		source, reference = source+".to_owned()", "&"
	}
	s.members = append(s.members, member+": "+s.ownedType(value)+",")
	s.copies = append(s.copies, strings.TrimPrefix(member+": "+source, source+": "))
	return reference + "self." + member
}

// receiverType leaves the type's impl block open.
func (g *generator) receiverType(w *emit.Writer, receiver *plan.Receiver) {
	name := g.safe[&receiver.Decl]
	stored := &storage{names: g.names, scope: g.members("main_thread"), members: []string{"main_thread: MainThread,"}, copies: []string{"main_thread"}}
	values := emit.Map(receiver.Fields, func(field *plan.Field) string { return stored.own(field.Value, g.safe[&field.Decl]) })
	doc(w, receiver.Doc, "It holds identifiers, not pointers, so it may be kept across ticks.")
	w.Line("#[derive(Clone, Debug)]")
	w.Open("pub struct %s {", name)
	w.Lines(stored.members)
	w.Close("}")
	w.Blank()
	w.Open("impl %s {", name)
	w.OpenList("fn from_parts(", append([]string{"main_thread: MainThread"}, emit.Map(receiver.Fields, func(field *plan.Field) string {
		return g.safe[&field.Decl] + ": " + g.borrowedType(field.Value, "")
	})...), ") -> Self {")
	w.List("Self { ", stored.copies, " }")
	w.Close("}")
	for i, field := range receiver.Fields {
		doc(w, "Gives the "+g.safe[&field.Decl]+" that its methods pass.")
		w.Open("pub fn %s(&self) -> %s {", g.safe[&field.Decl], g.borrowedType(field.Value, ""))
		w.Line(values[i])
		w.Close("}")
	}
}

func (g *generator) constructor(w *emit.Writer, receiver *plan.Receiver, constructor *plan.Constructor) {
	locals, declared, params := g.locals(), []string{"&self"}, []string(nil)
	for _, param := range constructor.Params {
		params = append(params, locals.Local(emit.Snake(param.Name)))
		declared = append(declared, params[len(params)-1]+": "+g.borrowedType(param.Value, ""))
	}
	w.Blank()
	w.Open("impl MainThread {")
	doc(w, constructor.Doc, "It does not call the host.")
	w.OpenList("pub fn "+g.safe[&constructor.Decl]+"(", declared, ") -> "+g.safe[&receiver.Decl]+" {")
	w.List(g.safe[&receiver.Decl]+"::from_parts(", append([]string{"self.clone()"},
		emit.Map(constructor.Values, func(value *plan.Expr) string { return g.expr(value, nil, params) })...), ")")
	w.Close("}")
	w.Close("}")
}

func (g *generator) method(w *emit.Writer, receiver *plan.Receiver, method *plan.Method) {
	wrapper, host, declared, fields := method.Func, "self.main_thread", []string{"&self"}, []string{"self"}
	switch {
	case receiver.Handle == nil:
		fields = emit.Map(receiver.Fields, func(field *plan.Field) string { return "self." + g.safe[&field.Decl] + "()" })
	case wrapper.Thread == plan.ThreadMain:
		host, declared = "main", append(declared, "main: &MainThread")
	default:
		host = "rt::host_of(&self.0)"
	}
	named := g.locals("main", "number").Args(method.Params, emit.Snake)
	for _, param := range method.Params {
		declared = append(declared, named[param]+": "+g.inputType(wrapper, param))
	}
	params := emit.Map(method.Params, func(param *plan.Arg) string { return named[param] })
	args := emit.Map(method.Args, func(arg *plan.Expr) string { return g.expr(arg, fields, params) })
	result, before, after := g.resultType(wrapper), "", ""
	if method.AsBool {
		result, before, after = "Result<bool>", "let number = ", "?;"
	}
	start, callee := callDoc(w, wrapper, emit.MethodDocs(method)), host+"."+g.safe[&wrapper.Decl]
	w.OpenList(start+g.safe[&method.Decl]+"(", declared, ") -> "+result+" {")
	if wrapper.Unsafe != "" {
		unsafeCall(w, before, callee, args, after)
	} else {
		w.List(before+callee+"(", args, ")"+after)
	}
	if method.AsBool {
		w.Linef("Ok(number != %s)", g.zero(wrapper.Outputs[0].Value.Scalar))
	}
	w.Close("}")
}

func (g *generator) expr(expr *plan.Expr, fields, params []string) string {
	switch expr.Kind {
	case plan.ExprField:
		return fields[expr.Index]
	case plan.ExprParam:
		return params[expr.Index]
	case plan.ExprMember:
		return g.ownedType(expr.Value) + "::" + g.safe[&expr.Member.Decl]
	case plan.ExprRecord:
		var values []string
		for i, field := range expr.Value.Record.Visible() {
			name, value := g.safe[&field.Decl], g.expr(expr.Fields[i], fields, params)
			values = append(values, strings.TrimPrefix(name+": "+value, value+": "))
		}
		return fmt.Sprintf("%s { %s }", g.ownedType(expr.Value), emit.Join(values))
	default:
		return g.safeZero(expr.Value)
	}
}

func (g *generator) safeZero(value *plan.Value) string {
	switch {
	case isText(value):
		return `""`
	case value.Borrows():
		return "&[]"
	case value.Scalar == nil:
		return g.fromRaw(value, "core::ptr::null_mut::<u8>()", "")
	case value.Kind == plan.KindFlag:
		return "false"
	case value.Kind == plan.KindScalar:
		return g.zero(value.Scalar)
	}
	return g.ownedType(value) + "(0)"
}
