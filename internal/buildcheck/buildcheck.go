// Package buildcheck lets tests hold generated bindings to each language's compiler, formatter and linter.
package buildcheck

import (
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/toolchain"
	"github.com/piergen/piergen/plan"
)

// Commands has command lines for each language. A line may start with VARIABLE=value words, and a
// formatter's must print nothing.
type Commands map[string][]string

// Quick compiles everything, layout assertions included, for 8-byte and 4-byte pointers.
var Quick = Commands{
	"go":   {"gofmt -l .", "go vet ./...", "GOARCH=386 CGO_ENABLED=1 go vet ./..."},
	"rust": {"cargo fmt --check", "cargo clippy -q --offline -- -D warnings", "RUSTDOCFLAGS=-Dwarnings cargo doc -q --offline", "cargo test -q --offline --doc"},
	"zig": {
		"zig fmt --check src", "zig test -lc -fno-emit-bin src/root.zig", "zig test -lc -fno-emit-bin -target x86-linux-gnu src/root.zig",
		"zig-newest test -lc -fno-emit-bin -target x86_64-windows-gnu src/root.zig",
	},
}

// Run generates each language from the plan, and runs its commands there. The name keeps the result apart.
func Run(t *testing.T, name string, p *plan.Plan, commands Commands) {
	for _, language := range generate.LanguageNames() {
		t.Run(language, func(t *testing.T) {
			files, err := generate.Files(p, generate.Request{Targets: []string{language}})
			fixture.Must(t, err)
			Files(t, name+"-"+language, files, commands[language]...)
		})
	}
}

// Files runs command lines in a folder that holds the files, and gives that folder.
func Files(t testing.TB, name string, files emit.Files, lines ...string) string {
	if len(lines) == 0 {
		t.Fatal("there is no command to check", name)
	}
	files[".commands"] = fixture.Text(strings.Join(lines, "\n"))
	split := func(line string) (env, words []string) {
		words = strings.Fields(line)
		first := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
		return words[:first], words[first:]
	}
	tools := emit.Map(lines, func(line string) string { _, words := split(line); return words[0] })
	return fixture.Built(t, name, files, tools, func(dir string) {
		for _, line := range lines {
			env, words := split(line)
			command := toolchain.Command(t, dir, words[0], words[1:]...)
			command.Env = append(command.Env, env...)
			if printed := toolchain.Output(t, command); strings.Contains(line, "fmt") && printed != "" {
				t.Fatalf("%s:\n%s", line, printed)
			}
		}
	})
}
