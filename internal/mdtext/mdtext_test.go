package mdtext_test

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/piergen/piergen/internal/mdtext"
)

var pieces = []string{
	"<script>alert(1)</script>", "<!--", "-->", "<b>", "List<Item>", "items[i]", "[a](b)", "![a](b)", "[a]: b", "[^1]",
	"[!NOTE]", "[ ]", "#", "# a", "---", "===", "-", "+", "*", "**", "_", "__", "a_b", "~", "~~~", "`", "``", "```", "\\",
	"|", "\\|", ":-:", "1.", "2)", ">", "&amp;", "&#60;", "https://example.com", "www.example.com", "a@example.com",
	"@user", "#12", "GH-12", ":smile:", "$x$", "::error", "{{ a }}", "玩家", "é", "a", "1", "!", "(", ")", ":",
	" ", " ", "    ", "\t", "\n", "\n", "\n\n", "\r\n",
}

var (
	renderer = goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote),
		goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	tag      = regexp.MustCompile(`</?([^ >]*)[^>]*>`)
	codeSpan = regexp.MustCompile(`(?s)<code.*?</code>`)
	// GitHub acts on these after rendering, wherever they stand outside code.
	afterRendering = regexp.MustCompile(`@\w|#\d|GH-\d|:smile:|\$`)
)

func TestTextShowsAsTyped(t *testing.T) {
	table := func(cell string) string { return "| |\n| --- |\n| " + cell + " |" }
	tableTags := []string{"table", "thead", "tbody", "tr", "th", "td"}
	places := map[string]struct {
		write func(string) string
		tags  []string
	}{
		"paragraph":  {mdtext.Inline, []string{"p"}},
		"heading":    {func(s string) string { return "## " + mdtext.Inline(s) }, []string{"h2"}},
		"item":       {func(s string) string { return "- " + mdtext.Inline(s) }, []string{"ul", "li"}},
		"code":       {mdtext.Code, []string{"p"}},
		"cell":       {func(s string) string { return table(mdtext.Cell(s)) }, tableTags},
		"code cell":  {func(s string) string { return table(mdtext.CodeCell(s)) }, tableTags},
		"fence":      {func(s string) string { return mdtext.Fence("c", s) }, []string{"pre"}},
		"paragraphs": {mdtext.Paragraphs, []string{"p", "pre"}},
		"prose":      {func(s string) string { return map[bool]string{true: s, false: mdtext.Inline(s)}[mdtext.IsProse(s)] }, []string{"p"}},
	}
	for name, place := range places {
		check := func(t rapid.TB, text string) {
			source := place.write(text)
			var page bytes.Buffer
			if err := renderer.Convert([]byte(source), &page); err != nil {
				t.Fatal(err)
			}
			for _, found := range tag.FindAllStringSubmatch(page.String(), -1) {
				if found[1] != "code" && !slices.Contains(place.tags, found[1]) {
					t.Fatalf("%q, written as %q, acts as %s", text, source, found[0])
				}
			}
			shown := html.UnescapeString(tag.ReplaceAllString(page.String(), ""))
			if !slices.Equal(strings.Fields(shown), strings.Fields(text)) {
				t.Fatalf("%q, written as %q, shows as %q", text, source, shown)
			}
			if found := afterRendering.FindString(codeSpan.ReplaceAllString(page.String(), " ")); found != "" {
				t.Fatalf("%q, written as %q, leaves %q outside code", text, source, found)
			}
		}
		t.Run(name, func(t *testing.T) {
			for _, piece := range pieces {
				check(t, piece)
			}
			rapid.Check(t, func(t *rapid.T) {
				check(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), ""))
			})
		})
	}
}

func TestSourceStaysReadable(t *testing.T) {
	for text, want := range map[string]string{
		"Sets struct_size (see below), 1.5 times.": "Sets struct_size (see below), 1.5 times.",
		"One\ntwo.\n\n@return it":                  "One two.\n\n`@return` it",
		"Use:\n\n  a();\n\n  b();\n\nDone.":        "Use:\n\n```text\n  a();\n\n  b();\n```\n\nDone.",
		"Kinds:\n- one\n- two":                     "```text\nKinds:\n- one\n- two\n```",
		"::error::stop":                            "`::error::stop`",
		"a\x1b[0m\u202eb\xff":                      "a\ufffd\\[0m\ufffdb\ufffd",
		"":                                         "",
	} {
		if got := mdtext.Paragraphs(text); got != want {
			t.Errorf("Paragraphs(%q) = %q, want %q", text, got, want)
		}
	}
}
