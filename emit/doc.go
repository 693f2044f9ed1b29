package emit

import (
	"strings"
	"unicode"
)

// DocWidth is the width to which the generator's own sentences are wrapped.
const DocWidth = 92

// DocLines gives the lines of some paragraphs, with one empty line between them; empty paragraphs are
// left out. Lines have no tab, trailing space, or character that a compiler or an editor would act on.
// What is special in one language's comments is left to its emitter.
func DocLines(paragraphs ...string) []string {
	var lines []string
	for _, paragraph := range paragraphs {
		separate := true
		for line := range strings.Lines(paragraph) {
			line = strings.TrimRightFunc(visible(line), unicode.IsSpace)
			if line == "" {
				separate = true
				continue
			}
			if separate && len(lines) > 0 {
				lines = append(lines, "")
			}
			lines, separate = append(lines, line), false
		}
	}
	return lines
}

func visible(line string) string {
	if line = strings.TrimSuffix(line, "\n"); isPrintableASCII(line) {
		return line
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff':
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(line, "\t", "    "))
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// Wrap joins sentences into one paragraph no wider than DocWidth.
func Wrap(sentences ...string) string {
	var text strings.Builder
	width := 0
	for word := range strings.FieldsSeq(strings.Join(sentences, " ")) {
		if width > 0 && width+1+len(word) > DocWidth {
			text.WriteByte('\n')
			width = 0
		} else if width > 0 {
			text.WriteByte(' ')
			width++
		}
		text.WriteString(word)
		width += len(word)
	}
	return text.String()
}
