package cparse

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/piergen/piergen/internal/textfile"
	"github.com/piergen/piergen/ir"
)

const (
	maxUnitSize    = 2 * textfile.MaxSize
	maxIncludes    = 20000
	deferredMarker = "piergen_deferred_"
)

var cppHeader = regexp.MustCompile(`^[a-z_]+$`)

// joiner builds a unit. It cannot know which branch of an #if counts, so it includes in all of them.
type joiner struct {
	*unit
	options Options
	text    strings.Builder
	files   map[string]*file
	open    []*file
	// branches numbers the open branches of conditionals; includedIn has the branch that a file was last
	// included in. While that is open, a guarded file need not be included again.
	branches    []int
	branchCount int
	includedIn  map[*file]int
	includes    int
}

func join(prelude Source, sources []Source, options Options) (*unit, error) {
	j := &joiner{unit: &unit{}, options: options, files: map[string]*file{}, branches: []int{0}, includedIn: map[*file]int{}}
	for i, source := range slices.Concat([]Source{prelude}, sources) {
		scanned, err := j.load(source.Name, i == 0, func() (string, error) { return source.Text, nil })
		if err == nil {
			err = j.add(scanned)
		}
		if err != nil {
			return nil, err
		}
	}
	j.code = j.text.String()
	j.lineStarts = lineStarts(j.code)
	j.mergeLineComments()
	return j.unit, nil
}

func (j *joiner) load(name string, builtIn bool, read func() (string, error)) (*file, error) {
	key := filepath.Clean(name)
	if known := j.files[key]; known != nil {
		return known, nil
	}
	text, err := read()
	if err != nil {
		return nil, err
	}
	scanned, err := scan(name, text)
	if err != nil {
		return nil, err
	}
	scanned.builtIn, j.files[key] = builtIn, scanned
	j.warnings = append(j.warnings, scanned.warnings...)
	j.mayVary = j.mayVary || scanned.mayVary && !builtIn
	return scanned, nil
}

// hasGuard reports whether one #ifndef encloses the whole file, and defines its own name first.
func (f *file) hasGuard() bool {
	list := f.directives
	if len(list) < 3 || list[1].name != "define" || len(strings.TrimSpace(string(f.code[:list[0].start]))) > 0 {
		return false
	}
	test, name := strings.NewReplacer(" ", "", "(", "", ")", "").Replace(list[0].name+list[0].rest), leadingWord(list[1].rest)
	if test != "ifndef"+name && test != "if!defined"+name {
		return false
	}
	depth := 0
	for i, each := range list {
		if each.opens() {
			depth++
		} else if each.name == "endif" {
			depth--
		}
		if depth == 0 {
			return i == len(list)-1
		}
	}
	return false
}

func (d directive) opens() bool { return d.name == "if" || d.name == "ifdef" || d.name == "ifndef" }

func (d directive) isOnce() bool { return d.name == "pragma" && d.rest == "once" }

func (j *joiner) add(f *file) error {
	guarded, once := f.hasGuard(), f.builtIn || slices.ContainsFunc(f.directives, directive.isOnce)
	if branch, seen := j.includedIn[f]; (guarded || once) && (slices.Contains(j.open, f) || seen && slices.Contains(j.branches, branch)) {
		return nil
	}
	j.includedIn[f] = j.branches[len(j.branches)-1]
	j.open = append(j.open, f)
	if once {
		j.insert(f, 0, "#ifndef __piergen_once_%[1]x\n#define __piergen_once_%[1]x\n", f.name)
	}
	copied, outer := 0, len(j.branches)
	for i, each := range f.directives {
		j.copy(f, span{copied, each.start})
		copied = each.start
		if isGuard := guarded && (i == 0 || i == len(f.directives)-1); !isGuard {
			if err := j.trackBranch(f, each, outer); err != nil {
				return err
			}
		}
		switch {
		case each.name == "include" || each.name == "include_next":
			copied = each.end
			if err := j.include(f, each); err != nil {
				return err
			}
		case each.name == "error":
			copied = each.end
			j.postpone(f, each, ir.Errorf(f.pos(each.start), "the header stops here with #error %q; define what it asks for with -D, or pick another --target", each.rest))
		case each.isOnce() || each.name == "line" || each.name == "warning":
			copied = each.end
			j.insert(f, each.start, "#")
		default:
			j.directives = append(j.directives, directive{span{j.text.Len(), j.text.Len() + each.end - each.start}, each.name, each.rest})
		}
	}
	j.copy(f, span{copied, len(f.code)})
	if len(j.branches) > outer {
		return ir.Errorf(f.pos(len(f.text)-1), "an #if is still open at the end of the file; add its #endif")
	}
	if once {
		j.insert(f, len(f.text)-1, "#endif\n")
	}
	j.open = j.open[:len(j.open)-1]
	return nil
}

