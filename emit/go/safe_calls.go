package goemit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

var failures = map[plan.Failure]string{plan.FailureRefused: "pgRefused", plan.FailureNoAnswer: "pgNoAnswer"}

// wrapperBody prints one wrapper, step by step.
type wrapperBody struct {
	*names
	wrapper *plan.Func
	locals  locals
	named   map[*plan.Arg]string
	body    []jen.Code
}

func (g *generator) safeCalls() {
	file := g.source("safe_calls.gen.go", safeShim)
	logged := "false"
	if log := g.plan.Log; log != nil {
		logged = g.logCall("h", "", log.Error, "message") + " == nil"
		if len(log.Func.Outputs) > 0 {
			logged = "pgSucceeded(" + g.logCall("h", "", log.Error, "message") + ")"
		}
	}
	function{"h *Host", "logError", []string{"message string"}, []string{"bool"}}.declare(file, code("return %s", logged))
	for _, wrapper := range g.plan.Funcs {
		w := g.newBody(wrapper)
		w.admit()
		w.invoke()
		w.conclude()
		paragraphs := emit.WrapperDocs(wrapper, g.ownNotes(wrapper)...)
		about(file.Group, fmt.Sprintf("%s wraps %s.", g.safe[&wrapper.Decl], wrapper.Slot.Name), paragraphs...)
		w.declaration().declare(file, w.body...)
	}
}

// logCall spells a call of the log's wrapper. The qualifier goes before the package's names.
func (n *names) logCall(host, qualifier string, level *plan.Member, message string) string {
	log := n.plan.Log
	return host + "." + call(n.safe[&log.Func.Decl], emit.Map(log.Func.Inputs, func(input *plan.Arg) string {
		if input == log.Level {
			return qualifier + n.safe[&level.Decl]
		}
		return message
	}))
}

func (n *names) ownNotes(wrapper *plan.Func) []string {
	var notes []string
	if wrapper.Result.Failure == plan.FailureStatus {
		notes = append(notes, fmt.Sprintf("That error is a *StatusError[%s].", n.statusType(wrapper)))
	}
	for _, input := range wrapper.Inputs {
		if input.Optional {
			notes = append(notes, input.Name.Camel(n.plan.Initialisms)+" may be nil.")
		}
	}
	if wrapper.Unsafe != "" {
		notes = append(notes, "Unsafe: "+wrapper.Unsafe+".")
	}
	return notes
}

func (n *names) statusType(wrapper *plan.Func) string {
	if status := wrapper.Result.Status; status != nil {
		return n.safe[&status.Decl]
	}
	return "int64"
}

func (n *names) newBody(wrapper *plan.Func) *wrapperBody {
	locals := n.locals("h", "slot", "fn", "err", "r", "user", "stream", "pinner", "batch", "items", "item", "retry", "mine")
	return &wrapperBody{names: n, wrapper: wrapper, locals: locals, named: locals.args(wrapper.Inputs)}
}

func (n *names) results(wrapper *plan.Func) []string {
	var results []string
	for _, output := range wrapper.Outputs {
		switch goType := n.safeType(output.Value); output.Count {
		case plan.CountMany:
			results = append(results, "[]"+goType)
		case plan.CountMaybe:
			results = append(results, goType, "bool")
		default:
			results = append(results, goType)
		}
	}
	return append(results, "error")
}

func (w *wrapperBody) declaration() function {
	return function{"h *Host", w.safe[&w.wrapper.Decl], w.params(w.wrapper.Inputs, w.named), w.results(w.wrapper)}
}

func (w *wrapperBody) add(format string, args ...any) { w.body = append(w.body, code(format, args...)) }

// failIf returns zeros and an error, after the statements that undo earlier steps.
func (w *wrapperBody) failIf(condition, err string, undo ...jen.Code) {
	var results []string
	for _, output := range w.wrapper.Outputs {
		switch output.Count {
		case plan.CountMany:
			results = append(results, "nil")
		case plan.CountMaybe:
			results = append(results, w.safeZero(output.Value), "false")
		default:
			results = append(results, w.safeZero(output.Value))
		}
	}
	w.body = append(w.body, jen.If(code("%s", condition)).Block(append(undo, jen.Return(codes(append(results, err))...))...))
}

