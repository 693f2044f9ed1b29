package examples_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/buildcheck"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/output"
	"github.com/piergen/piergen/internal/toolchain"
)

func TestExampleModsPassTheirScenarios(t *testing.T) {
	piergen := fixture.Piergen(t)
	toolchain.Need(t, "cc")
	for language, c := range map[string]struct {
		library string
		build   []string
	}{
		"go":   {"mod.so", []string{"gofmt -l examples", "go vet -C examples/mod-go .", "go build -C examples/mod-go -buildmode=c-shared -o mod.so ."}},
		"rust": {"target/debug/libchat_filter.so", []string{"cargo fmt --check --manifest-path examples/mod-rust/Cargo.toml", "cargo build -q --offline --manifest-path examples/mod-rust/Cargo.toml"}},
		"zig":  {"zig-out/lib/libnotice.so", []string{"zig fmt --check examples/mod-zig/src", "zig build --build-file examples/mod-zig/build.zig"}},
	} {
		t.Run(language, func(t *testing.T) {
			mod, files := "mod-"+language, emit.Files{}
			files.Nest("examples/"+mod, fixture.Tree(t, mod))
			files.Nest("golden/"+language, fixture.Tree(t, filepath.Join("..", "golden", language)))
			dir := filepath.Join(buildcheck.Files(t, "example-"+language, files, c.build...), "examples", mod)
			if trace := toolchain.Run(t, dir, piergen, "run", c.library, "--scenario", "scenario.toml"); !strings.Contains(trace, "kvdb_set(") {
				t.Errorf("the mod stored nothing:\n%s", trace)
			}
		})
	}
}

func TestNewModsBuildOfflineAndSayHello(t *testing.T) {
	piergen := fixture.Piergen(t)
	toolchain.Need(t, "cc")
	for _, language := range generate.LanguageNames() {
		t.Run(language, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "my-first mod")
			advice := fixture.NewMod(t, piergen, ".", language, dir)
			toolchain.Run(t, dir, piergen, append(strings.Fields(advice.Update)[1:], "--check")...)
			if manifest := fixture.Read(t, dir, "manifest.json"); !strings.Contains(manifest, `"name": "my-first mod"`) {
				t.Errorf("the manifest is %s", manifest)
			}
			built := buildcheck.Files(t, "new-"+language, fixture.Tree(t, dir), "GOPROXY=off CARGO_NET_OFFLINE=true "+advice.Build)
			if trace := toolchain.Run(t, built, piergen, "run", advice.Library, "--slots", "1"); !strings.Contains(trace, "hello") {
				t.Errorf("the trace is:\n%s", trace)
			}
		})
	}
}

func TestGoGenerateRebuildsTheBindingRepo(t *testing.T) {
	committed, handWritten, dir := fixture.Tree(t, "binding"), emit.Files{}, t.TempDir()
	for name, file := range committed {
		if !strings.Contains(name, ".gen.") {
			handWritten[name] = file
		}
	}
	fixture.Must(t, output.Write(dir, handWritten))
	fixture.Piergen(t)
	toolchain.Run(t, dir, "go", "mod", "edit", "-replace", "github.com/piergen/piergen="+fixture.Root())
	toolchain.Run(t, dir, "go", "generate", "./...")
	toolchain.Run(t, dir, "go", "vet", "./...")
	regenerated := fixture.Tree(t, dir)
	regenerated["go.mod"] = committed["go.mod"]
	if diff := cmp.Diff(committed, regenerated); diff != "" {
		t.Errorf("run go generate in examples/binding:\n%.2000s", diff)
	}
}
