package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeReceivers() {
	if len(g.plan.Receivers) == 0 {
		return
	}
	file := g.source("safe_methods.gen.go", "")
	file.HeaderComment("//go:build cgo")
	for _, receiver := range g.plan.Receivers {
		name, host, fields := g.safe[&receiver.Decl], "v.host", []string(nil)
		if receiver.Handle != nil {
			name, host, fields = g.safe[&receiver.Handle.Decl], "v.owned.hostOf()", []string{"v"}
		} else {
			g.receiverType(file, receiver)
			fields = emit.Map(receiver.Fields, func(field *plan.Field) string { return "v." + g.safe[&field.Decl] })
		}
		for _, method := range receiver.Methods {
			g.method(file, "v "+name, host, fields, method)
		}
	}
}

func (g *generator) receiverType(file *jen.File, receiver *plan.Receiver) {
	name := g.safe[&receiver.Decl]
	about(file.Group, name+" holds identifiers, not pointers, so it may be kept across ticks. A Host makes one.", receiver.Doc)
	file.Type().Id(name).StructFunc(func(fields *jen.Group) {
		fields.Id("host").Op("*").Id("Host")
		for _, field := range receiver.Fields {
			fields.Id(g.safe[&field.Decl]).Id(g.safeType(field.Value))
		}
	})
	for _, constructor := range receiver.Constructors {
		declaration := function{receiver: "h *Host", name: g.safe[&constructor.Decl], results: []string{name}}
		locals, params := g.locals("h"), []string(nil)
		for _, param := range constructor.Params {
			params = append(params, locals.name(param.Name))
			declaration.params = append(declaration.params, params[len(params)-1]+" "+g.safeType(param.Value))
		}
		values := emit.Map(constructor.Values, func(value *plan.Expr) string { return g.expr(value, nil, params) })
		about(file.Group, fmt.Sprintf("%s makes a %s without calling the host.", declaration.name, name), constructor.Doc)
		declaration.declare(file, code("return %s{h, %s}", name, emit.Join(values)))
	}
}

func (g *generator) method(file *jen.File, receiver, host string, fields []string, method *plan.Method) {
	named := g.locals("v", "number", "err").args(method.Params)
	params := emit.Map(method.Params, func(param *plan.Arg) string { return named[param] })
	declaration := function{receiver, g.safe[&method.Decl], g.params(method.Params, named), g.results(method.Func)}
	target := g.safe[&method.Func.Decl]
	invoke := host + "." + call(target, emit.Map(method.Args, func(arg *plan.Expr) string { return g.expr(arg, fields, params) }))
	about(file.Group, fmt.Sprintf("%s uses [Host.%s].", declaration.name, target), method.Doc)
	if method.AsBool {
		declaration.results[0] = "bool"
		declaration.declare(file, code("number, err := %s", invoke), code("return number != 0, err"))
		return
	}
	declaration.declare(file, code("return %s", invoke))
}

func (g *generator) expr(expr *plan.Expr, fields, params []string) string {
	switch expr.Kind {
	case plan.ExprField:
		return fields[expr.Index]
	case plan.ExprParam:
		return params[expr.Index]
	case plan.ExprMember:
		return g.safe[&expr.Member.Decl]
	case plan.ExprRecord:
		var values []string
		for i, field := range expr.Value.Record.Visible() {
			if expr.Fields[i].Kind != plan.ExprZero {
				values = append(values, g.safe[&field.Decl]+": "+g.expr(expr.Fields[i], fields, params))
			}
		}
		return g.safeType(expr.Value) + "{" + emit.Join(values) + "}"
	default:
		return g.safeZero(expr.Value)
	}
}
