package rustemit

import (
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func newMod(p *plan.Plan, name string) (*emit.Mod, error) {
	project, crate := emit.ProjectName(name), p.Package
	dependency := fmt.Sprintf(`%s = { path = %[1]q }`, p.Package)
	library := strings.ReplaceAll(project, "-", "_")
	if library == crate {
		crate += "-bindings" // Two packages of one build cannot share a name.
		dependency = fmt.Sprintf(`%s = { path = %[1]q, package = %q }`, p.Package, crate)
	}
	bindings, err := Generate(p, emit.Options{Package: crate})
	if err != nil {
		return nil, err
	}
	hello := newNames(p).logCall("main", p.Package+"::", p.Log.Info, quote(emit.Hello("Rust")))
	files := emit.Files{
		"Cargo.toml": emit.Seed("rust/mod.Cargo.toml.txt", "PROJECT", project, "DEPENDENCY", dependency, "PACKAGE", p.Package),
		"src/lib.rs": emit.Seed("rust/hello.rs", "PACKAGE", p.Package, "HELLO_CALL", hello),
	}
	files.Nest(p.Package, bindings)
	return &emit.Mod{
		Files: files, Bindings: p.Package,
		Build: "cargo build --release", Output: "target/release/lib" + library + ".so", DLL: library + ".dll",
	}, nil
}

func signatures(p *plan.Plan) func(*plan.Func) string {
	n := newNames(p)
	return func(wrapper *plan.Func) string {
		var w emit.Writer
		start := map[bool]string{true: "unsafe fn ", false: "fn "}[wrapper.Unsafe != ""]
		w.List(start+token(wrapper.Thread)+"::"+n.safe[&wrapper.Decl]+"(", n.newBody(nil, wrapper).params(), ") -> "+n.resultType(wrapper))
		return strings.TrimSpace(w.String())
	}
}
