package rustemit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// driver prints the calls of the conformance suite's driver. They read from i and write to o.
type driver struct {
	*names
	*emit.Writer
}

func driverCalls(p *plan.Plan) emit.File {
	d := driver{newNames(p), &emit.Writer{}}
	d.Open("static RAW: &[fn(Table, &Reader, &mut Writer) -> Result<(), i64>] = &[")
	for _, slot := range p.Table.Slots {
		args := emit.Map(slot.Func.Params, func(param *ir.Param) string { return d.getRaw(param.Type) })
		d.Linef("|t, i, o| { if let Some(r) = o.outcome(unsafe { t.%s(%s) }) { %s } Ok(()) },", d.callOf(p.Table, slot.Name), emit.Join(args), d.putRaw(slot.Func.Result, "r"))
	}
	d.Close("];")
	d.Open("static SAFE: &[fn(&Reader, &mut Writer) -> Result<(), i64>] = &[")
	for _, wrapper := range p.Funcs {
		d.Open("|i, o| {")
		d.Linef("let h = %s;", map[plan.Thread]string{plan.ThreadMain: "main_thread()?", plan.ThreadAny: "host()"}[wrapper.Thread])
		d.call("h."+d.safe[&wrapper.Decl], nil, &plan.Method{Func: wrapper, Params: wrapper.Inputs})
		d.Close("Ok(()) },")
	}
	d.Close("];")
	d.Open("static RECEIVERS: &[fn(i64, i64, &Reader, &mut Writer) -> Result<(), i64>] = &[")
	for _, receiver := range p.Receivers {
		d.receiver(receiver)
	}
	d.Close("];")
	d.Linef("static NAMES: &[fn(i64) -> String] = &[%s];", emit.Join(emit.Map(p.Enums, func(enum *plan.Enum) string {
		return "|n| " + d.safe[&enum.Decl] + "(n as _).to_string()"
	})))
	return d.File()
}

func (d driver) receiver(receiver *plan.Receiver) {
	d.Open("|constructor, method, i, o| {")
	d.Line("let h = main_thread()?;")
	if receiver.Handle != nil {
		d.Linef("let lent = Lent(Some(take::<%s>()?)); let r = lent.0.as_ref().unwrap();", d.safe[&receiver.Handle.Decl])
	} else {
		d.Open("let r = match constructor {")
		for i, constructor := range receiver.Constructors {
			d.Linef("%d => h.%s(%s),", i, d.safe[&constructor.Decl], emit.Join(emit.Map(constructor.Params, func(param *plan.Field) string { return d.get(param.Value) })))
		}
		d.Close("_ => unreachable!() };")
	}
	d.Open("match method {")
	for i, method := range receiver.Methods {
		var leading []string
		if receiver.Handle != nil && method.Func.Thread == plan.ThreadMain {
			leading = []string{"&h"}
		}
		d.Open("%d => {", i)
		d.call("r."+d.safe[&method.Decl], leading, method)
		d.Close("}")
	}
	d.Close("_ => unreachable!() }")
	d.Close("Ok(()) },")
}

func (d driver) call(callee string, args []string, method *plan.Method) {
	wrapper, after := method.Func, ""
	for _, input := range method.Params {
		name := fmt.Sprint("p", input.Index)
		switch {
		case input.Signature != nil:
			d.Linef("let token = Token::new(i.int()); let %s_given = token.0 >= 0;", name)
			d.Linef("let mut %s = %s;", name, d.closure(input.Signature))
			if input.Optional {
				name = fmt.Sprintf("if %s_given { Some(&mut %[1]s) } else { None }", name)
			}
		case input.Role == plan.RoleClose:
			d.Linef("i.int(); let %s = take()?;", name)
		case slices.Contains(wrapper.Borrowed(), input):
			d.Linef("i.int(); let %s = Lent(Some(take()?));", name)
			name += ".0.as_ref().unwrap()"
		case input.Role == plan.RoleInOut:
			d.Linef("let mut %s = %s;", name, d.get(input.Value))
			name, after = "&mut "+name, d.put(input.Value, name)
		default:
			d.Linef("let %s = %s;", name, d.get(input.Value))
		}
		args = append(args, name)
	}
	var results, puts []string
	for i, output := range wrapper.Outputs {
		name, value := fmt.Sprint("r", i), output.Value
		if method.AsBool {
			value = &plan.Value{Kind: plan.KindFlag}
		}
		results, puts = append(results, name), append(puts, map[plan.Count]string{
			plan.CountOne:   d.put(value, name),
			plan.CountMaybe: "let found = " + name + ".is_some(); let item = " + name + ".unwrap_or_default(); " + d.put(value, "item") + " o.int(found as i64);",
			plan.CountMany:  d.put(&plan.Value{Kind: plan.KindSlice, Elem: value}, name),
		}[output.Count])
	}
	d.Linef("if let Some(%s) = o.outcome(unsafe { %s(%s) }) { %s }", tuple(results), callee, emit.Join(args), strings.Join(puts, " "))
	d.Line(after)
}

