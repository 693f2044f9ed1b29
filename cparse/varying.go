package cparse

import (
	"fmt"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

// figures has the value of each constant by its name, and of each array length by its offset.
type figures struct {
	*unit
	named   map[string]string
	lengths map[int]string
}

// findVarying evaluates the header for the other models too. One generated file serves all of them, so
// it cannot hold a figure on which they differ.
func (r *reader) findVarying(ast *cc.AST) {
	own := r.figuresOf(ast)
	for _, model := range ir.Models {
		if model == r.header.Target.Model {
			continue
		}
		otherAST, _, err := r.translate(model, false)
		if err != nil {
			continue // The header does not build for that model, so no figure can be wrong there.
		}
		other := r.figuresOf(otherAST)
		for name, value := range own.named {
			r.varying[name] = r.varying[name] || other.named[name] != value
		}
		for offset, value := range own.lengths {
			r.arrayVaries[offset] = r.arrayVaries[offset] || other.lengths[offset] != value
		}
	}
}

func (r *reader) skipVarying(decl ir.Decl) {
	r.skipAloud(decl, "its value depends on the width of a pointer or a long", "write it with fixed-width types if bindings need it")
}

func (u *unit) figuresOf(ast *cc.AST) figures {
	f := figures{u, map[string]string{}, map[int]string{}}
	for name, macro := range ast.Macros {
		if constant := macroConstant(macro); constant != nil {
			f.named[name] = constant.Value.String()
		}
	}
	for name, nodes := range ast.Scope.Nodes {
		for _, node := range nodes {
			if enumerator, ok := node.(*cc.Enumerator); ok {
				f.named[name] = fmt.Sprint(enumerator.Value())
			} else if declarator, ok := node.(*cc.Declarator); ok {
				f.addLengths(declarator)
			}
		}
	}
	for record := range ast.Structs {
		f.addFields(record)
	}
	for record := range ast.Unions {
		f.addFields(record)
	}
	return f
}

func (f figures) addFields(record interface {
	NumFields() int
	FieldByIndex(int) *cc.Field
},
) {
	for i := range record.NumFields() {
		if field := record.FieldByIndex(i); field != nil {
			f.addLengths(field.Declarator())
		}
	}
}

func (f figures) addLengths(declarator *cc.Declarator) {
	if declarator == nil {
		return
	}
	for direct := declarator.DirectDeclarator; direct != nil; direct = direct.DirectDeclarator {
		if length := direct.AssignmentExpression; length != nil {
			f.lengths[f.offsetOf(length)] = fmt.Sprint(length.Value())
		}
		f.addLengths(direct.Declarator)
	}
}
