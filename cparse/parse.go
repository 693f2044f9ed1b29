package cparse

import (
	"cmp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

// reader walks cc's syntax tree. It builds types from the syntax, because cc's own types lose
// qualifiers and let undeclared names pass.
type reader struct {
	*unit
	header *ir.Header
	packs  []pragmaPack
	// varying has the constants whose value depends on the model, by name, and arrayVaries such lengths.
	varying     map[string]bool
	arrayVaries map[int]bool

	// typedefs has what a use of each typedef's name stands for.
	typedefs map[string]*typeRef
	tags     map[string]*tagged
	tagged   []*tagged
	uses     map[*ir.Type]*tagged
	aliases  map[string]*ir.Alias
	// depths counts the typedefs that each typedef is built on, one inside the other.
	depths   map[string]int
	funcs    []*ir.Func
	declared map[string]bool
	// err is the first error. The walk goes on after it, with stand-in types.
	err error
}

// Parse reads the sources as one translation unit. It gives warnings beside the result.
func Parse(sources []Source, options Options) (*ir.Header, ir.Diagnostics, error) {
	target, err := parseTarget(options.Target)
	if err != nil {
		return nil, nil, err
	}
	for _, source := range sources {
		if strings.TrimSpace(source.Text) == "" {
			return nil, nil, ir.Errorf(ir.Pos{File: source.Name}, "the file is empty; give a C header")
		}
	}
	if len(sources) == 0 {
		return nil, nil, ir.Errorf(ir.Pos{}, "there is no header to read; name one")
	}
	definitions, err := prelude(target, options.Define)
	if err != nil {
		return nil, nil, err
	}
	joined, err := join(definitions, sources, options)
	if err != nil {
		return nil, nil, err
	}
	r := newReader(joined, target)
	r.header.Doc = joined.banner(sources[0].Name)
	if err := r.read(options, sources[0].Name); err != nil {
		return nil, nil, err
	}
	return r.header, r.warnings, nil
}

func newReader(joined *unit, target ir.Target) *reader {
	return &reader{
		unit: joined,
		header: &ir.Header{
			Format: ir.Format, Target: target,
			Constants: []*ir.Constant{}, Enums: []*ir.Enum{}, Structs: []*ir.Struct{}, Aliases: []*ir.Alias{},
		},
		varying:     map[string]bool{},
		arrayVaries: map[int]bool{},
		typedefs:    map[string]*typeRef{},
		tags:        map[string]*tagged{},
		uses:        map[*ir.Type]*tagged{},
		aliases:     map[string]*ir.Alias{},
		depths:      map[string]int{},
		declared:    map[string]bool{},
	}
}

func (r *reader) read(options Options, mainFile string) error {
	ast, packs, err := r.translate(r.header.Target.Model, true)
	if err != nil {
		return err
	}
	r.packs = packs
	if r.mayVary {
		r.findVarying(ast)
	}
	r.readDeclarations(ast)
	r.readMacros(ast)
	r.nameTaggedTypes()
	if r.err != nil {
		return r.err
	}
	r.checkCalls()
	if err := r.findTables(options, mainFile); err != nil {
		return err
	}
	r.warnOfOpaqueTypes()
	sortByOrder(r.header.Constants, func(c *ir.Constant) int { return c.Order })
	sortByOrder(r.header.Structs, func(s *ir.Struct) int { return s.Order })
	sortByOrder(r.header.Skipped, func(s *ir.Skipped) int { return s.Order })
	r.renumber()
	return nil
}

func sortByOrder[T any](list []T, order func(T) int) {
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(order(a), order(b)) })
}

// renumber turns each Order from an offset, which spacing would change, into a rank.
func (r *reader) renumber() {
	var decls []*ir.Decl
	for _, each := range r.header.Enums {
		decls = append(decls, &each.Decl)
	}
	for _, each := range r.header.Structs {
		decls = append(decls, &each.Decl)
	}
	for _, each := range r.header.Aliases {
		decls = append(decls, &each.Decl)
	}
	for _, each := range r.header.Constants {
		decls = append(decls, &each.Decl)
	}
	for _, each := range r.header.Functions {
		decls = append(decls, &each.Decl)
	}
	for _, each := range r.header.Skipped {
		decls = append(decls, &each.Decl)
	}
	sortByOrder(decls, func(d *ir.Decl) int { return d.Order })
	for rank, decl := range decls {
		decl.Order = rank
	}
}

func (r *reader) fail(at cc.Node, format string, args ...any) {
	if r.err == nil {
		r.err = ir.Errorf(r.pos(r.offsetOf(at)), format, args...)
	}
}

func (r *reader) decl(name cc.Token, doc string) ir.Decl {
	offset, text := r.offsetOf(name), name.SrcStr()
	if strings.ContainsFunc(text, func(c rune) bool { return c > '~' || c == '$' || c == '\\' }) {
		r.fail(name, "the name %q is not portable to other languages; use ASCII letters, digits and underscores", text)
	}
	return ir.Decl{Name: text, Doc: doc, Pos: r.pos(offset), Order: offset}
}

func (r *reader) skip(decl ir.Decl, reason string) {
	r.header.Skipped = append(r.header.Skipped, &ir.Skipped{Decl: decl, Reason: reason})
}

// skipAloud is for what a user would expect to find in the bindings.
func (r *reader) skipAloud(decl ir.Decl, reason, advice string) {
	r.skip(decl, reason)
	r.warnings = append(r.warnings, ir.Warningf(decl.Pos, "%s is not mirrored: %s; %s", decl.Name, reason, advice))
}
