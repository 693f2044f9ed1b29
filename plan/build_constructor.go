package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/piergen/piergen/profile"
)

func (r *receiverPlanner) planConstructors() {
	for _, name := range profile.InOrder(r.layers, r.entry.Constructors, "receivers", r.name, "constructors") {
		if p := r.planConstructor(name, r.entry.Constructors[name]); p != nil {
			r.report(p)
		}
	}
	if r.receiver.Handle == nil && len(r.entry.Constructors) == 0 {
		r.report(misfit(r.at(), "nothing makes a %s; add a constructor", r.name))
	}
}

func (r *receiverPlanner) planConstructor(name string, entry profile.Constructor) *problem {
	where := r.at("constructors", name)
	if p := checkName(where, name); p != nil {
		return p
	}
	constructor := &Constructor{Decl: r.declare(FieldKey(r.name, name), name, entry.Doc, where.pos)}
	byPath := map[string]*Expr{}
	constructor.Values = zeroExprs(r.receiver.Fields, "", byPath)
	for _, taken := range entry.Takes {
		paramName, path, renamed := strings.Cut(taken, "=")
		if !renamed {
			path, paramName = taken, taken[strings.LastIndex(taken, ".")+1:]
		}
		expr := byPath[path]
		if expr == nil || !identifier.MatchString(paramName) {
			return misfit(where, "%s cannot take %q; use one of %q", name, taken, slices.Sorted(maps.Keys(byPath)))
		}
		*expr = Expr{Kind: ExprParam, Value: expr.Value, Index: len(constructor.Params)}
		param := &Field{Decl: Decl{Name: Words(paramName), Origin: constructor.Origin}, Role: FieldVisible, Value: expr.Value}
		constructor.Params = append(constructor.Params, param)
	}
	for _, path := range slices.Sorted(maps.Keys(entry.Sets)) {
		expr := cmp.Or(byPath[path], &Expr{Value: &Value{}})
		if expr.Value.Enum == nil || expr.Value.Enum.member(entry.Sets[path]) == nil {
			return misfit(where, "%s cannot set %s to %q; name a field that is an enum, and one of its members", name, path, entry.Sets[path])
		}
		expr.Kind, expr.Member = ExprMember, expr.Value.Enum.member(entry.Sets[path])
	}
	r.receiver.Constructors = append(r.receiver.Constructors, constructor)
	return nil
}

// zeroExprs makes the zero value of each field, and files every part under its dotted path.
func zeroExprs(fields []*Field, prefix string, byPath map[string]*Expr) []*Expr {
	exprs := make([]*Expr, len(fields))
	for i, field := range fields {
		_, name, _ := strings.Cut(field.Origin.Key, ".")
		exprs[i] = &Expr{Kind: ExprZero, Value: field.Value}
		if field.Value.Kind == KindRecord {
			exprs[i].Kind, exprs[i].Fields = ExprRecord, zeroExprs(field.Value.Record.Visible(), prefix+name+".", byPath)
		}
		byPath[prefix+name] = exprs[i]
	}
	return exprs
}
