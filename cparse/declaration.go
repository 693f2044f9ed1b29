package cparse

import (
	"cmp"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

func (r *reader) readDeclarations(ast *cc.AST) {
	var previous placed
	for list := ast.TranslationUnit; list != nil && r.err == nil; list = list.TranslationUnit {
		switch external := list.ExternalDeclaration; {
		case external.FunctionDefinition != nil:
			r.skip(r.decl(external.FunctionDefinition.Declarator.NameTok(), ""), "a function with a body")
		case external.Declaration != nil && external.Declaration.Case == cc.DeclarationDecl:
			if last := r.offsetOf(external.Declaration.Token); last > 0 {
				previous = r.place(min(cmp.Or(r.offsetOf(external.Declaration), last), last), last, previous, false)
				r.readDeclaration(external.Declaration, r.doc(previous))
			}
		}
	}
}

func (r *reader) readDeclaration(declaration *cc.Declaration, doc string) {
	specifiers := declarationSpecifiers(declaration.DeclarationSpecifiers)
	specifiers.attributes.add(declaration.AttributeSpecifierList)
	for list := declaration.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
		specifiers.attributes.add(list.AttributeSpecifierList)
		specifiers.attributes.add(list.InitDeclarator.AttributeSpecifierList)
	}
	base := r.baseType(specifiers, declaration, doc)
	for list := declaration.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
		declarator := list.InitDeclarator.Declarator
		decl := r.decl(declarator.NameTok(), doc)
		declared := r.declaredType(base, declarator, specifiers.attributes)
		switch {
		case r.declared[decl.Name]:
		case specifiers.isTypedef:
			r.addTypedef(decl, declared, specifiers.attributes)
		case declared.Kind == ir.KindFunc:
			r.header.Functions = append(r.header.Functions, &ir.Function{Decl: decl, Func: declared.Func})
		case list.InitDeclarator.Initializer != nil:
			r.skipAloud(decl, "it is a variable", "make it a macro or an enum's member if bindings need its value")
		default:
			r.skip(decl, "a variable")
		}
		r.declared[decl.Name] = true
	}
}

// typeRef is what a typedef's name stands for: a type to copy, or a struct or enum that it names.
type typeRef struct {
	plain  *ir.Type
	tagged *tagged
}

func (r *reader) addTypedef(decl ir.Decl, declared *ir.Type, attributes attributes) {
	declared.Walk(func(t *ir.Type) { r.depths[decl.Name] = max(r.depths[decl.Name], r.depths[t.Name]+1) })
	if r.depths[decl.Name] > maxNesting {
		r.err = cmp.Or[error](r.err, ir.Errorf(decl.Pos, "this is over the limit of %d typedefs built on each other; simplify it", maxNesting))
	}
	owner := r.uses[declared]
	_, isScalarName := ir.ScalarOf(decl.Name)
	switch builtIn := r.isBuiltIn(decl.Order); {
	case builtIn && isScalarName, isScalarName && r.agreesWithScalar(declared, decl.Name):
		r.typedefs[decl.Name] = &typeRef{plain: &ir.Type{Kind: ir.KindScalar, Name: decl.Name}}
	case builtIn && declared.Kind != ir.KindScalar:
		r.typedefs[decl.Name] = &typeRef{plain: unsupported(decl.Name)}
	case builtIn || isScalarName:
		r.typedefs[decl.Name] = &typeRef{plain: declared, tagged: owner}
	case owner != nil && owner.typedef == "" && !declared.Const && (attributes.layout == "" || owner.changed != ""):
		owner.typedef, owner.decl().Doc = decl.Name, cmp.Or(owner.decl().Doc, decl.Doc)
		r.typedefs[decl.Name] = &typeRef{tagged: owner}
	default:
		if attributes.layout != "" {
			declared = unsupported(decl.Name)
		}
		alias := &ir.Alias{Decl: decl, Type: declared}
		if resolved := r.resolve(declared); resolved.Kind == ir.KindUnsupported {
			r.skipAloud(decl, "its size or layout is not the same everywhere", "bindings can use it through a pointer only")
			r.typedefs[decl.Name] = &typeRef{plain: unsupported(decl.Name)}
			return
		}
		r.aliases[decl.Name], r.header.Aliases = alias, append(r.header.Aliases, alias)
		r.typedefs[decl.Name] = &typeRef{plain: &ir.Type{Kind: ir.KindAlias, Name: decl.Name}}
	}
}

// agreesWithScalar reports whether a header's own uint32_t, say, is what that name promises.
func (r *reader) agreesWithScalar(declared *ir.Type, name string) bool {
	promised, _ := ir.ScalarOf(name)
	actual, ok := ir.ScalarOf(r.resolve(declared).Name)
	model := r.header.Target.Model
	return ok && actual.Class == promised.Class && actual.Size[model] == promised.Size[model]
}

func (r *reader) resolve(t *ir.Type) *ir.Type {
	for t.Kind == ir.KindAlias {
		t = r.aliases[t.Name].Type
	}
	return t
}

func unsupported(spelling string) *ir.Type { return &ir.Type{Kind: ir.KindUnsupported, Name: spelling} }

// checkCalls marks the functions that bindings cannot call. It runs last, when all structs are defined.
func (r *reader) checkCalls() {
	for _, signature := range r.funcs {
		types := []*ir.Type{signature.Result}
		for _, param := range signature.Params {
			types = append(types, param.Type)
		}
		for _, each := range types {
			resolved := r.resolve(each)
			if owner := r.uses[resolved]; resolved.Kind == ir.KindUnsupported || owner != nil && owner.record != nil && !owner.record.HasLayout() {
				signature.Unsupported = cmp.Or(signature.Unsupported, "it passes a "+resolved.Name+", which has no exact mirror")
			}
		}
	}
}
