#include "parallel/openmp.h"

#include <ctype.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "outflank/solve.h"

#define LARGEST_STACK 1e12

bool openmp_binds(void) {
    /* The variables come first, so that without them OpenMP is not entered. */
    return (getenv("OMP_PROC_BIND") || getenv("OMP_PLACES") || getenv("GOMP_CPU_AFFINITY")) &&
           omp_get_proc_bind() != omp_proc_bind_false;
}

int openmp_cpus(void) {
    return omp_get_num_procs();
}

/* In bytes; 0 if the runtime will use the default. A bare number is in kilobytes. */
static double chosen_stack(void) {
    static const char units[] = "bkmg";
    const char *text = getenv("OMP_STACKSIZE");
    if (!text && !(text = getenv("GOMP_STACKSIZE")))
        return 0;
    char *unit = NULL;
    double bytes = (double)strtoull(text, &unit, 10);
    unit += strspn(unit, " \t");
    const char *known = strchr(units, *unit ? tolower((unsigned char)*unit) : 'k');
    return known ? bytes * (double)(1 << 10 * (known - units)) : 0;
}

static void *wait_at_gate(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

static bool threads_start(int threads, size_t stack) {
    pthread_t trial[OUTFLANK_MAX_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    int started = 0;
    pthread_mutex_lock(&gate);
    while (started < threads && system_start_thread(&trial[started], stack, wait_at_gate, &gate))
        started++;
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++)
        pthread_join(trial[i], NULL);
    pthread_mutex_destroy(&gate);
    return started == threads;
}

/* LLVM's runtime registers itself in a file of 1 KB, and aborts if it cannot. */
static bool files_can_grow(void) {
    return system_file_size_limit() >= 1024;
}

static void *open_region(void *argument) {
    const Opener *opener = argument;
    omp_set_dynamic(0);
#pragma omp parallel num_threads(opener->threads) default(none) shared(opener)
    opener->serve(opener->context, omp_get_thread_num(), omp_get_num_threads());
    return NULL;
}

/* The opener searches like the rest, so it gets the stack that they will. */
bool openmp_start(Opener *opener) {
    double stack = chosen_stack() > 0 ? chosen_stack() : (double)system_default_stack_bytes();
    return files_can_grow() && stack >= SMALLEST_STACK && stack <= LARGEST_STACK &&
           threads_start(opener->threads, (size_t)stack) &&
           system_start_thread(&opener->thread, (size_t)stack, open_region, opener);
}
