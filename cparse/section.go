package cparse

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/piergen/piergen/ir"
)

const (
	ruleRunes     = "-=*#~_/─━═—"
	maxTitleWidth = 72
)

var ruled = regexp.MustCompile(`^([-=*#~_/]{3}|[─━═]|[-=—]{2} .* [-=—]{2,}$)`)

// heading finds the comment that starts a section at a table's member. It also reports whether that
// comment would otherwise be the member's doc. next is the member after, if any.
func (u *unit) heading(p placed, next *placed) (section *ir.Section, wasDoc bool) {
	doc, documented := u.leading(p)
	if documented && !doc.isDoc() && u.isHeading(doc, p, next) {
		return newSection(doc), true
	}
	above := p.above
	if documented {
		above = above[:len(above)-1]
	}
	for _, each := range above {
		// Later plain comments are the section's prose, unless they are ruled themselves.
		switch found := newSection(each); {
		case each.isDoc() || found == nil:
		case section == nil || isRuled(each):
			section = found
		default:
			section.Doc = paragraphs(section.Doc, each.text())
		}
	}
	return section, false
}

func isRuled(c comment) bool {
	first, _, _ := strings.Cut(c.text(), "\n")
	return ruled.MatchString(first)
}

// isHeading judges a plain comment directly above a slot. It is a heading if it is ruled, or if it
// stands apart, starts with a title, and is not this slot's alone.
func (u *unit) isHeading(c comment, p placed, next *placed) bool {
	if isRuled(c) {
		return true
	}
	title, prose, _ := strings.Cut(c.text(), "\n\n")
	last, _ := utf8.DecodeLastRuneInString(title)
	isTitle := !strings.ContainsAny(title, "\n;") && !strings.ContainsRune(".:!?。", last) && utf8.RuneCountInString(title) <= maxTitleWidth
	if !isTitle || len(p.above) > 1 || u.breaks(u.codeBefore(c.start), c.start) < 2 {
		return false
	}
	startsRun := next != nil && len(next.above) == 0 && u.breaks(min(p.taken, next.start), next.start) == 1
	return prose != "" || p.trailing != "" || startsRun
}

// newSection is nil for a comment that is only a rule.
func newSection(c comment) *ir.Section {
	var lines []string
	for line := range strings.SplitSeq(c.text(), "\n") {
		if isRule := line != "" && strings.Trim(line, ruleRunes+" ") == ""; !isRule && (line != "" || len(lines) > 0) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	title := strings.TrimSpace(lines[0])
	if ruled.MatchString(title) {
		title = strings.Trim(title, ruleRunes+" ")
	}
	return &ir.Section{Title: title, Doc: joinLines(dedent(lines[1:]))}
}
