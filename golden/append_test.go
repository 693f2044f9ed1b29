package golden_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/generate"
	"github.com/piergen/piergen/profile"
)

func withLock(t *testing.T, header string) emit.Files {
	files := generated(t, header, generate.TargetNames()...)
	files["abi.lock"] = fixture.Text(compat.Lock(compat.SurfaceOf(fixture.Plan(t, header, "").Header, abi.HeaderName, &profile.Profile{})))
	return files
}

// wantOnlyAddedLines lets a line change only if it states the old table's size or count.
func wantOnlyAddedLines(t *testing.T, header string, wanted map[string]string) {
	before, after := withLock(t, abi.Header), withLock(t, header)
	statesSize, changed := regexp.MustCompile(`\b(201|1624|820)\b`), 0
	for name, file := range before {
		for line := range strings.Lines(udiff.Unified("", "", string(file.Content), string(after[name].Content))) {
			if line[0] == '-' && line != "--- \n" {
				if changed++; !statesSize.MatchString(line) || changed > 12 {
					t.Errorf("%s: %s", name, line)
				}
			}
		}
	}
	for name, text := range wanted {
		if !strings.Contains(string(after[name].Content), text) {
			t.Errorf("%s lacks %s", name, text)
		}
	}
}

func TestAppendingSlotsOnlyAddsLines(t *testing.T) {
	const long = "a_slot_whose_name_is_a_good_deal_longer_than_that_of_any_other"
	wantOnlyAddedLines(t, strings.Replace(abi.Header, "} PierApi;", `
    /** New. */
    bool (*`+long+`)(PierModHandle mod, PierStr text, void* ctx, PierStrSink sink);
    bool (*player_wave)(PierPlayerSel sel, double* out);

    /* A new section */

    void (*watch)(PierEventCb cb, void* user);
} PierApi;`, 1), map[string]string{
		"go/safe_calls.gen.go": "ASlotWhoseName", "rust/src/calls.rs": long, "zig/src/host.zig": "aSlotWhoseName",
		"go/safe_methods.gen.go": "Player) Wave(", "abi.lock": long, "testhost/piergen_slots.c": long,
	})
}

func TestAppendingAKeyOnlyAddsLines(t *testing.T) {
	keys := regexp.MustCompile(`(?s)(enum PierPlayerNumProp \{.*?)\};`)
	wantOnlyAddedLines(t, keys.ReplaceAllString(abi.Header, "$1 PIER_PPROP_IS_WEARING_A_HAT_WITH_A_VERY_LONG_NAME_INDEED = 999,\n};"), map[string]string{
		"go/safe_methods.gen.go": "Player) IsWearingAHatWithAVeryLongNameIndeed() (bool, error)",
		"rust/src/methods.rs":    "fn is_wearing_a_hat_with_a_very_long_name_indeed(",
		"zig/src/receivers.zig":  "fn isWearingAHatWithAVeryLongNameIndeed(",
	})
}
