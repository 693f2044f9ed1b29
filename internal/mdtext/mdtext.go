// Package mdtext writes text that nobody has vetted into GitHub Flavored Markdown, so that it shows as
// typed and acts as no HTML, link, heading, mention or other markup.
package mdtext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/piergen/piergen/emit"
)

var (
	// live matches what GitHub finds in the rendered text, after backslashes are gone: mentions, addresses,
	// issue references, emoji and math. Only a code span keeps these still.
	live = regexp.MustCompile(`(?i)[@$]|://|www\.|(#|gh-)\d|:[\w+-]+:`)
	// blockMarker matches up to the character that would open a block at the start of a line.
	blockMarker = regexp.MustCompile(`^([-+=:]|\d+[.)]( |$))`)
	// laidOut matches a line that is indented, or an item of a list.
	laidOut = regexp.MustCompile(`^([ |]|[-+*•] |\d+[.)] )`)
)

// IsProse reports whether text shows as typed with no escaping at all. It is quick, and may say no in doubt.
func IsProse(text string) bool {
	at := func(i int) byte {
		if i < 0 || i >= len(text) {
			return '\n'
		}
		return text[i]
	}
	for i := range len(text) {
		before, c, after := at(i-1), text[i], at(i+1)
		switch {
		case isLetter(c) || c == '\n':
		case before == '\n':
			return false
		case c >= '0' && c <= '9' || strings.IndexByte(`,;'"()/!?`, c) >= 0:
		case c == ' ' && after != ' ' && after != '\n':
		case (c == '.' || c == ':') && (after == ' ' || after == '\n') && !strings.EqualFold(text[max(i-3, 0):i], "www"):
		case c == '_' && insideWord(text, i), c == '-' && isLetter(after):
		default:
			return false
		}
	}
	return true
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

func isLaidOut(line string) bool { return strings.Contains(line, "   ") || laidOut.MatchString(line) }

// inWord is false for other scripts, which often have no spaces.
func inWord(r rune) bool { return r >= '!' && r <= '~' }

// Inline gives text as one line, for a paragraph, a heading, a list item or the text of a link.
func Inline(text string) string { return inline(text, Code) }

// Cell is Inline for a cell of a table.
func Cell(text string) string { return inline(text, CodeCell) }

// Code gives text as a code span on one line, or nothing if the text is blank.
func Code(text string) string {
	text = oneLine(text)
	if text == "" {
		return ""
	}
	if strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	ticks := ticksAround(text, 1)
	return ticks + text + ticks
}

// CodeCell is Code for a cell of a table, which a bar would end even inside a code span.
func CodeCell(text string) string { return strings.ReplaceAll(Code(text), "|", `\|`) }

// Fence gives text as a fenced block, without a final newline. The language is the caller's own word.
func Fence(language, text string) string {
	text = strings.Join(emit.DocLines(text), "\n")
	ticks := ticksAround(text, 3)
	return ticks + language + "\n" + text + "\n" + ticks
}

// Paragraphs gives a whole comment as blocks, without a final newline. Prose flows, and a paragraph
// that is indented, aligned or a list keeps its layout in a fenced block.
func Paragraphs(text string) string {
	var blocks, fenced []string
	closeFence := func() {
		if len(fenced) > 0 {
			blocks, fenced = append(blocks, Fence("text", strings.Join(fenced, "\n\n"))), nil
		}
	}
	for paragraph := range strings.SplitSeq(strings.Join(emit.DocLines(text), "\n"), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		if slices.ContainsFunc(lines, isLaidOut) {
			fenced = append(fenced, paragraph)
			continue
		}
		closeFence()
		// One line in the source too: GitHub breaks lines at a newline in comments, and not in files.
		blocks = append(blocks, Inline(paragraph))
	}
	closeFence()
	return strings.Join(blocks, "\n\n")
}

func inline(text string, code func(string) string) string {
	var marked strings.Builder
	for text = oneLine(text); text != ""; {
		rest := strings.TrimLeftFunc(text, inWord)
		switch word := text[:len(text)-len(rest)]; {
		case IsProse(word):
			marked.WriteString(word)
		case live.MatchString(word):
			marked.WriteString(code(word))
		default:
			marked.WriteString(escape(word))
		}
		text = strings.TrimLeftFunc(rest, func(r rune) bool { return !inWord(r) })
		marked.WriteString(rest[:len(rest)-len(text)])
	}
	text = marked.String()
	if marker := strings.TrimSuffix(blockMarker.FindString(text), " "); marker != "" {
		last := len(marker) - 1
		return text[:last] + `\` + text[last:]
	}
	return text
}

func escape(word string) string {
	var escaped strings.Builder
	for i, r := range word {
		if strings.ContainsRune("\\`*[]<>&|~#{", r) || r == '_' && !insideWord(word, i) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// insideWord reports whether the underscore at i is one that cannot start or end emphasis.
func insideWord(word string, i int) bool {
	isAlphanumeric := func(b byte) bool { return isLetter(b) || b >= '0' && b <= '9' }
	return i > 0 && i+1 < len(word) && isAlphanumeric(word[i-1]) && isAlphanumeric(word[i+1])
}

func oneLine(text string) string {
	var lines []string
	for _, line := range emit.DocLines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

// ticksAround gives a run of backticks that is longer than any in text.
func ticksAround(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
