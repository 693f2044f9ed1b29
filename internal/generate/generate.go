// Package generate runs the emitters that a command asks for, and joins their files.
package generate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/emit"
	goemit "github.com/piergen/piergen/emit/go"
	"github.com/piergen/piergen/emit/markdown"
	rustemit "github.com/piergen/piergen/emit/rust"
	"github.com/piergen/piergen/emit/testhost"
	zigemit "github.com/piergen/piergen/emit/zig"
	"github.com/piergen/piergen/internal/callers"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Languages has the emitters of bindings. A new language is one more entry here.
var Languages = []emit.Language{goemit.Language, rustemit.Language, zigemit.Language}

// LanguageNames gives the names of the Languages, which are the default targets.
func LanguageNames() []string {
	return emit.Map(Languages, func(language emit.Language) string { return language.Name })
}

// TargetNames gives all that --lang takes.
func TargetNames() []string { return append(LanguageNames(), testhost.Name, markdown.Name) }

// Language finds one of the Languages.
func Language(name string) (emit.Language, bool) {
	if i := slices.Index(LanguageNames(), name); i >= 0 {
		return Languages[i], true
	}
	return emit.Language{}, false
}

// Request says what to generate.
type Request struct {
	Targets []string
	// Package is the plan's own if empty.
	Package string
	// Sources has the headers that the plan was made from.
	Sources []cparse.Source
	// Binding is the folder of a Go binding for the reference pages to look at, if any.
	Binding string
}

// Files prints each target. One goes at the top, and several each below its name.
func Files(p *plan.Plan, request Request) (emit.Files, error) {
	targets := slices.Compact(slices.Sorted(slices.Values(request.Targets)))
	results, failures := make([]emit.Files, len(targets)), make([]error, len(targets))
	var group sync.WaitGroup
	for i, target := range targets {
		group.Go(func() { results[i], failures[i] = one(p, target, request) })
	}
	group.Wait()
	// The languages mostly fail for one cause, so the first says enough.
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	if len(targets) == 1 {
		return results[0], nil
	}
	files := emit.Files{}
	for i, target := range targets {
		files.Nest(target, results[i])
	}
	return files, nil
}

func one(p *plan.Plan, target string, request Request) (emit.Files, error) {
	if language, ok := Language(target); ok {
		return language.Generate(p, emit.Options{Package: cmp.Or(request.Package, p.Package)})
	}
	switch target {
	case testhost.Name:
		return TestHost(p, request.Sources)
	case markdown.Name:
		return pages(p, request.Binding)
	}
	return nil, fmt.Errorf("there is no language %q; pick from %s", target, strings.Join(TargetNames(), ", "))
}

func pages(p *plan.Plan, binding string) (_ emit.Files, err error) {
	options := markdown.Options{Languages: Languages}
	if binding != "" {
		if options.Callers, err = callers.Find(p, binding); err != nil {
			return nil, err
		}
	}
	return markdown.Generate(p, options), nil
}

// CheckConditionals refuses a table whose layout depends on the preprocessor.
func CheckConditionals(header *ir.Header) error {
	index := ir.NewIndex(header)
	var failures []error
	for _, table := range header.Tables {
		for _, pos := range index.Structs[table.Name].Conditionals {
			failures = append(failures, ir.Errorf(pos, "%s has conditional members, so a host built with other macros has other offsets; "+
				"remove the condition, or set accept_conditionals = true in piergen.toml", table.Name))
		}
	}
	return errors.Join(failures...)
}
