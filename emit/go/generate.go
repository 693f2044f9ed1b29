// Package goemit prints a plan as one Go package with a small C shim. The package needs nothing but the
// standard library and cgo, and never includes the header.
package goemit

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

// Language is the Go emitter.
var Language = emit.Language{Name: "go", Title: "Go", Generate: Generate, NewMod: newMod, Signatures: signatures}

// ModuleFile is the seed that a folder inside a module does not need.
const ModuleFile = "go.mod"

type generator struct {
	*names
	pkg   string
	files emit.Files
	// sources wait to be formatted, which is the slow part, and is done for all at once.
	sources map[string]*jen.File
}

// Generate prints both layers.
func Generate(p *plan.Plan, options emit.Options) (emit.Files, error) {
	if !token.IsIdentifier(options.Package) || options.Package == "_" || !isASCII(options.Package) {
		return nil, fmt.Errorf("%q cannot name a Go package; give an identifier with --package", options.Package)
	}
	g := &generator{names: newNames(p), pkg: options.Package, files: emit.Files{}, sources: map[string]*jen.File{}}
	if err := g.scope.Err(); err != nil {
		return nil, err
	}
	g.files[ModuleFile] = emit.Seed("go/go.mod.txt", "MODULE", g.pkg)
	g.rawLayer()
	if p.Safe {
		g.safeLayer()
	}
	if err := g.scope.Err(); err != nil {
		return nil, err
	}
	return g.files, g.render()
}

func (g *generator) rawLayer() {
	g.fixed("raw_gate.gen.go", "gate.go.txt")
	g.fixed("raw_lp64.gen.go", "lp64.go.txt")
	g.fixed("raw_llp64.gen.go", "llp64.go.txt")
	g.rawTypes()
	g.rawCalls()
}

func (g *generator) safeLayer() {
	for _, part := range []string{"errors", "callbacks", "owned", "values"} {
		g.fixed("safe_runtime_"+part+".gen.go", part+".go.txt")
	}
	self := []string{" SELF_PARAM", "", " SELF_VALUE", ""}
	if g.plan.Self != nil {
		self[1], self[3] = ", self uintptr", ", self: C.uintptr_t(self)"
	}
	g.fixed("safe_runtime_host.gen.go", "host.go.txt", self...)
	g.fixed("safe_runtime.gen.h", "runtime.h")
	g.fixed("safe_runtime.gen.c", "runtime.c")
	g.safeShim()
	g.safeEnums()
	g.safeTypes()
	g.safeCalls()
	g.safeReceivers()
	if g.plan.Entry != nil {
		g.safeEntry()
	}
}

func (g *generator) fixed(name, template string, pairs ...string) {
	table := g.namesOf(g.plan.Table)
	g.files[name] = emit.Fixed("go/"+template, append(pairs,
		"PACKAGE", g.pkg, "MAIN_TABLE", table.handle, "MAIN_SLOTS", table.list, "MAIN_SLOT", table.slot)...)
}

// source starts a Go file. One that calls C names its shim.
func (g *generator) source(name, shim string) *jen.File {
	file := jen.NewFile(g.pkg)
	file.HeaderComment("// " + emit.Banner)
	if shim != "" {
		file.CgoPreamble(fmt.Sprintf("// #include %q", shim))
	}
	g.sources[name] = file
	return file
}

func (g *generator) render() error {
	var group sync.WaitGroup
	var lock sync.Mutex
	var failures error
	for name, source := range g.sources {
		group.Go(func() {
			var text bytes.Buffer
			err := source.Render(&text)
			lock.Lock()
			defer lock.Unlock()
			g.files[name], failures = emit.File{Content: text.Bytes()}, errors.Join(failures, err)
		})
	}
	group.Wait()
	return failures
}
