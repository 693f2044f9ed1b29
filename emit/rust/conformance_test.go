package rustemit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/conformance"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
)

func driverFiles(t *testing.T) emit.Files {
	p := fixture.Pier(t)
	bindings, err := Generate(p, emit.Options{Package: "pier"})
	fixture.Must(t, err)
	files := emit.Files{
		"driver.rs":    fixture.Text(fixture.Read(t, "testdata", "driver.rs")),
		"msvc_stubs.c": fixture.Text(fixture.Read(t, "testdata", "msvc_stubs.c")),
		"calls.rs":     driverCalls(p),
	}
	files.Nest("pier", bindings)
	return files
}

// compile keeps debug assertions on, so that std checks the preconditions of unsafe calls.
func compile(t *testing.T, dir string, flags ...string) {
	common := slices.Concat([]string{"--edition", "2021", "--cfg", `feature="std"`}, flags)
	toolchain.Run(t, dir, "rustc", slices.Concat(common, []string{"--crate-type", "rlib", "--crate-name", "pier", "pier/src/lib.rs"})...)
	toolchain.Run(t, dir, "rustc", slices.Concat(common, []string{"--crate-type", "cdylib", "--extern", "pier=libpier.rlib", "-o", "driver.dll", "driver.rs"})...)
}

func buildDriver(t *testing.T, name string, files emit.Files, flags ...string) string {
	return filepath.Join(fixture.Built(t, "driver-rust-"+name, files, []string{"rustc"}, func(dir string) { compile(t, dir, flags...) }), "driver.dll")
}

func checked(target conformance.Target) conformance.Target {
	target.Checked = true
	return target
}

func TestConformance(t *testing.T) {
	conformance.Run(t, checked(conformance.Native(t, buildDriver(t, "native", driverFiles(t)))))
}

func TestConformanceAsAClientUnderValgrind(t *testing.T) {
	target := checked(conformance.UnderValgrind(t, buildDriver(t, "client", driverFiles(t), "--cfg", `feature="client"`)))
	target.Client = true
	conformance.Run(t, target)
}

func TestConformanceOnWindows(t *testing.T) {
	sysroot := filepath.Join(toolchain.Dir(), "rust-std-windows")
	if _, err := os.Stat(sysroot); err != nil {
		toolchain.Missing(t, "Rust's standard library for x86_64-pc-windows-msvc")
	}
	dir := fixture.Built(t, "driver-rust-windows", driverFiles(t), []string{"rustc", conformance.MinGW}, func(dir string) {
		link := func(library, name string) {
			path := strings.TrimSpace(toolchain.Run(t, dir, conformance.MinGW, "-print-file-name=lib"+library+".a"))
			fixture.Must(t, os.Symlink(path, filepath.Join(dir, name+".lib")))
		}
		for _, library := range []string{"kernel32", "ntdll", "userenv", "ws2_32", "dbghelp", "advapi32", "mingw32", "gcc"} {
			link(library, library)
		}
		link("ucrt", "msvcrt")
		toolchain.Run(t, dir, conformance.MinGW, "-c", "msvc_stubs.c", "-o", "msvc_stubs.obj")
		own := strings.Fields(toolchain.Run(t, dir, "rustc", "--print", "sysroot", "--print", "host-tuple"))
		compile(t, dir, "--target", "x86_64-pc-windows-msvc", "--sysroot", sysroot, "-L", ".",
			"-C", "linker="+filepath.Join(own[0], "lib", "rustlib", own[1], "bin", "rust-lld"), "-C", "linker-flavor=lld-link",
			"-C", "link-args=msvc_stubs.obj mingw32.lib gcc.lib")
	})
	conformance.Run(t, checked(conformance.Windows(t, filepath.Join(dir, "driver.dll"))))
}

func TestConformanceCatchesFaults(t *testing.T) {
	files := driverFiles(t)
	conformance.Faults{
		DroppedGate:      conformance.Fault{File: "pier/src/gate.rs", Right: "(self.size >= size)", Wrong: "(self.size >= size.min(16))"},
		SwappedArguments: conformance.Fault{File: "pier/src/calls.rs", Right: "table.set_block(dim, x, y,", Wrong: "table.set_block(dim, y, x,"},
		WrongLength:      conformance.Fault{File: "pier/src/calls.rs", Right: "(entries.len() / 3)", Wrong: "entries.len()"},
	}.Apply(t, files)
	conformance.WantCaught(t, checked(conformance.Native(t, buildDriver(t, "faulty", files))))
}
