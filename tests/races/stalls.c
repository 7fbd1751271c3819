/* The atomics here are relaxed, so that they hide no race from ThreadSanitizer. */
#include "stalls.h"

#include <sched.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/random.h"

enum { SHORTEST_GAP_BITS = 6, LONGEST_GAP_BITS = 13, LONGEST_SLEEP_BITS = 9 };

static _Atomic uint64_t current_seed = 1;
static _Atomic uint64_t threads_seeded;
static _Atomic uint64_t stall_count;

static _Thread_local uint64_t thread_seed;
static _Thread_local Random thread_random;
static _Thread_local int accesses_to_go;

void stalls_seed(uint64_t seed) {
    atomic_store_explicit(&threads_seeded, 0, memory_order_relaxed);
    atomic_store_explicit(&current_seed, seed + 1, memory_order_relaxed);
}

uint64_t stalls_so_far(void) {
    return atomic_load_explicit(&stall_count, memory_order_relaxed);
}

static void stall(Random *random) {
    atomic_fetch_add_explicit(&stall_count, 1, memory_order_relaxed);
    if (random_below(random, 16) == 0)
        sched_yield();
    else
        clock_sleep(1e-6 * random_below(random, 2 << random_below(random, LONGEST_SLEEP_BITS)));
}

void before_shared_access(void) {
    if (accesses_to_go-- > 0)
        return;
    uint64_t seed = atomic_load_explicit(&current_seed, memory_order_relaxed);
    if (seed != thread_seed) {
        thread_seed = seed;
        thread_random = random_stream(
            seed, atomic_fetch_add_explicit(&threads_seeded, 1, memory_order_relaxed));
    }
    stall(&thread_random);
    int gap_bits = SHORTEST_GAP_BITS + (int)(seed % (LONGEST_GAP_BITS - SHORTEST_GAP_BITS + 1));
    accesses_to_go = random_below(&thread_random, 1 << gap_bits);
}
