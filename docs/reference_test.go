package docs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
)

func wantMentioned(t *testing.T, page, source, pattern, around string) {
	text, found := fixture.Read(t, page), regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1)
	for _, name := range found {
		if !regexp.MustCompile(fmt.Sprintf(around, name[1])).MatchString(text) {
			t.Errorf("%s does not explain %s", page, name[1])
		}
	}
	if len(found) == 0 {
		t.Errorf("%s matches nothing", pattern)
	}
}

func TestEveryKeyIsExplained(t *testing.T) {
	const tag, inCode = `toml:"(\w+)"`, "`\\[*%s[]`.]"
	wantMentioned(t, "config.md", fixture.Read(t, "../profile/config.go")+fixture.Read(t, "../profile/profile.go"), tag, inCode)
	wantMentioned(t, "mods.md", fixture.Read(t, "../internal/scenario/file.go"), tag, inCode)
}

func TestEveryFlagIsExplained(t *testing.T) {
	piergen := fixture.Piergen(t)
	for command := range strings.FieldsSeq("generate inspect diff lock lint init new run") {
		help := strings.Replace(toolchain.Run(t, ".", piergen, command, "--help"), "--help", "", 1)
		wantMentioned(t, "commands.md", help, `(?m)^ +(?:-\w, )?(--[\w-]+)`, "`%s[ `]")
	}
}

func TestEveryRuleIsExplained(t *testing.T) {
	page := fixture.Read(t, "rules.md")
	for _, rule := range slices.Concat(compat.DiffRules, compat.LintRules) {
		if row := fmt.Sprintf("| `%s` | %s | %s |", rule.ID, rule.Level, rule.Purpose); !strings.Contains(page, row) {
			t.Errorf("rules.md lacks %s", row)
		}
	}
}
