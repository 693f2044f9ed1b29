package bench_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/internal/buildcheck"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/toolchain"
)

var builds = map[string][]string{
	"go": {"go build -buildmode=c-shared -o mod.so mod.go plain.go"},
	"rust": {
		`rustc -Copt-level=3 --edition 2021 --cfg feature="std" --crate-type rlib --crate-name pier pier/src/lib.rs`,
		"rustc -Copt-level=3 --edition 2021 --crate-type cdylib --extern pier=libpier.rlib -o mod.so mod.rs",
	},
	"zig": {"zig build-lib -dynamic -lc -OReleaseFast -femit-bin=mod.so mod.zig"},
}

// figures has the least value of each "work unit", as the rounds differ by noise alone.
type figures map[string]float64

func (f figures) allocations(work string) float64 { return f[work+" mallocs"] + f[work+" heap"] }

func measure(t testing.TB, language string, rounds int) figures {
	files := fixture.Tree(t, "testdata")
	bindings, err := generate.Files(fixture.Pier(t), generate.Request{Targets: []string{language}})
	fixture.Must(t, err)
	delete(bindings, "go.mod")
	files.Nest("pier", bindings)
	files["abi.h"], files["go.mod"] = fixture.Text(abi.Header), fixture.Text("module bench\n\ngo 1.24\n")
	dir := buildcheck.Files(t, "bench-"+language, files, append(builds[language],
		"gcc -O2 -I. -shared -fPIC c/baseline.c -o baseline.so", "gcc -O2 -I. -rdynamic c/host.c ./baseline.so -ldl -o host")...)
	host := toolchain.Command(t, dir, dir+"/host", "./mod.so")
	host.Env = append(host.Env, fmt.Sprint("ROUNDS=", rounds))
	least := figures{}
	for line := range strings.Lines(toolchain.Output(t, host)) {
		var work, unit string
		var value float64
		_, err := fmt.Sscan(line, &work, &unit, &value)
		fixture.Must(t, err)
		if earlier, seen := least[work+" "+unit]; !seen || value < earlier {
			least[work+" "+unit] = value
		}
	}
	return least
}

func TestAllocations(t *testing.T) {
	none := figures{"scalar": 0, "num": 0, "scan": 0}
	for language, want := range map[string]figures{"go": {"scalar": 0, "num": 0, "scan": 0, "errors": 0, "str": 1}, "rust": none, "zig": none} {
		t.Run(language, func(t *testing.T) {
			got := measure(t, language, 1)
			for work, count := range want {
				if _, ran := got[work+" ns"]; !ran || math.Abs(got.allocations(work)-count) > 0.001 {
					t.Errorf("%s makes %f allocations a call or cell, want %v", work, got.allocations(work), count)
				}
			}
		})
	}
}

func BenchmarkCalls(b *testing.B) {
	var rows []string
	row := func(f figures, title, work, baselineTitle, baseline string) {
		rows = append(rows, fmt.Sprintf("%s | %.1f ns | %s, %.1f ns | %.2f | %.0f",
			title, f[work+" ns"], baselineTitle, f[baseline+" ns"], f[work+" ns"]/f[baseline+" ns"], f.allocations(work)))
	}
	inGo := measure(b, "go", 15)
	row(inGo, "Go, scalar slot", "scalar", "empty cgo call", "empty")
	row(inGo, "Go, `player_get_num`", "num", "empty cgo call", "empty")
	row(inGo, "Go, `player_get_str`", "str", "plain", "plain-str")
	row(inGo, "Go, scan, each cell", "scan", "plain", "plain-scan")
	row(inGo, "Go, no answer, then not provided", "errors", "empty cgo call", "empty")
	for _, language := range []string{"Rust", "Zig"} {
		f := measure(b, strings.ToLower(language), 300)
		row(f, language+", scalar slot", "scalar", "C", "c-scalar")
		if language == "Zig" {
			row(f, "Zig, scalar slot with no thread rule", "any-thread", "C", "c-scalar")
		}
		row(f, language+", `player_get_num`", "num", "C", "c-num")
		row(f, language+", scan, each cell", "scan", "C", "c-scan")
	}
	table("Work | Time | Baseline | Ratio | Allocations", rows...)
	fmt.Printf("Go's peak memory is %.1f MB after a scan of 1M cells, and %.1f MB after one of 16M.\n", inGo["scan-1m kb"]/1024, inGo["scan-16m kb"]/1024)
}
