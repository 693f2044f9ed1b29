package profile

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/piergen/piergen/ir"
)

// goType matches the decoder's message for a value of the wrong type, which names piergen's own structs.
var goType = regexp.MustCompile(`^cannot decode TOML (.+?) into .*`)

// Parse reads the decoded text of a config file. It gives warnings beside the result.
func Parse(file, text string) (*Config, ir.Diagnostics, error) {
	config := &Config{}
	where, warnings, err := DecodeTOML(file, text, config)
	if config.Format > Format {
		return nil, nil, ir.Errorf(ir.Pos{File: file}, "format %d is newer than this piergen's %d; upgrade piergen", config.Format, Format)
	}
	if err != nil {
		return nil, nil, err
	}
	config.Where = where
	for i := range config.Compat.Waive {
		config.Compat.Waive[i].Pos = where.Of("compat", "waive", strconv.Itoa(i))
	}
	return config, warnings, nil
}

// DecodeTOML fills target from text. An unknown key is an error; errors and warnings have positions.
func DecodeTOML(file, text string, target any) (Positions, ir.Diagnostics, error) {
	text, warnings, err := mendComments(file, text)
	if err != nil {
		return nil, nil, err
	}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(target)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var list ir.Diagnostics
		for _, each := range unknown.Errors {
			list = append(list, ir.Errorf(errorPos(file, &each), "unknown key %q; check its spelling and the table it stands in", strings.Join(each.Key(), ".")))
		}
		return nil, nil, list
	}
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		message := goType.ReplaceAllString(strings.TrimPrefix(invalid.Error(), "toml: "), "this key cannot take a TOML $1")
		return nil, nil, ir.Errorf(errorPos(file, invalid), "%s; mend the TOML here", message)
	}
	if err != nil {
		return nil, nil, ir.Errorf(ir.Pos{File: file}, "%s; mend the TOML", strings.TrimPrefix(err.Error(), "toml: "))
	}
	return findPositions(file, text), warnings, nil
}

func errorPos(file string, err *toml.DecodeError) ir.Pos {
	line, col := err.Position()
	return ir.Pos{File: file, Line: line, Col: col}
}

// mendComments replaces bytes that are not UTF-8, which TOML refuses even in a comment.
func mendComments(file, text string) (string, ir.Diagnostics, error) {
	if utf8.ValidString(text) {
		return text, nil, nil
	}
	mended := strings.ToValidUTF8(text, "\ufffd")
	comments := commentStarts(mended)
	var warnings ir.Diagnostics
	for i, line := range strings.Split(text, "\n") {
		if utf8.ValidString(line) {
			continue
		}
		pos := ir.Pos{File: file, Line: i + 1}
		if col, ok := comments[pos.Line]; !ok || col > len(line) || !utf8.ValidString(line[:col]) {
			return "", nil, ir.Errorf(pos, "bytes that are not UTF-8; save the file as UTF-8")
		}
		warnings = append(warnings, ir.Warningf(pos, "a comment has bytes that are not UTF-8; save the file as UTF-8"))
	}
	return mended, warnings, nil
}

// commentStarts maps each line that has a comment to the comment's column.
func commentStarts(text string) map[int]int {
	starts := map[int]int{}
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte(text))
	var visit func(node *unstable.Node)
	visit = func(node *unstable.Node) {
		for ; node != nil && node.Valid(); node = node.Next() {
			if node.Kind == unstable.Comment {
				start := parser.Shape(node.Raw).Start
				starts[start.Line] = start.Column
			}
			visit(node.Child())
		}
	}
	for parser.NextExpression() {
		visit(parser.Expression())
	}
	return starts
}
