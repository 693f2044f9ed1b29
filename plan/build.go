package plan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

var usualInitialisms = []string{
	"abi", "api", "cpu", "gpu", "http", "id", "io", "ip", "json", "os", "sql", "tcp", "udp", "uri", "url", "utf8", "uuid", "xml",
}

type builder struct {
	plan    *Plan
	index   *ir.Index
	layers  profile.Layers
	profile *profile.Profile
	prefix  Name

	errors, warnings ir.Diagnostics

	slots      map[string]*ir.Slot
	entries    map[string]*slotEntry
	funcs      map[string]*Func
	enums      map[string]*Enum
	handles    map[string]*Handle
	handlesOf  map[string][]*Handle
	closers    map[string]*Handle
	opened     map[*Handle]bool
	records    map[string]*Record
	planning   map[*ir.Struct]bool
	signatures map[string]*Signature
	// nameKeys has each key of the rename table that the safe layer has looked up.
	nameKeys map[string]bool
}

// Build plans the main table of a header. It gives warnings beside the result: one for each slot that
// has no wrapper, and one for each part of a built-in profile that does not fit this header.
func Build(header *ir.Header, layers profile.Layers) (*Plan, ir.Diagnostics, error) {
	if len(header.Tables) == 0 {
		return nil, nil, ir.Errorf(ir.Pos{}, "the header has no table; name one with --table")
	}
	b := newBuilder(header, layers)
	b.checkRenameValues()
	if b.plan.Safe {
		b.planView()
		b.planSelf()
		b.planEnums()
		b.gatherEntries()
		b.planHandles()
		b.checkTypeEntries()
		b.planFuncs()
		b.planLog()
		b.planEntry()
		b.planReceivers()
		b.listUsedTypes()
		b.checkRenameKeys()
	}
	if err := b.errors.Err(); err != nil {
		return nil, nil, err
	}
	return b.plan, b.warnings, nil
}

func newBuilder(header *ir.Header, layers profile.Layers) *builder {
	merged, table := layers.Merged(), header.Tables[0]
	b := &builder{
		index:      ir.NewIndex(header),
		layers:     layers,
		profile:    merged,
		slots:      map[string]*ir.Slot{},
		entries:    map[string]*slotEntry{},
		funcs:      map[string]*Func{},
		enums:      map[string]*Enum{},
		handles:    map[string]*Handle{},
		handlesOf:  map[string][]*Handle{},
		closers:    map[string]*Handle{},
		opened:     map[*Handle]bool{},
		records:    map[string]*Record{},
		planning:   map[*ir.Struct]bool{},
		signatures: map[string]*Signature{},
		nameKeys:   map[string]bool{},
	}
	if merged.Prefix != "" {
		b.prefix = Words(merged.Prefix)
	}
	for _, slot := range table.Slots {
		b.slots[slot.Name] = slot
	}
	b.plan = &Plan{
		Header:      header,
		Index:       b.index,
		Table:       table,
		Package:     packageName(cmp.Or(merged.Prefix, table.Name)),
		Initialisms: map[string]bool{},
		Safe:        isOn(merged.Safe, true),
		ThreadCheck: isOn(merged.ThreadCheck, true),
		renames:     merged.Rename,
	}
	for _, word := range slices.Concat(usualInitialisms, merged.Initialisms) {
		b.plan.Initialisms[strings.ToLower(word)] = true
	}
	return b
}

func packageName(from string) string {
	name := strings.Join(Words(from), "")
	if !unicode.IsLetter([]rune(name)[0]) {
		return "x" + name
	}
	return name
}

func isOn(setting *bool, otherwise bool) bool {
	if setting == nil {
		return otherwise
	}
	return *setting
}

func isPattern(text string) bool { return strings.ContainsAny(text, "*?[") }

// listUsedTypes keeps the records and signatures of slots that got no wrapper out of the plan.
func (b *builder) listUsedTypes() {
	records, signatures := map[*Record]bool{}, map[*Signature]bool{}
	var visitValue func(*Value)
	visitValue = func(value *Value) {
		if value == nil {
			return
		}
		visitValue(value.Elem)
		if record := value.Record; record != nil && !records[record] {
			records[record] = true
			for _, field := range record.Fields {
				visitValue(field.Value)
			}
			b.plan.Records = append(b.plan.Records, record)
		}
	}
	var visitArgs func([]*Arg)
	visitArgs = func(args []*Arg) {
		for _, arg := range args {
			visitValue(arg.Value)
			if signature := arg.Signature; signature != nil && !signatures[signature] {
				signatures[signature] = true
				visitArgs(signature.Args)
				b.plan.Signatures = append(b.plan.Signatures, signature)
			}
			if arg.Role == RoleSink {
				visitValue(arg.Signature.Item)
			}
		}
	}
	for _, wrapper := range b.plan.Funcs {
		visitArgs(wrapper.Args)
		visitValue(wrapper.Result.Value)
	}
	for _, receiver := range b.plan.Receivers {
		for _, field := range receiver.Fields {
			visitValue(field.Value)
		}
	}
}
