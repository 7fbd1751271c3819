#include "parallel/pause.h"

#include <sched.h>
#include <stdbool.h>

#include "base/clock.h"

#define SPIN_SECONDS 20e-6
#define YIELD_SECONDS 2e-3
#define SLEEP_SECONDS_PER_SHARER 100e-6

#ifdef __linux__

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

static void sleep_on(atomic_uint *word, unsigned value, double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, &span, NULL, 0);
}

void pause_wake(atomic_uint *word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

#else /* sleeps run their course */

static void sleep_on(atomic_uint *word, unsigned value, double seconds) {
    if (atomic_load(word) == value)
        clock_sleep(seconds);
}

void pause_wake(atomic_uint *word) {
    (void)word;
}

#endif

void pause_idle(double seconds_waited, int threads, int cpus, atomic_uint *word, unsigned value) {
    bool crowded = threads > cpus;
    if (!crowded && seconds_waited < SPIN_SECONDS)
        return;
    if (seconds_waited < (crowded ? SPIN_SECONDS : YIELD_SECONDS)) {
        sched_yield();
        return;
    }
    double longest = SLEEP_SECONDS_PER_SHARER * (crowded ? (double)threads / cpus : 1);
    sleep_on(word, value, seconds_waited < longest ? seconds_waited : longest);
}
