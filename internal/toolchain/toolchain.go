// Package toolchain lets tests find and run the compilers that check generated code.
package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var installHints = map[string]string{
	"cargo":                  "Rust, with rustup",
	"rustc":                  "Rust, with rustup",
	"zig":                    "Zig 0.15.2",
	"zig-newest":             "the newest Zig, linked as zig-newest",
	"x86_64-w64-mingw32-gcc": "MinGW-w64",
}

// Dir is the folder that .ci/install fills.
func Dir() string {
	if dir := os.Getenv("PIERGEN_TOOLS"); dir != "" {
		return dir
	}
	return filepath.Join(os.Getenv("HOME"), ".cache", "piergen-tools")
}

// Need gives the path of a program, from Dir or from PATH. Without it the test ends as Missing says.
func Need(t testing.TB, program string) string {
	t.Helper()
	for _, candidate := range []string{filepath.Join(Dir(), "bin", program), program} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	if hint, ok := installHints[program]; ok {
		program = hint
	}
	Missing(t, program)
	return ""
}

// Missing skips the test and says what to install. With PIERGEN_REQUIRE_TOOLS set, it fails the test.
func Missing(t testing.TB, what string) {
	t.Helper()
	end := t.Skipf
	if os.Getenv("PIERGEN_REQUIRE_TOOLS") != "" {
		end = t.Fatalf
	}
	end("install %s, or run .ci/install", what)
}

// Command prepares a program that the test needs, to run in dir.
func Command(t testing.TB, dir, program string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), Need(t, program), args...)
	command.Dir = dir
	command.Env = command.Environ()
	return command
}

// Output runs a command and gives all that it printed. If the command fails, so does the test.
func Output(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command.Args, " "), err, output)
	}
	return string(output)
}

// Run is Output of Command.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	return Output(t, Command(t, dir, program, args...))
}
