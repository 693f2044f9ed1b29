// Package templates has the fixed text of each language's output. A file reads as its language, and has
// words in capitals where the generator fills something in.
package templates

import (
	"embed"
	"strings"
)

//go:embed go rust zig testhost
var files embed.FS

// Text gives a file, with each placeholder of the pairs replaced by its value.
func Text(name string, pairs ...string) string {
	text, err := files.ReadFile(name)
	if err != nil {
		panic(err) // Names are constants, and tests print every file.
	}
	return strings.NewReplacer(pairs...).Replace(string(text))
}
