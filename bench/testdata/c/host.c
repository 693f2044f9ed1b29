// A host whose slots do next to nothing, so that what is measured is the way to them.
// A mod logs "" to start the clock, and a name to stop it. Each piece of work is COUNT calls or cells.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "abi.h"

#define COUNT (1 << 20)

void *__libc_malloc(size_t), *__libc_realloc(void *, size_t);
static _Thread_local long allocations;
void *malloc(size_t size) { return allocations++, __libc_malloc(size); }
void *realloc(void *old, size_t size) { return allocations++, __libc_realloc(old, size); }

static void clock_mark(PierModHandle mod, int32_t level, PierStr name) {
    static struct timespec start;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (name.len > 0) {
        long counted = allocations;
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        double ns = (now.tv_sec - start.tv_sec) * 1e9 + (now.tv_nsec - start.tv_nsec);
        printf("%.*s ns %f\n", (int)name.len, name.ptr, ns / COUNT);
        printf("%.*s mallocs %f\n", (int)name.len, name.ptr, (double)counted / COUNT);
        printf("%.*s kb %ld\n", (int)name.len, name.ptr, usage.ru_maxrss);
        fflush(stdout);
    }
    allocations = 0;
    clock_gettime(CLOCK_MONOTONIC, &start);
}

static uint64_t tick(void) { return 7; }

static int32_t status(void) { return 2; }

static bool get_num(PierPlayerSel sel, int32_t prop, double *out) {
    *out = (double)sel.value.len;
    return sel.value.len > 0;
}

static bool get_str(PierPlayerSel sel, int32_t prop, void *context, PierStrSink sink) {
    sink(context, (PierStr){"Alex the Builder", 16});
    return true;
}

static bool scan(int32_t dimension, int32_t x1, int32_t y1, int32_t z1, int32_t x2, int32_t y2, int32_t z2,
                 void *context, PierPaletteSink palette, PierCellSink cells) {
    for (uint32_t index = 0; index < 8; index++) palette(context, index, (PierStr){"minecraft:stone", 15}, (PierStr){"{}", 2});
    for (int32_t x = x1; x <= x2; x++)
        for (int32_t y = y1; y <= y2; y++)
            for (int32_t z = z1; z <= z2; z++) cells(context, x, y, z, z & 7);
    return true;
}

// The mods call this between their rounds, so that the baseline meets the same noise as they do.
void baseline(const PierApi *api);
static PierApi api;
static void run_baseline(PierStr ignored) { baseline(&api); }

const PierApi *host_table(void) { return &api; }

int main(int count, char **args) {
    api = (PierApi){
        .struct_size = sizeof api, .abi_version = PIER_ABI_VERSION, .log = clock_mark, .broadcast_message = run_baseline,
        .gaming_status = status, .get_current_tick = tick,
        .player_get_num = get_num, .player_get_str = get_str, .scan_region_indexed = scan,
    };
    PierMainFn entry = (PierMainFn)dlsym(dlopen(args[1], RTLD_NOW), PIER_MAIN_SYMBOL);
    PierModVTable vtable = {0};
    return entry == NULL || !entry(&api, &api, &vtable);
}
