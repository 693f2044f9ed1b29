package rustemit

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeCalls() {
	w := safeSource()
	g.logError(w)
	for _, thread := range []plan.Thread{plan.ThreadAny, plan.ThreadMain} {
		w.Blank()
		w.Open("impl %s {", token(thread))
		for _, wrapper := range g.plan.Funcs {
			if wrapper.Thread == thread {
				g.newBody(w, wrapper).print()
			}
		}
		w.Close("}")
	}
	g.files["src/calls.rs"] = w.File()
}

func (g *generator) logError(w *emit.Writer) {
	switch log := g.plan.Log; {
	case log == nil:
		w.Open("pub(crate) fn log_error(_host: &Host, _message: &str) -> bool {")
		w.Line("false")
	case log.Func.Thread == plan.ThreadMain:
		w.Open("pub(crate) fn log_error(host: &Host, message: &str) -> bool {")
		w.Linef("host.main_thread().is_some_and(|main| %s.is_ok())", g.logCall("main", "", log.Error, "message"))
	default:
		w.Open("pub(crate) fn log_error(host: &Host, message: &str) -> bool {")
		w.Linef("%s.is_ok()", g.logCall("host", "", log.Error, "message"))
	}
	w.Close("}")
}

// logCall spells a call of the log's wrapper. The path goes before the crate's names.
func (n *names) logCall(host, path string, level *plan.Member, message string) string {
	log := n.plan.Log
	return fmt.Sprintf("%s.%s(%s)", host, n.safe[&log.Func.Decl], emit.Join(emit.Map(log.Func.Inputs, func(input *plan.Arg) string {
		if input == log.Level {
			return path + n.ownedType(input.Value) + "::" + n.safe[&level.Decl]
		}
		return message
	})))
}

func (n *names) inputType(wrapper *plan.Func, input *plan.Arg) string {
	switch {
	case input.Optional:
		return "Option<&mut dyn " + n.closureTrait("FnMut", input.Signature) + ">"
	case input.Role == plan.RoleStream:
		return "impl " + n.closureTrait("FnMut", input.Signature)
	case input.Role == plan.RoleCallback:
		return "impl " + n.closureTrait(callbackKind(wrapper), input.Signature) + closureBounds(wrapper, input.Signature)
	case slices.Contains(wrapper.Borrowed(), input):
		return "&" + n.ownedType(input.Value)
	}
	return n.borrowedType(input.Value, "")
}

// closureBounds asks for Send if a closure can be made, run or dropped away from the main thread, and for
// Sync if it can run on several at once.
func closureBounds(wrapper *plan.Func, callback *plan.Signature) string {
	anywhere := func(arg *plan.Arg) bool { return arg.Signature.Thread == plan.ThreadAny }
	opened := wrapper.Opens()
	switch {
	case callback.Thread == plan.ThreadAny && wrapper.Keep != plan.KeepOnce:
		return " + Send + Sync + 'static"
	case wrapper.Thread == plan.ThreadAny || slices.ContainsFunc(wrapper.Callbacks, anywhere) || opened != nil && opened.Closer.Thread == plan.ThreadAny:
		return " + Send + 'static"
	}
	return " + 'static"
}

func (n *names) resultType(wrapper *plan.Func) string {
	return "Result<" + tuple(emit.Map(wrapper.Outputs, func(output *plan.Output) string {
		shape := map[plan.Count]string{plan.CountOne: "%s", plan.CountMaybe: "Option<%s>", plan.CountMany: "Vec<%s>"}[output.Count]
		return fmt.Sprintf(shape, n.ownedType(output.Value))
	})) + ">"
}

func tuple(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return "(" + emit.Join(items) + ")"
}

// callDoc writes the doc of a wrapper or of a method that calls it, and gives the start of its declaration.
func callDoc(w *emit.Writer, wrapper *plan.Func, paragraphs []string) string {
	doc(w, paragraphs...)
	if wrapper.Unsafe == "" {
		return "pub fn "
	}
	w.Comment("/// ", []string{"", "# Safety", ""})
	docTight(w, emit.Wrap("Note that", wrapper.Unsafe+"."))
	return "pub unsafe fn "
}

// closureNotes names the parameters of closures, which Rust's types cannot.
func closureNotes(wrapper *plan.Func) []string {
	return emit.Map(wrapper.With(plan.RoleStream, plan.RoleCallback), func(arg *plan.Arg) string {
		params := emit.Map(arg.Signature.Inputs, func(input *plan.Arg) string { return input.Name.Snake() })
		if arg.Role == plan.RoleCallback && !arg.Signature.NoCalls {
			params = slices.Insert(params, 0, map[plan.Thread]string{plan.ThreadMain: "main", plan.ThreadAny: "host"}[arg.Signature.Thread])
		}
		return fmt.Sprintf("%s takes (%s).", arg.Name.Snake(), emit.Join(params))
	})
}
