// Go cannot call a C function pointer, so each slot has a function here that does. Both gates have been
// passed by then. Handles and functions travel as uintptr_t, which Go's collector leaves alone.

#ifndef PIERGEN_RAW_SHIM_H
#define PIERGEN_RAW_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(__i386__)
#define PG_STDCALL __attribute__((stdcall))
#else
#define PG_STDCALL
#endif
