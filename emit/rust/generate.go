// Package rustemit prints a plan as one Rust crate: a no_std raw layer, and a safe layer that needs std.
package rustemit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/mdtext"
	"github.com/piergen/piergen/plan"
)

// Language is the Rust emitter.
var Language = emit.Language{Name: "rust", Title: "Rust", Generate: Generate, NewMod: newMod, Signatures: signatures}

var (
	crateName            = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)
	lineStartsWithMarkup = regexp.MustCompile(`\n([^A-Za-z0-9(]|[0-9]+[.)])`)
)

type generator struct {
	*names
	files emit.Files
}

// Generate prints both layers.
func Generate(p *plan.Plan, options emit.Options) (emit.Files, error) {
	if !crateName.MatchString(options.Package) {
		return nil, fmt.Errorf("%q cannot name a Rust crate; give an identifier with --package", options.Package)
	}
	g := &generator{newNames(p), emit.Files{"Cargo.toml": emit.Seed("rust/Cargo.toml.txt", "PACKAGE", options.Package)}}
	if err := g.scope.Err(); err != nil {
		return nil, err
	}
	g.files["src/gate.rs"] = emit.Fixed("rust/gate.rs")
	g.rawTypes()
	g.rawCalls()
	if p.Safe {
		g.runtime()
		g.safeEnums()
		g.safeTypes()
		g.glue()
		g.safeCalls()
		g.safeReceivers()
	}
	if p.Entry != nil {
		g.safeEntry()
	}
	g.root()
	return g.files, g.scope.Err()
}

func (g *generator) root() {
	w, table := emit.NewSource(), g.raw[g.plan.Table.Name]
	w.Linef("//! Guarded bindings to the function table `%s`.", g.plan.Table.Name)
	w.Blank()
	w.Line(`#![cfg_attr(not(feature = "std"), no_std)]`)
	w.Line("// The header decides on names and signatures, and on which helpers are used.")
	w.Line("#![allow(dead_code, unused_imports, unused_macros, unused_unsafe)]")
	w.Line("#![allow(clippy::len_without_is_empty, clippy::new_ret_no_self)]")
	w.Line("#![allow(clippy::should_implement_trait, clippy::wrong_self_convention)]")
	w.Line("#![allow(clippy::too_many_arguments, clippy::type_complexity)]")
	w.Line("#![allow(clippy::disallowed_names, clippy::just_underscores_and_digits)]")
	w.Blank()
	w.Line("// rustfmt leaves the modules alone, so that no rustfmt.toml can make them differ from piergen's.")
	declare := func(safe bool, declarations ...string) {
		for _, declaration := range declarations {
			if safe {
				w.Line(`#[cfg(feature = "std")]`)
			}
			w.Line("#[rustfmt::skip]")
			w.Line(declaration + ";")
		}
		w.Blank()
	}
	declare(false, "pub mod gate", "pub mod raw", "mod raw_calls", "mod raw_layout")
	if g.plan.Safe {
		declare(true, "mod calls", "mod enums", "mod glue", "mod methods", "mod runtime", "mod types")
		declare(true, "pub use {enums::*, methods::*, runtime::{Error, Host, MainThread, Result}, types::*}")
	}
	if g.plan.Entry != nil {
		declare(true, "mod entry", "pub use {entry::*, runtime::Mod}")
	}
	for _, kind := range [][2]string{{"Slot", "A slot of the main table."}, {"Table", "The main table, with a guarded call for each slot."}} {
		w.Blank()
		w.Line("/// " + kind[1])
		w.Line("#[rustfmt::skip]")
		w.Linef("pub type %s = gate::%[1]s<raw::%s>;", kind[0], table)
	}
	g.files["src/lib.rs"] = w.File()
}

func (g *generator) runtime() {
	fills := map[string][]string{"host": {" SELF_PARAM", "", "SELF_VALUE", "0"}}
	if self := g.plan.Self; self != nil {
		fills["host"] = []string{" SELF_PARAM", ", this: " + g.rawType(self, "crate::raw::"), "SELF_VALUE", "this as usize"}
	}
	parts := []string{"error", "host", "lifecycle", "names", "owned", "registry", "values"}
	if view := g.plan.View; view != nil {
		parts = append(parts, "view")
		fills["view"] = []string{"VIEW_TYPE", g.raw[view.Struct.Name], "VIEW_PTR", g.fields[view.Ptr], "VIEW_LEN", g.fields[view.Len]}
	}
	w := emit.NewSource()
	for _, part := range parts {
		g.files["src/runtime/"+part+".rs"] = emit.Fixed("rust/"+part+".rs", fills[part]...)
		w.Linef("mod %s;", part)
	}
	w.Blank()
	for _, part := range parts {
		w.Linef("pub(crate) use %s::*;", part)
	}
	w.Line("pub use {error::{Error, Result}, host::{Host, MainThread}, lifecycle::Mod};")
	g.files["src/runtime/mod.rs"] = w.File()
}

// safeSource starts a module of the safe layer.
func safeSource() *emit.Writer {
	w := emit.NewSource()
	w.Line("use core::ffi::*;")
	w.Blank()
	w.Line("use crate::gate::{by_model, by_pointer, to_size};")
	w.Line("use crate::runtime as rt;")
	w.Line("use crate::*;")
	w.Blank()
	return w
}

// doc writes a doc comment after an empty line. rustdoc reads Markdown, so the text is escaped.
func doc(w *emit.Writer, paragraphs ...string) {
	w.Blank()
	docTight(w, paragraphs...)
}

func docTight(w *emit.Writer, paragraphs ...string) {
	w.Comment("/// ", emit.DocLines(emit.Map(paragraphs, markdown)...))
}

// markdown keeps the line breaks of prose that needs no escaping and starts no list.
func markdown(text string) string {
	if mdtext.IsProse(text) {
		return text
	}
	escaped := mdtext.Paragraphs(text)
	if !lineStartsWithMarkup.MatchString(text) && escaped == strings.ReplaceAll(text, "\n", " ") {
		return text
	}
	return escaped
}
