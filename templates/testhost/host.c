// A host that runs a mod without the real one. Build it with: cc *.c -o host -ldl -lpthread
//
// "host MOD" runs the lifecycle and prints each call. "host --serve" takes its orders from piergen run,
// which then also answers each call.

#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum order { ANSWER, LOAD, STEP, CLOSE, INVOKE, DRIVE, MODE, SLEEP };
enum report { DONE, CALL, NOTE };

static bool serving, counting;
static unsigned char *hits;
static void *library;
static const void *table;
static char self;

// The lock keeps one thread's exchange in one piece. Only the outermost order lets go of it, so that the
// mod's own threads can call while the host waits for the mod.
static int depth;

static unsigned char *serve(th_in *answer);

static void send(th_out *out) {
    th_write(out->data, out->len);
    free(out->data);
    *out = (th_out){0};
}

static void start_report(th_out *out, enum report kind, size_t count) {
    th_put_list(out, count + 1);
    th_put_int(out, kind);
}

bool th_begin(th_call *call, int ordinal, size_t argument_count) {
    th_lock();
    if (counting) {
        if (ordinal >= 0) {
            hits[ordinal] = 1;
        }
        th_unlock();
        return false;
    }
    *call = (th_call){.ordinal = ordinal};
    if (serving) {
        start_report(&call->out, CALL, 3);
        th_put_int(&call->out, ordinal);
        th_put_int(&call->out, th_on_main());
    }
    th_put_list(&call->out, argument_count);
    return true;
}

bool th_exchange(th_call *call) {
    if (!serving) {
        fputs(th_slot_names[call->ordinal], stdout);
        th_print(&(th_in){call->out.data});
        putchar('\n');
        fflush(stdout);
        free(call->out.data);
        return false;
    }
    send(&call->out);
    call->answer = serve(&call->in);
    return true;
}

void th_end(th_call *call) {
    free(call->answer);
    th_unlock();
}

static bool load(const char *path, const th_settings *settings, const unsigned char *absent, char *problem, size_t size) {
    size_t whole = settings->size > th_defaults.size ? settings->size : th_defaults.size;
    unsigned char *bytes = memset(th_allocate(whole + 8), 0xEE, whole + 8);
    th_fill_table(bytes, settings);
    for (size_t i = 0; absent != NULL && i < th_slot_count; i++) {
        if (absent[i]) {
            memset(bytes + th_slot_offsets[i], 0, sizeof(void *));
        }
    }
    // The start stays aligned, so a size that cuts a pointer leaves the rest of that pointer readable.
    table = th_place_table(bytes, (settings->size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *));
    free(bytes);
    if (library == NULL && (library = th_open_library(path, problem, size)) == NULL) {
        return false;
    }
    uintptr_t entry = th_symbol(library, th_entry_symbol);
    if (entry == 0) {
        snprintf(problem, size, "it does not export %s", th_entry_symbol);
        return false;
    }
    return th_enter(entry, table, &self, settings, problem, size);
}

static void obey_load(th_in *in, th_out *out) {
    size_t len;
    const char *path = (const char *)th_get_bytes(in, &len);
    const unsigned char *absent = th_get_bytes(in, &len);
    th_settings settings = th_defaults;
    if (th_has_value(in)) {
        settings.size = (size_t)th_get_int(in);
    }
    if (th_has_value(in)) {
        settings.size = th_slot_offsets[th_get_int(in)];
    }
    if (th_has_value(in)) {
        settings.min_version = settings.version = (uint64_t)th_get_int(in);
    }
    if (th_has_value(in)) {
        settings.min_version = (uint64_t)th_get_int(in);
    }
    settings.client = th_get_int(in) != 0;
    char problem[1024] = "";
    load(path, &settings, absent, problem, sizeof problem);
    th_put_list(out, 3);
    th_put_int(out, library != NULL);
    th_put_bytes(out, problem, strlen(problem));
    th_put_int(out, (int64_t)(uintptr_t)&self);
}

// A job is an order that may run several times, and on threads of its own.
struct job {
    enum order order;
    th_in in;
    int64_t times;
    th_out *out;
};

