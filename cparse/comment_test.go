package cparse_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/ir"
)

// docs gives the doc of each constant, alias and member that has one.
func docs(header *ir.Header) map[string]string {
	var decls []ir.Decl
	for _, each := range header.Constants {
		decls = append(decls, each.Decl)
	}
	for _, each := range header.Aliases {
		decls = append(decls, each.Decl)
	}
	for _, record := range header.Structs {
		decls = append(decls, record.Decl)
		for _, each := range record.Fields {
			decls = append(decls, each.Decl)
		}
	}
	found := map[string]string{}
	for _, decl := range decls {
		if decl.Doc != "" {
			found[decl.Name] = decl.Doc
		}
	}
	return found
}

func TestCommentsAttach(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want want
	}{
		"slots": {withSlots(`
    /** Doc. */
    void (*a)(void);
    /* Plain above. */
    void (*b)(void);
    void (*c)(void); /* After. */
    void (*d)(void);
    // One,
    // two.
    void (*e)(int32_t x, /* not a doc */
              int32_t y); // Last line.`),
			want{"a": "Doc.", "b": "Plain above.", "c": "After.", "e": "One,\ntwo.\n\nLast line."}},
		"doxygen":  {"struct S { int32_t w; /*!< width */\n int32_t h; ///< height\n int32_t d;\n /**< depth */\n};", want{"w": "width", "h": "height", "d": "depth"}},
		"stray":    {"/** Stray. */\n/** Near. */\ntypedef int32_t A;", want{"A": "Near."}},
		"indented": {"/**\n * Use:\n *\n *     {\"a\": 1}\n *\n * @return 名\n */\ntypedef int32_t A;", want{"A": "Use:\n\n    {\"a\": 1}\n\n@return 名"}},
		"glob":     {"// Accepts mods/*/data\ntypedef int32_t A;", want{"A": "Accepts mods/*/data"}},
		"macros": {"/* Shared. */\n#define A 1\n#define B 2\n\n#define C 3 /* Own. */\n#define D 4 // Line.\n#define E 5\ntypedef int32_t T;",
			want{"A": "Shared.", "B": "Shared.", "C": "Own.", "D": "Line."}},
		"long comment above macros": {"/* " + strings.Repeat("x", 2000) + " */\n#define A 1\n#define B 2", want{"A": strings.Repeat("x", 2000), "B": "See A."}},
		"above a valueless macro":   {"/** Export. */\n#define EXPORT\ntypedef int32_t T;", want{}},
		"inactive branch":           {"#if 0\n/** Dead. */\ntypedef int32_t D;\n#endif\ntypedef int32_t T;", want{}},
		"enum members": {`enum E {
    A, /* After the comma. */
    /* Above. */
    B,
    C,
        /* Below,
           indented. */
    D = 7, /* Starts here
              and goes on. */
    F,
    G /* Last. */
};`, want{"A": "After the comma.", "B": "Above.", "C": "Below,\nindented.", "D": "Starts here\nand goes on.", "G": "Last."}},
		"macro slots": {"#define SLOT(n) void (*n)(void)\n" + withSlots("/** First. */\nSLOT(a);\nSLOT(b); // Second."), want{"a": "First.", "b": "Second."}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, docs(mustParse(t, c.text))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSections(t *testing.T) {
	table := mustParse(t, withSlots(`
    /* Before a blank line */

    void (*a)(void);

    /* Before a doc */
    /** Doc. */
    void (*b)(void);

    /* ── Ruled ── */
    void (*c)(void);

    /* With prose
     *
     * One.
     *
     * Two. */
    void (*d)(void);

    /* Before a run */
    void (*e)(void);
    void (*f)(void);

    /* Only documents g. */
    void (*g)(void);`)).Tables[0]
	var got []string
	for _, slot := range table.Slots {
		got = append(got, slot.Section+"|"+slot.Doc)
	}
	expected := []string{"Before a blank line|", "Before a doc|Doc.", "Ruled|", "With prose|", "Before a run|", "Before a run|", "Before a run|Only documents g."}
	if diff := cmp.Diff(expected, got); diff != "" || table.Sections[3].Doc != "One.\n\nTwo." {
		t.Error(diff, table.Sections[3].Doc)
	}
}

func TestBannerAndGuard(t *testing.T) {
	text := "/** Banner. */\n#ifndef A_H\n#define A_H\n" + includes + "#ifdef __cplusplus\nextern \"C\" {\n#endif\n" + table + "#ifdef __cplusplus\n}\n#endif\n#endif /* A_H */"
	header, warnings, err := parseFiles(map[string]string{"a.h": text}, cparse.Options{})
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	if header.Doc != "Banner." || len(docs(header)) > 0 {
		t.Errorf("the banner is %q, and the docs are %q", header.Doc, docs(header))
	}
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	header, warnings, err := parse("/* Fine,\n caf\xe9 */\ntypedef int32_t A;")
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, warnings, "a.h:5:5: warning:", "not UTF-8")
	if got := docs(header)["A"]; got != "Fine,\ncaf\ufffd" {
		t.Errorf("the doc is %q", got)
	}
}
