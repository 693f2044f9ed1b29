package compat_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/internal/fixture"
)

var (
	comments      = regexp.MustCompile(`(?s)/\*.*?\*/`)
	slotPattern   = regexp.MustCompile(`(?m)^    \S[^;(){}]*\(\*(\w+)\)\([^;]*\);\n`)
	memberPattern = regexp.MustCompile(`(?m)^    PIER_\w+ = -?\d+,`)
	fieldPattern  = regexp.MustCompile(`(?m)^    (u?int\d+_t|double) (x|y|z|dim|index|height|packet_id);`)
	callbackStart = regexp.MustCompile(`(?m)^typedef \w+ \(\*Pier\w+\)\(`)
)

// editable is the header without its comments, and with its slots as a list.
type editable struct {
	head, tail string
	slots      []string
}

func editablePier() editable {
	text := regexp.MustCompile(` +\n`).ReplaceAllString(comments.ReplaceAllString(abi.Header, ""), "\n")
	start, end := strings.Index(text, "typedef struct PierApi"), strings.Index(text, "} PierApi;")
	return editable{text[:start+slotPattern.FindStringIndex(text[start:])[0]], text[end:], slotPattern.FindAllString(text[start:end], -1)}
}

func (e editable) String() string { return e.head + strings.Join(e.slots, "") + e.tail }

func (e editable) place(name string) int {
	return slices.IndexFunc(e.slots, func(slot string) bool { return strings.Contains(slot, "(*"+name+")") })
}

func replaceOne(r *rand.Rand, text string, pattern *regexp.Regexp, template string) string {
	all := pattern.FindAllStringSubmatchIndex(text, -1)
	match := all[r.IntN(len(all))]
	return text[:match[0]] + string(pattern.ExpandString(nil, template, text, match)) + text[match[1]:]
}

func (e *editable) editSlot(r *rand.Rand, pattern, template string) {
	compiled := regexp.MustCompile(pattern)
	for {
		if i := r.IntN(len(e.slots)); compiled.MatchString(e.slots[i]) {
			e.slots[i] = replaceOne(r, e.slots[i], compiled, template)
			return
		}
	}
}

const newSlot = "    void (*brand_new)(float novel);\n"

// Each mutation gives exactly one finding of its rule, or none if the rule is empty.
var mutations = []struct {
	rule   string
	breaks bool
	apply  func(*rand.Rand, *editable)
}{
	{"slot-removed", true, func(r *rand.Rand, e *editable) { i := r.IntN(len(e.slots)); e.slots = slices.Delete(e.slots, i, i+1) }},
	{"slot-inserted", true, func(r *rand.Rand, e *editable) { e.slots = slices.Insert(e.slots, r.IntN(len(e.slots)), newSlot) }},
	{"slot-moved", true, func(r *rand.Rand, e *editable) { i := r.IntN(len(e.slots) - 1); slices.Reverse(e.slots[i : i+2]) }},
	{"slot-moved", true, func(r *rand.Rand, e *editable) {
		i := r.IntN(len(e.slots) - 1)
		e.slots = slices.Concat(e.slots[:i], e.slots[i+1:], e.slots[i:i+1])
	}},
	{"slot-renamed", true, func(r *rand.Rand, e *editable) { e.editSlot(r, `\(\*(\w+)\)`, "(*${1}_v2)") }},
	{"slot-return-type", true, func(r *rand.Rand, e *editable) { e.editSlot(r, `^    [^(]+`, "    int16_t ") }},
	{"slot-parameter-type", true, func(r *rand.Rand, e *editable) { e.editSlot(r, `\b(int32_t|PierStr|double) (\w+[,)])`, "uint32_t $2") }},
	{"slot-parameter-count", true, func(r *rand.Rand, e *editable) { e.editSlot(r, `( \w+)\);`, "$1, float extra);") }},
	{"slot-convention", true, func(r *rand.Rand, e *editable) { e.editSlot(r, `\(\*`, "(__stdcall *") }},
	{"type-changed", true, func(r *rand.Rand, e *editable) { e.head = replaceOne(r, e.head, callbackStart, "${0}float extra, ") }},
	{"field-type", true, func(r *rand.Rand, e *editable) { e.head = replaceOne(r, e.head, fieldPattern, "    float $2;") }},
	{"constant-removed", true, func(r *rand.Rand, e *editable) { e.head = replaceOne(r, e.head, memberPattern, "") }},
	{"constant-changed", true, func(r *rand.Rand, e *editable) {
		e.head = replaceOne(r, e.head, regexp.MustCompile(`(?m)^(    PIER_\w+) = \d+,`), "$1 = -999,")
	}},
	{"entry-changed", true, func(_ *rand.Rand, e *editable) { e.head = strings.Replace(e.head, `"pier_main"`, `"pier_start"`, 1) }},
	{"slot-added", false, func(_ *rand.Rand, e *editable) { e.slots = append(e.slots, newSlot) }},
	{"constant-added", false, func(r *rand.Rand, e *editable) {
		e.head = replaceOne(r, e.head, memberPattern, "$0 PIER_BRAND_NEW = 999,")
	}},
	{"field-added", false, func(_ *rand.Rand, e *editable) {
		e.tail = strings.Replace(e.tail, "} PierModVTable", "void* more; } PierModVTable", 1)
	}},
	{"parameter-renamed", false, func(r *rand.Rand, e *editable) { e.editSlot(r, ` (\w+)\);`, " ${1}_too);") }},
	{"", false, func(r *rand.Rand, e *editable) { e.editSlot(r, `const (\w+)\*`, "$1 const *") }},
	{"", false, func(r *rand.Rand, e *editable) { e.editSlot(r, `, `, " /* Note. */ ,\n\t") }},
}

