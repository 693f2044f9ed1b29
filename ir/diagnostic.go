package ir

import (
	"fmt"
	"strings"
)

// Pos is a place in a file. Line and Col count from 1; 0 means unknown.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Col  int    `json:"col"`
}

// String gives file:line:col, less the parts that are unknown.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Col == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col)
}

// Diagnostic is an error or a warning. Its message says what is wrong, then after "; " what to do.
type Diagnostic struct {
	Pos     Pos
	Warning bool
	Message string
}

// Errorf makes an error at pos.
func Errorf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Warningf makes a warning at pos.
func Warningf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Warning: true, Message: fmt.Sprintf(format, args...)}
}

// Error gives the line that a user sees.
func (d Diagnostic) Error() string {
	message := d.Message
	if d.Warning {
		message = "warning: " + message
	}
	if d.Pos.File == "" {
		return message
	}
	return d.Pos.String() + ": " + message
}

// Diagnostics is a list of messages, one a line.
type Diagnostics []Diagnostic

func (list Diagnostics) Error() string {
	lines := make([]string, len(list))
	for i, diagnostic := range list {
		lines[i] = diagnostic.Error()
	}
	return strings.Join(lines, "\n")
}

// Err is the list as an error, or nil if it is empty.
func (list Diagnostics) Err() error {
	if len(list) == 0 {
		return nil
	}
	return list
}
