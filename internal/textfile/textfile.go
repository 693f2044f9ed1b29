// Package textfile reads the text files that users hand to piergen, however an editor saved them.
package textfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/piergen/piergen/ir"
)

// MaxSize is the most bytes that one input file may have.
const MaxSize = 32 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// missing lets a search for an include go on to the next folder.
type missing struct{ ir.Diagnostic }

func (m missing) Unwrap() []error { return []error{m.Diagnostic, fs.ErrNotExist} }

// Read reads and decodes a file. Its errors hold an ir.Diagnostic, and fs.ErrNotExist if there is no such file.
func Read(path string) (string, error) {
	data, err := readBounded(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err == nil {
		return Decode(path, data)
	}
	failure := ir.Errorf(ir.Pos{File: path}, "cannot read it: %v; give the path of a text file", err)
	if _, err := os.Stat(path); err != nil {
		return "", missing{failure}
	}
	return "", failure
}

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	return data, errors.Join(err, file.Close())
}

// Decode gives the text of the file called name, without a byte order mark and with "\n" line ends.
// Bytes that are not UTF-8 are left for the caller, who knows whether they stand in a comment.
func Decode(name string, data []byte) (string, error) {
	pos := ir.Pos{File: name}
	if len(data) > MaxSize {
		return "", ir.Errorf(pos, "the file is over the limit of %d MB; check that it is the right one", MaxSize>>20)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", ir.Errorf(pos, "cannot decode it: %v; save it as UTF-8", err)
	}
	text := lineEnds.Replace(string(decoded))
	if before, _, found := strings.Cut(text, "\x00"); found {
		pos.Line = 1 + strings.Count(before, "\n")
		return "", ir.Errorf(pos, "a zero byte, so this is a binary file or UTF-16 with no byte order mark; save it as UTF-8")
	}
	return text, nil
}
