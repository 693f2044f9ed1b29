package plan

import (
	"regexp"
	"strings"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// declare names a declaration of the safe layer: from the rename table if that has key, else as given.
// Either way the name drops each of the prefixes that it starts with.
func (b *builder) declare(key, name, doc string, pos ir.Pos, prefixes ...Name) Decl {
	b.nameKeys[key] = true
	if renamed, ok := b.profile.Rename[key]; ok {
		name = renamed
	}
	words := Words(name)
	for _, prefix := range prefixes {
		words = words.without(prefix)
	}
	return Decl{Name: words, Doc: doc, Origin: Origin{Key: key, Pos: pos}}
}

func (b *builder) declareType(decl ir.Decl) Decl {
	return b.declare(decl.Name, decl.Name, decl.Doc, decl.Pos, b.prefix)
}

func (b *builder) checkRenameValues() {
	for _, key := range profile.InOrder(b.layers, b.profile.Rename, "rename") {
		if name := b.profile.Rename[key]; !identifier.MatchString(name) {
			b.report(misfit(b.at("rename", key), "%q is not an identifier; use letters, digits and underscores", name))
		}
	}
}

func (b *builder) checkRenameKeys() {
	for _, key := range profile.InOrder(b.layers, b.profile.Rename, "rename") {
		owner, member, _ := strings.Cut(key, ".")
		record := b.index.Structs[owner]
		isField := record != nil && record.Field(member) != nil
		switch {
		case b.nameKeys[key] || isField || b.index.Constants[key] != nil || b.typeNamed(key) != nil:
		case b.slots[key] != nil:
			b.report(misfit(b.at("rename", key), "a slot is renamed with its table; write %q", FieldKey(b.plan.Table.Name, key)))
		default:
			b.missing(b.at("rename", key), "declaration", key)
		}
	}
}

// checkName guards the names that a profile invents, which become identifiers.
func checkName(entry source, name string) *problem {
	if identifier.MatchString(name) {
		return nil
	}
	return misfit(entry, "%q is not an identifier; use letters, digits and underscores", name)
}
