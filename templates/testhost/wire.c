#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool th_shallow;

void *th_allocate(size_t size) {
    void *memory = calloc(1, size > 0 ? size : 1);
    if (memory == NULL) {
        fputs("test host: out of memory\n", stderr);
        abort();
    }
    return memory;
}

static void append(th_out *out, const void *bytes, size_t size) {
    if (size > out->capacity - out->len) {
        out->capacity = 2 * out->len + size + 256;
        unsigned char *grown = th_allocate(out->capacity);
        if (out->len > 0) {
            memcpy(grown, out->data, out->len);
        }
        free(out->data);
        out->data = grown;
    }
    if (size > 0) {
        memcpy(out->data + out->len, bytes, size);
        out->len += size;
    }
}

static void put(th_out *out, char tag, const void *word) {
    append(out, &tag, 1);
    append(out, word, 8);
}

void th_put_none(th_out *out) { put(out, 'n', &(int64_t){0}); }
void th_put_int(th_out *out, int64_t value) { put(out, 'i', &value); }
void th_put_float(th_out *out, double value) { put(out, 'f', &value); }
void th_put_list(th_out *out, size_t count) { put(out, 'l', &(uint64_t){count}); }

void th_put_bytes(th_out *out, const void *bytes, size_t len) {
    put(out, 's', &(uint64_t){len});
    append(out, bytes, len);
}

void th_put_view(th_out *out, const void *bytes, size_t len) {
    if (th_shallow) {
        th_put_list(out, 2);
        th_put_int(out, (int64_t)(uintptr_t)bytes);
        th_put_int(out, (int64_t)len);
    } else {
        th_put_bytes(out, bytes, len);
    }
}

bool th_follow(th_out *out, const void *pointer) {
    if (th_shallow) {
        th_put_int(out, (int64_t)(uintptr_t)pointer);
    } else if (pointer == NULL) {
        th_put_none(out);
    }
    return !th_shallow && pointer != NULL;
}

int64_t th_get_int(th_in *in) {
    int64_t value;
    memcpy(&value, in->at + 1, 8);
    in->at += 9;
    return value;
}

double th_get_float(th_in *in) {
    double value;
    memcpy(&value, &(int64_t){th_get_int(in)}, 8);
    return value;
}

bool th_has_value(th_in *in) {
    bool none = *in->at == 'n';
    in->at += none ? 9 : 0;
    return !none;
}

size_t th_get_list(th_in *in) { return (size_t)th_get_int(in); }

const unsigned char *th_get_bytes(th_in *in, size_t *len) {
    *len = (size_t)th_get_int(in);
    in->at += *len;
    return in->at - *len;
}

void th_print(th_in *in) {
    size_t len;
    if (!th_has_value(in)) {
        printf("NULL");
    } else if (*in->at == 'i') {
        printf("%lld", (long long)th_get_int(in));
    } else if (*in->at == 'f') {
        printf("%g", th_get_float(in));
    } else if (*in->at == 's') {
        const unsigned char *bytes = th_get_bytes(in, &len);
        putchar('"');
        for (size_t i = 0; i < len; i++) {
            printf(bytes[i] < ' ' || bytes[i] > '~' || bytes[i] == '"' || bytes[i] == '\\' ? "\\x%02x" : "%c", bytes[i]);
        }
        putchar('"');
    } else {
        len = th_get_list(in);
        putchar('(');
        for (size_t i = 0; i < len; i++) {
            fputs(i > 0 ? ", " : "", stdout);
            th_print(in);
        }
        putchar(')');
    }
}

struct th_loan {
    struct th_loan *next;
    void *bytes;
    size_t size;
};

void *th_lend(th_loans *loans, const void *bytes, size_t size) {
    struct th_loan *loan = th_allocate(sizeof *loan);
    *loan = (struct th_loan){loans->first, th_allocate(size), size};
    loans->first = loan;
    return bytes != NULL ? memcpy(loan->bytes, bytes, size) : loan->bytes;
}

void *th_lend_bytes(th_loans *loans, th_in *in, size_t *len) {
    *len = 0;
    if (!th_has_value(in)) {
        return NULL;
    }
    const unsigned char *bytes = th_get_bytes(in, len);
    // No zero follows, so a mod that looks for one shows it.
    unsigned char *lent = th_lend(loans, NULL, *len + 1);
    lent[*len] = 0xDD;
    return memcpy(lent, bytes, *len);
}

// Poisoned memory is held back for a while, so that a mod that kept a view reads the poison.
void th_poison(th_loans *loans) {
    static void *held[256];
    static size_t next;
    th_lock();
    while (loans->first != NULL) {
        struct th_loan *loan = loans->first;
        loans->first = loan->next;
        free(held[next % 256]);
        held[next++ % 256] = memset(loan->bytes, 0xDD, loan->size);
        free(loan);
    }
    th_unlock();
}
