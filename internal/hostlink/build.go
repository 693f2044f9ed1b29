package hostlink

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/output"
)

// Compiler gives the command in an environment variable, or else the fallback.
func Compiler(variable, fallback string) ([]string, error) {
	command := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv(variable)), fallback))
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, fmt.Errorf("there is no compiler %q; install one, or name it in $%s", command[0], variable)
	}
	return command, nil
}

// Build compiles a host, or finds it in the user's cache, and gives its path. The key stands for whatever
// the files include.
func Build(files emit.Files, flags []string, key any) (string, error) {
	compiler, err := Compiler("CC", "cc")
	if err != nil {
		return "", fmt.Errorf("the test host is written in C, and %w", err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{files, compiler, flags, key}); err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "piergen")
	program := filepath.Join(cache, fmt.Sprintf("host-%x.exe", hash.Sum(nil)[:12]))
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := output.Write(dir, files); err != nil {
		return "", err
	}
	built := filepath.Join(dir, "host.exe")
	args := slices.Concat(compiler[1:], []string{"-std=c11", "-o", built}, flags)
	for _, name := range files.Paths() {
		if strings.HasSuffix(name, ".c") {
			args = append(args, filepath.Join(dir, name))
		}
	}
	if runtime.GOOS != "windows" {
		args = append(args, "-ldl", "-lpthread")
	}
	if messages, err := exec.Command(compiler[0], args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s could not build the test host (%w); check that $CC compiles the header as C11\n%s", compiler[0], err, messages)
	}
	return program, os.Rename(built, program)
}
