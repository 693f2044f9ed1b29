package cparse

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/piergen/piergen/ir"
)

var (
	ccMessage = regexp.MustCompile(`(?m)` + unitName + `:(\d+):(\d+):? *(.*)$`)
	// ccOrigin is the place in its own source that cc adds to a message.
	ccOrigin  = regexp.MustCompile(`\s*\(\w+\.go:\d+:.*$`)
	deferral  = regexp.MustCompile(deferredMarker + `(\d+)`)
	cppSyntax = regexp.MustCompile(`\w*::\w+|^\s*(using|namespace|template|class|constexpr|virtual)\b|\benum\s+(class|struct)\b|\bextern\s*"C(\+\+)?"|\bnoexcept\b`)
)

// explain turns cc's messages into one: those after the first are mostly its echoes.
func (u *unit) explain(messages string) error {
	first := ccMessage.FindStringSubmatch(messages)
	if found := deferral.FindStringSubmatch(messages); found != nil {
		if index, err := strconv.Atoi(found[1]); err == nil && index < len(u.deferred) {
			return u.deferred[index]
		}
	}
	offset := len(u.code) - 1
	message, _, _ := strings.Cut(messages, "\n")
	if first != nil {
		line, _ := strconv.Atoi(first[1])
		col, _ := strconv.Atoi(first[2])
		offset, message = u.offset(line, col), first[3]
	}
	pos, message := u.pos(offset), strings.ToValidUTF8(ccOrigin.ReplaceAllString(message, ""), "\ufffd")
	before := u.code[:u.ownCodeBefore(offset)]
	word := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r > '~' || isWord(byte(r)) })):]
	if u.isBuiltIn(offset) && before != "" {
		pos = u.pos(len(before) - 1) // A stand-in is sound, so the fault lies before its #include.
	}
	switch cpp := cppSyntax.FindString(u.lineAt(offset)); {
	case isExpansionLimit(messages):
		return expansionError(pos)
	case strings.HasPrefix(messages, endingName):
		return ir.Errorf(u.pos(max(u.ownCodeBefore(len(u.code))-1, 0)), "the header ends inside a declaration; check that the file is whole")
	case cpp != "":
		return cppError(pos, strings.TrimSpace(cpp))
	case strings.Contains(message, "expected enum specifier"):
		return ir.Errorf(pos, "this enum cannot be read; if an attribute follows the keyword, move it after the closing brace")
	case strings.HasPrefix(message, "unexpected") && word != "" && (isWord(u.code[offset]) || u.code[offset] == '*'):
		return ir.Errorf(u.pos(len(before)-len(word)), "%s after %s; if that is a type or a macro, declare it or include its header", message, word)
	}
	return ir.Errorf(pos, "this is not C that piergen can read: %s; check that the header compiles as C11", message)
}

func cppError(pos ir.Pos, sign string) error {
	return ir.Errorf(pos, "this header is C++ (%s), and piergen reads C; put the C++ parts under #ifdef __cplusplus", sign)
}
