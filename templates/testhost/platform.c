// Libraries, threads, pages and the channel to piergen run, on Windows and on Unix.

#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A multiple of every platform's page size.
#define GUARD_SIZE 65536

static unsigned char *guard;
static FILE *channel;
static _Thread_local bool is_main;

struct job {
    void (*run)(void *);
    void *argument;
};

static bool in_guard(uintptr_t address) { return guard != NULL && address - (uintptr_t)guard < GUARD_SIZE; }

static const char past_the_table[] = "test host: the mod read past the end of the table\n";

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

static CRITICAL_SECTION lock;

// A fault on a thread of the mod's may leave the exit code at 0, so each one is reported.
static LONG WINAPI report_fault(EXCEPTION_POINTERS *fault) {
    if (fault->ExceptionRecord->ExceptionCode == EXCEPTION_ACCESS_VIOLATION) {
        bool past = in_guard(fault->ExceptionRecord->ExceptionInformation[1]);
        fputs(past ? past_the_table : "test host: access violation\n", stderr);
        fflush(stderr);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

static LONG WINAPI end_process(EXCEPTION_POINTERS *fault) {
    TerminateProcess(GetCurrentProcess(), fault->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

void th_start_process(void) {
    is_main = true;
    InitializeCriticalSection(&lock);
    AddVectoredExceptionHandler(1, report_fault);
    SetUnhandledExceptionFilter(end_process);
}

void th_take_channel(void) {
    _setmode(0, _O_BINARY);
    channel = _fdopen(_dup(1), "wb");
    _setmode(_fileno(channel), _O_BINARY);
    _dup2(2, 1);
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
}

void th_lock(void) { EnterCriticalSection(&lock); }
void th_unlock(void) { LeaveCriticalSection(&lock); }
void th_sleep(int64_t milliseconds) { Sleep((DWORD)milliseconds); }

static DWORD WINAPI run_job(void *job) {
    ((struct job *)job)->run(((struct job *)job)->argument);
    return 0;
}

void th_run_threads(void (*run)(void *), void *argument, size_t count) {
    struct job job = {run, argument};
    HANDLE *threads = th_allocate(count * sizeof *threads);
    for (size_t i = 0; i < count; i++) {
        threads[i] = CreateThread(NULL, 0, run_job, &job, 0, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        WaitForSingleObject(threads[i], INFINITE);
        CloseHandle(threads[i]);
    }
    free(threads);
}

void *th_open_library(const char *path, char *problem, size_t size) {
    static wchar_t wide[32768];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 32768);
    HMODULE library = LoadLibraryW(wide);
    if (library == NULL) {
        snprintf(problem, size, "%s: LoadLibrary failed with error %lu", path, GetLastError());
    }
    return library;
}

uintptr_t th_symbol(void *library, const char *name) { return (uintptr_t)GetProcAddress(library, name); }
void th_close_library(void *library) { FreeLibrary(library); }

static unsigned char *map_pages(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

static void protect(void *start, size_t size, bool readable) {
    DWORD before;
    VirtualProtect(start, size, readable ? PAGE_READONLY : PAGE_NOACCESS, &before);
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock;

static void report_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    if (in_guard((uintptr_t)fault->si_addr)) {
        (void)!write(2, past_the_table, sizeof past_the_table - 1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void th_start_process(void) {
    is_main = true;
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock, &recursive);
    // Go's runtime insists on SA_ONSTACK in a handler that it finds.
    struct sigaction action = {.sa_sigaction = report_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, NULL);
}

void th_take_channel(void) {
    channel = fdopen(dup(1), "wb");
    dup2(2, 1);
}

void th_lock(void) { pthread_mutex_lock(&lock); }
void th_unlock(void) { pthread_mutex_unlock(&lock); }

void th_sleep(int64_t milliseconds) {
    struct timespec left = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
    while (nanosleep(&left, &left) != 0) {
    }
}

static void *run_job(void *job) {
    ((struct job *)job)->run(((struct job *)job)->argument);
    return NULL;
}

void th_run_threads(void (*run)(void *), void *argument, size_t count) {
    struct job job = {run, argument};
    pthread_t *threads = th_allocate(count * sizeof *threads);
    for (size_t i = 0; i < count; i++) {
        if (pthread_create(&threads[i], NULL, run_job, &job) != 0) {
            abort();
        }
    }
    for (size_t i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
}

void *th_open_library(const char *path, char *problem, size_t size) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        snprintf(problem, size, "%s", dlerror());
    }
    return library;
}

uintptr_t th_symbol(void *library, const char *name) { return (uintptr_t)dlsym(library, name); }
void th_close_library(void *library) { dlclose(library); }

static unsigned char *map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages != MAP_FAILED ? pages : NULL;
}

static void protect(void *start, size_t size, bool readable) { mprotect(start, size, readable ? PROT_READ : PROT_NONE); }

#endif

bool th_on_main(void) { return is_main; }
bool th_read(void *bytes, size_t size) { return fread(bytes, 1, size, stdin) == size; }

void th_write(const void *bytes, size_t size) {
    fwrite(&(uint64_t){size}, 8, 1, channel);
    fwrite(bytes, 1, size, channel);
    fflush(channel);
}

const void *th_place_table(const void *table, size_t size) {
    static unsigned char *pages;
    if (pages != NULL) {
        protect(pages, (size_t)(guard - pages), false);
    }
    size_t readable = (size / GUARD_SIZE + 1) * GUARD_SIZE;
    if ((pages = map_pages(readable + GUARD_SIZE)) == NULL) {
        abort();
    }
    guard = pages + readable;
    memcpy(guard - size, table, size);
    protect(pages, readable, true);
    protect(guard, GUARD_SIZE, false);
    return guard - size;
}
