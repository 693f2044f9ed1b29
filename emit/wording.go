package emit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// WrapperDocs gives the paragraphs of a wrapper's doc comment. The language's own sentences join the notes.
func WrapperDocs(wrapper *plan.Func, own ...string) []string {
	return callDocs(wrapper.Doc, wrapper, own)
}

// MethodDocs is WrapperDocs for a receiver's method.
func MethodDocs(method *plan.Method, own ...string) []string {
	return callDocs(method.Doc, method.Func, own)
}

func callDocs(doc string, wrapper *plan.Func, own []string) []string {
	source := fmt.Sprintf("Slot %d, %s.", wrapper.Slot.Ordinal, wrapper.Slot.Name)
	return []string{doc, Wrap(source, strings.Join(wrapper.Notes, " "), strings.Join(own, " "))}
}

// MemberDoc gives an enum member's doc comment, which is never empty.
func MemberDoc(member *plan.Member) string {
	return cmp.Or(member.Doc, fmt.Sprintf("The header's %s.", member.Source()))
}

// Refusals has what an entry point reports when the handshake fails.
type Refusals struct {
	Short string
	// The host's version goes between the two parts of Version.
	Version [2]string
	// NeedsClient and NeedsServer are from a mod that was built for that side.
	NeedsClient, NeedsServer string
}

// RefusalsOf words the refusals. The option is how the language builds a mod for a client.
func RefusalsOf(entry *plan.Entry, option string) Refusals {
	const start = "the mod cannot load: "
	refusals := Refusals{
		Short:       start + "the host's table is too short; update the host",
		NeedsClient: start + "it was built for a client and the host is a server; build it without " + option,
		NeedsServer: start + "it was built for a server and the host is a client; build it with " + option,
	}
	if entry.Version != nil {
		refusals.Version = [2]string{
			fmt.Sprintf(start+"it needs ABI version %s and the host has version ", entry.Version.Value),
			"; update the host, or generate the bindings from the host's header",
		}
	}
	return refusals
}

// StructDocs gives the paragraphs of a struct's doc comment.
func StructDocs(record *ir.Struct) []string {
	if record.Opaque != "" {
		return []string{record.Doc, Wrap("It is opaque, and only for use through pointers:", record.Opaque+".")}
	}
	return []string{record.Doc}
}

// SlotNote is the sentence that gives a slot's ordinal and what its first gate needs.
func SlotNote(table *ir.Table, slot *ir.Slot) string {
	if table.SizeField == "" {
		return fmt.Sprintf("Slot %d; needs a slot count of %d.", slot.Ordinal, slot.Ordinal+1)
	}
	return fmt.Sprintf("Slot %d; needs a %s of %d (%d with 4-byte pointers).",
		slot.Ordinal, table.SizeField, slot.MinStructSizes[ir.LLP64], slot.MinStructSizes[ir.ILP32])
}
