package cparse

import (
	"io"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

const (
	// expansionAllowance is the work that macros may cause beyond what the text explains.
	expansionAllowance = 600_000
	maxChainWork       = 40_000_000
)

// expansionLimit is low, so that a bomb ends at once. But cc's work on macros that each build on the one
// before grows with the cube of their number, so such a chain is paid for, unless it is a bomb itself.
func (u *unit) expansionLimit() int {
	type extent struct{ tokens, depth int }
	macros, chainWork := map[string]extent{}, 0
	for _, each := range u.directives {
		if each.name != "define" {
			continue
		}
		name, own := leadingWord(each.rest), extent{}
		for rest := each.rest[len(name):]; rest != ""; {
			word := leadingWord(rest)
			own = extent{min(own.tokens+1+macros[word].tokens, maxChainWork), max(own.depth, macros[word].depth+1)}
			rest = rest[max(len(word), 1):]
		}
		macros[name] = own
		if chainWork += min(own.tokens, maxChainWork/max(own.depth, 1)+1) * own.depth; chainWork > maxChainWork {
			chainWork = 0
			break
		}
	}
	return expansionAllowance + chainWork + 4*(len(u.code)-strings.Count(u.code, " "))
}

// checkExpansion finds macros that are too large to evaluate. cc gives up on one in silence, and then on
// others too, so the same work is done again where the limit is an error.
func (u *unit) checkExpansion(model ir.Model, macros []*cc.Macro) error {
	var uses strings.Builder
	for _, macro := range macros {
		uses.WriteString(macro.Name.SrcStr() + ";\n")
	}
	config, err := u.newConfig(model)
	if err == nil {
		err = cc.Preprocess(config, []cc.Source{{Name: "<predefined>", Value: predefined(model)}, {Name: "<header>", Value: u.code}, {Name: unitName, Value: uses.String()}}, io.Discard)
	}
	if err == nil || !isExpansionLimit(err.Error()) {
		return nil
	}
	index := 0
	if found := ccMessage.FindStringSubmatch(err.Error()); found != nil {
		line, _ := strconv.Atoi(found[1])
		index = min(max(line-1, 0), len(macros)-1)
	}
	return expansionError(u.pos(u.offsetOf(macros[index])))
}

func isExpansionLimit(messages string) bool {
	return strings.Contains(messages, "expansion") && strings.Contains(messages, "limit")
}

func expansionError(pos ir.Pos) error {
	return ir.Errorf(pos, "macro expansion is over its limit here; look for macros that multiply each other")
}
