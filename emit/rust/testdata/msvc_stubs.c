// What MSVC's runtime would give a Rust DLL, so that one links against MinGW's import libraries.
int _fltused;
const void *type_info_vtable __asm__("\"??_7type_info@@6B@\"") = 0;
int _DllMainCRTStartup(void *module, unsigned reason, void *reserved) { return 1; }
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");
