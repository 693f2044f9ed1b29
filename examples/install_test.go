package examples_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/piergen/piergen/internal/conformance"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
)

func TestPureGoBinariesWriteTheSameBytesOnLinuxAndWindows(t *testing.T) {
	wine, linuxDir, windowsDir := conformance.Wine(t), t.TempDir(), t.TempDir()
	args := []string{"generate", "--lang", "go,rust,zig,testhost,markdown"}
	onLinux := toolchain.Command(t, linuxDir, fixture.Piergen(t, "CGO_ENABLED=0"), args...)
	onLinux.Env = []string{"PATH="} // It needs no other program.
	toolchain.Output(t, onLinux)
	program := fixture.Piergen(t, "CGO_ENABLED=0", "GOOS=windows", "GOARCH=amd64")
	fixture.Must(t, os.Rename(program, program+".exe"))
	onWindows := wine(program+".exe", args...)
	onWindows.Dir = windowsDir
	toolchain.Output(t, onWindows)
	written := fixture.Tree(t, windowsDir)
	if diff := cmp.Diff(fixture.Tree(t, linuxDir), written); diff != "" {
		t.Errorf("%.2000s", diff)
	}
	if name := "go/raw_calls.gen.go"; string(written[name].Content) != fixture.Read(t, "..", "golden", filepath.FromSlash(name)) {
		t.Errorf("%s is not the golden file", name)
	}
}
