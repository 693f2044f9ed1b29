// Package profile reads piergen.toml: the settings of a project, and what C cannot say about its ABI.
package profile

import "github.com/piergen/piergen/ir"

// Format is the version of the file's format.
const Format = 1

// Config is one piergen.toml. Paths in it are as written, relative to the file's folder.
type Config struct {
	Format int `toml:"format"`
	Input
	Generate Generate `toml:"generate"`
	Compat   Compat   `toml:"compat"`
	Profile

	// Where gives the position of each key.
	Where Positions `toml:"-"`
}

// Input says which header to read, and how.
type Input struct {
	// Headers are read in order, as one translation unit.
	Headers []string `toml:"headers"`
	Include []string `toml:"include"`
	// Define has NAME or NAME=VALUE entries.
	Define []string `toml:"define"`
	Target string   `toml:"target"`
	// Tables has the main table first.
	Tables []string `toml:"tables"`
	// SizeField names the member in which a table or a growing struct states its size. Nil means
	// struct_size, and empty means that there is none.
	SizeField *string `toml:"size_field"`
	// AcceptConditionals lets a table have members under #if.
	AcceptConditionals bool `toml:"accept_conditionals"`
	// Lock is the lock file that generate checks first.
	Lock string `toml:"lock"`
}

// Generate has the defaults of the generate command.
type Generate struct {
	Lang    []string `toml:"lang"`
	Out     string   `toml:"out"`
	Package string   `toml:"package"`
	Strict  bool     `toml:"strict"`
	// Binding is the folder of a Go binding whose hand-written functions the reference pages list.
	Binding string `toml:"binding"`
}

// Compat has the settings of diff, lock and lint.
type Compat struct {
	Waive []Waiver `toml:"waive"`
}

// Waiver accepts one finding.
type Waiver struct {
	Rule   string `toml:"rule"`
	Name   string `toml:"name"`
	Reason string `toml:"reason"`
	Pos    ir.Pos `toml:"-"`
}