// Lets the conformance suite's mod talk to the suite. The answer lasts until this thread's next note.
static const unsigned char *note(const unsigned char *bytes, size_t len, size_t *answer_len) {
    static _Thread_local unsigned char *answer;
    free(answer);
    answer = NULL;
    if (answer_len == NULL) {
        return NULL;
    }
    th_out out = {0};
    th_in in;
    start_report(&out, NOTE, 1);
    th_put_bytes(&out, bytes, len);
    th_lock();
    send(&out);
    unsigned char *received = serve(&in);
    th_unlock();
    free(answer);
    answer = received;
    return th_get_bytes(&in, answer_len);
}

typedef void driver(const void *, void *, const unsigned char *(*)(const unsigned char *, size_t, size_t *), const unsigned char *, size_t);

static void run_job(void *argument) {
    struct job *job = argument;
    for (int64_t i = 0; i < job->times; i++) {
        th_in in = job->in;
        th_out out = {0};
        th_loans loans = {0};
        if (job->order == DRIVE) {
            size_t len;
            const unsigned char *request = th_get_bytes(&in, &len);
            ((driver *)th_symbol(library, "piergen_drive"))(table, &self, note, request, len);
            th_put_list(&out, 0);
        } else {
            th_invoker *invoke = th_invokers[th_get_int(&in)];
            uintptr_t function = (uintptr_t)th_get_int(&in);
            invoke(function, &in, &out, &loans);
        }
        note(NULL, 0, NULL);
        th_poison(&loans);
        th_lock();
        free(job->out->data);
        *job->out = out;
        th_unlock();
    }
}

static void obey_job(enum order order, th_in *in, th_out *out) {
    size_t threads = (size_t)th_get_int(in);
    int64_t times = th_get_int(in);
    struct job job = {order, *in, times, out};
    if (threads == 0) {
        run_job(&job);
    } else {
        th_run_threads(run_job, &job, threads);
    }
}

static void obey(enum order order, th_in *in, th_out *out) {
    if (order == LOAD) {
        obey_load(in, out);
    } else if (order == INVOKE || order == DRIVE) {
        obey_job(order, in, out);
    } else if (order == STEP) {
        th_put_int(out, th_step((int)th_get_int(in)));
    } else if (order == MODE) {
        th_lock();
        counting = th_get_int(in) != 0;
        th_shallow = th_get_int(in) != 0;
        th_put_bytes(out, hits, th_slot_count);
        memset(hits, 0, th_slot_count);
        th_unlock();
    } else if (order == SLEEP) {
        th_sleep(th_get_int(in));
        th_put_none(out);
    } else {
        if (library != NULL) {
            th_close_library(library);
        }
        library = NULL;
        th_put_none(out);
    }
}

// Obeys orders until an answer comes, and gives the memory that holds it. The caller has the lock.
static unsigned char *serve(th_in *answer) {
    for (;;) {
        uint64_t size;
        if (!th_read(&size, 8)) {
            exit(0);
        }
        unsigned char *message = th_allocate((size_t)size);
        if (!th_read(message, (size_t)size)) {
            exit(1);
        }
        th_in in = {message};
        th_get_list(&in);
        enum order order = (enum order)th_get_int(&in);
        if (order == ANSWER) {
            *answer = in;
            return message;
        }
        th_out result = {0}, report = {0};
        bool outermost = depth++ == 0;
        if (outermost) {
            th_unlock();
        }
        obey(order, &in, &result);
        if (outermost) {
            th_lock();
        }
        depth--;
        start_report(&report, DONE, 1);
        th_put_bytes(&report, result.data, result.len);
        send(&report);
        free(result.data);
        free(message);
    }
}

static int run_alone(const char *path) {
    static const char *const steps[] = {"enable", "disable", "unload"};
    char problem[1024], local[4096];
    // Without a slash, the loader would search the system's folders.
    snprintf(local, sizeof local, "%s%s", strpbrk(path, "/\\") != NULL ? "" : "./", path);
    if (!load(local, &th_defaults, NULL, problem, sizeof problem)) {
        fprintf(stderr, "the mod was not loaded: %s\n", problem);
        return 1;
    }
    for (int step = 0; step < 3; step++) {
        if (!th_step(step)) {
            fprintf(stderr, "the mod's %s failed\n", steps[step]);
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: host MOD\n", stderr);
        return 2;
    }
    th_start_process();
    hits = th_allocate(th_slot_count);
    if (strcmp(argv[1], "--serve") != 0) {
        return run_alone(argv[1]);
    }
    serving = true;
    th_take_channel();
    th_lock();
    free(serve(&(th_in){0}));
    return 1;
}
