package cparse

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

const (
	unitName = "<unit>"
	// ending follows the unit. After a stray star cc skips tokens up to a bracket, and never sees that none is left.
	endingName, ending = "<end>", "_Static_assert(1, \"\");\n"
	// expansionAllowance is the work that macros may cause beyond what the text's own length explains.
	expansionAllowance = 300_000
)

var (
	ccMessage = regexp.MustCompile(`(?m)` + unitName + `:(\d+):(\d+):? *(.*)$`)
	// ccOrigin is the place in its own source that cc adds to a message.
	ccOrigin  = regexp.MustCompile(`\s*\(\w+\.go:\d+:.*$`)
	deferral  = regexp.MustCompile(deferredMarker + `(\d+)`)
	cppSyntax = regexp.MustCompile(`\w*::\w+|^\s*(using|namespace|template|class|constexpr|virtual)\b|\benum\s+(class|struct)\b|\bextern\s*"C(\+\+)?"|\bnoexcept\b`)
)

// pragmaPack is a #pragma pack and its operands.
type pragmaPack struct {
	offset   int
	operands []string
}

func newConfig(model ir.Model, workLimit int) (*cc.Config, error) {
	abi, err := cc.NewABI(modelTargets[model].OS, modelTargets[model].Arch)
	config := &cc.Config{
		ABI: abi, Header: true, ABILayout: true, EvalAllMacros: true, ExpansionLimit: workLimit,
		DefaultSizeT: cc.UInt, DefaultPtrdiffT: cc.Int, DefaultWcharT: cc.Int,
	}
	if model.PointerSize() == 8 {
		config.DefaultSizeT, config.DefaultPtrdiffT = cc.ULongLong, cc.LongLong
	}
	return config, err
}

// translate runs cc. Static assertions are only checked for the model that the header was meant for.
func (u *unit) translate(model ir.Model, checkAssertions bool) (ast *cc.AST, packs []pragmaPack, err error) {
	config, err := newConfig(model, 2*expansionAllowance+4*(len(u.code)-strings.Count(u.code, " ")))
	if err != nil {
		return nil, nil, err
	}
	config.IgnoreStaticAssert = !checkAssertions
	config.PragmaHandler = func(tokens []cc.Token) error {
		if len(tokens) > 0 && tokens[0].SrcStr() == "pack" {
			pack := pragmaPack{offset: u.offsetOf(tokens[0])}
			for _, token := range tokens[1:] {
				if word := leadingWord(token.SrcStr()); word != "" {
					pack.operands = append(pack.operands, word)
				}
			}
			packs = append(packs, pack)
		}
		return nil
	}
	defer func() {
		if failure := recover(); failure != nil {
			err = u.explain(fmt.Sprint(failure))
		}
	}()
	ast, err = cc.Translate(config, []cc.Source{{Name: "<predefined>", Value: predefined(model)}, {Name: unitName, Value: u.code}, {Name: endingName, Value: ending}})
	if err != nil {
		return nil, nil, u.explain(err.Error())
	}
	return ast, packs, nil
}

// offsetOf is 0, which is in the prelude, for what has no place in the unit.
func (u *unit) offsetOf(node cc.Node) int {
	if position := node.Position(); position.Filename == unitName {
		return u.offset(position.Line, position.Column)
	}
	return 0
}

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
	before := strings.TrimRight(u.code[:offset], " \n")
	word := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r <= '~' && isWord(byte(r)) })):]
	if _, inDirective := u.directiveAt(len(before) - 1); inDirective {
		word = ""
	}
	switch cpp := cppSyntax.FindString(u.lineAt(offset)); {
	case isExpansionLimit(messages):
		return expansionError(pos)
	case strings.HasPrefix(messages, endingName):
		return ir.Errorf(u.pos(max(u.codeBefore(len(u.code))-1, 0)), "the header ends inside a declaration; check that the file is whole")
	case cpp != "":
		return cppError(pos, strings.TrimSpace(cpp))
	case strings.Contains(message, "expected enum specifier"):
		return ir.Errorf(pos, "this enum cannot be read; if an attribute follows the keyword, move it after the closing brace")
	case strings.HasPrefix(message, "unexpected") && word != "" && (isWord(u.code[offset]) || u.code[offset] == '*'):
		return ir.Errorf(u.pos(len(before)-len(word)), "%s after %s; if that is a type or a macro, declare it or include its header", message, word)
	}
	return ir.Errorf(pos, "this is not C that piergen can read: %s; check that the header compiles as C11", message)
}

func isExpansionLimit(messages string) bool {
	return strings.Contains(messages, "expansion") && strings.Contains(messages, "limit")
}

func expansionError(pos ir.Pos) error {
	return ir.Errorf(pos, "macro expansion is over its limit here; look for macros that multiply each other")
}

func cppError(pos ir.Pos, sign string) error {
	return ir.Errorf(pos, "this header is C++ (%s), and piergen reads C; put the C++ parts under #ifdef __cplusplus", sign)
}

// checkExpansion finds a macro that is too large to evaluate. cc gives up on it in silence, and then
// on others too, so the suspects are expanded once more where the limit is an error.
func (u *unit) checkExpansion(ast *cc.AST, suspects []*cc.Macro) error {
	var text strings.Builder
	for _, macro := range ast.Macros {
		if definition, ok := u.directiveAt(u.offsetOf(macro)); ok {
			text.WriteString(u.code[definition.start:definition.end] + "\n")
		}
	}
	firstLine := strings.Count(text.String(), "\n") + 1
	for _, macro := range suspects {
		text.WriteString(macro.Name.SrcStr() + ";\n")
	}
	config, err := newConfig(ir.LP64, expansionAllowance+text.Len())
	if err == nil {
		err = cc.Preprocess(config, []cc.Source{{Name: unitName, Value: text.String()}}, io.Discard)
	}
	if err == nil || !isExpansionLimit(err.Error()) {
		return nil
	}
	index := 0
	if found := ccMessage.FindStringSubmatch(err.Error()); found != nil {
		line, _ := strconv.Atoi(found[1])
		index = min(max(line-firstLine, 0), len(suspects)-1)
	}
	return expansionError(u.pos(u.offsetOf(suspects[index])))
}
