// Package cparse turns C headers into the IR. It needs no C compiler and no system headers.
package cparse

// Source is a header's decoded text. Name is its path: messages show it, and includes start from it.
type Source struct {
	Name string
	Text string
}

// Options says how to read the sources.
type Options struct {
	// Target is os/arch; empty means windows/amd64.
	Target string
	// Include has the folders that #include searches.
	Include []string
	// Define has NAME or NAME=VALUE entries.
	Define []string
	// Tables names the tables, the main one first. Without it, the table is the largest struct that
	// has the size field and function pointers.
	Tables []string
	// SizeField names the member in which a struct states its own size. Nil means struct_size, and
	// empty means that there is none.
	SizeField *string
	// ReadFile gives the decoded text of an included file, and an error that is fs.ErrNotExist if there
	// is no such file. Nil means the disk.
	ReadFile func(path string) (string, error)
}
