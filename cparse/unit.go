package cparse

import (
	"sort"
	"strings"

	"github.com/piergen/piergen/ir"
)

// unit is all the headers as one text, with each #include replaced by what it includes. cc gives a
// token that comes from a macro the offset of the macro's use, which is only meaningful in one text.
type unit struct {
	code       string
	lineStarts []int
	segments   []segment
	comments   []comment
	directives []directive
	// deferred has the errors that count only if the preprocessor reaches their #error line.
	deferred []error
	warnings ir.Diagnostics
	mayVary  bool
}

// segment says that the unit's text from start on is the file's from offset on.
type segment struct {
	start  int
	file   *file
	offset int
}

func (u *unit) segmentAt(offset int) segment {
	after := sort.Search(len(u.segments), func(i int) bool { return u.segments[i].start > offset })
	return u.segments[max(after-1, 0)]
}

func (u *unit) pos(offset int) ir.Pos {
	segment := u.segmentAt(offset)
	return segment.file.pos(min(segment.offset+offset-segment.start, len(segment.file.text)-1))
}

func (u *unit) isBuiltIn(offset int) bool { return u.segmentAt(offset).file.builtIn }

func (u *unit) offset(line, col int) int {
	return min(u.lineStarts[min(max(line, 1), len(u.lineStarts))-1]+max(col, 1)-1, len(u.code)-1)
}

func (u *unit) lineStart(offset int) int {
	return u.lineStarts[sort.SearchInts(u.lineStarts, offset+1)-1]
}

func (u *unit) column(offset int) int { return offset - u.lineStart(offset) }

func (u *unit) lineAt(offset int) string {
	line, _, _ := strings.Cut(u.code[u.lineStart(offset):], "\n")
	return line
}

// breaks counts the line ends between two offsets.
func (u *unit) breaks(from, to int) int { return strings.Count(u.code[from:to], "\n") }

// codeBefore gives the offset past the last code before offset.
func (u *unit) codeBefore(offset int) int { return len(strings.TrimRight(u.code[:offset], " \n")) }

// ownCodeBefore is codeBefore, but passes over directives and stand-ins.
func (u *unit) ownCodeBefore(offset int) int {
	end := u.codeBefore(offset)
	for end > 0 && (u.isBuiltIn(end-1) || strings.HasPrefix(strings.TrimSpace(u.lineAt(end-1)), "#")) {
		end = u.codeBefore(u.lineStart(end - 1))
	}
	return end
}

// codeAfter gives the offset of the next code.
func (u *unit) codeAfter(offset int) int {
	return len(u.code) - len(strings.TrimLeft(u.code[offset:], " \n"))
}

func (u *unit) directivesIn(within span) []directive {
	from := sort.Search(len(u.directives), func(i int) bool { return u.directives[i].end > within.start })
	to := sort.Search(len(u.directives), func(i int) bool { return u.directives[i].start >= within.end })
	return u.directives[from:max(from, to)]
}

func (u *unit) directiveAt(offset int) (directive, bool) {
	if found := u.directivesIn(span{offset, offset + 1}); len(found) > 0 {
		return found[0], true
	}
	return directive{}, false
}

func (u *unit) commentsIn(within span) []comment {
	from := sort.Search(len(u.comments), func(i int) bool { return u.comments[i].start >= within.start })
	to := sort.Search(len(u.comments), func(i int) bool { return u.comments[i].start >= within.end })
	return u.comments[from:max(from, to)]
}
