/* Windows, through MinGW and its POSIX threads. */
#include <errno.h>
#include <io.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include "base/bits.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/resources.h"
#include "base/system.h"

/* Large pages need a right that few accounts have, and are all resident at once. */
void *pages_allocate(size_t bytes) {
    size_t large = GetLargePageMinimum();
    DWORD kind = MEM_RESERVE | MEM_COMMIT;
    void *pages = large > 0 && bytes >= large
                      ? VirtualAlloc(NULL, (bytes + large - 1) / large * large,
                                     kind | MEM_LARGE_PAGES, PAGE_READWRITE)
                      : NULL;
    return pages ? pages : VirtualAlloc(NULL, bytes, kind, PAGE_READWRITE);
}

void pages_free(void *pages, size_t bytes) {
    (void)bytes;
    if (pages)
        VirtualFree(pages, 0, MEM_RELEASE);
}

void *lines_allocate(size_t bytes) {
    void *memory = _aligned_malloc(bytes, CACHE_LINE);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void lines_free(void *lines) {
    _aligned_free(lines);
}

double cpu_quota(void) {
    return 0;
}

/* The mask that a user has narrowed the process to, or 0. It speaks of one group only. */
static DWORD_PTR chosen_processors(void) {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    return GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != all ? own : 0;
}

int usable_cpus(void) {
    DWORD_PTR chosen = chosen_processors();
    return chosen ? count_bits(chosen)
                  : max_int((int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

double thread_room(void) {
    return 0;
}

uint64_t usable_memory(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : (uint64_t)1 << 30;
}

/* For the caller to free. A path that is not UTF-8 is taken to be in the program's code page. */
static wchar_t *wide_path(const char *path) {
    bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) > 0;
    int room = (int)strlen(path) + 1;
    wchar_t *wide = calloc(room, sizeof *wide);
    if (wide)
        MultiByteToWideChar(is_utf8 ? CP_UTF8 : CP_ACP, 0, path, -1, wide, room);
    return wide;
}

FILE *mingw_fopen(const char *path, const char *mode) {
    wchar_t *wide = wide_path(path);
    wchar_t *wide_mode = wide_path(mode);
    FILE *file = wide && wide_mode ? _wfopen(wide, wide_mode) : NULL;
    free(wide_mode);
    free(wide);
    return file;
}

int mingw_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int permissions = flags & O_CREAT ? va_arg(rest, int) & (_S_IREAD | _S_IWRITE) : 0;
    va_end(rest);
    wchar_t *wide = wide_path(path);
    int descriptor = wide ? _wopen(wide, flags, permissions) : -1;
    free(wide);
    return descriptor;
}

int mingw_stat(const char *path, struct stat *status) {
    wchar_t *wide = wide_path(path);
    int result = wide ? _wstat64(wide, status) : -1;
    free(wide);
    return result;
}

int system_errno(int code) {
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND)
        return ENOENT;
    if (code == ERROR_DISK_FULL || code == ERROR_HANDLE_DISK_FULL)
        return ENOSPC;
    return code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION ? EACCES : EIO;
}

/* A console gives its text only once Enter is pressed. */
static bool console_has_line(HANDLE console) {
    INPUT_RECORD events[512];
    DWORD count = 0;
    if (!PeekConsoleInputW(console, events, sizeof events / sizeof *events, &count))
        return true;
    for (DWORD i = 0; i < count; i++)
        if (events[i].EventType == KEY_EVENT && events[i].Event.KeyEvent.bKeyDown &&
            events[i].Event.KeyEvent.uChar.UnicodeChar == '\r')
            return true;
    return false;
}

static bool has_input(HANDLE handle) {
    DWORD waiting = 0;
    if (GetFileType(handle) == FILE_TYPE_PIPE)
        return !PeekNamedPipe(handle, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
    return GetFileType(handle) != FILE_TYPE_CHAR || console_has_line(handle);
}

/* An unnamed pipe cannot be waited for, and the shortest sleep is long for a conversation. */
bool system_wait_for_input(int descriptor, int milliseconds) {
    HANDLE handle = (HANDLE)_get_osfhandle(descriptor);
    for (double start = clock_seconds(); !has_input(handle);) {
        double waited = 1000 * (clock_seconds() - start);
        if (milliseconds >= 0 && waited >= milliseconds)
            return false;
        Sleep(waited > 2);
    }
    return true;
}

bool system_start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *),
                         void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                   pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

size_t system_stack_bytes(void) {
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    return high - low;
}

/* The program's own header sets it, also for the threads of a DLL. */
size_t system_default_stack_bytes(void) {
    const char *program = (const char *)GetModuleHandleW(NULL);
    const char *headers = program + ((const IMAGE_DOS_HEADER *)program)->e_lfanew;
    return ((const IMAGE_NT_HEADERS *)headers)->OptionalHeader.SizeOfStackReserve;
}

uint64_t system_file_size_limit(void) {
    return UINT64_MAX;
}

bool system_spans_cpu_groups(void) {
    return GetActiveProcessorGroupCount() > 1 && !chosen_processors();
}

/* Members fill the groups in turn. */
void system_spread_thread(int member) {
    if (!system_spans_cpu_groups())
        return;
    WORD groups = GetActiveProcessorGroupCount();
    int place = member % usable_cpus();
    WORD group = 0;
    while (group + 1 < groups && place >= (int)GetActiveProcessorCount(group))
        place -= (int)GetActiveProcessorCount(group++);
    GROUP_AFFINITY affinity = {.Mask = ~(KAFFINITY)0 >> (64 - GetActiveProcessorCount(group)),
                               .Group = group};
    SetThreadGroupAffinity(GetCurrentThread(), &affinity, NULL);
}

bool system_init_condition(pthread_cond_t *condition, clockid_t *clock) {
    *clock = CLOCK_REALTIME;
    return pthread_cond_init(condition, NULL) == 0;
}

/* No sleep is shorter than a millisecond, and most take 15. */
void system_sleep_on(atomic_uint *word, unsigned value, double seconds) {
    if (seconds < 1e-3)
        SwitchToThread();
    else
        WaitOnAddress(word, &value, sizeof value, (DWORD)(1000 * seconds));
}

void system_wake(atomic_uint *word) {
    WakeByAddressAll((void *)word);
}

static void read_registry(const char *key, const char *name, char *text, DWORD room) {
    if (RegGetValueA(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, NULL, text, &room) != 0)
        text[0] = '\0';
}

void system_describe(outflank_machine *machine) {
    char build[32];
    read_registry("HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0", "ProcessorNameString",
                  machine->cpu, sizeof machine->cpu);
    read_registry("SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion", "CurrentBuild", build,
                  sizeof build);
    snprintf(machine->system, sizeof machine->system, "Windows build %s x86_64", build);
}
