package zigemit

import (
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func newMod(p *plan.Plan, name string) (*emit.Mod, error) {
	bindings, err := Generate(p, emit.Options{Package: p.Package})
	if err != nil {
		return nil, err
	}
	project, hello := emit.ProjectName(name), newNames(p).logCall("try ", p.Log.Info, quote(emit.Hello("Zig")))
	files := emit.Files{
		"build.zig":    emit.Seed("zig/mod.build.zig", "PROJECT", project, "PACKAGE", p.Package),
		"src/main.zig": emit.Seed("zig/hello.zig", "PACKAGE", p.Package, "HELLO_CALL", hello),
	}
	files.Nest(p.Package, bindings)
	return &emit.Mod{
		Files: files, Bindings: p.Package,
		Build: "zig build", Output: "zig-out/lib/lib" + project + ".so", DLL: project + ".dll",
	}, nil
}

func signatures(p *plan.Plan) func(*plan.Func) string {
	n := newNames(p)
	return func(wrapper *plan.Func) string {
		var w emit.Writer
		w.List("fn "+n.safe[&wrapper.Decl]+"(", n.newCall(n.host, wrapper, wrapper.Inputs).params("Host"), ") "+n.resultType(wrapper))
		return strings.ReplaceAll(strings.TrimSpace(w.String()), "api.", "")
	}
}
