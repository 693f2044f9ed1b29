package cparse

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/piergen/piergen/ir"
)

// The limits keep cc's recursive descent from overflowing the stack, which cannot be recovered from.
const (
	maxNesting    = 1000
	maxExpression = 10000
)

// span is a range of byte offsets.
type span struct{ start, end int }

// directive is a preprocessor line.
type directive struct {
	span
	name, rest string
}

// file is one scanned header. It has what cc drops: comments, and where the directives stand.
type file struct {
	name, text string
	builtIn    bool
	// code is text with comments, line splices and [[attributes]] turned into spaces.
	code       []byte
	lineStarts []int
	comments   []span
	directives []directive
	warnings   ir.Diagnostics
	// mayVary says that a constant expression could depend on the width of a pointer or a long.
	mayVary bool
}

func (f *file) pos(offset int) ir.Pos {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return ir.Pos{File: f.name, Line: line, Col: offset - f.lineStarts[line-1] + 1}
}

type scanner struct {
	*file
	at int
	// directiveAt is the offset of the "#" of the current line, or -1.
	directiveAt   int
	lineHasCode   bool
	depth, tokens int
	afterCast     bool
	afterWord     bool
}

var widthWords = []string{
	"sizeof", "alignof", "_Alignof", "__alignof__", "offsetof", "SIZE_MAX", "LONG_MIN", "LONG_MAX", "ULONG_MAX",
	"INTPTR_MIN", "INTPTR_MAX", "UINTPTR_MAX", "PTRDIFF_MIN", "PTRDIFF_MAX",
}

func scan(name, text string) (*file, error) {
	text += "\n"
	s := &scanner{file: &file{name: name, text: text, code: []byte(text), lineStarts: lineStarts(text)}, directiveAt: -1}
	for s.at < len(text) {
		if err := s.step(); err != nil {
			return nil, err
		}
	}
	s.endLine(len(text))
	return s.file, nil
}

func lineStarts(text string) []int {
	starts, offset := []int{0}, 0
	for line := range strings.Lines(text) {
		offset += len(line)
		starts = append(starts, offset)
	}
	return starts
}

func (s *scanner) step() error {
	switch rest := s.text[s.at:]; {
	case rest[0] == '\n':
		s.endLine(s.at)
		s.at++
	case isSpace(rest[0]):
		s.code[s.at] = ' '
		s.at++
	case strings.HasPrefix(rest, "\\\n"):
		if splitsWord := s.at > 0 && len(rest) > 2 && isWord(s.code[s.at-1]) && isWord(rest[2]); !splitsWord {
			s.code[s.at], s.code[s.at+1] = ' ', ' '
		}
		s.at += 2
	case strings.HasPrefix(rest, "/*"):
		length := strings.Index(rest[2:], "*/")
		if length < 0 {
			return ir.Errorf(s.pos(s.at), "this comment never ends; close it with */")
		}
		s.comment(s.at + length + len("/**/"))
	case strings.HasPrefix(rest, "//"):
		return s.lineComment()
	case strings.HasPrefix(rest, "[["):
		return s.attribute()
	default:
		return s.token()
	}
	return nil
}

func (s *scanner) endLine(end int) {
	if s.directiveAt >= 0 {
		line := strings.TrimSpace(string(s.code[s.directiveAt+1 : end]))
		name := leadingWord(line)
		s.directives = append(s.directives, directive{span{s.directiveAt, end}, name, strings.TrimSpace(line[len(name):])})
		s.tokens = 0
	}
	s.directiveAt, s.lineHasCode = -1, false
}

// blank keeps line ends, unless they would end a directive.
func (s *scanner) blank(end int) {
	for ; s.at < end; s.at++ {
		if s.code[s.at] != '\n' || s.directiveAt >= 0 {
			s.code[s.at] = ' '
		}
	}
}

