package zigemit

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/conformance"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/output"
	"github.com/piergen/piergen/internal/toolchain"
)

func driverFiles(t *testing.T) emit.Files {
	p := fixture.Pier(t)
	bindings, err := Generate(p, emit.Options{Package: "pier"})
	fixture.Must(t, err)
	files := emit.Files{"driver.zig": fixture.Text(fixture.Read(t, "testdata", "driver.zig") + driverCalls(p))}
	files.Nest("pier", bindings)
	return files
}

func buildDriver(t *testing.T, name, zig, target string, files emit.Files) string {
	return filepath.Join(fixture.Built(t, "driver-zig-"+name, files, []string{zig}, func(dir string) {
		toolchain.Run(t, dir, zig, "build-lib", "-dynamic", "-lc", "-fstrip", "-fllvm", "-target", target, "-femit-bin=driver.dll", "driver.zig")
	}), "driver.dll")
}

func TestConformance(t *testing.T) {
	conformance.Run(t, conformance.Native(t, buildDriver(t, "native", "zig", "native-linux-gnu", driverFiles(t))))
}

func TestConformanceUnderValgrind(t *testing.T) {
	conformance.Run(t, conformance.UnderValgrind(t, buildDriver(t, "native", "zig", "native-linux-gnu", driverFiles(t))))
}

func TestConformanceOnTheNewestZig(t *testing.T) {
	conformance.Run(t, conformance.Native(t, buildDriver(t, "newest", "zig-newest", "native-linux-gnu", driverFiles(t))))
}

func TestConformanceAsA32BitClient(t *testing.T) {
	conformance.NeedNarrow(t)
	target := conformance.Narrow(t, buildDriver(t, "narrow", "zig", "x86-linux-gnu", driverFiles(t)))
	target.Client = true
	conformance.Run(t, target)
}

func TestConformanceOnWindows(t *testing.T) {
	conformance.Run(t, conformance.Windows(t, buildDriver(t, "windows", "zig", "x86_64-windows-gnu", driverFiles(t))))
}

func TestConformanceCatchesFaults(t *testing.T) {
	files := driverFiles(t)
	conformance.Faults{
		DroppedGate:      conformance.Fault{File: "pier/src/gate.zig", Right: "self.size < @offsetOf(Table, name) + @sizeOf(Member)", Wrong: "self.size < 16"},
		SwappedArguments: conformance.Fault{File: "pier/src/host.zig", Right: "table.set_block(dim, x, y,", Wrong: "table.set_block(dim, y, x,"},
		WrongLength:      conformance.Fault{File: "pier/src/host.zig", Right: "entries.len / 3", Wrong: "entries.len"},
	}.Apply(t, files)
	conformance.WantCaught(t, conformance.Native(t, buildDriver(t, "faulty", "zig", "native-linux-gnu", files)))
}

func TestTheBackendThatMiscompilesCallsIsRefused(t *testing.T) {
	dir := t.TempDir()
	fixture.Must(t, output.Write(dir, driverFiles(t)))
	messages, err := toolchain.Command(t, dir, "zig", "build-lib", "-lc", "-fno-llvm", "-fno-emit-bin", "-target", "x86_64-linux-gnu", "driver.zig").CombinedOutput()
	if err == nil || !strings.Contains(string(messages), "set use_llvm") {
		t.Errorf("got %v\n%s", err, messages)
	}
}
