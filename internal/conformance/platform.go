package conformance

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
	"github.com/piergen/piergen/ir"
)

// MinGW is the C compiler for Windows.
const MinGW = "x86_64-w64-mingw32-gcc"

// Native runs a library on this machine.
func Native(t *testing.T, library string) Target {
	return target(t, library, ir.LP64, buildHost(t, "native", "gcc", "-ldl", "-lpthread"))
}

// Linked runs a driver that is an archive, inside the host's own program. The race detector needs that.
func Linked(t *testing.T, archive string) Target {
	return target(t, "", ir.LP64, buildHost(t, "linked", "gcc", archive, "-no-pie", "-rdynamic", "-Wl,-u,piergen_drive,-u,pier_main", "-ldl", "-lpthread"))
}

// Narrow runs a library for 32-bit x86 Linux.
func Narrow(t *testing.T, library string) Target {
	return target(t, library, ir.ILP32I386, buildHost(t, "narrow", "gcc", "-m32", "-ldl", "-lpthread"))
}

// UnderValgrind runs a library under Valgrind, where an error or a leak fails the case.
func UnderValgrind(t *testing.T, library string) Target {
	checked := target(t, library, ir.LP64, toolchain.Need(t, "valgrind"), "-q", "--error-exitcode=99", "--leak-check=full",
		"--show-leak-kinds=definite", "--errors-for-leak-kinds=definite", "--keep-debuginfo=yes", buildHost(t, "native", "gcc", "-ldl", "-lpthread"))
	checked.Slow = true
	return checked
}

// Windows runs a DLL under Wine.
func Windows(t *testing.T, library string) Target {
	program, wine := buildHost(t, "windows", MinGW, "-static"), Wine(t)
	windows := target(t, library, ir.LLP64)
	windows.Host = func() *exec.Cmd { return wine(program) }
	return windows
}

// NeedNarrow ends the test unless gcc builds 32-bit programs.
func NeedNarrow(t *testing.T) {
	if _, err := os.Stat("/usr/lib32/libc.so"); err != nil || runtime.GOARCH != "amd64" {
		toolchain.Missing(t, "gcc-multilib")
	}
}

func target(t *testing.T, library string, model ir.Model, command ...string) Target {
	return Target{Plan: fixture.Pier(t), Library: library, Model: model, Host: func() *exec.Cmd { return exec.Command(command[0], command[1:]...) }}
}

func buildHost(t *testing.T, name, compiler string, flags ...string) string {
	files, err := testhost.Generate(fixture.Pier(t), []string{abi.HeaderName})
	fixture.Must(t, err)
	files[abi.HeaderName] = fixture.Text(abi.Header)
	if filepath.IsAbs(flags[0]) {
		files["input.sha256"] = fixture.Text(fmt.Sprintf("%x", sha256.Sum256([]byte(fixture.Read(t, flags[0])))))
	}
	sources := slices.DeleteFunc(files.Paths(), func(path string) bool { return filepath.Ext(path) != ".c" })
	return filepath.Join(fixture.Built(t, "host-"+name, files, []string{compiler}, func(dir string) {
		toolchain.Run(t, dir, compiler, slices.Concat([]string{"-std=c11", "-g", "-Wall", "-Wextra", "-Werror", "-o", "host.exe"}, sources, flags)...)
	}), "host.exe")
}

// Wine 8 lacks this DLL, which the runtimes of Go and Rust need for random numbers.
const randomDLL = `#include <windows.h>
BOOLEAN WINAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, (ULONG)size); }
`

// Wine gives a function that prepares a Windows program to run, in a prefix of the tests' own.
func Wine(t *testing.T) func(program string, args ...string) *exec.Cmd {
	wine := toolchain.Need(t, "wine")
	in := func(dir string) func(string, ...string) *exec.Cmd {
		return func(program string, args ...string) *exec.Cmd {
			command := exec.Command(wine, append([]string{program}, args...)...)
			command.Env = append(os.Environ(), "WINEPREFIX="+filepath.Join(dir, "prefix"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LC_ALL=C.UTF-8")
			return command
		}
	}
	run := in(fixture.Built(t, "wine", emit.Files{"random.c": fixture.Text(randomDLL)}, []string{"wine", MinGW}, func(dir string) {
		fixture.Must(t, in(dir)("wineboot", "-i").Run())
		toolchain.Run(t, dir, MinGW, "-shared", "random.c", "-ladvapi32", "-o", "prefix/drive_c/windows/system32/bcryptprimitives.dll")
	}))
	// Wine's services live as long as some program does. Without this one, each case would start them
	// again, and they would hold its pipes open.
	keeper := run("cmd", "/k")
	input, err := keeper.StdinPipe()
	fixture.Must(t, err)
	fixture.Must(t, keeper.Start())
	fixture.Must(t, run("cmd", "/c", "exit").Run())
	t.Cleanup(func() {
		_ = input.Close()
		_ = keeper.Wait()
	})
	return run
}
