// An SQLite extension that adds the SQL function triple(x).
package main

// extern void triple(void *context, int count, void **values);
import "C"

import (
	"unsafe"

	"example.com/triple/sqlite"
)

// Every SQLite 3 that loads extensions has the slots up to this one.
const slotCount = int(sqlite.ApiSlotVmprintf) + 1

var host *sqlite.Host

//export triple
func triple(context unsafe.Pointer, _ C.int, values *unsafe.Pointer) {
	if n, err := host.ValueInt64(sqlite.ValueFromRaw(*values)); err == nil {
		_ = host.ResultInt64(sqlite.ContextFromRaw(context), 3*n) // With no result, SQL gets NULL.
	}
}

//export sqlite3_extension_init
func sqlite3_extension_init(db, _, api unsafe.Pointer) C.int { //nolint:revive // SQLite picks the name.
	table := sqlite.NewApiTable((*sqlite.Api)(api), slotCount)
	host = sqlite.Attach(table)
	name := []byte("triple\x00")
	status, err := table.CreateFunction((*sqlite.Sqlite3)(db), &name[0], 1, sqlite.SQLITE_UTF8, nil, uintptr(C.triple), 0, 0)
	if err != nil {
		return sqlite.SQLITE_ERROR
	}
	return C.int(status)
}

func main() {}