func (s *scanner) comment(end int) {
	if text := s.text[s.at:end]; !utf8.ValidString(text) {
		s.warnings = append(s.warnings, ir.Warningf(s.pos(s.at+validPrefix(text)), "a comment has bytes that are not UTF-8; save the file as UTF-8"))
	}
	s.comments = append(s.comments, span{s.at, end})
	s.blank(end)
}

func validPrefix(text string) int {
	for offset, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[offset:], "\ufffd") {
			return offset
		}
	}
	return len(text)
}

func (s *scanner) lineComment() error {
	line, after, _ := strings.Cut(s.text[s.at:], "\n")
	if strings.HasSuffix(strings.TrimRight(line, " \t"), `\`) {
		next, _, _ := strings.Cut(after, "\n")
		if next = strings.TrimSpace(next); next != "" && !strings.HasPrefix(next, "//") {
			return ir.Errorf(s.pos(s.at), "this // comment ends in a backslash, so a C compiler drops the next line too; remove the backslash")
		}
	}
	s.comment(s.at + len(line))
	return nil
}

// attribute drops a C23 attribute, which cc cannot parse. Only a vendor's can change the binary.
func (s *scanner) attribute() error {
	body, _, closed := strings.Cut(s.text[s.at+2:], "]]")
	if !closed {
		return ir.Errorf(s.pos(s.at), "this [[ never ends; close it with ]]")
	}
	if strings.Contains(body, "::") {
		for word := range strings.FieldsFuncSeq(body, func(r rune) bool { return r > '~' || !isWord(byte(r)) }) {
			if name := attributeName(word); layoutAttributes[name] || conventions[name] {
				return ir.Errorf(s.pos(s.at), "this attribute changes the binary, and [[ ]] is not read; write it as __attribute__((%s))", name)
			}
		}
	}
	s.blank(s.at + len(body) + len("[[]]"))
	return nil
}

func (s *scanner) token() error {
	start, first := s.at, s.text[s.at]
	word := leadingWord(s.text[start:])
	s.at += max(len(word), 1)
	s.noteWidthUse(first, word)
	switch first {
	case '#':
		if !s.lineHasCode {
			s.directiveAt, s.tokens = start, 0
		}
	case '"', '\'':
		s.skipLiteral(first)
	case '(', '[', '{':
		s.depth++
	case ')', ']', '}':
		s.depth = max(s.depth-1, 0)
	case ';', ',':
		s.tokens = 0
	}
	s.lineHasCode = true
	if s.tokens++; s.depth > maxNesting || s.tokens > maxExpression {
		return ir.Errorf(s.pos(start), "this is over the limit of %d nested brackets or %d tokens in one expression; simplify it", maxNesting, maxExpression)
	}
	return nil
}

// noteWidthUse errs on the side of yes: all that follows from it is a closer look.
func (s *scanner) noteWidthUse(first byte, word string) {
	isNumber := first >= '0' && first <= '9'
	if isNumber && strings.ContainsAny(word, "lL") || s.afterCast && (isNumber || first == '-' || first == '~') || slices.Contains(widthWords, word) {
		s.mayVary = true
	}
	s.afterCast = first == ')' && s.afterWord || first == '(' && s.afterCast
	s.afterWord = word != ""
}

// skipLiteral leaves a lone quote alone, as in the prose of an #error line.
func (s *scanner) skipLiteral(quote byte) {
	for i := s.at; i < len(s.text) && s.text[i] != '\n'; i++ {
		switch s.text[i] {
		case '\\':
			i++
		case quote:
			s.at = i + 1
			return
		}
	}
}

func isSpace(b byte) bool { return b == ' ' || b >= '\t' && b <= '\r' }

func isWord(b byte) bool {
	return b == '_' || b == '$' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' || b >= utf8.RuneSelf
}

func leadingWord(text string) string {
	end := 0
	for end < len(text) && isWord(text[end]) {
		end++
	}
	return text[:end]
}
