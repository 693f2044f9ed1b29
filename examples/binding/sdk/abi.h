/* The first three slots of Pier's table. A real binding repo has the whole published header here. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PIER_ABI_VERSION 2u
#define PIER_ABI_MIN_SUPPORTED 2u
#define PIER_MAIN_SYMBOL "pier_main"
#define PIER_FLAG_CLIENT 0x1u

/** A view of text, valid during the call. */
typedef struct PierStr {
    const char* ptr;
    size_t len;
} PierStr;

typedef void* PierModHandle;

/** A scheduled task. */
typedef void (*PierTaskCb)(void* user);

typedef struct PierApi {
    uint32_t struct_size;
    uint32_t abi_version;
    uint32_t host_flags;
    uint32_t _reserved0;

    /** Writes one line to the mod's logger. */
    void (*log)(PierModHandle mod, int32_t level, PierStr msg);
    /** Gives the server's phase. */
    int32_t (*gaming_status)(void);
    /** Queues a task. */
    void (*schedule)(PierTaskCb cb, void* user);
} PierApi;

typedef struct PierModVTable {
    uint32_t struct_size;
    uint32_t abi_version;
    uint32_t mod_flags;
    uint32_t _reserved0;
    void* instance;
    bool (*on_enable)(void* instance);
    bool (*on_disable)(void* instance);
    bool (*on_unload)(void* instance);
} PierModVTable;

typedef bool (*PierMainFn)(const PierApi* api, PierModHandle self, PierModVTable* out_vtable);
