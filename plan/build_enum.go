package plan

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

func (b *builder) planEnums() {
	for _, declared := range b.plan.Header.Enums {
		entry := b.profile.Enums[declared.Name]
		if len(entry.Values) > 0 || len(entry.Macros) > 0 {
			b.report(misfit(b.at("enums", declared.Name), "the header already gives the members of %s; remove values and macros", declared.Name))
		}
		enum := &Enum{Decl: b.declareType(declared.Decl), Scalar: declared.Type, Flags: entry.Flags}
		enum.Doc = cmp.Or(entry.Doc, enum.Doc)
		for _, constant := range b.index.Members[declared.Name] {
			enum.Members = append(enum.Members, b.constantMember(enum, entry, constant))
		}
		b.addEnum(declared.Name, enum)
	}
	for _, name := range profile.InOrder(b.layers, b.profile.Enums, "enums") {
		if b.index.Enums[name] == nil {
			b.planProfileEnum(name, b.profile.Enums[name])
		}
	}
}

func (b *builder) planProfileEnum(name string, entry profile.Enum) {
	where := b.at("enums", name)
	if p := checkName(where, name); p != nil {
		b.report(p)
		return
	}
	if (len(entry.Values) == 0) == (len(entry.Macros) == 0) {
		b.report(misfit(where, "%s is no enum of the header; give it either values or macros", name))
		return
	}
	enum := &Enum{Decl: b.declare(name, name, entry.Doc, where.pos, b.prefix), Flags: entry.Flags}
	enum.Members = slices.Concat(b.valueMembers(name, entry), b.macroMembers(name, enum, entry))
	if len(enum.Members) == 0 {
		return
	}
	holders := []*ir.Type{b.typeNamed("int32_t"), b.typeNamed("uint32_t"), b.typeNamed("int64_t"), b.typeNamed("uint64_t")}
	if alias := b.index.Aliases[name]; alias != nil {
		if !b.isInteger(alias.Type) {
			b.report(misfit(where, "%s is not an integer type, so it cannot be an enum; pick another name", name))
			return
		}
		enum.Doc, holders = cmp.Or(entry.Doc, alias.Doc), []*ir.Type{b.scalarBehind(alias.Type)}
	}
	holder := slices.IndexFunc(holders, func(t *ir.Type) bool { return b.strayMember(enum, t) == nil })
	if holder < 0 {
		b.report(misfit(where, "the members of %s do not fit one integer type; check their values", name))
		return
	}
	enum.Scalar = holders[holder]
	b.addEnum(name, enum)
}

func (b *builder) valueMembers(enum string, entry profile.Enum) []*Member {
	var members []*Member
	for _, name := range profile.InOrder(b.layers, entry.Values, "enums", enum, "values") {
		where := b.at("enums", enum, "values", name)
		if p := checkName(where, name); p != nil {
			b.report(p)
			continue
		}
		value := ir.Value{Int: big.NewInt(entry.Values[name])}
		members = append(members, &Member{Decl: b.declare(FieldKey(enum, name), name, "", where.pos), Value: value})
	}
	return members
}

func (b *builder) macroMembers(name string, enum *Enum, entry profile.Enum) []*Member {
	var members []*Member
	for _, constant := range b.plan.Header.Constants {
		if constant.Value.Int != nil && profile.Matches(entry.Macros, constant.Name) {
			members = append(members, b.constantMember(enum, entry, constant))
		}
	}
	for _, pattern := range entry.Macros {
		if !slices.ContainsFunc(members, func(m *Member) bool { return profile.Matches([]string{pattern}, m.Constant.Name) }) {
			b.missing(b.at("enums", name, "macros"), "integer constant", pattern)
		}
	}
	return members
}

// constantMember takes what a name drops from the profile and the enum's own name, never from the
// other members, so that an appended member renames none.
func (b *builder) constantMember(enum *Enum, entry profile.Enum, constant *ir.Constant) *Member {
	member := &Member{Decl: b.declare(constant.Name, constant.Name, constant.Doc, constant.Pos), Value: constant.Value, Constant: constant}
	short, tagWords := member.Name.without(b.prefix), b.profile.MemberTagWords
	switch {
	case entry.Prefix != "":
		member.Name = member.Name.without(Words(entry.Prefix))
	case tagWords > 0 && len(short) > tagWords && len(short) < len(member.Name):
		member.Name = short.without(short[:tagWords])
	default:
		member.Name = short.without(enum.Name)
	}
	return member
}

func (b *builder) addEnum(name string, enum *Enum) {
	firstWith := map[string]*Member{}
	for _, member := range enum.Members {
		value := member.Value.String()
		if member.AliasOf = firstWith[value]; member.AliasOf == nil {
			firstWith[value] = member
		}
	}
	b.enums[name] = enum
	b.plan.Enums = append(b.plan.Enums, enum)
}

// strayMember finds a member whose value the integer type cannot hold.
func (b *builder) strayMember(enum *Enum, t *ir.Type) *Member {
	for _, member := range enum.Members {
		if !b.fits(member.Value.Int, t) {
			return member
		}
	}
	return nil
}

// member finds a member by its short name or by its constant's.
func (e *Enum) member(name string) *Member {
	for _, member := range e.Members {
		if member.Name.Snake() == name || member.Constant != nil && member.Constant.Name == name {
			return member
		}
	}
	return nil
}
