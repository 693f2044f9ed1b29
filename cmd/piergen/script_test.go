package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"piergen": main}) }

// exits runs piergen, and wants one exit code and no stack trace.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("piergen", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// edit takes a file, and Go-quoted old and new text.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	older, olderErr := strconv.Unquote(`"` + args[1] + `"`)
	newer, newerErr := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(errors.Join(olderErr, newerErr))
	if !strings.Contains(text, older) {
		ts.Fatalf("%s lacks %q", args[0], older)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, older, newer)), 0o666))
}

// resave writes files again as some editor would.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args[1:] {
		text := ts.ReadFile(name)
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		saved := map[string]string{
			"bom": "\ufeff" + text, "crlf": strings.ReplaceAll(text, "\n", "\r\n"), "cr": strings.ReplaceAll(text, "\n", "\r"), "utf16le": little, "utf16be": big,
			"tabs": strings.ReplaceAll(text, "    ", "\t"), "unended": strings.TrimRight(text, "\n"),
		}[args[0]]
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(saved), 0o666))
	}
}

var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

func TestScripts(t *testing.T) {
	cache, err := os.UserCacheDir()
	fixture.Must(t, err)
	goEnv := strings.Fields(toolchain.Run(t, ".", "go", "env", "GOCACHE", "GOMODCACHE"))
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Values["t"] = env.T()
			for name, value := range map[string]string{"ROOT": fixture.Root(), "XDG_CACHE_HOME": cache, "GOCACHE": goEnv[0], "GOMODCACHE": goEnv[1], "GOPROXY": "off"} {
				env.Setenv(name, value)
			}
			small, err := os.ReadFile(filepath.Join(fixture.Root(), "examples", "binding", "sdk", "abi.h"))
			return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, "small.h"), small, 0o666))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "edit": edit, "resave": resave,
			"need": func(ts *testscript.TestScript, _ bool, programs []string) {
				for _, program := range programs {
					toolchain.Need(ts.Value("t").(testing.TB), program)
				}
			},
			"age": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Chtimes(ts.MkAbs(args[0]), longAgo, longAgo))
			},
			"untouched": func(ts *testscript.TestScript, _ bool, args []string) {
				if info, err := os.Stat(ts.MkAbs(args[0])); err != nil || !info.ModTime().Equal(longAgo) {
					ts.Fatalf("%s was touched", args[0])
				}
			},
			"grow": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[0]), 1<<30))
			},
		},
	})
}

func TestEachCommandsHelpHasAnExample(t *testing.T) {
	for _, command := range newRoot().Commands() {
		if want := fmt.Sprint("piergen ", command.Name()); !strings.Contains(command.Example, want) {
			t.Errorf("the help of %s shows no %q", command.Name(), want)
		}
	}
}
