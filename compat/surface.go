package compat

import (
	"math/big"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

// Surface is one version of an ABI, as far as its source shows it.
type Surface struct {
	Header *ir.Header
	// File is where it was read from.
	File string
	// Version, Min and Entry are nil if the ABI has none. A Name is empty if no macro holds the value.
	Version, Min, Entry *ir.Constant
	shows               extent
}

type extent int

const (
	everything extent = iota
	// namesOnly has the main table's members, in one struct without types or a name of its own.
	namesOnly
	valuesOnly
)

// SurfaceOf describes a parsed header. The profile says which macros have a meaning of their own.
func SurfaceOf(header *ir.Header, file string, described *profile.Profile) *Surface {
	constants := ir.NewIndex(header).Constants
	integer := func(name string) *ir.Constant {
		if constant := constants[name]; constant != nil && constant.Value.Int != nil {
			return constant
		}
		return nil
	}
	surface := &Surface{Header: header, File: file, Version: integer(described.Version.Macro), Min: integer(described.Version.MinMacro)}
	symbol := described.Entry.Symbol
	if macro := constants[symbol]; macro != nil && macro.Value.Text != nil {
		surface.Entry = macro
	} else if symbol != "" && macro == nil {
		surface.Entry = &ir.Constant{Decl: ir.Decl{Pos: ir.Pos{File: file}}, Value: ir.Value{Text: &symbol}}
	}
	return surface
}

// isSpecial reports whether a constant is judged by a rule of its own.
func (s *Surface) isSpecial(name string) bool {
	for _, constant := range []*ir.Constant{s.Version, s.Min, s.Entry} {
		if constant != nil && constant.Name == name {
			return true
		}
	}
	return false
}

func (s *Surface) start() ir.Pos { return ir.Pos{File: s.File} }

func number(constant *ir.Constant) *big.Int { return constant.Value.Int }
