package main

// The obvious design: one cgo call for the gate and one for the slot, and for a sink a cgo.Handle and an
// exported Go function.

/*
#include "abi.h"

#cgo LDFLAGS: -Wl,--unresolved-symbols=ignore-all
const PierApi *host_table(void);
extern void plainText(uintptr_t context, PierStr text);
extern void plainPalette(uintptr_t context, uint32_t index, PierStr name, PierStr snbt);
extern void plainCell(uintptr_t context, int32_t x, int32_t y, int32_t z, uint32_t index);

static inline bool has(const PierApi *api, size_t offset) {
    return api->struct_size >= offset + sizeof(void *) && *(void *const *)((const char *)api + offset) != NULL;
}

static inline bool get_str(const PierApi *api, PierPlayerSel sel, int32_t prop, uintptr_t context) {
    return api->player_get_str(sel, prop, (void *)context, (PierStrSink)plainText);
}

static inline bool scan(const PierApi *api, int32_t x, int32_t y, int32_t z, uintptr_t context) {
    return api->scan_region_indexed(0, 0, 0, 0, x, y, z, (void *)context, (PierPaletteSink)plainPalette, (PierCellSink)plainCell);
}
*/
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

type scanSinks struct {
	palette func(uint32, string, string)
	cell    func(x, y, z int32, index uint32)
}

func goText(text C.PierStr) string { return C.GoStringN(text.ptr, C.int(text.len)) }

//export plainText
func plainText(context C.uintptr_t, text C.PierStr) {
	*cgo.Handle(context).Value().(*string) = goText(text)
}

//export plainPalette
func plainPalette(context C.uintptr_t, index C.uint32_t, name, snbt C.PierStr) {
	cgo.Handle(context).Value().(*scanSinks).palette(uint32(index), goText(name), goText(snbt))
}

//export plainCell
func plainCell(context C.uintptr_t, x, y, z C.int32_t, index C.uint32_t) {
	cgo.Handle(context).Value().(*scanSinks).cell(int32(x), int32(y), int32(z), uint32(index))
}

func plainGetStr(api *C.PierApi, xuid string) (answer string, ok bool) {
	if !C.has(api, C.size_t(unsafe.Offsetof(api.player_get_str))) {
		return "", false
	}
	handle := cgo.NewHandle(&answer)
	defer handle.Delete()
	sel := C.PierPlayerSel{kind: 1, value: C.PierStr{(*C.char)(unsafe.Pointer(unsafe.StringData(xuid))), C.size_t(len(xuid))}}
	ok = bool(C.get_str(api, sel, C.PIER_PSTR_REAL_NAME, C.uintptr_t(handle)))
	return answer, ok
}

func plainScan(api *C.PierApi) bool {
	handle := cgo.NewHandle(&scanSinks{onPalette, onCell})
	defer handle.Delete()
	return bool(C.has(api, C.size_t(unsafe.Offsetof(api.scan_region_indexed))) && C.scan(api, 63, 63, 255, C.uintptr_t(handle)))
}

func (m *mod) plainRound() {
	api := C.host_table()
	m.measure("plain-str", func() {
		for range count {
			text, _ = plainGetStr(api, xuid)
		}
	})
	m.measure("plain-scan", func() { plainScan(api) })
}
