#ifndef PIERGEN_SAFE_RUNTIME_H
#define PIERGEN_SAFE_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// A thread is main if it was entered during the current load.
extern _Atomic unsigned piergen_PACKAGE_load;

#ifdef _WIN32
// MinGW's _Thread_local would make the mod need libgcc's DLL, which a host does not have.
unsigned piergen_PACKAGE_entered(void);
void piergen_PACKAGE_enter(unsigned load);
#else
// Go's own runtime uses this model, and the default one would cost a call.
extern _Thread_local unsigned piergen_PACKAGE_mark __attribute__((tls_model("initial-exec")));
static inline unsigned piergen_PACKAGE_entered(void) { return piergen_PACKAGE_mark; }
static inline void piergen_PACKAGE_enter(unsigned load) { piergen_PACKAGE_mark = load; }
#endif

static inline void pg_begin_load(void) { piergen_PACKAGE_load++; }
static inline void pg_enter_main(void) { piergen_PACKAGE_enter(piergen_PACKAGE_load); }
static inline bool pg_on_main(void) { return piergen_PACKAGE_entered() == piergen_PACKAGE_load; }

// Keeps the library mapped for good. Go's threads outlive an unload, and would run in freed memory.
void piergen_PACKAGE_pin(void);

// The one way into Go: runs the function at this place of what id stands for.
void piergen_PACKAGE_dispatch(uintptr_t id, int place, void *frame);

static inline void pg_dispatch(uintptr_t id, int place, void *frame) {
    piergen_PACKAGE_dispatch(id, place, frame);
}

// What a sink was given. It goes back to Go by value, so a short answer costs no allocation and no
// call into Go.
struct pg_items {
    size_t len;
    size_t capacity;
    char *heap;
    _Alignas(8) char small[112];
};

// The context of one call: its sinks, and one batch for all its streams, which keeps their order.
struct pg_context {
    struct pg_items *sinks;
    struct pg_items *batch;
    uintptr_t stream;
};

#define PG_BATCH_SIZE 32768

// Makes room for len bytes, keeps the first used ones, and gives the place after those.
static __attribute__((noinline, unused)) char *pg_grow(struct pg_items *items, size_t used) {
    size_t capacity = items->len < SIZE_MAX / 2 ? 2 * items->len : items->len;
    char *heap = realloc(items->heap, capacity);
    if (heap == NULL) {
        abort(); // As Go does when memory runs out.
    }
    if (items->heap == NULL) {
        memcpy(heap, items->small, used);
    }
    items->heap = heap;
    items->capacity = capacity;
    return heap + used;
}

static inline void *pg_reserve(struct pg_items *items, size_t size) {
    size_t start = items->len, end = start + ((size + 7) & ~(size_t)7);
    items->len = end;
    if (__builtin_expect(end <= items->capacity, 1)) {
        return items->heap + start;
    }
    return end <= sizeof items->small ? items->small + start : pg_grow(items, start);
}

static inline void pg_put(struct pg_items *items, const void *data, size_t size) {
    if (size > 0) {
        memcpy(pg_reserve(items, size), data, size);
    }
}

static inline void pg_free(uintptr_t heap) { free((void *)heap); }

static inline void pg_flush(struct pg_context *context) {
    if (context->batch->len > 0) {
        pg_dispatch(context->stream, 0, context->batch);
        context->batch->len = 0;
    }
}

// The length of one of the host's arrays, which is 0 if it is NULL or its count is negative.
#define PG_LENGTH(first, count) ((first) != NULL && (count) > 0 ? (size_t)(count) : 0)

#endif
