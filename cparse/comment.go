package cparse

import (
	"regexp"
	"strings"
)

// comment is a block comment, or a run of line comments, with its markers.
type comment struct {
	span
	raw string
}

var opener = regexp.MustCompile(`^(/\*[*!]?|//[/!]?)<?`)

func (c comment) marker() string {
	if strings.HasPrefix(c.raw, "/***") || strings.HasPrefix(c.raw, "/**/") || strings.HasPrefix(c.raw, "////") {
		return c.raw[:2]
	}
	if marker := opener.FindString(c.raw[:min(len(c.raw), 4)]); marker != "/*<" && marker != "//<" {
		return marker
	}
	return c.raw[:2]
}

func (c comment) isDoc() bool { return len(c.marker()) > 2 }

// pointsBack reports whether Doxygen's "<" gives the comment to what stands before it.
func (c comment) pointsBack() bool { return len(c.marker()) == 4 }

func (u *unit) mergeLineComments() {
	var merged []comment
	for i := 0; i < len(u.comments); {
		first, end := u.comments[i], i+1
		for end < len(u.comments) && u.continues(first, u.comments[end-1], u.comments[end]) {
			end++
		}
		lines := make([]string, 0, end-i)
		for _, each := range u.comments[i:end] {
			lines = append(lines, each.raw)
		}
		merged, i = append(merged, comment{span{first.start, u.comments[end-1].end}, strings.Join(lines, "\n")}), end
	}
	u.comments = merged
}

func (u *unit) continues(first, last, next comment) bool {
	if !strings.HasPrefix(first.raw, "//") || next.marker() != first.marker() {
		return false
	}
	between := u.code[last.end:next.start]
	return strings.Trim(between, " ") == "\n" && u.column(next.start) == u.column(first.start)
}

// text gives the comment without its markers, its column of stars and its common indent.
func (c comment) text() string {
	marker := c.marker()
	body := strings.ReplaceAll(strings.ToValidUTF8(c.raw, "\ufffd"), "\t", "    ")
	if marker[1] == '/' {
		lines := strings.Split(body, "\n")
		for i, line := range lines {
			lines[i] = line[len(marker):]
		}
		return joinLines(dedent(lines))
	}
	lines := strings.Split(strings.TrimSuffix(strings.TrimRight(body[len(marker):len(body)-2], "*"), " "), "\n")
	first, rest := strings.TrimSpace(lines[0]), lines[1:]
	if stars := starColumn(rest); stars != "" {
		for i, line := range rest {
			rest[i] = strings.TrimPrefix(strings.TrimLeft(line, " "), stars)
		}
		if first != "" {
			return joinLines(dedent(append([]string{" " + first}, rest...)))
		}
	}
	return joinLines(append([]string{first}, dedent(rest)...))
}

func starColumn(lines []string) string {
	stars := "**"
	for _, line := range lines {
		for line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, stars); {
			stars = stars[1:]
		}
	}
	return stars
}

func dedent(lines []string) []string {
	indent := -1
	for _, line := range lines {
		if trimmed := strings.TrimLeft(line, " "); trimmed != "" && (indent < 0 || len(line)-len(trimmed) < indent) {
			indent = len(line) - len(trimmed)
		}
	}
	for i, line := range lines {
		lines[i] = line[min(max(indent, 0), len(line)):]
	}
	return lines
}

func joinLines(lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}
