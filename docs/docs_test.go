package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
)

// A comment above a block says how it is checked: "run", "file: NAME" to save it for later commands, or
// "from: PATH" for an excerpt of a file that other tests compile.
var block = regexp.MustCompile("(?ms)^(?:<!-- (run|file|from):? ?(\\S*) -->\n)?```(\\w+)\n(.*?)^```$")

func eachPage(t *testing.T, check func(t *testing.T, path, text string)) {
	paths, err := filepath.Glob("*.md")
	fixture.Must(t, err)
	for _, path := range append(paths, "../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, path, fixture.Read(t, path)) })
	}
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestSnippetsComeFromCompiledFiles(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for _, found := range block.FindAllStringSubmatch(text, -1) {
			switch how, source, language, body := found[1], found[2], found[3], found[4]; {
			case how == "from" && !strings.Contains(words(fixture.Read(t, "..", source)), words(body)):
				t.Errorf("%s lacks:\n%s", source, body)
			case how == "" && !slices.Contains([]string{"sh", "text", "yaml"}, language):
				t.Errorf("nothing checks:\n%s", body)
			}
		}
	})
}

// Each page's commands run in one folder. What it shows as their output must be part of it, in order.
func TestCommandsPrintWhatThePagesShow(t *testing.T) {
	bin := filepath.Dir(fixture.Piergen(t))
	fixture.Tree(t, "../examples")
	eachPage(t, func(t *testing.T, _, text string) {
		script, shown := "set -e\n", []string(nil)
		for _, found := range block.FindAllStringSubmatch(text, -1) {
			switch found[1] {
			case "file":
				script += "cat >" + found[2] + " <<'END'\n" + found[4] + "END\n"
			case "run":
				for line := range strings.Lines(found[4]) {
					if command, ok := strings.CutPrefix(line, "$ "); !ok {
						shown = append(shown, strings.TrimSpace(line))
					} else {
						script += "set +e; " + strings.TrimSpace(command) + " || exit; set -e\n"
					}
				}
			}
		}
		for word, program := range map[string]string{"piergen run": "cc", "--binding": "cc", "cargo ": "cargo", "sqlite3 ": "sqlite3", "git ": "git"} {
			if strings.Contains(script, word) {
				toolchain.Need(t, program)
			}
		}
		shell := toolchain.Command(t, t.TempDir(), "bash", "-c", script)
		shell.Env = append(shell.Env, "PATH="+bin+":"+os.Getenv("PATH"), "PIERGEN="+fixture.Root(), "GOFLAGS=-buildvcs=false",
			"GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
		rest := toolchain.Output(t, shell)
		for _, line := range shown {
			_, after, found := strings.Cut(rest, line)
			if !found {
				t.Fatalf("%q is not in:\n%.3000s", line, rest)
			}
			rest = after
		}
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(path), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if link[2] != "" && !strings.Contains(strings.ToLower(fixture.Read(t, target)), "# "+strings.ReplaceAll(link[2], "-", " ")+"\n") {
				t.Errorf("%s has no heading %s", target, link[2])
			}
		}
	})
}
