package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/internal/toolchain"
)

const publishedSize = 138_000

// padded spreads prose over the doc comments, so that the header is as long as the published one.
func padded() string {
	const line = "\n     * The host checks each argument before it acts, and reports what it refuses."
	parts := strings.Split(abi.Header, "/**")
	lines := (publishedSize - len(abi.Header)) / len(line)
	for i := range lines + 1 {
		part := &parts[1+i%(len(parts)-1)]
		*part = strings.Replace(*part, "*/", line+" */", 1)
	}
	return strings.Join(parts, "/**")
}

func withSlots(count int) string {
	var slots strings.Builder
	for i := 201; i < count; i++ {
		fmt.Fprintf(&slots, "    /** Slot %[1]d. */\n    bool (*extra_%[1]d)(PierStr name, int32_t key, void* ctx, PierStrSink sink);\n", i)
	}
	return strings.Replace(abi.Header, "} PierApi;", slots.String()+"} PierApi;", 1)
}

type cost struct{ ms, mb float64 }

func (c cost) String() string { return fmt.Sprintf("%.0f ms, %.0f MB", c.ms, c.mb) }

// costs runs the commands in turns, each time in an empty folder, and gives the median of each.
func costs(b *testing.B, rounds int, commands ...[]string) []cost {
	samples := make([][]cost, len(commands))
	for range rounds {
		for i, words := range commands {
			dir := b.TempDir()
			out, err := os.Create(filepath.Join(dir, "stdout"))
			fixture.Must(b, err)
			// A child of this process would start with its peak memory, so time stands between them.
			command := toolchain.Command(b, dir, "time", slices.Concat([]string{"-f%M", "-okb", toolchain.Need(b, words[0])}, words[1:])...)
			command.Stdout, command.Stderr = out, os.Stderr
			start := time.Now()
			fixture.Must(b, command.Run())
			sample := cost{ms: time.Since(start).Seconds() * 1000}
			_, err = fmt.Sscan(fixture.Read(b, dir, "kb"), &sample.mb)
			fixture.Must(b, err)
			fixture.Must(b, out.Close())
			sample.mb /= 1024
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]cost, len(commands))
	for i, list := range samples {
		slices.SortFunc(list, func(x, y cost) int { return int(1000 * (x.ms - y.ms)) })
		medians[i] = list[len(list)/2]
	}
	return medians
}

func write(b *testing.B, text string) string {
	path := filepath.Join(b.TempDir(), "abi.h")
	fixture.Must(b, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func BenchmarkGenerate(b *testing.B) {
	piergen, header := fixture.Piergen(b), write(b, padded())
	c := costs(b, 21, []string{piergen, "generate", header}, []string{"bindgen", header, "-o", "raw.rs"},
		[]string{piergen, "generate", header, "--lang", "zig"}, []string{"zig", "translate-c", "--cache-dir", "cache", header})
	table("Work | Cost | Baseline | Ratio of times",
		fmt.Sprintf("`generate`, three languages | %v | %s: %v | %.2f", c[0], strings.TrimSpace(toolchain.Run(b, ".", "bindgen", "--version")), c[1], c[0].ms/c[1].ms),
		fmt.Sprintf("`generate --lang zig` | %v | cold `zig translate-c`: %v | %.2f", c[2], c[3], c[2].ms/c[3].ms))
}

func BenchmarkGrowth(b *testing.B) {
	piergen, small, large := fixture.Piergen(b), write(b, withSlots(2000)), write(b, withSlots(20_000))
	c := costs(b, 3, []string{piergen, "generate", small}, []string{piergen, "generate", large},
		[]string{piergen, "diff", small, small}, []string{piergen, "diff", large, large})
	row := func(title string, small, large cost) string {
		return fmt.Sprintf("%s | %v | %v | %.1f | %.1f", title, small, large, large.ms/small.ms, large.mb/small.mb)
	}
	table("Work | 2,000 slots | 20,000 slots | Ratio of times | Ratio of memory", row("`generate`", c[0], c[1]), row("`diff`", c[2], c[3]))
}

func BenchmarkHelloMods(b *testing.B) {
	piergen := fixture.Piergen(b)
	var rows []string
	for _, language := range generate.LanguageNames() {
		dir := filepath.Join(b.TempDir(), "hello")
		advice := fixture.NewMod(b, piergen, ".", language, dir)
		words := strings.Fields(advice.Build)
		build := toolchain.Command(b, dir, words[0], words[1:]...)
		build.Env = append(build.Env, "GOCACHE="+b.TempDir(), "ZIG_GLOBAL_CACHE_DIR="+b.TempDir())
		start := time.Now()
		toolchain.Output(b, build)
		elapsed := time.Since(start)
		library, err := os.Stat(filepath.Join(dir, advice.Library))
		fixture.Must(b, err)
		rows = append(rows, fmt.Sprintf("`%s` | %.1f s | %d KB", advice.Build, elapsed.Seconds(), library.Size()/1024))
	}
	table("Hello mod | Build with empty caches | Library", rows...)
}
