#include "safe_runtime.gen.h"

_Atomic unsigned piergen_PACKAGE_load = 1;
_Thread_local unsigned piergen_PACKAGE_entered;

#ifdef _WIN32
#include <windows.h>

void piergen_PACKAGE_pin(void) {
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (LPCWSTR)&piergen_PACKAGE_load, &module);
}
#else
// Here Go's linker already marks the library as never to be unloaded.
void piergen_PACKAGE_pin(void) {}
#endif
