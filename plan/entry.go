package plan

import (
	"github.com/piergen/piergen/ir"
)

// Entry is the function that a mod exports. It returns a bool, and does the handshake in this order:
// the table reaches Reach, the host's version is at least Version, and the client flags agree. Each
// check is skipped if its parts are nil. Then it fills the vtable and runs the mod's load step.
type Entry struct {
	Symbol string
	Func   *ir.Func
	// Params has the role of each of Func's parameters.
	Params []EntryParam
	// Reach is the slot that a table must reach for the mod to load.
	Reach *ir.Slot
	// Version and MinVersion are integers. Only a host checks MinVersion.
	Version, MinVersion *ir.Constant
	// HostVersion and HostFlags are members of the table.
	HostVersion, HostFlags *ir.Field
	// ClientFlag is the bit that is set in a client's flags, and clear in a server's.
	ClientFlag *ir.Constant
	// VTable is nil if the entry takes none.
	VTable *VTable
}

// EntryParam is the role of a parameter of the entry point.
type EntryParam string

// The parameters of an entry point.
const (
	EntryTable  EntryParam = "table"
	EntrySelf   EntryParam = "self"
	EntryVTable EntryParam = "vtable"
)

// VTable is the zeroed struct that the mod fills. Any member may be nil.
type VTable struct {
	Struct                         *ir.Struct
	Size, Version, Flags, Instance *ir.Field
	// Each step takes the instance pointer and returns true on success. After a successful Unload all
	// callbacks are released and every wrapper fails without calling the host.
	Enable, Disable, Unload *ir.Field
}

// Log is the slot through which generated code reports. Its inputs are Level, if any, and Message.
type Log struct {
	Func           *Func
	Level, Message *Arg
	// Error and Info are set if Level is.
	Error, Info *Member
}