func (d driver) closure(signature *plan.Signature) string {
	var params, reports, acts []string
	if !signature.Sink && !signature.NoCalls {
		params = []string{"_: &" + token(signature.Thread)}
	}
	for _, input := range signature.Inputs {
		name := fmt.Sprint("a", input.Index)
		if input.Role == plan.RoleReply {
			params = append(params, name+": &dyn "+d.closureTrait("Fn", input.Signature))
			acts = append(acts, fmt.Sprintf("for _ in 0..i.int() { %s(%s); }", name, d.get(input.Signature.Item)))
			continue
		}
		params = append(params, name+": "+d.borrowedType(input.Value, ""))
		if input.Value.Kind != plan.KindRecord {
			reports = append(reports, d.put(input.Value, name))
			continue
		}
		record := input.Value.Record
		for _, field := range record.Visible() {
			getter := name + "." + d.safe[&field.Decl] + "()"
			if record.Settable(field) {
				acts = append(acts, fmt.Sprintf("let _ = %s.set_%s(%s);", name, d.safe[&field.Decl], d.get(field.Value)))
			} else if field.Value.Mutable {
				acts = append(acts, "for (n, cell) in "+getter+".iter_mut().enumerate() { *cell = (n % 100 + 7) as _; }")
			}
			if record.Size == nil {
				getter = "Ok::<_, Error>(" + getter + ")"
			}
			reports = append(reports, "if let Some(v) = o.outcome("+getter+") { "+d.put(field.Value, "v")+" }")
		}
	}
	if signature.Result != nil {
		acts = append(acts, d.get(signature.Result))
	}
	return fmt.Sprintf("move |%s| { let i = &token.ask(|o| { %s }); %s }", emit.Join(params), strings.Join(reports, " "), strings.Join(acts, " "))
}

func (d driver) get(value *plan.Value) string {
	switch value.Kind {
	case plan.KindFlag:
		return "i.int() != 0"
	case plan.KindEnum, plan.KindHandle:
		return d.ownedType(value) + "(i.int() as _)"
	case plan.KindText:
		return "i.text()"
	case plan.KindBytes:
		return "i.bytes()"
	case plan.KindSlice:
		return "&i.list(|| " + d.get(value.Elem) + ")"
	case plan.KindRecord:
		return d.ownedType(value) + " { " + emit.Join(emit.Map(value.Record.Visible(), func(field *plan.Field) string { return d.safe[&field.Decl] + ": " + d.get(field.Value) })) + " }"
	default:
		return d.getRaw(value.C)
	}
}

func (d driver) put(value *plan.Value, expr string) string {
	switch value.Kind {
	case plan.KindFlag:
		return "o.int(" + expr + " as i64);"
	case plan.KindEnum, plan.KindHandle:
		if value.Handle != nil && value.Handle.Closer != nil {
			return "store(" + expr + ");"
		}
		return "o.int(" + expr + ".0 as i64);"
	case plan.KindText:
		return "o.bytes(" + expr + ".as_bytes());"
	case plan.KindBytes:
		return "o.bytes(&" + expr + ");"
	case plan.KindSlice:
		return fmt.Sprintf("o.int(%s.len() as i64); for e in %[1]s.iter().cloned() { %s }", expr, d.put(value.Elem, "e"))
	case plan.KindRecord:
		return strings.Join(emit.Map(value.Record.Visible(), func(field *plan.Field) string { return d.put(field.Value, expr+"."+d.safe[&field.Decl]) }), " ")
	default:
		return d.putRaw(value.C, expr)
	}
}

func (d driver) getRaw(t *ir.Type) string {
	switch scalar, isScalar := d.plan.Index.ScalarOf(t); {
	case scalar.Class == ir.Bool:
		return "i.int() != 0"
	case isScalar:
		return map[bool]string{true: "i.float() as ", false: "i.int() as "}[scalar.Class == ir.Float] + d.scalarOf(t)
	case d.plan.Index.Pointee(t) != nil:
		return "i.address()"
	}
	return d.rawType(t, "raw::") + " { " + emit.Join(emit.Map(d.plan.Index.StructIn(t).Fields, func(field *ir.Field) string { return d.fields[field] + ": " + d.getRaw(field.Type) })) + " }"
}

func (d driver) putRaw(t *ir.Type, expr string) string {
	switch scalar, isScalar := d.plan.Index.ScalarOf(t); {
	case scalar.Class == ir.Float:
		return "o.float(" + expr + " as f64);"
	case isScalar:
		return "o.int(" + expr + " as i64);"
	case d.plan.Index.Pointee(t) != nil:
		return "o.address(&" + expr + ");"
	case t.Kind == ir.KindVoid:
		return ""
	}
	return strings.Join(emit.Map(d.plan.Index.StructIn(t).Fields, func(field *ir.Field) string { return d.putRaw(field.Type, expr+"."+d.fields[field]) }), " ")
}
