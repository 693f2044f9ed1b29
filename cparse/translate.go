package cparse

import (
	"fmt"

	"modernc.org/cc/v4"

	"github.com/piergen/piergen/ir"
)

const (
	unitName = "<unit>"
	// ending follows the unit. After a stray star cc skips tokens up to a bracket, and never sees that none is left.
	endingName, ending = "<end>", "_Static_assert(1, \"\");\n"
)

// pragmaPack is a #pragma pack and its operands.
type pragmaPack struct {
	offset   int
	operands []string
}

func (u *unit) newConfig(model ir.Model) (*cc.Config, error) {
	abi, err := cc.NewABI(modelTargets[model].OS, modelTargets[model].Arch)
	config := &cc.Config{
		ABI: abi, Header: true, ABILayout: true, EvalAllMacros: true, ExpansionLimit: u.expansionLimit(),
		DefaultSizeT: cc.UInt, DefaultPtrdiffT: cc.Int, DefaultWcharT: cc.Int,
	}
	if model.PointerSize() == 8 {
		config.DefaultSizeT, config.DefaultPtrdiffT = cc.ULongLong, cc.LongLong
	}
	return config, err
}

// translate runs cc. Static assertions are only checked for the model that the header was meant for.
func (u *unit) translate(model ir.Model, checkAssertions bool) (ast *cc.AST, packs []pragmaPack, err error) {
	config, err := u.newConfig(model)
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
