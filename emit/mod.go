package emit

import (
	"strings"
	"unicode"
)

// Mod is a new mod project.
type Mod struct {
	// Files has the author's files as seeds, and the bindings below Bindings.
	Files    Files
	Bindings string
	// Build is the command that builds it, and Output the library that this writes on Linux.
	Build, Output string
	// DLL is the library's file name on Windows.
	DLL string
}

// Hello is the line that a new mod logs.
func Hello(language string) string { return "hello from " + language }

// ProjectName makes a folder's name fit for a module, a crate or a library.
func ProjectName(folder string) string {
	name := strings.Trim(strings.Map(func(r rune) rune {
		if r == '_' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, folder), "-")
	if name == "" || !unicode.IsLetter(rune(name[0])) {
		return strings.TrimSuffix("mod-"+name, "-")
	}
	return name
}