func (j *joiner) trackBranch(f *file, each directive, outer int) error {
	closes, turns := each.name == "endif", strings.HasPrefix(each.name, "el")
	if closes || turns {
		if len(j.branches) == outer {
			return ir.Errorf(f.pos(each.start), "this #%s has no #if; remove it", each.name)
		}
		j.branches = j.branches[:len(j.branches)-1]
	}
	if each.opens() || turns {
		j.branchCount++
		j.branches = append(j.branches, j.branchCount)
	}
	if len(j.branches) > maxNesting {
		return ir.Errorf(f.pos(each.start), "this is over the limit of %d nested conditionals; simplify it", maxNesting)
	}
	return nil
}

func (j *joiner) copy(f *file, part span) {
	shift := j.text.Len() - part.start
	j.segments = append(j.segments, segment{j.text.Len(), f, part.start})
	first := sort.Search(len(f.comments), func(i int) bool { return f.comments[i].start >= part.start })
	for _, each := range f.comments[first:] {
		if each.start >= part.end {
			break
		}
		j.comments = append(j.comments, comment{span{each.start + shift, each.end + shift}, f.text[each.start:each.end]})
	}
	j.text.Write(f.code[part.start:part.end])
}

func (j *joiner) insert(f *file, offset int, format string, args ...any) {
	j.segments = append(j.segments, segment{j.text.Len(), f, offset})
	fmt.Fprintf(&j.text, format, args...)
}

func (j *joiner) postpone(f *file, at directive, err error) {
	j.insert(f, at.start, "#error %s%d", deferredMarker, len(j.deferred))
	j.deferred = append(j.deferred, err)
}

func (j *joiner) include(from *file, at directive) error {
	pos := from.pos(at.start)
	if j.includes++; j.includes > maxIncludes || j.text.Len() > maxUnitSize || len(j.open) > maxNesting {
		return ir.Errorf(pos, "the includes are over the limit of %d files, %d levels or %d MB; give each header an include guard", maxIncludes, maxNesting, maxUnitSize>>20)
	}
	included, err := j.find(from, at.rest, pos)
	if err == nil && slices.Contains(j.open, included) && !included.hasGuard() && !slices.ContainsFunc(included.directives, directive.isOnce) {
		err = ir.Errorf(pos, "an include cycle: %s includes itself through this line; add an include guard or #pragma once", included.name)
	}
	if err != nil {
		j.postpone(from, at, err)
		return nil
	}
	j.insert(from, at.start, "#\n") // The empty directive keeps a comment above from reaching into the file.
	return j.add(included)
}

func (j *joiner) find(from *file, operand string, pos ir.Pos) (*file, error) {
	quoted := strings.HasPrefix(operand, `"`) && strings.HasSuffix(operand, `"`)
	if len(operand) < 3 || !quoted && (operand[0] != '<' || !strings.HasSuffix(operand, ">")) {
		return nil, ir.Errorf(pos, "this #include does not name a file directly; write the file's name in quotes")
	}
	name, folders := operand[1:len(operand)-1], j.options.Include
	standIn, isStandard := standIns()[name]
	switch {
	case isStandard && (!quoted || from.builtIn):
		folders = nil // A system's own would need its compiler's built-ins.
	case filepath.IsAbs(name):
		folders = []string{""}
	case quoted:
		folders = slices.Concat([]string{filepath.Dir(from.name)}, folders)
	}
	read := j.options.ReadFile
	if read == nil {
		read = textfile.Read
	}
	for _, folder := range folders {
		path := filepath.Join(folder, name)
		if found, err := j.load(path, false, func() (string, error) { return read(path) }); !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
	}
	switch {
	case isStandard:
		return j.load("<"+name+">", true, func() (string, error) { return standIn, nil })
	case !quoted && cppHeader.MatchString(name):
		return nil, cppError(pos, operand)
	}
	return nil, ir.Errorf(pos, "cannot find the include %s; add its folder with -I", operand)
}
