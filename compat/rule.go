// Package compat guards an ABI's evolution: it compares two versions, keeps one in a lock file, and checks
// a header against the rules that keep it portable.
package compat

// Level is how much a finding weighs.
type Level string

// The levels of a Rule.
const (
	// Break changes the binary interface, and Source only the names that code uses. Both need a new version.
	Break  Level = "break"
	Source Level = "source"
	// Error fails whatever the version is.
	Error      Level = "error"
	Warning    Level = "warning"
	Compatible Level = "compatible"
	Note       Level = "note"
)

// Rule is one kind of finding. Its ID never changes.
type Rule struct {
	ID      string
	Level   Level
	Purpose string
	Advice  string
}

// DiffRules lists the rules of Diff, in the order of the docs.
var DiffRules []*Rule

// LintRules lists the rules of lint, in the order of the docs.
var LintRules []*Rule

func rule(list *[]*Rule, id string, level Level, purpose, advice string) *Rule {
	*list = append(*list, &Rule{id, level, purpose, advice})
	return (*list)[len(*list)-1]
}

const (
	addAnother = "restore it, and append a new slot for the new form"
	undo       = "restore it, and add a new one beside it"
)

var (
	slotRemoved     = rule(&DiffRules, "slot-removed", Break, "A slot is gone.", "keep it in place and leave it NULL")
	slotInserted    = rule(&DiffRules, "slot-inserted", Break, "A new slot stands before the end.", "move it to the end of the table")
	slotMoved       = rule(&DiffRules, "slot-moved", Break, "A slot changed places with others.", "restore the order")
	slotRenamed     = rule(&DiffRules, "slot-renamed", Source, "A slot has a new name, and its old place and type.", "restore the name, or waive this if users can follow")
	slotReturn      = rule(&DiffRules, "slot-return-type", Break, "A slot returns another type.", addAnother)
	slotParamType   = rule(&DiffRules, "slot-parameter-type", Break, "A slot's parameter has another type.", addAnother)
	slotParamCount  = rule(&DiffRules, "slot-parameter-count", Break, "A slot takes more or fewer parameters.", addAnother)
	slotConvention  = rule(&DiffRules, "slot-convention", Break, "A slot has another calling convention.", addAnother)
	slotAdded       = rule(&DiffRules, "slot-added", Compatible, "A slot was appended.", "")
	fieldRemoved    = rule(&DiffRules, "field-removed", Break, "A field is gone.", "keep it in place as a reserved field")
	fieldInserted   = rule(&DiffRules, "field-inserted", Break, "A new field stands before the end.", "append it to a struct that states its size")
	fieldMoved      = rule(&DiffRules, "field-moved", Break, "A field changed places with others.", "restore the order")
	fieldRenamed    = rule(&DiffRules, "field-renamed", Source, "A field has a new name, and its old place and type.", "restore the name, or waive this if users can follow")
	fieldType       = rule(&DiffRules, "field-type", Break, "A field has another type.", undo)
	fieldUnsized    = rule(&DiffRules, "field-unsized", Break, "A struct grew that states no size, or that is passed or embedded by value.", "put the field into a new struct")
	fieldInPadding  = rule(&DiffRules, "field-in-padding", Warning, "An appended field lies in the old tail padding, where the size cannot reveal it.", "fill the padding with a reserved field, and append after that")
	fieldAdded      = rule(&DiffRules, "field-added", Compatible, "A field was appended to a struct that states its size, or a reserved one got a name.", "")
	structLayout    = rule(&DiffRules, "struct-layout", Break, "A struct has the same fields and another layout.", "restore its packing, its alignment and its definition")
	typeChanged     = rule(&DiffRules, "type-changed", Break, "A typedef, a callback or an enum stands for another type.", undo)
	typeRemoved     = rule(&DiffRules, "type-removed", Source, "A type's name is gone.", "keep the name as a typedef")
	typeAdded       = rule(&DiffRules, "type-added", Compatible, "There is a new type.", "")
	typeRespelled   = rule(&DiffRules, "type-respelled", Note, "A type is written with another name that means the same.", "")
	constChanged    = rule(&DiffRules, "const-changed", Warning, "A pointer gained or lost const.", "check that both sides agree on who may write through it")
	paramRenamed    = rule(&DiffRules, "parameter-renamed", Note, "A parameter has a new name.", "")
	constantRemoved = rule(&DiffRules, "constant-removed", Break, "A macro or an enum's member is gone.", "keep it, as an alias if it has a new name")
	constantChanged = rule(&DiffRules, "constant-changed", Break, "A constant has another value.", "restore the value, and give new members new numbers")
	constantAdded   = rule(&DiffRules, "constant-added", Compatible, "There is a new constant.", "")
	sentinelMoved   = rule(&DiffRules, "sentinel-moved", Compatible, "A `_COUNT` or `_MAX` macro, or such a last member of an enum, grew.", "")
	entryChanged    = rule(&DiffRules, "entry-changed", Break, "The entry point has another symbol.", "restore the symbol")
	versionUnmoved  = rule(&DiffRules, "version-not-bumped", Error, "There is a break, and the version stayed.", "undo the break, or move the version and the minimum to one new number")
	versionNeedless = rule(&DiffRules, "version-needless", Error, "The version moved with no break.", "restore the version: an append leaves it as it is")
	versionUneven   = rule(&DiffRules, "version-mismatch", Error, "The version and the minimum did not move up to one number.", "after a break set both to one higher number; otherwise change neither")
	partialView     = rule(&DiffRules, "partial-baseline", Note, "One side is a baseline file, which shows only part of the ABI.", "")
)

var (
	conditionalMember = rule(&LintRules, "conditional-member", Error, "A struct has members under `#if`.", "declare every member always, and leave an absent slot NULL")
	platformInteger   = rule(&LintRules, "platform-integer", Error, "An `int`, `long` or `short` is part of the ABI.", "use a type from stdint.h")
	sizeFieldPlace    = rule(&LintRules, "size-field", Error, "A size field is not its struct's first member, or a table has none.", "make it the first member")
	returnsPointer    = rule(&LintRules, "returns-pointer", Error, "A slot returns a pointer that is neither const nor a handle, so someone must free it.", "give the data to a sink, or typedef the pointer as a handle")
	sinkContext       = rule(&LintRules, "sink-without-context", Error, "A sink has no `void *` to go with it.", "add a void pointer that the sink gets back")
	minAboveVersion   = rule(&LintRules, "min-above-version", Error, "The minimum version is above the version.", "lower the minimum, or raise the version")
	undocumentedSlot  = rule(&LintRules, "undocumented-slot", Warning, "A slot has no comment.", "say what it does and how it fails")
	// NotCompiled is found by a compiler, which this package does not run.
	NotCompiled = rule(&LintRules, "does-not-compile", Error, "The header does not compile as C11, or as C++20.", "mend what the compiler reports")
)
