/* WebAssembly, on one thread: a page may share memory only if its server sends special headers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/resources.h"
#include "base/system.h"

/* Memory here is never given back, and a phone has little. */
enum { MEMORY_BYTES = 256 << 20 };

void *lines_allocate(size_t bytes) {
    void *memory = NULL;
    return posix_memalign(&memory, CACHE_LINE, bytes) == 0 ? memset(memory, 0, bytes) : NULL;
}

void lines_free(void *lines) {
    free(lines);
}

void *pages_allocate(size_t bytes) {
    return lines_allocate(bytes);
}

void pages_free(void *pages, size_t bytes) {
    (void)bytes;
    free(pages);
}

double cpu_quota(void) {
    return 0;
}

int usable_cpus(void) {
    return 1;
}

double thread_room(void) {
    return 1;
}

uint64_t usable_memory(void) {
    return MEMORY_BYTES;
}

int system_errno(int code) {
    return code;
}

bool system_wait_for_input(int descriptor, int milliseconds) {
    (void)descriptor, (void)milliseconds;
    return true;
}

bool system_start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *),
                         void *argument) {
    (void)thread, (void)stack_bytes, (void)run, (void)argument;
    return false;
}

size_t system_stack_bytes(void) {
    return SIZE_MAX;
}

void system_spread_thread(int member) {
    (void)member;
}

bool system_init_condition(pthread_cond_t *condition, clockid_t *clock) {
    (void)condition, (void)clock;
    return false;
}

void system_sleep_on(atomic_uint *word, unsigned value, double seconds) {
    (void)word, (void)value, (void)seconds;
}

void system_wake(atomic_uint *word) {
    (void)word;
}

void system_describe(outflank_machine *machine) {
    snprintf(machine->system, sizeof machine->system, "WebAssembly");
}
