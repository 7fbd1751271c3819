/* What Linux, macOS and the BSDs have in common. */
#include "base/systems/posix.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/memory.h"

#define USUAL_STACK (8.0 * (1 << 20))
#define MALLOC_ARENA (64.0 * (1 << 20))  /* of address space, which glibc keeps for a thread */
#define OWN_MAPPINGS (128.0 * (1 << 20)) /* the program with its weights, and a reading thread */

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

void *map_aligned_pages(size_t bytes) {
    if (bytes == 0 || bytes > SIZE_MAX / 2)
        return NULL;
    /* Map one huge page too many, then trim to a boundary. */
    size_t kept = round_up(bytes, HUGE_PAGE);
    char *mapped =
        mmap(NULL, kept + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    size_t lead = round_up((uintptr_t)mapped, HUGE_PAGE) - (uintptr_t)mapped;
    if (lead > 0)
        munmap(mapped, lead);
    munmap(mapped + lead + kept, HUGE_PAGE - lead);
    return mapped + lead;
}

void pages_free(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, round_up(bytes, HUGE_PAGE));
}

void *lines_allocate(size_t bytes) {
    size_t rounded = round_up(bytes, CACHE_LINE);
    void *memory = aligned_alloc(CACHE_LINE, rounded);
    return memory ? memset(memory, 0, rounded) : NULL;
}

void lines_free(void *lines) {
    free(lines);
}

double tighter(double a, double b) {
    return a > 0 && (b <= 0 || a < b) ? a : b;
}

static double process_limit(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return 0;
    return (double)limit.rlim_cur;
}

static double mapping_limit(void) {
    return tighter(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA));
}

double process_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = tighter(bytes, mapping_limit());
    return bytes > 0 ? bytes : 1 << 30;
}

double process_thread_room(void) {
    double stack = process_limit(RLIMIT_STACK);
    double spare = mapping_limit() > 0 ? fmax(mapping_limit() - OWN_MAPPINGS, 1) : 0;
    return tighter(spare / ((stack > 0 ? stack : USUAL_STACK) + MALLOC_ARENA),
                   process_limit(RLIMIT_NPROC));
}

int system_errno(int code) {
    return code;
}

bool system_wait_for_input(int descriptor, int milliseconds) {
    struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
    return poll(&wanted, 1, milliseconds) != 0;
}

/* A new thread inherits the signal mask. */
bool system_start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *),
                         void *argument) {
    static const int own_faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPROF};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof own_faults / sizeof *own_faults; i++)
        sigdelset(&blocked, own_faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                   pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

size_t system_default_stack_bytes(void) {
    pthread_attr_t attributes;
    size_t bytes = 0;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &bytes);
        pthread_attr_destroy(&attributes);
    }
    return bytes;
}

uint64_t system_file_size_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

bool system_spans_cpu_groups(void) {
    return false;
}

void system_spread_thread(int member) {
    (void)member;
}

void describe_by_uname(outflank_machine *machine) {
    struct utsname system;
    if (uname(&system) != 0)
        return;
    snprintf(machine->cpu, sizeof machine->cpu, "%.30s", system.machine);
    snprintf(machine->system, sizeof machine->system, "%.30s %.60s %.30s", system.sysname,
             system.release, system.machine);
}
