package rustemit

import (
	"github.com/piergen/piergen/emit"
)

func (g *generator) safeEnums() {
	w := safeSource()
	for _, enum := range g.plan.Enums {
		name, printer := g.safe[&enum.Decl], "print_value"
		doc(w, enum.Doc, "The set is open: a value that has no name here is kept as it is.")
		w.Line("#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]")
		w.Line("#[repr(transparent)]")
		w.Linef("pub struct %s(pub %s);", name, rustScalar(enum.Scalar.Name))
		w.Blank()
		w.Open("impl %s {", name)
		for _, member := range enum.Members {
			docTight(w, emit.MemberDoc(member))
			w.Linef("pub const %s: Self = Self(%s);", g.safe[&member.Decl], member.Value)
		}
		w.Close("}")
		w.Blank()
		if enum.Flags {
			printer = "print_flags"
			w.Linef("rt::flags!(%s);", name)
		}
		w.Open("rt::named!(%s, %s, [", name, printer)
		for _, member := range enum.Distinct() {
			w.Linef("%s: %s,", g.safe[&member.Decl], quote(member.Name.Snake()))
		}
		w.Close("]);")
	}
	g.files["src/enums.rs"] = w.File()
}
