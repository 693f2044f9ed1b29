package compat

import (
	"regexp"
	"slices"

	"github.com/piergen/piergen/ir"
)

var lockStart = regexp.MustCompile(`\A(\s*(#.*)?\n)*\s*` + lockMark + `\s`)

// IsLock reports whether a text is a lock file.
func IsLock(text string) bool { return lockStart.MatchString(text[:min(len(text), 1<<16)]) }

type lockReader struct {
	*Surface
	named  []*ir.Type
	places []ir.Pos
	seen   map[string]bool
}

// ReadLock reads the decoded text of a lock file.
func ReadLock(file, text string) (*Surface, error) {
	r := &lockReader{Surface: &Surface{Header: &ir.Header{}, File: file}, seen: map[string]bool{}}
	if !IsLock(text) {
		return nil, ir.Errorf(r.start(), "this is no lock file; write one with piergen lock")
	}
	err := contentLines(file, text, func(text string, pos ir.Pos) error {
		line := &lockLine{words: lockToken.FindAllString(text, -1), named: &r.named}
		if line.accept(lockMark) {
			if format := line.count(line.next()); format > LockFormat {
				return ir.Errorf(pos, "format %d is newer than this piergen's %d; upgrade piergen", format, LockFormat)
			}
		} else {
			r.read(line, pos)
		}
		if line.bad || len(line.words) > 0 {
			return ir.Errorf(pos, "this line is damaged, repeated or out of place; restore the lock from version control")
		}
		r.places = append(r.places, slices.Repeat([]ir.Pos{pos}, len(r.named)-len(r.places))...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r.Surface, r.link()
}

func (r *lockReader) declare(line *lockLine, space string, pos ir.Pos) ir.Decl {
	name := line.name()
	line.require(!r.seen[space+" "+name])
	r.seen[space+" "+name] = true
	return ir.Decl{Name: name, Pos: pos}
}

func (r *lockReader) read(line *lockLine, pos ir.Pos) {
	header := r.Header
	switch kind := line.next(); kind {
	case "version", "min", "entry":
		constant := &ir.Constant{Decl: ir.Decl{Pos: pos}, Value: line.value()}
		line.require(kind == "entry" && constant.Value.Text != nil || kind != "entry" && constant.Value.Int != nil)
		if len(line.words) > 0 {
			constant.Name = line.name()
		}
		*map[string]**ir.Constant{"version": &r.Version, "min": &r.Min, "entry": &r.Entry}[kind] = constant
	case "table":
		header.Tables = append(header.Tables, &ir.Table{Name: r.declare(line, "table", pos).Name})
	case "enum":
		header.Enums = append(header.Enums, &ir.Enum{Decl: r.declare(line, "type", pos), Type: line.cType()})
	case "member":
		header.Constants = append(header.Constants, &ir.Constant{Enum: line.name(), Decl: r.declare(line, "constant", pos), Value: line.value()})
	case "macro":
		header.Constants = append(header.Constants, &ir.Constant{Decl: r.declare(line, "constant", pos), Value: line.value()})
	case "typedef":
		header.Aliases = append(header.Aliases, &ir.Alias{Decl: r.declare(line, "type", pos), Type: line.cType()})
	case "struct", "union":
		r.readStruct(line, &ir.Struct{Decl: r.declare(line, "type", pos), Union: kind == "union"})
	case "field", "slot":
		r.readField(line, pos)
	default:
		line.require(false)
	}
}

func (r *lockReader) readStruct(line *lockLine, record *ir.Struct) {
	switch line.next() {
	case "incomplete":
		record.Incomplete = true
	case "opaque":
		record.Opaque = line.quoted(line.next())
	case "align":
		record.Aligns = line.figure()
		line.require(slices.Min(record.Aligns[:]) > 0)
	default:
		line.require(false)
	}
	if line.accept("sized") {
		record.SizeField = line.name()
	}
	record.Spelling = record.Name
	r.Header.Structs = append(r.Header.Structs, record)
}

func (r *lockReader) readField(line *lockLine, pos ir.Pos) {
	owner, structs := line.name(), r.Header.Structs
	if line.require(len(structs) > 0 && structs[len(structs)-1].Name == owner); line.bad {
		return
	}
	record, field := structs[len(structs)-1], &ir.Field{Decl: r.declare(line, "field "+owner, pos)}
	line.require(line.accept("from"))
	field.Offsets = line.figure()
	line.require(line.accept("to"))
	field.Ends, field.Type = line.figure(), line.cType()
	if line.accept("bits") {
		field.Bits = int(line.count(line.next()))
	}
	record.Fields = append(record.Fields, field)
	for model, align := range record.Aligns {
		if align > 0 {
			record.Sizes[model] = max(record.Sizes[model], (field.Ends[model]+align-1)/align*align)
		}
	}
}

// link settles what each name stands for, and gives the tables their slots.
func (r *lockReader) link() error {
	index := ir.NewIndex(r.Header)
	for i, t := range r.named {
		switch _, isScalar := ir.ScalarOf(t.Name); {
		case index.Aliases[t.Name] != nil:
			t.Kind = ir.KindAlias
		case index.Structs[t.Name] != nil:
			t.Kind = ir.KindStruct
		case index.Enums[t.Name] != nil:
			t.Kind = ir.KindEnum
		case isScalar:
			t.Kind = ir.KindScalar
		default:
			return ir.Errorf(r.places[i], "the lock does not declare %s; restore it from version control", t.Name)
		}
	}
	for _, enum := range r.Header.Enums {
		if enum.Spelling = enum.Name; enum.Type.Kind != ir.KindScalar {
			return ir.Errorf(enum.Pos, "%s is no integer; restore the lock from version control", enum.Name)
		}
	}
	declared := map[string]bool{}
	for _, alias := range r.Header.Aliases {
		if usesUndeclared(alias.Type, declared) {
			return ir.Errorf(alias.Pos, "%s uses a typedef that comes later; restore the lock from version control", alias.Name)
		}
		declared[alias.Name] = true
	}
	return r.linkTables(index)
}

// usesUndeclared rules out a cycle of typedefs, as C does.
func usesUndeclared(t *ir.Type, declared map[string]bool) bool {
	found := false
	t.Walk(func(inner *ir.Type) { found = found || inner.Kind == ir.KindAlias && !declared[inner.Name] })
	return found
}

func (r *lockReader) linkTables(index *ir.Index) error {
	for _, table := range r.Header.Tables {
		record := index.Structs[table.Name]
		if record == nil {
			return ir.Errorf(r.start(), "the lock ends before the table %s; restore it from version control", table.Name)
		}
		table.SizeField = record.SizeField
		for _, field := range record.Fields {
			if signature := index.FuncOf(field.Type); signature != nil {
				table.Slots = append(table.Slots, &ir.Slot{
					Decl: field.Decl, Ordinal: len(table.Slots), Func: signature,
					Offset: field.Offsets[ir.LLP64], MinStructSize: field.Ends[ir.LLP64], Offsets: field.Offsets, MinStructSizes: field.Ends,
				})
			}
		}
	}
	if len(r.Header.Tables) == 0 {
		return ir.Errorf(r.start(), "the lock has no table; restore it from version control")
	}
	return nil
}
