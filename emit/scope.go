package emit

import (
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Scope keeps the identifiers of one namespace apart.
type Scope struct {
	language string
	outer    *Scope
	// names has a nil origin for the language's and the generated code's own identifiers.
	names map[string]*plan.Origin
	// keywords are taken in this scope, and in each that stems from it.
	keywords map[string]bool
	clashes  *ir.Diagnostics
}

// NewScope starts a language's outermost scope, with the identifiers that are not free in it.
func NewScope(language string, reserved ...string) *Scope {
	return (&Scope{language: language, clashes: &ir.Diagnostics{}}).Beside(reserved...)
}

// WithKeywords is Beside for identifiers that are free in no scope that stems from the result.
func (s *Scope) WithKeywords(keywords ...string) *Scope {
	scope := s.Beside()
	scope.keywords = map[string]bool{}
	for _, keyword := range keywords {
		scope.keywords[keyword] = true
	}
	return scope
}

// Beside starts a separate namespace, such as a type's members. Its clashes are reported with s's.
func (s *Scope) Beside(reserved ...string) *Scope {
	scope := &Scope{language: s.language, names: make(map[string]*plan.Origin, len(reserved)), keywords: s.keywords, clashes: s.clashes}
	for _, name := range reserved {
		scope.names[name] = nil
	}
	return scope
}

// Inside starts a scope whose locals shadow nothing in s.
func (s *Scope) Inside(reserved ...string) *Scope {
	scope := s.Beside(reserved...)
	scope.outer = s
	return scope
}

// Declare claims a name that users write against. A reserved name gains an underscore, which depends
// on no other declaration. Two declarations with one name are a clash, which Err reports.
func (s *Scope) Declare(name string, origin plan.Origin) string {
	first, taken := s.names[name]
	for s.keywords[name] || taken && first == nil {
		name += "_"
		first, taken = s.names[name]
	}
	if taken {
		*s.clashes = append(*s.clashes, ir.Errorf(origin.Pos,
			"%s and %s (%s) would both be %s in %s; rename one in piergen.toml: [rename] %q = \"other_name\"",
			origin.Key, first.Key, first.Pos, name, s.language, origin.Key))
		return name
	}
	s.names[name] = &origin
	return name
}

// Local claims a parameter's or a variable's name, adding underscores until it is free.
func (s *Scope) Local(name string) string {
	for s.Has(name) {
		name += "_"
	}
	s.names[name] = nil
	return name
}

// Has reports whether the name is taken here or in a scope around this one.
func (s *Scope) Has(name string) bool {
	for ; s != nil; s = s.outer {
		if _, taken := s.names[name]; taken || s.keywords[name] {
			return true
		}
	}
	return false
}

// Err reports the clashes in all scopes that stem from one NewScope.
func (s *Scope) Err() error { return s.clashes.Err() }

// CheckSignatureNames reports function typedefs whose trampolines would get one name.
func CheckSignatureNames(s *Scope, p *plan.Plan) {
	signatures := s.Beside()
	for _, signature := range p.Signatures {
		signatures.Declare(signature.Name.Pascal(nil), signature.Origin)
	}
}

// Args names some parameters in a scope, in the case that spell gives.
func (s *Scope) Args(args []*plan.Arg, spell func(plan.Name) string) map[*plan.Arg]string {
	named := map[*plan.Arg]string{}
	for _, arg := range args {
		named[arg] = s.Local(spell(arg.Name))
	}
	return named
}

// Identifier puts an underscore before a name that starts with a digit.
func Identifier(name string) string {
	if name[0] >= '0' && name[0] <= '9' {
		return "_" + name
	}
	return name
}

// Snake spells a name in lower case with underscores.
func Snake(name plan.Name) string { return Identifier(name.Snake()) }

// Pascal spells a name with each word capitalized.
func Pascal(name plan.Name) string { return Identifier(name.Pascal(nil)) }