func TestRandomMutationsOfPier(t *testing.T) {
	base := editablePier()
	if len(base.slots) != len(fixture.Pier(t).Table.Slots) {
		t.Fatalf("the test finds %d slots", len(base.slots))
	}
	parsed := surface(t, "", "old.h", abi.Header)
	sides := []*compat.Surface{parsed, throughLock(t, parsed)}
	for seed := range 600 {
		r, mutation, edited := rand.New(rand.NewPCG(uint64(seed), 1)), mutations[seed%len(mutations)], base
		edited.slots = slices.Clone(base.slots)
		mutation.apply(r, &edited)
		findings := diff(t, sides[r.IntN(2)], surface(t, "", "new.h", edited.String()))
		var rules []string
		for _, finding := range findings {
			if finding.Rule != "version-not-bumped" {
				rules = append(rules, finding.Rule)
			}
		}
		if edited.String() == base.String() || strings.Join(rules, " ") != mutation.rule || len(findings.Failing()) > 0 != mutation.breaks {
			t.Errorf("seed %d, want %q:\n%s", seed, mutation.rule, verdicts(findings))
		}
	}
}

func TestPiersBreakFromVersion1To2(t *testing.T) {
	v1 := editablePier()
	v1.slots = v1.slots[:v1.place("set_extra_block")+1]
	for _, gone := range [][2]string{
		{"md_is_available", "md_add_simple_dimension"}, {"md_get_dimension_id", "md_add_plot_dimension"},
		{"bus_subscriber_count", "md_set_plot_grid"}, {"md_set_plot_grid", "md_clear_plot_grid"},
	} {
		v1.slots = slices.Insert(v1.slots, v1.place(gone[0])+1, fmt.Sprintf("    void (*%s)(void);\n", gone[1]))
	}
	baseline := "!version 1\n!min 1\nstruct_size\nabi_version\nhost_flags\n_reserved0\n" + slotPattern.ReplaceAllString(strings.Join(v1.slots, ""), "$1\n")
	asVersion1 := strings.NewReplacer("VERSION 2u", "VERSION 1u", "SUPPORTED 2u", "SUPPORTED 1u").Replace
	const removed = "slot-removed PierApi.md_add_simple_dimension\nslot-removed PierApi.md_add_plot_dimension\n" +
		"slot-removed PierApi.md_set_plot_grid\nslot-removed PierApi.md_clear_plot_grid\n"
	for _, text := range []string{baseline, asVersion1(v1.String())} {
		older := surface(t, "", "v1", text)
		findings := diff(t, older, surface(t, "", "v2", abi.Header))
		breaks := slices.DeleteFunc(findings, func(f compat.Finding) bool { return f.Level == compat.Compatible || f.Level == compat.Note })
		if difference := cmp.Diff(removed, verdicts(breaks)); difference != "" {
			t.Error(difference)
		}
		if failing := diff(t, older, surface(t, "", "v2", asVersion1(abi.Header))).Failing(); len(failing) != 5 {
			t.Errorf("without the new version, these fail:\n%s", verdicts(failing))
		}
	}
}

func FuzzReadLock(f *testing.F) {
	small := surface(f, fixtureConfig, "a.h", `#define VERSION 1
#define ENTRY "a b"
enum E { A = -1 };
typedef void (*Cb)(const char *s, enum E e[2], ...);
union U { struct { int a : 2; } s; Cb cb; };
struct Api { uint32_t struct_size; long (__stdcall *f)(Cb, union U *u); };`)
	f.Add(compat.Lock(small))
	f.Add("!version 1\nA=0x1\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := compat.ReadLock("abi.lock", text)
		if compat.IsBaseline(text) {
			read, err = compat.ReadBaseline("abi.lock", text)
		}
		if err != nil {
			if !strings.HasPrefix(err.Error(), "abi.lock") {
				t.Errorf("%q has no position", err)
			}
			return
		}
		diff(t, read, small)
		diff(t, small, read)
		if failing := diff(t, read, read).Failing(); len(failing) > 0 {
			t.Errorf("it breaks against itself:\n%s", verdicts(failing))
		}
	})
}
