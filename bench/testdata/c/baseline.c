// The same work as the mods', in C with no gates. It is a library, as they are.
#include <string.h>

#include "abi.h"

#define COUNT (1 << 20)

static volatile double kept;

static void mark(const PierApi *api, const char *name) { api->log(NULL, 3, (PierStr){name, strlen(name)}); }
static void on_palette(void *sum, uint32_t index, PierStr name, PierStr snbt) { *(int64_t *)sum += name.len; }
static void on_cell(void *sum, int32_t x, int32_t y, int32_t z, uint32_t index) { *(int64_t *)sum += x + y + z + (int64_t)index; }

void baseline(const PierApi *api) {
    int64_t sum = 0, scanned = 0;
    mark(api, "");
    for (int i = 0; i < COUNT; i++) sum += api->get_current_tick();
    mark(api, "c-scalar");
    for (int i = 0; i < COUNT; i++) {
        double level = 0;
        if (api->player_get_num((PierPlayerSel){1, {"2535400000000000", 16}}, PIER_PPROP_LEVEL, &level)) sum += level > 0;
    }
    mark(api, "c-num");
    api->scan_region_indexed(0, 0, 0, 0, 63, 63, 255, &scanned, on_palette, on_cell);
    mark(api, "c-scan");
    kept = sum + scanned;
}
