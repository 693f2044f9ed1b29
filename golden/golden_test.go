package golden_test

import (
	"bytes"
	"flag"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/buildcheck"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/output"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func generated(t *testing.T, header string, targets ...string) emit.Files {
	request := generate.Request{Targets: targets, Sources: []cparse.Source{{Name: abi.HeaderName, Text: abi.Header}}}
	files, err := generate.Files(fixture.Plan(t, header, ""), request)
	fixture.Must(t, err)
	return files
}

func TestGoldenFilesAreCurrent(t *testing.T) {
	files := generated(t, abi.Header, generate.TargetNames()...)
	changes, err := output.Compare(".", files)
	fixture.Must(t, err)
	for name, file := range files {
		if file.Seed && !slices.ContainsFunc(changes, func(c output.Change) bool { return c.Path == name }) && fixture.Read(t, name) != string(file.Content) {
			changes = append(changes, output.Change{Path: name, Old: []byte(fixture.Read(t, name)), New: file.Content})
		}
	}
	if *update {
		fixture.Must(t, output.Apply(changes))
	} else if len(changes) > 0 {
		var diff strings.Builder
		fixture.Must(t, output.Diff(&diff, changes))
		t.Errorf("run go test ./golden -update, and read the diff:\n%.4000s", diff.String())
	}
}

func TestGoldenFilesBuild(t *testing.T) {
	buildcheck.Run(t, "golden", fixture.Pier(t), buildcheck.Commands{
		"go": append(buildcheck.Quick["go"], "go vet -tags pier_client,pier_no_entry ./..."),
		"rust": append(buildcheck.Quick["rust"], "cargo test -q --offline",
			"cargo clippy -q --offline --no-default-features -- -D warnings", "cargo clippy -q --offline --all-features -- -D warnings"),
		"zig": append(buildcheck.Quick["zig"], "zig fmt --check .", "zig-newest fmt --check .", "zig build test", "zig-newest build test"),
	})
	t.Run("testhost", func(t *testing.T) {
		files := generated(t, abi.Header, "testhost")
		sources := slices.DeleteFunc(files.Paths(), func(name string) bool { return path.Ext(name) != ".c" })
		buildcheck.Files(t, "golden-testhost", files, "gcc -std=c11 -Wall -Wextra -Werror -pthread "+strings.Join(sources, " ")+" -ldl")
	})
}

func TestTheGoPackageSurvivesVendoring(t *testing.T) {
	files := emit.Files{
		"go.mod":  fixture.Text("module user\n\ngo 1.24\n\nrequire pier v0.0.0\n\nreplace pier => ./pier\n"),
		"main.go": fixture.Text("package main\n\nimport _ \"pier\"\n\nfunc main() {}\n"),
	}
	files.Nest("pier", generated(t, abi.Header, "go"))
	buildcheck.Files(t, "golden-vendor", files, "go mod vendor", "rm -r pier", "go build -mod=vendor -buildmode=c-shared -o mod.so .")
}

func TestEveryLinkOfThePagesLeadsSomewhere(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithParserOptions(parser.WithAutoHeadingID()), goldmark.WithRendererOptions(html.WithUnsafe()))
	pages := map[string]string{}
	for name, file := range generated(t, abi.Header, "markdown") {
		var rendered bytes.Buffer
		fixture.Must(t, renderer.Convert(file.Content, &rendered))
		pages[name] = rendered.String()
	}
	links := 0
	for name, page := range pages {
		for _, link := range regexp.MustCompile(`href="([^"#:]*)(?:#([^"]*))?"`).FindAllStringSubmatch(page, -1) {
			target, exists := pages[map[bool]string{true: name, false: link[1]}[link[1] == ""]]
			// GitHub keeps an underscore in a heading's id, where goldmark writes a hyphen.
			if links++; !exists || link[2] != "" && !strings.Contains(target, `id="`+link[2]+`"`) && !strings.Contains(target, `id="`+strings.ReplaceAll(link[2], "_", "-")+`"`) {
				t.Errorf("%s: %s leads nowhere", name, link[0])
			}
		}
	}
	if links < len(fixture.Pier(t).Table.Slots) {
		t.Errorf("there are only %d links", links)
	}
}
