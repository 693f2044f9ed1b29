package goemit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func newMod(p *plan.Plan, name string) (*emit.Mod, error) {
	bindings, err := Generate(p, emit.Options{Package: p.Package})
	if err != nil {
		return nil, err
	}
	delete(bindings, ModuleFile)
	module := "example.com/" + emit.ProjectName(name)
	hello := newNames(p).logCall("h", p.Package+".", p.Log.Info, strconv.Quote(emit.Hello("Go")))
	files := emit.Files{
		ModuleFile: emit.Seed("go/go.mod.txt", "MODULE", module),
		"main.go":  emit.Seed("go/hello.go.txt", "MODULE", module, "PACKAGE", p.Package, "HELLO_CALL", hello),
	}
	files.Nest(p.Package, bindings)
	return &emit.Mod{
		Files: files, Bindings: p.Package,
		Build: "go build -buildmode=c-shared -o mod.so .", Output: "mod.so", DLL: "mod.dll",
	}, nil
}

func signatures(p *plan.Plan) func(*plan.Func) string {
	n := newNames(p)
	return func(wrapper *plan.Func) string {
		declaration := n.newBody(wrapper).declaration()
		return strings.TrimSpace(strings.TrimSuffix(fmt.Sprintf("%#v", declaration.head().Block()), "{}"))
	}
}
