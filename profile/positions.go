package profile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/piergen/piergen/ir"
)

// Positions maps the dotted path of each key in a TOML file to its place. The elements of an array
// are keyed by their index, as in "groups.2.slots.0".
type Positions map[string]ir.Pos

// Of gives the place of the key at path, or of the nearest key above it.
func (p Positions) Of(path ...string) ir.Pos {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if pos, ok := p[strings.Join(path, ".")]; ok {
			return pos
		}
	}
	return p[""]
}

// Has reports whether the file has the key at path.
func (p Positions) Has(path ...string) bool {
	_, ok := p[strings.Join(path, ".")]
	return ok
}

type positionFinder struct {
	file       string
	lineStarts []int
	found      Positions
}

// findPositions takes text that is known to be valid TOML.
func findPositions(file, text string) Positions {
	finder := positionFinder{file: file, lineStarts: []int{0}, found: Positions{"": {File: file}}}
	for offset := range len(text) {
		if text[offset] == '\n' {
			finder.lineStarts = append(finder.lineStarts, offset+1)
		}
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table, elements := "", map[string]int{}
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table = finder.key("", node, elements)
		case unstable.ArrayTable:
			array := finder.key("", node, elements)
			table = joinPath(array, strconv.Itoa(elements[array]))
			elements[array]++
			keys := node.Key()
			keys.Next()
			finder.mark(table, keys.Node())
		default:
			finder.value(finder.key(table, node, nil), node.Value())
		}
	}
	return finder.found
}

// key marks each part of a dotted key. A part that names an array of tables stands for its last element.
func (f *positionFinder) key(path string, node *unstable.Node, elements map[string]int) string {
	for keys := node.Key(); keys.Next(); {
		if count := elements[path]; count > 0 {
			path = joinPath(path, strconv.Itoa(count-1))
		}
		path = joinPath(path, string(keys.Node().Data))
		f.mark(path, keys.Node())
	}
	return path
}

func (f *positionFinder) value(path string, node *unstable.Node) {
	index := 0
	for children := node.Children(); children.Next(); index++ {
		child := children.Node()
		if node.Kind == unstable.InlineTable {
			f.value(f.key(path, child, nil), child.Value())
			continue
		}
		element := joinPath(path, strconv.Itoa(index))
		f.mark(element, child)
		f.value(element, child)
	}
}

func (f *positionFinder) mark(path string, node *unstable.Node) {
	if _, seen := f.found[path]; seen || node.Raw.Length == 0 {
		return
	}
	offset := int(node.Raw.Offset)
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	f.found[path] = ir.Pos{File: f.file, Line: line, Col: offset - f.lineStarts[line-1] + 1}
}

func joinPath(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}
