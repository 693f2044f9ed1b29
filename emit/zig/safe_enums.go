package zigemit

import (
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/plan"
)

func (g *generator) safeEnums() {
	w := safeSource()
	for _, enum := range g.plan.Enums {
		name, space := g.safe[&enum.Decl], g.spaces[enum]
		g.export("enums.zig", name, true)
		doc(w, enum.Doc)
		w.Open("pub const %s = enum(%s) {", name, zigScalar(enum.Scalar.Name))
		for _, member := range enum.Distinct() {
			docTight(w, emit.MemberDoc(member))
			w.Linef("%s = %s,", g.safe[&member.Decl], member.Value)
		}
		w.Line("_,")
		for _, member := range enum.Members {
			if member.AliasOf != nil {
				doc(w, emit.MemberDoc(member))
				w.Linef("pub const %s: %s = .%s;", g.safe[&member.Decl], name, g.safe[&member.AliasOf.Decl])
			}
		}
		integerMethods(w, space, name, zigScalar(enum.Scalar.Name))
		if enum.Flags {
			flagMethods(w, space, name)
		}
		g.nameMethodsOf(w, enum)
		w.Close("};")
	}
	g.files["src/enums.zig"] = w.File()
}

func method(w *emit.Writer, about, declaration, result string) {
	doc(w, about)
	w.Open("pub fn %s {", declaration)
	w.Linef("return %s;", result)
	w.Close("}")
}

func integerMethods(w *emit.Writer, space namespace, name, integer string) {
	number := space.inside().local("number")
	method(w, "Takes any number.", "fromInt("+number+": "+integer+") "+name, "rt.bits("+name+", "+number+")")
	method(w, "Gives the number.", "toInt(self: "+name+") "+integer, "rt.bits("+integer+", self)")
}

func flagMethods(w *emit.Writer, space namespace, name string) {
	other := space.inside().local("other")
	params := "(self: " + name + ", " + other + ": " + name + ") "
	method(w, "Gives the bits of both.", "with"+params+name, "fromInt(self.toInt() | "+other+".toInt())")
	method(w, "Whether all of the other's bits are set.", "contains"+params+"bool", "self.with("+other+") == self")
}

func (g *generator) nameMethodsOf(w *emit.Writer, enum *plan.Enum) {
	name, writer := g.safe[&enum.Decl], g.spaces[enum].inside().local("writer")
	method(w, "Gives the value's name, if it has one.", "valueName(self: "+name+") ?[]const u8", "std.enums.tagName("+name+", self)")
	method(w, "Prints the name, or else the number, for `{f}`.", "format(self: "+name+", "+writer+": *std.Io.Writer) std.Io.Writer.Error!void",
		"rt."+map[bool]string{true: "printFlags", false: "printValue"}[enum.Flags]+"("+writer+", "+quote(name)+", self)")
}
