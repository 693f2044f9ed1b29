#include "safe_runtime.gen.h"

_Atomic unsigned piergen_PACKAGE_load = 1;

#ifdef _WIN32
#include <windows.h>

static DWORD mark;

__attribute__((constructor)) static void allocate_mark(void) { mark = TlsAlloc(); }

unsigned piergen_PACKAGE_entered(void) { return (unsigned)(uintptr_t)TlsGetValue(mark); }
void piergen_PACKAGE_enter(unsigned load) { TlsSetValue(mark, (void *)(uintptr_t)load); }

void piergen_PACKAGE_pin(void) {
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (LPCWSTR)&piergen_PACKAGE_load, &module);
}
#else
_Thread_local unsigned piergen_PACKAGE_mark;

// Here Go's linker already marks the library as never to be unloaded.
void piergen_PACKAGE_pin(void) {}
#endif
