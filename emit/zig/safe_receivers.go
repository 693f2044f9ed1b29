package zigemit

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) receiver(w *emit.Writer, receiver *plan.Receiver) {
	space, lasting := g.spaces[&receiver.Decl], "It holds identifiers, not pointers of the host's, so it may be kept across ticks."
	for _, field := range receiver.Fields {
		if field.Value.Borrows() {
			lasting = emit.Wrap(lasting, "It borrows the text that it was made from: `dupe` one that must outlive that text.")
			break
		}
	}
	name := g.begin(w, "receivers.zig", &receiver.Decl, "struct", lasting)
	w.Line("host: api.Host,")
	for _, field := range receiver.Fields {
		w.Linef("%s: %s,", g.safe[&field.Decl], g.givenType(field.Value))
	}
	g.ownership(w, space, name, receiver.Fields)
	fields := emit.Map(receiver.Fields, func(field *plan.Field) string { return "self." + g.safe[&field.Decl] })
	for _, method := range receiver.Methods {
		g.forward(w, space, name, method, g.safe[&method.Decl], fields)
	}
	w.Close("};")
}

// forward prints a method that calls a wrapper.
func (g *generator) forward(w *emit.Writer, space namespace, owner string, method *plan.Method, name string, fields []string) {
	call := g.newCall(space, method.Func, method.Params)
	params := emit.Map(method.Params, func(param *plan.Arg) string { return call.named[param] })
	values := emit.Map(method.Args, func(arg *plan.Expr) string { return g.expr(arg, fields, params) })
	result, before, after := g.resultType(method.Func), "return ", ");"
	if method.AsBool {
		result, before, after = errorSet(method.Func)+"!bool", "return try ", ") != 0;"
	}
	doc(w, emit.MethodDocs(method, call.notes()...)...)
	w.OpenList("pub fn "+name+"(", call.params(owner), ") "+result+" {")
	w.List(before+"self.host."+g.safe[&method.Func.Decl]+"(", call.around(method.Func.Inputs, values, nil), after)
	w.Close("}")
}

func (g *generator) constructor(w *emit.Writer, receiver *plan.Receiver, constructor *plan.Constructor) {
	locals, declared, params := g.host.inside(), []string{"self: Host"}, []string(nil)
	for _, param := range constructor.Params {
		params = append(params, locals.local(emit.Snake(param.Name)))
		declared = append(declared, params[len(params)-1]+": "+g.givenType(param.Value))
	}
	values := []string{".host = self"}
	for i, field := range receiver.Fields {
		values = append(values, "."+g.safe[&field.Decl]+" = "+g.expr(constructor.Values[i], nil, params))
	}
	doc(w, constructor.Doc, "It does not call the host.")
	w.OpenList("pub fn "+g.safe[&constructor.Decl]+"(", declared, ") "+g.typeName(&receiver.Decl)+" {")
	w.List("return .{ ", values, " };")
	w.Close("}")
}

func (g *generator) expr(expr *plan.Expr, fields, params []string) string {
	switch expr.Kind {
	case plan.ExprField:
		return fields[expr.Index]
	case plan.ExprParam:
		return params[expr.Index]
	case plan.ExprMember:
		return "." + g.safe[&expr.Member.Decl]
	case plan.ExprRecord:
		var values []string
		for i, field := range expr.Value.Record.Visible() {
			if expr.Fields[i].Kind != plan.ExprZero {
				values = append(values, "."+g.safe[&field.Decl]+" = "+g.expr(expr.Fields[i], fields, params))
			}
		}
		return braces(values)
	default:
		return g.safeZero(expr.Value)
	}
}
