// What the parts of the test host share. Only slots.c sees the ABI's header.

#ifndef PIERGEN_TEST_HOST_H
#define PIERGEN_TEST_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// wire.c: values as piergen run exchanges them. Each is a tag, then 8 bytes, then any content.

typedef struct th_out {
    unsigned char *data;
    size_t len;
    size_t capacity;
} th_out;

typedef struct th_in {
    const unsigned char *at;
} th_in;

// The memory that the host lends to the mod for one call.
typedef struct th_loans {
    struct th_loan *first;
} th_loans;

// While set, a pointer is recorded as an address and not followed.
extern bool th_shallow;

void *th_allocate(size_t size);
void th_put_none(th_out *out);
void th_put_int(th_out *out, int64_t value);
void th_put_float(th_out *out, double value);
void th_put_list(th_out *out, size_t count);
void th_put_bytes(th_out *out, const void *bytes, size_t len);
void th_put_view(th_out *out, const void *bytes, size_t len);
// Says whether to record what a pointer leads to. If not, it has recorded the pointer.
bool th_follow(th_out *out, const void *pointer);

// Skips the next value if it is none, and says whether there is one to read.
bool th_has_value(th_in *in);
int64_t th_get_int(th_in *in);
double th_get_float(th_in *in);
size_t th_get_list(th_in *in);
const unsigned char *th_get_bytes(th_in *in, size_t *len);
void th_print(th_in *in);

void *th_lend(th_loans *loans, const void *bytes, size_t size);
void *th_lend_bytes(th_loans *loans, th_in *in, size_t *len);
void th_poison(th_loans *loans);

// platform.c

void th_start_process(void);
bool th_read(void *bytes, size_t size);
void th_write(const void *bytes, size_t size);
void th_take_channel(void);
void th_lock(void);
void th_unlock(void);
bool th_on_main(void);
void th_run_threads(void (*run)(void *), void *argument, size_t count);
void th_sleep(int64_t milliseconds);
void *th_open_library(const char *path, char *problem, size_t size);
uintptr_t th_symbol(void *library, const char *name);
void th_close_library(void *library);
// Gives a read-only copy that ends against an unreadable page. The previous copy becomes unreadable.
const void *th_place_table(const void *table, size_t size);

// host.c

typedef struct th_call {
    int ordinal;
    th_out out;
    th_in in;
    unsigned char *answer;
} th_call;

// Starts the record of a call, unless calls are only being counted. A reply has a negative ordinal.
bool th_begin(th_call *call, int ordinal, size_t argument_count);
// Hands the record over, and says whether there is an answer to read.
bool th_exchange(th_call *call);
void th_end(th_call *call);

// slots.c

typedef struct th_settings {
    size_t size;
    uint64_t version;
    uint64_t min_version;
    bool client;
} th_settings;

typedef void th_invoker(uintptr_t function, th_in *in, th_out *out, th_loans *loans);

extern const char th_entry_symbol[];
extern const char *const th_slot_names[];
extern const size_t th_slot_count;
extern const size_t th_slot_offsets[];
extern const th_settings th_defaults;
extern th_invoker *const th_invokers[];

// Fills a whole table, in at least th_defaults.size bytes.
void th_fill_table(void *table, const th_settings *settings);
// Calls the entry point, and does the host's side of the handshake. A refusal goes into the problem.
bool th_enter(uintptr_t entry, const void *table, void *self, const th_settings *settings, char *problem, size_t size);
// Runs enable, disable or unload, which are 0, 1 and 2.
bool th_step(int step);

#endif
