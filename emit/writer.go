package emit

import (
	"bytes"
	"fmt"
	"strings"
)

// Writer builds source text line by line, indented by four spaces for each open block.
type Writer struct {
	text  []byte
	depth int
	// gap is a blank line that is owed, and opened says that the last line began a block.
	gap, opened bool
}

// NewSource starts a file, in a language with // comments, with the Banner.
func NewSource() *Writer {
	w := &Writer{}
	w.Line("// " + Banner)
	w.Blank()
	return w
}

// Line writes one line as it is.
func (w *Writer) Line(line string) {
	w.settle()
	if line != "" {
		for range w.depth {
			w.text = append(w.text, "    "...)
		}
	}
	w.text = append(append(w.text, line...), '\n')
}

func (w *Writer) settle() {
	if w.gap {
		w.text = append(w.text, '\n')
	}
	w.gap, w.opened = false, false
}

// Linef writes one formatted line.
func (w *Writer) Linef(format string, args ...any) { w.Line(fmt.Sprintf(format, args...)) }

// Lines writes each line.
func (w *Writer) Lines(lines []string) {
	for _, line := range lines {
		w.Line(line)
	}
}

// Raw writes whole lines without indenting them.
func (w *Writer) Raw(text string) {
	w.settle()
	w.text = append(w.text, text...)
}

// Blank asks for one empty line before the next, unless that starts or ends a block or the text.
func (w *Writer) Blank() { w.gap = len(w.text) > 0 && !w.opened }

// Open writes a line that begins a block.
func (w *Writer) Open(format string, args ...any) {
	w.Linef(format, args...)
	w.depth++
	w.opened = true
}

// Close writes a line that ends a block. An empty pair of braces stays on one line.
func (w *Writer) Close(line string) {
	w.depth--
	w.gap = false
	if w.opened && strings.HasPrefix(line, "}") && bytes.HasSuffix(w.text, []byte("{\n")) {
		w.text, w.opened = append(w.text[:len(w.text)-1], line+"\n"...), false
		return
	}
	w.Line(line)
}

// Reopen writes a line that ends one block and begins the next.
func (w *Writer) Reopen(line string) {
	w.depth--
	w.gap = false
	w.Open("%s", line)
}

// Comment writes each line behind a marker, such as "/// ".
func (w *Writer) Comment(marker string, lines []string) {
	for _, line := range lines {
		w.Line(strings.TrimRight(marker+line, " "))
	}
}

// LineWidth is the width beyond which List breaks a line.
const LineWidth = 100

// Fits reports whether a line would stay within LineWidth.
func (w *Writer) Fits(line string) bool { return 4*w.depth+len(line) <= LineWidth }

// List writes head, the items and tail on one line if they fit, else one item a line, each with a comma.
func (w *Writer) List(head string, items []string, tail string) {
	joined := head + strings.Join(items, ", ") + tail
	if len(items) == 0 || w.Fits(joined) {
		w.Line(joined)
		return
	}
	w.Open("%s", strings.TrimRight(head, " "))
	for _, item := range items {
		w.Line(item + ",")
	}
	w.depth--
	w.Line(strings.TrimLeft(tail, " "))
}

// OpenList is List for a line that begins a block.
func (w *Writer) OpenList(head string, items []string, tail string) {
	w.List(head, items, tail)
	w.depth++
	w.opened = true
}

// String gives the text.
func (w *Writer) String() string { return string(w.text) }

// File gives the text as a generated file.
func (w *Writer) File() File { return File{Content: w.text} }
