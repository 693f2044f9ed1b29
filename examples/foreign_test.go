package examples_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/buildcheck"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/output"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/internal/toolchain"
	"github.com/piergen/piergen/plan"
)

func load(t *testing.T, config string, headers ...string) *plan.Plan {
	p, err := project.Open(project.Flags{Config: config})
	fixture.Must(t, err)
	_, planned, err := p.Load(headers)
	fixture.Must(t, err)
	return planned
}

func needFile(t *testing.T, path, what string) {
	if _, err := os.Stat(path); err != nil {
		toolchain.Missing(t, what)
	}
}

func withBindings(t *testing.T, files emit.Files, p *plan.Plan, language, dir string) emit.Files {
	bindings, err := generate.Files(p, generate.Request{Targets: []string{language}})
	fixture.Must(t, err)
	delete(bindings, "go.mod")
	files.Nest(dir, bindings)
	return files
}

func TestSQLiteLoadsAnExtensionInEachLanguage(t *testing.T) {
	needFile(t, "/usr/include/sqlite3ext.h", "libsqlite3-dev")
	p := load(t, "sqlite/piergen.toml")
	buildcheck.Layout(t, p.Header, "#include <sqlite3ext.h>")
	buildcheck.Run(t, "sqlite", p, buildcheck.Quick)
	for language, c := range map[string][2]string{
		"go":   {"go build -buildmode=c-shared -o triple.so .", "./triple.so"},
		"rust": {"cargo build -q --offline", "target/debug/libtriple.so"},
		"zig":  {"zig build-lib -dynamic -lc -fllvm -femit-bin=triple.so main.zig", "./triple.so"},
	} {
		t.Run("extension in "+language, func(t *testing.T) {
			dir := buildcheck.Files(t, "sqlite-extension-"+language, withBindings(t, fixture.Tree(t, "sqlite/"+language), p, language, "sqlite"), c[0])
			if got := toolchain.Run(t, dir, "sqlite3", ":memory:", ".load "+c[1], "select triple(14), triple(-1 << 40)"); got != "42|-3298534883328\n" {
				t.Errorf("sqlite3 printed %q", got)
			}
		})
	}
}

func TestOnnxRuntimeAnswersAGuardedCall(t *testing.T) {
	installed := filepath.Join(toolchain.Dir(), "onnxruntime")
	header, libraries := filepath.Join(installed, "include/onnxruntime/core/session/onnxruntime_c_api.h"), filepath.Join(installed, "lib")
	needFile(t, header, "ONNX Runtime 1.24")
	p := load(t, "testdata/onnxruntime/piergen.toml", header)
	if slots := len(p.Table.Slots); slots != 415 {
		t.Errorf("OrtApi has %d slots", slots)
	}
	buildcheck.Layout(t, p.Header, fmt.Sprintf("#include %q", header))
	buildcheck.Run(t, "onnxruntime", p, buildcheck.Quick)
	for language, build := range map[string][]string{
		"go":   {"LIBRARY_PATH=" + libraries + " go build -o caller ."},
		"rust": {"rustc --edition 2021 --crate-type rlib --crate-name ort ort/src/lib.rs", "rustc --edition 2021 --extern ort=libort.rlib -L " + libraries + " -o caller main.rs"},
		"zig":  {"zig build-exe -fllvm -lc -L" + libraries + " -lonnxruntime -femit-bin=caller main.zig"},
	} {
		t.Run("call from "+language, func(t *testing.T) {
			dir := buildcheck.Files(t, "onnxruntime-caller-"+language, withBindings(t, fixture.Tree(t, "testdata/onnxruntime"), p, language, "ort"), build...)
			caller := toolchain.Command(t, dir, filepath.Join(dir, "caller"))
			caller.Env = append(caller.Env, "LD_LIBRARY_PATH="+libraries)
			if got := toolchain.Output(t, caller); got != "code 2, message ping, CreateEnv false\n" {
				t.Errorf("the caller printed %q", got)
			}
		})
	}
}

func TestPiersPredecessorGetsAWholeMod(t *testing.T) {
	piergen, dir := fixture.Piergen(t), t.TempDir()
	toolchain.Need(t, "cc")
	fixture.Must(t, output.Write(dir, fixture.Tree(t, "testdata/levi")))
	for _, language := range generate.LanguageNames() {
		t.Run(language, func(t *testing.T) {
			advice := fixture.NewMod(t, piergen, dir, language, language+"-mod")
			library := filepath.Join(buildcheck.Files(t, "levi-"+language, fixture.Tree(t, filepath.Join(dir, language+"-mod")), advice.Build), advice.Library)
			if trace := toolchain.Run(t, dir, piergen, "run", library); !strings.Contains(trace, "hello") {
				t.Errorf("the trace is:\n%s", trace)
			}
			if refusal, err := toolchain.Command(t, dir, piergen, "run", library, "--abi-version", "1").CombinedOutput(); err == nil || !strings.Contains(string(refusal), "levi_rs_main") {
				t.Errorf("an older host gives %v:\n%s", err, refusal)
			}
		})
	}
}