// admit prints all that must hold before the host is called.
func (w *wrapperBody) admit() {
	wrapper := w.wrapper
	w.add("const slot = %s", w.slots[wrapper.Slot])
	if w.plan.ChecksThread(wrapper) && !w.checksInShim(wrapper) {
		w.failIf("!h.OnMainThread()", "pgFail(slot, pgWrongThread)")
	}
	if closed := wrapper.Closes(); closed != nil {
		retry := fmt.Sprintf("return h.%s(%s)", w.safe[&wrapper.Decl], w.named[closed])
		if len(wrapper.Outputs) > 0 {
			retry = fmt.Sprintf("_, err := h.%s(%s); return err", w.safe[&wrapper.Decl], w.named[closed])
		}
		w.add("retry := func() error { %s }", retry)
		w.failIf(fmt.Sprintf("mine, err := %s.owned.claim(h, slot, retry); !mine", w.named[closed]), "err")
		w.add("defer pgRelease(%s.owned.user)", w.named[closed])
	}
	w.add("fn, err := h.gate(slot)")
	w.failIf("err != nil", "err")
	for _, limit := range w.plan.Limits(wrapper.Args) {
		w.failIf(w.breach(limit, w.named[limit.Arg]), fmt.Sprintf("pgInvalid(slot, %q)", limit.Message))
	}
	for _, arg := range wrapper.With(plan.RoleCallback, plan.RoleStream, plan.RoleInOut) {
		if !arg.Optional {
			w.failIf(w.named[arg]+" == nil", fmt.Sprintf("pgInvalid(slot, %q)", arg.C.Name+" is nil"))
		}
	}
	for _, arg := range wrapper.Borrowed() {
		w.failIf("!"+w.named[arg]+".owned.borrow(h)", "pgFail(slot, pgClosed)")
		w.add("defer %s.owned.giveBack()", w.named[arg])
	}
}

func (w *wrapperBody) invoke() {
	wrapper := w.wrapper
	args := []string{"fn"}
	for _, arg := range wrapper.Args {
		switch arg.Role {
		case plan.RoleSelf:
			args = append(args, "h.self")
		case plan.RoleUser:
			args = append(args, "user")
		case plan.RoleLength:
			args = append(args, w.countToC(arg.C.Type, wrapper.Args[arg.Of].Value, w.named[wrapper.Args[arg.Of]]))
		case plan.RoleIn, plan.RoleInOut, plan.RoleClose:
			args = append(args, w.toC(arg.Value, w.carrier(arg.Value), w.named[arg]))
		default:
			if arg.Optional {
				args = append(args, w.named[arg]+" != nil")
			}
		}
	}
	if wrapper.TakesTexts() {
		w.add("var pinner pgPinner")
		w.add("defer pinner.Unpin()")
	}
	w.keepCallbacks()
	if streams := wrapper.With(plan.RoleStream); len(streams) > 0 {
		w.openStream(streams)
		args = append(args, "stream.id")
	}
	invoke := call("C.pg_call_"+wrapper.Slot.Name, args)
	if w.usesResult() {
		invoke = "r := " + invoke
	}
	w.add("%s", invoke)
}

func (w *wrapperBody) usesResult() bool {
	wrapper := w.wrapper
	return w.checksInShim(wrapper) || len(wrapper.Outputs) > 0 || wrapper.Result.Check != plan.CheckNever || len(wrapper.With(plan.RoleInOut)) > 0
}

func (w *wrapperBody) keepCallbacks() {
	wrapper := w.wrapper
	if len(wrapper.Callbacks) == 0 {
		return
	}
	settings := []string{"name: slot.String()"}
	if wrapper.Keep == plan.KeepOnce {
		settings = append(settings, "once: true")
	}
	if wrapper.Quiet() {
		settings = append(settings, "quiet: true")
	}
	if wrapper.NoUser {
		settings = append(settings, fmt.Sprintf("group: %d", groupID(wrapper)))
	}
	w.add("user := h.keep(pgKept{%s}, %s)", emit.Join(settings), emit.Join(emit.Map(wrapper.Callbacks, func(arg *plan.Arg) string { return w.named[arg] })))
	if wrapper.NoUser {
		w.failIf("!pgLeads(user)", "nil")
	}
}

func (w *wrapperBody) openStream(streams []*plan.Arg) {
	cases := make([]jen.Code, len(streams))
	for i, arg := range streams {
		cases[i] = jen.Case(jen.Lit(i)).Block(takeItem(arg.Signature), code("%s", call(w.named[arg], w.itemValues(arg.Signature))))
	}
	w.body = append(w.body, code("stream := h.stream").Call(jen.Func().Params(code("batch pgItems")).Block(
		jen.For(code("items := &batch; items.more();")).Block(jen.Switch(code("items.place()")).Block(cases...)))))
	w.add("defer stream.end()")
}
