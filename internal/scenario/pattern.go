package scenario

import (
	"slices"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
)

// Pattern tests a value that the mod passed.
type Pattern func(any) bool

// membersPattern tests the parameters or fields that are written, and lets the others be anything.
func (c *checker) membersPattern(at key, shapes []*testhost.Shape, written map[string]any) Pattern {
	patterns := map[int]Pattern{}
	c.eachMember(at, shapes, written, func(at key, i int, value any) { patterns[i] = c.pattern(at, shapes[i], value) })
	return func(value any) bool {
		members, _ := value.([]any)
		for i, pattern := range patterns {
			if i >= len(members) || !pattern(members[i]) {
				return false
			}
		}
		return true
	}
}

func (c *checker) pattern(at key, shape *testhost.Shape, written any) Pattern {
	table, isTable := written.(map[string]any)
	list, isList := written.([]any)
	isText := shape.Kind == testhost.View || shape.Kind == testhost.CString || shape.Kind == testhost.Bytes
	switch {
	case shape.Kind == testhost.Struct && isTable:
		return c.membersPattern(at, shape.Fields, table)
	case shape.Kind == testhost.Array && isList:
		patterns := emit.Map(list, func(element any) Pattern { return c.pattern(at, shape.Elem, element) })
		return func(value any) bool {
			elements, _ := value.([]any)
			return slices.EqualFunc(patterns, elements, func(pattern Pattern, element any) bool { return pattern(element) })
		}
	case isText && len(table) == 1 && table["contains"] != nil:
		part := c.value(at.to("contains"), shape, table["contains"]).(string)
		return func(value any) bool {
			text, _ := value.(string)
			return strings.Contains(text, part)
		}
	}
	wanted := c.value(at, shape, written)
	return func(value any) bool { return value == wanted || value == nil && wanted == "" }
}
