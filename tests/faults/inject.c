#include "inject.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOCK_CPUS = 64 };

static _Atomic Fault armed;
static atomic_long calls_left;
static atomic_size_t mapped;
static bool leaves_mark;
static const char *machine;

void fault_arm(Fault fault, long nth) {
    calls_left = nth;
    armed = fault;
}

bool fault_disarm(void) {
    armed = FAULT_NONE;
    return calls_left <= 0;
}

size_t mapped_bytes(void) {
    return mapped;
}

__attribute__((constructor)) static void read_environment(void) {
    static const char *const names[FAULTS] = {"none ", "memory ", "famine ", "database ",
                                              "disk ", "kill ",   "signal "};
    const char *order = getenv("FAULT");
    for (Fault fault = 0; order && fault < FAULTS; fault++)
        if (strncmp(order, names[fault], strlen(names[fault])) == 0)
            fault_arm(fault, strtol(order + strlen(names[fault]), NULL, 10));
    leaves_mark = order != NULL;
    machine = getenv("FAULT_MACHINE");
}

bool fault_strikes(Fault fault) {
    long left = armed == fault ? --calls_left : 1;
    if (left == 0 && leaves_mark)
        close(creat("struck", 0666));
    return left == 0 || (left < 0 && fault == FAULT_FAMINE);
}

/* It never fails the call. */
static bool may_signal(void) {
    if (fault_strikes(FAULT_SIGNAL))
        kill(getpid(), SIGTERM);
    return false;
}

static bool fails_with(int cause) {
    errno = cause;
    return true;
}

static bool no_memory(void) {
    return may_signal() ||
           ((fault_strikes(FAULT_MEMORY) || fault_strikes(FAULT_FAMINE)) && fails_with(ENOMEM));
}

static bool no_space(void) {
    if (fault_strikes(FAULT_KILL))
        kill(getpid(), SIGKILL);
    return may_signal() || (fault_strikes(FAULT_DISK) && fails_with(ENOSPC));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): types and lists cannot be put in parentheses */
#define WRAPPER(type, name, parameters) \
    type __real_##name parameters;      \
    type __wrap_##name parameters

#define FALLIBLE(type, name, parameters, arguments, fails, failure) \
    WRAPPER(type, name, parameters) {                               \
        return fails() ? (failure) : __real_##name arguments;       \
    }

/* clang-format off */
FALLIBLE(void *, malloc, (size_t size), (size), no_memory, NULL)
FALLIBLE(void *, calloc, (size_t count, size_t size), (count, size), no_memory, NULL)
FALLIBLE(void *, realloc, (void *old, size_t size), (old, size), no_memory, NULL)
FALLIBLE(void *, aligned_alloc, (size_t unit, size_t size), (unit, size), no_memory, NULL)
FALLIBLE(char *, strdup, (const char *text), (text), no_memory, NULL)
FALLIBLE(char *, strndup, (const char *text, size_t most), (text, most), no_memory, NULL)
FALLIBLE(int, pthread_create,
         (pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument),
         (thread, how, run, argument), no_memory, EAGAIN)
FALLIBLE(int, mkstemp, (char *pattern), (pattern), no_space, -1)
FALLIBLE(int, fsync, (int file), (file), no_space, -1)
FALLIBLE(int, rename, (const char *from, const char *to), (from, to), no_space, -1)
FALLIBLE(ssize_t, read, (int file, void *bytes, size_t size), (file, bytes, size), may_signal, -1)
FALLIBLE(int, fflush, (FILE *stream), (stream), may_signal, EOF)
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* A file takes part of a long write, so that a fault can come in the middle of it. */
WRAPPER(ssize_t, write, (int file, const void *bytes, size_t size)) {
    struct stat facts;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))
        return __real_write(file, bytes, size);
    return no_space() ? -1 : __real_write(file, bytes, facts.st_size == 0 ? (size + 1) / 2 : size);
}

WRAPPER(void *, mmap, (void *at, size_t size, int access, int flags, int file, off_t offset)) {
    void *pages = no_memory() ? MAP_FAILED : __real_mmap(at, size, access, flags, file, offset);
    mapped += pages == MAP_FAILED ? 0 : size;
    return pages;
}

WRAPPER(int, munmap, (void *pages, size_t size)) {
    mapped -= size;
    return __real_munmap(pages, size);
}

WRAPPER(int, madvise, (void *pages, size_t size, int advice)) {
    return machine && fails_with(EINVAL) ? -1 : __real_madvise(pages, size, advice);
}

WRAPPER(FILE *, fopen, (const char *path, const char *mode)) {
    char mocked[PATH_MAX];
    if (!machine || (strncmp(path, "/proc/", 6) != 0 && strncmp(path, "/sys/", 5) != 0))
        return __real_fopen(path, mode);
    snprintf(mocked, sizeof mocked, "%s%s", machine, path);
    return __real_fopen(mocked, mode);
}

WRAPPER(int, sched_getaffinity, (pid_t process, size_t size, cpu_set_t *cpus)) {
    int status = __real_sched_getaffinity(process, size, cpus);
    if (machine)
        CPU_ZERO(cpus);
    for (int cpu = 0; machine && cpu < MOCK_CPUS; cpu++)
        CPU_SET(cpu, cpus);
    return status;
}

/* The command would pass each of Jansson's many small allocations through malloc above, and a test
 * that fails every allocation in turn would take minutes. This keeps Jansson's own allocator. */
void json_set_alloc_funcs(void *(*allocate)(size_t), void (*release)(void *)) {
    (void)allocate;
    (void)release;
}
