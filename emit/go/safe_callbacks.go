package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

// inputType spells the type of a wrapper's, a method's or a callback's parameter.
func (n *names) inputType(arg *plan.Arg) string {
	switch arg.Role {
	case plan.RoleCallback, plan.RoleStream:
		return n.safe[&arg.Signature.Decl]
	case plan.RoleReply:
		return "func(" + emit.Join(n.params(arg.Signature.Inputs, n.locals().args(arg.Signature.Inputs))) + ")"
	default:
		return n.safeType(arg.Value)
	}
}

// params spells parameters, and gives those of one type in a row that type once.
func (n *names) params(inputs []*plan.Arg, named map[*plan.Arg]string) []string {
	params := make([]string, len(inputs))
	for i, input := range inputs {
		params[i] = named[input]
		if goType := n.inputType(input); i+1 == len(inputs) || goType != n.inputType(inputs[i+1]) {
			params[i] += " " + goType
		}
	}
	return params
}

func (g *generator) funcType(file *jen.File, signature *plan.Signature, lead string) {
	name := g.safe[&signature.Decl]
	about(file.Group, name+" "+lead, signature.Doc)
	declaration := file.Type().Id(name).Func().Params(codes(g.params(signature.Inputs, g.locals().args(signature.Inputs)))...)
	if signature.Result != nil {
		declaration.Id(g.safeType(signature.Result))
	}
}

// callbackType prints a callback's type, and the method by which the registry runs it.
func (g *generator) callbackType(file *jen.File, callback *plan.Signature) {
	g.funcType(file, callback, "is a callback. A panic in it is logged, and does not reach the host.")
	var body, after []jen.Code
	if len(callback.Inputs) > 0 || callback.Result != nil {
		body = append(body, code("frame := (*C.struct_pg_frame_%s)(address)", callback.Name.Snake()))
	}
	if len(callback.Replies()) > 0 {
		body = append(body, code("loan := &pgLoan{kept: kept}"), code("defer loan.end()"))
	}
	locals := g.locals("f", "kept", "address", "frame", "loan", "result")
	var args []string
	for _, input := range callback.Inputs {
		member, value := "frame."+argName(input), input.Value
		switch {
		case input.Role == plan.RoleReply:
			args = append(args, locals.name(input.Name))
			body = append(body, code("%s :=", args[len(args)-1]).Add(g.replyFunc(callback, input)))
		case value.Kind == plan.KindRecord:
			local := locals.name(input.Name)
			args = append(args, local)
			body = append(body, returnIf(member+" == nil"), code("%s := %s", local, g.fromC(value, cVoid, member, "")))
			if value.Changeable() {
				after = append(after, code("%s.store(%s)", local, member))
			}
		default:
			count := hostLength(value, func(i int) string { return "frame." + argName(callback.Args[i]) })
			args = append(args, g.fromC(value, g.carrier(value), member, count))
		}
	}
	file.Line()
	function{"f " + g.safe[&callback.Decl], "run", []string{"kept *pgKept", "address unsafe.Pointer"}, nil}.declare(file,
		append(append(body, g.runClosure(callback, call("f", args))...), after...)...)
}

func (g *generator) runClosure(callback *plan.Signature, invoke string) []jen.Code {
	if callback.Result == nil {
		return []jen.Code{code("%s", invoke)}
	}
	carrier := g.carrier(callback.Result)
	store := jen.Code(code("frame.ret = %s", g.toC(callback.Result, carrier, "result")))
	if callback.User() == nil {
		// Several closures share the frame, and the first that does not give the fallback decides.
		undecided := fmt.Sprintf("frame.ret == %d", callback.Fallback)
		if carrier.c == "bool" {
			undecided = map[bool]string{true: "!frame.ret", false: "frame.ret"}[callback.Fallback == 0]
		}
		store = jen.If(code("%s", undecided)).Block(store)
	}
	return []jen.Code{code("result := %s", invoke), store}
}

func (g *generator) replyFunc(callback *plan.Signature, reply *plan.Arg) jen.Code {
	sink := reply.Signature
	named := g.locals("kept", "frame", "loan").args(sink.Inputs)
	var body []jen.Code
	for _, limit := range g.plan.Limits(sink.Args) {
		body = append(body, jen.If(code("%s", g.breach(limit, named[limit.Arg]))).Block(jen.Panic(jen.Lit(limit.Message))))
	}
	args := []string{"frame." + argName(reply)}
	for _, arg := range sink.Args {
		switch arg.Role {
		case plan.RoleUser:
			args = append(args, "frame."+argName(callback.Args[reply.Of]))
		case plan.RoleLength:
			args = append(args, g.countToC(arg.C.Type, sink.Args[arg.Of].Value, named[sink.Args[arg.Of]]))
		default:
			args = append(args, g.toC(arg.Value, g.carrier(arg.Value), named[arg]))
		}
	}
	body = append(body, jen.Id("loan").Dot("use").Call(jen.Func().Params().Block(code("%s", call("C.pg_reply_"+sink.Name.Snake(), args)))))
	return jen.Func().Params(codes(g.params(sink.Inputs, named))...).Block(body...)
}
