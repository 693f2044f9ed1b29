/* The shape of Pier's predecessor: the version comes before the size, and there are no flags. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LEVI_RS_ABI_VERSION 4u

typedef struct LeviRsStr {
    const char* ptr;
    size_t len;
} LeviRsStr;

typedef void* LeviRsModHandle;
typedef void (*LeviRsTaskCb)(void* user);

typedef struct LeviRsApi {
    uint32_t abi_version;
    uint32_t struct_size;
    void (*log)(LeviRsModHandle mod, int32_t level, LeviRsStr msg);
    void (*schedule)(LeviRsTaskCb cb, void* user);
} LeviRsApi;

typedef struct LeviRsModVTable {
    uint32_t abi_version;
    void* instance;
    bool (*on_enable)(void* instance);
    bool (*on_disable)(void* instance);
    bool (*on_unload)(void* instance);
} LeviRsModVTable;

typedef bool (*LeviRsMainFn)(const LeviRsApi* api, LeviRsModHandle self, LeviRsModVTable* out_vtable);
