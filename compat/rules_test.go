package compat_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/project"
	"github.com/piergen/piergen/profile"
)

const fixtureConfig = `
sinks = ["*Sink"]
version = { macro = "VERSION", min_macro = "MIN" }
entry = { symbol = "ENTRY" }
`

func open(t testing.TB, config string) *project.Project {
	parsed, _, err := profile.Parse(project.ConfigName, config)
	fixture.Must(t, err)
	return &project.Project{Config: parsed}
}

func surface(t testing.TB, config, name, text string) *compat.Surface {
	t.Helper()
	if compat.IsBaseline(text) {
		read, err := compat.ReadBaseline(name, text)
		fixture.Must(t, err)
		return read
	}
	p := open(t, config)
	header, err := p.Parse([]cparse.Source{{Name: name, Text: "#include <stdint.h>\n" + text}}, nil)
	fixture.Must(t, err)
	read, err := p.Surface(header, name)
	fixture.Must(t, err)
	return read
}

func throughLock(t testing.TB, read *compat.Surface) *compat.Surface {
	t.Helper()
	locked, err := compat.ReadLock("abi.lock", compat.Lock(read))
	fixture.Must(t, err)
	return locked
}

// verdicts has a line for each finding: its rule, its name, and whether it fails.
func verdicts(findings compat.Findings) string {
	var text strings.Builder
	for _, finding := range findings {
		text.WriteString(finding.Rule + " " + finding.Name + map[bool]string{true: " fails"}[finding.Fails()] + "\n")
	}
	return text.String()
}

func diff(t testing.TB, older, newer *compat.Surface) compat.Findings {
	t.Helper()
	findings, err := compat.Diff(older, newer, nil)
	fixture.Must(t, err)
	return findings
}

// eachPair runs the fixtures of a folder. Each has an old and a new file, and the verdicts as its comment.
func eachPair(t *testing.T, dir string, rules []*compat.Rule, check func(t *testing.T, older, newer, want string)) {
	paths, err := filepath.Glob(filepath.Join("testdata", dir, "*.txtar"))
	fixture.Must(t, err)
	for _, rule := range rules {
		if path := filepath.Join("testdata", dir, rule.ID+".txtar"); !slices.Contains(paths, path) || !strings.Contains(fixture.Read(t, path), rule.ID+" ") {
			t.Errorf("%s does not show its rule", path)
		}
	}
	for _, path := range paths {
		archive := txtar.Parse([]byte(fixture.Read(t, path)))
		t.Run(filepath.Base(path), func(t *testing.T) {
			check(t, string(archive.Files[0].Data), string(archive.Files[1].Data), string(archive.Comment))
		})
	}
}

func TestDiffRules(t *testing.T) {
	eachPair(t, "diff", compat.DiffRules, func(t *testing.T, oldText, newText, want string) {
		older, newer := surface(t, fixtureConfig, "old.h", oldText), surface(t, fixtureConfig, "new.h", newText)
		findings := diff(t, older, newer)
		if difference := cmp.Diff(want, verdicts(findings)); difference != "" {
			t.Error(difference)
		}
		for _, finding := range findings {
			if finding.Old.File != "old.h" || finding.New.File != "new.h" || finding.Fails() && finding.Advice == "" {
				t.Errorf("%+v lacks a position or advice", finding)
			}
		}
		if !compat.IsBaseline(oldText) {
			if difference := cmp.Diff(want, verdicts(diff(t, throughLock(t, older), newer))); difference != "" {
				t.Error("against a lock:", difference)
			}
		}
	})
}

func TestLintRules(t *testing.T) {
	withoutCompiler := slices.DeleteFunc(slices.Clone(compat.LintRules), func(rule *compat.Rule) bool { return rule == compat.NotCompiled })
	eachPair(t, "lint", withoutCompiler, func(t *testing.T, bad, mended, want string) {
		for text, expected := range map[string]string{bad: want, mended: ""} {
			findings := compat.Lint(surface(t, fixtureConfig, "a.h", text), &open(t, fixtureConfig).Config.Profile)
			if difference := cmp.Diff(expected, verdicts(findings)); difference != "" {
				t.Error(difference)
			}
		}
	})
}
