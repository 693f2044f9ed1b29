// Package callers finds the hand-written functions of a Go binding that reach each slot.
package callers

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	goemit "github.com/piergen/piergen/emit/go"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// graph has, for each function by its full name, the hand-written functions that mention it.
type graph struct {
	users map[string][]string
	// shown has the names of the hand-written functions, and slots the slot of each generated one.
	shown     map[string]string
	slots     map[string]*ir.Slot
	generated map[string]*ir.Slot
}

// Find loads the packages in and below dir. A function reaches a slot if it mentions a generated method that
// calls it, or another hand-written function that reaches it. Calls through an interface are not followed.
func Find(p *plan.Plan, dir string) (map[*ir.Slot][]string, error) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax}, "./...")
	if err != nil {
		return nil, fmt.Errorf("the Go binding in %s does not load; name a folder of a Go module: %w", dir, err)
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("%s has no Go package; name the binding's folder", dir)
	}
	g := &graph{map[string][]string{}, map[string]string{}, map[string]*ir.Slot{}, goemit.SlotsByMethod(p)}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("the Go binding in %s does not compile; generate it and mend it first: %w", dir, pkg.Errors[0])
		}
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				if function, ok := decl.(*ast.FuncDecl); ok {
					g.add(pkg, function)
				}
			}
		}
	}
	return g.reach(), nil
}

func (g *graph) add(pkg *packages.Package, decl *ast.FuncDecl) {
	isGenerated := func(function *types.Func) bool {
		return strings.HasSuffix(pkg.Fset.Position(function.Pos()).Filename, goemit.Suffix)
	}
	own, ok := pkg.TypesInfo.Defs[decl.Name].(*types.Func)
	if !ok || isGenerated(own) {
		return
	}
	g.shown[own.FullName()] = pkg.Name + "." + shortName(own)
	ast.Inspect(decl, func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		if used, ok := pkg.TypesInfo.Uses[name].(*types.Func); ok {
			key := used.Origin().FullName()
			g.users[key] = append(g.users[key], own.FullName())
			if slot := g.generated[shortName(used)]; slot != nil && isGenerated(used) {
				g.slots[key] = slot
			}
		}
		return true
	})
}

func shortName(function *types.Func) string {
	receiver := function.Signature().Recv()
	if receiver == nil {
		return function.Name()
	}
	owner := types.TypeString(receiver.Type(), func(*types.Package) string { return "" })
	return strings.TrimPrefix(owner, "*") + "." + function.Name()
}

func (g *graph) reach() map[*ir.Slot][]string {
	reached := map[*ir.Slot][]string{}
	for start, slot := range g.slots {
		seen := map[string]bool{}
		for queue := slices.Clone(g.users[start]); len(queue) > 0; queue = queue[1:] {
			if !seen[queue[0]] {
				seen[queue[0]], queue = true, append(queue, g.users[queue[0]]...)
			}
		}
		for function := range seen {
			reached[slot] = append(reached[slot], g.shown[function])
		}
		reached[slot] = slices.Compact(slices.Sorted(slices.Values(reached[slot])))
	}
	return reached
}
