package cparse

import (
	"strings"
)

const maxSharedDoc = 1000

// placed is a declaration with the comments around it.
type placed struct {
	span
	// above has the comments between it and the code before, less those that the code before has taken.
	above []comment
	// trailing is the text of the comments that it takes from after its end.
	trailing string
	// taken is the offset up to which comments are spoken for.
	taken int
}

// place finds the comments of a declaration, given its first and last token and the one before it.
func (u *unit) place(first, last int, previous placed, isEnumerator bool) placed {
	p := placed{span: span{u.startOf(first, previous.end), u.endOf(last, isEnumerator)}}
	p.above = u.commentsAbove(p.start, previous.taken)
	var texts []string
	if isEnumerator {
		for _, inner := range u.commentsIn(p.span) {
			texts = append(texts, inner.text())
		}
	}
	p.taken = p.end
	next := u.codeAfter(p.end)
	after := u.commentsIn(span{p.end, next})
	for i, each := range after {
		following := next
		if i+1 < len(after) {
			following = after[i+1].start
		}
		if !u.trails(p, each, following, isEnumerator) {
			break
		}
		texts, p.taken = append(texts, each.text()), each.end
	}
	p.trailing = strings.Join(texts, "\n")
	return p
}

// commentsAbove leaves out those that share a line with the code before.
func (u *unit) commentsAbove(start, taken int) []comment {
	before := u.codeBefore(start)
	above := u.commentsIn(span{max(before, taken), start})
	for len(above) > 0 && before > 0 && u.breaks(before, above[0].start) == 0 && u.breaks(above[0].end, start) > 0 {
		above = above[1:]
	}
	return above
}

func (u *unit) trails(p placed, c comment, following int, isEnumerator bool) bool {
	gap, gapAfter := u.breaks(p.taken, c.start), u.breaks(c.end, following)
	closes := following < len(u.code) && u.code[following] == '}'
	switch {
	case c.pointsBack():
		return true
	case gap == 0:
		return gapAfter > 0 || closes || !c.isDoc()
	case gap > 1:
		return false
	}
	indented := u.column(c.start) > u.column(p.start)+1 && u.column(c.start) > u.column(following)+1
	return indented || isEnumerator && (closes || gapAfter > 1)
}

// startOf steps back over macros that expand to nothing, as export macros often do.
func (u *unit) startOf(first, limit int) int {
	for {
		start := u.codeBefore(first)
		if start > 0 && u.code[start-1] == ')' {
			start = max(strings.LastIndexByte(u.code[:start], '('), 0)
		}
		end := start
		for start > 0 && isWord(u.code[start-1]) {
			start--
		}
		if _, inDirective := u.directiveAt(start); start == end || start < limit || inDirective || u.isBuiltIn(start) || len(u.commentsIn(span{start, first})) > 0 {
			return first
		}
		first = start
	}
}

// endOf starts at a semicolon, at the macro that gave one, or at an enumerator's name.
func (u *unit) endOf(last int, isEnumerator bool) int {
	depth, end := 0, last
	for i := last; i < len(u.code); i++ {
		switch c := u.code[i]; {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth > 0:
		case c == ';' || c == ',':
			return i + 1
		case c == '}' || c == '#' || c == '\n' && !isEnumerator:
			return end
		}
		if !isSpace(u.code[i]) {
			end = i + 1
		}
	}
	return end
}

// leading gives the comment that documents p from above. Of several, that is the nearest.
func (u *unit) leading(p placed) (comment, bool) {
	if len(p.above) == 0 {
		return comment{}, false
	}
	last := p.above[len(p.above)-1]
	adjacent := u.breaks(last.end, p.start) <= 1
	return last, !last.pointsBack() && (adjacent || last.isDoc() && !u.opensFile(last))
}

func (u *unit) doc(p placed) string {
	if above, ok := u.leading(p); ok {
		return paragraphs(above.text(), p.trailing)
	}
	return p.trailing
}

func (u *unit) opensFile(c comment) bool {
	segment := u.segmentAt(c.start)
	return strings.TrimSpace(segment.file.text[:segment.offset+c.start-segment.start]) == ""
}

// banner gives the comment that opens the named file, unless it documents what follows.
func (u *unit) banner(name string) string {
	for _, each := range u.comments {
		if u.segmentAt(each.start).file.name != name {
			continue
		}
		next := u.codeAfter(each.end)
		if following, _ := u.directiveAt(next); u.opensFile(each) && (u.breaks(each.end, next) > 1 || following.name != "define" && strings.HasPrefix(u.code[next:], "#")) {
			return each.text()
		}
		break
	}
	return ""
}

// macroDocs gives the doc of each #define by its start. One comment above a run of them serves all
// that have none of their own; a long one stays with the first, and the rest point to it.
func (u *unit) macroDocs() map[int]string {
	docs := map[int]string{}
	shared, previousEnd := "", 0
	for _, each := range u.directives {
		if each.name != "define" {
			continue
		}
		p := placed{span: each.span, above: u.commentsAbove(each.start, 0)}
		for _, inner := range u.commentsIn(each.span) {
			p.trailing = paragraphs(p.trailing, inner.text())
		}
		above, documented := u.leading(p)
		switch {
		case documented && len(above.raw) > maxSharedDoc:
			shared = "See " + leadingWord(each.rest) + "."
		case documented:
			shared = above.text()
		case u.breaks(min(previousEnd, each.start), each.start) != 1:
			shared = ""
		}
		if docs[each.start] = u.doc(p); docs[each.start] == "" {
			docs[each.start] = shared
		}
		previousEnd = each.end
	}
	return docs
}
