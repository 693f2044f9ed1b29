package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/plan"
)

// conclude prints all that follows the call: the failures, then the results.
func (w *wrapperBody) conclude() {
	wrapper := w.wrapper
	var undo []jen.Code
	if len(wrapper.Callbacks) > 0 {
		undo = []jen.Code{code("pgRelease(user)")}
	}
	if w.checksInShim(wrapper) {
		w.failIf("r.wrong_thread", "pgFail(slot, pgWrongThread)", undo...)
	}
	for _, arg := range wrapper.With(plan.RoleInOut) {
		w.add("*%s = %s", w.named[arg], w.fromC(arg.Value, cVoid, "r."+argName(arg), ""))
	}
	// Sinks are read before any failure, because reading also frees them.
	var results, silent []string
	text := `""`
	for _, output := range wrapper.Outputs {
		values := w.output(output)
		if output.Arg != nil && output.Arg == wrapper.Result.Text {
			text = values[0]
		}
		if output.Count == plan.CountOne && len(values) > 1 {
			silent, values = append(silent, values[1]), values[:1]
		}
		results = append(results, values...)
	}
	switch result := wrapper.Result; {
	case result.Failure == plan.FailureStatus:
		w.failIf(w.failed(), fmt.Sprintf("pgStatus(slot, %s(r.ret), %s)", w.statusType(wrapper), text), undo...)
	case result.Check != plan.CheckNever:
		w.failIf(w.failed(), "pgFail(slot, "+failures[result.Failure]+")", undo...)
	}
	for _, found := range silent {
		w.failIf("!"+found, "pgFail(slot, pgNoAnswer)")
	}
	w.body = append(w.body, jen.Return(codes(append(results, "nil"))...))
}

// output spells an output's value. For a sink of one item at most, it also spells whether there was one.
func (w *wrapperBody) output(output *plan.Output) []string {
	arg, value := output.Arg, output.Value
	switch {
	case arg == nil && w.wrapper.Opens() != nil:
		user := ""
		if len(w.wrapper.Callbacks) > 0 {
			user = ", user: user"
		}
		return []string{fmt.Sprintf("%s{&pgOwned{host: h, raw: uint64(r.ret)%s}}", w.safeType(value), user)}
	case arg == nil:
		return []string{w.fromC(value, w.carrier(value), "r.ret", "")}
	case arg.Role == plan.RoleOut:
		return []string{w.fromC(value, w.carrier(value), "r."+argName(arg), "")}
	}
	source := fmt.Sprintf("%s(&r.sinks[%d])", arg.Signature.Name.Pascal(nil), w.wrapper.Place(arg))
	if output.Count == plan.CountMany {
		list := w.locals.name(plan.Name{"list"})
		w.add("%s := pgAll%s", list, source)
		return []string{list}
	}
	answer, found := w.locals.name(plan.Name{"answer"}), w.locals.name(plan.Name{"found"})
	w.add("%s, %s := pgLast%s", answer, found, source)
	return []string{answer, found}
}

// failed spells the condition under which the return value shows failure.
func (w *wrapperBody) failed() string {
	result, returned := w.wrapper.Result, w.returned(w.wrapper)
	switch {
	case result.Check == plan.CheckNotFound:
		return "!r.ret." + cName(result.Found.Name)
	case result.Check == plan.CheckNegative:
		return "r.ret < 0"
	case result.Check == plan.CheckNonZero:
		return "r.ret != 0"
	case returned.c == "bool":
		return "!r.ret"
	case returned.number:
		return "r.ret == 0"
	}
	return "r.ret == nil"
}
