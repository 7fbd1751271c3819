#include "parallel/pause.h"

#include <sched.h>
#include <stdbool.h>

#include "base/system.h"

#define SPIN_SECONDS 20e-6
#define YIELD_SECONDS 2e-3
#define SLEEP_SECONDS_PER_SHARER 100e-6

void pause_wake(atomic_uint *word) {
    system_wake(word);
}

void pause_idle(double seconds_waited, int threads, int cpus, atomic_uint *word, unsigned value) {
    bool crowded = threads > cpus;
    if (!crowded && seconds_waited < SPIN_SECONDS)
        return;
    if (seconds_waited < (crowded ? SPIN_SECONDS : YIELD_SECONDS)) {
        sched_yield();
        return;
    }
    double longest = SLEEP_SECONDS_PER_SHARER * (crowded ? (double)threads / cpus : 1);
    system_sleep_on(word, value, seconds_waited < longest ? seconds_waited : longest);
}
