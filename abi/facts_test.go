package abi_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// rows reads a table of facts about the published header. They were not taken from abi.h or pier.toml,
// so they hold both to account.
func rows(t *testing.T, name string) [][]string {
	reader := csv.NewReader(strings.NewReader(fixture.Read(t, "testdata", name)))
	reader.Comma = '\t'
	all, err := reader.ReadAll()
	fixture.Must(t, err)
	return all[1:]
}

func same(t *testing.T, subject string, got, want any) {
	t.Helper()
	if squeeze := func(v any) string { return strings.ReplaceAll(fmt.Sprint(v), " ", "") }; squeeze(got) != squeeze(want) {
		t.Errorf("%s is %v, want %v", subject, got, want)
	}
}

func spell(index *ir.Index, signature *ir.Func) []string {
	var params []string
	for _, param := range signature.Params {
		params = append(params, param.Name+":"+index.Declare(param.Type, ""))
	}
	return []string{index.Declare(signature.Result, ""), strings.Join(params, ",")}
}

func TestTheHeaderHasThePublishedSlots(t *testing.T) {
	p, facts := fixture.Pier(t), rows(t, "slots.tsv")
	same(t, "the slot count", len(p.Table.Slots), len(facts))
	same(t, "the table's size", p.Index.Structs[p.Table.Name].Sizes, ir.PerModel{1624, 1624, 820, 820})
	for i, slot := range p.Table.Slots {
		same(t, slot.Name, []any{slot.Ordinal, slot.Offset, slot.Name}, facts[i][:3])
		same(t, slot.Name, spell(p.Index, slot.Func), facts[i][3:5])
	}
}

func TestTheHeaderHasThePublishedConstants(t *testing.T) {
	p, facts := fixture.Pier(t), rows(t, "constants.tsv")
	same(t, "the count", len(p.Header.Constants), len(facts))
	for _, fact := range facts {
		constant := p.Index.Constants[fact[1]]
		same(t, fact[1], constant.Enum, strings.TrimPrefix(fact[0], "macro"))
		same(t, fact[1], strings.Trim(constant.Value.String(), `"`), fact[2])
	}
}

func TestTheHeaderHasThePublishedTypes(t *testing.T) {
	index := fixture.Pier(t).Index
	for _, fact := range rows(t, "types.tsv") {
		switch kind, name := fact[0], fact[1]; kind {
		case "struct":
			var fields []string
			for _, field := range index.Structs[name].Fields {
				fields = append(fields, field.Name+":"+index.Declare(field.Type, ""))
			}
			same(t, name, strings.Join(fields, ","), fact[3])
		case "alias":
			same(t, name, index.Declare(index.Aliases[name].Type, ""), fact[2])
		default:
			same(t, name, spell(index, index.FuncOf(index.Aliases[name].Type)), fact[2:4])
		}
	}
}

func TestThePlanHasThePublishedMeanings(t *testing.T) {
	p := fixture.Pier(t)
	checks := map[string]plan.Check{
		"none": plan.CheckNever, "value": plan.CheckNever, "ok": plan.CheckZero, "answer": plan.CheckZero, "fail=0": plan.CheckZero,
		"fail=NULL": plan.CheckZero, "fail<0": plan.CheckNegative, "code": plan.CheckNonZero, "found-field": plan.CheckNotFound,
	}
	for _, fact := range rows(t, "slots.tsv") {
		name, wrapper := fact[2], p.Func(fact[2])
		result, status, hasStatus := strings.Cut(fact[6], ":")
		same(t, name, []any{wrapper.Thread, wrapper.Result.Check, wrapper.Provisional}, []any{fact[5], checks[result], false})
		if failure, ok := map[string]plan.Failure{"ok": plan.FailureRefused, "answer": plan.FailureNoAnswer}[result]; ok {
			same(t, name, wrapper.Result.Failure, failure)
		}
		if hasStatus && !isEnum(wrapper.Result.Status, status) {
			t.Errorf("%s lacks the status %s", name, status)
		}
		for entry := range strings.FieldsSeq(fact[7]) {
			param, roles, _ := strings.Cut(entry, "=")
			arg := wrapper.Args[slices.IndexFunc(wrapper.Args, func(arg *plan.Arg) bool { return arg.C.Name == param })]
			for role := range strings.SplitSeq(roles, ",") {
				if !hasRole(p, wrapper, arg, role) {
					t.Errorf("%s: %s is not %s", name, param, role)
				}
			}
		}
	}
}

func isEnum(enum *plan.Enum, name string) bool {
	first := enum.Members[0].Constant
	return first.Enum == name || strings.HasPrefix(first.Name, name)
}

func hasRole(p *plan.Plan, wrapper *plan.Func, arg *plan.Arg, role string) bool {
	switch kind, operand, _ := strings.Cut(role, ":"); kind {
	case "one", "maybe":
		return wrapper.Result.Text == arg && len(wrapper.Outputs) == 0 || wrapper.OutputOf(arg).Count == plan.Count(kind)
	case "many", "unstated":
		return arg.Role == plan.RoleStream || wrapper.OutputOf(arg).Count == plan.CountMany
	case "optional":
		return arg.Optional || arg.Role == plan.RoleSink
	case "on-failure":
		return wrapper.Result.Text == arg || arg.Role == plan.RoleInOut
	case "caller-sets-struct_size":
		return arg.Value.Record.Size != nil
	case "binary":
		return arg.Role == plan.RoleIn && arg.Value.Kind == plan.KindBytes || wrapper.OutputOf(arg).Value.Kind == plan.KindBytes
	case "len":
		return strings.TrimSuffix(fmt.Sprintf("%s*%d", wrapper.Args[arg.Value.Length.Of].C.Name, arg.Value.Length.Factor), "*1") == operand
	case "once", "forever":
		return wrapper.Keep == plan.Keep(kind)
	case "until":
		return wrapper.Opens().Closer == p.Func(operand)
	case "no-user":
		return wrapper.NoUser
	}
	return regexp.MustCompile(`^(Pier|PIER_)`).MatchString(role) && isEnum(arg.Value.Enum, role)
}
