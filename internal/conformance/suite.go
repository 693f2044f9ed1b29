package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/piergen/piergen/emit"
)

// Cases has the whole suite.
var Cases = []Case{
	{"raw calls", rawCalls},
	{"safe calls", safeCalls},
	{"written shapes", writtenShapes},
	{"huge strings", hugeStrings},
	{"failures", failures},
	{"silent sinks", silentSinks},
	{"methods", methods},
	{"enum names", enumNames},
	{"every size", everySize},
	{"each slot NULL", eachSlotNull},
	{"other thread", otherThread},
	{"handshake", handshake},
	{"failing steps", failingSteps},
	{"unload and reload", afterUnload},
	{"callback values", callbackValues},
	{"host text in callbacks", hostTextInCallbacks},
	{"short structs", shortStructs},
	{"throwing callbacks", throwingCallbacks},
	{"unregistering", unregistering},
	{"re-entry", reentry},
	{"no user pointer", noUserPointer},
	{"many threads", manyThreads},
	{"cycles", cycles},
}

// Run runs the named cases, or all.
func Run(t *testing.T, target Target, names ...string) {
	for _, c := range Cases {
		if len(names) == 0 || slices.Contains(names, c.Name) {
			t.Run(c.Name, func(t *testing.T) {
				if err := c.Check(target); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// Fault is a change to generated text.
type Fault struct{ File, Right, Wrong string }

// Faults has the three faults that a language's bindings are given, to show that the suite can fail.
type Faults struct {
	// DroppedGate takes the size gate out, SwappedArguments swaps the x and y of set_block, and
	// WrongLength counts the values of md_set_plot_merges, and not its triples.
	DroppedGate, SwappedArguments, WrongLength Fault
}

// Apply puts the faults into the files.
func (f Faults) Apply(t *testing.T, files emit.Files) {
	for _, fault := range []Fault{f.DroppedGate, f.SwappedArguments, f.WrongLength} {
		text := string(files[fault.File].Content)
		if !strings.Contains(text, fault.Right) {
			t.Fatalf("%s lacks %q", fault.File, fault.Right)
		}
		files[fault.File] = emit.File{Content: []byte(strings.Replace(text, fault.Right, fault.Wrong, 1))}
	}
}

// WantCaught checks that each fault turns a case red, and for its own reason.
func WantCaught(t *testing.T, target Target) {
	for name, reason := range map[string]string{
		"every size":     "", // It may end in a wrong outcome or at the unreadable page. The other faults pass it.
		"safe calls":     "set_block: argument x",
		"written shapes": "md_set_plot_merges: written arguments",
	} {
		err := Cases[slices.IndexFunc(Cases, func(c Case) bool { return c.Name == name })].Check(target)
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want a failure with %q", name, err, reason)
		}
	}
}
