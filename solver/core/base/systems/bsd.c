/* macOS and the BSDs, by POSIX alone. */
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/resources.h"
#include "base/systems/posix.h"

void *pages_allocate(size_t bytes) {
    return map_aligned_pages(bytes);
}

double cpu_quota(void) {
    return 0;
}

int usable_cpus(void) {
    return cpus_within_quota((int)sysconf(_SC_NPROCESSORS_ONLN));
}

double thread_room(void) {
    return process_thread_room();
}

uint64_t usable_memory(void) {
    return (uint64_t)process_memory();
}

/* Their smallest default, which is macOS's, is deep enough. */
size_t system_stack_bytes(void) {
    return SIZE_MAX;
}

bool system_init_condition(pthread_cond_t *condition, clockid_t *clock) {
    *clock = CLOCK_REALTIME;
    return pthread_cond_init(condition, NULL) == 0;
}

void system_sleep_on(atomic_uint *word, unsigned value, double seconds) {
    if (atomic_load(word) == value)
        clock_sleep(seconds);
}

void system_wake(atomic_uint *word) {
    (void)word;
}

void system_describe(outflank_machine *machine) {
    describe_by_uname(machine);
}
